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
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from rulezero.engine.rules import catalog
from rulezero.errors import Reason, RuleError, RulezeroError
from rulezero.files.scripts import run_script
from rulezero.lab.exact.whole_fight import solve
from rulezero.lab.fight.fight_loop import FightTotals
from rulezero.lab.fight.setups import Arena, Setup
from rulezero.lab.simulate.simulation import OnProgress, Simulation
from rulezero.remedies import ByTyping


class Worker:
    """Works in this process, and keeps what it has learnt of the last two fights."""

    def __init__(self) -> None:
        self._simulation = lru_cache(maxsize=2)(lambda setup: Simulation(Arena(setup)))

    def do(self, setup: Setup, seed: int, numbers: range | None, tell: OnProgress) -> FightTotals | None:
        """Simulate the fights with these numbers, or with none try to solve the fight."""
        return solve(Arena(setup)) if numbers is None else self._simulation(setup).run(seed, numbers, tell)

    def close(self) -> None:
        self._simulation.cache_clear()


class WorkerProcess(Worker):
    def __init__(self) -> None:
        super().__init__()
        scripts = [str(path) for path, _ in catalog.scripts.values()]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "rulezero.lab.compare.worker", *scripts],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
        )

    def do(self, setup: Setup, seed: int, numbers: range | None, tell: OnProgress) -> FightTotals | None:
        assert self._process.stdin and self._process.stdout  # noqa: PT018
        try:
            pickle.dump((setup, seed, numbers), self._process.stdin)
            self._process.stdin.flush()
            while isinstance(message := pickle.load(self._process.stdout), float):
                tell(message)
            result: FightTotals | Exception | None = message
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise RuleError(
                Reason("one of the lab's processes stopped. Free some memory.", ByTyping("Or use fewer", "--cores N"))
            ) from None
        if isinstance(result, Exception):
            raise result
        return result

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
    gc.set_threshold(50_000)  # Nearly all that a worker makes, it keeps.
    results = sys.stdout.buffer
    sys.stdout = sys.stderr
    worker = Worker()

    def send(result: object) -> None:
        pickle.dump(result, results)
        results.flush()

    for script in sys.argv[1:]:
        with suppress(RulezeroError):  # Which matters only to a task that uses it, and that task says so.
            run_script(Path(script))
    with suppress(EOFError, BrokenPipeError):
        while True:
            setup, seed, numbers = pickle.load(sys.stdin.buffer)
            try:
                result: object = worker.do(setup, seed, numbers, send)
            except RulezeroError as error:
                result = type(error)(error.told)
            except Exception:
                result = RuntimeError(traceback.format_exc())
            send(result)


if __name__ == "__main__":
    _serve()
