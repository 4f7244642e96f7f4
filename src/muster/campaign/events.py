"""Everything that can happen in a campaign, as facts: loading never runs a rule or throws a die.

These are the stored format, and so are the structs that they hold. To change one, give it a new
tag, keep reading the old tag, and raise `FORMAT`.
"""

from msgspec import Struct

from muster.chargen.history import Step
from muster.chargen.options import HouseRules
from muster.rules.aging import AgingThrow
from muster.rules.characters import Character
from muster.rules.dice import Check
from muster.rules.improvement import Improvement
from muster.rules.ratings import Rating
from muster.rules.skills import Rarity
from muster.rules.tasks import Attempt, Task

FORMAT = 1


class Fact(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Personal(Fact, frozen=True):
    """Something that happens to one character. `who` is an id, since names change."""

    who: str


class Founded(Fact, frozen=True, tag="founded/1"):
    name: str
    date: int
    rules: HouseRules


class RulesChanged(Fact, frozen=True, tag="rules/1"):
    rules: HouseRules


class SkillDefined(Fact, frozen=True, tag="skill/1"):
    skill: str
    rarity: Rarity


class WorldStored(Fact, frozen=True, tag="world/1"):
    """`skills` are those that the world adds, kept apart so that a task need not read the text."""

    name: str
    text: str
    skills: dict[str, Rarity]


class Standing(Fact, frozen=True):
    """A character's place in the campaign, as against what is on the sheet."""

    birthday: int
    npc: bool = False
    retired: bool = False
    referee_notes: str = ""


class Joined(Personal, frozen=True, tag="joined/1"):
    sheet: Character
    standing: Standing
    history: tuple[Step, ...] = ()


class Change(Fact, frozen=True):
    field: str
    before: str
    after: str


class Edited(Personal, frozen=True, tag="edited/1"):
    sheet: Character
    standing: Standing
    changes: tuple[Change, ...]


class MemberChosen(Personal, frozen=True, tag="chosen/1"):
    cascade: str
    skill: str
    rating: Rating


class Paid(Personal, frozen=True, tag="paid/1"):
    amount: int
    balance: int
    reason: str = ""


class Ask(Personal, frozen=True, tag="asked/1"):
    id: str
    task: Task
    note: str = ""
    momentous: bool = False


class AskClosed(Personal, frozen=True, tag="ask-closed/1"):
    id: str
    withdrawn: bool = False


class TaskRolled(Personal, frozen=True, tag="task/1"):
    """A secret task has a number, by which the referee can reveal it."""

    attempt: Attempt
    note: str = ""
    momentous: bool = False
    secret: int | None = None


class TaskRevealed(Personal, frozen=True, tag="revealed/1"):
    task: TaskRolled


class Trained(Personal, frozen=True, tag="trained/1"):
    """`releases` is the secret task that held this training point back (ruling G9)."""

    skill: str
    points: int
    rating: Rating
    reason: str
    releases: int | None = None


class Improved(Personal, frozen=True, tag="improved/1"):
    improvement: Improvement
    reason: str


class AdventureStarted(Fact, frozen=True, tag="adventure-started/1"):
    name: str


class AdventureEnded(Fact, frozen=True, tag="adventure-ended/1"):
    name: str


class VoyageSet(Fact, frozen=True, tag="voyage/1"):
    under_way: bool
    name: str = ""


class PostsSet(Personal, frozen=True, tag="posts/1"):
    """Each post held, with its skill."""

    posts: dict[str, str]


class StudySet(Personal, frozen=True, tag="study/1"):
    skill: str | None


class College(Fact, frozen=True, tag="college/1"):
    """Whether it `teaches` is the referee's secret."""

    name: str
    tuition: int
    days: int
    subjects: tuple[str, ...]
    teaches: bool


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
    """The days now standing toward a roll in one skill by one activity (ruling G5)."""

    activity: str
    skill: str
    days: int


class DateReached(Fact, frozen=True, tag="date/1"):
    """An advance stops at every date that has business. Only the last carries its `days`."""

    date: int
    days: int = 0


class Birthday(Personal, frozen=True, tag="birthday/1"):
    age: int
    throws: tuple[AgingThrow, ...] = ()


class CrisisSettled(Personal, frozen=True, tag="crisis/1"):
    """With no check, the referee decided it."""

    characteristic: int
    value: int
    alive: bool
    check: Check | None = None


Event = (
    Founded
    | RulesChanged
    | SkillDefined
    | WorldStored
    | Joined
    | Edited
    | MemberChosen
    | Paid
    | Ask
    | AskClosed
    | TaskRolled
    | TaskRevealed
    | Trained
    | Improved
    | AdventureStarted
    | AdventureEnded
    | VoyageSet
    | PostsSet
    | StudySet
    | College
    | Enrolled
    | LeftCollege
    | TermWasted
    | Banked
    | DateReached
    | Birthday
    | CrisisSettled
)


class Entry(Fact, frozen=True):
    """One whole command. An undo is an entry too, and names the entry that it takes back."""

    number: int
    at: str
    command: str
    events: tuple[Event, ...] = ()
    undoes: int | None = None
