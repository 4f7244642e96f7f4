"""Where campaigns and their copies are kept, and how the list tells one from the other."""

import os
import re
import shutil
import stat
import sys
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote

import pytest
from filelock import FileLock
from serving import Server

from muster.app.drafts import Drafts
from muster.app.files.auto_backup import AutoBackup
from muster.app.files.campaign_folder import CampaignFolders
from muster.app.game import Game
from muster.app.seats import links
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.serving.switcher import CampaignSwitcher
from muster.web.site import backing_up, make_site


class Referee:
    """Starts and stops `muster open` in this process, with the default folders."""

    def __init__(self, browse, terminal, home):
        self.browse, self.terminal, self.running = browse, terminal, ExitStack()
        self.local, self.documents = home / "data/Muster/Campaigns", home / "Documents/Muster"

    def start(self, folder=None):
        self.stop()
        home = CampaignSwitcher(CampaignFolders(folder))
        site = make_site(OpenCampaign(Game(home.first)), home)
        self.browser = self.browse(app=self.running.enter_context(backing_up(site)))
        self.first_page = self.browser.get(f"/join/{home.token}").text
        return self.browser

    def stop(self):
        self.running.close()

    def run(self, path, command):
        return self.terminal("-c", path)(command).strip()

    def begin(self, name, folder=None):
        """Make a campaign and open it. Returns its file and a player's link."""
        folders = CampaignFolders(folder)
        folders.remember(path := folders.start(name, ""))
        link = self.run(path, "link --invite Sam")
        self.start(folder)
        return path, link

    def openable(self):
        return [key for key in self.browser.values("/campaigns", "campaign") if "demon" not in key]

    def admits(self, link):
        return self.browse(app=self.browser.app).join(link).status_code == 200

    def note(self, text):
        self.browser.submit("/referee/note", text=text)

    def go_back_to(self, leftover):
        """Agree to the question, if there is one, and return it."""
        led = self.browser.send_form("/campaigns/leftover/restore", leftover=leftover.name)
        if "Restore this backup?" in (question := self.browser.read(led.headers["hx-redirect"])):
            self.browser.submit("/referee/backups/restore", leftover=leftover.name)
        return question

    def bring_back(self):
        was, origin = (self.browser.values("/campaigns", name)[0] for name in ("was", "origin"))
        return self.browser.send_form("/campaigns/bring-back", was=was, origin=origin)


@pytest.fixture
def ref(browse, muster, user_home, monkeypatch):
    monkeypatch.delenv("MUSTER_FOLDER")
    referee = Referee(browse, type(muster), user_home)
    yield referee
    referee.stop()


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".last")


def test_a_new_campaign_is_kept_locally_and_its_copies_in_documents(ref):
    path, _ = ref.begin("Reft")
    copies = ref.documents / "Reft.muster.backups"
    assert (names(ref.local), names(ref.documents)) == (["Reft.muster"], [copies.name])
    page = ref.browser.read("/campaigns")
    assert f"File: {ref.local / 'Reft.muster'}" in page
    assert f"Backups: {copies}" in page
    [listed] = ref.terminal("-c", path).json("restore")
    assert Path(listed["file"]).parent == copies
    for folder in (ref.local, ref.documents):
        assert sys.platform == "win32" or stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_a_campaign_in_documents_goes_on_working_and_can_be_moved_with_its_links(ref):
    path, link = ref.begin("Marches", ref.documents)
    ref.note("Before the upgrade")
    ref.start()
    assert "Before the upgrade" in ref.first_page
    assert f"File: {path}" in ref.browser.read("/campaigns")
    assert ref.browser.send_form("/campaigns/start", name="marches").status_code == 422
    copies = ref.browser.values("/referee/backups", "copy")
    assert sorted(copies) == names(ref.documents / "Marches.muster.backups")
    ref.stop()
    path.rename(ref.local / path.name)
    assert ref.start().values("/referee/backups", "copy") == copies
    assert ref.admits(link)


def test_different_campaigns_of_one_name_in_the_two_folders_both_open(ref):
    ref.begin("Marches")
    ref.run(ref.documents / "Marches.muster", "new --date 200-1110")
    for key, date in zip(ref.openable(), ("001-1105", "200-1110"), strict=True):
        ref.browser.submit("/campaigns/open", campaign=key)
        assert date in ref.browser.read("/referee")


def test_a_chosen_folder_holds_its_own_copies_and_is_the_only_one_listed(ref):
    ref.begin("Marches", ref.documents)
    ref.begin("Reft", Path("chosen"))
    assert ref.openable() == ["Reft.muster"]
    assert names(Path("chosen")) == ["Reft.muster", "Reft.muster.backups"]


