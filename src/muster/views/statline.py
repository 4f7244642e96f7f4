"""The classic stat line."""

from collections import Counter
from collections.abc import Iterable, Mapping

from muster.rules.characters import Character
from muster.rules.ratings import Rating


def credits(amount: int) -> str:
    return f"{'-' * (amount < 0)}Cr{abs(amount):,}"


def skill_list(skills: Mapping[str, Rating]) -> str:
    return ", ".join(f"{skill}-{skills[skill]}" for skill in sorted(skills))


def benefit_list(benefits: Iterable[str]) -> str:
    return ", ".join(f"{item} x{n}" if n > 1 else item for item, n in Counter(benefits).items())


def stat_line(character: Character) -> str:
    age = None if character.age is None else f"Age {character.age}"
    head = "  ".join(filter(None, (character.full_name, character.upp, age)))
    return f"{head}\nSkills: {skill_list(character.skills)}"
