"""The party at a glance, for the referee."""

from msgspec import Struct

from muster.campaign.calendar import format_date
from muster.campaign.state import Campaign, Member, Use
from muster.rules.skills import SkillList
from muster.rules.tasks import expertise
from muster.views.wording.words import counted

_SCENES_NAMED = 4


class Best(Struct, frozen=True):
    skill: str
    level: int
    names: list[str]


def best_at(members: list[Member], skills: SkillList) -> list[Best]:
    """Return who is best at each skill that someone has at level 1 or more, with stand-ins."""
    best = []
    for skill in sorted({skill for member in members for skill in member.sheet.skills}):
        levels = {m.name: expertise(m.sheet, skill, skills).level or 0 for m in members}
        if top := max(levels.values()):
            best.append(Best(skill, top, [name for name in levels if levels[name] == top]))
    return best


class Post(Struct, frozen=True):
    name: str
    skill: str
    holders: list[str]
    remark: str


def ships_posts(campaign: Campaign, skills: SkillList) -> list[Post]:
    crew = campaign.active
    best = {each.skill: each for each in best_at(campaign.party, skills)}
    posts = []
    for post, skill in campaign.posts.items():
        holders = [member for member in crew if post in member.posts]
        remarks = ["doubled up"] if len(holders) > 1 else []
        if not holders:
            able = best.get(skill)
            who = f"{able.names[0]} has {skill}-{able.level}" if able else f"nobody has {skill}"
            remarks.append(f"empty; {who}")
        for member in holders:
            if others := [other for other in member.posts if other != post]:
                learns = ", and learns here" if post == next(iter(member.posts)) else ""
                remarks.append(f"{member.name} doubles as {' and '.join(others)}{learns}")
            if expertise(member.sheet, skill, skills).level is None:
                remarks.append(f"{member.name} is untrained")
            if member.enrolled:
                remarks.append(f"{member.name} is at college")
        posts.append(Post(post, skill, [member.name for member in holders], "; ".join(remarks)))
    return posts


def scene_names(use: Use) -> list[str]:
    """Name the scenes in which a skill was used. One with no name is given its date."""
    return [scene.name or format_date(scene.date) for scene in use.scenes]


def use_text(use: Use) -> str:
    """Describe a skill's use, like "4 tasks in 2 scenes: The customs hall; 008-1105"."""
    tasks = counted(use.tasks, "task")
    if not (names := scene_names(use)):
        return f"{tasks}, not counted because the result was certain"
    momentous = ", momentous" if use.momentous else ""
    shown = "; ".join(names[:_SCENES_NAMED]) + ("; …" if names[_SCENES_NAMED:] else "")
    return f"{tasks} in {counted(len(names), 'scene')}{momentous}: {shown}"


def held_points(campaign: Campaign) -> dict[int, str]:
    """Describe each training point that is held back, by the number of its secret task."""
    return {
        number: f"{campaign.members[who].name}'s training point in {skill}"
        for number, (who, skill) in campaign.held.items()
    }


def status(member: Member) -> str:
    flags = {
        "NPC": member.standing.npc,
        "travelling": member.standing.npc and not member.quiet,
        "retired": member.standing.retired,
        "dead": not member.sheet.alive,
    }
    return ", ".join(name for name, on in flags.items() if on)
