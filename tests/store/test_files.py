"""Whatever is wrong with a file, the error is clear and nothing is changed or created."""

import json
import os
import re
from pathlib import Path

import pytest
from campaign_files import PAGE, rewrite, sql

from muster.app.game import Game
from muster.rules.errors import MusterError


def foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE log (number)")


def folder(path):
    path.unlink()
    path.mkdir()


FAULTS = {
    "missing": (Path.unlink, "does not exist"),
    "folder": (folder, "is a folder"),
    "empty": (lambda path: path.write_bytes(b""), "is empty"),
    "text": (lambda path: path.write_text("Cy Orr 777777\n" * 50), "not a Muster campaign"),
    "another program's": (foreign, "not a Muster campaign"),
    "newer": (lambda path: sql(path, "PRAGMA user_version = 99"), "format 99.*Upgrade"),
    "cut in half": (lambda path: rewrite(path, lambda b: b[: len(b) // 2]), "damaged"),
    "cut to its header": (lambda path: rewrite(path, lambda b: b[:100]), "damaged"),
    "changed digit": (
        lambda path: rewrite(path, lambda b: b.replace(b"20000", b"90000")),
        "damaged",
    ),
    "lost entry": (lambda path: sql(path, "DELETE FROM log WHERE number = 1"), "damaged"),
    "no entries": (lambda path: sql(path, "DELETE FROM log"), "damaged"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_file_is_refused_and_left_alone(referee, fault):
    spoil, message = FAULTS[fault]
    spoil(referee.path)
    for command in ("show", "task 7 --who Dan", "undo", "export -o out.jsonl"):
        referee.refuses(command, f"game.muster .*{message}.*Nothing was changed")


def test_a_flipped_bit_is_reported_or_harmless_and_never_loses_play(referee):
    for _ in range(3):
        referee("edit Dan age=31")
        referee("undo")
    whole, export = referee.path.read_bytes(), Game(referee.path).export()
    # Each page begins with the count and the places of its rows, which no checksum covers.
    places = [at for at in range(len(whole)) if at % PAGE < 16 or at < 116 or at % 211 == 0]
    refused = 0
    for at in places:
        referee.path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        try:
            # The heading may differ: one bit turns the number of the format into an older one.
            entries = Game(referee.path).export().splitlines()[1:]
            assert entries == export.splitlines()[1:], f"byte {at}"
        except MusterError:
            refused += 1
    assert 0 < refused < len(places)


def test_a_save_is_flushed_past_the_disks_own_cache(referee):
    """Only macOS tells the two kinds of flush apart, so it is the setting that is tested."""
    with Game(referee.path).command("pay") as play:
        assert play.db.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert play.db.execute("PRAGMA synchronous").fetchone()[0] >= 2


def test_a_read_only_file_can_be_read_but_not_changed(referee):
    referee.path.chmod(0o444)
    assert referee.sheet("Dan")["cash"] == 20_000
    referee.refuses("pay 5 --who Dan", "read-only")
    referee.refuses("undo", "read-only")
    referee.path.chmod(0o644)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="Folders cannot be locked")
def test_a_read_only_folder_is_reported(referee, campaign_at):
    Path().chmod(0o555)
    try:
        referee.refuses("pay 5 --who Dan", "folder")
        campaign_at("other.muster").refuses("new", "folder")
    finally:
        Path().chmod(0o755)


def test_nothing_overwrites_a_campaign(referee, campaign_at):
    campaign_at("other.muster")("new")
    referee.refuses("new", "already exists")
    referee.refuses("import -", "already exists", referee("export"))
    referee.refuses("export -o game.muster --force", "is a campaign")
    referee.refuses("export -o other.muster --force", "is a campaign")


def test_new_needs_a_place_for_the_file(muster, campaign_at):
    campaign_at("nowhere/game.muster").refuses("new", "no folder nowhere")
    campaign_at(".").refuses("new", "is a folder")
    Path("game.muster-journal").write_text("left behind")
    campaign_at("game.muster").refuses("new", "-journal")
    assert "needs a campaign" in muster.error("new")


@pytest.mark.parametrize(
    "name",
    [
        *("my game", "100% real%20one", "a#b", "Zoë's Жизнь"),
        pytest.param(
            "what?mode=ro", marks=pytest.mark.skipif(os.name == "nt", reason="Not a Windows name")
        ),
    ],
)
def test_any_path_works_and_the_campaign_is_a_single_file(campaign_at, name):
    Path(name).mkdir()
    referee = campaign_at(Path(name, name))
    referee("new")
    assert referee.json("advance 1")[0]["date"] == "002-1105"
    assert len(list(Path().rglob("*"))) == 2


def test_the_campaign_can_be_named_by_the_environment(referee, muster, monkeypatch):
    monkeypatch.setenv("MUSTER_CAMPAIGN", "game.muster")
    assert muster.json("show Dan")[0]["upp"] == "797A86"


def test_a_damaged_export_creates_nothing(referee, campaign_at):
    referee("pay 500 --who Dan")
    export = referee("export")
    heading, new, add, pay = export.splitlines(keepends=True)
    unchecked = '{"muster_campaign":1,"entries":%d}\n'
    for text, message in [
        ("", "not a Muster backup or export"),
        (referee("show"), "not a Muster backup or export"),
        (new + add + pay, "not a Muster backup or export"),
        (heading + new + add, "cut short"),
        (export[:-20], "Line 4 .* damaged"),
        (heading + new + pay, "Line 3 .* should be entry 2"),
        (export + pay, "Line 5"),
        (export.replace("20500", "90500"), "changed since it was written"),
        (export.replace("paid/1", "paid/9"), "Line 4 .* damaged"),
        (export.replace('"muster_campaign":', '"muster_campaign":9'), "newer Muster"),
        (unchecked % 0, "do not add up"),
        (unchecked % 2 + new + pay.replace('"number":3', '"number":2'), "do not add up"),
    ]:
        campaign_at("copy.muster").refuses("import -", message, text)


@pytest.mark.parametrize(
    ("was", "edited"),
    [
        (r'"characteristics":\[.*?\]', '"characteristics":[]'),
        (r'"characteristics":\[7', '"characteristics":[700'),
        (r'"birthday":\d+', '"birthday":0'),
        (r'"level":2', '"level":-2'),
        (r'"who":"\w+","amount"', '"who":"nobody","amount"'),
        (r'"at":".*?"', '"at":"teatime"'),
        (r'"command":"pay"', '"command":"pay","undoes":2'),
    ],
)
def test_an_export_edited_to_what_no_play_could_make_is_refused(referee, campaign_at, was, edited):
    referee("pay 500 --who Dan")
    export, found = re.subn(was, edited, re.sub(r',"checksum":\d+', "", referee("export")), count=1)
    assert found
    campaign_at("copy.muster").refuses("import -", "damaged", export)


def test_a_heading_nested_without_end_is_refused(campaign_at):
    campaign_at("copy.muster").refuses("import -", "not a Muster.* export", "[" * 100_000)


def reformatted(export):
    lines = map(json.loads, export.splitlines())
    return "\n\n".join(json.dumps(line, sort_keys=True, ensure_ascii=False) for line in lines)


@pytest.mark.parametrize(
    "saved",
    [
        lambda export: export.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda export: export.replace("\n", "\r").encode(),
        lambda export: export.encode().decode("cp437").encode("utf-16"),
        lambda export: reformatted(export).encode(),
    ],
    ids=["by Notepad", "on an old Mac", "by PowerShell", "by a JSON tool"],
)
def test_an_export_survives_being_saved_again(referee, campaign_at, saved):
    copy = campaign_at("copy.muster")
    copy("import -", saved(referee("export")))
    assert copy.json("show") == referee.json("show")
    assert copy.sheet("Lazlo")["name"] == "Zoë Lazlo"


@pytest.mark.parametrize("damage", ["changed", "cut short"])
def test_rescue_saves_the_commands_before_the_damage(referee, campaign_at, damage):
    for number in range(1, 21):
        referee(["pay", 1, "--who", "Dan", "--note", f"{number:02}" + "x" * 450])
    if damage == "changed":
        rewrite(referee.path, lambda whole: whole.replace(b"20xx", b"20yy"))
    else:
        rewrite(referee.path, lambda whole: whole[:-PAGE])
    referee.refuses("export", "--rescue")
    copy = campaign_at("copy.muster")
    copy("import -", referee("export --rescue"))
    # A page has room for no more than seven of these.
    lost = range(1, 2 if damage == "changed" else 8)
    assert 20_020 - copy.sheet("Dan")["cash"] in lost
