"""One character's wounds from fight to fight, until they heal (rulings K2 and K4).

Each function takes the `full` Str, Dex and End, which wounds never change.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from muster.rules.characters import Character
from muster.rules.wounds import (
    REST_DAYS,
    Condition,
    Scores,
    Wound,
    condition,
    is_serious,
    physical_scores,
    regained,
)

# Str, Dex and End as wounds have left them.
# An unwounded one is None, so that it follows aging and edits.
Marks = tuple[int | None, int | None, int | None]
WHOLE: Marks = (None, None, None)


class Mending(Struct, frozen=True, gc=False):
    """The points that will be regained from one fight's wounds, and when."""

    date: int
    points: Scores


class Health(Struct, frozen=True, omit_defaults=True, gc=False):
    left: Marks = WHOLE
    # The values that DMs are worked out from. Attacks in the present fight do not lower them.
    felt: Marks = WHOLE
    # The values at the start of the fight, or None for someone who has not been wounded in it.
    began: Marks | None = None
    serious: bool = False
    mending: tuple[Mending, ...] = ()
    # The latest attack's wound dice, kept for as long as they may still be moved.
    latest: Wound | None = None


UNHURT = Health()


def read(marks: Marks, full: Scores) -> Scores:
    """Return the present Str, Dex and End, using the full value for any that is unwounded."""
    return _three(
        most if mark is None else min(mark, most) for mark, most in zip(marks, full, strict=True)
    )


def scored(sheet: Character, marks: Marks) -> Character:
    """Return the sheet with its wounded characteristics in place of the full ones."""
    for place, mark in enumerate(marks):
        if mark is not None and (full := sheet.characteristics[place]) is not None:
            sheet = sheet.with_characteristic(place, min(mark, full))
    return sheet


def condition_of(health: Health, sheet: Character) -> Condition:
    """Return how hurt someone is. A characteristic that aging has brought to 0 is no wound."""
    if not sheet.alive:
        return "dead"
    if not (full := physical_scores(sheet)) or (health.left == WHOLE and not health.serious):
        return "unhurt"
    return condition(full, read(health.left, full), health.serious)


def after_attack(health: Health, full: Scores, wound: Wound) -> Health:
    began = health.began or health.left
    return replace(health, left=_marks(wound.after, full), began=began, latest=wound)


def after_injury(health: Health, full: Scores, points: Scores) -> Health:
    """Apply a wound that the referee gives directly. Unlike an attack, it affects DMs at once."""
    return replace(
        health,
        left=_moved(health.left, full, (-each for each in points)),
        felt=_moved(health.felt, full, (-each for each in points)),
        began=health.began or health.left,
        latest=None,
    )


def after_fight(health: Health, full: Scores, today: int) -> Health:
    """Apply what is regained when a fight ends, and schedule the rest of the healing.

    Each fight's wounds heal separately, but a characteristic at 0 restarts all the healing.
    """
    current, began = read(health.left, full), read(health.began or health.left, full)
    if not any(current):
        return replace(health, felt=health.left, began=None, mending=(), latest=None)
    serious = health.serious or is_serious(current)
    now = regained(full, current, began, serious)
    mending = () if 0 in current else health.mending
    if not serious:
        aim = began if mending else full
        owed = _three(max(most - score, 0) for most, score in zip(aim, now, strict=True))
        mending += (Mending(today + REST_DAYS, owed),) if any(owed) else ()
    marks = _marks(now, full)
    return Health(marks, marks, None, serious, mending) if serious or now != full else UNHURT


def under_treatment(health: Health, full: Scores, until: int) -> Health:
    now = read(health.left, full)
    owed = _three(most - score for most, score in zip(full, now, strict=True))
    return replace(health, mending=(Mending(until, owed),))


def after_mending(health: Health, full: Scores, today: int) -> Health:
    """Apply the healing that is due by today. After the last of it, nothing is left wounded."""
    if not (later := tuple(each for each in health.mending if each.date > today)):
        return UNHURT
    for each in health.mending:
        if each.date <= today:
            health = after_regaining(health, full, each.points)
    return health if health == UNHURT else replace(health, mending=later)


def after_regaining(health: Health, full: Scores, points: Scores) -> Health:
    if (left := _moved(health.left, full, points)) == WHOLE:
        return UNHURT
    return replace(health, left=left, felt=_moved(health.felt, full, points), latest=None)


def revived(full: Scores) -> Health:
    """Return the health of someone brought back to life, as if waking from a serious wound."""
    marks = _marks((1, 1, 1), full)
    return Health(marks, marks, serious=True)


def _moved(marks: Marks, full: Scores, points: Iterable[int]) -> Marks:
    pairs = zip(read(marks, full), points, strict=True)
    return _marks(_three(max(score + change, 0) for score, change in pairs), full)


def _marks(scores: Scores, full: Scores) -> Marks:
    strength, dexterity, endurance = (
        score if score < most else None for score, most in zip(scores, full, strict=True)
    )
    return strength, dexterity, endurance


def _three(values: Iterable[int]) -> Scores:
    strength, dexterity, endurance = values
    return strength, dexterity, endurance
