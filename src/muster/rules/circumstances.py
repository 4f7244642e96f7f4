"""What the referee calls for in an attack, and what may be ticked about it (ruling K5)."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct, structs

from muster.rules.dice import Modifier
from muster.rules.errors import MusterError
from muster.rules.expressions import Handful, parse_expression
from muster.rules.kits import Fighter, Kit
from muster.rules.skills import Rarity, SkillList, parse_rarity
from muster.rules.spelling import check_name, look_up, squash
from muster.rules.tasks import parse_modifiers
from muster.rules.weapons import (
    ABLAT,
    BATTLE_DRESS,
    HOW_TO_ADD,
    RANGES,
    Armoury,
    Weapon,
    parse_range,
)

MAX_WOUND_DM = 99


class Circumstance(NamedTuple):
    """Something that can be ticked for an attack. `fits` tells which weapons it can apply to."""

    label: str
    fits: Callable[[Weapon], bool] = lambda _weapon: True


def _shoots(weapon: Weapon) -> bool:
    return weapon.is_gun or weapon.kind == "unlisted"


def _strikes(weapon: Weapon) -> bool:
    return not weapon.is_gun


CIRCUMSTANCES = {
    "evading": Circumstance("target evading"),
    "parry": Circumstance("target parrying", _strikes),
    "untrained-defender": Circumstance("target untrained in the weapon held", _strikes),
    "cover": Circumstance("target attacking from cover"),
    "concealed": Circumstance("target attacking from concealment"),
    "total-darkness": Circumstance("total darkness"),
    "partial-darkness": Circumstance("partial darkness"),
    "drawing": Circumstance("drawing the weapon", lambda weapon: weapon.kind != "animal"),
    "weakened": Circumstance("weakened blow", lambda weapon: weapon.weakened is not None),
    "battle-dress": Circumstance("attacker in battle dress"),
    "thrown": Circumstance("weapon thrown", lambda weapon: "throwable" in weapon.traits),
    "later-round": Circumstance(
        "polearm after its first round at short range", lambda weapon: "polearm" in weapon.traits
    ),
    "single-shot": Circumstance("single shot", lambda weapon: weapon.single_shots is not None),
    "burst": Circumstance(
        "burst of two rolls", lambda weapon: "burst" in weapon.traits or weapon.kind == "unlisted"
    ),
    "group-hit": Circumstance(
        "group hit on someone beside the target",
        lambda weapon: weapon.kind == "unlisted" or bool({"burst", "spread"} & {*weapon.traits}),
    ),
    "flying": Circumstance("flying target", lambda weapon: "spread" in weapon.traits),
    "telescopic-sights": Circumstance("telescopic sights", _shoots),
    "electronic-sights": Circumstance("electronic sights", _shoots),
    "shoulder-stock": Circumstance("shoulder stock", lambda weapon: weapon.kind == "pistol"),
    "folded-stock": Circumstance("folded stock", lambda weapon: weapon.kind == "long gun"),
}
EXCLUSIVE = (
    ("evading", "parry"),
    ("untrained-defender", "parry"),
    ("thrown", "parry"),
    ("thrown", "untrained-defender"),
    ("cover", "concealed"),
    ("total-darkness", "partial-darkness"),
    ("telescopic-sights", "electronic-sights"),
    ("single-shot", "burst"),
    ("single-shot", "group-hit"),
)


class AttackRequest(Struct, frozen=True):
    """An attack in the referee's words. Each None is filled in from a fighter's `Kit`."""

    weapon: str | None = None
    range: str | None = None
    armour: str | None = None
    holding: str | None = None
    ticks: tuple[str, ...] = ()
    dms: tuple[str | int, ...] = ()
    wounds: str | None = None
    skill: str | None = None
    ablat_hits: int | None = None
    rarity: str | None = None
    # What earlier hits have left of the target's Str, Dex and End, outside a campaign.
    wounded: str | None = None


class Situation(Struct, frozen=True):
    """A request once it is understood and checked. `armour` and `holding` are the target's."""

    weapon: Weapon
    range: str
    armour: tuple[str, ...] = ()
    holding: Weapon | None = None
    ticks: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    # Laser hits that the target's Ablat has already taken.
    ablat_hits: int = 0
    rarity: Rarity | None = None

    @property
    def bursts(self) -> bool:
        automatic = "burst" in self.weapon.traits or "burst" in self.ticks
        return automatic and "single-shot" not in self.ticks


