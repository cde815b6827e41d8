"""How sheets, rules, explanations and the fight look in a terminal. Users' text is never read as markup."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text
from rich.tree import Tree

from rulezero.engine.state import trace
from rulezero.engine.state.sheets import Panel
from rulezero.engine.state.trace import Explanation
from rulezero.names import title

if TYPE_CHECKING:
    from rulezero.campaign.runner import Report
    from rulezero.campaign.state.overview import Overview, Row
    from rulezero.engine.characters.report import SheetReport
    from rulezero.workshop.descriptions import RuleInfo

HOUSE = "magenta"
_MARKS = {"B": "yellow", "L": "red", "A": "bold red reverse", "#": "bold red"}
_SIDES = ("cyan", "yellow", "green", "blue")


def console(stderr: bool = False) -> Console:
    """Output that goes to a file or a pipe gets long lines."""
    plain = Console(stderr=stderr, highlight=False, markup=False, emoji=False)
    plain.width = plain.width if plain.is_terminal else max(plain.width, 120)
    return plain


def show(*parts: RenderableType) -> None:
    out = console()
    for position, part in enumerate(parts):
        if position:
            out.print()
        out.print(part)


def grid(rows: Iterable[Sequence[RenderableType]], right: Sequence[int] = ()) -> Table:
    table = Table.grid(padding=(0, 2), pad_edge=False)
    for row in rows:
        for column in range(len(table.columns), len(row)):
            table.add_column(justify="right" if column in right else "left", no_wrap=column == 0, overflow="fold")
        table.add_row(*row)
    return table


def working(value: Explanation) -> Text:
    credit = f"({value.credit})" if value.changes else ""
    gap = " " if value.working and credit else ""
    return Text.assemble(value.working, gap, (credit, HOUSE))


def explanation(value: Explanation, named: bool = True) -> Text:
    if value.decision:
        return Text.assemble((value.changes[0].rule, HOUSE), " ", value.decision)
    whose = f"{value.subject}'s " if named else ""
    return Text.assemble(f"{whose}{value.label} ", (trace.show(value.value), "bold"), " ", working(value))


def derivation(value: Explanation) -> Tree:
    """A value and all that it was worked out from, less the parts that add nothing."""

    def grow(tree: Tree, whole: Explanation) -> Tree:
        for part in whole.parts:
            if part.value or part.changes or (part.value is False and not part.parts):
                grow(tree.add(explanation(part, part.subject != whole.subject)), part)
        return tree

    return grow(Tree(explanation(value), guide_style="dim"), value)


def hanging(lead: Text | str, text: Text) -> RenderableType:
    """Text whose later lines are indented as far as `lead` is long."""
    table = Table.grid()
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    table.add_row(lead, text)
    return table


def report(
    told: "Report", unit: str, squads: Collection[str], time: int | None, familiar: Collection[str]
) -> RenderableType:
    """Lines of the log, under a heading for each new time, and then the house's changes, unless `familiar`."""
    from rulezero.campaign.views.squads import folded_lines

    parts: list[RenderableType] = []
    for line in folded_lines(told.lines, squads):
        if line.time != time:
            time = line.time
            parts.append(Text(f"{unit.title()} {time}", "dim underline"))
        parts.append(Text.assemble(line.text, (f" [{line.rule}]" if line.rule else "", HOUSE)))
    fresh = [each for each in told.changed if str(explanation(each)) not in familiar]
    parts += [hanging(Text("* ", HOUSE), explanation(each)) for each in fresh]
    return Group(*parts)


def panel(shown: Panel) -> RenderableType:
    """On one line, if that is all that it has."""
    if len(shown.lines) == 1 and not (shown.warnings or shown.grid):
        return hanging(Text(f"{shown.title}: ", "bold"), Text(shown.lines[0]))
    cells = [grid([Text(""), *map(Text, row)] for row in shown.grid)] if shown.grid else []
    lines = [hanging("  ", Text(line)) for line in shown.lines]
    warnings = [hanging(Text("  ! ", "bold red"), Text(warning)) for warning in shown.warnings]
    return Group(Text(shown.title, "bold"), *lines, *cells, *warnings)


