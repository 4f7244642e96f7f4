"""Several campaigns, and several servers, at one address."""

import shutil
import socket
from contextlib import closing
from pathlib import Path

import pytest

from muster.app.game import Game
from muster.app.seats.links import sign_in
from muster.rules.errors import MusterError
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.serving.server import listen


def serve(site, path):
    site.state.open_campaign = OpenCampaign(Game(Path(path).absolute()), None)


def test_campaigns_served_in_turn_each_keep_their_own_browsers(site, referee, campaign):
    other = type(campaign)("other.muster")
    other("new --name Reft")
    serve(site, "other.muster")
    assert referee.get("/referee").status_code == 403
    assert "Reft" in referee.read(other("link --referee").strip())
    serve(site, campaign.path)
    assert "Spinward" in referee.read("/referee")
    campaign("link --revoke 1")
    assert referee.get("/referee").status_code == 403
    serve(site, "other.muster")
    assert "Reft" in referee.read("/referee")


def test_signing_in_to_a_copy_does_not_sign_out_of_the_original(site, referee, campaign):
    shutil.copy(campaign.path, "copy.muster")
    serve(site, "copy.muster")
    referee.read(referee.link)
    serve(site, campaign.path)
    assert "Spinward" in referee.read("/referee")


def test_a_phone_that_changed_seats_does_not_fall_back_to_the_old_one(browse, campaign):
    phone = browse("Hotjets")
    assert "<h1>Ann Teller" in phone.join(campaign("link Teller").strip()).text
    campaign("link --revoke 2")
    assert phone.get("/player").status_code == 403


def test_a_cookie_as_the_first_release_set_it_still_works(browse, campaign):
    _, session = sign_in(Game(campaign.path), campaign("link Hotjets").strip().split("/")[-1])
    page = browse().get("/player", headers={"Cookie": f"muster_player_1105={session}"})
    assert "Dan Hotjets" in page.text


def test_a_second_server_is_refused_where_the_system_would_let_it_share_the_port(monkeypatch):
    with closing(listen(0).socket) as first:
        # Linux would refuse at this step, and Windows would not.
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("It listened."))
        with pytest.raises(MusterError, match="Cannot listen"):
            listen(first.getsockname()[1])


@pytest.mark.parametrize("who", ["--referee", "Hotjets"])
def test_a_session_opened_in_a_stale_copy_ends_when_its_link_is_revoked(
    site, browse, campaign, who
):
    link = campaign(f"link {who}").strip()
    shutil.copy(campaign.path, "copy.muster")
    serve(site, "copy.muster")
    browser = browse()
    home = browser.join(link).url.path
    assert "Spinward" in browser.read(home)
    campaign("link --revoke 1")
    serve(site, "copy.muster")
    assert browser.get(home).status_code == 403


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_preview_of_a_link_gets_no_session_and_learns_nothing(site, browse, campaign, method):
    site.state.open_campaign.network.admitted.add("local network")
    links = [campaign(f"link {who}").strip() for who in ("Hotjets", "--referee")]
    before = campaign.path.read_bytes()
    for link in links:
        response = browse(entrance="local network").request(method, link)
        assert (response.status_code, response.url.path) == (200, link)
        assert "set-cookie" not in response.headers
        assert "Spinward" not in response.text and "Hotjets" not in response.text
    assert campaign.path.read_bytes() == before


def test_a_link_works_in_a_second_browser_and_needs_no_button_in_the_first(browse):
    in_chat = browse("Hotjets")
    assert "Dan Hotjets" in browse().join(in_chat.link).text
    assert "Dan Hotjets" in in_chat.read(in_chat.link)


def test_opening_a_page_gives_the_cookie_another_year(browse, referee):
    for browser, home in ((browse("Hotjets"), "/player"), (referee, "/referee")):
        [session] = browser.cookies.values()
        renewed = browser.get(home).headers["set-cookie"]
        assert f"={session};" in renewed and "Max-Age=31536000" in renewed
        in_the_background = browser.get(home, headers={"Referer": f"{browser.base_url}{home}"})
        assert "set-cookie" not in in_the_background.headers
