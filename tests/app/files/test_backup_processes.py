"""Backups and upgrades among real processes: kills, rivals and a terminal."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from released import FIXTURES

from muster.app.files import backups
from muster.app.game import Game
from muster.store import migrations

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX signals and limits")
MUSTER = [sys.executable, "-m", "muster", "-c", "game.muster"]

# Runs the command again and again in a copy of the folder, killed a step later each time. A step
# is a call of SQLite or of the system, or so many bytes written to any one file.
KILLER = """
import os, resource, shutil, signal, sys, tempfile
import muster.cli.commands.backups
from muster.cli.main import muster

def at_call(left):
    def count(frame, event, called):
        nonlocal left
        writes = (os.fsync, os.replace, os.link)
        if event == "c_return" and (called in writes or called.__name__ == "backup"):
            if not (left := left - 1):
                os.kill(os.getpid(), signal.SIGKILL)
    sys.setprofile(count)

def at_size(step):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (step * 9000, step * 9000))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)

tempfile.tempdir = os.path.abspath("..")
for arm in (at_call, at_size):
    for step in range(1, 100):
        folder = shutil.copytree(".", f"../{arm.__name__}{step}")
        if not os.fork():
            os.chdir(folder)
            arm(step)
            muster(["-c", "game.muster", *sys.argv[1:]], standalone_mode=False)
            os._exit(0)
        if not (status := os.wait()[1]):
            break
        assert os.WIFSIGNALED(status)
    else:
        sys.exit("The command never finished, so its last steps were not tried.")
"""


@pytest.fixture
def play(referee, tmp_path, monkeypatch):
    """In a folder of its own: the campaign, and a backup that differs and is longer. Both logs."""
    folder = tmp_path / "table"
    folder.mkdir()
    referee.path.rename(folder / "game.muster")
    monkeypatch.chdir(folder)
    before = referee.path.read_bytes()
    for _ in range(40):
        referee(["pay", 1, "--who", "Dan", "--note", "x" * 450])
    referee("backup -o copy.muster")
    referee.put_back(before)
    referee("advance 1")
    return Game(referee.path).export(), Game(Path("copy.muster")).export()


def killed(command):
    run = subprocess.run(
        [sys.executable, "-B", "-c", KILLER, *command.split()], capture_output=True
    )
    assert run.returncode == 0, run.stderr.decode()
    folders = list(Path("..").glob("at_*"))
    assert len(folders) > 6
    return folders


def test_an_upgrade_that_is_killed_leaves_the_old_campaign_or_the_new_with_the_original(play):
    shutil.copyfile(FIXTURES / "format-1.sqlite", "game.muster")
    old, found = Game(Path("game.muster")).export(), set()
    for folder in killed("pay 5 --who Dan"):
        heading, *entries = Game(folder / "game.muster").export().splitlines()
        added = entries[len(old.splitlines()) - 1 :]
        found.add((json.loads(heading)["muster_campaign"], len(added)))
        assert entries == old.splitlines()[1:] + added
        kept = [Game(each).export() for each in folder.glob("game.format-1*")]
        assert kept == [old] or not (kept or added)
    assert found == {(1, 0), (migrations.FORMAT, 1)}


def test_a_backup_that_is_killed_leaves_the_old_file_or_the_new(play):
    Path("notes").write_text("old")
    found = set()
    for folder in killed("backup -o notes --force"):
        assert Game(folder / "game.muster").export() == play[0]
        found.add((folder / "notes").read_bytes() == b"old" or Game(folder / "notes").export())
    assert found == {True, play[0]}


def test_a_restore_that_is_killed_leaves_the_campaign_or_both_it_and_the_backup(play):
    found = set()
    for folder in killed("restore copy.muster"):
        path = folder / "game.muster"
        kept = [Game(copy.path).export() for copy in backups.dated_copies(path)]
        found.add((Game(path).export(), *kept))
    assert found == {(play[0],), (play[0], play[0]), (play[1], play[0])}


def test_a_restore_that_is_killed_keeps_the_damaged_file_whole(play):
    ruin = bytes(100) + Path("game.muster").read_bytes()[100:]
    Path("game.muster").write_bytes(ruin)
    for folder in killed("restore copy.muster"):
        path = folder / "game.muster"
        if path.read_bytes() != ruin:
            assert Game(path).export() == play[1]
            assert [copy.path.read_bytes() for copy in backups.dated_copies(path)] == [ruin]


def test_commands_from_another_process_during_restores_are_in_the_campaign_or_a_backup(referee):
    referee("backup -o copy.muster")
    script = """
from muster.cli.main import muster
for n in range(40):
    muster(f"-c game.muster pay 1 --who Dan --note note{n}".split(), standalone_mode=False)
"""
    with subprocess.Popen([sys.executable, "-u", "-c", script], stdout=subprocess.PIPE) as rival:
        for count, _ in enumerate(rival.stdout):
            if count % 4 == 0:
                referee("restore copy.muster")
    assert rival.returncode == 0
    files = [referee.path, *(copy.path for copy in backups.dated_copies(referee.path))]
    paid = [n for file in files for n in re.findall(rb"note(\d+).*", Game(file).export())]
    assert sorted(map(int, paid)) == list(range(40))


@pytest.mark.parametrize(
    ("damaged", "answer", "date"),
    [
        (False, "n", "008-1105"),
        (False, "y", "001-1105"),
        (True, "y", "008-1105"),
        (True, "n\ny", "001-1105"),
    ],
)
def test_a_restore_asks_first_in_a_terminal(referee, damaged, answer, date):
    referee("backup -o copy.muster")
    referee("advance 7")
    if damaged:
        referee("note spoil")
        referee.path.write_bytes(referee.path.read_bytes().replace(b"spoil", b"SPOIL"))
    ours, theirs = os.openpty()
    os.write(ours, f"{answer}\n".encode())
    subprocess.run([*MUSTER, "restore", "copy.muster"], stdin=theirs, stdout=theirs, stderr=theirs)
    said = os.read(ours, 4096).decode()
    os.close(ours)
    os.close(theirs)
    assert re.search(r"(?s)That is game on 001-1105.*would lose 1 command:.*\[./.\]", said)
    assert ("Rescue the undamaged commands instead?" in said) == damaged
    assert referee.json("party")[0]["date"] == date
