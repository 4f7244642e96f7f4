"""Natural 12s, secrets and adventures: rulings G3, G4, G6 and G9."""

import pytest


@pytest.mark.parametrize(
    ("skills", "task", "after"),
    [
        ("Pilot-1", "7 --skill pilot", {"Pilot": "1.0.1"}),
        ("Pilot-1", "15 --skill pilot", {"Pilot": "1.0.1"}),
        ("Pilot-1", "7 --skill pilot --second admin", {"Pilot": "1.0.1"}),
        ("Pilot-1", "7 --skill admin --second pilot", {"Pilot": "1", "Admin": "U.0.1"}),
        ("Pilot-2", "7 --skill shipsboat", {"Pilot": "2.0.1"}),
        ("Gun Combat-1", "7 --skill rifle", {"Gun Combat": "1.0.1"}),
        ("Pilot-1", "7 --skill rifle", {"Pilot": "1", "Rifle": "0.0.1"}),
        ("JoT-1", "7 --skill pilot", {"Jack-of-all-Trades": "1", "Pilot": "U.0.1"}),
        ("Pilot-1", "7 --stat dex", {"Pilot": "1"}),
    ],
)
def test_g3_a_natural_12_gives_one_training_point_and_no_roll(referee, skills, task, after):
    referee("add -", f"Cy Orr 777777 {skills}")
    referee(f"task {task} --who Orr --dice 12")
    assert referee.skills("Orr") == after


def test_g3_no_other_12_gives_a_training_point(referee):
    assert referee.json("task 7 --who Dan --skill pilot --dice 10")[0]["total"] == 12
    assert referee.skills("Dan")["Pilot"] == "2.1.2"
    referee("improve pilot --who Dan --dice 12")
    assert referee.skills("Dan")["Pilot"] == "2.2"


def test_g4_training_points_leave_the_untrained_penalty(referee):
    referee("award pilot --who Lazlo --training 2")
    assert referee.skills("Lazlo")["Pilot"] == "U.0.2"
    assert referee.json("odds 7 --who Lazlo --skill pilot")[0]["dm"] == -4
    [roll] = referee.json("improve pilot --who Lazlo --dice 7")
    assert (roll["needs"], roll["after"]) == (8 + 1 - 2, "1")


def test_g9_a_secret_12_is_held_back_until_it_is_revealed(referee):
    referee("task 7 --who Dan --skill pilot --secret --dice 12")
    referee("task 7 --who Dan --skill navigation --secret --dice 12")
    assert referee.skills("Dan") == {"Pilot": "2.1.2", "Navigation": "1"}
    assert "Held back, secretly: a training point in Pilot" in referee("show Dan")
    referee("reveal")
    assert referee.skills("Dan") == {"Pilot": "2.1.2", "Navigation": "1.0.1"}
    referee("reveal 1")
    assert referee.skills("Dan") == {"Pilot": "2.1.3", "Navigation": "1.0.1"}
    assert "already been revealed" in referee.run("reveal 1").stderr
    referee.refuses("reveal 9", "no such secret")


def test_g9_the_end_of_an_adventure_releases_it_once_and_before_the_roll(referee):
    referee("adventure start")
    referee("task 7 --who Dan --skill pilot --secret --momentous --dice 12")
    assert referee.rolls("adventure end --dice 8") == [("001-1105", "Hotjets", "Pilot-2.2")]
    referee("reveal")
    assert referee.skills("Dan")["Pilot"] == "2.2"


def test_a_held_point_and_heavy_use_follow_a_cascade_to_its_member(referee):
    referee("adventure start")
    referee("task 7 --who Teller --skill rifle --secret --momentous --dice 12")
    referee("choose gun carbine --who Teller")
    assert referee.rolls("adventure end --dice 2") == [("001-1105", "Teller", "Carbine-1.0.2")]
    assert "Gun Combat" not in referee.skills("Teller")


@pytest.fixture
def adventure(referee):
    referee("task 7 --who Lazlo --skill engineering --dice 7")  # Before it, so not counted.
    referee("adventure start The Lost Courier")
    uses = {("Dan", "navigation"): 3, ("Dan", "pilot"): 4, ("Lazlo", "engineering"): 2}
    for (who, skill), times in uses.items():
        for _ in range(times):
            referee("scene")
            referee(f"task 7 --who {who} --skill {skill} --dice 3")
    referee("task 7 --who Teller --skill bribery --momentous --dice 3")
    return referee


