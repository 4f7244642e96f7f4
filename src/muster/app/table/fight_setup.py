"""What the referee has set up for a fight (ruling K5).

The set-up is a draft, so it is in neither the chronicle nor Undo. Each fight has its own, and
undoing the scene that ended a fight brings that fight's set-up back.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct, field
from msgspec.structs import replace

from muster.app.drafts import Drafts
from muster.app.play.attacks import aimed_dms
from muster.campaign.state import Campaign

# In place of a target's key: an attack on nobody who has a row.
NOBODY = "nobody"
DARKNESS = {
    "": "Good light",
    "partial-darkness": "Partial darkness",
    "total-darkness": "Total darkness",
}
# These circumstances are ticked on the defender, and count against everyone who attacks them.
DEFENCES = ("parry", "evading", "cover", "concealed")
FOR_ONE_ROUND = ("parry", "evading", "drawing", "weakened")
# The boxes of a row, which hold whatever was typed.
BOXES = ("dm", "note", "unlisted", "wounds", "skill")
DICE_BOXES = ("throw1", "throw2", "hit1", "hit2")


class RowSetup(Struct, omit_defaults=True):
    """One fighter's part of the set-up. The defaults are the same for everyone."""

    target: str = ""
    # The target's condition, if they were already down when the referee chose them.
    target_was: str = ""
    range: str = "short"
    # The referee's choice stands for as long as the weapon in hand is still `instead_of`.
    weapon: str = ""
    instead_of: str | None = None
    # If they owned the chosen weapon, the choice also ends when they no longer own it.
    was_owned: bool = False
    ticks: list[str] = []
    momentous: bool = False
    typed: dict[str, str] = {}
    # The armour of a passer-by, who has no kit in the campaign, and that of a target with no row.
    armour: str | None = None
    their_armour: str = ""
    # For a passer-by: the log's entry for the last wound of an earlier one with the same name.
    namesakes_wound: int = 0


class Round(Struct, omit_defaults=True):
    """One round. `after` is the number of the log's entry for the last attack before it."""

    after: int = 0
    # By row: the circumstances that end with the round.
    ticks: dict[str, list[str]] = {}


class FightSetup(Struct, omit_defaults=True):
    """A fight's set-up. Its rows are keyed by a character's id, or by a passer-by's own key."""

    rows: dict[str, RowSetup] = {}
    # The line that was typed for each passer-by.
    passersby: dict[str, str] = {}
    rounds: list[Round] = field(default_factory=lambda: [Round()])
    darkness: str = ""
    # The range last set for everyone, at which new fighters start.
    range: str = "short"
    # The row that is open.
    chosen: str = ""

    def row(self, key: str) -> RowSetup:
        return self.rows.setdefault(key, RowSetup())

    def ticks(self, key: str) -> list[str]:
        return self.row(key).ticks + self.rounds[-1].ticks.get(key, [])

    def tick(self, key: str, name: str, on: bool) -> None:
        if name in FOR_ONE_ROUND:
            ticks = self.rounds[-1].ticks.setdefault(key, [])
        else:
            ticks = self.row(key).ticks
        if name in ticks:
            ticks.remove(name)
        if on:
            ticks.append(name)

    def next_round(self, campaign: Campaign) -> None:
        self.rounds.append(Round(max(campaign.last_attacks.values(), default=0)))

    def previous_round(self) -> None:
        """Drop the present round. Any attacks made in it then count as the earlier round's."""
        if self.rounds[1:]:
            self.rounds.pop()


def load(drafts: Drafts, campaign: Campaign) -> FightSetup:
    setup = drafts.read(f"fight/{campaign.fights_ended}", FightSetup)
    _take_up_attacks(setup, campaign)
    return setup


def _take_up_attacks(setup: FightSetup, campaign: Campaign) -> None:
    """Start a fight that has no set-up from each fighter's last attack in it.

    Such a fight was begun in the terminal, on another computer, or with Muster 0.2.0.
    """
    if setup.rows:
        return
    for key, aim in campaign.aims.items():
        row = setup.row(key)
        row.target, row.range = aim.at or NOBODY, aim.range
        row.their_armour = "+".join(aim.armour)
        if aim.modifiers:
            row.typed["dm"] = "; ".join(aimed_dms(aim))
        for name in aim.ticks:
            if name in DARKNESS:
                setup.darkness = name
            elif name not in DEFENCES:
                setup.tick(key, name, True)
            elif aim.at:
                setup.tick(aim.at, name, True)


def is_under_way(drafts: Drafts, campaign: Campaign) -> bool:
    """Return whether anyone has attacked in this fight, or the referee has begun to set it up.

    Only an animal's target counts, since NPCs get one even when they are brought in to talk.
    """
    setup = load(drafts, campaign)
    arranged = replace(setup, rows={}) != FightSetup()
    return (
        arranged
        or bool(campaign.last_attacks)
        or any(row.target for key, row in setup.rows.items() if key in campaign.animals)
    )


@contextmanager
def editing(drafts: Drafts, campaign: Campaign) -> Iterator[FightSetup]:
    """Give the present fight's set-up to change. It is stored only if the block succeeds."""
    fight = campaign.fights_ended
    with drafts.editing_as(f"fight/{fight}", FightSetup) as setup:
        _take_up_attacks(setup, campaign)
        yield setup
    # The last fight's is kept for Undo. A later one is left from a scene that was undone.
    drafts.discard(f"fight/{fight - 2}")
    drafts.discard(f"fight/{fight + 1}")
