import html
import re
from pathlib import Path

import chromium
import pytest
from chromium import LAPTOP, PHONE
from other_programs import require
from phone_pages import first_offered
from playwright.sync_api import expect, sync_playwright
from serving import Server
from starlette.testclient import TestClient

from muster.app.game import Game
from muster.web.serving.entrances import through
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.site import make_site

expect.set_options(timeout=20_000)

ADDRESS = "http://127.0.0.1:1105"
PARTY = """\
Scout Dan Hotjets  797777  Age 30  3 terms  Cr20,000
Pilot-2.1.2, Vacc Suit-1

Army Major Ann Teller  777877  Age 34  4 terms  Cr50,000
Computer-2, Electronics-1
"""
# Every secret of this world holds HUSH, and nothing public does. Nobody dies or leaves early on it.
WORLD = """\
format = 1
name = "Harrow"
description = "Cold forest and few roads."

[careers.army]
name = "Harrow Rangers"
description = "Half soldiers, half wardens."
enlistment = 2
survival = "2+, +1 if Edu 1+"
tables.service = "HUSH table"

[tables]
"HUSH table" = "Survival, Survival, Survival, Survival, Survival, Survival"

[[careers.army.assignments]]
name = "HUSH patrol"
weight = 471
story = "You walked the fire line."

[careers.marines]
name = "Forlorn Hope"
enlistment = 2
survival = "13+, no DMs"
"""


@pytest.fixture
def campaign(campaign_at):
    """The command line, on a campaign with two player characters and an NPC."""
    Path("harrow.toml").write_text(WORLD, encoding="utf-8")
    terminal = campaign_at("game.muster")
    terminal("new --name Spinward")
    terminal("add -", PARTY)
    terminal("add - --npc", "Zed Nox  ABCDEF  Cr7,654\nForgery-5, Hushcraft-2")
    terminal("world add harrow.toml")
    terminal.path = Path("game.muster").absolute()
    return terminal


class Browser(TestClient):
    """Sends forms as the pages' script does."""

    def join(self, link):
        """Open a link, and press its button if it has one."""
        response = self.get(link)
        if ">Join the game</button>" in response.text:
            response = self.post(link, headers={"Referer": str(response.url)})
        return response

    def send_form(self, path, files=None, **fields):
        return self.post(path, data=fields, files=files, headers={"HX-Request": "true"})

    def submit(self, path, **fields):
        response = self.send_form(path, **fields)
        assert response.status_code == 200, response.text
        return response

    def read(self, path):
        response = self.get(path)
        assert response.status_code == 200, response.text
        return html.unescape(response.text)

    def values(self, path, name):
        return re.findall(rf'name="{name}" value="([^"]*)"', self.read(path))

    def answer(self, choice, **more):
        """Answer the question that a recruit's page is asking."""
        self.submit("/player/answer", step=self.values("/player", "step")[0], choice=choice, **more)

    def questions(self):
        """The choices at each question of a career, which the caller must answer in turn."""
        while choices := self.values("/player", "choice"):
            yield choices

    def serve_out(self, *preferred):
        """Play a career to its end: a preferred choice, or else "no", or else the first."""
        for choices in self.questions():
            self.answer(first_offered(choices, *preferred, "no"))


@pytest.fixture
def site(campaign):
    return make_site(OpenCampaign(Game(campaign.path)))


@pytest.fixture
def browse(site, campaign):
    """A browser that has opened the link which `muster link` prints for these words, if any."""

    def opened(words=None, app=site, entrance=None):
        app = through(entrance, app) if entrance else app
        browser = Browser(app, base_url=ADDRESS, headers={"Origin": ADDRESS})
        if words:
            browser.link = campaign(f"link {words}").strip()
            assert browser.join(browser.link).status_code == 200
        return browser

    return opened


@pytest.fixture
def referee(browse):
    return browse("--referee")


@pytest.fixture
def sam(browse):
    """A player who has just begun to make a character on Harrow."""
    player = browse("--invite Sam --world harrow")
    player.submit("/player/start")
    return player


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = chromium.find(playwright)
        require(path, chromium.MISSING)
        launched = playwright.chromium.launch(executable_path=path)
        yield launched
        launched.close()


class Table:
    def __init__(self, browser, campaign):
        self.browser, self.campaign = browser, campaign
        self.server = Server(campaign.path)
        self.contexts, self.faults = [], []

    def open(self, link, size=PHONE):
        self.contexts.append(self.browser.new_context(viewport=size))
        page = self.contexts[-1].new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on(
            "console",
            lambda said: "Content Security" in said.text and self.faults.append(said.text),
        )
        if ">Join the game</button>" in page.goto(link).text():
            with page.expect_navigation():
                chromium.press(page, "Join the game")
        return page

    def referee(self):
        return self.open(self.server.link, LAPTOP)

    def player(self, name):
        return self.open(self.server.address + self.campaign(["link", name]).strip())


@pytest.fixture
def table(browser, campaign):
    table = Table(browser, campaign)
    yield table
    for context in table.contexts:
        context.close()
    assert "Traceback" not in table.server.stop()
    assert table.faults == []
