"""A career's full tables, for the referee only."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from muster.views.career.grids.reading import LEGEND, PlainGrid
from muster.views.paper.layout import PADDING, Cell, PageRow, Text, heading, paragraph
from muster.views.paper.lettering import BLACK, BOLD, SMALL, STRONG, Style
from muster.views.paper.pages import Pages, Printed, title_row

_CELL, _HEAD = Style(8), Style(7.5, BOLD)
_MOST_COLUMNS = 6
_MOST_ROWS_KEPT_TOGETHER = 15


def career_tables(title: str, grids: Iterable[PlainGrid], paper: str) -> Printed:
    pages = Pages("Career tables", paper)
    rows = [title_row(title), paragraph(f"For the referee only. {LEGEND}", SMALL)]
    for grid in grids:
        if grid.topic:
            rows.append(heading(grid.topic, space_before=12))
        if grid.title:
            rows.append(replace(paragraph(grid.title, STRONG, 6), keep_with_next=True))
        for first in range(1, len(grid.rows[0]), _MOST_COLUMNS):
            rows += _table(grid, slice(first, first + _MOST_COLUMNS), pages.width)
    pages.add(title, rows)
    return pages.printed()


def _table(grid: PlainGrid, part: slice, width: float) -> Iterator[PageRow]:
    """Yield the rows for some of a grid's columns, each with its label on the left."""
    labels = min(max(_HEAD.width(row[0]) for row in grid.rows) + 2 * PADDING + 6, width / 4)

    def cells(row: list[str], style: Style) -> list[Cell]:
        share = (width - labels) / len(row[part])
        values = [Cell([Text(text, style, listing=True)], share) for text in row[part]]
        return [Cell([Text(row[0], _HEAD)], labels), *values]

    head = None
    if grid.columns:
        names = cells(grid.columns, _HEAD)
        yield (head := PageRow(names, "underlined", BLACK, space_before=3, keep_with_next=True))
    for at, row in enumerate(grid.rows, 1):
        together = at < len(grid.rows) <= _MOST_ROWS_KEPT_TOGETHER
        gap = 4 if at == 1 and not (head or grid.title or grid.topic) else 0
        line = cells(row, _CELL)
        yield PageRow(line, "underlined", space_before=gap, keep_with_next=together, head=head)
