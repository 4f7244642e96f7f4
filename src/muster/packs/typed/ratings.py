"""The skills of one sheet."""

import re

from muster.packs.typed.punctuation import is_quoted, literal, shown
from muster.packs.typed.report import Report
from muster.rules.errors import MusterError
from muster.rules.ratings import Rating, parse_rating
from muster.rules.skills import SkillList
from muster.rules.spelling import squash


def find_skill(typed: str, skills: SkillList) -> str | None:
    """Also finds the member in `Vehicle (Helicopter)`, `Blade (Foil)` and `Gun Combat Rifle`."""
    if is_quoted(typed):
        name = literal(typed)
        return name if skills.find(name) == name else None
    if skill := skills.find(typed):
        return skill
    parts = re.split(r"[ (]", typed, maxsplit=3)
    for at in range(1, len(parts)):
        parent = "".join(parts[:at])
        cascade = skills.find(f"{parent} Combat") or skills.find(parent)
        if cascade in skills.cascades and (member := skills.find("".join(parts[at:]))):
            return member
    return None


class Ratings:
    def __init__(self, skills: SkillList, report: Report) -> None:
        self._skills = skills
        self._report = report
        self._spelt: dict[str, str] = {}
        self._unknown: dict[str, str] = {}
        self.held: dict[str, Rating] = {}

    def add(self, typed: str, level: str) -> None:
        skill = find_skill(typed, self._skills) or self._keep_unknown(typed)
        rating = parse_rating(level, skill)
        if skill in self.held:
            rating = self._repeated(skill, rating, typed)
        elif members := self._skills.cascades.get(skill):
            self._report.notice(
                f"{skill} is a cascade, and stands in for its members until you choose one: "
                f"{', '.join(members)}."
            )
        self.held[skill] = rating
        self._spelt.setdefault(skill, typed)

    def _keep_unknown(self, typed: str) -> str:
        skill = literal(typed)
        if not is_quoted(typed):
            skill = self._unknown.setdefault(squash(skill), skill)
        if not skill.strip():
            raise MusterError("A level has no skill before it.")
        # Suggestions are slow, so none is looked for that would not be shown.
        guess = None if self._report.full else self._skills.suggest(skill)
        advice = f" Did you mean {guess}?" if guess else ""
        self._report.notice(f"{shown(skill)} is not a known skill, and is kept as typed.{advice}")
        return skill

    def _repeated(self, skill: str, rating: Rating, typed: str) -> Rating:
        """Some generators deal one skill out under two spellings, so those levels add up."""
        held, spelt = self.held[skill], self._spelt[skill]
        both = f"{spelt}-{held} and {typed}-{rating}"
        plain = all(each == Rating(each.level or 0) for each in (held, rating))
        if plain and squash(spelt) != squash(typed):
            total = parse_rating(str((held.level or 0) + (rating.level or 0)), skill)
            self._report.notice(f"{both} are one skill, and are added up as {skill}-{total}.")
            return total
        if held != rating:
            raise MusterError(
                f"{both} are the same skill. Keep one, or name the character who has the other."
            )
        self._report.notice(f"{skill}-{rating} is listed twice, and is counted once.")
        return rating
