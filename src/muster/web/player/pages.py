"""The pages of a player's phone. No route takes a character's id: the link decides whose it is."""

from functools import partial

from starlette.responses import HTMLResponse, Response

from muster.app.game import ruleset_of
from muster.app.money.cash import FUND, Purse
from muster.app.seats import enlistment
from muster.app.seats.links import Seat, character_of, own_character
from muster.app.table import asked_attacks
from muster.app.worlds.stored_worlds import missing_world, seats_world
from muster.campaign.calendar import format_date
from muster.campaign.growth import waiting_rolls
from muster.campaign.state import Campaign
from muster.rules.errors import MusterError
from muster.rules.skills import RARITIES
from muster.views.campaign.rule_effects import growth_times
from muster.views.campaign.rule_rows import rule_rows
from muster.views.character_files import subject_of
from muster.views.player.career import career_as_told, career_at_rest, career_so_far
from muster.views.player.chronicle import public_line
from muster.views.player.handout import handout
from muster.views.player.levels import new_levels
from muster.views.player.sheet import player_sheet, public_skills
from muster.web.rendering import render
from muster.web.routing import Routes
from muster.web.serving import live
from muster.web.shared.downloads import characters_file
from muster.web.shared.ledgers import ledger_file, ledger_page
from muster.web.shared.reading import preparing_search, recap_values, search_values
from muster.web.visit import Visit
from muster.worlds.loading import career_book, is_secret

RECENT_LINES = 12
routes = Routes("player")


def _html(template: str, seat: Seat, campaign: Campaign, **values: object) -> str:
    owed = [*campaign.open_asks, *waiting_rolls(campaign)]
    values["called_away"] = template != "sheet" and any(each.who == seat.character for each in owed)
    adventure = campaign.adventure.name if campaign.adventure else None
    heading = {"name": campaign.name, "date": format_date(campaign.date), "adventure": adventure}
    return render(f"player/{template}", heading=heading, seat=seat.id, **values)


def _page(visit: Visit, template: str, campaign: Campaign, **values: object) -> Response:
    return HTMLResponse(_html(template, visit.seat, campaign, **values))


def _home(visit: Visit, seat: Seat) -> str:
    campaign, progress, story = enlistment.current_state(visit.game, seat)
    may_start = enlistment.may_start(campaign, seat, progress)
    if progress:
        attempt = progress.attempt
        secret = is_secret(attempt.world_text)
        if now := progress.position:
            career = career_so_far(now.recruit, now.topic, now.options, secret)
        else:
            career = career_at_rest(attempt.sheet, attempt.history, secret)
        latest = career_as_told(attempt.history, secret, attempt.seen)
        return _html(
            "career",
            seat,
            campaign,
            career=career,
            latest=latest,
            step=progress.step,
            # A player who kept this choice last term is likely to keep it again.
            keeps=bool(now and now.topic in attempt.kept),
            stranded=progress.stranded,
            lost=progress.lost,
            may_start=may_start,
        )
    if member := character_of(campaign, seat):
        own = player_sheet(campaign, member, ruleset_of(campaign), reversed(story), RECENT_LINES)
        attacks = asked_attacks.waiting(campaign, visit.drafts, member.id)
        shown = {
            "subjects": sorted(public_skills(campaign, member).rarities),
            "levels": new_levels(reversed(story)),
            "cards": [each.card for each in attacks],
        }
        return _html("sheet", seat, campaign, own=own, may_start=may_start, **shown)
    world, missing = None, may_start and missing_world(campaign, seat.world)
    if may_start and not missing:
        world = handout(career_book(campaign.rules, seats_world(campaign, seat.world)))
    return _html("welcome", seat, campaign, player=seat.label, world=world, missing=missing)


def _current_home(visit: Visit, seat: Seat) -> str:
    return visit.open_campaign.home_pages.page(seat, visit.drafts, partial(_home, visit))


@routes.get("")
def home(visit: Visit) -> Response:
    return HTMLResponse(_current_home(visit, visit.seat))


@routes.get("/live")
def changes(visit: Visit) -> Response:
    page = partial(_current_home, visit)
    return live.stream(visit.request, visit.open_campaign, visit.seat, page)


@routes.get("/history")
def history(visit: Visit) -> Response:
    campaign = visit.game.read()
    member = own_character(campaign, visit.seat)
    chapters = career_as_told(member.history, member.secret_career)
    return _page(visit, "history", campaign, name=member.name, chapters=chapters)


@routes.get("/rules")
def rules(visit: Visit) -> Response:
    campaign = visit.game.read()
    shown = {
        "groups": rule_rows(campaign.rules, {}),
        "growth": growth_times(campaign.rules),
        "skills": public_skills(campaign),
        "rarities": RARITIES,
        "numbers": campaign.rules,
    }
    return _page(visit, "rules", campaign, **shown)


@routes.get("/chronicle")
def chronicle(visit: Visit) -> Response:
    story, tell = visit.game.chronicle(), partial(public_line, viewer=visit.seat.character)
    campaign = story.campaign
    found = search_values(visit, story, tell, public_skills(campaign))
    page = _page(visit, "chronicle", campaign, **found, adventures=campaign.adventures)
    return preparing_search(page, visit, story, tell)


@routes.get("/recap")
def recap(visit: Visit) -> Response:
    story = visit.game.chronicle()
    evening = recap_values(visit, reversed(story), public_line)
    return _page(visit, "recap", story.campaign, **evening)


@routes.get("/sheet")
def sheet(visit: Visit) -> Response:
    campaign = visit.game.read()
    subject = subject_of(campaign, own_character(campaign, visit.seat), for_referee=False)
    return characters_file(visit, [subject], ruleset_of(campaign), subject.sheet.called)


def _purse(visit: Visit, campaign: Campaign) -> Purse:
    """Find an account or the player's own character, and no other, so as to give away no NPC."""
    id = visit["of"] or FUND
    if id in ("me", visit.seat.character):
        return own_character(campaign, visit.seat)
    if id not in campaign.accounts:
        raise MusterError("There is no such account.")
    return campaign.accounts[id]


@routes.get("/ledger")
def ledger(visit: Visit) -> Response:
    story = visit.game.chronicle()
    campaign = story.campaign
    purse = _purse(visit, campaign)
    owed = [(debt.note, debt.total) for debt in campaign.debts.values() if debt.account == purse.id]
    values = ledger_page(visit, story, purse) | {"balance": purse.balance, "owed": owed}
    return _page(visit, "ledger", campaign, name=purse.name, **values)


@routes.get("/ledger.csv")
def ledger_csv(visit: Visit) -> Response:
    story = visit.game.chronicle()
    return ledger_file(visit, story, _purse(visit, story.campaign))
