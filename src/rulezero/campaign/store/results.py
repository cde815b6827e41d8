"""The table `lab`, which a campaign has once it keeps a result of the lab's. No undo changes it."""

import sqlite3
import zlib

from rulezero.campaign.store.checksums import seal

KEPT = 20


def keep(db: sqlite3.Connection, result: bytes) -> int:
    """The oldest make way for it. Returns its number."""
    db.execute("CREATE TABLE IF NOT EXISTS lab (number INTEGER PRIMARY KEY, result BLOB NOT NULL, seal INTEGER)")
    packed = zlib.compress(result)
    number = db.execute("INSERT INTO lab (result, seal) VALUES (?, ?)", (packed, seal(packed))).lastrowid or 0
    db.execute("DELETE FROM lab WHERE number <= ?", (number - KEPT,))
    return number


def read(db: sqlite3.Connection) -> dict[int, bytes]:
    """The latest first. A damaged one is left out, since it is no reason to stop play, and can be asked again."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'lab'").fetchone():
        return {}
    rows = db.execute("SELECT number, result, seal FROM lab ORDER BY number DESC")
    return {number: zlib.decompress(packed) for number, packed, sealed in rows if seal(packed) == sealed}
