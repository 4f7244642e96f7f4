"""The page that a player keeps for the week between games."""

import html
import re

from pages import check_page


def play_an_evening(campaign):
    for command in (
        "adventure start 'The ledge'",
        "note 'The patron pays <b>half</b> now.'",
        "note 'HUSH: the patron lies.' --secret",
        "task 7 --who Hotjets --skill pilot --note 'HUSH ambush' --secret --dice 8",
        "edit Hotjets 'referee-notes=HUSH spy' 'notes=Owes Ann a drink.'",
    ):
        campaign(command)


def test_the_offline_copy_has_the_sheet_and_the_recap_and_nothing_secret(browse, campaign):
    play_an_evening(campaign)
    dan = browse("Hotjets")
    response = dan.get("/player/saved")
    assert response.headers["content-disposition"].endswith("''Dan%20Hotjets%20001-1105.html")
    page = html.unescape(response.text)
    for public in ("Pilot-2", "Cr20,000", "Owes Ann a drink.", "The patron pays <b>half</b> now."):
        assert public in page
    tokens = (dan.link.removeprefix("/join/"), *dan.cookies.values())
    for secret in ("HUSH", "Nox", "Electronics", *tokens):
        assert secret not in page
    assert not re.search(r"<script|<form|<b>half|href=|src=|url\(", response.text)


def test_the_offline_copy_opens_with_muster_stopped(table, campaign, tmp_path):
    play_an_evening(campaign)
    dan = table.player("Hotjets")
    with dan.expect_download() as saving:
        dan.get_by_role("link", name="Save an offline copy").click()
    saving.value.save_as(file := tmp_path / saving.value.suggested_filename)
    table.server.stop()
    dan.goto(file.as_uri())
    assert "The patron pays" in dan.locator("main").inner_text()
    assert dan.evaluate("getComputedStyle(document.querySelector('.upp')).display") == "grid"
    check_page(dan)
