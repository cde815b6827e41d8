"""The rules as tables, filled in on demand by running the rules themselves.

A step's table maps a status to every way that the step can come out. A procedure's is a tree: each node is the call
that the procedure makes next, given the replies so far. Both are sound only because rules are pure.
"""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from rulezero.dice.odds import outcomes
from rulezero.dice.pools import Known, Pool, Roll
from rulezero.engine.points import Procedure, Step
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Sheet
from rulezero.engine.status import Status
from rulezero.errors import Refusal
from rulezero.lab.bench import Bench, Halt, Invocation, Raised, attempt, delivered

NEGLIGIBLE = 1e-15
"""About the precision of a float near 1."""

_STEP_RUN = 20
"""What it costs to run a step or a procedure, where looking one up costs 1."""


class TooLarge(BaseException):
    """The work has outgrown its budget. Not an Exception, so that no rule is blamed for it."""


class Way(NamedTuple):
    chance: float
    status: Status
    reply: object


class StepTable(dict[Status, list[Way]]):
    """One step with its arguments, on the character at `index` of a state."""

    def __init__(self, tables: "Tables", who: str, step: Step[..., Any], arguments: tuple[Any, ...]) -> None:
        self.index = tables.indexes[who]
        self._fill = partial(tables.enumerate, who, step, arguments)

    def __missing__(self, status: Status) -> list[Way]:
        ways = self[status] = self._fill(status)
        return ways


class Node(dict[object, "Node"]):
    """A point in a procedure, which maps the next reply to the next node.

    What comes next is a `step`, or an `inner` procedure, or else the procedure has returned `result`. A
    `tentative` procedure changes nothing if it returns False.
    """

    __slots__ = ("_invocation", "_replies", "_tables", "inner", "result", "step", "tentative")

    def __init__(self, tables: "Tables", invocation: Invocation, replies: tuple[object, ...]) -> None:
        self._tables = tables
        self._invocation = invocation
        self._replies = replies
        self.step: StepTable | None = None
        self.inner: Node | None = None
        self.result: object = None
        self.tentative = invocation[0] is attempt
        try:
            self.result = tables.replay(invocation, replies)
        except _Reached as reached:
            self.step = reached.step
            self.inner = reached.inner and tables.root(reached.inner)

    def __missing__(self, reply: object) -> "Node":
        node = self[reply] = Node(self._tables, self._invocation, (*self._replies, reply))
        return node


class _Reached(BaseException):
    """A replay has run out of replies, at this call."""

    def __init__(self, step: StepTable | None = None, inner: Invocation | None = None) -> None:
        self.step = step
        self.inner = inner


@lru_cache(maxsize=4096)
def _likely(pool: Pool, tally: str, known: Known, negligible: float) -> list[tuple[int, float]]:
    return [(value, chance) for value, chance in outcomes(pool, tally, known) if chance >= negligible]


class Tables(Bench):
    """A roll's outcomes that are less likely than `negligible` are left out."""

    def __init__(
        self, rules: Ruleset, sheets: Mapping[str, Sheet], negligible: float = NEGLIGIBLE, budget: float = float("inf")
    ) -> None:
        super().__init__(rules, sheets)
        self._negligible = negligible
        self._budget = budget
        self._steps: dict[tuple[str, Step[..., Any], tuple[Any, ...]], StepTable] = {}
        self._roots: dict[Invocation, Node] = {}
        self._statuses: dict[Status, Status] = {}
        self._replies: list[object] = []
        self._path: list[int] = []
        self._forks: list[int] = []
        self._chance = 1.0

    def charge(self, work: int) -> None:
        """The budget is of work and not of time, so that the same fight is always solved or never."""
        self._budget -= work
        if self._budget < 0:
            raise TooLarge

    def start(self, procedure: Procedure[Any, ..., Any], *arguments: Any) -> Node:
        return self.root((procedure, arguments, ()))

    def root(self, invocation: Invocation) -> Node:
        if (node := self._roots.get(invocation)) is None:
            node = self._roots[invocation] = Node(self, invocation, ())
        return node

    def replay(self, invocation: Invocation, replies: tuple[object, ...]) -> object:
        self._replies = list(reversed(replies))
        self.charge(_STEP_RUN)
        try:
            return super().call(*invocation)
        except (Refusal, Halt) as error:
            return Raised.of(error)

    def call(self, procedure: Procedure[Any, ..., Any], arguments: tuple[Any, ...], causes: tuple[str, ...]) -> object:
        if self._replies:
            return delivered(self._replies.pop())
        raise _Reached(inner=(procedure, arguments, causes))

    def step(self, who: str, step: Step[..., Any], arguments: tuple[Any, ...]) -> object:
        if self._replies:
            return delivered(self._replies.pop())
        if (table := self._steps.get((who, step, arguments))) is None:
            table = self._steps[who, step, arguments] = StepTable(self, who, step, arguments)
        raise _Reached(step=table)

    def enumerate(self, who: str, step: Step[..., Any], arguments: tuple[Any, ...], status: Status) -> list[Way]:
        """Run a step once for each path through the tallies that it reads, and merge the paths that end alike."""
        ways: dict[tuple[Status, object], float] = {}
        self._path = []
        while True:
            self._forks, self._chance = [], 1.0
            self.charge(_STEP_RUN)
            after, reply = self.outcome(who, step, arguments, status)
            end = (self._statuses.setdefault(after, after), reply)  # Shared, so that most comparisons are `is`.
            ways[end] = ways.get(end, 0.0) + self._chance
            while self._path and self._path[-1] + 1 == self._forks[len(self._path) - 1]:
                self._path.pop()
            if not self._path:
                return [Way(chance, *end) for end, chance in ways.items()]
            self._path[-1] += 1

    def roll(self, who: Sheet, name: str, pool: Pool) -> Roll:
        def read(tally: str, known: Known) -> int:
            possible, depth = _likely(pool, tally, known, self._negligible), len(self._forks)
            if depth == len(self._path):
                self._path.append(0)
            self._forks.append(len(possible))
            value, chance = possible[self._path[depth]]
            self._chance *= chance
            return value

        return Roll(pool, read)
