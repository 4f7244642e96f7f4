"""What tells one campaign from another, and one copy of a campaign from another copy."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from secrets import randbelow
from typing import NamedTuple

import msgspec

from muster.campaign.events import Founded
from muster.store import database, log, seats
from muster.store.database import StoreError

_MICROSECONDS = 1_000_000


class Identity(NamedTuple):
    """All copies of a campaign share its `origin`, which is the moment of its founding."""

    origin: str
    name: str


class Contents(NamedTuple):
    """A file's command checksums and the hashes of its links. `sign_ins` adds its sessions."""

    commands: list[int]
    links: set[str]
    sign_ins: set[str]

    def beyond(self, other: "Contents") -> int:
        """How many of these commands the other file lacks."""
        pairs = enumerate(zip(self.commands, other.commands, strict=False))
        shortest = min(len(self.commands), len(other.commands))
        return len(self.commands) - next((at for at, (a, b) in pairs if a != b), shortest)


def identity_in(db: sqlite3.Connection) -> Identity | None:
    """Return the campaign's identity, or None if its first entry is damaged."""
    with database.ignoring_damage():
        first = log.first(db)
        if first.events and isinstance(founded := first.events[0], Founded):
            return Identity(first.at, founded.name)
    return None


def identity_of(path: Path) -> Identity | None:
    with suppress(StoreError, OSError), database.transaction(path, write=False, rescue=True) as db:
        return identity_in(db)
    return None


def origin_of(file: Path | sqlite3.Connection) -> str | None:
    identity = identity_of(file) if isinstance(file, Path) else identity_in(file)
    return identity.origin if identity else None


def log_length(path: Path) -> int:
    """Return the number of the file's last command, unchecked, or 0 if that cannot be read."""
    with suppress(StoreError), database.transaction(path, write=False, rescue=True) as db:
        return int(db.execute("SELECT max(number) FROM log").fetchone()[0] or 0)
    return 0


def contents_of(path: Path) -> Contents | None:
    """Return a file's contents, or None if it cannot be read."""
    with suppress(StoreError, OSError):
        return _read_contents(path)
    return None


def last_played(path: Path) -> str:
    """Return the time of the last command, as text that sorts, or "" if it cannot be read."""
    with suppress(StoreError), database.transaction(path, write=False) as db:
        index = log.Index(db)
        return index.read(db, [index.last])[0].at
    return ""


def is_past_of(earlier: Path, path: Path) -> bool:
    """Whether every command in `earlier` is in `path` too. Raises if `path` cannot be read."""
    present, past = _read_contents(path), contents_of(earlier)
    return past is not None and not past.beyond(present)


def _read_contents(path: Path) -> Contents:
    with database.transaction(path, write=False) as db:
        commands = db.execute("SELECT checksum FROM log ORDER BY number").fetchall()
        links = {link for link, _ in seats.links(db)}
        sign_ins = links | {session for session, _ in seats.sessions(db)}
        return Contents([each for (each,) in commands], links, sign_ins)


def make_separate(temporary: Path, name: str) -> None:
    """Turn a copy of a campaign into a different campaign, called `name`, that no link opens.

    Only the founding changes, so the file keeps its format and no undo brings the old name back.
    Its moment moves within the same second, which keeps it in its place in the chronicle.
    """
    with database.explained(temporary), closing(sqlite3.connect(temporary)) as db, db:
        [stored] = db.execute("SELECT entry FROM log WHERE number = 1").fetchone()
        first = msgspec.json.decode(stored)
        made = datetime.fromisoformat(first["at"])
        moved = (made.microsecond + 1 + randbelow(_MICROSECONDS - 1)) % _MICROSECONDS
        first["at"] = made.replace(microsecond=moved).isoformat(timespec="microseconds")
        first["events"][0]["name"] = name
        db.execute("DELETE FROM log WHERE number = 1")
        log.insert(db, 1, msgspec.json.encode(first))
        seats.revoke_all(db)
