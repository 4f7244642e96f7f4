"""Adding rolled characters to a campaign."""

from collections.abc import Iterable

from muster.analysis.search import Rolled
from muster.app.game import Play
from muster.app.inputs import numbered
from muster.app.party.membership import join
from muster.app.party.people import put_in_group
from muster.app.worlds.stored_worlds import use_world
from muster.campaign.state import Member
from muster.rules.spelling import look_up, squash
from muster.standard.crews import standard_crews
from muster.worlds.loading import is_secret


def add_rolled(
    play: Play,
    rolled: Iterable[Rolled],
    npc: bool,
    world_text: str | None,
    group: str = "",
    crew: str | None = None,
) -> list[Member]:
    """Add rolled characters to the campaign.

    `crew` is the kind of crew, empty for a custom one, or None if they are not a crew. A crew of
    NPCs always becomes a group.
    """
    if npc and crew is not None and not group.strip():
        kind = look_up(crew, {name: name for name in standard_crews()}, "crew") if crew else "crew"
        group = numbered(kind.capitalize(), set(map(squash, play.campaign.groups)))
    if world_text is not None:
        use_world(play, world_text)
    members, open_tables = [], not is_secret(world_text)
    for each in rolled:
        members.append(join(play, each.character, npc, each.history, open_tables=open_tables))
        if group.strip():
            berth = each.character.notes[0] if crew is not None else None
            put_in_group(play, members[-1], group, berth)
        if members[-1].name != each.character.name:
            play.notices.append(
                f"The name {each.character.name} was taken, "
                f"so this character is called {members[-1].name}."
            )
    return members
