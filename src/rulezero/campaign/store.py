"""The campaign file: one SQLite database, in which each command is one transaction.

`parts` holds the world as it is now, a row for each piece, so that opening never replays anything. `log` holds every
command with the pieces that it changed, before and after, which is all that undo and redo need. `desk` holds the rest.
SQLite does not notice a changed byte within a value, so each `seal` is a checksum: of its row, or of desk and parts.
"""

import secrets
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from rulezero.campaign import migration
from rulezero.campaign.log import Changes, Entry, Pending
from rulezero.campaign.world import World
from rulezero.errors import CampaignError
from rulezero.files.documents import SQLITE_HEADER

T = TypeVar("T")

FORMAT = 2
SUFFIX = ".rulezero"
_APPLICATION = 0x52756C30  # "Rul0"
_SCHEMA = (
    "CREATE TABLE desk (desk TEXT NOT NULL, seal INTEGER)",
    "CREATE TABLE parts (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE log (number INTEGER PRIMARY KEY, entry BLOB NOT NULL, changes BLOB NOT NULL, seal INTEGER)",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)
_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_CHECKED_WHOLE = 2 << 20
"""A larger file's old entries are checked as they are read or copied, so that opening it takes no longer."""
_KEYED = ("members", "statuses", "rulings", "notes")


class Desk(Struct, frozen=True):
    """`head` is the last entry in force; any after it have been undone. `revision` counts writes.

    `opened_with` is the last command line, so that the same one again changes nothing. A campaign shares its
    `id` with its backups.
    """

    seed: str
    head: int = 0
    pending: Pending | None = None
    revision: int = 0
    opened_with: dict[str, str] = {}
    id: str = msgspec.field(default_factory=lambda: secrets.token_hex(8))


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}.backups")


def is_campaign(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    except (OSError, ValueError):
        return False


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _seal(*values: object) -> int:
    return zlib.crc32(b"\0".join(each if isinstance(each, bytes) else str(each).encode() for each in values))


def _row(number: int, entry: object, changes: object) -> tuple[object, ...]:
    row = (number, *(zlib.compress(msgspec.json.encode(each)) for each in (entry, changes)))
    return (*row, _seal(*row))


def _parts(world: World) -> dict[str, object]:
    parts = {name: getattr(world, name) for name in world.__struct_fields__ if name not in _KEYED}
    return parts | {f"{group}/{id}": value for group in _KEYED for id, value in getattr(world, group).items()}


def changes_between(before: World, after: World) -> Changes:
    old, new = _parts(before), _parts(after)
    return {
        name: (_json(old[name]) if name in old else None, _json(new[name]) if name in new else None)
        for name in {**old, **new}
        if old.get(name) != new.get(name)
    }


def rewound(world: World, history: Iterable[Changes]) -> World:
    """The world as it was before these changes, which are given latest first."""
    parts: dict[str, str | None] = {name: _json(value) for name, value in _parts(world).items()}
    for changes in history:
        parts |= {name: before for name, (before, _) in changes.items()}
    return _assembled(sorted((name, value) for name, value in parts.items() if value is not None))


def _assembled(parts: Iterable[tuple[str, str]]) -> World:
    document: dict[str, Any] = {group: {} for group in _KEYED}
    for name, value in parts:
        group, keyed, id = name.partition("/")
        (document[group] if keyed else document)[id if keyed else group] = msgspec.json.decode(value)
    return msgspec.convert(document, World)


def _keep_unmigrated(path: Path) -> None:
    """Back a campaign up as it is, so that the release which wrote it can still open it."""
    kept = backup_folder(path) / f"{datetime.now():%Y-%m-%d-%H%M}-before-upgrade{SUFFIX}"
    partial = kept.with_suffix(".partial")
    kept.parent.mkdir(exist_ok=True)
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(partial)) as target:
            source.backup(target)
        partial.replace(kept)
    finally:
        with suppress(OSError):
            partial.unlink()


