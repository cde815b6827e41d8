"""A campaign's SQLite file as a file: connecting, copying, noticing outside changes, and reporting what goes wrong."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from rulezero.errors import CampaignError, Reason
from rulezero.remedies import ByTyping

SUFFIX = ".rulezero"
PATIENCE = 2.0
"""The seconds to wait for another program's lock. The server answers nobody meanwhile."""
_DAMAGE = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


class Damaged(CampaignError):
    """The file does not hold what was written to it."""


class InUse(CampaignError):
    """Another program holds the file's lock."""


class Stamp(NamedTuple):
    """Differs whenever a file is written to. `file` differs if another file has taken its name."""

    file: tuple[int, int]
    size: int
    modified: int
    header: bytes


def stamp(path: Path) -> Stamp | None:
    """None if there is no such file. Not for use in a transaction: on POSIX, closing a file drops its locks."""
    try:
        status = path.stat()
        with path.open("rb") as file:
            header = file.read(28)  # Up to SQLite's count of changes, since some disks keep time coarsely.
    except (FileNotFoundError, NotADirectoryError):
        return None
    return Stamp((status.st_dev, status.st_ino), status.st_size, status.st_mtime_ns, header)


def backup_folder(path: Path) -> Path:
    return path.with_name(f"{path.stem}.backups")


def journal(path: Path) -> Path:
    """Where SQLite keeps what would undo a write under way. It plays that into whatever file has the name."""
    return path.with_name(f"{path.name}-journal")


def unused(path: Path) -> Path:
    """This path, or else the first numbered one that is free."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in numbered if not each.exists()) if path.exists() else path


def connect(path: Path | None) -> sqlite3.Connection:
    """Connect to a file that exists, or with None to an empty database in memory."""
    if path is None:
        db = sqlite3.connect(":memory:", isolation_level=None)
    else:
        path.stat()  # SQLite would make an empty file.
        db = sqlite3.connect(path, isolation_level=None, timeout=PATIENCE)
    db.text_factory = lambda data: data.decode(errors="replace")  # It is for a seal to find fault.
    return db


def require_free(path: Path) -> None:
    """Refuse if another program holds any lock on the file. This also rolls back a write that was cut short."""
    with suppress(Damaged), reporting(path), closing(connect(path)) as db:
        db.execute("BEGIN EXCLUSIVE")


def overwrite(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Replace all that `target` holds, in one transaction."""

    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status in _BUSY:  # Python would try again for ever.
            raise BlockingIOError

    source.backup(target, progress=give_up_if_locked)


@contextmanager
def staged(source: sqlite3.Connection, beside: Path) -> Iterator[Path]:
    """A temporary copy of a database, on the same disk as `beside`."""
    beside.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(".partial", dir=beside.parent, ignore_cleanup_errors=True) as folder:
        copy = Path(folder) / "copy"
        copy.touch()
        with closing(connect(copy)) as target:
            overwrite(source, target)
        yield copy


def put(copy: Path, to: Path) -> None:
    """Give a finished copy its name."""
    journal(to).unlink(missing_ok=True)
    copy.replace(to)


def save_as(source: sqlite3.Connection, to: Path) -> Path:
    """Copy a database. A copy that is cut short never has the name."""
    with staged(source, to) as copy:
        put(copy, to)
    return to


@contextmanager
def reporting(path: Path | None) -> Iterator[None]:
    """Turn what SQLite, the disk and the decoders raise into errors for the user."""
    try:
        yield
    except (sqlite3.DatabaseError, OSError, msgspec.MsgspecError, zlib.error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code in _BUSY or isinstance(error, BlockingIOError):
            fix = "Nothing has changed. Close that program, or try again in a moment."
            raise InUse(f"{path}: the campaign is in use: another program has locked it. {fix}") from None
        if isinstance(error, OSError) or code not in _DAMAGE:
            fix = "Check that the disk has room and that the file can be written."
            raise CampaignError(f"{path}: the campaign cannot be used: {error}. {fix}") from None
        restore = ByTyping("For its backups, to restore one", "rulezero campaign list FILE", "home")
        problem = Reason(f"this is no campaign, or a damaged one ({error}). It has been left as it is.", restore)
        raise Damaged(problem, format(path)) from None
