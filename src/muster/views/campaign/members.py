"""All that the referee is told of a character beyond the sheet, secrets included."""

from collections import Counter

from msgspec import structs

from muster.campaign.calendar import format_date
from muster.campaign.growth import waiting_rolls
from muster.campaign.state import Campaign, Member
from muster.rules.skills import SkillList
from muster.views.campaign.health import fitness, fitness_record
from muster.views.campaign.party import status
from muster.views.campaign.progress import (
    activities,
    as_rated,
    crisis_text,
    next_birthday,
    skill_progress,
    waiting,
)
from muster.views.formats.records import Record, character_record
from muster.worlds.careers.book import standard_aging


def progress_lines(campaign: Campaign, member: Member, skills: SkillList) -> list[str]:
    standing, state = member.standing, fitness(member, campaign.armoury)
    progress = skill_progress(as_rated(member.sheet, skills), campaign.rules)
    when = f"As of {format_date(campaign.date)}; birthday on day {standing.birthday:03}"
    lines = [
        "; ".join(filter(None, (when, status(member)))),
        ", ".join(filter(None, (f"Group: {member.group}", member.role))) if member.group else None,
        f"Condition: {state.summary}. {state.outlook}".rstrip()
        if state.lowered or state.outlook
        else None,
        f"Weapon and armour: {state.kit}" if state.kit else None,
        crisis_text(member),
        *(f"{each.skill}-{each.rating}: {each.text}" for each in progress),
        f"Posts: {', '.join(member.posts)}" if member.posts else None,
        *(activity.text for activity in activities(campaign, member)),
        *(
            f"Improvement roll waiting: {each.text}"
            for each in waiting(campaign, skills, member.id)
        ),
        next_birthday(campaign, member, standard_aging()),
        *(
            f"Held back, secretly: a training point in {skill}"
            for skill in campaign.held_for(member)
        ),
        *(
            f"Referee's notes: {line}"
            for line in standing.referee_notes.splitlines()
            if line.strip()
        ),
    ]
    return [line for line in lines if line]


def member_record(campaign: Campaign, member: Member) -> Record:
    progress = skill_progress(member.sheet, campaign.rules)
    return (
        character_record(member.sheet)
        | structs.asdict(member.standing)
        | fitness_record(member, campaign.armoury)
        | {
            "needs": {each.skill: each.needs for each in progress},
            "possessions": Counter(member.sheet.benefits),
            "study": member.study,
            "posts": list(member.posts),
            "waiting": [roll.skill for roll in waiting_rolls(campaign, member.id)],
            "in_progress": activities(campaign, member),
            "crisis": crisis_text(member),
            "group": member.group or None,
            "role": member.role or None,
        }
    )
