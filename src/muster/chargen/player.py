"""The choices that a career leaves to its player."""

from collections.abc import Sequence
from typing import Literal, Protocol

from muster.chargen.recruit import Recruit

Topic = Literal[
    "service",
    "branch",
    "commission",  # YES_NO
    "promotion",  # YES_NO
    "table",  # from TABLES
    "post",  # Command or Staff
    "cascade",
    "school",  # the skill to take from a special assignment
    "cross-training",  # another branch
    "reenlist",  # YES_NO
    "muster",  # CASH_OR_BENEFIT
    "rank dm",  # YES_NO
    "weapon or skill",  # WEAPON_OR_SKILL
    "weapon",
    "weapon skill",
    "title",
]
YES_NO = ("yes", "no")
CASH_OR_BENEFIT = ("cash", "benefit")
WEAPON_OR_SKILL = ("skill", "weapon")


class Player(Protocol):
    def choose(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str:
        """Return one of the options. There are always at least two."""
