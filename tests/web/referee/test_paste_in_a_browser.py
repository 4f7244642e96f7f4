"""Three kinds of misreading, each put right on the review screen in five taps or fewer."""

import pytest
from pages import check_page
from playwright.sync_api import expect


@pytest.fixture
def page(table):
    page = table.referee()
    page.get_by_role("link", name="People").click()
    page.get_by_role("link", name="Paste characters").click()
    return page


def say(page, piece, meaning):
    """Two taps."""
    page.get_by_role("radio", name=f"{piece}:").check()
    page.locator("#chooser").get_by_role("button", name=meaning).click()
    expect(page.locator("#chooser")).to_have_count(0)


def add(page):
    page.get_by_role("button", name="to the campaign").click()
    expect(page.get_by_label("Stat lines")).to_have_value("")


def test_a_name_is_picked_out_of_a_title(page, campaign):
    page.get_by_label("Stat lines").fill("Port Contact - Una Bell\n\n79B586 Scouts\nPilot-2")
    expect(page.locator(".pasted .notice")).to_contain_text("'Port Contact - Una Bell'")
    page.get_by_role("radio", name="Port Contact:").check()
    expect(page.locator("#chooser")).to_be_visible()
    check_page(page)
    say(page, "Una Bell", "The name")
    expect(page.locator(".public h2")).to_contain_text("Una Bell")
    add(page)
    assert campaign.sheet("Una Bell")["referee_notes"] == "Port Contact -"


def test_cash_is_picked_out_of_a_sentence(page, campaign):
    page.get_by_label("Stat lines").fill("Rex Dunn 96A874, Rifle-1\nHe left in a hurry. Cr4,500.")
    say(page, "Cr4,500.", "Cash")
    page.reload()
    expect(page.locator(".public")).to_contain_text("Cr4,500")
    add(page)
    assert campaign.sheet("Rex Dunn")["cash"] == 4500


def test_skills_under_prose_and_an_edit_that_survives_the_hint(page, campaign):
    page.get_by_label("Stat lines").fill("Ivy Ng 6A48C7\nPast: she ran a bar\nAdmin-2 Bribery-1")
    page.get_by_text("Edit the sheet").click()
    page.get_by_label("Dex", exact=True).fill("9")
    expect(page.locator(".public")).to_contain_text("6948C7")
    expect(page.get_by_label("Dex", exact=True)).to_be_focused()
    say(page, "Admin-2 Bribery-1", "Skills")
    add(page)
    ivy = campaign.sheet("Ivy Ng")
    assert (ivy["upp"], ivy["skills"]) == ("6948C7", {"Admin": "2", "Bribery": "1"})
