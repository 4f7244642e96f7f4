"""Serving year by year, in the order of Mercenary's and High Guard's checklists (ruling Y5).

The two books differ only in their data: a step whose table a career lacks is passed over.
"""

from muster.chargen.clerk import Clerk
from muster.chargen.history import Kind
from muster.chargen.model import GRADE, NAVY, OFFICER
from muster.chargen.postings import serve_posting, throw_for_command, throw_for_posting
from muster.chargen.recruit import Recruit
from muster.chargen.schooling import go_to_school
from muster.chargen.serving import Serving
from muster.chargen.special_duty import serve_special_duty, throw_for_special_duty
from muster.chargen.year_clerk import YearClerk
from muster.chargen.year_model import COMMAND, SPECIAL, Navy, Posting, SpecialDuty, YearCareer
from muster.chargen.year_options import aides_choices, ambitions, starting_branches, transfers
from muster.rules.dice import Check, Modifier, nonzero_dm


class YearByYear(Serving):
    career: YearCareer
    clerk: YearClerk

    def __init__(self, career: YearCareer, clerk: Clerk) -> None:
        super().__init__(career, YearClerk(clerk, career))

    def apply(self, recruit: Recruit) -> bool:
        career, clerk = self.career, self.clerk
        assured = bool(career.schooling) and go_to_school(clerk, recruit)
        if not career.navies:
            return assured or super().apply(recruit)
        untried = dict(career.navies)
        while untried:
            navy = untried.pop(clerk.choose("navy", list(untried), recruit))
            if assured or clerk.margin(recruit, "enlistment", navy.enlistment, navy.name) >= 0:
                self._enter(recruit, navy, tell=assured)
                return True
        return False

    def take_branch(self, recruit: Recruit) -> None:
        career, clerk, facts = self.career, self.clerk, recruit.facts
        if career.navies and not recruit.record.navy:  # A draftee.
            self._enter(recruit, next(iter(career.navies.values())), tell=True)
        if not facts[OFFICER]:
            facts[GRADE] = 1
        # A graduate may be drafted into a service that lacks the branch which the school gave.
        destined = recruit.record.destined
        name, check = destined if destined in career.branches else None, None
        if not name and career.branch_rolls and not recruit.modifiers(career.chooses_branch):
            column = career.branch_rolls[facts[OFFICER] > 0]
            name, check = clerk.consult(column, 1, "branch", recruit.modifiers(career.branch_dms))
        elif not name and None not in career.branches:
            name = clerk.choose("branch", starting_branches(career, recruit), recruit)
        clerk.post_to(recruit, career.branches[name], check)

    def serve_term(self, recruit: Recruit) -> bool:
        record = recruit.record
        record.promoted, record.decorations_dm = False, 0
        for left in range(recruit.years_in_term, 0, -1):
            recruit.year += 1
            survived = self._train(recruit) if recruit.year == 1 else self._year(recruit, left == 1)
            recruit.age += 1
            if not survived:  # Ruling Y4.
                return False
        return True

    def before_reenlistment(self, recruit: Recruit) -> tuple[Modifier, ...]:
        """Ask about a transfer that gives a DM, since it must be declared before the roll."""
        record, branches = recruit.record, self.career.branches
        record.moving_to = None
        favoured = [
            name
            for name in record.opened
            if branches[name].reenlistment_dm and branches[name] is not recruit.branch
        ]
        if not favoured or recruit.terms >= self.career.term_limit:
            return ()
        move = record.moving_to = self._choose_transfer(recruit)
        return (Modifier(f"move to {move}", branches[move].reenlistment_dm),) * (move in favoured)

    def stay_on(self, recruit: Recruit) -> None:
        if name := recruit.record.moving_to or self._choose_transfer(recruit):
            self.clerk.post_to(recruit, self.career.branches[name])

    def _enter(self, recruit: Recruit, navy: Navy, tell: bool) -> None:
        recruit.record.navy, recruit.facts[NAVY] = navy, navy.kind
        if tell:
            recruit.note("entry", navy.name)

    def _train(self, recruit: Recruit) -> bool:
        """Serve the year of initial training. Return True, because everyone survives it."""
        career, clerk, first = self.career, self.clerk, self.career.first_year
        recruit.note("assignment", "Initial training", story=clerk.story(first.stories))
        for entry in first.gives:
            clerk.receive(recruit, entry)
        tables = (career.branch_table, *(first.officer_tables if recruit.facts[OFFICER] else ()))
        for left in range(first.rolls, 0, -1):
            recruit.rolls_left = left
            table = clerk.choose("skill table", tables, recruit)
            clerk.roll_on(recruit, career.table_called(table, recruit.record.arm))
        return True

    def _year(self, recruit: Recruit, last_of_term: bool) -> bool:
        """Serve a year after the first, and return whether the recruit survives it."""
        clerk, record = self.clerk, recruit.record
        retained, record.retained, record.post = record.retained, False, None
        if record.aide:
            assignment = self._aides_choice(recruit)
        elif retained:
            throw_for_command(clerk, recruit)
            assignment = record.posting
            recruit.note("assignment", assignment.name, story=clerk.story(assignment.stories))
        elif record.arm.general and self._general_assignment(recruit) == SPECIAL:
            assignment = throw_for_special_duty(clerk, recruit)
        else:
            throw_for_command(clerk, recruit)
            assignment = throw_for_posting(clerk, recruit) or throw_for_special_duty(clerk, recruit)
        if isinstance(assignment, SpecialDuty):
            return serve_special_duty(clerk, recruit, assignment)
        if not serve_posting(clerk, recruit, assignment):
            return False
        if self.career.retention and not (retained or last_of_term):
            check = Check(clerk.dice.throw(1, "retention"), (), self.career.retention)
            recruit.note("retention", check=check)
            record.retained = check.success
        return True

    def _general_assignment(self, recruit: Recruit) -> str:
        general, dms = recruit.record.arm.general, ambitions(self.career, recruit)
        assert general
        dm = dms[self.clerk.choose("ambition", list(dms), recruit)]
        modifiers = nonzero_dm("by choice", dm)
        post, check = self.clerk.consult(general, 1, "the general assignment", modifiers)
        if recruit.facts[OFFICER] and post != SPECIAL:
            recruit.record.post = post
        if recruit.history is not None:
            recruit.note("general", post, check, result=recruit.record.post or "")
        return post

    def _aides_choice(self, recruit: Recruit) -> Posting | SpecialDuty:
        clerk, record = self.clerk, recruit.record
        choices = aides_choices(self.career, recruit)
        chosen = choices[clerk.choose("next assignment", list(choices), recruit)]
        if isinstance(chosen, Posting):
            throw_for_command(clerk, recruit)
        record.aide = False
        if chosen:
            kind: Kind = "assignment" if isinstance(chosen, Posting) else "special"
            recruit.note(kind, chosen.name, story=clerk.story(chosen.stories))
            return chosen
        record.post = COMMAND
        recruit.note("general", COMMAND, result=COMMAND)
        return throw_for_posting(clerk, recruit) or throw_for_special_duty(clerk, recruit)

    def _choose_transfer(self, recruit: Recruit) -> str:
        freely = self.career.officers_transfer and recruit.facts[OFFICER] > 0
        return self.clerk.choose("transfer", transfers(self.career, recruit, freely), recruit)
