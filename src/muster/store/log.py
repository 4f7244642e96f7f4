"""The append-only log of commands: a row for each, with its checksum."""

import sqlite3
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import repeat
from zlib import crc32

import msgspec

from muster.campaign.events import Entry
from muster.store import migrations

_SELECT = "SELECT number, entry, checksum FROM log"
# An entry with this text near its start is not an undo or a redo, and need not be decoded.
_EVENTS, _EVENTS_BY = b'"events":[{', 120
_FIRST_BATCH = 16
# Older SQLites take no more than 999 values in one statement.
_LARGEST_BATCH = 500


class Index:
    """An index of a log, made by checking every byte of it. It decodes only undos and redos.

    Given the index of the log as it was `earlier`, it checks only the entries added since.
    """

    def __init__(self, db: sqlite3.Connection, earlier: "Index | None" = None) -> None:
        # By the number of the entry, so the first is unused.
        self.checksums: array[int] = earlier.checksums[:] if earlier else array("L", [0])
        # The numbers of the commands in force, and of those that `redo` can bring back.
        self.in_force: list[int] = earlier.in_force[:] if earlier else []
        self.undone: list[int] = earlier.undone[:] if earlier else []
        self._sums_in_force: array[int] = earlier._sums_in_force[:] if earlier else array("I")
        for numbers, entries, checksums in _checked(db, after=self.last):
            self.checksums.extend(checksums)
            if min(map(bytes.find, entries, repeat(_EVENTS), repeat(0), repeat(_EVENTS_BY))) > 0:
                self.in_force += numbers  # Most batches hold no undo or redo.
                self._sums_in_force.extend(checksums)
                self.undone.clear()
                continue
            for number, encoded in zip(numbers, entries, strict=True):
                if encoded.find(_EVENTS, 0, _EVENTS_BY) > 0 or not self._apply_undo_or_redo(
                    number, encoded
                ):
                    self._put_in_force(number)
                    self.undone.clear()
        if self.in_force[:1] != [1]:
            raise sqlite3.DatabaseError("the log has no beginning")

    def _apply_undo_or_redo(self, number: int, encoded: bytes) -> bool:
        entry = _decoded(number, encoded)
        if entry.undoes is not None:
            if self.in_force[-1:] == [entry.undoes]:
                self.undone.append(self._remove_from_force(-1))
            elif entry.undoes in self.in_force:  # Only an edited export does this.
                self._remove_from_force(self.in_force.index(entry.undoes))
                self.undone.clear()
        elif entry.redoes is not None:
            if self.undone[-1:] != [entry.redoes]:
                raise sqlite3.DatabaseError(f"entry {entry.number} has nothing to redo")
            self._put_in_force(self.undone.pop())
        return entry.undoes is not None or entry.redoes is not None

    def _put_in_force(self, number: int) -> None:
        self.in_force.append(number)
        self._sums_in_force.append(self.checksums[number])

    def _remove_from_force(self, place: int) -> int:
        del self._sums_in_force[place]
        return self.in_force.pop(place)

    @property
    def last(self) -> int:
        return len(self.checksums) - 1

    def digest(self, commands: int) -> int:
        """Return a checksum of the first `commands` in force, which identifies their state."""
        return crc32(memoryview(self._sums_in_force)[:commands])

    def in_common_with(self, other: "Index") -> int:
        """How many of the first commands in force are the same in both logs."""
        most = min(len(self.in_force), len(other.in_force))
        return bisect_left(
            range(1, most + 1), True, key=lambda count: self.digest(count) != other.digest(count)
        )

    def is_latest(self, db: sqlite3.Connection) -> bool:
        row = db.execute("SELECT number, checksum FROM log ORDER BY number DESC LIMIT 1").fetchone()
        return bool(row == (self.last, self.checksums[-1]))

    def read(self, db: sqlite3.Connection, numbers: Sequence[int], word: str = "") -> list[Entry]:
        """Return the numbered entries, leaving out any that do not contain `word`."""
        query = f"SELECT number, entry FROM log WHERE number IN ({','.join('?' * len(numbers))})"
        rows = dict(db.execute(query, numbers).fetchall())
        if not all(_is_intact(rows.get(number), self.checksums[number]) for number in numbers):
            raise sqlite3.DatabaseError("the log has changed since it was checked")
        sought = msgspec.json.encode(word)[1:-1]
        return [_decoded(number, rows[number]) for number in numbers if sought in rows[number]]


