"""Requirements for a rolled character, like `Pilot-2, any gun, enlisted, Soc 6 or less`.

They are called wishes in the code, because a `Requirement` is a career's throw.
"""

import re
import unicodedata

from msgspec import Struct

from muster.analysis.ranges import NO_LIMIT, Range, parse_range
from muster.chargen.model import FACTS, GRADE, OFFICER, RANK, Result
from muster.chargen.recruit import Recruit
from muster.rules.characters import FULL_NAMES
from muster.rules.errors import MusterError
from muster.rules.skills import SkillList
from muster.rules.spelling import squash

# The level of a skill that is not held. It is the `least` of a wish that sets only an upper limit.
UNSKILLED = -1

_FACTS = {
    squash(name): index
    for names in (FACTS[: GRADE + 1], FULL_NAMES)
    for index, name in enumerate(names)
} | {"social": FACTS.index("Soc")}
_WORDS = {"enlisted": Range(0, 0), "officer": Range(1, NO_LIMIT)}
_GRADES = {"E": GRADE, "O": OFFICER}
_GRADE_LETTER = re.compile(r"\b([EO])-?(?=[0-9])", re.IGNORECASE)


class TermsWished(MusterError):
    """A number of terms was given as a wish. Each front end adds where to give it instead."""


class Wish(Struct, frozen=True):
    """One requirement: a range for one fact, or for the best level among some skills."""

    text: str
    least: int
    most: int = NO_LIMIT
    fact: int | None = None
    skills: frozenset[str] = frozenset()

    def standing(self, recruit: Recruit) -> int:
        if self.fact is None:
            if self.skills.isdisjoint(recruit.gained):
                return UNSKILLED
            return recruit.level_in(self.skills)
        # A Scout's grade is only for DMs (ruling B5).
        if self.fact == GRADE and not (recruit.career and recruit.career.grades):
            return 0
        return recruit.facts[self.fact]

    def served_by(self, entry: Result) -> bool:
        if self.fact is not None:
            return entry.characteristic == self.fact and entry.change > 0
        return self.least > UNSKILLED and not self.skills.isdisjoint(entry.skills)


class Wishes(Struct, frozen=True):
    each: tuple[Wish, ...] = ()
    youngest: int = 0
    oldest: int = NO_LIMIT

    def on(self, fact: int) -> Range:
        """The values of this fact that all the wishes allow."""
        own = [wish for wish in self.each if wish.fact == fact]
        least = max((wish.least for wish in own), default=0)
        return Range(least, min((wish.most for wish in own), default=NO_LIMIT))

    def unmet(self, recruit: Recruit) -> list[Wish]:
        """The wishes that the recruit still falls short of."""
        return [wish for wish in self.each if wish.standing(recruit) < wish.least]

    def met_by(self, recruit: Recruit) -> bool:
        return self.youngest <= recruit.age <= self.oldest and all(
            wish.least <= wish.standing(recruit) <= wish.most for wish in self.each
        )


def parse_wishes(typed: str, skills: SkillList) -> Wishes:
    if len(typed) > 1000:
        raise MusterError("The requirements are limited to 1,000 characters of text.", "want")
    each: list[Wish] = []
    youngest, oldest = 0, NO_LIMIT
    for part in re.split(r"[,;]|\sand\s", unicodedata.normalize("NFKC", typed)):
        text = " ".join(part.split())
        age = re.fullmatch(r"aged?(?![a-z])(.*)", text, re.IGNORECASE)
        if age and (span := parse_range(age[1])):
            youngest, oldest = max(youngest, span.least), min(oldest, span.most)
        elif text:
            each += _parse_grade(text) or [_parse_wish(text, skills)]
    _check_consistent(each)
    if youngest > oldest:
        raise MusterError("No age meets all of those requirements.", "want")
    return Wishes(tuple(each), youngest, oldest)


