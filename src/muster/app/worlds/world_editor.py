"""Changing a world through the cells of its tables. The world remains its text throughout."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from muster.app.inputs import a_name, prose
from muster.chargen.options import HouseRules, with_options
from muster.chargen.year_model import YearCareer
from muster.rules.errors import MusterError
from muster.rules.spelling import same_name
from muster.standard.editions import EDITION
from muster.views.career.grids import Adder, Topic, WorldCell, cells_of, has_years, topics
from muster.views.career.grids.reading import PlainGrid, plain_grids
from muster.worlds.careers.book import standard_document
from muster.worlds.careers.keys import Key
from muster.worlds.careers.overlay import Document, singular
from muster.worlds.cells import as_cells, as_values
from muster.worlds.loading import career_book, inherited_document
from muster.worlds.rewriting import Path, as_spelt, toml_lines, with_key, without_key
from muster.worlds.syntax import parsed

MOVED = "That part of the world is no longer there. Nothing was changed."


class WorldLayout:
    """One career of a world, laid out as it is served under these `tables`.

    With no `career`, it is the world's own settings. Each editing method returns the new text.
    """

    def __init__(self, text: str, career: str, tables: str) -> None:
        self.text, self.tables = text, tables
        self.root: Key = inherited_document(text, tables)
        careers = self.root["careers"].value
        self.career = same_name(career, careers, singular) or ""
        self.yearly = tables == "yearly" and has_years(self.root, self.career)
        self.topics: list[Topic] = topics(self.root, self.career, self.yearly)
        self.cells = {cell.id: cell for cell in cells_of(self.topics)}

    @property
    def careers(self) -> dict[str, str]:
        """Each career's name, by its key."""
        return {key: str(its["name"].value or key) for key, its in self.root["careers"].items()}

    @property
    def models(self) -> dict[str, str]:
        """The careers that every world has, of which a new one starts as a copy."""
        return {key: its["name"] for key, its in standard_document("book1")["careers"].items()}

    def career_name(self, called: str) -> str:
        """Return the present name of a career, which the draft may call by its standard name."""
        careers = self.careers
        if own := same_name(called, careers.values(), singular):
            return own
        return careers.get(same_name(called, careers, singular) or "", called)

    @cached_property
    def changed(self) -> set[str]:
        """The ids of the cells that differ from the standard career."""
        return {id for id, cell in self.cells.items() if self.is_changed(cell)}

    def is_changed(self, cell: WorldCell) -> bool:
        """Return whether the cell differs from the standard career's, or is new and filled in."""
        if cell.path == ("careers", self.career, "name") and self.is_new(self.career):
            return True
        return (
            self.usual(cell) is not None if cell.path in self._standard_cells else not cell.unused
        )

    def is_new(self, career: str) -> bool:
        return career not in self.models and not self.root["on_request"]["careers"][career]

    def is_closed(self, career: str) -> bool:
        return bool(self.root["careers"][career]["closed"].value)

    @property
    def title(self) -> str:
        way = "year by year" if self.yearly else "term by term"
        return f"{self.careers[self.career]}, {way}"

    def printed(self) -> list[PlainGrid]:
        return list(plain_grids(self.topics, self.is_changed))

    @cached_property
    def _file(self) -> Document:
        document = parsed(self.text)
        assert isinstance(document, dict)
        return document

    @cached_property
    def _standard(self) -> "WorldLayout":
        """The layout with none of the world's changes, but with its new careers and branches."""

        def bare(section: Any, *keys: str) -> Document:
            return {
                key: section[key] for key in keys if isinstance(section, dict) and key in section
            }

        careers = {}
        for name, career in Key(self._file, self.root.findings)["careers"].items():
            branches = {
                branch: bare(own.value, "like") for branch, own in career["branches"].items()
            }
            kept = {"branches": career["branches"].value is not False and branches}
            yearly = bare(career["yearly"].value, "like")
            careers[name] = (
                bare(career.value, "like") | kept | ({"yearly": yearly} if yearly else {})
            )
        text = "\n".join(toml_lines(bare(self._file, "format", "uwp") | {"careers": careers}))
        return self._of(text)

    def _of(self, text: str) -> "WorldLayout":
        return layout_of(text, self.career, self.tables)

    def is_written(self, path: Path) -> bool:
        return as_spelt(self._file, path)[1] is not None

    def usual(self, cell: WorldCell) -> str | None:
        """Return the standard text of a changed cell, or None if the cell is unchanged."""
        usual = self._standard_cells.get(cell.path)
        text = usual.text_at(cell.at) if usual else None
        return None if text == cell.text else text

    @cached_property
    def _standard_cells(self) -> dict[Path, WorldCell]:
        return {cell.path: cell for cell in self._standard.cells.values()}

    def is_own(self, part: Path) -> bool:
        """Return whether the world added this branch, assignment or school, and may remove it."""
        if part[0] == "careers" and part[2:3] == ("branches",):
            model = self.root["careers"][self.career]["like"].text() or self.career
            standard = standard_document("broad")["careers"].get(model, {}).get("branches", ())
            return part[3] not in standard
        return not _key_at(Key(self._standard.root.value, self.root.findings), part)

    def with_cell(self, id: str, typed: str) -> str:
        """Change a cell, writing as little as will show that text, which may be nothing at all."""
        if not (cell := self.cells.get(id)):
            raise MusterError(MOVED)
        texts = [*cell.key_texts, *[""] * (cell.at + 1 - len(cell.key_texts))]
        texts[cell.at] = prose(typed, "value")
        text = self._with_cells(cell, texts)
        if cell.path == ("careers", self.career, "name") and texts[0]:
            # The draft may know the career by the name that it has just lost.
            known_as = self.models.get(self.career, texts[0])
            for row in self._draft(text):
                if row.text == cell.text != known_as:
                    text = layout_of(text, "", self.tables).with_cell(row.id, known_as)
        return text

    def _with_cells(self, cell: WorldCell, texts: Sequence[str]) -> str:
        id, values = cell.id, as_values(texts, cell.field, cell.shape)
        wanted = as_cells(values[-1], cell.field, cell.shape)
        # These have no way to say nothing, so emptying one brings back whatever it inherits.
        emptied = cell.shape == "whole" and not texts[0]
        emptied &= cell.field.kind in ("number", "choice")
        if wanted == cell.key_texts:
            return self.text
        for text in self._without(cell) if emptied or self._may_inherit(cell, wanted) else ():
            shown = self._of(text).cells.get(id)
            if shown and (emptied or shown.key_texts == wanted):
                return text
        pinned = self.text
        for path, value in cell.pins:
            if path != cell.path and not self.is_written(path):
                pinned = with_key(pinned, path, value)
        for value in values[:-1]:
            text = with_key(pinned, cell.path, value)
            if (shown := self._of(text).cells.get(id)) and shown.key_texts == wanted:
                return text
        return with_key(pinned, cell.path, values[-1])

    def _may_inherit(self, cell: WorldCell, wanted: tuple[str, ...]) -> bool:
        """Test quickly whether the standard, or a branch's career, might supply these texts."""
        usual = self._standard_cells.get(cell.path)
        others = (each for each in self.cells.values() if each.path[-1] == cell.path[-1])
        return not usual or wanted in (usual.key_texts, *(each.key_texts for each in others))

    def _without(self, cell: WorldCell) -> Iterator[str]:
        """Yield each way to remove the key. An empty section may have to stay, to define a part."""
        if not self.is_written(cell.path):
            return
        standard = self._standard_cells.get(cell.path)
        idle = [pin[0] for pin in cell.pins if standard and pin in standard.pins]
        # A school's pinned keys must stay while any other of its keys is written.
        for paths in dict.fromkeys([(cell.path, *idle), (cell.path,)]):
            for prune in (True, False):
                text = self.text
                for path in paths:
                    text = without_key(text, path, prune)
                if self._differs_only_in(cell, self._of(text)):
                    yield text

    def _differs_only_in(self, cell: WorldCell, other: "WorldLayout") -> bool:
        kept = {path for path, _ in cell.pins} - {cell.path}
        return all(
            id in other.cells and other.cells[id].text == each.text
            for id, each in self.cells.items()
            if each.path in kept
        )

    def put_back(self, id: str) -> str:
        cell = self.cells.get(id)
        if not cell or (usual := self.usual(cell)) is None:
            raise MusterError(MOVED)
        if cell.shape == "throw" and not cell.key_texts[0]:  # Its DMs went with its target.
            return self._with_cells(cell, self._standard_cells[cell.path].key_texts)
        return self.with_cell(id, usual)

    def with_part(self, what: str, typed: str) -> str:
        adders = {topic.adder.what: topic.adder for topic in self.topics if topic.adder}
        if not (adder := adders.get(what)):
            raise MusterError(MOVED)
        name = a_name(typed, "value")
        if isinstance(adder.path[-1], int):
            return with_key(self.text, adder.path, {"name": name})
        if same_name(name, _key_at(self.root, adder.path).parts(), singular):
            raise MusterError(f"The name {name} is already in use.", "value")
        if what == "branch":
            return self._with_branch(adder, name)
        return with_key(self.text, (*adder.path, name), adder.keys)

    def _with_branch(self, adder: Adder, name: str) -> str:
        text = self.text
        if as_spelt(self._file, adder.path)[1] is False:  # The standard ones must stay away.
            text = without_key(text, adder.path, prune=False)
            for standard in self._of(text).root["careers"][self.career]["branches"].value:
                text = with_key(text, (*adder.path, standard, "closed"), True)
        known = self._of(text).root["careers"][self.career]["branches"].value
        if taken := same_name(name, known, singular):
            return with_key(text, (*adder.path, taken, "closed"), False)
        # Saying what it is like also keeps its name from being taken for a misspelling.
        inherited = [each for each in known if not self.is_own((*adder.path, each))]
        usual = self.root["careers"][self.career]["yearly"]["usual_branch"].value
        like = usual if usual in inherited else next(iter(inherited), None)
        return with_key(text, (*adder.path, name), {"like": like} if like else {"description": ""})

    def without_part(self, id: str) -> str:
        grids = [grid for topic in self.topics for grid in topic.grids]
        parts = {grid.id: grid.part for grid in grids}
        parts |= {row.id: row.part for grid in grids for row in grid.rows if row.part}
        if not (part := parts.get(id)) or not self.is_own(part):
            raise MusterError(MOVED)
        text = self.text
        if part[2:3] == ("branches",):
            text = without_key(text, (*part[:2], "yearly", *part[2:]))
        pruned = without_key(text, part)
        return pruned if self._of(pruned).career == self.career else without_key(text, part, False)

    def with_career(self, typed: str, like: str) -> tuple[str, str]:
        """Add a career, or open one of Supplement 4's by name. Return the text and its key."""
        name = a_name(typed, "value")
        if same_name(name, (*self.careers, *self.careers.values()), singular):
            raise MusterError(f"The name {name} is already in use.", "value")
        citizens = self.root["on_request"]["careers"].value
        if standard := same_name(name, citizens, singular):
            return with_key(self.text, ("careers", standard), {}), standard
        return with_key(self.text, ("careers", name), {"like": like, "name": name}), name

    def without_career(self) -> str:
        """Reset a standard career to the standard tables, or remove any other."""
        if self.career in self.models:
            text = self.reopened() if self.is_closed(self.career) else self.text
            text = self._of(text)._called_in_draft(self.models[self.career])
        else:
            text = self._called_in_draft(self._replacement())
        return without_key(text, ("careers", self.career))

    def closed(self) -> tuple[str, str | None]:
        """Close the career. Return the text, and its replacement in the draft, if any."""
        replacement = self._replacement()
        text = self._called_in_draft(replacement)
        closed = with_key(text, ("careers", self.career, "closed"), True)
        return closed, replacement if text != self.text else None

    def reopened(self) -> str:
        """Open the career again. A standard one also gets back its place in the draft."""
        path = ("careers", self.career, "closed")
        text = without_key(self.text, path, prune=self.career in self.models)
        for cell in self._draft(text):
            layout = layout_of(text, "", self.tables)
            if self._means_this(layout.usual(cell) or ""):
                text = layout.put_back(cell.id)
        return text

    def _replacement(self) -> str:
        others = [key for key in self.careers if key != self.career and not self.is_closed(key)]
        if not others:
            raise MusterError("This is the only open career. Open or add another first.")
        key = "other" if "other" in others else others[-1]
        return self.models.get(key, self.careers[key])

    def _means_this(self, name: str) -> bool:
        own = (self.career, self.careers[self.career], self.models.get(self.career, self.career))
        return bool(same_name(name, own, singular))

    def _draft(self, text: str) -> list[WorldCell]:
        cells = layout_of(text, "", self.tables).cells.values()
        return [cell for cell in cells if cell.path == ("draft",)]

    def _called_in_draft(self, name: str) -> str:
        """Return the text with `name` in each row of the draft that means this career."""
        text = self.text
        for cell in self._draft(text):
            if self._means_this(cell.text):
                text = layout_of(text, "", self.tables).with_cell(cell.id, name)
        return text


def _key_at(key: Key, path: Path) -> Key:
    for step in path:
        key = key[str(step)]
    return key


@lru_cache(maxsize=48)
def layout_of(text: str, career: str, tables: str) -> WorldLayout:
    """Return a layout. It is cached, as each change begins from where the last one ended."""
    return WorldLayout(text, career, tables)


def as_served(text: str | None, service: str, tables: str) -> WorldLayout:
    """Lay out a career, given by any of its names, as it is played. No `text` is the standard."""
    text = text or "\n".join(toml_lines({"format": EDITION, "name": "Standard careers"}))
    career = career_book(with_options(HouseRules(), {"tables": tables}), text).career(service)
    way = "yearly" if isinstance(career, YearCareer) else tables.replace("yearly", "broad")
    layout = WorldLayout(text, career.service, way)
    if layout.career:
        return layout
    keys = (key for key, name in layout.careers.items() if name == career.name)
    if key := next(keys, None):
        return WorldLayout(text, key, way)
    # One of Supplement 4's is laid out only once a world opens it.
    return WorldLayout(
        *WorldLayout(f"format = {EDITION}", "", way).with_career(career.service, ""), way
    )
