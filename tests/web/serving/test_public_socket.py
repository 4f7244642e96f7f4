"""The socket for remote players, spoken to as a proxy on this computer would."""

import re
import socket
from contextlib import ExitStack, suppress

import httpx2
import pytest
from all_routes import every_route
from serving import LAN_HOST, Server

from muster.rules.errors import MusterError
from muster.web.serving import public_limits
from muster.web.serving.entrances import through
from muster.web.serving.public_address import PublicAddress
from tests.web.conftest import Browser

URL = "https://table.example"


@pytest.fixture
def remote(site):
    """Makes a browser whose requests reach the site as the public socket's do."""
    network = site.state.open_campaign.network
    network.public = PublicAddress(URL)
    network.admitted.add("public")
    return lambda: Browser(through("public", site), base_url=URL, headers={"Origin": URL})


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("https://table.example", URL),
        (" HTTPS://Table.Example:443/ ", URL),
        ("https://table.example:8443", "https://table.example:8443"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("https://[2001:DB8:0::1]:8443", "https://[2001:db8::1]:8443"),
    ],
)
def test_an_address_is_spelt_as_a_browser_will_send_it(typed, url):
    assert PublicAddress(typed).url == url


@pytest.mark.parametrize(
    "typed",
    [
        *("", "table.example", "http://table.example", "https://", "https://[::", "https://[:]"),
        *(URL + end for end in ("/muster", "?a", "#a", ":", ":0", ":65536", ":x", " x", "\\x")),
        *(f"https://{host}" for host in ("me@x", "*.x", "a..b", "-a", "a\nb", "a" * 64, "<b>")),
    ],
)
def test_any_other_address_is_refused_with_an_example(typed):
    with pytest.raises(MusterError, match=f"For example: {URL}"):
        PublicAddress(typed)


def test_the_command_line_refuses_a_bad_address_or_a_busy_port(campaign):
    assert URL in campaign.error("serve --port 0 --public-url http://table.example")
    assert "needs --public-url" in campaign.error("serve --port 0 --public-port 1106")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        options = f"--public-url {URL} --public-port {taken.getsockname()[1]}"
        assert "another public port" in campaign.error(f"serve --port 0 {options}")


def test_no_route_but_a_players_answers_even_to_the_referees_session(
    site, remote, referee, campaign
):
    session, before = referee.cookies["muster_referee_1105"], campaign.path.read_bytes()
    names = [
        f"{prefix}muster_{role}_{port}"
        for prefix in ("", "__Host-")
        for role in ("referee", "player")
        for port in (80, 443, 1105)
    ]
    headers = {"Cookie": "; ".join(f"{name}={session}" for name in names)}
    routes = [*every_route(site, campaign), ("GET", referee.link), ("POST", referee.link)]
    assert len(routes) > 60
    for method, path in routes:
        response = remote().request(method, path, headers=headers)
        assert response.status_code == (200 if path == "/check" else 403), (method, path)
        assert "Spinward" not in response.text and "set-cookie" not in response.headers
    assert campaign.path.read_bytes() == before


def test_a_remote_player_gets_the_players_routes_and_no_others(site, remote, campaign):
    dan = remote()
    joined = dan.join(campaign("link Hotjets").strip())
    cookie = joined.history[0].headers["set-cookie"]
    assert cookie.startswith("__Host-") and "Domain" not in cookie
    assert {"Secure", "HttpOnly", "Path=/"} <= set(cookie.split("; "))
    for method, path in every_route(site, campaign):
        if path != "/player/live":
            own = path in ("/", "/check") or path.startswith("/player")
            status = dan.request(method, path).status_code
            assert (status != 403, status < 500) == (own, True), (method, path)
    assert dan.get("/player/").url == f"{URL}/player"


def test_the_referees_link_opens_no_backups_there_when_the_file_is_ruined(
    remote, referee, campaign
):
    campaign.path.write_bytes(b"ruined" * 1000)
    assert referee.get(referee.link).url.path == "/referee/backups"
    response = remote().post(referee.link)
    assert (response.status_code, response.history) == (503, [])


def test_the_host_and_the_origin_must_be_the_public_address_exactly(remote, campaign):
    dan = remote()
    dan.join(campaign("link Hotjets").strip())
    for host in ("127.0.0.1:1106", "localhost", "table.example:8443", "a.table.example"):
        assert dan.get("/player", headers={"Host": host}).status_code == 400
    for origin in ("http://table.example", f"{URL}:8443", "null", ""):
        sent = dan.post("/player/dice", data={"expression": "2D"}, headers={"Origin": origin})
        assert sent.status_code == 403
    dan.submit("/player/dice", expression="2D")


