"""A campaign's own weapons and armour (ruling K13)."""

from muster.campaign.events.facts import Fact
from muster.rules.weapons import Armour, Weapon


class WeaponDefined(Fact, frozen=True, tag="weapon-defined/1"):
    """A weapon is added, replacing any earlier one of that name."""

    weapon: Weapon


class ArmourDefined(Fact, frozen=True, tag="armour-defined/1"):
    name: str
    armour: Armour


class ArmsRemoved(Fact, frozen=True, tag="arms-removed/1"):
    """One of the campaign's own weapons or armours is removed."""

    name: str


ArmouryEvent = WeaponDefined | ArmourDefined | ArmsRemoved
