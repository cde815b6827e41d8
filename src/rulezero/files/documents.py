"""From the bytes of a user's file to its tables, however an editor saved it."""

import codecs
import json
import re
import tomllib
from pathlib import Path
from typing import Any

from rulezero import limits
from rulezero.engine.reading import Table
from rulezero.errors import InputError
from rulezero.names import nearest

SQLITE_HEADER = b"SQLite format 3\0"
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{limits.NESTING + 1}}}""")
"""A dotted key that nests too deep. TOML's parser would take time by the square of its length."""


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        guess = nearest(path.name, [each.name for each in path.parent.glob("*.*")] if path.parent.is_dir() else [])
        fix = f'Did you mean "{path.with_name(guess)}"?' if guess else "Check the name and the folder."
        raise InputError(f"{path}: there is no such file. {fix}") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', error)}. Name a file.") from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path}: this file is past the limit of {limits.FILE_BYTES >> 20} MB. Split it.")
    if data.startswith(SQLITE_HEADER):
        raise InputError(f"{path}: this is a campaign, which `rulezero play` opens. Name a fight file here.")
    return data


def read_text(path: Path) -> str:
    text = decode(read_bytes(path))
    if "\0" in text:
        raise InputError(f"{path}: this is not a text file. Save it as plain text, in TOML or JSON.")
    return text


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a mark, or else Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data[:2].count(0) == 1:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return re.sub(r"\r\n?", "\n", text).rstrip("\x1a")


def parse(text: str, place: str) -> Table:
    """TOML, or the same shape in JSON."""
    return Table(load(text, place, text.lstrip().startswith("{") or place.lower().endswith(".json")), place)


def load(text: str, place: str, is_json: bool, *, repeats: bool = False) -> object:
    """With `repeats`, the last of a key that JSON gives twice counts, as it does for the tools that wrote it."""
    if not text.strip():
        raise InputError(f"{place}: this file is empty. Save it again, or copy the example's.")
    if not is_json and _LONG_KEY.search(text):
        raise InputError(too_deep(place))
    try:
        document = json.loads(text, object_pairs_hook=None if repeats else _unique) if is_json else tomllib.loads(text)
    except RecursionError:
        raise InputError(too_deep(place)) from None
    except ValueError as error:
        raise InputError(
            f"{place}: not valid {'JSON' if is_json else 'TOML'}: {error}.{_advice(text, error)}"
        ) from None
    level = [document]
    for _ in range(limits.NESTING + 1):
        level = [part for each in level for part in _parts(each)]
    if level:
        raise InputError(too_deep(place))
    return document


def _parts(value: object) -> list[object]:
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def too_deep(place: str) -> str:
    return f"{place}: tables and lists are nested past the limit of {limits.NESTING}. Flatten them."


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for name, value in pairs:
        if name in table:
            raise ValueError(f'the key "{name}" is given twice')
        table[name] = value
    return table


def _advice(text: str, error: ValueError) -> str:
    """The line that the parser stopped at, and the usual cause."""
    found, lines = re.search(r"line ([0-9]+)", str(error)), text.split("\n")
    if not found or int(found[1]) > len(lines):
        return " Look for a bracket or a quote that is never closed."
    line = lines[int(found[1]) - 1].strip()
    if line.startswith("```"):
        fix = "Delete the lines of ``` that came with the text when it was pasted."
    elif isinstance(error, json.JSONDecodeError) and line.startswith(("//", "#", "}", "]")):
        fix = "JSON allows neither comments nor a comma after the last item."
    elif re.search("[\u201c\u201d\u2018\u2019]", line):
        fix = 'Change its curly quotes to straight ones (").'
    elif re.search("[\u00a0\u200b]", line):
        fix = "Retype its spaces: one is a special kind."
    elif "\\" in line:
        fix = "Write a backslash twice, or put the text in single quotes."
    elif line.count("{") > line.count("}"):
        fix = "A { } table has to stay on one line."
    else:
        fix = 'Text goes in quotes, like name = "Joe", with commas between the items of a list or table.'
    return f"\n  {line[:200]}\n{fix}"
