"""Undo, export and import, and a Game that stays open while others write."""

import shlex
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from muster.app.drafts import Drafts
from muster.app.fights import armoury
from muster.app.game import Game
from muster.app.money import cash
from muster.app.play import journal, tasks, time, time_plan
from muster.app.seats import links
from muster.app.table import asked_attacks
from muster.app.table.fight_setup import NOBODY, FightSetup, RowSetup
from muster.app.table.lineup import LineUp
from muster.campaign.events import CrisisSettled
from muster.rules.errors import MusterError
from muster.rules.tasks import Task
from muster.store import snapshots

COMMANDS = [
    "task 7 --who {who} --skill {skill} --dice {die}",
    "task 7 --who {who} --skill {skill} --secret --momentous --dice 12",
    "reveal",
    "scene {who}",
    "note {who}",
    "note {who} --secret",
    "improve {skill} --who {who} --dice {die}",
    "award {skill} --who {who} --training 2",
    "adventure start",
    "adventure end --yes",
    "study {skill} --who {who}",
    "study --stop --who {who}",
    "voyage post pilot Watch={skill} --who {who}",
    "voyage start",
    "voyage end",
    "college define Port --tuition 900 --days {die}0 --subjects pilot,rifle --sham",
    "college enrol Port {skill} --who {who} --terms 2",
    "college leave --who {who}",
    "college remove Port",
    "advance {die} --dice {dice}",
    "advance 400 --dice {dice}",
    "advance 200 --wait",
    "award {skill} --who {who} --wait",
    "throw {skill}",
    "voyage learn {skill} --who {who}",
    "edit Orr travelling=yes",
    "crisis --who Teller --dice {die},{die}",
    "crisis --who Teller --survives",
    "pay -{die}00 --who {who}",
    "edit {who} age=33 {skill}=",
    "rename {who} '{who} the {die}th'",
    "retire {who}",
    "retire {who} --back",
    "choose gun rifle --who Teller",
    "skills {skill} --rarity common",
    "rules --skills levels",
    "rules --improvement {die} --study-days {die}0 --post-days 0",
    "add orr.txt --npc",
    "task again --who {who} --dice {die}",
    "tasks save customs {die} --skill admin --skill {skill}",
    "tasks forget customs",
    "pay {die}01 --split --to fund",
    "account open Beowulf",
    "account rename fund Kitty{die}",
    "account close Beowulf",
    "account charge fund {die}00 --every {die} --note Wage --to {who}",
    "account charge fund {die}00 --yearly {die} --note Mail --income --times 3",
    "account stop fund Wage",
    "account settle fund",
    "account settle fund --cancel",
    "pay {die} --from fund --to {who}",
    "gear '{skill} x{die}' --to {who}",
    "gear {skill} --from {who} --to Peterson",
]
# In this order, each of them succeeds.
FIGHTS = [
    "add orr.txt --group Gang",
    "group add Gang Orr=boss",
    "group bring Gang",
    "equip --group Gang --weapon laser-carbine --armour cloth",
    "dice {die}d20",
    "reaction --who {who} --secret",
    "task 7 --who 'Clerk (Admin-1)' --secret --dice {die}",
    "attack --who Orr --at {who} --range short --armour ablat --dm 9 --dice {die},4 --place end",
    "place {who} dex",
    "scene --fight-goes-on",
    "attack --who {who} --at Orr --weapon smg --range short --dice {die},2,3 --secret",
    "attack --who {who} --at 'Drunk 777777' --weapon club --range short --dice {die}",
    "wound {who} str=9 end=9",
    "scene",
    "heal {who} --dice 5",
    "heal {who} str=1",
    "advance 5",
    "attack --who {who} --at Orr --weapon dagger --coup-de-grace",
    "edit Orr alive=yes",
    "group animals 2 Chasers 50kg 14/6 jack 8 teeth+1 A0 F7 S2",
    "attack --who 'Chaser 1' --at Orr --range close --dice 2",
    "attack --who {who} --at 'Chaser 2' --weapon smg --wounds 3D-1 --range short --dice {die}",
    "wound 'Chaser 1' hits=20",
    "heal 'Chaser 1'",
    "group remove Orr",
    "group clear --retire",
]


def test_undo_takes_back_whole_commands_one_after_another(referee):
    referee("pay 500 --who Dan")
    referee("task 7 --who Dan --skill pilot --dice 12")
    referee("show")
    said = referee("undo")
    assert said.startswith("Undid `task`: Dan Hotjets's Pilot roll and a training point.\n")
    assert "Pilot-2.1.3" in said
    assert (referee.skills("Dan")["Pilot"], referee.sheet("Dan")["cash"]) == ("2.1.2", 20_500)
    referee("advance 7")
    assert [referee.json("undo")[0]["undone"] for _ in range(3)] == ["advance", "pay", "add"]
    assert referee("log") == "001-1105  The campaign game begins.\n"
    referee.refuses("undo", "nothing to undo")
    assert '"amount":500' in referee("export")


