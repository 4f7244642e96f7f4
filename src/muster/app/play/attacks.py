"""Attacks in a campaign: planning, rolling and recording them (rulings K1, K2 and K9)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from muster.app.fights import kits, wounds
from muster.app.game import Play, skills_of
from muster.app.inputs import one_line
from muster.app.party import people
from muster.app.play import animals, tasks
from muster.campaign.events import Aimed, AskClosed, AttackAsked, Blow
from muster.campaign.state import Campaign, Member
from muster.rules.arms import arms_mentioned, typed_kit
from muster.rules.attacks import Attack, AttackOdds, assess_attack, strike
from muster.rules.characters import Character
from muster.rules.circumstances import AttackRequest, parse_weapon
from muster.rules.errors import MusterError
from muster.rules.health import UNHURT
from muster.rules.kits import Fighter, Kit
from muster.rules.skills import SkillList
from muster.rules.spelling import squash
from muster.rules.weapons import ABLAT, Armoury, parse_range
from muster.views.campaign.health import warning
from muster.views.wording import fights

# These are true of one attack and not of the next.
_PASSING = ("drawing", "group-hit", "thrown")


class PlannedAttack(Struct, frozen=True):
    attacker: Member
    target: Member | None
    call: AttackRequest
    prospects: AttackOdds
    notices: list[str]


def found(
    campaign: Campaign, who: str, at: str | None, notices: list[str]
) -> tuple[Member, Member | None]:
    """Return the attacker named by `who`, and the target named by `at` if there is one."""
    attacker = people.fighter(campaign, who, notices)
    try:
        return attacker, people.fighter(campaign, at, notices) if at else None
    except MusterError as error:
        raise MusterError(str(error), "at") from None


def aimed_dms(aim: Aimed) -> tuple[str, ...]:
    return tuple(f"{each.value:+} {each.label}" for each in aim.modifiers)


def plan_by_name(
    campaign: Campaign, who: str, at: str | None, call: AttackRequest, notices: list[str]
) -> PlannedAttack:
    """Plan an attack. With no range, it repeats the attacker's last target, range and DMs."""
    attacker, target = found(campaign, who, at, notices)
    aim = campaign.aims.get(attacker.id)
    if aim and not call.range and (not target or target.id == aim.at):
        if not (call.ticks or call.dms or call.weapon):
            call = replace(call, ticks=aim.ticks, dms=aimed_dms(aim))
        if not aim.at and call.armour is None:
            call = replace(call, armour="+".join(aim.armour))
        target, call = campaign.fighter(aim.at or ""), replace(call, range=aim.range)
    return plan(attacker, target, call, campaign.armoury, skills_of(campaign))


def plan(
    attacker: Member,
    target: Member | None,
    call: AttackRequest,
    armoury: Armoury,
    skills: SkillList,
) -> PlannedAttack:
    """Work out every DM and the chance, without changing anything."""
    _check_sides(attacker, target)
    by = Fighter(attacker.able, attacker.kit_in_use(armoury), attacker.animal)
    at = Fighter(target.sheet, target.kit_in_use(armoury), target.animal) if target else None
    call = _armed(attacker, call, armoury)
    call = replace(call, dms=tuple(one_line(str(dm), "dm") for dm in call.dms))
    prospects = assess_attack(call, by, at, armoury, skills)
    if call.wounded and not (target and target.passing and prospects.scores):
        raise MusterError(
            "Wounded Str, Dex and End can be given only for a passer-by who has all three. "
            "Muster already tracks the wounds of the campaign's own characters.",
            "wounded",
        )
    notices = []
    unsaid = call.armour is None and at and at.kit.armour is None
    if target and unsaid and (owned := target.kit_listed(armoury).armour):
        notices.append(f"{target.name} owns {' and '.join(owned)}, but has not put it on.")
    elif target and unsaid and (noted := _mentioned(target, armoury).armour):
        notices.append(f"{target.name}'s notes mention {' and '.join(noted)}, which is not put on.")
    if target and unsaid:
        notices += fights.unknown_armour(target.name, _belongings(target), armoury)
    if not attacker.kit.weapon and prospects.situation.weapon.kind != "unlisted":
        notices += fights.unknown_weapons(attacker.name, _belongings(attacker), armoury)
        held = _mentioned(attacker, armoury).weapon
        if (
            held
            and prospects.situation.weapon.name == "Hands"
            and not attacker.kit_listed(armoury).weapon
        ):
            notices.append(f"{attacker.name}'s notes mention {held}, which is not in hand.")
    return PlannedAttack(attacker, target, call, prospects, notices)


