"""Book 1's attack: its odds, its rolls to hit and its wound dice (rulings K1 and K7)."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import comb
from typing import Literal

from msgspec import Struct, structs

from muster.rules import attack_dms
from muster.rules.animals import animal_dms
from muster.rules.circumstances import AttackRequest, Situation, parse_situation
from muster.rules.dice import Dice, Modifier, Throw, TypedTotal, real_throw
from muster.rules.errors import MusterError
from muster.rules.expressions import Handful, throw_handful
from muster.rules.health import UNHURT, Health, read
from muster.rules.kits import Fighter
from muster.rules.skills import SkillList
from muster.rules.tasks import Attempt, Odds, Task, expertise
from muster.rules.weapons import Armoury, wounds_text
from muster.rules.wounds import (
    Scores,
    Wound,
    first_wound,
    later_wound,
    parse_places,
    parse_scores,
    physical_scores,
)

TO_HIT = 8
TO_HIT_THROWN = 18


class AttackOdds(Struct, frozen=True, gc=False):
    """An attack before it is rolled. `odds` are for each roll to hit, in the form of a task's."""

    odds: Odds
    weapon: str
    range: str
    armour: tuple[str, ...]
    at: str | None
    throws: int
    wound_dice: int
    situation: Situation
    # The target's Str, Dex and End, if the sheet gives them.
    scores: Scores | None = None
    # The DMs that would reveal the target's own skill.
    defence: tuple[Modifier, ...] = ()

    @property
    def wound_dm(self) -> int:
        return self.situation.weapon.wound_dm

    @property
    def wounds(self) -> str:
        """The wound dice as text, like `3D-3`."""
        return wounds_text(self.wound_dice, self.wound_dm)

    @property
    def chances(self) -> tuple[Fraction, ...]:
        """The chances of no hit, of exactly one and, for a burst, of two."""
        each, throws = self.odds.chance, self.throws
        return tuple(
            comb(throws, hits) * each**hits * (1 - each) ** (throws - hits)
            for hits in range(throws + 1)
        )

    @property
    def chance(self) -> Fraction:
        """The chance of at least one hit."""
        return 1 - self.chances[0]


class Hit(Struct, frozen=True, gc=False):
    """A hit's wound dice: rolled by Muster, typed one by one, or split from a typed total.

    `wound` says which characteristics they reduced, once they have been placed on a target.
    """

    dice: tuple[int, ...]
    source: Literal["thrown", "given", "split"]
    wound: Wound | None = None
    dm: int = 0

    @property
    def points(self) -> tuple[int, ...]:
        """Each die's points. A plus counts as one more die, and a minus reduces the first dice."""
        if self.dm > 0:
            return (*self.dice, self.dm)
        points, owed = [], -self.dm
        for face in self.dice:
            points.append(max(face - owed, 0))
            owed = max(owed - face, 0)
        return tuple(points)

    @property
    def total(self) -> int:
        return sum(self.points)


class Attack(Struct, frozen=True, gc=False):
    """An attack that has been rolled. `hits` has an entry for each of `throws` that succeeded."""

    prospects: AttackOdds
    throws: tuple[Throw, ...]
    hits: tuple[Hit, ...] = ()

    @property
    def attempts(self) -> tuple[Attempt, ...]:
        return tuple(Attempt(self.prospects.odds, throw) for throw in self.throws)

    @property
    def training_points(self) -> int:
        return sum(made.training is not None for made in self.attempts)

    @property
    def after(self) -> Scores | None:
        """The target's Str, Dex and End afterwards, if any wound was placed."""
        return next((hit.wound.after for hit in reversed(self.hits) if hit.wound), None)


def assess_attack(
    request: AttackRequest,
    by: Fighter,
    at: Fighter | None,
    armoury: Armoury,
    skills: SkillList,
) -> AttackOdds:
    """Work out an attack's DMs and odds.

    The attacker's sheet must hold the characteristics that the fight began with (ruling K2).
    """
    attacker, target = by.sheet, at.sheet if at else None
    skills = skills.including(attacker.skills)
    situation = parse_situation(request, by, at, armoury, skills)
    weapon, ticks = situation.weapon, situation.ticks
    held = None
    if weapon.skill:
        rarities = {weapon.skill: situation.rarity} if situation.rarity else {}
        held = expertise(attacker, weapon.skill, skills.with_rarities(rarities))
    defence = tuple(attack_dms.defence_dms(situation, target, skills))
    modifiers = (
        *attack_dms.skill_dms(weapon, held),
        *attack_dms.talent_dms(situation, attacker),
        *attack_dms.table_dms(situation, armoury),
        *animal_dms(by.animal, weapon.name, at.animal if at else None),
        *attack_dms.ticked_dms(situation, armoury),
        *defence,
        *situation.modifiers,
    )
    task = Task(TO_HIT_THROWN if "thrown" in ticks else TO_HIT, weapon.skill)
    return AttackOdds(
        Odds(attacker.called, task, modifiers, (held.through,) if held else ()),
        weapon.name,
        situation.range,
        situation.armour,
        target.called if target else None,
        2 if situation.bursts and "group-hit" not in ticks else 1,
        weapon.wounds,
        situation,
        physical_scores(target) if target else None,
        defence,
    )


