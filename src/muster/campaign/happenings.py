"""Events with their date, adventure and scene, and an index that finds those for old events."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from operator import itemgetter

from msgspec import Struct

from muster.campaign.events import LEDGER_EVENTS, Entry, Event, Improved, Personal, purses_in
from muster.campaign.state import Campaign, Scene


class Setting(Struct, frozen=True, gc=False, array_like=True):
    """The date, adventure and scene of an event. The `Timeline` indexes every field here."""

    date: int
    adventure: str | None
    scene: Scene

    def leading_to(self, after: "Setting") -> "Setting":
        """Return the setting of the event that led to `after`. An adventure includes its end."""
        if self.adventure is None or self.adventure == after.adventure:
            return after
        return Setting(after.date, self.adventure, after.scene)


def setting_of(campaign: Campaign) -> Setting:
    adventure = campaign.adventure.name if campaign.adventure else None
    return Setting(campaign.date, adventure, campaign.scene)


def late_setting(campaign: Campaign, roll: Improved) -> Setting | None:
    """Return the setting of a waiting roll, if the adventure that earned it has ended."""
    adventure = campaign.earned_during.get(roll.earned or "")
    if adventure is None or adventure == setting_of(campaign).adventure:
        return None
    return Setting(campaign.date, adventure, Scene(campaign.date))


class Happening(Struct, frozen=True, gc=False):
    """An event in its setting. `name` and `npc` are as they were at the time.

    `entry` and `at` are its command's number and real time, once that is saved. Players must be
    shown neither, since a gap in them would give a secret away. A `secret` one follows from a
    secret, as `secrecy.py` decides.
    """

    event: Event
    setting: Setting
    name: str
    npc: bool
    entry: int
    at: str
    secret: bool

    @property
    def date(self) -> int:
        return self.setting.date

    @property
    def adventure(self) -> str | None:
        return self.setting.adventure


# The number of an entry, and the place of an event in it.
Place = tuple[int, int]
_place = itemgetter(0)


class Timeline(Struct):
    """An index of where in the log the setting changed, or a character's name or NPC status.

    `secrets` are the places of the events that follow from a secret. `late` holds the waiting
    rolls that belong to another setting than the events around them. `ledgers` has, for each
    account and character, the numbers of the entries that its ledger is drawn from.
    """

    settings: list[tuple[Place, Setting]] = []
    names: dict[str, list[tuple[Place, str, bool]]] = {}
    secrets: set[Place] = set()
    ledgers: dict[str, list[int]] = {}
    late: dict[Place, Setting] = {}

    def note(self, happening: Happening, index: int) -> None:
        place, event = (happening.entry, index), happening.event
        if not self.settings or self.settings[-1][1] != happening.setting:
            if isinstance(event, Improved) and event.earned:
                self.late[place] = happening.setting
            else:
                self.settings.append((place, happening.setting))
        if happening.secret:
            self.secrets.add(place)
        if type(event) in LEDGER_EVENTS:
            for purse in purses_in(event):
                numbers = self.ledgers.setdefault(purse, [])
                if numbers[-1:] != [happening.entry]:
                    numbers.append(happening.entry)
        if isinstance(event, Personal):
            names = self.names.setdefault(event.who, [])
            if not names or names[-1][1:] != (happening.name, happening.npc):
                names.append((place, happening.name, happening.npc))

    def happenings(self, entry: Entry) -> list[Happening]:
        """Return an entry's events with their settings, exactly as the fold returned them."""
        found = []
        for index, event in enumerate(entry.events):
            place, name, npc = (entry.number, index), "", False
            _, setting = self.settings[bisect_right(self.settings, place, key=_place) - 1]
            if isinstance(event, Personal):
                names = self.names[event.who]
                _, name, npc = names[bisect_right(names, place, key=_place) - 1]
            secret, setting = place in self.secrets, self.late.get(place, setting)
            found.append(Happening(event, setting, name, npc, entry.number, entry.at, secret))
        return found

    def dates_around(self, happening: Happening) -> tuple[int, int]:
        """Return the first and last dates of its adventure, or of the time between two.

        They are those of public events, even if a secret one began the time between.
        """
        settings, adventure = self.settings, happening.adventure
        first = bisect_right(settings, (happening.entry + 1, -1), key=_place) - 1
        while first and settings[first][1].adventure != adventure:
            first -= 1
        last = first
        while first and settings[first - 1][1].adventure == adventure:
            first -= 1
        while last + 1 < len(settings) and settings[last + 1][1].adventure == adventure:
            last += 1
        if adventure is None:
            first, last = max(first - 1, 0), min(last + 1, len(settings) - 1)
        return settings[first][1].date, settings[last][1].date

    def spans(self, wanted: Callable[[Setting], bool], last: int) -> Iterator[range]:
        """Yield the numbers of the entries, up to `last`, that may be in a wanted setting."""
        ends = [number for (number, _), _ in self.settings[1:]] + [last]
        for ((number, _), setting), end in zip(self.settings, ends, strict=True):
            if wanted(setting):
                yield range(number, end + 1)
        for (number, _), setting in self.late.items():
            if wanted(setting):
                yield range(number, number + 1)
