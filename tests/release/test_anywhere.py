"""As on much of Windows: the usual encoding is not UTF-8, and folders have spaces and accents."""

import os
import subprocess
import sys

FIGHT = 'game = "wod"\nrules = ["règles.toml"]\n[[characters]]\nname = "Zoë"\n[[characters]]\nname = "Łukasz"\n'
PACK = 'game = "wod"\n[[rules]]\nid = "a"\nsummary = "Ça va."\nadjusts = "health"\nvalue = "value + 1"\n'
WITHOUT_UNIX = """
import os, runpy, sys
for name in ("fork", "nice", "sched_getaffinity", "setsid"):
    vars(os).pop(name, None)
sys.modules.update(dict.fromkeys(("fcntl", "resource", "readline")))
runpy.run_module("rulezero", run_name="__main__")
"""


def test_the_commands_need_neither_utf8_nor_unix(tmp_path):
    (folder := tmp_path / "Mes données").mkdir()
    (folder / "le combat.toml").write_bytes(FIGHT.replace("\n", "\r\n").encode("utf-8-sig"))
    (folder / "règles.toml").write_bytes(PACK.encode("cp1252"))

    def run(*arguments, lines=""):
        strict = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
        done = subprocess.run(
            [sys.executable, *strict, "-c", WITHOUT_UNIX, *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONIOENCODING": "cp1252"},
            input=lines.encode("cp1252"),
            capture_output=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.decode("cp1252")

    assert "Zoë takes 2" in run(
        "play", "le combat.toml", "--campaign", "été.rulezero", lines="damage Zoë 2L\r\nsheet Zoë\r\n"
    )
    assert "Who wins" in run("compare", "le combat.toml", "--fights", "250", "--cores", "2", "--html", "r.html")
    assert "Łukasz" in (folder / "r.html").read_text("utf-8")
    run("export", "été.rulezero", "-o", "fiches.toml")
    assert "Łukasz" in (folder / "fiches.toml").read_text("utf-8")
