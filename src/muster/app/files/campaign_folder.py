"""One referee's campaigns, and the folders that hold them."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple

from muster.app.demo import DEMONSTRATION, make_demo
from muster.app.files import backups
from muster.app.files.discovery import (
    KEPT_AT_UPGRADE,
    ListedCampaign,
    are_separate,
    find_campaigns,
    former_paths,
)
from muster.app.game import DEFAULT_DATE, Game, Overview, StoreError
from muster.app.inputs import a_name
from muster.campaign.state import Campaign
from muster.chargen.options import HouseRules
from muster.files.writing import whole_file
from muster.rules.errors import MusterError
from muster.rules.spelling import squash
from muster.store import dated, user_folders
from muster.store.identity import Identity, contents_of, identity_of, last_played, make_separate
from muster.store.user_folders import documents_folder as documents_folder
from muster.store.user_folders import file_name
from muster.store.user_folders import local_folder as local_folder
from muster.views.wording.words import counted

Notify = Callable[[str], None]


class FileStatus(NamedTuple):
    """A file that cannot be read has a `fault`, and no `overview`."""

    overview: Overview | None
    fault: str | None = None
    restorable: bool = False


def title_of(path: Path, campaign: Campaign | Identity) -> str:
    """Return the campaign's name, or its file's name if that has been changed."""
    return campaign.name if file_name(campaign.name) == path.stem else path.stem


def status_of(path: Path) -> FileStatus:
    try:
        return FileStatus(Game(path).overview())
    except StoreError as error:
        restorable = isinstance(error, backups.Damaged) and backups.can_be_restored(path)
        return FileStatus(None, error.fault, restorable)


def latest_of(each: ListedCampaign) -> Path:
    """Return the campaign's file or, if that is missing, its latest readable copy."""
    if not each.gone:
        return each.path
    copies = [copy.path for copy in each.strays] + each.leftovers
    return next((path for path in copies if status_of(path).overview), copies[0])


def differences(leftover: Path, own: Path) -> tuple[int, int] | None:
    """Count the commands that only the leftover holds, and those only the campaign does."""
    its, ours = contents_of(leftover), contents_of(own)
    return (its.beyond(ours), ours.beyond(its)) if its and ours else None


