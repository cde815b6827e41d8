"""The lab leaves out nothing that a rule can read: initiative, XP, changes to sheets, and arrivals."""

import pytest
from support.lab import compared, duelist, write, write_pack
from support.same_dice import assert_same_fights

import rulezero

SMALL_DIE = 'replaces = "initiative_die"\nvalue = 2'


def duel(tmp_path, game, *rules, **anns):
    cast = duelist(game, "Ann", **anns), duelist(game, "Bob")
    return write(tmp_path, game, *cast, rules=[write_pack(tmp_path, game, *rules)])


def more_dice(when):
    return f'adjusts = "dice"\nwhen = "name == \'Ann\' and {when}"\nvalue = "value + 5"'


@pytest.mark.parametrize("game", ["wod", "exalted1"])
def test_exact_odds_read_the_initiative_that_was_rolled(tmp_path, game):
    """Each has 4 to add to the die, so it is never less than 4 while they are unhurt."""
    traits = {"composure": 2} if game == "wod" else {}
    always, reading = (
        compared(duel(tmp_path, game, SMALL_DIE, more_dice(f"not wounds and {when}"), traits=traits)).house
        for when in ("has.initiative", "stacks.initiative >= 4")
    )
    assert reading.method == "exact"
    assert reading.wins == pytest.approx(always.wins, abs=1e-9)
    assert reading.wins["Ann"] > 0.6


EARNS = 'triggers = [{ on = "attacks", do = [{ gain = "xp" }] }]'


def test_xp_that_no_rule_reads_leaves_the_odds_exact(tmp_path):
    assert compared(duel(tmp_path, "wod", EARNS)).house.method == "exact"


def test_xp_that_is_earned_in_the_fight_can_be_read_in_it(tmp_path):
    path = duel(tmp_path, "wod", EARNS, more_dice("experience > 0"))
    assert compared(path, fights=40).house.wins["Ann"] > 0.7
    assert_same_fights(rulezero.load(path))


def test_a_summoned_spirit_arrives_and_fights(tmp_path):
    ann = duelist("exalted1", "Ann", caste="eclipse", spirit="Owl", tactics=["summon", "done"])
    owl = duelist("exalted1", "Owl", {"strength": 5, "melee": 5}, side="Ann", kind="spirit", reserve=True)
    path = write(tmp_path, "exalted1", ann, duelist("exalted1", "Bob"), owl, rules=["garrowolf"])
    odds = compared(path, fights=20).house
    assert odds.wins["Ann"] > 0.3, "Ann herself never attacks"
    assert not [note for note in odds.notes if "Owl" in note]
    assert_same_fights(rulezero.load(path))
