"""What a laid-out career is made of, and the usual ways of arranging keys in a grid."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

from msgspec import Struct

from muster.worlds.careers.fields import Field, keys_of
from muster.worlds.careers.keys import Key
from muster.worlds.cells import Shape, as_cells
from muster.worlds.problems import DMS_ROW
from muster.worlds.rewriting import Path

# Where a key's own name would not do for a label.
_LABELS = {
    "uwp": "UWP",
    "notc": "NOTC",
    "reenlistment": "Re-enlistment",
    "reenlistment_dm": "Re-enlistment DM",
    "each": "Each die needs",
    "instructor": "Instructs from skill level",
    "attache": "Attache on a roll up to",
    "cross_training": "Cross-training gives a",
    "opens": "Opens the branch",
    "gives": "Gives everyone",
    "rows": "Its own table",
    "retention": "Retained on a roll of",
    "survival_trade": "Most survival DM traded for decoration",
    "instructors_return": "Only graduates instruct",
    "after": "Only after",
    "admits": "Admitted without a roll",
    "enlists": "Enlists those who fail",
    "honors_give": "Given with honors",
    "chooses_branch": "Who may choose",
    "first": "Pension",
    "further": "More for each term",
    "story": "Stories",
}
_ROW = Field("choice", "")
# Paths, each with its value.
Pins = tuple[tuple[Path, Any], ...]


class WorldCell(Struct, frozen=True, dict=True):
    """One editable cell: item `at` of the `key_texts` that show the key at `path`.

    `key` is that key's name in a `Problem`. `pins` are inherited keys that must be written out
    along with it, because writing it alone would remove them.
    """

    path: Path
    key: str
    field: Field
    shape: Shape
    key_texts: tuple[str, ...]
    at: int
    among: str = ""
    pins: Pins = ()

    @cached_property
    def id(self) -> str:
        return json.dumps([*self.path, self.at])

    @property
    def text(self) -> str:
        return self.text_at(self.at)

    def text_at(self, at: int) -> str:
        return self.key_texts[at] if at < len(self.key_texts) else ""

    @property
    def holds_dms(self) -> bool:
        return (self.shape, self.at) in (("table", 0), ("throw", 1))

    @property
    def row(self) -> int | None:
        """Its row, as a `Problem` counts them."""
        if self.holds_dms:
            return DMS_ROW
        return {"rows": self.at + 1, "table": self.at}.get(self.shape)

    @property
    def unused(self) -> bool:
        usual = {"flag": "no", "number": str(self.field.default)}.get(self.field.kind)
        return self.text in ("", usual)


class GridRow(NamedTuple):
    """A row of cells. A `spare` row is empty, and is shown only when asked for.

    `part` is the path of the assignment that the row is about.
    """

    label: str
    cells: Sequence[WorldCell | None]
    spare: bool = False
    part: Path | None = None

    @property
    def id(self) -> str:
        """The row's id. It includes the label, since another assignment may take its index."""
        return json.dumps([*(self.part or ()), self.label], ensure_ascii=False)


class Grid(Struct, frozen=True):
    """A table of cells. `part` is the path of the branch, school or the like that it is about.

    The columns from `prose_from` on are too wide for paper, which gives each row a card for them.
    """

    title: str
    columns: Sequence[str]
    rows: Sequence[GridRow]
    note: str = ""
    part: Path | None = None
    prose_from: int | None = None
    # Columns that are shown only when asked for, or when one of their cells is used.
    rare: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return json.dumps(self.part or [self.title, *self.columns[:1]], ensure_ascii=False)

    def label_of(self, row: GridRow, column: int) -> str:
        heading = self.columns[column] if self.columns else ""
        words = (row.label, heading) if row.part else (self.title, heading, row.label)
        return ", ".join(filter(None, words))

    def is_spare(self, column: int) -> bool:
        rare = bool(self.columns) and self.columns[column] in self.rare
        return rare and all(not (cell := row.cells[column]) or cell.unused for row in self.rows)


class Adder(Struct, frozen=True):
    """An Add button. The new part goes under `path`, and starts with these `keys`."""

    what: str
    path: Path
    keys: object


class Topic(Struct, frozen=True):
    """A titled group of grids. One that `repeats` shows an earlier topic branch by branch."""

    title: str
    grids: list[Grid]
    about: str = ""
    adder: Adder | None = None
    repeats: bool = False


def rows_of(topics: Iterable[Topic]) -> Iterator[tuple[Grid, GridRow]]:
    return ((grid, row) for topic in topics for grid in topic.grids for row in grid.rows)


def cells_of(topics: Iterable[Topic]) -> Iterator[WorldCell]:
    return (cell for _, row in rows_of(topics) for cell in row.cells if cell)


def label(name: str) -> str:
    words = name.replace("_", " ").capitalize()
    return _LABELS.get(name) or words.replace(" dm", " DM").replace("Dms", "DMs")


def cells(
    key: Key,
    shape: Shape,
    count: int = 0,
    otherwise: Any = None,
    among: str = "",
    pins: Pins = (),
) -> list[WorldCell]:
    """Return at least `count` cells for a key. They show `otherwise` if the key has no value."""
    field = key.field or _ROW
    texts = as_cells(otherwise if key.value is None else key.value, field, shape)
    among = among or field.among or ("skills" if field.kind in ("skills", "table") else "")
    steps = key.steps
    return [
        WorldCell(steps, key.path, field, shape, texts, at, among, pins)
        for at in range(max(count, len(texts)))
    ]


def cell(key: Key, otherwise: Any = None, among: str = "") -> WorldCell:
    return cells(key, "whole", 1, otherwise, among)[0]


def card(
    title: str,
    key: Key,
    names: Iterable[str] | None = None,
    always: Iterable[str] = (),
    part: bool = False,
) -> Grid:
    """Lay out a section's simple keys, one to a row. By default, all that it can have."""
    if names is None:
        assert key.field
        known = keys_of(key.field.section)
        simple = (n for n, its in known.items() if its.kind not in ("section", "column", "table"))
        names = (name for name in simple if name != "like" and not known[name].many)
    found = {name: cell(key[name]) for name in names}
    rows = [GridRow(label(n), [its], its.unused and n not in always) for n, its in found.items()]
    return Grid(title, (), rows, part=key.steps if part else None)


def side_by_side(
    title: str,
    labels: Iterable[str],
    columns: Mapping[str, Sequence[WorldCell | None]],
    note: str = "",
) -> Grid:
    lines = zip_longest(*columns.values())
    rows = [
        GridRow(name, line, at > 0 and not any(each and each.text for each in line))
        for at, (line, name) in enumerate(zip(lines, labels, strict=False))
    ]
    return Grid(title, list(columns), rows, note)


def numbers(prefix: str = "") -> list[str]:
    return [f"{prefix}{number}" for number in range(1, 100)]


def rows_with_room(key: Key, least: int = 0, otherwise: Any = None) -> list[WorldCell]:
    """Return the cells of a list, with an empty one at the end so that it can grow."""
    written = len(cells(key, "rows", 0, otherwise))
    return cells(key, "rows", max(least, written + 1), otherwise)
