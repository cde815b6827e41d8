"""How `rules points` and `rules check` look in a terminal."""

from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from rulezero.cli.display import grid, hanging
from rulezero.engine.ruleset import Ruleset
from rulezero.names import count
from rulezero.workshop import reference
from rulezero.workshop.reference import PointInfo

if TYPE_CHECKING:
    from rulezero.workshop.check import Checked


def _point(point: PointInfo) -> tuple[Text, Text]:
    book = Text(f"\n{point.rule or 'Book'}: " + point.book.replace("\n", "\n      "), "dim")
    gives = "" if point.gives == "a number" else f" Gives {point.gives}."
    return Text(point.name, "cyan"), Text.assemble(point.summary, gives, book if point.book else "")


def table(rules: Ruleset, points: list[PointInfo], everything: bool) -> RenderableType:
    """Grouped by what the points are asked about, so that each list of names is given once."""
    common, grouped = reference.groups(points)
    parts: list[RenderableType] = [
        Text(f"A formula may read the subject's traits, other points that need no more, and: {' '.join(common)}"),
        Text("A name that ends in a dot has members, which are listed last. A character's include the traits."),
    ]
    for about, reads, group in grouped:
        parts += [Text(f"\nSubject: {about}", "bold"), Text(f"Also reads: {' '.join(reads) or 'nothing more'}", "dim")]
        parts.append(grid(map(_point, group)))
    lists = {"Members": reference.members(points)} | (
        {"Other names": reference.vocabulary(rules)} if everything else {}
    )
    for heading, names in lists.items():
        rows = [
            (Text(name.partition(",")[0], "cyan"), Text(", ".join(inner))) for name, inner in names.items() if inner
        ]
        parts += [Text(f"\n{heading}", "bold"), grid(rows)]
    return Group(*parts)


def findings(checked: "Checked") -> RenderableType:
    lines = []
    for each in checked.findings:
        named = not each.rule or each.rule.partition("/")[2] + ":" in each.text or each.rule in each.text
        lead = Text(f"{each.level}: ", "bold red" if each.level == "error" else "bold yellow")
        lines.append(hanging(lead, Text(each.text if named else f"{each.rule} {each.text}")))
    tally = [count(sum(each.level == level for each in checked.findings), level) for level in ("error", "warning")]
    told = f"{checked.pack}: {count(checked.rules, 'rule')}, {count(checked.examples, 'example')} played"
    return Group(*lines, Text(f"{told}; {', '.join(tally) if checked.findings else 'nothing is wrong'}."))
