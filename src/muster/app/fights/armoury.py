"""Adding, changing and removing a campaign's own weapons and armour (ruling K13)."""

from collections.abc import Mapping

from msgspec import structs

from muster.app.game import Play
from muster.app.inputs import a_name
from muster.campaign.events import ArmourDefined, ArmsRemoved, WeaponDefined
from muster.campaign.state import Campaign
from muster.rules.arms import JOINING_WORDS
from muster.rules.circumstances import parse_wounds
from muster.rules.errors import MusterError
from muster.rules.spelling import look_up, squash, whole_number
from muster.rules.weapons import RANGES, Armour, Handling, Weapon, wounds_text
from muster.standard.weapons import standard_armoury

MAX_CELL = 30
MAX_OWN = 100
MAX_NAME = 60
HANDLING = ("required", "penalty", "advantageous", "bonus")


def cells_of(weapon: Weapon) -> dict[str, str]:
    """Return a weapon's editable values as text. A range that it cannot reach is empty."""
    cells = {"skill": weapon.skill or "", "wounds": wounds_text(weapon.wounds, weapon.wound_dm)}
    cells |= {column: f"{dm:+}" for column, dm in weapon.armour.items()}
    cells |= {at: f"{weapon.ranges[at]:+}" if at in weapon.ranges else "" for at in RANGES}
    if weapon.handling:
        values = zip(HANDLING, structs.astuple(weapon.handling), strict=True)
        cells |= {cell: f"{n:+}" if cell in ("penalty", "bonus") else str(n) for cell, n in values}
    if weapon.weakened is not None:
        cells["weakened"] = f"{weapon.weakened:+}"
    return cells


def save_weapon(play: Play, name: str, like: str, changes: Mapping[str, str], new: bool) -> None:
    """Save a copy of the weapon `like`, with some of its `cells_of` changed."""
    campaign = play.campaign
    model = campaign.armoury.require(like)
    name = _new_name(campaign, name) if new else _own_name(name, campaign.own_weapons)
    cells = {cell: changes.get(cell, text).strip() for cell, text in cells_of(model).items()}
    reach = [at for at in RANGES if cells[at]]
    if gap := next((at for at in RANGES[: len(reach) or 1] if not cells[at]), None):
        raise MusterError(
            f"Give the DM at {gap} range. Only the ranges beyond its reach can be left empty.", gap
        )
    if "polearm" in model.traits and len(reach) < 2:
        raise MusterError("A polearm needs a DM at short range.", "short")
    dice, dm = parse_wounds(cells["wounds"])
    weapon = structs.replace(
        model,
        name=name,
        wounds=dice,
        wound_dm=dm,
        skill=play.skills.require(cells["skill"]) if cells["skill"] else None,
        armour={column: _cell(cells[column], column) for column in model.armour},
        ranges={at: _cell(cells[at], at) for at in reach},
        handling=_handling(cells) if model.handling else None,
        weakened=_cell(cells["weakened"], "weakened") if "weakened" in cells else None,
    )
    if weapon == campaign.own_weapons.get(name):
        play.already_so(f"Nothing about {name} has changed.")
    else:
        play.record(WeaponDefined(weapon))


def _handling(cells: Mapping[str, str]) -> Handling:
    handling = Handling(*(_cell(cells[cell], cell) for cell in HANDLING))
    if handling.advantageous < handling.required:
        raise MusterError("The bonus cannot start below the required value.", "advantageous")
    return handling


def _cell(typed: str, field: str) -> int:
    if abs(number := whole_number(typed, field)) > MAX_CELL:
        raise MusterError(f"Give a number from -{MAX_CELL} to +{MAX_CELL}, not {number}.", field)
    return number


def save_armour(play: Play, name: str, like: str, dm: str, new: bool) -> None:
    """Save an armour that counts as `like`, with `dm` added to attacks on its wearer."""
    campaign, listed = play.campaign, standard_armoury()
    name = _new_name(campaign, name) if new else _own_name(name, campaign.own_armours)
    like = look_up(like, listed.names(listed.columns), "armour")
    armour = Armour(like, _cell(dm.strip() or "0", "dm"))
    if armour == campaign.own_armours.get(name):
        play.already_so(f"Nothing about {name} has changed.")
    else:
        play.record(ArmourDefined(name, armour))


def _new_name(campaign: Campaign, typed: str) -> str:
    name = a_name(typed)
    if taken := campaign.armoury.proper_names.get(squash(name)):
        raise MusterError(f"{taken} is listed already. Give another name.", "name")
    if joining := JOINING_WORDS.search(name):
        raise MusterError(
            f'A name cannot contain "{joining[0]}", which separates possessions on a sheet.', "name"
        )
    if len(name) > MAX_NAME:
        raise MusterError(f"A name has at most {MAX_NAME} characters.", "name")
    if len(campaign.own_weapons) + len(campaign.own_armours) >= MAX_OWN:
        raise MusterError(f"A campaign has room for {MAX_OWN} weapons and armours of its own.")
    return name


def _own_name(name: str, own: Mapping[str, object]) -> str:
    if name not in own:
        raise MusterError(f"{name} has been removed from the weapons and armour.")
    return name


def remove(play: Play, name: str) -> None:
    campaign = play.campaign
    if name not in campaign.own_weapons and name not in campaign.own_armours:
        play.already_so(f"{name} is not one of this campaign's own weapons or armours.")
        return
    for member in campaign.members.values():
        if name in (member.kit.weapon, *(member.kit.armour or ())):
            raise MusterError(f"{member.name} is using {name}. Give them something else first.")
    play.record(ArmsRemoved(name))
