"""A pack written in TOML: rules that replace or adjust a point with a formula. It runs no code."""

import json
import re
from collections.abc import Callable, Collection
from typing import Any

from rulezero.engine import catalog
from rulezero.engine.characters import settable
from rulezero.engine.formulas import FLAG, TEXT, Expression, Type
from rulezero.engine.inputs import Inputs, choices, formula_type
from rulezero.engine.reading import Table, whole_number
from rulezero.engine.rules import Amendment, Option, Pack, Rule
from rulezero.engine.ruleset import Ruleset
from rulezero.errors import InputError, RuleError
from rulezero.files.documents import parse
from rulezero.names import key, pick


def slug(name: str) -> str:
    """An id from a name, changed only if it could not be typed as one word."""
    return name if re.fullmatch(r"[\w-]+", name) else key(name).replace("_", "-")


def read_pack(id: str, text: str, place: str) -> Pack:
    table = parse(text, place)
    book = Ruleset(catalog.game(table.text("game"), place))
    pack = Pack(id, book.game.id, table.text("credit", ""))
    for position, written in enumerate(table.items("rules"), start=1):
        _read_rule(table.named(written, "rule", position, by="id"), pack, book)
    table.finish()
    if not pack.rules:
        table.fail("this pack has no rules. Add a [[rules]] table.")
    return pack


def _read_rule(table: Table, pack: Pack, book: Ruleset) -> None:
    try:
        rule = pack.rule(
            slug(table.text("id")),
            table.text("summary"),
            table.text("details", ""),
            table.texts("rulings"),
            table.texts("needs"),
            table.flag("opt_in"),
        )
    except RuleError as error:
        table.fail(str(error))
    options = _options(table.table("options"), rule)
    last, replaces, adjusts = table.flag("last"), table.text("replaces", ""), table.text("adjusts", "")
    written, when = table.get("value"), table.get("when")
    table.finish()
    if bool(replaces) == bool(adjusts) or written is None:
        table.fail('a rule has a value, and either replaces = "POINT" or adjusts = "POINT".')
    points = settable(book)
    point = points[
        pick(
            "rule point",
            replaces or adjusts,
            points,
            table.place,
            f"`rulezero rules points {book.game.id}` lists them.",
        )
    ]
    kind = formula_type(point.returns) or TEXT
    allowed = choices(point.returns, book)
    if adjusts and (number := whole_number(written)) is not None:
        adjusted = f"value {'-' if number < 0 else '+'} {abs(number)}"
        table.fail(f'value: write "{adjusted}" to adjust by that, or "= {number}" to set it.')
    special = options | {"book": Expression(kind, lambda about, value: point.book(about))}
    current = {} if replaces else {"value": Expression(kind, lambda about, value: value)}
    if (
        kind == TEXT
        and isinstance(written, str)
        and re.fullmatch(r"[\w ]+", written)
        and written not in ("book", "value")
    ):
        written = json.dumps(key(written))  # A bare word is the text itself.
    text, formula = _formula(
        table, "value", written, kind, Inputs(book, point.context, special | current, point), allowed
    )
    applies = None
    if when is not None:
        applies = _alone(_formula(table, "when", when, FLAG, Inputs(book, point.context, special, point))[1])
    function = _alone(formula) if replaces else formula
    rule.amendments.append(Amendment(rule.id, point, function, bool(replaces), last, text, applies))


def _alone(formula: Callable[[Any, Any], Any]) -> Callable[[Any], Any]:
    return lambda about: formula(about, None)


def _formula(
    table: Table, name: str, written: object, kind: Type, inputs: Inputs, allowed: Collection[str] = ()
) -> tuple[str, Callable[..., Any]]:
    """A formula in quotes, or a plain value."""
    text = " ".join(written.split()) if isinstance(written, str) else json.dumps(written, default=str)
    try:
        return text.lstrip("= "), inputs.compile(text, kind, allowed)
    except InputError as error:
        table.fail(f"{name}: {error}")


def _options(table: Table, rule: Rule) -> dict[str, Expression]:
    def expression(option: Option[Any]) -> Expression:
        return Expression(formula_type(type(option.default)) or TEXT, lambda about, value: option(about))

    options = {}
    for name in table.names():
        written = table.get(name)
        default: Any = written if isinstance(written, bool | str) else table.number(name)
        options[f"options.{key(name)}"] = expression(rule.option(key(name), default, ""))
    return options
