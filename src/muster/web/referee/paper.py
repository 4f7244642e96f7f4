"""The referee's downloads."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from muster.app.game import ruleset_of
from muster.app.party import people
from muster.app.worlds.stored_worlds import stored_world
from muster.views.character_files import subject_of
from muster.views.paper.card import referee_card
from muster.views.paper.world import world_handout
from muster.views.player.handout import handout
from muster.views.player.sheet import public_ruleset
from muster.web.routing import Routes
from muster.web.shared.downloads import characters_file, download, printed_file
from muster.web.visit import Visit
from muster.worlds.loading import load_world

routes = Routes("referee")


@routes.get("/paper/characters")
def characters(visit: Visit) -> Response:
    campaign, who = visit.game.read(), visit["who"] or "party"
    groups = {"party": campaign.party, "npcs": campaign.npcs}
    if visit["group"]:
        members = people.group_of(campaign, visit["group"])
        title = members[0].group
    else:
        members = groups[who] if who in groups else [campaign.find(who)]
        title = campaign.name if who in groups else members[0].name
    subjects = [subject_of(campaign, member, bool(visit["referee"])) for member in members]
    return characters_file(visit, subjects, ruleset_of(campaign), title)


@routes.get("/paper/card")
def card(visit: Visit) -> Response:
    ruleset = public_ruleset(visit.game.read())  # Players may see the card.
    return printed_file(visit, lambda paper: referee_card(ruleset, paper), "Referee's card")


@routes.get("/paper/handout")
def world(visit: Visit) -> Response:
    public = handout(load_world(_world_text(visit), visit.game.read().rules.tables))
    return printed_file(visit, lambda paper: world_handout(public, paper), public.name)


@routes.get("/paper/world")
def world_file(visit: Visit) -> Response:
    return download(_world_text(visit).encode(), f"{visit['name']}.toml", "application/toml")


def _world_text(visit: Visit) -> str:
    if (text := stored_world(visit.game.read(), visit["name"])) is None:
        raise HTTPException(404)
    return text


@routes.get("/paper/export")
def export(visit: Visit) -> Response:
    content = visit.game.export()
    return download(content, f"{visit.title(visit.game.read())}.jsonl", "application/jsonl")
