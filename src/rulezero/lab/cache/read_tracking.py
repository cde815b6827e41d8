"""Stand-ins for a status and a character, which note in a recording just those parts that a rule reads and changes.

A defense depends on wounds and on a few kinds of effect, but not on the wait or on motes. So most new statuses need no
rule to be run.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar, cast

from rulezero.engine.rules.handles import Character
from rulezero.engine.run.dispatcher import Run
from rulezero.engine.run.shifting import ShiftingCharacter
from rulezero.engine.state.status import Condition, Effect, Status
from rulezero.lab.cache.lanes import (
    EFFECTS,
    EVERYTHING,
    PENDING,
    POSITION,
    SPENT,
    TIMED,
    WAIT,
    WOUNDS,
    Lane,
    Part,
    status_of,
)
from rulezero.lab.cache.recording import UNEDITED, Edits, Overwritten, Recording
from rulezero.lab.cache.replies import Unkept

T = TypeVar("T")
_FIELDS = {"wounds": WOUNDS, "wait": WAIT, "position": POSITION, "effects": EFFECTS, "spent": SPENT}


class Outgrown(Unkept):
    """Traces that are being followed or made no longer hold. The work must be started again."""


class TrackedStatus:
    """The status of the holder with this index, as a recording has `read` it, but for some `edits`."""

    __slots__ = ("edits", "holder", "read", "recording")

    def __init__(self, recording: Recording, holder: int, read: dict[int, int], edits: Edits = UNEDITED) -> None:
        self.recording, self.holder, self.read, self.edits = recording, holder, read, edits

    def edited(self, changes: Edits) -> "TrackedStatus":
        return TrackedStatus(self.recording, self.holder, self.read, self.edits | changes) if changes else self

    def store(self) -> None:
        """Make the walker's state match."""
        if self.read is not self.recording.read:
            raise Overwritten
        if self.edits is not self.recording.written and self.holder == self.recording.call.holder:
            self.recording.write(self.edits)

    def _number(self, lane: Lane) -> int:
        if (number := self.edits.get(lane)) is None:
            slot = lane.first + self.holder
            if (number := self.read.get(slot)) is None:
                if self.read is not self.recording.read:
                    raise Overwritten
                return self.recording.slot(slot)
        return number

    def _value(self, part: Part, fresh: Any) -> Any:
        recording = self.recording
        if lane := recording.lanes.by_part.get(part):
            return lane.values[self._number(lane)]
        recording.assumptions[part].add(recording.call)
        return fresh

    def numbers(self, parts: Iterable[Part]) -> tuple[tuple[Lane, int], ...]:
        recording, found = self.recording, []
        for part in parts:
            if lane := recording.lanes.by_part.get(part):
                found.append((lane, self._number(lane)))
            else:
                recording.assumptions[part].add(recording.call)
                for lane in recording.lanes.groups.get(part, ()):
                    found.append((lane, self._number(lane)))
        return tuple(found)

    def whole(self) -> Status:
        return status_of(self.numbers(EVERYTHING))

    def changes(self, before: tuple[tuple[Lane, int], ...], after: Status) -> Edits:
        """From some parts as they were, to a status that has only those."""
        lanes = self.recording.lanes
        now = lanes.numbered(self.holder, after)
        if lanes.news:
            raise Outgrown
        return {lane: now.get(lane, 0) for lane, number in before if now.get(lane, 0) != number}

    wounds = property(lambda self: self._value(WOUNDS, ()))
    wait = property(lambda self: self._value(WAIT, 0))
    position = property(lambda self: self._value(POSITION, 0))
    effects = property(lambda self: status_of(self.numbers([EFFECTS])).effects)
    spent = property(lambda self: status_of(self.numbers([SPENT])).spent)

    def __eq__(self, other: object) -> bool:
        return self is other or self.whole() == (other.whole() if isinstance(other, TrackedStatus) else other)

    def all(self, condition: Condition, pending: bool = False) -> tuple[Effect, ...]:
        effects = self._value(("kind", condition.kind), ())
        return Status(effects=effects).all(condition, pending) if effects else ()

    def get(self, condition: Condition, source: str | None = None, pending: bool = False) -> Effect | None:
        effects = self._value(("kind", condition.kind), ())
        return Status(effects=effects).get(condition, source, pending) if effects else None

    def timers(self) -> list[int]:
        return status_of(self.numbers([TIMED])).timers()

    def used(self, resource: str) -> int:
        used: int = self._value(("spent", resource), 0)
        return used

    has, value = Status.has, Status.value


class TrackedCharacter(Character[Any]):
    """A working copy with a tracked status. Each edit is made to a status that has only the parts that it concerns."""

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]
    status: Any

    def _edit(self, parts: Iterable[Part], edit: Callable[..., T], *arguments: Hashable) -> T:
        status = self.status
        if status.__class__ is not TrackedStatus:  # A rule has put one of its own in its place.
            plain = Character(self.run, self.subject, status)
            result = edit(plain, *arguments)
            self.status = plain.status
            return result
        before, kept = status.numbers(parts), status.recording.lanes.edits
        if (known := kept.get(key := (status.holder, edit, arguments, before))) is None:
            plain = Character(self.run, self.subject, status_of(dict(before).items()))
            known = kept[key] = edit(plain, *arguments), status.changes(before, plain.status)
        result, changes = known
        self.status = status.edited(changes)
        return result

    def update(self, **changes: Any) -> None:
        self._edit([_FIELDS[name] for name in changes], _update, *changes.items())

    def add(self, effect: Effect) -> None:
        self._edit([("kind", effect.kind)], Character.add, effect)

    def put(self, effect: Effect) -> None:
        self._edit([("kind", effect.kind)], Character.put, effect)

    def remove(self, condition: Condition, source: str | None = None, label: str | None = None) -> None:
        if self.status.get(condition, source, True):
            self._edit([("kind", condition.kind)], Character.remove, condition, source, label)

    def use(self, resource: str, amount: int) -> None:
        self._edit([("spent", resource)], Character.use, resource, amount)

    def end(self, event: str, sources: Sequence[str] | None = None) -> list[Effect]:
        return [*self._edit([("until", event)], Character.end, event, None if sources is None else tuple(sources))]

    def pass_time(self, amount: int) -> list[Effect]:
        return [*self._edit([WAIT, TIMED], Character.pass_time, amount)]

    def take_hold(self) -> None:
        self._edit([PENDING], Character.take_hold)


class TrackedShiftingCharacter(TrackedCharacter, ShiftingCharacter):
    __slots__ = ()

    def as_written(self) -> Character[Any]:
        return TrackedCharacter(self.run, self.written, self.status)


def holder_for(run: Run, who: str, status: Any) -> Character[Any]:
    if status.__class__ is not TrackedStatus:
        return Run.character(run, who, status)
    kind = TrackedShiftingCharacter if who in run.shifting else TrackedCharacter
    return kind(run, run.sheets.get(who) or run.scene.subject, cast(Status, status))


def _update(me: Character[Any], *changes: tuple[str, Any]) -> None:
    me.update(**dict(changes))
