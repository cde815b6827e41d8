"""A form for any game's sheet or power, and from the form back to the table of keys that a file would have.

No game describes its sheet a second time for this. The keys are learnt by watching the game read one.
"""

import json
import tomllib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec import Struct

from rulezero.engine.characters import read_character
from rulezero.engine.powers import read_power
from rulezero.engine.reading import Key, Table, watched, whole_number, yes_or_no
from rulezero.engine.ruleset import Ruleset
from rulezero.errors import InputError, RulezeroError
from rulezero.names import key, singular

Path = tuple[str | int, ...]
Keys = Mapping[str, Key]

_PROBE = "Probe"
_FREE = Key("list")
_TEXT = Key("text", "")
_ELSEWHERE = ("id", "traits", "experience", "reserve", "squad")
_ROWS = {"tactics": {"when": _TEXT, "do": _TEXT}, "answers": {"topic": _TEXT, "answer": _TEXT, "against": _TEXT}}


class Input(Struct, frozen=True):
    """One key. `name` carries its place and its kind to the browser and back."""

    name: str
    label: str
    kind: str
    text: str
    default: str = ""
    choices: tuple[str, ...] = ()


class Item(Struct, frozen=True):
    place: str
    title: str
    inputs: list[Input]


class Group(Struct, frozen=True):
    """Gear, powers or rows. One may be added by any of the `names`, or as a table. Unless `many`, there is one."""

    label: str
    name: str
    items: list[Item]
    names: tuple[str, ...]
    many: bool
    pairs: bool = False


class Editor(Struct, frozen=True):
    inputs: list[Input]
    traits: dict[str, list[Input]]
    groups: list[Group]


def _survey(read: Callable[[], object]) -> dict[str, Key]:
    """The keys that were asked of the tables called Probe."""
    token = watched.set(tables := list[Table]())
    with suppress(RulezeroError):
        read()
    watched.reset(token)
    probes = [each for each in tables if each.written.get("name") == _PROBE]
    found = {name: kind for each in probes for name, kind in each.keys().items() if kind}
    return {name: found.get(name, _FREE) for each in probes for name in each.keys()}  # noqa: SIM118


@lru_cache(maxsize=32)
def _sheet_keys(rules: Ruleset, kind: str) -> Keys:
    written = {"name": _PROBE} | ({"kind": kind} if kind else {})
    return _survey(lambda: read_character(Table(written, _PROBE), rules))


@lru_cache(maxsize=32)
def _gear_keys(rules: Ruleset, name: str, table: str) -> Keys:
    lines = list(rules.gear[table].values())
    probes = [{"name": "Someone", name: {**line, "name": _PROBE}} for line in (*lines[:1], *lines[-1:])]
    found: dict[str, Key] = {"name": _TEXT}
    for written in probes:
        found = _survey(lambda: read_character(Table(written, _PROBE), rules)) | found  # noqa: B023
    base = {"base": Key("choice", "", tuple(rules.gear[table]))} if "base" in found else {}
    return {"name": _TEXT, **base} | {name: kind for name, kind in found.items() if name != "base"}


@lru_cache(maxsize=32)
def power_keys(rules: Ruleset) -> Keys:
    found = _survey(lambda: read_power(Table({"name": _PROBE}, _PROBE), rules))
    return {**dict.fromkeys(("name", "cost", "duration", "note", "effects")), **found, "when": _TEXT}  # type: ignore[dict-item]


def _literal(value: object) -> str:
    if isinstance(value, Mapping):
        return (
            "{ "
            + ", ".join(f"{json.dumps(name, ensure_ascii=False)} = {_literal(each)}" for name, each in value.items())
            + " }"
        )
    return f"[{', '.join(map(_literal, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


def _shown(value: object) -> str:
    """As plainly as reads back the same: "1, 2" for a list, "soak = 2" for a table, or else as TOML has it."""
    plain = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    for text in (plain, _literal(value)[2:-2].replace('"', "") if isinstance(value, Mapping) else plain):
        with suppress(InputError):
            if _parsed(text) == value or [_parsed(text)] == value == [plain]:
                return text
    return _literal(value)


