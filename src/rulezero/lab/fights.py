"""A whole fight among characters with no tactics: solved exactly, or simulated from the same tables."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np

from rulezero.engine.handles import Scene
from rulezero.engine.points import Procedure
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.sheets import Sheet
from rulezero.engine.status import Status
from rulezero.lab.exact import Ending, Exact
from rulezero.lab.tables import Node, Tables

DRAW = ""
"""Stands for the winning side where there is none."""

_UNDECIDED = 1e-12


def winner(scene: Scene[Any]) -> str | None:
    """The last side standing, or None while the fight goes on."""
    sides = scene.sides(scene.run.rules.game.standing)
    return None if len(sides) > 1 else next(iter(sides), DRAW)


@Procedure
def opening(scene: Scene[Any]) -> str | None:
    scene.run.rules.game.begin(scene)
    return winner(scene)


@Procedure
def turn(scene: Scene[Any]) -> str | None:
    game = scene.run.rules.game
    if (me := game.up(scene)) is None:
        return DRAW
    game.take(me, game.plain_order(me))
    return winner(scene)


def solve(rules: Ruleset, sheets: Mapping[str, Sheet], budget: int = 20_000) -> dict[str, float] | None:
    """Each side's chance of winning, or None if the fight has more than `budget` states."""
    tables, exact = Tables(rules, sheets), Exact()
    begin, each_turn = tables.start(opening, tables.scene), tables.start(turn, tables.scene)
    places: list[Ending] = [(None, tables.fresh)]
    numbers: dict[Ending, int] = {}
    edges: list[tuple[int, int, float]] = []
    for source, (won, state) in enumerate(places):
        for (result, after), chance in (
            exact.endings(each_turn if source else begin, state).items() if won is None else ()
        ):
            place = (result, after if result is None else ())
            if place not in numbers:
                numbers[place] = len(places)
                places.append(place)
            edges.append((source, numbers[place], chance))
        if len(places) > budget:
            return None
    ends = {number: str(won) for (won, _), number in numbers.items() if won is not None}
    arrived = _absorb(edges, len(places), list(ends))
    wins = {side: float(arrived[number]) for number, side in ends.items() if side != DRAW}
    return wins | {DRAW: max(0.0, 1 - sum(wins.values()))}


def _absorb(edges: list[tuple[int, int, float]], size: int, ends: list[int]) -> Any:
    """How much of the chance that starts at place 0 arrives at each place, until too little is left that can end."""
    sources, targets, chances = (np.array(column) for column in zip(*edges, strict=True))
    can_end = np.isin(np.arange(size), ends)
    while (more := can_end[targets] & ~can_end[sources]).any():
        can_end[sources[more]] = True
    moving, arrived = np.eye(1, size)[0], np.zeros(size)
    while moving[can_end].sum() > _UNDECIDED:
        moving = np.bincount(targets, moving[sources] * chances, size)
        arrived += moving
    return arrived


def simulate(
    rules: Ruleset, sheets: Mapping[str, Sheet], fights: int, seed: int, most_turns: int = 1_000
) -> Counter[str]:
    """How often each side won. A fight that outlasts `most_turns` is a draw."""
    tables, generator = Tables(rules, sheets), Random(seed)
    begin, each_turn = tables.start(opening, tables.scene), tables.start(turn, tables.scene)
    wins: Counter[str] = Counter()
    for _ in range(fights):
        state = list(tables.fresh)
        won, turns = _walk(begin, state, generator), 0
        while won is None and turns < most_turns:
            won, turns = _walk(each_turn, state, generator), turns + 1
        wins[DRAW if won is None else str(won)] += 1
    return wins


def _walk(node: Node, state: list[Status], generator: Random) -> object:
    """Follow one path through a procedure, changing `state`, and return what it returns."""
    while True:
        if (step := node.step) is not None:
            ways = step[state[step.index]]
            way, left = ways[0], generator.random() if len(ways) > 1 else 0.0
            for way in ways:
                if (left := left - way.chance) < 0:
                    break
            state[step.index] = way.status
            node = node[way.reply]
        elif node.inner is not None:
            node = node[_walk(node.inner, state, generator)]
        else:
            return node.result
