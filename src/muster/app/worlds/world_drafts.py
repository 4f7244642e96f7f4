"""A world's unsaved edits, which are kept as a draft under the world's id.

The draft holds the edited text and the saved text that it began from. If the saved world changes
meanwhile, by a rename, an Undo or the terminal, that change is merged in whenever it is read.
"""

import json
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import quote, unquote

from muster.app.drafts import Drafts, EditConflict
from muster.app.worlds.stored_worlds import WHEN_OPEN, seats_world, with_own_skills
from muster.app.worlds.unused_tables import unused_after_edit
from muster.app.worlds.world_editor import MOVED, WorldLayout, layout_of
from muster.campaign.state import Campaign
from muster.rules.controls import without_controls
from muster.rules.errors import MusterError
from muster.views.career.grids import WorldCell
from muster.views.career.grids.changes import CellChange, changes_between
from muster.views.career.grids.grid import GridRow, rows_of
from muster.worlds.careers.keys import Findings, Key
from muster.worlds.careers.overlay import Document, singular
from muster.worlds.loading import is_secret, mistakes_in
from muster.worlds.merging import merged
from muster.worlds.syntax import comments_in, parsed

_CLASHED = (
    "The saved world has changed since you began, in some of the same places as your edits. Saving "
    "keeps yours. The list of unsaved edits shows what they would replace."
)


class UnsavedEdit(NamedTuple):
    """One changed cell. `career` and `way` say which page has it; `place` names that page."""

    career: str
    way: str
    place: str
    change: CellChange


def key_of(campaign: Campaign, name: str) -> str:
    return f"world/{quote(campaign.world_id(name), safe='')}"


def field_of(layout: WorldLayout, row: GridRow, cell: WorldCell) -> str:
    """Return the name of a cell's control. It includes an assignment's name, as rows can move."""
    moves = row.part and isinstance(row.part[-1], int) and cell is not row.cells[0]
    return json.dumps([layout.career, layout.tables, row.label if moves else None, cell.id])


class WorldDraft:
    """A world with its unsaved edits. Changes are stored only within `editing`."""

    def __init__(self, campaign: Campaign, key: str, fields: dict[str, str]) -> None:
        self.key, self._campaign, self._fields = key, campaign, fields
        id = unquote(key.removeprefix("world/"))
        if id not in campaign.world_ids:
            raise MusterError("That world is no longer in the campaign.")
        self.name, self.saved = campaign.world_ids[id], seats_world(campaign, id) or ""
        self.removed = self.name not in campaign.worlds or id in campaign.displaced_worlds
        self._base, self.text = fields.get("base", self.saved), fields.get("text", self.saved)
        self._clashed = "clashed" in fields
        if self._base != self.saved and (both := merged(self._base, self.text, self.saved)):
            self._base, self.text = self.saved, both[0]
            self._clashed |= both[1]

    @property
    def is_unsaved(self) -> bool:
        return self.text != self.saved

    @property
    def to_save(self) -> str:
        return with_own_skills(self._campaign, self.text)

    @property
    def as_shown(self) -> str:
        """The text as a browser's text box holds it."""
        return _as_shown(self.text)

    def shown(self, cell: WorldCell) -> str:
        """Return a cell's text just as it was typed, so that tidying never disturbs the typist."""
        if cell.id not in self._fields:
            return cell.text
        tidy, typed = json.loads(self._fields[cell.id])
        return str(typed) if tidy == cell.text else cell.text

    def warnings(self) -> list[str]:
        """Return what the referee must be told before saving (rulings W5 and W6)."""
        if not self.is_unsaved or mistakes_in(text := self.to_save):
            return []
        said = unused_after_edit(self.saved, text, self._campaign.rules)
        if is_secret(self.saved) and not is_secret(text):
            said.append(f"Saving opens the tables to the players. {WHEN_OPEN}")
        return [*said, _CLASHED] if self._clashed or self._base != self.saved else said

    def edits(self) -> list[UnsavedEdit]:
        """Return the unsaved edits that show in the tables. The text may differ in other ways."""
        old, new = parsed(self.saved), parsed(self.text)
        if not self.is_unsaved or not isinstance(old, dict) or not isinstance(new, dict):
            return []
        by_term = self._campaign.rules.tables.replace("yearly", "broad")
        before, after = (layout_of(text, "", by_term) for text in (self.saved, self.text))
        edits = {
            key: UnsavedEdit("", "term", "The world", change)
            for key, change in changes_between(before.topics, after.topics).items()
        }
        for career, name in (before.careers | after.careers).items():
            states = [_state_of(layout, career) for layout in (before, after)]
            if states[0] != states[1]:
                change = CellChange("The career", *states)
                edits[career] = UnsavedEdit(career, "term", name, change)
            for way, tables in (("term", by_term), ("year", "yearly")):
                if None in states or _written(old, career, way) == _written(new, career, way):
                    continue
                both = (layout_of(text, career, tables).topics for text in (self.saved, self.text))
                for key, change in changes_between(*both).items():
                    edits.setdefault(key, UnsavedEdit(career, way, name, change))
        return list(edits.values())

    def set_text(self, text: str) -> None:
        """Replace the edited text. Blank lines left by edits that cancel out count as no edit."""
        same = parsed(text) == parsed(self.saved) and comments_in(text) == comments_in(self.saved)
        self._keep(self.saved if same else text)

    def _keep(self, text: str) -> None:
        for name in ("typing", "before typing"):
            self._fields.pop(name, None)
        if text == self.saved:
            self._base, self._clashed = self.saved, False
            self._fields.pop("clashed", None)
        self.text = text
        self._fields |= {"base": self._base, "text": text}
        if self._clashed:
            self._fields["clashed"] = "yes"

    def type_text(self, typed: str, seen: Container[str]) -> None:
        if self.as_shown != typed and self.as_shown not in seen:
            raise EditConflict("text", self.as_shown)
        self._keep(self.saved if typed == _as_shown(self.saved) else typed)

    def type_in_cell(self, field: str, typed: str, seen: Container[str]) -> None:
        """Change a cell. Another tab's change to it is a conflict, unless that was `seen`."""
        layout, cell = self.find(field)
        shown = self.shown(cell)
        if shown != typed and shown not in seen and cell.text not in seen:
            raise EditConflict(field, shown)
        # Each keystroke starts again from the text as it was before the first. Otherwise, emptying
        # a target on the way to a new one would take its DMs with it.
        if self._fields.get("typing") == field and self._fields.get("text") == self.text:
            layout = layout_of(self._fields["before typing"], layout.career, layout.tables)
        self.set_text(with_own_skills(self._campaign, layout.with_cell(cell.id, typed)))
        now = layout_of(self.text, layout.career, layout.tables).cells.get(cell.id)
        self._fields |= {"typing": field, "before typing": layout.text}
        self._fields[cell.id] = json.dumps([now.text if now else "", typed])

    def put_back(self, field: str) -> None:
        """Revert an unsaved cell to its saved value, or a saved cell to the standard value."""
        layout, cell = self.find(field)
        saved = layout_of(self.saved, layout.career, layout.tables)
        was = saved_text(saved, layout, cell)
        if was is None or was == cell.text or was == layout.usual(cell):
            self.set_text(layout.put_back(cell.id))
        else:
            self.set_text(layout.with_cell(cell.id, was))
        self._fields.pop(cell.id, None)

    def find(self, field: str) -> tuple[WorldLayout, WorldCell]:
        """Return the cell that `field_of` named, in the row that its assignment now has."""
        try:
            career, tables, name, id = json.loads(field)
            layout, last = layout_of(self.text, career, tables), json.loads(id)[-2:]
            if name is None:
                return layout, layout.cells[id]
        except (ValueError, TypeError, LookupError, AttributeError):
            raise MusterError(MOVED) from None
        rows = (row for _, row in rows_of(layout.topics) if row.part and row.label == name)
        found = [c for row in rows for c in row.cells if c and [c.path[-1], c.at] == last]
        if not found:
            raise MusterError(MOVED)
        return layout, next((cell for cell in found if cell.id == id), found[0])


