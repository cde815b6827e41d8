"""The order of play, kept from one action to the next, so that finding who is up does not ask everyone.

Each character points to the next, and the scene points to whoever is up. One list on the scene would be simpler, but
the lab would have to tell every arrangement of it from every other.
"""

from collections.abc import Iterator
from typing import Any

from rulezero.engine.rules.common import common
from rulezero.engine.rules.handles import Actor, Character, Holder, Scene
from rulezero.engine.rules.points import Point
from rulezero.engine.state.status import FIGHT_END, Condition

PLACE = Condition("place", "place in the order", "A rank in the order of play, from 0.", until=FIGHT_END)
NEXT = Condition("next", "next in the order", "Its label is whoever comes after.", until=FIGHT_END)
UP = Condition("up", "reached in the order", "On the scene: its label is whom the round has come to.", until=FIGHT_END)
PASSED = Condition("passed", "passed in the order", "On the scene: who could not act when reached.", until=FIGHT_END)
CONDITIONS = (PLACE, NEXT, UP, PASSED)


def _pointed_to(holder: Holder[Any], pointer: Condition, scene: Scene[Any]) -> Actor[Any] | None:
    return next((scene[each.label] for each in holder.all(pointer) if each.label in scene), None)


def _point(holder: Holder[Any], pointer: Condition, at: Actor[Any] | None) -> None:
    _set_label(holder, pointer, at.id if at else "")


@common.step
def _set_label(me: Character[Any], pointer: Condition, label: str) -> None:
    me.remove(pointer)
    me.add(pointer(label=label))


@common.step
def _forget(me: Character[Any]) -> None:
    for condition in CONDITIONS:
        me.remove(condition)


def clear(scene: Scene[Any]) -> None:
    _forget(scene)
    scene.gather(_forget)


@common.procedure
def append(me: Actor[Any], place: int | None) -> None:
    """Put a character at the end of a line that is being made."""
    scene = me.scene
    _point(_pointed_to(scene, UP, scene) or scene, NEXT, me)
    _point(me, NEXT, None)
    _point(scene, UP, me)
    if place is not None:
        me.put(PLACE(value=place))


@common.procedure
def rewind(scene: Scene[Any]) -> None:
    """Go back to the head of the line."""
    scene.remove(PASSED)
    _point(scene, UP, _pointed_to(scene, NEXT, scene))


def members(scene: Scene[Any]) -> Iterator[Actor[Any]]:
    """Those in the line, as far as any who has left the scene."""
    me = _pointed_to(scene, NEXT, scene)
    while me:
        yield me
        me = _pointed_to(me, NEXT, scene)


def suspend(scene: Scene[Any]) -> None:
    """Stop going by the line until it is rewound, since someone further down may be in the middle of a turn."""
    _point(scene, UP, None)


def cut_in(me: Actor[Any]) -> None:
    """Call it when a turn begins, which may be out of order."""
    if _pointed_to(me.scene, UP, me.scene) is not me:
        suspend(me.scene)


def first_due(scene: Scene[Any], is_due: Point[Any, bool]) -> Actor[Any] | None:
    """The next in line who is due to act. None if the line has run out, or cannot tell."""
    if _any_passed_is_due(scene, is_due):
        return None
    while _move_on(scene, is_due):
        pass
    return _pointed_to(scene, UP, scene)


@common.step
def _passed(scene: Character[Any]) -> tuple[str, ...]:
    return tuple(str(id) for effect in scene.all(PASSED) for id in effect.data)


@common.procedure
def _any_passed_is_due(scene: Scene[Any], is_due: Point[Any, bool]) -> bool:
    """Whether someone who was passed over can act after all."""
    return any(is_due(scene[id]) for id in _passed(scene) if id in scene)


@common.procedure
def _move_on(scene: Scene[Any], is_due: Point[Any, bool]) -> bool:
    """Move past whoever the line has come to, unless they are due or there is nobody."""
    me = _pointed_to(scene, UP, scene)
    if not me or is_due(me):
        return False
    if not _has_acted(me):
        _pass_over(scene, me.id)
    _point(scene, UP, _pointed_to(me, NEXT, scene))
    return True


@common.step
def _has_acted(me: Character[Any]) -> bool:
    return me.status.wait > 0


@common.step
def _pass_over(scene: Character[Any], who: str) -> None:
    scene.put(PASSED(data=tuple(sorted([*_passed(scene), who]))))
