import pytest
from support.exalted1 import house, person
from support.sheets import panel_text

import rulezero

RULES = house("foci")
KEEN = {"name": "Keen", "cost": "3m", "type": "supplemental", "dice": 2}
TRUE = {"name": "True", "cost": "1m", "type": "supplemental", "dice": 1}
ANN = person("Ann", charms=[KEEN, TRUE], foci=[{"name": "ring", "virtue": "valor", "charms": ["Keen"]}])
BO = person("Bo")


def drained(fight):
    """The motes that are gone from Ann's ring, which holds 5."""
    return sum(each.value for each in fight.effects("Ann", "garrowolf/foci:drained"))


def test_a_stored_charm_is_not_the_turns_charm(bout):
    fight = bout(ANN, BO, rules=RULES)
    assert fight.swing("attack Bo charm True, Keen", "yes") == 9
    assert (fight.motes("Ann"), drained(fight)) == (17, 3)
    bout(ANN, BO).refused("attack Bo charm True, Keen", "one Charm a turn")


def test_it_works_only_in_keeping_with_its_virtue(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.swing("attack Bo charm Keen split 2", "no")
    assert (fight.motes("Ann"), fight.number("Ann", "Limit")) == (15, 0)
    fight.refused("attack Bo charm True", "one Charm a turn")


def test_a_solar_gains_limit_once_a_scene_and_pays_what_the_focus_cannot(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.swing("attack Bo charm Keen split 2", "yes")
    fight.swing("attack Bo charm Keen")
    assert (fight.motes("Ann"), fight.number("Ann", "Limit")) == (17, 1)
    fight.do("end scene")
    fight.do("Ann charge ring")
    fight.do("Ann check dexterity charm Keen", "yes", "0s")
    assert (fight.motes("Ann"), fight.number("Ann", "Limit")) == (12, 2)


def test_its_charms_are_changed_at_any_time_and_only_by_its_owner(bout):
    fight = bout(BO, ANN, rules=RULES)
    fight.refused("store ring", "no focus")
    fight.refused("Ann store ring Keen, True", "only 1 Charm in the ring")
    fight.do("Ann store ring True")
    assert "holds True" in panel_text(fight.sheet("Ann"), "Foci")


def test_a_full_one_takes_no_more_motes(bout):
    bout(ANN, BO, rules=RULES).refused("Ann charge ring", "no more motes in the ring")


def test_the_gm_forges_a_greater_one(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.do('forge Bo "jade axe" conviction slots 2 motes 12', "yes")
    assert "jade axe (Conviction): 12 of 12 motes; holds nothing in 2 slots" in panel_text(fight.sheet("Bo"), "Foci")


def test_it_stores_only_charms_that_its_owner_knows(sheet):
    with pytest.raises(rulezero.RulezeroError, match=r'ring: no Charm "Keen"'):
        sheet(ANN | {"charms": [TRUE]}, rules=RULES)


BOTH = house("foci", "two-essences", "split-pool")


def test_a_charm_in_a_focus_needs_motes_of_the_kind_that_it_is_used_with(bout):
    fight = bout(ANN, BO, rules=BOTH)
    fight.do("essence elemental")
    fight.refused("attack Bo charm Keen", "0 Elemental motes")
    fight.do("convert elemental", "2s")
    fight.swing("attack Bo charm Keen", "yes")
    assert (fight.motes("Ann"), drained(fight)) == (15, 0)
    assert fight.has("Ann", "passes for Terrestrial")


def test_celestial_motes_from_a_focus_give_a_solar_away(bout):
    fight = bout(ANN, BO, rules=BOTH)
    fight.do("convert elemental", "2s")
    for line in ("essence elemental", "spend Ann 1 motes", "essence celestial"):
        fight.do(line)
    assert fight.has("Ann", "passes for Terrestrial")
    fight.swing("attack Bo charm Keen", "yes")
    assert not fight.has("Ann", "passes for Terrestrial")


def test_a_focus_keeps_the_elemental_motes_put_into_it_and_they_pass(bout):
    fight = bout(ANN | {"traits": ANN["traits"] | {"lore": 3}}, BO, rules=BOTH)
    fight.swing("attack Bo charm Keen", "yes")
    fight.do("convert elemental most 3", "2s")
    for line in ("essence elemental", "charge ring", "end scene"):
        fight.do(line)
    fight.do("Ann check dexterity charm Keen", "yes", "0s")
    assert (fight.motes("Ann"), drained(fight)) == (15, 3)
    assert fight.has("Ann", "passes for Terrestrial")