def not_counted(planned: PlannedAttack, armoury: Armoury, own_armour: bool = False) -> list[str]:
    """Name the unknown possessions of a bare-handed attacker, and of a target with no armour.

    Most are harmless, so they are not among the plan's warnings, and are shown less prominently.
    """
    attacker, target = planned.attacker, planned.target
    kit, lacks = attacker.kit_in_use(armoury), []
    if not kit.weapon and planned.prospects.situation.weapon.name == "Hands":
        lacks.append("weapon")
    if own_armour and kit.armour is None:
        lacks.append("armour")
    said = _lacking(attacker, lacks, armoury)
    if target and planned.call.armour is None and target.kit_in_use(armoury).armour is None:
        said += _lacking(target, ["armour"], armoury)
    return said


def _lacking(member: Member, lacks: list[str], armoury: Armoury) -> list[str]:
    return fights.not_counted(member.sheet, member.standing.referee_notes, lacks, armoury)


def _belongings(member: Member) -> list[str]:
    """Return all text that may name a possession. Words not understood are in secret notes."""
    sheet = member.sheet
    return [*sheet.benefits, *sheet.notes, *member.standing.referee_notes.splitlines()]


def _mentioned(member: Member, armoury: Armoury) -> Kit:
    """Return the kit that someone would have if all that their notes name were a possession."""
    weapons, armours = arms_mentioned(_belongings(member), armoury)
    return typed_kit(Character(benefits=(*weapons, *armours)), armoury)


def _check_sides(attacker: Member, target: Member | None) -> None:
    if not attacker.may_attack:
        raise attacker.out_of_play("who")
    if target and not target.active:
        raise target.out_of_play("at")
    if target and target.id == attacker.id and not target.passing:
        raise MusterError(f"{attacker.name} is both the attacker and the target.", "at")


def _armed(attacker: Member, call: AttackRequest, armoury: Armoury) -> AttackRequest:
    """Fill in the weapon in hand. Naming a listed weapon drops any remembered dice and skill."""
    if attacker.animal:
        return call
    kit, named = attacker.kit_in_use(armoury), one_line(call.weapon or "", "weapon")
    if not (named or kit.weapon):
        said = [f"{attacker.name} has nothing in hand. Name the weapon."]
        said += fights.unknown_weapons(attacker.name, _belongings(attacker), armoury)
        said += _lacking(attacker, ["weapon"], armoury)
        raise MusterError(" ".join(said), "weapon")
    another = not kit.weapon or squash(named) != squash(kit.weapon)
    if named and (another or armoury.find(named)):
        return replace(call, weapon=named)
    dice = call.wounds or kit.own_wounds
    return replace(call, weapon=kit.weapon, wounds=dice, skill=call.skill or kit.skill)


def attack(
    play: Play,
    planned: PlannedAttack,
    real: Sequence[Sequence[int]] = (),
    place: str = "",
    note: str = "",
    secret: bool = False,
    momentous: bool = False,
    from_row: bool = False,
) -> Attack:
    """Roll a planned attack and record all of it. `real` and `place` are as for `strike`.

    The weapons that the attack names are left in both sides' hands, unless it comes `from_row` of
    the Table. A row keeps its own weapon, and shows a passer-by's wounds.
    """
    attacker, target, prospects = planned.attacker, planned.target, planned.prospects
    _replace_asked_attack(play, attacker, secret)
    health = target.health if target else UNHURT
    made = strike(prospects, play.dice, real, place, planned.call.wounded, health)
    play.notices += [*planned.notices, *fights.real_dice_notices(made, real)]
    _remember(play, planned, len(made.hits), secret, not from_row)
    if target and not secret:
        people.show(play, target)
    veiled = prospects.defence if target and target.standing.npc else ()
    hits = iter(made.hits)
    for number, attempt in enumerate(made.attempts, 1):
        hit = next(hits) if attempt.success else None
        blow = Blow(
            prospects.weapon,
            prospects.range,
            prospects.at,
            number if prospects.throws > 1 else None,
            hit.dice if hit else (),
            hit.source if hit else "thrown",
            veiled,
            hit.dm if hit else 0,
        )
        tasks.record(play, attacker, attempt, note, secret, momentous, blow)
    if not from_row:
        tasks.mention_passerby(play, attacker)
    if target and any(hit.total for hit in made.hits):
        _wound(play, target, made, secret, from_row)
    return made


