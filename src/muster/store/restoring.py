"""Putting a copy in a campaign's place: the one exception to "nothing overwrites a campaign".

A write that fails is never taken for damage. It stops the restore, which then leaves all as it was.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from muster.campaign.state import Campaign
from muster.files.writing import whole_file
from muster.rules.errors import MusterError
from muster.store import backups, database, dated, enlistments, identity, progress, seats
from muster.store.database import Damaged, StoreError


class Replacement(Struct, frozen=True):
    """The result of a restore. `kept` is the replaced file, and `revoked` counts links lost.

    `revoked` is None if every link was revoked. That happens when the replaced file was of another
    campaign, or was too damaged to say which links were open.
    """

    kept: Path | None
    revoked: int | None = None


def put_in_place(path: Path, draft: Path, campaign: Campaign, exported: bool) -> Replacement:
    """Replace the file with `draft`, a checked copy of `campaign`. An export has only a log."""
    with _in_memory(draft) as copy:
        if path.exists() and path.stat().st_size:
            with suppress(Damaged):
                return _under_lock(path, copy, campaign, exported)
        seats.revoke_all(copy)
        kept = _swap(path, copy, like=draft)
        progress.accept(path, copy)
        return Replacement(kept)


def put_in_new_place(path: Path, draft: Path) -> None:
    with _in_memory(draft) as copy:
        seats.revoke_all(copy)
        with database.creating(path) as db:
            copy.backup(db)
        progress.accept(path, copy)


@contextmanager
def _in_memory(draft: Path) -> Iterator[sqlite3.Connection]:
    """Yield a copy whose links can be changed without writing to any disk."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        with database.connect(draft) as source:
            source.backup(copy)
        yield copy


def _under_lock(
    path: Path, copy: sqlite3.Connection, campaign: Campaign, exported: bool
) -> Replacement:
    """Restore in one SQLite write, so that other processes wait and a crash is rolled back."""
    with ExitStack() as if_it_fails, database.connect(path) as db:
        # The backup API wants no transaction open, so the lock is made to outlast this one. In the
        # other order, we would keep a reader's lock while we waited, and hold up the writer ahead.
        db.execute("BEGIN EXCLUSIVE")
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        db.execute("ROLLBACK")
        present = None
        with database.ignoring_damage():
            present = backups.examine(db)
        same = identity.origin_of(db) == identity.origin_of(copy)
        revoked = _carry_links(path, db, copy, campaign) if same else None
        if revoked is None:
            seats.revoke_all(copy)
        elif exported:
            _carry_enlistments(db, copy)
        before = _schema_version(db)
        kept = dated.next_name(path, present, "replaced" if present else "damaged")
        with whole_file(kept, replace=False) as draft, database.explained(kept):
            backups.copy_pages(db, draft, path)
        if_it_fails.callback(_discard_if_unchanged, kept, path, before)
        copy.backup(db)
        if_it_fails.pop_all()
        progress.accept(path, copy)  # Before the lock is let go, so that play is not paused.
    return Replacement(kept, revoked)


def _schema_version(db: sqlite3.Connection) -> int:
    """Return a number that SQLite increases whenever a whole copy is written over the file."""
    return int(db.execute("PRAGMA schema_version").fetchone()[0])


def _discard_if_unchanged(kept: Path, path: Path, before: int) -> None:
    """Delete `kept` after a failure, unless the last write took effect in spite of failing."""
    with suppress(StoreError), database.connect(path) as db:
        if _schema_version(db) == before:
            kept.unlink()
            return
    raise MusterError(
        "The disk is full or failing, and the restore may or may not have been saved. Free some "
        f"space, and restore again. The campaign as it was before is kept as {kept}"
    )


def _carry_links(
    path: Path, db: sqlite3.Connection, copy: sqlite3.Connection, campaign: Campaign
) -> int | None:
    """Give the copy the present links. Returns how many it lost, or None if damage hides them."""
    with database.ignoring_damage(), copy:
        copy.execute("BEGIN")
        database.check_structure(db)
        return progress.carry_over(path, db, copy, campaign.members)
    return None


def _carry_enlistments(db: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """Copy half-made characters into an export, whose seats have all kept their numbers."""
    for seat in seats.every_seat(copy):
        with database.ignoring_damage():
            for enlistment in enlistments.of_seat(db, seat.id):
                enlistments.save(copy, seat.id, enlistment)


def _swap(path: Path, copy: sqlite3.Connection, like: Path) -> Path | None:
    """Replace a file that is missing or that SQLite cannot lock, so nobody can be writing it."""
    kept, there = None, path.exists()
    with ExitStack() as if_it_fails:
        with whole_file(path, replace=there) as new:
            with database.explained(path):
                backups.copy_pages(copy, new, like)
            if there:
                kept = dated.next_name(path, None, "damaged")
                with whole_file(kept, replace=False) as ruin:
                    shutil.copy(path, ruin)
                if_it_fails.callback(kept.unlink)
            # SQLite would play the old file's unfinished command back into the new one.
            if (journal := Path(f"{path.resolve()}-journal")).exists():
                aside = dated.next_name(path, None, "damaged").with_suffix(".journal")
                shutil.move(journal, aside)
                if_it_fails.callback(shutil.move, aside, journal)
        if_it_fails.pop_all()
    return kept
