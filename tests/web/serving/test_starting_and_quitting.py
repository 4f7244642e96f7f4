"""The address that opens the browser, Quit, and a server whose terminal or visitors misbehave."""

import logging
import socket
import struct
import threading
from urllib.request import HTTPCookieProcessor, Request, build_opener

import pytest
from serving import Server

from muster.cli import background
from muster.web.serving import single_use
from muster.web.serving.single_use import SingleUseTokens, single_use_address


@pytest.fixture
def link(site, campaign):
    link = campaign("link --referee").strip()
    site.state.single_use = SingleUseTokens(link)
    return link


def test_the_browsers_address_works_once_and_does_not_hold_the_key(browse, link):
    address = single_use_address(link)
    assert link.removeprefix("/join/") not in address
    assert "Spinward" in browse().read(address)
    again = browse().get(address)
    assert (again.status_code, "only once" in again.text) == (403, True)


def test_an_address_that_is_old_altered_or_from_afar_admits_nobody(site, browse, link, monkeypatch):
    site.state.open_campaign.network.admitted.add("local network")
    assert browse(entrance="local network").get(single_use_address(link)).status_code == 403
    longer_lived = single_use_address(link).replace("once.", "once.9")
    for address in (longer_lived, single_use_address("/join/other"), "/join/once.", "/join/once.é"):
        assert browse().get(address).status_code == 403
    monkeypatch.setattr(single_use, "LIFE_SECONDS", -1)
    assert browse().get(single_use_address(link)).status_code == 403


def test_quit_makes_a_last_copy_and_ends_the_program(campaign):
    server, browser = Server(campaign.path), build_opener(HTTPCookieProcessor)
    try:
        with browser.open(single_use_address(server.link)) as table:
            assert b'action="/referee/quit"' in table.read()
        campaign("advance 7")
        request = Request(f"{server.address}/referee/quit", b"", {"Origin": server.address})
        with browser.open(request) as page:
            assert b"Everything is saved" in page.read()
        assert server.process.wait(30) == 0
    finally:
        assert "Traceback" not in server.stop()
    assert campaign.json("restore")[0]["date"] == "008-1105"


def test_quit_says_when_no_copy_could_be_made(site, referee, campaign):
    stopped = []
    site.state.stop = lambda: stopped.append(True)
    referee.read("/referee")
    campaign.path.write_bytes(bytes(9000))
    assert "No final backup was made" in referee.submit("/referee/quit").text
    assert stopped


def test_only_a_referee_at_this_computer_can_quit(site, browse):
    site.state.stop = lambda: pytest.fail("It was stopped.")
    site.state.open_campaign.network.admitted.add("local network")
    afar = browse("--referee", entrance="local network")
    assert "/referee/quit" not in afar.read("/referee")
    for browser in (afar, browse("Hotjets")):
        assert browser.send_form("/referee/quit").status_code == 403


def test_connections_that_are_reset_at_once_leave_it_listening_and_quiet(campaign):
    server = Server(campaign.path)
    try:
        for _ in range(50):
            with socket.create_connection(("127.0.0.1", server.port)) as visitor:
                linger = struct.pack("hh" if hasattr(socket, "SIO_RCVALL") else "ii", 1, 0)
                visitor.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        with build_opener().open(f"{server.address}/notice", timeout=20) as page:
            assert page.status == 200
    finally:
        assert "Traceback" not in server.stop()


def test_a_blocked_terminal_holds_nobody_up_and_loses_no_message(monkeypatch):
    released, printed = threading.Event(), []
    monkeypatch.setattr(
        background, "notice", lambda text: (released.wait(20), printed.append(text))
    )
    with background.background_printer() as printer:
        printer.notice("The file is damaged.")
        logging.getLogger("uvicorn.error").warning("Invalid request.")
        assert printed == []
        released.set()
    assert printed == ["The file is damaged.", "WARNING: Invalid request."]
