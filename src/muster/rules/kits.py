"""The weapon in someone's hand and the armour on their back (ruling K9)."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from muster.rules.animals import Animal
from muster.rules.characters import Character
from muster.rules.weapons import wounds_text


class Kit(Struct, frozen=True, omit_defaults=True, gc=False):
    """A weapon and armour in use, or None if unknown. `wounds` and `skill` override the tables."""

    weapon: str | None = None
    armour: tuple[str, ...] | None = None
    wounds: int | None = None
    skill: str | None = None
    # Laser hits that the Ablat has taken.
    ablat_hits: int = 0
    wound_dm: int = 0

    @property
    def own_wounds(self) -> str | None:
        """The wounds that override the tables', as they would be typed."""
        return wounds_text(self.wounds, self.wound_dm) if self.wounds else None

    def wearing(self, armour: tuple[str, ...]) -> "Kit":
        """Return a copy with this armour on. A change of armour clears the Ablat's damage."""
        return self if self.armour == armour else replace(self, armour=armour, ablat_hits=0)


class Fighter(NamedTuple):
    sheet: Character
    kit: Kit
    animal: Animal | None = None
