"""Tasks as they are really called: with alternatives, again, and with several DMs in a line."""

import json

import pytest

import muster as library


@pytest.mark.parametrize(
    ("sheet", "dm", "trained"),
    [
        ("Admin-1, Bribery-2", 2, "Bribery"),
        ("Admin-2, Bribery-2", 2, "Admin"),
        ("Bribery-0", 0, "Bribery"),
        ("Jack-of-all-Trades-1", 0, "Admin"),
    ],
)
def test_t8_the_best_alternative_is_the_skill_used_and_the_first_in_a_tie(
    muster, sheet, dm, trained
):
    for skills in ("--skill admin --skill bribery", "--skill 'Admin or Bribery'"):
        [made] = muster.json(f"task 8 --who '{sheet}' {skills} --dice 12")
        assert (made["dm"], made["training"]) == (dm, trained)
    assert library.odds(8, sheet, skill=["admin", "bribery"]).used == (trained,)


def test_t8_the_untrained_take_the_lighter_penalty(muster):
    [odds] = muster.json("odds 8 --who 'Dex 7' --skill pilot --skill vacc")
    assert odds["modifiers"] == [{"label": "untrained in Vacc Suit (common)", "value": -2}]


def test_t8_a_tasks_rarity_holds_for_every_alternative(muster):
    line = "odds 8 --who 'Dex 7' --skill pilot --skill vacc --rarity specialised"
    assert muster.json(line)[0]["dm"] == -4


def test_t8_only_the_skill_used_counts_toward_heavy_use(referee):
    referee("adventure start")
    referee("task 9 --who Teller --skill pilot --skill computer --momentous --dice 5")
    assert referee.rolls("adventure end --yes --dice 2") == [
        ("001-1105", "Teller", "Computer-2.0.1")
    ]


def test_alternatives_are_for_the_primary_of_two_skills(muster):
    line = "odds 7 --who 'Admin-1, Bribery-2, Computer-1' --skill admin --skill bribery"
    assert muster.json(f"{line} --second computer")[0]["dm"] == 2 * 2 + 1
    assert "a different one as the second" in muster.error(f"{line} --second bribery")


@pytest.mark.parametrize(
    ("typed", "dms"),
    [
        ("-2 darkness +1 tools", {"darkness": -2, "tools": 1}),
        ("-2 darkness, no torch", {"darkness, no torch": -2}),
        ("darkness -2, tools +1", {"darkness": -2, "tools": 1}),
    ],
)
def test_every_dm_in_a_line_counts(muster, typed, dms):
    [odds] = muster.json(["odds", "8", "--who", "Dex 7", "--dm", typed])
    assert {each["label"]: each["value"] for each in odds["modifiers"]} == dms


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("task 8 --who Dan --stat dex --stat int", "--stat"),
        ("task 8 --who Dan --who Teller", "--who"),
        ("task 8 --who Dan --dice 4 --dice 5", "--dice"),
        ("roll --service army --service navy", "--service"),
        ("college define Port --tuition 1 --tuition 2 --subjects pilot", "--tuition"),
    ],
)
def test_no_option_drops_a_value_in_silence(referee, line, option):
    referee.refuses(line, f"takes one {option}, and was given 2")


def test_a_dm_for_one_character_moves_them_down_the_ranking(referee):
    ranking = referee.json("odds 8 --skill pilot --dm-for 'dan=-7 blind'")
    assert [(each["name"], each["dm"]) for each in ranking][-2:] == [
        ("Kim Peterson", -4),
        ("Dan Hotjets", -5),
    ]


def test_a_task_is_called_again_or_by_its_name(referee):
    referee.refuses("task again --who Dan", "No task has been set yet")
    referee("task 9 --who Teller --skill pilot --stat dex --dm '-1 storm'")
    [again] = referee.json("task again --who Dan --dm 1")
    assert (again["target"], again["dm"]) == (9, 2 + 1 - 1 + 1)
    referee("tasks save Customs 6 --skill admin --skill computer")
    assert referee.json("odds cust")[0]["name"] == "Teller"
    referee.refuses("task customs --who Dan --skill pilot", "Only --dm can be added")
    referee.refuses("tasks save easy 9", "could be taken for a difficulty")
    assert [each["kind"] for each in referee.json("tasks")] == ["saved", "recent", "recent"]
    referee("tasks forget customs")
    referee.refuses("task customs --who Dan", "difficulty")


def test_the_party_throws_in_turn_without_one_who_lacks_the_characteristic(referee):
    referee("edit Teller dex=")
    said = referee.run("task 8 --who party --stat dex --dice 3,4,5 --json")
    assert [json.loads(line)["roll"] for line in said.stdout.splitlines()] == [3, 4, 5]
    assert "Left out: Teller" in said.stderr
