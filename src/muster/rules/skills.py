"""The skills that a game knows: their rarity, cascades, stand-ins and spellings."""

from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from msgspec import Struct, structs

from muster.rules.errors import MusterError
from muster.rules.ratings import UNTRAINED, Rating
from muster.rules.spelling import look_up, nearest, squash

Rarity = Literal["default", "common", "specialised"]
RARITIES: tuple[Rarity, ...] = get_args(Rarity)
JACK_OF_ALL_TRADES = "Jack-of-all-Trades"


class NoSuchSkill(MusterError):
    """An unknown skill with no likely match. Each front end adds where to find its list."""


def parse_rarity(typed: str) -> Rarity:
    known: dict[str, Rarity] = {rarity: rarity for rarity in RARITIES}
    return look_up(typed, known | {"specialized": "specialised", "rare": "specialised"}, "rarity")


class SkillList(Struct, frozen=True):
    rarities: dict[str, Rarity]
    cascades: dict[str, tuple[str, ...]]
    # For each skill, those that may serve in its place and the levels that they lose (ruling T5).
    stand_ins: dict[str, dict[str, int]]
    # The proper name of each skill and cascade, by every spelling of it after `squash`.
    spellings: dict[str, str]

    def rarity(self, skill: str) -> Rarity:
        """Return the skill's rarity. One that is not listed is specialised (ruling T3)."""
        return self.rarities.get(skill, "specialised")

    def of_rarity(self, rarity: Rarity) -> list[str]:
        return [skill for skill, its in self.rarities.items() if its == rarity]

    def find(self, typed: str) -> str | None:
        return self.spellings.get(squash(typed))

    def suggest(self, typed: str) -> str | None:
        """The skill that was probably meant. Among so many, a loose match is usually wrong."""
        spelling = nearest(typed, self.spellings, 0.77)
        return self.spellings[spelling] if spelling else None

    def require(self, typed: str, field: str = "skill", *, cascades: bool = False) -> str:
        """The proper name of a skill, or an error that offers the nearest."""
        skill = self.find(typed)
        if skill is None:
            guess = self.suggest(typed)
            if not guess:
                raise NoSuchSkill(f"There is no skill called '{typed}'.", field)
            raise MusterError(f"There is no skill called '{typed}'. Did you mean {guess}?", field)
        if skill in self.cascades and not cascades:
            members = ", ".join(self.cascades[skill])
            raise MusterError(f"{skill} is a cascade skill. Choose one of these: {members}.", field)
        return skill

    def for_sheet(self, typed: str, sheet: Mapping[str, Rating]) -> str:
        """Return the name of a skill to improve. It may be a cascade only if the sheet has that."""
        return self.require(typed, cascades=self.find(typed) in sheet)

    def rating(self, sheet: Mapping[str, Rating], skill: str) -> Rating:
        """A sheet's own rating, counting the level 0 that nobody writes down (rulings T1, G4)."""
        rating = sheet.get(skill, UNTRAINED)
        if rating.level is None and self.rarity(skill) == "default":
            return Rating(0, 0, rating.training_points)
        return rating

    def with_rarities(self, rarities: Mapping[str, Rarity]) -> "SkillList":
        """Add skills, or change the rarity of known ones."""
        named = {self.find(skill) or skill: rarity for skill, rarity in rarities.items()}
        return structs.replace(
            self,
            rarities=self.rarities | named,
            spellings=self.spellings | {squash(skill): skill for skill in named},
        )

    def including(self, skills: Iterable[str]) -> "SkillList":
        """Add the skills that are written on some sheets, spelt as the sheets spell them.

        A referee's own `prospecting` stays theirs when a later list has `Prospecting`.
        """
        own = {squash(skill): skill for skill in skills if self.find(skill) != skill}
        if not own:
            return self
        kept = {name: rarity for name, rarity in self.rarities.items() if squash(name) not in own}
        added = {skill: self.rarity(skill) for skill in own.values()}
        respelt = {key: own.get(squash(name), name) for key, name in self.spellings.items()}
        return structs.replace(self, rarities=kept | added, spellings=respelt | own)
