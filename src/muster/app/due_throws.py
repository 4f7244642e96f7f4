"""Who makes each roll that falls due: a player, the referee with real dice, or Muster."""

from collections.abc import Container
from typing import NamedTuple

from muster.campaign.state import Member
from muster.rules.dice import Dice, RealDice, Throw
from muster.rules.ratings import Rating


class DueThrow(NamedTuple):
    """Identifies a roll, so that real dice typed in advance are used for the right one.

    `activity` tells apart two rolls in one skill on one day. An improvement roll also has its
    `reason`, and the `rating` that the character has when it falls due.
    """

    date: int
    who: str
    what: str
    activity: str = ""
    reason: str = ""
    rating: Rating | None = None

    @property
    def key(self) -> str:
        activity = f"{self.activity}:" if self.activity else ""
        return f"{self.date}:{self.who}:{activity}{self.what}"


class DueThrows:
    def __init__(self) -> None:
        # The ids of those whose improvement rolls wait for their players (ruling G11).
        self.players: Container[str] = ()
        # By a roll's key, a real total for each time that it is made. None lets Muster roll.
        self.real: dict[str, list[int | None]] = {}
        # The keys of the improvement rolls that the referee does not allow (ruling G12).
        self.declined: Container[str] = ()
        self.calls: list[DueThrow] = []

    def dice_for(self, call: DueThrow) -> Dice | None:
        """Return the real dice that were typed for this roll, if there are any."""
        self.calls.append(call)
        totals = self.real.get(call.key)
        total = totals.pop(0) if totals else None
        return None if total is None else RealDice([total])

    @property
    def unused(self) -> list[int]:
        return [total for totals in self.real.values() for total in totals if total]


class NamedDice:
    """Adds the character's name to each roll's purpose, for use in messages."""

    def __init__(self, dice: Dice, member: Member) -> None:
        self._dice, self._name = dice, member.name
        self.draw = dice.draw

    def throw(self, count: int, purpose: str) -> Throw:
        return self._dice.throw(count, f"{self._name}'s {purpose.removeprefix('the ')}")
