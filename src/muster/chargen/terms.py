"""Serving term by term: Book 1's checklist (ruling C1), with Elliott's special assignments."""

from typing import Literal

from muster.chargen.clerk import Clerk
from muster.chargen.model import GRADE, RANK, TABLES, TERM_YEARS, Requirement, Result, Table
from muster.chargen.recruit import Recruit
from muster.chargen.serving import Serving
from muster.chargen.term_model import UNTITLED_SOC, Assignment, School, TermCareer, Training
from muster.rules.characters import EDU, SOC
from muster.rules.dice import Check, Modifier, nonzero_dm

EDUCATED = 8  # The Edu that opens the fourth table.
BROKEN_TERM_YEARS = TERM_YEARS // 2  # Ruling C2.

_FIRST_THREE_TABLES = TABLES[:3]


class TermByTerm(Serving):
    career: TermCareer

    def __init__(self, career: TermCareer, clerk: Clerk) -> None:
        super().__init__(career, clerk)
        self._branches = [name for name in career.branches if name]
        self._assignments = {name: career.assignments_in(name) for name in career.branches}
        self._rolls_for_special = clerk.rules.throws_for_special and any(
            each.enlisted.special or each.officers.special for each in career.branches.values()
        )

    def take_branch(self, recruit: Recruit) -> None:
        name = None
        if self._branches:
            name = self.clerk.choose("branch", self._branches, recruit)
            recruit.note("branch", name)
        recruit.branch = self.career.branches[name]

    def join(self, recruit: Recruit) -> None:
        for entry in self.career.automatic.get(0, ()):
            self.clerk.receive(recruit, entry)

    def serve_term(self, recruit: Recruit) -> bool:
        career, facts, term = self.career, recruit.facts, recruit.stage
        if not facts[RANK]:
            facts[GRADE] = career.grade_in(term, self.clerk.rules)
        recruit.post = None
        assignment = self._draw_assignment(recruit) if career.assignments else None

        extra = nonzero_dm("assignment", assignment.survival_dm) if assignment else ()
        if self.clerk.margin(recruit, "survival", career.survival, "", extra) < 0:
            recruit.age += BROKEN_TERM_YEARS
            return False

        if assignment and assignment.decoration:
            margin = self.clerk.margin(recruit, "decoration", assignment.decoration)
            self.clerk.decorate(recruit, assignment.decorations, margin)

        rolls = career.first_term_skills if term == 1 else career.skills_per_term
        if career.commission and not facts[RANK] and not (recruit.drafted and term == 1):
            rolls += self._seek_rank(recruit, career.commission_called, career.commission, ())
        if career.promotion and 0 < facts[RANK] < len(career.ranks):
            extra = promotion_dms(recruit) if assignment else ()
            rolls += self._seek_rank(recruit, "promotion", career.promotion, extra)

        self._gain_skills(recruit, rolls, assignment)
        recruit.age += recruit.years_in_term
        return True

    def after_reenlistment(self, recruit: Recruit) -> None:
        """Roll for a special assignment, and serve it (rulings B6 and B7)."""
        if not self._rolls_for_special:
            return
        training = self.career.training(recruit.branch, recruit.facts)
        if not training.special:
            return
        clerk, target = self.clerk, self.clerk.rules.school_throw
        die = clerk.dice.throw(1, "the chance of a special assignment")
        if recruit.history is not None:
            recruit.note("special die", check=Check(die, (), target))
        if die.total >= target:
            die = clerk.dice.throw(1, "the special assignment")
            school = training.special[die.total - 1]
            recruit.note("special", school.name, Check(die), story=clerk.story(school.stories))
            if school.roll:
                clerk.roll_on(recruit, self._school_table(recruit, training, school))
            else:
                self._attend(recruit, school)

    def _draw_assignment(self, recruit: Recruit) -> Assignment | None:
        assert recruit.branch
        clerk, drawn = self.clerk, self._assignments[recruit.branch.name]
        if not drawn:
            return None
        assignment = recruit.assignment = drawn[clerk.dice.draw([each.weight for each in drawn])]
        recruit.record.decorations_dm = 0
        recruit.note("assignment", assignment.name, story=clerk.story(assignment.stories))
        return assignment

    def _seek_rank(
        self,
        recruit: Recruit,
        step: Literal["commission", "position", "promotion"],
        needs: Requirement,
        extra: tuple[Modifier, ...],
    ) -> bool:
        clerk, career = self.clerk, self.career
        if not clerk.agrees(step, recruit):
            return False
        facts = recruit.facts
        held = facts[RANK]
        rank = held + 1
        if career.noble_ranks:
            rank = min(max(rank, facts[SOC] - UNTITLED_SOC), len(career.ranks))
        if clerk.margin(recruit, step, needs, career.ranks[rank - 1] or f"rank {rank}", extra) < 0:
            return False
        facts[RANK], facts[GRADE] = rank, 0
        if career.noble_ranks and (rise := UNTITLED_SOC + rank - facts[SOC]) > 0:
            clerk.receive(recruit, Result("", characteristic=SOC, change=rise))
        while held < rank:  # A noble may gain several ranks at once.
            held += 1
            for entry in career.automatic.get(held, ()):
                clerk.receive(recruit, entry)
        return True

    def _gain_skills(self, recruit: Recruit, rolls: int, assignment: Assignment | None) -> None:
        clerk = self.clerk
        if rolls and assignment and assignment.skills:
            clerk.learn_on_duty(recruit, assignment.name, assignment.skills)
            rolls -= 1
        training = self.career.training(recruit.branch, recruit.facts)
        recruit.rolls_left = rolls
        while recruit.rolls_left:
            tables = TABLES if recruit.facts[EDU] >= EDUCATED else _FIRST_THREE_TABLES
            choice = clerk.player.choose("table", tables, recruit)
            if choice == "education":
                clerk.roll_on(recruit, recruit.post or self._choose_post(recruit, training))
            else:
                clerk.roll_on(recruit, getattr(training, choice))
            recruit.rolls_left -= 1

    def _choose_post(self, recruit: Recruit, training: Training) -> Table:
        """Choose the table that serves as the fourth one for the rest of the term."""
        posts = training.education
        recruit.post = posts[self.clerk.choose("post", [*posts], recruit)]
        return recruit.post

    def _attend(self, recruit: Recruit, school: School) -> None:
        clerk = self.clerk
        offers = {entry.text: entry for entry in school.offers}
        choices = list(offers)[:1] if clerk.rules.school_skill == "first" else list(offers)
        clerk.receive(recruit, offers.pop(clerk.choose("school", choices, recruit)))
        if clerk.rules.school_extras == "level0":
            for entry in offers.values():
                if len(entry.skills) == 1:
                    recruit.familiarise(entry.skills[0])

    def _school_table(self, recruit: Recruit, training: Training, school: School) -> Table:
        assert recruit.branch
        branches = self.career.branches
        if school.roll == "education":
            return recruit.post or self._choose_post(recruit, training)
        if school.roll == "officer_advanced":
            return branches[recruit.branch.name].officers.advanced
        others = [name for name in self._branches if name != recruit.branch.name]
        if not others:  # A world may have closed every other branch.
            return training.service
        return branches[self.clerk.choose("cross-training", others, recruit)].enlisted.service


def promotion_dms(recruit: Recruit) -> tuple[Modifier, ...]:
    """The promotion DMs from the term's assignment, and from any decoration won in it."""
    if not recruit.assignment:
        return ()
    decorated = nonzero_dm("decorations", max(recruit.record.decorations_dm, 0))
    return nonzero_dm("assignment", recruit.assignment.promotion_dm) + decorated
