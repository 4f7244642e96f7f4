"""The small steps that serving year by year adds to the clerk's."""

from collections.abc import Sequence

from muster.chargen.clerk import Clerk
from muster.chargen.model import GRADE, OFFICER, RANK, Result
from muster.chargen.recruit import Recruit
from muster.chargen.year_model import Arm, Column, YearCareer
from muster.rules.dice import Check, Modifier, total_dm


class YearClerk(Clerk):
    def __init__(self, clerk: Clerk, career: YearCareer) -> None:
        super().__init__(clerk.book, clerk.rules, clerk.dice, clerk.player)
        self.career = career

    def consult(
        self, column: Column, dice: int, purpose: str, modifiers: tuple[Modifier, ...] = ()
    ) -> tuple[str, Check]:
        """Roll on a column, and return the name found there together with the roll."""
        throw = self.dice.throw(dice, purpose)
        total = throw.total + total_dm(modifiers) if modifiers else throw.total
        return column.at(total), Check(throw, modifiers)

    def study(self, recruit: Recruit, skills: Sequence[Result], each: int) -> None:
        for entry in skills:
            check = Check(self.dice.throw(1, entry.text), (), each)
            recruit.note("course", entry.text, check)
            if check.success:
                self.receive(recruit, entry)

    def next_grade(self, recruit: Recruit) -> str | None:
        """The title of the next grade up, or None for someone at the top (ruling C3)."""
        career, facts, navy = self.career, recruit.facts, recruit.record.navy
        if not facts[OFFICER]:
            return career.grades[facts[GRADE]] if facts[GRADE] < len(career.grades) else None
        highest = navy.highest_grade if navy else len(career.officer_grades)
        return career.officer_grades[facts[OFFICER]] if facts[OFFICER] < highest else None

    def make_officer(self, recruit: Recruit, grade: int) -> None:
        facts = recruit.facts
        facts[OFFICER], facts[RANK], facts[GRADE] = grade, self.career.ranks[grade - 1], 0

    def appoint(self, recruit: Recruit, grade: int) -> None:
        """Give a commission or a promotion that needs no roll."""
        self.make_officer(recruit, grade)
        recruit.note("grade", self.career.officer_grades[grade - 1], result=f"O{grade}")

    def post_to(self, recruit: Recruit, arm: Arm, check: Check | None = None) -> None:
        if arm is not recruit.branch:
            recruit.record.transferred = recruit.branch is not None
            recruit.branch = recruit.record.arm = arm
            if arm.name:
                recruit.note("branch", arm.called(bool(recruit.facts[OFFICER])) or "", check)
