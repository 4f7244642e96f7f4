"""A running server's own copy of the campaign, from which play that the file loses is saved."""

import sqlite3
import threading
from contextlib import suppress
from pathlib import Path

from muster.files.writing import whole_file
from muster.store import backups, database, dated, migrations, progress
from muster.store.database import StoreError

# Rows are only ever added to these tables, or replaced by rows with higher numbers.
_GROWING = {"log", "attempts"}
_SCHEMA = "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'"


class Mirror:
    """A temporary database that follows the campaign file, copying only what is new."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._db: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    def follow(self, file: sqlite3.Connection, rolled_back: bool) -> None:
        """Catch up with the undamaged campaign file, after saving anything that it has lost.

        If that cannot be saved yet, the mirror stays as it is and tries again the next time.
        """
        with self._lock, suppress(StoreError, OSError, sqlite3.Error):
            if self._db and (rolled_back or not progress.of(self._db).play_is_in(file)):
                # A restore has kept what it replaced, but an automatic copy would be pruned.
                self._save(self._db, {"replaced", "later"}, with_links=rolled_back)
                self._drop()
            if not rolled_back:
                self._copy(file)

    def save(self) -> None:
        """Save the play as it was before the file was damaged or lost, unless a copy has it."""
        with self._lock, suppress(StoreError, OSError, sqlite3.Error):
            if self._db:
                self._save(self._db, {"automatic", "replaced", "later"}, with_links=False)

    def close(self) -> None:
        with self._lock:
            self._drop()

    def _drop(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    def _copy(self, file: sqlite3.Connection) -> None:
        """Copy row by row, since SQLite's backup cannot read from a connection that is writing."""
        schema = file.execute(_SCHEMA).fetchall()
        if self._db and self._db.execute(_SCHEMA).fetchall() != schema:
            self._drop()
        if not self._db:
            self._db = sqlite3.connect("", check_same_thread=False)
            self._db.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
            for _, _, statement in schema:
                self._db.execute(statement)
        with self._db as db:
            for kind, table, _ in schema:
                if kind == "table" and table != "snapshot":  # The snapshot is only a cache.
                    _copy_table(file, db, table)
            db.execute(f"PRAGMA user_version = {migrations.version(file)}")

    def _save(self, db: sqlite3.Connection, occasions: set[str], with_links: bool) -> None:
        """Write a "later" backup, unless one made on one of these occasions has all the play."""
        seen = progress.of(db)
        for copy in dated.dated_copies(self._path):
            if copy.occasion in occasions and _holds(copy.path, seen, with_links):
                return
        target = dated.next_name(self._path, backups.examine(db), "later")
        with whole_file(target, replace=False) as temporary:
            backups.copy_pages(db, temporary, self._path)


def _holds(file: Path, seen: progress.Progress, with_links: bool) -> bool:
    with suppress(StoreError), database.transaction(file, write=False) as db:
        if seen.play_is_in(db) and (not with_links or seen.working == progress.of(db).working):
            backups.examine(db)
            return True
    return False


def _copy_table(file: sqlite3.Connection, db: sqlite3.Connection, table: str) -> None:
    name = '"' + table.replace('"', '""') + '"'
    if table not in _GROWING:
        db.execute(f"DELETE FROM {name}")
    last = db.execute(f"SELECT max(rowid) FROM {name}").fetchone()[0] or 0
    rows = file.execute(f"SELECT rowid, * FROM {name} WHERE rowid > ?", (last,))
    columns = ["rowid", *(f'"{column[0]}"' for column in rows.description[1:])]
    values = ", ".join("?" * len(columns))
    db.executemany(f"INSERT OR REPLACE INTO {name} ({', '.join(columns)}) VALUES ({values})", rows)
