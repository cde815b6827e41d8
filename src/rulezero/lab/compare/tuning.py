"""Searching for the value of a variable that gives a side the chance that is wanted."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from msgspec import Struct

from rulezero.errors import InputError
from rulezero.lab.compare.fight_results import FightOdds, fight_odds, marked, percent, wordings_of
from rulezero.lab.compare.margins import chance_margin, running
from rulezero.lab.compare.studies import Progress, Study
from rulezero.lab.compare.trials import MARGIN, Bench, Trial
from rulezero.lab.compare.variables import Variable
from rulezero.lab.fight.outcomes import Fights, Numbers
from rulezero.lab.fight.setups import Setup, arena_for
from rulezero.markers import plain, worded
from rulezero.names import pick
from rulezero.schema.tables import whole_number

CLOSE = 0.025
"""A value that comes so near gives the chance, even if no other lies beyond it."""
_SURE = 1.5
"""So many margins from what is wanted, a chance is clearly above or below it, though that is asked again and again."""
_MOST_TRIED = 12
"""Of a long range in which no value has been found on the other side of what is wanted."""


class Tuning(Struct, frozen=True, tag="tuning"):
    """`nearest` is the value of `name` that gives a `side` the `chance` nearest to `want`, to within `margin`.

    `value` is the same, or None if `want` is out of reach. `odds` are those of each of the `values` that was tried.
    """

    name: str
    side: str
    want: float
    value: str | None
    nearest: str
    chance: float
    margin: float
    values: tuple[str, ...]
    odds: tuple[FightOdds, ...]
    rules: tuple[str, ...]
    time_unit: str
    summary: str
    seed: int
    complete: bool = True
    wordings: dict[str, str] = {}


def read_want(text: str, sides: Sequence[str]) -> tuple[str, float]:
    """From "heroes=70%". With no side it is the first, and with no % a number below 1 is a share."""
    side, _, chance = (each.strip() for each in text.rpartition("="))
    if match := re.fullmatch(r"([0-9]{0,3}[.,]?[0-9]{1,9})\s*(%?)", chance):
        number = float(match[1].replace(",", "."))
        want = number if number < 1 and not match[2] else number / 100
        if 0 < want < 1:
            return pick("side", side, sides) if side else sides[0], want
    typed = f'the chance that is wanted is written like {sides[0]}=70%, above 0 and below 100, not "{text[:80]}".'
    raise InputError(worded(typed, "The chance that you want must be above 0 and below 100, like 70."))


class TuningStudy(Study[Tuning]):
    """It tries both ends, halves whichever gap has the wanted chance in it, and then makes sure of the nearest."""

    def __init__(self, variable: Variable, want: str, house: Setup, bench: Bench) -> None:
        self._variable, self._house, self._bench = variable, house, bench
        self._side, self._want = read_want(want, arena_for(house).sides)
        self._is_ordered = all(whole_number(each) is not None for each in variable.values)
        self._values = sorted(variable.values, key=lambda each: whole_number(each) or 0)
        self._setups = [variable.vary(house, each) for each in self._values]
        self._trials: dict[int, Trial] = {}

    def work(self) -> Iterator[Progress]:
        places = [0, len(self._values) - 1] if self._is_ordered else list(range(len(self._values)))
        while places:
            self._trials |= {place: Trial((self._setups[place],), self._until_clear) for place in places}
            for _ in self._bench.settle([self._trials[place] for place in places]):
                yield Progress("Searching", len(self._trials) / (2 + len(self._trials)))
            places = self._next()
        while unsure := self._contenders():
            for place in unsure:
                self._trials[place].shortfall, self._trials[place].is_settled = self._until_close, False
            for share in self._bench.settle([self._trials[place] for place in unsure]):
                yield Progress("Making sure", share)

    def _until_close(self, played: Sequence[Fights], counts: Numbers) -> Numbers:
        margins: Numbers = chance_margin(running(played[0].won_by(self._side), counts) / counts, counts)
        return margins / MARGIN

    def _until_clear(self, played: Sequence[Fights], counts: Numbers) -> Numbers:
        off = abs(running(played[0].won_by(self._side), counts) / counts - self._want)
        shortfalls: Numbers = self._until_close(played, counts) * MARGIN / np.maximum(MARGIN, off / _SURE)
        return shortfalls

    def _chances(self) -> dict[int, tuple[float, float]]:
        """With their margins, by the place of each value that has figures."""
        found = {}
        for place in sorted(self._trials):
            for each in self._trials[place].figures:
                chance = each.wins[self._side] / (each.fights or 1)
                found[place] = chance, float(chance_margin(chance, each.fights)) if each.fights else 0.0
        return found

    def _crossings(self) -> list[tuple[int, int]]:
        """The neighbors among the values tried that have the wanted chance between them."""
        above = {place: chance > self._want for place, (chance, _) in self._chances().items()}
        return [(one, other) for one, other in pairwise(above) if above[one] != above[other]]

    def _next(self) -> list[int]:
        gaps = self._crossings()
        if not gaps and len(self._trials) < _MOST_TRIED:
            gaps = sorted(pairwise(sorted(self._trials)), key=lambda gap: gap[0] - gap[1])[:2]
        return [(one + other) // 2 for one, other in gaps if other - one > 1]

    def _nearest(self) -> int:
        chances = self._chances()
        return min(chances, key=lambda place: abs(chances[place][0] - self._want))

    def _contenders(self) -> list[int]:
        """Those that could be the nearest, and whose margins are still wide. If none reaches it, only the nearest."""
        chances, nearest = self._chances(), self._nearest()
        least = abs(chances[nearest][0] - self._want) + chances[nearest][1]
        places = {nearest, *(place for pair in self._crossings() for place in pair)}
        return [
            place
            for place in sorted(places)
            if abs(chances[place][0] - self._want) - chances[place][1] < least and chances[place][1] > MARGIN
            if self._trials[place].shortfall != self._until_close and not self._bench.fights
        ]

    def result(self, complete: bool) -> Tuning | None:
        if not (chances := self._chances()):
            return None
        nearest, rules = self._nearest(), self._house.selection.ruleset()
        chance, margin = chances[nearest]
        is_reached = bool(self._crossings()) or abs(chance - self._want) <= CLOSE
        summary = self._sentence(is_reached, complete and all(each.is_settled for each in self._trials.values()))
        return Tuning(
            self._variable.name,
            self._side,
            self._want,
            self._values[nearest] if is_reached else None,
            self._values[nearest],
            chance,
            margin,
            tuple(self._values[place] for place in chances),
            tuple(fight_odds(arena_for(self._setups[place]), self._trials[place].figures[0]) for place in chances),
            tuple(rules.rules),
            rules.game.time_unit,
            plain(summary),
            self._bench.seed,
            complete,
            self._variable.wordings | wordings_of([summary]),
        )

    def _sentence(self, is_reached: bool, is_final: bool) -> str:
        chances, nearest, wordings = self._chances(), self._nearest(), self._variable.wordings

        def told(place: int) -> tuple[str, str]:
            chance, margin = chances[place]
            give_or_take = f" \u00b1{100 * margin:.1f}" if margin else ""
            return marked(self._values[place], wordings), f"{percent(chance)}{give_or_take}"

        name, goal = marked(self._variable.name, wordings), f"{self._side} {100 * self._want:g}%"
        value, chance = told(nearest)
        if not is_final or (not is_reached and self._next()):
            return f"So far, the nearest to giving {goal} is {name} at {value}, which gives {chance}."
        none = f"No value {'in the range' if len(chances) == len(self._values) else 'that was tried'} gives {goal}."
        if self._is_flat():
            alike = f"All gave about {percent(chances[nearest][0], 0)}, so {name} does little or nothing in this range."
            return f"Any of these values will do. {alike}" if is_reached else f"{none} {alike}"
        if not is_reached:
            wider = " Try a wider range." if self._is_ordered and nearest in (0, len(self._values) - 1) else ""
            return f"{none} The nearest is {name} at {value}, which gives {chance}.{wider}"
        beyond = [told(sum(pair) - nearest) for pair in self._crossings() if nearest in pair and self._is_ordered]
        others = "".join(f" At {value} it is {chance}." for value, chance in beyond)
        nearest_to = f"the nearest to {100 * self._want:g}%"
        return f"With {name} at {value}, the chance of a win for {self._side} is {chance}, {nearest_to}.{others}"

    def _is_flat(self) -> bool:
        """Whether all the values won alike, in the fights that all of them had."""
        figures = [each.figures[0] for each in self._trials.values()]
        shared = min([each.fights for each in figures if each.fights], default=0)
        wins = [each.played.won_by(self._side)[:shared].mean() for each in figures if each.played]
        wins += [each.wins[self._side] for each in figures if not each.played]
        return bool(max(wins) - min(wins) < MARGIN / 2)
