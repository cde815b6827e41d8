"""Following the traces along every path, for exact odds.

A state is one integer, with a lane of bits for each slot. What a call reads is then a mask, so one answer serves all
the states that agree there, and what it changes is some bits to flip.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Status
from rulezero.lab.cache import kernel
from rulezero.lab.cache.kernel import CALL, CALL_WIDTH, FALSE, READ, RETURN, TENTATIVE, WIDTH, WRITE
from rulezero.lab.cache.lab_run import Use
from rulezero.lab.cache.read_tracking import Outgrown
from rulezero.lab.cache.traces import Call, slots_in
from rulezero.lab.cache.tracing import TooDeep, TracingRun

T = TypeVar("T")

NEGLIGIBLE = 1e-15
"""About the precision of a float near 1."""

_BITS, _FULL = 32, 2**32 - 1
_TRACING = 60
"""What it costs to run a rule, where following one path through one instruction costs 1."""

State = int
Ways = list[tuple[float, int, int]]
"""Every way that a call can come out: its chance, the bits of the state that it flips, and its reply."""
_NONE_KNOWN: tuple[int, dict[State, Ways]] = 0, {}


class TooLarge(BaseException):
    """The work has outgrown its budget. Not an Exception, so that no rule is blamed for it."""


@lru_cache(maxsize=4096)
def mask_of(slots: int) -> int:
    """The bits of a state that hold the `slots` of a call."""
    return sum(_FULL << _BITS * slot for slot in slots_in(slots))


class ExactRun(TracingRun):
    """A run that follows every outcome of every roll, but for those that are less likely than `negligible`."""

    def __init__(
        self,
        rules: Ruleset,
        sheets: Mapping[str, Sheet],
        negligible: float = NEGLIGIBLE,
        budget: float = float("inf"),
        whole_fight: bool = False,
        omitting: bool = False,
    ) -> None:
        super().__init__(rules, sheets, whole_fight, omitting)
        self.budget = budget
        self.used: set[Use] = set()
        self._negligible = negligible
        self._known: dict[int, tuple[int, dict[State, Ways]]] = {}
        """By a call's id: the mask of what it reads, and its ways by that part of a state."""
        kernel.begin_dice(self.traces.dice, 0)

    def came_up(self, use: Use) -> None:
        self.used.add(use)

    def charge(self, work: float) -> None:
        """The budget is of work and not of time, so that the same fight is always solved or never."""
        self.budget -= work
        if self.budget < 0:
            raise TooLarge

    def state_of(self, statuses: Mapping[str, Status]) -> State:
        state = 0
        for who, index in self.indexes.items():
            for lane, number in self.lanes.numbered(index, statuses.get(who, Status())).items():
                state |= number << _BITS * (lane.first + index)
        self._start_over()
        return state

    def results(self, call: Call, state: State = 0) -> list[tuple[Any, float]]:
        """What a call can reply, with the probability of each way to it."""
        ways = self.until_done(lambda: self.ways(call, state))
        return [(self.traces.replies[reply], chance) for chance, _, reply in ways]

    def ways(self, call: Call, state: State) -> Ways:
        return self._next(CALL, call.id, 0, state)

    def until_done(self, work: Callable[[], T]) -> T:
        while True:
            try:
                return work()
            except Outgrown:
                self._start_over()
            except TooDeep:
                raise TooLarge from None

    def _start_over(self) -> None:
        self.recover()
        self._known.clear()

    def _work_out(self, id: int, state: State) -> Ways:
        call = self.traces.by_id[id]
        ways, mask = self._follow(call, state), mask_of(call.slots)
        if self._known.get(id, (-1,))[0] != mask:
            self._known[id] = mask, {}
        self._known[id][1][state & mask] = ways
        return ways

    def _follow(self, call: Call, start: State) -> Ways:
        """Paths that have come to one instruction are taken on together, and merge where their states are equal."""
        endings: dict[tuple[int, int], float] = defaultdict(float)
        todo = [(self.onward(call, 0, 0, start), {start: 1.0})]
        while todo:
            at, states = todo.pop()
            operation, a, b = self.traces.code[at : at + 3]
            if operation == RETURN:
                for state, weight in states.items():
                    endings[0 if self.is_undone(call, b) else state ^ start, b] += weight
                continue
            branches: dict[int, dict[State, float]] = defaultdict(dict)
            work = 1
            for state, weight in states.items():
                work += len(ways := self._next(operation, a, b, state))
                for chance, flipped, value in ways:
                    branch, after = branches[value], state ^ flipped
                    branch[after] = branch.get(after, 0.0) + weight * chance
            self.charge(work)
            for value, branch in branches.items():
                todo.append((at + WIDTH if value == b else self.onward(call, at, value, next(iter(branch))), branch))
        return [(chance, flipped, reply) for (flipped, reply), chance in endings.items()]

    def is_undone(self, call: Call, reply: int) -> bool:
        return reply == FALSE and bool(self.traces.calls[call.id * CALL_WIDTH + TENTATIVE])

    def _next(self, operation: int, a: int, b: int, state: State) -> Ways:
        if operation == CALL:
            mask, known = self._known.get(a, _NONE_KNOWN)
            return known.get(state & mask) or self._work_out(a, state)
        if operation == READ:
            return [(1.0, 0, state >> _BITS * a & _FULL)]
        if operation == WRITE:
            return [(1.0, (state >> _BITS * a & _FULL ^ b) << _BITS * a, b)]
        return self._likely(self.streams.chances[a])

    def _likely(self, chances: Iterable[float]) -> Ways:
        return [(chance, 0, place) for place, chance in enumerate(chances) if chance >= self._negligible]

    def onward(self, call: Call, at: int, value: int, state: State) -> int:
        """As `Traces.onward`. For a new trace, the rule is run from a state that has come there."""
        traces = self.traces
        if start := traces.onward(call, at, value):
            return start
        slots = traces.core[kernel.SLOTS]
        traces.arrays["state"][:slots] = np.frombuffer(state.to_bytes(4 * slots, "little"), "<u4")
        return self.extend(call, at, value)

    def extend(self, call: Call, at: int, value: int) -> int:
        self.charge(_TRACING)
        return super().extend(call, at, value)
