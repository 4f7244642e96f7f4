"""The referee's notes in the chronicle. A secret one can be pinned, edited and published."""

from muster.app.game import Play
from muster.app.inputs import prose
from muster.app.party.membership import new_id
from muster.campaign.events import Noted, NoteEdited, NotePinned
from muster.campaign.state import SecretNote
from muster.rules.errors import MusterError

MAX_NOTE = 20_000


def note(play: Play, typed: str, public: bool, pinned: bool = False) -> None:
    """Write a note. Only a secret one can be `pinned`."""
    id = "" if public else new_id()
    play.record(Noted(_wording(typed), public, id))
    if pinned and not public:
        play.record(NotePinned(id, True))


def pin(play: Play, id: str, pinned: bool) -> None:
    if _secret_note(play, id).pinned == pinned:
        play.already_so(f"That note is {'already' if pinned else 'not'} pinned to the Table.")
    else:
        play.record(NotePinned(id, pinned))


def edit(play: Play, id: str, typed: str, version: str) -> None:
    """Change a secret note, unless it has changed since the `version` that was edited."""
    old, text = _secret_note(play, id), _wording(typed)
    if text == old.text:
        play.already_so("The note already says that.")
    elif version != old.version:
        raise MusterError(
            "This note was changed somewhere else while you were editing it, so yours was not "
            "saved. Save yours as a new note, or discard your changes to see the other.",
            "text",
        )
    else:
        play.record(NoteEdited(id, text))


def show(play: Play, id: str, version: str) -> None:
    """Publish a secret note today, unless it has changed since the `version` that was read."""
    secret = _secret_note(play, id)
    if version != secret.version:
        raise MusterError("This note has just been changed, so it was not published. Check it.")
    play.record(Noted(secret.text, True, id))


def _secret_note(play: Play, id: str) -> SecretNote:
    if id not in play.campaign.notes:
        raise MusterError("That note has already been published, or has been undone.")
    return play.campaign.notes[id]


def _wording(typed: str) -> str:
    if not (text := prose(typed, "text", MAX_NOTE)):
        raise MusterError("The note is empty.", "text")
    return text