def batches(numbers: list[int]) -> Iterator[list[int]]:
    """Yield batches for `Index.read`, small at first, since most readers want few entries."""
    at, size = 0, _FIRST_BATCH
    while batch := numbers[at : at + size]:
        yield batch
        at, size = at + size, min(2 * size, _LARGEST_BATCH)


def append(db: sqlite3.Connection, entry: Entry) -> None:
    encoded = msgspec.json.encode(entry)
    migrations.read_entry(encoded)  # So that nothing unreadable is ever written.
    migrations.upgrade(db)
    insert(db, entry.number, encoded)


def insert(db: sqlite3.Connection, number: int, encoded: bytes) -> None:
    db.execute("INSERT INTO log VALUES (?, ?, ?)", (number, encoded, crc32(encoded)))


def first(db: sqlite3.Connection) -> Entry:
    """Return the entry that founded the campaign, even if the rest is damaged."""
    row = db.execute(f"{_SELECT} WHERE number = 1").fetchone()
    if not row or not _is_intact(*row[1:]):
        raise sqlite3.DatabaseError("the log has no beginning")
    return _decoded(*row[:2])


def as_stored(db: sqlite3.Connection) -> list[bytes]:
    return [encoded for _, entries, _ in _checked(db) for encoded in entries]


def continues(db: sqlite3.Connection, earlier: Sequence[bytes]) -> bool | None:
    """Whether a damaged log began with these entries, or None if it cannot be read that far.

    Each entry holds the moment at which it was made, so comparing the last is enough.
    """
    with suppress(sqlite3.DatabaseError):
        if row := db.execute(f"{_SELECT} WHERE number = ?", (len(earlier),)).fetchone():
            return bool(row[1] == earlier[-1] or row[2] == crc32(earlier[-1]))
    return None


def rescue(db: sqlite3.Connection, earlier: Sequence[bytes] = ()) -> list[bytes]:
    """Return the `earlier` entries, and those after them up to the first that is damaged."""
    entries = list(earlier)
    with suppress(sqlite3.DatabaseError):
        query = f"{_SELECT} WHERE number = ?"
        while (row := db.execute(query, (len(entries) + 1,)).fetchone()) and _is_intact(*row[1:]):
            _decoded(*row[:2])
            entries.append(row[1])
    return entries


def _checked(
    db: sqlite3.Connection, after: int = 0
) -> Iterator[tuple[range, tuple[bytes, ...], tuple[int, ...]]]:
    """Yield batches of rows, each checked, since SQLite would not notice a changed digit."""
    later = f"WHERE number > {after}" if after else ""  # A damaged number may be below 1.
    rows, expected = db.execute(f"{_SELECT} {later} ORDER BY number"), range(after + 1)
    while batch := rows.fetchmany(_LARGEST_BATCH):
        numbers, entries, checksums = zip(*batch, strict=True)
        expected = range(expected.stop, expected.stop + len(batch))
        if (
            numbers != tuple(expected)
            or set(map(type, entries)) != {bytes}
            or tuple(map(crc32, entries)) != checksums
        ):
            raise sqlite3.DatabaseError(f"an entry from {expected.start} on is missing or altered")
        yield expected, entries, checksums


def _is_intact(encoded: object, checksum: int) -> bool:
    return type(encoded) is bytes and crc32(encoded) == checksum


def _decoded(number: int, encoded: bytes) -> Entry:
    try:
        return migrations.read_entry(encoded)
    except msgspec.DecodeError as error:
        raise sqlite3.DatabaseError(f"entry {number} of the log: {error}") from error
