"""A career's tables as the books lay them out, for the editor, the terminal and paper."""

from muster.views.career.grids import by_term, by_year, setting
from muster.views.career.grids.grid import Adder, Grid, Topic, WorldCell, cells_of
from muster.worlds.careers.keys import Key

__all__ = ["Adder", "Grid", "Topic", "WorldCell", "cells_of", "has_years", "topics"]


def has_years(root: Key, career: str) -> bool:
    return isinstance(root["careers"][career]["yearly"]["assignments"].value, dict)


def topics(root: Key, career: str, yearly: bool) -> list[Topic]:
    """Lay out a career, or with none the world's settings. `root` has all that it inherits."""
    if not career:
        return setting.topics(root)
    lay_out = by_year.topics if yearly and has_years(root, career) else by_term.topics
    return lay_out(root, root["careers"][career])
