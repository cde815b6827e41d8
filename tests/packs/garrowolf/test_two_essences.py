import pytest
from support.exalted1 import house, person

RULES = house("two-essences")
FLAME = {"name": "Flame", "cost": "2m", "type": "supplemental", "dice": 4, "elemental": {"dice": 1}}
ANN, BO = person("Ann", intelligence=2, lore=2, charms=[FLAME], tass=4), person("Bo")
POOLS = {"personal_motes": 6}


def converted(bout, **keys):
    fight = bout(ANN, BO, rules=RULES, **keys)
    fight.do("convert elemental", "2s")
    fight.do("done")
    return fight


def test_converting_is_an_action_that_moves_two_motes_a_success(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.do("convert elemental", "2s")
    assert (fight.dice("converting"), fight.has("Ann", "4 Elemental"), fight.motes("Ann"), fight.up) == (
        [4],
        True,
        18,
        "Bo",
    )
    fight.do("done")
    fight.do("convert celestial", "3s")
    assert not fight.has("Ann", "Elemental")


def test_each_kind_is_spent_apart(bout):
    fight = converted(bout)
    fight.refused("spend Ann 15", "14 Celestial motes")
    fight.do("essence elemental")
    fight.refused("spend Ann 5", "4 Elemental motes")
    fight.do("spend Ann 3")
    fight.do("regain Ann 3")
    assert (fight.has("Ann", "1 Elemental mote"), fight.motes("Ann")) == (True, 18)


def test_a_celestial_passes_for_a_terrestrial_until_celestial_motes_are_spent(bout):
    fight = converted(bout)
    fight.do("split 2")
    fight.do("essence elemental")
    assert (fight.swing("attack Bo charm Flame"), fight.has("Ann", "passes for")) == (4 + 1, True)
    fight.do("essence celestial")
    assert (fight.swing("attack Bo charm Flame"), fight.has("Ann", "passes for")) == (3 + 4, False)


@pytest.mark.parametrize(("rules", "dice"), [(RULES, 7), ([], 10)])
def test_a_terrestrial_has_only_the_elemental_effect(bout, rules, dice):
    fight = bout(person("Ann", POOLS, kind="dragon-blooded", charms=[FLAME]), BO, rules=rules)
    assert fight.swing("attack Bo charm Flame") == dice


def test_a_terrestrial_cannot_convert_or_use_a_celestial_charm(bout):
    ann = person("Ann", POOLS, kind="dragon-blooded", charms=[{"name": "Sun", "cost": "1m", "celestial": True}])
    fight = bout(ann, BO, rules=RULES)
    fight.refused("convert celestial", "only Elemental")
    fight.refused("use Sun", "needs Celestial")


def test_tass_is_found_and_absorbed_but_not_by_mortals(bout):
    fight = bout(ANN, person("Bo", kind="mortal"), rules=RULES)
    fight.refused("absorb 3", "room for 0")
    fight.do("spend Ann 5")
    fight.do("absorb 3")
    assert (fight.number("Ann", "Tass"), fight.motes("Ann"), fight.has("Ann", "3 Elemental")) == (1, 16, True)
    fight.do("tass Bo 2")
    assert fight.number("Bo", "Tass") == 2
    fight.refused("absorb 1", "only on glyphs")


def test_a_thaumaturge_absorbs_tass(bout):
    witch = person("Ann", kind="mortal", tass=4, totals={"personal_motes": 6})
    fight = bout(witch, person("Bo"), rules=house("two-essences"))
    fight.do("spend Ann 5 motes")
    fight.do("absorb 3")
    assert (fight.motes("Ann"), fight.number("Ann", "Tass")) == (4, 1)
