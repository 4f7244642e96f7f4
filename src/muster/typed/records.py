"""Reading back the characters that `--json` prints."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from muster.rules.characters import CHARACTERISTICS, MAX_CHARACTERISTIC, MAX_RANK
from muster.rules.errors import MusterError
from muster.typed.amounts import MAX_DIGITS
from muster.typed.pieces import COUNTED, Group, Line, Piece, piece
from muster.typed.punctuation import quote
from muster.typed.values import upp

Text = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f\x7f-\x9f\u2028\u2029]+\Z")]
Score = Annotated[int, Meta(ge=0, le=MAX_CHARACTERISTIC)]
Credits = Annotated[int, Meta(gt=-(10**MAX_DIGITS), lt=10**MAX_DIGITS)]


class _Record(Struct):
    """Commands add keys of their own, such as a seed or a history, which are no part of a sheet."""

    name: Text | None
    skills: dict[Text, str]
    upp: Text | None = None
    characteristics: dict[str, Score | None] = {}
    age: Annotated[int, Meta(ge=0, le=9999)] | None = None
    service: Text | None = None
    branch: Text | None = None
    rank: Annotated[int, Meta(ge=0, le=MAX_RANK)] | None = None
    rank_title: Text | None = None
    noble_title: Text | None = None
    terms: Annotated[int, Meta(ge=0, le=999)] | None = None
    alive: bool = True
    cash: Credits | None = None
    pension: Credits | None = None
    benefits: list[Text] = []
    grade: Annotated[str, Meta(pattern=r"\A[EO][1-9]0?\Z")] | None = None
    awards: list[Text] = []
    schools: list[Text] = []
    world: Text | None = None
    career: Text | None = None
    notes: list[Text] = []
    referee_notes: Annotated[str, Meta(pattern=r"\A[^\x00-\x08\x0b-\x1f\x7f-\x9f]*\Z")] = ""


def records(source: list[str]) -> Iterator[Group]:
    """A character to a line. The lines after one that cannot be read are kept with it."""
    lines: list[Line] = []
    at = 0
    for number, text in enumerate(source, 1):
        line = Line(text, range(at, at + len(text)), number, text, saved=True)
        at += len(text) + 1
        if not text.strip():
            continue
        try:
            line.pieces = list(_pieces(text, msgspec.json.decode(text, type=_Record)))
        except (msgspec.DecodeError, RecursionError, MusterError) as error:
            cause = (
                "The only JSON that Muster reads is its own, with one character to a line. "
                f"Type this one like Cy Orr 787A62, Age 22, Rifle-1. The details: {error}."
            )
            line.saved, line.pieces = False, [piece(text, "error", "upp", warning=cause)]
            if lines and not lines[0].saved:
                line.pieces = [piece(text, "remark")]
                lines.append(line)
                continue
        if lines:
            yield lines, lines[0]
        lines = [line]
    yield lines, lines[0]


def _pieces(text: str, record: _Record) -> Iterator[Piece]:
    given = msgspec.structs.asdict(record)
    if typed := given.pop("upp"):
        yield upp(text, typed)
    for short, score in given.pop("characteristics").items():
        if short not in CHARACTERISTICS:
            raise MusterError(f"the characteristics are {', '.join(CHARACTERISTICS)}")
        if score is not None:
            yield piece(text, short, score)
    for name, level in given.pop("skills").items():
        yield Piece(0, len(text), "skills", quote(name), level)
    for field in (*COUNTED, "notes"):
        yield from (piece(text, field, each) for each in given.pop(field))
    yield piece(text, "label", aside=given.pop("referee_notes"))
    for field, value in given.items():
        if value is not None or field == "rank":  # Or the rank would be worked out from the title.
            yield piece(text, field, value)
