"""Several characters' odds at a task. One who cannot try it does not stop the others."""

from collections.abc import Iterable

from msgspec import Struct

from muster.campaign.state import Member
from muster.rules.errors import MusterError
from muster.rules.ruleset import Ruleset
from muster.rules.tasks import Odds, Task, assess, parse_modifiers


class Prospect(Struct, frozen=True):
    """A character's odds, or the reason why there are none."""

    member: Member
    odds: Odds | None
    problem: str = ""


def prospect(task: Task, member: Member, ruleset: Ruleset, dms: Iterable[str] = ()) -> Prospect:
    """Return one character's odds. `dms` are for that character alone, as typed."""
    try:
        return Prospect(member, assess(task, member.able, ruleset, parse_modifiers(dms)))
    except MusterError as error:
        return Prospect(member, None, str(error))


def clear_best(prospects: Iterable[Prospect]) -> str | None:
    """Return the id of the character with the best odds, unless alone or tied."""
    ranking = sorted((-each.odds.ways, each.member.id) for each in prospects if each.odds)
    return ranking[0][1] if ranking[1:] and ranking[0][0] != ranking[1][0] else None
