"""All that a pack's author imports, beside the game's own module."""

from rulezero.dice.pools import Die, Pool, Roll
from rulezero.engine.forms import Arg, Form, Order, character
from rulezero.engine.handles import Event
from rulezero.engine.rules import Pack
from rulezero.engine.sheets import Trait
from rulezero.engine.status import Condition, Effect
from rulezero.engine.terms import Sum, Term, total
from rulezero.errors import Refusal

__all__ = [
    "Arg",
    "Condition",
    "Die",
    "Effect",
    "Event",
    "Form",
    "Order",
    "Pack",
    "Pool",
    "Refusal",
    "Roll",
    "Sum",
    "Term",
    "Trait",
    "character",
    "total",
]
