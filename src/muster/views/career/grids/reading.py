"""Grids as plain text, to be read and not edited."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from muster.views.career.grids.grid import Grid, GridRow, Topic, WorldCell

LEGEND = "* differs from the standard career."


class PlainGrid(NamedTuple):
    """A grid as text. Only a topic's first has a `topic`. With no `columns`, rows are pairs."""

    topic: str
    title: str
    columns: list[str]
    rows: list[list[str]]


def _narrow(grid: Grid) -> Iterator[Grid]:
    """Yield the grid without its columns of prose, and then a card of them for each row."""
    if (start := grid.prose_from) is None:
        yield grid
        return
    figures = [GridRow(row.label, row.cells[:start]) for row in grid.rows]
    yield Grid(grid.title, grid.columns[:start], figures)
    for row in grid.rows:
        prose = zip(grid.columns[start:], row.cells[start:], strict=True)
        lines = [GridRow(name, [cell]) for name, cell in prose if cell and not cell.unused]
        yield Grid(row.label, (), lines)


def plain_grids(
    topics: Iterable[Topic], changed: Callable[[WorldCell], bool]
) -> Iterator[PlainGrid]:
    """Yield the grids as plain text, without any rows, columns or grids that are empty."""

    def text(cell: WorldCell | None) -> str:
        return (cell.text + "*" * changed(cell) if cell.text else "") if cell else ""

    shown: set[tuple[str, ...]] = set()
    for topic in topics:
        heading = topic.title
        for grid in (piece for whole in topic.grids for piece in _narrow(whole)):
            rows = [
                [row.label, *map(text, row.cells)]
                for row in grid.rows
                if not row.spare and any(cell and cell.text not in ("", "no") for cell in row.cells)
            ]
            filled = [at for at, column in enumerate(zip(*rows, strict=True)) if any(column)]
            # A branch's throws are often just those of the whole career.
            lines = {(*grid.columns, *(cell.rstrip("*") for cell in row)) for row in rows}
            repeats = topic.repeats and lines <= shown
            shown |= lines
            if rows and not repeats:
                columns = [["", *grid.columns][at] for at in filled] if grid.columns else []
                yield PlainGrid(
                    heading, grid.title, columns, [[r[at] for at in filled] for r in rows]
                )
                heading = ""
