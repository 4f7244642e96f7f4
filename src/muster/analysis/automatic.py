"""The automatic player: plausible, varied choices."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import floor
from random import Random

from msgspec import Struct

from muster.chargen.model import OFFICER
from muster.chargen.player import YEAR_TOPICS, Topic
from muster.chargen.recruit import Recruit
from muster.chargen.year_model import YearCareer
from muster.chargen.year_options import NO_SCHOOLING
from muster.rules.dice import RandomDice
from muster.standard.people import standard_people

_DEFAULT_TASTE = 3
_KEEPS_TO_WHAT_THEY_KNOW = 0.5
_TAKES_CASH_AGAIN = 0.45
# Out of 36. A better chance of enlisting makes a service no more tempting.
_GOOD_ENOUGH_WAYS = 21
# The chance of asking for another term after 1, 2, 3... of them. Aging starts after four.
_STAYS_ON = (0.93, 0.85, 0.72, 0.6, 0.4, 0.4)
# Skills come before self-improvement, and the educated use the table that only they have.
_TABLE_TASTES = {
    3: ("personal", "service", "service", "advanced", "advanced"),
    4: ("personal", "service", "service", "advanced", "education", "education"),
}
# Year by year, a trade is learnt in the branch, and those with a rank use the tables that it opens.
_YEAR_TABLE_TASTES = {"personal": 1, "service": 3, "advanced": 2, "education": 3}
# Out of 36: the chance of admission that makes a school worth trying.
_WORTH_APPLYING = 15


class Plan(Struct, frozen=True):
    """The choices that are fixed in advance, in their standard spelling. None leaves one free."""

    service: str | None = None
    branch: str | None = None
    terms: int | None = None
    favour: str | None = None

    def branch_for(self, recruit: Recruit) -> str | None:
        """Return the planned branch, or None if the recruit is in another service."""
        career = recruit.career or recruit.applying_to
        return self.branch if career and career.service == self.service else None

    def reenlists(self, recruit: Recruit) -> str | None:
        if self.terms is None:
            return None
        return "yes" if recruit.terms < self.terms else "no"


class AutomaticPlayer:
    """A player who chooses at random. It has its own generator, so it never uses up real dice."""

    def __init__(self, generator: Random, plan: Plan) -> None:
        self.plan = plan
        self._random = generator.random
        self._draw = RandomDice(generator).draw
        self._people = standard_people()

    def choose(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str:
        # The commonest questions come first, because bulk runs spend much of their time here.
        plan, random = self.plan, self._random
        if topic == "table":
            if plan.favour and plan.favour in options:
                return plan.favour
            tastes = _TABLE_TASTES[len(options)]
            return tastes[floor(random() * len(tastes))]
        if topic == "muster":
            return "cash" if not recruit.cash or random() < _TAKES_CASH_AGAIN else "benefit"
        if topic in {"promotion", "commission", "position", "rank dm"}:
            return "yes"
        if topic in {"cascade", "weapon"}:
            return self._cascade_member(options, recruit, topic == "weapon")
        if topic in YEAR_TOPICS:
            return self._by_year(topic, options, recruit)
        if topic == "reenlist":
            if planned := plan.reenlists(recruit):
                return planned
            return "yes" if random() < _STAYS_ON[min(recruit.terms, 6) - 1] else "no"
        if topic == "service":
            return plan.service or self._likely_service(options, recruit)
        if topic == "second service":  # Anything rather than the draft, which comes last.
            return self._likely_service(options[:-1], recruit)
        if topic == "weapon or skill":
            return "skill"
        if topic in ("branch", "cross-training") and (branch := plan.branch_for(recruit)):
            return branch if branch in options else self.any_of(options)
        return self.any_of(options)

    def any_of(self, options: Sequence[str]) -> str:
        return options[floor(self._random() * len(options))]

    def name(self, recruit: Recruit) -> str:
        """A name that suits the form of the recruit's title, if there is one."""
        given = self._people.given_names
        suited = [
            forms.index(recruit.title)
            for forms in recruit.book.titles.values()
            if recruit.title in forms
        ]
        names = given[suited[0]] if suited else given[int(self._random() * len(given))]
        return f"{self.any_of(names)} {self.any_of(self._people.family_names)}"

    def _by_year(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str:
        """Answer a question of a year-by-year career.

        Choices that change which dice are rolled are not random, so real dice can be typed first.
        """
        career = recruit.career or recruit.applying_to
        assert isinstance(career, YearCareer)
        branch = self.plan.branch and self.plan.branch_for(recruit)
        match topic:
            case "skill table":
                if self.plan.favour:
                    options = favoured_table(self.plan.favour, options, recruit) or options
                return options[self._draw([_YEAR_TABLE_TASTES[career.kind_of(n)] for n in options])]
            case "ambition":
                return options[-1] if recruit.facts[OFFICER] else "special"
            case "transfer" if branch:
                return branch if branch in options else options[0]
            case "transfer":
                # Having earned a place in a closed arm, they take it.
                earned = (name for name in options if career.branches[name].open_to == "graduates")
                return next(earned, options[0])
            case "schooling":
                return _schooling(career, options[1:], recruit, branch)
            case "course" | "next assignment":
                return options[self._draw([1] * len(options))]
        # The best navy, a command, any DM toward a school, and no risk for the sake of a medal.
        return options[0]

    def _likely_service(self, options: Sequence[str], recruit: Recruit) -> str:
        """A random service, weighted toward those that are likely to accept the recruit."""
        careers = recruit.book.careers
        chances = [recruit.ways(careers[service].enlistment) for service in options]
        return options[self._draw([min(ways, _GOOD_ENOUGH_WAYS) + 1 for ways in chances])]

    def _cascade_member(self, options: Sequence[str], recruit: Recruit, keen: bool) -> str:
        known = [*filter(recruit.gained.get, options)]
        if known and (keen or self._random() < _KEEPS_TO_WHAT_THEY_KNOW):
            return self.any_of(known)
        totals = _running_tastes(tuple(options))
        return options[bisect(totals, self._random() * totals[-1])]


def favoured_table(favour: str | None, options: Sequence[str], recruit: Recruit) -> list[str]:
    """Those of the open tables that are of the kind that has been asked for."""
    assert isinstance(recruit.career, YearCareer)
    return [name for name in options if recruit.career.kind_of(name) == favour]


def _schooling(
    career: YearCareer, options: Sequence[str], recruit: Recruit, branch: str | None
) -> str:
    """The last school listed that is likely to admit the recruit, and suits the branch ordered."""
    needed = branch is not None and career.branches[branch].open_to == "officers"
    for name in reversed(options):
        school = career.schooling[name]
        if branch and school.branch not in (None, branch):
            continue
        if needed or school.after or recruit.ways(school.admission) >= _WORTH_APPLYING:
            return name
    return NO_SCHOOLING


@lru_cache(maxsize=256)
def _running_tastes(skills: tuple[str, ...]) -> list[float]:
    """Return the running totals of how popular these skills are, for a weighted random pick."""
    tastes = standard_people().tastes
    return list(accumulate(tastes.get(skill, _DEFAULT_TASTE) for skill in skills))
