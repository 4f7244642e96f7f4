"""The shorthand for DMs: `+2 if Edu 9+`, `-1 if Int 7 or less`, `+1 per Pilot level`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from msgspec import Struct, structs

from muster.chargen.model import (
    COLLEGE,
    FACTS,
    GRADE,
    NAVY,
    OFFICER,
    RANK,
    RETIRED,
    TERM,
    Dm,
    applying,
)
from muster.rules.characters import FULL_NAMES, MAX_CHARACTERISTIC, MAX_RANK
from muster.rules.dice import Modifier, total_dm
from muster.rules.errors import MusterError
from muster.rules.ratings import MAX_LEVEL
from muster.rules.skills import SkillList
from muster.rules.spelling import look_up, squash, whole_number
from muster.worlds.careers.notation import NAVIES

NO_LIMIT = 999

_DM = re.compile(
    r"(?P<value>[-+−–]?\d{1,2})(?:\s+always|\s+(?:per|for each)\s+(?P<per>.+?)(?P<level> level)?"
    r"|\s+(?:if|for)\s+(?P<condition>.+))?",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"(?P<navy>\w+) navy|(?P<word>enlisted|college|retired)|(?P<grade>[EO]\d{1,2})\+"
    r"|(?P<fact>\D+?)\s*(?:(?P<low>\d{1,2})\+|(?P<high>\d{1,2})(?:-| or less))"
    r"|(?P<skill>\D+?)-(?P<level>\d{1,2})",
    re.IGNORECASE,
)
_OR = re.compile(r"\s+or\s+(?!less\b|more\b)", re.IGNORECASE)
_FACTS = dict(zip((*FULL_NAMES, *FACTS[RANK:OFFICER]), FACTS, strict=False)) | {"Terms": "Term"}
_CONDITIONS = _FACTS | {"TL": "TL", "Tech level": "TL"}


class Circumstances(Struct, frozen=True):
    """What a DM's conditions refer to. With no `navy`, it depends on the recruit."""

    skills: SkillList
    tech_level: int
    navy: str | None
    branch_skills: frozenset[str] = frozenset()


class _Condition(Struct, frozen=True):
    """When a DM applies. `fact` is one of FACTS, "TL", "always", or the name of the `skills`."""

    fact: str
    label: str
    low: int = 0
    high: int = NO_LIMIT
    skills: frozenset[str] = frozenset()
    per: bool = False


def parse_dms(texts: Iterable[str], here: Circumstances) -> tuple[Dm, ...]:
    """Parse DMs. Those on different facts add up; on one fact, only the furthest reached counts."""
    by_fact: dict[str, dict[_Condition, int]] = {}
    either: list[Dm] = []
    for text in texts:
        match = _DM.fullmatch(text)
        if match and len(conditions := _OR.split(match["condition"] or "")) > 1:
            either += _either(match["value"], conditions, here)
            continue
        if not (match and (condition := _condition(match, here))):
            raise MusterError(f"'{text}' is not a DM. Write it like '+1 if Edu 8+' or '+1 always'.")
        if condition in by_fact.setdefault(condition.fact, {}):
            raise MusterError(f"There are two DMs for {condition.label}.")
        by_fact[condition.fact][condition] = whole_number(match["value"], "dm")

    # What is true of the whole world is settled now, and leaves a DM that always applies or none.
    settled = {"TL": here.tech_level, "always": 0}
    if here.navy:
        settled["Navy"] = NAVIES.index(here.navy)
    dms = []
    for fact, values in by_fact.items():
        for each in sorted(values, key=lambda each: (each.low, each.high)):
            low, high = _span(each, [other for other in values if not other.per])
            modifier = Modifier(each.label, values[each])
            if each.skills:
                dms.append(Dm(TERM, low, high, modifier, each.skills, each.per))
            elif fact not in settled:
                dms.append(Dm(FACTS.index(fact), low, high, modifier, per=each.per))
            elif low <= settled[fact] <= high:
                dms.append(Dm(TERM, 0, NO_LIMIT, modifier))
    return (*dms, *either)


def _either(value: str, conditions: list[str], here: Circumstances) -> tuple[Dm, ...]:
    """Parse a DM like `+1 if A or B`, which counts once however many conditions are met."""
    chain: tuple[Dm, ...] = ()
    for condition in reversed(conditions):
        for dm in parse_dms([f"{value} if {condition}"], here):
            chain = (structs.replace(dm, otherwise=chain),)
    return chain


