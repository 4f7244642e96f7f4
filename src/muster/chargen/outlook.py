"""What can be worked out about a career without dice: its limits, and each choice's odds."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from muster.chargen.model import TERM, Branch, Dm, Result, Table, applying
from muster.chargen.options import HouseRules
from muster.chargen.player import Topic
from muster.chargen.recruit import Recruit
from muster.rules.dice import total_dm

BEST_THROW = 12

# Each thing that may come of a choice, and its chance from 0 to 1.
Chances = dict[str, float]
# Each table or list that a choice leads to, by name, and what it can give.
Offers = dict[str, Sequence[Result]]


class Bounds(Struct, frozen=True):
    """The most that some terms in one branch could give. Every bound errs on the generous side."""

    top_rank: int
    # What comes without a roll, and what is held at level 0.
    automatic: Sequence[Result]
    familiar: set[str]
    # The rows of the branch's own table.
    staples: Sequence[Result]
    # Each way to gain things, the ordinary rolls first: what it can give, and how often at most.
    sources: Sequence[tuple[set[Result], int]]
    # What everyone receives on entering the career.
    on_entry: Sequence[Result]


class Outlook(ABC):
    @abstractmethod
    def bounds(self, rules: HouseRules, branch: Branch, terms: int, cut_short: bool) -> Bounds:
        """Return the most that `terms` could give, and with `cut_short` an unfinished one too."""

    @abstractmethod
    def ages(self, terms: int, cut_short: bool) -> Iterable[int]:
        """Every age of leaving after whole `terms`, and with `cut_short` in the next one too."""

    @abstractmethod
    def grades(
        self, rules: HouseRules, terms: int, cut_short: bool, officer: bool
    ) -> Collection[int]:
        """Every enlisted grade, or every officer's, that might be held then."""

    def takes_first_termers(self, branch: str) -> bool:
        return True

    def takes_the_enlisted(self, branch: Branch) -> bool:
        return True

    def survivable(self) -> bool:
        """Whether the best rolls survive a term. A yearly career that fails this never loads."""
        return True

    @abstractmethod
    def chances(self, topic: Topic, option: str, recruit: Recruit) -> Chances: ...

    @abstractmethod
    def offers(self, topic: Topic, option: str, recruit: Recruit) -> Offers: ...


def best_total(dms: Iterable[Dm]) -> int:
    """The highest total that these DMs allow in the first term, which everyone must survive."""
    total = BEST_THROW
    for dm in dms:
        if dm.fact != TERM or dm.skills or dm.otherwise:
            total += _most(dm)
        elif dm.low <= 1 <= dm.high:
            total += dm.modifier.value
    return total


def _most(dm: Dm) -> int:
    """The most that a DM can add. One that counts for each point of a fact can be huge."""
    return max(dm.modifier.value, 0) * (dm.high if dm.per else 1)


def possible_rows(table: Table, known: Mapping[int, int]) -> tuple[Result, ...]:
    """Return the rows that someone could roll, when only some facts about them are known."""
    fixed = [dm for dm in table.dms if dm.fact in known and not (dm.skills or dm.otherwise)]
    facts = [known.get(fact, 0) for fact in range(max(known, default=0) + 1)]
    shift = total_dm(applying(fixed, facts))
    unknown = [dm for dm in table.dms if dm not in fixed]
    lowest = shift + sum(min(dm.modifier.value, 0) * (dm.high if dm.per else 1) for dm in unknown)
    return table.rows[max(lowest, 0) : 6 + shift + sum(map(_most, unknown))]
