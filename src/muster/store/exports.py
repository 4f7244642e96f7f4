"""The whole log as JSON Lines, for `export` and `import`.

Entries go out and come in as they were stored, so no change to the code alters an old one.
"""

import json
import re
import sqlite3
from collections.abc import Iterable, Sequence
from zlib import crc32

import msgspec

from muster.rules.errors import MusterError
from muster.store import log, migrations

NO_CAMPAIGN = "The export is damaged: its events do not add up to a campaign."
# Not splitlines(): JSON may hold Unicode's other line separators inside a string.
_LINE_END = re.compile(r"\r\n?|\n")


class _Heading(msgspec.Struct):
    """The first line of an export, by which one that is cut short or altered is noticed."""

    muster_campaign: int
    entries: int
    checksum: int | None = None


def _checksum(lines: Iterable[str | bytes]) -> int:
    """Return a checksum of the lines that ignores their spacing, escapes and order of keys."""
    checksum = 0
    for line in lines:
        checksum = crc32(msgspec.json.encode(msgspec.json.decode(line), order="sorted"), checksum)
    return checksum


def _line(value: object) -> bytes:
    # In ASCII, with escapes, so that no shell's code page can garble a name in a backup.
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":")).encode()


def write(entries: Sequence[bytes], version: int) -> bytes:
    lines = [entry if entry.isascii() else _line(msgspec.json.decode(entry)) for entry in entries]
    heading = _line(_Heading(version, len(lines), _checksum(lines)))
    return b"\n".join((heading, *lines, b""))


def read(text: str) -> list[bytes]:
    lines = [(at, line) for at, line in enumerate(_LINE_END.split(text), 1) if line.strip()]
    try:
        heading = msgspec.json.decode(lines[0][1] if lines else "", type=_Heading)
    except (msgspec.DecodeError, RecursionError):
        raise MusterError("This is not a Muster export, or its first line is damaged.") from None
    if heading.muster_campaign > migrations.FORMAT:
        raise MusterError("This export is from a newer Muster. Upgrade Muster to import it.")
    if heading.muster_campaign < 1:
        raise MusterError(
            f"The export's first line is damaged: there is no format {heading.muster_campaign}."
        )
    entries: list[bytes] = []
    for at, line in lines[1:]:
        try:
            entry = migrations.read_entry(line)
            entries.append(msgspec.json.encode(msgspec.json.decode(line)))
        except (msgspec.DecodeError, RecursionError) as error:
            raise MusterError(f"Line {at} of the export is damaged: {error}.") from None
        if entry.number != len(entries):
            raise MusterError(f"Line {at} of the export should be entry {len(entries)}.")
    if len(entries) != heading.entries:
        raise MusterError(
            f"The export should hold {heading.entries} entries, but has {len(entries)}. "
            "It may have been cut short."
        )
    if heading.checksum not in (None, _checksum(line for _, line in lines[1:])):
        raise MusterError(
            "The export is damaged: it has changed since it was written. "
            "If you edited it on purpose, remove the checksum from its first line."
        )
    return entries


def insert(db: sqlite3.Connection, entries: Sequence[bytes]) -> log.Index:
    """Fill a new file's log with what `read` gave."""
    for number, encoded in enumerate(entries, 1):
        log.insert(db, number, encoded)
    try:
        return log.Index(db)
    except sqlite3.DatabaseError as error:
        if hasattr(error, "sqlite_errorcode"):  # The disk's fault, and not the export's.
            raise
        raise MusterError(NO_CAMPAIGN) from None
