import pytest
from support.exalted1 import house, person

RULES = house("bypass-armor")
ANN = person("Ann", {"attack_pool": 9})


@pytest.mark.parametrize(
    ("armor", "dice"), [("chain shirt", 8), ("lamellar", 7), ("articulated plate", 6), ("superheavy plate", 4)]
)
def test_dice_are_given_up_to_meet_natural_soak_alone(bout, armor, dice):
    fight = bout(ANN, person("Bo", armor=armor), rules=RULES)
    fight.do("attack Bo bypass unexpected", "2s", "0s")
    assert (fight.dice("attack"), fight.dice("damage")) == ([dice], [3 + 3 + 2 - 1])


def test_hardness_is_passed_by_too(bout):
    fight = bout(ANN, person("Bo", armor={"name": "shell", "soak": 3, "hardness": 20}), rules=RULES)
    fight.do("attack Bo unexpected split 2", "2s")
    assert fight.dice("damage") == []
    fight.do("attack Bo bypass unexpected", "2s", "0s")
    assert fight.dice("damage") == [7]


def test_there_must_be_armor_and_the_rule(bout):
    bout(ANN, person("Bo"), rules=RULES).refused("attack Bo bypass", "wears no armor")
    bout(ANN, person("Bo", armor="lamellar")).refused("attack Bo bypass", "no option")
