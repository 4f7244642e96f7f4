"""The chronicle's words for adventures, scenes and notes."""

from typing import assert_never

from muster.campaign import events as e
from muster.views.campaign.chronicle.lines import Gist, Line, phrase


def tell(event: e.AdventureEvent, name: str, date: str) -> Line | str | None:
    match event:
        case e.AdventureStarted():
            return f"The adventure {event.name} begins."
        case e.AdventureEnded():
            return f"The adventure {event.name} ends."
        case e.SceneStarted():
            text = f"A new scene: {event.title}" if event.title else "A new scene"
            return Line(date, text if text[-1] in ".!?…" else f"{text}.", kind="scene")
        case e.Noted(public=True):
            return Line(date, event.text, kind="note")
        case e.Noted():
            return Line(date, f"Secret note: {event.text}", kind="secret note")
        case e.NoteEdited():
            return Line(date, f"Secret note, edited: {event.text}", kind="secret note")
        case e.NotePinned():
            return None
    assert_never(event)


def gist(event: e.AdventureEvent) -> Gist:
    match event:
        case e.AdventureStarted():
            return phrase(f"the start of {event.name}")
        case e.AdventureEnded():
            return phrase(f"the end of {event.name}")
        case e.SceneStarted():
            return phrase(f"the start of {event.title or 'a new scene'}")
        case e.Noted() if event.public and event.id:
            return phrase("publishing a secret note")
        case e.Noted():
            return Gist("public note" if event.public else "secret note")
        case e.NoteEdited():
            return phrase("editing a secret note")
        case e.NotePinned():
            return phrase(f"{'pinning' if event.pinned else 'unpinning'} a secret note")
    assert_never(event)
