"""The rules as tables, filled in on demand by running the rules themselves.

A step's table maps a status to what the step does. A procedure's is a tree: each node is the call that the procedure
makes next, given the replies so far. Both are sound only because rules are pure. Statuses and replies go by number,
since numbers are the quickest keys.
"""

from abc import abstractmethod
from collections.abc import Hashable, Mapping
from typing import Any

from rulezero.engine.rules.points import Procedure, Step
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.status import Status
from rulezero.errors import Refusal
from rulezero.lab.cache.lab_run import Halt, Invocation, LabRun, Raised, attempt, returned_or_raised
from rulezero.lab.cache.read_tracking import TrackedStatus
from rulezero.lab.cache.status_codes import EVERYTHING, StatusCodes, StatusPart

StepCall = tuple[str, Step[..., Any], tuple[Any, ...]]
Transition = tuple[int, int]
"""The numbers of a step's new status and of its reply."""


class Column(dict[int, int]):
    """Numbers the codes of one character's statuses, or the scene's or the clock's. A fresh one is 0."""

    def __init__(self, codes: StatusCodes) -> None:
        self.codes, self.listed = codes, [0]
        self[0] = 0
        self._changes: dict[tuple[int, int], StatusPatch] = {}

    def __missing__(self, code: int) -> int:
        number = self[code] = len(self.listed)
        self.listed.append(code)
        return number

    def number(self, status: Status) -> int:
        return self[self.codes[status]]

    def status(self, number: int) -> Status:
        return self.codes.status(self.listed[number])

    def change(self, mask: int, bits: int) -> "StatusPatch":
        if (mask, bits) not in self._changes:
            self._changes[mask, bits] = StatusPatch(self, mask, bits)
        return self._changes[mask, bits]


class StatusPatch:
    """Gives some parts of any status new values."""

    __slots__ = ("_bits", "_column", "_kept")

    def __init__(self, column: Column, mask: int, bits: int) -> None:
        self._column = column
        self._kept = ~mask
        self._bits = bits

    def of(self, status: int) -> int:
        return self._column[self._column.listed[status] & self._kept | self._bits]


StepResult = tuple[StatusPatch | None, int]
"""What a step does to any status that looks the same to it, and its reply."""


class CachedCall:
    """A step or a procedure with its arguments, and the `replies` that it has been seen to give."""

    __slots__ = ("_numbers", "replies")

    def __init__(self) -> None:
        self.replies: list[object] = []
        self._numbers: dict[tuple[type, object], int] = {}

    def number(self, reply: object) -> int:
        number = self._numbers.setdefault((type(reply), reply), len(self.replies))
        if number == len(self.replies):
            self.replies.append(reply)
        return number


class StepTable(CachedCall):
    """A step on the character at `index` of a state.

    `sure` has the statuses from which it rolls no dice. `by_view` has what the walker keeps for each key of `view`.
    """

    __slots__ = ("by_view", "call", "column", "index", "sure", "view")

    def __init__(self, call: StepCall, index: int, column: Column) -> None:
        super().__init__()
        self.call = call
        self.index = index
        self.column = column
        self.view = column.codes.view()
        self.sure: dict[int, Transition] = {}
        self.by_view: dict[Hashable, Any] = {}

    def key(self, status: int) -> Hashable:
        return self.view.key(self.column.listed[status])


class CallNode(dict[int, "CallNode"]):
    """A point in a procedure, reached from `parent` by `reply`. Next is a `call`, or else the procedure's `result`."""

    __slots__ = ("call", "parent", "reply", "result")

    def __init__(self, parent: "CallNode | None", reply: int, call: "StepTable | CallTree | None", result: int) -> None:
        self.parent = parent
        self.reply = reply
        self.call = call
        self.result = result


class CallTree(CachedCall):
    """A procedure. One that is `tentative` changes nothing if it returns False. It may grow by `room` more nodes."""

    __slots__ = ("first", "invocation", "room", "tentative")

    def __init__(self, invocation: Invocation, room: float) -> None:
        super().__init__()
        self.invocation, self.room = invocation, room
        self.tentative = invocation[0] is attempt
        self.first: CallNode | None = None


class Frame:
    """A procedure that is being run: the replies still to be given again, and where its next node goes."""

    __slots__ = ("node", "peeking", "replies", "reply", "tree")

    def __init__(self, tree: CallTree, node: Any, reply: int, peeking: bool) -> None:
        self.tree = tree
        self.node = node
        self.reply = reply
        self.peeking = peeking
        self.replies: list[object] = []
        while node is not None:
            self.replies.append(node.call.replies[reply])
            reply, node = node.reply, node.parent


class _Reached(BaseException):
    """A peek has come to the call that it was looking for."""