def _parse_grade(text: str) -> list[Wish]:
    """Read `enlisted`, `officer` or a grade. `E5` means exactly E5, and not E5 or more."""
    if span := _WORDS.get(text.lower()):
        return [Wish(text.lower(), *span, fact=RANK)]
    letters = {letter.upper() for letter in _GRADE_LETTER.findall(text)}
    figures = re.sub(r"(?i)^(grade|rank)\b", "", text)
    if not letters and text.lower().startswith("grade"):
        letters = {"E"}
    span = parse_range(_GRADE_LETTER.sub("", figures), exact=True)
    if len(letters) != 1 or not span:
        return []
    letter = letters.pop()
    name = span.text(letter)
    grade = Wish(name, max(span.least, 1), span.most, _GRADES[letter])
    return [grade, Wish(name, *_WORDS["enlisted" if letter == "E" else "officer"], fact=RANK)]


def _parse_wish(text: str, skills: SkillList) -> Wish:
    if lacking := re.fullmatch(r"(?:no|not|without) (\D+)", text, re.IGNORECASE):
        text = text if skills.find(text) else f"{lacking[1]} < 1"
    name, figures = _name_and_range(text, skills)
    key = squash(name)
    if key in ("term", "terms"):
        raise TermsWished("Give the number of terms separately from the requirements.", "want")
    if key not in (*_FACTS, "age", "aged"):
        return _skill(name, parse_range(figures) or Range(1, NO_LIMIT), skills)
    # Everyone has rank 0 or more, so `Rank 0` must mean exactly 0.
    span = parse_range(figures, exact=key == "rank" and squash(figures) == "0")
    if not span or _FACTS.get(key, GRADE) == GRADE:
        raise _not_understood(text)
    return Wish(span.text(f"{FACTS[_FACTS[key]]} "), *span, fact=_FACTS[key])


def _name_and_range(text: str, skills: SkillList) -> tuple[str, str]:
    """Split a wish into the shortest possible name and its range, which may be empty."""
    for end in range(1, len(text) + 1):
        name, figures = text[:end], text[end:]
        if figures[:1].isalpha() or not (_is_a_name(name) or name in skills.rarities):
            continue
        if _FACTS.get(squash(name), RANK) < RANK:  # As in a UPP.
            figures = re.sub(r"\b[A-Fa-f]\b", lambda digit: str(int(digit[0], 16)), figures)
        if not figures or parse_range(figures):
            return name, figures
    raise _not_understood(text)


def _is_a_name(text: str) -> bool:
    """Whether the text is only a name. Matching ignores signs like `<`, so it must have none."""
    kinds = [unicodedata.category(letter) for letter in text.removesuffix(".")] or [""]
    return text[0].isalpha() and kinds[-1].startswith(("L", "M")) and not {"Nd", "Sm"} & {*kinds}


def _skill(name: str, span: Range, skills: SkillList) -> Wish:
    kind = re.fullmatch(r"any (.+)", name, re.IGNORECASE)
    typed = (skills.find(f"{kind[1]} Combat") or kind[1]) if kind else name
    if not (kind or skills.find(typed) or skills.suggest(typed)):
        raise MusterError(
            f"There is no skill called '{typed}'. For a rank or a title, write something like "
            "officer, Rank 3+, E5+ or Soc 11+.",
            "want",
        )
    skill = skills.require(typed, "want", cascades=True)
    members = set(skills.cascades.get(skill, (skill,)))
    # Book 4 teaches guns by category, and a Combat Rifleman is what a wish for Rifle is after.
    for gun in members & set(skills.cascades["Gun Combat"]):
        members |= skills.stand_ins.get(gun, {}).keys() - skills.cascades.keys()
    text = span.text(f"{skill}-").removesuffix("+") if span.most else f"no {skill}"
    least = UNSKILLED if span.least == 0 and span.most < NO_LIMIT else span.least
    return Wish(text, least, span.most, skills=frozenset(members))


def _check_consistent(each: list[Wish]) -> None:
    for one in each:
        if one.most < max(one.least, int(one.fact in range(RANK))):
            raise MusterError(f"Nobody has {one.text}.", "want")
        for other in each:
            if one.fact == other.fact and one.skills <= other.skills and one.least > other.most:
                raise MusterError(f"Nobody fits both {one.text} and {other.text}.", "want")


def _not_understood(text: str) -> MusterError:
    return MusterError(
        f"'{text}' is not understood. Write requirements like Pilot-2, any gun-1, Dex 9+, "
        "Soc 6 or less, Age 26-34, Rank 3+, enlisted or E5+, separated by commas.",
        "want",
    )
