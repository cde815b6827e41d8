"""Fights with drawn dice. Each has its own generator, so it goes the same way in whatever batch it is played."""

from collections import Counter
from collections.abc import Callable
from hashlib import blake2b
from typing import Any

import numpy as np

from rulezero.lab import fights
from rulezero.lab.arrays import Numbers
from rulezero.lab.bench import delivered
from rulezero.lab.crowds import Crowd
from rulezero.lab.fights import DRAW, Sums
from rulezero.lab.sampling import Sampler
from rulezero.lab.setups import Arena
from rulezero.lab.tables import Tree

ACTIONS_EACH = 300
"""A fight that lasts this many actions for each character is broken off, as a draw."""
_MOST_KEPT = 3_000_000
_MOST_STATUSES = 400_000
"""In one batch, of all its fights together."""
_GOING = -1

Tell = Callable[[float], object]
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
        self._forget()

    def _forget(self) -> None:
        self._sampler = Sampler(self._arena.rules, self._arena.sheets)
        self._crowd = Crowd(self._sampler)

    def run(self, seed: int, numbers: range, tell: Tell = lambda done: None) -> Sums:
        sums, size = Sums(), _MOST_STATUSES // len(self._sampler.columns)
        for start in range(0, len(numbers), size):
            if self._sampler.size + 4 * sum(map(len, self._sampler.columns)) > _MOST_KEPT:
                self._forget()
            generators = _generators(seed, numbers[start : start + size])
            sums.add(self._batch(generators, lambda done: tell(sums.fights + done)))
        return sums

    def _batch(self, generators: Numbers, tell: Tell) -> Sums:
        sampler, crowd, arena = self._sampler, self._crowd, self._arena
        crowd.begin(generators.copy())
        everyone, actions = np.arange(len(generators)), np.zeros(len(generators), np.intp)
        winners = self._winners(sampler.tree(fights.opening, sampler.scene), everyone)
        going, turn = everyone[winners == _GOING], sampler.tree(fights.turn, sampler.scene, arena)
        for _ in range(ACTIONS_EACH * len(arena.sheets)):
            if not len(going):
                break
            winners[going] = won = self._winners(turn, going)
            actions[going] += 1
            going = going[won == _GOING]
            tell(min(float(actions.sum()) / self._usual_actions, len(everyone) - len(going) / 10))
        self._usual_actions = max(1.0, float(actions.mean()))
        times = np.array(sampler.times())[crowd.states[0]]
        fates = [self._fates(sampler.tree(fights.fate, each), everyone) for each in sampler.actors.values()]
        sampler.require_purity()
        sums = Sums(len(everyone), used=set(sampler.used), consulted=set(sampler.consulted), endless=len(going))
        sums.wins = Counter(dict(zip(self._sides, np.bincount(winners.clip(0)).tolist(), strict=False)))
        sums.count(times, fates)
        for each in (winners, times, actions, *(part for fate in fates for part in fate.T)):
            generators = _mixed(generators + each.astype(np.uint64))
        sums.digest = sum(generators.tolist())
        return sums

    def _winners(self, tree: Tree, rows: Numbers) -> Numbers:
        results = self._crowd.walk(tree, rows)
        sides: list[Any] = [delivered(each) for each in tree.replies]
        return np.array([_GOING if side is None else self._sides.index(side) for side in sides])[results]

    def _fates(self, tree: Tree, rows: Numbers) -> Numbers:
        results = self._crowd.walk(tree, rows)
        return np.array(tree.replies, np.int64)[results]
