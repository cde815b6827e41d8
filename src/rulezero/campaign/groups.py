"""Naming several characters at once: a squad, a side, "Guard 1-5", "all", "party", or a list with commas."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import groupby

from rulezero.engine.commands import Token, Words
from rulezero.engine.sheets import Sheet
from rulezero.errors import InputError
from rulezero.names import key, listing, singular

_LONGEST_NAME = 8
_NUMBERS = r"([0-9]{1,4})(?:[-\u2013]([0-9]{1,4}))?"


def read_group(words: Words, sheets: Mapping[str, Sheet], stops: Collection[str] = ()) -> list[str] | None:
    """The ids that the next words name, if they name a group. Otherwise nothing is read."""
    start, found, is_group = words.at, list[str](), False
    while True:
        squad = sheets[found[-1]].squad if found else ""
        if members := _more_of(squad, words, sheets) or _whole_group(words, sheets):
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


def _more_of(squad: str, words: Words, sheets: Mapping[str, Sheet]) -> list[str]:
    """The later numbers of "Guard 1, 4, 6-9"."""
    if not (squad and (token := words.peek()) and (some := re.fullmatch(_NUMBERS, token.text))):
        return []
    words.at += 1
    return _named(f"{squad} {some[1]}-{some[2] or some[1]}", sheets)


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

    if (some := re.fullmatch(f"(.+) {_NUMBERS}", typed)) and some[3] and (members := squad(some[1])):
        numbers = [str(number) for number in range(int(some[2]), int(some[3]) + 1)]
        if found := [id for id, each in members.items() if each.name.rpartition(" ")[2] in numbers]:
            return found
        raise InputError(f"no one in the fight is among {typed}. `status` shows who is.")
    if key(typed) in ("all", "everyone"):
        return list(sheets)
    sides = [key(each.side) for each in sheets.values()]
    name = key(typed) if key(typed) in sides else key(typed).removeprefix("the_")
    side = sides[0] if name == "party" and sides and name not in sides else name
    return list(squad(typed) or squad(name)) or [id for id, each in sheets.items() if key(each.side) == side]


def together(names: Iterable[str]) -> str:
    """Names as they would be typed, with those of a squad run together: "Guard 1, 4, 6-9 and Ann"."""
    numbered: dict[str, list[int]] = {}
    for name in names:
        member = re.fullmatch(r"(.+) ([1-9][0-9]{0,3})", name)
        numbered.setdefault(member[1] if member else name, []).append(int(member[2]) if member else 0)
    told = []
    for stem, numbers in numbered.items():
        runs = groupby(enumerate(sorted(filter(None, numbers))), lambda pair: pair[1] - pair[0])
        spans = [[str(number) for _, number in run] for _, run in runs]
        written = ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else span[0] for span in spans)
        told += [stem] * (0 in numbers) + [f"{stem} {written}"] * bool(written)
    return listing(told)


def with_name(words: Words, start: int, end: int, name: str) -> Words:
    """The same line with one character's name in place of the words from `start` to `end`, ready to be read there."""
    named = Words("")
    named.tokens, named.at = [*words.tokens[:start], Token(name, True), *words.tokens[end:]], start
    return named
