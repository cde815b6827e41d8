"""Naming several characters at once: a squad, a side, "Guard 1-5", "all", or a list with commas."""

import re
from collections.abc import Collection, Mapping

from rulezero.engine.commands import Token, Words
from rulezero.engine.sheets import Sheet
from rulezero.errors import InputError
from rulezero.names import key, singular

_LONGEST_NAME = 8


def read_group(words: Words, sheets: Mapping[str, Sheet], stops: Collection[str] = ()) -> list[str] | None:
    """The ids that the next words name, if they name a group. Otherwise nothing is read."""
    start, found, is_group = words.at, list[str](), False
    while True:
        if members := _whole_group(words, sheets):
            is_group = True
        elif len(members := words.match({id: sheet.name for id, sheet in sheets.items()}, stops)) != 1:
            break
        found, end = [*found, *members], words.at
        while (token := words.peek()) and token.word in (",", "and"):
            words.at += 1
        if words.at == end:
            break
    words.at = end if found and (is_group or len(found) > 1) else start
    return list(dict.fromkeys(found)) if words.at > start else None


def _whole_group(words: Words, sheets: Mapping[str, Sheet]) -> list[str]:
    """The longest reading wins, and one character's own name wins over a group's."""
    for length in range(min(_LONGEST_NAME, len(words.tokens) - words.at), 0, -1):
        span = words.tokens[words.at : words.at + length]
        typed = " ".join(token.text for token in span)
        if any(token.word == "," for token in span):
            continue
        if any(key(typed) in (key(sheet.name), id) for id, sheet in sheets.items()):
            return []
        if members := _named(typed, sheets):
            words.at += length
            return members
    return []


def _named(typed: str, sheets: Mapping[str, Sheet]) -> list[str]:
    def squad(name: str) -> dict[str, Sheet]:
        return {
            id: each for id, each in sheets.items() if each.squad and singular(key(each.squad)) == singular(key(name))
        }

    if (some := re.fullmatch(r"(.+) ([0-9]{1,4})[-\u2013]([0-9]{1,4})", typed)) and (members := squad(some[1])):
        numbers = [str(number) for number in range(int(some[2]), int(some[3]) + 1)]
        if found := [id for id, each in members.items() if each.name.rpartition(" ")[2] in numbers]:
            return found
        raise InputError(f"no one in the fight is among {typed}. `status` shows who is.")
    if key(typed) in ("all", "everyone"):
        return list(sheets)
    return list(squad(typed)) or [id for id, each in sheets.items() if key(each.side) == key(typed)]


def with_name(words: Words, start: int, end: int, name: str) -> Words:
    """The same line with one character's name in place of the words from `start` to `end`, ready to be read there."""
    named = Words("")
    named.tokens, named.at = [*words.tokens[:start], Token(name, True), *words.tokens[end:]], start
    return named
