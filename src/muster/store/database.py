"""The SQLite file: making one, opening one, and saying plainly what is wrong with one.

It keeps SQLite's default journal, so that between commands the one file is the whole campaign.
"""

import sqlite3
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from muster.files.writing import whole_file
from muster.rules.errors import MusterError
from muster.store import migrations

APPLICATION_ID = int.from_bytes(b"Mstr")
BUSY_SECONDS = 30
# SQLite ignores Ctrl-C while it waits for a lock, so it waits only this long at a time.
_SLICE_SECONDS = 0.1
_SMALLEST_PAGE = 512
_OUR_TABLES = {"log", "seats", "sessions", "attempts"}

_DAMAGED = "is damaged"
_FOREIGN = "is not a Muster campaign"
_RUINED = f"{_FOREIGN}, or is badly damaged"
_FOLDER = "is a folder, not a campaign file"
_READ_ONLY = "is read-only, or is in a read-only folder"
_EXISTS = "already exists, and Muster never overwrites a campaign"
_FAULTS = {
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check the permissions of the file and its folder",
    sqlite3.SQLITE_FULL: "cannot be written, because the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written. The disk may be full or failing",
    sqlite3.SQLITE_NOMEM: "cannot be read, because the computer has run out of memory",
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program, and try again",
}


class StoreError(MusterError):
    """An error in the campaign's file, as opposed to what the user typed."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"{path} {fault}. Nothing was changed.")
        self.path = path
        self.fault = fault


class Missing(StoreError):
    pass


class Damaged(StoreError):
    """The file is damaged, perhaps so badly that it no longer looks like a campaign."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if fault := _FAULTS.get(_code(error)):
            raise StoreError(path, fault) from error
        if _code(error) == sqlite3.SQLITE_NOTADB:
            raise Damaged(path, _RUINED) from error
        raise Damaged(path, _DAMAGED) from error
    except UnicodeDecodeError as error:  # Raised in place of an error that quotes damaged bytes.
        raise Damaged(path, _DAMAGED) from error
    except migrations.NoRoomForOriginal as error:
        fault = f"needs upgrading, but Muster could not save a copy beside it first: {error}"
        raise StoreError(path, fault) from error


@contextmanager
def ignoring_damage() -> Iterator[None]:
    """Leave the block if it meets damage. A full or failing disk is not damage, and is raised."""
    try:
        yield
    except UnicodeDecodeError:
        pass
    except sqlite3.DatabaseError as error:
        if _code(error) in _FAULTS:
            raise


def _code(error: sqlite3.DatabaseError) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def connect(path: Path, timeout: float = BUSY_SECONDS) -> Iterator[sqlite3.Connection]:
    """Connect to an existing file, without beginning a transaction or checking anything."""
    # mode=rw never creates a file. The empty host keeps a Windows network path intact.
    uri = f"file://{path.absolute().as_uri().removeprefix('file:').replace('///', '/', 1)}?mode=rw"
    with (
        explained(path),
        closing(sqlite3.connect(uri, timeout=timeout, uri=True, isolation_level=None)) as db,
    ):
        db.execute("PRAGMA fullfsync = ON")  # Or macOS would leave a command in the disk's cache.
        yield db


@contextmanager
def transaction(
    path: Path,
    *,
    write: bool,
    rescue: bool = False,
    waiting: Callable[[], None] = lambda: None,
    then: Callable[[sqlite3.Connection], object] | None = None,
) -> Iterator[sqlite3.Connection]:
    """Run a block in one transaction. The file is opened afresh, so a restore is seen at once.

    With `rescue`, a file that has been cut short, or has lost its application id, can be read as
    far as it goes. `waiting` is called often while another process holds the lock. `then` reads
    what was committed, while nobody else can commit more. It is skipped if another writer has taken
    the lock, and an SQLite error in it does not fail the write.
    """
    if path.is_dir():
        raise StoreError(path, _FOLDER)
    if not path.is_file():
        raise Missing(path, "does not exist")
    if not path.stat().st_size:
        raise Damaged(path, f"is empty, so it {_FOREIGN}")
    # Checked here because the superuser could write to it all the same.
    if write and not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        raise StoreError(path, _READ_ONLY)
    with connect(path, _SLICE_SECONDS) as db:
        if rescue:
            db.execute("PRAGMA writable_schema = ON")
        # A writer locks before it reads, or two could decide on the same state.
        _execute_when_free(db, "BEGIN IMMEDIATE" if write else "BEGIN", waiting)
        if _execute_when_free(db, "PRAGMA application_id", waiting).fetchone()[0] != APPLICATION_ID:
            if _is_another_programs(db, path):
                raise StoreError(path, _FOREIGN)
            if not rescue:
                raise Damaged(path, _RUINED)
        if (version := migrations.version(db)) > migrations.FORMAT:
            raise StoreError(
                path, f"is in format {version}, from a newer Muster. Upgrade Muster to open it"
            )
        if version < 1 and not rescue:
            raise Damaged(path, _DAMAGED)
        yield db
        _execute_when_free(db, "COMMIT" if write else "ROLLBACK", waiting)
        if then:
            with suppress(sqlite3.Error):
                db.execute("BEGIN")
                db.execute("PRAGMA schema_version")  # The first read takes the lock.
                then(db)


def _is_another_programs(db: sqlite3.Connection, path: Path) -> bool:
    """Whether this is another program's database, and not a campaign that has lost its header."""
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    return path.stat().st_size >= _SMALLEST_PAGE and not tables >= _OUR_TABLES


def _execute_when_free(
    db: sqlite3.Connection, statement: str, waiting: Callable[[], None]
) -> sqlite3.Cursor:
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            return db.execute(statement)
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        waiting()


def check_structure(connection: sqlite3.Connection) -> None:
    """Run SQLite's own check. A page that miscounts its rows would silently lose commands."""
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("the file fails SQLite's own check")


def create(path: Path, fill: Callable[[sqlite3.Connection], None]) -> None:
    with creating(path) as db, db:
        db.execute("BEGIN")
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        for table in migrations.FORMAT_1_TABLES:
            db.execute(table)
        migrations.upgrade(db)
        fill(db)


@contextmanager
def creating(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield a new, empty database, built under another name so that a failure leaves nothing."""
    if path.exists():
        raise StoreError(path, _FOLDER if path.is_dir() else _EXISTS)
    check_folder(path)
    if Path(f"{path}-journal").exists():
        # SQLite would play another campaign's unfinished command back into the new file.
        raise StoreError(path, "has a -journal file left from an older campaign. Use another name")
    try:
        with (
            whole_file(path, replace=False) as temporary,
            explained(path),
            closing(sqlite3.connect(temporary)) as db,
        ):
            db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA fullfsync = ON")
            yield db
    except FileExistsError as error:
        raise StoreError(path, _EXISTS) from error
    except OSError as error:
        raise StoreError(path, f"cannot be created: {error.strerror}") from error


def check_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise StoreError(path, f"cannot be created, because there is no folder {path.parent}")
