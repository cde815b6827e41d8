"""Whatever has been confirmed stays, whatever happens to the process, the disk or the file."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from random import Random

import pytest
from support.exalted2 import person
from support.files import write_fight

import rulezero
from rulezero.campaign.store.file import FORMAT
from rulezero.campaign.table import stage_of, store_of
from rulezero.errors import CampaignError

# Each is forked from one interpreter, and dies one statement later than the last. The small cache spills pages to disk.
KILLED = """
import os, shutil, sys
import rulezero
from rulezero.campaign.table import store_of

def count(statement):
    if not statement.startswith("SELECT") and next(statements, None) is None:
        os.kill(os.getpid(), 9)

rulezero.resume(sys.argv[1]).close()
for moment in range(1000):
    shutil.copy(sys.argv[1], path := f"{sys.argv[1]}-{moment}")
    if not os.fork():
        table, statements = rulezero.resume(path), iter(range(moment))
        database = store_of(table)[0]._db
        database.execute("PRAGMA cache_size = 1")
        database.set_trace_callback(count)
        table.send(sys.argv[2])
        os._exit(0)
    if not os.wait()[1]:
        break
"""
RIVAL = """
import sys
import rulezero

with rulezero.resume(sys.argv[1]) as table:
    print(flush=True)
    input()
    for number in range(15):
        try:
            table.send(note := f"note {sys.argv[2]} {number}")
            print(note[5:])
        except rulezero.RulezeroError as error:
            assert "another window" in str(error), error
"""


@pytest.fixture
def path(tmp_path):
    fight = rulezero.load(write_fight(tmp_path, [person("Joe"), person("Guard", side="watch") | {"count": 6}]))
    with fight.play(path := tmp_path / "ours.rulezero", seed=1) as table:
        table.send("damage Joe 2L")
    return path


def held(path):
    with rulezero.resume(path) as table:
        return stage_of(table).world, table.log(), table.prompt


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork.")
def test_a_process_killed_at_any_statement_of_a_write_leaves_all_of_the_command_or_none(path):
    subprocess.run([sys.executable, "-c", KILLED, path, "damage Guard 1-2 1L"], check=True)
    *killed, finished = sorted(path.parent.glob("*.rulezero-*[0-9]"), key=lambda each: (len(each.name), each.name))
    assert list(path.parent.glob("*-journal")), "some died with the write under way"
    before, after = held(path), held(finished)
    assert before != after
    assert all(held(each) in (before, after) for each in killed)


def test_a_full_disk_refuses_the_command_and_play_goes_on_once_there_is_room(path):
    with rulezero.resume(path) as table:
        database, confirmed = store_of(table)[0]._db, []
        database.execute("PRAGMA max_page_count = 1")  # It stays at the size that it has.
        with pytest.raises(CampaignError, match=r"disk is full.*has room"):  # noqa: PT012
            for number in range(50):
                table.send(f"note {(text := f'{number} ' + 'word ' * 300).strip()}")
                confirmed.append(text.strip())
        assert [each.text for each in held(path)[0].notes.values()] == confirmed
        assert stage_of(table).world == held(path)[0]
        database.execute("PRAGMA max_page_count = 100000")
        table.send("note There is room again.")
    assert len(held(path)[0].notes) == len(confirmed) + 1


def test_a_write_that_the_system_cuts_short_changes_nothing(path):
    resource, before = pytest.importorskip("resource"), held(path)
    shutil.rmtree(path.with_suffix(".backups"))
    command = [sys.executable, "-B", "-m", "rulezero", "play", path]
    size = (path.stat().st_size // 4,) * 2
    done = subprocess.run(
        command,
        input="damage Guards 1L\n",
        text=True,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, size),
    )
    assert (done.returncode, "cannot be used" in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert held(path) == before
    assert not list(path.parent.glob("*.backups/*")), "no half of a backup is left"


def test_two_processes_on_one_campaign_keep_all_that_either_was_told_and_nothing_else(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    rivals = [subprocess.Popen([sys.executable, "-c", RIVAL, path, name], **pipes) for name in ("east", "west")]
    for each in rivals:
        each.stdout.readline()
    for each in rivals:
        print(file=each.stdin, flush=True)
    confirmed = [line for each in rivals for line in each.communicate()[0].splitlines()]
    assert [each.returncode for each in rivals] == [0, 0]
    assert sorted(each.text for each in held(path)[0].notes.values()) == sorted(confirmed)
    assert len(confirmed) >= 15


def test_a_window_whose_entries_another_has_undone_says_so(path):
    with rulezero.resume(path) as table, rulezero.resume(path) as other:
        table.send("damage Joe 1L")
        with suppress(CampaignError):
            other.send("undo")
        for line in ("undo", "undo", "damage Joe 1B"):
            other.send(line)
        with pytest.raises(CampaignError, match="another window"):
            table.send("amend last drop")
        assert table.log() == other.log()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (f"PRAGMA user_version = {FORMAT + 1}", "a newer Rulezero"),
        ("PRAGMA application_id = 7", "not a Rulezero campaign"),
        ("UPDATE parts SET value = '{' WHERE name = 'fight'", "damaged"),
        ("UPDATE parts SET value = replace(value, '3', '4') WHERE name = 'members/joe'", "damaged"),
        ("DELETE FROM parts WHERE name = 'statuses/joe'", "damaged"),
        ("DELETE FROM log WHERE number = 2", "damaged"),
        ("DELETE FROM desk", "damaged"),
        ("DROP TABLE log", "damaged"),
    ],
)
def test_a_campaign_that_cannot_be_read_is_refused_untouched(path, statement, message):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)
    before = path.read_bytes()
    with pytest.raises(CampaignError, match=message):
        rulezero.resume(path, seed=2)
    assert path.read_bytes() == before


def test_bytes_changed_or_lost_anywhere_are_refused_untouched_or_did_not_matter(path):
    whole, expected, random, refused = path.read_bytes(), held(path), Random(1), 0
    for _ in range(90):
        at, length = random.randrange(random.choice([200, len(whole)])), random.choice([1, 1, 40, len(whole)])
        noise = random.randbytes(length) if length < len(whole) else b""
        path.write_bytes(damaged := whole[:at] + noise + whole[at + length :])
        try:
            assert held(path) == expected
        except CampaignError:
            refused += 1
            assert path.read_bytes() == damaged
    assert refused > 30
