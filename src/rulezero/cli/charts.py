"""Odds as bars in a terminal."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from rulezero.cli.display import HOUSE, console, grid
from rulezero.lab.compare.fight_results import percent
from rulezero.lab.report.layout import ReportLayout, layout, visible

if TYPE_CHECKING:
    from rulezero.api import Odds
    from rulezero.lab.compare.query import LabResult
    from rulezero.lab.compare.studies import Progress

_TONES = {"book": "cyan", "house": HOUSE}
_EIGHTHS = " \u258f\u258e\u258d\u258c\u258b\u258a\u2589\u2588"


def _bar(share: float, width: int, style: str) -> Text:
    whole, part = divmod(round(share * width * 8), 8)
    if "utf" not in (sys.stdout.encoding or "").lower():
        return Text(("#" * whole).ljust(width), style)
    return Text((_EIGHTHS[-1] * whole + _EIGHTHS[part].strip()).ljust(width), style)


def odds(result: "Odds") -> RenderableType:
    chances = result.successes
    rows = [[Text(heading, "dim") for heading in ("Successes", "At least", "Exactly", "")]]
    for value in visible(chances):
        at_least = sum(p for each, p in chances.items() if each >= value)
        chance = chances.get(value, 0.0)
        rows.append(
            [
                Text(str(value)),
                Text(percent(at_least)),
                Text(percent(chance)),
                _bar(chance / max(chances.values()), 40, "cyan"),
            ]
        )
    notes = "".join(f", {note} {percent(chance)}" for note, chance in result.notes.items())
    return Group(Text(f"Success {percent(result.success)}{notes}", "bold"), grid(rows, right=(0, 1, 2)))


def finding(page: ReportLayout) -> RenderableType:
    """Sections with the same columns share a grid, so that their bars line up."""
    grids: dict[int, list[list[Text]]] = {}
    longest = max(len(label) for section in page.sections for label, _ in section.rows)
    for section in page.sections:
        rows = grids.setdefault(len(section.columns), [])
        width = max(4, min(22, (console().width - min(40, longest) - 38) // 2))
        rows += [[Text()] * (2 * len(section.columns) - 1)]
        rows += [
            [
                Text(section.columns[0], "bold"),
                *(part for each in section.columns[1:] for part in (Text(each, "bold"), Text())),
            ]
        ]
        for label, cells in section.rows:
            bars = [Text() if each.bar is None else _bar(each.bar, width, _TONES[each.tone]) for each in cells]
            rows.append(
                [Text(label), *(part for cell, bar in zip(cells, bars, strict=True) for part in (Text(cell.text), bar))]
            )
    tables = [grid(rows, right=(1, 3)) for rows in grids.values()]
    told = [Text(each, "dim") for each in (*page.remarks, *page.method)]
    return Group(Text(page.heading, "bold"), *tables, Text(), *told, Text(page.summary, "bold"))


def so_far(progress: "Progress", result: "LabResult | None") -> RenderableType:
    """Little enough for one screen: the sentence, and the table that is being filled."""
    doing = Text.assemble(
        f"{progress.doing} ", _bar(progress.share, 20, "dim"), (" Ctrl-C stops, and keeps this", "dim")
    )
    if result is None:
        return doing
    page = layout(result)
    sections = page.sections[: 1 if getattr(result, "blame", ()) else 2]
    return Group(doing, finding(page._replace(sections=sections, remarks=())))


def hindsight(rows: Sequence[Sequence[str]]) -> RenderableType:
    cells = [[Text(cell, "" if n else "bold") for cell in row] for n, row in enumerate(rows)]
    return grid(cells, right=(2, 3)) if rows[1:] else Text("This campaign has had no house rules.")
