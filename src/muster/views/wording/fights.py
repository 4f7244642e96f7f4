"""How attacks, wounds, reactions and plain dice are put into words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from muster.rules.animals import Animal
from muster.rules.arms import arms_unknown, possible_arms
from muster.rules.attacks import Attack, AttackOdds, Hit, unused
from muster.rules.characters import CHARACTERISTICS, Character
from muster.rules.dice import WAYS, Throw
from muster.rules.expressions import DiceRoll
from muster.rules.kits import Kit
from muster.rules.reactions import Reaction
from muster.rules.weapons import HOW_TO_ADD, NO_ARMOUR, Armoury, Weapon, wounds_text
from muster.rules.wounds import (
    REST_DAYS,
    Condition,
    Scores,
    Wound,
    condition,
    is_serious,
    medical_needed,
    minutes_unconscious,
    regained,
)
from muster.standard.data_files import shipped
from muster.views.wording import words

_KINDS = {"brawling": "a brawling weapon", "animal": "an animal's weapon"}
_TRAITS = {
    "burst": "It fires bursts, each with two rolls to hit.",
    "laser": "It wears Ablat down.",
    "polearm": "It is a polearm.",
    "spread": "It spreads as a shotgun does.",
    "throwable": "It can be thrown.",
}
_SOURCES = {
    "thrown": ", rolled by Muster",
    "given": "",
    "split": ", typed as a total and split into dice by Muster",
}


def dice_working(roll: DiceRoll) -> str:
    """Show how dice add up, like `11 [6 1 4] +2 = 13`."""
    handfuls, dm = roll.expression.handfuls, roll.expression.dm
    terms = " ".join(
        f"{'-' if each.times < 0 else '+'}{words.dice(throw)}"
        + (f" x{abs(each.times)}" if abs(each.times) != 1 else "")
        for each, throw in zip(handfuls, roll.throws, strict=True)
    ).removeprefix("+")
    if not dm and [each.times for each in handfuls] == [1]:
        return terms
    return f"{terms}{f' {dm:+}' if dm else ''} = {roll.total:,}"


def reaction(made: Reaction) -> str:
    """Describe a reaction roll, like `7 [3 4], -1 population 9 = 6: unreceptive`."""
    check, why = made.check, ""
    if made.total != check.total:
        why = (
            f", but a natural {made.total} stands"
            if made.natural
            else f", which counts as {made.total}"
        )
    return f"{words.arithmetic(check)}{why}: {', '.join(filter(None, (made.word, made.threat)))}"


def attack_name(prospects: AttackOdds) -> str:
    """Describe an attack, like `Rifle at Thug, medium range, 3D wounds`."""
    at = f" at {prospects.at}" if prospects.at else ""
    return f"{prospects.weapon}{at}, {prospects.range} range, {prospects.wounds} wounds"


def burst(prospects: AttackOdds) -> str | None:
    def chance(share: Fraction) -> str:
        return words.chance(int(share * WAYS**2), WAYS**2)

    if prospects.throws == 1:
        return None
    return (
        f"A burst rolls twice. At least one hit: {chance(prospects.chance)}. "
        f"Both: {chance(prospects.chances[2])}"
    )


def wound_dice(hit: Hit) -> str:
    if not hit.dice:
        return f"Wounds: {hit.total}, with no roll"
    thrown = words.dice(Throw(sum(hit.dice), hit.dice))
    thrown += f" {hit.dm:+} = {hit.total}" if hit.dm else ""
    return f"{wounds_text(len(hit.dice), hit.dm)} wounds: {thrown}{_SOURCES[hit.source]}"


def real_dice_notices(made: Attack, real: Sequence[Sequence[int]]) -> list[str]:
    notices = []
    if len(made.throws) == 2 and sum(bool(throw.faces) for throw in made.throws) == 1:
        other = "first" if made.throws[0].faces else "second"
        notices.append(f"A burst takes two rolls and you gave one, so Muster rolled the {other}.")
    for given in unused(made, real):
        typed = "+".join(map(str, given))
        notices.append(f"{typed} was not used, because there was no hit to roll wounds for.")
    return notices


def idle_weapon(prospects: AttackOdds) -> list[str]:
    """Warn whoever named the target's weapon that it does not parry unless they say so."""
    held, ticks = prospects.situation.holding, prospects.situation.ticks
    if not held or "parry" in ticks:
        return []
    return [f"The target holds {held.name}, but parries only if you say so."]


def unplaced(name: str) -> str:
    return f"{name}'s sheet lacks Str, Dex or End, so you must track the wounds yourself."


def kit(held: Kit) -> str:
    """Describe a weapon and armour, like `Rifle in hand, wearing Cloth`."""
    parts = []
    if held.weapon:
        own = [held.own_wounds, held.skill]
        extra = "" if not any(own) else f" ({', '.join(filter(None, own))})"
        parts.append(
            "bare hands"
            if held.weapon == "Hands" and not extra
            else f"{held.weapon}{extra} in hand"
        )
    if held.armour is not None:
        worn = f", worn down by {held.ablat_hits}" if held.ablat_hits else ""
        parts.append(f"wearing {' and '.join(held.armour)}{worn}" if held.armour else "no armour")
    return ", ".join(parts)


