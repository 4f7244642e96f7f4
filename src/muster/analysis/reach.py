"""The most that a career's tables could ever give, so that a hopeless search fails at once.

Every bound here errs on the generous side: what it refuses cannot be rolled.
"""

from itertools import chain, combinations
from math import ceil

from muster.analysis.wishes import Wish, Wishes
from muster.chargen.model import GRADE, OFFICER, RANK, Branch, Career, Result
from muster.chargen.mustering_out import benefits_within_reach, mustering_out_rolls
from muster.chargen.outlook import BEST_THROW
from muster.chargen.procedure import outlook
from muster.chargen.recruit import Recruit
from muster.rules.characters import EDU, MAX_CHARACTERISTIC, SOC


class Reach:
    """What one branch offers in at most `terms` terms. `blank` supplies the book and rules."""

    def __init__(
        self, blank: Recruit, career: Career, branch: Branch, terms: int, cut_short: bool
    ) -> None:
        self.blank, self.career, self.branch, self.terms = blank, career, branch, terms
        self.bounds = bounds = outlook(career).bounds(blank.rules, branch, terms, cut_short)
        benefits = benefits_within_reach(blank.book, career, bounds.top_rank)
        rolls = max(mustering_out_rolls(career, terms, rank) for rank in range(bounds.top_rank + 1))
        self.sources = [*bounds.sources, (benefits, rolls)]

    def obstacle(self, wishes: Wishes) -> str | None:
        """Why nobody here can meet the requirements, or None if somebody might."""
        demands: list[tuple[Wish, set[int], int]] = []
        for wish in wishes.each:
            if floor := self._floor(wish):
                return floor
            if wish.least < 0 or wish.fact in (GRADE, OFFICER):
                continue
            if wish.fact == RANK:
                if wish.least > self.bounds.top_rank:
                    return f"{wish.text} is above the highest rank that can be reached"
                continue
            if wish.fact is not None and wish.least > MAX_CHARACTERISTIC:
                return f"{wish.text} is above the maximum of {MAX_CHARACTERISTIC}"
            if (lacking := self._lacking(wish)) <= 0:
                continue
            steps = {
                number: max(sizes)
                for number, (entries, _) in enumerate(self.sources)
                if (sizes := [self._step(entry) for entry in entries if wish.served_by(entry)])
            }
            if not steps:
                return f"no table gives enough for {wish.text}"
            # One gain can serve two requirements that overlap, like Rifle and any gun.
            shared = any(
                other.skills & wish.skills or (wish.fact is not None and other.fact == wish.fact)
                for other, _, _ in demands
            )
            demand = (wish, set(steps), ceil(lacking / max(steps.values())))
            if shortage := self._shortage([demand]):
                return shortage
            if not shared:
                demands.append(demand)
        return self._shortage(demands)

    def _floor(self, wish: Wish) -> str | None:
        """Why everyone in this branch has more than the requirement allows, or None."""
        for entry in self.bounds.on_entry:
            if (
                entry.skills
                and wish.skills.issuperset(entry.skills)
                and wish.most < (entry.level or 1)
            ):
                return f"everyone is given {entry.text}"
        enlisted = wish.fact == RANK and wish.most == 0
        if enlisted and not outlook(self.career).takes_the_enlisted(self.branch):
            return "everyone is an officer"
        if wish.fact not in (EDU, SOC) or self.career.service in self.blank.book.draft:
            return None  # Aging can lower the others, and the draft ignores entry conditions.
        results = chain(self.bounds.automatic, *(entries for entries, _ in self.sources))
        if any(each.characteristic == wish.fact and each.change < 0 for each in results):
            return None
        for each in self.career.open_to:
            if each.fact == wish.fact and each.low > wish.most and not each.otherwise:
                return f"entry needs {each.modifier.label}"
        return None

    def _shortage(self, demands: list[tuple[Wish, set[int], int]]) -> str | None:
        """Describe any requirements that together need more rolls than their tables can give."""
        for size in range(1, len(self.sources) + 1):
            for chosen in combinations(range(len(self.sources)), size):
                rivals = [(wish, gains) for wish, uses, gains in demands if uses <= set(chosen)]
                supply = sum(self.sources[number][1] for number in chosen)
                if sum(gains for _, gains in rivals) > supply:
                    wanted = " with ".join(wish.text for wish, _ in rivals)
                    span = "1 term" if self.terms == 1 else f"{self.terms} terms"
                    return f"{wanted} takes more rolls than {span} can give"
        return None

    def _lacking(self, wish: Wish) -> int:
        free = sum(self._step(entry) for entry in self.bounds.automatic if wish.served_by(entry))
        if wish.fact is not None:
            return wish.least - BEST_THROW - free
        if wish.least == 0:
            return int(wish.skills.isdisjoint(self.bounds.familiar)) - free
        return self.blank.gains_for(wish.least) - free

    def _step(self, entry: Result) -> int:
        return max(entry.change, self.blank.gains_for(entry.level), 1)
