"""Blame and sweeps."""

import pytest
from support.exalted2 import person
from support.files import write_fight
from support.lab import compared, duelist, write, write_pack

import rulezero
from rulezero.errors import InputError
from rulezero.lab.compare.fight_results import verdict


def dice(more, when):
    return f'adjusts = "dice_pool"\nwhen = "{when}"\nvalue = "value + {more}"'


def duel(tmp_path, *rules, **keys):
    packs = [write_pack(tmp_path, "wod", *rules)] if rules else []
    return write(tmp_path, "wod", duelist("wod", "Ann"), duelist("wod", "Bob"), rules=packs, **keys)


@pytest.mark.parametrize("fights", [None, 1500], ids=["exact", "simulated"])
def test_blame_ranks_the_rules_and_tells_no_effect_from_never_coming_up(tmp_path, fights):
    rules = dice(9, "strength > 9"), dice(1, "name == 'Ann'"), dice(4, "name == 'Bob'"), dice(1, "wounds > 0")
    most, some, even, idle = compared(duel(tmp_path, *rules), blame=True, fights=fights).blame
    assert [each.rule for each in (most, some, even, idle)] == [f"ours/rule-{n}" for n in (3, 2, 4, 1)]
    assert most.wins["Ann"] < 0 < some.wins["Ann"]
    assert (even.came_up, verdict(even)) == (True, "no clear effect on who wins")
    assert (idle.came_up, verdict(idle)) == (False, "never came up in this fight")


def test_one_rules_blame_is_the_whole_difference(tmp_path):
    result = compared(duel(tmp_path, dice(2, "name == 'Ann'")), blame=True)
    assert result.blame[0].wins["Ann"] == pytest.approx(result.house.wins["Ann"] - 0.5)


def test_a_rule_that_comes_up_only_beside_another_is_told_as_that(tmp_path):
    rules = 'adjusts = "speed"\nvalue = "value + 50"', dice(2, "name == 'Ann' and speed > 50")
    blame = {each.rule: each for each in compared(duel(tmp_path, *rules), blame=True).blame}
    assert verdict(blame["ours/rule-2"]) == "only beside other rules"
    assert blame["ours/rule-2"].wins["Ann"] > 0.05


def test_a_sweep_of_the_targets_essence_shows_where_the_minimum_bites(tmp_path):
    """Through soak 20 only the minimum gets: Joe's Essence 5 by the book, and less the target's by the house."""
    bob = person("Bob", armor={"name": "wall", "soak": 20}, totals={"dodge_dv": 0})
    fight = rulezero.load(write_fight(tmp_path, [person("Joe", essence=5), bob], ["ambisinister/min-damage"]))
    sweep = fight.sweep("Bob.essence=1..4", attacker="Joe", target="Bob")
    hit = sweep.comparisons[0].book.hit
    assert sweep.values == ("1", "2", "3", "4")
    assert sweep.book == pytest.approx([hit * 0.4 * 5] * 4)
    assert sweep.house == pytest.approx([hit * 0.4 * dice for dice in (4, 3, 2, 1)])


def test_a_sweep_of_a_whole_fight_is_even_where_the_two_are_twins(tmp_path):
    low, twin, high = rulezero.load(duel(tmp_path)).sweep("Ann.strength=1..3", cores=1).book
    assert low < twin == pytest.approx(0.5)
    assert high == pytest.approx(0.6, abs=0.1)


def test_an_option_can_be_swept(tmp_path):
    fight = rulezero.load(write_fight(tmp_path, [person("Joe"), person("Bob")]))
    sweep = fight.sweep("exalted2.hit_costs_one=false,true", attacker="Joe", target="Bob")
    assert sweep.house[0] - sweep.house[1] == pytest.approx(0.4 * sweep.comparisons[0].house.hit)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann.strength=3", "from 2 to 50 values"),
        ("Ann.strength=1..99", "from 2 to 50 values"),
        ("Ann.strenth=1..3", 'Did you mean "strength"'),
        ("Zed.strength=1..3", "no trait or option"),
        ("Ann.strength=low,high", "whole numbers"),
    ],
)
def test_a_mistake_in_a_sweep_is_told(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        rulezero.load(duel(tmp_path)).sweep(text)
