"""What players see of a fight: never an NPC's characteristics, skills or dice (ruling K10)."""

from msgspec import Struct
from msgspec.structs import replace

from muster.campaign import events as e
from muster.campaign.calendar import format_date
from muster.campaign.happenings import Happening
from muster.campaign.state import Campaign
from muster.rules.dice import Modifier
from muster.rules.kits import Kit
from muster.rules.tasks import UNEXPLAINED
from muster.rules.wounds import Condition
from muster.views.campaign.chronicle import Line, dice, line_for
from muster.views.campaign.chronicle.tasks import attack_text
from muster.views.wording import fights


class VisibleNpc(Struct, frozen=True):
    """An NPC as the party sees them."""

    name: str
    kit: str
    condition: Condition


def in_sight(campaign: Campaign) -> list[VisibleNpc]:
    """List the NPCs in sight, with only the weapons and armour that they have shown this fight."""
    figures = []
    for who, name in campaign.seen.items():
        member, shown = campaign.fighter(who), campaign.shown.get(who, Kit())
        if member and member.standing.npc and not member.standing.retired:
            kit = fights.animal_kit(shown) if member.animal else fights.kit(shown)
            figures.append(VisibleNpc(name, kit, member.condition))
    return figures


def attack_line(happening: Happening, task: e.TaskRolled, blow: e.Blow) -> Line | None:
    """Return the players' line for an attack that was made in the open or has been revealed."""
    if happening.npc:
        result = "hit" if task.attempt.success else "miss"
        text = f"{attack_text(happening.name, replace(task, momentous=False), blow)}: {result}."
        return Line(format_date(happening.date), text)
    odds = task.attempt.odds
    dms = (Modifier(UNEXPLAINED, dm.value) if dm in blow.veiled else dm for dm in odds.modifiers)
    task = replace(task, attempt=replace(task.attempt, odds=replace(odds, modifiers=tuple(dms))))
    shown = e.TaskRevealed(task.who, task) if task.secret else task
    return line_for(replace(happening, event=shown))


def health_line(happening: Happening) -> Line | None:
    event = happening.event
    if not happening.npc:
        # Whoever treated them may be an NPC that nobody has met.
        event = replace(event, medic="") if isinstance(event, e.Recovered) else event
        return line_for(replace(happening, event=event))
    if isinstance(event, e.Wounded | e.AnimalHit) and event.seen:
        note = f" ({event.note})" if event.note else ""
        return Line(format_date(happening.date), f"{happening.name}{note} is {event.condition}.")
    return None


def dice_line(happening: Happening, event: e.DiceEvent, viewer: str | None) -> Line | None:
    """Return the players' line for a roll of dice.

    A player's own secret rolls are not numbered, since the numbers would count the referee's too.
    """
    date = format_date(happening.date)
    thrown = event.thrown if isinstance(event, e.DiceRevealed) else event
    heading = "" if thrown is event else "Revealed: "
    if thrown is event and thrown.secret:
        own = viewer and isinstance(thrown, e.DiceThrown) and thrown.who == viewer
        return dice.told(thrown, date, "For you and the referee: ") if own else None
    line = dice.told(thrown, date, heading)
    # A reaction's DMs are left out, since they may give away facts about an NPC.
    return Line(date, line.text) if isinstance(thrown, e.Reacted) else line
