"""Remote play through a real proxy, on loopback."""

import io
import re
from contextlib import ExitStack

import caddy
import httpx2
import pytest
import zxingcpp
from chromium import PHONE, press
from other_programs import require
from PIL import Image
from playwright.sync_api import expect
from serving import Server


@pytest.fixture
def proxy(tmp_path, monkeypatch):
    require(caddy.PATH, caddy.MISSING)
    started = caddy.Caddy(tmp_path)
    # Muster's check of the address then trusts this Caddy, and nothing else does.
    monkeypatch.setenv("SSL_CERT_FILE", str(started.authority))
    yield started
    started.stop()


@pytest.mark.parametrize("buffered", [False, True])
def test_a_remote_player_joins_rolls_and_is_kept_up_to_date(proxy, table, campaign, buffered):
    port = caddy.free_port()
    holding_back = "{\n buffer_responses\n }" if buffered else ""
    proxy.start(f"reverse_proxy 127.0.0.1:{port} {holding_back}")
    referee = table.referee()
    referee.goto(f"{table.server.address}/referee/players")
    referee.get_by_text("Play over the internet").click()
    referee.get_by_label("Public address").fill(proxy.url)
    referee.get_by_label("Forwarded to port").fill(str(port))
    press(referee, "Let remote players in")
    press(referee, "Check the address")
    expect(referee.locator("#result")).to_contain_text("leads to this table")
    press(referee, "Make a link for Dan Hotjets")
    picture = referee.locator(".invitation img").screenshot()
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))
    assert code.text.startswith(f"{proxy.url}/join/")

    table.contexts.append(table.browser.new_context(viewport=PHONE, ignore_https_errors=True))
    dan, streams = table.contexts[-1].new_page(), []
    dan.on("response", lambda answer: answer.url.endswith("/live") and streams.append(answer))
    dan.goto(code.text)
    press(dan, "Join the game")
    expect(dan.locator("h1")).to_contain_text("Dan Hotjets")
    dan.evaluate("""new MutationObserver(() => (window.bannerShown ||= !offline.hidden))
        .observe(offline, { attributes: true })""")
    fields = {"difficulty": 8, "note": "the ledge", "ask": campaign.id("Hotjets")}
    origin = {"Origin": table.server.address}
    assert referee.request.post(f"{origin['Origin']}/referee/task", form=fields, headers=origin).ok
    press(dan, "Roll the dice")
    expect(dan.locator("main")).to_contain_text("(the ledge) tries")
    for cash in ("Cr20,001", "Cr20,002"):
        campaign("pay 1 --who Hotjets")
        expect(dan.locator("main")).to_contain_text(cash)
    assert (bool(streams), bool(dan.evaluate("window.bannerShown"))) == (not buffered, False)

    press(referee, "Shut phones out")
    expect(dan.locator("#offline")).to_be_visible()


def test_the_check_says_what_is_wrong_with_a_proxy(proxy, campaign, monkeypatch):
    port = caddy.free_port()
    with ExitStack() as stack:

        def serve():
            server = Server(campaign.path, 0, "--public-url", proxy.url, "--public-port", str(port))
            stack.callback(lambda: re.search("Traceback", server.stop()) and pytest.fail("Crashed"))
            headers = {"Origin": server.address, "HX-Request": "true"}
            referee = httpx2.Client(base_url=server.address, headers=headers, trust_env=False)
            stack.enter_context(referee).get(server.link)
            return server, lambda: referee.post("/referee/players/remote/check").text

        server, check = serve()
        assert "Nothing answers there" in check()
        for directives, cause in [
            (f"reverse_proxy 127.0.0.1:{server.port}", "forwards to the referee's own port"),
            (f"reverse_proxy 127.0.0.1:{port} {{\n header_up Host localhost\n }}", "Host header"),
            ("respond 502", "cannot reach Muster"),
            ('respond "Welcome"', "Something else answers"),
            (f"reverse_proxy 127.0.0.1:{port}", "leads to this table"),
        ]:
            proxy.start(directives)
            assert cause in check()
        server.stop()
        monkeypatch.delenv("SSL_CERT_FILE")
        assert "does not trust its certificate" in serve()[1]()
