"""A whole fight, exactly: every state that it can reach between two actions, and the chance that flows among them."""

from typing import Any, cast

import numpy as np

from rulezero.engine.status import Status
from rulezero.lab import fights
from rulezero.lab.bench import delivered
from rulezero.lab.exact import Ending, Exact
from rulezero.lab.fights import DRAW, Fate, Sums
from rulezero.lab.setups import Arena
from rulezero.lab.tables import Tables, TooLarge

BUDGET = 2_500_000
"""In the units of `Tables.charge`."""
_MOST_CHARACTERS = 3
_UNDECIDED = 1e-12


def worth_trying(arena: Arena) -> bool:
    return len(arena.sheets) <= _MOST_CHARACTERS


def solve(arena: Arena, budget: float = BUDGET) -> Sums | None:
    """None if the fight is too large. Time is counted only while the fight can still end."""
    tables = Tables(arena.rules, arena.sheets, budget=budget)
    try:
        places, edges = _explore(tables, arena)
    except TooLarge:
        return None
    sources, targets, chances, times = (np.array(column) for column in zip(*edges, strict=True))
    ended = np.array([won is not None for won, _ in places])
    live = ended.copy()
    while (more := live[targets] & ~live[sources]).any():
        live[sources[more]] = True
    live[0] = True
    moving = np.eye(1, len(places))[0]
    visits = moving.copy()
    while moving[live].sum() > _UNDECIDED:
        moving = np.bincount(targets, (moving * live)[sources] * chances, len(places))
        visits += moving
    sums, exact = Sums(used=tables.used), Exact(tables)
    sums.totals["time", 0] = cast(Any, float(((visits * live)[sources] * chances * times).sum()))
    tables.charge(-BUDGET * len(places))
    for number in np.flatnonzero((ended | ~live) & (visits > 0)).tolist():
        won, state = places[number]
        [(fates, _)] = exact.endings(tables.start(fights.fates, tables.scene), state)
        sums.count(str(won or DRAW), cast("tuple[Fate, ...]", fates), float(visits[number]))
        sums.endless += float(visits[number]) * (won is None)
    return sums


def _explore(tables: Tables, arena: Arena) -> tuple[list[Ending], list[tuple[int, int, float, int]]]:
    """Each state with its winner if it has one, and each way from one to another with its chance and its time."""
    exact, no_time = Exact(tables), Status()
    begin, turn = (tables.start(each, tables.scene, arena) for each in (fights.opening, fights.turn))
    places: list[Ending] = [(None, tables.fresh)]
    numbers: dict[Ending, int] = {}
    edges = []
    for source, (won, state) in enumerate(places):
        for (result, after), chance in exact.endings(turn if source else begin, state).items() if won is None else ():
            place = (delivered(result), (no_time, *after[1:]))
            if place not in numbers:
                numbers[place] = len(places)
                places.append(place)
            edges.append((source, numbers[place], chance, after[0].wait))
    return places, edges
