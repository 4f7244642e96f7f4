"""The demonstration has what its tour promises."""

import re
from pathlib import Path

import pytest

from muster.app.demo import make_demo
from muster.app.game import Game
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.site import make_site


@pytest.fixture
def visitor(muster, browse):
    make_demo(Path("demo.muster"))
    browser = browse(app=make_site(OpenCampaign(Game(Path("demo.muster")))))
    browser.join(muster("-c demo.muster link --referee").strip())
    return browser


def test_each_stop_of_the_tour_shows_what_it_names(visitor):
    tour = re.search(r'(?s)<aside id="way-on".*?</aside>', visitor.read("/referee"))[0]
    task, fight, growth, people, world, money = map(visitor.read, re.findall('href="(.*?)"', tour))
    assert "Paul Elliott’s task system" in task and "Vacc Suit with Dex" in task
    assert "Teeth at" in fight
    assert "MIT skill system" in growth and "success gives level 3" in growth
    assert "broad skills" in people
    assert "Torvane Rangers" in world
    # Book 2: a free trader costs MCr37.08, and a month's payment is 1/240 of that.
    assert "Cr154,500" in money


def test_the_mortgage_falls_due_within_a_week(visitor, muster):
    def payments():
        ship = muster.json(["-c", "demo.muster", "account", "show", "Free trader Marigold"])[0]
        assert ship["owed"] == 0
        return sum(entry["amount"] == -154_500 for entry in ship["entries"])

    before = payments()
    visitor.submit("/referee/pass", span="7")
    assert payments() == before + 1


def test_other_campaigns_have_no_tour(referee):
    assert "Things to try" not in referee.read("/referee")