def sheet(report: "SheetReport") -> RenderableType:
    rows: list[Sequence[RenderableType]] = []
    said: set[str] = set()
    for name, value in report.explanations.items():
        if not (value.value or value.changes or name.endswith("_dv")):
            continue
        deeper = [part for part in value.parts if len(part.terms) > 1 and not set(part.terms) <= set(value.terms)]
        deeper += [part for part in value.walk() if part.changes and part is not value]
        lines = [
            working(value),
            *(explanation(part, False) for part in trace.distinct(deeper) if str(part) not in said),
        ]
        said |= {str(part) for part in deeper}
        shown = Text(trace.show(value.value), "bold")
        if not isinstance(value.value, int):
            lines[0], shown = shown + Text(" ") + lines[0], Text()
        rows.append((Text(trace.words(name)), shown, Group(lines[0], *(hanging("  ", line) for line in lines[1:]))))
    traits = ", ".join(f"{title(name)} {rating}" for name, rating in report.traits.items() if rating)
    side = f" ({report.side})" if report.side != report.name else ""
    heading = Text(f"{report.name}{side}", "bold underline")
    return Group(heading, Text(traits, "dim"), grid(rows, right=[1]), *map(panel, report.panels))


def rule_list(rules: Sequence["RuleInfo"]) -> RenderableType:
    parts: list[RenderableType] = []
    for (pack, game, credit), group in groupby(rules, lambda each: (each.id.partition("/")[0], each.game, each.credit)):
        if parts:
            parts.append(Text())
        parts.append(Text(f"{pack}, for {game}, from {credit}" if credit else f"{pack}, for {game}", "bold"))
        parts.append(grid(map(_rule_row, group)))
    return Group(*parts) if parts else Text("No house rules.")


def _rule_row(info: "RuleInfo") -> tuple[Text, Text]:
    return Text(info.id, HOUSE), Text(f"{info.summary} (opt-in)" if info.opt_in else info.summary)


def rule(info: "RuleInfo") -> RenderableType:
    options = [
        f"{each.id} = {trace.show(each.default)} {' or '.join(map(str, each.choices))} {each.summary}".strip()
        for each in info.options
    ]
    sections = {"Rulings, where the author is silent": info.rulings, "Options": options, "Needs": info.needs}
    sections["Changes"] = [f"It {each}." for each in info.changes]
    parts: list[RenderableType] = [
        Text.assemble((info.id, f"bold {HOUSE}"), f", for {info.game}", f", from {info.credit}" if info.credit else ""),
        Text(f"{info.summary} {info.details}".strip()),
    ]
    for heading, items in sections.items():
        if items:
            parts += [Text(f"{heading}:", "bold"), grid((Text(" -"), Text(item)) for item in items)]
    return Group(*parts)


def _health(row: "Row") -> Text:
    text = Text("[")
    for position, each in enumerate(row.health):
        text.append(" " if position and each.label != row.health[position - 1].label else "")
        text.append(each.mark or ".", _MARKS.get(each.mark, "dim"))
    return text + Text("]")


def overview(view: "Overview") -> RenderableType:
    """A line for each character, or for those of a squad who are alike. Conditions that do not fit go underneath."""
    from rulezero.campaign.views.squads import folded_rows

    folded = folded_rows(view.rows)
    sides, width = sorted({row.side for row in view.rows}), console().width
    headings = dict.fromkeys(name for row in view.rows for name in row.numbers)
    numbers = [name for name in headings if any(row.numbers.get(name) for row in view.rows)]
    cells = [[Text(heading, "dim") for heading in (view.time_unit.title(), "Name", "Side", "Health", *numbers)]]
    for row, names in folded:
        style = _SIDES[sides.index(row.side) % len(_SIDES)]
        acts = "-" if row.acts is None else str(row.acts)
        if view.up in names:
            style, acts = f"bold {style}", f"> {acts}"
        side = Text("" if row.side in (row.name, row.squad) else row.side, "dim")
        cells.append(
            [
                Text(acts, style),
                Text(row.name, style),
                side,
                _health(row),
                *(Text(row.numbers.get(name, "")) for name in numbers),
            ]
        )
    widths = [max(cell.cell_len for cell in column) for column in zip(*cells, strict=True)]
    lines: list[RenderableType] = []
    for row_cells, conditions in zip(cells, ["", *("; ".join(row.conditions) for row, _ in folded)], strict=True):
        for column, cell in enumerate(row_cells):
            cell.align("left" if column in (1, 2, 3) else "right", widths[column])
        line = Text(" " if sum(widths) + 2 * len(widths) > width else "  ").join(row_cells)
        if not conditions:
            lines.append(line)
        elif line.cell_len + len(conditions) + 2 <= width:
            lines.append(line + Text(f"  {conditions}", "italic"))
        else:
            lines += [line, hanging(" " * (widths[0] + 4), Text(conditions, "italic"))]
    return Group(*lines, *map(panel, view.panels))
