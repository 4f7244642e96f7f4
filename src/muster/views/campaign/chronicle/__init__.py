"""The campaign's events as a chronicle, with nothing left out. This is for the referee.

Each topic's `tell` gives an event's line, or its text, or None for the bookkeeping between lines.
Its `gist` is for Undo. Both end in `assert_never`, so the type checker finds a forgotten event.
"""

from collections.abc import Container, Hashable, Iterable, Iterator
from itertools import chain, repeat

from msgspec import to_builtins
from msgspec.structs import replace

from muster.campaign import events as e
from muster.campaign.calendar import format_date
from muster.campaign.happenings import Happening
from muster.campaign.state import Campaign
from muster.rules.characters import CHARACTERISTICS
from muster.views.campaign.chronicle import (
    accounts,
    adventures,
    animals,
    armoury,
    dice,
    fights,
    growth,
    members,
    money,
    people,
    setup,
    tasks,
    time,
)
from muster.views.campaign.chronicle.growth import college_text as college_text
from muster.views.campaign.chronicle.lines import Gist
from muster.views.campaign.chronicle.lines import Line as Line
from muster.views.campaign.chronicle.members import change_text as change_text
from muster.views.campaign.chronicle.members import edit_text as edit_text
from muster.views.formats.fights import dice_record, reaction_record
from muster.views.formats.records import Record, attempt_record, improvement_record

_TOPICS = (
    accounts,
    adventures,
    animals,
    armoury,
    dice,
    fights,
    growth,
    members,
    money,
    people,
    setup,
    tasks,
    time,
)
_TELL = e.dispatch_table(topic.tell for topic in _TOPICS)
_GIST = e.dispatch_table(topic.gist for topic in _TOPICS)
# The Table itself shows who is at it, so pages have no lines for these.
_COMINGS_AND_GOINGS = (e.Brought, e.ClearedAway)


def chronicle(happenings: Iterable[Happening]) -> Iterator[Line]:
    """Yield the lines with which a referee's page reports a command."""
    told = (each for each in happenings if not isinstance(each.event, _COMINGS_AND_GOINGS))
    return filter(None, (page_line(each) for each in told))


def current_line(happening: Happening, campaign: Campaign) -> Line | None:
    """Return a line for the referee's chronicle in the browser, which tells each thing once.

    A secret roll or note is told where it was made, and as it now stands. Whatever this reads of
    the campaign must be in `standing_of_secrets`, or a search would miss the new wording.
    """
    event = happening.event
    if isinstance(event, (*_COMINGS_AND_GOINGS, e.TaskRevealed, e.DiceRevealed, e.NoteEdited)):
        return None
    if isinstance(event, e.Noted) and not event.public:
        if not (note := campaign.notes.get(event.id_on(happening.date))):
            return None  # It has been shown to the players, and has a public line.
        line = line_for(replace(happening, event=e.Noted(note.text)))
        return line and replace(line, note=note)
    line = page_line(happening, campaign.held)
    if not line or not line.secret or line.secret in campaign.secrets:
        return line
    if isinstance(event, e.TaskRolled):
        happening = replace(happening, event=e.TaskRevealed(event.who, event))
    elif isinstance(event, e.DiceThrown | e.Reacted):
        happening = replace(happening, event=e.DiceRevealed(event))
    return line_for(happening)


def secret_of(happening: Happening) -> Hashable | None:
    """Return the number of the secret roll, or the id of the secret note, that an event makes."""
    event = happening.event
    if isinstance(event, e.Noted) and not event.public:
        return event.id_on(happening.date)
    return event.secret if isinstance(event, e.TaskRolled | e.DiceThrown | e.Reacted) else None


def standing_of_secrets(campaign: Campaign) -> dict[Hashable, Hashable]:
    """Return, for each secret, a value that changes whenever its `current_line` may."""
    return dict(
        chain(zip(campaign.secrets, repeat(None)), campaign.held.items(), campaign.notes.items())
    )


def page_line(happening: Happening, held: Container[int] | None = None) -> Line | None:
    """Return `line_for` a happening, with any rating in words, as the referee's pages show it."""
    return line_for(happening, held, in_words=True)


def line_for(
    happening: Happening, held: Container[int] | None = None, in_words: bool = False
) -> Line | None:
    """Return a happening's line, or None if it is only bookkeeping.

    For past events, give in `held` the secret tasks whose training points are still held back.
    """
    date = format_date(happening.date)
    told: Line | str | None = _TELL[type(happening.event)](happening.event, happening.name, date)
    if isinstance(told, str):
        told = Line(date, told)
    if told and in_words:
        told = growth.rating_in_words(told, happening.event, happening.name)
    if told and happening.secret:
        return replace(told, text=f"Secret: {told.text}")
    if told and told.while_held and (held is None or told.secret in held):
        return replace(told, text=told.text + told.while_held)
    return told


def gist_of(event: e.Event) -> Gist | None:
    """Return Undo's name for an event, or None if it is only bookkeeping."""
    gist: Gist | None = _GIST[type(event)](event)
    return gist


def happening_record(happening: Happening, line: Line) -> Record:
    event = happening.event
    facts: Record = {}
    if isinstance(event, e.TaskRolled):
        facts = attempt_record(event.attempt) | {"note": event.note, "secret": event.secret}
        if blow := event.blow:
            facts |= {"weapon": blow.weapon, "range": blow.range, "at": blow.at}
    elif isinstance(event, e.Wounded | e.Recovered):
        current = event.scores and dict(zip(CHARACTERISTICS, event.scores, strict=False))
        facts = {"current": current, "condition": event.condition}
    elif isinstance(event, e.DiceThrown):
        facts = dice_record(event.roll) | {"note": event.note, "secret": event.secret}
    elif isinstance(event, e.Reacted):
        facts = reaction_record(event.reaction) | {"note": event.note, "secret": event.secret}
    elif isinstance(event, e.Improved):
        facts = improvement_record(event.improvement)
    elif isinstance(event, e.Noted):
        facts = {"note": event.text, "public": event.public}
    elif isinstance(event, e.Trained):
        facts = {"skill": event.skill, "after": str(event.rating)}
    return facts | {
        "date": line.date,
        "event": to_builtins(event)["type"].partition("/")[0],
        "name": happening.name or None,
        "adventure": happening.adventure,
        "scene": happening.setting.scene.name or None,
        "text": line.text,
    }
