"""Fights with drawn dice. Each has its own seed, so it goes the same way in whatever process it is played."""

from zlib import crc32

from rulezero.lab import fights
from rulezero.lab.fights import DRAW, Sums
from rulezero.lab.sampling import Sampler
from rulezero.lab.setups import Arena

ACTIONS_EACH = 300
"""A fight that lasts this many actions for each character is broken off, as a draw."""


class Simulation:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._sampler = Sampler(arena.rules, arena.sheets)

    def run(self, seed: int, numbers: range) -> Sums:
        sampler, arena, sums = self._sampler, self._arena, Sums(fights=len(numbers))
        scene, play, most = sampler.scene, sampler.play, ACTIONS_EACH * len(arena.sheets)
        for number in numbers:
            sampler.begin(f"{seed}/{number}")
            won, turn = (
                play(sampler.tree(fights.opening, (scene, arena), ())),
                sampler.tree(fights.turn, (scene, arena), ()),
            )
            time = actions = 0
            while won is None and actions < most:
                won, actions = play(turn), actions + 1
                time += sampler.elapsed()
            fates = play(sampler.tree(fights.fates, (scene,), ()))
            sums.count(won or DRAW, fates)
            sums.totals["time", 0] += time
            sums.totals["time squared", 0] += time * time
            sums.endless += won is None
            sums.digest += crc32(repr((number, won, time, actions, fates)).encode())
        sums.used = set(sampler.used)
        return sums
