"""Correcting a sheet and its notes while play goes on."""

import re

import pytest
from chromium import press
from pages import SMALL_PHONE
from playwright.sync_api import expect

from muster.app.game import Game
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.site import make_site


@pytest.fixture
def here(campaign):
    return f"/referee/character/{campaign.id('Dan')}"


def type_in(referee, here, field, value, seen):
    return referee.send_form(f"{here}/correct/draft", field=field, value=value, seen=seen)


def test_a_correction_survives_a_restart_and_a_rename_until_saved(referee, browse, campaign, here):
    type_in(referee, here, "age", "31", "30")
    campaign("rename Hotjets Daniel")
    later = browse("--referee", make_site(OpenCampaign(Game(campaign.path))))
    assert later.values(f"{here}/correct", "age") == ["31"]
    assert "unsaved edits" in later.read(here)
    assert campaign.sheet("Daniel")["age"] == 30
    later.submit(f"{here}/edit")
    assert campaign.sheet("Daniel")["age"] == 31
    assert "unsaved edits" not in later.read(here)


def test_discarding_forgets_what_was_typed(referee, campaign, here):
    type_in(referee, here, "age", "31", "30")
    referee.submit(f"{here}/edit", discard="yes", age="31", **{"was:age": "30"})
    assert referee.values(f"{here}/correct", "age") == ["30"]
    assert campaign.sheet("Dan")["age"] == 30


@pytest.mark.parametrize(("mine", "cash"), [("yes", 7), ("", 20_005)])
def test_a_field_that_play_has_changed_waits_for_a_choice(referee, campaign, here, mine, cash):
    type_in(referee, here, "cash", "7", "20000")
    type_in(referee, here, "age", "31", "30")
    campaign("pay 5 --who Dan")
    assert "cash changed while you were typing" in referee.send_form(f"{here}/edit").text
    assert (campaign.sheet("Dan")["cash"], campaign.sheet("Dan")["age"]) == (20_005, 30)
    assert "cash changed to “20005”. You typed “7”." in referee.read(f"{here}/correct")
    referee.submit(f"{here}/correct/choose", field="cash", now="20005", mine=mine)
    referee.submit(f"{here}/edit")
    assert (campaign.sheet("Dan")["cash"], campaign.sheet("Dan")["age"]) == (cash, 31)


def test_a_field_that_was_typed_back_follows_play_again(referee, campaign, here):
    type_in(referee, here, "cash", "5", "20000")
    type_in(referee, here, "cash", "20000", "5")
    campaign("pay 5 --who Dan")
    assert referee.values(f"{here}/correct", "cash") == ["20005"]
    referee.submit(f"{here}/edit", cash="20000", **{"was:cash": "20005"})
    assert campaign.sheet("Dan")["cash"] == 20_005


def test_a_second_tab_does_not_overwrite_the_first(referee, here):
    type_in(referee, here, "age", "31", "30")
    assert "muster-conflict" in type_in(referee, here, "age", "40", "30").headers
    assert referee.values(f"{here}/correct", "age") == ["31"]


def test_a_note_that_was_made_secret_stays_secret(referee, browse, campaign, here):
    referee.submit(f"{here}/note/add", text="limps\na spy", public="yes")
    limps, spy = referee.values(here, "take_back")
    referee.submit(f"{here}/note", take_back=spy)
    referee.submit(f"{here}/note/edit", key=limps, text="limps badly")
    referee.submit(f"{here}/note/add", text="owns a cat", public="yes")
    assert referee.send_form(f"{here}/note/edit", key=spy, text="a master spy").status_code == 422
    whole = {"was:notes": "limps\na spy\n", "notes": "limps\na spy\nis tall"}
    assert referee.send_form(f"{here}/edit", **whole).status_code == 422
    assert campaign.sheet("Dan")["notes"] == ["limps badly", "owns a cat"]
    assert "spy" not in browse("Dan").read("/player")


def test_secret_notes_from_two_tabs_are_both_kept(referee, campaign, here):
    for text in ("owes Zed money", "a spy", "afraid of dogs"):
        referee.submit(f"{here}/note/add", text=text)
    debt, spy, dogs = referee.values(here, "publish")
    referee.submit(f"{here}/note/edit", key=spy, secret="yes", text="a Zhodani spy")
    referee.submit(f"{here}/note/edit", key=dogs, secret="yes", remove="yes")
    for key, text in ((spy, "a Vargr spy"), (debt, " ")):
        refusal = referee.send_form(f"{here}/note/edit", key=key, secret="yes", text=text)
        assert refusal.status_code == 422
    sheet = campaign.sheet("Dan")
    assert (sheet["referee_notes"], sheet["notes"]) == ("owes Zed money\na Zhodani spy", [])


def test_no_form_on_a_sheet_shows_a_box_until_its_row_is_opened(referee, here):
    referee.submit(f"{here}/gear", item="Rifle")
    referee.submit(f"{here}/note/add", text="a spy")
    sheet = referee.read(here).partition("<main")[2].partition("Download the sheet")[0]
    folded = re.sub(r"(?s)</summary>.*?</details>", "", sheet)
    assert re.findall(r"<(?:select|textarea|input)", folded) == []
    assert re.findall(r'class="verb">(.*?)<', folded) == [
        *("Wound", "Change", "Award", "Award", "Pay or receive", "Give or remove", "Edit"),
    ]


def test_a_note_is_not_published_in_wording_that_is_being_replaced(referee, campaign, here):
    referee.submit(f"{here}/note/add", text="a spy")
    [spy] = referee.values(here, "publish")
    referee.send_form(f"{here}/note/draft", key=spy, field="text", value="a diplomat")
    assert "not saved" in referee.send_form(f"{here}/note", publish=spy).text
    assert campaign.sheet("Dan")["notes"] == []
    referee.submit(f"{here}/note/discard", key=spy)
    referee.submit(f"{here}/note", publish=spy)
    assert campaign.sheet("Dan")["notes"] == ["a spy"]


def test_typing_outlasts_the_note_that_it_was_to_replace(table, referee, campaign, here):
    referee.submit(f"{here}/note/add", text="a spy")
    page = table.referee()
    page.goto(table.server.address + here)
    page.locator("#secret-notes summary").click()
    expect(page.get_by_role("button", name="Publish", exact=True)).to_have_count(0)
    page.get_by_label("The note").fill("a Vargr spy")
    expect(page.get_by_role("button", name="Discard changes")).to_be_visible()
    campaign("undo")
    expect(page.get_by_label("What you had typed")).to_have_value("a Vargr spy")
    press(page, "Add as a secret")
    expect(page.get_by_label("What you had typed")).to_have_count(0)
    assert campaign.sheet("Dan")["referee_notes"] == "a Vargr spy"


def test_a_refusal_is_not_hidden_by_the_save_buttons(table, here):
    page = table.open(table.server.link, SMALL_PHONE)
    page.goto(f"{table.server.address}{here}/correct")
    page.fill("[name=cash]", "lots")
    page.evaluate("scrollTo(0, 0)")
    press(page, "Save corrections")
    refusal, buttons = (page.locator(each).bounding_box() for each in (".error", ".saving"))
    assert 0 < refusal["y"] <= buttons["y"] - refusal["height"]
