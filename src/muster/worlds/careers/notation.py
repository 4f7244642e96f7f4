"""The shorthand of career files: `+1 Str`, `Medical-3`, `Cr5,000`."""

import re

from muster.chargen.model import Result
from muster.rules.characters import CHARACTERISTICS, find_characteristic
from muster.rules.errors import MusterError
from muster.rules.skills import SkillList
from muster.rules.spelling import whole_number
from muster.worlds.problems import Advice

NAVIES = ("planetary", "subsector", "imperial")
MAX_GUARANTEED_LEVEL = 6

_NOTHING = ("-", "–", "—", "−", "nothing")
_CHANGE = re.compile(r"([-+−–]\s*\d)\s*(\D+)|(\D+?)\s*([+]\d)")
_GUARANTEE = re.compile(r"(.+?)\s*[-– ]\s*(\d{1,3})")


class UnknownSkillError(MusterError):
    """Has its own class because it is not reported while the file's [skills] cannot be read."""

    def __init__(self, typed: str, guess: str | None) -> None:
        super().__init__(f"Unknown skill '{typed}'.{f' Did you mean {guess}?' if guess else ''}")
        self.advice = Advice(
            f'To add it, put "{typed}" = "common" under [skills].',
            "" if guess else "To add it, go to the tab The world, and open New skills.",
        )


def parse_entry(text: str, skills: SkillList) -> Result:
    if text in skills.rarities and text not in skills.cascades:  # As most rows are.
        return Result(text, skills=(text,))
    if text.lower() in _NOTHING:
        return Result("nothing")
    if change := _CHANGE.fullmatch(text):
        by = whole_number((change[1] or change[4]).replace(" ", ""), "entry")
        index = find_characteristic(change[2] or change[3])
        return Result(f"{by:+} {CHARACTERISTICS[index]}", characteristic=index, change=by)
    if " or " in text and not skills.find(text) and not _GUARANTEE.fullmatch(text):
        return _choice([parse_entry(part, skills) for part in text.split(" or ")])
    guarantee = None if skills.find(text) else _GUARANTEE.fullmatch(text)
    typed, level = (guarantee[1], int(guarantee[2])) if guarantee else (text, 0)
    if guarantee and not 1 <= level <= MAX_GUARANTEED_LEVEL:
        raise MusterError(
            f"'{text}': a guaranteed level is 1 to {MAX_GUARANTEED_LEVEL}. "
            "Level 0 belongs in default_skills."
        )
    if not (skill := skills.find(typed)):
        raise UnknownSkillError(typed, skills.suggest(typed))
    members = skills.cascades.get(skill, (skill,))
    return Result(f"{skill}-{level}" if level else skill, skills=members, level=level)


def _choice(entries: list[Result]) -> Result:
    text = " or ".join(entry.text for entry in entries)
    if any(entry.level or not entry.skills for entry in entries):
        raise MusterError(
            f"'{text}': only skills and cascades, with no level, can be joined by 'or'."
        )
    return Result(text, skills=tuple(dict.fromkeys(s for entry in entries for s in entry.skills)))


def parse_benefit(text: str, skills: SkillList) -> Result:
    """Parse a benefit. A bare name like Rifle is a possession, so a skill needs its level."""
    guarantee = _GUARANTEE.fullmatch(text)
    skill = guarantee and (skills.find(guarantee[1]) or skills.suggest(guarantee[1]))
    if skill or text.lower() in _NOTHING or _CHANGE.fullmatch(text):
        return parse_entry(text, skills)
    return Result(text, item=text)


def parse_cash(text: str) -> Result:
    if not re.fullmatch(r"(?i)(cr ?)?(\d{1,9}|\d{1,3}(,\d{3}){1,2})", text):
        raise MusterError(f"'{text}' is not an amount of credits. Write it like 5000.")
    cash = int(re.sub(r"\D", "", text))
    return Result(f"Cr{cash:,}", cash=cash)
