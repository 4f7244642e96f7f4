"""What the referee must see stays in view, and nothing false is flashed."""

import re

from chromium import press
from pages import SMALL_LAPTOP
from playwright.sync_api import expect


def test_a_crisis_comes_before_new_levels_and_a_skill_is_named_once(referee, campaign):
    # Vacc Suit-1 needs two skill points for level 2, and three more for level 3.
    campaign("edit Hotjets age=33 str=1 birthday=2")
    for _ in range(5):
        campaign(["award", "vacc suit", "--who", "Hotjets", "--dice", "12"])
    campaign("advance 1 --dice 2,12,12")
    page = referee.read("/referee/calendar")
    [banner] = re.findall(r'class="new-level".*</p>', page)
    assert re.findall(r"reaches ([\w -]+)<", banner) == ["Vacc Suit-3"]
    assert "data-show" not in banner
    assert page.index("Aging crisis") < page.index(banner)


def test_a_stream_that_is_cut_and_comes_back_raises_no_alarm(table):
    page = table.referee()
    page.route("**/live", lambda route: route.fulfill(body="data: changed\n\n"))
    page.reload()
    page.evaluate("""() => {
        window.alarms = 0;
        const counter = new MutationObserver(() => (alarms += !offline.hidden));
        counter.observe(offline, {attributes: true});
    }""")
    for _ in range(2):
        page.wait_for_event("request", lambda request: request.url.endswith("/live"))
    assert page.evaluate("alarms") == 0
    page.route("**/live", lambda route: route.abort())
    expect(page.locator("#offline")).to_be_visible()


def test_a_crisis_is_brought_into_view_after_a_long_list_of_throws(table, campaign):
    campaign("edit Hotjets age=30 str=1 dex=1 end=1 birthday=1")
    for who in ("Hotjets", "Teller"):
        campaign(f"voyage post pilot --who {who}")
    campaign("voyage start")
    page = table.open(table.server.link, SMALL_LAPTOP)
    page.goto(f"{table.server.address}/referee/calendar")
    page.fill("[name=days]", "001-1109")
    page.locator("[name^='dice:'][aria-label*='Str']").first.fill("2")
    press(page, "Advance")
    expect(page.get_by_role("button", name="Roll for survival")).to_be_in_viewport()


def test_undo_names_what_it_took_back_and_does_not_tell_it_again(referee, campaign):
    campaign("advance 7")
    [entry] = referee.values("/referee/calendar", "entry")
    said = referee.submit("/referee/undo", entry=entry).text
    assert "Undone: 7 days." in said
    assert "008-1105" not in said
