"""The switch that lets the local network in, on a real server."""

import io
import re
import signal
import socket
import sys
from contextlib import ExitStack

import httpx2
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect
from serving import LAN_HOST, PHONE_HOST, Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It has one loopback address")


@pytest.fixture
def serve(campaign):
    """Gives the server, the referee's browser, and a phone with an address of its own."""
    with ExitStack() as stack:

        def started(*options):
            server = Server(campaign.path, 0, *options)
            stack.callback(stop, server)
            clients = [
                httpx2.Client(
                    base_url=address,
                    headers={"Origin": address, "HX-Request": "true"},
                    transport=httpx2.HTTPTransport(local_address=own),
                    trust_env=False,
                    follow_redirects=True,
                    timeout=30,
                )
                for address, own in (
                    (server.address, "127.0.0.1"),
                    (f"http://{LAN_HOST}:{server.port}", PHONE_HOST),
                )
            ]
            referee, phone = map(stack.enter_context, clients)
            referee.get(server.link)
            return server, referee, phone

        yield started


def stop(server):
    assert not re.search("Traceback|ERROR", server.stop())


def switch(referee, let_in):
    referee.post("/referee/players/phones", data={"let_in": let_in}).raise_for_status()


def test_phones_are_let_in_and_shut_out_with_their_open_connections(serve, campaign):
    (server, referee, phone), link = serve(), campaign("link Hotjets").strip()
    for _ in range(2):
        with pytest.raises(httpx2.ConnectError):
            phone.get(link)
        switch(referee, "yes")
        assert "Dan Hotjets" in phone.post(link).text
        with (
            socket.create_connection((LAN_HOST, server.port), 30) as idle,
            phone.stream("GET", "/player/live") as stream,
        ):
            lines = stream.iter_lines()
            assert next(lines) == "data: changed"
            switch(referee, "")
            with pytest.raises(httpx2.TransportError) as cut:
                list(lines)
            assert not isinstance(cut.value, httpx2.TimeoutException)
            assert idle.recv(1) == b""
        assert referee.get("/referee").status_code == 200


def test_with_lan_the_machines_own_names_work_and_no_others(serve, campaign):
    server, _, phone = serve("--lan")
    own = socket.gethostname().removesuffix(".local")
    for name, status in (
        (own, 200),
        (f"{own.upper()}.local", 200),
        (LAN_HOST, 200),
        (f"{own}.example", 400),
        (f"not-{own}.local", 400),
    ):
        host = {"Host": f"{name}:{server.port}"}
        assert phone.get("/static/icon.svg", headers=host).status_code == status, name
    assert phone.post(campaign("link --referee").strip()).status_code == 200
    assert phone.post("/referee/players/phones").status_code == 403
    assert "If another Muster is running" in campaign.error(f"serve --port {server.port}")
    with phone.stream("GET", "/referee/live") as stream:
        lines = stream.iter_lines()
        next(lines)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0


def test_the_code_on_the_screen_is_a_link_that_works(table):
    referee = table.referee()
    referee.goto(f"{table.server.address}/referee/players")
    referee.get_by_role("button", name="Make a link for Dan").click()
    expect(referee.locator(".invitation")).to_contain_text("only on this computer")
    referee.get_by_role("button", name="Let phones in").click()
    picture = referee.locator(".invitation img").screenshot()
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))
    assert code.text.startswith(f"http://{LAN_HOST}:{table.server.port}/join/")
    phone = table.open(code.text)
    expect(phone.locator("h1")).to_contain_text("Dan Hotjets")
    referee.get_by_role("button", name="Shut phones out").click()
    expect(phone.locator("#offline")).to_be_visible()
    expect(referee.locator(".invitation img")).to_have_count(0)
    referee.get_by_role("button", name="Let phones in").click()
    expect(phone.locator("#offline")).to_be_hidden()
