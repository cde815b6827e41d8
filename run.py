"""Set up a private environment in .venv if need be, and run Rulezero or its checks in it.

python run.py serve           or any other `rulezero` command
python run.py test            the tests, on all cores; any further arguments go to pytest instead
python run.py check           ruff, mypy (as on Linux, and as on Windows) and import-linter
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / "python")
CHECKS = (
    [PYTHON, "-m", "ruff", "check", "."],
    [PYTHON, "-m", "ruff", "format", "--check", "."],
    [PYTHON, "-m", "mypy", "--platform", "linux"],
    [PYTHON, "-m", "mypy", "--platform", "win32", "--cache-dir", ".mypy_cache/win32"],
    [str(TOOLS / "lint-imports")],
)


def install(with_tools: bool) -> None:
    """Install the project, unless that has been done since pyproject.toml last changed."""
    stamp = ENVIRONMENT / "installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() in (f"{wanted} True", f"{wanted} {with_tools}"):
        return
    print("Setting up, which takes a minute the first time.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call(
        [*pip, "--editable", ".[dev]" if with_tools else "."], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr
    ):
        sys.exit("The installation failed. Check the connection, and run this again.")
    stamp.write_text(f"{wanted} {with_tools}")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Rulezero needs Python 3.11 or later.")
    task = arguments[0] if arguments else ""
    install(with_tools=task in ("test", "check"))
    if task == "test":
        return subprocess.call(
            [PYTHON, "-m", "pytest", *(arguments[1:] or ["-n", "auto", "--dist", "loadfile"])], cwd=ROOT
        )
    if task == "check":
        return int(any([subprocess.call(check, cwd=ROOT) for check in CHECKS]))  # noqa: C419
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for Rulezero to handle.
    return subprocess.call([PYTHON, "-m", "rulezero", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
