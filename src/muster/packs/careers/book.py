"""Resolving a whole career document, and the standard careers."""

from functools import cache

import msgspec

from muster.chargen.careers import Benefit, CareerBook
from muster.packs.careers.career import resolve_career
from muster.packs.careers.keys import Key, Problem
from muster.packs.careers.notation import NAVIES
from muster.packs.careers.overlay import Document, overlay
from muster.packs.careers.tables import Tables
from muster.packs.files import shipped
from muster.packs.skills import standard_skills
from muster.rules.aging import AgingTable, Save
from muster.rules.characters import find_characteristic
from muster.rules.errors import MusterError
from muster.rules.skills import SkillList, parse_rarity
from muster.rules.spelling import hint, look_up, squash

MAX_TECH_LEVEL = 33


@cache
def standard_document(tables: str) -> Document:
    """Book 1 as plain TOML, with the broad tables laid over it if `tables` is "broad"."""
    if tables == "book1":
        return shipped("book1")
    return overlay(standard_document("book1"), Key(shipped("broad"), "", []))


@cache
def standard_careers(tables: str = "broad") -> CareerBook:
    problems: list[Problem] = []
    book = resolve_book(Key(standard_document(tables), "", problems), standard_skills())
    assert not problems, problems
    return book


@cache
def standard_aging() -> AgingTable:
    return AgingTable(
        {
            int(age): tuple(Save(find_characteristic(name), *save) for name, save in saves.items())
            for age, saves in standard_document("book1")["aging"].items()
        }
    )


def resolve_book(root: Key, skills: SkillList) -> CareerBook:
    """The result is only fit for use if no problem has been added to `root.problems`."""
    added = {name: key.parse(key.text(), parse_rarity) for name, key in root["skills"].items()}
    skills = skills.with_rarities({name: rarity or "common" for name, rarity in added.items()})
    navy = root["navy"].text().lower() or "imperial"
    if navy not in NAVIES:
        root["navy"].report(f"There is no such kind of navy. {hint(navy, NAVIES)}")
        navy = "imperial"
    tables = Tables(root, skills, root["tech_level"].number(0, MAX_TECH_LEVEL), navy)

    standard = standard_document("book1")["careers"]
    careers = {}
    spellings: dict[str, str] = {}
    for name, key in root["careers"].items():
        career = resolve_career(key, standard[name]["name"] if name in standard else None, tables)
        taken = {squash(spelling) for spelling in spellings}
        if taken & {squash(career.name), squash(career.service)}:
            key["name"].report(f"Another career is already called {career.name}.")
        spellings |= {name: career.service, career.service: career.service}
        spellings[career.name] = career.service
        if not key["closed"].flag():
            careers[career.service] = career

    return CareerBook(
        careers=careers,
        spellings={name: service for name, service in spellings.items() if name not in standard},
        draft=_draft(root["draft"], spellings, list(careers)),
        skills=skills,
        aging=standard_aging(),
        titles={int(soc): tuple(key.texts()) for soc, key in root["titles"].items()},
        benefits={name: _benefit(key, skills) for name, key in root["benefits"].items()},
    )


def _draft(key: Key, spellings: dict[str, str], open_services: list[str]) -> tuple[str, ...]:
    typed = key.texts()
    if len(typed) != 6:
        key.report(f"List six careers, one for each face of the die, not {len(typed)}.")
    draft = [key.parse(name, lambda name: look_up(name, spellings, "career")) for name in typed]
    for service in draft:
        if service and service not in open_services:
            example = ", ".join((open_services * 6)[:6])
            key.report(
                f"The draft can send people into {service}, which is closed. "
                f'Rewrite it at the top of the file, like: draft = "{example}"'
            )
    return tuple(filter(None, draft))


def _benefit(key: Key, skills: SkillList) -> Benefit:
    try:
        benefit = msgspec.convert(key.value, Benefit)
        if benefit.weapons and benefit.weapons not in skills.cascades:
            raise MusterError(
                f"weapons must be a cascade. {hint(benefit.weapons, skills.cascades)}"
            )
    except ValueError as error:  # msgspec's errors are ValueErrors too.
        key.report(f"{error} (the keys are once, weapons, mortgage and repaid)")
        return Benefit()
    return benefit
