"""How each kind of creature heals, and reading a sheet's own way of it."""

import re
from collections.abc import Mapping

from msgspec import Struct

from rulezero.engine.events import DAY, HOUR, MINUTE, MONTH, WEEK
from rulezero.engine.reading import Table
from rulezero.games.wod.book import TURN
from rulezero.games.wod.gear import DAMAGE_TYPES
from rulezero.names import count, listing

_UNITS = {"month": MONTH, "week": WEEK, "day": DAY, "night": DAY, "hour": HOUR, "minute": MINUTE, "turn": TURN}


class Recovery(Struct, frozen=True):
    """How one type of wound heals: `alone` in so many seconds, or `heals` wounds for `cost`, which `takes` seconds.

    With `alone` at 0 it never heals by itself, and with `cost` at 0 it cannot be paid for.
    """

    alone: int = 0
    cost: int = 0
    takes: int = 0
    heals: int = 1


Healing = tuple[Recovery, ...]
"""For bashing, lethal and aggravated wounds."""

MORTAL: Healing = (Recovery(15 * MINUTE), Recovery(2 * DAY), Recovery(WEEK))
HEALING: dict[str, Healing] = {
    "vampire": (Recovery(cost=1, heals=2), Recovery(cost=1), Recovery(cost=5, takes=2 * DAY)),
    "werewolf": (Recovery(TURN), Recovery(15 * MINUTE, cost=1), Recovery(WEEK)),
}
ENERGIES = {"vampire": "Vitae", "werewolf": "Essence"}


def spoken(seconds: int) -> str:
    """A time in the largest unit that it is a whole number of."""
    unit = next((unit for unit, length in _UNITS.items() if seconds % length == 0), "second")
    return count(seconds // _UNITS.get(unit, 1), unit)


def read_time(table: Table, name: str, default: int, nothing: str) -> int:
    """Seconds, from text like "2 days". `nothing` is the word for 0."""
    if not (text := table.text(name, "").lower()) or text == nothing:
        return 0 if text else default
    match = re.fullmatch(r"([1-9][0-9]{0,3}|an?|one) ?([a-z]+?)s?", text)
    if not match or match[2] not in _UNITS:
        units = listing([f"{unit}s" for unit in reversed(_UNITS)], "or")
        table.fail(f'{name} is "{nothing}", or a number of {units}, like "2 days"; not "{text}".')
    return (int(match[1]) if match[1].isdecimal() else 1) * _UNITS[match[2]]


def read_healing(table: Table, usual: Healing) -> Healing:
    found = tuple(_recovery(table, name, each) for name, each in zip(DAMAGE_TYPES.values(), usual, strict=True))
    table.finish()
    return found


def _recovery(owner: Table, name: str, usual: Recovery) -> Recovery:
    if not isinstance(owner.get(name), Mapping):
        return Recovery(read_time(owner, name, usual.alone, "never"), usual.cost, usual.takes, usual.heals)
    table = owner.table(name)
    recovery = Recovery(
        read_time(table, "alone", usual.alone, "never"),
        table.number("cost", usual.cost, low=0),
        read_time(table, "takes", usual.takes, "no time"),
        table.number("heals", usual.heals, low=1),
    )
    table.finish()
    return recovery
