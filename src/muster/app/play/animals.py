"""Animals at the Table: bringing them in, and their hits (ruling K12)."""

import re
from itertools import count, islice

from msgspec.structs import replace

from muster.app.fights.animal_lines import Herd
from muster.app.game import Play
from muster.app.inputs import number_in, one_line
from muster.app.party.membership import new_id
from muster.campaign.events import AnimalHit, AnimalsCame
from muster.campaign.state import Member
from muster.rules.animals import Animal
from muster.rules.errors import MusterError
from muster.rules.expressions import roll_dice
from muster.rules.spelling import squash

# The largest herd of Book 3 is 5D.
MOST_ANIMALS = 30
MOST_HITS = 9999
_PLURALS = (("(?<=[^aeiou])ies", "y"), ("(?<=l)ves", "f"), ("(?<=x)es|(?<=[cs]h)es|(?<![su])s", ""))


def bring(play: Play, herd: Herd) -> list[str]:
    """Bring animals to the Table as one group, and return their ids."""
    campaign = play.campaign
    if len(campaign.animals) + herd.number > MOST_ANIMALS:
        raise MusterError(
            f"The Table has room for {MOST_ANIMALS} animals, and that would make "
            f"{len(campaign.animals) + herd.number:,}. Add fewer, or clear some first."
        )
    kind = herd.kind[0].upper() + herd.kind[1:]
    one = _singular(kind) if herd.number > 1 else kind
    if herd.number > 1 and one == kind:
        play.notices.append(f"{herd.number} is taken as the number of animals, not as a 2D result.")
    taken = {squash(each.name) for each in campaign.animals.values()}
    wanted = (f"{one} {n}" if n else one for n in count(0 if herd.number == 1 else 1))
    free = (name for name in wanted if squash(name) not in taken and not campaign.named(name))
    names = {new_id(): name for name in islice(free, herd.number)}
    play.record(AnimalsCame(kind, names, _with_wounds_rolled(play, herd)))
    return list(names)


def _with_wounds_rolled(play: Play, herd: Herd) -> Animal:
    """Book 3 rolls an animal's wounds once, and every hit then does that much, or at least 1."""
    if not herd.wounds:
        return herd.animal
    wounds = max(roll_dice(herd.wounds, play.dice).total, 1)
    play.notices.append(
        f"The wounds of {herd.wounds} were rolled once, as in Book 3. Every hit does {wounds}."
    )
    return replace(herd.animal, wound_dm=wounds)


def _singular(kind: str) -> str:
    for ending, singular in _PLURALS:
        name, changed = re.subn(f"(?i)(?<=..)(?:{ending})$", singular, kind)
        if changed:
            return name
    return kind


def take_hits(play: Play, member: Member, hits: int, seen: bool, note: str = "") -> None:
    """Record hits on an animal. A negative number heals it."""
    assert member.animal
    taken = member.hits_taken + hits
    condition, destroyed = member.animal.condition(taken), taken >= member.animal.destroyed_at
    play.record(AnimalHit(member.id, hits, taken, condition, destroyed, note, seen))


def wound(play: Play, member: Member, typed: str, note: str = "") -> None:
    hits = number_in(typed, 1, MOST_HITS, "hits")
    take_hits(play, member, hits, member.id in play.campaign.seen, one_line(note, "note"))


def heal(play: Play, member: Member, typed: str = "") -> None:
    """Heal the typed number of hits, or by default all of them. This can revive the dead."""
    hits = number_in(typed, 1, MOST_HITS, "hits") if typed.strip() else member.hits_taken
    if member.hits_taken:
        take_hits(play, member, -min(hits, member.hits_taken), member.id in play.campaign.seen)
    else:
        play.already_so(f"{member.name} has no wounds to heal.")
