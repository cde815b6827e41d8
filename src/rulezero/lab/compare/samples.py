"""The fights that a result has figures of, so that one of each can be looked at."""

from typing import NamedTuple

from rulezero.lab.compare.fight_results import FightComparison, headings, marked
from rulezero.lab.compare.query import LabQuery, LabResult
from rulezero.lab.compare.sweeps import Sweep
from rulezero.lab.compare.tuning import Tuning
from rulezero.lab.compare.variables import read_variable
from rulezero.lab.compare.worker_pool import WorkerPool
from rulezero.lab.fight.setups import Setup
from rulezero.lab.simulate.sample_fight import Kind, SampleFight, kinds_in, sample_fight


class Source(NamedTuple):
    """One set of figures of a result: under the house rules or the others, and at a `value` of what was varied."""

    label: str
    is_house: bool
    value: str | None
    wins: dict[str, float]
    seed: int

    @property
    def kinds(self) -> list[Kind]:
        return kinds_in(self.wins)

    def sample(self, kind: Kind, query: LabQuery, book: Setup, house: Setup, pool: WorkerPool) -> SampleFight:
        setup = house if self.is_house else book
        if self.value is not None:
            setup = read_variable(query.sweep or query.tune or "", book, house).vary(setup, self.value)
        return pool.run(sample_fight, setup, self.seed, self.wins, kind)


def sources(result: LabResult) -> list[Source]:
    """The one that matters most comes first. One attack has none."""
    if isinstance(result, FightComparison):
        return _of_comparison(result)
    if isinstance(result, Sweep):
        return [
            each._replace(
                label=", ".join(filter(None, (f"At {marked(value, result.wordings)}", each.label))), value=value
            )
            for value, comparison in zip(result.values, result.comparisons, strict=True)
            for each in sources(comparison)
        ]
    if isinstance(result, Tuning):
        odds, value = result.odds[result.values.index(result.nearest)], result.nearest
        name, shown = (marked(each, result.wordings) for each in (result.name, value))
        return [Source(f"With {name} at {shown}", True, value, odds.wins, result.seed)]
    return []


def _of_comparison(result: FightComparison) -> list[Source]:
    book, house = headings(result.against, result.is_trial)
    ours = Source("" if result.is_alone else house, True, None, result.house.wins, result.seed)
    return [ours] if result.is_alone else [ours, Source(book, False, None, result.book.wins, result.seed)]
