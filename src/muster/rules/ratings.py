"""Swanson's ratings: a level, skill points and training points, written `2.1.3`."""

import re
from functools import cache

from msgspec import Struct

from muster.rules.errors import MusterError

MAX_LEVEL = 99

_NOTATION = re.compile(r"(U|[0-9]{1,3})(?:\.([0-9]{1,3}))?(?:\.([0-9]{1,6}))?", re.IGNORECASE)


class Rating(Struct, frozen=True, gc=False):
    """A skill's rating. The untrained have no `level`, but may hold training points (G4)."""

    level: int | None
    points: int = 0
    training_points: int = 0

    def __str__(self) -> str:
        parts = ["U" if self.level is None else self.level, self.points, self.training_points]
        while len(parts) > 1 and parts[-1] == 0:
            parts.pop()
        return ".".join(map(str, parts))

    @property
    def aim(self) -> int:
        """The next level, which is also the number of skill points that it costs."""
        return (self.level or 0) + 1

    @property
    def total_points(self) -> int:
        return points_for(self.level or 0) + self.points

    def with_skill_point(self) -> "Rating":
        """Return the rating with one more skill point, and no training points (ruling G2)."""
        return from_points(self.total_points + 1)

    def with_training(self, training_points: int = 1) -> "Rating":
        return Rating(self.level, self.points, self.training_points + training_points)


UNTRAINED = Rating(None)


def points_for(level: int) -> int:
    """The skill points that it takes to reach `level` from nothing (ruling G1)."""
    return level * (level + 1) // 2


@cache
def from_points(total: int) -> Rating:
    level = 0
    while points_for(level + 1) <= total:
        level += 1
    return Rating(level, total - points_for(level))


def levels_as_points(rating: Rating, skill: str) -> Rating:
    """Convert a level earned under the standard rules (ruling G8)."""
    if rating.level is None or rating.points or rating.training_points:
        raise MusterError(
            f"{skill}-{rating} is already in Swanson's notation, so its level cannot be read as "
            "points. Only a sheet made under the standard rules needs converting."
        )
    return from_points(rating.level)


def parse_rating(typed: str, skill: str) -> Rating:
    """Read `2.1.3`. A rating that cannot exist is refused; `skill` is for that message."""
    match = _NOTATION.fullmatch(typed.strip().removesuffix("."))
    if not match:
        raise MusterError(
            f"'{typed}' is not a rating for {skill}. Write level, skill points and training "
            f"points, like {skill}-2, {skill}-2.1.3 or, for someone untrained, {skill}-U.",
            "rating",
        )
    level = None if match[1] in "Uu" else int(match[1])
    rating = Rating(level, int(match[2] or 0), int(match[3] or 0))
    if rating.aim > MAX_LEVEL + 1:
        raise MusterError(f"{skill}-{rating} is past the limit of level {MAX_LEVEL}.", "rating")
    if rating.points >= rating.aim:
        meant = f"{skill}-{from_points(rating.total_points).with_training(rating.training_points)}"
        if not rating.training_points:
            meant += f" (or {skill}-{Rating(level, 0, rating.points)}, for training points)"
        raise MusterError(
            f"{skill}-{rating} cannot exist: that many skill points would already have bought "
            f"level {rating.aim}. Did you mean {meant}?",
            "rating",
        )
    return rating


def combined(one: Rating, other: Rating, as_levels: bool) -> Rating:
    """Merge two ratings of the same skill by adding their points, or else their levels."""
    if one.level is None and other.level is None:
        both = UNTRAINED  # Training points alone give no familiarity (ruling G4).
    elif as_levels:
        both = Rating((one.level or 0) + (other.level or 0), max(one.points, other.points))
    else:
        both = from_points(one.total_points + other.total_points)
    return both.with_training(max(one.training_points, other.training_points))
