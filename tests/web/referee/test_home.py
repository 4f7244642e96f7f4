"""`muster open`, and the list of campaigns."""

import sqlite3
import stat
import sys
import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.request import HTTPCookieProcessor, build_opener

import pytest
from browsing import choose, go, invitation, start_scene
from chromium import LAPTOP, PHONE, press
from editing import cell, unfold, write
from playwright.sync_api import expect
from serving import Server

from muster.app.files.campaign_folder import CampaignFolders
from muster.app.game import Game
from muster.cli.instance import InstanceLock
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.serving.single_use import single_use_address
from muster.web.serving.switcher import CampaignSwitcher
from muster.web.site import backing_up, make_site


@pytest.fixture
def folders(muster):
    return CampaignFolders(Path("shelf"))


@pytest.fixture
def start(folders, browse):
    """Stops any Muster that is running, starts another, and gives the browser that it opens."""
    with ExitStack() as running:

        def started():
            running.close()
            home = CampaignSwitcher(folders)
            site = make_site(OpenCampaign(Game(home.first)), home)
            owner = browse(app=running.enter_context(backing_up(site)))
            owner.first = owner.get(f"/join/{home.token}")
            return owner

        yield started


@pytest.fixture
def owner(folders, start):
    folders.remember(folders.start("Reft", ""))
    return start()


def files(folders):
    return {path.name: Game(path).export() for path in folders.files()}


def bring_in(owner, content, name=""):
    return owner.send_form("/campaigns/upload", files={"file": ("given.bin", content)}, name=name)


def test_the_first_run_is_in_the_demonstration_and_later_ones_in_the_last_campaign(start):
    owner = start()
    assert "The Long Haul" in owner.first.text
    assert "Start your own campaign" in owner.first.text
    owner.submit("/campaigns/start", name="Who? Me/You", date="100-1107")
    page = start().first.text
    assert all(text in page for text in ("Who? Me/You", "100-1107", "First steps"))
    assert "Start your own campaign" not in page


@pytest.mark.parametrize("name", ["../up", "..\\up", ".hidden", "CON", "界" * 400, "Zoë: <b>"])
def test_any_name_makes_a_file_in_the_folder(folders, name):
    path = folders.start(name, "")
    assert folders.files() == [path]
    assert Game(path).read().name == name


@pytest.mark.parametrize("name", ["nul.x", "aux .x", "COM¹", "lpt³", "CONIN$", "conout$"])
def test_no_file_is_named_after_a_windows_device(folders, name):
    assert folders.start(name, "").name.partition(".")[0].rstrip().endswith("_")


def test_a_bad_name_or_date_is_refused_beside_its_field(owner, folders):
    before = files(folders)
    for name, date, field, words in (
        (" r e f t ", "", "name", "already have a campaign called Reft"),
        ("the long haul: demonstration", "", "name", "already have"),
        ("?", "", "name", "letter or digit"),
        ("New", "400-1105", "date", "not a date"),
    ):
        response = owner.send_form("/campaigns/start", name=name, date=date)
        assert (response.status_code, response.headers["muster-field"]) == (422, field)
        assert words in response.text
    assert owner.send_form("/campaigns/open", campaign="../game.muster").status_code == 422
    assert files(folders) == before


