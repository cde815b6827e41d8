"""Walking the tables for many fights at once. Each goes just as it would by itself, which a few left over do.

Fights part ways as their replies differ, and meet again wherever they call the same procedure, from whatever caller.
The procedure that the fewest are waiting for goes first, so that stragglers catch up with the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from rulezero.lab.cache.arrays import UNSURE, ArraysByStep, Numbers, distinct, groups
from rulezero.lab.cache.tables import CallNode, CallTree, StepTable
from rulezero.lab.simulate.one_fight import DRAW_BITS, INCREMENT, MULTIPLIER, Fork, Sampler, transition

FEW = 30
"""Fewer fights than this are quicker one by one."""


@dataclass(eq=False, slots=True)
class _Visit:
    """One running of a procedure for all its `callers`. `size` counts its fights, of which some have `ended` it."""

    tree: CallTree
    callers: list["_Group"] = field(default_factory=list)
    size: int = 0
    ended: int = 0
    undo: tuple[Numbers, Numbers] | None = None
    """For a tentative procedure: its fights, and their states as they were."""


class _Group(NamedTuple):
    """Fights that all make the same call next: their rows, their nodes, and if there are several, which is whose."""

    visit: _Visit
    rows: Numbers
    nodes: list[CallNode]
    which: Numbers | None = None


class BatchWalker:
    """Walks many fights at once. A row is a fight, and `states` has an array of statuses for each column."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self._sures = ArraysByStep()
        self._order = count()

    def begin(self, generators: Numbers) -> None:
        self.states = np.zeros((len(self._sampler.columns), len(generators)), np.intp)
        self._generators = generators
        self._results = np.zeros(len(generators), np.intp)
        self._ready: list[_Group] = []
        self._waiting: dict[CallTree, _Visit] = {}
        self._queue: list[tuple[int, int, _Visit]] = []

    def walk(self, tree: CallTree, rows: Numbers) -> Numbers:
        """Run a procedure in some fights, and give the number of its result in each."""
        self._enter(_Visit(tree, size=len(rows)), rows)
        while self._ready or self._queue:
            if self._ready:
                self._advance(self._ready.pop())
                continue
            size, _, visit = heappop(self._queue)
            if self._waiting.get(visit.tree) is visit and size == visit.size:
                del self._waiting[visit.tree]
                self._enter(visit, np.concatenate([each.rows for each in visit.callers]))
        return self._results.take(rows)

    def _enter(self, visit: _Visit, rows: Numbers) -> None:
        if visit.tree.tentative:
            visit.undo = rows, self.states[:, rows]
        self._ready.append(_Group(visit, rows, [self._sampler.after(visit.tree)]))

    def _advance(self, group: _Group) -> None:
        _, rows, nodes, which = group
        if (call := nodes[0].call) is None:
            self._end(group, nodes[0].result if which is None else np.array([each.result for each in nodes])[which])
        elif len(rows) < FEW + 2 * len(nodes):
            self._end(group, self._one_by_one(group))
        elif isinstance(call, StepTable):
            self._follow(group, self._step(call, rows))
        else:
            inner = self._waiting.get(call) or self._waiting.setdefault(call, _Visit(call))
            inner.callers.append(group)
            inner.size += len(rows)
            heappush(self._queue, (inner.size, next(self._order), inner))

    def _end(self, group: _Group, results: Any) -> None:
        visit = group.visit
        if visit.callers and not visit.undo and len(group.rows) == visit.size and isinstance(results, int):
            for caller in visit.callers:
                self._follow(caller, np.array([results]))
            return
        self._results[group.rows] = results
        visit.ended += len(group.rows)
        if visit.ended < visit.size:
            return
        if visit.undo:
            rows, before = visit.undo
            refused = self._results.take(rows) == visit.tree.number(False)
            self.states[:, rows[refused]] = before[:, refused]
        for caller in visit.callers:
            self._follow(caller, self._results.take(caller.rows))

    def _follow(self, group: _Group, replies: Numbers) -> None:
        """Move each fight to the node for its reply. One reply may stand for all."""
        visit, rows, nodes, which = group
        after = self._sampler.after
        assert nodes[0].call is not None
        if (width := len(nodes[0].call.replies)) == 1 or (replies == replies[0]).all():
            nodes = [after(visit.tree, node, int(replies[0])) for node in nodes]
        else:
            keys = replies.astype(np.intp) if which is None else which * width + replies
            pairs, which = distinct(keys, len(nodes) * width)
            nodes = [after(visit.tree, nodes[pair // width], pair % width) for pair in pairs]
        if which is None or len(nodes) == 1:
            self._ready.append(_Group(visit, rows, nodes))
        elif len({node.call for node in nodes}) == 1:
            self._ready.append(_Group(visit, rows, nodes, which))
        else:
            self._ready += _parted(visit, rows, nodes, which)

    def _one_by_one(self, group: _Group) -> list[int]:
        sampler = self._sampler
        visit, rows, nodes, which = group
        results = []
        states, generators = self.states[:, rows].T.tolist(), self._generators[rows].tolist()
        node_numbers = [0] * len(rows) if which is None else which.tolist()
        for place, node in enumerate(node_numbers):
            sampler.state, sampler.generator = states[place], generators[place]
            results.append(sampler.walk(visit.tree, nodes[node]))
            generators[place] = sampler.generator
        self.states[:, rows], self._generators[rows] = np.array(states).T, generators
        return results

    def _step(self, table: StepTable, rows: Numbers) -> Numbers:
        column = self.states[table.index]
        before = column.take(rows)
        after, replies = self._sures[table].look_up(before)
        if replies.min() == UNSURE:
            after, replies, unsure = after.copy(), replies.astype(np.intp), (replies == UNSURE).nonzero()[0]
            after[unsure], replies[unsure] = self._sample(table, rows[unsure], before[unsure])
        if after is not before:
            column[rows] = after
        return replies

    def _sample(self, table: StepTable, rows: Numbers, before: Numbers) -> Numbers:
        """The new statuses and the replies, where a step rolls dice or meets a new status."""
        sampler = self._sampler
        statuses, which = distinct(before, len(table.column))
        known: list[Any] = [table.sure.get(status) or sampler.recall(table, status) for status in statuses]
        ways = np.array([each if each.__class__ is tuple else (0, UNSURE) for each in known]).T.take(which, axis=1)
        sure = {status: way for status, way in zip(statuses, known, strict=True) if way.__class__ is tuple}
        self._sures[table].keep(sure)
        if len(sure) == len(statuses):
            return ways
        generators = self._generators[rows]
        if any(each.__class__ is Fork for each in known) and len(rows) >= FEW + 2 * len(statuses):
            self._descend(statuses, known, which, generators, ways)
        if len(new := (ways[1] == UNSURE).nonzero()[0]):
            found, left = [], self._generators[rows[new]].tolist()
            for place, status in enumerate(before[new].tolist()):
                sampler.generator = left[place]
                found.append(table.sure.get(status) or sampler.sample(table, status))
                left[place] = sampler.generator
            ways[:, new], generators[new] = np.array(found).T, left
        self._generators[rows] = generators
        return ways

    def _descend(
        self, statuses: list[int], known: list[Any], which: Numbers, generators: Numbers, ways: Numbers
    ) -> None:
        """Fill in the `ways` of the fights whose dice take a known path."""
        places = np.arange(len(which))
        while (rolling := np.array([each.__class__ is Fork for each in known]).take(which)).any():
            places, which = places[rolling], which[rolling]
            generators[places] = drawn = generators[places] * np.uint64(MULTIPLIER) + np.uint64(INCREMENT)
            width, picks = _placed(known, which, (drawn >> np.uint64(64 - DRAW_BITS)).astype(np.int64))
            pairs, which = distinct(which * width + picks, len(known) * width)
            statuses = [statuses[pair // width] for pair in pairs]
            known = [known[pair // width].get(pair % width) for pair in pairs]
            ends = [
                transition(status, *each) if each.__class__ is tuple else (0, UNSURE)
                for status, each in zip(statuses, known, strict=True)
            ]
            ways[:, places] = np.array(ends).T.take(which, axis=1)


def _placed(known: Sequence[Any], which: Numbers, draws: Numbers) -> tuple[int, Numbers]:
    """The most places of any fork, and each draw's place in its own. The forks' bounds are searched end to end."""
    kinds = {id(each.bounds): each.bounds for each in known if each.__class__ is Fork}
    numbers = {key: number for number, key in enumerate(kinds)}
    kind = np.array([numbers[id(each.bounds)] if each.__class__ is Fork else 0 for each in known]).take(which)
    line = np.array([(n << DRAW_BITS) + bound for n, bounds in enumerate(kinds.values()) for bound in bounds])
    sizes = [len(bounds) for bounds in kinds.values()]
    return max(sizes) + 1, line.searchsorted((kind << DRAW_BITS) + draws, "right") - np.cumsum([0, *sizes]).take(kind)


def _parted(visit: _Visit, rows: Numbers, nodes: list[CallNode], which: Numbers) -> list[_Group]:
    """The fights by the call that they make next."""
    calls: dict[object, tuple[int, list[CallNode]]] = {}
    labels, places = [], []
    for node in nodes:
        label, alike = calls.setdefault(node.call, (len(calls), []))
        labels.append(label)
        places.append(len(alike))
        alike.append(node)
    renumbered = np.array(places)
    return [
        _Group(visit, rows.take(members), alike, renumbered.take(which.take(members)) if len(alike) > 1 else None)
        for (_, members), (_, alike) in zip(groups(np.array(labels).take(which)), calls.values(), strict=True)
    ]
