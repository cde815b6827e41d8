"""Walking the tables for many fights at once. Each goes just as it would by itself, which a few left over do."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np

from rulezero.lab.arrays import UNSURE, Numbers, Sures, distinct, groups
from rulezero.lab.sampling import DRAW_BITS, INCREMENT, MULTIPLIER, Fork, Sampler
from rulezero.lab.tables import Node, Table, Tree

FEW = 40
"""Fewer fights than this are quicker one by one."""

_Group = tuple[Numbers, list[Node], Numbers | None]
"""Fights that all make the same call next: their rows, their nodes, and unless there is just one, which each is at."""


class Crowd:
    """A row is a fight. `states` has an array of statuses for each of the sampler's columns."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self._sures = Sures()

    def begin(self, generators: Numbers) -> None:
        self.states = np.zeros((len(self._sampler.columns), len(generators)), np.intp)
        self._generators = generators
        self._results = np.zeros(len(generators), np.intp)

    def walk(self, tree: Tree, rows: Numbers) -> Numbers:
        """Run a procedure in some fights, and give the number of its result in each."""
        before = self.states[:, rows] if tree.tentative else None
        todo: list[_Group] = [(rows, [self._sampler.after(tree)], None)]
        while todo:
            todo += self._advance(tree, *todo.pop())
        results = self._results.take(rows)
        if before is not None and (refused := results == tree.number(False)).any():
            self.states[:, rows[refused]] = before[:, refused]
        return results

    def _advance(self, tree: Tree, rows: Numbers, nodes: list[Node], which: Numbers | None) -> list[_Group]:
        """Go on until the fights end the procedure, or part ways."""
        after = self._sampler.after
        while (call := nodes[0].call) is not None:
            if len(rows) < FEW + 3 * len(nodes):
                self._one_by_one(tree, rows, repeat(nodes[0]) if which is None else _picked(nodes, which))
                return []
            replies = self._step(call, rows) if isinstance(call, Table) else self.walk(call, rows)
            if (width := len(call.replies)) == 1:
                nodes = [after(tree, node, 0) for node in nodes]
            else:
                pairs, which = distinct(replies if which is None else which * width + replies, len(nodes) * width)
                nodes = [after(tree, nodes[pair // width], pair % width) for pair in pairs]
            if len(nodes) == 1:
                which = None
            elif which is not None and any(node.call is not nodes[0].call for node in nodes):
                return _parted(rows, nodes, which)
        self._results[rows] = nodes[0].result if which is None else np.array([node.result for node in nodes])[which]
        return []

    def _one_by_one(self, tree: Tree, rows: Numbers, nodes: Any) -> None:
        sampler, results = self._sampler, []
        states, generators = self.states[:, rows].T.tolist(), self._generators[rows].tolist()
        for place, (state, node) in enumerate(zip(states, nodes, strict=False)):
            sampler.state, sampler.generator = state, generators[place]
            results.append(sampler.walk(tree, node))
            generators[place] = sampler.generator
        self.states[:, rows], self._generators[rows], self._results[rows] = np.array(states).T, generators, results

    def _step(self, table: Table, rows: Numbers) -> Numbers:
        column = self.states[table.index]
        before = column.take(rows)
        after, replies = self._sures[table].look_up(before)
        if replies.min() == UNSURE:
            after, unsure = after.copy(), (replies == UNSURE).nonzero()[0]
            after[unsure], replies[unsure] = self._sample(table, rows[unsure], before[unsure])
        if after is not before:
            column[rows] = after
        return replies

    def _sample(self, table: Table, rows: Numbers, before: Numbers) -> Numbers:
        """The new statuses and the replies, where a step rolls dice or meets a new status."""
        statuses, which = distinct(before, len(table.column.statuses))
        ways, generators = np.full((2, len(rows)), UNSURE), self._generators[rows]
        if len(rows) >= FEW + 2 * len(statuses):
            self._descend(table, statuses, which, generators, ways)
        sampler, new = self._sampler, (ways[1] == UNSURE).nonzero()[0]
        if len(new):
            found, left = [], []
            for status, sampler.generator in zip(
                before[new].tolist(), self._generators[rows[new]].tolist(), strict=True
            ):
                found.append(table.sure.get(status) or sampler.sample(table, status))
                left.append(sampler.generator)
            ways[:, new], generators[new] = np.array(found).T, left
        self._generators[rows] = generators
        self._sures[table].copy(statuses)
        return ways

    def _descend(self, table: Table, statuses: list[int], which: Numbers, generators: Numbers, ways: Numbers) -> None:
        """Fill in the `ways` of the fights whose dice take a known path."""
        known: list[Any] = [table.by_view.get(table.view(status)) for status in statuses]
        places = np.arange(len(which))
        for status, each in zip(statuses, known, strict=True):
            if each.__class__ is tuple:
                self._sampler.sample(table, status)
        while True:
            ends = [
                (status if each[0] is None else each[0][status], each[1]) if each.__class__ is tuple else (0, UNSURE)
                for status, each in zip(statuses, known, strict=True)
            ]
            ways[:, places] = np.array(ends).T.take(which, axis=1)
            rolling = np.array([each.__class__ is Fork for each in known]).take(which)
            if not rolling.any():
                return
            places, which = places[rolling], which[rolling]
            generators[places] = drawn = generators[places] * np.uint64(MULTIPLIER) + np.uint64(INCREMENT)
            width, picks = _placed(known, which, (drawn >> np.uint64(64 - DRAW_BITS)).astype(np.int64))
            pairs, which = distinct(which * width + picks, len(known) * width)
            statuses = [statuses[pair // width] for pair in pairs]
            known = [known[pair // width].get(pair % width) for pair in pairs]


def _placed(known: Sequence[Any], which: Numbers, draws: Numbers) -> tuple[int, Numbers]:
    """The most places of any fork, and each draw's place in its own. The forks' bounds are searched end to end."""
    kinds = {id(each.bounds): each.bounds for each in known if each.__class__ is Fork}
    numbers = {key: number for number, key in enumerate(kinds)}
    kind = np.array([numbers[id(each.bounds)] if each.__class__ is Fork else 0 for each in known]).take(which)
    line = np.array([(n << DRAW_BITS) + bound for n, bounds in enumerate(kinds.values()) for bound in bounds])
    sizes = [len(bounds) for bounds in kinds.values()]
    return max(sizes) + 1, line.searchsorted((kind << DRAW_BITS) + draws, "right") - np.cumsum([0, *sizes]).take(kind)


def _picked(nodes: list[Node], which: Numbers) -> list[Node]:
    return [nodes[place] for place in which.tolist()]


def _parted(rows: Numbers, nodes: list[Node], which: Numbers) -> list[_Group]:
    """The fights by the call that they make next."""
    calls: dict[object, tuple[int, list[Node]]] = {}
    labels, places = [], []
    for node in nodes:
        label, alike = calls.setdefault(node.call, (len(calls), []))
        labels.append(label)
        places.append(len(alike))
        alike.append(node)
    renumbered = np.array(places)
    return [
        (rows.take(members), alike, renumbered.take(which.take(members)) if len(alike) > 1 else None)
        for (_, members), (_, alike) in zip(groups(np.array(labels).take(which)), calls.values(), strict=True)
    ]
