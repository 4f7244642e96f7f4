"""What the world editor shows in each cell."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from muster.app.worlds.world_drafts import WorldDraft, field_of, saved_text
from muster.app.worlds.world_editor import WorldLayout, layout_of
from muster.views.career.grids.grid import Grid, GridRow, WorldCell
from muster.worlds.loading import is_secret


class CellView(NamedTuple):
    """Everything that is needed to draw one cell, so equal views can share their HTML."""

    control: Literal["select", "input", "textarea"]
    kind: str
    field: str
    label: str
    text: str
    placeholder: str
    # The value and the label of each option of a select.
    options: tuple[tuple[str, str], ...]
    offers_skills: bool
    # What the cell's "change back" button would put in it. None if it has no such button.
    back: str | None
    changed: bool
    unsaved: bool
    public: bool
    spare: bool
    wrong: bool
    errors: tuple[str, ...]
    warnings: tuple[str, ...]


class EditorCells:
    """Builds the views of a layout's cells. `errors` and `warnings` are by the cell's id."""

    def __init__(
        self,
        draft: WorldDraft,
        layout: WorldLayout,
        choices: Mapping[str, list[str]],
        errors: Mapping[str, list[str]],
        warnings: Mapping[str, list[str]],
    ) -> None:
        self._draft, self._layout, self._choices = draft, layout, choices
        self._errors, self._warnings = errors, warnings
        self._saved = layout_of(draft.saved, layout.career, layout.tables)
        self._secret = is_secret(draft.saved)

    def view(self, grid: Grid, row: GridRow, column: int, cell: WorldCell) -> CellView:
        layout, kind, text = self._layout, cell.field.kind, self._draft.shown(cell)
        saved, changed = saved_text(self._saved, layout, cell), cell.id in layout.changed
        is_one_item = not cell.holds_dms and (cell.shape != "whole" or kind == "choice")
        among = cell.among if is_one_item else ""
        options = self._options(cell, among, text)
        is_short = among or (
            not cell.holds_dms and (cell.shape != "whole" or kind in ("number", "throw"))
        )
        return CellView(
            control="select" if options else "input" if is_short else "textarea",
            kind=kind,
            field=field_of(layout, row, cell),
            label=grid.label_of(row, column),
            text=text,
            placeholder="" if text else cell.text,
            options=options,
            offers_skills=among == "skills",
            back=layout.usual(cell) if saved in (None, cell.text) else saved,
            changed=changed,
            unsaved=saved != cell.text and (saved is not None or changed),
            public=cell.field.public and self._secret,
            spare=grid.is_spare(column),
            wrong=cell.id in self._errors,
            # An assignment's cells are too narrow for a sentence, so its messages go under its row.
            errors=() if row.part else tuple(self._errors.get(cell.id, ())),
            warnings=() if row.part else tuple(self._warnings.get(cell.id, ())),
        )

    def _options(self, cell: WorldCell, among: str, text: str) -> tuple[tuple[str, str], ...]:
        if cell.field.kind == "flag":
            offered = ["no", "yes"]
        elif cell.field.kind == "choice" and cell.field.choices:
            offered = ["", *cell.field.choices]
        elif among != "skills" and among in self._choices:
            offered = ["", *self._choices[among]]
        else:
            return ()
        chosen = self._layout.career_name(text) if among == "careers" else text
        return tuple((text if n == chosen else n, n) for n in dict.fromkeys([*offered, chosen]))
