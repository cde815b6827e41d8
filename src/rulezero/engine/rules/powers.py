"""Charms, Combos, talents, Merits and spells, as one kind of thing that is paid for and runs out."""

from typing import Any

from msgspec import Struct

from rulezero.engine.rules.common import RUNNING
from rulezero.engine.rules.costs import Cost, cost_text, pay
from rulezero.engine.rules.handles import Character
from rulezero.engine.rules.points import Step
from rulezero.engine.rules.rulebook import Amendment
from rulezero.engine.rules.scope import Scope
from rulezero.engine.state.status import ACTION_END, CHAPTER_END, ROLL_END, SCENE_END, STORY_END, TURN_START
from rulezero.errors import Refusal

INSTANT, PERMANENT, TIMED = "instant", "permanent", "timed"


ENDINGS = {
    "roll": ROLL_END,
    "action": TURN_START,
    "scene": SCENE_END,
    "chapter": CHAPTER_END,
    "story": STORY_END,
    "indefinite": "",
}
"""How long something lasts, and the moment that it then lasts until. "action" is until the next one."""


class Power(Struct, frozen=True, eq=False, kw_only=True):
    """A game may subclass it. A timed one lasts for `length` of the game's units of time."""

    name: str
    cost: Cost
    duration: str
    length: int | None
    note: str
    amendments: tuple[Amendment, ...]
    entries: tuple[tuple[str, Any], ...] = ()
    """The keys that house rules have added."""


def powers_of(scope: Scope) -> list[str]:
    """The options of a field that names a power."""
    return [name for name, power in scope.subject.powers.items() if power.duration != PERMANENT]


def is_running(me: Character[Any], name: str) -> bool:
    return any(effect.label == name for effect in me.status.all(RUNNING))


@Step
def use_power(me: Character[Any], name: str, cost: Cost | None = None, until: str = ACTION_END) -> None:
    """Pay for a power, or pay `cost` instead, and start it. The effects of an instant one last `until` this moment."""
    power = me.subject.powers.get(name)
    if power is None:
        raise Refusal(f"{me} does not have {name}.")
    if power.duration == PERMANENT:
        raise Refusal(f"{name} is permanent, and always counts.")
    if power.duration != INSTANT and is_running(me, name):
        raise Refusal(f"{name} is already running. Leave it out.")
    cost = power.cost if cost is None else cost
    receipt = pay(me, cost)
    me.run.power_used(me.subject, name)
    if power.duration != INSTANT:
        amount = next((amount for _, amount in cost), 0)
        me.add(
            RUNNING(label=name, value=amount, data=receipt, left=power.length, until=ENDINGS.get(power.duration, ""))
        )
    elif power.amendments:
        me.put(RUNNING(label=name, until=until))
    price = f" for {cost_text(cost)}" if cost else ""
    me.say(f"{me} uses {name}{price}. {power.note}".strip(), f"{me} uses {name}.")
