"""A command that asks for what is already so succeeds, records nothing, and says so."""

import pytest


@pytest.fixture
def game(referee):
    referee("add - --npc", "Zed Nox 777777")
    return referee


PORT = "college define Port --tuition 10 --subjects pilot"
# Each is the commands that make something so. The last of them is then given again.
CASES = [
    "edit Dan age=31",
    "rename Dan 'Dan Cooljets'",
    "retire Dan",
    "retire Dan; retire Dan --back",
    "equip Dan --weapon smg --armour cloth",
    "rules --survival injury",
    "skills Pilot --rarity common",
    "skills Juggling --rarity common",
    "skills 'Gun Combat' --rarity specialised",
    "skills Pilot --rarity common; skills Pilot --remove",
    "study pilot --who Dan",
    "study pilot --who Dan; study --stop --who Dan",
    "voyage post pilot --who Dan",
    "voyage post pilot --who Dan; voyage post none --who Dan",
    "voyage post pilot navigator --who Dan; voyage learn navigator --who Dan",
    "voyage start 'to Regina'",
    "voyage start; voyage end",
    "adventure start Heist",
    "adventure start; adventure end --yes",
    PORT,
    f"{PORT}; college enrol Port pilot --who Dan",
    f"{PORT}; college enrol Port pilot --who Dan; college leave --who Dan",
    "group add Gang Nox=boss",
    "group add Gang Nox; group remove Nox",
    "group bring Nox",
    "group bring Nox; group clear",
    "group bring Nox; group clear Nox --retire",
    "wound Dan str=2; heal Dan --days 0",
    "wound Dan str=2; heal Dan str=2",
    "world add rugged",
    "world add rugged; world rename Torvane Fell; world rename Fell Fell",
    "tasks save customs 8 --skill admin",
    "link Dan; link --revoke 1",
]


@pytest.mark.parametrize("commands", CASES)
def test_a_repeated_command_succeeds_and_records_nothing(game, commands):
    *_, last = commands = commands.split("; ")
    results = [game.run(command) for command in commands]
    assert {result.exit_code for result in results} == {0}
    assert "Nothing was changed" not in results[0].stderr
    log = game("export")
    for again in (game.run(last), game.run(f"{last} --json")):
        assert (again.exit_code, again.stdout) == (0, "")
        assert "Nothing was changed." in again.stderr
    assert game("export") == log


def test_advancing_to_today_keeps_the_shape_of_its_json(game):
    log = game("export")
    assert game.json("advance 001-1105") == [
        {"date": "001-1105", "weekday": "Holiday", "events": [], "crisis": []}
    ]
    assert game("export") == log


def test_a_command_that_is_only_partly_so_does_the_rest(game):
    game("equip Dan --weapon smg")
    result = game.run("equip Dan Teller --weapon smg")
    assert result.stderr == "Dan Hotjets is already using that.\n"
    assert game.sheet("Teller")["weapon"] == game.sheet("Dan")["weapon"]


def test_asking_for_something_else_is_still_refused(game):
    game("voyage start 'to Regina'")
    game.refuses("voyage start 'to Efate'", "Another voyage")
    game.refuses("redo", "nothing to redo")
