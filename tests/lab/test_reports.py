"""The terminal, JSON, CSV and HTML."""

import csv
import io
import json
import re

import pytest
from click.testing import CliRunner
from support.lab import duelist, write

from rulezero.cli.main import main


@pytest.fixture
def compare(tmp_path):
    cast = duelist("wod", "Ann", {"strength": 3}), duelist("wod", "<b>Bob", side="=foes")
    path = write(tmp_path, "wod", *cast, rules=["farne/weapon-defense", "farne/stunts"])
    return lambda *options: CliRunner().invoke(main, ["compare", str(path), "--cores", "1", *options])


def test_the_terminal_shows_the_figures_that_json_has(compare):
    found, shown = json.loads(compare("--json").stdout), compare("--blame").stdout
    assert found["book"].keys() >= {"wins", "draw", "method", "margin"}
    assert re.search(f"Ann +{found['book']['wins']['Ann']:.1%} .* {found['house']['wins']['Ann']:.1%}", shown)
    assert re.search("farne/stunts +never came up", shown)
    assert "These odds are exact." in shown


def test_a_simulation_tells_its_size_margin_and_seed(compare):
    shown = " ".join(compare("--fights", "100", "--seed", "7").stdout.split())
    assert re.search(r"100 simulated fights, give or take \d+\.\d points", shown)
    assert "The seed was 7." in shown


def test_csv_has_a_row_for_each_figure_and_no_formula(compare):
    found = json.loads(compare("--json").stdout)
    rows = list(csv.DictReader(io.StringIO(compare("--csv", "-").stdout)))
    wins = [row for row in rows if (row["rules"], row["measure"]) == ("house", "wins")]
    assert [float(row["value"]) for row in wins] == pytest.approx(list(found["house"]["wins"].values()))
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_the_report_of_a_sweep_is_one_page_with_both_curves(compare, tmp_path):
    options = "--attacker", "Ann", "--target", "<b>Bob", "--sweep", "<b>Bob.wits=1..3"
    assert compare(*options, "--html", str(tmp_path / "out.html")).exit_code == 0
    page = (tmp_path / "out.html").read_text("utf-8")
    assert page.count("<circle") == 6
    assert "&lt;b&gt;Bob" in page
    assert not re.search("<b>|<script|<link|src=|url\\(", page)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--fights 0", "from 1 to 1,000,000"),
        ("--attacker Ann", "both an attacker and a target"),
        ("--attacker Ann --target Ann", "Name two characters"),
        ("--blame --sweep Ann.wits=1..2", "one at a time"),
        ("--against nope", 'no rule or pack "nope"'),
        ("--csv - --html -", "Give each its own"),
        ("--csv no/such/folder.csv", "no such folder"),
    ],
)
def test_a_mistake_gets_status_2_and_the_fix(compare, options, message):
    result = compare(*options.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_csv_file_has_the_mark_by_which_excel_knows_its_encoding(compare, tmp_path):
    compare("--csv", str(tmp_path / "out.csv"))
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfrules,")
