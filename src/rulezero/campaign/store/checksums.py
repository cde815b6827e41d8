"""Checksums of what a campaign stores, since SQLite does not notice a changed byte within a value."""

import sqlite3
import zlib

_ROWS_AT_ONCE = 100


def seal(*values: object) -> int:
    """The checksum of a row, as its `seal` column holds it."""
    return zlib.crc32(b"\0".join(each if isinstance(each, bytes) else str(each).encode() for each in values))


def state_seal(db: sqlite3.Connection) -> int:
    """The checksum of the desk and all the parts."""
    desk = [text for (text,) in db.execute("SELECT desk FROM desk")]
    parts = db.execute("SELECT name, value FROM parts ORDER BY name")
    return seal(*desk, *(each for row in parts for each in row))


def check_entries(db: sqlite3.Connection, after: int) -> int:
    """Check the next few entries of the log. Returns the number of the last, which is `after` if there are no more."""
    rows = db.execute("SELECT * FROM log WHERE number > ? ORDER BY number LIMIT ?", (after, _ROWS_AT_ONCE)).fetchall()
    for number, (stored_number, *values, sealed) in enumerate(rows, start=after + 1):
        if stored_number != number or seal(number, *values) != sealed:
            raise sqlite3.DatabaseError(f"entry {number} is not as it was written")
    return after + len(rows)
