import pytest
from support.exalted1 import SWORD, house, person
from support.sheets import panel_text

RULES = house("abilities")


def test_a_merged_ability_has_the_highest_rating_and_frees_the_rest(sheet):
    made = sheet(person("Ann", athletics=2, dodge=4, melee=3, thrown=1), rules=RULES)
    assert (made.traits["athletics"], made.traits["melee"], "dodge" in made.traits) == (4, 3, False)
    assert "3 dots free" in panel_text(made, "Converted")


def test_the_others_go_to_their_heirs(sheet):
    traits = sheet(person("Ann", bureaucracy=1, larceny=2, ride=3, sail=1, linguistics=4, occult=5), rules=RULES).traits
    names = ("socialize", "subterfuge", "animal_ken", "travel", "sorcery", "theurgy", "tactics", "survival")
    assert [traits[name] for name in names] == [1, 2, 3, 4, 5, 0, 0, 0]


@pytest.mark.parametrize(("rules", "pools"), [(RULES, [8, 7, 6]), ([], [4, 4, 4])])
def test_athletics_dodges_and_melee_has_every_hand_weapon(sheet, rules, pools):
    hook = SWORD | {"name": "hook", "ability": "martial_arts"}
    derived = sheet(person("Ann", athletics=5, martial_arts=1, weapons=["javelin", hook]), rules=rules).derived
    assert [derived[name] for name in ("dodge_pool", "attack_pool", "hook_attack_pool")] == pools


def test_a_javelin_is_still_thrown(bout):
    assert bout(person("Ann", weapons=["javelin"]), person("Bo", position=31), rules=RULES).swing("attack Bo") == 5


@pytest.mark.parametrize(
    ("keys", "ability"),
    [({"ability": "linguistics"}, "lore"), ({"ability": "survival", "house_ability": "travel"}, "travel")],
)
def test_charms_move_to_their_new_abilities(bout, keys, ability):
    fight = bout(person("Ann", charms=[{"name": "Aid", "cost": "1m", "dice": 1} | keys]), person("Bo"), rules=RULES)
    fight.do(f"check dexterity+{ability} charm Aid", "0s")
    assert fight.dice("Dexterity") == [4]


def test_a_house_sheet_is_read_by_the_book_too(sheet):
    ann = person(
        "Ann", sorcery=3, theurgy=2, favored=["sorcery", "theurgy"], charms=[{"name": "X", "ability": "tactics"}]
    )
    assert sheet(ann).traits["occult"] == 3


def test_an_effect_that_names_a_retired_ability_reads_its_heir(sheet):
    ann = person("Ann", charms=[{"name": "Slippery", "effects": {"lethal_soak": "dodge"}}], athletics=4)
    assert sheet(ann, rules=house("abilities")).derived["lethal_soak"] == 1 + 4