def _span(own: _Condition, rivals: list[_Condition]) -> tuple[int, int]:
    """Return the values to which a DM applies: `8+` stops where `10+` begins, and so on."""
    if own.per:
        return own.low, own.high
    if own.high == NO_LIMIT:
        return own.low, min((c.low for c in rivals if c.low > own.low), default=NO_LIMIT) - 1
    return max((c.high + 1 for c in rivals if c.high < own.high), default=0), own.high


def _condition(dm: re.Match[str], here: Circumstances) -> _Condition | None:
    if dm["level"]:
        name, skills = _skills(dm["per"], here)
        return _Condition(name, name, 1, skills=skills, per=True)
    if dm["per"]:
        fact = look_up(dm["per"], _FACTS, "condition")
        return _Condition(fact, fact, 1, per=True)
    if not dm["condition"]:
        return _Condition("always", "local DM")
    if not (match := _CONDITION.fullmatch(dm["condition"])):
        return None
    if match["navy"]:
        kind = look_up(match["navy"], {name: name for name in NAVIES}, "kind of navy")
        return _Condition("Navy", f"{kind.title()} navy", NAVIES.index(kind))
    if word := (match["word"] or "").lower():
        enlisted = word == "enlisted"
        return _Condition("Rank", word, 0, 0) if enlisted else _Condition(word.title(), word, 1)
    if grade := (match["grade"] or "").upper():
        return _Condition("Grade" if grade[0] == "E" else "Officer", f"{grade}+", int(grade[1:]))
    if match["skill"]:
        (name, skills), level = _skills(match["skill"], here), int(match["level"])
        return _Condition(name, name if level == 1 else f"{name}-{level}", level, skills=skills)
    fact = look_up(match["fact"], _CONDITIONS, "condition")
    if match["high"]:
        return _Condition(fact, f"{fact} {int(match['high'])} or less", high=int(match["high"]))
    return _Condition(fact, f"{fact} {int(match['low'])}+", int(match["low"]))


def _skills(typed: str, here: Circumstances) -> tuple[str, frozenset[str]]:
    if here.branch_skills and squash(typed) in ("branchskill", "mosskill"):
        return typed, here.branch_skills
    if not (skill := here.skills.find(typed)):
        guess = here.skills.suggest(typed)
        advice = (
            f"Did you mean {guess}?" if guess else "Write a characteristic like '+1 if Edu 8+'."
        )
        raise MusterError(f"A DM names the unknown skill '{typed}'. {advice}")
    return skill, frozenset(here.skills.cascades.get(skill, (skill,)))


@lru_cache(maxsize=512)
def dm_range(every: tuple[Dm, ...]) -> tuple[int, int]:
    """Return the least and the most that these DMs can add up to, for anyone."""
    either = [[0, dm.modifier.value] for dm in every if dm.otherwise]
    dms = [dm for dm in every if not dm.otherwise]

    def total(own: list[Dm], value: int) -> int:
        return total_dm(applying(own, [value] * len(FACTS), lambda skills: value))

    def totals(own: list[Dm], first: int, last: int) -> list[int]:
        turns = {first, *(edge for dm in own for edge in (dm.low, dm.high, dm.high + 1))}
        values = {min(max(turn, first), last) for turn in turns}
        return [total(own, value) for value in values]

    def on(fact: int, first: int, last: int) -> list[int]:
        return totals([dm for dm in dms if dm.fact == fact and not dm.skills], first, last)

    groups = [on(fact, 1, MAX_CHARACTERISTIC) for fact in range(RANK)]
    groups += [on(TERM, 1, NO_LIMIT), on(COLLEGE, 0, 1), on(NAVY, 0, len(NAVIES) - 1)]
    groups += [on(RETIRED, 0, 1), *either]
    for skills in {dm.skills for dm in dms if dm.skills}:
        groups.append(totals([dm for dm in dms if dm.skills == skills], 0, MAX_LEVEL))
    # Nobody has both an officer's rank and an enlisted grade: the other is 0.
    officers = product(on(RANK, 1, MAX_RANK), on(OFFICER, 1, NO_LIMIT), on(GRADE, 0, 0))
    enlisted = product(on(RANK, 0, 0), on(OFFICER, 0, 0), on(GRADE, 1, NO_LIMIT))
    groups.append([sum(each) for each in (*officers, *enlisted)])
    return sum(map(min, groups)), sum(map(max, groups))
