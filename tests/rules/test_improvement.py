"""The improvement roll (ruling G2) and its forecast."""

from fractions import Fraction

import pytest
from icepool import Die, d6
from scripted import ScriptedDice

from muster.rules.errors import MusterError
from muster.rules.improvement import forecast, improve, study_years
from muster.rules.ratings import UNTRAINED, Rating, parse_rating
from muster.rules.ruleset import USUAL_NUMBERS


@pytest.mark.parametrize(
    ("before", "needs", "failed", "made"),
    [
        ("U", 9, "U.0.1", "1"),
        ("0", 9, "0.0.1", "1"),
        ("U.0.2", 7, "U.0.3", "1"),
        ("1", 10, "1.0.1", "1.1"),
        ("1.1", 10, "1.1.1", "2"),
        ("2.2.4", 7, "2.2.5", "3"),
        ("3", 12, "3.0.1", "3.1"),
    ],
)
def test_success_gives_a_skill_point_and_failure_a_training_point(before, needs, failed, made):
    rating = parse_rating(before, "Pilot")
    for roll in range(2, 13):
        result = improve("Pilot", rating, ScriptedDice(roll), USUAL_NUMBERS)
        assert (result.needs, str(result.after)) == (needs, made if roll >= needs else failed)


def test_a_12_is_only_a_high_roll_and_a_2_only_a_low_one():
    assert improve("Pilot", Rating(4), ScriptedDice(12), USUAL_NUMBERS).after == Rating(4, 0, 1)
    assert improve("Pilot", Rating(1, 0, 8), ScriptedDice(2), USUAL_NUMBERS).after == Rating(1, 1)


def test_expected_rolls_for_one_point_at_each_level():
    found = [
        forecast(Rating(level, level), level + 1, USUAL_NUMBERS).expected_rolls
        for level in range(6)
    ]
    expected = [2.3766, 2.9805, 3.7322, 4.6285, 5.6285, 6.6285]
    assert [round(float(rolls), 4) for rolls in found] == expected


def rolls_for_a_point(aim, training_points=0):
    """The number of rolls as an icepool die, straight from Swanson's rule."""
    succeeds = 2 @ d6 - aim + training_points >= 8
    if not succeeds.quantity(False):
        return Die([1])
    return succeeds.if_else(1, 1 + rolls_for_a_point(aim, training_points + 1))


@pytest.mark.parametrize(
    ("rating", "level", "aims"),
    [
        (UNTRAINED, 3, [1, 2, 2, 3, 3, 3]),
        (Rating(2, 1, 2), 3, [3, 3]),
        (Rating(0, 0, 9), 1, [1]),
        (Rating(4, 3, 1), 6, [5, 5, 6, 6, 6, 6, 6, 6]),
    ],
)
def test_the_whole_spread_agrees_with_icepool(rating, level, aims):
    first = rolls_for_a_point(aims[0], rating.training_points)
    rolls = sum(map(rolls_for_a_point, aims[1:]), first)
    found = forecast(rating, level, USUAL_NUMBERS)
    assert found.chances == {
        count: Fraction(ways, rolls.denominator()) for count, ways in rolls.items() if ways
    }
    assert (found.expected_rolls, found.variance) == (rolls.mean(), rolls.variance())
    for share in (Fraction(1, 10), Fraction(1, 2), Fraction(9, 10), Fraction(1)):
        enough = found.within(share)
        assert rolls.probability("<", enough) < share <= rolls.probability("<=", enough)


def test_each_roll_of_home_study_takes_182_days():
    assert study_years(10, USUAL_NUMBERS) == Fraction(1820, 365)


@pytest.mark.parametrize("level", [0, 2, 16])
def test_a_level_already_held_or_past_the_limit_is_refused(level):
    with pytest.raises(MusterError, match="level to reach"):
        forecast(Rating(2, 1), level, USUAL_NUMBERS)
