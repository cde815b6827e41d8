"""Each sentence of the log states the numbers that were used, whatever has changed them."""

import pytest
from support.exalted2 import general, person


def rule(point, formula):
    return f'adjusts = "{point}"\nvalue = "{formula}"'


@pytest.fixture
def duel(bout, toml_pack):
    """On 5 successes Joe has 2 left over, and raw damage 8 against soak 1."""
    return lambda *rules, **bob: bout(person("Joe"), person("Bob", **bob), rules=[toml_pack(*rules)])


@pytest.mark.parametrize(
    ("point", "formula", "told", "dice"),
    [
        ("damage_dice", "value - 3", "8 lethal against soak 1: 7 dice, changed to 4 (ours/rule-1).", 4),
        ("damage_dice", "value + 2", "8 lethal against soak 1: 7 dice, changed to 9 (ours/rule-1).", 9),
        ("soak", "value + 2", "8 lethal against soak 3: 5 dice.", 5),
        ("soak", "value + 20", "8 lethal against soak 21: 1 die, the minimum.", 1),
        ("raw_damage_taken", "value - 2", "6 lethal against soak 1: 5 dice.", 5),
    ],
)
def test_raw_damage_less_soak_is_the_dice_that_are_rolled(duel, point, formula, told, dice):
    fight = duel(rule(point, formula))
    assert f"roll {dice} di" in fight.start("attack Bob", "5s").text
    assert told in fight.said


def test_an_override_of_the_damage_dice_is_told(bout):
    fight = bout(person("Joe"), person("Bob"))
    fight.do("override Bob damage_dice 2")
    assert "7 dice, changed to 2 (GM override)." in fight.do("attack Bob", "5s", "0s")


@pytest.mark.parametrize(
    ("formula", "rolled", "told"),
    [
        ("value + 1", "3s", "DV 3: 0 left over, changed to 1 (ours/rule-1), so a hit."),
        ("value - 2", "5s", "DV 3: 2 left over, changed to 0 (ours/rule-1), so a miss."),
    ],
)
def test_successes_less_dv_are_what_is_left(duel, formula, rolled, told):
    fight = duel(rule("net_successes", formula))
    fight.start("attack Bob", rolled)
    assert told in fight.said


def test_a_change_to_the_damage_roll_is_told(duel):
    said = duel(rule("damage_levels", "value + 1")).do("attack Bob", "5s", "1s")
    assert "The damage dice give 1 level, changed to 2 (ours/rule-1).\nBob takes 2 lethal levels." in said


@pytest.mark.parametrize(("formula", "told", "parry"), [("= 0", "ticks.", 3), ("value * 2", "DV -2 until then.", 1)])
def test_an_actions_dv_penalty_is_the_one_that_is_felt(duel, formula, told, parry):
    fight = duel(rule("standing_dv_penalties", formula))
    fight.do("delay Bob 1")
    assert fight.do("attack Bob", "1s").endswith(told)
    assert fight.number("Joe", "Parry") == parry


def test_a_readied_action_tells_its_real_penalty(bout, toml_pack):
    rules = ["combat-wiki/ready-action", toml_pack(rule("dv_penalty", "value + 1"))]
    assert "waits at DV -3" in bout(person("Joe"), person("Bob"), rules=rules).do("ready attack Bob when Bob moves")


def test_a_twilight_is_offered_the_levels_that_the_anima_really_takes(duel):
    fight = duel(rule("levels_removed", "min(value, 1)"), caste="twilight", essence=3)
    assert "take away 1 level of 4" in fight.start("attack Bob", "5s", "4s").text


def test_a_unit_falls_to_the_magnitude_that_it_will_fight_at(bout, toml_pack):
    fight = bout(general("Joe"), general("Bob"), rules=[toml_pack(rule("magnitude", "value + 1"))])
    assert "falls to Magnitude 4." in fight.do("damage Joe 7L")
    assert fight.table.why("Joe magnitude")[0].value == 4


def test_a_coordinated_attack_tells_the_dv_that_it_will_take(bout, toml_pack):
    rules = [toml_pack(rule("dv_penalties", "value * 2"))]
    fight = bout(person("Joe"), person("Bob"), person("Cal"), rules=rules)
    assert "Bob will be at DV -4 against Joe and Cal." in fight.do("coordinate Bob with Cal", "2s")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("limit Joe 1", "Joe gains 1 Limit by the GM's word, and has 9."),
        ("limit Joe 5", "Joe gains 2 Limit by the GM's word, all that is possible out of 5, and has 10."),
        ("limit Joe -9", "Joe loses 8 Limit by the GM's word, all that is possible out of 9, and has 0."),
    ],
)
def test_limit_is_told_as_far_as_the_track_goes(bout, line, told):
    fight = bout(person("Joe", flaw="valor"))
    fight.do("limit Joe 8")
    assert told in fight.do(line)


@pytest.mark.parametrize(
    ("formula", "told"),
    [("value + 1", "both parts have Magnitude 4."), ("value + (name == 'Joe')", "has Magnitude 3 to the other's 4.")],
)
def test_a_split_tells_the_magnitudes_that_the_parts_will_fight_at(bout, toml_pack, formula, told):
    hero = person("Ann", {"endurance": 0}, side="Joe", serves="Joe", war=3)
    fight = bout(hero, general("Joe"), rules=[toml_pack(rule("magnitude", formula))])
    assert told in fight.do("split", "3s")


def test_a_rally_tells_the_magnitude_that_really_comes_back(bout, toml_pack):
    joe = general("Joe", {"rout_pool": 1}, unit={"fearless": False})
    fight = bout(joe, general("Bob"), rules=[toml_pack(rule("magnitude", "value * 2"))])
    fight.do("damage Joe 7L", "0s", "0")
    assert "regains 2 Magnitude." in fight.do("rally numbers", "6s")
