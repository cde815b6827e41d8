import pytest
from support.exalted1 import SWORD, house, person

RULES = house("flat-damage")
ANN, BO = person("Ann"), person("Bo", armor="buff jacket")


def test_damage_is_the_total_less_soak(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.do("attack Bo", "5s", "parry", "2s")
    assert (fight.track("Bo"), fight.dice("damage")) == ("LLLL", [])


@pytest.mark.parametrize(
    ("weapon", "divisor", "house_damage"),
    [({}, 2, 5), ({}, 3, 4), ({"damage": "4L"}, 2, 5), ({"flat_damage": 0}, 2, 3)],
)
def test_weapons_deal_less(sheet, weapon, divisor, house_damage):
    ann = person("Ann", weapons=[SWORD | weapon])
    options = {"garrowolf/flat-damage.damage_divisor": divisor}
    assert (
        sheet(ann, rules=RULES, options=options).derived["base_damage"]
        == house_damage
        < sheet(ann).derived["base_damage"]
    )


@pytest.mark.parametrize(("minimum", "track"), [(0, ""), (1, "L")])
def test_a_soaked_hit_deals_the_minimum(bout, minimum, track):
    bo = person("Bo", armor="superheavy plate")
    fight = bout(person("Ann", essence=3), bo, rules=RULES, options={"garrowolf/flat-damage.minimum": minimum})
    fight.do("attack Bo unexpected", "1s")
    assert fight.track("Bo") == track


def test_extras_take_levels_as_anyone_does(bout):
    fight = bout(ANN, person("Bo", kind="extra", armor="buff jacket"), rules=RULES)
    fight.do("attack Bo unexpected", "1s")
    assert fight.track("Bo") == "LLL"


def test_knockdown_goes_by_the_total_before_soak(bout):
    fight = bout(ANN, person("Bo", steady=False, resistance=2, armor="superheavy plate"), rules=RULES)
    fight.do("attack Bo unexpected", "1s", "0s")
    assert fight.has("Bo", "prone")


def test_the_twilight_anima_works_on_the_levels(bout):
    fight = bout(ANN, BO | {"caste": "twilight"}, rules=RULES)
    fight.do("attack Bo unexpected", "2s", "yes", "2s")
    assert fight.track("Bo") == "L"


def test_hazards_and_the_zenith_anima_are_not_rolled(bout):
    fight = bout(person("Ann", caste="zenith", essence=2), BO | {"creature_of_darkness": True}, rules=RULES)
    fight.do("damage Bo 5L raw")
    fight.do("smite Bo")
    assert fight.track("Bo") == "AAL"
