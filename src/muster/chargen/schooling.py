"""Before enlistment in Book 5: college or the Academy, and then medical or flight school."""

from muster.chargen.model import COLLEGE, OFFICER, Result
from muster.chargen.recruit import Recruit
from muster.chargen.year_clerk import YearClerk
from muster.chargen.year_model import COMMISSIONED_HONORS, HONORS, Schooling
from muster.chargen.year_options import NO_SCHOOLING
from muster.rules.characters import EDU
from muster.rules.dice import Check, nonzero_dm

YEARS_LOST_BY_FAILING = 1


def go_to_school(clerk: YearClerk, recruit: Recruit) -> bool:
    """Play any schooling. Return whether the service must now take the recruit without a roll."""
    schools = clerk.career.schooling.values()
    first = _seek_admission(clerk, recruit, [each for each in schools if not each.after])
    if not first:
        return False
    if _attend(clerk, recruit, first):
        recruit.facts[COLLEGE] = 1
        further = [each for each in schools if each.after & recruit.record.qualifications]
        if second := _seek_admission(clerk, recruit, further):
            _attend(clerk, recruit, second)
    return first.enlists or recruit.facts[OFFICER] > 0


def _seek_admission(
    clerk: YearClerk, recruit: Recruit, schools: list[Schooling]
) -> Schooling | None:
    """Return the school that admits the recruit, if any. After a rejection try another."""
    untried = {s.name: s for s in schools if not s.open_to or recruit.modifiers(s.open_to)}
    while school := untried.pop(clerk.choose("schooling", [NO_SCHOOLING, *untried], recruit), None):
        if school.admits & recruit.record.qualifications:
            recruit.note("entry", school.name)
            return school
        if clerk.margin(recruit, "admission", school.admission, school.name) >= 0:
            return school
    return None


def _attend(clerk: YearClerk, recruit: Recruit, school: Schooling) -> bool:
    """Attend the school, and return whether the recruit graduates."""
    record = recruit.record
    record.schooling = school
    if clerk.margin(recruit, "success", school.success, school.name) < 0:
        recruit.age += YEARS_LOST_BY_FAILING
        return False
    recruit.age += school.years
    grade = school.grade
    if school.notc and clerk.agrees("commission", recruit):
        grade = max(grade, int(clerk.margin(recruit, "NOTC", school.notc) >= 0))
    _educate(clerk, recruit, school)
    honors = school.honors and clerk.margin(recruit, "honors", school.honors) >= 0
    for entry in school.gives:
        clerk.receive(recruit, entry)
    clerk.study(recruit, school.skills, school.each)
    for entry in school.honors_give if honors else ():
        clerk.receive(recruit, entry)
    if grade > recruit.facts[OFFICER]:
        clerk.appoint(recruit, grade)

    record.degrees += (f"{school.name} (honors)" if honors else school.name,)
    record.destined = school.branch or record.destined
    record.qualifications |= {school.name}
    if honors:
        record.qualifications |= {HONORS, COMMISSIONED_HONORS} if grade else {HONORS}
    return True


def _educate(clerk: YearClerk, recruit: Recruit, school: Schooling) -> None:
    gain = school.education
    if school.education_die:
        modifiers = nonzero_dm(school.name, gain) + recruit.modifiers(school.education_dms)
        check = Check(clerk.dice.throw(1, "education"), modifiers)
        gain = max(check.total, 1)
        recruit.note("table", "Education", check, f"+{gain} Edu")
    if gain:
        clerk.receive(recruit, Result(f"+{gain} Edu", characteristic=EDU, change=gain))
