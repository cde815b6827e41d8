"""What a GM waits for at the table, by the clock: a process starting, and a long campaign."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from measuring import Row, timed

import rulezero


def process(*arguments: str, repeats: int = 15) -> float:
    """As when installed, Python may keep the compiled modules."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    run = partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True, env=environment)
    return timed(run, repeats, time.perf_counter)[0]


def start_up():
    bare = process("-c", "pass")
    for game, pool in (("exalted2", "7"), ("wod", "7")):
        ours = process("-m", "rulezero", "roll", game, pool)
        yield Row(f"`rulezero roll {game} {pool}`, whole process", ours, "`python -c pass`", bare, 1 / 10)


def campaigns():
    def opening():
        with rulezero.resume(path) as table:
            table.overview()

    times = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "long.rulezero"
        for more in (100, 9_900):
            with rulezero.load("example").play(path) as table:
                for _ in range(more):
                    table.send("roll 5")
                command = timed(partial(table.send, "roll 5"), 25, time.perf_counter)[0]
            times.append((command, timed(opening, 25, time.perf_counter)[0]))
    for work, early, late in zip(("a command", "opening the campaign"), *times, strict=True):
        yield Row(f"{work}, at 10,000 logged commands", late, "at 100", early, 1 / 1.5)
