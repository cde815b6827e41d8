"""Showing a squad in few lines: members who are alike share a row, and what each of them does is told once."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby

from msgspec.structs import replace

from rulezero.campaign.groups import together
from rulezero.campaign.overview import Row
from rulezero.engine.play import Line

_FEWEST = 3


def folded_rows(rows: Iterable[Row]) -> list[tuple[Row, list[str]]]:
    """Each row, in the place of the first who shares it, with the names of all who do."""
    alike: dict[object, list[Row]] = {}
    for row in rows:
        state = (row.squad, row.side, row.acts, row.health, tuple(row.numbers.items()), row.conditions)
        alike.setdefault(state if row.squad else row.name, []).append(row)
    named = [(same[0], [each.name for each in same]) for same in alike.values()]
    return [(replace(row, name=together(names)) if names[1:] else row, names) for row, names in named]


def folded_lines(lines: Iterable[Line], squads: Collection[str]) -> list[Line]:
    """A run of lines that differ only in the member they begin with becomes "Each of Guard 1-5 is dead."."""
    member = re.compile(rf"(?:{'|'.join(map(re.escape, squads)) or '(?!)'}) [0-9]+(?= )")

    def rest(line: Line) -> tuple[str, int, str] | None:
        found = member.match(line.text)
        return found and (line.text[found.end() :], line.time, line.rule)

    told = []
    for shared, group in groupby(lines, rest):
        run = list(group)
        names = {line.text.removesuffix(shared[0]): None for line in run} if shared else {}
        if shared and len(run) == len(names) >= _FEWEST:
            every = f"Each of {together(names)}"
            public = run[0].public.replace(next(iter(names)), every, 1)
            run = [replace(run[0], text=every + shared[0], public=public)]
        told += run
    return told
