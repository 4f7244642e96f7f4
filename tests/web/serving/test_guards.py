import mimetypes
import sqlite3
from contextlib import closing

import pytest
from all_routes import every_route

from muster.app.files.campaign_folder import CampaignFolders
from muster.app.game import Game
from muster.web.serving.network import Network
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.serving.server import listen
from muster.web.serving.switcher import CampaignSwitcher
from muster.web.site import make_site


def tempting(campaign):
    """Fields that would make most commands do something to Teller."""
    teller = campaign.id("Teller")
    [ask] = Game(campaign.path).read().asks
    ids = dict.fromkeys(("who", "roll", "secret", "character"), teller)
    return ids | {"ask": ask, "skill": "Pilot", "difficulty": 7, "amount": 5, "days": 5, "seat": 1}


@pytest.fixture
def teller_is_asked(referee, campaign):
    referee.submit("/referee/task", difficulty=8, skill="Computer", ask=campaign.id("Teller"))


def test_a_stranger_is_refused_by_every_route(site, browse, campaign, teller_is_asked):
    stranger, before, fields = browse(), campaign.path.read_bytes(), tempting(campaign)
    stranger.cookies.update({"muster_referee_1105": "guess", "muster_player_1105": "guess"})
    routes = list(every_route(site, campaign))
    assert len(routes) > 60
    for method, path in routes:
        response = stranger.request(method, path, data=fields if method == "POST" else None)
        assert response.status_code == 403, (method, path)
        assert "Spinward" not in response.text
    assert campaign.path.read_bytes() == before


def test_the_wrong_player_can_neither_see_nor_touch_another(
    site, browse, campaign, teller_is_asked
):
    dan, fields, teller = browse("Hotjets"), tempting(campaign), campaign.sheet("Teller")
    # A player's session is no better under the referee's cookie name.
    dan.cookies.set("muster_referee_1105", dan.cookies["muster_player_1105"])
    for method, path in every_route(site, campaign):
        if path == "/player/live":
            continue  # It never ends. test_live.py reads it.
        sent = {"data": fields} if method == "POST" else {"params": fields | {"format": "text"}}
        response = dan.request(method, path, **sent)
        if path != "/" and not path.startswith("/player"):
            assert response.status_code == 403, (method, path)
        assert response.status_code < 500
        assert "Electronics-" not in response.text, path
    assert campaign.sheet("Teller") == teller
    assert len(Game(campaign.path).read().asks) == 1
    since = [(each["event"], each["name"]) for each in campaign.json("log")]
    assert {name for _, name in since[since.index(("asked", "Ann Teller")) + 1 :]} <= {
        "Dan Hotjets",
        None,
    }


def test_no_form_sent_empty_or_full_of_rubbish_crashes_the_server(site, referee, campaign):
    names = "who name text skill days span seat entry number amount count terms world college "
    names += "difficulty dm dice roll page format paper service uwp rarity post was:age age"
    for junk in ("", "\0<é>\n-1", "9" * 5000):
        fields = dict.fromkeys(names.split(), junk)
        for method, path in every_route(site, campaign):
            if path.startswith("/referee") and path != "/referee/live":
                sent = (
                    {"data": fields}
                    if method == "POST"
                    else {"params": {"who": junk, "page": junk}}
                )
                assert referee.request(method, path, **sent).status_code < 500, path


def test_a_link_becomes_a_cookie_that_scripts_and_other_sites_cannot_use(browse, campaign):
    response = browse().post(campaign("link Hotjets").strip(), follow_redirects=False)
    assert response.headers["location"] == "/player"
    assert "HttpOnly" in response.headers["set-cookie"]
    assert "SameSite=lax" in response.headers["set-cookie"]


def test_tokens_are_in_neither_the_file_nor_the_log_nor_the_export(browse, campaign):
    dan = browse("Hotjets")
    kept = campaign.path.read_bytes().decode("latin-1") + campaign("export") + campaign("log")
    for token in (dan.link.removeprefix("/join/"), dan.cookies["muster_player_1105"]):
        assert len(token) >= 32
        assert token not in kept


def test_a_revoked_link_signs_its_browser_out_and_a_renewed_one_keeps_the_seat(browse, campaign):
    dan = browse("Hotjets")
    campaign("link --revoke 1")
    assert dan.get("/player").status_code == 403
    assert dan.get(dan.link).status_code == 403
    assert "Dan Hotjets" in browse("--renew 1").read("/player")


def test_a_link_does_not_pass_to_whoever_is_added_after_an_undo(browse, campaign):
    campaign("add -", "Una First 777777")
    una = browse("Una")
    campaign("undo")
    campaign("add -", "Sal Second 888888")
    assert "Sal Second" not in una.read("/player")
    assert una.get("/player/sheet").status_code == 422


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:9", "null", ""])
def test_a_write_from_another_origin_is_refused(referee, campaign, origin):
    response = referee.post("/referee/advance", data={"days": 5}, headers={"Origin": origin})
    assert response.status_code == 403
    assert campaign.today() == "001-1105"


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_lan"),
    [
        ("localhost:1105", 403, 403),
        ("[::1]:1105", 403, 403),
        ("192.168.1.20:1105", 400, 403),
        ("evil.example:1105", 400, 400),
        ("127.0.0.1.evil.example", 400, 400),
    ],
)
def test_the_host_header_must_be_this_machine(site, browse, host, on_loopback, on_lan):
    assert browse().get("/", headers={"Host": host}).status_code == on_loopback
    site.state.open_campaign.network.admitted.add("local network")
    assert browse().get("/", headers={"Host": host}).status_code == on_lan