class CachedRun(LabRun):
    """A run that looks steps and procedures up in tables, and fills them as it goes. `size` counts what is kept."""

    largest_tree = float("inf")

    def __init__(
        self, rules: Ruleset, sheets: Mapping[str, Sheet], whole_fight: bool = False, omitting: bool = False
    ) -> None:
        super().__init__(rules, sheets, whole_fight, omitting)
        self.columns = [Column(self.codes[who]) for who in self.indexes]
        self.size = 0
        self._tables: dict[StepCall, StepTable] = {}
        self._trees: dict[Invocation, CallTree] = {}
        self._frames: list[Frame] = []

    @abstractmethod
    def rewind(self) -> None:
        """A step is about to be run from its start."""

    def take(self, call: StepTable | CallTree) -> int:
        """Make a call for real, for a walker that follows one fight."""
        raise NotImplementedError

    def times(self) -> list[int]:
        """The time on the clock, by the number of its status."""
        return [self.columns[0].status(number).wait for number in range(len(self.columns[0]))]

    def tree(self, procedure: Procedure[Any, ..., Any], *arguments: Any, causes: tuple[str, ...] = ()) -> CallTree:
        invocation = (procedure, arguments, causes)
        if (tree := self._trees.get(invocation)) is None:
            tree = self._trees[invocation] = CallTree(invocation, self.largest_tree)
        return tree

    def table(self, who: str, step: Step[..., Any], arguments: tuple[Any, ...]) -> StepTable:
        call = (who, step, arguments)
        if (table := self._tables.get(call)) is None:
            index = self.indexes[who]
            table = self._tables[call] = StepTable(call, index, self.columns[index])
        return table

    def after(self, tree: CallTree, node: CallNode | None = None, reply: int = 0) -> CallNode:
        """The node that follows a reply, or a tree's first. No step is run to find it."""
        known = tree.first if node is None else node.get(reply)
        return self.resume(Frame(tree, node, reply, peeking=True)) if known is None else known

    def resume(self, frame: Frame) -> CallNode:
        """Run a procedure with the replies so far, to its next call if `peeking`, and otherwise to its end."""
        self._frames.append(frame)
        rule, self.rule = self.rule, ""
        try:
            result = LabRun.call(self, *frame.tree.invocation)
        except (Refusal, Halt) as error:
            result = Raised.of(error)
        except _Reached:
            return frame.node  # type: ignore[no-any-return]
        finally:
            self._frames.pop()
            self.rule = rule
        return self._grow(frame, None, frame.tree.number(result))

    def _grow(self, frame: Frame, call: StepTable | CallTree | None, result: int = 0) -> CallNode:
        node = CallNode(frame.node, frame.reply, call, result)
        if frame.tree.room:
            frame.tree.room -= 1
            self.size += 1
            if frame.node is None:
                frame.tree.first = node
            else:
                frame.node[frame.reply] = node
        frame.node = node
        return node

    def _reach(self, frame: Frame, call: StepTable | CallTree) -> object:
        self._grow(frame, call)
        if frame.peeking:
            raise _Reached
        frame.reply = self.take(call)
        return call.replies[frame.reply]

    def call(self, procedure: Procedure[Any, ..., Any], arguments: tuple[Any, ...], causes: tuple[str, ...]) -> object:
        frame = self._frames[-1]
        if frame.replies:
            return returned_or_raised(frame.replies.pop())
        return returned_or_raised(self._reach(frame, self.tree(procedure, *arguments, causes=causes)))

    def step(self, who: str, step: Step[..., Any], arguments: tuple[Any, ...]) -> object:
        frame = self._frames[-1]
        if frame.replies:
            return returned_or_raised(frame.replies.pop())
        return returned_or_raised(self._reach(frame, self.table(who, step, arguments)))

    def run_step(self, table: StepTable, number: int) -> StepResult:
        """Run a step once. If it reads more than it was known to, what the table has by view is dropped."""
        column = table.column
        before, read = column.status(number), set[StatusPart]()
        self.size += 1
        try:
            self.rewind()
            tracked, reply = self.outcome(*table.call, TrackedStatus(before, read))
            after, replied = tracked.real, table.number(reply)
        except Exception:
            # The rule may have done with the stand-in what only a status allows. If not, it fails again.
            self.rewind()
            after, reply = self.outcome(*table.call, before)
            read, replied = set(EVERYTHING), table.number(reply)
        change = None
        if after is not before and (code := column.codes[after]) != column.listed[number]:
            parts, mask = column.codes.differences(column.listed[number], code)
            change = column.change(mask, code & mask)
            read.update(parts)
        if not read <= table.view.parts:
            table.view, table.by_view = column.codes.view(table.view.parts | read), {}
        return change, replied
