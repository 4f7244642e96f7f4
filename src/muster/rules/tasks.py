"""Elliott's task system (rulings T1 to T8)."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

from msgspec import Struct

from muster.rules.characters import CHARACTERISTICS, Character, find_characteristic
from muster.rules.dice import WAYS, Check, Dice, Modifier, Throw, total_dm, ways
from muster.rules.errors import MusterError
from muster.rules.ruleset import Numbers, Ruleset
from muster.rules.skills import JACK_OF_ALL_TRADES, Rarity, SkillList, parse_rarity
from muster.rules.spelling import look_up, whole_number

DIFFICULTIES = range(2, 16)
NAMED_DIFFICULTIES = {
    "easy": 3,
    "moderate": 7,
    "difficult": 9,
    "formidable": 13,
    "virtually impossible": 15,
}
# The label of a DM that is given without its reason.
UNEXPLAINED = "referee's DM"


class Task(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the referee calls for. `rarity` overrides that of its skills, for this task only.

    Any of the `alternatives` will do in place of `skill` (ruling T8).
    """

    difficulty: int
    skill: str | None = None
    second: str | None = None
    characteristic: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    rarity: Rarity | None = None
    alternatives: tuple[str, ...] = ()

    @property
    def offered(self) -> tuple[str, ...]:
        return (self.skill, *self.alternatives) if self.skill else ()

    @property
    def skills(self) -> tuple[str, ...]:
        return (*self.offered, self.second) if self.second else self.offered

    @property
    def talent(self) -> str | None:
        """The characteristic's name."""
        return None if self.characteristic is None else CHARACTERISTICS[self.characteristic]

    @property
    def target(self) -> int:
        return self.difficulty * (2 if self.second else 1)


class Odds(Struct, frozen=True, gc=False):
    """One character's odds at a task. `used` holds the skills applied, the primary first."""

    name: str
    task: Task
    modifiers: tuple[Modifier, ...]
    used: tuple[str, ...]

    @property
    def trains(self) -> str | None:
        """The skill that a natural 12 would credit."""
        return self.used[0] if self.used else None

    @property
    def target(self) -> int:
        return self.task.target

    @property
    def dm(self) -> int:
        return total_dm(self.modifiers)

    @property
    def needs(self) -> int:
        return self.target - self.dm

    @property
    def ways(self) -> int:
        return ways(self.needs)

    @property
    def chance(self) -> Fraction:
        return Fraction(self.ways, WAYS)


class Attempt(Struct, frozen=True, gc=False):
    odds: Odds
    throw: Throw

    @property
    def check(self) -> Check:
        return Check(self.throw, self.odds.modifiers, self.odds.target)

    @property
    def success(self) -> bool:
        return self.check.success

    @property
    def training(self) -> str | None:
        """The skill that earned a training point, success or not (ruling G3)."""
        return self.odds.trains if self.throw.total == 12 else None


class Expertise(Struct, frozen=True):
    """How well a character can use a skill. `through` is the skill that does the work."""

    level: int | None
    through: str
    label: str


def expertise(character: Character, skill: str, skills: SkillList) -> Expertise:
    """The best of the skill itself, its stand-ins (T5) and Jack-of-all-Trades (T4)."""
    levels = {name: rating.level or 0 for name, rating in character.skills.items()}
    candidates = []
    own = skills.rating(character.skills, skill).level
    if own is not None:
        why = "" if skill in levels else " (default skill)"
        candidates.append(Expertise(own, skill, f"{skill}-{own}{why}"))
    for other, loss in skills.stand_ins.get(skill, {}).items():
        if held := levels.get(other):
            label = f"{other}-{held} as {skill}-{held - loss}"
            candidates.append(Expertise(held - loss, other, label))
    if levels.get(JACK_OF_ALL_TRADES):
        candidates.append(Expertise(0, skill, f"{JACK_OF_ALL_TRADES} as {skill}-0"))
    untrained = Expertise(None, skill, f"no {skill}")
    return max(candidates, key=lambda candidate: candidate.level or 0, default=untrained)


def assess(
    task: Task, character: Character, ruleset: Ruleset, own: Sequence[Modifier] = ()
) -> Odds:
    """Work out a character's DMs for a task. `own` are further DMs for this character alone."""
    skills, numbers = ruleset.skills, ruleset.numbers
    if task.rarity:
        skills = skills.with_rarities(dict.fromkeys(task.skills, task.rarity))
    second = [expertise(character, task.second, skills)] if task.second else []
    choices = [[expertise(character, skill, skills), *second] for skill in task.offered]
    skill_dms = partial(_skill_modifiers, skills, numbers)
    held = max(choices, key=lambda each: total_dm(skill_dms(each)), default=second)
    modifiers = skill_dms(held)
    if task.characteristic is not None:
        modifiers.append(_characteristic_dm(character, task.characteristic, task.difficulty))
    used = tuple(dict.fromkeys(skill.through for skill in held))
    return Odds(character.called, task, (*modifiers, *task.modifiers, *own), used)


def attempt(odds: Odds, dice: Dice) -> Attempt:
    return Attempt(odds, dice.throw(2, "the task"))


