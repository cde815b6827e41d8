"""The campaign file: one SQLite database, in which each command is one transaction.

`parts` holds the world as it is now, a row for each piece, so that opening never replays anything. `log` holds every
command with the pieces that it changed, before and after, which is all that undo and redo need. `desk` holds the rest.
SQLite does not notice a changed byte within a value, so each `seal` is a checksum: of its row, or of desk and parts.
"""

import secrets
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from rulezero.campaign.state.log import Changes, LogEntry, Pending
from rulezero.campaign.state.world import World
from rulezero.campaign.store import checksums, database, migration, results
from rulezero.campaign.store.database import SUFFIX, Damaged, reporting
from rulezero.campaign.store.parts import as_json, assembled, changes_between, parts_of
from rulezero.errors import CampaignError
from rulezero.files.documents import SQLITE_HEADER
from rulezero.markers import unmarked

T = TypeVar("T")

FORMAT = 2
_APPLICATION = 0x52756C30  # "Rul0"
_SCHEMA = (
    "CREATE TABLE desk (desk TEXT NOT NULL, seal INTEGER)",
    "CREATE TABLE parts (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE log (number INTEGER PRIMARY KEY, entry BLOB NOT NULL, changes BLOB NOT NULL, seal INTEGER)",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)
_CHECKED_WHOLE = 2 << 20
"""A larger file's old entries are checked in the background, so that opening it takes no longer."""


def new_id() -> str:
    return secrets.token_hex(8)


class Desk(Struct, frozen=True):
    """What a campaign stores beside its world and its log.

    `head` is the last entry in force; any after it have been undone. `revision` counts writes.

    `opened_with` is the last command line, so that the same one again changes nothing. A campaign shares its
    `id` with its backups.
    """

    seed: str
    head: int = 0
    pending: Pending | None = None
    revision: int = 0
    opened_with: dict[str, str] = {}
    mark: str = ""
    """New at each write, to tell apart two copies of a file that have had as many writes."""
    id: str = msgspec.field(default_factory=new_id)
    title: str = ""
    """The campaign's name, if it has been given one. It is no part of the world, so no undo changes it."""
    example: str = ""
    """The example that it is a playing of, until the GM makes it their own by naming it."""


def is_campaign(path: Path) -> bool:
    """Whether a file is meant as a campaign, though it may be a damaged one."""
    try:
        with path.open("rb") as file:
            return path.suffix == SUFFIX or file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    except (OSError, ValueError):
        return False


def stored_id(path: Path) -> str | None:
    """A campaign's id, without checking or migrating the file. None if it cannot be read."""
    with suppress(CampaignError, LookupError, TypeError), reporting(path), closing(database.connect(path)) as db:
        desk = msgspec.json.decode(db.execute("SELECT desk FROM desk").fetchone()[0])
        if db.execute("PRAGMA user_version").fetchone()[0] >= FORMAT:
            return str(desk["id"])
        first = db.execute("SELECT entry FROM log WHERE number = 1").fetchone()
        return migration.campaign_id(desk, msgspec.json.decode(zlib.decompress(first[0])) if first else None)
    return None


def _backup_path(path: Path, reason: str) -> Path:
    return database.backup_folder(path) / f"{datetime.now():%Y-%m-%d-%H%M}-{reason}{SUFFIX}"


def _row(number: int, entry: object, changes: object) -> tuple[object, ...]:
    row = (number, *(zlib.compress(msgspec.json.encode(each, enc_hook=unmarked)) for each in (entry, changes)))
    return (*row, checksums.seal(*row))