def test_the_live_key_stays_out_of_documents_and_a_stale_one_is_removed(ref, user_home):
    ref.begin("Marches", ref.documents)
    ref.stop()
    for stale in (".open.html", ".lock"):
        (ref.documents / stale).write_text("left by an earlier Muster")
    server = Server()
    try:
        key = server.link.encode()
        holders = [p for p in user_home.rglob("*") if p.is_file() and key in p.read_bytes()]
    finally:
        server.stop()
    assert [path.is_relative_to(user_home / "data") for path in holders] == [True]
    assert names(ref.documents) == ["Marches.muster", "Marches.muster.backups"]


def test_the_page_of_an_earlier_muster_that_is_running_is_left_alone(ref):
    ref.begin("Marches", ref.documents)
    (page := ref.documents / ".open.html").write_text("in use")
    with FileLock(ref.documents / ".lock"):
        Server().stop()
    assert page.exists()


def test_the_list_says_how_to_add_a_campaign_from_elsewhere_with_its_links(ref, tmp_path):
    path = tmp_path / "ustral.muster"
    ref.run(path, "new --name 'The Ustral Run'")
    link = ref.run(path, "link --invite Sam")
    assert f"move its file into {ref.local} and reload" in ref.start().read("/campaigns")
    shutil.move(path, ref.local)
    assert "players know it as The Ustral Run" in ref.browser.read("/campaigns")
    ref.browser.send_form("/campaigns/open", campaign=path.name)
    assert ref.admits(link)


LEFTOVERS = [
    "Marches.format-1",
    "Marches.format-2-2",
    "Marches (Tom's conflicted copy 2026-05-01)",
    "Marches-DESKTOP-4F2",
    "Kopie",
]


def with_leftover(ref, stem):
    """The leftover admits a link that has since been replaced, and each file has its own note."""
    path, old_link = ref.begin("Marches", ref.documents)
    leftover = Path(shutil.copy(path, path.with_name(f"{stem}.muster")))
    ref.run(leftover, "note 'Played elsewhere'")
    new_link = ref.run(path, "link --renew 1")
    ref.note("Played here")
    ref.start()
    return leftover, old_link, new_link


@pytest.mark.parametrize("stem", LEFTOVERS)
def test_a_leftover_copy_is_listed_under_its_campaign_and_never_opened(ref, stem):
    leftover, old_link, _ = with_leftover(ref, stem)
    assert ref.openable() == ["Marches.muster"]
    page = ref.browser.read("/campaigns")
    kind = "Copy from before an upgrade" if ".format-" in stem else "Leftover copy"
    assert f"{kind}: {leftover.name}" in page
    assert "has 1 action missing from Marches" in page
    assert ref.browser.send_form("/campaigns/open", campaign=leftover.name).status_code == 422
    assert not ref.admits(old_link)


@pytest.mark.parametrize("stem", LEFTOVERS[1:3])
@pytest.mark.parametrize("fate", [Path.unlink, lambda path: path.write_bytes(b"ruined")])
def test_a_leftover_does_not_take_the_place_of_a_lost_campaign(ref, stem, fate):
    leftover, old_link, _ = with_leftover(ref, stem)
    ref.stop()
    fate(ref.documents / "Marches.muster")
    ref.start()
    assert leftover.name not in ref.openable()
    ref.go_back_to(leftover)
    assert "Played elsewhere" in ref.browser.read("/referee")
    assert ref.openable() == ["Marches.muster"]
    assert not ref.admits(old_link)


def test_a_leftover_served_from_the_terminal_admits_no_revoked_link(ref):
    path, revoked = ref.begin("Marches", ref.documents)
    working = ref.run(path, "link --invite Kim")
    leftover = shutil.copy(path, path.with_name("Marches.format-2.muster"))
    ref.run(path, "link --revoke 1")
    Server(leftover).stop()
    site = make_site(OpenCampaign(Game(leftover)))
    assert [ref.browse(app=site).get(link).status_code for link in (revoked, working)] == [403, 200]


def test_a_leftover_shows_a_link_that_was_revoked_elsewhere_as_revoked(ref):
    path, revoked = ref.begin("Marches", ref.documents)
    assert ref.admits(revoked)
    ref.run(path, "link --invite Kim")
    leftover = Path(shutil.copy(path, path.with_name("Kopie.muster")))
    ref.run(path, "link --revoke 1")
    ref.start()  # This replaces the referee's link, which does not sign the referee out.

    def states():
        return [row["state"] for row in ref.terminal("-c", leftover).json("link --list")]

    assert states() == ["revoked", "open", "open"]
    with Game(leftover).command("link") as play:
        [extra] = links.extra_links_for_players(play)
    assert links.seat_at(Game(leftover), extra).label == "Kim"
    assert links.seat_at(Game(leftover), ref.run(leftover, "link --renew 1")).label == "Sam"
    assert states() == ["open", "open", "open"]


