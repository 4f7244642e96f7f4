"""The campaign's own rules and skills."""

from collections.abc import Iterator, Mapping

from muster.app.game import Play
from muster.app.inputs import a_name
from muster.campaign.events import Ask, RulesChanged, SkillDefined, SkillRemoved
from muster.campaign.growth import proposals
from muster.campaign.state import Campaign
from muster.chargen.options import with_options
from muster.rules.errors import MusterError
from muster.rules.skills import parse_rarity
from muster.rules.spelling import hint, squash
from muster.standard.skills import standard_skills


def change_rules(play: Play, options: Mapping[str, str | None]) -> None:
    rules = with_options(play.campaign.rules, options)
    if rules != play.campaign.rules:
        play.record(RulesChanged(rules, before=play.campaign.rules))
    else:
        play.already_so("Those are the rules already.")


def define_skill(play: Play, typed: str, rarity: str) -> None:
    """Add a skill, or set the rarity of one, or of every member of a cascade."""
    skills = play.skills
    name = skills.find(typed) or a_name(typed, "skill")
    if not skills.find(typed) and (guess := skills.suggest(typed)):
        play.notices.append(f"{name} is a new skill. If you meant {guess}, undo this.")
    wanted, members = parse_rarity(rarity), skills.cascades.get(name, (name,))
    # A rarity that only a world or a sheet gives is not yet one of the campaign's own rules.
    ruled = standard_skills().rarities | play.campaign.rarities
    if all(ruled.get(each) == skills.rarities.get(each) == wanted for each in members):
        play.already_so(f"{name} is already a {wanted} skill.")
        return
    for skill in members:
        play.record(SkillDefined(skill, wanted))


def removable_skills(campaign: Campaign) -> list[str]:
    """Return the skills set in the campaign's rules, and those left behind by a world."""
    left_over = set(campaign.world_skills).difference(*campaign.world_rarities.values())
    return sorted({*campaign.rarities, *left_over}, key=str.casefold)


def remove_skill(play: Play, typed: str) -> None:
    """Remove a skill. A standard one, or a world's, only returns to its former rarity."""
    campaign, known = play.campaign, play.skills
    name = known.find(typed) or typed
    meant = set(map(squash, known.cascades.get(name, (name,))))
    own = removable_skills(campaign)
    if not (skills := [skill for skill in own if squash(skill) in meant]):
        if world := _world_with(campaign, name):
            raise MusterError(f"{name} comes from the world {world}. Change it there.", "skill")
        if standard_skills().find(name):
            play.already_so(f"{name} is a standard skill, and already has its standard rarity.")
            return
        raise MusterError(
            f"'{typed}' is not one of the campaign's own skills. {hint(typed, own)}", "skill"
        )
    for skill in skills:
        world = _world_with(campaign, skill)
        stays = bool(world or standard_skills().find(skill))
        if not stays and (use := next(_uses_of(campaign, skill), None)):
            raise MusterError(f"{skill} is in use by {use}", "skill")
        if world:
            play.notices.append(f"The world {world} has {skill} too, so it stays as it is there.")
        play.record(SkillRemoved(skill, stays))


def _world_with(campaign: Campaign, skill: str) -> str | None:
    worlds = campaign.world_rarities.items()
    return next((name for name, own in worlds if squash(skill) in map(squash, own)), None)


def _uses_of(campaign: Campaign, skill: str) -> Iterator[str]:
    """Describe each thing that needs the skill, with what the referee can do about it."""
    members = campaign.members
    for member in members.values():
        enrolled = member.enrolled and member.enrolled.skill
        own = (*member.sheet.skills, *member.posts.values(), member.study, enrolled)
        if skill in own:
            yield f"{member.name}. Remove it there first."
        if skill == member.kit.skill or (member.kit.wounds and skill == member.kit.weapon):
            yield f"{member.name}'s weapon. Give them another weapon first."
    for name, weapon in campaign.own_weapons.items():
        if skill == weapon.skill:
            yield f"the weapon {name}. Give it another skill first."
    for name, college in campaign.colleges.items():
        if skill in college.subjects:
            yield f"{name}. Remove it there first."
    for name, task in campaign.saved_tasks.items():
        if skill in task.skills:
            yield f"the saved task {name}. Remove that task first."
    for ask in campaign.asks.values():
        if skill in (ask.task.skills if isinstance(ask, Ask) else [ask.skill]):
            yield f"a roll that is asked of {members[ask.who].name}. Withdraw that first."
    for proposed in campaign.proposals.values():
        if skill in proposed.task.skills:
            yield f"{members[proposed.who].name}'s proposal. Answer that first."
    for earned in campaign.earned.values():
        if skill == earned.skill:
            yield f"{members[earned.who].name}'s waiting improvement roll."
    for number, (who, trained) in campaign.held.items():
        if skill == trained:
            yield f"the training point that secret task {number} holds for {members[who].name}."
    for each in proposals(campaign):
        if skill in each.heavy:
            yield f"{each.member.name}'s heavy use in this adventure. End the adventure first."
