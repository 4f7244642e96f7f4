"""Book 3's reaction roll (ruling K8)."""

from collections.abc import Iterable

from msgspec import Struct

from muster.rules.characters import Character
from muster.rules.dice import Check, Dice, Modifier
from muster.rules.errors import MusterError
from muster.rules.skills import SkillList
from muster.rules.tasks import expertise, parse_modifiers

# For each result from 2 to 12, its word and what follows from it.
REACTIONS = {
    2: ("violent", "attacks at once"),
    3: ("hostile", "attacks on 5+"),
    4: ("hostile", "attacks on 8+"),
    5: ("hostile", "might attack"),
    6: ("unreceptive", None),
    7: ("non-committal", None),
    8: ("interested", None),
    9: ("intrigued", None),
    10: ("responsive", None),
    11: ("enthusiastic", None),
    12: ("truly friendly", None),
}
RESPECTED_SERVICES = ("Army", "Navy", "Marines", "Scouts")


class Reaction(Struct, frozen=True, gc=False):
    check: Check

    @property
    def natural(self) -> bool:
        """Whether the dice show 2 or 12, which DMs do not change."""
        return self.check.throw.total in (2, 12)

    @property
    def total(self) -> int:
        return self.check.throw.total if self.natural else min(max(self.check.total, 3), 12)

    @property
    def word(self) -> str:
        return REACTIONS[self.total][0]

    @property
    def threat(self) -> str | None:
        return REACTIONS[self.total][1]


def _parse_population(typed: str | int) -> int:
    """Read the population digit of a UWP, where A is 10."""
    digits = {form.format(digit): digit for digit in range(16) for form in ("{}", "{:X}")}
    if (digit := digits.get(str(typed).strip().upper())) is None:
        raise MusterError("Give the population's digit in the UWP, 0 to F.", "population")
    return digit


def react(
    speaker: Character | None,
    skill: str | None,
    population: str | int | None,
    dms: Iterable[str | int],
    skills: SkillList,
    dice: Dice,
) -> Reaction:
    """Roll a reaction. `skill` is one that the referee allows as a DM, like Admin or Bribery."""
    digit = None if population is None else _parse_population(population)
    modifiers = []
    if speaker and speaker.service in RESPECTED_SERVICES and (speaker.terms or 0) >= 5:
        modifiers.append(Modifier(f"{speaker.terms} terms in the {speaker.service}", 1))
    if skill:
        if not speaker:
            raise MusterError("To use a skill, say who is speaking.", "who")
        held = expertise(speaker, skills.including(speaker.skills).require(skill), skills)
        modifiers.append(Modifier(held.label, held.level or 0))
    if digit is not None:
        modifiers.append(Modifier(f"population {digit:X}", -1 if digit >= 9 else 0))
    modifiers += parse_modifiers(dms)
    return Reaction(Check(dice.throw(2, "the reaction"), tuple(modifiers)))
