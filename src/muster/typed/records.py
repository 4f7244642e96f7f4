"""Reads back the characters that `--json` prints."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from muster.rules.characters import CHARACTERISTICS, MAX_CHARACTERISTIC, MAX_RANK, Character
from muster.typed.amounts import MAX_DIGITS
from muster.typed.pieces import LISTS, Group, Line, Piece, error, piece
from muster.typed.punctuation import quote
from muster.typed.scanner import EXAMPLE, MONEY
from muster.typed.values import upp

_Text = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f\x7f-\x9f\u2028\u2029]+\Z")]
_Short = Annotated[str, Meta(pattern=rf"\A(?:{'|'.join(CHARACTERISTICS)})\Z")]
_TYPES: dict[str, Any] = {
    **dict.fromkeys(("upp", *Character.__struct_fields__), _Text | None),
    **dict.fromkeys(LISTS, list[_Text]),
    **dict.fromkeys(MONEY, Annotated[int, Meta(gt=-(10**MAX_DIGITS), lt=10**MAX_DIGITS)] | None),
    "characteristics": dict[_Short, Annotated[int, Meta(ge=0, le=MAX_CHARACTERISTIC)] | None],
    "skills": dict[_Text, str],
    "age": Annotated[int, Meta(ge=0, le=9999)] | None,
    "rank": Annotated[int, Meta(ge=0, le=MAX_RANK)] | None,
    "terms": Annotated[int, Meta(ge=0, le=999)] | None,
    "alive": bool,
    "grade": Annotated[str, Meta(pattern=r"\A[EO][1-9]0?\Z")] | None,
    "referee_notes": Annotated[str, Meta(pattern=r"\A[^\x00-\x08\x0b-\x1f\x7f-\x9f]*\Z")],
}
# Any other key, such as a command's seed or history, is ignored.
_FIELDS: list[Any] = [
    (x, y) if x in ("name", "skills") else (x, y, None) for x, y in _TYPES.items()
]
_Record = msgspec.defstruct("_Record", _FIELDS, kw_only=True)


def records(source: list[str]) -> Iterator[Group]:
    """Yield a character for each line. Consecutive lines that cannot be read count as one."""
    lines: list[Line] = []
    at = 0
    for number, text in enumerate(source, 1):
        line = Line(text, range(at, at + len(text)), number, text, saved=True)
        at += len(text) + 1
        if not text.strip():
            continue
        try:
            line.pieces = list(_pieces(text))
        except (msgspec.DecodeError, RecursionError) as details:
            cause = "The only JSON that Muster reads is its own, with one character to a line."
            line.saved = False
            line.pieces = [error(text, "upp", f"{cause} {EXAMPLE} The details: {details}.")]
            if lines and not lines[0].saved:
                line.pieces = [piece(text, "remark")]
                lines.append(line)
                continue
        if lines:
            yield lines, lines[0]
        lines = [line]
    yield lines, lines[0]


def _pieces(text: str) -> Iterator[Piece]:
    for field, value in msgspec.structs.asdict(msgspec.json.decode(text, type=_Record)).items():
        if value is None and field != "rank":  # Or the rank would be worked out from the title.
            continue
        if field == "characteristics":
            yield from (piece(text, *each) for each in value.items() if each[1] is not None)
        elif field == "skills":
            yield from (Piece(0, len(text), field, quote(x), level) for x, level in value.items())
        elif field == "referee_notes":
            yield piece(text, "label", aside=value)
        else:
            for each in value if field in LISTS else [value]:
                yield upp(text, each) if field == "upp" else piece(text, field, each)
