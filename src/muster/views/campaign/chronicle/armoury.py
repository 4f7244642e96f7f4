"""The chronicle's words for a campaign's own weapons and armour."""

from typing import assert_never

from muster.campaign import events as e
from muster.views.campaign.chronicle.lines import Gist, Line, phrase
from muster.views.wording import fights


def tell(event: e.ArmouryEvent, name: str, date: str) -> Line | str:
    match event:
        case e.WeaponDefined(weapon=weapon):
            return Line(date, f"The weapon {weapon.name} is saved.", fights.weapon_figures(weapon))
        case e.ArmourDefined(armour=armour):
            like = fights.with_dm(armour.like, armour.dm)
            return f"The armour {event.name} is saved, and counts as {like}."
        case e.ArmsRemoved():
            return f"{event.name} is removed from the weapons and armour."
    assert_never(event)


def gist(event: e.ArmouryEvent) -> Gist:
    match event:
        case e.WeaponDefined():
            return phrase(f"saving the weapon {event.weapon.name}")
        case e.ArmourDefined():
            return phrase(f"saving the armour {event.name}")
        case e.ArmsRemoved():
            return phrase(f"removing {event.name}")
    assert_never(event)