def test_the_default_is_to_listen_on_loopback_alone():
    listener = listen(0)
    with closing(listener.socket):
        assert listener.socket.getsockname()[0] == "127.0.0.1"
        assert listener.network.address is None


def test_a_port_in_use_is_a_clear_error(campaign):
    with closing(listen(0).socket) as taken:
        assert "--port" in campaign.error(f"serve --port {taken.getsockname()[1]}")


def test_only_the_referee_at_this_computer_lists_campaigns_or_lets_phones_in(
    browse, campaign, monkeypatch
):
    monkeypatch.setattr("muster.web.serving.network.own_host", lambda: "192.168.1.20")
    folders, network = CampaignFolders(campaign.path.parent), Network()
    folders.remember(campaign.path)
    home = CampaignSwitcher(folders)
    network.admitted.add("local network")
    site = make_site(OpenCampaign(Game(home.first), network), home)
    owner, afar = browse(app=site), browse("--referee", site, "local network")
    assert "Spinward" in owner.read(f"/join/{home.token}") + owner.read("/campaigns")
    assert afar.get(f"/join/{home.token}").status_code == 403
    afar.cookies.update(owner.cookies)
    stranger, player = browse(app=site), browse("Hotjets", site)
    player.cookies.set("muster_home_1105", player.cookies["muster_player_1105"])
    helper = browse("--referee", site)
    listed = [each for each in every_route(site, campaign) if each[1].startswith("/campaigns")]
    assert len(listed) >= 4
    switch, files = ("POST", "/referee/players/phones"), folders.files()
    fields = {"name": "Reft", "campaign": folders.demonstration.name}
    for browser in (stranger, player, afar, helper):
        for method, path in listed if browser is helper else [*listed, switch]:
            sent = {"data": fields} if method == "POST" else {}
            response = browser.request(method, path, **sent)
            assert response.status_code == 403, (method, path)
            assert str(folders.folder) not in response.text
    for method, path in [each for each in (*listed, switch) if each[0] == "POST"]:
        response = owner.request(method, path, data=fields, headers={"Origin": "http://x.example"})
        assert response.status_code == 403, path
    for browser in (afar, helper):
        assert "/campaigns" not in browser.read("/referee/players")
    assert "/players/phones" not in afar.read("/referee/players")
    assert (folders.files(), site.state.open_campaign.game.path) == (files, campaign.path)
    assert network.address
    owner.submit("/referee/players/phones")
    assert afar.get("/referee").status_code == 403


def test_every_response_forbids_inline_script_framing_and_caching(referee, browse):
    for response in (referee.get("/referee"), browse().get("/"), referee.get("/nowhere")):
        policy = response.headers["content-security-policy"]
        assert "script-src 'self';" in policy
        assert "frame-ancestors 'none'" in policy
        assert response.headers["cache-control"] == "no-store"


def test_requests_surveys_and_searches_are_limited(referee, browse):
    assert referee.send_form("/referee/paste/change", text="x" * 2_000_001).status_code == 413
    assert browse("Hotjets").send_form("/player/study", skill="x" * 10_001).status_code == 413
    assert referee.post("/referee/advance", content=iter([b"days=5"])).status_code == 411
    assert "1 to 20," in referee.send_form("/referee/characters/roll", count=21).text
    assert "20,000" in referee.send_form("/referee/world/compare", count=20_001, terms=4).text


def test_a_damaged_file_is_explained_without_its_path(browse, campaign):
    sam = browse("--invite Sam")
    sam.submit("/player/start")
    with closing(sqlite3.connect(campaign.path)) as db, db:
        db.execute("UPDATE attempts SET attempt = '{'")
    response = sam.get("/player")
    assert response.status_code == 503
    assert "damaged" in response.text
    assert "game.muster" not in response.text


def test_users_text_stays_text_on_every_page(site, referee, browse, campaign):
    mark = "<script>\"'x"
    campaign(["rename", "Hotjets", f"Dan {mark}"])
    campaign(["edit", "Dan", f"notes={mark}", f"referee-notes={mark}", f"branch={mark}"])
    campaign(["skills", mark, "--rarity", "common"])
    campaign(["adventure", "start", mark])
    campaign(["task", 7, "--who", "Dan", "--skill", mark, "--note", mark, "--dm", f"-1 {mark}"])
    campaign(["college", "define", mark, "--tuition", 1, "--subjects", mark])
    dan, seen = browse("Dan"), 0
    for method, path in every_route(site, campaign):
        if method == "GET" and not path.endswith("/live"):
            browser = dan if path.startswith("/player") else referee
            response = browser.get(path.replace(campaign.id("Teller"), campaign.id("Dan")))
            if response.headers["content-type"].startswith("text/html"):
                assert "<script>" not in response.text, path
                seen += "&lt;script&gt;" in response.text
    assert seen >= 12
    disposition = dan.get("/player/sheet?format=text").headers["content-disposition"]
    assert disposition == "attachment; filename*=UTF-8''Dan%20%3Cscript%3E%22%27x.txt"


def test_scripts_are_served_as_scripts_whatever_the_machine_calls_them(browse, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    response = browse().get("/static/forms.js")
    assert response.headers["content-type"].startswith("text/javascript")
