"""Doing the lab's tasks, here or in a process of its own: `python -m rulezero.lab.compare.worker`.

A plain process is used, and not `multiprocessing`, so that a program which calls the lab needs no guard round its own
code on Windows, and so that a server's threads are never forked.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from rulezero.engine.rules import catalog
from rulezero.errors import Reason, RuleError, RulezeroError
from rulezero.files.scripts import run_script
from rulezero.lab.cache.garbage import collector_paused
from rulezero.lab.compare.tasks import Simulations
from rulezero.remedies import ByTyping

Task = Callable[[Simulations], Any]
"""It can be pickled, as a `partial` of a function of `tasks` can."""


class Worker:
    """Works in this process, when it is asked for the result."""

    def __init__(self) -> None:
        self._simulations = Simulations()

    def start(self, task: Task) -> None:
        self._task = task

    def result(self) -> Any:
        with collector_paused():
            return self._task(self._simulations)

    def interrupt(self) -> None:
        """Any thread may call it."""

    def close(self) -> None:
        self._simulations.clear()


class WorkerProcess(Worker):
    def __init__(self) -> None:
        scripts = [str(path) for path, _ in catalog.scripts.values()]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "rulezero.lab.compare.worker", *scripts],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
        )

    def start(self, task: Task) -> None:
        assert self._process.stdin
        with suppress(OSError):  # Which `result` tells of.
            pickle.dump(task, self._process.stdin)
            self._process.stdin.flush()

    def result(self) -> Any:
        assert self._process.stdout
        try:
            result = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise RuleError(
                Reason("one of the lab's processes stopped. Free some memory.", ByTyping("Or use fewer", "--cores N"))
            ) from None
        if isinstance(result, Exception):
            raise result
        return result

    def interrupt(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for stream in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                stream.close()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # So that play goes first.
    gc.set_threshold(50_000)
    results = sys.stdout.buffer
    sys.stdout = sys.stderr
    worker = Worker()
    for script in sys.argv[1:]:
        with suppress(RulezeroError):  # Which matters only to a task that uses it, and that task says so.
            run_script(Path(script))
    with suppress(EOFError, BrokenPipeError):
        while True:
            worker.start(pickle.load(sys.stdin.buffer))
            try:
                result = worker.result()
            except RulezeroError as error:
                result = type(error)(error.told)
            except Exception:
                result = RuntimeError(traceback.format_exc())
            pickle.dump(result, results)
            results.flush()


if __name__ == "__main__":
    _serve()