@pytest.mark.parametrize("header", ["X-Forwarded-For", "X-Forwarded-Host", "Forwarded", "Via"])
def test_the_other_sockets_refuse_a_proxy(site, browse, referee, header):
    site.state.open_campaign.network.admitted.add("local network")
    for browser in (referee, browse("Hotjets", entrance="local network")):
        response = browser.get("/", headers={header: "127.0.0.1"})
        assert (response.status_code, "public port" in response.text) == (403, True)


class Served:
    """A real server with its public socket open, and a seated player's client for it."""

    def __init__(self, campaign, stack):
        self.stack = stack
        self.server = Server(campaign.path, 0, "--public-url", URL, "--public-port", "0")
        stack.callback(self.stop)
        said = next(line for line in self.server.process.stdout if "must forward" in line)
        self.port = int(said.rpartition(":")[2])
        self.referee = self.client(self.server.port, Origin=self.server.address)
        self.referee.get(self.server.link)
        self.stranger, self.dan = (
            self.client(self.port, Host="table.example", Origin=URL) for _ in range(2)
        )
        # The client would not send a Secure cookie over the plain HTTP that a proxy uses.
        cookie = self.dan.post(campaign("link Hotjets").strip()).headers["set-cookie"]
        self.dan.headers["Cookie"] = cookie.partition(";")[0]

    def client(self, port, **headers):
        address = f"http://127.0.0.1:{port}"
        client = httpx2.Client(base_url=address, headers=headers, trust_env=False, timeout=30)
        return self.stack.enter_context(client)

    def connect(self, sending=b""):
        link = self.stack.enter_context(socket.create_connection(("127.0.0.1", self.port), 30))
        link.sendall(sending)
        return link

    def stop(self):
        assert not re.search("Traceback|ERROR", self.server.stop())


@pytest.fixture
def served(campaign):
    with ExitStack() as stack:
        yield Served(campaign, stack)


def answer(link):
    with suppress(ConnectionError):
        return link.recv(12)
    return b""


def test_the_local_network_stays_shut_and_shutting_phones_out_ends_remote_play(served):
    for port in (served.server.port, served.port):
        with pytest.raises(OSError):
            socket.create_connection((LAN_HOST, port), 2)
    with served.dan.stream("GET", "/player/live") as stream:
        lines = stream.iter_lines()
        assert next(lines) == "data: changed"
        served.referee.post("/referee/players/phones")
        with pytest.raises((httpx2.ReadError, httpx2.RemoteProtocolError)):
            list(lines)
    with pytest.raises(httpx2.ConnectError):
        served.dan.get("/player")


def test_requests_that_are_too_large_or_too_slow_are_refused(served):
    head = b"POST /player/dice HTTP/1.1\r\nHost: table.example\r\n"
    refusals = [
        (b"", b""),
        (head, b""),
        (head + b"Content-Length: 100\r\n\r\nexpr", b"HTTP/1.1 408"),
        (head + b"Content-Length: 10001\r\n\r\n", b"HTTP/1.1 413"),
        (head + b"Transfer-Encoding: chunked\r\n\r\n", b"HTTP/1.1 411"),
        (head + b"Cookie: " + b"x" * 16_000 + b"\r\n\r\n", b"HTTP/1.1 431"),
    ]
    with served.dan.stream("GET", "/player/live") as stream:
        signals = (line for line in stream.iter_lines() if line.startswith("data:"))
        next(signals)
        links = [served.connect(sent) for sent, _ in refusals]
        assert list(map(answer, links)) == [expected for _, expected in refusals]
        # A stream is not a slow request.
        served.dan.post("/player/dice", data={"expression": "2D"})
        next(signals)


def test_a_flood_from_strangers_is_refused_while_the_table_plays_on(served):
    assert served.dan.get("/player").status_code == 200
    guess = b"GET /join/guess HTTP/1.1\r\nHost: table.example\r\n\r\n"
    flood = [served.connect(guess) for _ in range(150)]
    assert served.dan.get("/player").status_code == 200
    assert set(map(answer, flood)) == {b"HTTP/1.1 403", b"HTTP/1.1 429"}
    for _ in range(public_limits.MAX_CONNECTIONS):
        served.connect()
    with suppress(ConnectionError):
        assert answer(served.connect(guess)) == b""
    assert served.referee.get("/referee").status_code == 200