class CampaignFolders:
    """New campaigns go in `folder`, and their backups in `copies`.

    The two differ only by default. Campaigns that are in `copies` are then listed too.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or user_folders.campaigns_folder()).absolute()
        self.copies = user_folders.copies_folder(self.folder)
        self._folders = list(dict.fromkeys([self.folder, self.copies]))
        # The campaigns' secrets are no business of this computer's other users.
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        with suppress(OSError):  # The referee is told when a backup cannot be made.
            self.copies.mkdir(0o700, parents=True, exist_ok=True)
        demos = [folder / f"{DEMONSTRATION}.muster" for folder in self._folders]
        self.demonstration = next(filter(os.path.exists, demos), demos[0])

    def files(self) -> list[Path]:
        found = (sorted(folder.glob("[!.]*.muster")) for folder in self._folders)
        return [path for paths in found for path in paths if path.is_file()]

    def campaigns(self) -> list[ListedCampaign]:
        """List every campaign, including those with missing files, except a missing demo."""
        former = [path for path in former_paths(self.folder) if path.stem != DEMONSTRATION]
        files, last = self.files(), self.last()
        return find_campaigns(files, former, next((f for f in files if self.key(f) == last), None))

    def key(self, path: Path) -> str:
        """Return the text that identifies a file in a form: its name, unless two share that."""
        name = os.fsencode(path.name).decode(errors="backslashreplace")
        shadowed = path.parent != self.folder and (self.folder / path.name).exists()
        return f"Documents/{name}" if shadowed else name

    def find(self, key: str) -> Path:
        """Return a campaign that opens or can be restored, making the demo if it is missing."""
        if key == self.key(self.demonstration):
            if not self.demonstration.exists():
                make_demo(self.demonstration)
            path = self.demonstration
        else:
            path, own = self._file(key)
            if path in own.leftovers:
                raise MusterError(
                    f"{path.name} is a leftover copy of {own.path.stem}, so it cannot be opened. "
                    "You can restore it, or make a new campaign from it."
                )
            with suppress(OSError):  # If they cannot be moved, the list says where they are.
                dated.move(own.strays, path)
        if (found := status_of(path)).fault and not found.restorable:
            raise MusterError(f"{path.name} {found.fault}.")
        return path

    def later_play(self, path: Path) -> list[str]:
        """Return a warning for each other file of this campaign that has been played further."""
        identity, ours, warnings = identity_of(path), contents_of(path), []
        leftovers = {file for each in self.campaigns() for file in each.leftovers}
        for other in self.files():
            if ours and identity_of(other) == identity and (its := contents_of(other)):
                if other not in leftovers and are_separate(path, other):
                    continue
                # If both are campaigns with play of their own, the referee meant them to be.
                newer = other in leftovers and last_played(other) > last_played(path)
                if (lacked := its.beyond(ours)) and (newer or not ours.beyond(its)):
                    warnings.append(
                        f"{other.name} has later play: {counted(lacked, 'action')} missing from "
                        f"{path.name}. Before you play on, compare the two on the Campaigns page."
                    )
        return warnings

    def last(self) -> str | None:
        """The key of the file that was open last."""
        for folder in self._folders:
            with suppress(OSError, UnicodeError):
                return (folder / ".last").read_text(encoding="utf-8")
        return None

    def remember(self, path: Path) -> None:
        # A full disk must not keep a campaign shut.
        with suppress(OSError), whole_file(self.folder / ".last", replace=True) as draft:
            draft.write_text(self.key(path), encoding="utf-8")

    def start(self, name: str, date: str) -> Path:
        path = self._place_for(name := a_name(name))
        Game.new(path, name, date.strip() or DEFAULT_DATE, HouseRules())
        return path

    def import_campaign(
        self, source: Path | IO[bytes], called: str, name: str, notify: Notify
    ) -> Path:
        """Make a new campaign from a backup or an export, under its own name unless given one."""
        try:
            with backups.opened(source, called, notify) as backup:
                name = a_name(name) if name.strip() else backup.campaign.name
                path = self._place_for(name)
                here = {each.identity for each in self.campaigns() if not each.gone}
                if name != backup.campaign.name or identity_of(backup.draft) in here:
                    make_separate(backup.draft, name)
                backups.as_new_campaign(path, backup)
        except MusterError as error:
            if error.field == "name" or isinstance(error, StoreError):
                raise
            raise MusterError(str(error), "file") from None
        return path

    def start_from(self, key: str, name: str, notify: Notify) -> Path:
        """Make a campaign of a leftover copy. Under any name but its own, the copy stays too."""
        path, name = self.leftover(key)[0], a_name(name)
        if file_name(name) != path.stem or KEPT_AT_UPGRADE.search(name):
            return self.import_campaign(path, path.name, name, notify)
        Game(path).read()  # A damaged file is left as it is.
        make_separate(path, name)
        return path

    def restore_leftover(self, key: str, notify: Notify) -> Path:
        """Return the leftover copy's campaign, whose Backups page then asks for confirmation.

        A campaign whose file has gone or is ruined has nothing to lose, and is restored at once.
        """
        path, own = self.leftover(key)
        if not own.gone and identity_of(own.path):
            return self.find(self.key(own.path))
        return self._restore(own, path, notify)

    def leftover(self, key: str) -> tuple[Path, ListedCampaign]:
        path, own = self._file(key)
        if path not in own.leftovers:
            raise MusterError(f"{path.name} is not a leftover copy. Open it instead.")
        return path, own

    def restore_missing(self, was: str, origin: str, notify: Notify) -> Path:
        """Make a campaign's file again from its latest copy. `was` is the key that it had."""
        for each in self.campaigns():
            sought = each.identity and (self.key(each.path), each.identity.origin) == (was, origin)
            if sought and each.gone:
                return self._restore(each, latest_of(each), notify)
        raise MusterError("That campaign has already been restored, or its backups are missing.")

    def _file(self, key: str) -> tuple[Path, ListedCampaign]:
        for each in self.campaigns():
            for path in each.leftovers if each.gone else [each.path, *each.leftovers]:
                if self.key(path) == key:
                    return path, each
        raise MusterError("That campaign is no longer in the folder.")

    def _restore(self, own: ListedCampaign, source: Path, notify: Notify) -> Path:
        path = self._free_place(own.path.stem) if own.gone else own.path
        with backups.opened(source, source.name, notify) as backup:
            done = backups.restore(path, backup, "action")
        with suppress(OSError):
            dated.move(own.strays, path)
        for text in done.for_backups_page(source.name):
            notify(text)
        if done.all_revoked:
            notify("Give out new links on the Players page.")
        return path

    def _taken(self, stem: str) -> Path | None:
        """Return the file with this name, ignoring case and punctuation, as some disks do."""
        paths = (*self.files(), self.demonstration)
        return next((path for path in paths if squash(path.stem) == squash(stem)), None)

    def _free_place(self, stem: str) -> Path:
        stems = (f"{stem} {number}" if number > 1 else stem for number in count(1))
        return self.folder / f"{next(each for each in stems if not self._taken(each))}.muster"

    def _place_for(self, name: str) -> Path:
        stem = file_name(name)
        if not squash(stem):
            raise MusterError("Give it a name with a letter or a digit in it.", "name")
        if taken := self._taken(stem):
            raise MusterError(
                f"You already have a campaign called {taken.stem}. Give this one another name.",
                "name",
            )
        return self.folder / f"{stem}.muster"
