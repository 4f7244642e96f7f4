import re

import pytest


def test_hotjets_goes_from_2_1_2_to_2_2(muster):
    assert muster.json("improve PILOT-2.1.2 --dice 4") == [
        {
            "skill": "Pilot",
            "before": "2.1.2",
            "after": "2.1.3",
            "needs": 9,
            "roll": 4,
            "success": False,
        }
    ]
    [second] = muster.json("improve Pilot-2.1.3 --dice 8")
    assert (second["needs"], second["success"], second["after"]) == (8, True, "2.2")


@pytest.mark.parametrize(
    ("typed", "after"),
    [
        ("Pilot-U", "U.0.1"),
        ("Rifle-U", "0.0.1"),
        ("Vacc Suit-1", "1.0.1"),
        ("vacc suit 0", "0.0.1"),
    ],
)
def test_failure_gives_a_training_point(muster, typed, after):
    assert muster.json(f"improve {typed} --dice 2")[0]["after"] == after


def test_the_roll_is_shown_with_its_dms_and_a_new_level_is_announced(muster):
    shown = muster("improve Pilot-2.2.1 --dice 10")
    assert "10, -3 aiming at level 3, +1 training point = 8 against 8+" in shown
    assert "and level 3. Pilot-2.2.1 becomes Pilot-3" in shown


def rolls_for_a_point(needs):
    chance = sum(a + b >= needs for a in range(1, 7) for b in range(1, 7)) / 36
    return 1 if chance == 1 else 1 + (1 - chance) * rolls_for_a_point(needs - 1)


@pytest.mark.parametrize(
    ("typed", "needs"),
    [
        ("Pilot-2.1.2 --to 3", [9, 11]),
        ("Pilot-2.1.2", [9, 11]),
        ("Pilot-U --to 3", [9, 10, 10, 11, 11, 11]),
        ("Pilot-5.5", [14]),
    ],
)
def test_forecasts_are_exact(muster, typed, needs):
    [result] = muster.json(f"forecast {typed}")
    expected = sum(map(rolls_for_a_point, needs))
    assert result["expected_rolls"] == pytest.approx(expected)
    assert result["study_years"] == pytest.approx(expected * 182 / 365)


@pytest.mark.parametrize("level", [1, 3, 6])
def test_the_spread_is_drawn_whole_however_wide_it_is(muster, level):
    shares = re.findall(r"(?m)^ +[\d-]+ +(\d+)%", muster(f"forecast Pilot-U --to {level}"))
    assert len(shares) <= 20
    assert sum(map(int, shares)) == pytest.approx(100, abs=5)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("improve Pilot-1.2", "Did you mean Pilot-2 (or Pilot-1.0.2"),
        ("forecast Pilot-1.2", "cannot exist"),
        ("improve Pilot", "Give the rating too"),
        ("improve Pilot-1, Rifle-1", "one skill"),
        ("improve Pilot-1 --dice 1", "from 2 to 12"),
        ("improve Pilot --who Hotjets", "needs a campaign"),
        ("forecast Pilot-2 --to 2", "above the present one"),
        ("forecast Pilot-2 --to 99999999", "15 or less"),
    ],
)
def test_an_error_names_its_cause(muster, command, cause):
    assert cause in muster.error(command)


def test_skills_are_listed_with_elliotts_rarities(muster):
    rarities = {each["skill"]: each["rarity"] for each in muster.json("skills")}
    assert {rarities[skill] for skill in ("Steward", "Electronics", "ATV")} == {"common"}
    assert {rarities[skill] for skill in ("Pilot", "Streetwise", "Leader")} == {"specialised"}
    assert all(skill in muster("skills") for skill in list(rarities)[::10])
