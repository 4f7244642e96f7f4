"""The notes on a character's page.

One draft holds all that is being typed there, under each note's key, or under `new`.
"""

from functools import partial

from starlette.responses import Response

from muster.app.game import Play
from muster.app.party import notes
from muster.campaign.state import Member
from muster.rules.errors import MusterError
from muster.web.routing import Routes
from muster.web.visit import Visit

NEW = "new"
routes = Routes("referee")


def _draft(member: Member) -> str:
    return f"character/{member.id}/notes"


def _typed(visit: Visit, member: Member) -> dict[str, str]:
    """Return what has been typed, by key, except where it is still the note's own wording."""
    draft = visit.drafts[_draft(member)]
    return {key: text for key, text in draft.items() if not _is_wording_of(key, text)}


def _is_wording_of(key: str, text: str) -> bool:
    checksum = key.partition("-")[0]
    return f"{checksum}-1" in notes.keyed([text])


def _forget_typing(visit: Visit, member: Member, key: str) -> None:
    visit.afterwards.append(partial(visit.drafts.discard, _draft(member), key))


def notes_shown(visit: Visit, member: Member) -> dict[str, dict[str, str]]:
    """Return the values for `character/notes.html`."""
    public = notes.keyed(member.sheet.notes)
    secret = notes.keyed(member.standing.referee_notes.splitlines())
    typed, present = _typed(visit, member), {NEW, *public, *secret}
    stranded = {key: text for key, text in typed.items() if key not in present and text.strip()}
    return {"public_notes": public, "secret_notes": secret, "typed": typed, "stranded": stranded}


@routes.post("/character/{who}/note/draft")
def store_typing(visit: Visit) -> Response:
    member, key = visit.game.read().find(visit["who"]), visit["key"].rpartition("/")[2]
    visit.drafts.set_field(_draft(member), key, visit["value"], visit.seen)
    return Response(status_code=204)


@routes.post("/character/{who}/note/discard")
def discard(visit: Visit) -> Response:
    visit.drafts.discard(_draft(visit.game.read().find(visit["who"])), visit["key"])
    return visit.told([], [])


@routes.command("/character/{who}/note", "edit")
def move_note(visit: Visit, play: Play) -> None:
    member = play.campaign.find(visit["who"])
    if not visit["publish"]:
        notes.make_secret(play, member, visit["take_back"])
    elif visit["publish"] in _typed(visit, member):
        raise MusterError(
            "This note has changes that are not saved, so its old wording would be published. "
            "Save or discard them first."
        )
    else:
        notes.publish(play, member, visit["publish"])


@routes.command("/character/{who}/note/add", "edit")
def add_note(visit: Visit, play: Play) -> None:
    member = play.campaign.find(visit["who"])
    notes.write(play, member, visit["text"], not visit["public"])
    _forget_typing(visit, member, visit["key"] or NEW)


@routes.command("/character/{who}/note/edit", "edit")
def edit_note(visit: Visit, play: Play) -> None:
    member, text = play.campaign.find(visit["who"]), None if visit["remove"] else visit["text"]
    notes.reword(play, member, visit["key"], text, bool(visit["secret"]))
    _forget_typing(visit, member, visit["key"])
