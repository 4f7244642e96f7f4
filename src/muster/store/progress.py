"""A record, kept outside a campaign's folder, of how far its file had got.

A sync program can put an older file in a campaign's place, and nothing inside that file shows it.
There is one record for each campaign at each path. It is read and written only while the campaign
is locked, and only with what has been committed, so no other process or crash can put it ahead
of the file. It is normal for a file to have got further than its record.

Each revoked link also leaves an empty marker file. Unlike the record, a marker is never replaced
or opened, so it still works when the disk is full or another program has the record open.
"""

import os
from collections.abc import Container, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from sqlite3 import Connection, DatabaseError
from typing import Literal

import msgspec
from msgspec import Struct, structs

from muster.files.writing import replace_patiently
from muster.store import database, log, seats, user_folders

# What a file lacks: later commands, the commands that it has others in place of, later steps of
# a player's career, or later changes to the links.
Lack = Literal["commands", "other commands", "careers", "links"]


class RolledBack(database.Damaged):
    """The file is undamaged, but must not be played until the referee has chosen it or another."""

    def __init__(self, path: Path, lack: Lack) -> None:
        how = "has different play from" if lack == "other commands" else "is older than"
        super().__init__(path, f"{how} the one that Muster last used, so play is paused")


class Progress(Struct, frozen=True):
    """How far a file has got. `checksum` is its last command's, whose time makes it unique."""

    commands: int
    checksum: int
    career_steps: int
    seats: int
    # The hash of each link and session that works, with the number of its seat.
    working: dict[str, int]
    referees: frozenset[str]
    revoked: frozenset[str] = frozenset()

    def missing_from(self, db: Connection) -> Lack | None:
        """Return what the file lacks of this progress, or None if it lacks nothing."""
        now = of(db)
        row = db.execute("SELECT checksum FROM log WHERE number = ?", (self.commands,)).fetchone()
        if row != (self.checksum,):
            return "other commands" if row else "commands"
        if now.career_steps < self.career_steps:
            return "careers"
        if now.seats < self.seats or not self.revoked.isdisjoint(now.working):
            return "links"
        return None

    def play_is_in(self, db: Connection) -> bool:
        return self.missing_from(db) in (None, "links")

    def followed_by(self, now: "Progress") -> "Progress":
        """Return the later progress, in which whatever has stopped working counts as revoked."""
        revoked = self.revoked.union(self.working).difference(now.working)
        return structs.replace(now, revoked=revoked)

    def still_working(self, db: Connection) -> set[str]:
        """Return the hashes that worked, except those of seats that the file has revoked."""
        known = self.revoked.union(self.working)
        rows = db.execute("SELECT id, token_hash FROM seats")
        changed = {seat for seat, link in rows if link not in known}
        return {hashed for hashed, seat in self.working.items() if seat not in changed}


class Comparison(Struct, frozen=True):
    """The result of comparing a file with its record."""

    lack: Lack | None = None
    revoked: frozenset[str] = frozenset()
    # Play cannot be paused if the record cannot be changed, since no choice could be stored.
    pauses_play: bool = False
    # Whether a link was revoked, and neither the record nor a marker could be written to say so.
    revocation_unsaved: bool = False


def of(db: Connection) -> Progress:
    """Return the file's progress. The cost does not depend on the length of the log."""
    last = db.execute("SELECT number, checksum FROM log ORDER BY number DESC LIMIT 1").fetchone()
    if not last:
        raise DatabaseError("the log has no beginning")
    # Each step of a career is saved as a new row, and no seat is ever deleted.
    steps, last_seat = db.execute(
        "SELECT (SELECT max(rowid) FROM attempts), (SELECT max(id) FROM seats)"
    ).fetchone()
    working = dict(seats.links(db) + seats.sessions(db))
    referees = frozenset(seats.referees_hashes(db))
    return Progress(last[0], last[1], steps or 0, last_seat or 0, working, referees)


def folder() -> Path:
    return user_folders.local_folder() / "Progress"


def _record_path(path: Path, db: Connection) -> Path:
    """Return the record's path, which differs for each campaign and each place of its file."""
    where = sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:16]
    return folder() / f"{_campaign_key(db)}-{where}.json"


def _campaign_key(db: Connection) -> str:
    return sha256(log.first(db).at.encode()).hexdigest()[:16]


def recorded(path: Path, db: Connection) -> Progress | None:
    """Return the record for the campaign in `db` at this path, or None if none can be read."""
    with suppress(OSError), database.ignoring_damage():
        return _read(_record_path(path, db))
    return None


def _read(place: Path) -> Progress | None:
    """Return a record, or None if it is missing or garbled. Any other failure raises OSError."""
    with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(place.read_bytes(), type=Progress)
    return None


def _markers_folder(db: Connection) -> Path:
    return folder() / "Revoked" / _campaign_key(db)


def _mark_revoked(db: Connection, hashes: Iterable[str]) -> bool:
    """Leave a marker for each revoked hash. Returns whether all of them were written."""
    try:
        for each in map(str, hashes):
            # A damaged file may hold any text in place of a hash, and it must not become a path.
            if each.isalnum():
                _make_folder(markers := _markers_folder(db))
                (markers / each).touch()
    except OSError:
        return False
    return True


def _make_folder(inner: Path) -> None:
    user_folders.local_folder().mkdir(0o700, parents=True, exist_ok=True)
    inner.mkdir(parents=True, exist_ok=True)


