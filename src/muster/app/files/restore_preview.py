"""What restoring a backup would lose, so that the referee can be told beforehand."""

from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from muster.app.files.backups import UNREADABLE, Backup, dated_copies
from muster.campaign.events import Entry
from muster.store import backups, database, identity, log, rescuing, snapshots
from muster.views.campaign.undoing import summary, undone_summary
from muster.views.wording.words import counted

MOST_LISTED = 20


class RestorePreview(NamedTuple):
    """What a restore would lose: the number of intact `commands`, and the `latest` in words.

    `unreadable` is how many more it lacks that damage has put out of reach. `last` is the number of
    the file's last intact command, or None if the file cannot be read at all.
    """

    commands: int = 0
    latest: tuple[str, ...] = ()
    damaged: bool = True
    unreadable: int = 0
    last: int | None = None

    @property
    def can_be_rescued(self) -> bool:
        return self.damaged and self.commands > 0

    def heading(self, noun: str, verb: str = "would lose") -> str:
        """Return the heading for `latest`. `noun` is the front end's word for a command."""
        some = f". The latest {len(self.latest)} are" if self.commands > len(self.latest) else ""
        return f"Restoring {verb} {counted(self.commands, noun)}{some}:"

    def damage(self, noun: str) -> str | None:
        """Say what the damage has destroyed, apart from the commands that are counted."""
        if self.last is None:
            return "Muster cannot read the campaign file, so it cannot tell if any play is missing."
        if self.unreadable:
            return f"{counted(self.unreadable, noun)} cannot be rescued, because of the damage."
        return None


def preview_restore(path: Path, backup: Backup) -> RestorePreview:
    damaged, last_stored = True, identity.log_length(path)
    with suppress(*UNREADABLE):
        backups.fingerprint(path)
        damaged = False
    copies = dated_copies(path) if damaged else []
    with database.transaction(backup.draft, write=False) as theirs, suppress(*UNREADABLE):
        their_log = log.Index(theirs)
        with rescuing.readable_log(path, copies) as (ours, our_log):
            shared = _shared(ours, our_log, theirs, their_log)
            lost = range(shared + 1, our_log.last + 1)
            latest = _described(ours, our_log, list(lost[-MOST_LISTED:]))
        saved = our_log.last if lost else their_log.last
        unreadable = max(last_stored - saved, 0) if damaged else 0
        return RestorePreview(len(lost), latest, damaged, unreadable, our_log.last)
    return RestorePreview()


def _shared(ours: Connection, our_log: log.Index, theirs: Connection, their_log: log.Index) -> int:
    """Count the commands at the start that are the same in both logs."""
    most = min(our_log.last, their_log.last)
    for number in range(1, most + 1):
        # An export may have spelt the same command another way.
        same_bytes = our_log.checksums[number] == their_log.checksums[number]
        if not same_bytes and our_log.read(ours, [number]) != their_log.read(theirs, [number]):
            return number - 1
    return most


def _described(db: Connection, index: log.Index, numbers: list[int]) -> tuple[str, ...]:
    folded, in_force = snapshots.fold(db, index, len(index.in_force)), set(index.in_force)

    def what(entry: Entry) -> str:
        if entry.number in in_force:
            return summary(entry, folded.timeline.happenings(entry), folded.campaign)
        if entry.events:
            return f"{undone_summary(entry, folded.campaign)} (undone since)"
        return entry.command

    return tuple(
        f"{entry.made.astimezone():%Y-%m-%d %H:%M}  {what(entry)}"
        for entry in index.read(db, numbers)
    )
