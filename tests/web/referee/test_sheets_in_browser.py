"""The People page, a character's page and the phone, in Chromium."""

import re

from browsing import unfold
from chromium import press
from pages import SMALL_PHONE, check_page, overflow
from playwright.sync_api import expect


def sheet_of(table, name):
    referee = table.referee()
    referee.goto(f"{table.server.address}/referee/character/{table.campaign.id(name)}")
    return referee


def test_a_correction_outlasts_a_mistake_a_reload_and_a_payment(table, campaign):
    referee = sheet_of(table, "Dan")
    referee.get_by_role("link", name="Correct the sheet").click()
    pilot, age = referee.get_by_label("Pilot", exact=True), referee.get_by_label("Age", exact=True)
    cash = referee.get_by_label("Cash")
    age.fill("31")
    pilot.fill("1.2")
    press(referee, "Save corrections")
    expect(pilot).to_have_accessible_error_message(re.compile("Did you mean Pilot-2"))
    expect(pilot).to_be_focused()
    for typed in ("5", "20000"):
        cash.fill(typed)
    campaign("pay 5 --who Dan")
    expect(cash).to_have_value("20005")
    pilot.fill("3")
    cash.fill("7")
    expect(referee.get_by_text("3 unsaved edits")).to_be_visible()
    campaign("pay 5 --who Dan")
    referee.reload()
    expect(age).to_have_value("31")
    check_page(referee)
    press(referee, "Use the new value")
    expect(cash).to_have_value("20010")
    expect(referee.locator("body")).not_to_have_class(re.compile("tapped"))
    press(referee, "Save corrections")
    expect(referee.locator("#skills")).to_contain_text("Pilot-3")
    sheet = campaign.sheet("Dan")
    assert (sheet["age"], sheet["cash"]) == (31, 20_010)


def test_sheets_are_changed_from_their_rows_and_every_page_fits(table, campaign):
    campaign("add - --group Gang", "Thug 777777 Brawling-1")
    campaign("edit Dan possessions=Rifle")
    campaign("wound Dan str=2")
    referee, dan = sheet_of(table, "Dan"), table.player("Dan")
    unfold(referee, "Pilot-2")
    press(referee, "Give training points")
    expect(dan.locator("#skills")).to_contain_text("Pilot-2, 3 training points")
    unfold(referee, "Add a note")
    with referee.expect_response("**/draft"):
        referee.get_by_label("A new note").fill("a spy")
    referee.reload()
    press(referee, "Add as a secret")
    expect(referee.get_by_label("A new note")).to_have_value("")
    press(referee.locator("#secret-notes"), "Publish")
    expect(dan.locator("#notes")).to_contain_text("a spy")
    unfold(referee, "Rifle")
    check_page(referee)
    expect(referee.locator("#offline")).to_be_hidden()

    unfold(dan, "Download your sheet")
    dan.get_by_label("Paper size").select_option("letter")
    for _ in range(2):
        with dan.expect_download() as download:
            press(dan, "Download")
        assert "paper=letter" in download.value.url
        dan.reload()
        unfold(dan, "Download your sheet")
        expect(dan.get_by_label("Paper size")).to_be_hidden()
    unfold(dan, "Give or remove")
    check_page(dan)
    dan.set_viewport_size(SMALL_PHONE)
    dan.evaluate("document.documentElement.style.fontSize = '200%'")
    assert overflow(dan)[0] == 0
    referee.get_by_role("link", name="People").click()
    expect(referee.locator(".npc-group")).to_contain_text("Thug")
    check_page(referee)
