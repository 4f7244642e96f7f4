"""`backup`, `restore`, and `import` of a backup."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from campaign_files import PAGE, rewrite, sql

from muster.app.files import backups
from muster.app.game import Game
from muster.app.seats import enlistment, links


def token(referee, words):
    return referee(f"link {words}").strip().removeprefix("/join/")


def opens(referee, token):
    seat = links.seat_for(Game(referee.path), token)
    return seat and seat.label


def start_a_character(referee, link):
    game = Game(referee.path)
    seat = links.seat_for(game, link)
    with game.command("enlist") as play:
        enlistment.start(play, seat)


def attempts(path):
    return sql(path, "SELECT * FROM attempts")


def test_a_backup_is_the_whole_campaign(referee, campaign_at):
    sam = token(referee, "--invite Sam")
    start_a_character(referee, sam)
    before = referee.path.read_bytes()
    referee("backup -o copy.muster")
    copy = campaign_at("copy.muster")
    assert copy("export") == referee("export")
    assert opens(copy, sam) == "Sam"
    assert attempts(copy.path) == attempts(referee.path) != []
    assert referee.path.read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="Needs POSIX modes")
def test_copies_of_a_private_campaign_are_private(referee):
    referee.path.chmod(0o600)
    referee("backup -o copy.muster")
    [restored] = referee.json("restore copy.muster")
    for file in ("copy.muster", restored["kept"], referee.path):
        assert Path(file).stat().st_mode & 0o777 == 0o600


def test_a_backup_replaces_only_an_earlier_one_and_only_with_a_sound_one(referee, campaign_at):
    referee("backup -o copy.muster")
    referee("pay 1 --who Dan")
    campaign_at("other.muster")("new")
    referee.refuses("backup -o copy.muster", "already exists. Add --force")
    referee.refuses("backup -o game.muster --force", "the campaign itself")
    referee.refuses("backup -o other.muster --force", "would lose what is in it")
    campaign_at("copy.muster").refuses("backup -o game.muster --force", "would lose what")
    referee.refuses("backup -o nowhere/copy.muster", "nowhere.copy.muster: No such file")
    referee("backup -o copy.muster --force")
    assert campaign_at("copy.muster").sheet("Dan")["cash"] == 20_001
    rewrite(referee.path, lambda whole: whole.replace(b"20000", b"90000"))
    referee.refuses("backup -o copy.muster --force", "game.muster is damaged")


def test_a_restore_keeps_a_backup_of_what_it_replaced(referee):
    referee("backup -o copy.muster")
    then, backup = referee("export"), Path("copy.muster").read_bytes()
    referee("advance 30")
    later = referee("export")
    assert referee.run("restore").stderr.startswith("There are no backups")
    said = referee("restore copy.muster")
    assert said.startswith("Restored game on 001-1105, with 4 characters.")
    assert referee("export") == then
    assert Path("copy.muster").read_bytes() == backup
    [kept] = referee.json("restore")
    assert (kept["date"], kept["commands"]) == ("031-1105", 3)
    assert kept["file"] in said
    assert f"031-1105, 3 commands, saved before a restore\n  {kept['file']}" in referee("restore")
    referee(["restore", kept["file"]])
    assert referee("export") == later
    assert not Path("game.muster-journal").exists()


def test_a_restore_keeps_the_current_links_and_revives_no_revoked_one(referee):
    game = Game(referee.path)
    dan, kim, teller = (token(referee, name) for name in ("Dan", "Kim", "Teller"))
    sessions = {link: links.sign_in(game, link)[1] for link in (dan, kim, teller)}
    referee("backup -o copy.muster")
    referee("link --revoke 1")
    renewed, later = token(referee, "--renew 2"), token(referee, "--referee")
    sessions[later] = links.sign_in(game, later)[1]
    assert referee.run("restore copy.muster").stderr == ""
    opened = [opens(referee, link) for link in (dan, kim, teller, renewed, later)]
    assert opened == [None, None, "Teller", "Kim Peterson", "Referee"]
    signed_in = [bool(links.seat_of(game, session)) for session in sessions.values()]
    assert signed_in == [False, False, True, True]


def test_half_made_characters_are_restored_too(referee):
    sam = token(referee, "--invite Sam")
    start_a_character(referee, sam)
    referee("backup -o copy.muster")
    una = token(referee, "--invite Una")
    start_a_character(referee, una)
    sql(referee.path, "UPDATE seats SET character = 'made since'")
    referee("restore copy.muster")
    assert attempts(referee.path) == attempts("copy.muster")
    start_a_character(referee, una)
    assert [row[0] for row in attempts(referee.path)] == [1, 2]


def test_a_restore_never_confuses_two_links_that_have_the_same_number(referee, campaign_at):
    twin = campaign_at("twin.muster")
    twin("import -", referee("export"))
    theirs, ours = token(twin, "--referee"), token(referee, "Dan")
    kim = token(referee, "Kim")
    assert "Revoked 1 link that only the backup had" in referee.run("restore twin.muster").stderr
    assert opens(referee, theirs) is None
    assert not links.seat_for(Game(referee.path), ours).referee
    assert (opens(referee, ours), opens(referee, kim)) == ("Dan Hotjets", "Kim Peterson")


def spoil_page(name):
    def spoil(path):
        [(root,)] = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
        rewrite(path, lambda b: b[: (root - 1) * PAGE] + b"\xff" * PAGE + b[root * PAGE :])

    return spoil


DAMAGE = {
    "missing": Path.unlink,
    "empty": lambda path: path.write_bytes(b""),
    "no header": lambda path: rewrite(path, lambda b: bytes(100) + b[100:]),
    "cut inside its header": lambda path: rewrite(path, lambda b: b[:50]),
    "a hole from its header on": lambda path: rewrite(
        path, lambda b: b[:50] + bytes(450) + b[500:]
    ),
    "no schema": lambda path: rewrite(path, lambda b: b[:100] + bytes(3000) + b[3100:]),
    "garbled schema": lambda path: rewrite(path, lambda b: b.replace(b"CREATE", b"CR\xffATE")),
    "cut in half": lambda path: rewrite(path, lambda b: b[: len(b) // 2]),
    "no seats": spoil_page("seats"),
    "no log": spoil_page("log"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_ruined_file_is_kept_and_replaced_and_every_link_is_revoked(referee, damage):
    dan, export = token(referee, "Dan"), referee("export")
    session = links.sign_in(Game(referee.path), dan)[1]
    referee("backup -o copy.muster")
    DAMAGE[damage](referee.path)
    ruin = referee.path.exists() and referee.path.read_bytes()
    assert "Every sign-in link has been revoked" in referee.run("restore copy.muster").stderr
    assert referee("export") == export
    assert (opens(referee, dan), links.seat_of(Game(referee.path), session)) == (None, None)
    # SQLite's copy has a header of its own, and is filled out to a whole page.
    kept = [Path(each["file"]).read_bytes()[100:].rstrip(b"\0") for each in referee.json("restore")]
    assert kept == ([] if damage == "missing" else [ruin[100:].rstrip(b"\0")])


def test_a_file_that_has_lost_musters_mark_can_be_rescued_and_restored(referee):
    dan, export = token(referee, "Dan"), referee("export")
    rewrite(referee.path, lambda whole: whole[:56] + bytes(16) + whole[72:])
    referee.refuses("show", "badly damaged.*`restore`")
    referee("restore -", referee("export --rescue"))
    assert (referee("export"), opens(referee, dan)) == (export, "Dan Hotjets")


def test_damage_to_the_log_alone_costs_no_link(referee):
    dan, kim = token(referee, "Dan"), token(referee, "Kim")
    referee("backup -o copy.muster")
    referee("link --revoke 2")
    rewrite(referee.path, lambda whole: whole.replace(b"20000", b"90000"))
    referee.refuses("show", "damaged.*`restore`")
    referee("restore copy.muster")
    assert referee.sheet("Dan")["cash"] == 20_000
    assert (opens(referee, dan), opens(referee, kim)) == ("Dan Hotjets", None)
    assert referee.json("restore")[0]["commands"] is None


@pytest.mark.parametrize("damage", [None, "missing", "empty", "no header", "copied over"])
def test_a_journal_left_behind_is_never_played_into_the_restored_file(referee, damage):
    referee("backup -o copy.muster")
    export = referee("export")
    for _ in range(12):
        referee(["pay", 1, "--who", "Dan", "--note", "x" * 450])
    with closing(sqlite3.connect(referee.path, isolation_level=None)) as db:
        db.executescript("PRAGMA synchronous = OFF; BEGIN; UPDATE log SET checksum = 0")
        journal = Path("game.muster-journal").read_bytes()
    if damage == "copied over":
        shutil.copy("copy.muster", referee.path)
    elif damage:
        DAMAGE[damage](referee.path)
    Path("game.muster-journal").write_bytes(journal)
    referee("restore copy.muster")
    assert referee("export") == export
    assert not Path("game.muster-journal").exists()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (Path.unlink, "No such file"),
        (DAMAGE["empty"], "not a Muster backup or export"),
        (DAMAGE["no header"], "not a Muster backup or export"),
        (DAMAGE["cut in half"], "is damaged"),
        (lambda path: rewrite(path, lambda b: b.replace(b"20000", b"90000")), "is damaged"),
        (lambda path: sql(path, "INSERT INTO attempts VALUES (1, 1, '{')"), "is damaged"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "is damaged"),
        (lambda path: (path.unlink(), sql(path, "CREATE TABLE log (x)")), "not a Muster campaign"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Muster"),
    ],
)
def test_a_faulty_backup_changes_nothing(referee, campaign_at, spoil, message):
    referee("link --invite Sam")
    referee("backup -o copy.muster")
    spoil(Path("copy.muster"))
    referee.refuses("restore copy.muster", f"copy.muster.*{message}")
    campaign_at("new.muster").refuses("import copy.muster", f"copy.muster.*{message}")


def test_a_restore_replaces_only_a_campaign_that_this_version_can_read(referee, campaign_at):
    referee("backup -o copy.muster")
    referee("export -o game.jsonl")
    sql("bank.db", "CREATE TABLE accounts (number)")
    Path("folder").mkdir()
    campaign_at("bank.db").refuses("restore copy.muster", "not a Muster campaign")
    campaign_at("game.jsonl").refuses("restore copy.muster", "is an export")
    campaign_at("folder").refuses("restore copy.muster", "is a folder")
    campaign_at("nowhere/game").refuses("restore copy.muster", "no folder nowhere")
    referee.refuses("restore game.muster", "the campaign itself")
    sql(referee.path, "PRAGMA user_version = 99")
    referee.refuses("restore copy.muster", "newer Muster")


def test_a_backup_of_another_campaign_is_noticed_and_lets_nobody_in(referee, campaign_at):
    other = campaign_at("other.muster")
    other("new --name game")
    theirs, ours = token(other, "--referee"), token(referee, "--referee")
    said = referee.run("restore other.muster").stderr
    assert "a different campaign" in said
    assert "Every sign-in link has been revoked" in said
    assert (opens(referee, theirs), opens(referee, ours)) == (None, None)
    assert "belongs to another campaign" in referee.json("restore")[0]["remark"]


@pytest.mark.parametrize("command", ["import copy.muster", "import -", "restore copy.muster"])
def test_a_backup_that_becomes_a_new_campaign_lets_nobody_in(referee, campaign_at, command):
    sam = token(referee, "--invite Sam")
    start_a_character(referee, sam)
    referee("backup -o copy.muster")
    new = campaign_at("new.muster")
    said = new.run(command, Path("copy.muster").read_bytes()).stderr
    assert "Every sign-in link has been revoked" in said
    assert (new("export"), opens(new, sam)) == (referee("export"), None)
    assert attempts(new.path) == attempts(referee.path)
    assert opens(new, token(new, "--renew 1")) == "Sam"
    new.refuses("import copy.muster", "already exists")


def test_an_export_can_be_restored(referee):
    dan, export = token(referee, "Dan"), referee("export")
    Path("game.jsonl").write_text(export, encoding="utf-16")
    referee("advance 3")
    assert "no half-made characters" in referee.run("restore game.jsonl").stderr
    assert (referee("export"), opens(referee, dan)) == (export, "Dan Hotjets")


def test_restoring_an_export_keeps_every_readable_half_made_character(referee):
    for player in ("Sam", "Lee"):
        start_a_character(referee, token(referee, f"--invite {player}"))
    sams, _ = attempts(referee.path)
    sql(referee.path, "UPDATE attempts SET attempt = '{' WHERE seat = 2")
    referee("restore -", referee("export --rescue"))
    assert attempts(referee.path) == [sams]


def test_serving_an_export_says_what_it_is(referee, campaign_at):
    referee("export -o game.jsonl")
    campaign_at("game.jsonl").refuses("serve --port 0", "is an export.*import game.jsonl")


def test_a_format_1_backup_is_restored_whole(referee, campaign_at):
    released = Path(__file__).parents[2] / "fixtures" / "format-1.sqlite"
    old = campaign_at(shutil.copy(released, "old.muster"))
    referee("restore old.muster")
    assert (referee("export"), attempts(referee.path)) == (old("export"), attempts(old.path))
    assert old.path.read_bytes() == released.read_bytes()


def test_a_flipped_bit_anywhere_can_be_restored_over(referee):
    referee("link Dan")
    referee("backup -o copy.muster")
    whole, export = referee.path.read_bytes(), Game(referee.path).export()
    # Bytes 18 and 60 to 63 would make it read-only or newer, and so refused.
    places = [16, *range(19, 60, 2), 69, *range(100, 116, 2), *range(PAGE + 3, len(whole), PAGE)]
    for at in places:
        referee.path.write_bytes(whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :])
        with backups.opened(Path("copy.muster"), "copy", print) as backup:
            backups.restore(referee.path, backup)
        assert Game(referee.path).export() == export, f"byte {at}"