def parse_situation(
    request: AttackRequest, by: Fighter, at: Fighter | None, armoury: Armoury, skills: SkillList
) -> Situation:
    """Read and check a request for an attack `by` one fighter `at` another."""
    own, theirs = by.kit, at.kit if at else Kit()
    if not request.range:
        raise MusterError("Give the range.", "range")
    names = {name: name for name in CIRCUMSTANCES}
    ticked = {look_up(tick, names, "circumstance") for tick in request.ticks}
    if BATTLE_DRESS in (own.armour or ()):
        ticked.add("battle-dress")
    if at and at.animal and (request.armour is not None or request.holding or "parry" in ticked):
        raise MusterError("An animal has only its own armour, holds nothing, and cannot parry.")
    if not by.animal:
        used = parse_weapon(armoury, skills, request.weapon or "", request.wounds, request.skill)
    elif request.skill:
        raise MusterError("An animal has no skills. Give it a DM instead.", "skill")
    else:
        used = by.animal.weapon(request.weapon, armoury)
        used = _with_wounds(used, request.wounds) if request.wounds else used
    if "thrown" in ticked and not request.wounds:
        used = structs.replace(used, wounds=2, wound_dm=0)
    worn = (theirs.armour or ()) if request.armour is None else armoury.worn(request.armour)
    if unlisted := [layer for layer in worn if layer not in armoury.armours]:
        raise MusterError(f"{unlisted[0]} is no longer a listed armour. Choose another.", "armour")
    hits = theirs.wearing(worn).ablat_hits if request.ablat_hits is None else request.ablat_hits
    situation = Situation(
        used,
        parse_range(request.range),
        worn,
        armoury.require(request.holding) if request.holding else armoury.find(theirs.weapon or ""),
        tuple(name for name in CIRCUMSTANCES if name in ticked),
        parse_modifiers(request.dms),
        hits,
        parse_rarity(request.rarity) if request.rarity else None,
    )
    _check_range(situation)
    _check_ticks(situation)
    if hits < 0 or (hits and ABLAT not in worn):
        raise MusterError("Laser hits must be 0 or more, and count only on Ablat.", "ablat_hits")
    return situation


def parse_weapon(
    armoury: Armoury, skills: SkillList, typed: str, wounds: str | None, skill: str | None
) -> Weapon:
    if typed.strip():
        check_name(typed, "weapon")
    if not wounds:
        try:
            weapon = armoury.require(typed)
        except MusterError as error:
            advice = "To use it without adding it, give its wound dice."
            raise MusterError(f"{error} Is it a new one? {HOW_TO_ADD} {advice}", "weapon") from None
    elif listed := armoury.find(typed):
        weapon = _with_wounds(listed, wounds)
    elif squash(typed):
        own = skills.require(typed, "weapon") if skills.find(typed) and not skill else None
        weapon = _with_wounds(Weapon(own or " ".join(typed.split()), "unlisted", 0, own), wounds)
    else:
        raise MusterError("Name the weapon.", "weapon")
    return structs.replace(weapon, skill=skills.require(skill)) if skill else weapon


def _with_wounds(weapon: Weapon, typed: str) -> Weapon:
    dice, dm = parse_wounds(typed)
    return structs.replace(weapon, wounds=dice, wound_dm=dm)


def parse_wounds(typed: str) -> tuple[int, int]:
    """Read wounds like `3D-3`, and return the number of dice and what is added to them."""
    expression = parse_expression(typed, "wounds")
    count = expression.handfuls[0].count
    if expression.handfuls != (Handful(count),) or abs(expression.dm) > MAX_WOUND_DM:
        raise MusterError(
            f"Write wounds as six-sided dice, like 4D or 3D-3, adding or subtracting at most "
            f"{MAX_WOUND_DM}.",
            "wounds",
        )
    return count, expression.dm


def _check_range(situation: Situation) -> None:
    weapon, at = situation.weapon, situation.range
    if at not in (weapon.ranges or RANGES):
        reach = f"It reaches no further than {list(weapon.ranges)[-1]}."
        raise MusterError(f"{weapon.name} cannot attack at {at} range. {reach}", "range")
    for tick in ("thrown", "later-round"):
        if tick in situation.ticks and at != "short":
            label = CIRCUMSTANCES[tick].label
            raise MusterError(f"'{label.capitalize()}' applies only at short range.", "range")


def _check_ticks(situation: Situation) -> None:
    ticks = situation.ticks
    for circumstance in (CIRCUMSTANCES[tick] for tick in ticks):
        if not circumstance.fits(situation.weapon):
            raise MusterError(
                f"'{circumstance.label.capitalize()}' does not apply to an attack with "
                f"{situation.weapon.name}.",
                "circumstance",
            )
    for pair in (*EXCLUSIVE, *([("group-hit", "evading")] if situation.bursts else [])):
        if set(pair) <= set(ticks):
            one, other = (CIRCUMSTANCES[tick].label for tick in pair)
            raise MusterError(f"Choose either '{one}' or '{other}', not both.", "circumstance")
