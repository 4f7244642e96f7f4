"""Swanson's improvement roll, and how many of them a level takes."""

from collections import Counter
from fractions import Fraction

from msgspec import Struct

from muster.rules.dice import WAYS, Check, Dice, Modifier, total_dm, ways
from muster.rules.errors import MusterError
from muster.rules.ratings import Rating, from_points, points_for
from muster.rules.ruleset import Numbers

# The term of a new college, until the referee gives it another (ruling G5).
COLLEGE_DAYS = 91
YEAR_DAYS = 365
MAX_FORECAST_LEVEL = 15


class Improvement(Struct, frozen=True, gc=False):
    skill: str
    before: Rating
    after: Rating
    check: Check

    @property
    def needs(self) -> int:
        """What the dice had to show, before DMs."""
        return self.check.target - total_dm(self.check.modifiers)


def _modifiers(rating: Rating) -> tuple[Modifier, ...]:
    aim = Modifier(f"aiming at level {rating.aim}", -rating.aim)
    if rating.training_points:
        label = "training point" if rating.training_points == 1 else "training points"
        return aim, Modifier(label, rating.training_points)
    return (aim,)


def needs(rating: Rating, numbers: Numbers) -> int:
    """What 2D must show for the next skill point."""
    return numbers.improvement - total_dm(_modifiers(rating))


def improve(skill: str, rating: Rating, dice: Dice, numbers: Numbers) -> Improvement:
    """Roll to improve. Success gives a skill point, and failure a training point (ruling G2)."""
    throw = dice.throw(2, f"the {skill} improvement roll")
    check = Check(throw, _modifiers(rating), numbers.improvement)
    after = rating.with_skill_point() if check.success else rating.with_training()
    return Improvement(skill, rating, after, check)


class Forecast(Struct, frozen=True):
    """How many rolls it takes to reach `level`. `chances` has the exact chance of each number."""

    rating: Rating
    level: int
    chances: dict[int, Fraction]

    @property
    def expected_rolls(self) -> Fraction:
        return sum((rolls * chance for rolls, chance in self.chances.items()), Fraction())

    @property
    def variance(self) -> Fraction:
        squares = sum((rolls**2 * chance for rolls, chance in self.chances.items()), Fraction())
        return squares - self.expected_rolls**2

    def within(self, share: Fraction) -> int:
        """The fewest rolls that are enough for at least this share of characters."""
        so_far = Fraction()
        for rolls, chance in self.chances.items():
            so_far += chance
            if so_far >= share:
                return rolls
        return max(self.chances)


def study_years(rolls: Fraction | int, numbers: Numbers) -> Fraction:
    return rolls * Fraction(numbers.study_days, YEAR_DAYS)


def forecast(rating: Rating, level: int, numbers: Numbers) -> Forecast:
    if level > MAX_FORECAST_LEVEL:
        raise MusterError(f"The level to reach must be {MAX_FORECAST_LEVEL} or less.", "level")
    if level < rating.aim:
        raise MusterError(f"The level to reach must be above the present one ({rating}).", "level")
    later = map(from_points, range(rating.total_points + 1, points_for(level)))
    # Whole-number weights over one denominator: adding fractions here is many times slower.
    weights = Counter({0: 1})
    for start in (rating, *later):
        one_point = _rolls_for_a_point(start, numbers)
        before, weights = weights, Counter()
        for rolls, weight in before.items():
            for more, more_weight in one_point.items():
                weights[rolls + more] += weight * more_weight
    whole = weights.total()
    return Forecast(rating, level, {n: Fraction(weights[n], whole) for n in sorted(weights)})


def _rolls_for_a_point(rating: Rating, numbers: Numbers) -> dict[int, int]:
    """Return the relative chance of each number of rolls that the next skill point could take.

    Each failure makes the next roll easier, so there is a largest number.
    """
    weights: dict[int, int] = {}
    still_trying, rolls = 1, 0
    while still_trying:
        successes = ways(needs(rating.with_training(rolls), numbers))
        rolls += 1
        if successes:
            weights = {earlier: weight * WAYS for earlier, weight in weights.items()}
            weights[rolls] = still_trying * successes
            still_trying *= WAYS - successes
    return weights
