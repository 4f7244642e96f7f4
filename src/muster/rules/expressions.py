"""Any dice, as people write them: `3d6+2`, Traveller's `3D+2`, `d66`, `1Dx1000`."""

import re
from collections.abc import Sequence

from msgspec import Struct

from muster.rules.dice import Dice, Throw, check_dice
from muster.rules.errors import MusterError

MAX_DICE = 100
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000
MAX_LENGTH = 100
# Not a die of 66 sides, but two of six, read as tens and units.
D66 = 66

_TERM = re.compile(
    r"(?P<sign>[-+])(?:(?P<count>[0-9]*)d(?P<sides>[0-9]*)(?:x(?P<times>[0-9]+))?|(?P<dm>[0-9]+))"
)
_PLAIN = str.maketrans({"−": "-", "–": "-", "*": "x", "×": "x", "%": "100"})


class Handful(Struct, frozen=True, omit_defaults=True, gc=False):
    """Dice of one size, rolled together. `times` multiplies them, and is negative to subtract."""

    count: int
    sides: int = 6
    times: int = 1

    def __str__(self) -> str:
        if self.sides == 6:
            return f"{self.count}D"
        return f"{self.count if self.count > 1 else ''}d{self.sides}"


class Expression(Struct, frozen=True, omit_defaults=True, gc=False):
    handfuls: tuple[Handful, ...]
    dm: int = 0

    def __str__(self) -> str:
        terms = (
            f"{'-' if each.times < 0 else '+'}{each}"
            + (f"x{abs(each.times)}" if abs(each.times) != 1 else "")
            for each in self.handfuls
        )
        return "".join(terms).removeprefix("+") + (f"{self.dm:+}" if self.dm else "")


class DiceRoll(Struct, frozen=True, gc=False):
    """An expression, and a roll for each of its handfuls."""

    expression: Expression
    throws: tuple[Throw, ...]

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for throw in self.throws for face in throw.faces)

    @property
    def total(self) -> int:
        thrown = zip(self.expression.handfuls, self.throws, strict=True)
        return sum(each.times * throw.total for each, throw in thrown) + self.expression.dm


def parse_expression(typed: str, field: str = "expression") -> Expression:
    if len(typed) > MAX_LENGTH:
        raise MusterError(f"Write the dice in at most {MAX_LENGTH} characters.", field)
    # Other spaces stay, and are refused: `3d6 2` must not become 3d62.
    text = re.sub(r"\s*([-+x])\s*", r"\1", typed.strip().lower().translate(_PLAIN))
    text = text if text.startswith(("+", "-")) else f"+{text}"
    terms = list(_TERM.finditer(text))
    if "".join(term[0] for term in terms) != text or all(term["dm"] for term in terms):
        raise MusterError(f"'{typed}' is not dice. Write them like 2D, 3D+2, d20 or d66.", field)
    handfuls = tuple(_handful(term, field) for term in terms if not term["dm"])
    dm = sum(int(term[0]) for term in terms if term["dm"])
    if sum(each.count for each in handfuls) > MAX_DICE:
        raise MusterError(f"Roll at most {MAX_DICE} dice at once.", field)
    if max(abs(dm), *(abs(each.times) for each in handfuls)) > MAX_NUMBER:
        raise MusterError(f"Add or multiply by at most {MAX_NUMBER:,}.", field)
    return Expression(handfuls, dm)


def _handful(term: re.Match[str], field: str) -> Handful:
    count, sides = int(term["count"] or 1), int(term["sides"] or 6)
    times = int(term["sign"] + (term["times"] or "1"))
    if not count or not times:
        raise MusterError("Roll at least one die, and do not multiply by 0.", field)
    if not 2 <= sides <= MAX_SIDES:
        raise MusterError(f"A die has 2 to {MAX_SIDES:,} sides, not {sides:,}.", field)
    if sides == D66 and count > 1:
        raise MusterError("A d66 is already two dice, tens and units. Roll one at a time.", field)
    return Handful(count, sides, times)


def roll_dice(expression: Expression, dice: Dice, totals: Sequence[int] = ()) -> DiceRoll:
    """Roll the expression. Real `totals` are one for each handful, before anything is added."""
    handfuls = expression.handfuls
    if not totals:
        return DiceRoll(expression, tuple(throw_handful(each, dice) for each in handfuls))
    if len(totals) != len(handfuls):
        wanted = " and one for ".join(map(str, handfuls))
        raise MusterError(f"Give one total for {wanted}, before anything is added.", "dice")
    return DiceRoll(expression, tuple(map(real_handful, handfuls, totals)))


def throw_handful(handful: Handful, dice: Dice) -> Throw:
    if handful.sides == D66:
        tens, units = throw_handful(Handful(2), dice).faces
        return Throw(10 * tens + units, (tens, units))
    if handful.sides == 6:
        faces = tuple(dice.throw(1, str(handful)).total for _ in range(handful.count))
    else:
        faces = tuple(1 + dice.draw([1] * handful.sides) for _ in range(handful.count))
    return Throw(sum(faces), faces)


def real_handful(handful: Handful, total: int) -> Throw:
    check_dice(total, handful.count, handful.sides, str(handful))
    low, high = handful.count, handful.count * handful.sides
    possible, advice = low <= total <= high, f"Give the total of the dice, from {low} to {high}."
    if handful.sides == D66:
        possible = bool(re.fullmatch("[1-6]{2}", str(total)))
        advice = "Give its two dice side by side, like 35."
    if not possible:
        raise MusterError(f"{handful} cannot come up {total}. {advice}", "dice")
    return Throw(int(total))
