"""An ordinary year: the post, the assignment, and its four rolls."""

from muster.chargen.model import GRADE, OFFICER
from muster.chargen.recruit import Recruit
from muster.chargen.year_clerk import YearClerk
from muster.chargen.year_model import COMMAND, SPECIAL, STAFF, Posting
from muster.chargen.year_options import DARING, open_tables
from muster.rules.dice import nonzero_dm


def throw_for_command(clerk: YearClerk, recruit: Recruit) -> None:
    """Roll for Book 5's command duty. An officer may decline it, and an aide need not roll."""
    record = recruit.record
    needs = record.arm.command_duty
    if not (needs and recruit.facts[OFFICER]):
        return
    commands = clerk.agrees("command duty", recruit)
    if commands and not record.aide:
        commands = clerk.margin(recruit, "command duty", needs) >= 0
    else:
        post = COMMAND if commands else STAFF
        recruit.note("general", post, result=post)
    record.post = COMMAND if commands else STAFF


def throw_for_posting(clerk: YearClerk, recruit: Recruit) -> Posting | None:
    """Roll Book 4's unit assignment, or Book 5's specific one. Return None for special duty."""
    arm, dms = recruit.record.arm, clerk.career.enlisted_unit_dms
    modifiers = recruit.modifiers(dms) if dms and not recruit.facts[OFFICER] else ()
    name, check = clerk.consult(arm.unit, 2, "the assignment", modifiers)
    if name == SPECIAL:
        recruit.note("assignment", "Special duty", check)
        return None
    posting = arm.postings[name]
    recruit.note("assignment", name, check, story=clerk.story(posting.stories))
    return posting


def serve_posting(clerk: YearClerk, recruit: Recruit, posting: Posting) -> bool:
    """Roll for survival, decoration, promotion and skills. Return whether the recruit survived."""
    recruit.record.posting = posting
    career, traded = clerk.career, 0
    if career.survival_trade and posting.survival and posting.decoration:
        traded = DARING.index(clerk.choose("daring", DARING[: career.survival_trade + 1], recruit))
    if posting.survival:
        extra = nonzero_dm("daring", -traded)
        margin = clerk.margin(recruit, "survival", posting.survival, "", extra)
        if margin < 0:
            return False
        if margin == 0:
            recruit.note("wound")
            if posting.combat:
                clerk.award(recruit, career.wound_award)
    if posting.decoration:
        extra = nonzero_dm("daring", traded)
        margin = clerk.margin(recruit, "decoration", posting.decoration, "", extra)
        clerk.decorate(recruit, posting.decorations, margin)
    if posting.combat:
        clerk.award(recruit, career.combat_ribbon)
        if recruit.record.post == COMMAND:
            clerk.award(recruit, career.command_ribbon)
    _promotion(clerk, recruit, posting)
    _skills(clerk, recruit, posting)
    return True


def _promotion(clerk: YearClerk, recruit: Recruit, posting: Posting) -> None:
    """Roll for promotion. The enlisted may rise every year, and an officer once a term."""
    record, facts = recruit.record, recruit.facts
    if facts[OFFICER] and (record.promoted or not posting.promotes_officers):
        return
    if not (posting.promotion and (title := clerk.next_grade(recruit))):
        return
    extra = nonzero_dm("decorations", record.decorations_dm)
    if recruit.history is not None:
        title += f" (O{facts[OFFICER] + 1})" if facts[OFFICER] else f" (E{facts[GRADE] + 1})"
    if clerk.margin(recruit, "promotion", posting.promotion, title, extra) < 0:
        return
    if facts[OFFICER]:
        record.promoted = True
        clerk.make_officer(recruit, facts[OFFICER] + 1)
    else:
        facts[GRADE] += 1


def _skills(clerk: YearClerk, recruit: Recruit, posting: Posting) -> None:
    if not posting.skills or clerk.margin(recruit, "skills", posting.skills) < 0:
        return
    if posting.teaches:
        clerk.learn_on_duty(recruit, posting.name, posting.teaches)
        return
    recruit.rolls_left = 1
    table = clerk.choose("skill table", open_tables(clerk.career, recruit), recruit)
    clerk.roll_on(recruit, clerk.career.table_called(table, recruit.record.arm))
