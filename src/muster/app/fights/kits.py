"""Remembering the weapon in hand and the armour worn (ruling K9)."""

from collections.abc import Sequence

from msgspec.structs import replace

from muster.app.game import Play
from muster.app.inputs import one_line
from muster.campaign.events import Equipped
from muster.campaign.state import Member
from muster.rules.arms import arms_owned, typed_kit
from muster.rules.characters import Character
from muster.rules.circumstances import parse_weapon
from muster.rules.errors import MusterError
from muster.rules.kits import Kit
from muster.rules.spelling import squash
from muster.rules.weapons import Weapon


def holding(kit: Kit, weapon: Weapon, own_wounds: bool = False, own_skill: bool = False) -> Kit:
    """Return the kit with a weapon in hand. Wound dice and skill are stored only if typed."""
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
    """Change a weapon or armour, leaving any that is None. `fresh` replaces worn-down armour."""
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
    """Take an item out of the hand or off the body, once the last of it is no longer owned."""
    gone, kit = _kit_of(play, item), member.kit
    if kit.weapon and squash(kit.weapon) in (squash(item), squash(gone.weapon or "")):
        kit = _with_weapon(kit, "Hands")
    if kit.armour and gone.armour:
        kit = kit.wearing(tuple(layer for layer in kit.armour if layer not in gone.armour))
    remember(play, member, kit)
    # Otherwise their row would fall back on the weapon that they are best with, which may be this.
    if gone.weapon and not (kit.weapon or arms_owned(member.sheet, play.campaign.armoury).weapons):
        remember(play, member, replace(kit, weapon="Hands"), quiet=True)


def receive(play: Play, member: Member, item: str) -> None:
    """Let a bare-handed character who is given a weapon use it in their next attack."""
    if _kit_of(play, item).weapon and member.kit.weapon == "Hands":
        remember(play, member, _with_weapon(member.kit, None), quiet=True)


def _kit_of(play: Play, item: str) -> Kit:
    return typed_kit(Character(benefits=(item,)), play.campaign.armoury)


def _with_weapon(kit: Kit, name: str | None) -> Kit:
    return replace(kit, weapon=name, wounds=None, wound_dm=0, skill=None)


def equip_own(play: Play, member: Member, weapon: str, layers: Sequence[str]) -> None:
    """Equip what a player chose among their possessions. No `weapon` leaves the one in hand."""
    owned = arms_owned(member.sheet, play.campaign.armoury)
    if weapon not in ("", "Hands", *owned.weapons) or not {*layers} <= {*owned.armours}:
        raise MusterError("That is no longer among your possessions.")
    # What the referee has put on them is not theirs to take off.
    lent = [layer for layer in member.kit.armour or () if layer not in owned.armours]
    equip(play, member, weapon or None, "+".join([*lent, *layers]) or "none")
