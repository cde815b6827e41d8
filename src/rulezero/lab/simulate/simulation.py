"""Fights with drawn dice. Each has dice of its own, so it goes the same way in whatever batch it is played."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rulezero.lab.cache.omitted_values import OmittedValueRead
from rulezero.lab.cache.replies import delivered, is_halt
from rulezero.lab.fight.fight_loop import DRAW
from rulezero.lab.fight.outcomes import ENDLESS, Fights, Numbers, joined, row_type, sides_of
from rulezero.lab.fight.setups import Arena
from rulezero.lab.simulate.compiling import compiled_walker, is_loaded
from rulezero.lab.simulate.sampler import MOST_AT_ONCE, Sampler
from rulezero.lab.simulate.uncached import UncachedFight

_MOST_KEPT = 12_000_000
"""The size of the traces, in the numbers of their code, at which they are forgotten."""
_HALTED = -2
_FIRST_BATCH = 8


class Simulation:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._sides = sides_of(arena.sides)
        self._omitting = True
        self._forget()

    def _forget(self) -> None:
        self._sampler = Sampler(self._arena, self._omitting)
        self._played = self._memos_chosen = 0

    def run(self, seed: int, numbers: range) -> Fights:
        """It uses the compiled walker if that has been loaded."""
        batches = []
        while numbers:
            if self._sampler.traces.size > _MOST_KEPT:
                self._forget()
            self._sampler.traces.use(compiled_walker() if is_loaded() else None)
            if self._played >= 4 * self._memos_chosen:
                self._sampler.traces.choose_memos()
                self._memos_chosen = self._played
            size = min(MOST_AT_ONCE, max(_FIRST_BATCH, self._played))
            try:
                batches.append(self._batch(seed, numbers[:size]))
            except OmittedValueRead:
                self._omitting = False
                self._forget()
                continue
            self._played += len(batches[-1])
            numbers = numbers[size:]
        return joined(batches)

    def _batch(self, seed: int, numbers: range) -> Fights:
        sampler = self._sampler
        replies = sampler.play(seed, numbers)
        sampler.require_purity()
        rows, uses = np.zeros(len(numbers), row_type(len(self._arena.sheets))), dict(sampler.uses)
        rows["winner"] = np.where(replies[:, 0], self._read(replies[:, 0], self._winner), _HALTED)
        rows["time"], rows["actions"] = self._read(replies[:, 1], _whole), replies[:, -1]
        fates = self._read(replies[:, 2:-1], _fate)
        rows["damage"], rows["fell"], rows["died"] = np.moveaxis(fates, 2, 0)
        for row in ((rows["winner"] == _HALTED) | (fates[:, :, 0] == _HALTED).any(axis=1)).nonzero()[0].tolist():
            replay = UncachedFight(self._arena, seed, numbers[row])
            played = replay.fight()
            rows[row] = self._winner(played.winner), played.time, played.actions, *zip(*played.fates, strict=True)
            for use in replay.used:
                uses[use] = min(numbers[row], uses.get(use, numbers[row]))
        return Fights(self._sides, rows, uses)

    def _read(self, numbers: Numbers, meaning: Callable[[Any], Any]) -> Numbers:
        distinct, which = np.unique(numbers, return_inverse=True)
        read: Numbers = np.array([meaning(self._sampler.traces.replies[each]) for each in distinct.tolist()])[which]
        return read

    def _winner(self, winner: Any) -> int:
        """A side that only came in during the fight has no figures of its own, so its win is a draw."""
        if is_halt(winner):
            return _HALTED
        if delivered(winner) is None:
            return ENDLESS
        return self._sides.index(winner if winner in self._sides else DRAW)


def _whole(time: int | None) -> int:
    return time or 0


def _fate(reply: Any) -> Any:
    return (_HALTED, 0, 0) if reply is None or is_halt(reply) else delivered(reply)
