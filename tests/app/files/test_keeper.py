"""The dated copies that are made while a campaign is served."""

import os
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from muster.app.files import auto_backup as keeping
from muster.app.files.auto_backup import AutoBackup
from muster.app.game import Game, StoreError
from muster.app.seats import links
from muster.store.dated import DatedCopy, surplus

FOLDER = Path("game.muster.backups")


@pytest.fixture
def auto_backup(referee):
    return AutoBackup(Game(referee.path))


def commands(referee):
    return [each["commands"] for each in referee.json("restore")]


def spoil(path):
    """As a failing disk would: the file's time stays as it was."""
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b"20000", b"90000"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def old_copies(referee, count):
    """Returns their names, latest first. They are a minute apart."""
    FOLDER.mkdir(exist_ok=True)
    names = [f"2020-01-01_12{minute:02}00Z.muster" for minute in reversed(range(count))]
    for name in names:
        (FOLDER / name).write_bytes(referee.path.read_bytes())
    return names


def test_a_copy_is_made_at_each_end_of_an_evening_only_if_there_has_been_play(referee, auto_backup):
    with auto_backup:
        assert commands(referee) == [2]
        referee("pay 1 --who Dan")
        auto_backup.check()
        assert commands(referee) == [2]
    assert commands(referee) == [3, 2]
    with AutoBackup(auto_backup.game), auto_backup.game.command("serve") as play:
        links.server_link(play)
    assert commands(referee) == [3, 2]
    referee("link --invite Sam")
    with AutoBackup(auto_backup.game):
        assert commands(referee) == [3, 3, 2]


def test_the_clock_makes_copies_and_finds_damage(referee, monkeypatch):
    monkeypatch.setattr(keeping, "CHECK_EVERY_SECONDS", 0.01)
    monkeypatch.setattr(keeping, "COPY_EVERY_SECONDS", 0)
    told = threading.Event()
    with AutoBackup(Game(referee.path), lambda _: told.set()) as auto_backup:
        referee("pay 1 --who Dan")
        for _ in range(1000):
            if commands(referee) == [3, 2] or told.wait(0.01):
                break
        assert (commands(referee), auto_backup.warning) == ([3, 2], None)
        spoil(referee.path)
        assert told.wait(30)


def test_damage_stops_play_and_pushes_out_no_copy(referee, auto_backup):
    names = old_copies(referee, 20)
    referee("pay 1 --who Dan")
    auto_backup.game.read()
    spoil(referee.path)
    auto_backup.check(at_once=True)
    assert auto_backup.warning == "The campaign file is damaged."
    assert sorted((each.name for each in FOLDER.iterdir()), reverse=True) == names
    with pytest.raises(StoreError):
        auto_backup.game.read()
    referee(["restore", FOLDER / names[0]])
    auto_backup.check()
    assert auto_backup.warning is None


def test_what_a_restore_abandoned_does_not_stay_the_latest_copy(referee, auto_backup):
    auto_backup.check()
    [first] = FOLDER.iterdir()
    referee("pay 1 --who Dan")
    referee(["restore", first])
    auto_backup.check()
    auto_backup.check(at_once=True)
    assert commands(referee) == [2, 3, 2]


def test_only_automatic_copies_of_this_campaign_are_thinned(referee, auto_backup, campaign_at):
    names = old_copies(referee, 20)
    others = ["mine.muster", "2020-01-01_120330Z_replaced.muster", "2020-01-01_120430Z.muster"]
    for name in others[:2]:
        referee(["backup", "-o", FOLDER / name])
    campaign_at(FOLDER / others[2])("new")
    abandoned = FOLDER / ".2020-01-01_120000Z.muster.1f2e3d4c"
    abandoned.touch()
    os.utime(abandoned, (0, 0))
    referee("pay 1 --who Dan")
    auto_backup.check()
    left = {each.name for each in FOLDER.iterdir()}
    [new] = left - {*names, *others}
    assert new.endswith("Z_no1_001-1105.muster")
    assert left == {new, *names[:9], names[-1], *others}


def test_a_copy_that_has_been_damaged_is_made_again(referee, auto_backup):
    auto_backup.check()
    [first] = FOLDER.iterdir()
    spoil(first)
    AutoBackup(auto_backup.game).check()
    assert len(commands(referee)) == 2


def test_a_copy_that_cannot_be_made_is_reported_once_and_tried_again(referee):
    FOLDER.touch()
    told = []
    auto_backup = AutoBackup(Game(referee.path), told.append)
    auto_backup.check()
    auto_backup.check()
    assert told == [auto_backup.warning]
    assert "The latest play has no backup" in auto_backup.warning
    FOLDER.unlink()
    auto_backup.check()
    assert (auto_backup.warning, commands(referee)) == (None, [2])


def test_five_years_of_weekly_play_leave_at_most_30_copies_of_all_ages():
    start, copies = datetime(2020, 1, 4, 12, 1, tzinfo=UTC), []
    for week in range(260):
        for turn in range(12):
            made = start + timedelta(weeks=week, minutes=turn)
            copies.insert(0, DatedCopy(Path(), made, None, "automatic"))
            gone = surplus(copies)
            copies = [copy for copy in copies if copy not in gone]
            assert len(copies) <= 30
    ages = [(made - copy.made).days for copy in copies]
    assert ages[:16] == [0] * 10 + [7, 14, 21, 28, 35, 42]
    assert len([age for age in ages if 60 < age < 366]) >= 8
    assert copies[-1].made == start
