"""Book 3's animals: one pool of hits, and no characteristics or skills (ruling K12)."""

from collections.abc import Iterator

from msgspec import Struct

from muster.rules.dice import Modifier
from muster.rules.errors import MusterError
from muster.rules.spelling import look_up
from muster.rules.weapons import NO_ARMOUR, Armoury, Weapon
from muster.rules.wounds import Condition


class AnimalWeapon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An animal's weapon. It uses the DMs of the listed weapon `rows`, and adds `dm` to hit."""

    name: str
    rows: str
    dm: int = 0


class Animal(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The figures for one animal. For 14/6, `hits` is 14 and `further_hits` is 6."""

    hits: int
    further_hits: int
    weapons: tuple[AnimalWeapon, ...]
    # A fixed figure is a `wound_dm` with no dice.
    wound_dice: int = 0
    wound_dm: int = 0
    armour: str = NO_ARMOUR
    armour_dm: int = 0
    weight: str = ""
    # Like `A0 F7 S2`, in the order in which the referee rolls for them.
    codes: str = ""

    @property
    def dead_at(self) -> int:
        return self.hits + self.further_hits

    @property
    def destroyed_at(self) -> int:
        return 2 * self.dead_at

    def condition(self, taken: int) -> Condition:
        if taken >= self.dead_at:
            return "dead"
        if taken >= self.hits:
            return "unconscious"
        return "wounded" if taken else "unhurt"

    def hits_left(self, taken: int) -> int:
        """How many more hits will leave it unconscious."""
        return max(self.hits - taken, 0)

    def choose(self, typed: str | None) -> AnimalWeapon:
        """The weapon with this name, or by default the first."""
        if not typed:
            return self.weapons[0]
        names = {name: each for each in self.weapons for name in (each.name, each.rows)}
        try:
            return look_up(typed, names, "weapon")
        except MusterError:
            own = " or ".join(each.name for each in self.weapons)
            raise MusterError(f"This animal attacks only with {own}.", "weapon") from None

    def weapon(self, typed: str | None, armoury: Armoury) -> Weapon:
        """Build the weapon to attack with. It has DMs for armour and range, but no skill or Str."""
        own = self.choose(typed)
        rows = armoury.weapons[own.rows]
        return Weapon(
            own.name,
            "animal",
            self.wound_dice,
            armour=rows.armour,
            ranges=rows.ranges,
            traits=("laser",) if "laser" in rows.traits else (),
            wound_dm=self.wound_dm,
        )


def animal_dms(attacker: Animal | None, weapon: str, target: Animal | None) -> Iterator[Modifier]:
    """The DMs that an encounter table writes after a weapon or an armour."""
    if attacker and (dm := attacker.choose(weapon).dm):
        yield Modifier(f"the animal's {weapon}", dm)
    if target and target.armour_dm:
        yield Modifier("the animal's armour", target.armour_dm)
