"""A whole fight, exactly: every state that it can reach between two actions, and the chance that flows among them."""

from typing import Any, NamedTuple

import numpy as np

from rulezero.lab.cache.arrays import Numbers
from rulezero.lab.cache.lab_run import Halt, returned_or_raised
from rulezero.lab.cache.omitted_values import OmittedValueRead
from rulezero.lab.exact.array_paths import ArrayWalker, unique
from rulezero.lab.exact.paths import ExactRun, TooLarge
from rulezero.lab.fight import fight_loop
from rulezero.lab.fight.fight_loop import DRAW, FightTotals
from rulezero.lab.fight.setups import Arena

BUDGETS = {2: 5_000_000, 3: 1_500_000}
"""By the number of characters, in the units of `ExactRun.charge`, which are about a microsecond. Three seldom fit."""
_AT_ONCE = 4_000
_STATE, _EDGE = 40, 0.006
"""What a state is sure to cost once it has been found, and what an edge costs each time that chance flows along it."""
_UNDECIDED = 1e-11
_SCENE = 1


class _Chain(NamedTuple):
    """Each state with its winner if it has one, and each edge between two with its chance and its time."""

    places: list[tuple[Any, ...]]
    sources: Numbers
    targets: Numbers
    chances: Numbers
    times: Numbers


def worth_trying(arena: Arena) -> bool:
    return len(arena.sheets) in BUDGETS


def solve(arena: Arena, budget: float | None = None) -> FightTotals | None:
    """None if the fight is too large, or its cast or sheets can change. Time counts only while it can still end."""
    try:
        return _solve(arena, budget, omitting=True)
    except OmittedValueRead:
        return _solve(arena, budget, omitting=False)


def _solve(arena: Arena, budget: float | None, omitting: bool) -> FightTotals | None:
    budget = budget or BUDGETS[len(arena.sheets)]
    exact = ExactRun(arena.rules, arena.sheets, budget=budget, whole_fight=True, omitting=omitting)
    try:
        chain = _explore(exact, arena, one_scene=True) or _explore(exact, arena, one_scene=False)
        assert chain is not None
        visits, live = _visits(exact, chain)
    except (TooLarge, Halt):
        return None
    exact.require_purity()
    exact.budget = float("inf")
    sums = FightTotals(used=exact.used, consulted=set(exact.consulted))
    last = (~live & (visits > 0)).nonzero()[0]
    ends = [chain.places[number] for number in last.tolist()]
    for (won, *_), chance in zip(ends, visits[last].tolist(), strict=True):
        sums.wins[won or DRAW] += chance
        if won is None:
            sums.endless += chance
    states, fates = np.array([(0, *state) for _, *state in ends]).T, []
    for tree in (exact.tree(fight_loop.fate, each) for each in exact.actors.values()):
        replies = ArrayWalker(exact).endings(tree, states).replies
        fates.append(np.array(tree.replies)[replies])
    sums.count(np.zeros(len(ends)), fates, visits[last])
    time: Any = float(((visits * live)[chain.sources] * chain.chances * chain.times).sum())
    sums.totals["time", 0] = time
    return sums


def _explore(exact: ExactRun, arena: Arena, one_scene: bool) -> _Chain | None:
    """How a fight began may leave a mark on the scene, which multiplies the states although few fights ever read it.

    With `one_scene`, all begin with the same, and the result is None as soon as a rule could have told them apart.
    """
    places: list[tuple[Any, ...]] = [(None, *exact.fresh[1:])]
    numbers: dict[tuple[Any, ...], int] = {}
    edges: list[tuple[Numbers, ...]] = []
    flows = ArrayWalker(exact)
    todo = [0]
    scenes = set[int]()
    while todo:
        if len(todo) * _STATE > exact.budget:
            raise TooLarge
        sources, todo = todo[:_AT_ONCE], todo[_AT_ONCE:]
        states = np.array([(0, *places[each][1:]) for each in sources]).T
        if edges:
            tree = exact.tree(fight_loop.turn, exact.scene, arena)
            paths = flows.endings(tree, states)
        else:
            tree = exact.tree(fight_loop.opening, exact.scene, arena)
            paths = ArrayWalker(exact).endings(tree, states)
            if one_scene:
                scenes = set(paths.states[_SCENE].tolist())
                paths.states[_SCENE] = paths.states[_SCENE, 0]
        if any(len(set(map(table.key, scenes))) > 1 for table in flows.sures if table.index == _SCENE):
            return None
        winners, targets = [returned_or_raised(each) for each in tree.replies], []
        firsts, which = unique(paths.replies, *paths.states[1:])
        for reply, state in zip(paths.replies[firsts].tolist(), paths.states[1:, firsts].T.tolist(), strict=True):
            place = (winners[reply], *state)
            if place not in numbers:
                numbers[place] = len(places)
                if winners[reply] is None:
                    todo.append(len(places))
                places.append(place)
            targets.append(numbers[place])
        times = np.array(exact.times())[paths.states[0]]
        edges.append((np.array(sources)[paths.origins], np.array(targets)[which], paths.chances, times))
    return _Chain(places, *map(np.concatenate, zip(*edges, strict=True)))


def _visits(exact: ExactRun, chain: _Chain) -> tuple[Numbers, Numbers]:
    """How often the fight is expected to be in each state, and whether it goes on from there and can still end."""
    ended = np.array([winner is not None for winner, *_ in chain.places])
    live = ended.copy()
    while (more := live[chain.targets] & ~live[chain.sources]).any():
        live[chain.sources[more]] = True
    live &= ~ended
    live[0] = True
    moving = np.eye(1, len(live))[0]
    visits, chances = moving.copy(), chain.chances * live[chain.sources]
    while moving @ live > _UNDECIDED:
        exact.charge(10 + _EDGE * len(chances))
        moving = np.bincount(chain.targets, moving.take(chain.sources) * chances, len(live))
        visits += moving
    return visits, live
