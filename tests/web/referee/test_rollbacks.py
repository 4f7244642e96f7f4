"""An older file takes the campaign's place, as a sync program or a careless copy would put it."""

import html
import re
import shlex
import shutil
import sqlite3
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import httpx2
import pytest
from other_programs import eventually
from playwright.sync_api import expect
from serving import Server

from muster.app.files.auto_backup import AutoBackup
from muster.app.game import Game
from muster.cli.output import notice
from muster.store import backups, dated, progress
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.site import make_site

OLDER = "is older than the one that Muster last used"


def notes(path):
    with closing(sqlite3.connect(path)) as db:
        entries = b"".join(entry for (entry,) in db.execute("SELECT entry FROM log"))
    return len(re.findall(rb"Later note \d+", entries))


def write_notes(campaign, count):
    for number in range(count):
        campaign(["note", f"Later note {number}"])


def copies(campaign, occasion):
    return [copy.path for copy in dated.dated_copies(campaign.path) if copy.occasion == occasion]


def by_rename(path):
    """Each of these saves the file's present state, and returns a function that puts it back."""
    aside = shutil.copy(path, "aside")
    return lambda: Path(aside).replace(path)


def by_copying_over(path):
    aside = shutil.copy(path, "aside")
    return lambda: shutil.copyfile(aside, path)


