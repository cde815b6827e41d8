"""Sharing fights out among workers, with progress, and stopping early with what there is."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from threading import Condition, Event, Thread

from rulezero.errors import InputError
from rulezero.lab.compare.worker import Worker, WorkerProcess
from rulezero.lab.exact.whole_fight import worth_trying
from rulezero.lab.fight.fight_loop import FightTotals
from rulezero.lab.fight.setups import Arena, Setup

ENOUGH = 10_000
"""This many fights put any chance within one point, 19 times in 20."""
_FIRST = 400
"""The characters in all the fights of a first batch, which is small so that there is soon something to show."""
_FEW = 400

Progress = Callable[[str, float], None]


@dataclass(eq=False)
class _Job:
    setup: Setup
    wanted: int
    solvable: bool
    underway: dict[Worker, float] = field(default_factory=dict)
    """The workers that have a task of this job's, and about how many of its fights each has done."""
    issued: int = 0
    settled: bool = False
    sums: FightTotals = field(default_factory=FightTotals)

    @property
    def done(self) -> bool:
        return self.settled or self.sums.fights == self.wanted

    @property
    def share(self) -> float:
        return 1.0 if self.done else (self.sums.fights + sum(list(self.underway.values()))) / self.wanted

    @property
    def next_size(self) -> int:
        """A large batch is much quicker for each fight, but is lost if the work is stopped. So they grow."""
        if not self.issued:
            return max(2, _FIRST // len(self.setup.fighters))
        return self.issued * (4 if self.issued < 1_000 else 10)

    @property
    def has_work(self) -> bool:
        return not self.settled and self.issued < self.wanted and not (self.solvable and self.underway)


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerPool:
    """Runs fights on several cores; or with one and unless `apart`, in this process. Ctrl-C or anyone sets `stop`."""

    def __init__(self, cores: int | None = None, progress: Progress | None = None, apart: bool = False) -> None:
        self.stop = Event()
        self._cores = cores or all_cores()
        self._apart = apart
        self._progress = progress or (lambda what, share: None)
        self._changed = Condition()

    def run(
        self, what: str, setups: Sequence[Setup], seed: int, fights: int | None, usual: int = ENOUGH
    ) -> list[FightTotals | None]:
        """So many `fights` of each, or else each exactly if it is small, and otherwise the `usual` number.

        None stands for one of which nothing was known when the work was stopped.
        """
        arenas = {setup: Arena(setup) for setup in setups}
        for setup, arena in arenas.items():
            if len(arena.sides) < 2:
                raise InputError(
                    f'{setup.place}: a fight needs two sides. Give a character another, as in side = "foes".'
                )
        jobs = {
            setup: _Job(setup, fights or usual, not fights and worth_trying(each)) for setup, each in arenas.items()
        }
        self._jobs = list(jobs.values())
        self._seed = seed
        self._fixed = bool(fights)
        self._what = what
        self._errors: list[Exception] = []
        self._progress(what, 0)
        few = fights and fights * len(jobs) <= _FEW
        try:
            if not self._apart and (self._cores == 1 or few):
                self._work(Worker(), report=True)
            elif not self.stop.is_set():
                self._share_out(1 if few else self._cores)
        except KeyboardInterrupt:
            self.stop.set()
        for error in self._errors:
            raise error
        return [job.sums if job.settled or job.sums.fights else None for job in map(jobs.__getitem__, setups)]

    def _share_out(self, cores: int) -> None:
        workers = [WorkerProcess() for _ in range(cores)]
        threads = [Thread(target=self._work, args=(worker,), daemon=True) for worker in workers]
        try:
            for thread in threads:
                thread.start()
            while not (self.stop.is_set() or self._errors) and not all(job.done for job in self._jobs):
                with self._changed:
                    self._changed.wait(0.1)
                self._report()
        finally:
            with self._changed:
                errors = self._errors
                self._errors = []
                self._jobs = []  # What the workers say as they end is no news.
                self._changed.notify_all()
            for worker, thread in zip(workers, threads, strict=True):
                worker.close()
                if thread.is_alive():
                    thread.join()
            self._errors = errors

    def _report(self) -> None:
        solving = any(job.solvable and job.underway for job in self._jobs)
        what = f"{self._what}, exactly" if solving else self._what
        self._progress(what, sum(job.share for job in self._jobs) / len(self._jobs))

    def _work(self, worker: Worker, report: bool = False) -> None:
        def tell(job: _Job, done: float) -> None:
            job.underway[worker] = done
            if report:
                self._report()
                if self.stop.is_set():
                    raise KeyboardInterrupt

        last = None
        while task := self._next(worker, last):
            last, numbers = task
            try:
                tell(last, 0)
                result = worker.do(last.setup, self._seed, numbers, partial(tell, last))
            except Exception as error:
                self._errors.append(error)
                return
            self._keep(worker, last, numbers, result)

    def _next(self, worker: Worker, last: _Job | None) -> tuple[_Job, range | None] | None:
        """A worker keeps to the fight that it knows, but the first two advance together, in case of a stop."""
        with self._changed:
            while not (ready := [job for job in self._jobs if job.has_work][: max(2, self._cores)]):
                if self.stop.is_set() or not any(job.solvable and job.underway for job in self._jobs):
                    return None
                self._changed.wait(0.1)
            if self.stop.is_set():
                return None
            job = min(ready, key=lambda job: (len(job.underway), self._cores > 1 and job is not last, job.issued))
            job.underway[worker] = 0
            if job.solvable:
                return job, None
            size = job.next_size
            fair = ceil(job.wanted * min(1, len(self._jobs) / self._cores)) if job.issued else size
            first, job.issued = job.issued, min(job.wanted, job.issued + min(size, fair))
            return job, range(first, job.issued)

    def _keep(self, worker: Worker, job: _Job, numbers: range | None, result: FightTotals | None) -> None:
        with self._changed:
            del job.underway[worker]
            job.solvable = False
            if result and job in self._jobs and not job.settled:
                # If none of the first fights can end, more of them would take long and tell nothing.
                hopeless = numbers and not numbers.start and result.endless == result.fights and not self._fixed
                if numbers is None or hopeless:
                    job.sums, job.settled = result, True
                else:
                    job.sums.add(result)
            self._changed.notify_all()
