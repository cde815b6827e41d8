"""Exports, and importing them again, through the commands."""

import csv
import io
import json

import pytest
from click.testing import CliRunner
from support.imports import actor, ecg, imported, written

import rulezero
from rulezero.cli.main import main
from rulezero.files.fights import EXAMPLES

LUCK = 'game = "wod"\n[[rules]]\nid = "tall"\nsummary = "More health."\nadjusts = "health"\nvalue = "value + 2"\n'
FIGHT = """game = "wod"
rules = ["ours.toml"]
title = "The *mill*"
powers = [{ name = "Glow", note = "Shines." }]
characters = [
    { name = "=Ann", side = "-x", traits = { stamina = 2 }, powers = ["Glow"] },
    { name = "Bo", side = "[y]", notes = "Tall,\\nand \\"quiet\\"", position = -3 },
]
"""


def run(*words, status=0):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def sheets(fight):
    return [(each.name, each.side, each.traits, each.derived, each.panels) for each in map(fight.sheet, fight.names)]


@pytest.fixture
def fight(tmp_path):
    (folder := tmp_path / "home").mkdir()
    (folder / "ours.toml").write_text(LUCK)
    (folder / "fight.toml").write_text(FIGHT)
    return folder / "fight.toml"


@pytest.mark.parametrize("form", ["toml", "csv"])
@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_an_export_imports_to_the_same_sheets(tmp_path, example, form):
    again = imported(tmp_path, run("export", example, "--format", form).stdout)
    assert (sheets(again.fight), again.notes) == (sheets(rulezero.load(example)), "")


@pytest.mark.parametrize("form", ["toml", "csv"])
def test_an_export_carries_its_own_packs_and_powers(tmp_path, fight, form):
    run("export", fight, "-o", out := tmp_path / f"out.{form}")
    again = imported(tmp_path, out.read_bytes())
    assert (sheets(again.fight), again.notes) == (sheets(rulezero.load(fight)), "")
    assert again.numbers("=Ann", "health") == [5 + 2 + 2]
    assert again.tables["Bo"]["notes"] == 'Tall,\nand "quiet"'


def test_an_export_takes_the_shared_options(fight):
    exported = json.loads(run("export", fight, "--rules", "farne/stunts", "--json").stdout)
    assert (exported["rules"], exported["characters"][0]["name"]) == (["farne/stunts"], "=Ann")


def test_a_campaigns_squads_and_xp_come_back(tmp_path):
    with rulezero.load("example-wod").play(campaign := tmp_path / "c.rulezero", seed=1) as table:
        table.send("award Iris 3 for the chapel")
    again = imported(tmp_path, run("export", campaign, "--format", "csv").stdout)
    assert again.tables["Iris"]["experience"][-1] == {"amount": 3, "reason": "the chapel"}
    assert (again.tables["Thug 2"]["squad"], again.notes) == ("Thug", "")


def test_no_cell_is_a_formula(fight):
    assert list(csv.reader(io.StringIO(run("export", fight, "--format", "csv").stdout)))[1][:2] == ["'=Ann", "'-x"]


@pytest.mark.parametrize("form", ["toml", "csv"])
def test_a_campaigns_sheets_are_as_they_are_now(tmp_path, fight, form):
    with rulezero.load(fight).play(campaign := tmp_path / "c.rulezero", seed=1) as table:
        for line in ("set Bo stamina 4", "override Bo defense 6", "conceal Bo"):
            table.send(line)
    again = imported(tmp_path, run("export", campaign, "--format", form).stdout)
    assert again.numbers("Bo", "stamina", "health", "defense") == [4, 5 + 4 + 2, 6]
    assert again.tables["Bo"]["hidden"] in (True, "yes")


def test_the_log_is_of_the_fight_in_hand_without_what_was_undone(tmp_path, fight):
    with rulezero.load(fight).play(campaign := tmp_path / "c.rulezero", seed=1) as table:
        for line in ("note earlier", "fight", "note <b>kept</b>", "note undone", "undo"):
            table.send(line)
    log = run("export", campaign, "--format", "markdown").stdout
    assert log.startswith("# The \\*mill\\*\n")
    assert "- Noted: \\<b\\>kept\\</b\\>" in log
    assert "earlier" not in log
    assert "undone" not in log


