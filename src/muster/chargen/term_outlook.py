"""The bounds and odds of serving term by term."""

from collections.abc import Collection, Iterable, Iterator

from muster.chargen.model import GRADE, RANK, TERM, TERM_YEARS, Branch, Result, Table, applying
from muster.chargen.options import HouseRules
from muster.chargen.outlook import Bounds, Chances, Offers, Outlook, best_total, possible_rows
from muster.chargen.player import Topic
from muster.chargen.recruit import Recruit
from muster.chargen.term_model import UNTITLED_SOC, School, TermBranch, TermCareer, Training
from muster.chargen.terms import BROKEN_TERM_YEARS, promotion_dms
from muster.rules.characters import SOC
from muster.rules.dice import WAYS, total_dm, ways


class TermOutlook(Outlook):
    def __init__(self, career: TermCareer) -> None:
        self.career = career

    def bounds(self, rules: HouseRules, branch: Branch, terms: int, cut_short: bool) -> Bounds:
        career, own = self.career, self.career.branches[branch.name]
        top_rank = 0
        if career.commission:
            steps = terms + 1 if career.promotion else 1
            top_rank = len(career.ranks) if career.noble_ranks else min(steps, len(career.ranks))
        rolled = {entry for each in career.assignments_in(branch.name) for entry in each.skills}
        schooled: set[Result] = set()
        familiar = set(career.default_skills)
        for known in self._standings(rules, terms, top_rank):
            training = own.officers if known[RANK] else own.enlisted
            tables = (training.personal, training.service, training.advanced)
            for table in (*tables, *training.education.values()):
                rolled.update(possible_rows(table, known))
            for school in training.special if rules.throws_for_special else ():
                schooled.update(school.offers)
                if rules.school_extras == "level0":
                    familiar.update(skill for entry in school.offers for skill in entry.skills)
                for table in self._school_tables(school, own, training):
                    schooled.update(possible_rows(table, known))
        gifts = [each for rank, each in career.automatic.items() if rank <= top_rank]
        if career.noble_ranks:  # From any Soc at all.
            gifts.append((Result("", characteristic=SOC, change=UNTITLED_SOC + top_rank),))
        rolls = career.first_term_skills + career.skills_per_term * (terms - 1) + top_rank
        return Bounds(
            top_rank=top_rank,
            automatic=[entry for each in gifts for entry in each],
            familiar=familiar,
            staples=own.enlisted.service.rows,
            sources=[(rolled, rolls), (schooled, terms)],
            on_entry=career.automatic.get(0, ()),
        )

    def ages(self, terms: int, cut_short: bool) -> Iterable[int]:
        age = self.career.starting_age + TERM_YEARS * terms
        if terms:
            yield age
        if cut_short:
            yield age + BROKEN_TERM_YEARS

    def grades(
        self, rules: HouseRules, terms: int, cut_short: bool, officer: bool
    ) -> Collection[int]:
        """Return the possible grades. A term that is cut short still gives its enlisted grade."""
        if officer or not self.career.grades:
            return ()
        return {self.career.grade_in(n, rules) for n in (terms, terms + cut_short) if n}

    def survivable(self) -> bool:
        career = self.career
        easiest = max((assignment.survival_dm for assignment in career.assignments), default=0)
        return best_total(career.survival.dms) + easiest >= career.survival.target

    def chances(self, topic: Topic, option: str, recruit: Recruit) -> Chances:
        career = self.career
        survival = "survival before assignment" if career.assignments else "survival"
        match topic, option:
            case "service", _:
                accepted = recruit.chance(career.enlistment)
                return {"enlistment": accepted, survival: self._next_term(recruit)}
            case (("commission" | "position"), "yes") if career.commission:
                return {"rank": recruit.chance(career.commission)}
            case "promotion", "yes" if career.promotion:
                shift = total_dm(promotion_dms(recruit))
                return {"rank": recruit.chance(career.promotion, shift)}
            case "reenlist", "yes":
                return {survival: self._next_term(recruit)}
        return {}

    def offers(self, topic: Topic, option: str, recruit: Recruit) -> Offers:
        if topic in ("branch", "cross-training"):
            return {"": recruit.within_reach(self.career.branches[option].enlisted.service)}
        if topic not in ("table", "post", "school"):
            return {}
        training = self.career.training(recruit.branch, recruit.facts)
        if topic == "post":
            return {"": recruit.within_reach(training.education[option])}
        if topic == "school":
            entries = (entry for school in training.special for entry in school.offers)
            return {"": [entry for entry in entries if entry.text == option][:1]}
        tables = [recruit.post] if recruit.post else list(training.education.values())
        if option != "education":
            tables = [getattr(training, option)]
        return {table.name: recruit.within_reach(table) for table in tables}

    def _next_term(self, recruit: Recruit) -> float:
        """The chance of surviving the next term, with the DMs for that term and its grade."""
        needs, facts = self.career.survival, list(recruit.facts)
        facts[TERM] = recruit.terms + 1
        facts[GRADE] = 0 if facts[RANK] else self.career.grade_in(facts[TERM], recruit.rules)
        return ways(needs.target - total_dm(applying(needs.dms, facts, recruit.level_in))) / WAYS

    def _standings(self, rules: HouseRules, terms: int, top_rank: int) -> Iterator[dict[int, int]]:
        for term in range(1, terms + 1):
            grade = self.career.grade_in(term, rules)
            for rank in range(
                1 + (top_rank if self.career.noble_ranks else min(top_rank, term + 1))
            ):
                yield {RANK: rank, GRADE: 0 if rank else grade, TERM: term}

    def _school_tables(self, school: School, own: TermBranch, training: Training) -> list[Table]:
        elsewhere = [each.enlisted.service for each in self.career.branches.values()]
        return {
            None: [],
            "education": list(training.education.values()),
            "officer_advanced": [own.officers.advanced],
            "another branch": [training.service, *elsewhere],
        }[school.roll]
