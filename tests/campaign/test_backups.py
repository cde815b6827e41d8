import json
from datetime import datetime

import pytest
from click.testing import CliRunner
from support.exalted2 import person
from support.files import write_fight

import rulezero
from rulezero.campaign.store import backups
from rulezero.cli.main import main


def run(*arguments, script="", status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=script, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def commands(path):
    with rulezero.resume(path) as table:
        return [command for _, command, _ in table.log()][1:]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "ours.rulezero"
    run("play", write_fight(tmp_path, [person("Joe"), person("Bob")]), "--campaign", path, script="damage Joe 1L")
    return path


def test_reopening_shows_the_notes_the_last_actions_and_the_waiting_question(path):
    run("play", path, script="note Bob has the key.\nJoe check wits typed")
    said = run("play", path)
    for part in ("Notes\n1  Bob has the key.", "#2 damage Joe 1L", "#4 Joe check wits", "Joe: roll 1 die for Wits."):
        assert part in said


def test_each_day_of_play_begins_with_one_backup(path):
    run("play", path, script="damage Joe 2L")
    run("play", path)
    [backup] = backups.backups(path)
    assert (backup.stem, commands(backup)) == (f"{datetime.now():%Y-%m-%d}", ["damage Joe 1L"])


def test_old_daily_backups_go_and_those_that_were_asked_for_stay(path):
    folder = path.with_name("ours.backups")
    backups.backups(path)[0].unlink()
    for name in ("2001-01-01-2130", *(f"2001-01-{day:02}" for day in range(1, 26))):
        (folder / f"{name}.rulezero").touch()
    run("play", path)
    kept = [each.stem for each in backups.backups(path)]
    assert (len(kept), kept[-2:]) == (backups.DAILY_KEPT + 1, ["2001-01-07", "2001-01-01-2130"])


def test_a_copy_goes_its_own_way_and_overwrites_nothing(path, tmp_path):
    run("campaign", "copy", path, other := tmp_path / "other.rulezero")
    run("play", other, script="undo")
    assert (commands(path), commands(other)) == (["damage Joe 1L"], [])
    assert "already" in run("campaign", "copy", path, other, status=2)


def test_restoring_keeps_what_was_there_and_a_window_left_open_cannot_write_over_it(path):
    run("play", path, script="damage Joe 2L")
    [listed] = json.loads(run("campaign", "list", path, "--json"))
    with rulezero.resume(path) as left_open:
        kept = run("campaign", "restore", path, listed["path"]).partition("kept as ")[2].strip()
        with pytest.raises(rulezero.RulezeroError, match="another window"):
            left_open.send("damage Joe 3L")
    assert (commands(path), commands(kept)) == (["damage Joe 1L"], ["damage Joe 1L", "damage Joe 2L"])


def test_a_damaged_campaign_is_restored_from_a_backup_by_its_date(path):
    run("play", path)
    path.write_bytes(damaged := path.read_bytes()[:5000])
    assert "campaign list" in run("play", path, status=2)
    assert "no backup" in run("campaign", "restore", path, "1999", status=2)
    run("campaign", "restore", path, backups.backups(path)[0].stem)
    assert commands(path) == ["damage Joe 1L"]
    assert path.with_name("ours.rulezero-damaged-1").read_bytes() == damaged


def test_a_damaged_backup_is_not_restored(path):
    run("play", path, script="backup")
    (backup := backups.backups(path)[0]).write_bytes(backup.read_bytes()[:5000])
    before = path.read_bytes()
    assert "damaged" in run("campaign", "restore", path, backup, status=2)
    assert path.read_bytes() == before


def test_campaigns_are_listed_and_known_by_their_fight_file(tmp_path):
    run("play", file := write_fight(tmp_path, [person("Joe")], title="The ford"))
    assert "The ford" in run("campaign", "list")
    run("campaign", "copy", file)
    assert "1 command" in run("campaign", "list", file)
