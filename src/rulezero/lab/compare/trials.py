"""Playing fights until their figures are good enough, in rounds that are short enough to watch.

How many fights a round has goes by the clock. But a trial counts only the fewest that are enough, so its answer depends
on the seed alone.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from time import monotonic

import numpy as np

from rulezero import limits
from rulezero.errors import InputError
from rulezero.lab.compare import tasks
from rulezero.lab.compare.margins import chance_margin, running
from rulezero.lab.compare.worker_pool import WorkerPool
from rulezero.lab.exact.whole_fight import worth_trying
from rulezero.lab.fight.outcomes import ENDLESS, Fights, FightTotals, Numbers, joined
from rulezero.lab.fight.setups import Setup, arena_for

MARGIN = 0.01
_LOOK = 25
"""Whether there are enough fights is asked after every so many."""
_FIRST = 20
"""The characters in all the fights of a worker's first round, which is small so that there is soon a figure."""
_WORTH_COMPILING = 100
_WORTH_HELPING = 3.0
"""The seconds of work that make it worth another worker's while to learn the same traces."""

Shortfall = Callable[[Sequence[Fights], Numbers], Numbers]
"""For the fights of each setup, and each of some counts of them: the margin then, over the margin that is wanted."""


def each_side(played: Sequence[Fights], counts: Numbers) -> Numbers:
    wins = [running(each.won_by(side), counts) for each in played for side in each.sides]
    worst: Numbers = chance_margin(np.array(wins) / counts, counts).max(axis=0) / MARGIN
    return worst


@dataclass(eq=False)
class Trial:
    """Setups that get the same number of fights, unless all can be solved. `figures` has each one's so far."""

    setups: tuple[Setup, ...]
    shortfall: Shortfall = each_side
    may_be_exact: bool = True
    figures: list[FightTotals] = field(default_factory=list)
    wanted: int = 0
    is_settled: bool = False

    @property
    def share(self) -> float:
        if self.is_settled:
            return 1.0
        return min(1.0, self.figures[0].fights / self.wanted) if self.figures and self.wanted > _LOOK else 0.0


@dataclass(eq=False)
class _Job:
    """The fights of one setup. `sizes` has, by worker, how many it is to play in its next round."""

    setup: Setup
    played: Fights | None = None
    sizes: dict[int, int] = field(default_factory=dict)
    seconds_each: float = 0.0


class Bench:
    """Each trial gets so many `fights`, or else enough. If it is `watched`, an exact figure comes after a rough one."""

    def __init__(self, pool: WorkerPool, seed: int, fights: int | None, watched: bool) -> None:
        self.pool, self.seed, self.fights, self._watched = pool, seed, fights, watched
        self._jobs: dict[Setup, _Job] = {}
        self._solved: dict[Setup, FightTotals | None] = {}
        self._began = monotonic()

    def settle(self, trials: Sequence[Trial]) -> Iterator[float]:
        """After each round it yields about how much is done. It takes only a few trials at a time."""
        for setup in (each for trial in trials for each in trial.setups):
            if len(arena_for(setup).sides) < 2:
                raise InputError(
                    f'{setup.place}: a fight needs two sides. Give a character another, as in side = "foes".'
                )
        while active := [each for each in trials if not each.is_settled][: max(2, self.pool.cores)]:
            solvable = [each for each in active if self._may_be_solved(each)]
            if solvable and (not self._watched or any(each.figures for each in trials)):
                self._solve(solvable)
            else:
                self._play(active)
            yield sum(each.share for each in trials) / len(trials)

    def _may_be_solved(self, trial: Trial) -> bool:
        return trial.may_be_exact and not self.fights and all(worth_trying(arena_for(each)) for each in trial.setups)

    def _solve(self, trials: list[Trial]) -> None:
        setups = list(dict.fromkeys(each for trial in trials for each in trial.setups if each not in self._solved))
        work = [(place % self.pool.cores, partial(tasks.solved, each)) for place, each in enumerate(setups)]
        self._solved |= zip(setups, self.pool.share_out(work), strict=True)
        for trial in trials:
            solved = [figures for each in trial.setups if (figures := self._solved[each])]
            trial.may_be_exact = False
            if len(solved) == len(trial.setups):
                trial.figures, trial.is_settled = solved, True

    def _play(self, trials: list[Trial]) -> None:
        left: dict[_Job, int] = {}
        for trial in trials:
            trial.wanted = trial.wanted or self.fights or _LOOK
            for job in (self._jobs.setdefault(each, _Job(each)) for each in trial.setups):
                if (more := trial.wanted - len(job.played or ())) > 0:
                    left[job] = max(more, left.get(job, 0))
        self._assign(left)
        self._round(left)
        for trial in trials:
            self._judge(trial)

    def _assign(self, left: dict[_Job, int]) -> None:
        """A worker keeps to the fight that it knows."""
        free = [number for number in range(self.pool.cores) if not any(number in job.sizes for job in left)]
        for place, job in enumerate(sorted(left, key=lambda job: len(job.sizes))):
            if not job.sizes or (free and left[job] * job.seconds_each > _WORTH_HELPING * len(job.sizes)):
                worker = free.pop(0) if free else place % self.pool.cores
                job.sizes[worker] = max(1, _FIRST // len(job.setup.fighters))

    def _round(self, left: dict[_Job, int]) -> None:
        work, batches = [], []
        for job, more in left.items():
            start = len(job.played or ())
            stop, compiled = start + more, start > 0 and (more >= _WORTH_COMPILING or not self.fights)
            for worker, size in job.sizes.items():
                if numbers := range(start, min(stop, start + size)):
                    work.append((worker, partial(tasks.simulate, job.setup, self.seed, numbers, compiled)))
                    batches.append((job, worker))
                    start = numbers.stop
        span = min(1.0, 0.2 + (monotonic() - self._began) / 20)
        for (job, worker), (fights, seconds) in zip(batches, self.pool.share_out(work), strict=True):
            job.played = joined([job.played, fights]) if job.played else fights
            job.seconds_each = seconds / len(fights)
            job.sizes[worker] = max(1, int(min(8 * job.sizes[worker], span / max(job.seconds_each, 1e-9))))

    def _judge(self, trial: Trial) -> None:
        played = [fights for each in trial.setups if (fights := self._jobs[each].played)]
        count = min(map(len, played))
        enough = self.fights if self.fights else self._enough(trial, played, count)
        trial.figures = [each.first(min(count, enough or count)).totals() for each in played]
        trial.is_settled = enough is not None and count >= enough and not self._may_be_solved(trial)

    def _enough(self, trial: Trial, played: list[Fights], count: int) -> int | None:
        """If there are too few, this guesses how many are `wanted`."""
        if count < _LOOK:
            return None
        if any((each.rows["winner"][:_LOOK] == ENDLESS).all() for each in played):
            return _LOOK  # More would take long, and tell nothing.
        counts = np.arange(_LOOK, count + 1, _LOOK)
        shortfalls = trial.shortfall(played, counts)
        if (shortfalls <= 1).any():
            return int(counts[(shortfalls <= 1).argmax()])
        trial.wanted = min(limits.VALUE, int(count * min(shortfalls[-1] ** 2, 400)) + 2 * _LOOK)
        return None
