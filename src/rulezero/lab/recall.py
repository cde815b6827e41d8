"""Keeping each point's values by the parts of a status that the point has been seen to read."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import astuple

from rulezero.dice.pools import Roll
from rulezero.engine.points import About, Point
from rulezero.engine.status import Status
from rulezero.engine.terms import Sum
from rulezero.lab.watching import Derived, Part, Viewer, Watched, Watching

T = TypeVar("T")

_NOT_KEPT = frozenset({Roll, Sum})
"""A context with one of these holds more than its hash can tell."""
_VARIED = frozenset[Part]({"wounds", "spent"})
"""These take many values, which a point such as `standing` boils down to few."""
_MISSING: Any = object()


class _Kept(Derived):
    """One point's `values` for one subject and one kind of context, by view and facts."""

    def __init__(self, point: Point[Any, Any], about: About[Any], viewer: Viewer) -> None:
        self._point, self._context, self._me = point, type(about), about._holder
        self.views = viewer[frozenset()]
        self.values: dict[tuple[int, tuple[object, ...]], Any] = {}
        self.boils_down = False

    def derive(self, status: Status) -> object:
        me: Any = Watching(self._me.run, self._me.subject, Watched(status, set()))  # type: ignore[arg-type]
        try:
            value = self._point(self._context(me))
            hash(value)
        except Exception:  # Nobody has asked for it yet, so nobody is to be told.
            return status
        return value.terms if isinstance(value, Sum) else value


class Recall:
    """When a point first reads another part, what was kept of it is dropped."""

    def __init__(self, work_out: Callable[[Point[Any, Any], About[Any], None], Any], viewer: Viewer) -> None:
        self._work_out = work_out
        self._viewer = viewer
        self._kept: dict[tuple[object, ...], _Kept] = {}

    def evaluate(self, point: Point[Any, T], about: About[Any]) -> T:
        me: Any = about._holder
        outer, value = me.status, _MISSING
        if outer.__class__ is not Watched:
            return self._work_out(point, about, None)  # type: ignore[no-any-return]
        if (kept := self._kept.get(key := (point, me.subject, about.__class__))) is None:
            kept = self._kept[key] = _Kept(point, about, self._viewer)
        status, facts = outer.real, astuple(about)[1:]
        try:  # noqa: SIM105  (`suppress` is slower)
            value = kept.values.get((kept.views[status], facts), _MISSING)
        except TypeError:
            pass
        if value is _MISSING:
            me.status = inner = Watched(status, set())
            try:
                value = self._work_out(point, about, None)
            except Exception:
                outer.read.update(_underlying(inner.read))
                raise
            finally:
                me.status = outer
            self._keep(kept, inner, facts, value)
        if outer.edited:
            outer.read.update(_underlying(kept.views.parts))
        elif kept.boils_down:
            outer.read.add(kept)
        else:
            outer.read |= kept.views.parts
        return value  # type: ignore[no-any-return]

    def _keep(self, kept: _Kept, watched: Watched, facts: tuple[object, ...], value: object) -> None:
        if not watched.read <= kept.views.parts:
            kept.views, kept.values = self._viewer[kept.views.parts | watched.read], {}
            kept.boils_down = not facts and not _VARIED.isdisjoint(kept.views.parts)
        if _NOT_KEPT.isdisjoint(map(type, facts)) and not isinstance(value, (list, dict, set)):
            with suppress(TypeError):
                kept.values[kept.views[watched.real], facts] = value


def _underlying(parts: Iterable[Part]) -> Iterator[Part]:
    """A derived part tells only of the status that a step began with. After an edit, what it rests on must do."""
    for part in parts:
        yield from _underlying(part.views.parts) if isinstance(part, _Kept) else (part,)
