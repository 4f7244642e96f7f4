"""Scenes, notes and the chronicle, in the browser."""

import re

from browsing import start_scene
from chromium import press
from playwright.sync_api import expect
from table_panels import build_task


def test_a_note_is_secret_unless_it_is_told_and_no_search_finds_it(referee, browse):
    dan = browse("Hotjets")
    referee.submit("/referee/note", text="The duke is a spy")
    referee.submit("/referee/note", text="The duke is generous", public="yes")
    found = dan.read("/player/chronicle?words=duke")
    assert "generous" in found
    assert "spy" not in found + dan.read("/player/recap")
    right, wrong = (dan.read(f"/player/chronicle?words={word}") for word in ("spy", "qqq"))
    assert right.replace("spy", "qqq") == wrong
    assert "a spy" in referee.read("/referee/chronicle?words=duke")
    assert "a spy" in referee.read("/referee/chronicle/recap")
    assert "a spy" not in referee.read("/referee/chronicle/recap?players=yes")


def test_a_players_search_does_not_look_in_an_npcs_dms(browse, referee, campaign):
    campaign("task 9 --who Nox --skill forgery --dice 7")
    assert "Zed Nox tries" in referee.read("/referee/chronicle?words=Forgery-5")
    assert "Zed Nox tries" not in browse("Hotjets").read("/player/chronicle?words=Forgery-5")


def test_an_improvement_roll_is_stamped_with_what_it_brought(referee, campaign):
    for total in (2, 12, 12):
        campaign(f"award pilot --who Hotjets --dice {total}")
    stamps = re.findall('aria-hidden="true">([^<]+)</b>', referee.read("/referee/chronicle"))
    assert stamps == ["Level 3", "Skill point", "Training point"]


def test_a_new_level_is_shown_to_all_until_open_play_has_moved_on(referee, browse, campaign):
    ann = browse("Teller")
    campaign("award admin --who Nox --dice 12")
    assert "New level" not in ann.read("/player")
    campaign("award admin --who Hotjets --dice 12")
    for _ in range(6):
        assert "Dan Hotjets reaches Admin-1" in ann.read("/player")
        assert "Dan Hotjets reaches Admin-1" in referee.read("/referee")
        campaign("note HUSH --secret")
        campaign("scene")
    assert "New level" not in ann.read("/player")


def test_pages_give_a_characteristics_dm_and_a_rating_in_words(referee, campaign):
    campaign("task 4 --who Dan --skill pilot --stat dex --dice 12")
    page = referee.read("/referee")
    assert "+2 for Dex 9<" in page
    assert "Now Pilot-2, 1 skill point, 3 training points." in page
    for difficulty, reason in ((4, "8 or more"), (9, "9 or more"), (10, "under 10")):
        page = build_task(referee, difficulty=difficulty, characteristic="Dex")
        assert f"for Dex 9 ({reason})" in page


def test_a_later_page_of_the_chronicle_leads_back(referee, browse):
    assert 'href="?page=1">Newer entries' in browse("Hotjets").read("/player/chronicle?page=2")
    assert 'href="?gains=y&page=1">Newer' in referee.read("/referee/chronicle?gains=y&page=2")


def test_scenes_and_notes_reach_a_phone_and_what_is_folded_stays_so(table, campaign):
    referee, dan = table.referee(), table.player("Hotjets")
    dan.get_by_role("link", name="The whole chronicle").click()
    start_scene(referee, "The bar")
    expect(referee.locator("#scene-name")).to_have_text("The bar")
    referee.get_by_label("Write in the chronicle").fill("It is loud")
    press(referee, "Publish")
    expect(dan.get_by_text("It is loud")).to_be_visible()
    dan.locator("summary", has_text="The bar").click()
    campaign("note Louder")
    expect(dan.locator("summary", has_text="The bar")).to_contain_text("2 lines")
    expect(dan.get_by_text("It is loud")).to_be_hidden()
