"""What a GM waits for at the table, by the clock: a process starting, and a long campaign."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from measuring import Row

import rulezero


def by_turns(*works, rounds: int = 25) -> list[float]:
    """The median time of each. They take turns, so that a busy moment slows them alike."""
    times = [[] for _ in works]
    for _ in range(rounds):
        for work, own in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            own.append(time.perf_counter() - start)
    return list(map(median, times))


def python(*arguments: str):
    """As when installed, Python may keep the compiled modules."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True, env=environment)


def start_up():
    ours, bare = by_turns(python("-m", "rulezero", "roll", "exalted2", "7"), python("-c", "pass"))
    yield Row("`rulezero roll`, whole process", ours, "`python -c pass`", bare, 1 / 8)


def campaigns():
    def opening(path):
        with rulezero.resume(path) as table:
            table.overview()

    with tempfile.TemporaryDirectory() as folder:
        paths = {count: Path(folder) / f"{count}.rulezero" for count in (10_000, 100)}
        for count, path in paths.items():
            with rulezero.load("example").play(path) as table:
                for _ in range(count):
                    table.send("roll 5")
        late, early = by_turns(*[partial(opening, path) for path in paths.values()])
        yield Row("opening the campaign, at 10,000 logged commands", late, "at 100", early, 1 / 1.5)
        with rulezero.resume(paths[10_000]) as long, rulezero.resume(paths[100]) as short:
            late, early = by_turns(partial(long.send, "roll 5"), partial(short.send, "roll 5"))
        yield Row("a command, at 10,000 logged commands", late, "at 100", early, 1 / 1.5)
