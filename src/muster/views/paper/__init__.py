"""Pages for the table, as PDF. Each function returns the file's bytes and writes nothing."""

from muster.views.paper.card import referee_card
from muster.views.paper.npcs import roster
from muster.views.paper.pages import PAPERS, Printed
from muster.views.paper.sheet import Particulars, character_sheets
from muster.views.paper.world import world_handout

__all__ = [
    "PAPERS",
    "Particulars",
    "Printed",
    "character_sheets",
    "referee_card",
    "roster",
    "world_handout",
]