def test_a_fight_that_was_never_played_has_no_log(fight):
    assert "has no log" in run("export", fight, "--format", "markdown", status=2).stderr


def test_a_file_is_never_written_over_by_its_own_export(fight):
    assert "write over" in run("export", fight, "-o", fight, status=2).stderr
    assert fight.read_text() == FIGHT


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_import_prints_a_sheet_file_and_lists_the_rest(tmp_path, flags):
    result = run("import", *written(tmp_path, ecg()), *flags)
    (path := tmp_path / "out").write_text(result.stdout, "utf-8")
    assert json.loads(run("sheet", path, "Séla", "--json").stdout)["traits"]["strength"] == 4
    assert "Concept" in result.stderr
    assert result.stderr.strip() in (json.loads(result.stdout)["notes"][0] if flags else result.stdout)


def test_import_takes_house_rules(tmp_path, fight):
    run("import", *written(tmp_path, "Name,Stamina\nCy,1"), "--game", "wod", "--rules", fight.with_name("ours.toml"),
        "-o", out := tmp_path / "out.toml")  # fmt: skip
    assert rulezero.load(out).sheet("Cy").derived["health"] == 5 + 1 + 2


def test_two_games_do_not_mix(tmp_path):
    assert "one game at a time" in run("import", *written(tmp_path, ecg(), actor()), status=2).stderr


def test_two_files_keep_their_own_powers_of_one_name(tmp_path):
    one = 'game = "wod"\npowers = [{ name = "Glow", note = "%s" }]\n[[characters]]\nname = "Ann"\npowers = ["Glow"]'
    got = imported(tmp_path, one % "Red.", one % "Blue.")
    assert got.found.powers == [{"name": "Glow", "note": "Red."}]
    assert [each["powers"] for each in got.found.characters] == [["Glow"], [{"name": "Glow", "note": "Blue."}]]


def test_a_sheet_file_whose_pack_is_missing_still_imports(tmp_path):
    got = imported(tmp_path, FIGHT)
    assert got.numbers("=Ann", "health") == [7]
    assert "its house rules are left out" in got.notes


@pytest.mark.parametrize("form", ["toml", "csv"])
def test_an_override_comes_back_even_if_it_restores_the_books_number(tmp_path, fight, form):
    with rulezero.load(fight).play(campaign := tmp_path / "c.rulezero", seed=1) as table:
        table.send("override Bo health 6")
    assert imported(tmp_path, run("export", campaign, "--format", form).stdout).numbers("Bo", "health") == [5 + 1]


@pytest.mark.parametrize("form", ["toml", "csv"])
def test_an_override_for_one_kind_of_roll_comes_back_for_that_roll_alone(tmp_path, form):
    stated = [{"topic": "The Attack", "totals": {"dice_pool": 4}}]
    ann = {"name": "Ann", "traits": {"wits": 2}, "totals": {"initiative_modifier": 90}, "totals_for": stated}
    (path := tmp_path / "f.json").write_text(json.dumps({"game": "wod", "characters": [ann, {"name": "Bo"}]}))
    with rulezero.load(path).play(campaign := tmp_path / "c.rulezero", seed=1) as table:
        table.send('override Ann dice pool 9 for "the attack"')
    with imported(tmp_path, run("export", campaign, "--format", form).stdout).fight.play(seed=1) as table:
        said = [line.text for each in ("Ann check wits !", "Ann attack Bo !") for line in table.send(each).lines]
    assert [line.split()[2] for line in said if line.startswith("Ann rolls")] == ["2", "9"]


def test_a_total_that_is_the_same_for_every_roll_has_no_topic(tmp_path):
    ann = {"name": "Ann", "totals_for": [{"topic": "the attack", "totals": {"health": 4}}]}
    (path := tmp_path / "f.json").write_text(json.dumps({"game": "wod", "characters": [ann]}))
    assert "health is the same for every roll" in run("sheet", path, "Ann", status=2).stderr
