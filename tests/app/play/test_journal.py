"""Notes, and reading the chronicle back: searched, folded, and as a recap."""

from datetime import UTC, datetime, timedelta

import pytest

from muster.app import game
from muster.campaign.calendar import parse_date, weekday


def texts(referee, filters):
    return [each["text"] for each in referee.json(f"log {filters}")]


def test_a_note_is_kept_word_for_word_and_an_empty_one_is_refused(referee):
    said = referee(["note", "Zoë owes:\nCr5", "--secret"])
    assert said == "001-1105  Secret note: Zoë owes:\n          Cr5\n"
    [note] = referee.json("log --last 1")
    assert (note["event"], note["note"], note["public"]) == ("note", "Zoë owes:\nCr5", False)
    referee.refuses(["note", " "], "empty")
    assert referee.json("undo")[0]["summary"] == "a secret note"


def test_a_search_wants_every_word_in_a_line_or_its_scenes_title(referee):
    referee("note 'The café is closed'")
    referee("scene The Café")
    referee("pay 5 --who Zoë")
    assert len(texts(referee, "--search CAFE")) == 3
    assert texts(referee, "--search 'cafe zoe'") == ["Zoë Lazlo receives Cr5, and has Cr1,005."]
    assert texts(referee, "--search cafe --search closed") == ["The café is closed"]


def test_the_outline_folds_by_adventure_and_scene(referee):
    for command in ("adventure start Heist", "scene Vault", "note a", "advance 7", "advance 7"):
        referee(command)
    assert referee("log --outline").splitlines() == [
        "Between adventures, 001-1105",
        "  001-1105  5 lines",
        "Heist, 001-1105 to 015-1105",
        "  001-1105  1 line",
        "  001-1105  Vault: 2 lines",
        "  008-1105  2 lines",
    ]


def test_filtering_by_a_skill_finds_a_gain_in_its_bare_cascade(referee):
    referee("task 7 --who Teller --skill rifle --dice 12")
    referee("task 7 --who Teller --skill carbine --dice 7")
    referee("task 7 --who Dan --skill rifle --dice 7")
    assert [each["event"] for each in referee.json("log --skill rifle")] == [
        *("task", "trained", "task")
    ]
    assert len(texts(referee, "--skill 'gun combat'")) == 4
    assert texts(referee, "--gains") == [
        "Teller gains 1 training point from a natural 12: Gun Combat-1.0.1."
    ]


@pytest.mark.parametrize("release", ["reveal", "adventure end --yes"])
def test_a_point_is_said_to_be_held_back_only_while_it_is(referee, release):
    referee("adventure start")
    referee("task 7 --who Dan --skill pilot --secret --dice 12")
    assert "held back" in referee("log")
    referee(release)
    assert "held back" not in referee("log")


def test_an_edit_that_kills_a_character_is_reported_as_a_death(referee):
    assert referee("edit Dan alive=no") == "001-1105  Dan Hotjets dies.\n"
    assert referee("edit Dan alive=yes") == "001-1105  Dan Hotjets is alive after all.\n"
    assert "End from 7 to 0, now dead." in referee("edit Dan alive=no end=0")


def test_the_week_starts_after_holiday_and_ends_with_the_year():
    days = ("001", "002", "003", "008", "009", "365")
    assert [weekday(parse_date(f"{day}-1106")) for day in days] == [
        *("Holiday", "Wonday", "Tuday", "Senday", "Wonday", "Senday")
    ]


@pytest.fixture
def at(referee, monkeypatch):
    """Runs a command so many hours from now."""
    start = datetime.now(UTC)

    def run(hours, command):
        monkeypatch.setattr(game, "_now", lambda: (start + timedelta(hours=hours)).isoformat())
        referee(command)

    return run


def recalled(referee, options=""):
    return [line["text"] for each in referee.json(f"recap {options}") for line in each["lines"]]


def test_a_recap_is_the_last_evenings_story_whatever_was_prepared_since(referee, at):
    assert "no such evening" in referee.run("recap").stderr
    at(24, "note 'The first evening'")
    at(190, "note Beforehand --secret")
    at(192, "scene The bar")
    at(193, "task 7 --who Dan --skill pilot --dice 7")
    at(197, "task 7 --who Dan --skill pilot --dice 7 --note landing")
    at(198, "edit Kim alive=no")
    at(240, "edit Dan cash=5")
    at(241, "note 'For next time' --secret")
    public = [
        "A new scene: The bar.",
        "Dan Hotjets (landing) tries Pilot, difficulty 7 (moderate): success by 2.",
        "Kim Peterson dies.",
    ]
    assert recalled(referee, "--players") == public
    assert recalled(referee) == ["Secret note: Beforehand", *public]
    assert recalled(referee, "--back 1") == ["The first evening"]
    assert recalled(referee, "--back 2") == []


def test_secret_play_neither_joins_two_evenings_nor_makes_one_for_the_players(referee, at):
    at(24, "note Before")
    at(29, "task 7 --who Dan --skill pilot --secret")
    at(34, "note After")
    at(99, "task 7 --who Dan --skill pilot --secret")
    assert recalled(referee, "--players") == ["After"]
    assert recalled(referee, "--players --back 1") == ["Before"]


def test_a_roll_that_waited_belongs_to_the_adventure_and_evening_that_earned_it(referee, at):
    at(19, "adventure start Heist")
    at(20, "task 7 --who Dan --skill pilot --dice 7 --momentous")
    at(21, "adventure end --yes --wait")
    at(21, "note Goodnight")
    at(187, "throw --dice 12")
    at(188, "note Hello")
    [roll] = referee.json("log --gains --adventure Heist")
    assert (roll["event"], roll["adventure"]) == ("improved", "Heist")
    assert roll["text"] in recalled(referee, "--back 1")
    assert recalled(referee) == ["Hello"]


def test_a_roll_that_is_given_and_thrown_between_evenings_is_in_the_last_recap(referee, at):
    at(19, "note Goodnight")
    at(40, "award pilot --who Dan --wait")
    at(60, "throw --dice 12")
    assert "Dan Hotjets rolls to improve" in recalled(referee)[-1]


def test_starting_tonights_adventure_leaves_the_last_evening_as_the_recap(referee, at):
    at(19, "adventure start Heist")
    assert recalled(referee) == ["The adventure Heist begins."]
    at(20, "adventure end --yes")
    at(187, "adventure start Escape")
    at(187, "scene The docks")
    assert recalled(referee) == ["The adventure Heist begins.", "The adventure Heist ends."]
    at(188, "note Alarms")
    assert recalled(referee)[0] == "The adventure Escape begins."


def test_a_scene_ends_with_its_adventure(referee):
    for command in ("adventure start", "scene Vault", "adventure end --yes", "note Later"):
        referee(command)
    assert referee.json("log --last 1")[0]["scene"] is None


def test_a_recap_tells_a_revealed_task_once(referee):
    referee("task 7 --who Dan --skill pilot --secret --dice 7")
    referee("reveal")
    referee("note Goodnight")
    assert [line.partition(":")[0] for line in recalled(referee) if "tries" in line] == ["Revealed"]


def test_a_search_finds_new_levels(referee):
    referee("award pilot --who Dan --dice 12")
    referee("award pilot --who Dan --dice 12")
    [found] = texts(referee, "--search 'new level'")
    assert found.endswith("becomes Pilot-3.")