def test_each_command_of_a_fight_is_undone_and_redone_whole(referee, campaign_at):
    Path("orr.txt").write_text("Cy Orr 777777")
    for command in FIGHTS:
        before = Game(referee.path).read()
        referee(command.format(who="Dan", die=12))
        after = Game(referee.path).read()
        referee("undo")
        assert Game(referee.path).read() == before, command
        referee("redo")
        assert Game(referee.path).read() == after, command
    copy = campaign_at("copy.muster")
    copy("import -", referee("export"))
    assert copy("log") == referee("log")


def test_any_play_can_be_undone_redone_restored_exported_and_followed(
    referee, campaign_at, monkeypatch
):
    # So that snapshots are made, used and spoilt all the time.
    monkeypatch.setattr(snapshots, "BEHIND", 1)
    monkeypatch.setattr(snapshots, "EVERY", 2)
    Path("orr.txt").write_text("Cy Orr 777777 Age 33 Pilot-1")
    referee("edit Teller upp=116899 age=49")
    referee("college define Port --tuition 900 --subjects pilot,rifle")
    start, shown, copy = referee.path.read_bytes(), referee("show"), campaign_at("copy.muster")
    who = st.sampled_from(["Dan", "Teller", "Lazlo"])

    def all_of(game):
        return game.read(), list(game.chronicle())

    def now():
        return all_of(Game(referee.path))

    class Table(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            referee.put_back(start)
            copy.path.unlink(missing_ok=True)
            self.server = Game(referee.path)
            self.server.checked_regularly = True
            self.states, self.undone = [now()], []
            for folder in ("backups", "game.muster.backups"):
                shutil.rmtree(folder, ignore_errors=True)
            Path("backups").mkdir()
            # By file, what it holds. Then the links that are open, and those that are not.
            self.backups, self.links, self.revoked = {}, [], []

        def played(self, succeeded):
            if (state := now()) != self.states[-1]:
                assert succeeded
                self.states.append(state)
                self.undone.clear()

        @rule(
            commands=st.lists(st.sampled_from(COMMANDS), min_size=1, max_size=5)
            | st.lists(st.sampled_from(FIGHTS), min_size=1, max_size=5),
            who=who,
            skill=st.sampled_from(["pilot", "rifle"]),
            die=st.sampled_from([2, 9, 12]),
        )
        def at_the_terminal(self, commands, **blanks):
            for command in commands:
                line = command.format(dice=f"{blanks['die']}," * 60, **blanks)
                self.played(referee.run(shlex.split(line)).exit_code == 0)

        @rule(who=who, amount=st.sampled_from([5, -(10**9)]))
        def through_the_open_game(self, who, amount):
            try:
                with self.server.command("several", [12] * 60) as play:
                    tasks.roll(play, play.campaign.find(who), Task(7, "Pilot"))
                    time.advance(play, "100")
                    cash.pay(play, play.campaign.find(who), amount)
            except MusterError:
                self.played(False)
            else:
                self.played(True)

        @rule(dm=st.sampled_from(["-1", "2"]), remove=st.booleans())
        def work_on_the_armoury(self, dm, remove):
            with self.server.command("weapon") as play:
                new = "ACR" not in play.campaign.own_weapons
                armoury.save_weapon(play, "ACR", "SMG", {"wounds": "3D+1", "Jack": dm}, new)
                armoury.save_armour(play, "Hide", "Jack", dm, new)
                for name in ("ACR", "Hide") if remove and not new else ():
                    armoury.remove(play, name)
            self.played(True)

        @rule(show=st.booleans())
        def work_on_a_note(self, show):
            steps = [
                lambda play, note: journal.pin(play, note.id, not note.pinned),
                lambda play, note: journal.edit(play, note.id, f"{note.text}!", note.version),
            ] + [lambda play, note: journal.show(play, note.id, note.version)] * show
            referee("note Hush --secret")
            self.played(True)
            for step in steps:
                with self.server.command("note") as play:
                    step(play, next(iter(play.campaign.notes.values())))
                self.played(True)

        @rule(who=who, then=st.sampled_from(["wait", "throw", "withdraw"]))
        def ask_for_an_attack(self, who, then):
            if not (member := self.server.read().find(who)).active:
                return
            with self.server.command("attack") as play:
                target = next((npc.id for npc in play.campaign.at_table if npc.active), NOBODY)
                setup = FightSetup({member.id: RowSetup(target)})
                asked_attacks.ask(play, LineUp(play.campaign, setup).rows[member.id])
            self.played(True)
            with self.server.command("attack", origin="phone") as play:
                [asked] = asked_attacks.waiting(play.campaign, Drafts(self.server), member.id)
                if then == "withdraw":
                    tasks.withdraw(play, asked.asked.id)
                elif then == "throw" and asked.plan:
                    asked_attacks.throw(play, asked, asked.card.version, [[12]])
            self.played(True)

        @precondition(lambda self: not time.in_crisis(self.server.read()))
        @rule()
        def decline_every_roll(self):
            with self.server.command("advance", [12] * 60) as play:
                due = time_plan.foresee(play.campaign, play.db, "182").due_throws.calls
                play.due_throws.declined = {each.key for each in due}
                time.advance(play, "182")
            self.played(True)

        @rule(at_the_terminal=st.booleans())
        def undo(self, at_the_terminal):
            if len(self.states) > 1:
                referee("undo") if at_the_terminal else self.server.undo()
                self.undone.append(self.states.pop())
                assert now() == self.states[-1]

        @rule(at_the_terminal=st.booleans())
        def redo(self, at_the_terminal):
            if self.undone:
                referee("redo") if at_the_terminal else self.server.redo()
                self.states.append(self.undone.pop())
            else:
                assert "nothing to redo" in referee.error("redo")
            assert now() == self.states[-1]

        @rule()
        def back_up(self):
            file = f"backups/{len(self.backups)}"
            referee(["backup", "-o", file])
            self.backups[file] = (self.states[:], self.undone[:])

        @precondition(lambda self: self.backups)
        @rule(data=st.data(), ruined=st.sampled_from([False, False, True]))
        def restore(self, data, ruined):
            file = list(self.backups)[data.draw(st.integers(0, len(self.backups) - 1))]
            if ruined:
                referee.path.write_bytes(referee.path.read_bytes()[:5000])
                self.revoked += self.links
                self.links.clear()
            [restored] = referee.json(["restore", file])
            if not ruined:
                self.backups[restored["kept"]] = (self.states, self.undone)
            self.states, self.undone = (each[:] for each in self.backups[file])
            assert now() == self.states[-1]

        @rule(revoke=st.booleans())
        def link(self, revoke):
            with self.server.command("link") as play:
                if revoke and self.links:
                    self.revoked.append(link := self.links.pop(0))
                    links.revoke(play, links.seat_at(self.server, link).id)
                else:
                    self.links.append(links.invite(play, "Sam", None))

        @invariant()
        def exactly_the_links_never_revoked_are_open(self):
            def opens(link):
                return links.seat_for(self.server, link.removeprefix("/join/"))

            assert all(map(opens, self.links))
            assert not any(map(opens, self.revoked))

        @invariant()
        def the_open_game_agrees_with_a_fresh_one(self):
            assert all_of(self.server) == self.states[-1]

        def teardown(self):
            export = referee("export")
            copy("import -", export)
            assert copy("export") == export
            assert all_of(Game(copy.path)) == self.states[-1]
            assert copy("log") == referee("log")
            for _ in self.states[1:]:
                copy("undo")
            assert all_of(Game(copy.path)) == self.states[0]
            assert copy("show") == shown

    run_state_machine_as_test(Table, settings=settings(max_examples=25, stateful_step_count=20))


def test_an_open_game_follows_a_copy_that_is_put_in_its_place(referee):
    game, backup = Game(referee.path), referee.path.read_bytes()
    referee("pay 1 --who Dan")
    referee("advance 1")
    assert game.read().find("Dan").sheet.cash == 20_001
    referee.put_back(backup)
    referee("pay 2 --who Dan")
    referee("advance 1")
    assert game.read().find("Dan").sheet.cash == 20_002
    referee.put_back(backup)
    assert game.read().find("Dan").sheet.cash == 20_000


def test_an_open_game_forgets_an_event_that_could_not_be_saved(referee):
    game = Game(referee.path)
    with pytest.raises(TypeError), game.command("crisis") as play:
        play.record(CrisisSettled(play.campaign.find("Dan").id, 0, object(), False))
    assert game.read() == Game(referee.path).read()


def test_a_second_tap_on_undo_takes_back_nothing_more(referee):
    game = Game(referee.path)
    referee("pay 1 --who Dan")
    game.undo(expected=3)
    with pytest.raises(MusterError, match="moved on"):
        game.undo(expected=3)
    assert referee.sheet("Dan")["cash"] == 20_000
