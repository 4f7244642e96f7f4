"""Pasted characters under review: the text, the referee's corrections, and the resulting sheets.

Hints and edits are kept by their position in the text, and move with it when it is changed.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from muster.app.game import skills_of
from muster.app.party.newcomers import Newcomer, NewcomerValidator, newcomer_of
from muster.campaign.state import Campaign
from muster.rules.errors import MusterError
from muster.typed import Entry, read_entries
from muster.typed.hints import Hint
from muster.typed.pieces import EVIDENCE, fields
from muster.typed.punctuation import lines_of
from muster.views.campaign.fields import field_values

_LINE_BY_LINE = ("benefits", "awards", "schools", "notes", "referee_notes")
LEFT_OUT = "left out"
_SMALL_CHANGE = 20  # Retyping this many characters of text keeps the corrections in them.


class Edit(Struct, frozen=True):
    """A value typed for a field of the sheet at position `at`, over the one that `was` read."""

    at: int
    field: str
    value: str
    was: str

    def over(self, read: str) -> str:
        """Return the value to use now. A list also gains and loses items as later hints say."""
        if self.field not in _LINE_BY_LINE or read == self.was:
            return self.value
        was, now, typed = (Counter(x.splitlines()) for x in (self.was, read, self.value))
        return "".join(f"{line}\n" for line in (typed - (was - now) + (now - was)).elements())


class Paste(Struct):
    """All that the referee has done on the review screen."""

    text: str = ""
    hints: list[Hint] = []
    edits: list[Edit] = []
    # The sheets that are not to be added, by position: `LEFT_OUT`, or the id it was added under.
    set_aside: dict[int, str] = {}
    # The id of the character whose adding finished the review, which is kept in case of an Undo.
    finished_by: str = ""
    # The form's other fields, such as `npc`, `as_points` and the piece that is `picked`.
    options: dict[str, str] = {}

    @property
    def revision(self) -> str:
        """A checksum of the text, which shows whether a position comes from an earlier one."""
        return f"{crc32(self.text.encode(errors='replace')):08x}"

    @property
    def reading(self) -> str:
        """A checksum of everything that decides how the text is read."""
        options = [self.options.get(name, "") for name in ("as_points", "keep")]
        return f"{self.revision}{crc32(msgspec.json.encode([self.hints, options])):08x}"

    def follow(self, campaign: Campaign) -> None:
        """Start afresh if the review is finished, or resume it if the adding was undone."""
        if self.finished_by in campaign.members:
            self.text, self.hints, self.edits, self.set_aside, self.options = "", [], [], {}, {}
        self.finished_by = ""

    def change_text(self, text: str) -> None:
        """Replace the text. Corrections move with it, and those in a replaced part are dropped."""
        old, new = self.text, "\n".join(lines_of(text))
        head = _in_common(old, new)
        tail = _in_common(old[head:][::-1], new[head:][::-1])
        end, shift = len(old) - tail, len(new) - len(old)

        def now(at: int) -> int:
            if at < head or at >= end:
                return at if at < head else at + shift
            return head if end - head <= _SMALL_CHANGE and new.strip() else -1

        moved = (
            Hint(now(hint.start), now(hint.end) if hint.end > head else hint.end, hint.kind)
            for hint in self.hints
        )
        self.hints = [hint for hint in moved if 0 <= hint.start < hint.end]
        self.edits = [replace(edit, at=now(edit.at)) for edit in self.edits if now(edit.at) >= 0]
        self.set_aside = {now(at): why for at, why in self.set_aside.items() if now(at) >= 0}
        self.text = new
        self.options.pop("picked", None)

    def forget_hints(self, start: int, end: int) -> None:
        self.hints = [hint for hint in self.hints if hint.end <= start or hint.start >= end]

    def add_hint(self, hint: Hint) -> None:
        """Add a hint in place of those that it covers. A `start` does not replace other kinds."""
        starts = hint.kind == "start"
        self.hints = [
            old
            for old in self.hints
            if (old.kind == "start") != starts or not hint.start <= old.start < old.end <= hint.end
        ] + [hint]


def _in_common(one: str, other: str) -> int:
    """Return the length of the start that two texts share."""
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


class Sheet(Struct):
    """One character of the text, from `start` to `end`. Their edits are kept at `at`."""

    entry: Entry
    start: int
    end: int
    at: int
    as_read: Newcomer
    as_kept: Newcomer
    typed: dict[str, str] = {}
    notices: list[str] = []
    problems: list[MusterError] = []
    set_aside: str = ""

    @property
    def values(self) -> dict[str, str]:
        return field_values(self.as_read.sheet, self.as_read.standing)

    @property
    def unread(self) -> bool:
        """Whether a part could not be read. Editing the sheet leaves that part in the notes."""
        return bool(self.entry.errors) and not self.typed

    @property
    def ready(self) -> bool:
        return not (self.set_aside or self.problems or self.unread)

    def holds(self, at: int) -> bool:
        return self.start <= at < self.end


def reviewed(paste: Paste, campaign: Campaign) -> list[Sheet]:
    """Return each character of the text, read with the hints and then edited."""
    if not paste.text.strip():
        return []
    skills, validator = skills_of(campaign), NewcomerValidator(campaign)
    sheets = list(_as_read(paste, campaign))
    aside = {at: x for at, x in paste.set_aside.items() if x == LEFT_OUT or x in campaign.members}
    for sheet in sheets:
        sheet.set_aside = next((why for at, why in aside.items() if sheet.holds(at)), "")
        for edit in (each for each in paste.edits if sheet.holds(each.at)):
            if edit.value or edit.field in sheet.values:
                sheet.typed[edit.field] = edit.over(sheet.values.get(edit.field, ""))
        for field, value in sheet.typed.items():
            try:
                sheet.as_kept, said = sheet.as_kept.corrected({field: value}, skills)
                sheet.notices += said
            except MusterError as error:
                sheet.problems.append(error)
        try:
            if sheet.ready:
                sheet.as_kept = validator.validate(sheet.as_kept)
        except MusterError as error:
            sheet.problems.append(error)
    return sheets


def _as_read(paste: Paste, campaign: Campaign) -> Iterator[Sheet]:
    as_points = bool(paste.options.get("as_points"))
    keep = [paste.options.get("keep", "")] if as_points else []
    skills, armoury = skills_of(campaign), campaign.armoury
    entries = list(read_entries(paste.text, skills, as_points, keep, paste.hints, armoury))
    starts = [0, *(_start_of(b, a, paste.text) for a, b in pairwise(entries)), len(paste.text)]
    for entry, start, end in zip(entries, starts, starts[1:], strict=False):
        # Hints may move the edges of a sheet, but seldom separate it from its UPP or skills.
        cores = (line for line in entry.lines if fields(line.pieces) & EVIDENCE)
        at, newcomer = next(cores, entry.lines[0]).at[0], newcomer_of(entry)
        yield Sheet(entry, start, end, at, newcomer, newcomer)


def _start_of(entry: Entry, before: Entry, text: str) -> int:
    """Return where a sheet's text starts, including any bullet or quote before its first word."""
    line = text.rfind("\n", 0, entry.lines[0].at[0]) + 1
    return max(line, before.lines[-1].at[-1] + 1)
