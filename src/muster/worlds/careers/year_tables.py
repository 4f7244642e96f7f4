"""Resolving the kinds of cell that a `yearly` section is made of."""

import re
from collections.abc import Collection, Sequence
from copy import copy

from msgspec import structs

from muster.chargen.model import Dm, Requirement, Table
from muster.chargen.year_model import Column
from muster.rules.spelling import same_name, squash
from muster.worlds.careers.dms import dm_range
from muster.worlds.careers.keys import Key
from muster.worlds.careers.naming import one_of
from muster.worlds.careers.tables import Tables
from muster.worlds.problems import NO_ADVICE, Advice, with_example


class YearTables(Tables):
    """Tables for a yearly career, which may have several navies and its own cascades."""

    def for_career(self, cascades: Key, has_navies: bool) -> "YearTables":
        own = {}
        for typed, key in cascades.items():
            if cascade := one_of(key, typed, self.skills.cascades, "cascade"):
                own[cascade] = tuple(skill for entry in self.entries(key) for skill in entry.skills)
                if not own[cascade]:
                    key.report("List the skills that this cascade offers.")
        tables = copy(self)
        tables.skills = structs.replace(self.skills, cascades=self.skills.cascades | own)
        navy = None if has_navies else self._setting.navy
        tables._setting = structs.replace(self._setting, skills=tables.skills, navy=navy)
        return tables

    def for_branch(self, table: Table) -> "YearTables":
        tables = copy(self)
        skills = frozenset(skill for entry in table.rows for skill in entry.skills)
        tables._setting = structs.replace(self._setting, branch_skills=skills)
        return tables

    def conditions(self, key: Key) -> tuple[Dm, ...]:
        """Read conditions like `Soc 9+`, each as a DM that applies to those who meet it."""
        return self.dms(key, [f"+1 if {text}" for text in key.texts()])

    def throw(self, key: Key, dms: Sequence[Dm] = ()) -> Requirement | None:
        """Read a throw. `auto` and `none` give None. Brackets, as in `(6+)`, are ignored here."""
        key.mark_read()
        if squash(str(key.value)) in ("auto", "none"):
            return None
        text = re.sub(r"^\s*\((.*?)\)", r"\1", key.value) if is_bracketed(key) else key.value
        needs = self.requirement(key.with_value(text))
        return needs and Requirement(needs.target, (*dms, *needs.dms))

    def required(self, key: Key) -> Requirement:
        if not (needs := self.throw(key)):
            key.report("This throw is needed. To make it certain, set it to 2.")
        return needs or Requirement(0)

    def branch_table(self, key: Key, name: str) -> Table:
        """Read a branch's `service` table, which is written out or named."""
        if isinstance(key.value, str) and "," not in key.value:
            name, key = self._named_key(key.value) or (name, key)
        return self._written_out(key, name)

    def skill_table(self, key: Key, name: str) -> Table:
        """Read a skill table. Missing rows or DMs come from the one of that name under [tables].

        If the world has rewritten that table, it also replaces rows and DMs inherited here.
        """
        _, shared = self._named_key(name) or self._named_key(key["like"].text()) or (name, key)
        parts = shared.value if isinstance(shared.value, dict) else {"rows": shared.value}
        rewritten = shared is not key and shared.written
        own = {
            part: key[part].value
            for part in ("rows", "dms")
            if key[part] and (key[part].written or not rewritten)
        }
        cells = {part: parts[part] for part in ("rows", "dms") if part in parts} | own
        if "rows" not in cells:
            key["rows"].reject(
                f"There is no table called {name}.", with_example("Give its rows", 'rows = "…"')
            )
        return self._written_out(key.with_value(cells), name)

    def _named_key(self, typed: str) -> tuple[str, Key] | None:
        self._used.add(("tables", squash(typed)))
        named = self._root["tables"]
        return (name, named[name]) if (name := same_name(typed, named.value)) else None


def is_bracketed(key: Key) -> bool:
    return isinstance(key.value, str) and key.value.lstrip().startswith("(")


def totals(dice: int, dms: tuple[Dm, ...], lowest: int = 0) -> range:
    """Return every total that a roll can come to, with these DMs or without them."""
    ends = [0, lowest, *dm_range(dms)]
    return range(dice + min(ends), 6 * dice + max(ends) + 1)


def column(
    keys: Sequence[Key], reach: range, known: Collection[str], what: str, new: Advice = NO_ADVICE
) -> Column:
    """Read a table of names by dice total. Each row comes from the first of `keys` to have it."""
    assert keys[0].field
    dice, names = keys[0].field.dice, set(map(squash, known))
    cells: dict[int, Key] = {}
    for key in reversed(keys):
        for typed, cell in key.items():
            if not re.fullmatch(r"0|-?[1-9][0-9]?", typed):
                advice = with_example("A row's key is the total of the dice", f"{3 * dice} = …")
                cell.reject(advice=advice)
            elif int(typed) in reach:
                cells[int(typed)] = cell
    unreadable = any(key.unreadable or key.has_unreadable_parts for key in keys)
    # An inherited row is dropped if the world has removed what it names.
    rows = {
        total: one_of(cell, cell.text(), known, what, new)
        for total, cell in cells.items()
        if cell.value is not False and cell.value != ""
        if cell.written or squash(str(cell.value)) in names
    }
    needed = range(min(dice, *rows, dice), max(6 * dice, *rows, dice) + 1)
    if not unreadable and (gaps := [str(total) for total in needed if total not in rows]):
        example = next(filter(None, (*rows.values(), *known)), "")
        max(keys, key=lambda key: (key.written, bool(key))).report(
            f"Nothing is given for a roll of {', '.join(gaps)}.",
            with_example(
                f"Every total from {needed[0]} to {needed[-1]} needs a row",
                f'{gaps[0]} = "{example}"',
            ),
        )
    return Column(needed[0], tuple(filter(None, map(rows.get, needed))))
