"""A year of special duty: the schools, cross-training, recruiting, and attaches and aides."""

from muster.chargen.model import OFFICER, Result
from muster.chargen.postings import serve_posting, throw_for_command, throw_for_posting
from muster.chargen.recruit import Recruit
from muster.chargen.year_clerk import YearClerk
from muster.chargen.year_model import STAFF, Arm, SpecialDuty
from muster.chargen.year_options import COURSES, optional_dm, other_branches, transfers
from muster.rules.dice import Check, nonzero_dm, total_dm

INSTRUCTION = Result("Instruction", skills=("Instruction",))
FACES = range(1, 7)


def throw_for_special_duty(clerk: YearClerk, recruit: Recruit) -> SpecialDuty:
    """Roll for special duty. A first-term draftee rerolls OCS; so, once, does anyone too old."""
    career, officer = clerk.career, recruit.facts[OFFICER] > 0
    column, dm = career.special[officer], optional_dm(career.special_dms[officer], recruit)
    if dm and not clerk.agrees("special dm", recruit):
        dm = 0
    modifiers = nonzero_dm("by choice", dm)
    barred = recruit.drafted and recruit.stage == 1
    if barred:  # Unless a world's table has nothing else to give.
        barred = not all(career.duties[column.at(face + dm)].commission for face in FACES)
    waiver = False
    while True:
        name, check = clerk.consult(column, 1, "the special assignment", modifiers)
        duty = career.duties[name]
        too_old = duty.age_limit is not None and recruit.age > duty.age_limit and not waiver
        if not (too_old or (barred and duty.commission)):
            recruit.note("special", name, check, story=clerk.story(duty.stories))
            return duty
        recruit.note("thrown again", name, check, "too old" if too_old else "drafted this term")
        waiver = True


def serve_special_duty(clerk: YearClerk, recruit: Recruit, duty: SpecialDuty) -> bool:
    """Serve the duty, and return whether the recruit survives. Only a year elsewhere can kill."""
    record = recruit.record
    record.duty = duty
    if _goes_to_teach(clerk, recruit, duty):
        recruit.note("instructor")
        clerk.receive(recruit, INSTRUCTION)
    else:
        _learn(clerk, recruit, duty)
    if duty.is_school:
        record.schools += (duty.name,)
    if duty.opens:
        record.opened += (duty.opens,)
    if duty.commission and not recruit.facts[OFFICER]:
        _commission(clerk, recruit)
    if duty.attache and recruit.facts[OFFICER]:
        _attache_or_aide(clerk, recruit, duty)
    if duty.cross_training == "roll":
        _cross_train(clerk, recruit)
    return duty.cross_training != "year" or _year_elsewhere(clerk, recruit)


def _goes_to_teach(clerk: YearClerk, recruit: Recruit, duty: SpecialDuty) -> bool:
    if not duty.instructor:
        return False
    if clerk.career.instructors_return and duty.name not in recruit.record.schools:
        return False
    taught = frozenset(skill for entry in duty.syllabus for skill in entry.skills)
    return recruit.level_in(taught) >= duty.instructor


def _learn(clerk: YearClerk, recruit: Recruit, duty: SpecialDuty) -> None:
    for entry in duty.gives:
        clerk.receive(recruit, entry)
    clerk.study(recruit, duty.skills, duty.each)
    if duty.table:
        dm = COURSES.index(clerk.choose("course", COURSES[: duty.chosen_dm + 1], recruit))
        clerk.roll_on(recruit, duty.table, nonzero_dm("by choice", dm))
    for name in duty.rolls:
        clerk.roll_on(recruit, clerk.career.table_called(name, recruit.record.arm))


def _commission(clerk: YearClerk, recruit: Recruit) -> None:
    """Commission the recruit. In a career that rolls for branches, they may also transfer."""
    career = clerk.career
    clerk.appoint(recruit, 1)
    if career.branch_rolls:
        moves = transfers(career, recruit, freely=bool(recruit.modifiers(career.chooses_branch)))
        clerk.post_to(recruit, career.branches[clerk.choose("transfer", moves, recruit)])


def _attache_or_aide(clerk: YearClerk, recruit: Recruit, duty: SpecialDuty) -> None:
    """Roll for attache or aide. An attache's promotion does not count as the term's one."""
    die = clerk.dice.throw(1, "attache or aide")
    aide = recruit.record.aide = die.total > duty.attache
    recruit.note("attache", "aide" if aide else "attache", Check(die))
    if not aide and clerk.next_grade(recruit):
        clerk.appoint(recruit, recruit.facts[OFFICER] + 1)


def _cross_train(clerk: YearClerk, recruit: Recruit) -> None:
    arm = recruit.record.arm
    if others := other_branches(clerk.career, recruit):  # A world may have closed them all.
        name = clerk.choose("cross-training", others, recruit)
        arm = clerk.career.branches[name]
        recruit.record.opened += (name,)
    clerk.roll_on(recruit, arm.table)


def _year_elsewhere(clerk: YearClerk, recruit: Recruit) -> bool:
    record = recruit.record
    home = record.arm
    record.arm = _throw_for_another_branch(clerk, recruit, home)
    record.post = STAFF if recruit.facts[OFFICER] else None
    throw_for_command(clerk, recruit)
    while not (posting := throw_for_posting(clerk, recruit)):
        pass  # Special duty is rolled again.
    survived = serve_posting(clerk, recruit, posting)
    record.arm = home
    return survived


def _throw_for_another_branch(clerk: YearClerk, recruit: Recruit, home: Arm) -> Arm:
    career = clerk.career
    assert career.branch_rolls
    column = career.branch_rolls[recruit.facts[OFFICER] > 0]
    modifiers = recruit.modifiers(career.branch_dms)
    if all(column.at(face + total_dm(modifiers)) == home.name for face in FACES):
        return home
    while True:
        name, check = clerk.consult(column, 1, "branch", modifiers)
        if name != home.name:
            recruit.note("lent", name, check)
            recruit.record.opened += (name,)
            return career.branches[name]
        recruit.note("thrown again", name, check, "the same branch")
