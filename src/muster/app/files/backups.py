"""Making, listing and restoring backups."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from muster.app.files import discovery, rollbacks
from muster.app.game import Game, StoreError
from muster.campaign.calendar import format_date
from muster.campaign.events import Entry
from muster.campaign.state import Campaign
from muster.files.reading import read_text
from muster.rules.errors import MusterError
from muster.store import backups, database, identity, progress, rescuing, restoring
from muster.store.database import Damaged as Damaged
from muster.store.database import Missing as Missing
from muster.store.dated import DatedCopy as DatedCopy
from muster.store.dated import dated_copies as dated_copies
from muster.store.dated import folder_of as folder_of
from muster.views.wording.words import counted

MAX_BYTES = 500_000_000
WRONG_CLOCK = "The computer's clock was wrong for some of these backups. Their order is right."
# The errors that a restore can put right.
UNREADABLE = (Damaged, Missing)


class Backup(NamedTuple):
    """A backup or an export that has been checked, and copied to the temporary file `draft`."""

    draft: Path
    campaign: Campaign
    origin: str | None
    exported: bool


class Restored(NamedTuple):
    campaign: Campaign
    kept: Path | None
    all_revoked: bool
    notices: list[str]

    def for_backups_page(self, source: str = "") -> list[str]:
        kept = (
            ["The campaign as it was before is saved as a backup, in the list below."]
            if self.kept
            else []
        )
        origin = f", from {source}" if source else ""
        return [f"Restored {described(self.campaign)}{origin}.", *kept, *self.notices]


class ListedCopy(NamedTuple):
    """A backup in the list. `commands` is None if it cannot be restored."""

    copy: DatedCopy
    commands: int | None
    foreign: bool

    @property
    def remark(self) -> str:
        if self.copy.occasion == "damaged":
            return "damaged file, saved before a restore"
        remarks = {
            "saved before a restore": self.copy.occasion == "replaced",
            "has play that was missing from the campaign file": self.copy.occasion == "later",
            "cannot be read": self.commands is None,
            "belongs to another campaign": self.foreign,
        }
        return "; ".join(remark for remark, holds in remarks.items() if holds)

    @property
    def when(self) -> str:
        return f"{self.copy.made.astimezone():%Y-%m-%d %H:%M:%S}"


def back_up(path: Path, target: Path, replace: bool) -> Campaign:
    """Write a backup. `replace` overwrites an earlier one, but never a file with other play."""
    if replace and target.exists():
        if path.exists() and target.samefile(path):
            raise MusterError(f"{target} is the campaign itself. Use another name.")
        if backups.kind_of(target) == "database" and not identity.is_past_of(target, path):
            raise MusterError(
                f"{target} is a campaign or database, and replacing it would lose what is in "
                "it. Use another name."
            )
    campaign = backups.write(path, target, replace)
    progress.accept_new_file(target)
    return campaign


def as_bytes(path: Path) -> tuple[Campaign, bytes]:
    with TemporaryDirectory() as folder:
        target = Path(folder, "backup")
        return backups.write(path, target, False), target.read_bytes()


def listed(path: Path) -> list[ListedCopy]:
    """Return the backups, newest first. This works even if the campaign's own file is lost."""
    ours, found = _origin(path), []
    for copy in dated_copies(path):
        origin = identity.origin_of(copy.path) if copy.occasion != "damaged" else None
        commands = identity.log_length(copy.path) if origin else None
        found.append(ListedCopy(copy, commands or None, origin not in (None, ours)))
    return found


def times_are_out_of_order(copies: list[ListedCopy]) -> bool:
    times = [each.copy.made for each in copies if each.commands]
    return times != sorted(times, reverse=True)


def rescued(path: Path, damaged: Path | None = None) -> tuple[bytes, Entry]:
    """Return an export of the undamaged commands in the campaign, and the last of them.

    `damaged` is a file to read in its place, such as the one that a restore set aside.
    """
    return rescuing.export(damaged or path, dated_copies(path))


def can_be_rescued(path: Path) -> bool:
    with suppress(StoreError):
        return bool(rescued(path))
    return False


def _origin(path: Path) -> str | None:
    """Return the campaign's origin, from its latest backup if the file cannot be read."""
    files = [path, *(copy.path for copy in dated_copies(path))]
    return next(filter(None, map(identity.origin_of, files)), None)


def is_export(path: Path) -> bool:
    return backups.kind_of(path) == "export"


