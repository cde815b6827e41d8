"""A TOML rule's actions and triggers in words, for `help`, `rules show` and the handout."""

from collections.abc import Mapping

from rulezero.engine.reading import Table
from rulezero.names import listing, title

_SIMPLE = {
    "harm": "takes {harm} {type} damage",
    "heal": "heals {heal} {type} damage",
    "add": "gains the condition {add}",
    "remove": "loses the condition {remove}",
    "gain": "gains {amount} {gain}",
    "lose": "loses {amount} {lose}",
    "attack": "makes a plain attack on the {attack}",
}
_WHO = {"self": "the character", "allies": "each ally", "enemies": "each enemy"}
_BRANCHES = {"success": "on a success", "failure": "on a failure", "yes": "if yes", "no": "if no", "then": "then"}


def _written(table: Table, name: str, default: str = "") -> str:
    """A formula is marked as code."""
    text = " ".join(str(default if (value := table.get(name)) is None else value).split())
    is_formula = name in ("harm", "heal", "amount", "when", "dice", "difficulty") and not text.isdecimal()
    return f"`{text}`" if text and is_formula else text


def limits_told(only: Mapping[str, frozenset[str]]) -> str:
    return "".join(f" for the {kind} {listing(sorted(map(title, names)), 'or')}" for kind, names in only.items())


def deeds_told(owner: Table, name: str) -> str:
    return listing(filter(None, (_deed(Table(each, "")) for each in owner.items(name)))) if owner.items(name) else ""


def _deed(table: Table) -> str:
    who, when = _written(table, "who", "self"), _written(table, "when")
    if verb := next(filter(table.has, _SIMPLE), None):
        known = {each: _written(table, each, "1" * (each == "amount")) for each in (verb, "type", "amount")}
        what = _SIMPLE[verb].format_map(known) + f" ({_written(table, 'lasts')})" * table.has("lasts")
    elif table.has("roll"):
        what = roll_told(table)
    elif table.has("ask"):
        what = f'waits on the GM\'s call, "{_written(table, "ask")}"{_branches(table)}'
    else:
        return f'the log says "{_written(table, "say")}"' + f" if {when}" * bool(when)
    return " ".join(f"{_WHO.get(who, f'the {who}')} {what}{f' if {when}' * bool(when)}".split())


def roll_told(table: Table) -> str:
    dice, difficulty = _written(table, "dice"), _written(table, "difficulty")
    more = f" with {dice} more dice" * bool(dice) + f" at difficulty {difficulty}" * bool(difficulty)
    return f"rolls {_written(table, 'roll')}{more}{_branches(table)}"


def _branches(table: Table) -> str:
    told = [f"{lead}, {deeds_told(table, name)}" for name, lead in _BRANCHES.items() if table.items(name)]
    return f" ({'; '.join(told)})" if told else ""
