"""Fights with drawn dice. Each has its own generator, so it goes the same way in whatever batch it is played."""

from collections import Counter
from collections.abc import Callable
from hashlib import blake2b
from typing import Any

import numpy as np

from rulezero.lab.cache.arrays import Numbers
from rulezero.lab.cache.lab_run import Halt, Raised, returned_or_raised
from rulezero.lab.cache.omitted_values import OmittedValueRead
from rulezero.lab.cache.tables import CallTree
from rulezero.lab.fight import fight_loop
from rulezero.lab.fight.fight_loop import DRAW, FightTotals
from rulezero.lab.fight.setups import Arena
from rulezero.lab.simulate.batches import BatchWalker
from rulezero.lab.simulate.one_fight import Sampler
from rulezero.lab.simulate.uncached import UncachedFight

_MOST_KEPT = 3_000_000
_MOST_STATUSES = 400_000
"""In one batch, of all its fights together."""
_GOING, _HALTED = -1, -2

OnProgress = Callable[[float], object]
"""Is told now and then about how many of the fights in hand are done."""


def _mixed(numbers: Numbers) -> Numbers:
    """SplitMix64's finish, which spreads every bit of a number over all the others."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        numbers = (numbers ^ (numbers >> np.uint64(shift))) * np.uint64(factor)
    return numbers


def _generators(seed: int, numbers: range) -> Numbers:
    start = np.uint64(int.from_bytes(blake2b(str(seed).encode(), digest_size=8).digest()))
    return _mixed(start + np.array(numbers, np.uint64) * np.uint64(0x9E3779B97F4A7C15))


class Simulation:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._sides = [DRAW, *(side for side in arena.sides if side != DRAW)]
        self._usual_actions = 10.0 * len(arena.sheets)
        self._omitting = True
        self._forget()

    def _forget(self) -> None:
        self._sampler = Sampler(self._arena.rules, self._arena.sheets, self._omitting)
        self._walker = BatchWalker(self._sampler)

    def run(self, seed: int, numbers: range, tell: OnProgress = lambda done: None) -> FightTotals:
        sums, size = FightTotals(), _MOST_STATUSES // len(self._sampler.columns)
        for start in range(0, len(numbers), size):
            if self._sampler.size + 4 * sum(map(len, self._sampler.columns)) > _MOST_KEPT:
                self._forget()
            generators = _generators(seed, numbers[start : start + size])
            try:
                sums.add(self._batch(generators, lambda done: tell(sums.fights + done)))
            except OmittedValueRead:
                self._omitting = False
                self._forget()
                sums.add(self._batch(generators, lambda done: tell(sums.fights + done)))
        return sums

    def _batch(self, generators: Numbers, tell: OnProgress) -> FightTotals:
        sampler = self._sampler
        walker = self._walker
        arena = self._arena
        walker.begin(generators.copy())
        everyone, actions = np.arange(len(generators)), np.zeros(len(generators), np.intp)
        winners = self._winners(sampler.tree(fight_loop.opening, sampler.scene, arena), everyone)
        going = everyone[winners == _GOING]
        turn = sampler.tree(fight_loop.turn, sampler.scene, arena)
        for _ in range(fight_loop.most_actions(arena)):
            if not len(going):
                break
            winners[going] = won = self._winners(turn, going)
            actions[going] += 1
            going = going[won == _GOING]
            tell(min(float(actions.sum()) / self._usual_actions, len(everyone) - len(going) / 10))
        times = np.array(sampler.times())[walker.states[0]]
        fates = [self._fates(sampler.tree(fight_loop.fate, each), everyone) for each in sampler.actors.values()]
        sampler.require_purity()
        sums = FightTotals(len(everyone), used=set(sampler.used), consulted=set(sampler.consulted))
        halted = everyone[winners == _HALTED].tolist()
        for done, row in enumerate(halted, start=len(everyone) - len(halted)):
            tell(float(done))
            replay = UncachedFight(arena, int(generators[row]))
            played = replay.fight()
            winners[row] = self._number(played.winner)
            times[row] = played.time
            actions[row] = played.actions
            for column, fate in zip(fates, played.fates, strict=True):
                column[row] = fate
            sums.used |= replay.used
            sums.consulted |= replay.consulted
        self._usual_actions = max(1.0, float(actions.mean()))
        sums.endless = int((winners == _GOING).sum())
        sums.wins = Counter(dict(zip(self._sides, np.bincount(winners.clip(0)).tolist(), strict=False)))
        sums.count(times, fates)
        for each in (winners, times, actions, *(part for fate in fates for part in fate.T)):
            generators = _mixed(generators + each.astype(np.uint64))
        sums.digest = sum(generators.tolist())
        return sums

    def _winners(self, tree: CallTree, rows: Numbers) -> Numbers:
        results = self._walker.walk(tree, rows)
        return np.array([self._number(reply) for reply in tree.replies])[results]

    def _number(self, winner: Any) -> int:
        """A side that only came in during the fight has no figures of its own, so its win is a draw."""
        if isinstance(winner, Raised) and winner.kind is Halt:
            return _HALTED
        if returned_or_raised(winner) is None:
            return _GOING
        return self._sides.index(winner if winner in self._sides else DRAW)

    def _fates(self, tree: CallTree, rows: Numbers) -> Numbers:
        results = self._walker.walk(tree, rows)
        return np.array(tree.replies, np.int64)[results]
