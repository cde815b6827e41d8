"""Walking the tables along every path from many states at once, for a whole fight."""

from typing import NamedTuple

import numpy as np

from rulezero.lab.cache.arrays import UNSURE, ArraysByStep, Numbers, distinct, groups
from rulezero.lab.cache.tables import CallTree, StepTable
from rulezero.lab.exact.paths import ExactRun, TooLarge

_VISIT, _ROW = 10, 0.02
"""What it costs to come to a node, and for each path that does, in the units of `ExactRun.charge`."""


class Paths(NamedTuple):
    """Arrays with an entry for each path: the state that it set out from, where it has come to, and its chance.

    `states` has a row of statuses for each column.
    """

    origins: Numbers
    replies: Numbers
    states: Numbers
    chances: Numbers

    def only(self, places: Numbers) -> "Paths":
        return Paths(*[each.take(places, axis=-1) for each in self])


def unique(*rows: Numbers) -> tuple[Numbers, Numbers]:
    """The place of one of each distinct column of some rows, in order, and which of those each column equals."""
    try:
        keys = np.ravel_multi_index(rows, [int(row.max()) + 1 for row in rows])
    except ValueError:
        raise TooLarge from None
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, which


def _fanned(counts: Numbers, which: Numbers) -> tuple[Numbers, Numbers]:
    """Pair each of `which` with every entry of the run that it names, where runs of `counts` entries lie end to end."""
    own = counts.take(which)
    origins = np.repeat(np.arange(len(which)), own)
    return origins, np.arange(len(origins)) + (counts.cumsum().take(which) - own.cumsum()).take(origins)


class ArrayWalker:
    def __init__(self, exact: ExactRun) -> None:
        self._exact = exact
        self.sures = ArraysByStep()
        """Has every step that has been taken."""

    def endings(self, tree: CallTree, states: Numbers) -> Paths:
        """Every way that a procedure can end from each of these states, in the order of the states."""
        exact = self._exact
        count = states.shape[1]
        ended = []
        todo = [(exact.after(tree), Paths(np.arange(count), np.zeros(count, np.intp), states, np.ones(count)))]
        while todo:
            node, paths = todo.pop()
            exact.charge(_VISIT + _ROW * len(paths.origins))
            if (call := node.call) is None:
                refused = tree.tentative and tree.replies[node.result] is False
                left = states.take(paths.origins, axis=1) if refused else paths.states
                ended.append(Paths(paths.origins, np.full(len(paths.origins), node.result), left, paths.chances))
                continue
            if isinstance(call, StepTable):
                paths = self._step(call, paths)
            else:
                paths = self._call(call, paths, merging=len(paths.origins) > count)
            if len(call.replies) == 1 or (paths.replies == paths.replies[0]).all():
                todo.append((exact.after(tree, node, int(paths.replies[0])), paths))
            else:
                todo += [(exact.after(tree, node, reply), paths.only(at)) for reply, at in groups(paths.replies)]
        if len(ended) == 1 and len(ended[0].origins) == count:
            return ended[0]
        paths = Paths(*[np.concatenate(parts, axis=-1) for parts in zip(*ended, strict=True)])
        if len(paths.origins) == count:
            return paths.only(paths.origins.argsort(kind="stable"))
        firsts, which = unique(paths.origins, paths.replies, *paths.states)
        return paths.only(firsts)._replace(chances=np.bincount(which, paths.chances))

    def _call(self, tree: CallTree, paths: Paths, merging: bool) -> Paths:
        """Where paths have fanned out, many have met, and `merging` them is worth its sort."""
        firsts, which = unique(*paths.states) if merging else [np.arange(len(paths.origins))] * 2
        inner = self.endings(tree, paths.states.take(firsts, axis=1))
        if len(inner.origins) == len(firsts):
            return Paths(paths.origins, inner.replies.take(which), inner.states.take(which, axis=1), paths.chances)
        own, theirs = _fanned(np.bincount(inner.origins), which)
        inner = inner.only(theirs)
        return Paths(paths.origins.take(own), inner.replies, inner.states, paths.chances.take(own) * inner.chances)

    def _step(self, table: StepTable, paths: Paths) -> Paths:
        before = paths.states[table.index]
        after, replies = self.sures[table].look_up(before)
        if replies.min() == UNSURE:
            statuses, which = distinct(before, len(table.column))
            spreads = [self._ways(table, status) for status in statuses]
            self.sures[table].keep({each: table.sure[each] for each in statuses if each in table.sure})
            chances, after, replies = map(np.array, zip(*(way for ways in spreads for way in ways), strict=True))
            self._exact.charge(len(chances))
            own, theirs = _fanned(np.array([len(ways) for ways in spreads]), which)
            paths = paths.only(own)
            after = after.take(theirs)
            replies = replies.take(theirs)
            paths = paths._replace(chances=paths.chances * chances.take(theirs))
        states = paths.states
        if after is not before:
            states = states.copy()
            states[table.index] = after
        return Paths(paths.origins, replies, states, paths.chances)

    def _ways(self, table: StepTable, status: int) -> list[tuple[float, int, int]]:
        if status not in table.sure:
            spread = self._exact.spread(table, status)
            ways = [
                (chance, status if change is None else change.of(status), reply) for chance, change, reply in spread
            ]
            if len(ways) > 1:
                return ways
            table.sure[status] = ways[0][1:]
        return [(1.0, *table.sure[status])]
