"""What the chronicle says does not depend on where its page ends."""

import re

from muster.app.game import Game
from muster.app.play import journal, time


def headings(browser, page):
    return re.findall(r'<summary>([^<]*?) <span class="quiet">([^<]*)<', browser.read(page))


def test_an_adventure_has_its_own_dates_on_each_of_two_pages(referee, browse, campaign):
    campaign("adventure start Courier")
    with Game(campaign.path).command("advance") as play:
        for _ in range(60):
            journal.note(play, "All is quiet.", public=True)
            time.advance(play, "2")
    for command in ("adventure end --yes", "note Hush --secret", "advance 9"):
        campaign(command)
    courier = ("Courier", "001-1105 to 121-1105")
    for browser, page in ((referee, "/referee/chronicle"), (browse("Dan"), "/player/chronicle")):
        assert headings(browser, page) == [("Between adventures", "121-1105 to 130-1105"), courier]
        assert headings(browser, f"{page}?page=2") == [courier, ("Between adventures", "001-1105")]
    assert "Courier, 001-1105 to 121-1105" in campaign("log --outline --last 6")


def test_nobody_is_said_to_survive_a_crisis_that_then_kills_them(campaign):
    campaign("edit Teller upp=116899 age=49")
    campaign("advance 365 --dice " + "2," * 9)
    said = campaign("crisis --who Teller --dice 12,2")
    assert "survives" not in said and "is over" not in said
    assert "passes the aging crisis roll for Str" in said
    assert "fails the aging crisis roll for Dex, and dies" in said
