"""A character sheet."""

from collections.abc import Mapping

from msgspec import Struct, structs

from muster.rules.errors import MusterError
from muster.rules.ratings import Rating
from muster.rules.spelling import look_up

CHARACTERISTICS = ("Str", "Dex", "End", "Int", "Edu", "Soc")
FULL_NAMES = ("Strength", "Dexterity", "Endurance", "Intelligence", "Education", "Social Standing")
STR, DEX, END, INT, EDU, SOC = range(6)
MAX_CHARACTERISTIC = 15
MAX_RANK = 6
# The most of any one possession that a sheet may hold.
MAX_COUNT = 999


def find_characteristic(typed: str) -> int:
    """The characteristic's position in the UPP, counting from 0."""
    return look_up(typed, {name: at for at, name in enumerate(FULL_NAMES)}, "characteristic")


class Character(Struct, frozen=True, omit_defaults=True):
    """A character sheet. Any value that a typed sheet does not give is None."""

    name: str | None = None
    characteristics: tuple[int | None, ...] = (None,) * 6
    age: int | None = None
    service: str | None = None
    branch: str | None = None
    rank: int | None = None
    rank_title: str | None = None
    noble_title: str | None = None
    terms: int | None = None
    alive: bool = True
    cash: int | None = None
    pension: int | None = None
    benefits: tuple[str, ...] = ()
    skills: Mapping[str, Rating] = {}
    # The world whose careers made the character, and its own name for the service.
    world: str | None = None
    career: str | None = None
    # Anything else on the sheet. Players see it; secret notes are stored by the campaign.
    notes: tuple[str, ...] = ()
    # From a career served year by year (ruling Y3): like E4 or O2, and one text for each award.
    grade: str | None = None
    awards: tuple[str, ...] = ()
    schools: tuple[str, ...] = ()

    @property
    def called(self) -> str:
        return self.name or "Unnamed"

    @property
    def full_name(self) -> str:
        return " ".join([*self.titles, self.called])

    @property
    def titles(self) -> list[str]:
        """The titles that go before the name, like `Major Sir`."""
        style = "Sir" if self.noble_title == "Knight" else self.noble_title
        return [title for title in (self._military_title, style) if title]

    @property
    def _military_title(self) -> str | None:
        """The rank title, or None if it only repeats the noble title, as a Noble's does."""
        return None if self.rank_title == self.noble_title else self.rank_title

    @property
    def title_and_grade(self) -> str | None:
        """The rank title with its grade, like `Sergeant (E5)`."""
        if self.rank_title and self.grade:
            return f"{self.rank_title} ({self.grade})"
        return self._military_title or self.grade

    @property
    def upp(self) -> str | None:
        if None in self.characteristics:
            return None
        return "".join(f"{value:X}" for value in self.characteristics)

    def characteristic(self, index: int) -> int:
        value = self.characteristics[index]
        if value is None:
            short = CHARACTERISTICS[index]
            raise MusterError(
                f"{self.called}'s sheet does not give {short}. Add it (like '{short} 7'), "
                "or leave the characteristic out of the task.",
                "characteristic",
            )
        return value

    def with_rating(self, skill: str, rating: Rating) -> "Character":
        return structs.replace(self, skills={**self.skills, skill: rating})

    def with_characteristic(self, index: int, value: int | None) -> "Character":
        values = (*self.characteristics[:index], value, *self.characteristics[index + 1 :])
        return structs.replace(self, characteristics=values)
