"""Sharing tasks out among workers, and stopping them."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any, Self, TypeVar

from rulezero.errors import RuleError
from rulezero.lab.compare import tasks
from rulezero.lab.compare.worker import Task, Worker, WorkerProcess

T = TypeVar("T")


class Stopped(BaseException):
    """Someone has called `WorkerPool.stop`."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class WorkerPool:
    """Has a worker for each of its `cores`. With one, that is this process, unless it is to work `apart`."""

    def __init__(self, cores: int | None = None, apart: bool = False) -> None:
        self.cores, self._apart = cores or all_cores(), apart
        self._workers: dict[int, Worker] = {}
        self._is_stopped = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        while self._workers:
            self._workers.popitem()[1].close()

    def stop(self) -> None:
        """Any thread may call it."""
        self._is_stopped = True
        for worker in list(self._workers.values()):
            worker.interrupt()

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        result: T = self.share_out([(0, partial(tasks.called, function, arguments))])[0]
        return result

    def share_out(self, work: Sequence[tuple[int, Task]]) -> list[Any]:
        """Do tasks side by side, each on the worker with that number, and give their results in order."""
        queues: dict[int, list[int]] = {}
        for place, (number, _) in enumerate(work):
            queues.setdefault(number, []).append(place)
        workers, results = {number: self._worker(number) for number in queues}, dict[int, Any]()
        for wave in zip_longest(*queues.values()):
            places = [each for each in wave if each is not None]
            self._heed_stop()
            for number, task in (work[place] for place in places):
                workers[number].start(task)
            try:
                results |= {place: workers[work[place][0]].result() for place in places}
            except RuleError:
                self._heed_stop()
                raise
        return [results[place] for place in range(len(work))]

    def _worker(self, number: int) -> Worker:
        if number not in self._workers:
            self._workers[number] = WorkerProcess() if self._apart or self.cores > 1 else Worker()
        return self._workers[number]

    def _heed_stop(self) -> None:
        if self._is_stopped:
            raise Stopped
