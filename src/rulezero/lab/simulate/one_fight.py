"""Walking the tables for one fight, with drawn dice.

For each view, a step keeps a tree of the tallies that it reads, which grows by the paths that fights take. One number
is drawn for each tally, whether or not the path is known, so what has been kept never changes what happens.
"""

from bisect import bisect
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any

from rulezero.dice.odds import outcomes
from rulezero.dice.pools import Known, Pool, Roll
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.state.sheets import Sheet
from rulezero.lab.cache.tables import (
    CachedRun,
    CallNode,
    CallTree,
    Frame,
    StatusPatch,
    StepResult,
    StepTable,
    Transition,
)

# Each fight has a generator of its own, simple enough for NumPy to advance many at once: Knuth's 64-bit linear
# congruential one. A draw is its top bits, which are the good ones.
MULTIPLIER = 6364136223846793005
INCREMENT = 1442695040888963407
DRAW_BITS = 40
_MASK, _LOW_BITS = 2**64 - 1, 64 - DRAW_BITS


class Fork(dict[int, "Fork | StepResult"]):
    """A tally being read, which maps the place of a draw among `bounds` to what follows."""

    __slots__ = ("bounds",)

    def __init__(self, bounds: list[int]) -> None:
        self.bounds = bounds


@lru_cache(maxsize=65536)
def _bounds(pool: Pool, tally: str, known: Known) -> tuple[list[int], list[int]]:
    values, chances = zip(*outcomes(pool, tally, known), strict=True)
    return list(values), [round(share * 2**DRAW_BITS) for share in accumulate(chances[:-1])]


def drawn_tally(pool: Pool, tally: str, known: Known, generator: int) -> tuple[int, int]:
    """A tally as a sampler draws it, and the generator afterwards."""
    values, bounds = _bounds(pool, tally, known)
    if bounds:
        generator = (generator * MULTIPLIER + INCREMENT) & _MASK
    return values[bisect(bounds, generator >> _LOW_BITS)], generator


def transition(status: int, patch: StatusPatch | None, reply: int) -> Transition:
    return status if patch is None else patch.of(status), reply


class Sampler(CachedRun):
    """A run that draws dice for one fight, which is its `state`, a status for each column, and its `generator`."""

    largest_tree = 6_000
    """A procedure that asks everyone something has more paths than are worth keeping. Past this, it is simply run."""

    def __init__(self, rules: Ruleset, sheets: Mapping[str, Sheet], omitting: bool) -> None:
        super().__init__(rules, sheets, whole_fight=True, omitting=omitting)
        self.state = [0] * len(self.columns)
        self.generator = 0
        self._drawn: list[int] = []
        self._forks: list[list[int]] = []

    def take(self, call: StepTable | CallTree) -> int:
        if isinstance(call, CallTree):
            return self.walk(call, call.first)
        status = self.state[call.index]
        self.state[call.index], reply = call.sure.get(status) or self.sample(call, status)
        return reply

    def walk(self, tree: CallTree, node: CallNode | None) -> int:
        """From a node to the procedure's end. Most of a small simulation is spent here, so `take` is written out."""
        state = self.state
        last = None
        reply = 0
        before = state.copy() if tree.tentative else None
        while node is not None:
            call: Any = node.call
            if call.__class__ is StepTable:
                status = state[call.index]
                state[call.index], reply = call.sure.get(status) or self.sample(call, status)
            elif call is None:
                break
            else:
                reply = self.walk(call, call.first)
            last, node = node, node.get(reply)
        else:
            node = self.resume(Frame(tree, last, reply, peeking=False))
        if before is not None and tree.replies[node.result] is False:
            state[:] = before
        return node.result

    def sample(self, table: StepTable, status: int) -> Transition:
        """Draw a way down a step's tree, and run the step if that leads somewhere new."""
        known, drawn = table.by_view.get(table.view.key(table.column.listed[status])), []
        while known.__class__ is Fork:
            drawn.append(place := bisect(known.bounds, self._draw()))
            known = known.get(place)
        change, reply = known or self._learn(table, status, drawn)
        way = status if change is None else change.of(status), reply
        if not drawn:
            table.sure[status] = way
            self.size += 1
        return way

    def recall(self, table: StepTable, status: int) -> Transition | Fork | None:
        """What is known of a step from a status, before any dice are drawn."""
        known: Any = table.by_view.get(table.view.key(table.column.listed[status]))
        if known.__class__ is tuple:
            return transition(status, *known)
        return known  # type: ignore[no-any-return]

    def _learn(self, table: StepTable, status: int, drawn: list[int]) -> StepResult:
        self._drawn = drawn
        effects = self.run_step(table, status)
        key: Any = table.key(status)
        branch = table.by_view
        for bounds, place in zip(self._forks, drawn, strict=False):
            branch, key = branch.setdefault(key, Fork(bounds)), place
        branch[key] = effects
        return effects

    def _draw(self) -> int:
        self.generator = (self.generator * MULTIPLIER + INCREMENT) & _MASK
        return self.generator >> _LOW_BITS

    def rewind(self) -> None:
        self._forks = []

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
