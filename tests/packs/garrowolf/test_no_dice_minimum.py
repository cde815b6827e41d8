import pytest
from support.exalted1 import house, person

RULES = house("no-dice-minimum")
ANN, BO = person("Ann", essence=3), person("Bo")


@pytest.mark.parametrize("penalty", [6, 8])
def test_a_pool_of_nothing_rolls_a_stunts_dice_or_not_at_all(bout, penalty):
    fight = bout(ANN, BO, rules=RULES)
    fight.refused(f"attack Bo modifier -{penalty}", "cannot be rolled")
    assert fight.swing(f"attack Bo modifier -{penalty} stunt 2") == 2


@pytest.mark.parametrize(("rules", "dice"), [(RULES, 1), ([], 3)])
def test_essence_is_no_minimum(bout, rules, dice):
    assert bout(ANN, BO, rules=rules).swing("attack Bo modifier -5") == dice


def test_a_stunt_adds_to_a_pool_that_has_dice(bout):
    assert bout(ANN, BO, rules=RULES).swing("attack Bo modifier -5 stunt 2") == 3


def test_essence_still_adds_to_dodges(sheet):
    assert sheet(ANN, rules=RULES).derived["dodge_pool"] == 7
