"""From a character as written to a sheet under the rules in force, and from a sheet to its explained numbers."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from rulezero import limits
from rulezero.engine import trace
from rulezero.engine.amending import settable
from rulezero.engine.formulas import FLAG, LIST, NUMBER
from rulezero.engine.inputs import choices, formula_type
from rulezero.engine.play import Asking, Play
from rulezero.engine.points import Point
from rulezero.engine.powers import read_powers
from rulezero.engine.ratings import read_entries, read_traits
from rulezero.engine.reading import Table
from rulezero.engine.rules import Amendment
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Fixed, Panel, Sheet, Tactic
from rulezero.engine.standing import read_answers
from rulezero.engine.status import Status
from rulezero.engine.trace import Explanation, Value
from rulezero.names import key, listing, pick


class Seat(Struct, frozen=True, omit_defaults=True):
    """How a character is played, as opposed to what they are."""

    typed: bool = False
    asking: Asking = "choices"
    reserve: bool = False
    position: int = 0
    hidden: bool = False


class SheetReport(Struct, frozen=True):
    """`derived` holds plain values, and `explanations` the working of each under the same key.

    `groups` has the traits again, under the headings that a sheet shows them by.
    """

    name: str
    side: str
    traits: dict[str, int]
    derived: dict[str, Value]
    explanations: dict[str, Explanation]
    panels: tuple[Panel, ...]
    groups: dict[str, dict[str, int]] = {}


def read_character(
    table: Table, rules: Ruleset, ratings: Mapping[str, int] | None = None, overrides: Mapping[str, Value] | None = None
) -> tuple[Sheet, Seat]:
    """`ratings` and `overrides` are the GM's changes to the traits and the points of what is written."""
    name = table.text("name")
    if not key(name):
        table.fail("a name needs a letter or a digit in it.")
    fixed = {name: Fixed(value, trace.SHEET) for name, value in _totals(table.table("totals"), rules).items()}
    traits, conversions = read_traits(table.table("traits"), rules, name, ratings or {})
    asking: Any = table.choice("ask", get_args(Asking), "choices")
    typed = table.choice("dice", ("rolled", "typed"), "rolled") == "typed"
    seat = Seat(typed, asking, table.flag("reserve"), table.number("position", 0), table.flag("hidden"))
    table.text("notes", "")
    base = Sheet(
        id=key(table.text("id", "")) or key(name),
        name=name,
        side=table.text("side", "") or table.text("squad", "") or name,
        traits=traits,
        fixed=fixed | {name: Fixed(value, trace.GM) for name, value in (overrides or {}).items()},
        squad=table.text("squad", ""),
        experience=sum(amount for amount, _ in ledger(table)),
        powers=read_powers(table, rules),
        answers=read_answers(table, rules),
        tactics=_tactics(table),
        conversions=conversions,
    )
    sheet = rules.game.read_sheet(table, base, rules)
    own_ratings = {name: rating for name, rating in (ratings or {}).items() if name in sheet.own_traits}
    sheet = replace(sheet, entries=read_entries(table, rules), traits=sheet.traits.with_ratings(own_ratings))
    for stray in map(key, table.unread()):
        if stray in rules.traits:
            table.fail(f'"{stray}" is a trait. Put it in the traits: traits = {{ {stray} = {table.get(stray)} }}.')
        if stray in ("game", "rules", "without", "options", "title"):
            table.fail(f'"{stray}" is for the whole file. Move it above the first [[characters]].')
    table.finish()
    return sheet, seat


def _tactics(table: Table) -> tuple[Tactic, ...] | None:
    """Only their shape is checked here, since what they name may belong to rules that are switched off."""
    rows = [each if isinstance(each, Mapping) else {"do": each} for each in table.items("tactics")]
    tables = [Table(each, f"{table.place}: tactic {n}") for n, each in enumerate(rows, start=1)]
    tactics = tuple(Tactic(each.text("do"), each.text("when", "true")) for each in tables)
    for each in tables:
        each.finish()
    return tactics if table.has("tactics") else None


def anyone(rules: Ruleset, name: str = "Someone") -> Sheet:
    """A character with every default, to roll dice that are nobody's."""
    return read_character(Table({"name": name}, name), rules)[0]


def ledger(table: Table) -> list[tuple[int, str]]:
    """The XP that a character has earned and spent, each amount with its reason."""
    rows = [each if isinstance(each, Mapping) else {"amount": each} for each in table.items("experience", limits.VALUE)]
    tables = [Table(each, f"{table.place}: experience {n}") for n, each in enumerate(rows, start=1)]
    entries = [(each.number("amount"), each.text("reason", "on the sheet")) for each in tables]
    for each in tables:
        each.finish()
    return entries


