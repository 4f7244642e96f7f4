"""An automatic player who chooses so as to meet the requirements. It never alters the dice."""

from collections.abc import Sequence
from random import Random

from muster.analysis.automatic import AutomaticPlayer, Plan, favoured_table
from muster.analysis.reach import Reach
from muster.analysis.wishes import Wish, Wishes
from muster.chargen.model import GRADE, OFFICER, RANK, TERM_YEARS, Result
from muster.chargen.player import Topic
from muster.chargen.procedure import outlook
from muster.chargen.recruit import Recruit
from muster.chargen.year_options import NO_SCHOOLING

# Year by year, special duty leads to a commission, so these choices avoid it.
_AWAY_FROM_A_COMMISSION = {"ambition": "usual", "special dm": "no"}


class SeekingPlayer(AutomaticPlayer):
    def __init__(
        self, generator: Random, plan: Plan, wishes: Wishes, prospects: Sequence[Reach]
    ) -> None:
        super().__init__(generator, plan)
        self._wishes = wishes
        self._top_rank = wishes.on(RANK).most
        self._top_grade, self._top_officer = wishes.on(GRADE).most, wishes.on(OFFICER).most
        self._appeal: dict[str, dict[str | None, float]] = {}
        for reach in prospects:
            by_branch = self._appeal.setdefault(reach.career.service, {})
            by_branch[reach.branch.name] = _appeal(reach, wishes)

    def choose(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str:
        return self._toward(topic, options, recruit) or super().choose(topic, options, recruit)

    def _toward(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str | None:
        """The option that helps to meet the requirements, or None if no option is better."""
        plan, wishes = self.plan, self._wishes
        if topic in ("service", "second service"):
            best = [max(self._appeal.get(name, {None: 0}).values()) for name in options]
            return options[self._draw(best)] if any(best) else None
        if topic == "schooling":
            return self._school(options[1:], recruit)
        if topic in ("commission", "position", "promotion"):
            return "no" if recruit.facts[RANK] >= self._top_rank else None
        if topic in _AWAY_FROM_A_COMMISSION and self._top_rank == 0:
            return _AWAY_FROM_A_COMMISSION[topic]
        if not recruit.career:
            return None
        if topic == "table" and plan.favour in options:
            return None
        if topic == "skill table" and favoured_table(plan.favour, options, recruit):
            return None
        if topic in ("branch", "transfer", "cross-training") and plan.branch and recruit.year:
            return None
        if topic == "branch":
            appeal = self._appeal.get(recruit.career.service)
            if not appeal or appeal.keys().isdisjoint(options):
                return None
            return options[self._draw([appeal.get(name, 0) for name in options])]
        unmet = wishes.unmet(recruit)
        if topic == "reenlist" and plan.terms is None:
            if recruit.age + TERM_YEARS > wishes.oldest:
                return "no"
            if unmet or recruit.age < wishes.youngest:
                return "yes"
            return "no" if self._near_the_top(recruit) else None
        if not unmet:
            return None
        worth = {option: _worth(topic, option, recruit, unmet) for option in options}
        if not (most := max(worth.values())):
            return None
        return self.any_of([option for option in options if worth[option] == most])

    def _near_the_top(self, recruit: Recruit) -> bool:
        """Whether another term would probably bring a higher grade than is wanted."""
        facts = recruit.facts
        return facts[GRADE] + 2 > self._top_grade or facts[OFFICER] >= self._top_officer

    def _school(self, schools: Sequence[str], recruit: Recruit) -> str | None:
        """Choose a school, which helps toward a commission but adds years to the recruit's age."""
        if self._top_rank == 0 or recruit.age + 2 * TERM_YEARS > self._wishes.oldest:
            return NO_SCHOOLING
        if not self.plan.branch and any(w.fact == RANK for w in self._wishes.unmet(recruit)):
            return schools[0]
        return None


def _appeal(reach: Reach, wishes: Wishes) -> float:
    """Return how often to try a branch: far more if its own tables teach what is wanted."""
    appeal = 1.0
    rolled, _ = reach.bounds.sources[0]
    for wish in wishes.each:
        if wish.skills and wish.least >= 0:
            appeal *= (
                0.05
                + any(map(wish.served_by, rolled))
                + 2 * any(map(wish.served_by, reach.bounds.automatic))
                + 2 * sum(map(wish.served_by, reach.bounds.staples))
            )
    return appeal


def _worth(topic: Topic, option: str, recruit: Recruit, unmet: list[Wish]) -> float:
    def hits(entries: Sequence[Result]) -> int:
        return sum(wish.served_by(entry) for entry in entries for wish in unmet)

    if topic in ("cascade", "weapon", "weapon skill"):
        # Keeping to one member is what raises "any gun" to a level.
        return hits([Result(option, skills=(option,))]) * (1 + recruit.gained.get(option, 0))
    if topic == "muster":
        return option == "benefit"
    assert recruit.career
    return max(
        map(hits, outlook(recruit.career).offers(topic, option, recruit).values()), default=0
    )