def _replace_asked_attack(play: Play, attacker: Member, secret: bool) -> None:
    """Withdraw any attack asked of someone who attacks openly, so that it is not rolled too."""
    if not secret and (asked := play.campaign.attack_asked_of(attacker.id)):
        play.record(AskClosed(asked.who, asked.id))
        play.notices.append(f"This takes the place of the attack asked of {attacker.name}.")


def _players_see_condition(campaign: Campaign, target: Member) -> bool:
    if not target.passing:
        return people.in_sight(campaign, target)
    # A player who has been asked to attack a passer-by is told when that target is down.
    return any(isinstance(ask, AttackAsked) and ask.at == target.name for ask in campaign.open_asks)


def _wound(play: Play, target: Member, made: Attack, secret: bool, from_row: bool) -> None:
    if target.animal:
        animals.take_hits(play, target, sum(hit.total for hit in made.hits), seen=not secret)
    elif placed := [hit.wound for hit in made.hits if hit.wound]:
        wounds.take_hits(play, target, placed, seen=not secret)
    else:
        play.notices.append(fights.unplaced(target.name))
        return
    if target.passing and not from_row:
        play.notices.append(f"{target.name} is a passer-by, whose wounds are not saved.")
    elif secret and _players_see_condition(play.campaign, target):
        play.notices.append(f"The attack is secret, but players see {target.name}'s condition.")


def _remember(play: Play, planned: PlannedAttack, hits: int, secret: bool, weapons: bool) -> None:
    """Record the weapons, armour, target and DMs that the next attack will start from.

    A secret attack changes no kit that players can see, and its DMs are not remembered.
    """
    attacker, target, call = planned.attacker, planned.target, planned.call
    campaign, situation = play.campaign, planned.prospects.situation
    if weapons and not (secret and people.in_sight(campaign, attacker)):
        kit = kits.holding(attacker.kit, situation.weapon, bool(call.wounds), bool(call.skill))
        worn = attacker.kit_in_use(campaign.armoury).armour
        kits.remember(play, attacker, replace(kit, armour=worn), quiet=True)
    if target and not (secret and people.in_sight(campaign, target)):
        kit = target.kit
        if situation.armour or call.armour is not None:
            burnt = hits if "laser" in situation.weapon.traits and ABLAT in situation.armour else 0
            kit = replace(kit, armour=situation.armour, ablat_hits=situation.ablat_hits + burnt)
        if weapons and call.holding and situation.holding and situation.holding.name != kit.weapon:
            kit = kits.holding(kit, situation.holding)
        kits.remember(play, target, kit, quiet=True)
    if not attacker.passing:
        last = campaign.aims.get(attacker.id)
        at = target.id if target and not target.passing else None
        ticks = tuple(tick for tick in call.ticks if tick not in _PASSING)
        aim = Aimed(attacker.id, last.count + 1 if last else 1, situation.range, at, ticks)
        dms = () if secret else situation.modifiers
        play.record(replace(aim, modifiers=dms, armour=() if at else situation.armour))


def coup_de_grace(
    play: Play, attacker: Member, target: Member | None, call: AttackRequest, secret: bool = False
) -> None:
    """Kill the target without a roll. The referee decides whether someone awake is helpless."""
    if not target:
        raise MusterError("Say who is given the coup de grâce.", "at")
    _check_sides(attacker, target)
    if attacker.animal:
        raise MusterError("A coup de grâce takes a gun or a blade, and an animal has neither.")
    armoury, skills = play.campaign.armoury, play.skills.including(attacker.sheet.skills)
    call = _armed(attacker, call, armoury)
    weapon = parse_weapon(armoury, skills, call.weapon or "", call.wounds, call.skill)
    if not weapon.finishes:
        raise MusterError(f"A coup de grâce takes a gun or a blade, not {weapon.name}.", "weapon")
    if parse_range(call.range or "close") != "close":
        raise MusterError("A coup de grâce is given at close range.", "range")
    _replace_asked_attack(play, attacker, secret)
    play.notices += filter(None, [warning(attacker)])
    if not target.unconscious:
        play.notices.append(f"{target.name} was awake, and is taken to have been helpless.")
    if not secret:
        people.show(play, attacker)
        people.show(play, target)
    note = "" if secret else f"a coup de grâce from {attacker.name}, with {weapon.name}"
    if target.animal:
        animals.take_hits(play, target, target.animal.dead_at - target.hits_taken, not secret, note)
    else:
        wounds.kill(play, target, note, seen=not secret)
