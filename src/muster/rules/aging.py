"""Book 1's aging, for a term of service and for a birthday in play alike."""

from collections.abc import Sequence

from msgspec import Struct

from muster.rules.characters import CHARACTERISTICS
from muster.rules.dice import Check, Dice, nonzero_dm

INTERVAL = 4
CRISIS_TARGET = 8
# What a characteristic comes back to when its owner survives the crisis.
RECOVERED = 1


class Save(Struct, frozen=True):
    characteristic: int
    target: int
    loss: int


class AgingTable(Struct, frozen=True):
    """The saves that are made from each listed age on."""

    rows: dict[int, tuple[Save, ...]]

    def saves_at(self, age: int) -> tuple[Save, ...]:
        due: tuple[Save, ...] = ()
        for start, saves in self.rows.items():
            if age >= start and (age - start) % INTERVAL == 0:
                due = saves
        return due


class AgingThrow(Struct, frozen=True, gc=False):
    characteristic: int
    check: Check
    after: int


def throw_for_aging(
    saves: Sequence[Save], characteristics: Sequence[int | None], dice: Dice
) -> list[AgingThrow]:
    """Roll for each characteristic that the sheet gives. One that falls to 0 is in crisis."""
    throws = []
    for save in saves:
        value = characteristics[save.characteristic]
        if value is not None:
            throw = dice.throw(2, f"aging ({CHARACTERISTICS[save.characteristic]})")
            after = value if throw.total >= save.target else max(value - save.loss, 0)
            throws.append(AgingThrow(save.characteristic, Check(throw, (), save.target), after))
    return throws


def throw_for_crisis(dice: Dice, medic: int = 0) -> Check:
    return Check(dice.throw(2, "the aging crisis"), nonzero_dm("medic", medic), CRISIS_TARGET)
