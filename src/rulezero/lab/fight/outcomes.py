"""How fights came out: each by itself, and summed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulezero.lab.cache.lab_run import CONSULTED, Use
from rulezero.lab.fight.fight_loop import DRAW

Numbers = NDArray[Any]
ENDLESS = -1
"""In the place of a winner: the fight was broken off."""


@dataclass
class FightTotals:
    """Totals over `fights` simulated fights, or else exact means, where `fights` is 0.

    `totals` has the time and its square, and for each character the damage, its square, falls and deaths. `endless`
    fights were broken off.
    """

    fights: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    totals: Counter[tuple[str, int]] = field(default_factory=Counter)
    used: set[Use] = field(default_factory=set)
    endless: float = 0
    played: "Fights | None" = field(default=None, compare=False)

    @property
    def consulted(self) -> set[str]:
        return {rule for who, rule in self.used if who == CONSULTED}

    def count(self, times: Numbers, fates: Iterable[Numbers], weights: Numbers | int = 1) -> None:
        """Add to the totals. Each array has an entry for each fight, and `fates` has an array for each character."""
        parts = {("time", 0): times, ("time squared", 0): times * times}
        for number, (damage, fell, died) in enumerate(each.T for each in fates):
            own = {"damage": damage, "damage squared": damage * damage, "falls": fell, "dies": died}
            parts |= {(name, number): values for name, values in own.items()}
        self.totals.update({key: (values * weights).sum().item() for key, values in parts.items()})


def row_type(characters: int) -> np.dtype[Any]:
    """Of one fight. Its `winner` is a place among the `sides`."""
    own = [("damage", "i4", characters), ("fell", "?", characters), ("died", "?", characters)]
    return np.dtype([("winner", "i2"), ("time", "i4"), ("actions", "i4"), *[(name, of, (n,)) for name, of, n in own]])


@dataclass(frozen=True, eq=False)
class Fights:
    """Simulated fights, in the order of their numbers. `uses` has the first in which each thing came up.

    The first of the `sides` is `DRAW`.
    """

    sides: Sequence[str]
    rows: Numbers
    uses: dict[Use, int]

    def __len__(self) -> int:
        return len(self.rows)

    def first(self, count: int) -> "Fights":
        return Fights(self.sides, self.rows[:count], {use: at for use, at in self.uses.items() if at < count})

    def won_by(self, side: str) -> Numbers:
        won: Numbers = self.rows["winner"].clip(0) == self.sides.index(side)
        return won

    def totals(self) -> FightTotals:
        rows = self.rows
        wins = Counter({side: int(self.won_by(side).sum()) for side in self.sides})
        sums = FightTotals(len(rows), wins, used=set(self.uses), endless=int((rows["winner"] == ENDLESS).sum()))
        sums.played = self
        own = [rows[name] for name in ("damage", "fell", "died")]
        fates = (np.stack([each[:, n] for each in own], axis=1, dtype=float) for n in range(own[0].shape[1]))
        sums.count(rows["time"].astype(float), fates)
        return sums


def joined(parts: Sequence[Fights]) -> Fights:
    uses: dict[Use, int] = {}
    for use, at in (pair for each in parts for pair in each.uses.items()):
        uses[use] = min(at, uses.get(use, at))
    return Fights(parts[0].sides, np.concatenate([each.rows for each in parts]), uses)


def sides_of(sides: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([DRAW, *sides]))
