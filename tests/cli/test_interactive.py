"""Playing a career through piped answers. Standard output must hold the character alone."""

import json

ROLL = "roll --interactive --json"
BOOK_1 = f"{ROLL} --tables book1"
# The UPP, enlistment, survival, commission, promotion, three skills, re-enlistment, two benefits.
DICE = "7,7,7,7,7,7, 12, 12, 12, 2, 4,4,3, 7, 6,1"
ANSWERS = ["army", "yes", "1", "advanced", "3", "Service skills", "revolver", "no", "cash", "2"]


def play(muster, options, *answers):
    command = ROLL if "--tables" in options else BOOK_1
    result = muster.run(f"{command} {options}", "".join(f"{answer}\n" for answer in answers))
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout), result.stderr


def test_each_choice_is_taken_by_number_or_by_name(muster):
    made, _ = play(muster, f"--dice '{DICE}'", *ANSWERS, "Ann Orr")
    assert (made["name"], made["rank_title"], made["terms"]) == ("Ann Orr", "Lieutenant", 1)
    assert (made["cash"], made["benefits"]) == (20_000, ["Low Passage"])
    assert made["skills"] == {
        "Revolver": "1",
        "Rifle": "1",
        "SMG": "1",
        "Tactics": "1.1",
        "Vacc Suit": "0",
    }


def test_the_odds_at_stake_are_shown(muster):
    _, asked = play(muster, f"--dice '{DICE}'", *ANSWERS, "")
    # For 777777, the Army enlists on 5+ at +3 and the Navy on 8+. Survival is 5+ at +2 in both.
    assert "Enlist 100%; survive 97%" in asked
    assert "Enlist 42%; survive 97%" in asked
    assert "Yes: 92% for rank" in asked  # A commission is 5+ at +1.
    assert "Yes: 83% for rank" in asked  # Promotion is 6+ at +1.
    assert "Cr10,000 (x3)" in asked
    assert "(3 rolls left)" in asked
    assert asked.count("  Term 1\n") == 1


def test_a_mistake_is_asked_again_and_costs_nothing(muster):
    made, asked = play(muster, f"--dice '{DICE}'", "9", "armee", *ANSWERS, "x" * 999, "Ann")
    assert (made["name"], made["service"]) == ("Ann", "Army")
    assert asked.count("Give one of those numbers") == 2
    assert asked.count("Name [") == 2


def test_what_the_options_settle_is_not_asked(muster):
    options = f"--dice '{DICE}' --service army --terms 1 --favour personal --name Ann"
    made, asked = play(muster, options, "yes", "yes", "cash", "cash")
    # The personal table gives Gambling, so the cash rolls are 7 and 2.
    assert (made["name"], made["terms"], made["cash"]) == ("Ann", 1, 35_000)
    assert asked.count("Choice [1]") == 4


def test_real_dice_are_asked_for_as_the_career_is_told(muster):
    made, asked = play(muster, "--real-dice", 13, "six", 6, 7, 8, 9, 10, 5, "scouts", 12, 2)
    assert (made["upp"], made["service"], made["alive"]) == ("6789A5", "Scouts", False)
    assert "2D for Str cannot come up 13" in asked
    assert asked.index("accepted by Scouts") < asked.index("2D for survival")
    assert "Died in service" in asked


def test_a_real_throw_may_be_given_as_its_dice(muster):
    slips = ("7 7", "1 2 3", ",")
    dice = ("3+4", "2 6", *slips, "4, 5", "5 + 5", 11, 5)
    made, asked = play(muster, "--real-dice", *dice, "scouts", 12, 2)
    assert made["upp"] == "789AB5"
    assert asked.count("Give the total of this one roll, from 2 to 12.") == len(slips)


def test_an_empty_answer_takes_the_first_choice_or_lets_muster_throw(muster):
    thrown, _ = play(muster, "--seed 5 --real-dice", *[""] * 200)
    assert thrown == play(muster, "--seed 5", *[""] * 200)[0]


def test_running_out_of_answers_keeps_nobody(muster):
    muster("-c c.muster new")
    assert "ran out" in muster.error(f"-c c.muster {BOOK_1} --add --dice '{DICE}'", "army\n")
    assert muster.json("-c c.muster show") == []


# A Navy engineer of 777777 who goes on three patrols, each with one roll for skills.
PATROL = "6, 12, 2, 2, 12, 5"
YEARLY = f"--tables yearly --service navy --dice '7,7,7,7,7,7, 12, 5, 5,5, {PATROL},1, {PATROL},1, "
YEARLY += f"{PATROL}, 11' --seed 1 --name Ann"


def test_a_choice_can_be_kept_for_the_rest_of_the_term(muster):
    answers = ["none", "imperial", "boldly", "navy life", "keep", "keep", "no", "cash"]
    made, asked = play(muster, f"{YEARLY} --history", *answers)
    # Row 5 of Navy Life is +1 End.
    assert (made["upp"], made["grade"]) == ("77A777", "E1")
    assert (asked.count("How will you carry yourself?"), asked.count("-1 daring")) == (2, 3)


def test_the_rest_of_a_term_or_of_a_career_can_be_handed_over(muster):
    term, career = (f"let muster choose for the rest of this {span}" for span in ("term", "career"))
    made, asked = play(muster, YEARLY, "none", "imperial", term, "no", career)
    assert (made["terms"], made["age"]) == (1, 22)
    assert asked.count("Choice [1]") == 5 and "What will you work at?" not in asked
