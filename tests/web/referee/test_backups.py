"""The referee's page of backups, with the campaign file sound, damaged and gone."""

import errno
import html
import os
import signal
import sys
import tempfile
from pathlib import Path

import httpx2
import pytest
from serving import Server

from muster.app.files import backups

PAGE = "/referee/backups"


@pytest.fixture
def auto_backup(site):
    site.state.open_campaign.auto_backup.check()
    return site.state.open_campaign.auto_backup


def upload(browser, content, **fields):
    """Sends the file and, unless it is refused, agrees to go back to it."""
    sent = browser.send_form(f"{PAGE}/upload", files={"file": ("mine.bak", content)})
    if sent.status_code != 200:
        return sent
    [token] = browser.values(sent.headers["HX-Redirect"], "upload")
    return browser.send_form(f"{PAGE}/restore", upload=token, **fields)


def outcome(browser, response):
    assert response.status_code == 200, response.text
    return browser.read(response.headers["HX-Redirect"])


def test_a_download_is_whole_and_can_be_uploaded_again(referee, browse, campaign):
    sam = browse("--invite Sam")
    sam.submit("/player/start")
    begun, download = sam.read("/player"), referee.get(f"{PAGE}/download")
    assert download.headers["content-disposition"].endswith(".muster")
    sam.answer("Army")
    campaign("advance 7")
    # A long campaign is larger than any other form may be.
    said = outcome(referee, upload(referee, download.content + bytes(2_500_000)))
    assert "Restored Spinward on 001-1105" in said
    assert "saved before a restore" in said
    assert sam.read("/player") == begun


def test_going_back_to_a_dated_copy_revives_no_link(referee, browse, campaign, site):
    dan = browse("Hotjets")
    site.state.open_campaign.auto_backup.check()
    campaign("advance 7")
    referee.submit("/referee/players/revoke", seat=2)
    [copy] = referee.values(PAGE, "copy")
    said = outcome(referee, referee.send_form(f"{PAGE}/restore", copy=copy))
    assert "been revoked" not in said
    assert campaign.today() == "001-1105"
    assert (dan.get("/player").status_code, dan.get(dan.link).status_code) == (403, 403)


def test_only_a_listed_copy_can_be_named(referee, campaign, auto_backup):
    campaign("backup -o mine.muster")
    assert referee.send_form(f"{PAGE}/restore", copy="../mine.muster").status_code == 422


def test_another_campaign_needs_a_tick_and_signs_out_all_but_this_browser(
    referee, browse, campaign, muster
):
    muster("-c other.muster new")
    export, second = muster("-c other.muster export").encode(), browse("--referee")
    refusal = upload(referee, export)
    assert (refusal.status_code, refusal.headers["Muster-Field"]) == (422, "another")
    assert "Spinward" in referee.read("/referee")
    said = outcome(referee, upload(referee, export, another="yes"))
    assert "Every sign-in link has been revoked" in said
    assert "Spinward" not in referee.read("/referee")
    assert second.get("/referee").status_code == 403


def test_a_faulty_upload_is_refused_by_its_own_name(referee, campaign):
    before = campaign.path.read_bytes()
    newer = before[:63] + b"\x63" + before[64:]
    for content in (b"", b"Dan 777777", before[:5000], newer):
        refusal = upload(referee, content)
        assert (refusal.status_code, refusal.text[:12]) == (422, "mine.bak is ")
    assert campaign.path.read_bytes() == before


@pytest.mark.parametrize("ruin", [Path.unlink, lambda path: path.write_bytes(b"x" * 9000)])
def test_the_referee_alone_can_go_back_when_the_file_is_ruined(
    referee, browse, campaign, auto_backup, ruin
):
    dan, former = browse("Hotjets"), browse("--referee")
    dan.cookies.set("muster_referee_1105", dan.cookies["muster_player_1105"])
    campaign("link --revoke 3")
    referee.read("/referee")
    ruin(campaign.path)
    assert PAGE in referee.get("/referee").text
    assert "Backups page" in referee.send_form("/referee/advance", days=1).text
    assert "Backups page" not in dan.send_form("/player/study", skill="Pilot").text
    [copy] = referee.values(PAGE, "copy")
    for other in (dan, former, browse()):
        assert PAGE not in other.get("/").text
        assert other.get(PAGE).status_code == 403
        assert other.send_form(f"{PAGE}/restore", copy=copy).status_code == 403
    assert (dan.get(dan.link).status_code, former.get(former.link).status_code) == (503, 503)
    said = outcome(referee, referee.send_form(f"{PAGE}/restore", copy=copy))
    assert "Every sign-in link has been revoked" in said
    assert "Dan Hotjets" in referee.read("/referee")
    assert (dan.get("/player").status_code, former.get("/referee").status_code) == (403, 403)