def test_a_served_copy_learns_at_its_next_check_of_a_link_revoked_in_another_file(ref):
    path, link = ref.begin("Marches", ref.documents)
    served = Game(Path(shutil.copy(path, path.with_name("Kopie.muster"))))
    with AutoBackup(served) as backup:
        assert links.seat_at(served, link)
        ref.run(path, "link --revoke 1")
        backup.check()
        assert not links.seat_at(served, link)


def test_a_leftover_puts_right_a_campaign_that_a_sync_program_has_rolled_back(ref):
    path, _ = ref.begin("Marches", ref.documents)
    older = path.read_bytes()
    ref.note("The later play")
    ref.stop()
    leftover = path.rename(path.with_name("Marches (conflicted copy).muster"))
    path.write_bytes(older)
    ref.start()
    assert "has 1 action missing from Marches" in ref.browser.read("/campaigns")
    ref.go_back_to(leftover)
    assert "The later play" in ref.browser.read("/referee")


@pytest.mark.parametrize("has_copies", [True, False])
def test_a_second_file_that_was_played_on_its_own_is_a_campaign(ref, has_copies):
    second, revoked, _ = with_leftover(ref, "Tuesday group")
    if has_copies:
        (copies := Path(f"{second}.backups")).mkdir()
        shutil.copy(second, copies / "2026-05-01_200000Z_001-1105.muster")
    else:
        CampaignFolders().remember(second)
    ref.start()
    assert ref.openable() == ["Marches.muster", "Tuesday group.muster"]
    opened = ref.browser.send_form("/campaigns/open", campaign=second.name)
    assert opened.headers["hx-redirect"] == "/referee"
    assert "Played elsewhere" in ref.browser.read("/referee")
    assert not ref.admits(revoked)


@pytest.mark.parametrize("diverged", [True, False])
def test_an_old_name_that_comes_back_warns_and_admits_no_revoked_link(ref, diverged):
    path, link = ref.begin("Fresh")
    ref.stop()
    stale = shutil.copy(path, "aside")
    if diverged:
        ref.run(stale, "note Earlier")
    renamed = path.rename(path.with_name("Renamed.muster"))
    ref.run(renamed, "link --renew 1")
    ref.run(renamed, "note Later")
    shutil.copy(stale, path)
    ref.start()
    assert "Renamed.muster has later play: 1 action" in ref.first_page
    opened = ref.browser.send_form("/campaigns/open", campaign=path.name)
    assert "Renamed.muster has later play" in ref.browser.read(opened.headers["hx-redirect"])
    assert not ref.admits(link)


def test_the_play_of_a_file_that_goes_missing_while_it_is_open_is_kept(ref):
    path, _ = ref.begin("Marches")
    ref.note("The last thing said")
    path.unlink()
    ref.start()
    ref.bring_back()
    assert "The last thing said" in ref.browser.read("/referee")


def test_a_campaign_that_an_earlier_muster_brought_in_is_no_leftover(ref):
    path, _ = ref.begin("Marches", ref.documents)
    ref.run(what_if := path.with_name("What If.muster"), ["import", path])
    (copies := Path(f"{what_if}.backups")).mkdir()
    shutil.copy(what_if, copies / "2026-05-01_200000Z_001-1105.muster")
    link = ref.run(what_if, "link --invite Kim")
    assert ref.openable() == ["Marches.muster", "What If.muster"]
    ref.browser.submit("/campaigns/open", campaign="What If.muster")
    assert ref.admits(link)
    backup = ref.browser.get("/referee/backups/download")
    assert "What If" in unquote(backup.headers["content-disposition"])
    asked = ref.browser.send_form("/referee/backups/upload", files={"file": ("a", backup.content)})
    question = ref.browser.read(asked.headers["hx-redirect"])
    assert "It would replace <b>What If</b>" in question
    assert "holds <b>Marches" not in question
    upgraded = shutil.copy(what_if, path.with_name("What If.format-2.muster"))
    assert [each.leftovers for each in CampaignFolders().campaigns() if each.path == what_if] == [
        [upgraded]
    ]


