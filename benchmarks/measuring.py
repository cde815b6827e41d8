"""Timing one piece of work beside its peer."""

import gc
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import _lru_cache_wrapper
from pathlib import Path
from statistics import median
from typing import NamedTuple

import rulezero


class Row(NamedTuple):
    """Times are in seconds. The `target` is of the peer's time over ours, and None for a row that only informs."""

    work: str
    ours: float
    peer: str
    theirs: float
    target: float | None
    note: str = ""

    def __str__(self) -> str:
        ratio = self.theirs / self.ours
        verdict = "" if self.target is None else f"{self.target:.2g}x, {'met' if ratio >= self.target else 'MISSED'}"
        cells = self.work + self.note, _time(self.ours), f"{self.peer}: {_time(self.theirs)}", _ratio(ratio), verdict
        return f"| {' | '.join(cells)} |"


def _time(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def _ratio(ratio: float) -> str:
    return f"{ratio:.0f}x" if ratio >= 10 else f"{ratio:.2g}x"


def timed(work: Callable[[], object], repeats: int = 1):
    """The median CPU time, with the caches of the dice and the lab emptied each time, and the last result."""
    caches = [each for each in gc.get_objects() if type(each) is _lru_cache_wrapper]
    times = []
    for _ in range(repeats):
        for each in caches:
            if str(each.__module__).startswith(("rulezero.dice", "rulezero.lab")):
                each.cache_clear()
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return median(times), result


class Finished(NamedTuple):
    seconds: float
    megabytes: int
    output: bytes


def whole_process(*command) -> Finished:
    """The CPU time and the peak memory of a command. As when installed, Python may keep the compiled modules."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment | {"OPENBLAS_NUM_THREADS": "1"}) as process:
        output = process.stdout.read()
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {command}")
    return Finished(used.ru_utime + used.ru_stime, used.ru_maxrss >> (20 if sys.platform == "darwin" else 10), output)


def agree(ours: dict, theirs: dict, within: float) -> None:
    for key in ours.keys() | theirs.keys():
        if abs(ours.get(key, 0) - theirs.get(key, 0)) > within:
            raise SystemExit(f"The answers differ at {key!r}: {ours.get(key, 0)}, and the peer's {theirs.get(key, 0)}.")


def exalted(*characters: dict) -> rulezero.Fight:
    """A fight by the book of Exalted 2E."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "fight.json").write_text(json.dumps({"game": "exalted2", "characters": characters}))
        return rulezero.load(path)
