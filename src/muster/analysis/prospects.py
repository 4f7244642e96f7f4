"""Finding the branches that could meet the requirements, so a hopeless search fails at once."""

from muster.analysis.automatic import Plan
from muster.analysis.reach import Reach
from muster.analysis.wishes import Wishes
from muster.chargen.model import GRADE, OFFICER, RANK, STARTING_AGE, TERM_YEARS, Career
from muster.chargen.options import HouseRules
from muster.chargen.outlook import BEST_THROW
from muster.chargen.procedure import outlook
from muster.chargen.recruit import Recruit
from muster.rules.errors import MusterError

# Each term past a career's limit takes a 12, and one more than this would take 78 billion tries.
TERMS_PAST_THE_LIMIT = 6
_WORST_THROW = 2


class NobodyFits(MusterError):
    """No character meets the requirements. The message reveals the tables, so it is secret."""


def check_youth(wishes: Wishes) -> None:
    for wish in wishes.each:
        if wish.fact is None:
            possible = wish.least < 0
        elif wish.fact < RANK:
            possible = wish.least <= BEST_THROW and wish.most >= _WORST_THROW
        else:
            possible = wish.least == 0
        if not possible:
            raise NobodyFits(f"Nobody has {wish.text} before serving a term.", "want")
    if not wishes.youngest <= STARTING_AGE <= wishes.oldest:
        raise NobodyFits(f"Someone who has served no terms is {STARTING_AGE} years old.", "want")


def prospects(blank: Recruit, plan: Plan, wishes: Wishes, include_dead: bool) -> list[Reach]:
    """Return the branches that might meet the requirements, or say why none can."""
    cut_short = include_dead or blank.rules.survival == "injury"
    careers = [each for each in blank.book.careers.values() if plan.service in (None, each.service)]
    lengths = [_lengths(career, plan, wishes, cut_short, include_dead) for career in careers]
    if not any(lengths):
        kind = "career" if plan.terms is None else "career of that many terms"
        raise NobodyFits(
            f"No {kind} ends at that age. A career starts at {careers[0].starting_age}, "
            f"and each term takes {TERM_YEARS} years.",
            "want",
        )
    found = []
    obstacles: dict[str, list[str]] = {}
    for career, possible in zip(careers, lengths, strict=True):
        terms, obstacle = _with_grade(blank.rules, career, possible, wishes, cut_short)
        barred: dict[str, list[str]] = {}
        for branch in career.branches.values():
            if possible and plan.branch in (None, branch.name):
                reach = Reach(blank, career, branch, max(terms, 1), cut_short)
                if why := obstacle or reach.obstacle(wishes):
                    barred.setdefault(why, []).append(branch.name or "")
                else:
                    found.append(reach)
        for why, names in barred.items():
            which = "" if len(names) == len(career.branches) else f" in {' or '.join(names)}"
            obstacles.setdefault(why, []).append(career.name + which)
    if not found:
        reasons = "; ".join(f"{why} ({', '.join(where)})" for why, where in obstacles.items())
        raise NobodyFits(f"These tables cannot meet those requirements: {reasons}.", "want")
    return found


def _lengths(
    career: Career, plan: Plan, wishes: Wishes, cut_short: bool, include_dead: bool
) -> list[int]:
    """The numbers of whole terms after which the career could end at an age that is wanted."""
    ages = outlook(career).ages
    return [
        terms
        for terms in range(max(career.term_limit + TERMS_PAST_THE_LIMIT, plan.terms or 0) + 1)
        if include_dead or plan.terms in (None, terms)
        if any(wishes.youngest <= age <= wishes.oldest for age in ages(terms, cut_short))
    ]


def _with_grade(
    rules: HouseRules, career: Career, lengths: list[int], wishes: Wishes, cut_short: bool
) -> tuple[int, str | None]:
    """The most terms that could end in the required grade, or else why none could."""
    for wish in wishes.each:
        if wish.fact in (GRADE, OFFICER) and lengths:
            way, officer, span = outlook(career), wish.fact == OFFICER, wishes.on(wish.fact)
            grades = {terms: way.grades(rules, terms, cut_short, officer) for terms in lengths}
            lengths = [terms for terms in lengths if any(map(span.holds, grades[terms]))]
            if not lengths:
                letter, known = "O" if officer else "E", sorted(set().union(*grades.values()))
                if not known:
                    return 0, f"there are no {'officers’' if officer else 'enlisted'} grades"
                names = ", ".join(f"{letter}{grade}" for grade in known)
                return 0, f"{wish.text} is not among the possible grades, which are {names}"
    return max(lengths, default=0), None
