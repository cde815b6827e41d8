"""Showing a squad in few lines: members who are alike share a row, and what each of them does is told once."""

from collections.abc import Collection, Iterable
from itertools import groupby

from msgspec.structs import replace

from rulezero.campaign.state.log import Line
from rulezero.campaign.state.overview import Row
from rulezero.engine.commands.groups import together
from rulezero.engine.state.facts import Who, text_of

_FEWEST = 3


def folded_rows(rows: Iterable[Row]) -> list[tuple[Row, list[str]]]:
    """Each row, in the place of the first who shares it, with the names of all who do."""
    alike: dict[object, list[Row]] = {}
    for row in rows:
        state = (row.squad, row.side, row.acts, row.health, tuple(row.numbers.items()), row.conditions)
        alike.setdefault(state if row.squad else row.name, []).append(row)
    named = [(same[0], [each.name for each in same]) for same in alike.values()]
    return [(replace(row, name=together(names)) if names[1:] else row, names) for row, names in named]


def folded_lines(lines: Iterable[Line], members: Collection[str]) -> list[Line]:
    """A run of lines that differ only in the member they begin with becomes "Each of Guard 1-5 is dead.".

    `members` are the ids of those in squads.
    """

    def rest(line: Line) -> tuple[str, int, str] | None:
        first, *others = line.parts or ("",)
        is_about_one = isinstance(first, Who) and first.id in members and text_of(others[:1])[:1] == " "
        return (text_of(others), line.time, line.rule) if is_about_one else None

    told = []
    for shared, group in groupby(lines, rest):
        run = list(group)
        names = dict.fromkeys(text_of(line.parts[:1]) for line in run)
        if shared and len(run) == len(names) >= _FEWEST:
            parts = (f"Each of {together(names)}", *run[0].parts[1:])
            run = [replace(run[0], text=text_of(parts), parts=parts)]
        told += run
    return told
