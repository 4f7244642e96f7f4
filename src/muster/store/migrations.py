"""The formats of the file, and how an older one becomes the present one.

Looking at a file never changes it, and no entry of the log is ever rewritten: old events are
upgraded as they are read. The first write that an older Muster could misread calls `upgrade`.
"""

import filecmp
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from muster.campaign.events import Entry
from muster.files.writing import whole_file

# Formats 1, 2 and 3 are released, with Muster 0.1.0, 0.2.0 and 0.3.0.
FORMAT = 3

FORMAT_1_TABLES = (
    "CREATE TABLE log (number INTEGER PRIMARY KEY, entry BLOB NOT NULL, checksum INTEGER NOT NULL)",
    """CREATE TABLE seats (
        id INTEGER PRIMARY KEY AUTOINCREMENT, token_hash TEXT UNIQUE, referee INTEGER NOT NULL,
        label TEXT NOT NULL, character TEXT, world TEXT
    )""",
    "CREATE TABLE sessions (token_hash TEXT PRIMARY KEY, seat INTEGER NOT NULL REFERENCES seats)",
    """CREATE TABLE attempts (
        seat INTEGER NOT NULL REFERENCES seats, number INTEGER NOT NULL, attempt BLOB NOT NULL,
        PRIMARY KEY (seat, number)
    )""",
)
# The tables added since format 1. An older file that is only being read lacks them.
TABLES = (
    """CREATE TABLE IF NOT EXISTS snapshot (
        code INTEGER, commands INTEGER, digest INTEGER, checksum INTEGER, state BLOB
    )""",
)

Stored = dict[str, Any]
# For each tag that `Event` no longer has, a function from the old event to its replacements.
RETIRED: dict[str, Callable[[Stored], list[Stored]]] = {}

_decode = msgspec.json.Decoder(Entry).decode


class _AnyEntry(msgspec.Struct):
    events: list[Stored] = []


def read_entry(encoded: bytes | str) -> Entry:
    """Decode an entry of any format, or raise `msgspec.DecodeError`."""
    try:
        return _decode(encoded)
    except msgspec.ValidationError:
        stored = msgspec.json.decode(encoded, type=_AnyEntry).events
        events = [new for old in stored for new in _upgraded(old)]
        return msgspec.convert(msgspec.json.decode(encoded) | {"events": events}, Entry)


def _upgraded(event: Stored) -> list[Stored]:
    if not (step := RETIRED.get(str(event.get("type")))):
        return [event]
    try:
        return [newest for newer in step(event) for newest in _upgraded(newer)]
    except (LookupError, TypeError) as error:
        raise msgspec.ValidationError(f"Invalid event {event['type']}") from error


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def upgrade(db: sqlite3.Connection) -> None:
    """Bring the file to the present format, as part of the transaction that is about to write."""
    if (old := version(db)) < FORMAT:
        if old:  # A file that is being made has no format yet.
            try:
                _keep_original(_path_of(db), old)
            except OSError as error:
                raise NoRoomForOriginal(error.strerror) from error
        if old == 1:
            # Imported here because it brings in the careers, which few commands need.
            from muster.store import enlistments

            enlistments.upgrade(db)
        db.execute(f"PRAGMA user_version = {FORMAT}")
    for table in TABLES:
        db.execute(table)


def originals(path: Path, old: int) -> tuple[Path | None, Path]:
    """Return the latest copy kept of this file in an old format, and the path for another."""
    latest = None
    for number in count(1):
        again = f"-{number}" if number > 1 else ""
        name = path.with_name(f"{path.stem}.format-{old}{again}{path.suffix}")
        if not name.exists():
            break
        latest = name
    return latest, name


def _path_of(db: sqlite3.Connection) -> Path:
    """Return the database's path. It is read as bytes, since a folder's name need not be UTF-8."""
    query = "SELECT CAST(file AS BLOB) FROM pragma_database_list WHERE name = 'main'"
    return Path(os.fsdecode(db.execute(query).fetchone()[0]))


def _keep_original(path: Path, old: int) -> None:
    latest, name = originals(path, old)
    with suppress(_AlreadyKept), whole_file(name, replace=False) as temporary:
        temporary.touch(path.stat().st_mode & 0o777)  # It holds the same secrets.
        # A second connection sees the file as it was before this transaction.
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(temporary)) as copy:
            copy.execute("PRAGMA journal_mode = MEMORY")
            source.backup(copy)
        if latest and filecmp.cmp(latest, temporary, shallow=False):
            raise _AlreadyKept


class NoRoomForOriginal(Exception):
    """The copy could not be made, so the upgrade must not be."""


class _AlreadyKept(Exception):
    """An earlier upgrade, which was interrupted, has kept an identical copy."""
