"""Each character's wounds, kit and aim, and the kit that players have seen."""

from typing import assert_never

from msgspec.structs import replace

from muster.campaign import events as e
from muster.campaign.state import Campaign
from muster.rules.kits import Kit


def apply(campaign: Campaign, event: e.FightEvent) -> None:
    match event:
        case e.Wounded(who=e.PASSERBY):
            pass
        case e.Wounded():
            member = campaign.members[event.who]
            member.health = event.health
            if event.condition == "dead":
                member.sheet, member.crises = replace(member.sheet, alive=False), []
        case e.Recovered():
            campaign.members[event.who].health = event.health
        case e.Equipped():
            if not event.quiet:
                _put_away(campaign, event)
            campaign.members[event.who].kit = event.kit
        case e.Aimed():
            campaign.aims[event.who] = event
        case e.FightEnded():
            campaign.aims, campaign.seen, campaign.shown = {}, {}, {}
            campaign.last_attacks, campaign.passersby_wounds = {}, {}
            campaign.fights_ended += 1
        case _:
            assert_never(event)


def show_kit(campaign: Campaign, attacker: str, blow: e.Blow) -> None:
    """An open attack shows the attacker's weapon and the target's armour (ruling K10)."""
    shown = campaign.shown
    if attacker in campaign.seen:
        shown[attacker] = replace(shown.get(attacker, Kit()), weapon=blow.weapon)
    target = blow.at and (campaign.named(blow.at) or campaign.animal_named(blow.at))
    if target and target.id in campaign.seen:
        weapon, worn = shown.get(target.id, Kit()).weapon, target.kit
        shown[target.id] = Kit(weapon, worn.armour or None, ablat_hits=worn.ablat_hits)


def _put_away(campaign: Campaign, event: e.Equipped) -> None:
    """Players see that a thing they were shown has gone, but not what has taken its place."""
    if shown := campaign.shown.get(event.who):
        before, after = campaign.members[event.who].kit, event.kit
        if after.weapon not in (before.weapon, shown.weapon):
            shown = replace(shown, weapon=None)
        if after.armour not in (before.armour, shown.armour):
            shown = Kit(shown.weapon)
        campaign.shown[event.who] = shown
