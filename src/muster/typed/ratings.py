"""Finds skills by their typed names, and collects the ratings of one sheet."""

import re
from collections.abc import Callable
from functools import lru_cache

from muster.rules.errors import MusterError
from muster.rules.ratings import Rating, parse_rating
from muster.rules.skills import SkillList
from muster.rules.spelling import nearest, squash
from muster.standard.data_files import shipped
from muster.typed.punctuation import is_quoted, literal, shown

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_parsed = lru_cache(1024)(parse_rating)


def find_skill(typed: str, skills: SkillList) -> str | None:
    return _found(typed, skills)[0]


def is_misspelt(typed: str, skills: SkillList) -> bool:
    near = (each for each in skills.spellings if each[0] == typed[0].lower())
    return len(typed) > 4 and bool(nearest(typed, near, 0.8))


def _found(typed: str, skills: SkillList) -> tuple[str | None, bool]:
    """Return the skill, and whether a speciality is left over. `Blade (Foil)` is just Foil."""
    if is_quoted(typed):
        return (name if skills.find(name := literal(typed)) == name else None), False
    if skill := skills.find(typed):
        return skill, False
    short = shipped("sheets")["abbreviations"]
    typed = _WORD.sub(lambda word: short.get(word[0].lower(), word[0]), typed)
    parts = re.split(r"[ (]", typed, maxsplit=3)
    for at in range(1, len(parts)):
        parent = "".join(parts[:at])
        cascade = skills.find(f"{parent} Combat") or skills.find(parent)
        if cascade in skills.cascades and (member := skills.find("".join(parts[at:]))):
            return member, False
    general = re.fullmatch(r"([^(\[]+)[(\[][^()\d]+[)\]]", typed)
    skill = skills.find(typed)
    return (skills.find(general[1]), True) if general and not skill else (skill, False)


class Ratings:
    """One sheet's ratings. `warn` takes each warning; `suggest` finds the nearest known skill."""

    def __init__(
        self, skills: SkillList, warn: Callable[[str], None], suggest: Callable[[str], str | None]
    ) -> None:
        self._skills, self._warn, self._suggest = skills, warn, suggest
        self._spelt: dict[tuple[str, str], dict[str, Rating]] = {}  # By skill and column.
        self._unknown: dict[str, str] = {}
        self.held: dict[str, Rating] = {}

    def add(self, typed: str, level: str, exact: bool, column: str = "") -> bool:
        """Add a skill, and return whether a speciality is left over to be noted."""
        known, special = _found(typed, self._skills)
        special = special and bool(known or not exact)  # An exact unknown name stays whole.
        skill = known or self._keep_unknown(re.split(r"[(\[]", typed)[0] if special else typed)
        rating, held = _parsed(level, skill), self.held.get(skill)
        if held is None:
            self.held[skill], self._spelt[skill, column] = rating, {squash(typed): rating}
            if special and skill in self._skills.cascades:
                self._warn(f"{shown(typed)} names no known skill, and is read as {skill}.")
        elif special:
            self.held[skill] = max(rating, held, key=lambda each: each.total_points)
        else:  # Another column of a roster may repeat a skill, but does not add to it.
            self._repeat(skill, rating, typed, self._spelt.get((skill, column), {}))
        return special

    def _keep_unknown(self, typed: str) -> str:
        skill = literal(typed)
        if not is_quoted(typed):
            skill = self._unknown.setdefault(squash(skill), skill)
        if not skill.strip():
            raise MusterError("A level has no skill before it.")
        guess = self._suggest(skill)
        advice = f" Did you mean {guess}?" if guess else ""
        self._warn(f"{shown(skill)} is not a known skill, and is kept as typed.{advice}")
        return skill

    def _repeat(self, skill: str, rating: Rating, typed: str, spelt: dict[str, Rating]) -> None:
        """Handle a repeated skill. Generators may use two spellings, and then the levels add up."""
        held = self.held[skill]
        both, levels = f"{skill}-{held} and {typed}-{rating}", (held.level or 0, rating.level or 0)
        if spelt and squash(typed) not in spelt and [held, rating] == list(map(Rating, levels)):
            spelt[squash(typed)], self.held[skill] = rating, _parsed(str(sum(levels)), skill)
            self._warn(f"{both} are one skill, and are added up as {skill}-{self.held[skill]}.")
        elif spelt.get(squash(typed), held) == rating:
            self._warn(f"{skill}-{rating} is listed twice, and is counted once.")
        else:
            advice = "Keep one, or name the character who has the other."
            raise MusterError(f"{both} are the same skill. {advice}")
