"""Taking an action: whether it is legal, whose turn it uses, and delaying it."""

from functools import singledispatch
from typing import Any

from rulezero.engine.rules.forms import Order
from rulezero.engine.rules.rulebook import Action
from rulezero.engine.rules.ruleset import rules_of
from rulezero.engine.state.status import ACTION_END
from rulezero.errors import Reason, Refusal
from rulezero.games.wod.book import EARLY, KEEPS_AIM, REFLEXIVE, TENDS, book
from rulezero.games.wod.conditions import AIMING, BEGUN, DELAYING, SURPRISED, TENDING
from rulezero.games.wod.order import insert, rank, score_of, turn_order
from rulezero.games.wod.rounds import begin_turn, carry_on, fighting
from rulezero.games.wod.sheet import Actor, Character, Sheet
from rulezero.games.wod.wounds import plight, standing
from rulezero.remedies import NEW_FIGHT


class Delay(Order, frozen=True):
    typed_like = "delay, and later: NAME attack"


@singledispatch
def retag(order: Order, sheet: Sheet, tags: frozenset[str]) -> frozenset[str]:
    """An action's tags for one order. An action whose tags depend on its arguments registers here."""
    return tags


@book.step
def _is_up(me: Character) -> bool:
    """Whether a character's part of the turn has started, and they can still take their action."""
    return me.has(BEGUN) and not me.status.wait and turn_order(me) is not None


@book.procedure
def barred(me: Actor, tags: frozenset[str]) -> str | None:
    """Why a character cannot take an action with these tags now."""
    if _is_up(me):
        return None
    if why := plight(me):
        return f"{me} is {why}, and cannot act."
    if REFLEXIVE in tags or not fighting(me.scene) or me.has(DELAYING):
        return None
    if me.has(SURPRISED):
        return f"{me} is surprised, and has no action this turn."
    mine, first = turn_order(me), me.scene.first(turn_order)
    if mine is None or first is None:
        return None
    if mine[0]:
        return Reason(f"A character has one action a turn, and {me} has used it. {first} is up.", public=True)
    if EARLY in tags or rank(me) == rank(first):
        return None
    return Reason(f"{first} is ahead of {me} in the order, and must act or delay first.", public=True)


def unavailable(me: Actor, action: Action[Any, Any, Any]) -> str | None:
    return barred(me, action.tags)


@book.procedure
def take_action(me: Actor, order: Order) -> None:
    """One order from the table, and all that follows until the next."""
    action = rules_of(me).action_for(order)
    tags = retag(order, me.subject, action.tags)
    if reason := barred(me, tags):
        me.refuse(reason)
    if reason := rules_of(me).objection(me, order):
        me.refuse(reason)
    timed = REFLEXIVE not in tags and fighting(me.scene)
    if not timed or _step_up(me, tags):
        action(me, order)
        finish_action(me, tags, timed)
    carry_on(me.scene)


@book.procedure
def _step_up(me: Actor, tags: frozenset[str]) -> bool:
    """Take one's place, after a delay a new one. False if the start of the turn has felled the character."""
    if _is_up(me) and not me.has(DELAYING):
        return True
    if me.has(DELAYING):
        first = me.scene.first(turn_order)
        if EARLY not in tags and first and first.id != me.id:
            insert(me, rank(first) or 0, score_of(first))
        _stop_delaying(me)
    able = standing(me)
    return not begin_turn(me) or standing(me) or not able


@book.step
def _stop_delaying(me: Character) -> None:
    me.remove(DELAYING)
    me.update(wait=0)


@book.step
def finish_action(me: Character, tags: frozenset[str], timed: bool) -> None:
    me.end(ACTION_END)
    if REFLEXIVE not in tags:
        for kind in (kind for kind, tag in ((AIMING, KEEPS_AIM), (TENDING, TENDS)) if tag not in tags):
            me.remove(kind)
    if timed:
        me.update(wait=1)


@book.action(KEEPS_AIM)
def delay(me: Actor, order: Delay) -> None:
    """Let others go first. When the character acts later, their place moves to there."""
    if not fighting(me.scene):
        raise Refusal(Reason("There is no order to delay in.", NEW_FIGHT))
    me.put(DELAYING())
    me.say(f"{me} delays.", public=True)
