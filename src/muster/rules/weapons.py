"""Weapons, armour and ranges, and their names as people type them."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from msgspec import Struct

from muster.rules.errors import MusterError
from muster.rules.spelling import look_up, squash

RANGES = ("close", "short", "medium", "long", "very long")
NO_ARMOUR, REFLEC, ABLAT, BATTLE_DRESS = "None", "Reflec", "Ablat", "Battle Dress"

# An unlisted weapon is one that the referee brings, with DMs of their own.
WeaponKind = Literal["brawling", "blade", "pistol", "long gun", "animal", "unlisted"]


HOW_TO_ADD = "Add it to the campaign under More, Weapons and armour."


class Armour(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An armour, which uses the weapon table's column `like` and adds `dm` to the attacker's roll.

    The DM is dropped where it would make the armour worse than the column `at_worst`.
    """

    like: str
    dm: int = 0
    at_worst: str | None = None


class Handling(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon's DMs for Str or Dex: `penalty` below `required`, `bonus` from `advantageous`."""

    required: int
    penalty: int
    advantageous: int
    bonus: int


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon's rows in the tables. It cannot attack at a range that `ranges` leaves out."""

    name: str
    kind: WeaponKind
    wounds: int
    skill: str | None = None
    armour: dict[str, int] = {}
    ranges: dict[str, int] = {}
    handling: Handling | None = None
    weakened: int | None = None
    # The weapon whose rows it uses for single shots, if it fires bursts and can do otherwise.
    single_shots: str | None = None
    traits: tuple[Literal["burst", "laser", "polearm", "spread", "throwable"], ...] = ()
    # Added to the wound dice. With no dice, it is an animal's fixed figure.
    wound_dm: int = 0

    @property
    def is_gun(self) -> bool:
        return self.kind in ("pistol", "long gun")

    @property
    def finishes(self) -> bool:
        """Whether it can give a coup de grâce."""
        return self.kind not in ("brawling", "animal")


class Armoury(Struct, frozen=True, dict=True):
    weapons: dict[str, Weapon]
    armours: dict[str, Armour]
    # Sights and stocks, and their DMs at each range.
    fittings: dict[str, dict[str, int]]
    # Other names for weapons and armour.
    spellings: dict[str, str]

    @property
    def columns(self) -> list[str]:
        """The armours against which each weapon has a DM."""
        return [name for name, armour in self.armours.items() if name == armour.like]

    def including(self, weapons: dict[str, Weapon], armours: dict[str, Armour]) -> "Armoury":
        if not (weapons or armours):
            return self
        return Armoury(
            self.weapons | weapons, self.armours | armours, self.fittings, self.spellings
        )

    def names(self, proper: Iterable[str]) -> dict[str, str]:
        names = {name: name for name in proper}
        return names | {other: name for other, name in self.spellings.items() if name in names}

    @cached_property
    def proper_names(self) -> dict[str, str]:
        """The name of each weapon and armour, by every squashed spelling of it."""
        names = self.names([*self.armours, *self.weapons])
        return {squash(other): name for other, name in names.items()}

    def find(self, typed: str) -> Weapon | None:
        """Match whole names only, so that an unlisted weapon is never taken for a listed one."""
        return self.weapons.get(self.proper_names.get(squash(typed), ""))

    def require(self, typed: str) -> Weapon:
        found = self.find(typed) or self.find(without_remark(typed))
        return found or self.weapons[look_up(typed, self.names(self.weapons), "weapon")]

    def worn(self, typed: str) -> tuple[str, ...]:
        """Read the armour that is worn, like `cloth and reflec`. No armour gives an empty tuple."""
        names = self.names(self.armours)
        parts = filter(str.strip, re.split(r"[+,&/]|\b(?:and|with|over|under)\b", typed.lower()))
        try:
            found = dict.fromkeys(look_up(part.strip(), names, "armour") for part in parts)
        except MusterError as error:
            raise MusterError(f"{error} Is it a new one? {HOW_TO_ADD}", "armour") from None
        if len(found.keys() - {REFLEC}) > 1 or (NO_ARMOUR in found and len(found) > 1):
            raise MusterError("Only Reflec can be worn with other armour.", "armour")
        return tuple(name for name in found if name != NO_ARMOUR)


def without_remark(text: str) -> str:
    """Remove a final remark in brackets, as in `Auto Pistol (silenced)`."""
    return text.partition("(")[0] if text.rstrip().endswith(")") else text


def wounds_text(dice: int, dm: int = 0) -> str:
    """Write wounds like `3D` or `3D-3`, or `9` for a fixed figure."""
    return f"{dice}D{f'{dm:+}' if dm else ''}" if dice else str(dm)


def parse_range(typed: str) -> str:
    return look_up(typed, {name: name for name in RANGES} | {"vlong": "very long"}, "range")