def test_what_is_sound_can_be_rescued_and_restored(referee, campaign):
    campaign("advance 7")
    campaign("pay 5 --who Dan --note spoil")
    campaign.path.write_bytes(campaign.path.read_bytes().replace(b"spoil", b"SPOIL"))
    assert "The campaign file is damaged." in referee.read(PAGE)
    outcome(referee, upload(referee, referee.get(f"{PAGE}/rescue").content))
    assert (campaign.today(), campaign.sheet("Dan")["cash"]) == ("008-1105", 20_000)


def test_going_back_first_lists_what_would_be_lost(referee, campaign, auto_backup):
    [copy] = referee.values(PAGE, "copy")
    question = f"{PAGE}/restore?copy={copy}"
    assert "No action would be lost." in referee.read(question)
    campaign("note Hush --secret")
    campaign("advance 7")
    asked, [seen] = referee.read(question), referee.values(question, "seen")
    assert "would lose 2 actions" in asked
    assert "A secret note" in asked
    assert "Rescue" not in asked
    campaign("advance 1")
    assert "has changed since" in referee.send_form(f"{PAGE}/restore", copy=copy, seen=seen).text
    assert campaign.today() == "009-1105"
    [seen] = referee.values(question, "seen")
    referee.submit(f"{PAGE}/restore", copy=copy, seen=seen)
    assert campaign.today() == "001-1105"


@pytest.mark.parametrize("gone_back_first", [False, True])
def test_after_damage_the_sound_actions_are_offered(
    referee, browse, campaign, auto_backup, gone_back_first
):
    dan = browse("Hotjets")
    campaign("advance 7")
    campaign("pay 5 --who Dan --note spoil")
    campaign.path.write_bytes(campaign.path.read_bytes().replace(b"spoil", b"SPOIL"))
    assert "rescue=campaign" in referee.read(PAGE)
    [copy], rescue = referee.values(PAGE, "copy"), "campaign"
    asked = referee.read(f"{PAGE}/restore?copy={copy}")
    for text in ("would lose 1 action:", "1 action cannot be rescued", "Rescue them instead"):
        assert text in asked
    if gone_back_first:
        referee.submit(f"{PAGE}/restore", copy=copy)
        [rescue] = referee.values(PAGE, "rescue")
    assert "as it was on 008-1105" in referee.read(f"{PAGE}/restore?rescue={rescue}")
    referee.submit(f"{PAGE}/restore", rescue=rescue)
    assert (campaign.today(), dan.get("/player").status_code) == ("008-1105", 200)


def test_a_full_disk_is_explained(referee, campaign, auto_backup, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    [copy], before = referee.values(PAGE, "copy"), campaign.path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", full)
    for answer in (
        referee.send_form(f"{PAGE}/restore", copy=copy),
        upload(referee, before + bytes(2_500_000)),
        referee.get(f"{PAGE}/download"),
    ):
        assert answer.status_code in (422, 503)
        assert "No space left" in answer.text
    assert campaign.path.read_bytes() == before


def test_the_referee_alone_is_told_that_no_copy_can_be_made(referee, browse, campaign, site):
    backups.folder_of(campaign.path).touch()
    site.state.open_campaign.auto_backup.check()
    assert "has no backup" in referee.read("/referee/calendar")
    assert "has no backup" not in browse("Hotjets").read("/player")


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_serve_makes_copies_and_helps_when_the_file_is_ruined(campaign):
    server = Server(campaign.path)
    try:
        with httpx2.Client(trust_env=False, follow_redirects=True) as client:
            client.get(server.link)
        campaign("advance 7")
        server.process.send_signal(signal.SIGINT)
        server.process.wait(30)
    finally:
        server.stop()
    last, first = campaign.json("restore")
    assert (first["date"], last["date"]) == ("001-1105", "008-1105")
    campaign.path.write_bytes(bytes(9000))
    server = Server(campaign.path)
    origin = {"Origin": server.address}
    try:
        with httpx2.Client(trust_env=False, follow_redirects=True, headers=origin) as client:
            assert "badly damaged" in html.unescape(client.get(server.link).text)
            client.post(f"{server.address}{PAGE}/restore", data={"copy": Path(last["file"]).name})
            assert "008-1105" in client.get(f"{server.address}/referee").text
            assert client.get(server.link).status_code == 403
    finally:
        assert "Traceback" not in server.stop()
