"""A name that is meaningless or endless is refused, and one that is already held does no harm."""

import pytest

import muster as library
from muster.app.game import Game
from muster.app.party import membership
from muster.rules.characters import Character

LONG = "x" * 9000
each_bad_name = pytest.mark.parametrize(
    ("name", "cause"), [("(((", "letter or digit"), (LONG, "limit of 500")], ids=["(((", "long"]
)


@each_bad_name
@pytest.mark.parametrize(
    "command",
    [
        "equip Dan --weapon '{}'",
        "equip Dan --weapon '{}' --wounds 2D",
        "attack --who Dan --weapon '{}' --wounds 2D --range short",
        "gear '{}' --to Dan",
        "gear '{} x2' --to Dan",
        "edit Dan 'possessions={}'",
        "edit Dan 'awards={}'",
        "edit Dan 'schools={}'",
        "edit Dan 'branch={}'",
        "new other.muster --name '{}'",
    ],
)
def test_a_command_refuses_a_bad_name(referee, command, name, cause):
    referee.refuses(command.format(name), cause)


@each_bad_name
@pytest.mark.parametrize("line", ['Benefits: "{}"', 'Service: "{}"', 'Skills: "{}"-1'])
def test_a_sheet_with_a_bad_name_can_be_read_but_not_added(muster, referee, line, name, cause):
    sheet = f"Al 777777\n{line.format(name)}"
    assert name in "".join(muster("read -", sheet).split())
    referee.refuses("add -", cause, sheet)


@each_bad_name
def test_the_library_refuses_a_bad_name_for_a_weapon(name, cause):
    with pytest.raises(library.MusterError, match=cause):
        library.attack_odds("Al 777777", name, "short", wounds="2D")


def test_a_sheet_with_an_accounts_name_is_refused_and_not_renamed_in_silence(referee):
    referee("account open Beowulf")
    referee.refuses("add -", "already belongs to an account", "Beowulf 777777")


def test_a_stored_possession_with_a_bad_name_can_be_kept_and_handed_on(referee):
    with Game(referee.path).command("add") as play:
        membership.join(play, Character("Al", benefits=(LONG, "(((")), npc=False)
    referee(["edit", "Al", "age=30", f"possessions={LONG};(((;Rope"])
    for name in (LONG, "((("):
        referee(["gear", name, "--from", "Al", "--to", "Dan"])
    assert referee.sheet("Dan")["benefits"] == [LONG, "((("]
