"""Opening a campaign file: checking it for damage and rollbacks, and caching what was read."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection, DatabaseError
from typing import NamedTuple

from muster.rules.errors import MusterError
from muster.store import database, migrations, progress, snapshots, watch
from muster.store.log import Index

# This many earlier states are kept, so that an undo seldom has to fold the log again.
_EARLIER_STATES = 8


class _FileStamp(NamedTuple):
    inode: int
    size: int
    modified: int
    # A sync program can put the other time back, but not this one.
    status_changed: int


class Checked(NamedTuple):
    """The file as it was when it was last checked. Nothing here is ever changed."""

    stamp: _FileStamp
    log: Index
    folded: snapshots.Folded
    # Its earlier states, latest first.
    earlier: tuple[snapshots.Folded, ...]


class CheckedFile:
    """Keeps what it has read, so that a long-lived server folds only what is new.

    Any number of threads may share one. A campaign that it has handed out never changes, and a
    writer that is waiting for the file holds up no reader.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        # Called repeatedly while another writer has the file locked. It may raise, to give up.
        self.keep_waiting: Callable[[], None] = lambda: None
        # Called with the file whenever it has changed, and with whether it has been rolled back.
        self.follower: Callable[[Connection, bool], None] | None = None
        # Whether something else checks the whole file every minute, and calls `forget` if it is
        # damaged. A command then checks it only if another program has touched it.
        self.checked_regularly = False
        # The result of the last comparison of the file with Muster's record of it.
        self.comparison = progress.Comparison()
        self._known: Checked | None = None
        self._catching_up = threading.Lock()
        self._thread = threading.local()

    def stamp(self) -> object:
        """Return a value that differs after any change, including damage and its repair."""
        try:
            with self._open() as db:
                return watch.stamp(db)
        except (MusterError, OSError) as error:
            return str(error)

    def forget(self) -> None:
        """Drop the cache, so that the next read checks and folds the whole log."""
        self._known = None

    def compare_again(self) -> None:
        """Learn of links that were revoked in another file, which leaves this one unchanged."""
        with self._open() as db, self._catching_up:
            self._refuse_if_rolled_back(db, playing=bool(self.follower))

    @contextmanager
    def _writing(self) -> Iterator[tuple[Connection, Checked]]:
        """Lock the file and check it. After the commit, add what was written to the cache."""

        def committed(db: Connection) -> None:
            with self._catching_up:  # Or a reader would take this write for a rival's.
                self._compare(db, playing=True, worked=worked)
                stamp = self._stat()
                same_file = untouched and stamp.inode == known.stamp.inode
                if self.checked_regularly and same_file and _writers_mark(db) == mark:
                    caught_up = _folded(db, stamp, Index(db, known.log), known)
                    if self._known is known:  # Otherwise damage may have been found meanwhile.
                        self._known = caught_up

        with self._open(write=True, then=committed) as db:
            # Either way a record is made first, so that a link which is revoked is remembered.
            if self.checked_regularly and (unchanged := self._unchanged(db)):
                self._refuse_if_rolled_back(db, playing=True)
                known = unchanged
            else:
                known = self._check(db, playing=True)
            mark, worked = _writers_mark(db), progress.of(db).working
            yield db, known
            untouched = self._stat() == known.stamp

    @contextmanager
    def _open(
        self, write: bool = False, then: Callable[[Connection], None] | None = None
    ) -> Iterator[Connection]:
        # A read within a read would wait for any writer that is waiting for the first.
        if not write and (db := getattr(self._thread, "db", None)):
            yield db
            return
        with database.transaction(
            self.path, write=write, waiting=self.keep_waiting, then=then
        ) as db:
            self._thread.db = db
            try:
                yield db
            except DatabaseError:
                self.forget()
                raise
            finally:
                self._thread.db = None

    def _catch_up(self, db: Connection) -> Checked:
        """Check the file if it has changed. One thread does so while other readers wait."""
        if not (known := self._unchanged(db)):
            with self._catching_up:
                known = self._unchanged(db) or self._check(db)
        return known

    def _unchanged(self, db: Connection) -> Checked | None:
        known = self._known
        # The file's time alone would not do: a memory stick keeps it to two seconds.
        if known and known.stamp == self._stat() and known.log.is_latest(db):
            return known
        return None

    def _check(self, db: Connection, playing: bool = False) -> Checked:
        """Check every byte of the log, since a failing disk gives no other sign."""
        stamp = self._stat()
        database.check_structure(db)
        known = _folded(db, stamp, Index(db), self._known)
        self._refuse_if_rolled_back(db, playing or bool(self.follower))
        self._known = known
        return known

    def _refuse_if_rolled_back(self, db: Connection, playing: bool) -> None:
        if lack := self._compare(db, playing):
            self.forget()
            raise progress.RolledBack(self.path, lack)

    def _compare(
        self, db: Connection, playing: bool, worked: Iterable[str] = ()
    ) -> progress.Lack | None:
        """Compare the file with Muster's record of it. Returns the lack that pauses play."""
        self.comparison = found = progress.compare(self.path, db, playing, worked)
        if follower := self.follower:
            follower(db, found.pauses_play)
        return found.lack if found.pauses_play else None

    def _stat(self) -> _FileStamp:
        status = self.path.stat()
        return _FileStamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def _folded(db: Connection, stamp: _FileStamp, index: Index, before: Checked | None) -> Checked:
    states = (before.folded, *before.earlier) if before else ()
    folded = snapshots.fold(db, index, len(index.in_force), *states)
    earlier = tuple(each for each in states if each.commands < folded.commands)
    return Checked(stamp, index, folded, earlier[:_EARLIER_STATES])


def _writers_mark(db: Connection) -> tuple[int, int]:
    """Return a value that changes if another connection commits, or if the file is upgraded."""
    return db.execute("PRAGMA data_version").fetchone()[0], migrations.version(db)