def revoked_anywhere(db: Connection) -> frozenset[str]:
    """Return the hashes that this computer has seen revoked in any file of the campaign."""
    revoked = set[str]()
    with suppress(OSError), database.ignoring_damage():
        revoked.update(marker.name for marker in _markers_folder(db).iterdir())
    with suppress(OSError), database.ignoring_damage():
        starters = seats.server_sessions(db)
        for place in folder().glob(f"{_campaign_key(db)}-*.json"):
            with suppress(OSError):
                if record := _read(place):
                    revoked |= record.revoked | (_revoked_in(db, record) - starters)
                    # The server's link changes at each start, so only its sessions show a revoking.
                    if not record.revoked.isdisjoint(starters):
                        revoked |= starters.difference(record.working)
    return frozenset(revoked)


def _store(place: Path, progress: Progress, durably: bool) -> bool:
    """Try to write a record. Only a revocation is worth making a command wait for the disk."""
    temporary = place.with_suffix(f".{os.urandom(4).hex()}")
    try:
        _make_folder(place.parent)
        with temporary.open("wb") as file:
            file.write(msgspec.json.encode(progress))
            if durably:
                file.flush()
                os.fsync(file.fileno())
        replace_patiently(temporary, place)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        return False
    return True


def _can_be_changed(place: Path) -> bool:
    trial = place.with_suffix(f".{os.urandom(4).hex()}")
    with suppress(OSError):
        trial.touch()
        trial.unlink()
        return os.access(place, os.W_OK)
    return False


def warnings(found: Comparison) -> list[str]:
    """Return what the referee must be told after a command, if the record cannot be written."""
    problems = {
        "The campaign file is older than the one that Muster last used, so some play may be "
        "missing. Play is not paused, because": found.lack,
        "The old link no longer works, but it would work again if an older campaign file replaced "
        "this one. That is because": found.revocation_unsaved,
    }
    remedy = "Check that the disk has space and that the folder is not read-only."
    return [
        f"{problem} Muster cannot save anything in {folder()}. {remedy}"
        for problem, applies in problems.items()
        if applies
    ]


def compare(path: Path, db: Connection, playing: bool, worked: Iterable[str] = ()) -> Comparison:
    """Compare an undamaged file with its record, and update the record if nothing is missing.

    A file that is only looked at, and not played, is given no record if it has none. `worked` has
    the hashes that worked before the command just committed, in case the record lacks them.
    """
    place, now = _record_path(path, db), of(db)
    try:
        before, readable = _read(place), True
    except OSError:  # Replacing a record that cannot be read would forget all that it knows.
        before, readable = None, False
    if before and (lack := before.missing_from(db)):
        return Comparison(lack, revoked_anywhere(db), _can_be_changed(place))
    revoked = {*worked, *(before.working if before else ())} - now.working.keys()
    saved = _mark_revoked(db, revoked)
    if readable and (before or playing):
        now = (
            before.followed_by(now) if before else structs.replace(now, revoked=frozenset(revoked))
        )
        saved |= now != before and _store(place, now, durably=bool(revoked))
    return Comparison(None, revoked_anywhere(db), revocation_unsaved=not saved)


def accept(path: Path, db: Connection) -> None:
    """Record that the file was put here on purpose, however far back it goes."""
    if before := recorded(path, db):
        place, now = _record_path(path, db), before.followed_by(of(db))
        _mark_revoked(db, now.revoked)
        if not _store(place, now, durably=True):
            with suppress(OSError):  # The old record would pause play. A full disk allows this.
                place.unlink()


def accept_new_file(path: Path) -> None:
    with suppress(database.StoreError), database.transaction(path, write=False) as db:
        accept(path, db)


def referees_hashes(path: Path, db: Connection) -> set[str]:
    """Return the hashes that sign a referee in, even if the file is too old to have them."""
    hashes = seats.referees_hashes(db) - revoked_anywhere(db)
    if not (record := recorded(path, db)) or not record.missing_from(db):
        return hashes
    return (hashes - _revoked_in(db, record)) | (record.referees & record.still_working(db))


def _revoked_in(db: Connection, record: Progress) -> set[str]:
    """Return the file's revoked hashes, and any session that a revoked link opened elsewhere."""
    stale = {seat for link, seat in seats.links(db) if link in record.revoked}
    opened = {
        each for each, seat in seats.sessions(db) if seat in stale and each not in record.working
    }
    return opened | (of(db).working.keys() & record.revoked)


def revoke_again(db: Connection, record: Progress) -> None:
    """Take out of the file every link and session that the record knows to be revoked."""
    revoked = _revoked_in(db, record)
    db.executemany("DELETE FROM sessions WHERE token_hash = ?", ((each,) for each in revoked))
    signed_in = {seat for _, seat in seats.sessions(db)}
    for link, seat in seats.links(db):
        if link in revoked and seat in signed_in:
            seats.issue_token(db, seat)  # The link was replaced, and its browsers stay signed in.
        elif link in revoked:
            seats.revoke(db, seat)


def carry_over(path: Path, present: Connection, copy: Connection, members: Container[str]) -> int:
    """Do as `seats.carry_over` does, but follow the record where `present` is out of date."""
    links, sessions = seats.links(copy), seats.sessions(copy)
    unknown = seats.carry_over(present, copy, members)
    if not (record := recorded(path, present)) or not record.missing_from(present):
        return unknown
    revoke_again(copy, record)
    working = record.still_working(present)
    links = [(link, seat) for link, seat in links if link in working]
    copy.executemany("UPDATE seats SET token_hash = ? WHERE id = ?", links)
    open_seats = {seat for _, seat in seats.links(copy)}
    sessions = [(each, seat) for each, seat in sessions if each in working and seat in open_seats]
    copy.executemany("INSERT OR IGNORE INTO sessions VALUES (?, ?)", sessions)
    return unknown - len({seat for _, seat in links} - {s.id for s in seats.every_seat(present)})
