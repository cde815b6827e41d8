"""What any game's turn asks of an order: its tags, and whether the rules allow it."""

from functools import singledispatch
from typing import Any

from rulezero.engine.rules.forms import Order
from rulezero.engine.rules.handles import Actor, Holder
from rulezero.engine.rules.ruleset import rules_of

REFLEXIVE = "reflexive"
"""The tag of an action that takes no turn, and can be done at any time."""


@singledispatch
def retag(order: Order, sheet: Any, tags: frozenset[str]) -> frozenset[str]:
    """An action's tags for one order. An action whose tags depend on its arguments registers here."""
    return tags


def tags_of(me: Actor[Any], order: Order) -> frozenset[str]:
    return retag(order, me.subject, rules_of(me).action_for(order).tags)


def cannot_act(me: Holder[Any], plight: str) -> str | None:
    return f"{me} is {plight}, and cannot act." if plight else None


def refuse_if(me: Holder[Any], reason: str | None) -> None:
    if reason:
        me.refuse(reason)


def objection_to(me: Actor[Any], order: Order) -> str | None:
    """What the first of the action's checks has against an order."""
    return rules_of(me).objection(me, order)
