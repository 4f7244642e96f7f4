"""The campaign's own copies of its worlds."""

from muster.campaign.state import Campaign
from muster.rules.errors import MusterError


def stored_world(campaign: Campaign, name: str | None) -> str | None:
    """Its text, by its exact name. No name means the standard careers, and gives None."""
    if name and name not in campaign.worlds:
        raise MusterError(f"The world {name} is no longer in the campaign.", "world")
    return campaign.worlds[name] if name else None
