"""The chronicle as a query. It reads the log a few commands at a time, as far as it is followed."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import chain
from sqlite3 import Connection

from muster.campaign.happenings import Happening, Setting, Timeline
from muster.campaign.state import Campaign
from muster.store.log import Index, batches


@dataclass(frozen=True)
class Chronicle:
    """The events that have not been undone, oldest first. `reversed` gives the newest first."""

    campaign: Campaign
    _timeline: Timeline
    log: Index
    _open: Callable[[], AbstractContextManager[Connection]]
    _numbers: list[int]
    _who: str = ""
    _settings: tuple[Callable[[Setting], bool], ...] = ()

    def about(self, who: str | None) -> "Chronicle":
        """Keep only what happened to the character with this id, if one is given."""
        return replace(self, _who=who) if who else self

    def only(self, numbers: list[int]) -> "Chronicle":
        """Keep only these commands, which must be in force and in order."""
        return replace(self, _numbers=numbers)

    def of_purse(self, id: str) -> "Chronicle":
        """Keep only the commands that belong in the ledger of an account or a character."""
        return self.only(self._timeline.ledgers.get(id, []))

    def where(self, wanted: Callable[[Setting], bool]) -> "Chronicle":
        """Keep only what happened in some settings. The rest of the log is not read."""
        within = set(chain.from_iterable(self._timeline.spans(wanted, self.log.last)))
        numbers = [number for number in self._numbers if number in within]
        return replace(self, _numbers=numbers, _settings=(*self._settings, wanted))

    def during(self, adventure: str | None) -> "Chronicle":
        return self.where(lambda setting: setting.adventure == adventure) if adventure else self

    def dates_around(self, happening: Happening) -> tuple[int, int]:
        return self._timeline.dates_around(happening)

    def __iter__(self) -> Iterator[Happening]:
        for numbers in batches(self._numbers):
            yield from self._read(numbers)

    def __reversed__(self) -> Iterator[Happening]:
        for numbers in batches(self._numbers[::-1]):
            yield from reversed(self._read(numbers[::-1]))

    def _read(self, numbers: list[int]) -> list[Happening]:
        with self._open() as db:
            entries = self.log.read(db, numbers, self._who)
        return [
            each
            for entry in entries
            for each in self._timeline.happenings(entry)
            if not self._who or self._who == getattr(each.event, "who", None)
            if all(wanted(each.setting) for wanted in self._settings)
        ]
