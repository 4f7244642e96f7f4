"""The forms that group NPCs, arm them, and move them to and from the Table."""

from muster.app.fights import kits
from muster.app.game import Play
from muster.app.party import people
from muster.rules.errors import MusterError
from muster.web.referee.fight import bring_into_fight
from muster.web.routing import Routes
from muster.web.visit import Visit

routes = Routes("referee")


@routes.command("/character/{who}/group", "group add")
def put_in_group(visit: Visit, play: Play) -> None:
    people.put_in_group(play, play.campaign.find(visit["who"]), visit["group"], visit["role"])


@routes.command("/groups/bring", "group bring")
def bring(visit: Visit, play: Play) -> None:
    bring_into_fight(visit, play, people.npcs_named(play.campaign, [visit["npcs"]]))


@routes.command("/groups/clear", "group clear")
def clear(visit: Visit, play: Play) -> None:
    named = people.to_clear(play.campaign, [visit["npcs"]]) if visit["npcs"] else None
    people.clear(play, named, bool(visit["retire"]))


@routes.command("/groups/equip", "equip")
def equip(visit: Visit, play: Play) -> None:
    weapon, armour = visit["weapon"].strip() or None, visit["armour"] or None
    if not (weapon or armour):
        raise MusterError("Choose a weapon or armour.")
    for member in people.group_of(play.campaign, visit["npcs"]):
        kits.equip(play, member, weapon, armour, fresh=True)
