"""Book 1's wounds: where they fall, what they do, and how they mend (rulings K2 to K4)."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from muster.rules.characters import DEX, END, STR, Character, find_characteristic
from muster.rules.dice import Dice
from muster.rules.errors import MusterError
from muster.rules.expressions import DiceRoll, Expression, Handful, roll_dice
from muster.rules.skills import SkillList
from muster.rules.tasks import expertise

# Str, Dex and End.
Scores = tuple[int, int, int]
Condition = Literal["unhurt", "wounded", "unconscious", "seriously wounded", "dead"]

PHYSICAL = (STR, DEX, END)
REST_DAYS = 3
# How long unconsciousness lasts, by the number of characteristics that are at 0.
_MINUTES_UNCONSCIOUS = {1: 10, 2: 180}


class Loss(Struct, frozen=True, gc=False):
    """What one die, counted from 0, took from one characteristic. An overflow makes several."""

    die: int
    characteristic: int
    points: int


class Wound(Struct, frozen=True, gc=False):
    before: Scores
    dice: tuple[int, ...]
    losses: tuple[Loss, ...]
    first: bool = False

    @property
    def after(self) -> Scores:
        scores = self.before
        for loss in self.losses:
            scores = _less(scores, loss)
        return scores


def physical_scores(character: Character) -> Scores | None:
    """Return Str, Dex and End, or None unless the sheet gives all three."""
    strength, dexterity, endurance = character.characteristics[:3]
    if strength is None or dexterity is None or endurance is None:
        return None
    return strength, dexterity, endurance


def parse_scores(typed: str, full: Scores) -> Scores:
    """Read the present Str, Dex and End, typed like `5/8/7` or as in a UPP, `587`."""
    text = typed.strip()
    if re.fullmatch("[0-9A-Fa-f]{3}", text):
        values = [int(digit, 16) for digit in text]
    elif re.fullmatch("[0-9]{1,2}([/, ]+[0-9]{1,2}){2}", text):
        values = [int(number) for number in re.findall("[0-9]+", text)]
    else:
        raise MusterError("Give the present Str, Dex and End, like 5/8/7.", "wounded")
    if any(value > most for value, most in zip(values, full, strict=True)):
        limits = "/".join(map(str, full))
        raise MusterError(
            f"Str, Dex and End cannot be above their unwounded values, {limits}.", "wounded"
        )
    return values[STR], values[DEX], values[END]


def parse_places(typed: str, count: int) -> list[list[int]]:
    """Read where each die is to fall, like `str,dex,end`, or one name for all.

    `str+end` also says where the rest of that die goes, once Str is at 0.
    """
    try:
        dice = re.split(r"[,;\s]+", re.sub(r"\s*\+\s*", "+", typed.strip()))
        places = [[find_characteristic(name) for name in die.split("+")] for die in dice]
    except MusterError:
        places = []
    if len(places) not in (1, count) or any(at not in PHYSICAL for die in places for at in die):
        each = f"for each of the {count} dice, or one for all" if count > 1 else "for the die"
        raise MusterError(f"Name Str, Dex or End {each}.", "place")
    return places * count if len(places) == 1 else places


def _less(scores: Scores, loss: Loss) -> Scores:
    left = list(scores)
    left[loss.characteristic] -= loss.points
    return left[STR], left[DEX], left[END]


def first_wound(before: Scores, faces: Sequence[int], dice: Dice) -> Wound:
    """Place all the dice on one random characteristic. Once it is 0, place the rest at random."""
    scores, losses = before, []
    struck = None
    for die, points in enumerate(faces):
        while points and any(scores):
            if struck is None:
                struck = _draw(scores, dice)
            place = struck if scores[struck] else _draw(scores, dice)
            losses.append(Loss(die, place, min(points, scores[place])))
            scores, points = _less(scores, losses[-1]), points - losses[-1].points
    return Wound(before, tuple(faces), tuple(losses), first=True)


def _draw(scores: Scores, dice: Dice) -> int:
    weights = [1 if score else 0 for score in scores]
    return dice.draw(weights) if sum(weights) > 1 else weights.index(1)


def later_wound(
    before: Scores, faces: Sequence[int], choices: Sequence[Sequence[int]] = ()
) -> Wound:
    """Place each die whole on one characteristic, moving only its overflow to another.

    `choices` holds, for every die, the characteristic chosen for it and then any for its overflow.
    Whatever is left unchosen is placed where it does the least harm (ruling K3).
    """
    if choices and len(choices) != len(faces):
        raise MusterError(f"Choose a place for each of the {len(faces)} dice.", "place")
    if any(place not in PHYSICAL for chosen in choices for place in chosen):
        raise MusterError("Wounds fall only on Str, Dex and End.", "place")
    # One way to reach each set of scores is enough, which keeps sixteen dice quick.
    reached: dict[Scores, tuple[Loss, ...]] = {before: ()}
    for die, points in enumerate(faces):
        reached = {
            after: losses + more
            for scores, losses in reached.items()
            for after, more in _placings(scores, die, points, choices[die] if choices else ())
        }
    # Sorted scores compare first by their zeros, and then by the lowest that is left.
    best = max(reached, key=lambda scores: (sorted(scores), scores[DEX], scores[STR]))
    return Wound(before, tuple(faces), reached[best])


def _placings(
    scores: Scores, die: int, points: int, chosen: Sequence[int]
) -> Iterator[tuple[Scores, tuple[Loss, ...]]]:
    if not points or not any(scores):
        yield scores, ()
        return
    wanted = [place for place in chosen if scores[place]][:1]
    for place in wanted or [place for place in PHYSICAL if scores[place]]:
        loss = Loss(die, place, min(points, scores[place]))
        for after, more in _placings(_less(scores, loss), die, points - loss.points, chosen):
            yield after, (loss, *more)


def is_serious(current: Scores) -> bool:
    return current.count(0) >= 2


def condition(full: Scores, current: Scores, serious: bool = False) -> Condition:
    """Return how hurt someone is. `serious` marks an untreated serious wound, even once awake."""
    if not any(current):
        return "dead"
    if serious or is_serious(current):
        return "seriously wounded"
    if 0 in current:
        return "unconscious"
    return "unhurt" if current == full else "wounded"


def minutes_unconscious(current: Scores) -> int | None:
    """Return how long someone stays unconscious, or None if they are awake or dead."""
    return _MINUTES_UNCONSCIOUS.get(current.count(0))


def regained(
    full: Scores, current: Scores, began: Scores | None = None, serious: bool = False
) -> Scores:
    """Return Str, Dex and End once the fight is over and the wounded have woken (ruling K4).

    `began` holds those that the fight began with, since a new wound must not mend an old one.
    """
    if not any(current):
        return current

    def score(place: int) -> int:
        if serious or is_serious(current):
            return max(current[place], 1)
        halfway = (full[place] + current[place]) // 2
        return max(min(halfway, (began or full)[place]), current[place], 1)

    return score(STR), score(DEX), score(END)


def medical_needed(serious: bool) -> int:
    """Return the Medical level needed: with a facility for a serious wound, or else with a kit."""
    return 3 if serious else 1


def can_treat(medic: Character, skills: SkillList, serious: bool, own: bool = False) -> bool:
    """Whether the medic is skilled enough. Nobody can treat their `own` serious wound."""
    level = expertise(medic, "Medical", skills).level or 0
    return level >= medical_needed(serious) and not (serious and own)


def treatment_days(dice: Dice, totals: Sequence[int] = ()) -> DiceRoll:
    """How long a serious wound takes to mend, from the day that its treatment starts."""
    return roll_dice(Expression((Handful(5),)), dice, totals)
