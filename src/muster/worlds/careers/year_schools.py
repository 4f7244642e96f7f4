"""Resolving the schools of a `yearly` section: special duties, and those before enlistment."""

import re
from collections.abc import Collection, Mapping
from typing import get_args

from muster.chargen.model import Table
from muster.chargen.year_model import (
    COMMISSIONED_HONORS,
    HONORS,
    CrossTraining,
    Schooling,
    SpecialDuty,
)
from muster.worlds.careers.keys import Key
from muster.worlds.careers.naming import all_of, one_of
from muster.worlds.careers.tables import check_reach
from muster.worlds.careers.year_tables import YearTables
from muster.worlds.problems import with_example


def resolve_duty(
    name: str,
    key: Key,
    tables: YearTables,
    skill_tables: Mapping[str, str],
    branches: Collection[str],
    has_branch_roll: bool,
) -> SpecialDuty:
    """Resolve a special duty. `skill_tables` maps a file's names to those that players see."""
    table = Table(name, tables.entries(key["rows"])) if key["rows"].value else None
    chosen_dm = key["chosen_dm"].number() if table else 0
    if table:
        check_reach(key["rows"], table, chosen_dm, spare_rows=key["chosen_dm"].unreadable)
    skills = tables.entries(key["skills"])
    each = key["each"].number() if skills else 0
    way = _cross_training(key["cross_training"], has_branch_roll)
    duty = SpecialDuty(
        name=name,
        description=key["description"].text(),
        stories=key["story"].stories(),
        instructor=key["instructor"].number() if skills or table else 0,
        gives=tables.entries(key["gives"]),
        skills=skills,
        each=each,
        table=table,
        chosen_dm=chosen_dm,
        rolls=tuple(
            skill_tables[name] for name in all_of(key["rolls"], skill_tables, "skill table")
        ),
        cross_training=way,
        opens=_branch(key["opens"], branches),
        commission=key["commission"].flag(),
        age_limit=key["age_limit"].number() if key["age_limit"].value else None,
        attache=key["attache"].number(),
    )
    effects = (duty.gives, duty.syllabus, duty.rolls, way, duty.opens, duty.commission)
    if key.written and not (any(effects) or duty.attache or key.has_unreadable_parts):
        advice = with_example("Give it something", 'skills = "Recon, Survival"')
        key.lint("This school does nothing.", advice)
    return duty


def resolve_schooling(
    name: str,
    key: Key,
    tables: YearTables,
    known: Collection[str],
    branches: Collection[str],
    top_grade: int,
) -> Schooling:
    qualifications = [HONORS, COMMISSIONED_HONORS, *known]
    die, education = _education(key["education"])
    skills = tables.entries(key["skills"])
    each = key["each"].number() if skills else 0
    honors, grade = tables.throw(key["honors"]), key["grade"].number()
    if 0 < top_grade < grade and key["grade"].written:
        key["grade"].report(f"There are only {top_grade} officer grades. Give a lower one.")
    return Schooling(
        name=name,
        description=key["description"].text(),
        open_to=tables.conditions(key["open_to"]),
        after=frozenset(all_of(key["after"], qualifications, "qualification")),
        admits=frozenset(all_of(key["admits"], qualifications, "qualification")),
        admission=tables.required(key["admission"]),
        success=tables.required(key["success"]),
        notc=tables.throw(key["notc"]),
        education_die=die,
        education=education,
        education_dms=tables.listed_dms(key["education_dms"]) if die else (),
        honors=honors,
        gives=tables.entries(key["gives"]),
        skills=skills,
        each=each,
        honors_give=tables.entries(key["honors_give"]) if honors else (),
        grade=min(grade, top_grade),
        branch=_branch(key["branch"], branches),
        enlists=key["enlists"].flag(),
        years=key["years"].number(),
    )


def _cross_training(key: Key, has_branch_roll: bool) -> CrossTraining | None:
    ways: tuple[CrossTraining, ...] = get_args(CrossTraining)
    way = one_of(key, key.line(), ways, "cross-training") if key.line() else None
    if way == "year" and not has_branch_roll:
        if key.written:
            key.report('A year with another branch needs a branch roll. Without one, write "roll".')
        return "roll"
    return way


def _branch(key: Key, branches: Collection[str]) -> str | None:
    """Read a branch's name. An inherited one is dropped if the world has closed that branch."""
    name = key.line()
    if not name or not (key.written or name in branches):
        return None
    return one_of(key, name, branches, "open branch")


def _education(key: Key) -> tuple[bool, int]:
    key.mark_read()
    match = re.fullmatch(r"(?i)(1D)([-+]\d)?|(\d)", str(key.value or 0).replace(" ", ""))
    if not match:
        key.reject('Write the gain in Edu as a number, like 1, or with a die, like "1D-2".')
        return False, 0
    return bool(match[1]), int(match[2] or match[3] or 0)
