"""Noting which parts of a status a rule reads and changes, so that its result serves every status that agrees there.

A defense depends on wounds and on a few kinds of effect, but not on the wait or on motes. So most new statuses need no
rule to be run.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from rulezero.engine.handles import Character
from rulezero.engine.status import Condition, Effect, Status

T = TypeVar("T")


class Derived(ABC):
    """Something that follows from a status, and can be a part of it to whatever reads nothing more."""

    @abstractmethod
    def derive(self, status: Status) -> object: ...

    @cached_property
    def of(self) -> Callable[[Status], object]:
        return cache(self.derive)


Part = str | tuple[str, str] | Derived
"""A field of a status, or the effects of one "kind", that last "until" one event, or that are "pending" or "timed"."""

EVERYTHING = frozenset[Part](Status.__struct_fields__)
_PLAIN_FIELDS = [name for name in Status.__struct_fields__ if name != "effects"]
_PENDING, _TIMED = ("pending", ""), ("timed", "")


def _noted(name: str) -> Any:
    def field(watched: "Watched") -> Any:
        watched.read.add(name)
        return getattr(watched.real, name)

    return property(field)


class Watched:
    """Stands in for a status, and notes what is `read` of it."""

    __slots__ = ("edited", "read", "real")

    def __init__(self, real: Status, read: set[Part], edited: bool = False) -> None:
        self.edited = edited
        self.real = real
        self.read = read

    wounds, spent, effects, wait, position = map(_noted, ("wounds", "spent", "effects", "wait", "position"))

    def __getattr__(self, name: str) -> Any:
        self.read.update(EVERYTHING)
        return getattr(self.real, name)

    def __eq__(self, other: object) -> bool:
        self.read.update(EVERYTHING)
        return self.real == other

    def all(self, condition: Condition, pending: bool = False) -> tuple[Effect, ...]:
        self.read.add(("kind", condition.kind))
        return self.real.all(condition, pending)

    def get(self, condition: Condition, source: str | None = None, pending: bool = False) -> Effect | None:
        self.read.add(("kind", condition.kind))
        return self.real.get(condition, source, pending)

    def has(self, condition: Condition, source: str | None = None, pending: bool = False) -> bool:
        self.read.add(("kind", condition.kind))
        return self.real.get(condition, source, pending) is not None

    value, used = Status.value, Status.used


class Watching(Character[Any]):
    """A working copy with a watched status. Its edits go through all the effects, but depend only on some."""

    __slots__ = ()
    status: Any

    def _edit(self, parts: Iterable[Part], edit: Callable[..., T], *arguments: Any, **changes: Any) -> T:
        plain, read = Character(self.run, self.subject, self.status.real), self.status.read
        read.update(parts)
        result = edit(plain, *arguments, **changes)
        if plain.status is not self.status.real:
            self.status = Watched(plain.status, read, edited=True)
        return result

    def update(self, **changes: Any) -> None:
        self._edit(changes, Character.update, **changes)

    def add(self, effect: Effect) -> None:
        self._edit([("kind", effect.kind)], Character.add, effect)

    def put(self, effect: Effect) -> None:
        self._edit([("kind", effect.kind)], Character.put, effect)

    def remove(self, condition: Condition, source: str | None = None, label: str | None = None) -> None:
        if self.status.get(condition, source, True):
            self._edit((), Character.remove, condition, source, label)

    def end(self, event: str, sources: Sequence[str] | None = None) -> list[Effect]:
        self.status.read.add(("until", event))
        if event not in map(_until, self.status.real.effects):
            return []
        return self._edit((), Character.end, event, sources)

    def pass_time(self, amount: int) -> list[Effect]:
        return self._edit(["wait", _TIMED], Character.pass_time, amount)

    def take_hold(self) -> None:
        self._edit([_PENDING], Character.take_hold)


class _Seen(dict[Effect, bool]):
    """Whether an effect is in any of some parts."""

    def __init__(self, parts: frozenset[Part]) -> None:
        self._parts = parts

    def __missing__(self, effect: Effect) -> bool:
        marks = [_PENDING] * effect.pending + [_TIMED] * (effect.left is not None)
        seen = self[effect] = not self._parts.isdisjoint([("kind", effect.kind), ("until", effect.until), *marks])
        return seen


class Views(dict[Status, int]):
    """Gives one number to all the statuses that agree on some parts."""

    def __init__(self, parts: frozenset[Part]) -> None:
        self.parts = parts
        self._fields = attrgetter("__class__", *[each for each in parts if isinstance(each, str)])
        self._seen = _Seen(parts).__getitem__
        self._derived = [each.of for each in parts if isinstance(each, Derived)]
        self._numbers: dict[tuple[object, ...], int] = {}

    def __missing__(self, status: Status) -> int:
        view = (self._fields(status), *filter(self._seen, status.effects))
        for derived in self._derived:
            view = (derived(status), *view)
        number = self[status] = self._numbers.setdefault(view, len(self._numbers))
        return number


class Viewer(dict[frozenset[Part], Views]):
    """Rules that read the same parts share their views."""

    def __missing__(self, parts: frozenset[Part]) -> Views:
        views = self[parts] = Views(parts)
        return views


class Edit(NamedTuple):
    """New values for some fields, and the effects that take the place of all those of some kinds."""

    fields: tuple[tuple[str, Any], ...] = ()
    kinds: frozenset[str] = frozenset()
    effects: tuple[Effect, ...] = ()

    @staticmethod
    def between(before: Status, after: Status) -> "Edit":
        fields = [(name, now) for name in _PLAIN_FIELDS if (now := getattr(after, name)) != getattr(before, name)]
        old, new = _by_kind(before), _by_kind(after)
        kinds = frozenset(kind for kind in old | new if old.get(kind) != new.get(kind))
        return Edit(tuple(fields), kinds, tuple(each for each in after.effects if each.kind in kinds))

    @property
    def parts(self) -> list[Part]:
        return [*(name for name, _ in self.fields), *(("kind", kind) for kind in self.kinds)]

    def made_to(self, status: Status) -> Status:
        fields, kinds, added = self
        effects = [each for each in status.effects if each.kind not in kinds]
        effects += added
        effects.sort(key=_kind)
        return replace(status, effects=tuple(effects), **dict(fields))


_kind, _until = attrgetter("kind"), attrgetter("until")


def _by_kind(status: Status) -> dict[str, list[Effect]]:
    kinds: dict[str, list[Effect]] = {}
    for effect in status.effects:
        kinds.setdefault(effect.kind, []).append(effect)
    return kinds
