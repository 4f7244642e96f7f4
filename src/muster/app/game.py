"""An open campaign. Every change to one goes through `Game.command`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import Connection, DatabaseError
from typing import NamedTuple

import msgspec

from muster.app.checked_file import Checked, CheckedFile
from muster.app.chronicle import Chronicle
from muster.app.due_throws import DueThrows
from muster.app.inputs import a_name
from muster.campaign.calendar import parse_date
from muster.campaign.charges import lapsed_salaries
from muster.campaign.events import DateReached, Entry, Event, Founded, Origin
from muster.campaign.fold import apply
from muster.campaign.happenings import Happening
from muster.campaign.state import Campaign
from muster.chargen.options import HouseRules
from muster.rules.dice import RealDice
from muster.rules.errors import MusterError
from muster.rules.ruleset import Ruleset
from muster.rules.skills import SkillList
from muster.standard.skills import standard_skills
from muster.store import database, exports, log, migrations, progress, snapshots
from muster.store.database import StoreError as StoreError
from muster.store.log import Index
from muster.views.wording.words import ran_out

DEFAULT_DATE = "001-1105"


def skills_of(campaign: Campaign) -> SkillList:
    """Return the standard skills, those of the campaign and its worlds, and any on a sheet."""
    written = {skill: None for member in campaign.members.values() for skill in member.sheet.skills}
    # Sheets come first, so that a world which spells a skill its own way does not orphan theirs.
    known = standard_skills().including(written)
    of_worlds = {
        skill: its for own in campaign.world_rarities.values() for skill, its in own.items()
    }
    return known.with_rarities(campaign.world_skills | of_worlds).with_rarities(campaign.rarities)


def ruleset_of(campaign: Campaign) -> Ruleset:
    return Ruleset(skills_of(campaign), campaign.rules)


class Play:
    """One command in progress. What it records takes effect at once, and is saved at the end."""

    def __init__(self, campaign: Campaign, db: Connection, dice: RealDice) -> None:
        self.campaign = campaign
        self.db = db
        self.dice = dice
        self.due_throws = DueThrows()
        self.happenings: list[Happening] = []
        self.notices: list[str] = []
        self.was_already_so = False

    @property
    def skills(self) -> SkillList:
        return skills_of(self.campaign)

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.campaign)

    def record(self, event: Event) -> None:
        self.happenings.append(apply(self.campaign, event))

    def already_so(self, notice: str) -> None:
        """Report that what was asked for is true already. The command still succeeds."""
        self.notices.append(notice)
        self.was_already_so = True


class UndoStep(NamedTuple):
    """A command that can be undone or redone, with what it did and any messages for the user."""

    entry: Entry
    happenings: list[Happening]
    notices: Sequence[str] = ()


class Overview(NamedTuple):
    """A campaign's date in the game, and the real time of its last command."""

    date: int
    last_played: datetime


