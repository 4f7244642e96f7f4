"""Resolving the tables, throws and schools of a career document."""

import re
from collections.abc import Callable, Sequence
from typing import get_args

from muster.chargen.careers import (
    GRADE,
    RANK,
    TERM,
    Dm,
    Entry,
    Requirement,
    School,
    SchoolRoll,
    Table,
    applying,
)
from muster.packs.careers.keys import Key
from muster.packs.careers.notation import parse_dms, parse_entry
from muster.rules.characters import MAX_CHARACTERISTIC
from muster.rules.dice import total_dm
from muster.rules.skills import SkillList
from muster.rules.spelling import hint, squash


class Tables:
    """Holds what every career in a document shares: its skills, named tables and schools."""

    def __init__(self, root: Key, skills: SkillList, tech_level: int, navy: str) -> None:
        self.skills = skills
        self._setting = (tech_level, navy)
        self._named = {
            squash(name): self._written_out(key, name) for name, key in root["tables"].items()
        }
        self._schools = {
            squash(name): self._school(key, name) for name, key in root["schools"].items()
        }

    def entries(
        self, key: Key, parse: Callable[[str, SkillList], Entry] = parse_entry
    ) -> tuple[Entry, ...]:
        return tuple(
            key.parse(text, lambda text: parse(text, self.skills)) or Entry(text)
            for text in key.texts()
        )

    def requirement(self, key: Key) -> Requirement | None:
        """`8`, `"8+, +1 if Int 8+"`, `"8+, no DMs"`, or `false` for no such throw."""
        if not key or key.value is False:
            return None
        target, *dms = (part.strip() for part in str(key.value).split(","))
        if not re.fullmatch(r"\d{1,2}\+?", target):
            key.report('Write a target, like 7, or one with DMs, like "7+, +2 if End 9+".')
            return Requirement(0)
        stated = [dm for dm in dms if squash(dm) not in ("nodm", "nodms")]
        return Requirement(int(target.rstrip("+")), self._dms(key, stated))

    def choices(self, key: Key, name: str) -> list[Table]:
        """The table written here, or those named here: `NCO`, `Command or Staff`."""
        if not isinstance(key.value, str) or "," in key.value:
            return [self._written_out(key, name)]
        found = []
        for typed in key.value.split(" or "):
            if squash(typed) not in self._named:
                names = [table.name for table in self._named.values()]
                key.report(
                    f"List the rows, or name a table; '{typed}' is none. {hint(typed, names)}"
                )
            found.append(self._named.get(squash(typed), Table(typed, (Entry(""),) * 6)))
        return found

    def special(self, key: Key) -> tuple[School, ...]:
        typed = key.texts()
        if len(typed) not in (0, 6):
            key.report(f"List six schools, one for each face of the die, not {len(typed)}.")
        for name in typed:
            if squash(name) not in self._schools:
                advice = hint(name, [school.name for school in self._schools.values()])
                key.report(f"Unknown school '{name}'; new ones go under [schools]. {advice}")
        return tuple(self._schools.get(squash(name), School(name)) for name in typed)

    def _dms(self, key: Key, texts: list[str]) -> tuple[Dm, ...]:
        return key.parse("", lambda _: parse_dms(texts, *self._setting)) or ()

    def _written_out(self, key: Key, name: str) -> Table:
        if isinstance(key.value, dict):
            key.allow(["rows", "dms"])
            table = Table(name, self.entries(key["rows"]), self._dms(key, key["dms"].texts()))
        else:
            table = Table(name, self.entries(key))
        check_reach(key, table, *_dm_range(table.dms))
        return table

    def _school(self, key: Key, name: str) -> School:
        if not isinstance(key.value, dict):
            school = School(name, self.entries(key))
        else:
            key.allow(["skills", "roll", "story"])
            typed, rolls = key["roll"].text(), get_args(SchoolRoll)
            roll = next((roll for roll in rolls if roll == typed), None)
            if typed and not roll:
                key["roll"].report(f"A school cannot roll on '{typed}'. {hint(typed, rolls)}")
            school = School(name, self.entries(key["skills"]), roll, key["story"].text())
        if bool(school.offers) == bool(key["roll"]):
            key.report("A school needs either its skills or a roll, and not both.")
        return school


def check_reach(key: Key, table: Table, lowest_dm: int, highest_dm: int) -> None:
    """No die and DM may run off either end of a table."""
    if lowest_dm < 0:
        key.report(
            f"A DM of {lowest_dm} can run off the top of this table. "
            "Reorder the rows so that only positive DMs are needed."
        )
    if (missing := 6 + highest_dm - len(table.rows)) > 0:
        reach = f"A DM of +{highest_dm} can reach" if highest_dm else "The die can reach"
        key.report(
            f"{reach} row {6 + highest_dm}, but the table has {len(table.rows)}. "
            f"Add {missing} more."
        )


def _dm_range(dms: Sequence[Dm]) -> tuple[int, int]:
    """The least and the most that these DMs can add up to, for anyone."""

    def totals(fact: int, values: Sequence[int]) -> list[int]:
        own = [dm for dm in dms if dm.fact == fact]
        turns = {min(max(dm.low, values[0]), values[-1]) for dm in own} | {values[0]}
        return [total_dm(applying(own, [value] * (TERM + 1))) for value in turns]

    groups = [totals(fact, range(1, MAX_CHARACTERISTIC + 1)) for fact in range(RANK)]
    groups.append(totals(TERM, range(1, 100)))
    # Nobody has both an officer's rank and an enlisted grade.
    groups.append(totals(RANK, range(1, 7)) + totals(GRADE, range(2, 100)))
    return sum(map(min, groups)), sum(map(max, groups))
