"""Editing a sheet, whose every part is a named field with a text value."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from muster.app.fights import wounds
from muster.app.game import Play
from muster.app.inputs import a_name, check_names, counted, number_in, one_line, prose
from muster.app.money.accounts import check_not_an_account
from muster.app.money.cash import MAX_CASH
from muster.campaign.events import Change, Edited, Standing
from muster.campaign.state import Member
from muster.rules.characters import (
    CHARACTERISTICS,
    FULL_NAMES,
    MAX_CHARACTERISTIC,
    MAX_RANK,
    Character,
)
from muster.rules.controls import without_directions
from muster.rules.errors import MusterError
from muster.rules.improvement import YEAR_DAYS
from muster.rules.ratings import Rating, parse_rating
from muster.rules.skills import SkillList
from muster.rules.spelling import nearest, squash
from muster.typed import read_cash, read_skills
from muster.typed.words import find_service
from muster.views.campaign.fields import SHEET_FIELDS, STANDING_FIELDS, field_values

_RANGES = {"age": (0, 999), "terms": (0, 99), "rank": (0, MAX_RANK), "birthday": (1, YEAR_DAYS)}
_YES_OR_NO = dict.fromkeys(("yes", "y", "true"), True) | dict.fromkeys(("no", "n", "false"), False)
_FIELDS = {squash(name): name for name in (*SHEET_FIELDS, *STANDING_FIELDS, "upp", "skills")}
_FIELDS |= dict(zip(map(squash, FULL_NAMES), CHARACTERISTICS, strict=True))
_FIELDS |= {"traveling": "travelling", "possessions": "benefits"}


def edit(play: Play, member: Member, typed: Mapping[str, str]) -> None:
    sheet, standing, notices = corrected(member.sheet, member.standing, typed, play.skills)
    if play.campaign.named(sheet.called) not in (None, member):
        raise MusterError(f"Someone else is already called {sheet.name}.", "name")
    if sheet.called != member.name:
        check_not_an_account(play.campaign, sheet.called)
    record_edit(play, member, sheet, standing)
    wounds.revive(play, member)
    play.notices += notices


def corrected(
    sheet: Character, standing: Standing, typed: Mapping[str, str], skills: SkillList
) -> tuple[Character, Standing, list[str]]:
    """Apply typed values to a sheet, and return it with its standing and any notices.

    A key that is not a field names a skill. An empty value clears the field or removes the skill.
    """
    was, notices = sheet, []
    for key, text in typed.items():
        field = _FIELDS.get(squash(key))
        before = sheet
        try:
            if field in STANDING_FIELDS:
                standing = replace(standing, **{field: _value(field, text)})
            elif field == "skills":
                sheet, said = _with_more_skills(sheet, text, skills)
                notices += said
            elif field:
                sheet = _with_field(sheet, field, text)
            else:
                sheet = _with_skill(sheet, key, text, skills.including(was.skills))
            check_names(sheet, before)
        except MusterError as error:
            raise MusterError(str(error), key) from None
    rank_changed = sheet.rank != was.rank or (was.grade and sheet.grade != was.grade)
    if rank_changed and sheet.rank_title and sheet.rank_title == was.rank_title:
        notices.append(
            f"The rank's title is still {sheet.rank_title}. You may want to edit it too."
        )
    return sheet, standing, notices


def record_edit(play: Play, member: Member, sheet: Character, standing: Standing) -> None:
    before, after = field_values(member.sheet, member.standing), field_values(sheet, standing)
    changes = tuple(
        Change(field, before.get(field, ""), after.get(field, ""))
        for field in before | after
        if before.get(field) != after.get(field)
    )
    if changes:
        play.record(Edited(member.id, sheet, standing, changes))
    else:
        play.already_so(f"{member.name}'s sheet already says that.")


def _with_field(sheet: Character, field: str, text: str) -> Character:
    if field == "upp":
        if not re.fullmatch(r"[0-9A-Fa-f]{6}", text.strip()):
            raise MusterError(f"'{text}' is not a UPP. It has six digits, 0 to F, like 779C99.")
        return replace(sheet, characteristics=tuple(int(digit, 16) for digit in text.strip()))
    if field in CHARACTERISTICS:
        return sheet.with_characteristic(
            CHARACTERISTICS.index(field), _characteristic(text.strip(), field)
        )
    if field == "benefits":
        items = (each for part in _parts(text, field) for each in _counted(part, sheet.benefits))
        return replace(sheet, benefits=tuple(items))
    if field in ("awards", "schools"):
        return replace(sheet, **{field: _tallied(text, field, getattr(sheet, field))})
    return replace(sheet, **{field: _value(field, text)})


def _characteristic(text: str, field: str) -> int | None:
    """Read a characteristic, given as a number or as its letter in a UPP."""
    if re.fullmatch("[A-Fa-f]", text):
        return int(text, 16)
    return number_in(text, 0, MAX_CHARACTERISTIC, field) if text else None


def _parts(text: str, field: str) -> list[str]:
    parts = re.split(r"\n" if "\n" in text else ";", prose(text, field))
    return [" ".join(part.split()) for part in parts if part.strip()]


def _tallied(text: str, field: str, held: Sequence[str]) -> tuple[str, ...]:
    """Read a list of awards or schools, and put repeats next to each other."""
    lists = ([part] if part in held else part.split(",") for part in _parts(text, field))
    items = (item.strip() for each in lists for item in each if item.strip())
    return tuple(Counter(one for item in items for one in _counted(item, held)).elements())


def _counted(typed: str, held: Sequence[str]) -> list[str]:
    item, count = counted(typed, held)
    return [item] * count


def _with_more_skills(
    sheet: Character, text: str, skills: SkillList
) -> tuple[Character, list[str]]:
    """Add typed skills. One that the sheet has may be raised, with a warning, but not lowered."""
    ratings, notices = read_skills(without_directions(text), skills.including(sheet.skills))
    for skill, rating in ratings.items():
        if (held := sheet.skills.get(skill, rating)) == rating:
            continue
        if _worth(rating) < _worth(held):
            raise MusterError(
                f"{sheet.called} already has {skill}-{held}, which is more than {skill}-{rating}. "
                f"To lower it, correct {skill} itself."
            )
        notices.append(f"{skill}-{rating} replaces the {skill}-{held} that {sheet.called} had.")
    return replace(sheet, skills={**sheet.skills, **ratings}), notices


def _worth(rating: Rating) -> tuple[bool, int, int]:
    return rating.level is not None, rating.total_points, rating.training_points


def _with_skill(sheet: Character, typed: str, text: str, skills: SkillList) -> Character:
    if not (skill := skills.find(typed)):
        guess = nearest(typed, [*_FIELDS.values(), *skills.spellings.values()])
        advice = f"Did you mean {guess}?" if guess else "Add a new skill to the campaign first."
        raise MusterError(f"There is no field or skill called '{typed}'. {advice}")
    if text.strip():
        return sheet.with_rating(skill, _rating(text, skill, skills))
    return replace(
        sheet, skills={name: held for name, held in sheet.skills.items() if name != skill}
    )


def _rating(text: str, skill: str, skills: SkillList) -> Rating:
    """Read a rating typed as `3.0.1`, or as the sheet shows it: `Pilot-3.0.1`."""
    written = re.fullmatch(r"(.*\S)[-–−\s]\s*(\S+)", one_line(text, skill))
    named = written and skills.find(written[1])
    if named and named != skill:
        raise MusterError(f"'{text}' is a rating for {named}, and this is {skill}.")
    return parse_rating(written[2] if written and named else text, skill)


def _value(field: str, text: str) -> Any:
    if field == "name":
        return a_name(text)
    if field == "referee_notes":
        return prose(text, field)
    if field in ("alive", "npc", "travelling", "retired"):
        if squash(text) not in _YES_OR_NO:
            raise MusterError(f"'{field}' must be yes or no, not '{text}'.")
        return _YES_OR_NO[squash(text)]
    if field == "notes":
        return tuple(_parts(text, field))
    if not text.strip() and field != "birthday":
        return None
    if field == "grade":
        if not (grade := re.fullmatch(r"([EO])[- ]?([1-9][0-9]?)", text.strip().upper())):
            raise MusterError(f"'{text}' is not a grade. Write it like E4, or O2 with a letter O.")
        return grade[1] + grade[2]
    if field in _RANGES:
        return number_in(text, *_RANGES[field], field)
    if field in ("cash", "pension"):
        return number_in(read_cash(text), -MAX_CASH if field == "cash" else 0, MAX_CASH, field)
    if field == "service" and (service := find_service(text)):
        return service.value
    return one_line(text, field)
