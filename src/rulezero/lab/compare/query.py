"""A question for the lab as a command line or a web form puts it, and which study answers it."""

import secrets
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from rulezero import limits
from rulezero.errors import InputError
from rulezero.lab.compare.attacks import AttackComparison, AttackStudy
from rulezero.lab.compare.fight_results import FightComparison
from rulezero.lab.compare.fights import FightStudy
from rulezero.lab.compare.studies import Progress, Study
from rulezero.lab.compare.sweeps import AttackSweep, FightSweep, Sweep
from rulezero.lab.compare.trials import Bench
from rulezero.lab.compare.tuning import Tuning, TuningStudy
from rulezero.lab.compare.variables import read_variable
from rulezero.lab.compare.worker_pool import WorkerPool
from rulezero.lab.fight.setups import Setup

LabResult = AttackComparison | FightComparison | Sweep | Tuning
Watcher = Callable[[Progress, LabResult | None], None]
"""Is given the figures so far, several times a second."""
_FEW = 200
"""So many fights take less time than starting a process."""


class LabQuery(Struct, frozen=True, omit_defaults=True):
    """One attack if it names an attacker and a target, and otherwise the whole fight. Either can be swept."""

    attacker: str | None = None
    target: str | None = None
    fights: int | None = None
    blame: bool = False
    sweep: str | None = None
    seed: int | None = None
    tune: str | None = None
    want: str | None = None
    is_trial: bool = False
    """Whether the two fights differ by one thing that is being tried."""

    def __post_init__(self) -> None:
        if (self.attacker is None) != (self.target is None):
            raise InputError("One attack needs both an attacker and a target. For the whole fight, name neither.")
        if self.attacker is not None and self.fights is not None:
            raise InputError(
                "The odds of one attack are exact, and need no number of fights. Leave one or the other out."
            )
        if self.fights is not None and not 0 < self.fights <= limits.VALUE:
            raise InputError(f"The number of fights must be from 1 to {limits.VALUE:,}, not {self.fights:,}.")
        if self.blame + (self.sweep is not None) + (self.tune is not None) > 1:
            raise InputError("Blame, a sweep and tuning are different questions. Ask one at a time.")
        if (self.tune is None) != (self.want is None):
            raise InputError(
                "Tuning needs what to vary and the chance that you want: --tune Thug.count=1..12 --want 70%"
            )
        if self.tune is not None and self.attacker is not None:
            raise InputError("Tuning is for a whole fight. Leave out the attacker and the target, or sweep the attack.")

    def pool(self, cores: int | None = None, apart: bool = False) -> WorkerPool:
        is_light = self.attacker is not None or (self.fights is not None and self.fights <= _FEW)
        return WorkerPool(1 if is_light else cores, apart)

    def study(self, book: Setup, house: Setup, pool: WorkerPool, watched: bool = False) -> Study[Any]:
        """It does no work yet, but refuses what cannot be read."""
        varied = self.tune if self.sweep is None else self.sweep
        variable = None if varied is None else read_variable(varied, house if self.tune else book, house)
        if self.attacker is not None and self.target is not None:
            parties = self.attacker, self.target
            if variable:
                return AttackSweep(variable, book, house, pool, *parties)
            return AttackStudy(book, house, pool, *parties)
        bench = Bench(pool, secrets.randbelow(limits.VALUE) if self.seed is None else self.seed, self.fights, watched)
        if variable and self.want is not None:
            return TuningStudy(variable, self.want, house, bench)
        if variable:
            return FightSweep(variable, book, house, bench)
        return FightStudy(book, house, bench, self.blame, self.is_trial)

    def answer(self, book: Setup, house: Setup, cores: int | None = None, watch: Watcher | None = None) -> LabResult:
        with self.pool(cores) as pool:
            result: LabResult = self.study(book, house, pool, bool(watch)).answer(watch)
        return result
