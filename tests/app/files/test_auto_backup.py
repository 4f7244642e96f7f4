"""The backups that are made while a campaign is served."""

import os
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from campaign_files import BACKUPS, commands_in_backups, corrupt

from muster.app.files import auto_backup as schedule
from muster.app.files.auto_backup import AutoBackup
from muster.app.game import Game, StoreError
from muster.app.seats import links
from muster.store.dated import DatedCopy, surplus


@pytest.fixture
def auto_backup(referee):
    return AutoBackup(Game(referee.path))


def old_copies(referee, count):
    """Returns their names, latest first. They are a minute apart."""
    BACKUPS.mkdir(exist_ok=True)
    names = [f"2020-01-01_12{minute:02}00Z.muster" for minute in reversed(range(count))]
    for name in names:
        (BACKUPS / name).write_bytes(referee.path.read_bytes())
    return names


def test_a_copy_is_made_at_each_end_of_an_evening_only_if_there_has_been_play(referee, auto_backup):
    with auto_backup:
        assert commands_in_backups(referee) == [2]
        referee("pay 1 --who Dan")
        auto_backup.check()
        assert commands_in_backups(referee) == [2]
    assert commands_in_backups(referee) == [3, 2]
    with AutoBackup(auto_backup.game), auto_backup.game.command("serve") as play:
        links.server_link(play)
    assert commands_in_backups(referee) == [3, 2]
    referee("link --invite Sam")
    with AutoBackup(auto_backup.game):
        assert commands_in_backups(referee) == [3, 3, 2]


def test_the_timer_makes_backups_and_finds_damage(referee, monkeypatch):
    monkeypatch.setattr(schedule, "CHECK_EVERY_SECONDS", 0.01)
    monkeypatch.setattr(schedule, "COPY_EVERY_SECONDS", 0)
    told = threading.Event()
    with AutoBackup(Game(referee.path), lambda _: told.set()) as auto_backup:
        referee("pay 1 --who Dan")
        for _ in range(1000):
            if commands_in_backups(referee) == [3, 2] or told.wait(0.01):
                break
        assert (commands_in_backups(referee), auto_backup.warning) == ([3, 2], None)
        corrupt(referee.path, b"20000", b"90000")
        assert told.wait(30)


def test_damage_stops_play_and_removes_no_backup(referee, auto_backup):
    names = old_copies(referee, 20)
    referee("pay 1 --who Dan")
    auto_backup.game.read()
    corrupt(referee.path, b"20000", b"90000")
    auto_backup.check(at_once=True)
    assert auto_backup.warning == "The campaign file is damaged."
    assert sorted((each.name for each in BACKUPS.iterdir()), reverse=True) == names
    with pytest.raises(StoreError):
        auto_backup.game.read()
    referee(["restore", BACKUPS / names[0]])
    auto_backup.check()
    assert auto_backup.warning is None


def test_after_a_restore_the_latest_backup_is_of_the_restored_campaign(referee, auto_backup):
    auto_backup.check()
    [first] = BACKUPS.iterdir()
    referee("pay 1 --who Dan")
    referee(["restore", first])
    auto_backup.check()
    auto_backup.check(at_once=True)
    assert commands_in_backups(referee) == [2, 3, 2]


def test_only_automatic_copies_of_this_campaign_are_thinned(referee, auto_backup, campaign_at):
    names = old_copies(referee, 20)
    others = ["mine.muster", "2020-01-01_120330Z_replaced.muster", "2020-01-01_120430Z.muster"]
    for name in others[:2]:
        referee(["backup", "-o", BACKUPS / name])
    campaign_at(BACKUPS / others[2])("new")
    abandoned = BACKUPS / ".2020-01-01_120000Z.muster.1f2e3d4c"
    abandoned.touch()
    os.utime(abandoned, (0, 0))
    referee("pay 1 --who Dan")
    auto_backup.check()
    left = {each.name for each in BACKUPS.iterdir()}
    [new] = left - {*names, *others}
    assert new.endswith("Z_no1_001-1105.muster")
    assert left == {new, *names[:9], names[-1], *others}


def test_a_copy_that_has_been_damaged_is_made_again(referee, auto_backup):
    auto_backup.check()
    [first] = BACKUPS.iterdir()
    corrupt(first, b"20000", b"90000")
    AutoBackup(auto_backup.game).check()
    assert len(commands_in_backups(referee)) == 2


def test_a_copy_that_cannot_be_made_is_reported_once_and_tried_again(referee):
    BACKUPS.touch()
    told = []
    auto_backup = AutoBackup(Game(referee.path), told.append)
    auto_backup.check()
    auto_backup.check()
    assert told == [auto_backup.warning]
    assert "The latest play has no backup" in auto_backup.warning
    BACKUPS.unlink()
    auto_backup.check()
    assert (auto_backup.warning, commands_in_backups(referee)) == (None, [2])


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
