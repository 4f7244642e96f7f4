"""Steps that several of the tests in Chromium take."""

from chromium import press
from phone_pages import first_offered
from playwright.sync_api import expect


def unfold(page, summary):
    page.locator("summary", has_text=summary).first.click()


def go(page, name):
    under = dict.fromkeys(("Characters", "Paste characters", "Players"), "People")
    under |= {"Calendar": "Time", "Adventure": "Time"}
    if name in ("Rules", "Backups"):
        page.locator("#more > summary").click()
    for link in filter(None, (under.get(name), name)):
        page.get_by_role("navigation").get_by_role("link", name=link, exact=True).click()
        page.wait_for_load_state()


def start_scene(page, title):
    page.get_by_text("New scene", exact=True).click()
    page.locator("#scene").get_by_label("Title").fill(title)
    press(page, "Start the scene")


def invitation(referee, label):
    return referee.locator(".invitation", has_text=label).locator(".address").inner_text()


def choose(player, *preferred):
    step = player.locator(".step").get_attribute("id")
    options = player.locator(".choices button").evaluate_all("all => all.map(b => b.value)")
    choice = first_offered(options, *preferred)
    player.locator(f'.choices button[value="{choice}"]').click()
    expect(player.locator(".step")).not_to_have_attribute("id", step)
