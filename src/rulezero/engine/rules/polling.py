"""Putting one question to everyone in a scene.

A procedure that asks everyone has a path for every combination of replies, which is more than the lab can keep. These
go by halves, so that each has only as many paths as its two halves have results. Play asks again only the halves in
which someone has changed.
"""

from operator import itemgetter
from typing import Any

from rulezero.engine.rules.points import Point, Poll, Procedure, Step

_FEW = 16


def _halves(actors: tuple[Any, ...]) -> tuple[tuple[Any, ...], ...]:
    return actors[: len(actors) // 2], actors[len(actors) // 2 :]


@Poll
def _lowest(scene: Any, point: Point[Any, Any], among: tuple[Any, ...]) -> tuple[Any, Any] | None:
    if len(among) > 2:
        found = [_lowest(scene, point, half) for half in _halves(among)]
    else:
        found = [(value, each) for each in among if (value := point(each)) is not None]
    return min(filter(None, found), key=itemgetter(0), default=None)


@Procedure
def first(scene: Any, point: Point[Any, Any]) -> Any | None:
    lowest = _lowest(scene, point, tuple(scene))
    return lowest[1] if lowest else None


@Poll
def all_lowest(scene: Any, point: Point[Any, Any], among: tuple[Any, ...]) -> tuple[Any, tuple[Any, ...]]:
    """The lowest value, with all who have it."""
    if len(among) > 2:
        found = [all_lowest(scene, point, half) for half in _halves(among)]
    else:
        found = [(point(each), (each,)) for each in among]
    least = min((value for value, _ in found if value is not None), default=None)
    if least is None:
        return None, ()
    return least, tuple(each for value, some in found if value == least for each in some)


@Poll
def those(scene: Any, point: Point[Any, Any], among: tuple[Any, ...]) -> tuple[Any, ...]:
    if len(among) <= _FEW:
        return tuple(each for each in among if point(each))
    left, right = [those(scene, point, half) for half in _halves(among)]
    return left + right


@Poll
def sides(scene: Any, point: Point[Any, Any], among: tuple[Any, ...]) -> frozenset[str]:
    if len(among) <= _FEW:
        present = dict.fromkeys(each.subject.side for each in among)
        return frozenset(side for side in present if _any_of(scene, point, side, among))
    left, right = [sides(scene, point, half) for half in _halves(among)]
    return left | right


@Procedure
def _any_of(scene: Any, point: Point[Any, Any], side: str, among: tuple[Any, ...]) -> bool:
    return any(point(each) for each in among if each.subject.side == side)


@Poll
def gather(scene: Any, step: Step[..., Any], arguments: tuple[Any, ...], among: tuple[Any, ...]) -> frozenset[Any]:
    if len(among) <= 3:
        return frozenset([step(each, *arguments) for each in among])
    left, right = [gather(scene, step, arguments, half) for half in _halves(among)]
    return left | right
