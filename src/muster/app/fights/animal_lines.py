"""Reading animals from a line of an encounter table, or from the same parts typed in a form."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from muster.app.inputs import a_name, one_line
from muster.rules.animals import Animal, AnimalWeapon
from muster.rules.circumstances import parse_wounds
from muster.rules.errors import MusterError
from muster.rules.expressions import Expression, parse_expression
from muster.rules.spelling import squash
from muster.rules.weapons import NO_ARMOUR
from muster.standard.weapons import standard_armoury

EXAMPLE = "6 Chasers 50kg 14/6 jack 8 teeth+1 A0 F7 S2"
PARTS = ("number", "kind", "weight", "hits", "armour", "wounds", "weapon", "codes")

_ADVICE = {
    "number": "Give how many there are, like 6.",
    "kind": "Give a name, like Chasers.",
    "weight": "Write it like 50kg or 6 tonnes.",
    "hits": "Write them like 14/6.",
    "armour": "Write it like none, jack, mesh+1 or cmbt+4.",
    "wounds": "Give a number like 8, or dice like 2D+1 or 2Dx3.",
    "weapon": "Write it like teeth+1, claws and teeth, or as pike.",
    "codes": "Write them like A0 F7 S2.",
}
_LARGEST_FIGURE = 999
_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "|": " ", "*": " "})
_ARMOURS = {"cmbt": "Combat", "battle": "Combat", "battledress": "Combat", "": NO_ARMOUR}
_WEAPONS = {"claw": "Claws", "horn": "Horns", "hoof": "Hooves", "thrashers": "Thrasher"}
_WEIGHT = r"[0-9][0-9,.]* ?(?:kgs?|kilos?|t|tons?|tonnes?)"
_HITS = re.compile(r"(?<![^ ])([0-9]{1,4}) ?/ ?([0-9]{1,4})(?![^ ])")
_WITH_DM = re.compile(r"(?P<name>.*?) ?(?:(?P<sign>[-+]) ?(?P<dm>[0-9]{1,2}))?")
_CODE = r"([AFS]) ?([0-9]{1,2})\b"
# Each part takes whatever stands in its place, so that a mistake is reported under its own name.
_BEFORE_HITS = re.compile(
    rf"(?:[0-9]{{1,2}}[.:]? (?=[0-9])(?!{_WEIGHT}$))?"
    r"(?:(?P<number>[0-9]\S*?)(?: ?x)? )?(?P<kind>.*?)"
    rf"(?: ?\(?(?P<weight>(?<![\w,.])(?:{_WEIGHT}|[0-9]\S*)))?",
    re.IGNORECASE,
)
_AFTER_HITS = re.compile(
    r"(?P<armour>[^0-9+-]*(?:[-+] ?[0-9]*)?) ?(?P<wounds>[0-9]\S*(?: [-+x×] ?[0-9]+D?)?)? ?"
    r"(?P<weapon>.*?) ?(?P<codes>\b[AFS] ?[0-9].*)?",
    re.IGNORECASE,
)


class Herd(NamedTuple):
    number: int
    kind: str
    animal: Animal
    # Wounds that are still to be rolled, once, to give the animal its fixed figure.
    wounds: Expression | None = None


def read_line(typed: str) -> Herd:
    """Read a line of an encounter table. It may begin with the table's 2D result."""
    line = " ".join(one_line(typed, "line").translate(_PLAIN).split())
    line = re.sub(r"[,;](?= )", "", line).rstrip(".)")
    if not line:
        raise MusterError(f"Paste a line of an encounter table, like {EXAMPLE}.", "line")
    found = list(_HITS.finditer(line))
    if len(found) > 1:
        raise MusterError("That is more than one line of the table. Add one at a time.", "line")
    if not found:
        raise MusterError(
            f"The hits were not found. Write them like the 14/6 in {EXAMPLE}.", "line"
        )
    hits = found[0]
    before = _BEFORE_HITS.fullmatch(line[: hits.start()].strip())
    after = _AFTER_HITS.fullmatch(line[hits.end() :].strip())
    assert before  # Both patterns match any line.
    assert after
    parts = before.groupdict("") | after.groupdict("") | {"hits": hits[0]}
    try:
        return read_parts(parts)
    except MusterError as error:
        raise MusterError(str(error), "line") from None


