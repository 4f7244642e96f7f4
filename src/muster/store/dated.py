"""The backups that Muster makes itself ("dated copies"): their names, order and pruning.

The computer's clock may have been wrong when a copy was made, so copies are ordered by a serial
number in their names, and the time is only for people to read.
"""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, cast

from msgspec import Struct

from muster.campaign.calendar import format_date
from muster.campaign.state import Campaign
from muster.store import database, user_folders

KEPT_LATEST = 10
# The last copy of each of the latest days and months that have one is kept too.
KEPT_BY_PERIOD = {"%Y%m%d": 7, "%Y%m": 12}

# Why a copy was made: by the clock, or because a restore replaced an undamaged or a damaged file.
# A "later" copy holds play that the campaign's own file lost. Only automatic ones are pruned.
Occasion = Literal["automatic", "replaced", "damaged", "later"]
_STAMP = "%Y-%m-%d_%H%M%SZ"
_NAME = re.compile(
    r"(?P<made>\d{4}-\d\d-\d\d_\d{6}Z)(?:_no(?P<serial>\d+))?(?:_(?P<date>\d+-\d+))?"
    r"(?:_(?P<occasion>replaced|damaged|later))?\.muster"
)


class DatedCopy(Struct, frozen=True):
    """A backup, as its file's name describes it. `date` is the Imperial date.

    `serial` is 0 for a copy made by Muster 0.2.0, which did not number them.
    """

    path: Path
    made: datetime
    date: str | None
    occasion: Occasion
    serial: int = 0


def folder_of(path: Path) -> Path:
    """Return the folder of backups: beside the campaign, or in Documents for the default folder."""
    file = path.resolve() if path.is_symlink() else path
    return user_folders.copies_folder(file.parent) / f"{file.name}.backups"


def _made_folder_of(path: Path) -> Path:
    folder = folder_of(path)
    folder.parent.mkdir(0o700, parents=True, exist_ok=True)
    folder.mkdir(exist_ok=True)
    return folder


def dated_copies(path: Path) -> list[DatedCopy]:
    """Return the backups, newest first. Other files in the folder are the referee's own."""
    found = _in_folder(path)
    numbered = sorted((c for c in found if c.serial), key=lambda c: (c.serial, c.made))
    return (_in_order_of_play([c for c in found if not c.serial]) + numbered)[::-1]


def _in_folder(path: Path) -> list[DatedCopy]:
    found = []
    for file in folder_of(path).glob("*.muster"):
        if named := _NAME.fullmatch(file.name):
            with suppress(ValueError):
                made = datetime.strptime(named["made"], _STAMP).replace(tzinfo=UTC)
                occasion = cast(Occasion, named["occasion"] or "automatic")
                serial = int(named["serial"] or 0)
                found.append(DatedCopy(file, made, named["date"], occasion, serial))
    return found


def _in_order_of_play(copies: list[DatedCopy]) -> list[DatedCopy]:
    """Order unnumbered copies, oldest first: by their times, unless their logs contradict those.

    A log only grows, so a copy is older than one that continues it, unless a restore came between.
    """
    ends = {copy: _log_rows(copy, "ORDER BY number DESC LIMIT 1") for copy in copies}
    lengths = {copy: max(end, default=(0, 0))[0] for copy, end in ends.items()}
    at_ends = f"WHERE number IN ({','.join(map(str, set(lengths.values())))})"
    rows = {copy: _log_rows(copy, at_ends) for copy in copies}
    restores = [copy.made for copy in copies if copy.occasion != "automatic"]
    now = datetime.now(UTC)

    def place(copy: DatedCopy) -> tuple[bool, datetime, int, datetime]:
        holders = [other for other in copies if ends[copy] and ends[copy] <= rows[other]]
        # Play that no restore has replaced came after all the play that one has.
        still_in_play = bool(holders) and all(other.occasion == "automatic" for other in holders)
        no_later_than = [
            other.made
            for other in holders
            if lengths[other] > lengths[copy]
            if not any(other.made <= restored <= copy.made <= now for restored in restores)
        ]
        return still_in_play, min([copy.made, *no_later_than]), lengths[copy], copy.made

    return sorted(copies, key=place)


def _log_rows(copy: DatedCopy, which: str) -> set[tuple[int, int]]:
    """Return the numbers and checksums of some of a copy's commands, if it can be read."""
    if copy.occasion != "damaged":
        with suppress(database.StoreError), database.transaction(copy.path, write=False) as db:
            return set(db.execute(f"SELECT number, checksum FROM log {which}"))
    return set()


def next_name(path: Path, campaign: Campaign | None, occasion: Occasion) -> Path:
    """Return the path for a new copy, which is numbered after every copy in the folder."""
    folder = _made_folder_of(path)
    serial = max((copy.serial for copy in _in_folder(path)), default=0) + 1
    parts = [datetime.now(UTC).strftime(_STAMP), f"no{serial}"]
    parts += [format_date(campaign.date)] if campaign else []
    parts += [occasion] if occasion != "automatic" else []
    return folder / f"{'_'.join(parts)}.muster"


def move(copies: Sequence[DatedCopy], path: Path) -> None:
    """Move backups made under the file's former name into the folder of backups of `path`."""
    # Their serial numbers would put them after any copies made since, so they lose those.
    newer = bool(_in_folder(path))
    for copy in copies:
        name = re.sub(r"_no\d+", "", copy.path.name) if newer else copy.path.name
        target = _made_folder_of(path) / name
        if target.parent != copy.path.parent and not target.exists():
            shutil.move(copy.path, target)
            with suppress(OSError):  # The old folder stays while anything else is in it.
                copy.path.parent.rmdir()


def surplus(copies: Sequence[DatedCopy]) -> list[DatedCopy]:
    """Return the copies that may be deleted, out of those given newest first. The oldest stays.

    Days and months without play do not count, so a long break costs no copy.
    """
    kept = {*copies[:KEPT_LATEST], *copies[-1:]}
    for period, count in KEPT_BY_PERIOD.items():
        last_of: dict[str, DatedCopy] = {}
        for copy in copies:
            last_of.setdefault(copy.made.astimezone().strftime(period), copy)
        kept.update(list(last_of.values())[:count])
    return [copy for copy in copies if copy not in kept]


def remove_unfinished(path: Path) -> None:
    """Remove temporary files left by interrupted backups. A recent one may still be in use."""
    for temporary in folder_of(path).glob(".????-??-??_*.muster.????????"):
        if temporary.stat().st_mtime < (datetime.now(UTC) - timedelta(hours=1)).timestamp():
            temporary.unlink()
