"""Exact distributions of a pool's tallies, by convolution. Importing this imports NumPy."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rulezero.dice.pools import Die, Known, Pool

_FAINT = 1e-17
"""Less than a float can add to 1."""


@lru_cache(maxsize=4096)
def outcomes(pool: Pool, tally: str, known: Known = ()) -> tuple[tuple[int, float], ...]:
    """Each value that `tally` can take and its probability, given the tallies already read."""
    table, lowest = joint(pool, (*(name for name, _ in known), tally))
    index = tuple(value - low for (_, value), low in zip(known, lowest, strict=False))
    row = table[index]
    least = _FAINT if any(die.follow_ups for die, _ in pool.groups) else 0  # Past that, a chain of dice is cut off.
    return tuple((lowest[-1] + offset, p) for offset, p in enumerate((row / row.sum()).tolist()) if p > least)


@lru_cache(maxsize=256)
def joint(pool: Pool, tallies: tuple[str, ...]) -> tuple[NDArray[np.float64], list[int]]:
    """The joint distribution, with an axis for each tally, and the value at which each axis starts."""
    table = np.ones((1,) * len(tallies))
    lowest = [0] * len(tallies)
    for die, count in pool.groups:
        one, lows = _one_die(die, tallies)
        lowest = [low + count * own for low, own in zip(lowest, lows, strict=True)]
        for _ in range(count):
            table = _convolved(table, one)
    return table, lowest


@lru_cache(maxsize=256)
def _one_die(die: Die, tallies: tuple[str, ...]) -> tuple[NDArray[np.float64], list[int]]:
    """What one die adds, with all the dice that follow it. A chain ends once its chance is below `_FAINT`."""
    ended: dict[tuple[int, ...], float] = defaultdict(float)
    going = {(die, (0,) * len(tallies)): 1.0}
    while going:
        onward: dict[tuple[Die, tuple[int, ...]], float] = defaultdict(float)
        for (each, so_far), chance in going.items():
            for face in range(len(each.faces)):
                sums = tuple(value + each.values(tally)[face] for value, tally in zip(so_far, tallies, strict=True))
                if chance > _FAINT and (after := each.after(face)):
                    onward[after, sums] += chance / len(each.faces)
                else:
                    ended[sums] += chance / len(each.faces)
        going = onward
    sums_by_tally = np.array(list(ended)).T
    lows = sums_by_tally.min(axis=1, keepdims=True)
    table = np.zeros(np.ptp(sums_by_tally, axis=1) + 1)
    table[tuple(sums_by_tally - lows)] = list(ended.values())
    return table, lows.ravel().tolist()


def _convolved(table: NDArray[np.float64], die: NDArray[np.float64]) -> NDArray[np.float64]:
    if table.ndim == 1:
        return np.convolve(table, die).astype(np.float64, copy=False)
    grown = np.zeros([size + span - 1 for size, span in zip(table.shape, die.shape, strict=True)])
    for shift in np.argwhere(die).tolist():
        window = tuple(slice(start, start + size) for start, size in zip(shift, table.shape, strict=True))
        grown[window] += table * die[tuple(shift)]
    return grown
