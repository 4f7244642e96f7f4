"""Resolving the tables, throws and schools of a career document."""

import re
from collections.abc import Callable
from typing import Self, TypeVar, get_args

from muster.chargen.model import Benefit, Dm, Requirement, Result, Table
from muster.chargen.term_model import School, SchoolRoll
from muster.rules.errors import MusterError
from muster.rules.skills import SkillList
from muster.rules.spelling import hint, squash
from muster.worlds.careers.dms import Circumstances, dm_range, parse_dms
from muster.worlds.careers.keys import Key
from muster.worlds.careers.naming import one_of, where_to_add
from muster.worlds.careers.notation import UnknownSkillError, parse_benefit, parse_entry
from muster.worlds.problems import DMS_ROW, Advice

Named = TypeVar("Named", Table, School)

MAX_TARGET = 20


class Tables:
    """Holds what every career in a document shares: skills, named tables, schools, items."""

    def __init__(self, root: Key, skills: SkillList, tech_level: int, navy: str) -> None:
        self.skills = skills
        self._setting = Circumstances(self.skills, tech_level, navy)
        self._root = root
        self._used = root.findings.used
        # By path and name, since all of a career's branches read the tables that they share.
        self._choices: dict[tuple[str, str], list[Table]] = {}

    def read_shared(self) -> Self:
        """Read the benefits, named tables and schools, as a term-by-term career needs first."""
        root = self._root
        self.benefits = {name: self._benefit(key) for name, key in root["benefits"].items()}
        self._named = {
            squash(name): self._written_out(key, name) for name, key in root["tables"].items()
        }
        self._schools = {
            squash(name): self._school(key, name) for name, key in root["schools"].items()
        }
        return self

    def entries(
        self, key: Key, parse: Callable[[str, SkillList], Result] = parse_entry
    ) -> tuple[Result, ...]:
        entries = []
        for row, text in enumerate(key.texts(), 1):
            entry = Result(text)
            try:
                entry = parse(text, self.skills)
            except UnknownSkillError as error:
                if not self._root["skills"].unreadable:
                    key.report(str(error), error.advice, row)
            except MusterError as error:
                key.report(str(error), row=row)
            self._used |= {("skills", squash(skill)) for skill in entry.skills}
            entries.append(entry)
        return tuple(entries)

    def benefit_entries(self, key: Key) -> tuple[Result, ...]:
        """Read a benefits table. An item with rules, like Blade, has them however it is spelt."""
        items = {squash(item): Result(item, item=item) for item in self.benefits}
        entries = self.entries(key, parse_benefit)
        self._used |= {("benefits", squash(entry.item)) for entry in entries if entry.item}
        return tuple(items.get(squash(entry.item or ""), entry) for entry in entries)

    def requirement(self, key: Key) -> Requirement | None:
        """Read a throw: `8`, `"8+, +1 if Int 8+"`, `"8+, no DMs"`, or `false` for none."""
        key.mark_read()
        if not key or key.value is False:
            return None
        target, *dms = (" ".join(part.split()) for part in str(key.value).split(","))
        if not re.fullmatch(r"\d{1,2}\+?", target) or int(target.rstrip("+")) > MAX_TARGET:
            how = f"Write a target up to {MAX_TARGET}, like 7"
            key.reject(advice=Advice(f'{how}, or with DMs, like "7+, +2 if End 9+".', f"{how}."))
            return Requirement(0)
        return Requirement(int(target.rstrip("+")), self.dms(key, stated_dms(dms)))

    def choices(self, key: Key, name: str) -> list[Table]:
        """Return the table written here, or those named here: `NCO`, `Command or Staff`."""
        if (key.path, name) not in self._choices:
            self._choices[key.path, name] = self._read_choices(key, name)
        return self._choices[key.path, name]

    def _read_choices(self, key: Key, name: str) -> list[Table]:
        if not isinstance(key.value, str) or "," in key.value:
            return [self._written_out(key, name)]
        names = [key.value] if squash(key.value) in self._named else key.value.split(" or ")
        how = "List the rows with commas between them, or name a table."
        return [
            self._find("tables", self._named, key, typed, Advice(how, how)) or Table(typed, ())
            for typed in names
        ]

    def special(self, key: Key) -> tuple[School, ...]:
        names = key.texts()
        if len(names) not in (0, 6):
            key.report(f"List six schools, one for each face of the die, not {len(names)}.")
        advice = where_to_add(self._root["schools"])
        return tuple(
            self._find("schools", self._schools, key, typed, advice, row) or School(typed)
            for row, typed in enumerate(names, 1)
        )

    def _find(
        self,
        section: str,
        known: dict[str, Named],
        key: Key,
        typed: str,
        advice: Advice,
        row: int = 1,
    ) -> Named | None:
        self._used.add((section, squash(typed)))
        if squash(typed) not in known and not self._root[section].unreadable:
            one_of(key, typed, [each.name for each in known.values()], section[:-1], advice, row)
        return known.get(squash(typed))

    def dms(self, key: Key, texts: list[str]) -> tuple[Dm, ...]:
        try:
            return parse_dms(texts, self._setting)
        except MusterError as error:
            key.reject(str(error), row=DMS_ROW)
            return ()

    def listed_dms(self, key: Key) -> tuple[Dm, ...]:
        return self.dms(key, key.texts())

    def _written_out(self, key: Key, name: str) -> Table:
        rows, dms = key["rows"] if isinstance(key.value, dict) else key, key["dms"]
        table = Table(name, self.entries(rows), self.listed_dms(dms))
        lowest, highest = dm_range(table.dms)
        if lowest < 0:
            dms.report(
                f"A DM of {lowest} can give a total below row 1. "
                "Reorder the rows so that only positive DMs are needed."
            )
        # A DM for another tech level or navy would reach rows that this world's cannot.
        check_reach(rows, table, highest, spare_rows=bool(dms) or dms.unreadable)
        return table

    def _benefit(self, key: Key) -> Benefit:
        key.items()  # It cannot be `false`.
        weapons = tuple(self.skills.find(typed) or typed for typed in key["weapons"].texts())
        for name in weapons:
            if name not in self.skills.cascades:
                advice = hint(name, self.skills.cascades)
                key["weapons"].report(f"This should be a cascade. {advice}")
        mortgage, repaid = (key[years].number() for years in ("mortgage", "repaid"))
        return Benefit(key["once"].flag(), weapons, mortgage, repaid)

    def _school(self, key: Key, name: str) -> School:
        if not isinstance(key.value, dict):
            school = School(name, self.entries(key))
        else:
            typed, rolls = key["roll"].text(), get_args(SchoolRoll)
            roll = next((roll for roll in rolls if roll == typed), None)
            if key["roll"] and not roll:
                key["roll"].reject(f"A school cannot roll on '{typed}'. {hint(typed, rolls)}")
            school = School(name, self.entries(key["skills"]), roll, key["story"].stories())
        if bool(school.offers) == bool(key["roll"]) and not (
            key["skills"].unreadable or key["roll"].unreadable
        ):
            key.report("A school needs either skills or a roll, but not both.")
        return school


def check_reach(key: Key, table: Table, highest_dm: int, spare_rows: bool = False) -> None:
    """Check that a table has exactly one row for each total of the die and its DMs."""
    last, rows = 6 + highest_dm, len(table.rows)
    reach = f"A DM of +{highest_dm} reaches" if highest_dm else "The die reaches"
    if rows < last:
        fault = f"{reach} row {last}, but the table has {rows}. Add {last - rows} more."
        key.report(fault, row=rows + 1)
    elif rows > last and key.written and not spare_rows:
        key.lint(f"{reach} only row {last}, but the table has {rows}. Remove {rows - last}.")


def stated_dms(parts: list[str]) -> list[str]:
    """Return the DMs after a target, without "no DMs", which only blocks inherited ones."""
    return [dm for dm in parts if squash(dm) not in ("", "nodm", "nodms")]
