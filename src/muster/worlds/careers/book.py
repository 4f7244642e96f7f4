"""Resolving a whole career document, and the standard careers."""

import re
from functools import cache, partial

from muster.chargen.model import Career, CareerBook
from muster.rules.aging import AgingTable, Save
from muster.rules.characters import CHARACTERISTICS, FULL_NAMES, find_characteristic
from muster.rules.skills import Rarity, SkillList, parse_rarity
from muster.rules.spelling import hint, look_up, same_name, squash
from muster.standard.editions import EDITION, edition_data
from muster.standard.skills import standard_skills
from muster.worlds.careers.career import resolve_career
from muster.worlds.careers.dms import dm_range
from muster.worlds.careers.keys import Findings, Key
from muster.worlds.careers.notation import NAVIES
from muster.worlds.careers.on_request import supplement
from muster.worlds.careers.overlay import Document, overlay
from muster.worlds.careers.tables import Tables
from muster.worlds.problems import Advice

# On a sheet these would be read as a level, or as the start of the next skill.
_NOT_IN_A_SKILL = re.compile(r"[\d,;:=+()\[\]]")
_LOWER_OR_CLOSE = "Lower the target, or close the career"
_NOT_SKILLS = {squash(word) for word in (*CHARACTERISTICS, *FULL_NAMES, "nothing")}


@cache
def standard_document(tables: str, edition: int = EDITION) -> Document:
    """Return Book 1 as plain TOML, with the broad tables over it unless `tables` is "book1"."""
    if tables == "book1":
        book1, more = edition_data("book1", edition), supplement(edition)
        return book1 | {"benefits": book1["benefits"] | more["benefits"], "on_request": more}
    broad = Key(edition_data("broad", edition), Findings())
    return overlay(standard_document("book1", edition), broad)


@cache
def standard_careers(tables: str = "broad", edition: int = EDITION) -> CareerBook:
    if tables == "yearly":
        return _standard_by_year(edition)
    findings = Findings()
    book = resolve_book(Key(standard_document(tables, edition), findings), edition)
    assert not findings.problems, findings.problems
    return book


def _standard_by_year(edition: int) -> CareerBook:
    # Most commands need none of this, and would be slower for reading it.
    from muster.worlds.careers.year_overlay import standard_years
    from muster.worlds.careers.yearly import with_years

    document = standard_document("broad", edition)
    own, years = document["careers"], standard_years(edition)
    careers = own | {name: own[name] | {"yearly": section} for name, section in years.items()}
    root = Key(document | {"careers": careers}, Findings())
    yearly = with_years(standard_careers("broad", edition), root, years)
    assert not root.findings.problems, root.findings.problems
    return yearly


@cache
def standard_aging(edition: int = EDITION) -> AgingTable:
    return AgingTable(
        {
            int(age): tuple(Save(find_characteristic(name), *save) for name, save in saves.items())
            for age, saves in standard_document("book1", edition)["aging"].items()
        }
    )


def resolve_book(root: Key, edition: int) -> CareerBook:
    """Resolve every career. Use the result only if `root.findings` has no problems."""
    navy = root["navy"].text().lower() if root["navy"] else "imperial"
    if navy not in NAVIES:
        root["navy"].report(f"There is no such kind of navy. {hint(navy, NAVIES)}")
        navy = "imperial"
    tech_level = root["tech_level"].number()
    skills = _with_skills(root["skills"], standard_skills(edition))
    tables = Tables(root, skills, tech_level, navy).read_shared()

    inherited = standard_document("book1", edition)["careers"]
    opened = {
        name: old for name, old in supplement(edition)["careers"].items() if root["careers"][name]
    }
    standard = {name: old["name"] for name, old in (inherited | opened).items()}
    spellings = {service: service for service in standard.values()}
    careers: dict[str, tuple[Key, Career]] = {}
    for name, key in root["careers"].items():
        own = standard.get(name)
        career = resolve_career(key, own, tables)
        taken = {squash(spelling) for spelling, service in spellings.items() if service != own}
        if squash(career.name) in taken:
            key["name"].reject(f"Another career is already called {career.name}. Rename one.")
        elif squash(name) in taken:
            key.report(f"Another career is already called {name}. Rename one.")
        spellings.setdefault(career.name, career.service)
        if not own:
            spellings.setdefault(name, career.service)
        if not key["closed"].flag():
            careers.setdefault(career.service, (key, career))

    draft = _draft(root, spellings, list(careers))
    for service, (key, career) in careers.items():
        best = 12 + dm_range(career.enlistment.dms)[1]
        if career.enlistment.target > best and service not in draft and len(draft) == 6:
            key["enlistment"].lint(
                f"Nobody can roll more than {best}, and the draft sends nobody here.",
                Advice(f"{_LOWER_OR_CLOSE} with: closed = true", f"{_LOWER_OR_CLOSE}."),
            )
    return CareerBook(
        careers={service: career for service, (_, career) in careers.items()},
        spellings=spellings,
        draft=draft,
        skills=tables.skills,
        aging=standard_aging(edition),
        titles={int(soc): tuple(key.texts()) for soc, key in root["titles"].items()},
        benefits=tables.benefits,
    )


def _with_skills(section: Key, skills: SkillList) -> SkillList:
    rarities: dict[str, Rarity] = {}
    for typed, key in section.items():
        skill = skills.find(typed) or typed
        rarity = key.parse(key.text(), parse_rarity) or "common"
        if skill in skills.cascades:
            members = ", ".join(skills.cascades[skill])
            key.report(
                f"{skill} is a cascade. Choose another name, or one of its skills: {members}."
            )
            continue
        if _NOT_IN_A_SKILL.search(skill) or squash(skill) in _NOT_SKILLS:
            key.report(
                "On a sheet, this name would look like a level or a characteristic. Rename it."
            )
        elif skill in rarities:
            key.report(f"This is the same as {skill}. Keep one of them.")
        rarities[skill] = rarity
    return skills.with_rarities(rarities)


def _draft(root: Key, spellings: dict[str, str], open_services: list[str]) -> tuple[str, ...]:
    key = root["draft"]
    if not open_services:
        root["careers"].report("Every career is closed. Open at least one.")
    if not open_services or root["careers"].unreadable:
        return ()
    typed = key.texts()
    if len(typed) != 6:
        key.report(f"List six careers, one for each face of the die, not {len(typed)}.")
    for row, name in enumerate(typed, 1):
        if squash(name) in root["on_request"]["careers"].value and not same_name(name, spellings):
            heading = f"Open it with the heading [careers.{squash(name)}]"
            advice = Advice(heading, "Add it as a career first.")
            key.reject(f"{name} is not open here.", advice, row)
    find = partial(look_up, known=spellings, what="career")
    draft = [key.parse(name, find, row) for row, name in enumerate(typed, 1)]
    if closed := [each for each in dict.fromkeys(draft) if each and each not in open_services]:
        spare = open_services[-1]
        example = ", ".join(each if each and each not in closed else spare for each in draft)
        key.report(
            f"The draft sends recruits to a closed career: {', '.join(closed)}.",
            Advice(
                f'Rewrite it at the top of the file, like: draft = "{example}"',
                "Choose an open career in its place.",
            ),
            draft.index(closed[0]) + 1,
        )
    return tuple(filter(None, draft))