def test_going_back_to_a_leftover_keeps_what_it_replaces_and_the_present_links(ref):
    leftover, old_link, new_link = with_leftover(ref, "Marches (1)")
    assert "Restoring would lose 1 action" in ref.go_back_to(leftover)
    page = ref.browser.read("/referee")
    assert ("Played elsewhere" in page, "Played here" in page) == (True, False)
    assert (ref.admits(old_link), ref.admits(new_link)) == (False, True)
    [kept] = ref.documents.glob("Marches.muster.backups/*replaced.muster")
    assert b"Played here" in Game(kept).export()


@pytest.mark.parametrize("stem", ["Marches (1)", "Other Road"], ids=["a new name", "its own name"])
def test_a_leftover_becomes_a_new_campaign_that_no_link_opens(ref, stem):
    leftover, *links = with_leftover(ref, stem)
    refused = ref.browser.send_form("/campaigns/leftover/start", copy=leftover.name, name="")
    assert (refused.status_code, refused.headers["muster-field"]) == (422, "name")
    ref.browser.submit("/campaigns/leftover/start", copy=leftover.name, name="Other Road")
    assert "Played elsewhere" in ref.browser.read("/referee")
    assert ref.openable() == ["Marches.muster", "Other Road.muster"]
    assert not any(map(ref.admits, links))


@pytest.mark.parametrize("name_is_reused", [False, True])
def test_a_deleted_campaign_is_brought_back_from_its_latest_copy(ref, name_is_reused):
    path, link = ref.begin("Marches")
    ref.note("The last thing said")
    ref.stop()
    path.unlink()
    ref.start()
    if name_is_reused:
        ref.browser.submit("/campaigns/start", name="Marches")
    assert "Campaigns whose files are missing" in ref.browser.read("/campaigns")
    assert ref.bring_back().status_code == 200
    assert "The last thing said" in ref.browser.read("/referee")
    assert len(ref.browser.values("/referee/backups", "copy")) >= 2
    assert "are missing" not in ref.browser.read("/campaigns")
    assert len(ref.openable()) == 1 + name_is_reused
    assert not ref.admits(link)


def test_the_browser_counts_lost_play_in_actions(ref):
    path, _ = ref.begin("Marches")
    ref.stop()
    ref.run(path, "note 'In no copy'")
    path.unlink()
    ref.start()
    assert "had reached 2 actions" in ref.browser.read(ref.bring_back().headers["hx-redirect"])


def test_a_renamed_campaign_keeps_its_links_and_its_dated_copies(ref):
    path, _ = ref.begin("Marches")
    ref.note("The last thing said")
    ref.start()
    link = ref.run(path, "link --renew 1")
    ref.stop()
    copies = names(old := ref.documents / "Marches.muster.backups")
    renamed = path.rename(path.with_name("Marches 1105.muster"))
    assert str(old) in ref.terminal("-c", renamed).run("restore").stderr
    assert str(old) in ref.start().read("/campaigns")
    ref.browser.submit("/campaigns/open", campaign="Marches 1105.muster")
    assert sorted(ref.browser.values("/referee/backups", "copy")) == copies
    assert not old.exists()
    assert ref.admits(link)


@pytest.mark.parametrize("address", ["/referee/backups/download", "/referee/paper/export"])
def test_a_backup_brought_in_under_another_name_is_another_campaign(ref, address):
    original, _ = ref.begin("Spinward Run")
    ref.note("Shared history")
    owner, before = ref.browser, Game(original).export()
    files = {"file": ("given", owner.get(address).content)}
    owner.submit("/campaigns/upload", files=files, name="What If")
    assert "Shared history" in owner.read("/referee")
    what_if = ref.local / "What If.muster"
    ref.run(what_if, "undo")
    page = ref.browse(app=owner.app).join(ref.run(what_if, "link --invite Kim")).text
    assert ("What If" in page, "Spinward Run" in page) == (True, False)
    backup = owner.get("/referee/backups/download")
    assert re.search(r"''What If [\d-]+\.muster$", unquote(backup.headers["content-disposition"]))
    owner.submit("/campaigns/open", campaign=original.name)
    asked = owner.send_form("/referee/backups/upload", files={"file": ("given", backup.content)})
    assert "That is a different campaign" in owner.read(asked.headers["hx-redirect"])
    assert Game(original).export() == before


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems allow no such name")
def test_names_that_are_not_utf8_give_no_server_error(ref):
    folder = Path(os.fsdecode(b"caf\xe9"))
    path, _ = ref.begin("Reft", folder)
    odd = folder / os.fsdecode(b"Zo\xeb.muster")
    ref.run(odd, "new --name Zoe --date 200-1110")
    (folder / os.fsdecode(b"\xff.muster")).write_text("not a campaign")
    assert "caf?" in ref.browser.read("/referee/backups")
    ref.browser.submit("/campaigns/open", campaign=ref.openable()[1])
    ref.start(folder)
    assert "200-1110" in ref.first_page
    refused = ref.browser.send_form("/campaigns/start", name="Zo")
    assert (refused.status_code, "already have" in refused.text) == (422, True)
    copy = ref.browser.values("/referee/backups", "copy")[0]
    ref.browser.submit("/referee/backups/restore", copy=copy)
    assert "Restored Zoe" in ref.browser.read("/referee/backups?restored=yes")
    assert "Reft" in ref.run(path, "export")


