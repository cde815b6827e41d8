"""Writing CSV that is safe to open in a spreadsheet, and reading its cells back."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
CSV_ENCODING = "utf-8-sig"
"""Excel takes a CSV file for UTF-8 only if it starts with the mark."""


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.lstrip("'").startswith(FORMULA_STARTS) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that `csv_text` gave it."""
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def listed(cell: str) -> list[str]:
    """The things that a cell lists, between commas, semicolons or lines. Brackets hold one thing together."""
    parts, start, depth = [], 0, 0
    for mark in re.finditer(r"[(),;\n]", cell):
        if mark[0] == "(":
            depth += 1
        elif mark[0] == ")":
            depth = max(0, depth - 1)
        elif not depth:
            parts.append(cell[start : mark.start()])
            start = mark.end()
    return [part.strip() for part in (*parts, cell[start:]) if part.strip()]
