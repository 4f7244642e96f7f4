"""The form that corrects a sheet.

Its draft holds each field that has been touched, and under `was:` and the field's name, the value
that the field showed at the time.
"""

from collections.abc import Mapping

from starlette.responses import Response

from muster.app.drafts import EditConflict
from muster.app.party import corrections
from muster.app.party.corrections import Correction
from muster.campaign.state import Member
from muster.views.campaign.fields import field_values, field_words
from muster.web.routing import Routes
from muster.web.visit import Visit

WAS = "was:"
routes = Routes("referee")


def _key(member: Member) -> str:
    return f"character/{member.id}"


def _changes(fields: Mapping[str, str]) -> dict[str, Correction]:
    """Return the fields that differ from what they showed. Only these are saved to the sheet."""
    return {
        name: Correction(fields[WAS + name], typed)
        for name, typed in fields.items()
        if fields.get(WAS + name, typed) != typed
    }


def unsaved(visit: Visit, member: Member) -> dict[str, Correction]:
    return _changes(visit.drafts[_key(member)])


@routes.get("/character/{who}/correct")
def form(visit: Visit) -> Response:
    campaign = visit.game.read()
    member = campaign.find(visit["who"])
    changes, values = unsaved(visit, member), field_values(member.sheet, member.standing)
    return visit.page(
        "character/correct",
        campaign,
        member=member,
        draft=_key(member),
        shown=values | {name: each.was for name, each in changes.items()},
        typed={name: each.typed for name, each in changes.items()},
        overtaken=corrections.overtaken(member, changes),
        field_words=field_words,
    )


@routes.post("/character/{who}/correct/draft")
def store_typing(visit: Visit) -> Response:
    member, name, value = visit.game.read().find(visit["who"]), visit["field"], visit["value"]
    with visit.drafts.editing(_key(member)) as fields:
        if not (earlier := _changes(fields).get(name)):
            fields[WAS + name] = next(iter(visit.seen), "")
        elif earlier.typed not in (value, *visit.seen):
            raise EditConflict(name, earlier.typed)
        fields[name] = value
    return Response(status_code=204)


@routes.post("/character/{who}/correct/choose")
def choose(visit: Visit) -> Response:
    """Settle a conflict, by keeping the referee's typed value or by discarding it."""
    key, name = _key(visit.game.read().find(visit["who"])), visit["field"]
    if visit["mine"]:
        with visit.drafts.editing(key) as fields:
            fields[WAS + name] = visit["now"]
    else:
        visit.drafts.discard(key, name, WAS + name)
    return visit.told([], [])


@routes.post("/character/{who}/edit")
def save(visit: Visit) -> Response:
    member = visit.game.read().find(visit["who"])
    page = f"/referee/character/{member.id}"
    if visit["discard"]:
        visit.drafts.discard(_key(member))
        return visit.go(page)
    draft = visit.drafts[_key(member)]
    changes = _changes({name: visit[name] for name in visit.form} | draft)
    with visit.game.command("edit", (), "browser") as play:
        corrections.apply(play, play.campaign.find(member.id), changes)
    visit.drafts.discard(_key(member), *draft)
    return visit.done(play, None if play.notices else page)
