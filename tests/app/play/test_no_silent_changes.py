"""DMs, real dice and skills are taken as they were meant, or else refused."""

import pytest

import muster as library
from muster.app.game import Game
from muster.app.play import proposals, tasks
from muster.rules.tasks import Task


@pytest.mark.parametrize(
    ("typed", "dms"),
    [
        ("-2 outnumbered, 3 guards", {"outnumbered, 3 guards": -2}),
        ("-2 outnumbered; guards 3", {"outnumbered, guards 3": -2}),
        ("-2 outnumbered, 3 guards +1 cover", {"outnumbered, 3 guards": -2, "cover": 1}),
        ("-2 outnumbered, 3 guards, cover +1", {"outnumbered, 3 guards": -2, "cover": 1}),
        ("outnumbered, 3 guards -2", {"outnumbered, 3 guards": -2}),
        ("-2 at 1,000 m", {"at 1,000 m": -2}),
        ("2 tools, -1 dark", {"tools": 2, "dark": -1}),
    ],
)
def test_only_a_signed_number_starts_another_dm(typed, dms):
    found = library.odds(8, "Dex 7", dms=typed).modifiers
    assert {each.label: each.value for each in found} == dms


@pytest.mark.parametrize(
    "typed",
    [
        "3 guards -2",
        "-2 fog, 1",
        "dark -2, tools 1",
        "dark -2, 3 guards",
        "1, 2",
        "2 tools, 1 help",
    ],
)
def test_a_number_that_may_or_may_not_be_a_dm_is_refused(typed):
    with pytest.raises(library.MusterError, match="not clear which numbers"):
        library.odds(8, "Dex 7", dms=typed)


@pytest.mark.parametrize(
    "command",
    [
        "task 8 --who Dan --skill pilot --dice 10+2",
        "task 8 --who Dan --skill pilot --dice 5+5+2",
        "task 8 --who party --dice 7,12+0",
        "improve pilot --who Dan --dice 10+2",
        "award pilot --who Dan --dice 10+2",
        "reaction --dice 10+2",
        "dice 3D+2 --dice 5+2",
        "dice d66 --dice 6+5",
        "dice 2d20 --dice 21+2",
        "roll --dice 10+2",
    ],
)
def test_a_throw_and_its_dm_are_not_taken_for_the_dice(referee, command):
    referee.refuses(command, r"cannot come up \d+\+")


def test_dice_of_any_size_can_be_given_one_by_one(muster):
    assert muster.json("dice 2d20+1 --dice 15+3")[0]["total"] == 19


def test_a_secret_task_keeps_its_dms_in_secret_and_says_when_it_loses_them(referee):
    referee("task 9 --who Dan --skill pilot --dm '-4 sabotage' --secret")
    assert [referee.json("task again --who Dan --secret")[0]["dm"] for _ in range(2)] == [-2, -2]
    for command in ("odds again", "tasks save Landing again", "task again --who Dan"):
        said = referee.run(command)
        assert "left out here: -4 sabotage" in said.stderr
        assert "sabotage" not in said.stdout
    assert referee.json("task again --who Dan --secret")[0]["dm"] == 2


def test_ending_an_adventure_refuses_more_totals_than_there_are_rolls(referee):
    referee("adventure start")
    for _ in range(3):  # In one scene, which is not heavy use.
        referee("task 9 --who Dan --skill pilot --dice 5")
    referee("task 9 --who Teller --skill bribery --momentous --dice 5")
    referee.refuses("adventure end --dice 8,5", "You gave 2 totals, .* only for Teller's Bribery")
    referee.refuses("adventure end --wait --skip Teller --dice 8", "no roll is to be made")
    assert referee.rolls("adventure end --dice 5") == [("001-1105", "Teller", "Bribery-U.0.1")]


def test_a_typed_attackers_battle_dress_counts_everywhere(muster, referee):
    who = "Bo 777777, Cutlass-1, wears battle dress"
    command = f"attack --who '{who}' --weapon cutlass --range short --odds"
    # Cutlass-1, +2 for Str 14, +4 against no armour and +2 at short range.
    assert muster.json(command)[0]["dm"] == referee.json(command)[0]["dm"] == 9
    assert library.attack_odds(who, "cutlass", "short").odds.dm == 9


@pytest.mark.parametrize(
    ("commands", "use"),
    [
        (["tasks save Slope 8 --skill skiing"], "the saved task Slope"),
        (["tasks save Slope 8 --skill pilot --second skiing"], "the saved task Slope"),
        (["tasks save Slope 8 --skill pilot --skill skiing"], "the saved task Slope"),
        (["award skiing --who Dan --wait"], "waiting improvement roll"),
        (["task 8 --who Dan --skill skiing --secret --dice 12"], "secret task 1"),
        (["equip Dan --weapon club --skill skiing"], "Dan Hotjets's weapon"),
        (["adventure start", "task 8 --who Dan --skill skiing --momentous --dice 5"], "heavy use"),
    ],
)
def test_a_skill_that_is_in_use_is_not_removed(referee, commands, use):
    for command in ("skills Skiing --rarity common", *commands):
        referee(command)
    referee.refuses("skills Skiing --remove", use)


@pytest.mark.parametrize("call", [tasks.ask, proposals.propose])
def test_a_skill_that_is_asked_for_or_proposed_is_not_removed(referee, call):
    referee("skills Skiing --rarity common")
    with Game(referee.path).command("task") as play:
        call(play, play.campaign.find("Dan"), Task(8, "Skiing"), "")
    referee.refuses("skills Skiing --remove", "in use by .*Dan Hotjets")


def test_a_task_is_not_called_again_in_a_skill_that_was_removed(referee):
    referee("skills Skiing --rarity common")
    referee("task 8 --who Dan --skill skiing --dice 5")
    referee("skills Skiing --remove")
    referee.refuses("task again --who Dan", "Skiing, which is no longer")
