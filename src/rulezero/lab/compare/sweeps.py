"""Comparing two sets of rules at each value of a variable."""

from collections.abc import Iterator

from msgspec import Struct

from rulezero.lab.compare.attacks import AttackComparison, compare_attack, places_of
from rulezero.lab.compare.fight_results import FightComparison
from rulezero.lab.compare.fights import FightStudy
from rulezero.lab.compare.studies import Progress, Study
from rulezero.lab.compare.trials import Bench
from rulezero.lab.compare.variables import Variable
from rulezero.lab.compare.worker_pool import WorkerPool
from rulezero.lab.fight.setups import Setup


class Sweep(Struct, frozen=True, tag="sweep"):
    """A comparison for each of the `values` of `name`. `book` and `house` are the curves of one `measure` of them."""

    name: str
    values: tuple[str, ...]
    measure: str
    book: tuple[float, ...]
    house: tuple[float, ...]
    comparisons: tuple[AttackComparison | FightComparison, ...]
    complete: bool = True
    wordings: dict[str, str] = {}
    """How a page has the name and the values."""


def _pairs(variable: Variable, book: Setup, house: Setup) -> dict[str, tuple[Setup, Setup]]:
    return {value: (variable.vary(book, value), variable.vary(house, value)) for value in variable.values}


class AttackSweep(Study[Sweep]):
    def __init__(self, variable: Variable, book: Setup, house: Setup, pool: WorkerPool, *parties: str) -> None:
        self._variable, self._pairs = variable, _pairs(variable, book, house)
        self._pool, self._parties = pool, parties
        for _, varied in self._pairs.values():
            places_of(varied, *parties)  # So that a mistake is told at once.
        self._found: dict[str, AttackComparison] = {}

    def work(self) -> Iterator[Progress]:
        for value, pair in self._pairs.items():
            self._found[value] = self._pool.run(compare_attack, *pair, *self._parties)
            yield Progress("The sweep", len(self._found) / len(self._pairs))

    def result(self, complete: bool) -> Sweep | None:
        name, found = self._variable.name, tuple(self._found.values())
        curves = tuple(each.book.mean_damage for each in found), tuple(each.house.mean_damage for each in found)
        sweep = Sweep(name, tuple(self._found), "mean damage", *curves, found, complete, self._variable.wordings)
        return sweep if found else None


class FightSweep(Study[Sweep]):
    def __init__(self, variable: Variable, book: Setup, house: Setup, bench: Bench) -> None:
        self._variable, self._bench, self._side = variable, bench, house.sheets()[0].side
        self._studies = {value: FightStudy(*pair, bench) for value, pair in _pairs(variable, book, house).items()}

    def work(self) -> Iterator[Progress]:
        for share in self._bench.settle([trial for each in self._studies.values() for trial in each.trials]):
            yield Progress("The sweep", share)

    def result(self, complete: bool) -> Sweep | None:
        found = {value: result for value, each in self._studies.items() if (result := each.result(complete=True))}
        by_book = tuple(each.book.wins[self._side] for each in found.values())
        by_house = tuple(each.house.wins[self._side] for each in found.values())
        name, measure, wordings = self._variable.name, f"chance of a win for {self._side}", self._variable.wordings
        sweep = Sweep(name, tuple(found), measure, by_book, by_house, tuple(found.values()), complete, wordings)
        return sweep if found else None
