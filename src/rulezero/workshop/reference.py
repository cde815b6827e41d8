"""A game's rule points, from their declarations: what each means, what it may read, and the book's answer."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import Struct

from rulezero.engine.formulas.amendments import settable
from rulezero.engine.formulas.inputs import Inputs, choices, formula_type, meanings
from rulezero.engine.rules.points import About, Point
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.files.packs.triggers import occasions
from rulezero.names import key
from rulezero.workshop.answers import book_answer, book_code, is_from_toml


class PointInfo(Struct, frozen=True):
    """`about` describes its context, whose names are `reads`. Those that end in a dot have `members`.

    `book` is the book's answer in a line, and `code` all of it. `meanings` explains some of the names. If it
    `has_topics`, a formula for it can also read `topic`.
    """

    name: str
    summary: str
    gives: str
    book: str
    rule: str
    about: str
    reads: list[str]
    members: dict[str, list[str]]
    code: str = ""
    meanings: dict[str, str] = {}
    has_topics: bool = False


class Group(NamedTuple):
    """Points that are about the same thing, and the names that they read beyond those that any character has."""

    about: str
    reads: list[str]
    meanings: dict[str, str]
    points: list[PointInfo]


def describe(rules: Ruleset) -> list[PointInfo]:
    points = dict(sorted(settable(rules).items()))
    inputs = {context: Inputs(rules, context) for context in {point.context for point in points.values()}}
    return [
        PointInfo(
            name,
            _summary(each),
            (formula_type(each.returns) or "") + (f": {', '.join(some)}" if 0 < len(some) <= 8 else ""),
            book_answer(each, points),
            each.owner,
            _about(each.context),
            inputs[each.context].names(),
            inputs[each.context].members(),
            "" if is_from_toml(each.book) else book_code(each.book),
            meanings(each.context),
            each.has_topics,
        )
        for name, each in points.items()
        for some in [list(filter(None, choices(each.returns, rules)))]
    ]


def _summary(point: Point[Any, Any]) -> str:
    return f"{point.summary} Only shown: to change play, use `{point.instead}`." if point.instead else point.summary


def _about(context: type[About[Any]]) -> str:
    """Its first paragraph, without any advice for those who write Python."""
    return " ".join((context.__doc__ or "").partition("\n\n")[0].split())


def matching(points: list[PointInfo], word: str) -> list[PointInfo]:
    """Those that mention a word, or else whose answers or names do."""
    words = key(word).split("_")
    found = [each for each in points if all(part in key(f"{each.name} {each.summary}") for part in words)]
    return found or [each for each in points if all(part in key(f"{each.code} {each.about}") for part in words)]


def basics(rules: Ruleset) -> Group:
    """What a formula about any character may read."""
    context = rules.game.about
    return Group(_about(context), Inputs(rules, context).names(), meanings(context), [])


def groups(rules: Ruleset, points: list[PointInfo]) -> list[Group]:
    """The character's own come first, and those of no game's in particular last."""
    base, found = basics(rules), dict[str, list[PointInfo]]()
    for point in points:
        found.setdefault(point.about, []).append(point)
    grouped = [
        Group(
            about,
            [name for name in group[0].reads if name not in base.reads],
            {name: text for name, text in group[0].meanings.items() if base.meanings.get(name) != text},
            group,
        )
        for about, group in found.items()
    ]
    return sorted(grouped, key=lambda each: (each.about != base.about, -len(each.points), each.about))


def is_apart(rules: Ruleset, group: Group) -> bool:
    """Whether a group lacks some of what a formula about any character may read."""
    return not set(basics(rules).reads) <= set(group.points[0].reads)


def members(points: list[PointInfo]) -> dict[str, list[str]]:
    """Names with the same members are listed together. One name can have others in another group."""
    found: dict[tuple[str, ...], list[str]] = {}
    for name, inner in sorted({(name, tuple(inner)) for point in points for name, inner in point.members.items()}):
        if name != "subject.":  # Its members are bare names too.
            found.setdefault(inner, []).append(name)
    listed: dict[str, list[str]] = {}
    for inner, names in found.items():
        heading = " ".join(names)
        listed[f"{heading} (elsewhere)" if heading in listed else heading] = list(inner)
    return listed


def triggers(rules: Ruleset) -> dict[str, list[str]]:
    """What a trigger can be on, and the further names that it then reads."""
    return {
        name: list(dict.fromkeys(re.sub(r"^(\w+\.\w+\.).*", r"\1", fact) for fact in each.facts))
        + [f"{each.other}."] * bool(each.other)
        for name, each in occasions(rules).items()
    }


def vocabulary(rules: Ruleset) -> dict[str, list[str]]:
    """The game's other names that a rule can use."""
    game, conditions = rules.game, rules.conditions.values()
    return {
        "Traits": list(rules.traits),
        "Short names of points": [f"{short} = {point.name}" for short, point in game.shorthands.items()],
        "Conditions to add or read": [each.name.replace("-", "_") for each in conditions if each.free],
        "Conditions only to read": [each.name.replace("-", "_") for each in conditions if each.shown and not each.free],
        "Resources, after left.": list(map(key, rules.resources)),
        "Costs": [each.name for each in game.currencies],
        "Types of damage": list(game.damage_types),
        "Unit of time": [game.time_unit],
        "What an action takes": list(game.paces),
        "Actions": [name for name, action in rules.actions.items() if not action.gm],
        "Tables of gear": list(rules.gear),
        "Options": list(rules.options),
    }


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names) or "nothing more"


