"""Lines and their pieces, which are what one stage of the reader hands to the next."""

from collections.abc import Iterable, Sequence
from re import Pattern
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from muster.rules.characters import CHARACTERISTICS

Datum = str | int | None

SCORES = frozenset(("upp", *CHARACTERISTICS))
EVIDENCE = SCORES | {"skills"}  # These show that a name is a character's.
COUNTED = ("benefits", "awards", "schools")
LISTS = ("skills", *COUNTED, "notes")
_UNREAD = {
    "remark",  # Understood, like a sex, but a sheet has no place for it.
    "words",  # Not understood.
    "sentence",
    "prose",  # It goes on below, until a label that the sheet still lacks.
    "hidden",  # Marked as secret within a line.
    "secret",  # It goes on below, until the next character.
}
# These kinds of piece go to the secret notes. An error's `warning` says why it cannot be read.
HELD_BACK = _UNREAD | {"error"}
# The `level` of a caption that may be a label or a skill's first word: `Jo: 8A6AD5`, `Jo Pilot-1`.
DOUBTFUL = "doubtful"
_NO_FIELD = _UNREAD | {"label", "caption", "skipped"}


class Piece(Struct, frozen=True, gc=False):
    """A stretch of one line's text, and what it says.

    `kind` is a field of `Character`, `upp`, a characteristic, one of `HELD_BACK`, `label`,
    `caption` (a name with its service and titles) or `skipped` (a history that Muster printed).
    Two pieces share a stretch that gives two values, as `Major (3)` does.
    """

    start: int
    end: int
    kind: str
    value: Datum = None
    level: str = ""
    count: int = 1
    aside: str = ""  # The part of the stretch that goes to the secret notes.
    warning: str = ""


def piece(text: str, kind: str, value: Datum = None, aside: str = "", warning: str = "") -> Piece:
    """Return a piece that covers the whole of a text."""
    return Piece(0, len(text), kind, value, "", 1, aside, warning)


def error(text: str, field: str, cause: str) -> Piece:
    """Return a piece for a text that was meant for `field`, but cannot be read."""
    return piece(text, "error", field, warning=cause)


def moved(pieces: Iterable[Piece], by: int) -> list[Piece]:
    """Shift pieces by `by`, which is where their text starts in a longer one."""
    if not by:
        return list(pieces)
    return [replace(each, start=max(each.start + by, 0), end=each.end + by) for each in pieces]


def fields(pieces: Iterable[Piece]) -> set[str]:
    """Return the fields of a sheet that these pieces fill, or would fill but for an error."""
    return {str(p.value) if p.kind == "error" else p.kind for p in pieces} - _NO_FIELD


def kinds(pieces: Iterable[Piece]) -> set[str]:
    return {each.kind for each in pieces}


class Line(Struct):
    """A line of a page, or of a roster's cell, with its markup taken off."""

    text: str
    at: Sequence[int]  # Where each character of `text` is in the whole text.
    number: int
    raw: str  # What is kept if the whole line is held back.
    above: Sequence[str] = ()  # The blank lines and rules since the last line.
    apart: bool = False  # It follows a blank line, or is a heading or a numbered item.
    heading: int = 0  # The heading's level, or 0.
    bullet: bool = False
    indent: int = 0
    field: str = ""  # Its column's heading or field, if it is a cell.
    saved: bool = False  # It is part of a sheet that is laid out exactly as Muster saves one.
    opens: bool | None = None  # Whether it starts a character, if a hint or the layout says.
    named: Sequence[Piece] = ()  # Its pieces if it starts a character with a name.
    plain: Sequence[Piece] = ()  # Its pieces if it does not.
    pieces: Sequence[Piece] = ()  # Those that were chosen.
    in_prose: bool = False

    @property
    def depth(self) -> int:
        return self.indent + self.bullet

    def cut(self, start: int, end: int | None = None) -> None:
        """Keep only a part of the text, without any spaces at its ends."""
        part = self.text[start:end]
        start += len(part) - len(part.lstrip())
        self.text = part.strip()
        self.at = self.at[start : start + len(self.text)]

    def rewrite(self, pattern: Pattern[str], new: str = "") -> None:
        """Replace each match by `new` and the match's groups, without losing its place."""
        parts, at, done = [], list[int](), 0
        for match in pattern.finditer(self.text):
            put = new + "".join(match.groups(""))
            parts += [self.text[done : match.start()], put]
            at += [*self.at[done : match.start()], *[self.at[match.end() - 1]] * len(put)]
            done = match.end()
        if parts:
            self.text, self.at = "".join(parts) + self.text[done:], [*at, *self.at[done:]]


# One character's lines, and the one that starts it. That is None if nobody was found.
Group = tuple[list[Line], Line | None]


class Notice(NamedTuple):
    """A warning or an error about the text at the position `at`."""

    line: int
    at: int
    text: str
