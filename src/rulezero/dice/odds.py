"""Exact distributions of a pool's tallies, by convolution. Importing this imports NumPy."""

from collections import Counter
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rulezero.dice.pools import Known, Pool


@lru_cache(maxsize=4096)
def outcomes(pool: Pool, tally: str, known: Known = ()) -> tuple[tuple[int, float], ...]:
    """Each value that `tally` can take and its probability, given the tallies already read."""
    table, lowest = _joint(pool, (*(name for name, _ in known), tally))
    index = tuple(value - low for (_, value), low in zip(known, lowest, strict=False))
    row = table[index]
    return tuple((lowest[-1] + offset, p) for offset, p in enumerate((row / row.sum()).tolist()) if p > 0)


@lru_cache(maxsize=256)
def _joint(pool: Pool, tallies: tuple[str, ...]) -> tuple[NDArray[np.float64], list[int]]:
    """The joint distribution, with an axis for each tally, and the value at which each axis starts."""
    table = np.ones((1,) * len(tallies))
    lowest = [0] * len(tallies)
    for die, count in pool.groups:
        rows = [die.values(tally) for tally in tallies]
        shifts = Counter(zip(*([value - min(row) for value in row] for row in rows), strict=True))
        spans = [max(row) - min(row) for row in rows]
        lowest = [low + count * min(row) for low, row in zip(lowest, rows, strict=True)]
        for _ in range(count):
            grown = np.zeros([size + span for size, span in zip(table.shape, spans, strict=True)])
            for shift, faces in shifts.items():
                window = tuple(slice(start, start + size) for start, size in zip(shift, table.shape, strict=True))
                grown[window] += table * (faces / len(die.faces))
            table = grown
    return table, lowest
