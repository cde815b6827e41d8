"""Reading a unit from its commander's sheet."""

import json
from functools import lru_cache
from typing import Any, get_args

from rulezero.engine.characters import read_character
from rulezero.engine.reading import Table, rewritten
from rulezero.engine.ruleset import Ruleset
from rulezero.games.exalted2.sheet import Formation, Sheet, Unit

LEAST_DRILL = {"unordered": 0, "relaxed": 1, "skirmish": 2, "close": 2}
_MOST_KINDS = 20


def read_unit(table: Table, commander: str, rules: Ruleset) -> Unit:
    members = tuple(_kind(table, each, n, rules) for n, each in enumerate(table.items("members", _MOST_KINDS), start=1))
    drill = table.number("drill", 1, low=0, high=10)
    formation: Any = table.choice("formation", get_args(Formation), "relaxed" if drill else "unordered")
    unit = Unit(
        name=table.text("name", "") or f"{commander}'s unit",
        owner=commander,
        members=members,
        size=table.number("magnitude", low=1, high=20) if table.has("magnitude") else 0,
        drill=drill,
        might=table.number("might", 0, low=0, high=10),
        formation=formation,
        relays=table.number("relays", low=0) if table.has("relays") else None,
        fearless=table.flag("fearless", bool(members) and all(each.fearless for each, _ in members)),
        written=json.dumps(table.written, default=str),
    )
    table.finish()
    if not members or (unit.heads < 2 and not unit.size):
        table.fail("a unit needs two members or more, like members = [{ count = 200, traits = { ... } }].")
    if drill < LEAST_DRILL[formation]:
        table.fail(f"{formation} formation needs Drill {LEAST_DRILL[formation]}. Raise drill, or choose another.")
    return unit


def _kind(unit: Table, written: object, position: int, rules: Ruleset) -> tuple[Sheet, int]:
    """One kind of member is written as any character is, with a head count, and is a mortal unless it says."""
    table = Table(written, f"{unit.place}: members {position}")
    if table.has("unit"):
        table.fail("members lead no unit of their own. Make their commander a character of the fight.")
    named = rewritten(table.written, count=None, name=table.text("name", "troops"), kind=table.text("kind", "mortal"))
    sheet, _ = read_character(Table(named, table.place), rules)
    assert isinstance(sheet, Sheet)
    return sheet, table.number("count", 1, low=1)


@lru_cache(maxsize=256)
def as_written(text: str, owner: str, rules: Ruleset) -> Unit:
    """A unit that is led by someone other than its owner."""
    return read_unit(Table(json.loads(text), owner), owner, rules)


def detachment(unit: Unit, name: str, magnitude: int) -> str:
    """Part of a unit, as it would be written."""
    return json.dumps({**rewritten(json.loads(unit.written), name=name, magnitude=None), "magnitude": magnitude})
