"""Keeping each point's values by the parts of a status that the point has been seen to read."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import astuple

from rulezero.dice.pools import Roll
from rulezero.engine.points import About, Point
from rulezero.engine.terms import Sum
from rulezero.lab.watching import Viewer, Views, Watched

T = TypeVar("T")

_NOT_KEPT = frozenset({Roll, Sum})
"""A context with one of these holds more than its hash can tell."""
_MISSING: Any = object()


class Recall:
    """When a point first reads another part, what was kept of it is dropped."""

    def __init__(self, work_out: Callable[[Point[Any, Any], About[Any], None], Any], viewer: Viewer) -> None:
        self._work_out = work_out
        self._viewer = viewer
        self._kept: dict[Point[Any, Any], tuple[Views, dict[tuple[object, ...], Any]]] = {}

    def evaluate(self, point: Point[Any, T], about: About[Any]) -> T:
        me: Any = about._holder
        outer = me.status
        if outer.__class__ is not Watched:
            return self._work_out(point, about, None)  # type: ignore[no-any-return]
        status, facts = outer.real, astuple(about)[1:]
        views, values = self._kept.get(point) or self._kept.setdefault(point, (self._viewer[frozenset()], {}))
        try:
            value: T = values.get((views[status], me.subject, about.__class__, facts), _MISSING)
        except TypeError:
            value = _MISSING
        if value is not _MISSING:
            outer.read |= views.parts
            return value
        me.status = inner = Watched(status, set())
        try:
            value = self._work_out(point, about, None)
        finally:
            me.status = outer
            outer.read |= inner.read
        views, values = self._kept[point]
        if not inner.read <= views.parts:
            views, values = self._kept[point] = self._viewer[views.parts | inner.read], {}
        if _NOT_KEPT.isdisjoint(map(type, facts)) and not isinstance(value, (list, dict, set)):
            with suppress(TypeError):
                values[views[status], me.subject, about.__class__, facts] = value
        return value
