"""Playing a fight with drawn dice, and keeping what the rules did so that the next fight need not run them again.

A step's table maps a status to a tree of the tallies that the step reads; a procedure's tree maps replies to its next
call. Each grows by the one path that a fight takes. One number is drawn for each tally, whether or not the path is
known, so what has been kept never changes what happens.
"""

from bisect import bisect
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Any

from rulezero.dice.odds import outcomes
from rulezero.dice.pools import Known, Pool, Roll
from rulezero.engine.points import Procedure, Step
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Sheet
from rulezero.engine.status import Status
from rulezero.errors import Refusal
from rulezero.lab.bench import Bench, Invocation, Raised, attempt, delivered

_LARGEST_TREE = 4_000
"""A procedure that asks everyone something has more paths than are worth keeping. Past this, it is simply run."""
_MOST_KEPT = 600_000

Way = tuple[int, int]
"""The numbers of a step's new status and of its reply."""


class _Fork(dict[int, "_Fork | Way"]):
    """A tally being read, which maps the place of a draw among `bounds` to what follows."""

    __slots__ = ("bounds",)

    def __init__(self, bounds: list[float]) -> None:
        self.bounds = bounds


class _Table(dict[int, _Fork | Way]):
    __slots__ = ("call", "index")

    def __init__(self, index: int, call: tuple[str, Step[..., Any], tuple[Any, ...]]) -> None:
        self.index = index
        self.call = call


class _Node(dict[int, "_Node"]):
    """A point in a procedure, reached from `parent` by `reply`. Next is a `table`'s step, `inner`, or the `result`."""

    __slots__ = ("inner", "parent", "reply", "result", "table")

    def __init__(self, parent: "_Node | None", reply: int, table: _Table | None, inner: "Tree | None", result: int):
        self.parent, self.reply, self.table, self.inner, self.result = parent, reply, table, inner, result


class Tree:
    __slots__ = ("first", "invocation", "room", "tentative")

    def __init__(self, invocation: Invocation) -> None:
        self.invocation = invocation
        self.tentative = invocation[0] is attempt
        self.first: _Node | None = None
        self.room = _LARGEST_TREE


class _Frame:
    """A procedure that is being run: the replies still to be given again, and where its next node goes."""

    __slots__ = ("node", "replies", "reply", "tree")

    def __init__(self, tree: Tree, node: _Node | None, reply: int) -> None:
        self.tree, self.node, self.reply = tree, node, reply
        self.replies: list[int] = []
        while node is not None:
            self.replies.append(reply)
            reply = node.reply
            node = node.parent


@lru_cache(maxsize=65536)
def _bounds(pool: Pool, tally: str, known: Known) -> tuple[list[int], list[float]]:
    values, chances = zip(*outcomes(pool, tally, known), strict=True)
    return list(values), list(accumulate(chances))[:-1]


