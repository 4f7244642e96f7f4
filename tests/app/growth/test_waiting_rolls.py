"""Who throws an improvement roll, and when: ruling G11."""

import pytest


@pytest.fixture
def earned(referee):
    """Dan, at Pilot-2.1.2, has two Pilot rolls waiting, and Lazlo one in Medical."""
    referee("voyage post pilot --who Dan")
    referee("voyage start")
    referee("study medical --who Lazlo")
    assert referee.rolls("advance 182 --wait") == []
    return referee


def waiting(referee):
    return [skill for sheet in referee.json("show") for skill in sheet["waiting"]]


def test_rolls_are_made_in_the_order_earned_against_the_rating_when_thrown(earned):
    assert waiting(earned) == ["Pilot", "Pilot", "Medical"]
    assert "Improvement roll waiting: Pilot-2.1.2, after 91 days" in earned("show Dan")
    earned("award pilot --who Dan --training 1")
    # With that point the first needs 8, and then the second 11.
    assert [roll[2] for roll in earned.rolls("throw --who Dan --dice 8,10")] == [
        *("Pilot-2.2", "Pilot-2.2.1")
    ]
    earned.refuses("throw pilot", "No such improvement roll")
    earned.refuses("throw --dice 4,5", "one total, like 9")
    earned("undo")
    assert waiting(earned) == ["Pilot", "Pilot", "Medical"]


@pytest.mark.parametrize(
    ("command", "own"), [("advance 91", 1), ("adventure end --roll Kim:admin", 1), ("advance 1", 0)]
)
def test_muster_makes_the_waiting_rolls_and_uses_real_dice_only_for_new_ones(earned, command, own):
    earned("adventure start")
    records = earned.json(f"{command} --dice 12")
    rolls = [each for each in records[0].get("events", records) if each["event"] == "improved"]
    assert [each["skill"] for each in rolls[:3]] == ["Pilot", "Pilot", "Medical"]
    assert [each["roll"] for each in rolls[3:]] == [12] * own
    assert earned("log").count("[") == 3, "Only Muster's dice have faces."
    assert waiting(earned) == []


def test_an_awarded_roll_comes_after_the_waiting_rolls_in_that_skill_only(earned):
    made = earned.json("award pilot --who Dan --dice 2")
    assert ["ship's post" in each["text"] for each in made] == [True, True, False]
    assert made[-1]["roll"] == 2
    assert earned("log").count("[") == 2, "Muster's own dice make those that waited."
    assert waiting(earned) == ["Medical"]


def test_an_npcs_roll_never_waits(referee):
    referee("add - --npc", "Patron 777777")
    assert len(referee.rolls("award admin --who Patron --wait")) == 1


def test_a_roll_keeps_for_someone_out_of_play_and_follows_a_cascade(referee):
    referee("award gun combat --who Teller --wait")
    referee("retire Teller")
    assert referee.rolls("advance 1") == []
    referee("retire Teller --back")
    referee("choose gun rifle --who Teller")
    assert referee.rolls("throw --dice 10") == [("002-1105", "Teller", "Rifle-1.1")]


def test_too_few_real_dice_are_never_made_up_in_silence(earned):
    said = earned.run("throw --dice 9,9").stderr
    assert (
        said
        == "The real dice ran out, so Muster rolled for Zoë Lazlo's Medical improvement roll.\n"
    )
