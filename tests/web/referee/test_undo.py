"""Undo and redo, across the browser, the phones and the terminal."""

import re

import pytest
from playwright.sync_api import expect


def buttons(referee, page="/referee"):
    return dict(re.findall(r"<b>(Undo|Redo)</b> <span>([^<]*)<", referee.read(page)))


def test_undo_names_all_that_it_takes_back_on_every_page(referee):
    referee.submit("/referee/task", difficulty=7, skill="Vacc Suit", roll="party", dice="12, 6")
    [menu] = re.findall('(?s)<nav class="menu".*?</nav>', referee.read("/referee"))
    pages = re.findall(r'href="(/referee[^"]*)"', menu)
    assert len(pages) > 5
    for page in pages:
        assert buttons(referee, page) == {
            "Undo": "2 Vacc Suit rolls (Dan Hotjets and Ann Teller) "
            "and Dan Hotjets's training point"
        }


@pytest.mark.parametrize("then", ["redo", "pay 5 --who Dan"])
def test_redo_brings_back_the_same_dice_until_play_goes_on(referee, campaign, then):
    campaign("task 7 --who Dan --skill pilot --dice 12")
    played = campaign("log")
    referee.submit("/referee/undo", entry=referee.values("/referee", "entry")[0])
    assert buttons(referee)["Redo"] == "Dan Hotjets's Pilot roll and a training point"
    entry = referee.values("/referee", "entry")[1]
    if then == "redo":
        referee.submit("/referee/redo", entry=entry)
        assert campaign("log") == played
    else:
        campaign(then)
    assert "Redo" not in buttons(referee)
    assert referee.send_form("/referee/redo", entry=entry).status_code == 422
    assert "nothing to redo" in campaign.error("redo")


def test_a_terminal_says_when_it_undoes_what_was_done_elsewhere(referee, browse, campaign):
    dan = browse("Dan")
    campaign("pay 5 --who Dan")
    referee.submit("/referee/task", difficulty=7, skill="Pilot", ask=campaign.id("Hotjets"))
    dan.submit("/player/roll", ask=dan.values("/player", "ask")[0])
    assert "That was done on a player's phone" in campaign("undo")
    assert "That was done in the referee's browser" in campaign("undo")
    assert "That was done" not in campaign("undo")


def test_undo_stays_under_the_pointer_when_redo_appears(table, campaign):
    campaign("pay 5 --who Dan")
    page = table.referee()
    word = page.locator("#undo-form b")
    place = word.bounding_box()
    word.click()
    expect(page.locator("#redo-form")).to_contain_text("receipt of Cr5")
    assert word.bounding_box() == place
