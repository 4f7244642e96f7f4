"""A player's sheet and the recap as one file, to be read while Muster is stopped."""

import re

from starlette.responses import Response

from muster.app.game import ruleset_of
from muster.app.seats.links import own_character
from muster.campaign.calendar import format_date
from muster.views.campaign.browsing import folded
from muster.views.player.chronicle import public_line
from muster.views.player.sheet import player_sheet
from muster.views.recap import recap
from muster.web.rendering import render
from muster.web.routing import Routes
from muster.web.serving import static_files
from muster.web.shared.downloads import download
from muster.web.visit import Visit

routes = Routes("player")


def _styles() -> str:
    """Return the text of the stylesheets that every page has."""
    names = re.findall(r'([\w-]+\.css)"', render("base"))
    return "".join(static_files.contents()[name].decode() for name in names)


@routes.get("/saved")
def saved(visit: Visit) -> Response:
    """Download the page. It holds only what this player may see, and no link or session."""
    story = visit.game.chronicle()
    campaign, date = story.campaign, format_date(story.campaign.date)
    member = own_character(campaign, visit.seat)
    own = player_sheet(campaign, member, ruleset_of(campaign), reversed(story), 0)
    evening = recap(reversed(story), public_line)
    page = render(
        "player/saved",
        styles=_styles(),
        campaign_name=campaign.name,
        date=date,
        own=own,
        day=evening and evening.day,
        episodes=folded(evening.lines if evening else [], story.dates_around),
    )
    return download(page.encode(), f"{own.sheet.called} {date}.html", "text/html")
