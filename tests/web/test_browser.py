"""A referee and two players in Chromium, against a real server."""

import re

from browsing import choose, go, invitation
from chromium import PHONE, press
from playwright.sync_api import expect
from serving import Server


def test_an_evening_with_a_referee_and_two_players(table, campaign):
    referee = table.referee()
    go(referee, "Players")
    press(referee, "Make a link")
    dan = table.open(invitation(referee, "Dan Hotjets"))
    referee.get_by_label("Player’s name").fill("Sam")
    referee.get_by_label("Makes a character on").select_option("Harrow")
    press(referee, "Invite")
    link = invitation(referee, "for Sam")
    expect(referee.locator(".invitation")).to_have_count(2)

    # Sam makes a character on the secret world, and changes phones half way.
    sam = table.open(link)
    expect(sam.get_by_text("Cold forest and few roads.")).to_be_visible()
    press(sam, "Roll my character")
    expect(sam.locator(".choices")).to_be_visible()
    choose(sam, "Army")
    choose(sam)
    expect(sam.locator(".latest")).to_contain_text("You walked the fire line.")
    so_far = sam.locator("main").inner_text()
    sam.close()
    sam = table.open(link)
    assert sam.locator("main").inner_text() == so_far
    expect(referee.get_by_text("still choosing")).to_be_visible()
    while sam.locator(".choices").count():
        assert "HUSH" not in sam.content()
        choose(sam, "service", "no", "cash")
    sam.get_by_label("Name").fill("Ro Vance")
    press(sam, "Join the party")
    expect(sam.get_by_role("heading", name="Ro Vance")).to_be_visible()
    expect(dan.get_by_text("Ro Vance joins the campaign.")).to_be_visible()

    # The referee asks Ro for a roll, and throws real dice for Dan.
    go(referee, "Adventure")
    referee.get_by_label("Name").fill("The Silent Courier")
    press(referee, "Start an adventure")
    expect(referee.get_by_role("heading", name="The Silent Courier")).to_be_visible()
    go(referee, "Table")
    referee.locator('[name=difficulty][value="9"]').check()
    referee.get_by_label("Pilot", exact=True).check()
    referee.get_by_label("Dex", exact=True).check()
    # Pilot-2 and Dex 9 make 2D+3 for 9+, which is 26 in 36.
    expect(referee.locator("#odds li").first).to_contain_text(
        re.compile("Hotjets.*2D.3.*72%", re.S)
    )
    referee.get_by_label("Note").fill("lifting off")
    press(referee, "Ask Ro Vance to roll")
    expect(sam.locator(".asked")).to_contain_text("-4 untrained in Pilot")
    expect(dan.locator(".asked")).to_have_count(0)
    sam.get_by_role("button", name="Roll the dice").dblclick()
    expect(sam.locator(".last-roll")).to_contain_text("tries Pilot")
    expect(referee.locator(".chronicle")).to_contain_text("Ro Vance (lifting off) tries Pilot")
    assert [each["event"] for each in campaign.json("log")].count("task") == 1
    referee.get_by_label("Real dice total").fill("12")
    referee.get_by_label("Momentous").check()
    press(referee, "Roll for Dan Hotjets")
    expect(dan.locator("#skills")).to_contain_text("Pilot-2, 3 training points")
    expect(referee.get_by_label("Real dice total")).to_have_value("")

    # Swanson's Hotjets gets his skill point, and the referee takes it back.
    go(referee, "Adventure")
    expect(referee.locator(".earner", has_text="Hotjets").get_by_role("checkbox")).to_be_checked()
    referee.get_by_label("Real dice for Dan Hotjets’s Pilot").fill("8")
    press(referee, "End the adventure")
    expect(dan.locator("#skills")).not_to_contain_text("3 training points")
    assert campaign.sheet("Hotjets")["skills"]["Pilot"] == "2.2"
    expect(sam.locator(".chronicle")).to_contain_text("a skill point")
    go(referee, "Table")
    referee.get_by_role("button", name="Undo").dblclick()
    expect(dan.locator("#skills")).to_contain_text("Pilot-2, 3 training points")
    expect(sam.locator(".chronicle")).not_to_contain_text("a skill point")
    assert campaign.sheet("Hotjets")["skills"]["Pilot"] == "2.1.3"


def test_a_change_from_the_terminal_leaves_a_half_filled_form_alone(table, campaign):
    referee = table.referee()
    referee.get_by_label("Pilot", exact=True).check()
    referee.get_by_label("Momentous").check()
    referee.get_by_label("Open Ann Teller").check()
    referee.get_by_label("Note").press_sequentially("half a tho")
    campaign("add -", "Abe Newman 777777 Pilot-4, Aardvarkery-1")
    expect(referee.locator("#odds li", has_text="best")).to_contain_text("Abe Newman")
    referee.keyboard.type("ught")
    expect(referee.get_by_label("Note")).to_have_value("half a thought")
    expect(referee.get_by_label("Pilot", exact=True)).to_be_checked()
    expect(referee.get_by_label("Momentous")).to_be_checked()
    expect(referee.get_by_label("Their own DMs")).to_be_visible()


