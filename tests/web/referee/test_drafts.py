"""The server keeps the referee's work in progress, outside the log."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from muster.app.drafts import Drafts
from muster.app.game import Game
from muster.store.user_folders import local_folder


def type_note(referee, value, *seen):
    return referee.send_form("/referee/draft", key="note", field="text", value=value, seen=seen)


def note_in(path):
    return Drafts(Game(Path(path)))["note"]


def test_a_draft_changes_nothing_in_the_campaign_and_follows_its_file(referee, campaign):
    before = campaign.path.read_bytes()
    assert type_note(referee, "The patron <b>lies", "").status_code == 204
    assert "The patron &lt;b&gt;lies" in referee.get("/referee").text
    assert campaign.path.read_bytes() == before
    assert note_in(shutil.copy(campaign.path, "moved.muster")) == {"text": "The patron <b>lies"}
    type(campaign)("other.muster")("new")
    assert note_in("other.muster") == {}


def test_looking_at_a_page_writes_no_draft(referee):
    referee.read("/referee")
    assert not (local_folder() / "Drafts").exists()


def test_a_change_never_overwrites_one_that_its_sender_has_not_seen(referee, campaign):
    type_note(referee, "first", "")
    refused = type_note(referee, "second", "")
    assert (refused.status_code, refused.text) == (409, "first")
    assert note_in(campaign.path) == {"text": "first"}
    assert type_note(referee, "second", "", "first").status_code == 204
    assert note_in(campaign.path) == {"text": "second"}


def test_only_a_command_that_succeeds_clears_its_draft(referee, campaign):
    type_note(referee, "half a thought", "")
    assert referee.send_form("/referee/note", text=" ").status_code == 422
    assert note_in(campaign.path) == {"text": "half a thought"}
    referee.submit("/referee/note", text="half a thought")
    assert note_in(campaign.path) == {}


def test_a_damaged_draft_does_not_stop_play(referee, campaign):
    type_note(referee, "lost", "")
    [file] = (local_folder() / "Drafts").iterdir()
    file.write_bytes(b'{"text": "\xff')
    assert "lost" not in referee.read("/referee")
    assert type_note(referee, "again", "").status_code == 204


def test_typing_reaches_another_tab_and_survives_a_failed_request_and_a_conflict(table):
    one = table.referee()
    two = one.context.new_page()
    two.goto(one.url)
    ours, theirs = (page.locator('[data-draft="note"] textarea') for page in (one, two))
    ours.press_sequentially("The patron")
    expect(theirs).to_have_value("The patron")

    one.route("**/referee/draft", lambda route: route.abort())
    ours.fill("The patron lies")
    expect(one.locator("body")).to_have_attribute("data-drafts", "failed")
    theirs.fill("The patron pays")
    expect(two.locator("body")).to_have_attribute("data-drafts", "kept")
    one.unroute("**/referee/draft")
    expect(one.get_by_role("alert")).to_contain_text("changed this to “The patron pays”")
    expect(ours).to_have_value("The patron lies")
    one.get_by_role("button", name="Keep mine").click()
    expect(theirs).to_have_value("The patron lies")
    two.reload()
    expect(theirs).to_have_value("The patron lies")
