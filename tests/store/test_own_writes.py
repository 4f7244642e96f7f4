"""A server takes in its own commands without checking the whole log, and nobody else's."""

import copy
import os
import time
from random import Random

import pytest
from campaign_files import corrupt

from muster.app.files.auto_backup import AutoBackup
from muster.app.game import Game, StoreError
from muster.app.money import cash
from muster.rules.errors import MusterError
from muster.store import database, snapshots


@pytest.fixture
def server(referee):
    game = Game(referee.path)
    game.checked_regularly = True
    pay(game, "fee00")
    return game


@pytest.fixture
def checks(monkeypatch):
    made, check = [], database.check_structure
    monkeypatch.setattr(database, "check_structure", lambda db: made.append(1) or check(db))
    return made


def pay(game, note=""):
    with game.command("pay") as play:
        cash.pay(play, play.campaign.find("Dan"), 1, note)


def test_the_servers_state_always_agrees_with_a_fresh_reading(server, referee, monkeypatch):
    monkeypatch.setattr(snapshots, "BEHIND", 2)
    monkeypatch.setattr(snapshots, "EVERY", 5)
    random, rival = Random(1), Game(referee.path)
    for _ in range(80):
        handed_out = server.read()
        as_it_was = copy.deepcopy(handed_out)
        try:
            random.choice([pay, pay, Game.undo, Game.redo])(random.choice([server] * 3 + [rival]))
        except MusterError as error:
            assert "nothing to" in str(error)
        ours, fresh = server.chronicle(), Game(referee.path).chronicle()
        assert (ours.campaign, list(ours)) == (fresh.campaign, list(fresh))
        assert vars(ours.log) == vars(fresh.log)
        assert handed_out == as_it_was


def test_the_whole_file_is_checked_only_after_another_program_writes(server, referee, checks):
    for step in (pay, Game.read, Game.undo, Game.redo, Game.read):
        step(server)
    assert checks == []
    referee("pay 1 --who Dan")
    checks.clear()
    pay(server)
    assert checks == [1]


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps no time of a change of status")
def test_a_write_that_puts_the_files_time_back_is_noticed(server):
    corrupt(server.path, b"fee00", b"fee99")
    with pytest.raises(StoreError, match="damaged"):
        pay(server)


@pytest.mark.skipif(os.name == "nt", reason="Windows locks the file during a command")
def test_a_write_during_a_command_is_not_taken_for_its_own(server):
    with server.command("pay") as play:
        cash.pay(play, play.campaign.find("Dan"), 1, "")
        with server.path.open("r+b") as file:
            time.sleep(0.02)
            file.seek(file.read().index(b"Dan Hotjets"))
            file.write(b"D")
    assert server._known.log.last < Game(server.path).chronicle().log.last


def test_damage_that_gives_no_sign_stops_play_at_the_regular_check(server, monkeypatch):
    stamp = server._stat()
    monkeypatch.setattr(server, "_stat", lambda: stamp)
    corrupt(server.path, b"fee00", b"fee99")
    AutoBackup(server).check()
    with pytest.raises(StoreError, match="damaged"):
        pay(server)


def test_a_copy_is_equal_and_shares_nothing_that_can_change(server):
    def changeable(value):
        if isinstance(value, dict):
            inside = value.values()
        elif isinstance(value, list | set):
            inside = value
        elif hasattr(value, "__struct_fields__") and not value.__struct_config__.frozen:
            inside = [getattr(value, name) for name in value.__struct_fields__]
        else:
            return set()
        return {id(value)}.union(*map(changeable, inside))

    folded = server._known.folded
    state = [folded.campaign, folded.timeline, [{"a": [[1], None, {2}]}, {}], [[], [[]]]]
    copied = snapshots.copy_of(state)
    assert copied == state
    assert changeable(copied).isdisjoint(changeable(state))
