"""The Players page: invitations, links, and each player's attempts at a character."""

from collections.abc import Callable

import segno
from starlette.responses import HTMLResponse, Response

from muster.app.game import Play
from muster.app.seats import addresses, enlistment, links
from muster.app.seats.links import Seat
from muster.campaign.state import Campaign, Member
from muster.views.career.history import explained_history
from muster.web.rendering import render
from muster.web.routing import Routes
from muster.web.serving.entrances import is_from_this_computer
from muster.web.serving.public_address import DEFAULT_PORT
from muster.web.visit import Visit

routes = Routes("referee")


@routes.get("/players")
def players(visit: Visit) -> Response:
    network, seats = visit.open_campaign.network, links.every_seat(visit.game)
    rows = visit.listed("seats", _rows(visit.game.read(), seats), text=_name_of)
    shown = [row for row in rows.shown if isinstance(row, Seat)]
    campaign, attempts = enlistment.attempts_by_seat(visit.game, shown)
    referees = [seat for seat in seats if seat.referee and seat.open]
    nobody_to_tell = not any(seat.open and not seat.referee for seat in seats)
    public = network.public and (network.public.url, network.public.port)
    return visit.page(
        "players",
        campaign,
        rows=rows,
        attempts={seat.id: made for seat, made in attempts},
        history=explained_history,
        referees=visit.listed("referees", referees, text=_name_of),
        own=visit.seat,
        network=network,
        moved=addresses.changed(visit.open_campaign.id, network.addresses, nobody_to_tell),
        offered=public or addresses.last_public() or ("", DEFAULT_PORT),
        may_switch=is_from_this_computer(visit.request.scope),
    )


def _rows(campaign: Campaign, seats: list[Seat]) -> list[Seat | Member]:
    """List players whose links work, then characters that nobody plays, then revoked players."""
    players = [seat for seat in seats if not seat.referee]
    played = {seat.character for seat in players}
    return [
        *(seat for seat in players if seat.open),
        *(member for member in campaign.party if member.id not in played),
        *(seat for seat in players if not seat.open),
    ]


def _name_of(row: Seat | Member) -> str:
    return row.label if isinstance(row, Seat) else row.name


def _show_new(visit: Visit, make: Callable[[Play], list[str]]) -> Response:
    """Make links and show them. Only a hash is stored, so they cannot be shown again."""
    with visit.game.command("link") as play:
        made = make(play)
    return HTMLResponse("".join(_invitation(visit, link) for link in made))


def _invitation(visit: Visit, link: str) -> str:
    """Render a link at each address where it works, or nothing if the page already has that."""
    seat, ways = links.seat_at(visit.game, link), visit.open_campaign.network.addresses
    if seat and seat.referee:
        ways.pop("public", None)
    at = " ".join(ways.values()) or f"http://{visit.request.url.netloc}"
    if seat and at == visit["at"]:
        return ""
    codes = [(way, address + link, _qr_code(address + link)) for way, address in ways.items()]
    label = seat.label if seat else visit["label"]
    return render("parts/invitation", at=at, link=link, codes=codes, seat=seat, label=label)


def _qr_code(text: str) -> str:
    return segno.make_qr(text).svg_data_uri(scale=5, light="#fff")


@routes.post("/players/shown")
def shown(visit: Visit) -> Response:
    """Update a link on the page. An unchanged one is left alone, as it may be being copied."""
    invitation = _invitation(visit, visit["link"])
    return HTMLResponse(invitation) if invitation else Response(status_code=204)


@routes.post("/players/invite")
def invite(visit: Visit) -> Response:
    return _show_new(visit, lambda play: [links.invite(play, visit["player"], visit["world"])])


@routes.post("/players/link")
def link(visit: Visit) -> Response:
    return _show_new(
        visit, lambda play: [links.character_link(play, play.campaign.find(visit["who"]))]
    )


@routes.post("/players/another")
def another(visit: Visit) -> Response:
    return _show_new(visit, lambda play: [links.extra_link(play, visit.serial("seat"))])


@routes.post("/players/renew")
def renew(visit: Visit) -> Response:
    return _show_new(visit, lambda play: [links.renew(play, visit.serial("seat"))])


@routes.post("/players/moved")
def accept_new_address(visit: Visit) -> Response:
    """With `codes`, also show every player a link at the new address."""
    response = _show_new(visit, links.extra_links_for_players) if visit["codes"] else HTMLResponse()
    addresses.changed(visit.open_campaign.id, visit.open_campaign.network.addresses, told=True)
    return response


@routes.command("/players/revoke", "link")
def revoke(visit: Visit, play: Play) -> None:
    links.revoke(play, visit.serial("seat"))


@routes.command("/players/start-again", "start a career")
def start_again(visit: Visit, play: Play) -> None:
    enlistment.let_start_again(play, visit.serial("seat"), visit.serial("attempt"))
