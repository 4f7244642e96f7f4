"""Supplement 4's careers, which are offered beside a book's own and never change it (ruling S1)."""

from functools import cache

from msgspec import structs

from muster.chargen.model import CareerBook
from muster.rules.skills import SkillList
from muster.standard.editions import edition_data
from muster.standard.skills import standard_skills
from muster.worlds.careers.career import resolve_career
from muster.worlds.careers.keys import Findings, Key
from muster.worlds.careers.overlay import Document, singular
from muster.worlds.careers.tables import Tables


@cache
def supplement(edition: int) -> Document:
    """Return Supplement 4's `careers`, written out in full, and `benefits`. Edition 1 had none."""
    if edition == 1:
        return {"careers": {}, "benefits": {}}
    data = edition_data("supplement4", edition)
    careers = {name: data["every_career"] | career for name, career in data["careers"].items()}
    return {"careers": careers, "benefits": data["benefits"]}


def with_on_request(book: CareerBook, edition: int) -> CareerBook:
    """Add Supplement 4 to a book. Any name that the book already uses keeps its meaning."""
    taken = set(map(singular, book.spellings))
    document = supplement(edition)
    root = Key(document, Findings(checking=False))
    skills = _with_later_skills(book.skills, standard_skills(edition))
    # None of these careers depends on the tech level or the kind of navy.
    tables = Tables(root, skills, tech_level=0, navy="imperial").read_shared()
    careers = [
        resolve_career(key, key["name"].text(), tables)
        for name, key in root["careers"].items()
        if singular(name) not in taken
    ]
    given = {row.item for career in book.careers.values() for row in career.benefits.rows}
    benefits = {item: each for item, each in tables.benefits.items() if item not in given}
    return structs.replace(
        book,
        on_request={career.service: career for career in careers},
        skills=skills,
        benefits=benefits | book.benefits,
    )


def _with_later_skills(own: SkillList, later: SkillList) -> SkillList:
    def spelt(skill: str) -> str:
        return own.find(skill) or skill

    cascades = {
        name: tuple(map(spelt, members))
        for name, members in later.cascades.items()
        if not own.find(name)
    }
    rarities = {skill: rarity for skill, rarity in later.rarities.items() if not own.find(skill)}
    spellings = {spelling: spelt(skill) for spelling, skill in later.spellings.items()}
    return SkillList(
        own.rarities | rarities, own.cascades | cascades, own.stand_ins, spellings | own.spellings
    )