def by_old_journal(path):
    """The journal of a command that was under way, and had touched every page in use."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA synchronous = OFF")  # So that the journal is complete before a commit.
        db.execute("PRAGMA secure_delete = ON")  # So that it holds the pages that are freed.
        db.execute("BEGIN")
        db.execute("PRAGMA user_version = 0")  # Every commit changes the first page.
        for (table,) in db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall():
            db.execute(f"DELETE FROM {table}")
        aside = shutil.copy(f"{path}-journal", "aside")
        db.execute("ROLLBACK")
    return lambda: Path(aside).replace(f"{path}-journal")


WAYS = pytest.mark.parametrize("save", [by_rename, by_copying_over, by_old_journal])


@pytest.fixture
def serve(campaign):
    """Starts a real server. Its `visit` opens a link in a new client, and returns that client."""
    with ExitStack() as stack:

        def started():
            server = Server(campaign.path)
            stack.callback(server.stop)

            def visit(link):
                options = {"base_url": server.address, "headers": {"Origin": server.address}}
                client = httpx2.Client(trust_env=False, follow_redirects=True, **options)
                stack.callback(client.close)
                client.first = client.post(link)
                return client

            server.visit = visit
            return server

        yield started


def choices(message):
    """The commands that the terminal offers, without the `muster -c FILE` that begins each."""
    # A backslash is no escape in a Windows console.
    lines = message.replace("\\", "\\\\").splitlines()
    return [shlex.split(line)[3:] for line in lines if line.startswith("  muster")]


@WAYS
@pytest.mark.parametrize("goes_back", [True, False])
def test_a_running_server_warns_and_saves_the_later_play(campaign, serve, save, goes_back):
    old_link, server = campaign("link Hotjets").strip(), serve()
    thief = server.visit(old_link)
    put_back = save(campaign.path)
    referee = server.visit(server.link)  # The older file knows nothing of this browser.
    player = server.visit(new_link := campaign("link Hotjets").strip())
    write_notes(campaign, 20)
    assert "Later note 19" in referee.get("/referee/chronicle").text
    put_back()

    warning = referee.get("/referee")
    assert warning.status_code == 503
    assert f"game.muster {OLDER}" in warning.text
    assert "has all the missing play" in warning.text
    [later] = copies(campaign, "later")
    assert (notes(later), notes(campaign.path)) == (20, 0)
    assert referee.post("/referee/undo").status_code == 503
    assert OLDER in campaign.error("note More")
    for outsider in (thief, player, server.visit(old_link)):
        for page in (outsider.get("/player"), outsider.get("/referee/backups")):
            assert page.status_code in (403, 503)
            assert not re.search("Hotjets|Keep playing|game.muster", page.text)
        assert outsider.post("/referee/backups/go-on").status_code in (403, 503)

    if goes_back:
        assert f'value="{later.name}"' in warning.text
        referee.post("/referee/backups/restore", data={"copy": later.name})
        assert [notes(each) for each in copies(campaign, "replaced")] == [0]
    else:
        assert later.name in referee.post("/referee/backups/go-on").text
    assert notes(campaign.path) == (20 if goes_back else 0)
    assert copies(campaign, "later") == [later]
    assert OLDER not in referee.get("/referee").raise_for_status().text
    assert server.visit(old_link).first.status_code == thief.get("/player").status_code == 403
    expected = 200 if goes_back else 403
    assert server.visit(new_link).first.status_code == player.get("/player").status_code == expected
    campaign("note Onward")
    assert "Traceback" not in server.stop()


@WAYS
@pytest.mark.parametrize("goes_back", [True, False])
def test_the_terminal_warns_of_a_file_replaced_while_stopped(campaign, browse, save, goes_back):
    old_link = campaign("link Hotjets").strip()
    put_back = save(campaign.path)
    with AutoBackup(Game(campaign.path)):
        new_link = campaign("link Hotjets").strip()
        write_notes(campaign, 3)
    write_notes(campaign, 1)  # No copy has this one.
    put_back()

    message = campaign.error("advance 1")
    assert OLDER in message
    assert "had reached 8 commands, but this file has only 4" in message
    assert "not the very latest" in message
    assert OLDER in campaign.error("show")
    assert browse().get(old_link).status_code == 503
    go_back, go_on = choices(message)
    assert go_on == ["restore", "game.muster"]
    campaign(go_back if goes_back else go_on)

    campaign("advance 1")
    assert browse().get(old_link).status_code == 403
    assert browse().get(new_link).status_code == (200 if goes_back else 403)
    assert notes(campaign.path) == (3 if goes_back else 0)
    for _ in range(dated.KEPT_LATEST + 2):
        backups.write_dated(campaign.path, Game(campaign.path).read())
    kept = copies(campaign, "replaced" if goes_back else "later")
    assert [notes(each) for each in kept] == [0 if goes_back else 3]


def test_a_server_starts_on_an_older_file_and_copies_none_of_it(campaign, serve):
    revoked = campaign("link --referee").strip()
    put_back = by_rename(campaign.path)
    campaign("link --revoke 1")
    write_notes(campaign, 1)
    put_back()
    server = serve()
    assert server.heading.startswith("Play is paused until you choose whether to go on")
    referee = server.visit(server.link)
    assert "None of Muster's backups" in html.unescape(referee.first.text)
    assert "Restore the latest backup" not in referee.first.text
    assert server.visit(revoked).get("/referee/backups/download").status_code == 403
    assert dated.dated_copies(campaign.path) == []
    referee.post("/referee/backups/go-on")
    assert referee.get("/referee").status_code == 200
    assert server.visit(revoked).first.status_code == 403


def test_a_server_with_no_page_open_sees_the_terminals_play(campaign):
    told, game = [], Game(campaign.path)
    with AutoBackup(game, told.append) as auto_backup:
        put_back, seen, follow = by_rename(campaign.path), [], game.follower

        def follower(db, rolled_back):
            follow(db, rolled_back)
            seen.append(progress.of(db).commands)

        game.follower = follower
        write_notes(campaign, 2)
        eventually(lambda: 6 in seen)
        put_back()
        eventually(lambda: told)
        [later] = copies(campaign, "later")
        assert choices(told[0]) == [["restore", str(later)], ["restore", str(campaign.path)]]
        campaign("restore game.muster")
        eventually(lambda: not auto_backup.warning)
    assert notes(later) == 2


def test_play_is_saved_when_an_old_journal_damages_the_file(campaign, browse):
    game, link = Game(campaign.path), campaign("link Hotjets").strip()
    with AutoBackup(game):
        put_back = by_old_journal(campaign.path)
        journal = Path("aside").read_bytes()
        Path("aside").write_bytes(journal[: 512 + 4104])  # Only one page goes back.
        campaign("link --revoke 1")
        for number in range(40):
            campaign(["note", f"Later note {number} " + "x" * 400])
        game.read()
        put_back()
        assert "is damaged" in campaign.error("show")
        [later] = eventually(lambda: copies(campaign, "later"))
        assert later.name in campaign.error("show")
    said = campaign.run(["restore", copies(campaign, "automatic")[-1]]).stderr
    assert "had reached 44 commands" in said
    assert f"{later.name} has 44" in said
    campaign(["restore", later])
    assert notes(campaign.path) == 40
    assert browse().get(link).status_code == 403


def test_a_file_that_went_another_way_is_noticed_even_if_it_is_longer(campaign):
    shutil.copy(campaign.path, "elsewhere.muster")
    write_notes(type(campaign)("elsewhere.muster"), 5)
    campaign("advance 1")
    Path("elsewhere.muster").replace(campaign.path)
    assert "has different play from" in campaign.error("advance 1")


@pytest.mark.parametrize("change", ["link --revoke 1", "link --renew 1", "link Teller"])
def test_a_rollback_of_links_alone_is_noticed(campaign, browse, change):
    player = browse("Hotjets")
    put_back = by_copying_over(campaign.path)
    campaign(change)
    put_back()
    assert "lacks the latest changes to sign-in links" in campaign.error("show")
    campaign("restore game.muster")
    expected = 200 if change == "link Teller" else 403
    assert player.get("/player").status_code == browse().get(player.link).status_code == expected


def test_the_steps_of_a_half_made_character_are_not_rolled_back_unseen(campaign, browse):
    game = Game(campaign.path)
    sam = browse("--invite Sam", make_site(open_campaign := OpenCampaign(game)))
    with open_campaign.auto_backup:
        sam.submit("/player/start")
        put_back = by_rename(campaign.path)
        sam.submit("/player/answer", step="1.0", choice="Army")
        page = sam.read("/player")
        put_back()
        assert sam.get("/player").status_code == 503
        message = campaign.error("show")
        assert "making a character" in message
        campaign(choices(message)[0])
        assert sam.read("/player") == page


def test_the_commands_to_copy_are_not_broken_in_a_narrow_terminal(campaign, capsys, monkeypatch):
    put_back = by_rename(campaign.path)
    campaign("advance 1")
    put_back()
    message = campaign.error("show")
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    notice(message)
    assert choices(capsys.readouterr().err) == [["restore", "game.muster"]]


def test_a_link_that_the_other_file_revoked_stays_revoked_after_going_back(campaign, browse):
    link = campaign("link Hotjets").strip()
    shutil.copy(campaign.path, "elsewhere.muster")
    type(campaign)("elsewhere.muster")("link --revoke 1")
    with AutoBackup(Game(campaign.path)):
        write_notes(campaign, 1)
    Path("elsewhere.muster").replace(campaign.path)
    campaign(choices(campaign.error("show"))[0])
    assert notes(campaign.path) == 1
    assert browse().get(link).status_code == 403


def test_a_restore_is_no_rollback_even_under_a_running_server(campaign):
    campaign("backup -o early.muster")
    told, game = [], Game(campaign.path)
    with AutoBackup(game, told.append):
        write_notes(campaign, 2)
        game.read()
        campaign("restore early.muster")
        game.read()
        campaign("advance 1")
    assert told == copies(campaign, "later") == []
    assert "is the campaign itself" in campaign.error("restore game.muster")


@pytest.mark.parametrize("again", ["new", "import early.muster", "restore early.muster"])
def test_a_deleted_campaigns_place_may_be_taken(campaign, again):
    campaign("backup -o early.muster")
    write_notes(campaign, 2)
    campaign.path.unlink()
    campaign(again)
    campaign("advance 1")


def test_a_backup_in_the_place_of_one_that_was_played_raises_no_alarm(campaign):
    spare = type(campaign)("spare.muster")
    campaign("backup -o spare.muster")
    spare("note Peek")
    Path("spare.muster").unlink()
    campaign("backup -o spare.muster")
    spare("advance 1")


def test_an_older_copy_may_be_played_under_another_path(campaign):
    shutil.copy(campaign.path, "copy.muster")
    write_notes(campaign, 2)
    type(campaign)("copy.muster")("advance 1")
    campaign("advance 1")


def test_play_may_go_to_another_computer_and_come_back(campaign, browse, monkeypatch, tmp_path):
    link = campaign("link Hotjets").strip()
    put_back = by_rename(campaign.path)
    with monkeypatch.context() as other_computer:
        other_computer.setattr(progress, "folder", lambda: tmp_path / "other")
        write_notes(campaign, 2)
        campaign("link --revoke 1")
    campaign("show")
    put_back()  # One look was enough to learn what happened there.
    assert "had reached 6 commands" in campaign.error("show")
    campaign("restore game.muster")
    assert browse().get(link).status_code == 403


def test_a_crash_between_the_command_and_the_record_raises_no_alarm(campaign, monkeypatch):
    with monkeypatch.context() as crashing:
        crashing.setattr(progress, "_store", lambda *_, **__: sys.exit(9))
        assert campaign.run(["note", "Later note 1"]).exit_code == 9
    campaign("advance 1")
    assert notes(campaign.path) == 1


def test_no_rival_can_commit_while_the_record_is_written(campaign, monkeypatch):
    store, attempts = progress._store, []

    def with_a_rival(*arguments, **options):
        with closing(sqlite3.connect(campaign.path, timeout=0)) as rival:
            with pytest.raises(sqlite3.OperationalError, match="locked") as refused:
                rival.execute("BEGIN EXCLUSIVE")
            attempts.append(refused)
        return store(*arguments, **options)

    monkeypatch.setattr(progress, "_store", with_a_rival)
    campaign("advance 1")
    assert len(attempts) == 1


@pytest.mark.parametrize("content", [None, b"", b"\xff\x00", b"[]", b'{"working":{"\xff":1}}'])
def test_a_missing_or_garbled_record_is_started_again(campaign, content):
    [record] = progress.folder().iterdir()
    record.unlink() if content is None else record.write_bytes(content)
    put_back = by_rename(campaign.path)
    campaign("advance 1")
    put_back()
    assert OLDER in campaign.error("advance 1")


def test_play_goes_on_where_no_record_can_be_made(campaign):
    shutil.rmtree(progress.folder())
    progress.folder().touch()
    assert campaign.run("advance 1").stderr == ""
    assert Game(campaign.path).read().date == 365 * 1105 + 1


def test_a_record_that_cannot_be_changed_warns_and_revives_no_link(campaign, browse, monkeypatch):
    player = browse("Hotjets")
    put_back = by_rename(campaign.path)
    campaign("link --revoke 1")
    put_back()
    monkeypatch.setattr(progress.os, "access", lambda *_: False)  # Modes do not stop root.
    result = campaign.run("advance 1")
    assert result.exit_code == 0
    assert OLDER in result.stderr
    assert player.get("/player").status_code == browse().get(player.link).status_code == 403


def test_open_pages_show_the_warning_and_come_back_after_the_choice(campaign, table):
    referee, player = table.referee(), table.player("Hotjets")
    put_back = by_rename(campaign.path)
    write_notes(campaign, 2)
    expect(referee.get_by_text("Later note 1").first).to_be_visible()
    put_back()
    expect(player.get_by_text("until the referee has sorted out")).to_be_visible()
    expect(referee.get_by_role("heading", name="Play is paused")).to_be_visible()
    expect(referee.locator("#offline")).to_be_hidden()
    referee.get_by_role("button", name="Restore the latest backup").click()
    expect(referee.get_by_text("Restored Spinward")).to_be_visible()
    expect(player.get_by_text("Dan Hotjets").first).to_be_visible()
    assert notes(campaign.path) == 2


def refuse(*_):
    raise PermissionError


@pytest.mark.parametrize("failing", ["writing", "reading", "accepting"])
def test_a_revoked_link_stays_revoked_when_the_record_fails(campaign, browse, monkeypatch, failing):
    player = browse("Hotjets")
    before = campaign.path.read_bytes()
    with monkeypatch.context() as patch:
        if failing == "writing":
            patch.setattr(progress, "replace_patiently", refuse)
        campaign("link --revoke 1")
        campaign.path.write_bytes(before)
        if failing == "reading":
            patch.setattr(progress, "_read", refuse)
        if failing == "accepting":
            patch.setattr(progress, "replace_patiently", refuse)
            campaign("restore game.muster")
            campaign.path.write_bytes(before)
        assert player.get("/player").status_code == browse().get(player.link).status_code == 403


def test_a_record_that_cannot_be_read_for_a_moment_is_not_replaced(campaign, monkeypatch):
    put_back = by_rename(campaign.path)
    write_notes(campaign, 2)
    put_back()
    with monkeypatch.context() as patch:
        patch.setattr(progress, "_read", refuse)
        campaign("link Hotjets")
    assert OLDER in campaign.error("advance 1")


def test_the_referee_is_told_if_a_revocation_cannot_be_remembered(campaign):
    campaign("link Hotjets")
    shutil.rmtree(progress.folder())
    progress.folder().touch()
    assert "would work again if an older" in campaign.run("link --revoke 1").stderr
