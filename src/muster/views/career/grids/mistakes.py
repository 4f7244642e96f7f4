"""Putting a world's errors beside the cells that they are about."""

import re
from collections.abc import Iterable, Sequence

from muster.views.career.grids.grid import Topic, WorldCell, cells_of, label, rows_of
from muster.worlds.problems import DMS_ROW, Problem

_AS_TEXT = "This can be corrected only on the Text tab."


def placed(problems: Iterable[Problem], topics: Sequence[Topic]) -> dict[str, list[str]]:
    """Return messages by the id of their cell. Those with no cell in these topics are under ""."""
    cells, places = list(cells_of(topics)), dict[str, list[str]]()
    for problem in problems:
        wording = f"{problem.fault} {problem.advice.in_editor}".strip() or _AS_TEXT
        if cell := _beside_its_part(problem, topics) or _cell_of(problem, cells):
            places.setdefault(cell.id, []).append(wording)
        else:
            steps = re.findall(r'"[^"]*"|[^.]+', problem.key.removeprefix("careers."))
            where = " › ".join(step.strip('"') if step[0] == '"' else label(step) for step in steps)
            places.setdefault("", []).append(": ".join(filter(None, (where, wording))))
    return places


def _beside_its_part(problem: Problem, topics: Sequence[Topic]) -> WorldCell | None:
    """Return the first cell of an assignment or school that is wrong as a whole."""
    firsts = (row.cells[0] for grid, row in rows_of(topics) if grid.part or row.part)
    return next((c for c in firsts if c and c.key.rpartition(".")[0] == problem.key), None)


def _cell_of(problem: Problem, cells: Sequence[WorldCell]) -> WorldCell | None:
    def within(inner: str, outer: str) -> bool:
        return f"{inner}.".startswith(f"{outer}.")

    near = [cell for cell in cells if within(problem.key, cell.key)]
    if not near and problem.key.count(".") > 1:
        near = [cell for cell in cells if within(cell.key, problem.key)]

    row = DMS_ROW if problem.key.endswith(".dms") else problem.row
    in_its_row = (cell for cell in near if row is not None and cell.row == row)
    return next(in_its_row, None) or min(near, key=lambda cell: cell.holds_dms, default=None)
