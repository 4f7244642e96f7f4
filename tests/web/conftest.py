import html
import re
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from muster.app.game import Game
from muster.web.site import make_site
from muster.web.visit import Venue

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
def campaign(muster):
    """The command line, on a campaign with two player characters and an NPC."""
    Path("harrow.toml").write_text(WORLD, encoding="utf-8")
    terminal = type(muster)("-c", "game.muster")
    terminal("new --name Spinward")
    terminal("add -", PARTY)
    terminal("add - --npc", "Zed Nox  ABCDEF  Cr7,654\nForgery-5, Hushcraft-2")
    terminal("world add harrow.toml")
    terminal.path = Path("game.muster").absolute()
    terminal.sheet = lambda name: terminal.json(["show", name])[0]
    terminal.id = lambda name: Game(terminal.path).read().find(name).id
    return terminal


class Browser(TestClient):
    """Sends forms as the pages' script does."""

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


@pytest.fixture
def site(campaign):
    return make_site(Venue(Game(campaign.path), None))


@pytest.fixture
def browse(site, campaign):
    """A browser that has opened the link which `muster link` prints for these words, if any."""

    def opened(words=None, app=site):
        browser = Browser(app, base_url=ADDRESS, headers={"Origin": ADDRESS})
        if words:
            browser.link = campaign(f"link {words}").strip()
            assert browser.get(browser.link).status_code == 200
        return browser

    return opened


@pytest.fixture
def referee(browse):
    return browse("--referee")
