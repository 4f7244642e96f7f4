"""The People page, which lists everyone in the campaign and rolls new characters."""

from operator import itemgetter
from random import Random

from starlette.responses import Response

from muster.analysis.search import MAX_TERMS, Order
from muster.app.game import skills_of
from muster.app.inputs import number_in
from muster.app.party import rolling
from muster.app.party.orders import Batch, find_crew
from muster.app.worlds.stored_worlds import stored_world
from muster.standard.crews import Crew, standard_crews
from muster.views.campaign.party import best_at, status
from muster.web.routing import Routes
from muster.web.visit import Visit
from muster.worlds.loading import career_book

MAX_ROLLED = 20
GROUPS_A_PAGE = 6
BUDGET = 100_000

routes = Routes("referee")


@routes.get("/characters")
def characters(visit: Visit) -> Response:
    campaign = visit.game.read()
    departed = [each for each in campaign.members.values() if not each.active]
    book = career_book(campaign.rules, None)
    return visit.page(
        "characters",
        campaign,
        npcs=visit.listed("npcs", reversed(campaign.npcs)),
        groups=visit.listed(
            "groups", reversed(campaign.groups.items()), GROUPS_A_PAGE, itemgetter(0)
        ),
        present={member.id for member in campaign.at_table},
        departed=visit.listed("departed", reversed(departed)),
        status=status,
        best=best_at(campaign.party, skills_of(campaign)),
        services=[*book.careers, *book.on_request],
        crews=standard_crews(),
        most=MAX_ROLLED,
    )


@routes.post("/characters/roll")
def roll(visit: Visit) -> Response:
    terms = number_in(visit["terms"], 0, MAX_TERMS, "terms") if visit["terms"].strip() else None
    service, branch = visit["service"].strip() or None, visit["branch"].strip() or None
    order = Order(service, branch, terms, want=visit["want"], budget=BUDGET)
    return _rolled(visit, order, number_in(visit["count"] or 1, 1, MAX_ROLLED, "count"))


@routes.post("/characters/crew")
def crew(visit: Visit) -> Response:
    return _rolled(visit, Order(want=visit["want"], budget=BUDGET), find_crew(visit["crew"]))


def _rolled(visit: Visit, order: Order, wanted: int | Crew) -> Response:
    campaign = visit.game.read()
    rules, text = campaign.rules, stored_world(campaign, visit["world"])
    batch = Batch(career_book(rules, text), rules, order, wanted, Random(), campaign)
    rolled = visit.in_worker(batch.roll_all)  # Before the command, which locks the file.
    with visit.game.command("roll", origin="browser") as play:
        group, crew = visit["group"].strip(), None if isinstance(wanted, int) else visit["crew"]
        rolling.add_rolled(play, rolled, bool(visit["npc"] or group), text, group, crew)
    return visit.done(play)
