"""Secret notes that are pinned, edited and shown, and the chronicle's lines in the browser."""

import re

from chromium import press
from pages import check_page
from playwright.sync_api import expect

from muster.app.game import Game
from muster.campaign.events import Noted

CHRONICLE = "/referee/chronicle"


def edit(referee, note, was, text, **more):
    return referee.send_form(
        "/referee/note/edit", note=note, text=text, **{"was:text": was}, **more
    )


def test_an_old_note_is_pinned_edited_and_shown_in_its_last_wording_only(referee, browse, campaign):
    with Game(campaign.path).command("note") as play:
        play.record(Noted("The patron lies"))  # As formats 1 and 2 stored it, with no id.
    campaign("advance 3")
    dan, note = browse("Hotjets"), referee.values(CHRONICLE, "note")[0]
    [first] = referee.values(CHRONICLE, "version")
    referee.submit("/referee/note/pin", note=note, pinned="yes")
    assert edit(referee, note, first, "The patron pays").status_code == 200
    assert [each.text for each in Game(campaign.path).read().pinned_notes] == ["The patron pays"]
    assert "patron lies" not in referee.read(CHRONICLE) + referee.read(f"{CHRONICLE}/recap")
    assert (
        "was not published"
        in referee.send_form("/referee/note/show", note=note, version=first).text
    )
    assert "patron" not in dan.read("/player/chronicle")
    referee.submit("/referee/note/show", note=note, version=referee.values(CHRONICLE, "version"))
    for page in map(dan.read, ("/player", "/player/chronicle", "/player/recap")):
        assert "patron lies" not in page
    assert "The patron pays" in dan.read("/player/chronicle")
    assert referee.read(CHRONICLE).count("The patron pays") == 1
    assert Game(campaign.path).read().pinned_notes == []
    assert "already been published" in edit(referee, note, first, "Too late").text


def test_the_chronicle_has_a_revealed_roll_once_and_omits_who_was_brought_in(referee, campaign):
    campaign("group bring Nox")
    campaign("task 9 --who Hotjets --skill pilot --secret --dice 11 --dm '+1 luck'")
    campaign("dice 3d20 --secret")
    campaign("reveal 1")
    campaign("reveal 2")
    page = referee.read(CHRONICLE)
    assert (page.count("Hotjets tries"), page.count("rolls 3"), page.count("Revealed")) == (
        1,
        1,
        2,
    )
    assert "brought to the Table" not in page
    assert "brought to the Table" in campaign("log")
    assert "<b>14 against 9+</b> <span>+2 Pilot-2</span> <span>+1 luck</span>" in page


def test_other_players_are_not_shown_the_dms_of_an_improvement_roll(browse, campaign):
    campaign("award pilot --who Hotjets --dice 5")
    pages = (browse(who).read("/player/chronicle") for who in ("Hotjets", "Teller"))
    assert [re.findall(r"\d+ against \d+", page) for page in pages] == [["4 against 8"], []]


def test_a_half_edited_note_outlasts_a_reload_and_overwrites_no_other_wording(table, campaign):
    campaign("note First --secret")
    one = table.referee()
    two = one.context.new_page()
    for page in (one, two):
        page.goto(table.server.address + CHRONICLE)
    one.get_by_text("Edit", exact=True).click()
    one.get_by_label("The secret note").fill("Second")
    expect(two.get_by_label("The secret note")).to_have_value("Second")
    two.reload()
    check_page(two)
    press(two, "Save")
    expect(two.locator(".note-actions [open]")).to_have_count(0)
    expect(one.get_by_text("Secret note: Second")).to_be_visible()
    two.get_by_text("Edit", exact=True).click()
    two.get_by_label("The secret note").fill("Third")
    expect(one.get_by_label("The secret note")).to_have_value("Third")
    campaign("undo")
    press(two, "Save")
    expect(two.get_by_role("alert")).to_contain_text("changed somewhere else")
    press(two, "Save as a new note")
    expect(one.get_by_text("Secret note: Third")).to_be_visible()
    expect(one.get_by_text("Secret note: First")).to_be_visible()