def animal_kit(shown: Kit) -> str:
    """Describe an animal's weapon and armour, like `Teeth; armour as Jack`."""
    armour = f"armour as {shown.armour[0]}" if shown.armour else None
    return "; ".join(filter(None, (shown.weapon, armour)))


def animal_armour_name(animal: Animal) -> str:
    """Name the armour that an animal's hide counts as, or return "" if it has none."""
    bare = animal.armour == NO_ARMOUR and not animal.armour_dm
    return "" if bare else with_dm(animal.armour, animal.armour_dm)


def animal_armour(animal: Animal) -> str:
    name = animal_armour_name(animal)
    return f"armour as {name}" if name else "no armour"


def animal_figures(animal: Animal) -> str:
    """Describe all that was read from an encounter table's line."""
    weapons = " or ".join(with_dm(each.name, each.dm) for each in animal.weapons)
    wounds = f"{weapons}, for {wounds_text(animal.wound_dice, animal.wound_dm)} wounds"
    figures = "; ".join(filter(None, (wounds, animal_armour(animal), animal.weight, animal.codes)))
    return (
        f"{figures}. Unconscious at {words.counted(animal.hits, 'hit')}, dead at {animal.dead_at} "
        f"and destroyed at {animal.destroyed_at}."
    )


def weapon_figures(weapon: Weapon) -> str:
    armour = ", ".join(f"{column} {dm:+}" for column, dm in weapon.armour.items())
    ranges = ", ".join(f"{at} {dm:+}" for at, dm in weapon.ranges.items())
    skill = f"{weapon.skill} skill" if weapon.skill else "no skill"
    wounds = wounds_text(weapon.wounds, weapon.wound_dm)
    return f"{wounds} wounds, {skill}. DMs against armour: {armour}. DMs for range: {ranges}."


def weapon_manner(weapon: Weapon) -> str:
    """Describe the kind and traits of a weapon, which a copy of it cannot change."""
    said = [f"It counts as {_KINDS.get(weapon.kind, f'a {weapon.kind}')}."]
    said += [_TRAITS[trait] for trait in weapon.traits]
    said += [f"Single shots use the {weapon.single_shots}'s DMs."] if weapon.single_shots else []
    return " ".join(said)


def unknown_weapons(name: str, texts: Iterable[str], armoury: Armoury) -> list[str]:
    return [
        f'{name} has "{each}", which is not a listed weapon. {HOW_TO_ADD}'
        for each in arms_unknown(texts, armoury).weapons[:1]
    ]


def unknown_armour(name: str, texts: Iterable[str], armoury: Armoury) -> list[str]:
    return [
        f'{name} has "{each}", which is not a listed armour and is not counted. {HOW_TO_ADD}'
        for each in arms_unknown(texts, armoury).armours[:1]
    ]


def not_counted(sheet: Character, notes: str, lacks: Sequence[str], armoury: Armoury) -> list[str]:
    """Name the unknown possessions of someone who `lacks` a "weapon" or "armour", or both."""
    harmless = shipped("sheets")["benefits"]
    owned = [each for each in sheet.benefits if each not in harmless]
    if not lacks or not (things := possible_arms(owned, notes, armoury)):
        return []
    named = words.first_few([f'"{each}"' for each in things])
    return [f"{sheet.called} is using no {' or '.join(lacks)}. Muster does not know {named}."]


def with_dm(name: str, dm: int) -> str:
    return f"{name}{dm:+}" if dm else name


def scores(values: Scores) -> str:
    return ", ".join(f"{CHARACTERISTICS[place]} {value}" for place, value in enumerate(values))


def placing(wound: Wound, moved: bool = False) -> str:
    """Say where a wound fell, like `First wound, placed at random: 6 on Str, 2 on End`."""
    how = "Moved" if moved else "First wound, placed at random" if wound.first else "Placed"
    totals = Counter[int]()
    for loss in wound.losses:
        totals[loss.characteristic] += loss.points
    losses = (f"{points} on {CHARACTERISTICS[at]}" for at, points in totals.items())
    return f"{how}: {', '.join(losses) or 'nothing is left to lose'}"


def state(full: Scores, current: Scores, known: Condition | None = None) -> str:
    """Describe someone's health, like `unconscious, at Str 0, Dex 3, End 5`.

    A campaign gives the `known` condition, which allows for older wounds.
    """
    return f"{known or condition(full, current)}, at {scores(current)}"


def outlook(full: Scores, current: Scores) -> str | None:
    """Say what someone newly wounded will regain, and what will heal the rest."""
    if not any(current):
        return None
    when = "After the fight"
    if minutes := minutes_unconscious(current):
        when = f"On waking in {f'{minutes // 60} hours' if minutes > 60 else f'{minutes} minutes'}"
    serious = is_serious(current)
    cure = "a medical facility and 5D days" if serious else f"a kit, or {REST_DAYS} days' rest"
    return (
        f"{when}: {scores(regained(full, current))}. "
        f"Healing takes Medical-{medical_needed(serious)} with {cure}."
    )