def _totals(table: Table, rules: Ruleset) -> dict[str, Value]:
    points = settable(rules) if table.names() else {}
    hint = f"`rulezero rules points {rules.game.id}` lists them."
    named = [(pick("rule point", name, points, table.place, hint), name) for name in table.names()]
    return {point: read_value(table, written, points[point], rules) for point, written in named}


def read_value(table: Table, name: str, point: Point[Any, Any], rules: Ruleset) -> Value:
    kind, allowed = formula_type(point.returns), [each for each in choices(point.returns, rules) if each]
    if kind in (NUMBER, FLAG):
        return table.number(name) if kind == NUMBER else table.flag(name)
    if kind == LIST and get_args(point.returns)[0] is int:
        return table.numbers(name)
    texts = table.texts(name) if kind == LIST else (table.text(name),)
    texts = tuple(pick("such value as", text, allowed, table.place) if allowed else text for text in texts)
    return texts if kind == LIST else texts[0]


def _explanations(rules: Ruleset, sheet: Sheet, status: Status | None) -> dict[str, Explanation]:
    run = Play(rules, {sheet.id: sheet}, {})
    me, explained = run.character(sheet.id, status or Status()), {}
    added = [(point.name, point, point.context(me)) for book in rules.books for point in book.shown]
    for name, point, about in (*rules.game.derived(me), *added):
        point(about)
        explained[name] = value = (run.trace or [])[-1]
        if name.endswith(f"_{point.name}"):
            value.topic = trace.words(name.removesuffix(f"_{point.name}"))
    return explained


def sheet_report(rules: Ruleset, sheet: Sheet, status: Status | None = None) -> SheetReport:
    explained = _explanations(rules, sheet, status)
    derived = {name: each.value for name, each in explained.items()}
    panels = list(sheet_panels(rules, sheet, status))
    if sheet.conversions:
        panels.append(Panel("Converted", sheet.conversions))
    if hidden := hidden_rules(rules, sheet):
        panels.append(Panel("Hidden rules", warnings=tuple(hidden)))
    traits = sheet.traits.as_dict()
    groups: dict[str, dict[str, int]] = {}
    for name, rating in traits.items():
        groups.setdefault(trait_group(rules, sheet, name), {})[name] = rating
    return SheetReport(sheet.name, sheet.side, traits, derived, explained, tuple(panels), groups)


def trait_group(rules: Ruleset, sheet: Sheet, name: str) -> str:
    """The heading of one of a sheet's traits, whether the rules or the sheet itself declared it."""
    return rules.traits[name].group if name in rules.traits else sheet.own_traits[name].group


def trait_names(rules: Ruleset, sheets: Iterable[Sheet]) -> list[str]:
    """The traits of the rules, and then those that any of these sheets declares for itself."""
    return list(dict.fromkeys([*rules.traits, *(name for sheet in sheets for name in sheet.own_traits)]))


def hidden_rules(rules: Ruleset, sheet: Sheet) -> list[str]:
    """A sentence for each total or override that stands in place of a value which house rules would change."""
    if not (sheet.fixed and rules.amendments):
        return []
    unfixed = _explanations(rules, replace(sheet, fixed={}), None).values()
    values = [part for top in unfixed for part in top.walk()]
    told = []
    for name, fixed in sheet.fixed.items():
        amendments = rules.amendments.get(rules.points[name], []) if name in rules.points else []
        changing = {each.rule for each in amendments if _is_for(each, sheet)}
        workings = [part for value in values if value.name == name for part in value.walk()]
        changing |= {change.rule for part in workings for change in part.changes}
        if hidden := [id for id in rules.rules if id in changing]:
            source = "the GM's override" if fixed.by == trace.GM else "a total on the sheet"
            told.append(
                f"{sheet.squad or sheet}'s {trace.words(name)} is {source}, so {listing(hidden)} cannot change it. "
                "Remove that to let the rules work it out."
            )
    return told


def _is_for(amendment: Amendment, sheet: Sheet) -> bool:
    """False where a change is limited to other sides or other characters."""
    own = {"side": {key(sheet.side)}, "character": {key(sheet.name), key(sheet.id), key(sheet.squad)}}
    return all(names & own[kind] for kind, names in amendment.only.items() if kind in own)


def sheet_panels(rules: Ruleset, sheet: Sheet, status: Status | None) -> tuple[Panel, ...]:
    run = Play(rules, {sheet.id: sheet}, {}, traced=False)
    me = run.character(sheet.id, status or Status())
    return tuple(filter(None, (run.within(book.id, panel, me) for book in rules.books for panel in book.panels)))
