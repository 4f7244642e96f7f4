"""What the server remembers to save time gives the same pages as working them out afresh."""

import re

import pytest

from muster.app.play import journal
from muster.app.search_index import SearchIndex
from muster.web.player import pages

SEARCHES = (
    "words=held+back",
    "words=revealed",
    "words=heron",
    "words=EGRET",
    "words=zoe+ilo",
    "words=dan+success",
    "words=zeppelin",
    "gains=yes",
    "notes=yes",
    "skill=Pilot",
    "skill=Gun+Combat",
)


@pytest.fixture
def dan(browse):
    return browse("Hotjets")


def test_a_search_finds_what_reading_the_whole_log_does(campaign, site, referee, dan, monkeypatch):
    game = site.state.open_campaign.game

    def reword():
        with game.command("note") as play:
            [note] = play.campaign.notes.values()
            journal.edit(play, note.id, "An egret", note.version)

    def results():
        queries = (*SEARCHES, f"who={campaign.id('Teller')}")
        return [referee.read(f"/referee/chronicle?{query}") for query in queries] + [
            dan.read(f"/player/chronicle?{query}") for query in SEARCHES[2:8]
        ]

    ever_found = set()
    for step in (
        "task 7 --who Hotjets --skill pilot --secret --dice 12 --note Zoë",
        "note heron --secret",
        reword,
        "undo",
        "reveal 1",
        "undo",
        "award rifle --who Teller",
        "note heron egret",
    ):
        step() if callable(step) else campaign(step)
        indexed = results()
        with monkeypatch.context() as slowly:
            slowly.setattr(SearchIndex, "narrow", lambda _, story, *rest: story)
            assert indexed == results(), step
        ever_found |= {n for n, page in enumerate(indexed) if "Nothing in the chron" not in page}
    assert set(range(len(SEARCHES))) - ever_found == {SEARCHES.index("words=zeppelin")}


def test_the_first_search_is_answered_before_its_index_is_made(campaign, referee, monkeypatch):
    campaign("note heron --secret")
    monkeypatch.setattr(SearchIndex, "catch_up", lambda *_: None)
    page = referee.read("/referee/chronicle?words=hero")
    assert "heron" in page
    assert "Nothing in the chron" not in page


def test_a_players_index_holds_no_secret(campaign, site, referee, dan):
    campaign("note heron --secret")
    for browser, role in ((referee, "referee"), (dan, "player")):
        browser.read(f"/{role}/chronicle")
    indexes = site.state.open_campaign.search_indexes
    assert {
        is_referee: any("heron" in word for word in index._with_keyword)
        for (is_referee, _), index in indexes.items()
    } == {True: True, False: False}


def test_a_players_page_is_drawn_once_for_each_change(campaign, browse, referee, dan, monkeypatch):
    ann, drawn, draw = browse("Teller"), [], pages._home
    monkeypatch.setattr(pages, "_home", lambda *given: drawn.append(1) or draw(*given))
    campaign("pay 7 --who Hotjets")
    assert "20,007" in dan.read("/player")
    assert dan.read("/player") == dan.read("/player")
    typed = referee.send_form("/referee/draft", key="note", field="text", value="A heron")
    assert typed.status_code == 204
    dan.read("/player")
    assert len(drawn) == 1
    assert re.search("<title>.*Teller", ann.read("/player"))
    campaign("undo")
    assert "20,007" not in dan.read("/player")
