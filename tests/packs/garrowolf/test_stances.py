import pytest
from support.bout import Question
from support.exalted1 import house, person

import rulezero

RULES = house("split-pool", "stances")
BO = person("Bo", wits=5)


def master(**keys):
    return person("Ann", dexterity=4, melee=4, **{"stance": "balanced"} | keys)


def test_a_stance_turns_aside_up_to_its_value_and_is_not_subtracted(bout):
    fight = bout(BO, master(), rules=RULES)
    fight.do("attack Ann", "4s")
    assert (fight.value("stance_value"), fight.hits, fight.dice("parry")) == (4, [False], [])
    assert fight.number("Ann", "Parry") == 8
    fight.do("attack Ann", "5s", "2s", "0s")
    assert (fight.hits, fight.value("net_successes")) == ([True], 3)
    assert fight.number("Ann", "Parry") == 7


@pytest.mark.parametrize(("rules", "keys"), [(RULES, {"stance": "none"}), (house("split-pool"), {})])
def test_without_a_stance_every_attack_is_met(bout, rules, keys):
    assert bout(BO, master(**keys), rules=rules).asks("attack Ann", "1s") == Question("Ann", "parry", 8)


@pytest.mark.parametrize(("name", "value", "dice"), [("balanced", 4, 8), ("defensive", 5, 8), ("aggressive", 3, 9)])
def test_the_samples_are_taken_for_free(bout, name, value, dice):
    fight = bout(master(stance="none"), person("Bo"), rules=RULES)
    fight.refused("Bo stance balanced", "acts later")
    fight.do(f"stance {name}")
    assert fight.has("Ann", f"{name} stance {value}")
    assert fight.swing("attack Bo") == dice


@pytest.mark.parametrize(("name", "kept"), [("balanced", True), ("defensive", False)])
def test_moving_leaves_some_stances(bout, name, kept):
    fight = bout(master(stance=name), person("Bo"), rules=RULES)
    fight.do("move to 5")
    assert fight.has("Ann", "stance") == kept


def test_with_no_dice_left_there_is_no_value(bout):
    fight = bout(master(), person("Bo"), rules=RULES)
    for _ in range(7):
        fight.do("misc")
    assert fight.has("Ann", "stance 4")
    fight.do("misc")
    assert fight.has("Ann", "stance 0")


@pytest.mark.parametrize(("covers", "turned"), [("close", False), ("ranged", True)])
def test_a_stance_covers_only_its_kind_of_attack(bout, covers, turned):
    ann = master(stance="rain", stances=[{"name": "rain", "covers": covers}])
    fight = bout(BO | {"weapons": ["javelin"]}, ann, rules=RULES)
    assert (fight.start("attack Ann", "1s") is None) == turned


def test_the_divisor_is_an_option(sheet):
    assert sheet(master(), rules=RULES, options={"garrowolf/stances.divisor": 3}).derived["stance_value"] == 2


def test_stances_need_split_pool(sheet):
    with pytest.raises(rulezero.RulezeroError, match="needs garrowolf/split-pool"):
        sheet(master(), rules=house("stances"))


def with_a_form(bout, **keys):
    form = {"name": "Snake Form", "cost": "2m", "duration": "scene", "soak": 2} | keys
    return bout(person("Ann", charms=[form], stance="balanced"), person("Bo"), rules=house("split-pool", "stances"))


@pytest.mark.parametrize(
    ("keys", "kept"), [({}, False), ({"name": "Snake Way", "form": True}, False), ({"form": False}, True)]
)
def test_a_form_ends_a_stance(bout, keys, kept):
    fight = with_a_form(bout, **keys)
    fight.do("charm Snake")
    assert (fight.has("Ann", "Snake"), fight.has("Ann", "stance")) == (True, kept)


def test_a_stance_ends_a_form(bout):
    fight = with_a_form(bout)
    fight.do("charm Snake")
    fight.do("stance balanced")
    assert (fight.has("Ann", "Snake"), fight.has("Ann", "stance")) == (False, True)


def test_a_form_that_runs_into_the_next_fight_keeps_the_sheets_stance_off(bout):
    fight = with_a_form(bout, duration="indefinite")
    fight.do("charm Snake")
    fight.do("end scene")
    fight.do("fight")
    assert (fight.has("Ann", "Snake"), fight.has("Ann", "stance")) == (True, False)
