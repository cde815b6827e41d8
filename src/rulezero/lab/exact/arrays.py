"""Grouping the entries of arrays."""

from collections.abc import Iterator

import numpy as np

from rulezero.lab.exact.paths import TooLarge
from rulezero.lab.fight.outcomes import Numbers


def distinct(numbers: Numbers, limit: int) -> tuple[list[int], Numbers]:
    """The values among some numbers below `limit`, and the place of each number among them."""
    if limit > 20 * len(numbers) + 5000:
        values, places = np.unique(numbers, return_inverse=True)
        return values.tolist(), places
    seen = np.zeros(limit, bool)
    seen[numbers] = True
    values, places = seen.nonzero()[0], np.empty(limit, np.intp)
    places[values] = np.arange(len(values))
    return values.tolist(), places.take(numbers)


def groups(labels: Numbers) -> Iterator[tuple[int, Numbers]]:
    """Each label that occurs, with the places at which it does."""
    values, which = distinct(labels, int(labels.max()) + 1)
    order, start = which.astype(np.min_scalar_type(len(values))).argsort(kind="stable"), 0
    for label, count in zip(values, np.bincount(which).tolist(), strict=True):
        yield label, order[start : start + count]
        start += count


def unique(*rows: Numbers) -> tuple[Numbers, Numbers]:
    """The place of one of each distinct column of some rows, in order, and which of those each column equals."""
    try:
        keys = np.ravel_multi_index(rows, [int(row.max()) + 1 for row in rows])
    except ValueError:
        raise TooLarge from None
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, which


def fanned(counts: Numbers, which: Numbers) -> tuple[Numbers, Numbers]:
    """Pair each of `which` with every entry of the run that it names, where runs of `counts` entries lie end to end."""
    own = counts.take(which)
    origins = np.repeat(np.arange(len(which)), own)
    return origins, np.arange(len(origins)) + (counts.cumsum().take(which) - own.cumsum()).take(origins)