class Store:
    """With no path, the campaign lasts only as long as this object.

    A file in an older format is backed up and migrated. With `reading`, it is left as it is, and read through a copy.
    """

    def __init__(self, path: Path | None, reading: bool = False) -> None:
        self.path = path
        with self._reporting():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path or ":memory:", isolation_level=None)
            self._db.text_factory = lambda data: data.decode(errors="replace")  # It is for a seal to find fault.
        try:
            if self._check() < FORMAT and path and not self.is_new:
                self._migrate(path, reading)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def _check(self) -> int:
        """Refuse what is not a sound campaign, and return its format."""
        with self._reporting():
            self.is_new = not self._one("SELECT count(*) FROM sqlite_master")
            application, version = self._one("PRAGMA application_id"), self._one("PRAGMA user_version")
        if not self.is_new and application != _APPLICATION:
            raise CampaignError(f"{self.path}: this is not a Rulezero campaign. Name another file.")
        if version > FORMAT:
            raise CampaignError(f"{self.path}: a newer Rulezero wrote this campaign. Upgrade to open it.")
        if not self.is_new:
            with self._transaction("DEFERRED"):
                if self._one("PRAGMA page_count") * self._one("PRAGMA page_size") <= _CHECKED_WHOLE:
                    self._check_whole()
        return int(version)

    def _migrate(self, path: Path, reading: bool) -> None:
        if reading:
            with self._reporting(), closing(self._db) as file:
                self._db = sqlite3.connect(":memory:", isolation_level=None)
                self._db.text_factory = file.text_factory
                file.backup(self._db)
        with self._transaction():
            if self._one("PRAGMA user_version") == FORMAT:
                return  # Another window has just done it.
            self._check_whole()  # Every row is about to be sealed afresh, which would hide any damage.
            if not reading:
                _keep_unmigrated(path)
            self._migrate_rows()
            self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def _migrate_rows(self) -> None:
        texts = dict(self._db.execute("SELECT name, value FROM parts"))
        world = {name: msgspec.json.decode(text) for name, text in texts.items()}
        desk, numbers = self._read(dict, "SELECT desk FROM desk"), range(1, self._one("SELECT count(*) FROM log") + 1)
        start = migration.rewound(world, (self._logged(dict, "changes", n) for n in range(desk["head"], 0, -1)))

        def entries() -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
            return ((self._logged(dict, "entry", n), self._logged(dict, "changes", n)) for n in numbers)

        filings = migration.Filings(start, entries(), desk["head"])
        desk = migration.desk(desk, world, self._logged(dict, "entry", 1) if numbers else None)
        for number, (entry, changes) in enumerate(migration.log(start, entries(), filings), start=1):
            self._db.execute("REPLACE INTO log VALUES (?, ?, ?, ?)", _row(number, entry, changes))
        self._db.execute("UPDATE desk SET desk = ?", (_json(desk),))
        self._apply({name: migration.stored_part(name, text, filings) for name, text in texts.items()})
        self._apply(filings.new_parts())

    def check_whole(self) -> None:
        with self._transaction("DEFERRED"):
            self._check_whole()

    def _check_whole(self) -> None:
        if self._one("PRAGMA quick_check(1)") != "ok":
            raise sqlite3.DatabaseError("its pages do not add up")
        number = 0
        for number, (*row, seal) in enumerate(self._db.execute("SELECT * FROM log ORDER BY number"), start=1):
            if (row[0], _seal(*row)) != (number, seal):
                raise sqlite3.DatabaseError(f"entry {number} is not as it was written")
        if number < self._read(dict, "SELECT desk FROM desk")["head"]:
            raise sqlite3.DatabaseError(f"entry {number + 1} is missing")

    def _state_seal(self) -> int:
        parts = self._db.execute("SELECT name, value FROM parts ORDER BY name")
        return _seal(self._one("SELECT desk FROM desk"), *(each for row in parts for each in row))

    def create(self, world: World, desk: Desk) -> None:
        with self._transaction():
            if self._one("SELECT count(*) FROM sqlite_master"):
                raise CampaignError(f"{self.path}: another window has just begun this campaign. Open it again.")
            for statement in _SCHEMA:
                self._db.execute(statement)
            self._db.execute("INSERT INTO desk (desk) VALUES (?)", (_json(desk),))
            self._apply({name: _json(value) for name, value in _parts(world).items()})
        self.is_new = False

    def load(self) -> tuple[World, Desk]:
        with self._transaction("DEFERRED"):
            world = _assembled(self._db.execute("SELECT name, value FROM parts ORDER BY name"))
            return world, self._read(Desk, "SELECT desk FROM desk")

    def history(self, head: int) -> Iterator[Entry]:
        """The entries in force, latest first. An amendment comes before the entries that it replayed."""
        return (entry for entry, _ in self.timeline(head, with_amendments=True))

    def timeline(self, head: int, with_amendments: bool = False) -> Iterator[tuple[Entry, Changes]]:
        """How the world came to be as it is, latest first, as if each amended entry had been right to begin with."""
        replaced = 0
        for number in range(head, 0, -1):
            with self._reporting():
                entry, changes = self._logged(Entry, "entry", number), self._logged(Changes, "changes", number)
            if entry.replaces and with_amendments:
                yield entry, {}
            own = list(reversed(entry.replayed)) if entry.replaces else [(entry, changes)]
            yield from own[replaced:]
            replaced = max(0, replaced - len(own)) + entry.replaces

    def outdate(self, revision: int) -> None:
        """Make sure that a window which last saw this revision has its next write refused."""
        with self._transaction():
            desk = self._read(Desk, "SELECT desk FROM desk")
            desk = msgspec.structs.replace(desk, revision=max(desk.revision, revision) + 1)
            self._db.execute("UPDATE desk SET desk = ?", (_json(desk),))

    def copy_to(self, other: "Store") -> None:
        """Take the place of all that another file holds, in one transaction."""
        with other._reporting():
            self._db.backup(other._db)

    def entry(self, number: int) -> Entry | None:
        with self._reporting():
            found = self._one("SELECT number FROM log WHERE number = ?", number)
            return None if found is None else self._logged(Entry, "entry", number)

    def save(self, desk: Desk) -> Desk:
        with self._transaction():
            return self._turn(desk)

    def commit(self, desk: Desk, entry: Entry, before: World, after: World, pending: Pending | None = None) -> Desk:
        """Log a finished command, in place of any that were undone."""
        changes = changes_between(before, after)
        with self._transaction():
            desk = self._turn(msgspec.structs.replace(desk, head=entry.number, pending=pending))
            self._db.execute("DELETE FROM log WHERE number >= ?", (entry.number,))
            self._db.execute("INSERT INTO log VALUES (?, ?, ?, ?)", _row(entry.number, entry, changes))
            self._apply({name: pair[1] for name, pair in changes.items()})
            return desk

    def step(self, desk: Desk, forward: bool) -> None:
        """Redo the entry after the head, or undo the one at it."""
        with self._transaction():
            self._turn(msgspec.structs.replace(desk, head=desk.head + (1 if forward else -1)))
            changes = self._logged(Changes, "changes", desk.head + forward)
            self._apply({name: pair[forward] for name, pair in changes.items()})

    def _turn(self, desk: Desk) -> Desk:
        if self._read(Desk, "SELECT desk FROM desk").revision != desk.revision:
            raise self._outdated()
        desk = msgspec.structs.replace(desk, revision=desk.revision + 1)
        self._db.execute("UPDATE desk SET desk = ?", (_json(desk),))
        return desk

    def _apply(self, parts: dict[str, str | None]) -> None:
        for name, value in parts.items():
            self._db.execute("DELETE FROM parts WHERE name = ?", (name,))
            if value is not None:
                self._db.execute("INSERT INTO parts VALUES (?, ?)", (name, value))

    def _one(self, query: str, *parameters: object) -> Any:
        row = self._db.execute(query, parameters).fetchone()
        return row and row[0]

    def _read(self, kind: type[T], query: str) -> T:
        return msgspec.json.decode(self._one(query) or "", type=kind)

    def _logged(self, kind: type[T], column: str, number: int) -> T:
        if (packed := self._one(f"SELECT {column} FROM log WHERE number = ?", number)) is None:
            raise self._outdated()
        return msgspec.json.decode(zlib.decompress(packed), type=kind)

    def _outdated(self) -> CampaignError:
        return CampaignError(f"{self.path}: another window has changed this campaign. Look again, and retype that.")

    @contextmanager
    def _transaction(self, mode: str = "IMMEDIATE") -> Iterator[None]:
        with self._reporting():
            self._db.execute(f"BEGIN {mode}")
            try:
                if not self.is_new and self._state_seal() != self._one("SELECT seal FROM desk"):
                    raise sqlite3.DatabaseError("it is not as it was written")
                yield
                if mode == "IMMEDIATE":
                    self._db.execute("UPDATE desk SET seal = ?", (self._state_seal(),))
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError, msgspec.MsgspecError, zlib.error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            if isinstance(error, OSError) or code not in _DAMAGE:
                fix = "Check that the disk has room and that the file can be written."
                fix = "Another program is holding it. Try again." if code == sqlite3.SQLITE_BUSY else fix
                raise CampaignError(f"{self.path}: the campaign cannot be used: {error}. {fix}") from None
            fix = "It has been left as it is. `rulezero campaign list FILE` shows its backups, to restore one."
            raise CampaignError(f"{self.path}: this is no campaign, or a damaged one ({error}). {fix}") from None
