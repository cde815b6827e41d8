"""A whole fight under two sets of rules."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulezero.lab.compare.blame import Blaming
from rulezero.lab.compare.fight_results import FightComparison, compared
from rulezero.lab.compare.studies import Progress, Study
from rulezero.lab.compare.trials import Bench, Trial
from rulezero.lab.fight.setups import Setup

_TOO_FEW = 25


class FightStudy(Study[FightComparison]):
    """Each set of rules gets as many fights as its own figures need."""

    def __init__(self, book: Setup, house: Setup, bench: Bench, blame: bool = False, is_trial: bool = False) -> None:
        self._book, self._house, self._bench, self._is_trial = book, house, bench, is_trial
        self.trials = Trial((book,)), Trial((house,))
        self._blaming = Blaming(book, house, bench) if blame else None

    def work(self) -> Iterator[Progress]:
        for share in self._bench.settle(self.trials):
            yield Progress("The fight", share)
        if self._blaming:
            for share in self._blaming.work(*(each.figures[0] for each in self.trials)):
                yield Progress("Each rule", share)

    def result(self, complete: bool) -> FightComparison | None:
        before, now = (each.figures for each in self.trials)
        if not (before and now):
            return None
        result = compared(self._book, self._house, before[0], now[0], self._bench.seed, self._is_trial)
        if any(0 < each.figures[0].fights < _TOO_FEW and not each.is_settled for each in self.trials):
            result = replace(result, summary="It is too soon to say.")
        return replace(result, blame=self._blaming.ranked() if self._blaming else (), complete=complete)
