"""Remembering the weapon in hand and the armour worn (ruling K9)."""

from collections.abc import Sequence

from msgspec.structs import replace

from muster.app.game import Play
from muster.app.inputs import one_line
from muster.campaign.events import Equipped
from muster.campaign.state import Member
from muster.rules.characters import Character
from muster.rules.circumstances import parse_weapon
from muster.rules.errors import MusterError
from muster.rules.kits import Kit, arms_owned, typed_kit
from muster.rules.spelling import squash
from muster.rules.weapons import Weapon


def holding(kit: Kit, weapon: Weapon, own_wounds: bool = False, own_skill: bool = False) -> Kit:
    """The referee's own wound dice and skill are kept with the weapon, and the tables' are not."""
    wounds, skill = weapon.wounds if own_wounds else None, weapon.skill if own_skill else None
    dm = weapon.wound_dm if own_wounds else 0
    return replace(kit, weapon=weapon.name, wounds=wounds, wound_dm=dm, skill=skill)


def remember(play: Play, member: Member, kit: Kit, quiet: bool = False) -> None:
    if kit != member.kit and not (member.passing or member.animal):
        play.record(Equipped(member.id, kit, quiet))


def equip(
    play: Play,
    member: Member,
    weapon: str | None = None,
    armour: str | None = None,
    wounds: str | None = None,
    skill: str | None = None,
    fresh: bool = False,
) -> None:
    """What is None stays as it is. `fresh` armour replaces even the same kind, worn down."""
    kit, armoury = member.kit, play.campaign.armoury
    if not weapon and (wounds or skill):
        raise MusterError("Wound dice and a skill belong to a weapon. Name it too.", "weapon")
    if weapon is not None and (not weapon.strip() or squash(weapon) in ("none", "nothing")):
        weapon = "Hands"
    if weapon:
        found = parse_weapon(armoury, play.skills, one_line(weapon, "weapon"), wounds, skill)
        kit = holding(kit, found, bool(wounds), bool(skill))
    if armour is not None:
        kit = (replace(kit, armour=None) if fresh else kit).wearing(armoury.worn(armour))
    if kit == member.kit:
        play.already_so(f"{member.name} is already using that.")
    remember(play, member, kit)


def give_up(play: Play, member: Member, item: str) -> None:
    """The last of a possession has gone, so it is no longer in hand or worn."""
    gone, kit = typed_kit(Character(benefits=(item,)), play.campaign.armoury), member.kit
    if kit.weapon and squash(kit.weapon) in (squash(item), squash(gone.weapon or "")):
        kit = replace(kit, weapon="Hands", wounds=None, wound_dm=0, skill=None)
    if kit.armour and gone.armour:
        kit = kit.wearing(tuple(layer for layer in kit.armour if layer not in gone.armour))
    remember(play, member, kit)
    # Otherwise their row would fall back on the weapon that they are best with, which may be this.
    if gone.weapon and not (kit.weapon or arms_owned(member.sheet, play.campaign.armoury).weapons):
        remember(play, member, replace(kit, weapon="Hands"), quiet=True)


def receive(play: Play, member: Member, item: str) -> None:
    """Someone with bare hands who is given a weapon is offered it in their next attack."""
    is_weapon = typed_kit(Character(benefits=(item,)), play.campaign.armoury).weapon
    if is_weapon and member.kit.weapon == "Hands":
        kit = replace(member.kit, weapon=None, wounds=None, wound_dm=0, skill=None)
        remember(play, member, kit, quiet=True)


def equip_own(play: Play, member: Member, weapon: str, layers: Sequence[str]) -> None:
    """A player chooses among their own possessions. No `weapon` leaves the one in hand."""
    owned = arms_owned(member.sheet, play.campaign.armoury)
    if weapon not in ("", "Hands", *owned.weapons) or not {*layers} <= {*owned.armours}:
        raise MusterError("That is no longer among your possessions.")
    # What the referee has put on them is not theirs to take off.
    lent = [layer for layer in member.kit.armour or () if layer not in owned.armours]
    equip(play, member, weapon or None, "+".join([*lent, *layers]) or "none")