def with_what_if(ref, name="What If", opened=True):
    """A pair with one identity, as 0.2.0 imported them. Only the second is played afterwards."""
    path, _ = ref.begin("Marches", ref.documents)
    ref.note("Shared history")
    ref.stop()
    ref.run(what_if := path.with_name(f"{name}.muster"), ["import", path])
    ref.run(what_if, "note 'Another road'")
    if opened:
        with AutoBackup(Game(what_if)):
            ref.run(what_if, "link --invite Kim")
    return path, what_if


def test_an_imported_twin_that_was_played_only_in_the_terminal_is_listed(ref):
    with_what_if(ref, opened=False)
    ref.start()
    assert ref.openable() == ["Marches.muster", "What If.muster"]


def test_an_imported_twin_is_not_taken_for_later_play(ref):
    path, _ = with_what_if(ref)
    assert CampaignFolders().later_play(path) == []


def test_a_deleted_original_is_not_taken_to_have_been_renamed_as_its_twin(ref):
    path, _ = with_what_if(ref)
    path.unlink()
    found = [(each.path.stem, each.gone) for each in CampaignFolders().campaigns()]
    assert found == [("Marches", True), ("What If", False)]


@pytest.mark.parametrize("which", [0, 1])
def test_either_twin_may_be_renamed(ref, which):
    paths = list(with_what_if(ref, "Marches again"))
    old = paths[which]
    paths[which] = old.rename(old.with_name("Marches again 2.muster"))
    found = {each.path: each.strays for each in CampaignFolders().campaigns()}
    assert set(found) == set(paths)
    assert {copy.path.parent.name for copy in found[paths[which]]} == {f"{old.name}.backups"}


@pytest.mark.parametrize("command", ["backup", "export"])
def test_restoring_a_twins_backup_gives_a_warning_and_ones_own_does_not(ref, tmp_path, command):
    path, what_if = with_what_if(ref)
    ref.run(path, "note 'The main road'")
    ref.run(path, [command, "-o", ours := tmp_path / "ours"])
    ref.run(what_if, [command, "-o", theirs := tmp_path / "theirs"])
    ref.start()

    def question(file):
        sent = {"file": ("a", file.read_bytes())}
        asked = ref.browser.send_form("/referee/backups/upload", files=sent)
        return ref.browser.read(asked.headers["hx-redirect"])

    assert "a backup of What If, not of Marches" in question(theirs)
    assert "different campaign" not in question(ours)
    said = ref.terminal("-c", what_if).run(["restore", ours]).stderr
    assert "a backup of Marches, not of What If" in said


def test_twins_do_not_share_unsaved_edits(ref):
    original, twin = (Drafts(Game(path)) for path in with_what_if(ref))
    original.set_field("world/Regina", "text", "Hours of work", ())
    assert twin["world/Regina"] == {}
    twin.discard("world/Regina")
    assert original["world/Regina"] == {"text": "Hours of work"}


def test_an_old_copy_from_before_any_link_is_not_taken_for_a_twin(ref):
    path = CampaignFolders().start("Marches", "")
    old = shutil.copy(path, path.with_name("Kopie.muster"))
    ref.run(path, "note Later")
    assert [each.leftovers for each in CampaignFolders().campaigns()] == [[old]]


def test_the_list_gives_the_date_after_undo_and_redo_and_the_day_last_played(ref):
    path, _ = ref.begin("Reft")
    began = datetime.now().date()
    for command, expected in (
        ("note Arrived", "001-1105"),
        ("advance 7", "008-1105"),
        ("advance 30", "038-1105"),
        ("undo", "008-1105"),
        ("redo", "038-1105"),
        ("note Left", "038-1105"),
    ):
        ref.run(path, command)
        page = ref.browser.read("/campaigns")
        [(shown, day)] = re.findall(r"([\d-]+) · last played on ([\d-]+)", page)
        assert shown == expected
        assert began <= datetime.fromisoformat(day).date() <= datetime.now().date()
