"""Colleges, where characters pay for terms of study. A sham teaches nothing (ruling G5)."""

from msgspec.structs import replace

from muster.app.game import Play
from muster.app.growth.training import give_roll
from muster.app.inputs import a_name, by_any_part, number_in
from muster.app.money.cash import MAX_CASH, pay
from muster.campaign.events import College, CollegeRemoved, Enrolled, LeftCollege, TermWasted
from muster.campaign.growth import at_college
from muster.campaign.state import Member
from muster.rules.errors import MusterError
from muster.rules.improvement import COLLEGE_DAYS
from muster.rules.spelling import squash

MAX_TERM_DAYS = 3650
MAX_TERMS = 40


def define(
    play: Play,
    name: str,
    tuition: int | None,
    days: int | str | None,
    subjects: str | None,
    teaches: bool | None,
) -> None:
    """Add a college, or change one for its present students too. None leaves a value as it is."""
    name = a_name(name)
    old = next((c for c in play.campaign.colleges.values() if squash(c.name) == squash(name)), None)
    if not old and tuition is None:
        raise MusterError("Give the tuition for the new college.", "tuition")
    if not old and (near := [n for n in play.campaign.colleges if squash(name) in squash(n)]):
        play.notices.append(f"{name} is a new college. If you meant {near[0]}, undo this.")
    college = old or College(name, 0, COLLEGE_DAYS, (), True)
    if tuition is not None:
        college = replace(college, tuition=number_in(tuition, 0, MAX_CASH, "tuition"))
    if days is not None:
        college = replace(college, days=number_in(days, 1, MAX_TERM_DAYS, "days"))
    if subjects is not None:
        listed = filter(None, (each.strip() for each in subjects.split(",")))
        taught = dict.fromkeys(play.skills.require(each, "subjects") for each in listed)
        college = replace(college, subjects=tuple(taught))
    if teaches is not None:
        college = replace(college, teaches=teaches)
    if not college.subjects:
        raise MusterError("A college needs at least one subject.", "subjects")
    if college == old:
        play.already_so(f"{college.name} is already set up that way.")
    else:
        play.record(college)


def remove(play: Play, name: str) -> None:
    """Remove a college that no active character attends. Unfinished terms there are lost."""
    name = by_any_part(name, play.campaign.colleges, "college")
    members = play.campaign.members.values()
    students = [each for each in members if each.enrolled and each.enrolled.college == name]
    if attending := next((each for each in students if each.active), None):
        raise MusterError(f"{attending.name} attends {name}. Break off that term first.")
    for member in members:
        if any(activity == at_college(name) for activity, _ in member.banked):
            play.notices.append(f"{member.name}'s unfinished term at {name} cannot be resumed.")
    for member in students:
        play.record(LeftCollege(member.id, name, "which is closing"))
    play.record(CollegeRemoved(name))


def enrol(play: Play, member: Member, name: str, subject: str, terms: int | str = 1) -> None:
    college = play.campaign.colleges[by_any_part(name, play.campaign.colleges, "college")]
    skill = play.skills.require(subject)
    terms = number_in(terms, 1, MAX_TERMS, "terms")
    if member.enrolled == Enrolled(member.id, college.name, skill, terms):
        play.already_so(f"{member.name} is already studying {skill} at {college.name}.")
        return
    if member.enrolled:
        raise MusterError(f"{member.name} is already at {member.enrolled.college}.", "who")
    if skill not in college.subjects:
        offered = ", ".join(college.subjects)
        raise MusterError(f"{college.name} does not offer {skill}. It offers {offered}.", "skill")
    _begin_term(play, member, college, skill, terms)


def leave(play: Play, member: Member) -> None:
    if member.enrolled:
        play.record(LeftCollege(member.id, member.enrolled.college, "breaking off the term"))
    else:
        play.already_so(f"{member.name} is not at college.")


def end_term(play: Play, member: Member) -> None:
    """Give the term's improvement roll, and then begin the next term or leave the college."""
    enrolled = member.enrolled
    assert enrolled
    college = play.campaign.colleges[enrolled.college]
    if college.teaches:
        give_roll(play, member, enrolled.skill, f"a term at {college.name}", "college")
    else:
        play.record(TermWasted(member.id, college.name, enrolled.skill))
    if enrolled.terms == 1:
        play.record(LeftCollege(member.id, college.name, "at the end of term"))
    elif enrolled.skill not in college.subjects:
        play.record(LeftCollege(member.id, college.name, "which has dropped the subject"))
    elif college.tuition > max(member.sheet.cash or 0, 0):
        play.record(LeftCollege(member.id, college.name, "unable to pay for another term"))
    else:
        _begin_term(play, member, college, enrolled.skill, enrolled.terms - 1)


def _begin_term(play: Play, member: Member, college: College, skill: str, terms: int) -> None:
    broken_off = (at_college(college.name), skill) in member.banked
    if college.tuition and not broken_off:
        pay(play, member, -college.tuition, f"tuition at {college.name}")
    play.record(Enrolled(member.id, college.name, skill, terms))
