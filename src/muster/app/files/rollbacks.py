"""Noticing that an older file has taken a campaign's place, and what the referee can do then."""

import os
import shlex
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from muster.app.game import Game, StoreError
from muster.campaign.calendar import format_date
from muster.rules.errors import MusterError
from muster.store import backups, database, dated, identity, log, progress
from muster.store.mirror import Mirror
from muster.store.progress import RolledBack as RolledBack
from muster.views.wording.words import counted

# The terminal writes to the file without telling the server.
LOOK_EVERY_SECONDS = 0.5
LOOK_WHILE_UNREADABLE_SECONDS = 3


class Version(NamedTuple):
    """One of the two files that the referee chooses between."""

    path: Path
    commands: int
    summary: str


class Rollback(NamedTuple):
    """A file that has been rolled back. `copy` is the latest backup, if it has anything more.

    `complete` says whether that copy has all the play that Muster remembers.
    """

    what_happened: str
    file: Version
    copy: Version | None
    complete: bool

    @property
    def about_the_copy(self) -> str:
        if not self.copy:
            return "None of Muster's backups has what is missing."
        if self.complete:
            return "The latest backup has all the missing play."
        return "The latest backup has some of the missing play, but not the very latest."


def find(path: Path, noun: str = "command") -> Rollback | None:
    """Return what the file lacks and what can be restored, or None if nothing is missing.

    `noun` is the front end's word for a command.
    """
    with suppress(StoreError), database.transaction(path, write=False) as db:
        if (record := progress.recorded(path, db)) and (lack := record.missing_from(db)):
            copy, complete = _latest_copy(path, db, record, noun)
            happened = _what_happened(lack, record.commands, progress.of(db).commands, noun)
            return Rollback(happened, _version(path, db, noun), copy, complete)
    return None


def _what_happened(lack: progress.Lack, had: int, has: int, noun: str) -> str:
    return {
        "commands": f"The campaign had reached {counted(had, noun)}, but this file has only "
        f"{has:,}.",
        "other commands": f"The campaign had reached {counted(had, noun)}. This file has "
        f"{has:,}, but the latest ones are not the same.",
        "careers": "This file is missing a player's latest steps in making a character.",
        "links": "No play is missing. This file only lacks the latest changes to sign-in links.",
    }[lack]


def _version(path: Path, db: Connection, noun: str) -> Version:
    index = log.Index(db)
    [last] = index.read(db, [index.last])
    date = format_date(backups.examine(db).date)
    played = f"last played {last.made.astimezone():%Y-%m-%d at %H:%M}"
    return Version(path, index.last, f"{counted(index.last, noun)}, game date {date}, {played}")


def _latest_copy(
    path: Path, file: Connection, record: progress.Progress, noun: str
) -> tuple[Version | None, bool]:
    """Return the newest backup with all the recorded play, and True, or else the newest."""
    copies = [copy for copy in dated.dated_copies(path) if copy.occasion != "damaged"]
    origin = identity.origin_of(file)
    for complete in (True, False):
        for copy in copies:
            with suppress(StoreError), database.transaction(copy.path, write=False) as db:
                # What a restore replaced was given up, unless the record says otherwise.
                fits = record.play_is_in(db) if complete else copy.occasion != "replaced"
                if fits and identity.origin_of(db) == origin:
                    version, its = _version(copy.path, db, noun), progress.of(db)
                    links = (its.working.keys() & record.working) - progress.of(file).working.keys()
                    adds = not its.play_is_in(file) or (complete and links)
                    return version if adds else None, complete
    return None, False


def advice(error: RolledBack) -> str:
    """Return the warning for a terminal, with the command for each choice."""
    if not (found := find(error.path)):
        return str(error)
    restore = f"  muster -c {_quoted(error.path)} restore"
    lines = [
        f"{error} {found.what_happened} A sync program may have replaced the file.",
        found.about_the_copy,
    ]
    if copy := found.copy:
        lines += [f"To restore that backup ({copy.summary}):", f"{restore} {_quoted(copy.path)}"]
    return "\n".join(
        [
            *lines,
            f"To keep playing with this file ({found.file.summary}):",
            f"{restore} {_quoted(error.path)}",
            "Nothing will be deleted, and revoked links stay revoked.",
        ]
    )


def _quoted(path: Path) -> str:
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))


def keep_later_play(path: Path, unless: Path | None = None) -> Path | None:
    """Before a rollback is settled, keep the later play in a copy that is never pruned.

    There is no need if that play is in `unless`, the file that is being restored.
    """
    if not (found := find(path)) or not found.copy:
        return None
    kept = found.copy.path
    if unless and identity.is_past_of(kept, unless):
        return None
    if any(copy.path == kept and copy.occasion == "automatic" for copy in dated.dated_copies(path)):
        kept = dated.next_name(path, Game(kept).read(), "later")
        backups.write(found.copy.path, kept, replace=False)
    return kept


def left_behind(path: Path, backup: Path, noun: str) -> list[str]:
    """Return a warning if a lost or damaged file had more play than the backup has."""
    with database.transaction(backup, write=False) as db:
        record = progress.recorded(path, db)
        if not record or record.play_is_in(db):
            return []
        if identity.log_length(path) >= record.commands or find(path):
            return []
        copy, _ = _latest_copy(path, db, record, noun)
    had = f"Before the file was lost, the campaign had reached {counted(record.commands, noun)}."
    return [f"{had} The backup {copy.path.name} has {copy.commands:,}." if copy else had]


def go_on(path: Path) -> list[str]:
    """Accept the file as it is, without its revoked links. Returns what to tell the referee."""
    kept = keep_later_play(path)
    with database.transaction(path, write=True, then=lambda db: progress.accept(path, db)) as db:
        campaign = backups.examine(db)
        if not (record := progress.recorded(path, db)) or not record.missing_from(db):
            raise MusterError("The campaign file is no longer out of date. Nothing was changed.")
        progress.revoke_again(db, record)
        working = progress.of(db).working
    said = [f"Play continues with this file: {campaign.name} on {format_date(campaign.date)}."]
    if kept:
        said.append(f"The play that it lacks is saved in the backup {kept.name}.")
    if record.working.keys() - record.referees - working.keys():
        said.append(
            "Players who were given a link or signed in after this file was saved must sign in "
            "again, and may need a new link from the Players page."
        )
    return said


class RollbackMonitor:
    """Follows a served campaign, whoever writes to it, so that its mirror has all the play.

    `changed` is called when a rollback is found, and when it has been settled.
    """

    def __init__(self, game: Game, changed: Callable[[], None]) -> None:
        self._game = game
        self._changed = changed
        self._mirror = Mirror(game.path)
        self._rolled_back = False
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._game.follower = self._mirror.follow
        self._game.forget()
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self._poll()
        self._game.follower = None
        self._mirror.close()

    def _run(self) -> None:
        pause: float = LOOK_EVERY_SECONDS
        while not self._stopping.wait(pause):
            pause = LOOK_EVERY_SECONDS if self._poll() else LOOK_WHILE_UNREADABLE_SECONDS

    def _poll(self) -> bool:
        """Read the file, which brings the mirror up to date, and return whether that worked."""
        fault: Exception | None = None
        try:
            self._game.read()
        except (MusterError, OSError) as error:
            fault = error
        rolled_back = isinstance(fault, RolledBack)
        if isinstance(fault, database.Damaged | database.Missing) and not rolled_back:
            self._mirror.save()  # An old journal can mix old pages with new, which is damage.
        if rolled_back != self._rolled_back:
            self._rolled_back = rolled_back
            self._changed()
        return not fault
