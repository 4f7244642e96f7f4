"""The append-only log of commands, in the file and as JSON Lines."""

import sqlite3
from collections.abc import Iterator, Sequence
from zlib import crc32

import msgspec

from muster.campaign.events import FORMAT, Entry
from muster.rules.errors import MusterError

_decode = msgspec.json.Decoder(Entry).decode


def append(connection: sqlite3.Connection, entry: Entry) -> Entry:
    """Returns the entry as it will load, so that nothing unreadable is ever written."""
    encoded = msgspec.json.encode(entry)
    connection.execute("INSERT INTO log VALUES (?, ?, ?)", (entry.number, encoded, crc32(encoded)))
    return _decode(encoded)


def read(connection: sqlite3.Connection, start: int = 1) -> list[Entry]:
    """The entries from number `start` on. SQLite would not notice a changed digit; this does."""
    entries = []
    rows = connection.execute("SELECT * FROM log WHERE number >= ? ORDER BY number", (start,))
    for expected, (number, encoded, checksum) in enumerate(rows, start):
        if number != expected or type(encoded) is not bytes or crc32(encoded) != checksum:
            raise sqlite3.DatabaseError(f"entry {expected} of the log is missing or altered")
        try:
            entries.append(_decode(encoded))
        except msgspec.DecodeError as error:
            raise sqlite3.DatabaseError(f"entry {number} of the log: {error}") from error
    return entries


class _Heading(msgspec.Struct):
    """The first line of an export. The count is how a file that was cut short is noticed."""

    muster_campaign: int
    entries: int


def to_lines(entries: Sequence[Entry]) -> Iterator[bytes]:
    return map(msgspec.json.encode, [_Heading(FORMAT, len(entries)), *entries])


def from_lines(text: str) -> list[Entry]:
    # Not splitlines(): JSON may hold Unicode's other line separators inside a string.
    lines = [(at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    try:
        heading = msgspec.json.decode(lines[0][1] if lines else "", type=_Heading)
    except msgspec.DecodeError:
        raise MusterError("This is not a file that `muster export` wrote.") from None
    if heading.muster_campaign > FORMAT:
        raise MusterError("This export is from a newer Muster. Upgrade to import it.")
    entries: list[Entry] = []
    for at, line in lines[1:]:
        try:
            entries.append(_decode(line))
        except msgspec.DecodeError as error:
            raise MusterError(f"Line {at} of the export is damaged: {error}.") from None
        if entries[-1].number != len(entries):
            raise MusterError(f"Line {at} of the export should be entry {len(entries)}.")
    if len(entries) != heading.entries:
        raise MusterError(
            f"The export should hold {heading.entries} entries, but has {len(entries)}. "
            "It may have been cut short."
        )
    return entries