def test_a_world_shows_its_mistakes_as_they_are_typed(table, campaign):
    referee = table.referee()
    go(referee, "Worlds")
    referee.get_by_label("Name", exact=True).fill("Lorn")
    referee.get_by_label("UWP").fill("B564500-B")
    press(referee, "Draft it")
    expect(referee.locator("#charts")).to_contain_text("Deaths by term")
    referee.get_by_role("link", name="Text").click()
    referee.get_by_label("The world file").fill('format = 1\nname = "Lorn"\nnavey = "imperial"')
    expect(referee.locator("#problems")).to_contain_text("Line 3 navey: Unknown key")
    for description in ("Bleak", "Bleaker"):
        text = f'format = 1\nname = "Lorn"\ndescription = "{description}"'
        referee.get_by_label("The world file").fill(text)
        expect(referee.locator("#problems")).to_have_text("No errors.")
        expect(referee.locator("#status .kept")).to_contain_text("nsaved edit")
        press(referee, "Save")
        expect(referee.locator("#status .kept")).to_have_text("Everything is saved.")
        assert description in table.campaign("world describe Lorn")


def test_a_paste_is_corrected_and_published_and_survives_going_back(table, campaign):
    text = "Jo Kay 777777 Rifle-2\nNotes: limps\nGM notes: a spy\nGM notes: owns a cat"
    referee = table.referee()
    go(referee, "Paste characters")
    box, public = referee.get_by_label("Stat lines"), referee.locator(".public")
    box.fill(text)
    referee.get_by_role("radio", name="owns a cat").check()
    press(referee, "A public note")
    expect(public).to_contain_text("owns a cat")
    go(referee, "Time")
    referee.go_back()
    expect(box).to_have_value(text)
    referee.get_by_text("Edit the sheet").click()
    referee.get_by_label("Dex", exact=True).fill("A")
    expect(public).to_contain_text("7A7777")
    box.fill(f"Al Ng 888888 Pilot-1\n\n{text}")
    expect(public).to_have_text([re.compile("Pilot-1"), re.compile("owns a cat")])
    press(referee, "Add 2 characters to the campaign")
    expect(box).to_have_value("")
    go(referee, "Characters")
    referee.get_by_role("link", name="Jo Kay").click()
    assert campaign.sheet("Jo Kay")["upp"] == "7A7777"
    jo = table.player("Jo Kay").locator("main")
    expect(jo).to_contain_text("owns a cat")
    expect(jo).not_to_contain_text("a spy")
    press(referee, "Publish")
    expect(jo).to_contain_text("a spy")
    press(referee.locator(".sheet-note", has_text="a spy"), "Make secret")
    expect(jo).not_to_contain_text("a spy")


def test_a_phone_catches_up_after_sleeping_and_after_a_restart(table, campaign):
    dan = table.player("Hotjets")
    show = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    campaign("pay 1 --who Hotjets")
    expect(dan.locator("#money")).to_contain_text("Cr20,001")
    with dan.expect_event("requestfailed", lambda request: request.url.endswith("/live")):
        dan.evaluate(show, True)
    campaign("pay 1 --who Hotjets")
    dan.evaluate(show, False)
    expect(dan.locator("#money")).to_contain_text("Cr20,002")

    table.server.stop()
    expect(dan.locator("#offline")).to_be_visible()
    campaign("pay 1 --who Hotjets")
    table.server = Server(campaign.path, table.server.port)
    expect(dan.locator("#money")).to_contain_text("Cr20,003")
    expect(dan.locator("#offline")).to_be_hidden()

    campaign("link --revoke 2")
    expect(dan.get_by_role("heading", name="You need a link")).to_be_visible()
    expect(dan.locator("#offline")).to_be_hidden()


def test_every_page_fits_a_phone_and_labels_its_controls(table, campaign):
    campaign(["rename", "Teller", "Wolfeschlegelsteinhausenbergerdorff" * 3])
    campaign("adventure start")
    campaign("college define Port --tuition 5 --subjects pilot")
    referee, dan = table.referee(), table.player("Hotjets")
    referee.set_viewport_size(PHONE)
    sheet = f"/character/{campaign.id('Wolfe')}"
    paths = "/characters /adventure /calendar /chronicle /worlds /world?name=Harrow /players /rules"
    visits = [
        (referee, f"/referee{path}") for path in ("", sheet, f"{sheet}/history", *paths.split())
    ]
    visits += [(dan, f"/player{path}") for path in ("", "/history", "/chronicle")]
    for page, path in visits:
        page.goto(table.server.address + path)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
        controls = page.locator("input:not([type=hidden]), select, textarea")
        assert controls.evaluate_all(
            "all => all.every(each => each.labels.length || each.ariaLabel)"
        ), path
        assert page.locator("h1").count() == 1, path


def test_a_secret_rolls_reasons_do_not_carry_into_the_next_open_one(table):
    referee, dan = table.referee(), table.player("Hotjets")
    referee.get_by_label("Open Ann Teller").check()
    referee.get_by_label("DMs such as -2").fill("-1 HUSH drugged")
    referee.get_by_label("Note").fill("HUSH")
    press(referee, "Secret roll for Ann Teller")
    expect(referee.locator(".chronicle")).to_contain_text("HUSH drugged")
    press(referee, "Roll for Dan Hotjets")
    expect(dan.locator(".last-roll")).to_contain_text("Dan Hotjets tries")
    assert "HUSH" not in dan.content()


def test_a_second_post_is_added_to_the_first(table, campaign):
    campaign("voyage post pilot --who Hotjets")
    referee = table.referee()
    go(referee, "Time")
    posts = referee.locator("details.entry", has_text="Hotjets")
    posts.locator("summary").click()
    posts.get_by_label("Navigator").check()
    press(posts, "Save posts")
    expect(referee.locator("#result")).to_contain_text("serves as Pilot and Navigator")
