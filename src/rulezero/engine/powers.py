"""Powers: Charms, Combos, talents, Merits and spells, as one kind of user's data that is paid for and runs out."""

import re
from typing import Any

from msgspec import Struct

from rulezero.engine.amending import effect_tables, read_amendment
from rulezero.engine.common import RUNNING
from rulezero.engine.costs import Cost, cost_text, pay, read_cost
from rulezero.engine.forms import Scope
from rulezero.engine.handles import Character
from rulezero.engine.points import Step
from rulezero.engine.reading import Table
from rulezero.engine.rules import Amendment
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.status import ACTION_END, CHAPTER_END, ROLL_END, SCENE_END, STORY_END, TURN_START
from rulezero.errors import Refusal
from rulezero.names import key, pick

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


def read_duration(table: Table, name: str, rules: Ruleset, default: str, *more: str) -> tuple[str, int | None]:
    """One of `ENDINGS` or of `more`, or else "timed" and so many of the game's units of time."""
    unit = rules.game.time_unit
    text = re.sub(r"^(one|an?|1|the) (?=roll|action|scene|chapter|story)", "", table.text(name, default).lower())
    if timed := re.fullmatch(rf"([1-9][0-9]{{0,5}}|one)( {unit}s?)?", text):
        return TIMED, 1 if timed[1] == "one" else int(timed[1])
    return pick(name, text, (*more, *ENDINGS, f"10 {unit}s"), table.place), None


def read_powers(table: Table, rules: Ruleset) -> dict[str, Power]:
    found: dict[str, Power] = {}
    for name in ("powers", *rules.game.power_keys):
        for position, written in enumerate(table.items(name), start=1):
            if isinstance(written, str):
                hint = f'Add it to the library as [[powers]], or write it here: {{ name = "{written}", cost = "..." }}.'
                written = rules.library[pick("power in the library called", written, rules.library, table.place, hint)]
            power = read_power(table.named(written, name.removesuffix("s"), position), rules)
            if found.setdefault(key(power.name), power) is not power:
                table.fail(f'two {name} are called "{power.name}". Rename one.')
    return {power.name: power for power in found.values()}


def read_power(table: Table, rules: Ruleset) -> Power:
    power = rules.game.read_power(table, _read_power(table, rules), rules)
    table.finish()
    return power


def _read_power(table: Table, rules: Ruleset) -> Power:
    name, cost = table.text("name"), read_cost(table, "cost", rules)
    amendments = tuple(read_amendment(each, name, rules, {}) for each in effect_tables(table))
    usual = PERMANENT if amendments and not cost else INSTANT
    duration, length = read_duration(table, "duration", rules, usual, INSTANT, PERMANENT)
    note = table.text("note", "") or table.text("reminder", "")
    return Power(name=name, cost=cost, duration=duration, length=length, note=note, amendments=amendments)


def powers_of(scope: Scope) -> list[str]:
    """The options of a field that names a power."""
    return [name for name, power in scope.subject.powers.items() if power.duration != PERMANENT]


def is_running(me: Character[Any], name: str) -> bool:
    return any(effect.label == name for effect in me.status.all(RUNNING))


@Step
def use_power(me: Character[Any], name: str, cost: Cost | None = None, until: str = ACTION_END) -> None:
    """Pay for a power, or pay `cost` instead, and start it. The effects of an instant one last `until` this moment."""
    if (power := me.subject.powers.get(name)) is None or power.duration == PERMANENT:
        raise Refusal(f"{name} is permanent, and always counts." if power else f"{me} does not have {name}.")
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
