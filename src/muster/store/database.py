"""The SQLite file: making one, opening one, and saying plainly what is wrong with one.

It keeps SQLite's default journal, so that between commands the one file is the whole campaign.
"""

import os
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from secrets import token_hex

from muster.campaign.events import FORMAT
from muster.rules.errors import MusterError

APPLICATION_ID = int.from_bytes(b"Mstr")
BUSY_SECONDS = 30

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE log (number INTEGER PRIMARY KEY, entry BLOB NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE seats (
    id INTEGER PRIMARY KEY AUTOINCREMENT, token_hash TEXT UNIQUE, referee INTEGER NOT NULL,
    label TEXT NOT NULL, character TEXT, world TEXT
);
CREATE TABLE sessions (token_hash TEXT PRIMARY KEY, seat INTEGER NOT NULL REFERENCES seats);
CREATE TABLE attempts (
    seat INTEGER NOT NULL REFERENCES seats, number INTEGER NOT NULL, attempt BLOB NOT NULL,
    PRIMARY KEY (seat, number)
);
"""
DAMAGED = "is damaged. Go back to a copy, or save what is sound with `export --rescue`"
_FOREIGN = "is not a Muster campaign"
_FOLDER = "is a folder, and a campaign is a file"
_READ_ONLY = "is read-only, or is in a read-only folder"
_EXISTS = "already exists, and Muster never overwrites a campaign"
_FAULTS = {
    sqlite3.SQLITE_NOTADB: f"{_FOREIGN}, or is badly damaged",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check its folder and its permissions",
    sqlite3.SQLITE_FULL: "cannot be written, because the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written. The disk may be full or failing",
    sqlite3.SQLITE_BUSY: "is locked by another program. Try again",
}


class StoreError(MusterError):
    """The file is at fault, and not what the user typed."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"{path} {fault}. Nothing was changed.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise StoreError(path, _FAULTS.get(primary_code, DAMAGED)) from error
    except UnicodeDecodeError as error:  # Raised in place of an error that quotes damaged bytes.
        raise StoreError(path, DAMAGED) from error


@contextmanager
def transaction(path: Path, *, write: bool, rescue: bool = False) -> Iterator[sqlite3.Connection]:
    """All or nothing. Each one opens the file afresh, so a restored copy is seen at once.

    With `rescue`, a file that has been cut short can be read as far as it goes.
    """
    if path.is_dir():
        raise StoreError(path, _FOLDER)
    if not path.is_file():
        raise StoreError(path, "does not exist. To start a campaign, use `muster -c FILE new`")
    if not path.stat().st_size:
        raise StoreError(path, f"is empty, so it {_FOREIGN}")
    # Checked here because the superuser could write to it all the same.
    if write and not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        raise StoreError(path, _READ_ONLY)
    # mode=rw never creates a file. The empty host keeps a Windows network path intact.
    uri = f"file://{path.absolute().as_uri().removeprefix('file:').replace('///', '/', 1)}?mode=rw"
    with (
        _explained(path),
        closing(sqlite3.connect(uri, BUSY_SECONDS, uri=True, isolation_level=None)) as connection,
    ):
        if rescue:
            connection.execute("PRAGMA writable_schema = ON")
        # A writer locks before it reads, or two could decide on the same state.
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise StoreError(path, _FOREIGN)
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise StoreError(
                path, f"is in format {version}, from a newer Muster. Upgrade to open it"
            )
        yield connection
        connection.execute("COMMIT" if write else "ROLLBACK")


def check_structure(connection: sqlite3.Connection) -> None:
    """A page that miscounts its rows would otherwise lose the latest commands without a word."""
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("the file fails SQLite's own check")


def create(path: Path, fill: Callable[[sqlite3.Connection], None]) -> None:
    """Build the file under another name, so that a failure leaves no half-made campaign."""
    if path.exists():
        raise StoreError(path, _FOLDER if path.is_dir() else _EXISTS)
    if not path.parent.is_dir():
        raise StoreError(path, f"cannot be created, because there is no folder {path.parent}")
    if Path(f"{path}-journal").exists():
        # SQLite would play another campaign's unfinished command back into the new file.
        raise StoreError(path, "has a -journal file left from an older campaign. Use another name")
    draft = path.with_name(f".{path.name}.{token_hex(4)}")
    try:
        with _explained(path), closing(sqlite3.connect(draft)) as connection, connection:
            connection.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {_SCHEMA}")
            fill(connection)
        _publish(draft, path)
    except FileExistsError as error:
        raise StoreError(path, _EXISTS) from error
    except OSError as error:
        raise StoreError(path, f"cannot be created: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()


def _publish(draft: Path, path: Path) -> None:
    """Only one of two rivals can claim the name. A link claims and fills it in one step."""
    try:
        os.link(draft, path)
    except OSError:  # Memory sticks have no links. If the name is taken, this fails as well.
        path.touch(exist_ok=False)
        draft.replace(path)
