"""The append-only log of commands, in the file and as JSON Lines."""

import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from zlib import crc32

import msgspec

from muster.campaign.events import FORMAT, Entry
from muster.rules.errors import MusterError

_decode = msgspec.json.Decoder(Entry).decode
# Not splitlines(): JSON may hold Unicode's other line separators inside a string.
_LINE_END = re.compile(r"\r\n?|\n")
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


class _Heading(msgspec.Struct):
    """The first line of an export, by which one that is cut short or altered is noticed."""

    muster_campaign: int
    entries: int
    checksum: int | None = None


def _checksum(lines: Iterable[str]) -> int:
    """Of what the lines say, whatever their spacing, escapes or order of keys."""
    checksum = 0
    for line in lines:
        checksum = crc32(msgspec.json.encode(msgspec.json.decode(line), order="sorted"), checksum)
    return checksum


def _line(value: msgspec.Struct) -> str:
    # In ASCII, with escapes, so that no shell's code page can garble a name in a backup.
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":"))


def to_lines(entries: Sequence[Entry]) -> Iterator[bytes]:
    lines = [_line(entry) for entry in entries]
    return map(str.encode, [_line(_Heading(FORMAT, len(lines), _checksum(lines))), *lines])


def from_lines(text: str) -> list[Entry]:
    lines = [(at, line) for at, line in enumerate(_LINE_END.split(text), 1) if line.strip()]
    try:
        heading = msgspec.json.decode(lines[0][1] if lines else "", type=_Heading)
    except msgspec.DecodeError:
        raise MusterError(
            "This is not a file that `muster export` wrote, or its first line is damaged."
        ) from None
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
    if heading.checksum not in (None, _checksum(line for _, line in lines[1:])):
        raise MusterError(
            "The export is damaged: it has changed since it was written. "
            "If you edited it on purpose, take the checksum out of its first line."
        )
    return entries
