"""Adding events up into a campaign. This only copies facts into place; it decides nothing."""

from collections.abc import Sequence

from msgspec.structs import replace

from muster.campaign import events as e
from muster.campaign.growth import at_college
from muster.campaign.state import Adventure, Campaign, Happening, Member, Use
from muster.rules.spelling import squash


def in_force(entries: Sequence[e.Entry]) -> list[e.Entry]:
    """The commands that have not been undone."""
    undone = {entry.undoes for entry in entries}
    return [entry for entry in entries if entry.undoes is None and entry.number not in undone]


def fold(entries: Sequence[e.Entry]) -> Campaign:
    campaign = Campaign()
    for entry in in_force(entries):
        for event in entry.events:
            apply(campaign, event)
    return campaign


def apply(campaign: Campaign, event: e.Event) -> None:
    name, npc = "", False
    # The end of an adventure belongs to it, and so does its start.
    adventure = campaign.adventure
    if isinstance(event, e.Personal):
        # Every command folds the whole log, mostly tasks, and isinstance() is slow on a Struct.
        if type(event) is e.Joined:
            campaign.members[event.who] = Member(
                event.who, event.sheet, event.standing, event.history, bool(event.sheet.world)
            )
            campaign.names[squash(event.sheet.called)] = event.who
        member = campaign.members[event.who]
        name, npc = member.sheet.called, member.standing.npc
        if type(event) is e.TaskRolled:
            _count_task(campaign, event)
        else:
            _apply_personal(campaign, member, event)
    else:
        _apply_general(campaign, event)
    adventure = adventure or campaign.adventure
    setting = adventure.name if adventure else None
    campaign.chronicle.append(Happening(event, campaign.date, setting, name, npc))


def _apply_general(campaign: Campaign, event: e.Event) -> None:
    match event:
        case e.DateReached():
            campaign.date = event.date
        case e.Founded():
            campaign.name, campaign.date, campaign.rules = event.name, event.date, event.rules
        case e.RulesChanged():
            campaign.rules = event.rules
        case e.SkillDefined():
            campaign.rarities[event.skill] = event.rarity
        case e.WorldStored():
            campaign.worlds[event.name] = event.text
            campaign.world_skills |= event.skills
        case e.AdventureStarted():
            campaign.adventure = Adventure(event.name, campaign.date)
            campaign.adventures.append(event.name)
        case e.AdventureEnded():
            campaign.adventure = None
        case e.VoyageSet():
            campaign.voyage = event.name if event.under_way else None
        case e.College():
            campaign.colleges[event.name] = event


def _apply_personal(campaign: Campaign, member: Member, event: e.Personal) -> None:
    match event:
        case e.Banked() if event.days:
            member.banked[event.activity, event.skill] = event.days
        case e.Banked():
            member.banked.pop((event.activity, event.skill), None)
        case e.Trained():
            member.sheet = member.sheet.with_rating(event.skill, event.rating)
            if event.releases:
                del campaign.held[event.releases]
        case e.Improved():
            member.sheet = member.sheet.with_rating(
                event.improvement.skill, event.improvement.after
            )
        case e.Paid():
            member.sheet = replace(member.sheet, cash=event.balance)
        case e.Edited():
            _edit(campaign, member, event)
        case e.MemberChosen():
            _move_skill(campaign, member, event)
        case e.Ask():
            campaign.asks[event.id] = event
        case e.AskClosed():
            del campaign.asks[event.id]
        case e.TaskRevealed():
            del campaign.secrets[event.task.secret or 0]
        case e.PostsSet():
            member.posts = event.posts
        case e.StudySet():
            member.study = event.skill
        case e.Enrolled():
            member.enrolled = event
            member.banked.setdefault((at_college(event.college), event.skill), 0)
        case e.LeftCollege():
            member.enrolled = None
        case e.Birthday():
            member.sheet = replace(member.sheet, age=event.age)
            for throw in event.throws:
                member.sheet = member.sheet.with_characteristic(throw.characteristic, throw.after)
            member.crises = [
                throw.characteristic
                for throw in event.throws
                if throw.after == 0 and not throw.check.success
            ]
        case e.CrisisSettled():
            sheet = member.sheet.with_characteristic(event.characteristic, event.value)
            member.sheet = replace(sheet, alive=event.alive)
            member.crises = member.crises[1:] if event.alive else []


def _edit(campaign: Campaign, member: Member, event: e.Edited) -> None:
    sheet = event.sheet
    campaign.names.pop(squash(member.name), None)
    campaign.names[squash(sheet.called)] = member.id
    member.sheet, member.standing = sheet, event.standing
    member.crises = [at for at in member.crises if sheet.alive and sheet.characteristics[at] == 0]


def _count_task(campaign: Campaign, event: e.TaskRolled) -> None:
    if campaign.adventure:
        uses = campaign.adventure.uses.setdefault(event.who, {})
        for skill in event.attempt.odds.used:
            use = uses.get(skill) or uses.setdefault(skill, Use())
            use.tasks += 1
            use.momentous |= event.momentous
    if event.secret:
        campaign.secrets_rolled = event.secret
        campaign.secrets[event.secret] = event
        if event.attempt.training:
            campaign.held[event.secret] = (event.who, event.attempt.training)


def _move_skill(campaign: Campaign, member: Member, event: e.MemberChosen) -> None:
    """What was owed to a bare cascade follows it to the member that was chosen."""
    skills = {name: rating for name, rating in member.sheet.skills.items() if name != event.cascade}
    member.sheet = replace(member.sheet, skills=skills | {event.skill: event.rating})
    for number, owed in campaign.held.items():
        if owed == (member.id, event.cascade):
            campaign.held[number] = (member.id, event.skill)
    uses = campaign.adventure.uses.get(member.id, {}) if campaign.adventure else {}
    if moved := uses.pop(event.cascade, None):
        use = uses.setdefault(event.skill, Use())
        use.tasks += moved.tasks
        use.momentous |= moved.momentous
