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
PYTHON = str(TOOLS / ("python.exe" if os.name == "nt" else "python"))
INTERPRETER = ascii((sys.version, sys.base_prefix))
ASK_INTERPRETER = "import pip, sys; print(ascii((sys.version, sys.base_prefix)))"
CHECKS = (
    [PYTHON, "-m", "ruff", "check", "."],
    [PYTHON, "-m", "ruff", "format", "--check", "."],
    [PYTHON, "-m", "mypy", "--platform", "linux"],
    [PYTHON, "-m", "mypy", "--platform", "win32", "--cache-dir", ".mypy_cache/win32"],
    [PYTHON, "-c", "from importlinter.cli import lint_imports_command; lint_imports_command()"],
)


def fits_this_python() -> bool:
    """Whether the environment runs, has pip, and was made from the interpreter that is running now."""
    try:
        asked = subprocess.run([PYTHON, "-c", ASK_INTERPRETER], capture_output=True, stdin=subprocess.DEVNULL)
    except OSError:
        return False
    return asked.stdout.strip() == INTERPRETER.encode()


def point_at_source() -> None:
    """pip names the source by its whole path. A relative one still holds when the folder has moved."""
    for file in ENVIRONMENT.glob("*/**/site-packages/*rulezero*.pth"):
        file.write_text(os.path.relpath(ROOT / "src", file.parent) + "\n", "ascii")


def install(with_tools: bool) -> None:
    """Install the project, unless that has been done since pyproject.toml or Python last changed."""
    stamp = ENVIRONMENT / "installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + INTERPRETER.encode()).hexdigest()
    if stamp.exists() and stamp.read_text() in (f"{wanted} True", f"{wanted} {with_tools}") and Path(PYTHON).exists():
        return
    print("Setting up, which takes a minute the first time.", file=sys.stderr)
    if not fits_this_python():
        venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call(
        [*pip, "--editable", ".[dev]" if with_tools else "."], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr
    ):
        sys.exit("The installation failed. Check the connection, and run this again.")
    point_at_source()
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