def saved_text(saved: WorldLayout, layout: WorldLayout, cell: WorldCell) -> str | None:
    """Return what a cell holds in the saved world, or None if that has no such cell."""
    if not any(isinstance(step, int) for step in cell.path):
        return found.text if (found := saved.cells.get(cell.id)) else None
    # Removing an assignment moves the others up, so it is looked for by its name.
    names = [
        [each["name"].value for each in its.root["careers"][its.career]["assignments"].sections()]
        for its in (saved, layout)
    ]
    *above, place, key = cell.path
    name = names[1][int(place)]
    if names[0][int(place) : int(place) + 1] != [name] and name in names[0]:
        place = names[0].index(name)
    return found.text if (found := saved.cells.get(json.dumps([*above, place, key, 0]))) else None


@contextmanager
def editing(drafts: Drafts, campaign: Campaign, key: str) -> Iterator[WorldDraft]:
    with drafts.editing(key) as fields:
        yield WorldDraft(campaign, key, fields)


def forget_saved(drafts: Drafts, key: str, read: dict[str, str]) -> None:
    """Clear a draft that was saved as it stood in `read`, but keep any edit made since then."""
    with drafts.editing(key) as fields:
        if fields.get("text") == read.get("text"):
            fields.clear()
        elif fields and read:
            fields["base"] = read["text"]


def _as_shown(text: str) -> str:
    return without_controls(text.replace("\r\n", "\n"))


def _state_of(layout: WorldLayout, career: str) -> str | None:
    if career not in layout.careers:
        return None
    return "closed" if layout.is_closed(career) else "open"


def _written(document: Document, career: str, way: str) -> list[object]:
    """Return the parts of the file whose edits are listed under this career and way of serving."""
    root = Key(document, Findings())
    own = [its for name, its in root["careers"].items() if singular(name) == singular(career)]
    if way == "year":
        return [root["tables"].value, *(its["yearly"].value for its in own if its["yearly"])]
    keys = {name: key.value for its in own for name, key in its.items() if name != "yearly"}
    return [root["tables"].value, root["schools"].value, keys]
