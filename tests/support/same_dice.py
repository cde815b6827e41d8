"""One fight in a campaign and in the lab, on the same dice.

The campaign's side is the table's own: its reading of sheets and places, its log and trace, its way with requests.
Only the choice of each action comes from the lab.
"""

from collections import Counter
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from rulezero import api
from rulezero.campaign.commands import roster, rule_requests
from rulezero.campaign.commands.draft import WorldDraft
from rulezero.campaign.state.log import Pending
from rulezero.campaign.state.world import Stage, World
from rulezero.dice.odds import outcomes
from rulezero.dice.pools import Roll
from rulezero.engine.rules.orders import take_order
from rulezero.engine.run.play import Play
from rulezero.errors import Refusal, RuleError
from rulezero.lab.fight import fight_loop, tactics
from rulezero.lab.fight.setups import Arena
from rulezero.lab.simulate import simulation
from rulezero.lab.simulate.sampler import Sampler
from rulezero.lab.simulate.uncached import UncachedFight
from rulezero.markers import plain


def _rolled(who, name, pool):
    """A roll, apart from how the log writes it."""
    return who.id, plain(name), pool.groups


class FailsInBoth(Exception):
    """A rule stops the fight in play and in the lab alike, as one that depends on itself does."""


class Dice(UncachedFight):
    """Finds the `thrown` dice of one of the lab's fights, and how often each point is `asked` in it."""

    def __init__(self, arena, seed):
        super().__init__(arena, seed, 0)
        self.thrown, self.asked = [], Counter()

    def evaluate(self, point, about):
        self.asked[point.name] += 1
        return super().evaluate(point, about)

    def roll(self, who, name, pool):
        roll, tallies = super().roll(who, name, pool), {}
        self.thrown.append((_rolled(who, name, pool), tallies))
        return Roll(pool, lambda tally, known: tallies.setdefault(tally, roll[tally]))


def _typed_in(thrown):
    """Stands in for the table's dice. A tally that the lab never read gets a value that fits the others."""
    rolls = iter(thrown)

    def fall(play, who, name, pool, dice):
        rolled, tallies = next(rolls, (None, {}))
        assert _rolled(who, name, pool) == rolled, "play and the lab roll different dice"
        for tally in pool.tallies:
            if tally not in tallies:
                tallies[tally] = outcomes(pool, tally, tuple(tallies.items()))[0][0] if pool.size else 0
        return [], tallies

    return fall


def _in_a_campaign(fight, arena, thrown):
    """The winner, and the fate of each who began the fight."""
    everyone, read = Arena(api._setups(fight, (), everyone=True)[1]), Stage.read

    def command(me, order):
        try:
            with draft.play.tentatively():
                take_order(me, order)
        except Refusal:
            return False
        rule_requests.grant(draft)
        return True

    def with_ready_made_answers(stage, id, rules):
        sheet = read(stage, id, rules)
        return replace(sheet, answers=everyone.sheets[id].answers)

    def next_draft(stage):
        fresh = WorldDraft(stage, Pending("fight", ""))
        fresh.all_asking = "never"
        return fresh

    with (
        patch.object(Play, "_throw_or_ask", _typed_in(thrown)),
        patch.object(Stage, "read", with_ready_made_answers),
        patch.object(tactics, "attempt", command),
    ):
        draft = next_draft(Stage(roster.enter(World(fight._file.selection), fight._file)))
        roster.begin(draft, draft.world)
        rule_requests.grant(draft)
        won = fight_loop.winner(draft.play.scene)
        for _ in range(fight_loop.most_actions(arena)):
            if won is None:
                draft = next_draft(draft.finish())
                won = fight_loop.turn(draft.play.scene, everyone)
        draft.recast(list(arena.sheets))
        return won or fight_loop.DRAW, [fight_loop.fate(each) for each in draft.play.scene]


def dice_of(arena, seed):
    dice = Dice(arena, seed)
    dice.fight()
    return dice


def assert_same_fights(fight, seed=1):
    """Compares the pools, who wins, and each character's damage, fall and death. Returns the rules that came up."""
    arena, pools, roll = Arena(api._setups(fight, (), everyone=False)[1]), set(), Sampler.roll

    def noting_the_pool(sampler, who, name, pool):
        pools.add(_rolled(who, name, pool))
        return roll(sampler, who, name, pool)

    try:
        with patch.object(Sampler, "roll", noting_the_pool):
            sums = simulation.Simulation(arena).run(seed, range(1)).totals()
    except RuleError as error:
        with pytest.raises(RuleError):
            dice_of(arena, seed)
        raise FailsInBoth from error
    fates = [tuple(sums.totals[name, n] for name in ("damage", "falls", "dies")) for n in range(len(arena.sheets))]
    thrown = dice_of(arena, seed).thrown
    assert (*+sums.wins, fates) == _in_a_campaign(fight, arena, thrown)
    assert pools <= {rolled for rolled, _ in thrown}
    return sums.consulted
