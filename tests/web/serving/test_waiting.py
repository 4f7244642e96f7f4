"""Nothing waits for another request, and a form acts once however often it is sent."""

import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Barrier, Event

import httpx2
import pytest
from serving import Server
from starlette.responses import Response

from muster.app.game import Game
from muster.web.routing import Routes
from muster.web.serving import idempotency
from muster.web.serving.open_campaign import OpenCampaign

# More than the 40 threads that Starlette shares among all its own work.
CROWD = 45
# Only a test that has already failed waits this long.
PATIENCE = 25


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def pay(browser, who, ticket=None):
    headers = {"HX-Request": "true"} | ({"Muster-Ticket": ticket} if ticket else {})
    return browser.post(f"/referee/character/{who}/pay", data={"amount": 1}, headers=headers)


def test_writes_that_wait_for_a_lock_hold_up_no_page(site, referee, browse, campaign, monkeypatch):
    dan, who, game = browse("Hotjets"), campaign.id("Hotjets"), site.state.open_campaign.game
    arrived, command = Barrier(CROWD + 1, timeout=PATIENCE), game.command

    def announced(*given):
        arrived.wait()
        return command(*given)

    monkeypatch.setattr(game, "command", announced)
    # Within the block, all of this browser's requests share one event loop, as in a real server.
    with referee, ThreadPoolExecutor(CROWD) as pool:
        with locked(campaign.path):
            writes = [pool.submit(pay, referee, who) for _ in range(CROWD)]
            arrived.wait()
            referee.cookies.update(dan.cookies)
            for path in ("/static/muster.css", "/", "/referee", "/player", dan.link):
                assert referee.get(path).status_code == 200
            assert not any(write.done() for write in writes)
        assert {write.result().status_code for write in writes} == {200}
    assert campaign.sheet("Hotjets")["cash"] == 20_000 + CROWD


def test_slow_pages_hold_up_no_other(site, referee):
    routes, arrived, finish = Routes("referee"), Barrier(CROWD + 1, timeout=PATIENCE), Event()

    @routes.get("/slow")
    def slow(visit):
        arrived.wait()
        return Response(str(finish.wait(PATIENCE)))

    site.routes.extend(routes)
    with referee, ThreadPoolExecutor(CROWD) as pool:
        pages = [pool.submit(referee.read, "/referee/slow") for _ in range(CROWD)]
        arrived.wait()
        referee.read("/static/muster.css")
        referee.submit("/referee/advance", days=1)
        finish.set()
        assert {page.result() for page in pages} == {"True"}


def test_stopping_the_server_ends_a_wait_for_a_lock(site, referee, campaign):
    who = campaign.id("Hotjets")
    with locked(campaign.path):
        site.state.open_campaign.closing = True
        assert "being stopped" in pay(referee, who).text
    assert campaign.sheet("Hotjets")["cash"] == 20_000


def test_a_form_sent_again_acts_once_and_gets_the_same_answer(referee, campaign):
    who = campaign.id("Hotjets")
    with referee, ThreadPoolExecutor(4) as pool:
        answers = set(pool.map(lambda _: pay(referee, who, "a 0").text, range(4)))
    assert answers == {pay(referee, who, "a 1000").text}
    assert campaign.sheet("Hotjets")["cash"] == 20_001
    pay(referee, who, "b 0")
    assert campaign.sheet("Hotjets")["cash"] == 20_002


def test_two_browsers_with_the_same_ticket_get_their_own_answers(referee, browse, campaign):
    who = campaign.id("Hotjets")
    assert pay(referee, who, "a 0").text != pay(browse("--referee"), who, "a 0").text


@pytest.mark.parametrize("forgotten_by", ["a restart", "later forms"])
def test_a_repeat_that_may_have_been_acted_on_is_refused(
    referee, campaign, monkeypatch, forgotten_by
):
    who = campaign.id("Hotjets")
    pay(referee, who, "a 0")
    if forgotten_by == "a restart":
        referee.app.state.open_campaign = OpenCampaign(Game(campaign.path), None)
    else:
        referee.app.state.open_campaign.answers._complete_since -= 3600
        monkeypatch.setattr(idempotency, "REMEMBERED", 1)
        pay(referee, campaign.id("Teller"), "b 0")
    assert "Check the chronicle" in pay(referee, who, "a 600000").text
    assert campaign.sheet("Hotjets")["cash"] == 20_001


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_stops_a_real_server_whose_write_is_waiting(campaign):
    server = Server(campaign.path)
    try:
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as browser:
            browser.request("GET", server.link.removeprefix(server.address))
            with browser.getresponse() as joined:
                cookie = joined.getheader("Set-Cookie").split(";")[0]
            headers = {"Cookie": cookie, "Origin": server.address}
            with locked(campaign.path):
                browser.request("POST", "/referee/adventure/start", "", headers)
                # Once a later request has been answered, the server has this one in hand.
                httpx2.get(f"{server.address}/referee", headers=headers, trust_env=False)
                server.process.send_signal(signal.SIGINT)
                assert b"being stopped" in browser.getresponse().read()
                assert server.process.wait(PATIENCE) == 0
    finally:
        said = server.stop()
    assert "ERROR" not in said
