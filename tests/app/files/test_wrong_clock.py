"""Dated copies and recaps, when the computer's clock has been a year fast or slow."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from campaign_files import BACKUPS, commands_in_backups

from muster.app import game
from muster.app.files.auto_backup import AutoBackup
from muster.app.game import Game
from muster.store import dated

wrong_by_a_year = pytest.mark.parametrize("wrong", [365, -365], ids=["fast", "slow"])


@pytest.fixture
def clock(monkeypatch):
    """It is `days` out, and each reading is a minute after the one before."""

    class Clock(datetime):
        days, time = 0, datetime.now(UTC) - timedelta(days=2)
        strptime = datetime.strptime

        @classmethod
        def now(cls, tz=None):
            cls.time += timedelta(minutes=1)
            return cls.time + timedelta(days=cls.days)

    monkeypatch.setattr(dated, "datetime", Clock)
    monkeypatch.setattr(game, "datetime", Clock)
    return Clock


def play_and_copy(referee, times):
    for _ in range(times):
        referee("pay 1 --who Dan")
        AutoBackup(Game(referee.path)).check()


def copy_as_0_2_0_did(referee, clock, ending=""):
    BACKUPS.mkdir(exist_ok=True)
    name = f"{clock.now():%Y-%m-%d_%H%M%S}Z_001-1105{ending}.muster"
    return shutil.copy(referee.path, BACKUPS / name)


@wrong_by_a_year
def test_the_newest_copies_are_kept_and_listed_first(referee, clock, wrong):
    for clock.days, times in ((0, 2), (wrong, 11), (0, 3)):
        play_and_copy(referee, times)
        latest = len(referee("export").splitlines()) - 1
        expected = list(range(latest, 2, -1))[:10]
        assert commands_in_backups(referee)[:10] == expected


@wrong_by_a_year
def test_unnumbered_copies_are_ordered_by_their_play(referee, clock, wrong):
    for clock.days in [0] * 2 + [wrong] * 10 + [0] * 3:
        referee("pay 1 --who Dan")
        copy_as_0_2_0_did(referee, clock)
    assert commands_in_backups(referee) == list(range(17, 2, -1))
    play_and_copy(referee, 1)
    assert commands_in_backups(referee)[:10] == list(range(18, 8, -1))


@pytest.mark.parametrize("wrong", [0, 365, -365])
def test_unnumbered_copies_of_abandoned_play_are_not_the_latest(referee, clock, wrong):
    first = copy_as_0_2_0_did(referee, clock)
    clock.days = wrong
    for _ in range(3):
        referee("pay 1 --who Dan")
    copy_as_0_2_0_did(referee, clock)
    copy_as_0_2_0_did(referee, clock, "_replaced")
    referee.put_back(Path(first).read_bytes())
    clock.days = 0
    copy_as_0_2_0_did(referee, clock)
    if not wrong:
        assert commands_in_backups(referee) == [2, 5, 5, 2]
    referee("advance 1")
    copy_as_0_2_0_did(referee, clock)
    assert commands_in_backups(referee)[0] == 3


@wrong_by_a_year
def test_every_scene_is_in_a_recap(referee, clock, wrong):
    for clock.days, title in ((-1, "Port"), (wrong, "Bar"), (0, "Vault")):
        referee(f"scene {title}")
    recaps = [referee.json(f"recap --back {back}")[0]["lines"] for back in range(3)]
    assert [[line["text"] for line in lines] for lines in recaps] == [
        [f"A new scene: {title}."] for title in ("Vault", "Bar", "Port")
    ]


@wrong_by_a_year
def test_a_secret_with_a_wrong_time_does_not_split_the_players_evening(referee, clock, wrong):
    for clock.days, command in ((0, "scene Port"), (wrong, "note x --secret"), (0, "scene Bar")):
        referee(command)
    assert len(referee.json("recap --players")[0]["lines"]) == 2