class Sampler(Bench):
    """Statuses and replies go by number here, since numbers are the quickest keys."""

    def __init__(self, rules: Ruleset, sheets: Mapping[str, Sheet]) -> None:
        super().__init__(rules, sheets)
        self._generator = Random()
        self._draw = self._generator.random
        self._frames: list[_Frame] = []
        self._drawn: list[int] = []
        self._forks: list[list[float]] = []
        self._forget()

    def _forget(self) -> None:
        self._statuses, self._status_numbers = [Status()], {Status(): 0}
        self._replies: list[object] = []
        self._reply_numbers: dict[tuple[type, object], int] = {}
        self._tables: dict[tuple[str, Step[..., Any], tuple[Any, ...]], _Table] = {}
        self._trees: dict[Invocation, Tree] = {}
        self._kept = 0

    def begin(self, seed: str) -> None:
        """Make everyone fresh, for a fight with these dice. Trees from before are not to be used again."""
        if self._kept > _MOST_KEPT:
            self._forget()
        self._generator.seed(seed)
        self._state = [0] * len(self.fresh)

    def elapsed(self) -> int:
        """The time that has passed since this was last asked."""
        clock, self._state[0] = self._state[0], 0
        return self._statuses[clock].wait

    def tree(self, procedure: Procedure[Any, ..., Any], arguments: tuple[Any, ...], causes: tuple[str, ...]) -> Tree:
        invocation = (procedure, arguments, causes)
        if (tree := self._trees.get(invocation)) is None:
            tree = self._trees[invocation] = Tree(invocation)
        return tree

    def play(self, tree: Tree) -> Any:
        return delivered(self._replies[self._walk(tree)])

    def _walk(self, tree: Tree) -> int:
        state, node = self._state, tree.first
        before = state.copy() if tree.tentative else None
        last, reply = None, 0
        while node is not None:
            if (table := node.table) is not None:
                way: Any = table.get(state[table.index])
                state[table.index], reply = way if way.__class__ is tuple else self._sampled(table, way)
            elif node.inner is not None:
                reply = self._walk(node.inner)
            else:
                reply = node.result
                break
            last, node = node, node.get(reply)
        else:
            reply = self._run(_Frame(tree, last, reply))
        if before is not None and self._replies[reply] is False:
            state[:] = before
        return reply

    def _run(self, frame: _Frame) -> int:
        """Run a procedure from its start: with the replies so far, and from there on for real."""
        self._frames.append(frame)
        rule, self.rule = self.rule, ""
        try:
            result = self._number(Bench.call(self, *frame.tree.invocation))
        except Refusal as refusal:
            result = self._number(Raised.of(refusal))
        finally:
            self._frames.pop()
            self.rule = rule
        self._grow(frame, None, None, result)
        return result

    def _grow(self, frame: _Frame, table: _Table | None, inner: Tree | None, result: int = 0) -> None:
        if frame.tree.room:
            frame.tree.room -= 1
            self._kept += 1
            node = _Node(frame.node, frame.reply, table, inner, result)
            if frame.node is None:
                frame.tree.first = node
            else:
                frame.node[frame.reply] = node
            frame.node = node

    def call(self, procedure: Procedure[Any, ..., Any], arguments: tuple[Any, ...], causes: tuple[str, ...]) -> object:
        frame = self._frames[-1]
        if frame.replies:
            return delivered(self._replies[frame.replies.pop()])
        self._grow(frame, None, inner := self.tree(procedure, arguments, causes))
        frame.reply = self._walk(inner)
        return delivered(self._replies[frame.reply])

    def step(self, who: str, step: Step[..., Any], arguments: tuple[Any, ...]) -> object:
        frame, state = self._frames[-1], self._state
        if frame.replies:
            return delivered(self._replies[frame.replies.pop()])
        if (table := self._tables.get(call := (who, step, arguments))) is None:
            table = self._tables[call] = _Table(self.indexes[who], call)
        self._grow(frame, table, None)
        way: Any = table.get(state[table.index])
        state[table.index], frame.reply = way if way.__class__ is tuple else self._sampled(table, way)
        return delivered(self._replies[frame.reply])

    def _sampled(self, table: _Table, known: _Fork | Way | None) -> Way:
        """Draw a way down a step's tree, and run the step if that leads somewhere new."""
        drawn: list[int] = []
        while isinstance(known, _Fork):
            drawn.append(bisect(known.bounds, self._draw()))
            known = known.get(drawn[-1])
        if known is not None:
            return known
        self._drawn, self._forks, key = drawn, [], self._state[table.index]
        after, reply = self.outcome(*table.call, self._statuses[key])
        if (status := self._status_numbers.get(after)) is None:
            status = self._status_numbers[after] = len(self._statuses)
            self._statuses.append(after)
        branch: Any = table
        for bounds, place in zip(self._forks, drawn, strict=False):
            branch, key = branch.setdefault(key, _Fork(bounds)), place
        way = branch[key] = (status, self._number(reply))
        self._kept += 1 + len(drawn)
        return way

    def _number(self, reply: object) -> int:
        if (number := self._reply_numbers.get(key := (type(reply), reply))) is None:
            number = self._reply_numbers[key] = len(self._replies)
            self._replies.append(reply)
        return number

    def roll(self, who: Sheet, name: str, pool: Pool) -> Roll:
        def read(tally: str, known: Known) -> int:
            values, bounds = _bounds(pool, tally, known)
            if not bounds:
                return values[0]
            if len(self._forks) == len(self._drawn):
                self._drawn.append(bisect(bounds, self._draw()))
            self._forks.append(bounds)
            return values[self._drawn[len(self._forks) - 1]]

        return Roll(pool, read)