def _skill_modifiers(skills: SkillList, numbers: Numbers, held: list[Expertise]) -> list[Modifier]:
    if held and all(skill.level is None for skill in held):
        rarity = min((skills.rarity(skill.through) for skill in held), key=numbers.untrained_dm)
        lacking = " or ".join(skill.through for skill in held)
        return [Modifier(f"untrained in {lacking} ({rarity})", numbers.untrained_dm(rarity))]
    if len(held) < 2:
        return [Modifier(skill.label, skill.level or 0) for skill in held]
    primary, secondary = held
    return [
        Modifier(f"{primary.label}, primary", 2 * (primary.level or 0)),
        Modifier(f"{secondary.label}, secondary", secondary.level or 0),
    ]


def _characteristic_dm(character: Character, index: int, difficulty: int) -> Modifier:
    """The characteristic's DM. It compares the difficulty before two skills double it."""
    value = character.characteristic(index)
    bonus = min(value // difficulty, 2)
    comparison = ("is below", "reaches", "is at least twice")[bonus]
    return Modifier(f"{CHARACTERISTICS[index]} {value} {comparison} {difficulty}", bonus)


def parse_difficulty(typed: str | int) -> int:
    text = str(typed).strip().removesuffix("+")
    if any(letter.isalpha() for letter in text):
        return look_up(text, NAMED_DIFFICULTIES | {"impossible": 15}, "difficulty")
    difficulty = whole_number(text, "difficulty")
    if difficulty not in DIFFICULTIES:
        raise MusterError(
            f"A difficulty is 2 to 15, not {difficulty}. With two skills, give it before doubling.",
            "difficulty",
        )
    return difficulty


def parse_modifiers(typed: Iterable[str | int]) -> tuple[Modifier, ...]:
    """Read typed DMs. Each text may hold several, or none."""
    return tuple(_modifier(dm) for text in typed for dm in _split_modifiers(str(text)))


def _modifier(typed: str) -> Modifier:
    """Read one DM: `-2`, or with its reason: `-2 darkness`, `darkness -2`, `darkness=-2`."""
    number = r"(?P<value>[-+−–]?\d{1,3})"
    text = " ".join(typed.split())
    match = re.fullmatch(rf"{number}(?:[ :=]+(?P<label>.+))?", text) or re.fullmatch(
        rf"(?P<label>.*?[^-+−– :=])[ :=]+{number}", text
    )
    if not match:
        raise MusterError(f"'{typed}' is not a DM. Write it like -2 or '-2 darkness'.", "dm")
    return Modifier(match["label"] or UNEXPLAINED, whole_number(match["value"], "dm"))


def _split_modifiers(typed: str) -> list[str]:
    """Split a line into its DMs, like `-2 dark, no torch +1 tools` or `dark -2, tools +1`.

    Only a signed number starts another DM, so `-2 outnumbered, 3 guards` is one.
    """
    signed, number = r"[-+−–][0-9]+", r"[-+−–]?[0-9]+"
    dms, doubtful = list[str](), False
    # A comma between digits is part of a number, as in `-2 at 1,000 m`.
    for part in filter(None, map(str.strip, re.split(r";|(?<![0-9]),|,(?![0-9])", typed))):
        if dms and not re.match(signed, part):
            leads, ends = re.match(number, dms[-1]), re.search(rf"[ :=]{number}$", dms[-1])
            if not (leads or ends) or (leads and not re.search(rf"[ :=]{signed}$", part)):
                # If the first number has no sign, as in `2 tools, 1 help`, the next may lack one.
                doubtful |= part.isdecimal() or (dms[-1][0] + part[0]).isdecimal()
                part = f"{dms.pop()}, {part}"
            else:
                doubtful |= not re.search(rf"[ :=]{signed}$", part)
        if re.match(number, part):
            found = re.split(rf"\s+(?={signed}\b)", part)
            # `3 guards -2` is as likely to be one DM as two.
            doubtful |= bool(re.fullmatch(rf"[0-9]+ [^-+−–]+ {signed}", part))
        else:
            found = re.sub(rf"([ :=]{signed})\s+", "\\1;", part).split(";")
        dms += found
    if doubtful:
        raise MusterError(
            f"It is not clear which numbers in '{typed}' are DMs. Put each DM before its reason, "
            "with its sign, like '-2 outnumbered, +1 tools'.",
            "dm",
        )
    return dms


def parse_task(
    skills: SkillList,
    difficulty: str | int,
    skill: str | Iterable[str] | None = None,
    second: str | None = None,
    characteristic: str | None = None,
    dms: Iterable[str | int] = (),
    rarity: str | None = None,
) -> Task:
    """A task from the words that a referee uses. Several skills, or `A or B`, are alternatives."""
    named = (
        name
        for text in ([skill] if isinstance(skill, str) else skill or ())
        for name in ([text] if skills.find(text) else re.split(r"(?i) or ", text))
    )
    offered = list(dict.fromkeys(skills.require(name) for name in named if name))
    task = Task(
        parse_difficulty(difficulty),
        offered[0] if offered else None,
        skills.require(second, "second") if second else None,
        find_characteristic(characteristic) if characteristic else None,
        parse_modifiers(dms),
        parse_rarity(rarity) if rarity else None,
        tuple(offered[1:]),
    )
    if task.second and (not offered or task.second in offered):
        raise MusterError(
            "Choose a primary skill, and a different one as the second skill.", "second"
        )
    return task