class Game(CheckedFile):
    """An open campaign, with its commands. `origin` is where those commands are made."""

    def __init__(self, path: Path, origin: Origin | None = None) -> None:
        super().__init__(path)
        self.origin = origin

    @classmethod
    def new(cls, path: Path, name: str | None, date: str, rules: HouseRules) -> "Game":
        def found(db: Connection) -> None:
            # A bad path is reported first, since the name may be taken from it.
            founded = Founded(a_name(name or path.stem), parse_date(date), rules)
            log.append(db, Entry(1, _now(), "new", (founded,)))

        database.create(path, found)
        return cls(path)

    @classmethod
    def from_export(cls, path: Path, text: str) -> "Game":
        from muster.app.importing import rebuild  # It loads the careers, unlike a task.

        entries = exports.read(text)
        database.create(path, lambda db: rebuild(db, entries))
        progress.accept_new_file(path)
        return cls(path)

    @contextmanager
    def reading(self) -> Iterator[tuple[Campaign, Connection]]:
        with self._open() as db:
            yield self._catch_up(db).folded.campaign, db

    def read(self) -> Campaign:
        with self.reading() as (campaign, _):
            return campaign

    def overview(self) -> Overview:
        """Check the file as `read` does, but read only the end of its log.

        This is for a list of many campaigns. Folding each would be slow, since a campaign that has
        not been played since Muster was upgraded has no snapshot to start from.
        """
        with self._open() as db:
            database.check_structure(db)
            index = Index(db)
            self._refuse_if_rolled_back(db, playing=False)
            [last] = index.read(db, [index.last])
            for numbers in log.batches(index.in_force[::-1]):
                for entry in index.read(db, numbers):
                    for event in reversed(entry.events):
                        if isinstance(event, DateReached | Founded):
                            return Overview(event.date, last.made)
            raise DatabaseError("the log has no beginning")

    def chronicle(self) -> Chronicle:
        with self._open() as db:
            _, index, folded, _ = self._catch_up(db)
        return Chronicle(folded.campaign, folded.timeline, index, self._open, index.in_force)

    @contextmanager
    def command(
        self, name: str, dice: Sequence[int] = (), origin: Origin | None = None
    ) -> Iterator[Play]:
        """Read, decide and append under one lock. If the block fails, nothing is kept."""
        origin = origin or self.origin
        with self._writing() as (db, (_, index, folded, _)):
            play = Play(snapshots.copy_of(folded.campaign), db, RealDice(dice))
            was = migrations.version(db)
            yield play
            # Done here because many commands can kill or retire a character.
            for stopped in lapsed_salaries(play.campaign):
                play.record(stopped)
            play.notices += ran_out(play.dice)
            if events := tuple(happening.event for happening in play.happenings):
                _append(db, index, Entry(index.last + 1, _now(), name, events, origin=origin))
            elif play.was_already_so:
                play.notices.append("Nothing was changed.")
            if origin != "phone":
                play.notices += self._upgraded(db, was)
        if origin != "phone":
            play.notices += progress.warnings(self.comparison)

    def undo(self, expected: int | None = None) -> UndoStep:
        """Undo the last command in force. `expected` guards a button against a second tap."""
        return self._move("undo", _undoable, expected)

    def redo(self, expected: int | None = None) -> UndoStep:
        """Redo the command last undone, with the same dice, unless play has gone on since."""
        return self._move("redo", _redoable, expected)

    def undo_and_redo(self) -> tuple[UndoStep | None, UndoStep | None]:
        """Return the commands that `undo` and `redo` would act on."""
        with self._open() as db:
            known = self._catch_up(db)
            return _undoable(db, known), _redoable(db, known)

    def export(self) -> bytes:
        with self._open() as db:
            self._check(db)
            return exports.write(log.as_stored(db), migrations.version(db))

    def _move(
        self,
        verb: str,
        find: Callable[[Connection, Checked], UndoStep | None],
        expected: int | None,
    ) -> UndoStep:
        with self._writing() as (db, known):
            was = migrations.version(db)
            if not (step := find(db, known)):
                raise MusterError(f"There is nothing to {verb}.")
            if expected not in (None, step.entry.number):
                raise MusterError(
                    "The game has moved on since you looked, so nothing was changed. "
                    "Check the chronicle, and try again."
                )
            entry = Entry(known.log.last + 1, _now(), verb, origin=self.origin)
            entry = msgspec.structs.replace(entry, **{f"{verb}es": step.entry.number})
            _append(db, known.log, entry)
            return step._replace(notices=self._upgraded(db, was))

    def _upgraded(self, db: Connection, was: int) -> list[str]:
        if was == migrations.version(db):
            return []
        original, _ = migrations.originals(self.path.resolve(), was)
        kept = f" The old file is saved beside it, as {original.name}." if original else ""
        return [f"The campaign is now in a newer format, which an older Muster cannot open.{kept}"]


def _undoable(db: Connection, known: Checked) -> UndoStep | None:
    """Return the last command in force, unless it is the founding of the campaign."""
    for entry in known.log.read(db, known.log.in_force[1:][-1:]):
        return UndoStep(entry, known.folded.timeline.happenings(entry))
    return None


def _redoable(db: Connection, known: Checked) -> UndoStep | None:
    for entry in known.log.read(db, known.log.undone[-1:]):
        campaign = snapshots.copy_of(known.folded.campaign)
        return UndoStep(
            entry, [apply(campaign, each, entry.number, entry.at) for each in entry.events]
        )
    return None


def _append(db: Connection, index: Index, entry: Entry) -> None:
    log.append(db, entry)
    snapshots.refresh(db, index)


def _now() -> str:
    """Return the time, so exactly that one command in two copies makes different entries."""
    return datetime.now(UTC).isoformat(timespec="microseconds")
