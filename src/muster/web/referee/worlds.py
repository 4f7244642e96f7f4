"""The list of worlds: drafting, adding, renaming and removing them."""

from urllib.parse import urlencode

from starlette.datastructures import UploadFile
from starlette.responses import Response

from muster.app.game import Play
from muster.app.inputs import a_name
from muster.app.worlds import sectors
from muster.app.worlds.stored_worlds import (
    add_world,
    remove_world,
    rename_world,
    set_secret,
    stored_name,
    stored_world,
    with_own_skills,
)
from muster.app.worlds.unused_tables import unused_after_adding
from muster.app.worlds.world_drafts import WorldDraft, key_of
from muster.campaign.state import Campaign
from muster.rules.errors import MusterError
from muster.views.player.handout import Handout, handout
from muster.web.fields import MAX_PASTED
from muster.web.routing import Routes
from muster.web.visit import Visit
from muster.worlds.drafting import draft_world
from muster.worlds.loading import career_book, check_world, load_world, shipped_worlds, world_text
from muster.worlds.sectors import find_world
from muster.worlds.syntax import tidied
from muster.worlds.uwp import parse_uwp

# Each is read in full to be shown, so a page must fit well within the cache of `load_world`.
WORLDS_A_PAGE = 12
MAPPED_A_PAGE = 10
TOO_LONG = f"A world is limited to {MAX_PASTED:,} characters of text here."

routes = Routes("referee")


def address_of(name: str) -> str:
    return f"/referee/world?{urlencode({'name': name})}"


def _keep(play: Play, text: str) -> str | None:
    """Add a world, and return its page to go to, unless going there would hide a warning."""
    name = add_world(play, text)
    return None if play.notices else address_of(name)


def _listed(visit: Visit, campaign: Campaign, name: str) -> tuple[Handout, bool, bool]:
    """Return a world's handout, whether it is secret, and whether it has unsaved edits."""
    book, key = load_world(campaign.worlds[name]), key_of(campaign, name)
    return handout(book), book.secret, WorldDraft(campaign, key, visit.drafts[key]).is_unsaved


@routes.get("/worlds")
def worlds(visit: Visit) -> Response:
    campaign = visit.game.read()
    shipped = {short: handout(load_world(world_text(short))) for short in shipped_worlds()}
    listing = visit.listed("worlds", sorted(campaign.worlds, key=str.casefold), WORLDS_A_PAGE)
    found = sectors.search(sectors.on_the_map(campaign), visit["map"])
    mapped = visit.listed("map", found, MAPPED_A_PAGE, sectors.search_text)
    return visit.page(
        "worlds",
        campaign,
        map=mapped,
        mapped=[(each, sectors.drafted_as(campaign, each)) for each in mapped.shown],
        listing=listing,
        worlds=[_listed(visit, campaign, name) for name in listing.shown],
        shipped={
            short: each for short, each in shipped.items() if not stored_name(campaign, each.name)
        },
    )


@routes.get("/worlds/services")
def services(visit: Visit) -> Response:
    """List the careers that can be rolled on a world, without those that it has closed."""
    campaign = visit.game.read()
    book = career_book(campaign.rules, stored_world(campaign, visit["world"]))
    careers = (book.careers | book.on_request).values()
    return visit.part("parts/services", services=[career.name for career in careers])


@routes.command("/worlds/draft", "world new")
def draft(visit: Visit, play: Play) -> str | None:
    name = a_name(visit["name"])
    if play.campaign.sectors and not visit["uwp"].strip():
        found = find_world(sectors.on_the_map(play.campaign), name)
        return address_of(sectors.draft_from_the_map(play, found))
    return _keep(play, draft_world(name, parse_uwp(visit["uwp"])))


@routes.command("/worlds/from-the-map", "world new")
def from_the_map(visit: Visit, play: Play) -> str:
    listed = sectors.on_the_map(play.campaign, visit["sector"])
    called = [each for each in listed if each.name == visit["called"]]
    return address_of(sectors.draft_from_the_map(play, find_world(called, visit["hex"])))


@routes.command("/sectors/add", "world sector add")
def add_sector(visit: Visit, play: Play) -> None:
    text, file = visit.upload("sector"), visit.form.get("sector")
    if text is None or not isinstance(file, UploadFile):
        raise MusterError("Choose a sector file.", "sector")
    sectors.keep_sector(play, text, file.filename or "")


@routes.command("/sectors/remove", "world sector remove")
def remove_sector(visit: Visit, play: Play) -> None:
    sectors.remove_sector(play, visit["name"])


@routes.command("/worlds/add", "world add")
def add(visit: Visit, play: Play) -> str | None:
    # Only a short name is passed on, since world_text would also open any file by its path.
    if visit["shipped"] in shipped_worlds():
        return _keep(play, world_text(visit["shipped"]))
    text = with_own_skills(play.campaign, tidied(visit.pasted(TOO_LONG)))
    if not stored_name(play.campaign, check_world(text).world or ""):
        _warn_once(visit, unused_after_adding(play.campaign, text))
    return _keep(play, text)


def _warn_once(visit: Visit, warnings: list[str]) -> None:
    """Refuse a file with these warnings (ruling W6), unless it has just been refused for them."""
    said = " ".join(warnings)
    with visit.drafts.editing("world file") as draft:
        known = draft.pop("warned", "") == said
        if said and not known:
            draft["warned"] = said
    if said and not known:
        raise MusterError(
            f"{said} Nothing was added yet. To add it anyway, press the button again."
        )


@routes.command("/world/rename", "world rename")
def rename(visit: Visit, play: Play) -> None:
    rename_world(play, visit["name"], visit["to"])


@routes.command("/world/secrecy", "world add")
def secrecy(visit: Visit, play: Play) -> None:
    set_secret(play, visit["name"], visit["secret"] != "no")


@routes.command("/world/remove", "world remove")
def remove(visit: Visit, play: Play) -> None:
    remove_world(play, visit["name"])
