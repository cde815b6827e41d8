import json

import pytest
from support.imports import adversary, imported

from rulezero import RulezeroError

WEAPONS = [
    {"name": "Rivet Gun", "skill": "Ranged: Light", "damage": "6", "critical": None, "range": "Short"},
    {
        "name": "Hook",
        "skill": "Melee",
        "plus-damage": 0,
        "critical": "4",
        "range": "Engaged",
        "qualities": ["Pierce 1"],
    },
]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_stat_blocks_numbers_are_totals(tmp_path, encoding):
    boss = adversary(name="Bo\u2019s Boss", derived={"soak": "5", "wounds": 14, "strain": 9, "defence": [2, 1]})
    got = imported(tmp_path, json.dumps([boss], ensure_ascii=False).encode(encoding))
    wanted = ("soak", "wound_threshold", "strain_threshold", "melee_defense", "ranged_defense")
    assert got.numbers("Bo\u2019s Boss", *wanted) == [5, 14, 9, 2, 1]


def test_weapons_are_looked_up_in_any_letter_case(tmp_path):
    entry = adversary(weapons=["rivet gun", "Net"]) | {"specialist-weapons": [WEAPONS[1]]}
    got = imported(tmp_path, [entry], WEAPONS)
    assert [(w["name"], w["skill"], w["damage"], w["crit"]) for w in got.tables["Dock Boss"]["weapons"]] == [
        ("Rivet Gun", "ranged_light", 6, 0),
        ("Hook", "melee", "+0", 4),
    ]
    assert "left out the weapon Net" in got.notes


def test_skills_that_genesys_lacks_become_the_sheets_own(tmp_path):
    skills = {"Ranged: Heavy": 1, "Piloting: Space": 2, "Lightsaber (Willpower)": 3, "Negotiate": 4, "Juggling": 1}
    got = imported(tmp_path, [adversary(skills=skills)])
    assert got.numbers("Dock Boss", "ranged_heavy", "piloting_space", "lightsaber", "negotiation") == [1, 2, 3, 4]
    linked = [each["characteristic"] for each in got.tables["Dock Boss"]["custom_skills"]]
    assert linked == ["agility", "willpower", "intellect"]
    assert '"Juggling" is taken to use Intellect' in got.notes


@pytest.mark.parametrize("skills", [["Brawl", "Ranged: Light"], {"Brawl": 0, "Ranged: Light": 0}])
def test_minions_list_their_skills(tmp_path, skills):
    got = imported(tmp_path, [adversary(type="Minion", skills=skills)])
    assert got.tables["Dock Boss"]["skills"] == ["brawl", "ranged_light"]


def test_adversary_and_silhouette_are_traits(tmp_path):
    abilities = ["Silhouette 3", {"name": "Bellow", "description": "Everyone hears."}]
    got = imported(tmp_path, [adversary(talents=["Adversary 2", "Hard Head 3"], abilities=abilities)])
    assert got.numbers("Dock Boss", "adversary", "silhouette") == [2, 3]
    talents = [{"name": "Hard Head", "ranks": 3}, {"name": "Bellow", "note": "Everyone hears."}]
    assert got.tables["Dock Boss"]["talents"] == talents


def test_one_bad_entry_or_number_costs_only_itself(tmp_path):
    got = imported(tmp_path, [adversary(type=""), {"name": "Barge"}, adversary(derived={"soak": "lots", "wounds": 3})])
    assert got.numbers("Dock Boss (2)", "wound_threshold") == [3]
    for told in ("taken for a rival", '"Barge" is left out', '"lots" is not a whole number', "renamed"):
        assert told in got.notes


def test_a_long_text_that_many_name_is_held_to_the_limit_of_a_file(tmp_path):
    with pytest.raises(RulezeroError, match="limit of 10 MB"):
        imported(tmp_path, [adversary(weapons=["Hook"] * 99)], [WEAPONS[1] | {"notes": "long " * 30_000}])


def test_a_soak_that_is_only_brawn_is_no_total(tmp_path):
    got = imported(tmp_path, [adversary(derived={"soak": 3, "wounds": 14, "defense": [1, 0]})])
    assert got.tables["Dock Boss"]["totals"] == {"melee_defense": 1}
