"""Putting one question to everyone in a scene.

A procedure that asks everyone has a path for every combination of replies, which is more than the lab can keep. These
go by halves, so that each has only as many paths as its two halves have results. Play asks again only the halves in
which someone has changed.
"""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from rulezero.engine.rules.points import Point, Poll, Procedure, Step

_FEW = 16


def _halves(actors: tuple[Any, ...]) -> tuple[tuple[Any, ...], ...]:
    return actors[: len(actors) // 2], actors[len(actors) // 2 :]


@Poll
def _lowest(scene: Any, point: Point[Any, Any], among: tuple[Any, ...]) -> tuple[Any, Any, bool] | None:
    """The lowest value, the first who has it, and whether another has it too."""
    if len(among) > 2:
        found = [lowest for half in _halves(among) if (lowest := _lowest(scene, point, half))]
    else:
        found = [(value, each, False) for each in among if (value := point(each)) is not None]
    if len(found) == 2 and found[0][0] == found[1][0]:
        return found[0][0], found[0][1], True
    return min(found, key=itemgetter(0), default=None)


@Procedure
def least(scene: Any, point: Point[Any, Any], among: tuple[Any, ...]) -> tuple[Any, bool] | None:
    """The first who has the lowest value that is not None, and whether another ties. Simulation has this built in."""
    lowest = _lowest(scene, point, among)
    return lowest[1:] if lowest else None


@Procedure
def first(scene: Any, point: Point[Any, Any], among: tuple[Any, ...]) -> Any | None:
    found = least(scene, point, among)
    return found[0] if found else None


@Procedure
def all_lowest(scene: Any, point: Point[Any, Any], among: tuple[Any, ...]) -> tuple[Any, ...]:
    if not (found := least(scene, point, among)):
        return ()
    first, is_tied = found
    return those(scene, _has_value, (point, point(first)), among) if is_tied else (first,)


@Poll
def those(scene: Any, test: Callable[..., object], arguments: tuple[Any, ...], among: tuple[Any, ...]) -> Any:
    """`test` is a point or a step."""
    if len(among) <= _FEW:
        return tuple(each for each in among if test(each, *arguments))
    left, right = [those(scene, test, arguments, half) for half in _halves(among)]
    return left + right


@Step
def _has_value(me: Any, point: Point[Any, Any], value: object) -> bool:
    return bool(point(me) == value)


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
