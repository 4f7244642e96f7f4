"""Reading as much of a damaged campaign's log as can be trusted."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from muster.campaign.events import Entry
from muster.store import database, exports, identity, log, migrations
from muster.store.database import Damaged, StoreError
from muster.store.dated import DatedCopy


def export(path: Path, copies: Sequence[DatedCopy]) -> tuple[bytes, Entry]:
    """Return an export of the intact commands in a damaged file, and the last of them."""
    with database.transaction(path, write=False, rescue=True) as db:
        intact = _intact_entries(db, path, copies)
        version = max(migrations.version(db), 1)
    return exports.write(intact, version), migrations.read_entry(intact[-1])


@contextmanager
def readable_log(
    path: Path, copies: Sequence[DatedCopy]
) -> Iterator[tuple[sqlite3.Connection, log.Index]]:
    """Yield the file's log or, if it is damaged, a log in memory of all that can be rescued."""
    with database.transaction(path, write=False, rescue=True) as db:
        index = None
        with database.ignoring_damage():
            index = log.Index(db)
        if index:
            yield db, index
            return
        with closing(sqlite3.connect(":memory:")) as rescued:
            rescued.execute(migrations.FORMAT_1_TABLES[0])
            for number, encoded in enumerate(_intact_entries(db, path, copies), 1):
                log.insert(rescued, number, encoded)
            yield rescued, log.Index(rescued)


def _intact_entries(db: sqlite3.Connection, path: Path, copies: Sequence[DatedCopy]) -> list[bytes]:
    """Return the commands before the first damaged one, since later ones may depend on it.

    If one of the `copies` (newest first) holds it, and the file's log continues that copy's, it is
    read from there, and so the commands after it are saved too.
    """
    intact = log.rescue(db)
    for copy in copies:
        if copy.occasion == "damaged" or identity.log_length(copy.path) <= len(intact):
            continue
        with suppress(StoreError), database.transaction(copy.path, write=False) as other:
            fits = log.continues(db, earlier := log.as_stored(other))
            # Where the file has lost its end, the latest copy says what was there.
            if fits is None and copy == copies[0] and copy.occasion == "automatic":
                fits = bool(intact) and earlier[: len(intact)] == intact
            if fits:
                intact = log.rescue(db, earlier)
    if not intact:
        raise Damaged(path, "is too badly damaged to rescue. Restore a backup")
    return intact