def _parsed(text: str) -> Any:
    if text.startswith(("[", "{", '"')):
        try:
            return tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            raise InputError(f"{text[:60]} has a bracket or a quote that does not match. Correct it.") from None
    parts = [each.strip() for each in text.split(",") if each.strip()]
    if parts and all(" = " in each for each in parts):
        return {name.strip(): _scalar(value.strip()) for name, _, value in (each.partition(" = ") for each in parts)}
    return [*map(_scalar, parts)] if "," in text else _scalar(text)


def _scalar(text: str) -> object:
    return text if (number := whole_number(text)) is None else number


def _input(path: Path, kind: Key, value: object) -> Input:
    form = kind.kind if kind.kind not in ("list", "table") and not isinstance(value, list | dict) else "free"
    default = "" if kind.default in (None, [], {}) else str(kind.default)
    text = "" if value is None else _shown(value) if form == "free" else str(value)
    if form == "flag":
        text, default = ({True: "yes", False: "no", None: ""}[yes_or_no(each)] for each in (value, kind.default))
    choices = ("yes", "no") if form == "flag" else kind.choices
    text = next((each for each in choices if key(each) == key(text)), text)
    choices += (text,) * bool(choices and text and text not in choices)
    return Input(json.dumps([form, *path]), str(path[-1]).replace("_", " "), form, text, default, choices)


def inputs(path: Path, keys: Keys, written: Mapping[str, Any], skip: Iterable[str] = ()) -> list[Input]:
    """For the keys that the game reads, and for any others that are there."""
    own = {key(name): name for name in written}
    known = {own.get(key(name), name): kind or _FREE for name, kind in keys.items()}
    skipped = set(map(key, skip))
    names = [name for name in {**known, **written} if key(name) not in skipped]
    return [_input((*path, name), known.get(name, _FREE), written.get(name)) for name in names]


def _group(name: str, value: object, keys: Keys, names: Iterable[str], many: bool, plain: str = "name") -> Group:
    items = []
    for n, each in enumerate(value if isinstance(value, list) else [] if value is None else [value]):
        path: Path = (name, n) if many else (name,)
        if isinstance(each, Mapping):
            title = str(each.get("name") or each.get("base") or "New") if "name" in keys else ""
            items.append(Item(json.dumps(path), title, inputs(path, keys, each)))
        else:
            own = Input(json.dumps(["text", *path]), plain, "text", str(each))
            items.append(Item(json.dumps(path), "", [own]))
    return Group(name.replace("_", " "), name, items, tuple(names), many)


def _pairs(name: str, value: Mapping[str, Any]) -> Group:
    items = [Item(json.dumps([name, each]), "", [_input((name, each), _FREE, value[each])]) for each in value]
    return Group(name.replace("_", " "), name, items, (), True, pairs=True)


def sheet_editor(written: Mapping[str, Any], rules: Ruleset, new: bool) -> Editor:
    own = {key(name): name for name in written}
    keys = dict(_sheet_keys(rules, "")) | dict(_sheet_keys(rules, str(written.get(own.get("kind", "kind"), ""))))
    groups = {}
    for name, kind in keys.items():
        spelt = own.get(key(name), name)
        value = written.get(spelt)
        if table := next((each for each in rules.gear if singular(each) == singular(name)), None):
            many = kind is not _FREE and kind.kind == "list"
            groups[name] = _group(spelt, value, _gear_keys(rules, name, table), rules.gear[table], many)
        elif name == "powers" or (name in rules.game.power_keys and value):
            groups[name] = _group(spelt, value, power_keys(rules), rules.library, True)
        elif name in _ROWS and (isinstance(value, list) or value is None):
            groups[name] = _group(spelt, value, _ROWS[name], (), True, "do")
        elif kind.kind == "table" and name != "traits" and isinstance(value, Mapping | None):
            groups[name] = _pairs(spelt, value or {})
    keys = {"name": _TEXT} | keys | ({"count": Key("number")} if new else {})
    plain = inputs((), keys, written, [*groups, *_ELSEWHERE, *rules.game.power_keys])
    ordered = sorted(groups.values(), key=lambda each: (each.pairs, each.label in _ROWS, each.label == "powers"))
    return Editor(plain, _traits(own.get("traits", "traits"), written, rules), ordered)


