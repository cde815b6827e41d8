"""What the games' sheets and cards have in common."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rulezero.engine.rules.game import Caption
from rulezero.engine.rules.points import About, Point
from rulezero.names import key

Derived = Iterator[tuple[str, Point[Any, Any], Any]]
"""The numbers of a sheet: a name for each, its point, and what to ask the point about."""

HEADINGS = {
    "Init": Caption("Init", "Initiative"),
    "Pen": Caption("Penalty", "The dice that wounds take away"),
    "WP": Caption("WP", "The Willpower that is left"),
    "At": Caption("Place", "Where they stand on the line, in yards", is_place=True),
}


def shown(about: About[Any], *points: Point[Any, Any]) -> Derived:
    return ((point.name, point, about) for point in points)


def for_other_weapons(about: Any, with_weapon: Callable[[Any, Any], Any], points: Iterable[Point[Any, Any]]) -> Derived:
    """These points again for each weapon on the sheet but the one in hand. `with_weapon` makes their context."""
    for weapon in about.subject.weapons:
        if weapon != about.weapon:
            for point in points:
                yield f"{key(weapon.name)}_{point.name}", point, with_weapon(about, weapon)
