"""A whole fight, exactly: every state that it can reach between two actions, and the chance that flows among them."""

from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from rulezero.engine.rules.handles import Character, Scene
from rulezero.lab.cache.lab_run import CLOCK
from rulezero.lab.cache.omitted_values import OmittedValueRead
from rulezero.lab.cache.replies import Halt, delivered
from rulezero.lab.exact.array_paths import ArrayWalker
from rulezero.lab.exact.arrays import unique
from rulezero.lab.exact.paths import ExactRun, State, TooLarge, mask_of
from rulezero.lab.fight import fight_loop
from rulezero.lab.fight.fight_loop import DRAW
from rulezero.lab.fight.outcomes import FightTotals, Numbers
from rulezero.lab.fight.setups import Arena

BUDGETS = {2: 5_000_000, 3: 1_500_000}
"""By the number of characters, in the units of `ExactRun.charge`. Three seldom fit."""
_AT_ONCE = 4_000
_STATE, _EDGE = 40, 0.006
"""What a state is sure to cost once it has been found, and what an edge costs each time that chance flows along it."""
_UNDECIDED = 1e-11


class _Chain(NamedTuple):
    """Each state with its winner if it has one, and each edge between two with its chance and its time."""

    places: list[tuple[str | None, State]]
    sources: Numbers
    targets: Numbers
    chances: Numbers
    times: Numbers


class _WholeFight(ExactRun):
    def __init__(self, arena: Arena, budget: float, omitting: bool) -> None:
        super().__init__(arena.rules, arena.sheets, budget=budget, whole_fight=True, omitting=omitting)
        self.expect(arena.statuses)
        self.opening, self.turn = (
            self.procedure_call(each, self.scene, arena) for each in (fight_loop.opening, fight_loop.turn)
        )
        self.fates = [self.procedure_call(fight_loop.fate, each) for each in self.actors.values()]
        self.time = self.step_call(CLOCK, fight_loop.time_passed, ())

    def surroundings(self, me: Character[Any]) -> Scene[Any]:
        """A rule could read the clock there, which the states leave out."""
        raise Halt

    def reply(self, call: Any, state: State) -> Any:
        [(reply, _)] = self.results(call, state)
        return delivered(reply)

    @property
    def bits_read(self) -> int:
        """The bits of a state that anything after the opening is known to depend on."""
        slots = self.turn.slots
        for each in self.fates:
            slots |= each.slots
        return mask_of(slots)


def worth_trying(arena: Arena) -> bool:
    return len(arena.sheets) in BUDGETS


def solve(arena: Arena, budget: float | None = None) -> FightTotals | None:
    """None if the fight is too large, or its cast or sheets can change. Time counts only while it can still end."""
    budget = budget or BUDGETS[len(arena.sheets)]
    try:
        try:
            return _solve(_WholeFight(arena, budget, omitting=True))
        except OmittedValueRead:
            return _solve(_WholeFight(arena, budget, omitting=False))
    except (TooLarge, Halt):
        return None


def _solve(exact: _WholeFight) -> FightTotals:
    walker = ArrayWalker(exact)
    while not (chain := _explore(exact, walker)):
        pass
    visits, live = _visits(exact, chain)
    exact.require_purity()
    exact.budget = float("inf")
    sums = FightTotals(used=exact.used)
    last = (~live & (visits > 0)).nonzero()[0]
    ends = [chain.places[number] for number in last.tolist()]
    for (won, _), chance in zip(ends, visits[last].tolist(), strict=True):
        sums.wins[won or DRAW] += chance
        if won is None:
            sums.endless += chance
    fates = [np.array([exact.reply(fate, state) for _, state in ends]) for fate in exact.fates]
    sums.count(np.zeros(len(ends)), fates, visits[last])
    time: Any = float(((visits * live)[chain.sources] * chain.chances * chain.times).sum())
    sums.totals["time", 0] = time
    return sums


def _explore(exact: _WholeFight, walker: ArrayWalker) -> _Chain | None:
    """How a fight began leaves marks, which multiply its states although few fights ever read them.

    So one state stands for all that agree on what is known to be read. None if they turn out to differ after all.
    """
    places: list[tuple[Any, State]] = [(None, 0)]
    statuses = [[0] * len(walker.columns)]
    numbers: dict[tuple[int, State], int] = {}
    edges: list[tuple[Numbers, ...]] = []
    todo, ignored = [0], 0
    while todo:
        if len(todo) * _STATE > exact.budget:
            raise TooLarge
        size = _AT_ONCE if len(edges) > 1 else 1  # The first turn shows most of what is read.
        sources, todo = todo[:size], todo[size:]
        states = np.array([statuses[each] for each in sources]).T
        paths = exact.until_done(partial(walker.endings, exact.turn if edges else exact.opening, states))
        times = np.array([exact.reply(exact.time, each) for each in walker.columns[0].listed])[paths.states[0]]
        firsts, which = unique(paths.replies, *paths.states[1:])
        targets, read = [], exact.bits_read
        for reply, own in zip(paths.replies[firsts].tolist(), paths.states[1:, firsts].T.tolist(), strict=True):
            state = walker.state([0, *own])
            targets.append(number := numbers.setdefault((reply, state & read), len(places)))
            if number == len(places):
                places.append((winner := delivered(exact.traces.replies[reply]), state))
                statuses.append([0, *own])
                todo += [number] if winner is None else []
            ignored |= state ^ places[number][1]
        edges.append((np.array(sources)[paths.origins], np.array(targets)[which], paths.chances, times))
        if not todo:
            for fate, (_, state) in product(exact.fates, places):
                exact.reply(fate, state)
        if ignored & exact.bits_read:
            return None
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
