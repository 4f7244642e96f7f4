"""The append-only log of commands: a row for each, with its checksum."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from zlib import crc32

import msgspec

from muster.campaign.events import Entry

_decode = msgspec.json.Decoder(Entry).decode
_SELECT = "SELECT number, entry, checksum FROM log WHERE number"


def append(connection: sqlite3.Connection, entry: Entry) -> Entry:
    """Returns the entry as it will load, so that nothing unreadable is ever written."""
    encoded = msgspec.json.encode(entry)
    connection.execute("INSERT INTO log VALUES (?, ?, ?)", (entry.number, encoded, crc32(encoded)))
    return _decode(encoded)


def read(connection: sqlite3.Connection, start: int = 1) -> list[Entry]:
    """The entries from number `start` on. SQLite would not notice a changed digit; this does."""
    return list(_checked(connection.execute(f"{_SELECT} >= ? ORDER BY number", (start,)), start))


def rescue(connection: sqlite3.Connection) -> list[Entry]:
    """The entries before the first that is damaged. Later ones may depend on it."""
    entries: list[Entry] = []
    with suppress(sqlite3.DatabaseError):
        while row := connection.execute(f"{_SELECT} = ?", (len(entries) + 1,)).fetchone():
            entries += _checked([row], len(entries) + 1)
    return entries


def _checked(rows: Iterable[tuple[int, object, int]], start: int) -> Iterator[Entry]:
    for expected, (number, encoded, checksum) in enumerate(rows, start):
        if number != expected or type(encoded) is not bytes or crc32(encoded) != checksum:
            raise sqlite3.DatabaseError(f"entry {expected} of the log is missing or altered")
        try:
            yield _decode(encoded)
        except msgspec.DecodeError as error:
            raise sqlite3.DatabaseError(f"entry {number} of the log: {error}") from error
