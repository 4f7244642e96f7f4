"""The DMs of Book 1's attack throw (rulings K1, K5 and K6)."""

from collections.abc import Iterator

from muster.rules.characters import CHARACTERISTICS, DEX, STR, Character
from muster.rules.circumstances import CIRCUMSTANCES, Situation
from muster.rules.dice import Modifier
from muster.rules.errors import MusterError
from muster.rules.skills import SkillList
from muster.rules.tasks import Expertise, expertise
from muster.rules.weapons import ABLAT, NO_ARMOUR, RANGES, Armoury, Weapon

UNTRAINED_ATTACKER = -5
UNTRAINED_DEFENDER = 3
_FIXED = {"drawing": -3, "cover": -4, "concealed": -1, "flying": 2}
_EVASION = dict(zip(RANGES, (-1, -1, -2, -4, -4), strict=True))


def skill_dms(weapon: Weapon, held: Expertise | None) -> Iterator[Modifier]:
    if held is None:
        if weapon.kind != "animal":
            yield Modifier(f"no skill is named for {weapon.name}", 0)
    elif held.level is None:
        yield Modifier(f"untrained in {held.through}", UNTRAINED_ATTACKER)
    else:
        yield Modifier(held.label, held.level)


def talent_dms(situation: Situation, attacker: Character) -> Iterator[Modifier]:
    """Yield the DM for Str (blows and swings) or Dex (guns). A thrown blade adds all of Dex."""
    weapon, thrown = situation.weapon, "thrown" in situation.ticks
    if not (handling := weapon.handling):
        return
    index = DEX if weapon.is_gun or thrown else STR
    name, score = CHARACTERISTICS[index], attacker.characteristics[index]
    if score is None:
        raise MusterError(
            f"{attacker.called}'s sheet does not give {name}, which counts in an attack with "
            f"{weapon.name}. Add it, like '{name} 7'.",
            "who",
        )
    label = f"{name} {score}"
    if index == STR and "battle-dress" in situation.ticks:
        label, score = f"{label}, doubled by battle dress,", 2 * score
    if thrown:
        yield Modifier(f"{label}, for a thrown weapon", score)
    elif score < handling.required:
        yield Modifier(f"{label} is below {handling.required}", handling.penalty)
    elif score < handling.advantageous:
        yield Modifier(f"{label} is below {handling.advantageous}", 0)
    else:
        yield Modifier(f"{label} reaches {handling.advantageous}", handling.bonus)


def table_dms(situation: Situation, armoury: Armoury) -> Iterator[Modifier]:
    """The weapon's DMs against this armour and at this range."""
    rows, ticks = situation.weapon, situation.ticks
    if rows.kind == "unlisted" or "thrown" in ticks:
        why = "a thrown weapon" if "thrown" in ticks else "a weapon that is not in the tables"
        yield Modifier(f"no DM for armour or range, with {why}", 0)
        return
    manner = ""
    if "single-shot" in ticks and rows.single_shots:
        rows = armoury.weapons[rows.single_shots]
        manner = f", single shot as {rows.name}"
    layers = [_layer(rows, worn, situation, armoury) for worn in situation.armour or [NO_ARMOUR]]
    best = min(layers, key=lambda layer: layer.value)
    better = ", the better of two armours" if len(layers) > 1 else ""
    yield Modifier(f"against {best.label}{better}{manner}", best.value)
    if "later-round" in ticks:
        yield Modifier("short range after the first round, as close", rows.ranges["close"])
    else:
        yield Modifier(f"{situation.range} range{manner}", rows.ranges[situation.range])


def _layer(rows: Weapon, worn: str, situation: Situation, armoury: Armoury) -> Modifier:
    armour, hits = armoury.armours[worn], situation.ablat_hits
    column, dm = armour.like, rows.armour[armour.like]
    if column == ABLAT and hits and "laser" in rows.traits:
        return Modifier(f"{worn} worn down by {hits}", min(dm + hits, rows.armour[NO_ARMOUR]))
    if armour.at_worst and dm + armour.dm > rows.armour[armour.at_worst]:
        return Modifier(f"{worn} as {column}", dm)
    if armour.dm:
        return Modifier(f"{worn} as {column}{armour.dm:+}", dm + armour.dm)
    if worn == NO_ARMOUR:
        return Modifier("no armour", dm)
    return Modifier(worn if worn == column else f"{worn} as {column}", dm)


def ticked_dms(situation: Situation, armoury: Armoury) -> Iterator[Modifier]:
    """The ticked circumstances that are DMs in themselves. The others change some other DM."""
    values = _FIXED | {name: row[situation.range] for name, row in armoury.fittings.items()}
    values |= {
        "evading": _EVASION[situation.range],
        "weakened": situation.weapon.weakened or 0,
        "group-hit": 0 if "spread" in situation.weapon.traits else -3,
    }
    for tick in situation.ticks:
        if tick in values:
            yield Modifier(CIRCUMSTANCES[tick].label, values[tick])
        elif tick in ("total-darkness", "partial-darkness"):
            yield _darkness(situation, tick)


def _darkness(situation: Situation, tick: str) -> Modifier:
    label, weapon = CIRCUMSTANCES[tick].label, situation.weapon
    if not weapon.is_gun and weapon.kind != "unlisted":
        return Modifier(f"{label}, which hinders only guns", 0)
    if "electronic-sights" in situation.ticks:
        return Modifier(f"{label}, cancelled by the sights", 0)
    if tick == "partial-darkness":
        return Modifier(label, -6)
    if situation.range in ("close", "short"):
        return Modifier(f"{label}, which hinders only beyond short range", 0)
    return Modifier(label, -9)


def defence_dms(
    situation: Situation, target: Character | None, skills: SkillList
) -> Iterator[Modifier]:
    """Yield the DMs that the target's own skill gives against a blow or a swing."""
    ticks, holding = situation.ticks, situation.holding
    untrained = "untrained-defender" in ticks
    strikes = situation.weapon.kind in ("brawling", "blade", "animal") and "thrown" not in ticks
    if strikes and target and holding and holding.skill:
        untrained |= expertise(target, holding.skill, skills).level is None
    if untrained:
        yield Modifier(CIRCUMSTANCES["untrained-defender"].label, UNTRAINED_DEFENDER)
    if "parry" in ticks:
        yield _parry(target, holding, skills)


def _parry(target: Character | None, holding: Weapon | None, skills: SkillList) -> Modifier:
    if target is None:
        raise MusterError("A parry uses the target's skill. Say who is attacked.", "at")
    if holding and holding.kind in ("pistol", "animal"):
        raise MusterError(f"Nobody can parry with {holding.name}.", "holding")
    # Bare hands, a club and a long gun all parry by Brawling.
    skill = holding.skill if holding and holding.kind == "blade" else None
    held = expertise(target, skill or "Brawling", skills)
    return Modifier(f"parried with {held.label}", -(held.level or 0))
