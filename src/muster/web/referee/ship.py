"""Adding a ship: first its price and crew, and then its costs. Both steps are one draft."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple
from zlib import crc32

from starlette.responses import Response

from muster.app.game import Play
from muster.app.growth.pursuits import set_posts
from muster.app.money import accounts, charges, ships
from muster.campaign.state import Campaign
from muster.rules.errors import MusterError
from muster.typed import read_cash
from muster.web.lists import HIRED_HAND
from muster.web.referee.money import terms_in
from muster.web.routing import Routes
from muster.web.visit import Visit

DRAFT = "ship"
# The most characters who are suggested as crew because they already hold a post.
SUGGESTED_CREW = 12
# Six posts, a mortgage and maintenance then make as many charges as a campaign can have.
MOST_AT_A_POST = 8

routes = Routes("referee", under="/referee/money")


class Berth(NamedTuple):
    """A place in the crew. `who` is a character's id, HIRED_HAND, or empty for nobody."""

    field: str
    post: str
    who: str
    extra: bool


@routes.get("/ship")
def ship(visit: Visit) -> Response:
    campaign, draft = visit.game.read(), visit.drafts[DRAFT]
    costs, problem = None, None
    # The draft is empty once the ship has been added, here or in another tab.
    if visit["step"] == "costs" and draft:
        try:
            costs = _standard_costs(campaign, draft)
        except MusterError as error:
            problem = str(error)
    berths = _berths(campaign, draft)
    return visit.page("ship", campaign, draft=draft, berths=berths, costs=costs, problem=problem)


@routes.post("/ship/costs")
def go_to_costs(visit: Visit) -> Response:
    _standard_costs(visit.game.read(), visit.drafts[DRAFT])
    return visit.go("/referee/money/ship?step=costs")


@routes.post("/ship/discard")
def discard(visit: Visit) -> Response:
    visit.drafts.discard(DRAFT)
    return visit.go("/referee/money")


@routes.command("/ship", "add a ship")
def add_ship(visit: Visit, play: Play) -> str:
    draft = visit.drafts[DRAFT]
    if visit.each("row") != list(_standard_costs(play.campaign, draft)):
        raise MusterError("The ship has just been changed in another tab. Check its costs again.")
    account = accounts.open_account(play, draft["name"])
    for row in visit.each("row"):
        try:
            if visit[f"wanted{row}"]:
                charges.add(play, account, terms_in(visit, play.campaign, row))
        except MusterError as error:
            field = error.field and error.field.removesuffix(row) + row
            raise MusterError(str(error), field) from None
    crew = _crew(play.campaign, draft)
    for member in play.campaign.active:
        if wanted := [hand.post for hand in crew if hand.member is member]:
            # Custom posts are kept, and so is the order, which says which post teaches.
            kept = [post for post in member.posts if post in wanted or post not in ships.SALARIES]
            if (posts := list(dict.fromkeys(kept + wanted))) != list(member.posts):
                set_posts(play, member, posts)
    visit.afterwards.append(partial(visit.drafts.discard, DRAFT))
    return "/referee/money"


def _berths(campaign: Campaign, draft: Mapping[str, str]) -> list[Berth]:
    """List the places at each post: one for each present holder, and then one empty extra."""
    people = (*campaign.party, *campaign.npcs)
    held = [(post, each.id) for each in people for post in each.posts][:SUGGESTED_CREW]
    in_play = {HIRED_HAND, *(each.id for each in people)}
    berths = []
    for post in ships.SALARIES:
        holders = [who for its, who in held if its == post] or [""]
        places = []
        for number, holder in enumerate((holders + [""] * MOST_AT_A_POST)[:MOST_AT_A_POST]):
            field = f"crew:{post}:{number}"
            who = draft.get(field, holder)
            places.append(Berth(field, post, who if who in in_play else "", number >= len(holders)))
        used = max(number for number, each in enumerate(places) if each.who or not each.extra)
        berths += places[: used + 2]
    return berths


def _crew(campaign: Campaign, draft: Mapping[str, str]) -> list[ships.Hand]:
    crew: list[ships.Hand] = []
    for field, post, who, _ in _berths(campaign, draft):
        if who:
            hand = ships.Hand(post, None if who == HIRED_HAND else campaign.members[who])
            if hand.member and hand in crew:
                raise MusterError(f"{hand.member.name} is listed twice as {post}.", field)
            crew.append(hand)
    return crew


def _standard_costs(campaign: Campaign, draft: Mapping[str, str]) -> dict[str, charges.Terms]:
    """Return the proposed charges, each under the text that ends its fields' names.

    That text comes from the proposal itself. So when the price or the crew changes, an edit stays
    with a charge that is still the same, and never passes to another.
    """
    accounts.free_name(campaign, draft.get("name", ""))
    try:
        price = read_cash(draft.get("price", ""))
    except MusterError as error:
        raise MusterError(str(error), "price") from None
    left = draft.get("payments_left", ships.MORTGAGE_PAYMENTS)
    costs, alike = {}, Counter[int]()
    for terms in ships.standard_charges(price, left, _crew(campaign, draft)):
        facts = (terms.note, terms.amount, terms.times, terms.payee and terms.payee.id)
        mark = crc32(repr(facts).encode())
        alike[mark] += 1
        costs[f"-{mark:x}-{alike[mark]}"] = terms
    return costs