class Store:
    """An open campaign file. With no path it is kept in memory, and a new one has no file until `create`.

    A file in an older format is backed up and migrated. With `reading`, it is left as it is, and read through a copy,
    which lacks the log unless that is wanted. If another program replaces the file, the new one is opened.
    """

    def __init__(self, path: Path | None, reading: bool = False, with_log: bool = True) -> None:
        self.path, self._reading, self._with_log = path, reading, with_log
        self.before_write: Callable[[], None] = lambda: None
        self.after_reopening: Callable[[], None] = lambda: None
        self.checked_whole = True
        self._file: Path | None = None
        """The file that `_db` is connected to, if it is."""
        self._stamp: database.Stamp | None = None
        self._last_read: tuple[database.Stamp | None, Desk] | None = None
        """The desk that the file held when it had this stamp."""
        self._rescued: Path | None = None
        with reporting(path):
            self.is_new = path is None or not path.exists()
        if path is None or self.is_new:
            self._db = database.connect(None)
        else:
            self._open(path)

    def close(self) -> None:
        self._db.close()

    def _open(self, path: Path) -> None:
        with reporting(path):
            self._stamp, self._db = database.stamp(path), database.connect(path)
        try:
            if self._check() < FORMAT:
                self._migrate(path)
                if self._reading:
                    return
                self._stamp = database.stamp(path)
        except BaseException:
            self.close()
            raise
        self._file = path

    def _check(self) -> int:
        """Refuse what is not a sound campaign, and return its format."""
        with reporting(self.path):
            if not self._one("SELECT count(*) FROM sqlite_master"):
                raise sqlite3.DatabaseError("it is empty")
            application = self._one("PRAGMA application_id")
            version = self._one("PRAGMA user_version")
        if application != _APPLICATION:
            raise Damaged(f"{self.path}: this is not a Rulezero campaign. Name another file.")
        if version > FORMAT:
            raise CampaignError(f"{self.path}: a newer Rulezero wrote this campaign. Upgrade to open it.")
        with self._transaction("DEFERRED"):
            self.checked_whole = self._one("PRAGMA page_count") * self._one("PRAGMA page_size") <= _CHECKED_WHOLE
            if self.checked_whole:
                self._check_whole()
            else:
                self._check_reaches_head(self._one("SELECT max(number) FROM log") or 0)
        return int(version)

    def has_left(self, desk: Desk) -> bool:
        """Whether the file has moved on from this desk. It takes no lock if the file has not been touched."""
        with reporting(self.path):
            if self._file is None or self._last_read == (database.stamp(self._file), desk):
                return False
        return self.desk() != desk

    def _follow_file(self, path: Path) -> None:
        """Open the file again if anything else has written to it: SQLite notices only its own kind of writing."""
        stamp = database.stamp(path)
        if stamp == self._stamp:
            return
        replaced = stamp is None or self._stamp is None or stamp.file != self._stamp.file
        if stamp is None:
            kept = f" What it held is kept as {self._rescued}" if self._rescue(path) else ""
            raise CampaignError(f"{path}: it has been moved, renamed or deleted. Put it back, or open it anew.{kept}")
        try:
            fresh = Store(path, self._reading)
        except Damaged:
            if replaced:
                self._rescue(path)
            raise
        if replaced and not fresh._has_all_of(self):
            self._rescue(path)
        self.close()
        self._db = fresh._db
        self._file = fresh._file
        self._stamp = fresh._stamp
        self.checked_whole, self._rescued = fresh.checked_whole, None
        self.after_reopening()

    def _has_all_of(self, other: "Store") -> bool:
        with suppress(sqlite3.DatabaseError):
            last = other._db.execute("SELECT number, seal FROM log ORDER BY number DESC LIMIT 1").fetchone()
            if last is None:
                return True
            number, seal = last
            return bool(self._one("SELECT seal FROM log WHERE number = ?", number) == seal)
        return False

    def _rescue(self, path: Path) -> Path | None:
        """Back up the file that is still open here, now that its name has been taken from it."""
        if self._rescued is None and not self._reading:
            with suppress(sqlite3.DatabaseError, OSError):
                self._rescued = database.save_as(self._db, database.unused(_backup_path(path, "rescued")))
        return self._rescued

    def _migrate(self, path: Path) -> None:
        if self._reading:
            with reporting(path), closing(self._db) as file:
                self._db = database.connect(None)
                database.overwrite(file, self._db)
        with self._transaction():
            if self._one("PRAGMA user_version") == FORMAT:
                return  # Another window has just done it.
            self._check_whole()  # Every row is about to be sealed afresh, which would hide any damage.
            if not self._reading:
                with closing(database.connect(path)) as unmigrated:
                    database.save_as(unmigrated, database.unused(_backup_path(path, "before-upgrade")))
            self._migrate_rows()
            self._db.execute(f"PRAGMA user_version = {FORMAT}")
        self.checked_whole = True

    def _migrate_rows(self) -> None:
        texts = dict(self._db.execute("SELECT name, value FROM parts"))
        world = {name: msgspec.json.decode(text) for name, text in texts.items()}
        desk = self._read(dict, "SELECT desk FROM desk")
        numbers = range(1, self._one("SELECT count(*) FROM log") + 1)
        head = desk["head"]
        first = self._logged(dict, "entry", 1) if numbers else None
        if not self._with_log:
            head, numbers = 0, range(0)
        start = migration.rewound(world, (self._logged(dict, "changes", n) for n in range(head, 0, -1)))

        def entries() -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
            return ((self._logged(dict, "entry", n), self._logged(dict, "changes", n)) for n in numbers)

        filings = migration.Filings(start, entries(), head)
        desk = migration.desk(desk, world, first)
        converted = migration.log(start, entries(), filings, migration.last_seen(world, entries()))
        for number, (entry, changes) in enumerate(converted, start=1):
            self._db.execute("REPLACE INTO log VALUES (?, ?, ?, ?)", _row(number, entry, changes))
        self._db.execute("UPDATE desk SET desk = ?", (as_json(desk),))
        self._apply({name: migration.stored_part(name, text, filings, world) for name, text in texts.items()})
        self._apply(filings.new_parts())

    def check_whole(self) -> None:
        with self._transaction("DEFERRED"):
            self._check_whole()

    def _check_whole(self) -> None:
        if self._one("PRAGMA quick_check(1)") != "ok":
            raise sqlite3.DatabaseError("its pages do not add up")
        checked = 0
        while (last := checksums.check_entries(self._db, checked)) > checked:
            checked = last
        self._check_reaches_head(checked)

    def _check_reaches_head(self, last: int) -> None:
        if last < self._read(dict, "SELECT desk FROM desk")["head"]:
            raise sqlite3.DatabaseError(f"entry {last + 1} is missing")

    def create(self, world: World, desk: Desk) -> None:
        """The file appears whole or not at all, so that an empty one is always a damaged one."""
        with self._transaction():
            for statement in _SCHEMA:
                self._db.execute(statement)
            self._db.execute("INSERT INTO desk (desk) VALUES (?)", (as_json(desk),))
            self._apply({name: as_json(value) for name, value in parts_of(world).items()})
        self.is_new = False
        if self.path:
            with reporting(self.path), closing(self._db), database.staged(self._db, self.path) as copy:
                if self.path.exists():
                    raise CampaignError(f"{self.path}: another window has just begun this campaign. Open it again.")
                database.put(copy, self.path)
            self._open(self.path)

    def load(self) -> tuple[World, Desk]:
        with self._transaction("DEFERRED"):
            world = assembled(self._db.execute("SELECT name, value FROM parts ORDER BY name"))
            return world, self._desk()

    def desk(self) -> Desk:
        with self._transaction("DEFERRED"):
            return self._desk()

    def _desk(self) -> Desk:
        desk = self._read(Desk, "SELECT desk FROM desk")
        self._last_read = (self._stamp, desk)
        return desk

    def history(self, head: int) -> Iterator[LogEntry]:
        """The entries in force, latest first. An amendment comes before the entries that it replayed."""
        return (entry for entry, _ in self.timeline(head, with_amendments=True))

    def timeline(self, head: int, with_amendments: bool = False) -> Iterator[tuple[LogEntry, Changes]]:
        """How the world came to be as it is, latest first, as if each amended entry had been right to begin with."""
        replaced = 0
        for number in range(head, 0, -1):
            with reporting(self.path):
                entry = self._logged(LogEntry, "entry", number)
                changes = self._logged(Changes, "changes", number)
            if entry.replaces and with_amendments:
                yield entry, {}
            own = list(reversed(entry.replayed)) if entry.replaces else [(entry, changes)]
            yield from own[replaced:]
            replaced = max(0, replaced - len(own)) + entry.replaces

    @contextmanager
    def staged(self, beside: Path, id: str | None = None, replacing: Desk | None = None) -> Iterator[Path]:
        """A temporary copy, checked whole. It can be given another id.

        One that is `replacing` a campaign takes its name, and a later revision.
        """
        self.check_whole()
        with reporting(beside), database.staged(self._db, beside) as copy:
            with closing(Store(copy)) as other:
                desk = other.desk()
                wanted = desk if id in (None, desk.id) else msgspec.structs.replace(desk, id=id, example="")
                if replacing:
                    later = max(desk.revision, replacing.revision) + 1
                    wanted = msgspec.structs.replace(
                        wanted, revision=later, title=replacing.title, example=replacing.example
                    )
                if wanted != desk:
                    with other._transaction():
                        other._db.execute("UPDATE desk SET desk = ?", (as_json(wanted),))
            yield copy

    def save_as(self, to: Path, id: str | None = None) -> Path:
        with self.staged(to, id) as copy:
            database.put(copy, to)
        return to

    def entry(self, number: int) -> LogEntry | None:
        with reporting(self.path):
            found = self._one("SELECT number FROM log WHERE number = ?", number)
            return None if found is None else self._logged(LogEntry, "entry", number)

    def keep_result(self, result: bytes) -> int:
        """It makes no new revision, so a command that is on its way still fits."""
        with self._transaction():
            return results.keep(self._db, result)

    def results(self) -> dict[int, bytes]:
        with self._transaction("DEFERRED"):
            return results.read(self._db)

    def save(self, desk: Desk) -> Desk:
        with self._transaction():
            return self._write_desk(desk)

    def commit(self, desk: Desk, entry: LogEntry, before: World, after: World, pending: Pending | None = None) -> Desk:
        """Log a finished command, in place of any that were undone."""
        changes = changes_between(before, after)
        with self._transaction():
            desk = self._write_desk(msgspec.structs.replace(desk, head=entry.number, pending=pending))
            self._db.execute("DELETE FROM log WHERE number >= ?", (entry.number,))
            self._db.execute("INSERT INTO log VALUES (?, ?, ?, ?)", _row(entry.number, entry, changes))
            self._apply({name: value for name, (_, value) in changes.items()})
            return desk

    def step(self, desk: Desk, forward: bool) -> None:
        """Redo the entry after the head, or undo the one at it."""
        with self._transaction():
            self._write_desk(msgspec.structs.replace(desk, head=desk.head + (1 if forward else -1)))
            changes = self._logged(Changes, "changes", desk.head + 1 if forward else desk.head)
            self._apply({name: after if forward else before for name, (before, after) in changes.items()})

    def _write_desk(self, desk: Desk) -> Desk:
        """Store the desk as a new revision, unless someone else has written since it was read."""
        stored = self._desk()
        if (stored.revision, stored.mark) != (desk.revision, desk.mark):
            raise self._outdated()
        desk = msgspec.structs.replace(desk, revision=desk.revision + 1, mark=new_id())
        self._db.execute("UPDATE desk SET desk = ?", (as_json(desk),))
        return desk

    def _apply(self, parts: dict[str, str | None]) -> None:
        for name, value in parts.items():
            self._db.execute("DELETE FROM parts WHERE name = ?", (name,))
            if value is not None:
                self._db.execute("INSERT INTO parts VALUES (?, ?)", (name, value))

    def _one(self, query: str, *parameters: object) -> Any:
        row = self._db.execute(query, parameters).fetchone()
        return row[0] if row else None

    def _read(self, kind: type[T], query: str) -> T:
        return msgspec.json.decode(self._one(query) or "", type=kind)

    def _logged(self, kind: type[T], column: str, number: int) -> T:
        if (packed := self._one(f"SELECT {column} FROM log WHERE number = ?", number)) is None:
            raise self._outdated()
        return msgspec.json.decode(zlib.decompress(packed), type=kind)

    def _outdated(self) -> CampaignError:
        fix = "Look again, and retype that."
        return CampaignError(f"{self.path}: another window has changed this campaign, or another program has. {fix}")

    @contextmanager
    def _transaction(self, mode: str = "IMMEDIATE") -> Iterator[None]:
        writing = mode == "IMMEDIATE"
        if writing:
            self.before_write()
        with reporting(self.path):
            if self._file:
                self._follow_file(self._file)
            self._db.execute(f"BEGIN {mode}")
            try:
                if not self.is_new and checksums.state_seal(self._db) != self._one("SELECT seal FROM desk"):
                    raise sqlite3.DatabaseError("it is not as it was written")
                yield
                if writing:
                    self._db.execute("UPDATE desk SET seal = ?", (checksums.state_seal(self._db),))
                    written = self._read(Desk, "SELECT desk FROM desk")
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")
        if writing:
            self._note_own_write(written)

    def _note_own_write(self, desk: Desk) -> None:
        with suppress(OSError):
            if self._file and self._stamp and (stamp := database.stamp(self._file)) and stamp.file == self._stamp.file:
                self._stamp, self._last_read = stamp, (stamp, desk)
