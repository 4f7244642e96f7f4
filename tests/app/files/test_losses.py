"""Going back says which commands are lost, and those that damage has spared can be rescued."""

import re
import shlex

from muster.app.files.auto_backup import AutoBackup
from muster.app.game import Game


def spoil(path):
    path.write_bytes(path.read_bytes().replace(b"spoil", b"SPOIL"))


def notes(referee):
    return [each["note"] for each in referee.json("log") if each["event"] == "note"]


def test_the_commands_that_are_lost_are_listed(referee):
    referee("note Kept")
    referee("backup -o copy.muster")
    for command in ("note Hush --secret", "advance 7", "undo"):
        referee(command)
    heading, *lines = referee.run("restore copy.muster").stderr.splitlines()
    assert heading == "Restoring has lost 3 commands:"
    listed = [line.split("  ")[-1] for line in lines]
    assert listed == ["a secret note", "7 days (undone since)", "undo"]


def test_restoring_a_longer_backup_of_different_play_reports_lost_commands_too(referee):
    referee("backup -o fork.muster")
    for _ in range(25):
        referee("note One way")
    referee("export -o long.jsonl")
    said = referee.run("restore fork.muster").stderr
    assert "25 commands. The latest 20 are:" in said
    assert len(said.splitlines()) == 21
    referee("note Another way")
    assert referee.json("restore long.jsonl")[0]["commands_lost"] == 1
    assert referee.json("restore long.jsonl")[0]["commands_lost"] == 0


def test_sound_commands_can_be_rescued_even_after_going_back(referee):
    referee("backup -o copy.muster")
    for text in ("First", "Second", "spoil", "After"):
        referee(["note", text])
    spoil(referee.path)
    said = referee.run("restore copy.muster").stderr
    assert "has lost 2 commands:" in said
    assert "2 commands cannot be rescued" in said
    assert said.index("cannot be rescued") < said.index("Restoring has lost")
    referee(shlex.split(re.search("`(restore --rescue .*)`", said)[1]))
    assert notes(referee) == ["First", "Second"]


def test_a_damaged_command_that_a_dated_copy_holds_costs_nothing(referee):
    referee("note spoil")
    AutoBackup(Game(referee.path)).check()
    referee("note After")
    whole = referee("export")
    spoil(referee.path)
    assert "cannot be rescued" not in referee.run("restore --rescue").stderr
    assert referee("export") == whole


def test_a_rescue_holds_no_less_than_the_latest_copy(referee):
    for _ in range(30):
        referee(["note", "x" * 450])
    AutoBackup(Game(referee.path)).check()
    whole = referee("export")
    referee.path.write_bytes(referee.path.read_bytes()[:-4096] + bytes(4096))
    referee.refuses("show", "damaged.*restore --rescue")
    referee("restore --rescue")
    assert referee("export") == whole


def test_a_copy_of_abandoned_play_is_never_joined_to_later_commands(referee):
    referee("backup -o copy.muster")
    referee("note Abandoned")
    referee("restore copy.muster")
    referee("note spoil")
    referee("note After")
    spoil(referee.path)
    referee("restore --rescue")
    assert notes(referee) == []
