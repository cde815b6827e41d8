"""The effect of each difference between two sets of rules, by itself."""

from collections.abc import Iterator, Sequence
from math import isclose
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from rulezero.engine.rules.ruleset import Ruleset, prerequisites
from rulezero.errors import InputError, RuleError
from rulezero.lab.compare.fight_results import Blame, wordings_of
from rulezero.lab.compare.margins import difference_margin, paired_margin
from rulezero.lab.compare.trials import Bench, Trial
from rulezero.lab.fight.outcomes import Fights, FightTotals, Numbers
from rulezero.lab.fight.setups import Setup, arena_for, reshapes_sheets
from rulezero.markers import plain, worded
from rulezero.names import rule_name

MARGIN, FEWEST = 0.025, 200
"""For the difference that a rule makes. With fewer fights, one that seldom comes up could be missed."""
_TOGETHER = "only beside other rules"


class Variation(NamedTuple):
    """One difference between two sets of rules, with setups that lack and have just that."""

    name: str
    lacking: Setup
    having: Setup


def _needed(id: str, rules: Ruleset) -> set[str]:
    return {each for need in prerequisites(rules.rules[id]) for each in (need, *_needed(need, rules))}


def _differences(book: Setup, house: Setup) -> Iterator[Variation]:
    """Each difference between two sets of rules. A rule's prerequisites are on both sides of its trial."""
    old, new = book.selection, house.selection
    kept = {key: value for key, value in new.settings if key.partition(".")[0] not in (old.game, *old.rules)}
    base = replace(new, rules=old.rules, settings=tuple((dict(old.settings) | kept).items()))
    base = replace(base, files=tuple({each.id: each for each in (*old.files, *new.files)}.values()))
    for id in (each for each in new.rules if each not in old.rules):
        needed = _needed(id, new.ruleset())
        lacking = (*old.rules, *(each for each in new.rules if each in needed and each not in old.rules))
        yield Variation(
            rule_name(id), book.under(replace(base, rules=lacking)), book.under(replace(base, rules=(*lacking, id)))
        )
    for id in (each for each in old.rules if each not in new.rules):
        yield Variation(f"without {rule_name(id)}", book, book.without(id))
    for id, option in old.ruleset().options.items():
        value = dict(new.settings).get(id, option.default)
        if id in new.ruleset().options and value != dict(old.settings).get(id, option.default):
            yield Variation(
                worded(f"{id} = {value}", f"{option.label}: {option.caption_of(value)}"),
                book,
                book.under(old.setting({id: value})),
            )


def _shortfall(played: Sequence[Fights], counts: Numbers) -> Numbers:
    one, other = played
    margins = np.max([paired_margin(one, other, side, counts) for side in one.sides[1:]], axis=0)
    shortfalls: Numbers = np.maximum(margins / MARGIN, np.sqrt(FEWEST / counts))
    return shortfalls


class Blaming:
    def __init__(self, book: Setup, house: Setup, bench: Bench) -> None:
        self._house, self._bench = house, bench
        self._variations = {plain(each.name): each for each in _differences(book, house)}
        self._known: dict[str, Blame] = {}
        self._alone: dict[str, Trial] = {}
        self._together: dict[str, Trial] = {}

    def work(self, before: FightTotals, now: FightTotals) -> Iterator[float]:
        """A rule that does nothing by itself is tried again beside the others, unless its code never ran at all."""
        house, is_exact = self._house, not (before.fights or now.fights)
        rules = house.selection.ruleset().rules
        for name, (_, lacking, having) in self._variations.items():
            if name in rules and not (name in now.consulted or reshapes_sheets(rules[name])):
                self._known[name] = Blame(name, False, dict.fromkeys(arena_for(house).sides, 0.0), 0.0, 0.0)
            elif problem := _problem_with(lacking, having):
                self._known[name] = Blame(name, True, {}, 0.0, 0.0, f"cannot be tried alone: {problem}")
            else:
                self._alone[name] = Trial((lacking, having), _shortfall, is_exact)
        yield from self._bench.settle(list(self._alone.values()))
        for name, trial in self._alone.items():
            others = house.without(name) if name in rules and _same(*trial.figures) else trial.setups[0]
            if others != trial.setups[0] and not _problem_with(others):
                self._together[name] = Trial((others, house), _shortfall, is_exact)
        yield from self._bench.settle(list(self._together.values()))

    def ranked(self) -> tuple[Blame, ...]:
        """A rule that has changed nothing so far is left out until its trial is over."""
        found = self._known | _measured(self._alone)
        found = {name: each for name, each in found.items() if name not in self._together}
        for name, each in _measured(self._together).items():
            found[name] = replace(each, note=_TOGETHER if each.came_up else "")
        told = [
            replace(each, note=plain(each.note), wordings=wordings_of([self._variations[name].name, each.note]))
            for name, each in found.items()
        ]
        return tuple(sorted(told, key=lambda one: (not one.came_up, -max(map(abs, one.wins.values()), default=0))))


def _problem_with(*setups: Setup) -> str:
    try:
        for each in setups:
            arena_for(each)
    except (InputError, RuleError) as error:
        return error.told
    return ""


def _measured(trials: dict[str, Trial]) -> dict[str, Blame]:
    found = {}
    for name, trial in trials.items():
        if trial.figures and ((came_up := not _same(*trial.figures)) or trial.is_settled):
            before, now = trial.figures
            sides, whole = arena_for(trial.setups[0]).sides, now.fights or 1
            wins = {side: (now.wins[side] - before.wins[side]) / whole for side in sides}
            margin = max(difference_margin(before, now, side) for side in sides) if came_up else 0.0
            found[name] = Blame(name, came_up, wins, margin, (now.totals["time", 0] - before.totals["time", 0]) / whole)
    return found


def _same(one: FightTotals, other: FightTotals) -> bool:
    if one.played and other.played:
        return bool(np.array_equal(one.played.rows, other.played.rows))
    pairs = [(one.totals[each], other.totals[each]) for each in {*one.totals, *other.totals}]
    return all(isclose(a, b, abs_tol=1e-10) for a, b in pairs)
