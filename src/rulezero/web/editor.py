"""A form for any game's sheet or power, and from the form back to the table of keys that a file would have."""

import json
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct

from rulezero.engine.reading import Key, whole_number, yes_or_no
from rulezero.engine.ruleset import Ruleset
from rulezero.errors import InputError
from rulezero.names import key, singular
from rulezero.web.survey import FREE, Keys, holds_many, item_keys, power_keys, sheet_keys, usual_totals

Path = tuple[str | int, ...]

_FIRST = ("name", "side", "kind", "count", "dice", "hidden")
_ELSEWHERE = ("id", "traits", "experience", "reserve", "squad")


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
    """Gear, powers or rows. One may be added by any of the `names`, or as a table. Unless `many`, there is one.

    `usual` are pairs that are offered before they are there.
    """

    label: str
    name: str
    items: list[Item]
    names: tuple[str, ...]
    many: bool
    pairs: bool = False
    usual: tuple[Input, ...] = ()

    @property
    def adding(self) -> str:
        """How what is typed in its box is added."""
        return "pair" if self.pairs else "names" if self.many else "name"


class Editor(Struct, frozen=True):
    """The `rare` groups are those that are empty, and neither powers nor the gear that most characters have."""

    first: list[Input]
    inputs: list[Input]
    traits: dict[str, list[Input]]
    groups: list[Group]
    rare: list[Group]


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
    return number if (number := whole_number(text)) is not None and str(number) == text else text


def _input(path: Path, kind: Key, value: object) -> Input:
    form = kind.kind if kind.kind not in ("list", "table", FREE.kind) and not isinstance(value, list | dict) else "free"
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
    known = {own.get(key(name), name): kind for name, kind in keys.items()}
    skipped = set(map(key, skip))
    names = [name for name in {**known, **written} if key(name) not in skipped]
    return [_input((*path, name), known.get(name, FREE), written.get(name)) for name in names]


def _group(name: str, value: object, keys: Keys, names: Iterable[str], many: bool, plain: str = "name") -> Group:
    items = []
    for n, each in enumerate(value if isinstance(value, list) else [] if value is None else [value]):
        path: Path = (name, n) if many or isinstance(value, list) else (name,)
        if isinstance(each, Mapping):
            title = str(each.get("name") or each.get("base") or "New") if "name" in keys else ""
            items.append(Item(json.dumps(path), title, inputs(path, keys, each)))
        else:
            own = Input(json.dumps(["text", *path]), plain, "text", str(each))
            items.append(Item(json.dumps(path), "", [own]))
    return Group(name.replace("_", " "), name, items, tuple(names), many)


def _pairs(name: str, value: Mapping[str, Any], usual: Iterable[str]) -> Group:
    items = [Item(json.dumps([name, each]), "", [_input((name, each), FREE, value[each])]) for each in value]
    offered = tuple(_input((name, each), FREE, None) for each in usual if each not in map(key, value))
    return Group(name.replace("_", " "), name, items, (), True, pairs=True, usual=offered)


def _group_for(name: str, spelt: str, kind: Key, value: object, rules: Ruleset) -> Group | None:
    many = holds_many(rules, name)
    if gear := next((each for each in rules.gear if singular(each) == singular(name)), None):
        return _group(spelt, value, item_keys(rules, name, gear), rules.gear[gear], many)
    if name == "powers" or name in rules.game.power_words:
        return _group(spelt, value, power_keys(rules), rules.library, True) if value or name == "powers" else None
    if name in _ELSEWHERE or kind.kind in ("text", "number", "flag", "choice") or (many and isinstance(value, Mapping)):
        return None
    if len(keys := item_keys(rules, name)) > 1:
        return _group(spelt, value, keys, (), many, next(iter(keys)))
    usual = usual_totals(rules) if name == "totals" else ()
    return _pairs(spelt, value or {}, usual) if kind.kind == "table" and isinstance(value, Mapping | None) else None


def sheet_editor(written: Mapping[str, Any], rules: Ruleset, new: bool) -> Editor:
    own = {key(name): name for name in written}
    keys = {**sheet_keys(rules, ""), **sheet_keys(rules, str(written.get(own.get("kind", "kind"), "")))}
    keys |= {"count": Key("number")} if new or "count" in own else {}
    groups = {
        name: group
        for name, kind in keys.items()
        for spelt in [own.get(key(name), name)]
        if (group := _group_for(name, spelt, kind, written.get(spelt), rules))
    }
    plain = {
        key(each.label): each for each in inputs((), keys, written, [*groups, *_ELSEWHERE, *rules.game.power_words])
    }
    first = [plain.pop(name) for name in _FIRST if name in plain]
    gear_first = sorted(groups.items(), key=lambda pair: (not pair[1].names or pair[0] == "powers", pair[1].pairs))
    lists = [each for name, each in gear_first if each.names and each.many and name != "powers"]
    rare = [
        each
        for name, each in gear_first
        if not (each.items or name == "powers") and (not each.names or each in lists[1:])
    ]
    usual = [each for _, each in gear_first if each not in rare]
    return Editor(first, list(plain.values()), _traits(own.get("traits", "traits"), written, rules), usual, rare)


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

    `change` may `remove` a place, or `add` to one; then blanks are kept. Whatever is typed under "new" and a place is
    added there whichever button was pressed, in the way that is under "how".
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
        typed = [name.removeprefix("new ") for name, text in change.items() if name.startswith("new ") and text.strip()]
        adding = {name: change[f"how {name}"] for name in typed if f"how {name}" in change}
        for name, how in (adding | dict([json.loads(change["add"])] if change.get("add") else [])).items():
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