def _traits(place: str, written: Mapping[str, Any], rules: Ruleset) -> dict[str, list[Input]]:
    keys = {
        name: Key("number", each.default if isinstance(each.default, int) else None)
        for name, each in rules.traits.items()
    }
    groups: dict[str, list[Input]] = {}
    for each in inputs((place,), keys, written.get(place) or {}):
        trait = rules.traits.get(key(each.label))
        groups.setdefault(trait.group if trait else "Under other rules", []).append(each)
    return groups


def _put(written: Any, path: Path, value: object) -> None:
    """None removes a key. A list is grown as far as its place."""
    first, *rest = path
    if isinstance(first, int):
        written.extend([None] * (first + 1 - len(written)))
    elif not isinstance(written, dict):
        raise TypeError
    if rest:
        inner: object = [] if isinstance(rest[0], int) else {}
        known = written[first] if isinstance(first, int) else written.get(first)
        written[first] = known if isinstance(known, type(inner)) else inner
        _put(written[first], tuple(rest), value)
    else:
        written[first] = value


def _pruned(value: Any, empty: tuple[object, ...]) -> Any:
    if isinstance(value, dict):
        return {name: kept for name, each in value.items() if (kept := _pruned(each, empty)) not in empty}
    return [kept for each in value if (kept := _pruned(each, empty)) not in empty] if isinstance(value, list) else value


def _value(kind: str, text: str) -> object:
    if not text:
        return None
    return (
        _parsed(text)
        if kind == "free"
        else yes_or_no(text)
        if kind == "flag"
        else _scalar(text)
        if kind == "number"
        else text
    )


def read_editor(
    fields: Iterable[tuple[str, str]], before: Mapping[str, Any], change: Mapping[str, str]
) -> dict[str, Any]:
    """What a form now says, with the keys of `before` that it does not show.

    `change` may `remove` a place, or `add` to one by what is under "new" and that place; then blanks are kept.
    """
    written: dict[str, Any] = {
        name: value for name, value in before.items() if key(name) in _ELSEWHERE and key(name) != "traits"
    }
    try:
        for name, text in fields:
            if name.startswith("["):
                kind, *path = json.loads(name)
                if any(isinstance(each, int) and not 0 <= each < 1_000 for each in path):
                    raise ValueError
                _put(written, tuple(path), _value(kind, text.strip()))
        if place := change.get("remove"):
            _put(written, tuple(json.loads(place)), None)
        if place := change.get("add"):
            name, how = json.loads(place)
            _add(written, name, how, change)
    except (ValueError, TypeError, AttributeError):
        raise InputError("This form is out of date. Load the page again.") from None
    drafting = change.get("add") or change.get("remove")
    pruned: dict[str, Any] = _pruned(written, (None,) if drafting else (None, {}, []))
    return pruned


def _add(written: dict[str, Any], name: str, how: str, change: Mapping[str, str]) -> None:
    """`how` is "pair", or else "name" or "table", with an "s" where there can be many."""
    text = change.get(f"new {name}", "").strip()
    if how in ("pair", "name", "names") and not text:
        raise InputError("Type or choose what to add first.")
    if how == "pair":
        _put(written, (name, text), _value("free", change.get(f"value {name}", "").strip() or "1"))
        return
    item = text if how.startswith("name") else {"name": text} if text else {}
    _put(written, (name, len(written.get(name) or ())) if how.endswith("s") else (name,), item)
