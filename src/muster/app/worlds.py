"""The campaign's own copies of its worlds."""

from pathlib import Path

from muster.app.game import Play
from muster.campaign.events import WorldStored
from muster.campaign.state import Campaign
from muster.packs.skills import standard_skills
from muster.packs.worlds import load_world, world_text
from muster.rules.errors import MusterError
from muster.rules.spelling import squash


def stored_world(campaign: Campaign, name: str | None) -> str | None:
    """Its text, by its exact name. No name means the standard careers, and gives None."""
    if name and name not in campaign.worlds:
        raise MusterError(f"The world {name} is no longer in the campaign.", "world")
    return campaign.worlds[name] if name else None


def find_world(campaign: Campaign | None, named: str) -> str:
    """The text of a world: a file, the campaign's own copy, or one that comes with Muster."""
    if campaign and not Path(named).is_file():
        for name, text in campaign.worlds.items():
            if squash(name) in (squash(named), squash(Path(named).stem)):
                return text
    return world_text(named)


def store_world(play: Play, text: str) -> str:
    """Keep a copy, and return the world's name. The log keeps every earlier version too."""
    book = load_world(text)
    name = book.world or ""
    if play.campaign.worlds.get(name) != text:
        standard = standard_skills().rarities
        added = {
            skill: kind for skill, kind in book.skills.rarities.items() if skill not in standard
        }
        play.record(WorldStored(name, text, added))
    return name
