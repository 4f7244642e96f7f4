"""The skills and the numbers that a game is played with (ruling H1)."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from muster.rules.skills import Rarity, SkillList


class Numbers(Struct, frozen=True, kw_only=True):
    """The numbers that house rules can change. No other code keeps its own copy of them."""

    # What an improvement roll must reach, after DMs.
    improvement: Annotated[int, Meta(ge=2, le=15)] = 8
    # In how many scenes of an adventure a skill must be tried to count as heavily used.
    heavy_use: Annotated[int, Meta(ge=1, le=10)] = 3
    # The days that earn a roll. Swanson gives months, which the Imperial calendar lacks (G5).
    study_days: Annotated[int, Meta(ge=1, le=3650)] = 182
    # At 0, a post gives no roll by itself.
    post_days: Annotated[int, Meta(ge=0, le=3650)] = 91
    # What is taken from the roll of someone who is untrained in a skill of each rarity.
    common_penalty: Annotated[int, Meta(ge=0, le=8)] = 2
    specialised_penalty: Annotated[int, Meta(ge=0, le=8)] = 4
    # What 1D must reach, on re-enlisting, to bring a special assignment.
    school_throw: Annotated[int, Meta(ge=1, le=6)] = 6
    # Which of Elliott's two enlisted grades for each term is held (ruling B2).
    grade: Literal["higher", "lower"] = "higher"

    def untrained_dm(self, rarity: Rarity) -> int:
        penalties = {"common": self.common_penalty, "specialised": self.specialised_penalty}
        return -penalties.get(rarity, 0)


USUAL_NUMBERS = Numbers()


class Ruleset(Struct, frozen=True):
    skills: SkillList
    numbers: Numbers

    def including(self, skills: Iterable[str]) -> "Ruleset":
        return Ruleset(self.skills.including(skills), self.numbers)
