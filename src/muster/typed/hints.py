"""The referee's corrections: each says what the text between two positions is."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from muster.rules.skills import SkillList
from muster.typed.patterns import SHAPE
from muster.typed.pieces import HELD_BACK, LISTS, SCORES, Line, Piece, fields, kinds, moved, piece
from muster.typed.punctuation import literal, shown
from muster.typed.scanner import Scanner
from muster.typed.values import counted

HintKind = Literal["name", "skills", "cash", "benefits", "notes", "figures", "secret", "start"]


class Hint(Struct, frozen=True):
    """A correction. `figures` means game values like a UPP or age; `start` starts a character."""

    start: int
    end: int
    kind: HintKind

    def within(self, line: Line) -> tuple[int, int] | None:
        """Return the part of a line's text that this hint covers."""
        if not line.at or line.at[0] >= self.end or line.at[-1] < self.start:
            return None
        inside = [index for index, at in enumerate(line.at) if self.start <= at < self.end]
        return (inside[0], inside[-1] + 1) if inside else None


def with_starts(lines: Iterable[Line], hints: Sequence[Hint]) -> Iterator[Line]:
    """Start a character where a hint says so, and not where it gives a line another meaning."""
    for line in lines:
        spans = ((hint.within(line), hint.kind) for hint in hints)
        cut = 0
        for (start, _), kind in sorted((span, kind) for span, kind in spans if span):
            if kind == "start" and start > cut:
                head = replace(line, raw=line.text[: start - cut])
                head.cut(0, start - cut)
                yield head
                line.cut(start - cut)
                line.raw, line.saved, cut = line.text, False, start
            if kind == "start":
                line.opens = True
            elif not start and kind not in ("name", "figures") and not line.opens:
                line.opens = False
        yield line


def obey(lines: list[Line], hints: Sequence[Hint], skills: SkillList) -> None:
    """Read each hinted stretch of one character's lines as its hint says, whatever it was before.

    A single value that this replaces goes to the secret notes.
    """
    for hint, line in product(hints, lines):
        if hint.kind == "start" or not (span := hint.within(line)):
            continue
        start, end = span
        found = moved(_read(line.text[start:end], hint.kind, Scanner(skills, exact=True)), start)
        single = kinds(found) - {*LISTS, *HELD_BACK, "label"}
        single |= {"name"} if "caption" in single else SCORES if "upp" in single else set()
        for other in lines:
            other.pieces = [
                Piece(p.start, p.end, "remark") if p.kind in single else p for p in other.pieces
            ]
        rest = [x for each in line.pieces for x in _outside(each, start, end)]
        line.pieces = sorted(rest + found, key=lambda each: each.start)


def _outside(old: Piece, start: int, end: int) -> list[Piece]:
    if old.end <= start or old.start >= end:
        return [old]
    kind = "hidden" if old.kind in ("secret", "hidden") else "remark"
    parts = ((old.start, start), (end, old.end))
    return [Piece(first, last, kind) for first, last in parts if first < last]


def _read(text: str, kind: HintKind, scanner: Scanner) -> list[Piece]:
    match kind:
        case "name":
            return [piece(text, "caption", " ".join(text.strip("()[] ").split()))]
        case "skills":
            found, after = scanner.line(text, kind), text.find(":") + 1
            # A label that Muster does not know would otherwise hold the skills back again.
            return found if fields(found) else moved(scanner.line(text[after:], kind), after)
        case "benefits":
            return [replace(each, warning="") for each in counted(kind, text, exact=True)]
        case "notes":
            return [piece(text, kind, literal(text))]
        case "cash":
            sums = [each for each in SHAPE.finditer(text) if each["money"]]
            start, end = sums[0].span("amount") if sums else (0, len(text))
            return moved(scanner.field(kind, "Cash", text[start:end]), start)
        case "figures":
            found = scanner.line(text)
            if not fields(found):  # Read past the words that led up to them: `has a UPP of 7A8695`.
                shapes = (x for x in SHAPE.finditer(text) if not x["level"])
                found = [p for x in shapes for p in moved(scanner.items(x[0]), x.start())]
            nothing = f"{shown(text)} has no game value that Muster knows, and is kept secret."
            return found if fields(found) else [piece(text, "remark", warning=nothing)]
    return [piece(text, "hidden")]
