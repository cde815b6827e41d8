"""Following the traces of procedures along every path from many states at once, for a whole fight."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from rulezero.lab.cache.kernel import RETURN
from rulezero.lab.cache.traces import Call
from rulezero.lab.cache.tracing import PROCEDURE
from rulezero.lab.exact.arrays import distinct, fanned, groups, unique
from rulezero.lab.exact.paths import ExactRun, State
from rulezero.lab.fight.outcomes import Numbers

_VISIT, _ROW = 10, 0.02
"""What it costs to come to an instruction, and for each path that does, in the units of `ExactRun.charge`."""


class Paths(NamedTuple):
    """Arrays with an entry for each path: the state that it set out from, where it has come to, and its chance.

    `states` has a row of statuses for each holder.
    """

    origins: Numbers
    replies: Numbers
    states: Numbers
    chances: Numbers

    def only(self, places: Numbers) -> "Paths":
        return Paths(*[each.take(places, axis=-1) for each in self])


class _Column(dict[State, int]):
    """Numbers the statuses of one holder, each as its part of a state."""

    def __init__(self) -> None:
        self.listed: list[State] = []
        self.__missing__(0)

    def __missing__(self, part: State) -> int:
        number = self[part] = len(self.listed)
        self.listed.append(part)
        return number


class _Sure:
    """A step's new status and its reply, by each status from which it rolls no dice. Any other has the reply 0."""

    def __init__(self) -> None:
        self.ways = np.zeros((2, 1), np.int32)

    def keep(self, statuses: list[int], ways: list[tuple[int, int]]) -> None:
        if (more := max(statuses, default=0) + 2 - self.ways.shape[1]) > 0:
            self.ways = np.concatenate((self.ways, np.zeros((2, more), np.int32)), axis=1)
        self.ways[:, statuses] = np.array(ways, np.int32).reshape(-1, 2).T


class ArrayWalker:
    """It is for steps that read nothing but their own character."""

    def __init__(self, exact: ExactRun) -> None:
        self._exact = exact
        self.columns = [_Column() for _ in exact.indexes]
        self._sures: dict[Call, _Sure] = defaultdict(_Sure)

    def state(self, statuses: Iterable[int]) -> State:
        return sum([column.listed[status] for column, status in zip(self.columns, statuses, strict=True)])

    def endings(self, call: Call, states: Numbers) -> Paths:
        """Every way that a procedure can end from each of these states, in the order of the states."""
        exact, count, ended = self._exact, states.shape[1], []
        todo = [(0, 0, Paths(np.arange(count), np.zeros(count, np.intp), states, np.ones(count)))]
        while todo:
            last, reply, paths = todo.pop()
            exact.charge(_VISIT + _ROW * len(paths.origins))
            at = exact.traces.onward(call, last, reply)
            at = at or exact.onward(call, last, reply, self.state(paths.states[:, 0].tolist()))
            operation, called, reply = exact.traces.code[at : at + 3]
            if operation == RETURN:
                left = states.take(paths.origins, axis=1) if exact.is_undone(call, reply) else paths.states
                ended.append(Paths(paths.origins, np.full(len(paths.origins), reply), left, paths.chances))
                continue
            if (inner := exact.traces.by_id[called]).sort is PROCEDURE:
                paths = self._call(inner, paths, merging=len(paths.origins) > count)
            else:
                paths = self._step(inner, paths)
            if (paths.replies == paths.replies[0]).all():
                todo.append((at, int(paths.replies[0]), paths))
            else:
                todo += [(at, reply, paths.only(places)) for reply, places in groups(paths.replies)]
        if len(ended) == 1 and len(ended[0].origins) == count:
            return ended[0]
        paths = Paths(*[np.concatenate(parts, axis=-1) for parts in zip(*ended, strict=True)])
        if len(paths.origins) == count:
            return paths.only(paths.origins.argsort(kind="stable"))
        firsts, which = unique(paths.origins, paths.replies, *paths.states)
        return paths.only(firsts)._replace(chances=np.bincount(which, paths.chances))

    def _call(self, call: Call, paths: Paths, merging: bool) -> Paths:
        """Where paths have fanned out, many have met, and `merging` them is worth its sort."""
        firsts, which = unique(*paths.states) if merging else [np.arange(len(paths.origins))] * 2
        inner = self.endings(call, paths.states.take(firsts, axis=1))
        if len(inner.origins) == len(firsts):
            return Paths(paths.origins, inner.replies.take(which), inner.states.take(which, axis=1), paths.chances)
        own, theirs = fanned(np.bincount(inner.origins), which)
        inner = inner.only(theirs)
        return Paths(paths.origins.take(own), inner.replies, inner.states, paths.chances.take(own) * inner.chances)

    def _step(self, call: Call, paths: Paths) -> Paths:
        before = paths.states[call.holder]
        after, replies = self._sures[call].ways.take(before, axis=1, mode="clip")
        if not replies.all():
            statuses, which = distinct(before, len(self.columns[call.holder]))
            spreads = [self._ways(call, status) for status in statuses]
            sure = {status: ways[0][1:] for status, ways in zip(statuses, spreads, strict=True) if len(ways) == 1}
            self._sures[call].keep(list(sure), list(sure.values()))
            chances, after, replies = map(np.array, zip(*(way for ways in spreads for way in ways), strict=True))
            self._exact.charge(len(chances))
            own, theirs = fanned(np.array([len(ways) for ways in spreads]), which)
            paths = paths.only(own)
            after, replies = after.take(theirs), replies.take(theirs)
            paths = paths._replace(chances=paths.chances * chances.take(theirs))
        states = paths.states
        if (after != states[call.holder]).any():
            states = states.copy()
            states[call.holder] = after
        return Paths(paths.origins, replies, states, paths.chances)

    def _ways(self, call: Call, status: int) -> list[tuple[float, int, int]]:
        column = self.columns[call.holder]
        part = column.listed[status]
        ways = self._exact.ways(call, part)
        return [(chance, column[part ^ flipped] if flipped else status, reply) for chance, flipped, reply in ways]
