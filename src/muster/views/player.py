"""All that a player is shown. Each type is built by adding what is permitted.

A new kind of event stays secret until it is listed here. Nothing that a player sees may change
when a secret event is recorded: no counts, no numbers, no times.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from muster.campaign import events as e
from muster.campaign.calendar import format_date
from muster.campaign.state import Campaign, Happening, Member
from muster.chargen.history import Step
from muster.chargen.player import Topic
from muster.chargen.recruit import Recruit
from muster.packs.skills import standard_skills
from muster.rules.characters import Character
from muster.rules.skills import SkillList
from muster.rules.tasks import Odds
from muster.views.chronicle import Line, edit_text, line_for
from muster.views.fields import STANDING_FIELDS
from muster.views.history import Chapter, history
from muster.views.party import ranked
from muster.views.progress import Activity, activities, crisis_text
from muster.views.questions import Question, question
from muster.views.stakes import stakes
from muster.views.story import story
from muster.views.words import task_name

_PUBLIC = (
    e.Founded,
    e.RulesChanged,
    e.SkillDefined,
    e.AdventureStarted,
    e.AdventureEnded,
    e.VoyageSet,
    e.DateReached,
)
_PUBLIC_FOR_PLAYER_CHARACTERS = (
    e.Joined,
    e.MemberChosen,
    e.Paid,
    e.Ask,
    e.AskClosed,
    e.TaskRolled,
    e.TaskRevealed,
    e.Trained,
    e.Improved,
    e.PostsSet,
    e.StudySet,
    e.Enrolled,
    e.LeftCollege,
    e.TermWasted,
    e.Birthday,
    e.CrisisSettled,
)


def public_chronicle(happenings: Iterable[Happening]) -> Iterator[Line]:
    return filter(None, map(_public_line, happenings))


def _public_line(happening: Happening) -> Line | None:
    event, date = happening.event, format_date(happening.date)
    if isinstance(event, e.TaskRolled) and event.secret:
        return None
    if isinstance(event, _PUBLIC):
        return line_for(happening)
    if happening.npc:
        task = event.task if isinstance(event, e.TaskRevealed) else event
        if not isinstance(task, e.TaskRolled):
            return None
        # Dice, DMs and margin would give away the NPC's sheet.
        made = task.attempt
        result = "success" if made.success else "failure"
        return Line(date, f"{happening.name} tries {task_name(made.odds.task)}: {result}.")
    if isinstance(event, e.Edited) and not event.standing.npc:
        on_the_sheet = [change for change in event.changes if change.field not in STANDING_FIELDS]
        return Line(date, edit_text(happening.name, on_the_sheet)) if on_the_sheet else None
    return line_for(happening) if isinstance(event, _PUBLIC_FOR_PLAYER_CHARACTERS) else None


def public_skills(campaign: Campaign) -> SkillList:
    """Without those that only a world's tables or an NPC's sheet has."""
    written = (skill for member in campaign.party for skill in member.sheet.skills)
    return standard_skills().including(written).with_rarities(campaign.rarities)


def career_as_told(steps: Iterable[Step], secret: bool) -> list[Chapter]:
    return story(steps) if secret else history(steps)


class AskedRoll(Struct, frozen=True):
    id: str
    note: str
    odds: Odds


class PlayerSheet(Struct, frozen=True):
    sheet: Character
    active: bool
    crisis: str | None
    asks: list[AskedRoll]
    study: str | None
    activities: list[Activity]
    # Their own latest roll, while it is recent, so that a phone shows it without scrolling.
    last_roll: Line | None
    chronicle: list[Line]


def player_sheet(campaign: Campaign, member: Member, skills: SkillList, lines: int) -> PlayerSheet:
    asks = [
        AskedRoll(ask.id, ask.note, prospect.odds)
        for ask in campaign.asks.values()
        if ask.who == member.id and member.active
        for prospect in ranked(ask.task, [member], skills)
        if prospect.odds
    ]
    seen = ((each, _public_line(each)) for each in reversed(campaign.chronicle))
    recent = list(islice(((each, line) for each, line in seen if line), lines))
    own_rolls = (
        line for each, line in recent if line.throw and getattr(each.event, "who", "") == member.id
    )
    return PlayerSheet(
        sheet=member.sheet,
        active=member.active,
        crisis=crisis_text(member),
        asks=asks,
        study=member.study,
        activities=activities(campaign, member),
        last_roll=next(own_rolls, None),
        chronicle=[line for _, line in recent],
    )


class CareerSoFar(Struct, frozen=True):
    """`stakes` gives the odds behind each choice, and is empty on a world with secret tables."""

    sheet: Character
    chapters: list[Chapter]
    question: Question | None
    stakes: dict[str, str]


def career_so_far(
    recruit: Recruit, topic: Topic | None, options: Sequence[str], secret: bool
) -> CareerSoFar:
    return CareerSoFar(
        recruit.character(),
        career_as_told(recruit.history or (), secret),
        question(topic, options, recruit) if topic else None,
        {each: stakes(topic, each, recruit) for each in options} if topic and not secret else {},
    )
