"""`compare` beside release 1.0.0, which is installed from this repository's history into a temporary folder."""

import json
import subprocess
import sys
import tempfile
from functools import cache
from math import hypot
from pathlib import Path

from measuring import Row, agree, whole_process

RELEASE = "ab95a5a"
ROOT = Path(__file__).parent.parent
EXAMPLES = ("example", "example-wod", "example-exalted1", "example-genesys")
FIRST_FIGURES = """
import os, sys
from rulezero import api
from rulezero.lab.compare.query import LabQuery
query = LabQuery(seed=1)
query.answer(*api.lab_setups(api.load(sys.argv[1]), query, ()), 1, lambda progress, result: result and os._exit(0))
"""


@cache
def released():
    """The command of release 1.0.0, and the folder that holds it."""
    folder = tempfile.TemporaryDirectory()
    subprocess.run([sys.executable, "-m", "venv", folder.name], check=True)
    scripts = Path(folder.name) / ("Scripts" if sys.platform == "win32" else "bin")
    source = f"git+{ROOT.as_uri()}@{RELEASE}"
    subprocess.run([scripts / "pip", "install", "-q", source], check=True, capture_output=True)
    return scripts / "rulezero", folder


def both(example, *options):
    """Each plays the release's own copy of the example, on one core."""
    command, folder = released()
    [path] = Path(folder.name).rglob(f"{example}.toml")
    arguments = ["compare", str(path), "--seed", "1", "--cores", "1", "--json", *options]
    return path, whole_process(sys.executable, "-m", "rulezero", *arguments), whole_process(command, *arguments)


def examples():
    for example in EXAMPLES:
        path, ours, theirs = both(example)
        yield Row(f"`compare {example}`", ours.seconds, "1.0.0", theirs.seconds, 5, f", in {ours.megabytes} MB")
        first = whole_process(sys.executable, "-c", FIRST_FIGURES, str(path))
        yield Row("its first figures", first.seconds, "all of 1.0.0's wait", theirs.seconds, 20)


def blame():
    _, ours, theirs = both("example-wod", "--blame")
    found, expected = ({each["rule"]: each for each in json.loads(run.output)["blame"]} for run in (ours, theirs))
    for rule, old in expected.items():
        agree(found[rule]["wins"], old["wins"], 2 * hypot(found[rule]["margin"], old["margin"]))
        assert found[rule]["margin"] <= old["margin"], rule
    yield Row("`compare example-wod --blame`", ours.seconds, "1.0.0", theirs.seconds, 10, f", in {ours.megabytes} MB")
