"""A pack written in TOML: rules that replace or adjust a point with a formula. It runs no code."""

import re
from typing import Any

from rulezero.engine import catalog
from rulezero.engine.amending import read_amendment
from rulezero.engine.formulas import TEXT, Expression
from rulezero.engine.inputs import formula_type
from rulezero.engine.reading import Table
from rulezero.engine.rules import Option, Pack, Rule
from rulezero.engine.ruleset import Ruleset
from rulezero.errors import RuleError
from rulezero.files.documents import parse
from rulezero.names import key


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
    rule.amendments.append(read_amendment(table, rule.id, book, _options(table.table("options"), rule)))


def _options(table: Table, rule: Rule) -> dict[str, Expression]:
    def expression(option: Option[Any]) -> Expression:
        return Expression(formula_type(type(option.default)) or TEXT, lambda about, value: option(about))

    options = {}
    for name in table.names():
        written = table.get(name)
        default: Any = written if isinstance(written, bool | str) else table.number(name)
        options[f"options.{key(name)}"] = expression(rule.option(key(name), default, ""))
    return options
