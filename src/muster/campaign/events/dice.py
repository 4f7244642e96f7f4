"""Rolls that are neither tasks nor attacks."""

from muster.campaign.events.facts import Fact
from muster.rules.expressions import DiceRoll
from muster.rules.reactions import Reaction


class DiceThrown(Fact, frozen=True, tag="dice/1"):
    """Dice rolled by the referee, or by the player's character `who`.

    Secret rolls and secret tasks are numbered in one sequence.
    """

    roll: DiceRoll
    note: str = ""
    secret: int | None = None
    who: str | None = None
    name: str = ""


class Reacted(Fact, frozen=True, tag="reaction/1"):
    reaction: Reaction
    note: str = ""
    secret: int | None = None


class DiceRevealed(Fact, frozen=True, tag="dice-revealed/1"):
    thrown: DiceThrown | Reacted


DiceEvent = DiceThrown | Reacted | DiceRevealed
