"""Finding events of a normally public kind that must be hidden, because a secret caused them.

This is worked out from the campaign as it stood, and is not stored. So it also covers what was
played before Muster kept these secrets.
"""

from muster.campaign import events as e
from muster.campaign.growth import adventure_reason, rests_on_secret
from muster.campaign.state import Campaign

# The fold asks only about these, which keeps the loading of a long campaign quick.
MAY_FOLLOW = (e.Trained, e.Improved, e.RollEarned, e.SkillRemoved)


def follows_from_secret(campaign: Campaign, event: e.Event) -> bool:
    """Whether a secret caused the event. `campaign` is as it stood just before."""
    match event:
        case e.Trained():
            return event.releases in campaign.secrets
        case e.Improved(earned=str(waited)):
            return waited in campaign.earned_in_secret
        case e.Improved():
            return _is_secret_roll(campaign, event.who, event.improvement.skill, event.reason)
        case e.RollEarned():
            return _is_secret_roll(campaign, event.who, event.skill, event.reason)
        case e.SkillRemoved():
            # Otherwise it came from a world's tables, and players never heard of it.
            return event.skill not in campaign.rarities
    return False


def _is_secret_roll(campaign: Campaign, who: str, skill: str, reason: str) -> bool:
    adventure = campaign.adventure
    if not adventure or not (use := adventure.uses.get(who, {}).get(skill)):
        return False
    at_the_end = [adventure_reason(adventure.name, heavy) for heavy in (True, False)]
    return reason in at_the_end and rests_on_secret(use, campaign.rules)
