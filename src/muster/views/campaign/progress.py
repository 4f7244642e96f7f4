"""How far a character is from each next level. Players see it, without any secret cause."""

from msgspec import Struct
from msgspec.structs import replace

from muster.campaign.calendar import days_until, format_date
from muster.campaign.events import RollEarned
from muster.campaign.growth import Pursuit, pursuits, waiting_rolls
from muster.campaign.state import Campaign, Member
from muster.rules.aging import CRISIS_TARGET, AgingTable
from muster.rules.characters import CHARACTERISTICS, Character
from muster.rules.improvement import needs
from muster.rules.ratings import UNTRAINED, Rating
from muster.rules.ruleset import Numbers
from muster.rules.skills import SkillList
from muster.views.wording.words import chance_of, counted, least_throw


class SkillProgress(Struct, frozen=True):
    skill: str
    rating: Rating
    needs: int

    @property
    def text(self) -> str:
        rating = self.rating
        return (
            f"{rating.points} of {counted(rating.aim, 'point')} toward level {rating.aim}, "
            f"{counted(rating.training_points, 'training point')}; "
            f"next roll needs {chance_of(self.needs)}"
        )


class Activity(Struct, frozen=True):
    """Progress in study, at a post or at college.

    `due` is when the days will be complete, or None while paused. `needs` is what the roll will
    need.
    """

    what: str
    days: int
    needed: int
    due: str | None
    needs: int
    terms_after: int

    @property
    def outlook(self) -> str:
        more = f", then {counted(self.terms_after, 'more term')}" if self.terms_after else ""
        when = f"due {self.due}{more}" if self.due else "paused"
        # A period may have been shortened since the days were spent.
        done = min(self.days, self.needed)
        return f"{done} of {counted(self.needed, 'day')}, {when}; needs {least_throw(self.needs)}"

    @property
    def text(self) -> str:
        return f"{self.what}: {self.outlook}"


class Waiting(Struct, frozen=True):
    """The next of a character's earned rolls in one skill, with how many `more` follow it."""

    id: str
    who: str
    name: str
    skill: str
    rating: Rating
    reason: str
    more: int
    needs: int

    @property
    def text(self) -> str:
        more = f", and {self.more:,} more to follow" if self.more else ""
        cause = f", after {self.reason}" if self.reason else ""
        return f"{self.skill}-{self.rating}{cause}{more}"


def waiting(campaign: Campaign, skills: SkillList, who: str | None = None) -> list[Waiting]:
    queues: dict[tuple[str, str], list[RollEarned]] = {}
    for roll in waiting_rolls(campaign, who):
        queues.setdefault((roll.who, roll.skill), []).append(roll)
    found = []
    for roll, *later in queues.values():
        member = campaign.members[roll.who]
        rating = skills.rating(member.sheet.skills, roll.skill)
        throw, more = needs(rating, campaign.rules), len(later)
        found.append(
            Waiting(roll.id, roll.who, member.name, roll.skill, rating, roll.reason, more, throw)
        )
    return found


def as_rated(sheet: Character, skills: SkillList) -> Character:
    """Return the sheet with level 0 in any default skill that it has as untrained."""
    return replace(sheet, skills={name: skills.rating(sheet.skills, name) for name in sheet.skills})


def skill_progress(sheet: Character, numbers: Numbers) -> list[SkillProgress]:
    ratings = sorted(sheet.skills.items())
    return [SkillProgress(name, held, needs(held, numbers)) for name, held in ratings]


def activities(campaign: Campaign, member: Member) -> list[Activity]:
    def activity(pursuit: Pursuit) -> Activity:
        what = {
            "study": f"Home study of {pursuit.skill}",
            "voyage": f"{pursuit.skill} at a ship's post",
            "college": f"{pursuit.skill} at {pursuit.college}",
        }[pursuit.kind]
        due = format_date(campaign.date + pursuit.days_left) if pursuit.running else None
        throw = needs(member.sheet.skills.get(pursuit.skill, UNTRAINED), campaign.rules)
        after = member.enrolled.terms - 1 if member.enrolled and pursuit.running else 0
        return Activity(what, pursuit.days, pursuit.needed, due, throw, after)

    return [activity(pursuit) for pursuit in pursuits(campaign, member)]


def crisis_text(member: Member) -> str | None:
    fallen = " and ".join(CHARACTERISTICS[index] for index in member.crises)
    return f"Aging crisis: {fallen} at 0" if fallen else None


def crisis_stakes(member: Member) -> str:
    throws = "a roll" if len(member.crises) == 1 else f"each of {len(member.crises)} rolls"
    return f"To live, {member.name} needs {CRISIS_TARGET}+ on {throws}, adding a medic's level."


def next_birthday(campaign: Campaign, member: Member, aging: AgingTable) -> str | None:
    if member.sheet.age is None or member.quiet or not member.active:
        return None
    age = member.sheet.age + 1
    date = format_date(campaign.date + days_until(member.standing.birthday, campaign.date))
    return f"Turns {age} on {date}{', with aging rolls' if aging.saves_at(age) else ''}"
