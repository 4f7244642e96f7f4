"""The bounds and odds of serving year by year."""

from collections.abc import Collection, Iterable

from muster.chargen.model import OFFICER, TERM_YEARS, Branch, Result
from muster.chargen.options import HouseRules
from muster.chargen.outlook import Bounds, Chances, Offers, Outlook, possible_rows
from muster.chargen.player import Topic
from muster.chargen.recruit import Recruit
from muster.chargen.schooling import YEARS_LOST_BY_FAILING
from muster.chargen.special_duty import FACES, INSTRUCTION
from muster.chargen.year_model import (
    COMMAND,
    COMMISSIONED_HONORS,
    SPECIAL,
    Arm,
    Posting,
    SpecialDuty,
    YearCareer,
)
from muster.chargen.year_options import COURSES, DARING, aides_choices, ambitions, optional_dm
from muster.rules.characters import EDU
from muster.rules.dice import WAYS, total_dm, ways


class YearOutlook(Outlook):
    def __init__(self, career: YearCareer) -> None:
        self.career = career

    def bounds(self, rules: HouseRules, branch: Branch, terms: int, cut_short: bool) -> Bounds:
        """Count every branch's tables, since someone who ends in one may have served in any."""
        career = self.career
        arms, duties = career.branches.values(), career.duties.values()
        # The years after the first. What is gained in a broken term is kept (ruling Y4).
        years = TERM_YEARS * (terms + cut_short) - 1
        tables = [*(arm.table for arm in arms), *(each.table for each in career.tables.values())]
        rolled = {entry for table in tables for entry in possible_rows(table, {})}
        rolled.update(entry for arm in arms for p in arm.postings.values() for entry in p.teaches)
        # Nobody is commissioned twice.
        yearly = max(1, *(len(duty.rolls) for duty in duties if not duty.commission), 0)
        once = max((len(duty.rolls) for duty in duties if duty.commission), default=0)
        schooled = {INSTRUCTION, *(entry for d in duties for entry in (*d.gives, *d.syllabus))}
        most = max((len(d.gives) + len(d.skills) + bool(d.table) for d in duties), default=0)
        top_grade = max(self.grades(rules, terms, cut_short, officer=True))
        return Bounds(
            top_rank=career.ranks[top_grade - 1],
            automatic=[*career.first_year.gives, *self._from_schooling()],
            familiar=set(career.default_skills),
            staples=career.branches[branch.name].table.rows,
            sources=[
                (rolled, career.first_year.rolls + years * yearly + once),
                (schooled, years * max(most, 1)),
            ],
            on_entry=career.first_year.gives,
        )

    def ages(self, terms: int, cut_short: bool) -> Iterable[int]:
        schools = self.career.schooling.values()
        first = [each.years for each in schools if not each.after]
        second = [0, YEARS_LOST_BY_FAILING, *(each.years for each in schools if each.after)]
        for spent in {0, *(one + other for one in first for other in second)}:
            age = self.career.starting_age + TERM_YEARS * (spent // TERM_YEARS + terms)
            if terms:
                yield age
            if cut_short:  # Nobody dies in the first year.
                yield from range(age + (1 if terms else 2), age + TERM_YEARS + 1)

    def grades(
        self, rules: HouseRules, terms: int, cut_short: bool, officer: bool
    ) -> Collection[int]:
        """Return the possible grades. One may be gained in each year after the first."""
        career, first = self.career, 1
        if officer:
            first = max((each.grade or 1 for each in career.schooling.values()), default=0)
        top = len(career.officer_grades if officer else career.grades)
        return range(1, min(first + TERM_YEARS * (terms + cut_short) - 1, top) + 1)

    def takes_first_termers(self, branch: str) -> bool:
        """Whether a new recruit may join this branch. Some are entered only on re-enlisting."""
        career = self.career
        schooled = any(each.branch == branch for each in career.schooling.values())
        return career.branches[branch].takes_recruits or schooled or bool(career.branch_rolls)

    def takes_the_enlisted(self, branch: Branch) -> bool:
        """Whether the enlisted can enter the branch, by choice or by a world's dice or schools."""
        career, name = self.career, branch.name
        schools = career.schooling.values()
        commissioned = {COMMISSIONED_HONORS, *(each.name for each in schools if each.grade)}
        return (
            career.branches[name].open_to != "officers"
            or bool(career.branch_rolls and name in career.branch_rolls[0].rows)
            or any(duty.opens == name for duty in career.duties.values())
            or any(
                each.branch == name and not (each.after and each.after <= commissioned)
                for each in schools
                if not each.grade
            )
        )

    def chances(self, topic: Topic, option: str, recruit: Recruit) -> Chances:
        career, record = self.career, recruit.record
        match topic, option:
            case "service", _:
                return self._joining_chances(recruit)
            case "schooling", _ if school := career.schooling.get(option):
                admitted = school.admits & record.qualifications
                admission = 1 if admitted else recruit.chance(school.admission)
                honors = {"honors": recruit.chance(school.honors)} if school.honors else {}
                graduation = recruit.chance(school.success)
                return {"admission": admission, "graduation": graduation, **honors}
            case "commission", "yes" if record.schooling:
                return {"commission": recruit.chance(record.schooling.notc)}
            case "navy", _:
                assured = recruit.facts[OFFICER] or (record.schooling and record.schooling.enlists)
                needs = None if assured else career.navies[option].enlistment
                return {"enlistment": recruit.chance(needs)}
            case (("branch" | "transfer"), _):
                return {"year": self.survival(career.branches[option], recruit)}
            case "reenlist", "yes":
                arm = career.branches[record.moving_to or record.arm.name]
                return {"year": self.survival(arm, recruit)}
            case "ambition", _ if general := record.arm.general:
                dm = ambitions(career, recruit)[option]
                posts = [general.at(face + dm) for face in FACES]
                chances = {"special": posts.count(SPECIAL) / len(posts)}
                if recruit.facts[OFFICER]:
                    chances["command"] = posts.count(COMMAND) / len(posts)
                return chances
            case "command duty", "yes":
                return {"command": recruit.chance(None if record.aide else record.arm.command_duty)}
            case "daring", _:
                return self._posting_chances(record.posting, recruit, DARING.index(option))
            case "next assignment", _:
                chosen = aides_choices(career, recruit)[option]
                if isinstance(chosen, Posting):
                    return self._posting_chances(chosen, recruit, 0)
                return {} if chosen else {"year": self.survival(record.arm, recruit)}
        return {}

    def offers(self, topic: Topic, option: str, recruit: Recruit) -> Offers:
        career, record = self.career, recruit.record
        match topic:
            case "branch" | "transfer" | "cross-training":
                return {"": recruit.within_reach(career.branches[option].table)}
            case "skill table":
                return {"": recruit.within_reach(career.table_called(option, record.arm))}
            case "course" if record.duty.table:
                return {"": recruit.within_reach(record.duty.table, COURSES.index(option))}
            case "special dm":
                officer = recruit.facts[OFFICER] > 0
                dm = optional_dm(career.special_dms[officer], recruit) if option == "yes" else 0
                return {"": [Result(career.special[officer].at(face + dm)) for face in FACES]}
            case "schooling" if school := career.schooling.get(option):
                return {"": (*school.gives, *school.skills)}
            case "next assignment" if chosen := aides_choices(career, recruit)[option]:
                name = "" if chosen.name == option else chosen.name
                if isinstance(chosen, SpecialDuty):
                    return {name: (*chosen.gives, *chosen.syllabus)}
                return {name: chosen.teaches}
        return {}

    def survival(self, arm: Arm, recruit: Recruit) -> float:
        """The chance of surviving one year's assignment, counting special duty as safe."""
        dms = () if recruit.facts[OFFICER] else self.career.enlisted_unit_dms
        dm = total_dm(recruit.modifiers(dms))
        lives = 0
        for total in range(2, 13):
            name = arm.unit.at(total + dm)
            needs = None if name == SPECIAL else arm.postings[name].survival
            lives += (ways(total) - ways(total + 1)) * (recruit.ways(needs) if needs else WAYS)
        return lives / WAYS**2

    def _joining_chances(self, recruit: Recruit) -> Chances:
        career, refused = self.career, 1.0
        for needs in [navy.enlistment for navy in career.navies.values()] or [career.enlistment]:
            refused *= 1 - recruit.chance(needs)
        arms = [arm for arm in career.branches.values() if arm.open_to == "anyone"]
        worst = min(self.survival(arm, recruit) for arm in arms)
        return {"enlistment": 1 - refused, "worst year": worst}

    def _posting_chances(self, posting: Posting, recruit: Recruit, traded: int) -> Chances:
        chances = {"survival": recruit.chance(posting.survival, -traded)}
        if posting.decoration:
            chances["decoration"] = recruit.chance(posting.decoration, traded)
        return chances

    def _from_schooling(self) -> Iterable[Result]:
        for school in self.career.schooling.values():
            yield from (*school.gives, *school.skills, *school.honors_give)
            dms = sum(max(dm.modifier.value, 0) for dm in school.education_dms)
            gain = max(6 + school.education + dms, 1) if school.education_die else school.education
            yield Result(f"+{gain} Edu", characteristic=EDU, change=gain)
