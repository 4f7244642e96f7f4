"""What is open to a recruit who serves year by year. The steps and their odds both read this.

An optional DM is offered as a word, so that a secret world's numbers stay secret (ruling Y6).
"""

from collections.abc import Sequence

from muster.chargen.model import GRADE, NAVY, OFFICER, Dm
from muster.chargen.recruit import Recruit
from muster.chargen.year_model import COMMAND, SPECIAL, Arm, Posting, SpecialDuty, YearCareer

NO_SCHOOLING = "none"
# A word's position is its number: the survival traded for decoration, or the DM at a school.
DARING = ("careful", "bold", "daring", "reckless")
COURSES = ("basic", "elementary", "general", "intermediate", "higher", "advanced", "hardest")


def optional_dm(dms: Sequence[Dm], recruit: Recruit) -> int:
    return max((each.value for each in recruit.modifiers(dms)), default=0) if dms else 0


def ambitions(career: YearCareer, recruit: Recruit) -> dict[str, int]:
    """The DMs that may be declared on a general assignment."""
    open_dms = {"usual": 0}
    if dm := optional_dm(career.general_dms, recruit):
        open_dms["special"] = dm
    if career.command_dm and recruit.facts[OFFICER]:
        open_dms["command"] = career.command_dm
    return open_dms


def open_tables(career: YearCareer, recruit: Recruit) -> list[str]:
    record, grade = recruit.record, recruit.facts[GRADE]
    return [career.branch_table] + [
        name
        for name, each in career.tables.items()
        if grade >= each.least_grade
        and each.post in (None, record.post)
        and record.posting.name in each.during
    ]


def may_serve_in(arm: Arm, recruit: Recruit) -> bool:
    if arm.open_to == "officers" and not recruit.facts[OFFICER]:
        return False
    return not arm.navies or recruit.facts[NAVY] in arm.navies


def starting_branches(career: YearCareer, recruit: Recruit) -> list[str]:
    return [
        name
        for name, arm in career.branches.items()
        if name and arm.takes_recruits and may_serve_in(arm, recruit)
    ]


def other_branches(career: YearCareer, recruit: Recruit) -> list[str]:
    """The branches in which the recruit may cross-train."""
    return [
        name
        for name, arm in career.branches.items()
        if name and arm is not recruit.branch
        if arm.open_to != "graduates" and may_serve_in(arm, recruit)
    ]


def transfers(career: YearCareer, recruit: Recruit, freely: bool) -> list[str]:
    """The recruit's own branch, and then those that they may move to."""
    assert recruit.branch
    own = recruit.branch.name or ""
    moves = [*recruit.record.opened, *(other_branches(career, recruit) if freely else ())]
    return list(dict.fromkeys([own, *moves]))


def aides_choices(career: YearCareer, recruit: Recruit) -> dict[str, Posting | SpecialDuty | None]:
    """Return the assignments that an aide may choose, with None for Book 4's command post.

    On a secret world they are numbered, to hide their names.
    """
    arm = recruit.record.arm
    choices: dict[str, Posting | SpecialDuty | None] = {COMMAND: None} if arm.general else {}
    named: list[Posting | SpecialDuty] = []
    if not arm.general:
        named += [arm.postings[name] for name in dict.fromkeys(arm.unit.rows) if name != SPECIAL]
    duties = (career.duties[name] for name in dict.fromkeys(career.special[1].rows))
    named += [duty for duty in duties if not duty.attache]
    for number, each in enumerate(named, 1):
        choices[f"Posting {number}" if recruit.book.secret else each.name] = each
    return choices
