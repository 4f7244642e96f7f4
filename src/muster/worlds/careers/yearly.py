"""Turning careers that are served term by term into those of Books 4 and 5 (ruling Y1)."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from msgspec import structs

from muster.chargen.model import TABLES, Career, CareerBook, Requirement
from muster.chargen.mustering_out import SENIOR_DM, SENIOR_RANK
from muster.chargen.year_model import (
    COMMAND,
    STAFF,
    Arm,
    Column,
    FirstYear,
    Navy,
    SkillTable,
    YearCareer,
)
from muster.rules.characters import MAX_RANK
from muster.worlds.careers.dms import dm_range
from muster.worlds.careers.keys import Key
from muster.worlds.careers.naming import all_of, one_of, where_to_add
from muster.worlds.careers.notation import NAVIES
from muster.worlds.careers.tables import check_reach
from muster.worlds.careers.year_branches import resolve_arms
from muster.worlds.careers.year_schools import resolve_duty, resolve_schooling
from muster.worlds.careers.year_tables import YearTables, column, totals
from muster.worlds.problems import Advice, with_example

# What Books 4 and 5 call a branch's own table. Their schools name it so, whatever a world does.
_BRANCH_TABLES = ("MOS", "Branch")
_KINDS_IN_WORDS = {
    "personal": "Personal development",
    "service": "Service skills",
    "advanced": "Advanced training",
    "education": "Higher education",
}


def with_years(book: CareerBook, root: Key, names: Iterable[str]) -> CareerBook:
    """Return `book` with the careers in `names` served year by year.

    `book` is resolved from `root`, in which each of those careers has a whole `yearly` section. Use
    the result only if `root.findings` has no problems.
    """
    tables = YearTables(root, book.skills, root["tech_level"].value, root["navy"].text().lower())
    careers = dict(book.careers)
    for name in names:
        key = root["careers"][name]
        service = book.spellings.get(key["name"].name(), "")
        if service in careers:
            yearly = key["yearly"]
            own = tables.for_career(yearly["cascades"], bool(yearly["navies"].value))
            careers[service] = _career(careers[service], key, yearly, own, root)
    return structs.replace(book, careers=careers)


def _career(career: Career, outer: Key, key: Key, tables: YearTables, root: Key) -> YearCareer:
    titles, ranks = _officers(key)
    if not career.grades:
        advice = with_example("Year by year, the enlisted need titles", 'grades = "Private, …"')
        outer["grades"].report(advice=advice)
    if max(ranks, default=0) >= SENIOR_RANK:
        check_reach(outer["benefits"], career.benefits, SENIOR_DM.value)
    arms = resolve_arms(key, outer, career.branches, tables)
    branches = [name for name in arms if name]
    branch_table = key["branch_table"].name()
    skill_tables = _skill_tables(key, arms.values(), branch_table, tables)
    called = {table.table.name: name for name, table in skill_tables.items()}
    rolled = bool(key["branch_roll"].value)
    branch_dms = tables.listed_dms(key["branch_dms"]) if rolled else ()
    special_dms = (
        tables.listed_dms(key["special_dms"]),
        tables.listed_dms(key["officer_special_dms"]),
    )
    schools = key["schools"].parts()
    enlisted, officers = (
        column([key[name]], totals(1, dms), schools, "school", where_to_add(key["schools"]))
        for name, dms in zip(("special", "officer_special"), special_dms, strict=True)
    )
    on_the_branch = dict.fromkeys((*_BRANCH_TABLES, branch_table), branch_table)
    schooling = key["schooling"].parts()
    general = any(arm.general for arm in arms.values())
    frame: dict[str, Any] = {field: getattr(career, field) for field in Career.__struct_fields__}
    frame |= {"reenlistment": tables.required(key["reenlistment"]), "branches": arms}
    resolved = YearCareer(
        **frame,
        officer_grades=titles,
        ranks=ranks,
        schooling={
            name: resolve_schooling(name, each, tables, schooling, branches, len(titles))
            for name, each in schooling.items()
        },
        navies=_navies(outer, career, len(titles), tables, root),
        branch_rolls=_branch_rolls(key, totals(1, branch_dms), branches) if rolled else None,
        branch_dms=branch_dms,
        chooses_branch=tables.conditions(key["chooses_branch"]) if rolled else (),
        first_year=_first_year(key["first_year"], tables, called),
        general_dms=tables.listed_dms(key["general_dms"]) if general else (),
        command_dm=key["command_dm"].number() if general else 0,
        enlisted_unit_dms=tables.listed_dms(key["enlisted_unit_dms"]),
        survival_trade=key["survival_trade"].number(),
        retention=key["retention"].number(),
        wound_award=key["wound_award"].line(),
        combat_ribbon=key["combat_ribbon"].line(),
        command_ribbon=key["command_ribbon"].line(),
        branch_table=branch_table,
        tables=skill_tables,
        special=(enlisted, officers),
        special_dms=special_dms,
        duties={
            name: resolve_duty(name, each, tables, on_the_branch | called, branches, rolled)
            for name, each in schools.items()
            if name in (*enlisted.rows, *officers.rows)
        },
        instructors_return=key["instructors_return"].flag(),
        officers_transfer=key["officers_transfer"].flag(),
    )
    if not key.findings.problems:
        _check_routes(key, resolved)
    return resolved


def _officers(key: Key) -> tuple[tuple[str, ...], tuple[int, ...]]:
    titles, ranks = key["officer_grades"].texts(), key["ranks"].texts()
    if not titles:
        key["officer_grades"].report('List the officers\' titles, like "Lieutenant, Captain".')
    if len(ranks) < len(titles) or not set(ranks) <= set(map(str, range(1, MAX_RANK + 1))):
        key["ranks"].reject(
            f"Give a Book 1 rank from 1 to {MAX_RANK} for each of the {len(titles)} officer grades."
        )
        return tuple(titles), (1,) * len(titles)
    if len(ranks) > len(titles) and key["ranks"].written and not key["officer_grades"].unreadable:
        key["ranks"].lint(f"There are only {len(titles)} officer grades. Give one rank for each.")
    return tuple(titles), tuple(map(int, ranks[: len(titles)]))


def _navies(
    outer: Key, career: Career, top_grade: int, tables: YearTables, root: Key
) -> dict[str, Navy]:
    """Read the kinds of navy. A world that names its kind has only that one."""
    navies = {}
    for typed, key in outer["yearly"]["navies"].parts().items():
        kind = one_of(key, typed, NAVIES, "kind of navy") or NAVIES[-1]
        if root["navy"].written:
            exists = kind == root["navy"].text().lower()
        else:
            exists = root["tech_level"].value >= key["tech_level"].number()
        if not exists:
            continue
        needs = tables.required(key["enlistment"])
        if outer["enlistment"].written and not key["enlistment"].written:
            needs = career.enlistment
        elif "," not in str(key["enlistment"].value):
            needs = Requirement(needs.target, career.enlistment.dms)
        name = f"{kind.title()} Navy" if career.name == "Navy" else career.name
        name = f"{career.name} ({kind})" if name in navies else name
        highest = min(key["highest_grade"].number(), top_grade)
        navies[name] = Navy(name, key["description"].text(), NAVIES.index(kind), needs, highest)
    return navies


def _branch_rolls(key: Key, reach: range, branches: Collection[str]) -> tuple[Column, Column]:
    enlisted, officers = key["branch_roll"], key["officer_branch_roll"]
    officers = officers if officers.value else enlisted
    how = "Name an open one, or let everyone choose"
    advice = Advice(f"{how} with: branch_roll = false", f"{how}.")
    return (
        column([enlisted], reach, branches, "open branch", advice),
        column([officers], reach, branches, "open branch", advice),
    )


def _first_year(key: Key, tables: YearTables, called: Mapping[str, str]) -> FirstYear:
    names = all_of(key["officer_tables"], called, "skill table")
    return FirstYear(
        gives=tables.entries(key["gives"]),
        rolls=key["rolls"].number(),
        officer_tables=tuple(called[name] for name in names),
        stories=key["story"].stories(),
    )


def _skill_tables(
    section: Key, arms: Iterable[Arm], branch_table: str, tables: YearTables
) -> dict[str, SkillTable]:
    """Read the tables, by the names that players see. A world's own are secret (ruling Y6)."""
    assignments = list(dict.fromkeys(name for arm in arms for name in arm.postings))
    resolved: dict[str, SkillTable] = {}
    for name, key in section["tables"].parts().items():
        holder = key["open_to"].line()
        grade = re.fullmatch(r"(?i)E(\d{1,2})\+", holder)
        post = {COMMAND.lower(): COMMAND, STAFF.lower(): STAFF}.get(holder.lower())
        if not (grade or post or holder.lower() in ("", "anyone")):
            key["open_to"].report('Write "anyone", "command", "staff", or a grade like "E3+".')
        during = all_of(key["during"], assignments, "assignment")
        during = during if key["during"].value else assignments
        kind = one_of(key["kind"], key["kind"].text() or "advanced", TABLES, "kind") or "advanced"
        called = key["called"].line() or (_KINDS_IN_WORDS[kind] if key["called"] else name)
        if called in (branch_table, *resolved):
            called += f" {len(resolved) + 1}"
        resolved[called] = SkillTable(
            table=tables.skill_table(key, name),
            kind=kind,
            least_grade=int(grade[1]) if grade else 0,
            post=post,
            during=frozenset(during) - set(all_of(key["except_during"], assignments, "assignment")),
        )
    return resolved


def _check_routes(key: Key, career: YearCareer) -> None:
    """Check that every recruit has a branch to join, and that no roll repeats for ever."""
    arms = career.branches.values()
    for kind in [navy.kind for navy in career.navies.values()] or [0]:
        if not any(arm.open_to == "anyone" and kind in (arm.navies or {kind}) for arm in arms):
            advice = Advice('Give one of them: open_to = "anyone"', "Open one to anyone.")
            key["branches"].report("No branch is open to every new recruit.", advice)
    opened = {duty.opens for duty in career.duties.values()}
    low, high = dm_range(career.enlisted_unit_dms)
    for name, arm in career.branches.items():
        own = key["branches"][name or "-"]
        if arm.open_to == "graduates" and name not in opened and own["open_to"].written:
            advice = Advice(f'Give one of them: opens = "{name}"', "Have one open this branch.")
            own["open_to"].lint("No school leads here.", advice)
        for dm in {0, *range(low, high + 1)}:
            if not any(arm.unit.at(total + dm) in arm.postings for total in range(2, 13)):
                (own["unit"] or key["unit"]).report(
                    "For some recruits, every roll would give Special. Add an assignment."
                )
