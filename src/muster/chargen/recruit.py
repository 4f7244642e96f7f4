"""A character in the making."""

from collections import Counter
from collections.abc import Sequence

from muster.chargen.history import BEFORE_SERVICE, MUSTERING_OUT, Kind, Leaving, Step
from muster.chargen.model import (
    FACTS,
    GRADE,
    OFFICER,
    RANK,
    STARTING_AGE,
    TERM_YEARS,
    Branch,
    Career,
    CareerBook,
    Dm,
    Requirement,
    Result,
    Table,
    applying,
)
from muster.chargen.options import HouseRules
from muster.chargen.term_model import Assignment, TermCareer
from muster.chargen.year_model import ServiceRecord, YearCareer
from muster.rules.aging import INTERVAL, Save
from muster.rules.characters import SOC, Character
from muster.rules.dice import WAYS, Check, Modifier, total_dm, ways
from muster.rules.ratings import Rating, from_points, points_for


class Recruit:
    """The procedure changes a recruit as it goes, and a player reads it to make each choice."""

    def __init__(self, book: CareerBook, rules: HouseRules, keep_history: bool = False) -> None:
        self.book = book
        self.rules = rules
        self.history: list[Step] | None = [] if keep_history else None
        # In the order of FACTS.
        self.facts = [0] * len(FACTS)
        # How many times each skill has been gained: skill points, or levels if those are off.
        self.gained: dict[str, int] = {}
        self.items: list[str] = []
        self.record = ServiceRecord()
        # The service that is being tried for, and the one that was entered.
        self.applying_to: Career | None = None
        self.career: Career | None = None
        self.branch: Branch | None = None
        self.drafted = False
        self.age = STARTING_AGE
        self.terms = 0
        self.stage = BEFORE_SERVICE
        # The year of service, in a career that goes year by year.
        self.year = 0
        # Term by term: the term's assignment, and Command or Staff once it has been chosen.
        self.assignment: Assignment | None = None
        self.post: Table | None = None
        self.leaving: Leaving | None = None
        self.rolls_left = 0
        self.cash = 0
        self.title: str | None = None

    def note(
        self,
        kind: Kind,
        subject: str = "",
        check: Check | None = None,
        result: str = "",
        story: str = "",
    ) -> None:
        if self.history is not None:
            year = 0 if self.stage == MUSTERING_OUT else self.year
            self.history.append(Step(self.stage, kind, subject, check, result, story, year))

    @property
    def grade(self) -> str | None:
        if not (isinstance(self.career, YearCareer) and self.branch):
            return None
        return f"O{self.facts[OFFICER]}" if self.facts[OFFICER] else f"E{self.facts[GRADE]}"

    def entered(self, branch: str) -> bool:
        """Whether the recruit began in this branch, or moved to it if nobody can begin there."""
        if not self.branch or self.branch.name != branch:
            return False
        return not (self.year and self.record.transferred and self.record.arm.takes_recruits)

    @property
    def alive(self) -> bool:
        return self.leaving not in ("killed", "died of age")

    @property
    def years_in_term(self) -> int:
        """The years that are left of this term. Years spent at school may shorten the first."""
        assert self.career
        return TERM_YEARS - (self.age - self.career.starting_age) % TERM_YEARS

    def aging_saves(self, years_on: int = 0) -> tuple[Save, ...]:
        """Return the saves for the last aging birthday passed, which may fall within a term."""
        age = self.age + years_on
        return self.book.aging.saves_at(age - (age - STARTING_AGE) % INTERVAL)

    def modifiers(self, dms: Sequence[Dm]) -> tuple[Modifier, ...]:
        return applying(dms, self.facts, self.level_in)

    def ways(self, needs: Requirement, shift: int = 0) -> int:
        """Return how many of the 36 outcomes of 2D would succeed."""
        return ways(needs.target - total_dm(self.modifiers(needs.dms)) - shift)

    def chance(self, needs: Requirement | None, shift: int = 0) -> float:
        return self.ways(needs, shift) / WAYS if needs else 1

    def within_reach(self, table: Table, shift: int = 0) -> Sequence[Result]:
        """The six rows that the die can select, after DMs."""
        dm = total_dm(self.modifiers(table.dms)) + shift
        return table.rows[dm : dm + 6]

    def level_in(self, skills: frozenset[str]) -> int:
        """Return the best level in these skills. DMs go by levels, never by points (ruling Y2)."""
        most = 0
        for skill in skills:
            if (gained := self.gained.get(skill, 0)) > most:
                most = gained
        return most if most < 2 else self.rating_from(most).level or 0

    def rating(self, skill: str) -> Rating:
        return self.rating_from(self.gained.get(skill, 0))

    def rating_from(self, gained: int) -> Rating:
        return from_points(gained) if self.rules.skills == "points" else Rating(gained)

    def gains_for(self, level: int) -> int:
        """How many gains a level takes under the rules in force."""
        return points_for(level) if self.rules.skills == "points" else level

    def learn(self, skill: str, guaranteed: int = 0) -> None:
        """Gain the skill once, or as often as it takes to reach the `guaranteed` level (G7)."""
        gained = self.gained.get(skill, 0) + 1
        self.gained[skill] = max(gained, self.gains_for(guaranteed)) if guaranteed else gained
        if self.history is not None:
            self.note("skill", skill, result=str(self.rating(skill)))

    def familiarise(self, skill: str) -> None:
        if skill not in self.gained:
            self.gained[skill] = 0
            self.note("skill", skill, result="0")

    def character(self, name: str | None = None) -> Character:
        career, record = self.career, self.record
        return Character(
            name=name,
            characteristics=tuple(self.facts[:RANK]),
            age=self.age,
            service=career.service if career else None,
            branch=self.branch.called(bool(self.facts[RANK])) if self.branch else None,
            rank=self.facts[RANK],
            rank_title=self._rank_title(),
            noble_title=self.title,
            terms=self.terms,
            alive=self.alive,
            cash=self.cash,
            pension=career.pension_after(self.terms) if career and self.alive else 0,
            benefits=self._possessions(),
            skills={skill: self.rating(skill) for skill in sorted(self.gained)},
            world=self.book.world,
            career=career.name if career and career.name != career.service else None,
            grade=self.grade,
            awards=_grouped(record.awards),
            # A world's schools are the referee's to name (ruling Y6).
            schools=_grouped(record.degrees + (() if self.book.secret else record.schools)),
        )

    def _rank_title(self) -> str | None:
        """Return the rank's title. A noble rank uses the form that was chosen, like Baroness."""
        career = self.career
        title = career.title(self.facts) if career else None
        if isinstance(career, TermCareer) and career.noble_ranks and self.title:
            return self.title if title in self.book.titles[self.facts[SOC]] else title
        return title

    def _possessions(self) -> tuple[str, ...]:
        possessions: list[str] = []
        for item, count in Counter(self.items).items():
            benefit = self.book.benefits.get(item)
            if benefit and benefit.mortgage:
                age = min(benefit.repaid * (count - 1), benefit.mortgage)
                left = benefit.mortgage - age
                owed = f"{left} years of payments left" if left else "paid off"
                built = f"{age} years old" if age else "new"
                possessions.append(f"{item} ({built}, {owed})")
            else:
                possessions += [item] * (1 if benefit and benefit.once else count)
        return tuple(possessions)


def _grouped(things: Sequence[str]) -> tuple[str, ...]:
    """Put equal items together, as a sheet does. The history keeps the order of gaining them."""
    return tuple(Counter(things).elements()) if things else ()
