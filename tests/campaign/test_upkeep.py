"""Campaigns left open for days, renamed, locked, replaced by a sync program, or damaged where nobody looks."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from support.exalted2 import person
from support.files import write_fight

import rulezero
from rulezero.campaign.store import backups, database, upkeep
from rulezero.campaign.store.database import Damaged, InUse
from rulezero.campaign.table import runner_of, stage_of, store_of
from rulezero.cli.main import main
from rulezero.errors import CampaignError, RulezeroError

OLD = Path(__file__).parents[1] / "release" / "stored" / "format-1"
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file lose its name.")


def run(*arguments, script="", status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=script, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def notes(path):
    with closing(backups.existing(path)) as store:
        return [each.text for each in store.load()[0].notes.values()]


def backed_up(path):
    """The notes of each backup, the latest first."""
    return [notes(each) for each in backups.backups(path)]


@pytest.fixture
def fight(tmp_path):
    return write_fight(tmp_path, [person("Joe"), person("Bob")])


@pytest.fixture
def path(tmp_path, fight):
    run("play", fight, "--campaign", path := tmp_path / "ours.rulezero", script="note one")
    return path


@pytest.fixture
def next_day(monkeypatch):
    class Clock(datetime):
        ahead = timedelta()

        @classmethod
        def now(cls):
            return datetime.now() + cls.ahead

    def advance():
        Clock.ahead += timedelta(days=1)

    for module in (backups, upkeep):
        monkeypatch.setattr(module, "datetime", Clock)
    return advance


@pytest.fixture
def locked(monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)

    @contextmanager
    def hold(path, statements):
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            for statement in statements.split(";"):
                other.execute(statement).fetchall()
            yield

    return hold


def test_a_table_left_open_is_backed_up_before_the_first_command_of_each_day(fight, tmp_path, next_day):
    with rulezero.load(fight).play(path := tmp_path / "ours.rulezero") as table:
        for day in range(25):
            table.send(f"note {day} early")
            table.send(f"note {day} late")
            next_day()
    assert [each[-1] for each in backed_up(path)] == [f"{day} late" for day in range(23, 3, -1)]


def test_notes_are_in_order_of_number_after_reopening(path):
    run("play", path, script="\n".join(f"note {number}" for number in range(2, 13)))
    assert notes(path) == ["one", *map(str, range(2, 13))]


def test_the_first_days_backup_is_of_how_it_ended_and_is_offered_first(fight, tmp_path):
    run("play", fight, "--campaign", path := tmp_path / "ours.rulezero", script="note one\nbackup\nnote two")
    assert backed_up(path) == [["one", "two"], ["one"]]


def test_a_backup_that_fails_does_not_stop_play_and_is_reported(path):
    shutil.rmtree(folder := path.with_suffix(".backups"))
    folder.write_text("in the way")
    assert run("play", path, script="note two").count("Today's backup was not made") == 1
    assert notes(path) == ["one", "two"]


def test_beginning_again_leaves_the_backups_with_the_old_campaign(path, fight):
    run("play", fight, "--campaign", path, "--new")
    assert (backed_up(path), backed_up(path.with_stem("ours-1"))) == ([], [["one"]])
    run("play", path, script="note new")
    assert backed_up(path) == [[]]


def test_a_campaign_begun_where_one_was_deleted_does_not_take_its_backups(path, fight):
    path.unlink()
    assert "ours-1.rulezero" in run("play", fight, "--campaign", path)
    assert (backed_up(path), backed_up(path.with_stem("ours-1"))) == ([], [["one"]])


def test_a_renamed_campaign_keeps_its_backups(path, fight, next_day):
    [name] = backups.named(path)
    renamed = path.rename(path.with_stem("theirs"))
    run("play", fight, "--campaign", path, script="note another")
    next_day()
    run("play", renamed, script="note two")
    assert (backed_up(renamed), backed_up(path)) == ([["one"], ["one"]], [["another"]])
    renamed.write_bytes(b"")
    run("campaign", "restore", renamed, name)
    assert notes(renamed) == ["one"]


def test_a_campaign_moved_out_of_the_data_folder_keeps_its_backups(fight, tmp_path):
    run("play", fight, script="note one")
    [path] = backups.data_folder().glob("*.rulezero")
    assert backed_up(path.rename(tmp_path / "moved.rulezero")) == [["one"]]


@pytest.mark.parametrize("copy", [shutil.copy, lambda path, to: run("campaign", "copy", path, to)])
def test_a_copy_has_backups_of_its_own(path, copy):
    copy(path, other := path.with_stem("other"))
    assert backed_up(other) == []
    run("play", other, script="note two\nbackup")
    assert (backed_up(path), backed_up(other)) == ([["one"]], [["one", "two"], ["one"]])


def test_two_campaigns_that_share_a_folder_of_backups_each_keep_their_own(path, fight, next_day):
    run("play", fight, "--campaign", other := path.with_suffix(".db"), script="note other")
    with rulezero.resume(other) as table:
        for _ in range(backups.DAILY_KEPT + 1):
            next_day()
            table.send("note more")
    assert (backed_up(path), len(backed_up(other))) == ([["one"]], backups.DAILY_KEPT)


def test_backups_of_the_first_format_are_sorted_out_between_their_campaigns(tmp_path):
    (folder := tmp_path / "ours.backups").mkdir()
    shutil.copy(OLD / "wod.rulezero", folder / "2020-01-02.rulezero")
    shutil.copy(OLD / "wod.rulezero", renamed := tmp_path / "renamed.rulezero")
    run("play", "example", "--campaign", ours := tmp_path / "new.rulezero")
    ours = ours.rename(tmp_path / "ours.rulezero")
    rulezero.resume(renamed).close()
    assert ("2020-01-02" in backups.named(renamed), backups.named(ours)) == (True, {})


def test_a_restored_file_from_elsewhere_leaves_the_campaign_its_backups(path, fight, tmp_path):
    run("play", fight, "--campaign", other := tmp_path / "other.rulezero", script="note other")
    run("campaign", "restore", path, other)
    assert (notes(path), backed_up(path)) == (["other"], [["one"], ["one"]])


@pytest.mark.parametrize("length", [0, 1, 50, 4096, 9000])
def test_a_file_cut_short_is_reported_with_its_latest_backup(path, fight, length):
    [name] = backups.named(path)
    os.truncate(path, length)
    for arguments in ([path], [fight, "--campaign", path]):
        said = run("play", *arguments, status=2)
        assert ("damaged" in said, name in said) == (True, True)
    with pytest.raises(Damaged):
        rulezero.load(fight).play(path)
    assert path.stat().st_size == length
    run("campaign", "restore", path, name)
    assert notes(path) == ["one"]


def test_an_empty_file_can_be_set_aside_to_begin_again(path, fight):
    os.truncate(path, 0)
    run("play", fight, "--campaign", path, "--new")
    assert (notes(path), backed_up(path.with_stem("ours-1"))) == ([], [["one"]])


@pytest.mark.parametrize("lock", ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN; SELECT * FROM desk"])
def test_a_locked_campaign_is_neither_restored_nor_set_aside(path, fight, locked, lock):
    [name] = backups.named(path)
    before = sorted(path.parent.rglob("*")), path.read_bytes()
    with locked(path, lock):
        assert "in use" in run("campaign", "restore", path, name, status=2)
        assert "in use" in run("play", fight, "--campaign", path, "--new", status=2)
    assert (sorted(path.parent.rglob("*")), path.read_bytes()) == before


def test_a_lock_refuses_a_backup_and_the_days_is_made_once_it_is_gone(path, locked, next_day):
    with rulezero.resume(path) as table:
        next_day()
        with locked(path, "BEGIN EXCLUSIVE"):
            for attempt in (lambda: backups.back_up(store_of(table)[0]), lambda: table.send("note two")):
                with pytest.raises(InUse):
                    attempt()
        table.send("note three")
        assert (backed_up(path), runner_of(table).upkeep.problems()) == ([["one"], ["one"]], [])


def test_a_copy_gives_up_on_a_lock_taken_at_the_last_moment(path, locked, tmp_path):
    with closing(database.connect(path)) as source, locked(path, "BEGIN EXCLUSIVE"):
        with pytest.raises(InUse), database.reporting(path):
            database.save_as(source, tmp_path / "copies" / "copy.rulezero")
        assert not list((tmp_path / "copies").iterdir())


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_bytes(b"junk" * 5000), lambda path: None])
def test_an_old_journal_is_not_played_into_a_restored_file_or_a_copy(path, spoil):
    [backup] = backups.backups(path)
    run("play", path, script="note two")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM parts; DELETE FROM log;")
        db.execute("CREATE TABLE spill AS SELECT zeroblob(200000)")
        journal = database.journal(path).read_bytes()
    spoil(path)
    other = path.with_stem("other")
    for each in (path, other):
        database.journal(each).write_bytes(journal)
    run("campaign", "restore", path, backup)
    run("campaign", "copy", backup, other)
    assert (notes(path), notes(other)) == (["one"], ["one"])


@posix
def test_play_goes_on_when_the_file_is_replaced_by_its_copy(path, tmp_path):
    with rulezero.resume(path) as table:
        table.send("note two")
        os.replace(shutil.copy(path, tmp_path / "synced"), path)
        table.send("note three")
    assert (notes(path), backed_up(path)) == (["one", "two", "three"], [["one"]])


@pytest.mark.parametrize("replace", [pytest.param(os.replace, marks=posix), shutil.copyfile])
def test_a_file_replaced_by_one_played_elsewhere_is_taken_up(path, tmp_path, replace):
    elsewhere = shutil.copy(path, tmp_path / "elsewhere.rulezero")
    with rulezero.resume(elsewhere) as table:
        table.send("note there")
    with rulezero.resume(path) as table:
        table.send("note here")
        replace(elsewhere, path)
        with pytest.raises(CampaignError, match="Look again"):
            table.send("note unseen")
        table.send("note seen")
        assert [each.text for each in stage_of(table).world.notes.values()] == notes(path) == ["one", "there", "seen"]
    assert (["one", "here"] in backed_up(path)) == (replace is os.replace), "what can still be read is kept"


@posix
@pytest.mark.parametrize("emptied", [False, True])
def test_an_open_file_that_is_taken_away_is_rescued(path, tmp_path, emptied):
    with rulezero.resume(path) as table:
        table.send("note two")
        path.unlink()
        if emptied:
            path.touch()
        for _ in range(2):
            with pytest.raises(CampaignError, match="damaged" if emptied else "deleted"):
                table.send("note lost")
        assert backed_up(path) == [["one", "two"], ["one"]]
        backups.restore(path, backups.backups(path)[0])
        if emptied:
            assert path.with_name("ours.rulezero-damaged-1").exists()
        table.send("note three")
    assert notes(path) == ["one", "two", "three"]


@pytest.fixture
def large(path):
    """Over 2 MB, with today's backup made already, and then one byte of an old entry changed."""
    run("play", path, script="\n".join(f"note {number}" for number in range(110)))
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("CREATE TABLE padding AS SELECT ? AS noise", (Random(1).randbytes(2_200_000),))
        [(entry,)] = db.execute("SELECT entry FROM log WHERE number = 103")
        db.execute("UPDATE log SET entry = ? WHERE number = 103", (entry[:-1] + bytes([entry[-1] ^ 1]),))
    return path


def test_the_terminal_reports_damage_to_an_old_entry_of_a_large_file(large):
    assert run("play", large).count("entry 103 is not as it was written") == 1


def test_a_program_hears_of_it_once_and_can_play_on_or_restore(large):
    with rulezero.resume(large) as table:
        runner_of(table).upkeep.finish_check()
        with pytest.raises(RulezeroError, match="entry 103"):
            table.send("note refused")
        table.send("note kept")
    assert notes(large)[-2:] == ["109", "kept"]
    assert "damaged-1" in run("campaign", "restore", large, backups.backups(large)[0])
    assert notes(large) == ["one"]
