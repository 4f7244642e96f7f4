"""New levels, which the whole table is shown for a while."""

from collections.abc import Iterable
from itertools import groupby, islice

from muster.campaign import events as e
from muster.campaign.happenings import Happening
from muster.views.campaign.browsing import told
from muster.views.player.chronicle import public_line

# Only public commands count, or a level leaving the screen would give away a secret one.
_COMMANDS_SHOWN_FOR = 6


def new_levels(newest: Iterable[Happening]) -> list[str]:
    """List recent levels, like "Dan reaches Pilot-3", oldest first and once for each skill."""
    commands = groupby(told(newest, public_line), lambda each: each.happening.entry)
    reached = [
        (f"{happening.name} reaches {made.skill}", made.after.level)
        for _, lines in islice(commands, _COMMANDS_SHOWN_FOR)
        for happening, line in lines
        if line.kind == "level" and isinstance(event := happening.event, e.Improved)
        for made in [event.improvement]
    ]
    return [f"{skill}-{level}" for skill, level in dict(reversed(reached)).items()]
