"""`rules points`: a game's rule points, from their declarations."""

from typing import Any

from msgspec import Struct
from rich.console import Group, RenderableType
from rich.text import Text

from rulezero.cli.display import grid
from rulezero.engine import catalog
from rulezero.engine.amending import settable
from rulezero.engine.inputs import Inputs, formula_type
from rulezero.files.fights import split
from rulezero.files.selection import Selection


class PointInfo(Struct, frozen=True):
    name: str
    summary: str
    gives: str
    about: str
    reads: list[str]
    members: dict[str, list[str]]


def describe(game: str, chosen: dict[str, Any]) -> list[PointInfo]:
    selection = Selection(catalog.game(game).id)
    rules = selection.adjusted(split(chosen.get("rules", "")), split(chosen["without"]), chosen["options"]).ruleset()
    points = sorted(settable(rules).items())
    inputs = {context: Inputs(rules, context) for context in {point.context for _, point in points}}
    return [
        PointInfo(
            name,
            each.summary,
            formula_type(each.returns) or "",
            each.context.__doc__ or "",
            inputs[each.context].names(),
            inputs[each.context].members(),
        )
        for name, each in points
    ]


def table(points: list[PointInfo]) -> RenderableType:
    """Grouped by what the points are asked about, so that each list of names is given once."""
    common = [name for name in points[0].reads if all(name in point.reads for point in points)]
    parts: list[RenderableType] = [
        Text(f"A formula may read the subject's traits, the first group's points, and: {' '.join(common)}"),
        Text("A name that ends in a dot has members, which are listed last. A character's include the traits."),
    ]
    for about in sorted({point.about for point in points}, key=lambda about: -sum(p.about == about for p in points)):
        group = [point for point in points if point.about == about]
        more = " ".join(name for name in group[0].reads if name not in common)
        parts += [Text(f"\nSubject: {about}", "bold"), Text(f"Also reads: {more or 'nothing more'}", "dim")]
        parts.append(grid([(Text(point.name, "cyan"), Text(point.summary)) for point in group]))
    members = {name: " ".join(inner) for point in points for name, inner in point.members.items()}
    return Group(
        *parts, Text("\nMembers", "bold"), grid((Text(n, "cyan"), Text(m)) for n, m in sorted(members.items()))
    )
