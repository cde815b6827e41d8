"""What the walkers that use NumPy share: grouping rows, and a step's table as arrays."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulezero.lab.cache.tables import StepTable, Transition

Numbers = NDArray[Any]
UNSURE = -1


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
    counts = np.bincount(labels).tolist()
    order, start = labels.astype(np.min_scalar_type(len(counts))).argsort(kind="stable"), 0
    for label, count in enumerate(counts):
        if count:
            yield label, order[start : start + count]
            start += count


class StepArrays:
    """A step's ways from the statuses at which it rolls no dice. Any other status has the reply `UNSURE`."""

    __slots__ = ("afters", "replies", "table")

    def __init__(self, table: StepTable) -> None:
        self.table = table
        self.replies = np.full(1, UNSURE, np.int8)
        self.afters: Numbers | None = None
        """None for as long as the step has changed nothing."""

    def look_up(self, statuses: Numbers) -> tuple[Numbers, Numbers]:
        replies = self.replies.take(statuses, mode="clip")
        return statuses if self.afters is None else self.afters.take(statuses, mode="clip"), replies

    def keep(self, ways: Mapping[int, Transition]) -> None:
        if not (statuses := list(ways)):
            return
        afters, replies = zip(*ways.values(), strict=True)
        if (size := len(self.replies)) <= max(statuses) + 1:
            more = np.full(len(self.table.column) * 5 // 4 + 1 - size, UNSURE, np.int8)
            self.replies = np.concatenate((self.replies, more))
            self.afters = None if self.afters is None else np.concatenate((self.afters, more))
        if self.afters is None and list(afters) != statuses:
            self.afters = np.arange(len(self.replies), dtype=np.int32)
        if max(replies) > 127:  # There are thousands of tables, and most have few replies.
            self.replies = self.replies.astype(np.int32, copy=False)
        self.replies[statuses] = replies
        if self.afters is not None:
            self.afters[statuses] = afters


class ArraysByStep(dict[StepTable, StepArrays]):
    def __missing__(self, table: StepTable) -> StepArrays:
        sure = self[table] = StepArrays(table)
        return sure
