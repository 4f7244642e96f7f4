"""Wounds and their healing, and what a sheet remembers from one attack to the next.

An attack's rolls are tasks: see `Blow`.
"""

from typing import Literal

from muster.campaign.events.facts import Fact, Personal
from muster.rules.dice import Modifier
from muster.rules.health import Health
from muster.rules.kits import Kit
from muster.rules.wounds import Condition, Scores, Wound

Recovery = Literal["fight over", "woke", "time", "treated", "admitted", "revived"]


class Wounded(Personal, frozen=True, tag="wounded/1"):
    """A wound from an attack's `wounds` or, if there are none, the points `lost` that were typed.

    `seen` is whether players were watching. They learn of an NPC's wound only if they were.
    """

    health: Health
    condition: Condition
    scores: Scores | None
    lost: Scores = (0, 0, 0)
    wounds: tuple[Wound, ...] = ()
    # Whether this moves the last wound's dice to other characteristics.
    moved: bool = False
    note: str = ""
    seen: bool = False
    # The name of a passer-by, who has no sheet in the campaign.
    name: str = ""


class Recovered(Personal, frozen=True, tag="recovered/1"):
    """`days` and `medic` are those of a treatment."""

    health: Health
    condition: Condition
    scores: Scores | None
    how: Recovery
    days: int = 0
    medic: str = ""


class Equipped(Personal, frozen=True, tag="equipped/1"):
    """A change of weapon or armour. It is `quiet` if an attack's line already reports it."""

    kit: Kit
    quiet: bool = False


class Aimed(Personal, frozen=True, tag="aimed/1"):
    """An attack, kept to be repeated. `at` is the target's id, and `count` its turn in a fight."""

    count: int
    range: str
    at: str | None = None
    ticks: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    # The target's armour, if the target has no sheet in the campaign.
    armour: tuple[str, ...] = ()


class FightEnded(Fact, frozen=True, tag="fight-ended/1"):
    """Aims are forgotten, and NPCs pass out of the players' sight."""


FightEvent = Wounded | Recovered | Equipped | Aimed | FightEnded
