"""The manual's examples are run, and its tables are held to the code."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

import rulezero
from rulezero.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [block for page in PAGES for block in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)]


@pytest.mark.parametrize(
    "line", [line for block in blocks("sh") for line in block.splitlines() if line.startswith("rulezero")]
)
def test_commands_run(line):
    assert CliRunner().invoke(main, shlex.split(line, comments=True)[1:], catch_exceptions=False).exit_code == 0


@pytest.mark.parametrize("text", blocks("toml"), ids=range(len(blocks("toml"))))
def test_fight_and_pack_files_load(text, tmp_path):
    (path := tmp_path / "ours.toml").write_text(text)
    game = tomllib.loads(text)["game"]
    example = "example" if game == "exalted2" else f"example-{game}"
    fight = rulezero.load(path) if "[[characters]]" in text else rulezero.load(example, rules=str(path))
    assert fight.rules or "[[characters]]" in text
    assert all(fight.sheet(name).derived for name in fight.names)


@pytest.mark.parametrize("code", blocks("python"), ids=range(len(blocks("python"))))
def test_python_runs(code):
    names = {}
    exec(code, names)
    assert names.keys() & {"fight", "pack"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
