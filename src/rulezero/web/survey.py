"""The keys that a game's sheets, gear and powers can have, learnt by watching the game read them.

No game or pack describes its keys a second time for the editor.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from rulezero.engine.amending import settable
from rulezero.engine.characters import anyone, read_character, sheet_report
from rulezero.engine.powers import read_power
from rulezero.engine.reading import Key, Table, watched
from rulezero.engine.ruleset import Ruleset
from rulezero.errors import RulezeroError

Keys = Mapping[str, Key]

FREE = Key("anything")
TEXT = Key("text", "")
_PROBE = "Probe"
_MOST_REQUIRED = 12


def _asked(probe: dict[str, Any], read: Callable[[], object]) -> dict[str, Key]:
    """What reading asks of a table, or of copies of it. Each key that it turns out to need is filled in."""
    found: dict[str, Key] = {}
    for _ in range(_MOST_REQUIRED):
        token = watched.set(tables := list[Table]())
        with suppress(RulezeroError):
            read()
        watched.reset(token)
        for table in (each for each in tables if each.written is probe or each.written.get("name") == _PROBE):
            found |= {name: kind or found.get(name, FREE) for name, kind in table.asked().items()}
        needed = {name: kind for name, kind in found.items() if kind is not FREE and kind.default is None}
        if not needed.keys() - probe.keys():
            break
        for name, kind in needed.items():
            probe.setdefault(name, _PROBE if name == "name" else next(iter(kind.choices), "1"))
    return found


@lru_cache(maxsize=64)
def sheet_keys(rules: Ruleset, kind: str) -> Keys:
    probe: dict[str, Any] = {"kind": kind} if kind else {}
    return _asked(probe, lambda: read_character(Table(probe, _PROBE), rules))


@lru_cache(maxsize=256)
def holds_many(rules: Ruleset, name: str) -> bool:
    sheet = Table({"name": "Someone", name: []}, _PROBE)
    with suppress(RulezeroError):
        read_character(sheet, rules)
    return (sheet.asked().get(name) or FREE).kind == "list"


def _agreed(one: Key, other: Key) -> Key:
    """A default that follows from an item's other keys is none to show."""
    return other if one.default == other.default else other._replace(default=None)


@lru_cache(maxsize=256)
def item_keys(rules: Ruleset, name: str, gear: str = "") -> Keys:
    """Of a table under this key of a sheet. There are none if what is there is no table, or has names of its own."""
    lines = list(rules.gear[gear].values()) if gear else []
    found: dict[str, Key] = {}
    for probe in [{**line, "name": _PROBE} for line in (*lines[:1], *lines[-1:])] or [{}]:
        sheet = Table({"name": "Someone", name: [probe] if holds_many(rules, name) else probe}, _PROBE)
        asked = _asked(probe, lambda: read_character(sheet, rules))  # noqa: B023
        found |= {name: _agreed(found.get(name, kind), kind) for name, kind in asked.items()}
    if "base" in found and gear:
        found["base"] = Key("choice", "", tuple(rules.gear[gear]))
    return {each: found[each] for each in ("name", "base") if each in found} | found


@lru_cache(maxsize=32)
def power_keys(rules: Ruleset) -> Keys:
    probe: dict[str, Any] = {}
    found = _asked(probe, lambda: read_power(Table(probe, _PROBE), rules))
    found.pop("reminder", None)  # Another name for the note.
    return dict.fromkeys(("name", "cost", "duration", "note", "effects", "when"), FREE) | found | {"when": TEXT}


@lru_cache(maxsize=32)
def usual_totals(rules: Ruleset) -> tuple[str, ...]:
    """The points that anyone's sheet shows, which are those that a stat block gives."""
    shown = sheet_report(rules, anyone(rules)).explanations.values()
    return tuple(dict.fromkeys(each.name for each in shown if each.name in settable(rules)))