def test_a_bad_upload_is_refused_beside_its_field_and_changes_nothing(owner, folders, campaign):
    sound, export, before = campaign.path.read_bytes(), campaign("export").encode(), files(folders)
    with closing(sqlite3.connect(campaign.path)) as db:
        db.execute("PRAGMA user_version = 99")
    for content, name, field, words in (
        (b"", "", "file", "given.bin is not a Muster backup"),
        (b"%PDF-1.4", "", "file", "given.bin is not a Muster backup"),
        (sound[: len(sound) // 2], "", "file", "given.bin is damaged"),
        (campaign.path.read_bytes(), "", "file", "newer Muster"),
        (export[:-20], "", "file", "of the export is damaged"),
        (sound, "REFT", "name", "already have"),
        (before["Reft.muster"], "", "name", "already have"),
    ):
        response = bring_in(owner, content, name)
        assert (response.status_code, response.headers["muster-field"]) == (422, field)
        assert words in response.text
    assert files(folders) == before


def test_a_backup_or_an_export_comes_in_as_a_copy_that_no_old_link_opens(owner, campaign, browse):
    link = campaign("link Hotjets").strip()
    for content, name in ((campaign.path.read_bytes(), ""), (campaign("export").encode(), "Old")):
        assert bring_in(owner, content, name).headers["hx-redirect"] == "/referee"
        page = owner.read("/referee")
        assert "Dan Hotjets" in page
        assert f'class="campaign">{name or "Spinward"}<' in page
        assert browse(app=owner.app).get(link).status_code == 403


def test_links_sessions_and_pages_reach_only_their_own_campaign(owner, folders, muster, browse):
    links = [
        muster(f"-c shelf/Reft.muster link {who}").strip() for who in ("--referee", "--invite Sam")
    ]
    helper, sam, mark = (
        browse(app=owner.app),
        browse(app=owner.app),
        owner.app.state.open_campaign.id,
    )
    for browser, link in zip((helper, sam), links, strict=True):
        assert "Reft" in browser.join(link).text
    owner.submit("/campaigns/start", name="Deneb")
    for browser, path in ((helper, "/referee"), (sam, "/player"), *((sam, each) for each in links)):
        assert browser.get(path).status_code == 403
    stale = owner.post("/referee/advance", data={"days": 5}, headers={"Muster-Campaign": mark})
    assert stale.status_code == 409
    owner.submit("/campaigns/open", campaign="Reft.muster")
    assert "Welcome, Sam" in sam.read("/player")


def test_a_campaign_is_copied_as_it_is_left(owner, folders):
    owner.submit("/referee/note", text="The last thing said")
    owner.submit("/campaigns/start", name="Deneb")
    latest = max(folders.folder.glob("Reft.muster.backups/*.muster"))
    assert b"The last thing said" in Game(latest).export()


def test_a_last_campaign_that_is_damaged_or_gone_is_no_dead_end(owner, folders, start):
    [path] = folders.files()
    path.write_bytes(path.read_bytes()[:5000])
    owner = start()
    assert owner.first.url.path == "/referee/backups"
    assert "See its backups" in owner.read("/campaigns")
    owner.submit("/referee/backups/restore", copy=owner.values("/referee/backups", "copy")[0])
    assert "Reft" in owner.read("/referee")
    path.unlink()
    assert "Reft could not be reopened" in start().first.text


def test_a_second_start_opens_the_first_and_a_killed_one_is_forgotten(muster, folders, monkeypatch):
    opened, file = [], InstanceLock(folders).link_file
    monkeypatch.setattr(webbrowser, "open", opened.append)
    folders.remember(folders.start("Reft", ""))
    links = set()
    for _ in range(2):
        server = Server()
        try:
            assert server.link in muster("open")
            assert server.link in file.read_text()
            assert server.link.partition("/join/")[2] not in opened[-1]
            with build_opener(HTTPCookieProcessor).open(opened[-1]) as first_page:
                assert "Reft" in first_page.read().decode()
            assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600
            links.add(server.link.partition("/join/")[2])
        finally:
            assert "Traceback" not in server.stop()
    assert len(links) == 2


def test_from_an_empty_machine_to_a_world_a_player_and_a_restored_backup(browser, folders):
    server = Server()
    with ExitStack() as stack:
        stack.callback(server.stop)
        context = stack.enter_context(browser.new_context(viewport=LAPTOP))
        page, left_open = context.new_page(), context.new_page()
        page.goto(single_use_address(server.link))
        page.get_by_role("link", name="Start your own campaign").click()
        left_open.goto(f"{server.address}/referee")
        left_open.locator("#builder [name=note]").fill("meant for the demonstration")
        page.get_by_label("Its name").fill("Reft")
        page.get_by_role("button", name="Start it").click()
        page.get_by_role("link", name="Invite your players").click()
        expect(page.get_by_role("button", name="Let phones in")).to_be_visible()
        expect(left_open.locator(".campaign")).to_have_text("Reft")
        expect(left_open.locator("#builder [name=note]")).to_have_value("")

        go(page, "Worlds")
        page.get_by_label("Name", exact=True).fill("Lorn")
        page.get_by_label("UWP").fill("B564500-B")
        press(page, "Draft it")
        page.get_by_role("link", name="Year by year").click()
        expect(page.locator('[data-topic="Assignment tables"]')).to_be_visible()
        unfold(page, "Assignments")
        write(page, "Throws, Target, Enlistment", "2")
        page.get_by_text("Add an assignment").click()
        page.get_by_label("The new assignment’s name").fill("Fire watch")
        press(page, "Add the assignment")
        expect(page.locator(".mistake")).to_contain_text("without a row in a unit table")
        unfold(page, "Assignment tables")
        cell(page, "Unit assignment, on two dice, Every branch, 7").select_option("Fire watch")
        unfold(page, "Skill tables")
        write(page, "The first year, Stories", "You were given a tower.")
        expect(page.locator("#edits")).to_contain_text("You were given a tower.")
        expect(page.locator("#world-bar .notice")).to_contain_text("would not be used")
        press(page, "Save")
        expect(page.locator("#status .kept")).to_have_text("Everything is saved.")
        go(page, "Rules")
        page.locator("[name=tables]").select_option("yearly")
        press(page, "Save the rules")
        expect(page.locator("#result")).to_contain_text("year by year")

        go(page, "Players")
        page.get_by_label("Player’s name").fill("Sam")
        page.get_by_label("Makes a character on").select_option("Lorn")
        press(page, "Invite")
        sam = stack.enter_context(browser.new_context(viewport=PHONE)).new_page()
        sam.goto(invitation(page, "for Sam"))
        press(sam, "Join the game")
        press(sam, "Roll my character")
        while not sam.get_by_label("Name").count():
            expect(sam.locator(".step")).to_be_visible()
            if sam.locator(".choices").count():
                choose(sam, "Army")
                # Answering each year's questions would take a minute.
                if sam.locator("#hand-over").count():
                    sam.get_by_text("Let Muster choose for me").click()
                    choose(sam, "career")
            elif sam.get_by_text("did not survive").count():
                press(sam, "Start again")
                expect(sam.locator(".choices").first).to_be_visible()
        sam.get_by_label("Name").fill("Ro Vance")
        press(sam, "Join the party")
        sam.get_by_role("link", name="Your career").click()
        expect(sam.locator("main")).to_contain_text("You were given a tower.")

        go(page, "Backups")
        with page.expect_download() as downloading:
            page.get_by_role("link", name="Download a backup").click()
        go(page, "Table")
        start_scene(page, "A blunder")
        sam.get_by_role("link", name="Back to your sheet").click()
        expect(sam.locator(".chronicle")).to_contain_text("A blunder")
        go(page, "Backups")
        page.locator("[type=file]").set_input_files(downloading.value.path())
        press(page, "Upload and restore")
        press(page, "Restore and lose")
        expect(sam.locator(".chronicle")).not_to_contain_text("A blunder")
        expect(sam.get_by_role("heading", name="Ro Vance")).to_be_visible()
