"""Importing an export, with checks that it can be shown and played even if it was edited."""

from sqlite3 import Connection

from muster.campaign.events import Entry, Event, Joined, WorldRenamed, WorldStored
from muster.campaign.fold import apply
from muster.campaign.state import Campaign
from muster.campaign.validation import impossible
from muster.rules.errors import MusterError
from muster.store import exports, log, snapshots
from muster.views.campaign.chronicle import gist_of, line_for
from muster.views.career.history import history
from muster.views.career.story import story
from muster.worlds.loading import load_world


def rebuild(db: Connection, entries: list[bytes]) -> None:
    """Fill a new file. Undo and redo can reach any state on the way, so each one is tried."""
    index, campaign = exports.insert(db, entries), Campaign()
    for numbers in log.batches(index.in_force + index.undone[::-1]):
        for entry in index.read(db, numbers):
            if fault := _fault(entry, campaign):
                raise MusterError(f"{exports.NO_CAMPAIGN} Look at entry {entry.number}: {fault}.")
    snapshots.refresh(db, index)


def _fault(entry: Entry, campaign: Campaign) -> str | None:
    if not entry.events:
        return "nothing happens in it"
    if entry.undoes is not None or entry.redoes is not None:
        return "an undo or a redo has no events"
    try:
        _ = entry.made
    except (ValueError, OverflowError):
        return "its time is not valid"
    for place, event in enumerate(entry.events):
        if fault := impossible(event, campaign, (entry.number, place) == (1, 0)):
            return fault
        try:
            line_for(apply(campaign, event))
            gist_of(event)
        except LookupError:
            return "it names someone or something that is not there"
        if fault := _unreadable(event):
            return fault
    return None


def _unreadable(event: Event) -> str | None:
    """Check the parts of an event that are otherwise read only on demand."""
    try:
        if isinstance(event, WorldStored | WorldRenamed):
            load_world(event.text)
        elif isinstance(event, Joined):
            history(event.history)
            story(event.history)
    except (MusterError, LookupError):
        if isinstance(event, Joined):
            return "a step of its career lacks something"
        return "its world cannot be played"
    return None