def read_parts(typed: Mapping[str, str]) -> Herd:
    """Read animals from separate `PARTS`. An error's field is the part that is wrong."""
    parts = {part: one_line(typed[part], part).translate(_PLAIN).strip() for part in PARTS}
    if not re.fullmatch("[1-9][0-9]{0,3}", number := parts["number"] or "1"):
        raise _not_understood("number", number)
    if not re.search(r"[^\W\d_]", parts["kind"]):
        raise _not_understood("kind", parts["kind"])
    if parts["weight"] and not re.fullmatch(_WEIGHT, parts["weight"], re.IGNORECASE):
        raise _not_understood("weight", parts["weight"])
    if not (hits := _HITS.fullmatch(parts["hits"])) or not int(hits[1]):
        raise _not_understood("hits", parts["hits"])
    armour, wounds = _armour(parts["armour"]), _wounds(parts["wounds"])
    to_roll = wounds if isinstance(wounds, Expression) else None
    animal = Animal(
        int(hits[1]),
        int(hits[2]),
        _weapons(parts["weapon"]),
        *((0, 0) if isinstance(wounds, Expression) else wounds),
        *armour,
        parts["weight"],
        _codes(parts["codes"]),
    )
    return Herd(int(number), a_name(parts["kind"], "kind"), animal, to_roll)


def _not_understood(part: str, text: str) -> MusterError:
    what = {"kind": "name", "codes": "codes for attack, flight and speed"}.get(part, part)
    were = "were" if part.endswith("s") else "was"
    fault = f'not understood: "{text}"' if text else "not found"
    return MusterError(f"The {what} {were} {fault}. {_ADVICE[part]}", part)


def _name_and_dm(text: str) -> tuple[str, int]:
    found = _WITH_DM.fullmatch(text.strip())
    assert found  # The pattern matches any line.
    return found["name"], int(found["sign"] + found["dm"]) if found["dm"] else 0


def _armour(text: str) -> tuple[str, int]:
    name, dm = _name_and_dm(text)
    armoury, key = standard_armoury(), squash(name).removeprefix("as")
    armour = _ARMOURS.get(key) or armoury.proper_names.get(key, "")
    if armour not in armoury.armours:
        raise _not_understood("armour", text)
    return armour, dm


def _wounds(text: str) -> tuple[int, int] | Expression:
    """Return the dice and DM of each hit, or else Book 3's `2Dx3` or `2D-1D`, to be rolled once."""
    if re.fullmatch("[0-9]{1,3}", text):
        return 0, max(int(text), 1)  # Book 3: a fixed wound does at least one hit.
    with suppress(MusterError):
        return parse_wounds(text)
    with suppress(MusterError):
        dice = parse_expression(text)
        if all(each.sides == 6 for each in dice.handfuls):
            most = sum(6 * each.count * abs(each.times) for each in dice.handfuls) + abs(dice.dm)
            if most <= _LARGEST_FIGURE:
                return dice
    raise _not_understood("wounds", text)


def _weapons(text: str) -> tuple[AnimalWeapon, ...]:
    weapons = []
    for part in re.split(r"\band\b|[&,/]|\+(?= ?[a-z])", text, flags=re.IGNORECASE):
        name, dm = _name_and_dm(part)
        name = re.sub(r"(?i)^as ", "", name)
        if not (rows := standard_armoury().find(_WEAPONS.get(squash(name), name))):
            raise _not_understood("weapon", part.strip() or text)
        called = rows.name if rows.kind == "animal" else f"Natural weapon as {rows.name}"
        weapons.append(AnimalWeapon(called, rows.name, dm))
    return tuple(dict.fromkeys(weapons))


def _codes(text: str) -> str:
    codes = re.findall(_CODE, text, re.IGNORECASE)
    letters = {letter.upper() for letter, _ in codes}
    if re.sub(_CODE, "", text, flags=re.IGNORECASE).strip(" ,") or len(letters) < len(codes):
        raise _not_understood("codes", text)
    return " ".join(f"{letter.upper()}{number}" for letter, number in codes)
