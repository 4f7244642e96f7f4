"""Characters as people type them."""

import re

from msgspec import Struct

from muster.rules.characters import CHARACTERISTICS, Character
from muster.rules.errors import MusterError
from muster.rules.ratings import Rating, levels_as_points, parse_rating
from muster.rules.skills import SkillList

_SKILL = re.compile(r"([^\W\d][^,():\n]*?)[- ](U[.\d]*|\d[.\d]*)\s*(?:[,)\n]|$)")


class Reading(Struct):
    characters: list[Character]
    notices: list[str]


def read_cash(text: str) -> int:
    match = re.fullmatch(r"(?i)([-+]?)(?:cr ?)?(\d{1,15}|\d{1,3}(?:,\d{3}){1,4})", text.strip())
    if not match:
        raise MusterError(f"'{text}' is not an amount of credits.", "text")
    return int(match[1] + match[2].replace(",", ""))


def read_skills(text: str, skills: SkillList) -> tuple[dict[str, Rating], list[str]]:
    found = _SKILL.findall(text)
    return {skills.find(name) or name: parse_rating(level, name) for name, level in found}, []


def read_character(text: str, skills: SkillList) -> tuple[Character, list[str]]:
    upp = re.search(r"\b[0-9A-F]{6}\b", text)
    name, rest = (text[: upp.start()], text[upp.end() :]) if upp else text.partition("(")[::2]
    if not upp and not rest and _SKILL.search(text):
        name, rest = "", text
    ratings, notices = read_skills(rest, skills)
    values: list[int | None] = [int(digit, 16) for digit in upp[0]] if upp else [None] * 6
    for index, short in enumerate(CHARACTERISTICS):
        if short in ratings:
            values[index] = ratings.pop(short).level
    age = ratings.pop("Age", Rating(None)).level
    return Character(name.strip(" ,:") or None, tuple(values), age, skills=ratings), notices


def read_characters(text: str, skills: SkillList, as_points: bool = False) -> Reading:
    characters = [read_character(part, skills)[0] for part in text.split("\n\n") if part.strip()]
    for at, character in enumerate(characters if as_points else ()):
        for skill, rating in character.skills.items():
            characters[at] = characters[at].with_rating(skill, levels_as_points(rating, skill))
    return Reading(characters, [])
