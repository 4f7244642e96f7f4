"""Chromium with parts taken away, standing in for older phones."""

import pytest
from playwright.sync_api import expect


def test_a_phone_from_before_ios_15_4_plays_and_stays_live(table, campaign, referee):
    dan = table.player("Hotjets")
    dan.add_init_script("""delete window.BroadcastChannel; delete AbortSignal.timeout;
        delete Array.prototype.at; delete Array.prototype.findLast;""")
    dan.reload()
    referee.submit("/referee/task", difficulty=8, ask=campaign.id("Hotjets"), note="the ledge")
    dan.get_by_role("button", name="Roll the dice").click()
    expect(dan.locator("main")).to_contain_text("(the ledge) tries")
    assert dan.evaluate("[[1, 2, 3].at(-1), [1, 2, 3].findLast((each) => each < 3)]") == [3, 2]
    expect(dan.locator("#too-old")).to_be_hidden()


@pytest.mark.parametrize("lack", ["a method", "syntax"])
def test_a_browser_that_is_too_old_is_told_so(table, lack):
    dan = table.player("Hotjets")
    if lack == "syntax":
        dan.route(
            "**/live.js", lambda route: route.fulfill(body="?!", content_type="text/javascript")
        )
    else:
        dan.add_init_script("delete Element.prototype.replaceChildren")
    dan.reload()
    expect(dan.get_by_text("This browser is too old")).to_be_visible()
    table.faults.clear()
