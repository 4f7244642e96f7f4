"""The few words that tell what Undo or Redo would change."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from muster.campaign.events import Entry, Equipped, Event
from muster.campaign.happenings import Happening
from muster.campaign.state import Campaign
from muster.views.campaign.chronicle import gist_of
from muster.views.campaign.chronicle.lines import Gist
from muster.views.wording.words import counted, credits, listed

_PLACES = {
    "terminal": "in a terminal",
    "browser": "in the referee's browser",
    "phone": "on a player's phone",
}
_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}
# The button at the top of every page shows two lines, and the rest only when it is pointed at.
_FITS_THE_BUTTON = 80
_LONGEST, _LONGEST_PHRASE, _LONGEST_NAME = 240, 70, 30
_MOST_NAMED = 4


class _Kind(NamedTuple):
    """Events that are named together, with the names of those to whom they happened."""

    gists: list[Gist]
    names: dict[str, None]


def summary(entry: Entry, happenings: Sequence[Happening], campaign: Campaign) -> str:
    """Sum up a command, like "Cr900 into the party fund and 2 payments (Ana and Bo)"."""
    return _summary(entry, [(each.event, each.name) for each in happenings], campaign)


def button_label(entry: Entry, happenings: Sequence[Happening], campaign: Campaign) -> str:
    """Return the `summary`, without its lists of names if they would not fit on the button."""
    whole = summary(entry, happenings, campaign)
    if len(whole) <= _FITS_THE_BUTTON:
        return whole
    return _summary(entry, [(each.event, each.name) for each in happenings], campaign, 0)


def undone_summary(entry: Entry, campaign: Campaign) -> str:
    """Sum up a command that has been undone, using people's present names."""
    members = (campaign.members.get(getattr(event, "who", "")) for event in entry.events)
    names = (member.name if member else "" for member in members)
    return _summary(entry, list(zip(entry.events, names, strict=True)), campaign)


def _summary(
    entry: Entry,
    named: Sequence[tuple[Event, str]],
    campaign: Campaign,
    most_named: int = _MOST_NAMED,
) -> str:
    kinds, party = _kinds(named), {member.name for member in campaign.party}
    parts = _parts(kinds, party, most_named)
    if len(listed(parts)) > _LONGEST:
        parts = _parts(kinds, party, min(most_named, 1))
    kept = len(parts)
    while kept > 1 and len(listed(parts[:kept])) > _LONGEST:
        kept -= 1
    others = [counted(len(parts) - kept, "other change")] if parts[kept:] else []
    return listed(parts[:kept] + others) or entry.command


def _kinds(named: Sequence[tuple[Event, str]]) -> list[_Kind]:
    """Group events by kind, the most important first, since a long label loses its end."""
    # An attack may set someone's kit twice, and the second time includes the first.
    kits = {event.who: event for event, _ in named if isinstance(event, Equipped)}
    kinds: dict[tuple[str, str], _Kind] = {}
    for event, name in named:
        if isinstance(event, Equipped) and kits[event.who] is not event:
            continue
        if gist := gist_of(event):
            # Each kit is listed, since no other line shows the armour that an attack set.
            key = (_plural(gist), gist.detail if gist.incidental else "")
            kind = kinds.setdefault(key, _Kind([], {}))
            kind.gists.append(gist)
            kind.names.update({name: None} if name else {})
    return sorted(
        kinds.values(),
        key=lambda kind: (all(each.incidental for each in kind.gists), not kind.gists[0].whole),
    )


def _parts(kinds: Sequence[_Kind], party: set[str], most_named: int) -> list[str]:
    """Word each kind, without repeating a name: "Dan's Pilot roll and a training point"."""
    parts, last = [], list[str]()
    for gists, names in kinds:
        first, count = gists[0], sum(gist.count for gist in gists)
        money = sum(gist.credits for gist in gists)
        if first.whole:
            parts.append(f"{credits(money)} {first.noun}" if money else _short(first.noun))
            continue
        owner, remarks = "", []
        if len(names) == 1 and (last != list(names) or _plural(first) == "deaths"):
            owner = f"{_short(next(iter(names)), _LONGEST_NAME)}'s "
        elif len(names) > max(most_named, 1) and names.keys() == party:
            owner = "the party's "
        elif len(names) > 1 and most_named:
            remarks.append(_several(list(names), most_named))
        last = list(names)
        if first.detail and all(gist.detail == first.detail for gist in gists):
            remarks.append(_short(first.detail))
        if count == 1:
            article = "an " if first.noun[0] in "aeiouAEIOU" else "a "
            text = f"{owner or article}{_short(first.noun)}"
        else:
            text = f"{owner}{count:,} {_short(_plural(first))}"
        if money:
            text += f" {'totalling' if count > 1 else 'of'} {credits(money)}"
        parts.append(f"{text} ({': '.join(remarks)})" if remarks else text)
    return parts


def _plural(gist: Gist) -> str:
    return gist.plural or f"{gist.noun}s"


def _several(names: Sequence[str], most_named: int) -> str:
    if len(names) > most_named:
        return counted(len(names), "character")
    return listed([_short(name, _LONGEST_NAME) for name in names])


def _short(text: str, most: int = _LONGEST_PHRASE) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def provenance(entry: Entry, now: datetime) -> str | None:
    """Say where and when a command was given. Format 1 did not store the place."""
    if not entry.origin:
        return None
    seconds = (now - entry.made).total_seconds()
    spans = (counted(int(seconds // size), u) for u, size in _UNITS.items() if seconds >= size)
    return f"{_PLACES[entry.origin]}, {next(spans, 'a moment')} ago"
