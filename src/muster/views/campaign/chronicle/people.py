"""The chronicle's words for NPCs' groups, and their coming and going."""

from typing import assert_never

from muster.campaign import events as e
from muster.views.campaign.chronicle.lines import Gist


def tell(event: e.PeopleEvent, name: str, date: str) -> str | None:
    match event:
        case e.Grouped(group=""):
            return f"{name} is in no group."
        case e.Grouped():
            return f"{name} is in {event.group}{f', as {event.role}' if event.role else ''}."
        case e.Brought():
            return f"{name} is brought to the Table."
        case e.ClearedAway():
            return f"{name} is cleared from the Table."
        case e.Seen():
            return None
    assert_never(event)


def gist(event: e.PeopleEvent) -> Gist | None:
    match event:
        case e.Grouped():
            return Gist("change of group or role", "changes of group or role")
        case e.Brought():
            return Gist("arrival at the Table", "arrivals at the Table")
        case e.ClearedAway():
            return Gist("removal from the Table", "removals from the Table")
        case e.Seen():
            return None
    assert_never(event)
