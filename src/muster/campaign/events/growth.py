"""Skills improving, and the study, posts and colleges that lead to it."""

from muster.campaign.events.facts import Fact, Personal
from muster.rules.improvement import Improvement
from muster.rules.ratings import Rating


class Trained(Personal, frozen=True, tag="trained/1"):
    """`releases` is the secret task that held this training point back (ruling G9)."""

    skill: str
    points: int
    rating: Rating
    reason: str
    releases: int | None = None


class RollEarned(Personal, frozen=True, tag="earned/1"):
    """An improvement roll that waits for its player to make it (ruling G11)."""

    id: str
    skill: str
    reason: str


class Improved(Personal, frozen=True, tag="improved/1"):
    """`earned` is the id of the roll, if it waited."""

    improvement: Improvement
    reason: str
    earned: str | None = None


class RollDeclined(Personal, frozen=True, tag="roll-declined/1"):
    """An improvement roll that fell due, and that the referee did not allow (ruling G12)."""

    skill: str
    reason: str


class VoyageSet(Fact, frozen=True, tag="voyage/1"):
    under_way: bool
    name: str = ""


class PostsSet(Personal, frozen=True, tag="posts/1"):
    """The posts held, with their skills. The first teaches, and `picked` says it was chosen."""

    posts: dict[str, str]
    picked: bool = False


class StudySet(Personal, frozen=True, tag="study/1"):
    skill: str | None


class College(Fact, frozen=True, tag="college/1"):
    """A college's terms. Whether it really `teaches` is the referee's secret."""

    name: str
    tuition: int
    days: int
    subjects: tuple[str, ...]
    teaches: bool


class CollegeRemoved(Fact, frozen=True, tag="college-removed/1"):
    name: str


class Enrolled(Personal, frozen=True, tag="enrolled/1"):
    """`terms` counts this one and those to follow."""

    college: str
    skill: str
    terms: int


class LeftCollege(Personal, frozen=True, tag="left-college/1"):
    college: str
    reason: str


class TermWasted(Personal, frozen=True, tag="term-wasted/1"):
    college: str
    skill: str


class Banked(Personal, frozen=True, tag="banked/1"):
    """The total of days that one activity has built up toward a roll in a skill (ruling G5)."""

    activity: str
    skill: str
    days: int


GrowthEvent = (
    Trained
    | RollEarned
    | Improved
    | RollDeclined
    | VoyageSet
    | PostsSet
    | StudySet
    | College
    | CollegeRemoved
    | Enrolled
    | LeftCollege
    | TermWasted
    | Banked
)
