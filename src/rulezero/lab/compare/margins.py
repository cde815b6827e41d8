"""Margins of 95% for simulated chances. Each takes arrays as well as numbers."""

from typing import Any

import numpy as np

from rulezero.lab.fight.outcomes import Fights, FightTotals, Numbers

Z = 1.959964


def chance_margin(chance: Any, fights: Any) -> Any:
    """The longer arm of Wilson's interval, which is not 0 for something that never happened."""
    pull = Z * Z / fights
    half = Z * np.sqrt(chance * (1 - chance) / fights + pull / fights / 4) / (1 + pull)
    return abs((chance + pull / 2) / (1 + pull) - chance) + half


def _paired_variance(gained: Any, lost: Any, fights: Any) -> Any:
    """Of one pair's difference. Bonett and Price add a fight of each kind, so that it is never 0."""
    return (gained + lost + 2) / (fights + 2) - ((gained - lost) / (fights + 2)) ** 2


def running(happened: Numbers, counts: Numbers) -> Numbers:
    """How often something happened in the first so many fights, for each of `counts`."""
    return happened.cumsum().take(counts - 1)


def paired_margin(one: Fights, other: Fights, side: str, counts: Numbers) -> Numbers:
    """Of the difference in a side's chance, where both had the same dice, after each of `counts` fights."""
    before, now = (each.won_by(side)[: counts[-1]] for each in (one, other))
    variance = _paired_variance(running(now & ~before, counts), running(before & ~now, counts), counts)
    margins: Numbers = Z * np.sqrt(variance / counts)
    return margins


def difference_margin(one: FightTotals, other: FightTotals, side: str) -> float:
    """Either may be exact, or have more fights than the other. Those that both have are paired."""
    if not (one.played and other.played):
        return max(
            float(chance_margin(each.wins[side] / each.fights, each.fights)) if each.fights else 0.0
            for each in (one, other)
        )
    few, many = sorted((one, other), key=lambda each: each.fights)
    [paired] = paired_margin(one.played, other.played, side, np.array([few.fights]))
    share = few.fights / many.fights
    unpaired = chance_margin(few.wins[side] / few.fights, few.fights)
    return float(np.sqrt(share * paired**2 + (1 - share) * unpaired**2))