def _answer(book: str) -> str:
    lines = [f"{'&nbsp;' * (len(line) - len(line.lstrip()))}`{line.strip()}`" for line in book.splitlines()]
    return book if book.startswith("several steps") else "<br>".join(lines)


def markdown_table(*rows: Iterable[str]) -> list[str]:
    head, *body = [f"| {' | '.join(cell.replace('|', chr(92) + '|') for cell in row)} |" for row in rows]
    return ["", head, "|---" * head.count(" |") + "|", *body]


def page(rules: Ruleset) -> str:
    """The reference page, in Markdown."""
    game, points, base = rules.game, describe(rules), basics(rules)
    lines = [
        f"# Rule points: {game.title}",
        "",
        f"Written by `rulezero rules points {game.id} --markdown`. A [formula](../house-rules.md#formulas) may read "
        f"the subject's traits, the points of the first group and of its own, and: {_code(base.reads)}.",
        "",
        *(f"- `{name}`: {text}" for name, text in base.meanings.items()),
        "",
        "The book's answers are drawn from its code, and some use shorthand that a formula cannot. In a formula, "
        f"`book` is the book's answer. `rulezero rules points {game.id} POINT` prints one of several steps in full.",
        "",
        "A point marked † has a value for each kind of roll, weapon or damage. A formula for it can read which one as "
        "[`topic`](../house-rules.md#one-kind-of-roll).",
    ]
    for group in groups(rules, points):
        heading, _, more = group.about.partition(". ")
        reads = f"Reads only: {_code(group.points[0].reads)}." if is_apart(rules, group) else ""
        told = f"{more} {reads or f'Also reads: {_code(group.reads)}.' * bool(group.reads)}".strip()
        lines += ["", f"## {heading.rstrip('.')}", *["", told] * bool(told)]
        lines += [""] * bool(group.meanings) + [f"- `{name}`: {text}" for name, text in group.meanings.items()]
        rows = [
            (f"`{p.name}`{' †' if p.has_topics else ''}", p.gives, p.summary, _answer(p.book)) for p in group.points
        ]
        lines += markdown_table(("Point", "Gives", "Means", "By the book"), *rows)
    for heading, note, columns, names in (
        ("Members", "A character also has every trait.", ("After", "Comes"), members(points)),
        ("Triggers", "Each also reads what any formula about a character does.", ("On", "Reads"), triggers(rules)),
        ("Other names", "Conditions are read after `has.` and `stacks.`.", ("Kind", "Names"), vocabulary(rules)),
    ):
        lines += ["", f"## {heading}", "", note, *markdown_table(columns, *((k, _code(v)) for k, v in names.items()))]
    return "\n".join([*lines, ""])
