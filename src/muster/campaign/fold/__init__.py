"""Building a campaign's state from its events. This only copies facts, and applies no rules.

Every match ends in `assert_never`, so that the type checker finds an event that was forgotten.
"""

from muster.campaign import events as e
from muster.campaign.fold import (
    accounts,
    adventures,
    animals,
    armoury,
    dice,
    fights,
    growth,
    members,
    money,
    people,
    setup,
    tasks,
    time,
)
from muster.campaign.happenings import Happening, late_setting, setting_of
from muster.campaign.secrecy import MAY_FOLLOW, follows_from_secret
from muster.campaign.state import Campaign

_TOPICS = (
    accounts,
    adventures,
    animals,
    armoury,
    dice,
    fights,
    growth,
    members,
    money,
    people,
    setup,
    tasks,
    time,
)
_APPLY = e.dispatch_table(topic.apply for topic in _TOPICS)


def apply(campaign: Campaign, event: e.Event, entry: int = 0, at: str = "") -> Happening:
    """Update the campaign with an event, and return the event with its date, scene and name."""
    before = setting_of(campaign)
    who = event.who if isinstance(event, e.Personal) else None
    # The name is read first, so that a renaming is reported under the old name.
    member = campaign.fighter(who or "")
    known_as = (member.name, member.standing.npc) if member else ("", False)
    secret = isinstance(event, MAY_FOLLOW) and follows_from_secret(campaign, event)
    late = late_setting(campaign, event) if isinstance(event, e.Improved) else None
    _APPLY[type(event)](campaign, event)
    # An animal's secret attack may be revealed after it has been cleared away.
    if who == e.PASSERBY or (not member and isinstance(event, e.TaskRevealed)):
        known_as = (_passerby_name(event), True)
    elif who is not None and not member:
        member = campaign.members[who]
        known_as = (member.name, member.standing.npc)
    if isinstance(event, e.TaskRolled) and event.blow:
        campaign.last_attacks[known_as[0] if who == e.PASSERBY else event.who] = entry
    elif isinstance(event, e.Wounded) and who == e.PASSERBY:
        campaign.passersby_wounds[event.name] = (entry, event)
    setting = late or before.leading_to(setting_of(campaign))
    return Happening(event, setting, *known_as, entry, at, secret)


def _passerby_name(event: e.Event) -> str:
    match event:
        case e.TaskRolled(attempt=made) | e.TaskRevealed(task=e.TaskRolled(attempt=made)):
            return made.odds.name
        case e.Wounded():
            return event.name
    raise LookupError("A passer-by only rolls, or is hit.")
