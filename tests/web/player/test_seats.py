"""One seat for each character, and one character for each tab."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from muster.app.game import Game
from muster.app.seats import enlistment, links
from muster.store import seats as stored


def test_a_second_link_to_a_character_shuts_the_lost_phone_out(browse, campaign):
    lost, found = browse("Hotjets"), browse("Hotjets")
    assert (lost.get("/player").status_code, lost.get(lost.link).status_code) == (403, 403)
    assert "Dan Hotjets" in found.read("/player")
    assert len(campaign.json("link --list")) == 1


def test_two_seats_from_an_older_release_become_one(browse, campaign):
    campaign("link Hotjets")
    dan = campaign.id("Hotjets")
    with closing(sqlite3.connect(campaign.path)) as db, db:
        stored.issue_token(db, stored.add(db, False, "Dan Hotjets", dan, None))
    campaign("link Hotjets")
    assert [each["state"] for each in campaign.json("link --list")] == ["open", "revoked"]


def replace_character(game, session):
    """Until one lives to muster out."""
    while not game.read().named("Una Next"):
        with game.command("add") as play:
            seat = links.seat_of(game, session)
            enlistment.start(play, seat)
            now = enlistment.current_attempt(play.campaign, play.db, seat)
            if now.position:
                enlistment.answer(play, seat, now.step, now.position.options[-1])
            enlistment.finish(play, seat, "Una Next")


def test_undoing_a_replacement_gives_the_seat_its_old_character(browse, campaign):
    phone = browse("Hotjets")
    campaign("retire Hotjets")
    replace_character(Game(campaign.path), phone.cookies["muster_player_1105"])
    for move, name in (("undo", "Dan Hotjets"), ("redo", "Una Next")):
        campaign(move)
        campaign(move)
        assert f"<h1>{name}" in phone.read("/player")


def test_each_tab_keeps_its_own_character_and_a_replaced_link_leaves_the_screen(table):
    referee, tabs = table.referee(), []
    referee.goto(f"{table.server.address}/referee/players")
    for count, name in enumerate(("Dan Hotjets", "Ann Teller"), 1):
        referee.get_by_role("button", name=f"Make a link for {name}").click()
        expect(referee.locator(".address")).to_have_count(count)
        with referee.context.expect_page() as opened:
            referee.locator(".address").first.click()
        tabs.append(opened.value)
        tabs[-1].get_by_role("button", name="Join the game").click()
        expect(tabs[-1].locator("h1")).to_contain_text(name)
    dan, ann = tabs
    table.campaign("pay 7 --who Hotjets")
    expect(dan.locator("main")).to_contain_text("Cr20,007")
    dan.locator('a[href="/player/chronicle"]').first.click()
    dan.get_by_role("link", name="Muster", exact=True).click()
    dan.reload()
    expect(dan.locator("h1")).to_contain_text("Dan Hotjets")
    referee.get_by_text("Revoke Ann Teller").click()
    referee.get_by_role("button", name="make a new link for Ann Teller").click()
    expect(referee.locator("#invitation")).to_contain_text("earlier link for Ann Teller no longer")
    expect(referee.locator(".address")).to_have_count(2)
    expect(ann.locator("h1")).to_have_text("You need a link")
