"""One of the lab's fights, played again on the same dice with an ordinary log and its workings."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from msgspec import Struct

from rulezero.dice.pools import Fallen, Known, Pool, Roll
from rulezero.engine.run.play import Play
from rulezero.engine.state.facts import Fact
from rulezero.engine.state.sheets import Sheet
from rulezero.engine.state.trace import Explanation
from rulezero.errors import InputError
from rulezero.lab.fight.fight_loop import DRAW
from rulezero.lab.fight.outcomes import joined
from rulezero.lab.fight.setups import Arena, Setup, arena_for
from rulezero.lab.simulate.compiling import compile_if_possible
from rulezero.lab.simulate.simulation import Simulation
from rulezero.lab.simulate.uncached import UncachedFight
from rulezero.names import count

Kind = Literal["typical", "upset"]
TITLES: dict[Kind, str] = {"typical": "A typical fight", "upset": "An upset"}
_AMONG, _MOST_SEARCHED = 25, 25_600
_MOST_THROWS = 3_000
_MOST_SHOWN = 500


class SampleEntry(Struct, frozen=True):
    """The start of the fight, or one character's action."""

    lines: list[Fact]
    trace: list[Explanation]


class SampleFight(Struct, frozen=True):
    """It was the fight with this `number`, from 1. `squads` has the ids of those who are in one.

    Unless it `is_whole`, it had begun before its first entry.
    """

    title: str
    summary: str
    number: int
    winner: str
    time_unit: str
    squads: tuple[str, ...]
    entries: list[SampleEntry]
    is_whole: bool


def favorite(wins: Mapping[str, float]) -> str:
    return max(wins, key=lambda side: wins[side])


def kinds_in(wins: Mapping[str, float]) -> list[Kind]:
    """Those that there were, where each side had these chances."""
    return ["typical", "upset"] if sum(chance > 0 for chance in wins.values()) > 1 else ["typical"]


def sample_fight(setup: Setup, seed: int, wins: Mapping[str, float], kind: Kind) -> SampleFight:
    """A typical one is won by the favorite, and an upset by another side. Each is of middling length, of its kind."""
    arena = arena_for(setup)
    if kind not in kinds_in(wins):
        raise InputError(f"There was no upset: no side but {favorite(wins)} ever won. Look at a typical fight.")
    expected = [favorite(wins)] if any(wins.values()) else [DRAW]
    number = _find(arena, seed, expected if kind == "typical" else [side for side in wins if side not in expected])
    silent = _NotingDice(arena, seed, number)
    silent.fight()
    logged = _Logged(arena, seed, number, silent.tallies)
    played = logged.fight()
    logged.end_entry()
    unit, took = arena.rules.game.time_unit, played.time - arena.time_before
    result = f"A win for {played.winner}" if played.winner else "A draw"
    result += f" against the favorite, {favorite(wins)}" if kind == "upset" else ""
    summary = f"{result}, after {count(took, unit)}. It is fight {number + 1:,} of those with the seed {seed}."
    if played.actions > _MOST_SHOWN:
        summary += f" Only its first {_MOST_SHOWN} actions are here."
    squads = tuple(id for id, sheet in logged.sheets.items() if sheet.squad)
    winner = played.winner or DRAW
    return SampleFight(TITLES[kind], summary, number + 1, winner, unit, squads, logged.entries, not setup.moment)


def _find(arena: Arena, seed: int, winners: list[str]) -> int:
    simulation = Simulation(arena)
    played = simulation.run(seed, range(_AMONG))
    while not len(found := np.any([played.won_by(each) for each in winners], axis=0).nonzero()[0]):
        if len(played) >= _MOST_SEARCHED:
            raise InputError(f"That is too rare to find: there was none in {len(played):,} fights.")
        if len(played) > 2 * _AMONG:
            compile_if_possible()
        played = joined([played, simulation.run(seed, range(len(played), 2 * len(played)))])
    return int(found[played.rows["actions"][found].argsort(kind="stable")[(len(found) - 1) // 2]])


class _NotingDice(UncachedFight):
    """The lab draws only the `tallies` that a rule reads, as it reads them. A log shows all at once."""

    def __init__(self, arena: Arena, seed: int, number: int) -> None:
        super().__init__(arena, seed, number)
        self.tallies: list[dict[str, int]] = []

    def roll(self, who: Sheet, name: str, pool: Pool) -> Roll:
        roll, read = super().roll(who, name, pool), dict[str, int]()
        self.tallies.append(read)
        return Roll(pool, lambda tally, known: read.setdefault(tally, roll[tally]))


class _Logged(UncachedFight):
    roll = Play.roll

    def __init__(self, arena: Arena, seed: int, number: int, tallies: list[dict[str, int]]) -> None:
        super().__init__(arena, seed, number, traced=True)
        self._due = list(enumerate(tallies))[::-1]
        self.entries: list[SampleEntry] = []

    def turn(self) -> str | None:
        self.end_entry()
        return super().turn()

    def end_entry(self) -> None:
        self.mark_the_fallen()
        if self.lines and len(self.entries) <= _MOST_SHOWN:
            self.entries.append(SampleEntry(self.lines, self.explanations()))
        self.lines, self.trace = [], []

    def _throw_or_ask(self, who: Sheet, name: str, pool: Pool, dice: str) -> tuple[Fallen, dict[str, int]]:
        """Faces that come to what the lab drew. A result that is too rare to be thrown is shown with none."""
        place, drawn = self._due.pop()
        for attempt in range(_MOST_THROWS):
            fallen = pool.throw(f"{place}/{attempt}")
            if all(pool.count(fallen, tally) == value for tally, value in drawn.items()):
                return fallen, {tally: pool.count(fallen, tally) for tally in pool.tallies}
        for tally in pool.tallies:
            known: Known = tuple(drawn.items())
            drawn[tally] = drawn[tally] if tally in drawn else self.dice.tally(who.id, name, pool, tally, known)
        return [], drawn
