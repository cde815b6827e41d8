"""For a line of the log that spells out the book's arithmetic, and must stay true when something changes the result."""

from typing import Any, TypeVar

from rulezero.engine.points import About, Point
from rulezero.engine.terms import Sum
from rulezero.names import listing

T = TypeVar("T")


def unchanged(point: Point[Any, T], about: About[Any]) -> T:
    """What a point's own arithmetic gives from the values in force, before anything changes the point itself."""
    with about._holder.run.unobserved():
        return point.book(about)


def changed_to(usual: int, value: int) -> str:
    """What follows an amount that was worked out as `usual`, if `value` is used: ", changed to 5 (ours/tough)".

    Both count as 0 if they are negative.
    """
    if max(0, usual) == max(0, value):
        return ""
    own = _labels(usual)
    causes = [label for label in _labels(value) if label not in own]
    credit = f" ({listing(causes)})" if causes else ""
    return f", changed to {max(0, int(value))}{credit}"


def _labels(value: int) -> list[str]:
    terms = value.terms if isinstance(value, Sum) else ()
    return list(dict.fromkeys(term.label for term in terms if term.label))
