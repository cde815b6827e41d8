import pytest
from support.exalted1 import house, person

RULES = house("fixed-initiative")


@pytest.mark.parametrize(("rules", "counts"), [(RULES, [9, 9]), ([], [16, 13])])
def test_initiative_is_rolled_once_without_weapon_speed(bout, rules, counts):
    fight = bout(person("Ann", weapons=["great sword"]), person("Bo"), rules=rules, initiative=[5, 1, 2, 1])
    first = fight.number("Ann", "Init")
    fight.do("next")
    assert [first, fight.number("Ann", "Init")] == counts


def test_a_new_fight_rolls_again(bout):
    fight = bout(person("Ann"), person("Bo"), rules=RULES, initiative=[5, 1, 1, 5])
    fight.do("fight")
    assert fight.up == "Bo"
