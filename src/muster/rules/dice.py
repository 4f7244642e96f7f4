"""Six-sided dice, where they come from, and the exact odds of 2D."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from math import floor
from random import Random, SystemRandom
from typing import Protocol

from msgspec import Struct

from muster.rules.errors import MusterError
from muster.rules.spelling import whole_number

WAYS = 36


class Throw(Struct, frozen=True, gc=False):
    """The result of one roll. Real dice are entered as a total, so they have no faces."""

    total: int
    faces: tuple[int, ...] = ()


class Modifier(Struct, frozen=True, gc=False):
    """A DM and the reason for it."""

    label: str
    value: int


class Check(Struct, frozen=True, gc=False):
    """A roll with its DMs and its target. A roll on a table has no target, and leaves it at 0."""

    throw: Throw
    modifiers: tuple[Modifier, ...] = ()
    target: int = 0

    @property
    def total(self) -> int:
        return self.throw.total + total_dm(self.modifiers)

    @property
    def margin(self) -> int:
        return self.total - self.target

    @property
    def success(self) -> bool:
        return self.total >= self.target


def nonzero_dm(label: str, value: int) -> tuple[Modifier, ...]:
    """Return this one DM, or none if it is 0, so that it is not listed with the roll."""
    return (Modifier(label, value),) if value else ()


def total_dm(modifiers: Iterable[Modifier]) -> int:
    total = 0
    for modifier in modifiers:  # sum() of a generator costs three times as much, in every roll.
        total += modifier.value
    return total


_ONE_DIE, _TWO_DICE = (
    [Throw(sum(faces), faces) for faces in product(range(1, 7), repeat=count)] for count in (1, 2)
)


def ways(needs: int) -> int:
    """Return how many of the 36 outcomes of 2D are `needs` or more."""
    return sum(throw.total >= needs for throw in _TWO_DICE)


class Dice(Protocol):
    def throw(self, count: int, purpose: str) -> Throw:
        """Roll one die or two. `purpose` lets a prompt or an error say what they are for."""

    def draw(self, weights: Sequence[float]) -> int:
        """Pick an index by weight. A draw is not a roll, so real dice never supply one."""


class RandomDice:
    """Dice from the given generator, or else from the operating system's."""

    def __init__(self, generator: Random | None = None) -> None:
        # Python promises that a seed repeats random() in every version, but not randint().
        self._random = (generator or SystemRandom()).random

    def throw(self, count: int, purpose: str) -> Throw:
        # Bulk runs spend more time here than anywhere, and int() is much slower than floor().
        random = self._random
        return _ONE_DIE[floor(random() * 6.0)] if count == 1 else _TWO_DICE[floor(random() * 36.0)]

    def draw(self, weights: Sequence[float]) -> int:
        point = self._random() * sum(weights)
        for index, weight in enumerate(weights):
            point -= weight
            if point < 0:
                return index
        return len(weights) - 1


class RealDice:
    """Totals rolled on the table, one for each roll. When they run out, `then` takes over.

    If some totals were given but not enough, `made_up` lists the rolls that `then` made.
    """

    def __init__(self, totals: Iterable[int] = (), then: Dice | None = None) -> None:
        self.unused = list(totals)
        self.then = then or RandomDice()
        self.made_up: list[str] = []
        self._given = bool(self.unused)

    def throw(self, count: int, purpose: str) -> Throw:
        if not self.unused:
            if self._given:
                self.made_up.append(purpose)
            return self.then.throw(count, purpose)
        return real_throw(self.unused.pop(0), count, purpose)

    def draw(self, weights: Sequence[float]) -> int:
        return self.then.draw(weights)


class TypedTotal(int):
    """A total that remembers the `dice` typed for it, like `3+4`.

    They can only be checked later, when it is known which dice were to be rolled.
    """

    dice: tuple[int, ...]

    def __new__(cls, *dice: int) -> "TypedTotal":
        total = super().__new__(cls, sum(dice))
        total.dice = dice
        return total


def check_dice(total: int, count: int, sides: int, what: str) -> None:
    """Refuse dice that cannot exist. `10+2` is probably a roll and its DM, not a natural 12."""
    dice = total.dice if isinstance(total, TypedTotal) else ()
    if len(dice) > 1 and (len(dice) != count or not all(1 <= die <= sides for die in dice)):
        raise MusterError(
            f"{what} cannot come up {'+'.join(map(str, dice))}. "
            "Give only what the dice show, with no DM added.",
            "dice",
        )


def real_throw(total: int, count: int, purpose: str) -> Throw:
    check_dice(total, count, 6, f"{count}D for {purpose}")
    if not count <= total <= 6 * count:
        raise MusterError(
            f"{count}D for {purpose} cannot come up {total}. "
            f"Give the total of the dice, from {count} to {6 * count}.",
            "dice",
        )
    return Throw(int(total))


def parse_throws(typed: str) -> list[list[int]]:
    """Read real dice: `7,4` or `7 4` for two rolls, and `3+4` for the two dice of one."""
    throws = re.split(r"[,;\s]+", re.sub(r"\s*\+\s*", "+", typed))
    try:
        return [[whole_number(die, "dice") for die in each.split("+")] for each in throws if each]
    except MusterError as error:
        raise MusterError(f"{error} Give real dice as a total, like 7.", "dice") from None


def parse_totals(typed: str) -> list[int]:
    return [TypedTotal(*throw) for throw in parse_throws(typed)]


def one_total(totals: list[int]) -> list[int]:
    """Refuse several totals for one roll. `3,4` probably means 7, and must not count as 3."""
    if len(totals) > 1:
        raise MusterError(f"This is one roll, so give one total, like {sum(totals[:2])}.", "dice")
    return totals
