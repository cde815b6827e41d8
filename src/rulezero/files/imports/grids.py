"""From a CSV or xlsx file to rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

from rulezero import limits
from rulezero.errors import InputError
from rulezero.files.csvs import unguarded
from rulezero.names import key

NAME_HEADINGS = ("name", "character_name", "npc_name", "full_name", "character", "npc", "pc", "names")
"""The likeliest first."""
_DELIMITERS = ",;\t|"
_TOO_MANY = f"this is past the limit of {limits.VALUE:,} cells. Copy the characters to a new spreadsheet."


class Grid(NamedTuple):
    """One worksheet: the rows that hold anything, by their numbers."""

    title: str
    rows: dict[int, list[str]]

    def heading(self) -> int | None:
        """The row of headings: the first with one for names and any other, or else with that alone."""
        named = [n for n, row in self.rows.items() if any(cell and key(cell) in NAME_HEADINGS for cell in row)]
        return next((n for n in named if sum(map(bool, self.rows[n])) > 1), named[-1] if named else None)


def _tidy(cell: str) -> str:
    return unguarded(cell.strip())


def delimited(text: str) -> Grid:
    """With whichever delimiter gives the most headings."""
    if max(map(text.count, _DELIMITERS)) + text.count("\n") > limits.VALUE:
        raise InputError(_TOO_MANY)
    csv.field_size_limit(limits.FILE_BYTES)
    widths = {}
    for delimiter in _DELIMITERS:
        grid = _split(text[:100_000], delimiter, strict=False)
        widths[delimiter] = sum(map(bool, grid.rows.get(grid.heading() or 0, ())))
    return _split(text, max(widths, key=widths.__getitem__), strict=True)


def _split(text: str, delimiter: str, strict: bool) -> Grid:
    def reader(strict: bool) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)

    number = 0
    try:
        for _ in reader(True) if strict else ():
            number += 1
    except csv.Error as error:
        if "end of data" in str(error):  # Read leniently, the rest of the file would be one cell.
            raise InputError(f'row {number + 1}: a quote (") is never closed. Close it, or take it out.') from None
    rows = ((n, list(map(_tidy, row))) for n, row in enumerate(reader(False), start=1))
    return Grid("", {n: row for n, row in rows if any(row)})


def workbook(data: bytes, notes: list[str]) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
        if not any(each.filename.startswith("xl/") for each in parts):
            raise InputError("this is a zip file, but not xlsx. Unpack it, or save the spreadsheet as xlsx or CSV.")
        if sum(each.file_size for each in parts) > limits.FILE_BYTES:
            limit = limits.FILE_BYTES >> 20
            raise InputError(f"unpacked, this is past the limit of {limit} MB. Save the characters' sheet as CSV.")
        with warnings.catch_warnings(action="ignore"):
            return _worksheets(data, notes)
    except InputError:
        raise
    except Exception as error:  # The library has no error of its own for a damaged file.
        cause = error.__cause__ or error
        if type(cause).__module__.startswith("defusedxml"):
            raise InputError("this declares XML entities, which could expand past any limit. Save it anew.") from None
        raise InputError(f"this xlsx file is damaged ({str(cause)[:80]}). Save it again, or as CSV.") from None


def _worksheets(data: bytes, notes: list[str]) -> list[Grid]:
    from openpyxl import load_workbook

    grids, cells = [], 0
    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as values,
        closing(load_workbook(io.BytesIO(data), read_only=True, keep_links=False)) as formulas,
    ):
        pairs: Iterator[tuple[Any, Any]] = zip(values.worksheets, formulas.worksheets, strict=True)
        for sheet, twin in pairs:
            sheet.reset_dimensions()
            twin.reset_dimensions()
            rows = {}
            for number, (row, written) in enumerate(zip(sheet.rows, twin.rows, strict=True), start=1):
                if (cells := cells + max(1, len(row))) > limits.VALUE:
                    raise InputError(_TOO_MANY)
                for cell, formula in zip(row, written, strict=True):
                    if formula.data_type == "f" and cell.value is None and cell.data_type != "str":
                        place = f"{sheet.title}, cell {formula.coordinate}"
                        notes.append(f"{place}: left out a formula with no value. Save it in a spreadsheet program.")
                if any(texts := [_text(cell.value) for cell in row]):
                    rows[number] = texts
            grids.append(Grid(sheet.title, rows))
    return grids


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else _tidy(str(int(value) if isinstance(value, float) and value.is_integer() else value))