@contextmanager
def opened(
    source: Path | IO[bytes], name: str, notify: Callable[[str], None], encoding: str = ""
) -> Iterator[Backup]:
    """Check a backup or an export, and yield a temporary copy. The source is never changed."""
    with TemporaryDirectory() as folder:
        draft, file = Path(folder, "draft"), Path(folder, "given")
        if isinstance(source, Path) and source.is_file():
            file = source
        else:
            stream = source.open("rb") if isinstance(source, Path) else nullcontext(source)
            with stream as given, _explaining_the_disk():
                file.write_bytes(given.read(MAX_BYTES + 1))
        with _explaining_the_disk():
            backup = _unpacked(file, name, draft, notify, encoding)
        yield backup


def _unpacked(
    file: Path, name: str, draft: Path, notify: Callable[[str], None], encoding: str
) -> Backup:
    kind = backups.kind_of(file)
    try:
        if kind == "database":
            campaign = backups.write(file, draft, False)
        elif kind == "export":
            with file.open("rb") as stream:
                text = read_text(stream, name, MAX_BYTES, encoding, notify)
            campaign = Game.from_export(draft, text).read()
        else:
            raise MusterError(
                f"{name} is not a Muster backup or export, or its beginning is damaged."
            )
    except Damaged:
        raise MusterError(f"{name} is damaged. Nothing was changed. Try another backup.") from None
    except StoreError as error:  # It is not the campaign that is at fault.
        if error.path != file:
            raise
        raise MusterError(str(error).replace(str(file), name)) from None
    return Backup(draft, campaign, identity.origin_of(draft), kind == "export")


def is_of_another_campaign(path: Path, backup: Backup) -> bool:
    return _origin(path) not in (None, backup.origin)


def twin_warning(path: Path, backup: Backup) -> str | None:
    """Warn of a backup that has this campaign's identity, but belongs to a separate campaign."""
    if twin := discovery.twin_that_made(backup.draft, path):
        return (
            f"That is a backup of {twin.stem}, not of {path.stem}. They are different campaigns, "
            "though one was imported from the other."
        )
    return None


def check_replaceable(path: Path) -> None:
    """Raise unless `path` is a campaign (even a damaged or missing one) that can be written."""
    if path.exists():
        try:
            with database.transaction(path, write=True):
                pass
        except Damaged:
            if is_export(path):
                raise
    database.check_folder(path)


def can_be_restored(path: Path) -> bool:
    """Whether a file that does not open seems to be, or to have been, a campaign."""
    with suppress(StoreError):
        check_replaceable(path)
        return bool(dated_copies(path)) or backups.kind_of(path) == "database"
    return False


@contextmanager
def _explaining_the_disk(campaign: Path | None = None) -> Iterator[None]:
    """Explain the failure of a temporary file. An error about `campaign` itself is left alone."""
    try:
        yield
    except StoreError as error:
        if error.path == campaign:
            raise
        raise MusterError(
            f"Muster needs a temporary file on the disk that holds {error.path.parent}, but that "
            f"file {error.fault}. Nothing was changed."
        ) from error
    except OSError as error:
        raise MusterError(
            f"Muster could not copy a file: {error.strerror}. The disk may be full or failing. "
            "Nothing was changed."
        ) from error


def restore(path: Path, backup: Backup, noun: str = "command") -> Restored:
    check_replaceable(path)
    other, twin = is_of_another_campaign(path, backup), twin_warning(path, backup)
    with _explaining_the_disk(path):
        left_behind = rollbacks.left_behind(path, backup.draft, noun)
        rollbacks.keep_later_play(path, unless=backup.draft)
        done = restoring.put_in_place(path, backup.draft, backup.campaign, backup.exported)
    notices = ["That is a backup of a different campaign from the one it replaced."] * other
    notices += ([twin] if twin else []) + left_behind
    if done.revoked is None:
        why = (
            "this is a different campaign"
            if other
            else "Muster cannot tell which of them you had revoked before"
        )
        notices.append(f"Every sign-in link has been revoked, because {why}.")
    elif done.revoked:
        notices.append(
            f"Revoked {counted(done.revoked, 'link')} that only the backup had, in case you had "
            "revoked any since. Those players need new links."
        )
    if backup.exported:
        left = "there are none now" if done.revoked is None else "yours are unchanged"
        notices.append(f"An export or a rescue holds no half-made characters, so {left}.")
    return Restored(backup.campaign, done.kept, done.revoked is None, notices)


def as_new_campaign(path: Path, backup: Backup) -> Restored:
    """Import a backup. Its links are revoked, or revoking one in the original would miss it."""
    restoring.put_in_new_place(path, backup.draft)
    notices = ["Every sign-in link has been revoked, because this is a new campaign."]
    return Restored(backup.campaign, None, True, [] if backup.exported else notices)


def described(campaign: Campaign, title: str = "") -> str:
    size = counted(len(campaign.members), "character")
    return f"{title or campaign.name} on {format_date(campaign.date)}, with {size}"
