"""Pasted text with each piece marked by what it was read as."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from muster.rules.characters import CHARACTERISTICS
from muster.typed import Entry
from muster.typed.hints import Hint
from muster.typed.leftovers import leftovers
from muster.typed.pieces import HELD_BACK, Line
from muster.typed.punctuation import BRACKETED

# For each kind of piece: the class that gives its colour, and what it was read as.
_KINDS = {
    **dict.fromkeys(("caption", "name"), ("name", "the name")),
    **dict.fromkeys(CHARACTERISTICS, ("figures", "a characteristic")),
    **dict.fromkeys(("rank", "rank_title", "grade"), ("figures", "the rank")),
    **{
        x: ("figures", f"the {x}") for x in ("age", "terms", "service", "branch", "career", "world")
    },
    "upp": ("figures", "the UPP"),
    "noble_title": ("figures", "the title"),
    "alive": ("figures", "alive or dead"),
    "cash": ("figures", "cash"),
    "pension": ("figures", "the pension"),
    "skills": ("skills", "a skill"),
    "benefits": ("benefits", "a possession"),
    "awards": ("benefits", "an award"),
    "schools": ("benefits", "a school"),
    "notes": ("notes", "a public note"),
}
_SECRET = ("secret", "a secret note")
# Unread text is offered a clause at a time, so that a name or a sum in it can be picked out.
_CLAUSE_END = re.compile(r"[,;:]\s+|\s[-–—]+\s|(?<=[a-z]{3}[.!?])\s+|\s{2,}|\t")


class Mark(Struct):
    """A stretch of the text. One with no `kind` is a label or punctuation, and cannot be picked."""

    start: int
    end: int
    text: str
    kind: str = ""
    meaning: str = ""
    line: tuple[int, int] = (0, 0)  # The stretch of its whole line or cell.
    aside: str = ""  # The part that is kept secret, although the rest is read.
    doubtful: bool = False
    hinted: bool = False

    @property
    def key(self) -> str:
        return f"{self.start}-{self.end}"

    @property
    def parts(self) -> list[tuple[str, bool]]:
        """The text in parts, each with whether it is a bracket that is kept secret."""
        parts = re.split(f"({BRACKETED})", self.text) if self.aside else [self.text]
        return [(part, at % 2 == 1 and part in self.aside) for at, part in enumerate(parts) if part]


def marked_rows(
    entry: Entry, text: str, start: int, end: int, hints: Sequence[Hint]
) -> list[list[Mark]]:
    """Return one character's text from `start` to `end`, as rows of marks."""
    rows: list[list[Mark]] = [[]]
    doubts = [notice.at for notice in (*entry.warnings, *entry.errors) if notice.line]
    marks = sorted((x for line in entry.lines for x in _marks(line, text)), key=lambda x: x.start)
    for mark in (*marks, Mark(end, end, "")):
        if mark.start < start:  # It gives a second value for the same words.
            continue
        for at, between in enumerate(text[start : mark.start].split("\n")):
            rows += [[]] if at else []
            rows[-1] += [Mark(0, 0, between)] if between else []
        mark.doubtful = any(mark.start <= at < mark.end for at in doubts)
        mark.hinted = any(each.start < mark.end and mark.start < each.end for each in hints)
        rows[-1] += [mark] if mark.kind else []
        start = mark.end
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _marks(line: Line, text: str) -> Iterator[Mark]:
    found = [(p.start, p.end, _KINDS[p.kind], p.aside) for p in line.pieces if p.kind in _KINDS]
    edges = {edge for p in line.pieces if p.kind in HELD_BACK for edge in (p.start, p.end)}
    for start, end in leftovers(line):
        cuts = [each.span() for each in _CLAUSE_END.finditer(line.text, start, end)]
        cuts += [(edge, edge) for edge in edges if start < edge < end]
        for stop, following in (*sorted(cuts), (end, end)):
            if any(map(str.isalnum, clause := line.text[start:stop])):
                first = start + len(clause) - len(clause.lstrip())
                found.append((first, first + len(clause.strip()), _SECRET, ""))
            start = max(start, following)
    for start, end, (kind, meaning), aside in found:
        first, last = line.at[start], line.at[min(end, len(line.at)) - 1] + 1
        whole = (line.at[0], line.at[-1] + 1)
        yield Mark(first, last, text[first:last], kind, meaning, whole, aside)
