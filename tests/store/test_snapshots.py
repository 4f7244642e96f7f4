"""The snapshot saves time, and can neither hide damage nor be mistaken for the log."""

import sqlite3
from contextlib import closing

import pytest
from campaign_files import corrupt

from muster.app.game import Game, StoreError
from muster.app.money import cash
from muster.store import snapshots


@pytest.fixture
def long(referee, monkeypatch):
    """Thirty payments of Cr1 to Dan, most of them behind the snapshot."""
    monkeypatch.setattr(snapshots, "BEHIND", 2)
    monkeypatch.setattr(snapshots, "EVERY", 5)
    for number in range(30):
        referee(f"pay 1 --who Dan --note fee{number:02}")
    return referee


def alter(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        assert db.execute(statement).rowcount


def test_only_the_commands_since_the_snapshot_are_added_up(long, monkeypatch):
    applied, apply = [], snapshots.apply
    monkeypatch.setattr(
        snapshots, "apply", lambda *given: applied.append(given[2]) or apply(*given)
    )
    assert Game(long.path).read().find("Dan").sheet.cash == 20_030
    assert 2 <= len(set(applied)) <= 2 + 5


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM snapshot",
        "UPDATE snapshot SET state = zeroblob(100)",
        "UPDATE snapshot SET commands = commands - 1",
        "UPDATE snapshot SET commands = 'many', state = NULL",
        "UPDATE snapshot SET code = code + 1, state = x'80', checksum = 1069182125",
    ],
    ids=["gone", "damaged", "of other commands", "of other types", "by other code"],
)
def test_a_missing_or_bad_snapshot_is_ignored(long, statement):
    before = long("show"), long("log")
    alter(long.path, statement)
    assert (long("show"), long("log")) == before
    long("pay 1 --who Dan")
    assert long.sheet("Dan")["cash"] == 20_031


def test_undo_goes_back_past_the_snapshot(long):
    for _ in range(20):
        long("undo")
    for _ in range(20):
        long("pay 10 --who Dan")
    assert long.sheet("Dan")["cash"] == 20_210


def test_damage_before_the_snapshot_is_reported(long):
    corrupt(long.path, b"fee00", b"fee99")
    long.refuses("show", "damaged")
    long.refuses("pay 1 --who Dan", "damaged")


def test_an_open_game_refuses_commands_after_damage(long):
    game = Game(long.path)
    game.read()
    corrupt(long.path, b"fee00", b"fee99")
    with pytest.raises(StoreError, match="damaged"), game.command("pay") as play:
        cash.pay(play, play.campaign.find("Dan"), 1, "")
