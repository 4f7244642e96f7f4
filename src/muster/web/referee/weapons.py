"""The page of the campaign's own weapons and armour."""

from starlette.responses import Response

from muster.app.fights import armoury
from muster.app.game import Play, skills_of
from muster.rules.weapons import RANGES
from muster.standard.weapons import standard_armoury
from muster.web.routing import Routes
from muster.web.visit import Visit

routes = Routes("referee")


@routes.get("/weapons")
def page(visit: Visit) -> Response:
    """Show the page. `like` opens the form on a copy of a weapon, and `edit` on a saved one."""
    campaign = visit.game.read()
    edited = campaign.own_weapons.get(visit["edit"])
    return visit.page(
        "weapons",
        campaign,
        edited=edited,
        model=edited or campaign.armoury.weapons.get(visit["like"]),
        cells_of=armoury.cells_of,
        standard=standard_armoury(),
        skills=sorted(skills_of(campaign).rarities),
        RANGES=RANGES,
    )


@routes.command("/weapons/weapon", "weapon")
def save_weapon(visit: Visit, play: Play) -> str:
    cells = armoury.cells_of(play.campaign.armoury.require(visit["like"]))
    changes, new = {cell: visit[cell] for cell in cells}, bool(visit["new"])
    armoury.save_weapon(play, visit["name"], visit["like"], changes, new)
    visit.afterwards.append(lambda: _discard_draft(visit))
    return "/referee/weapons"


@routes.post("/weapons/cancel")
def cancel(visit: Visit) -> Response:
    _discard_draft(visit)
    return visit.go("/referee/weapons")


def _discard_draft(visit: Visit) -> None:
    visit.drafts.discard(f"weapon/{bool(visit['new'])}/{visit['like']}")


@routes.command("/weapons/armour", "armour")
def save_armour(visit: Visit, play: Play) -> None:
    armoury.save_armour(play, visit["name"], visit["like"], visit["dm"], bool(visit["new"]))


@routes.command("/weapons/remove", "remove")
def remove(visit: Visit, play: Play) -> None:
    armoury.remove(play, visit["name"])
