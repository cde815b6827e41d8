"""The mistakes that are easy to make in declaring a game, found when it loads and not in the middle of play."""

from typing import Any

from rulezero.engine.rules.forms import Order
from rulezero.engine.rules.handles import Event
from rulezero.engine.rules.points import About, Declared, Point
from rulezero.engine.rules.rulebook import Rulebook
from rulezero.errors import RuleError


def check_declarations(book: Rulebook) -> None:
    for point in book.points:
        _needs_type(point, point.context, About, "about: kit.About")
        if point.returns is Any:
            raise RuleError(f"the point {point.name} needs the type of its result, like -> int")
    for action in book.actions:
        _needs_type(action, action.form, Order, "order: Attack, where Attack is an Order")
    for reaction in book.reactions:
        _needs_type(reaction, reaction.hints[1], Event, "event: Wounded")
    for each in (*book.points, *book.actions):
        if not each.summary:
            raise RuleError(f"{each.name} needs a docstring, which is how the reference and the help explain it")
    for resource in book.resources:
        if not isinstance(resource.maximum, Point):
            raise RuleError(f"the maximum of the resource {resource.name} must be a point, made with @book.point")


def _needs_type(declared: Declared, given: object, base: type, example: str) -> None:
    if not (isinstance(given, type) and issubclass(given, base)):
        raise RuleError(f"{declared.name} needs a parameter with its type, like {example}")
