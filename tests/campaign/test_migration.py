"""A campaign of format 1 is backed up and migrated once, whole or not at all."""

import json
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

import rulezero
from rulezero.campaign.store import backups, migration
from rulezero.campaign.store.file import FORMAT, Store
from rulezero.campaign.store.migration.statuses import converted_status
from rulezero.campaign.table import runner_of, stage_of
from rulezero.campaign.views.players import PlayerView, PublicView
from rulezero.engine.state.status import Status
from rulezero.errors import CampaignError
from rulezero.kit.line import DISTANCE

OLD = Path(__file__).parents[1] / "release" / "stored" / "format-1" / "wod.rulezero"
# Each is forked from one interpreter, and dies two statements later than the last. The small cache spills to disk.
KILLED = """
import os, shutil, sqlite3, sys
from pathlib import Path
from rulezero.campaign.store.file import Store

def count(statement):
    if not statement.startswith("SELECT") and next(statements, None) is None:
        os.kill(os.getpid(), 9)

def connect(*arguments, real=sqlite3.connect, **options):
    database = real(*arguments, **options)
    database.execute("PRAGMA cache_size = 1")
    database.set_trace_callback(count)
    return database

sqlite3.connect = connect
for moment in range(0, 1000, 2):
    path = Path(shutil.copy(sys.argv[1], f"{sys.argv[2]}/{moment:03}.rulezero"))
    if not os.fork():
        statements = iter(range(moment))
        Store(path)
        os._exit(0)
    if not os.wait()[1]:
        break
"""


def rows(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0], sorted(database.iterdump())


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(OLD, tmp_path / "ours.rulezero"))


def test_it_is_backed_up_as_it_was_and_migrated_once(path):
    Store(path).close()
    migrated = path.read_bytes()
    Store(path).close()
    [kept] = backups.backups(path)
    assert (rows(kept), rows(path)[0], path.read_bytes()) == (rows(OLD), FORMAT, migrated)


def test_an_old_backup_is_listed_and_restored_and_stays_as_it_was(path):
    with rulezero.resume(path) as table:
        log = table.log(99)
        table.send("cancel")
        table.send("note Later.")
    [old] = [each for each in backups.backups(path) if rows(each)[0] == 1]
    before = old.read_bytes()
    assert (backups.summary_of(old).title, backups.summary_of(old).commands) == ("Kept", len(log) - 1)
    backups.restore(path, old)
    with rulezero.resume(path) as table:
        assert table.log(99) == log
    assert old.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork.")
def test_a_process_killed_in_mid_migration_leaves_the_old_campaign_which_migrates_next_time(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, OLD, tmp_path], check=True)
    *killed, finished = sorted(tmp_path.glob("*.rulezero"))
    assert len(list(tmp_path.glob("*.rulezero-journal"))) > 5, "many died with the write under way"
    for each in killed:
        assert rows(each) == rows(OLD)
        Store(each).close()
        assert rows(each) == rows(finished)
        assert rows(backups.backups(each)[0]) == rows(OLD)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE log SET entry = (SELECT entry FROM log WHERE number = 3) WHERE number = 2",
        "DELETE FROM log WHERE number = 2",
        "UPDATE parts SET value = replace(value, 'bridge', 'fridge')",
    ],
)
def test_a_damaged_one_is_not_migrated_however_large(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)
        database.execute("CREATE TABLE padding AS SELECT zeroblob(3000000)")
    before = path.read_bytes()
    for reading in (False, True):
        with pytest.raises(CampaignError, match="damaged"):
            Store(path, reading)
    assert (path.read_bytes(), backups.backups(path)) == (before, [])


def test_a_part_is_migrated_wherever_it_is_stored(path, monkeypatch):
    real = migration.part

    def part(name, value):
        return real(name, value) | {"migrated": True} if name.startswith("statuses/") else real(name, value)

    monkeypatch.setattr(migration, "part", part)
    with rulezero.resume(path) as table:
        assert stage_of(table).world.statuses
    with closing(sqlite3.connect(path)) as database:
        found = list(database.execute("SELECT name, value FROM parts"))
        log = [
            [json.loads(zlib.decompress(each)) for each in row]
            for row in database.execute("SELECT entry, changes FROM log")
        ]
    replayed = [each for entry, _ in log for each in entry.get("replayed", [])]
    found += [(name, text) for _, changes in log + replayed for name, pair in changes.items() for text in pair]
    assert replayed
    assert all(json.loads(text)["migrated"] for name, text in found if text and name.startswith("statuses/"))


@pytest.fixture
def ambushed(tmp_path):
    """Vesk, hidden, attacked Iris and Aldous, and was removed. Thug 2 attacked Wren, and was hidden afterwards.

    Two overrides followed, and a correction of entry 2 waits to be kept.
    """
    stored = Path(__file__).parent / "stored" / "secrets-in-format-1.rulezero"
    with rulezero.resume(shutil.copy(stored, tmp_path)) as table:
        yield table


def read_by(table, id):
    runner = runner_of(table)
    view = PlayerView(PublicView(runner), id)
    return [each.text for entry in runner.store.history(runner.desk.head) for each in view.heard(entry.lines, ())]


def test_what_was_secret_stays_secret(ambushed):
    ambushed.send("no")
    lines = read_by(ambushed, "iris")
    assert [line.partition(" with ")[0] for line in lines if " attacks " in line] == [
        "Someone attacks Iris",
        "Wren attacks Thug 1",
    ]
    assert not [line for line in lines if "Vesk" in line or "Thug 2" in line]
    ambushed.send("reveal Thug 2 past")
    assert any(line.startswith("Thug 2 attacks Wren") for line in read_by(ambushed, "iris"))


def test_a_correction_that_was_waiting_can_be_kept_and_overrides_still_hold(ambushed):
    assert ambushed.prompt.text == "keep this correction?"
    ambushed.send("yes")
    assert {number: text for number, text, _ in ambushed.log(20)}[2] == "Wren attack Thug 1 modifier 2"
    assert ambushed.why("Iris speed")[0].value == 20
    ambushed.send("Wren check wits + composure ! anyway")
    assert ambushed.why("dice pool")[0].value == 1
    assert stage_of(ambushed).world.members["wren"].overrides == ()


def test_a_range_that_was_stated_in_genesys_is_kept_as_it_would_be_stated_now():
    stated = [
        {"kind": "distance", "label": "korr vex", "value": 3, "data": ["korr", "vex"], "until": "the fight ends"},
        {"kind": "distance", "label": "ilse korr", "value": 2, "data": ["ilse", "korr"], "until": "the fight ends"},
    ]
    converted = msgspec.convert(converted_status({"effects": stated}, "genesys"), Status)
    with rulezero.load("example-genesys").play(seed=1) as table:
        table.send("distance Vex Korr long")
        table.send("distance Ilse Korr medium")
        assert converted.effects == stage_of(table).look().scene.all(DISTANCE)
