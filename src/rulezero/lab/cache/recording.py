"""One run of a rule, as it is being traced.

A rule is run again from its start whenever the walker comes to a value that is new at some point of its trace. Up to
there it is given the values of the `history`, and nothing is done twice. From there on, all is done and noted.
"""

from collections import defaultdict

from rulezero.lab.cache import kernel
from rulezero.lab.cache.kernel import CALL, CHANGES, DRAW, READ, WRITE
from rulezero.lab.cache.lanes import Lane, Lanes, Part
from rulezero.lab.cache.replies import Unkept
from rulezero.lab.cache.traces import Call, Traces

Edits = dict[Lane, int]
"""The lanes in which a status may differ from the one that its step began with. It is never changed."""
UNEDITED: Edits = {}


class Overwritten(Unkept):
    """A step has gone back to a status from before a substep, which the state no longer holds."""


class Assumptions(defaultdict[Part, set[Call]]):
    """The calls whose traces hold only until a part gains a lane."""


class Recording:
    """`given` is the part of the history that is still to be given again, and `code` the new part of the trace."""

    __slots__ = (
        "assumptions",
        "call",
        "code",
        "given",
        "history",
        "lanes",
        "read",
        "replies",
        "slots",
        "traces",
        "writers",
        "written",
    )

    def __init__(self, traces: Traces, lanes: Lanes, assumptions: Assumptions, call: Call, history: list[int]) -> None:
        self.traces, self.lanes, self.assumptions = traces, lanes, assumptions
        self.call, self.history = call, history
        self.given = history[::-1]
        self.code: list[int] = []
        self.slots = 0
        self.read: dict[int, int] = {}
        """What each slot that has been read held at the start, or after the last substep."""
        self.written = UNEDITED
        self.writers: tuple[object, ...] = ()
        self.replies: dict[Call, int] = {}
        """Of the points that have been asked since the last write."""

    def slot(self, slot: int) -> int:
        """Read a slot, for the first time."""
        if self.given:
            value = self.given.pop()
        else:
            value = self.traces.state[slot]
            self.code += READ, slot, value, len(self.history), 0, 0
            self.history.append(value)
            self.slots |= 2 << slot
        self.read[slot] = value
        return value

    def replied(self, call: Call, reply: int) -> None:
        if call.slots:
            self.code += CALL, call.id, reply, len(self.history), 0, 0
            self.slots |= call.slots
        call.callers.add(self.call)
        self.history.append(reply)

    def drew(self, throw: int, place: int) -> None:
        self.code += DRAW, throw, place, len(self.history), 0, 0
        self.history.append(place)
        self.slots |= 1
        self.traces.core[CHANGES] += 1

    def begin_again(self, substep: object) -> None:
        """A substep has written, and which slots is not known here."""
        self.writers += (substep,)
        self.read, self.written, self.replies = {}, UNEDITED, {}

    def write(self, edits: Edits) -> None:
        """Make the state match a status of the step's own character. Every lane that is edited has been read."""
        before, self.written, traces = self.written, edits, self.traces
        if self.given:
            return
        for lane in before | edits:
            slot = lane.first + self.call.holder
            value = edits.get(lane, self.read[slot])
            if value != traces.state[slot]:
                self.code += WRITE, slot, value, 0, 0, 0
                kernel.write(traces.state, traces.memos, slot, value)
                traces.core[CHANGES] += 1
                self.replies = {}
