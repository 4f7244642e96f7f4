"""Everything that can happen in a campaign. Events hold results, so loading rolls no dice.

These are the stored format, and so are the structs that they hold: see `store/migrations.py`.
Each topic has a module here, one in `campaign/fold/` and one in `views/campaign/chronicle/`.
"""

# Star imports, so that a new event has to be listed only in its topic's union.
# ruff: noqa: F403, F405

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any, Literal, TypeVar, get_args

from muster.campaign.events.accounts import *
from muster.campaign.events.adventures import *
from muster.campaign.events.animals import *
from muster.campaign.events.armoury import *
from muster.campaign.events.dice import *
from muster.campaign.events.facts import *
from muster.campaign.events.fights import *
from muster.campaign.events.growth import *
from muster.campaign.events.members import *
from muster.campaign.events.money import *
from muster.campaign.events.people import *
from muster.campaign.events.setup import *
from muster.campaign.events.tasks import *
from muster.campaign.events.time import *

Event = (
    SetupEvent
    | MemberEvent
    | MoneyEvent
    | AccountEvent
    | TaskEvent
    | AdventureEvent
    | GrowthEvent
    | TimeEvent
    | FightEvent
    | PeopleEvent
    | AnimalEvent
    | ArmouryEvent
    | DiceEvent
)

Origin = Literal["terminal", "browser", "phone"]
Handler = TypeVar("Handler", bound=Callable[..., Any])


def dispatch_table(handlers: Iterable[Handler]) -> dict[type, Handler]:
    """Map every kind of event to the function whose `event` parameter is annotated with it.

    A topic that has no function raises a KeyError here, as soon as Muster is imported.
    """
    table = {kind: each for each in handlers for kind in get_args(each.__annotations__["event"])}
    return {kind: table[kind] for kind in get_args(Event)}


class Entry(Fact, frozen=True):
    """One whole command. An undo or a redo is also an entry, with its target's number."""

    number: int
    at: str
    command: str
    events: tuple[Event, ...] = ()
    undoes: int | None = None
    redoes: int | None = None
    origin: Origin | None = None

    @property
    def made(self) -> datetime:
        return datetime.fromisoformat(self.at).astimezone(UTC)