def test_g6_proposes_the_most_used_of_the_heavily_used_skills(adventure):
    assert [(each["heavy"], each["proposed"]) for each in adventure.json("adventure show")] == [
        (["Pilot", "Navigation"], ["Pilot"]),
        (["Bribery"], ["Bribery"]),
        ([], []),
        ([], []),
    ]
    said = adventure("adventure end --yes --dice 9,8")
    assert "    Navigation (3 tasks in 3 scenes: Scene 1; Scene 2; Scene 3)\n" in said
    assert "Proposed roll: Pilot. Runners-up: Navigation." in said
    assert adventure.skills("Dan") == {"Pilot": "2.2", "Navigation": "1"}
    assert adventure.skills("Teller")["Bribery"] == "U.0.1"
    adventure("adventure start")
    assert [each["uses"] for each in adventure.json("adventure show")] == [{}] * 4


def test_g6_the_referee_changes_the_rolls_by_options(adventure):
    end = "adventure end --roll Lazlo:eng --roll 'Dan: nav, pilot' --skip Teller --dice 10,2,9"
    assert [roll[1:] for roll in adventure.rolls(end)] == [
        ("Hotjets", "Navigation-1.1"),
        ("Hotjets", "Pilot-2.1.3"),
        ("Lazlo", "Engineering-1.0.1"),
    ]


def test_g6_more_than_three_rolls_need_confirming(adventure):
    end = "adventure end --skip Dan --roll 'Teller: admin, bribery, computer, rifle'"
    adventure.refuses(end, "4 rolls for Teller.*--many")
    assert len(adventure.rolls(f"{end} --many")) == 4


def test_g6_the_referee_is_asked_and_a_slip_is_asked_again(adventure):
    answers = [
        "",
        *("computr", "admin, bribery, computer, rifle", "n", "computer"),
        *("", "none"),
        *("3 4 5", "9 13", "9 11"),
    ]
    said = adventure.run("adventure end", "\n".join(answers) + "\n").output
    for remark in ("Did you mean Computer?", "4 rolls is a lot", "Give 2 totals", "come up 13"):
        assert remark in said
    assert adventure.skills("Dan")["Pilot"] == "2.2"
    assert adventure.skills("Teller") == {"Computer": "2.1", "Electronics": "1", "Gun Combat": "1"}


def test_an_adventure_goes_on_if_its_ending_fails(adventure):
    adventure.refuses("adventure end", "goes on.*--yes", input="")
    adventure.refuses("adventure end --dice 9,1", "cannot come up 1")
    adventure.refuses("adventure end --roll Teller", "name and skills")
    adventure.refuses("adventure start Another", "still going")


def test_a_momentous_task_outside_an_adventure_says_that_it_earns_nothing(referee):
    assert (
        "earns no improvement roll"
        in referee.run("task 7 --who Dan --skill pilot --momentous").stderr
    )
    assert "No adventure" in referee.run("adventure end --yes").stderr


def test_odds_ranks_the_party_and_leaves_out_npcs_and_the_retired(referee):
    referee("add - --npc", "Patron 777777 Vacc Suit-5")
    referee("retire Teller")
    ranking = referee.json("odds 7 --skill vacc --stat dex")
    assert [(each["name"], each["ways"]) for each in ranking] == [
        ("Kim Peterson", 33),
        ("Dan Hotjets", 15),
        ("Zoë Lazlo", 15),
    ]


def test_the_log_filters_by_character_skill_and_adventure(referee):
    def notes(filters):
        return [each["note"] for each in referee.json(f"log {filters}") if "note" in each]

    referee("task 7 --who Dan --skill pilot --note before")
    for note in ("first", "second"):
        referee("adventure start The Lost Courier")
        referee(f"task 7 --who Teller --skill computer --second pilot --note {note}")
        referee("adventure end --yes")
    referee("task 7 --who Dan --skill navigation --note after --dice 7")
    referee("rename Dan 'Rod Hotjets'")
    assert notes("--who Rod") == ["before", "after"]
    assert notes("--skill pilot") == ["before", "first", "second"]
    assert notes("--adventure 'the lost courier'") == ["first"]
    assert notes("--adventure 'courier 2'") == ["second"]
    assert notes("--who Rod --skill pilot") == ["before"]
    assert referee("log --last 2") == (
        "001-1105  Dan Hotjets (after) tries Navigation, difficulty 7 (moderate): success by 1.\n"
        "            7, +1 Navigation-1 = 8 against 7+\n"
        "001-1105  Dan Hotjets is now called Rod Hotjets.\n"
    )
    referee.refuses("log --adventure courier", "ambiguous")
