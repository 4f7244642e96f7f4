"""The chronicle's words for those who join, and for changes to their sheets."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from muster.campaign import events as e
from muster.views.campaign.chronicle.lines import Gist
from muster.views.campaign.fields import field_words
from muster.views.wording.words import listed, tallied

_FIELDS_NAMED = 4


def tell(event: e.MemberEvent, name: str, date: str) -> str:
    match event:
        case e.Joined():
            return f"{name} joins the campaign{' as an NPC' if event.standing.npc else ''}."
        case e.Edited():
            return edit_text(name, event.changes)
        case e.MemberChosen():
            return f"{name}'s {event.cascade} becomes {event.skill}-{event.rating}."
    assert_never(event)


def gist(event: e.MemberEvent) -> Gist:
    match event:
        case e.Joined():
            return Gist("arrival", "new NPCs" if event.standing.npc else "new characters")
        case e.Edited(changes=[e.Change("retired", _, "yes")]):
            return Gist("retirement")
        case e.Edited(changes=[e.Change("retired")]):
            return Gist("return to play", "returns to play")
        case e.Edited(changes=[e.Change("alive", _, "no")]):
            return Gist("death")
        case e.Edited(changes=[e.Change("alive")]):
            return Gist("return to life", "returns to life")
        case e.Edited():
            fields = [field_words(change.field) for change in event.changes]
            what = listed(fields) if 0 < len(fields) <= _FIELDS_NAMED else f"{len(fields)} things"
            if any(each.field == "alive" and each.after == "no" for each in event.changes):
                return Gist(f"death, with a change of {what}", "deaths")
            return Gist(f"change of {what}", "edited sheets", detail=_figures(event.changes))
        case e.MemberChosen():
            return Gist(f"choice of {event.skill}", "choices of skills")
    assert_never(event)


def _figures(changes: Sequence[e.Change]) -> str:
    """Quote a change if it is of one number. Words may be secret, and Undo is on every page."""
    match changes:
        case [e.Change(_, before, after)] if re.fullmatch(r"[-\d.]+ [-\d.]+", f"{before} {after}"):
            return f"{before} to {after}"
    return ""


def edit_text(name: str, changes: Sequence[e.Change]) -> str:
    match changes:
        case [e.Change("name", _, after)]:
            return f"{name} is now called {after}."
        case [e.Change("retired", _, after)]:
            return f"{name} {'retires from' if after == 'yes' else 'returns to'} play."
        case [e.Change("alive", _, after)]:
            return f"{name} {'is alive after all' if after == 'yes' else 'dies'}."
    return f"The referee edits {name}: {', '.join(map(change_text, changes)).rstrip('.')}."


def change_text(change: e.Change) -> str:
    field = field_words(change.field)
    before, after = change.before.splitlines(), change.after.splitlines()
    if change.field == "alive":
        return "alive after all" if change.after == "yes" else "now dead"
    if change.field in ("notes", "referee_notes"):
        # Notes run to pages, of which an edit touches a line or two.
        was, now = Counter(filter(None, before)), Counter(filter(None, after))
        moves = {"removed from": "; ".join(was - now), "added to": "; ".join(now - was)}
        told = (f"“{lines}” {verb} the {field}" for verb, lines in moves.items() if lines)
        return " and ".join(told) or f"{field} rearranged"
    old, new = (tallied(lines, "; ") or "none" for lines in (before, after))
    return f"{field} from {old} to {new}"
