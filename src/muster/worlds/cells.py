"""Converting a key's value to the text of table cells, and back."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from muster.rules.characters import MAX_RANK
from muster.rules.spelling import squash
from muster.worlds.careers.fields import Field
from muster.worlds.careers.keys import split_at_commas
from muster.worlds.careers.tables import stated_dms

# How a key is split into cells: "whole" is one cell, "throw" is a target and its DMs, "rows" is a
# cell for each row, and "table" is the DMs followed by the rows.
Shape = Literal["whole", "throw", "rows", "table"]

NEVER = "never"
_LISTS = ("choices", "dms", "conditions", "list", "skills", "table")


def as_cells(value: Any, field: Field, shape: Shape) -> tuple[str, ...]:
    if shape == "table":
        parts = value if isinstance(value, dict) else {"rows": value}
        return (", ".join(_rows(parts.get("dms"))), *_rows(parts.get("rows")))
    if shape == "rows":
        return _rows(value)
    if field.kind == "throw":
        target, _, dms = _throw(value).partition(", ")
        return (target, dms) if shape == "throw" else (_throw(value),)
    if field.kind == "flag":
        return ("yes" if value or value == {} else "no",)
    if field.kind == "number":
        return (
            NEVER if value is False else _text(field.default or None if value is None else value),
        )
    if field.kind == "story":
        return ("\n".join(map(_text, value if isinstance(value, list) else [value])),)
    if field.kind == "text":
        return ("\n\n".join(filter(None, map(_text, re.split(r"\n\s*\n", str(value or ""))))),)
    return (", ".join(_rows(value)) if field.kind in _LISTS else _text(value),)


def as_values(cells: Sequence[str], field: Field, shape: Shape) -> list[object]:
    """Return the ways to write these cells, shortest first. The last relies on no inheritance."""
    if shape == "table":
        rows = _listed(cells[1:], field)
        return [{"rows": rows, "dms": _text(cells[0])} if _text(cells[0]) else rows]
    if shape == "rows":
        return [_listed(cells, field)]
    text = cells[0].strip()
    if field.kind == "throw":
        target, _, dms = _throw(", ".join(cells) if text else None).partition(", ")
        if not re.fullmatch(r"[0-9]{1,3}\+", target):
            return [", ".join(filter(None, (target, dms))) or False]
        return [int(target[:-1]), f"{target}, {dms or 'no DMs'}"]
    if field.kind == "flag":
        return [text == "yes"]
    if field.kind == "number":
        return [False if squash(text) == NEVER else _figure(text.replace("−", "-"))]
    if field.kind == "story":
        stories = list(filter(None, map(_text, text.splitlines())))
        return [stories[0] if len(stories) == 1 else stories]
    if field.kind in _LISTS:
        return [_text(text) or []]
    return [as_cells(text, field, shape)[0]]


def _text(value: Any) -> str:
    return "" if value is None or value is False else " ".join(str(value).split())


def _throw(value: Any) -> str:
    target, *dms = (_text(part) for part in _text(value).split(","))
    return ", ".join([re.sub(r"^(\(?[0-9]+)(\)?)$", r"\1+\2", target), *stated_dms(dms)])


def _rows(value: Any) -> tuple[str, ...]:
    if isinstance(value, dict):  # Ranks, of which only some have titles.
        value = [value.get(str(rank)) for rank in range(1, MAX_RANK + 1)]
    elif not isinstance(value, list):
        value = split_at_commas(_text(value))
    rows = list(map(_text, value))
    while rows and not rows[-1]:
        rows.pop()
    return tuple(rows)


def _listed(cells: Sequence[str], field: Field) -> object:
    rows = _rows(list(cells))
    if "" in rows and field.names:
        return {name: row for name, row in zip(field.names, rows, strict=False) if row}
    # Text with commas is easier to read than a list, but one row alone would be a table's name.
    plain = rows[1:] and all(row and "," not in row and not row[0].isdigit() for row in rows)
    return ", ".join(rows) if plain else list(map(_figure, rows))


def _figure(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,12}", text) else text
