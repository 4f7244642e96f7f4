"""Whole copies of a campaign, made through SQLite's backup API, and checked."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Literal

from muster.campaign.state import Campaign
from muster.files.writing import whole_file
from muster.store import database, dated, enlistments, log, seats, snapshots
from muster.store.identity import origin_of


def write(path: Path, target: Path, replace: bool) -> Campaign:
    """Write a backup, and return its campaign. The copy is checked, so play is not held up."""
    with whole_file(target, replace=replace) as temporary:
        with database.transaction(path, write=False) as db, database.explained(target):
            copy_pages(db, temporary, path)
        with database.explained(path), closing(sqlite3.connect(temporary)) as copy:
            return examine(copy)


def write_dated(path: Path, campaign: Campaign) -> None:
    """Make an automatic backup, and only then delete this campaign's surplus ones."""
    target = dated.next_name(path, campaign, "automatic")
    dated.remove_unfinished(path)
    write(path, target, replace=False)
    ours = origin_of(target)
    copies = [copy for copy in dated.dated_copies(path) if copy.occasion == "automatic"]
    for copy in dated.surplus([copy for copy in copies if origin_of(copy.path) == ours]):
        copy.path.unlink(missing_ok=True)


def copy_pages(db: sqlite3.Connection, temporary: Path, like: Path) -> None:
    """Copy a database to a file with the permissions of `like`, since it has the same secrets."""
    temporary.touch(like.stat().st_mode & 0o666 | 0o600 if like.exists() else 0o600)
    with closing(sqlite3.connect(temporary)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        db.backup(copy)


def examine(db: sqlite3.Connection) -> Campaign:
    """Check the whole file, and return its campaign. Damage raises SQLite's errors."""
    index = _checked(db)
    return snapshots.fold(db, index, len(index.in_force)).campaign


def _checked(db: sqlite3.Connection) -> log.Index:
    database.check_structure(db)
    for seat in seats.every_seat(db):
        enlistments.of_seat(db, seat.id)
    return log.Index(db)


def fingerprint(path: Path, waiting: Callable[[], None] = lambda: None) -> object:
    """Check the file, and return a value that is equal for files with the same play in them."""
    with database.transaction(path, write=False, waiting=waiting) as db:
        checksums = _checked(db).checksums
        players = [seat for seat in seats.every_seat(db) if not seat.referee]
        links = db.execute("SELECT token_hash FROM seats WHERE NOT referee ORDER BY id").fetchall()
        attempts = db.execute("SELECT * FROM attempts ORDER BY 1, 2").fetchall()
        return checksums, players, links, attempts


def kind_of(path: Path) -> Literal["database", "export"] | None:
    """Tell a file's kind by its first bytes. On an open campaign, this would drop our locks."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        start = file.read(1000)
    if start.startswith(b"SQLite format 3"):
        return "database"
    # UTF-16 has a zero beside each letter.
    return "export" if b'"muster_campaign"' in start.replace(b"\0", b"") else None
