"""What differs between two layouts of a career, cell by cell."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from muster.views.career.grids.grid import Grid, GridRow, Topic, rows_of
from muster.worlds.rewriting import Path


class CellChange(NamedTuple):
    """`old` is None for a whole part that was added, and `new` for one that was removed."""

    label: str
    old: str | None
    new: str | None


def changes_between(old: Sequence[Topic], new: Sequence[Topic]) -> dict[object, CellChange]:
    """Return the changes, under keys that are the same for both ways of serving."""
    parts = [dict(_parts(topics)) for topics in (old, new)]
    before, after = (dict(_cells(topics)) for topics in (old, new))
    changes: dict[object, CellChange] = {}
    # A list that has grown or shrunk is in both, though some of its cells are not.
    in_both = {key[:-1] for key in before} & {key[:-1] for key in after}
    for key, (grid, row, column, _) in (before | after).items():
        was, now = (each[key][-1] if key in each else "" for each in (before, after))
        if was != now and key[:-1] in in_both:
            changes[key] = CellChange(grid.label_of(row, column), was, now)
    changes |= {key: CellChange(n, None, "") for key, n in parts[1].items() if key not in parts[0]}
    changes |= {key: CellChange(n, "", None) for key, n in parts[0].items() if key not in parts[1]}
    return changes


def _by_name(path: Path, name: str) -> Path:
    """Replace an assignment's index with its name, since removing one moves the others up."""
    return tuple(name if isinstance(step, int) else step for step in path)


def _parts(topics: Sequence[Topic]) -> Iterator[tuple[Path, str]]:
    grids = ((topic, grid) for topic in topics if not topic.repeats for grid in topic.grids)
    for topic, grid in grids:
        named = [(grid.part, grid.title), *((row.part, row.label) for row in grid.rows)]
        yield from ((_by_name(part, n), f"{topic.title}, {n}") for part, n in named if part)


def _cells(topics: Sequence[Topic]) -> Iterator[tuple[Path, tuple[Grid, GridRow, int, str]]]:
    for grid, row in rows_of(topics):
        for column, cell in enumerate(row.cells):
            if cell:
                path = _by_name(cell.path, row.label) if row.part else cell.path
                yield (*path, cell.at), (grid, row, column, cell.text)
