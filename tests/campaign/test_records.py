import json

import pytest
from support.exalted2 import person
from support.files import write_fight

import rulezero
from rulezero.campaign.table import stage_of
from rulezero.campaign.views import powers_and_xp

GLOW = {"name": "Morning Glow", "cost": "3m", "duration": "scene", "note": "You shine."}


@pytest.fixture
def fight(bout):
    heroes = person("Joe", side="heroes") | {"experience": 5}, person("Ann", side="heroes", reserve=True)
    return bout(*heroes, person("Bob"), powers=[GLOW])


def accounts(fight):
    return powers_and_xp.experience(stage_of(fight.table))


def test_the_party_is_awarded_xp_even_those_who_are_away(fight):
    fight.do("award the party 4 for the siege")
    assert {id: each.balance for id, each in accounts(fight).items()} == {"joe": 9, "ann": 4, "bob": 0}
    assert accounts(fight)["joe"].entries == [(5, "on the sheet"), (4, "the siege")]


def test_a_dot_is_bought_with_a_reason_and_undone_with_its_cost(fight):
    fight.do("buy Joe martial arts cost 5 for a season's drill")
    assert accounts(fight)["joe"].entries[-1] == (-5, "Martial Arts 4: a season's drill")
    assert stage_of(fight.table).sheet("joe").traits.martial_arts == 4
    fight.do("undo")
    assert (accounts(fight)["joe"].balance, stage_of(fight.table).sheet("joe").traits.martial_arts) == (5, 3)


def test_a_power_is_bought_from_the_library_once(fight):
    fight.do("buy Joe Morning Glow cost 2")
    assert "You shine." in fight.do("use Morning")
    fight.refused("buy Joe Morning Glow cost 2", "already has")


def test_anything_else_needs_a_cost_and_goes_only_in_the_ledger(fight):
    fight.refused("buy Joe a fine horse", "no cost for that")
    fight.refused("buy Joe mele cost 1", 'Did you mean "melee"')
    assert "only the ledger" in fight.do("buy Joe a fine horse cost 1")


def test_going_into_debt_takes_the_gms_word(fight):
    fight.refused("buy Joe melee cost 6", "has 5 XP, and this needs 6")
    fight.do("allow")
    assert accounts(fight)["joe"].balance == -1


def test_costs_are_a_rule_point(bout, toml_pack):
    ours = toml_pack('replaces = "experience_cost"\nvalue = "rating + 1"')
    assert "Melee 4 for 4 XP" in bout(person("Joe") | {"experience": 5}, rules=[ours]).do("buy Joe melee")


def test_xp_outlasts_a_new_sheet(fight, tmp_path):
    fight.do("award Joe 4")
    fight.do(f"fight {write_fight(tmp_path, [person('Joe', melee=5)])}", "1s")
    assert accounts(fight)["joe"].balance == 9


def test_notes_are_kept_as_typed_until_struck_out(fight):
    fight.do('note Bob owes a "favour, anyway')
    fight.do("note The ferry is gone.")
    fight.do("note off 2")
    assert [each.text for each in stage_of(fight.table).world.notes.values()] == ['Bob owes a "favour, anyway']
    fight.refused("note off 2", "no note 2")


def test_a_library_can_be_a_file_of_which_the_campaign_keeps_a_copy(bout, tmp_path):
    (shelf := tmp_path / "powers.json").write_text(json.dumps({"powers": [GLOW]}))
    people = [person(name) | {"powers": ["morning glow"]} for name in ("Joe", "Bob")]
    bout(*people, library="powers.json", campaign=tmp_path / "ours.rulezero").table.close()
    shelf.unlink()
    with rulezero.resume(tmp_path / "ours.rulezero") as table:
        assert "for 3 motes. You shine." in str(table.send("Bob use Morning Glow"))
        assert [[each.running for each in powers_and_xp.powers(stage_of(table), id)] for id in ("joe", "bob")] == [
            [0],
            [1],
        ]


def test_a_power_that_is_not_in_the_library_is_named(tmp_path):
    with pytest.raises(rulezero.RulezeroError, match='Did you mean "Morning Glow"'):
        rulezero.load(write_fight(tmp_path, [person("Joe") | {"powers": ["Mourning Glow"]}], powers=[GLOW]))


def test_motes_committed_to_a_power_return_only_once_it_is_released(bout):
    fight = bout(person("Joe") | {"powers": [GLOW | {"duration": "indefinite"}]})
    fight.do("use Morning Glow")
    fight.do("rest 2 hours")
    assert fight.motes("Joe") == 15
    fight.do("Joe release Morning Glow")
    fight.do("rest 1 hour")
    assert fight.motes("Joe") == 18


def test_the_end_of_a_span_ends_those_within_it_and_time_adds_up(fight):
    for line in ("end chapter", "2 days pass", "rest 90 minutes", "end story"):
        fight.do(line)
    assert fight.table.overview().date == "Story 2, chapter 3, scene 5; day 3, 1:30 hours in."
    fight.refused("9999 months pass", "past the limit")


def test_no_xp_is_spent_on_a_trait_that_a_rule_has_dropped(bout, toml_pack):
    fight = bout(person("Joe", experience=20), rules=[toml_pack('drops = { dodge = "athletics" }')])
    fight.refused("buy Joe dodge cost 4", "Athletics took the place of Dodge")
