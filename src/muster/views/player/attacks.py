"""The card on which a player rolls an attack that the referee has asked for (ruling K11)."""

from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from muster.campaign.state import Campaign, Member
from muster.rules.attacks import AttackOdds
from muster.rules.dice import WAYS, Modifier
from muster.rules.kits import Kit
from muster.rules.tasks import UNEXPLAINED, Odds


class AttackCard(Struct, frozen=True):
    """What the phone is told of an attack. If `odds` is None, `problem` says what is wrong."""

    id: str
    note: str
    range: str
    # Whether this took the place of another attack that was waiting.
    changed: bool
    weapon: str
    # The chosen target's key, and the name by which players know them.
    target: str
    at: str | None
    # What the player may choose from. The targets' names are by key.
    weapons: list[str]
    targets: dict[str, str]
    problem: str = ""
    odds: Odds | None = None
    throws: int = 1
    wound_dice: int = 0
    # Like `3D-3`.
    wounds: str = ""

    @property
    def ways_of_two(self) -> int:
        """The chance that at least one of two rolls hits, out of `WAYS` squared."""
        return WAYS**2 - (WAYS - self.odds.ways) ** 2 if self.odds else 0

    @property
    def version(self) -> str:
        """A checksum of the attack. It uses only what the card shows, so it leaks nothing."""
        shown = (self.note, self.range, self.weapon, self.at, self.odds, self.throws)
        return f"{crc32(repr((*shown, self.wounds)).encode()):08x}"


def public_odds(campaign: Campaign, prospects: AttackOdds, target: Member | None) -> Odds:
    """Return the odds, with no label that names an NPC's skill or unseen armour (ruling K10)."""
    odds, situation = prospects.odds, prospects.situation
    if not target or not target.standing.npc:
        return odds
    armour_is_known = campaign.shown.get(target.id, Kit()).armour == situation.armour

    def label(dm: Modifier) -> str:
        if dm in prospects.defence:
            return UNEXPLAINED
        if dm.label.startswith("against ") and dm not in situation.modifiers:
            return dm.label if armour_is_known else "against what the target wears"
        return dm.label

    told = (dm for dm in odds.modifiers if dm.value or dm not in prospects.defence)
    return replace(odds, modifiers=tuple(Modifier(label(dm), dm.value) for dm in told))
