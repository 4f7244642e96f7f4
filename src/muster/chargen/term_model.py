"""What a career that is served term by term is made of."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from muster.chargen.model import RANK, Branch, Career, Decoration, Requirement, Result, Table
from muster.rules.ruleset import Numbers

# What a special assignment with no list of skills may roll on instead (ruling B7).
SchoolRoll = Literal["another branch", "education", "officer_advanced"]

# The Soc that a noble rank is counted from: rank 1 is a knight's 11.
UNTITLED_SOC = 10


class School(Struct, frozen=True):
    """A special assignment: one of `offers`, or else one roll on a table."""

    name: str
    offers: tuple[Result, ...] = ()
    roll: SchoolRoll | None = None
    stories: tuple[str, ...] = ()


class Training(Struct, frozen=True):
    """The tables open to the enlisted, or to the officers, of one branch."""

    personal: Table
    service: Table
    advanced: Table
    # With more than one, like Command and Staff, one is chosen each term (ruling B1).
    education: dict[str, Table]
    special: tuple[School, ...]


class TermBranch(Branch, frozen=True):
    enlisted: Training
    officers: Training


class Assignment(Struct, frozen=True):
    """One way to spend a term (ruling W2)."""

    name: str
    weight: float
    survival_dm: int
    promotion_dm: int
    skills: tuple[Result, ...]
    stories: tuple[str, ...] = ()
    # The branches that can be given this assignment. If it is empty, all can.
    branches: frozenset[str] = frozenset()
    decoration: Requirement | None = None
    # The highest first.
    decorations: tuple[Decoration, ...] = ()


class TermCareer(Career, frozen=True):
    branches: Mapping[str | None, TermBranch]
    survival: Requirement
    commission: Requirement | None
    commission_called: Literal["commission", "position"]
    promotion: Requirement | None
    # An empty title is none. Noble ranks and Soc each rise to match the other (ruling S4).
    ranks: tuple[str, ...]
    noble_ranks: bool
    first_term_skills: int
    skills_per_term: int
    # What arrives with each rank; rank 0 is on entry.
    automatic: dict[int, tuple[Result, ...]]
    assignments: tuple[Assignment, ...]

    def title(self, facts: Sequence[int]) -> str | None:
        return (self.ranks[facts[RANK] - 1] or None) if facts[RANK] else super().title(facts)

    def assignments_in(self, branch: str | None) -> list[Assignment]:
        return [each for each in self.assignments if not each.branches or branch in each.branches]

    def grade_in(self, term: int, numbers: Numbers) -> int:
        """Return the enlisted grade: two a term (ruling B2), with no limit for Scouts (B5)."""
        grade = 2 * term if numbers.grade == "higher" else 2 * term - 1
        return len(self.grades) if 0 < len(self.grades) < grade else grade

    def training(self, branch: Branch | None, facts: Sequence[int]) -> Training:
        tables = self.branches[branch.name if branch else None]
        return tables.officers if facts[RANK] else tables.enlisted