def strike(
    prospects: AttackOdds,
    dice: Dice,
    real: Sequence[Sequence[int]] = (),
    place: str = "",
    wounded: str | None = None,
    health: Health = UNHURT,
) -> Attack:
    """Roll the attack, and place its wounds if the target's sheet gives Str, Dex and End.

    `place` says where each die is to fall. Earlier wounds come from the target's `health`, or
    else from `wounded`, which is the Str, Dex and End that are left, as typed.
    """
    full = prospects.scores
    if wounded and not full:
        raise MusterError(
            "Earlier wounds count only if the target's sheet gives Str, Dex and End.", "wounded"
        )
    scores = full and (parse_scores(wounded, full) if wounded else read(health.left, full))
    choices = parse_places(place, prospects.wound_dice + (prospects.wound_dm > 0)) if place else ()
    if choices and not scores:
        raise MusterError(
            "Wounds can be placed only if the target's sheet gives Str, Dex and End.", "place"
        )
    made, first = throw_attack(prospects, dice, real), not (wounded or health.began)
    return with_wounds(made, scores, first, dice, choices) if scores else made


def throw_attack(prospects: AttackOdds, dice: Dice, real: Sequence[Sequence[int]] = ()) -> Attack:
    """Roll to hit, and then roll each hit's wounds.

    `real` holds real rolls in that order, each as a total or as its dice. `dice` rolls any that are
    missing or empty. Real wound dice for a miss are not used.
    """
    count = prospects.throws
    if not prospects.wound_dice and any(real[count:]):
        raise MusterError(f"A hit always does {prospects.wounds}, so give no wound dice.", "dice")
    if len(real) > 2 * count:
        example = "+".join("634251"[die % 6] for die in range(prospects.wound_dice))
        raise MusterError(
            f"That is more rolls than this attack has. Give {'two' if count > 1 else 'one'} for "
            f"the attack, then one for each hit's wounds, its dice joined like {example}.",
            "dice",
        )
    throws = [
        real_throw(TypedTotal(*given), 2, "the attack") if given else dice.throw(2, "the attack")
        for given in [*real, (), ()][:count]
    ]
    made = Attack(prospects, tuple(throws))
    wounds = iter(real[count:])
    hits = [
        structs.replace(_hit(prospects.wound_dice, next(wounds, ()), dice), dm=prospects.wound_dm)
        for each in made.attempts
        if each.success
    ]
    return structs.replace(made, hits=tuple(hits))


def _hit(count: int, given: Sequence[int], dice: Dice) -> Hit:
    if not given:
        return Hit(throw_handful(Handful(count), dice).faces, "thrown")
    total = real_throw(TypedTotal(*given), count, "the wounds").total
    if len(given) == count:
        return Hit(tuple(given), "given")
    # Choose the faces so that each way of making the total is as likely as with real dice.
    faces: list[int] = []
    for others in reversed(range(count)):
        left = total - sum(faces)
        faces.append(1 + dice.draw([_ways_to_make(others, left - face) for face in range(1, 7)]))
    return Hit(tuple(faces), "split")


@cache
def _ways_to_make(count: int, total: int) -> int:
    """Return the number of ways in which `count` dice add up to `total`."""
    if not count <= total <= 6 * count:
        return 0
    return sum(_ways_to_make(count - 1, total - face) for face in range(1, 7)) if count else 1


def with_wounds(
    made: Attack, scores: Scores, first: bool, dice: Dice, choices: Sequence[Sequence[int]] = ()
) -> Attack:
    """Place each hit's wounds on the target, in turn.

    `first` means that the target has not been hit in this fight, so the first wound falls at
    random. The referee's `choices` override that.
    """
    hits: list[Hit] = []
    for hit in made.hits:
        if not hit.total:
            hits.append(hit)
            continue
        if first and not choices:
            wound = first_wound(scores, hit.points, dice)
        else:
            wound = later_wound(scores, hit.points, choices)
        hits.append(structs.replace(hit, wound=wound))
        scores, first = wound.after, False
    return structs.replace(made, hits=tuple(hits))


def unused(made: Attack, real: Iterable[Sequence[int]]) -> list[Sequence[int]]:
    """The real wound dice that no hit called for."""
    return [given for given in list(real)[len(made.throws) + len(made.hits) :] if given]
