"""Adventures, scenes and notes."""

from zlib import crc32

from muster.campaign.events.facts import Fact


class AdventureStarted(Fact, frozen=True, tag="adventure-started/1"):
    name: str


class AdventureEnded(Fact, frozen=True, tag="adventure-ended/1"):
    name: str


class SceneStarted(Fact, frozen=True, tag="scene/1"):
    title: str = ""


class Noted(Fact, frozen=True, tag="note/1"):
    """A note. A public one has an `id` only if it publishes the secret note with that id."""

    text: str
    public: bool = False
    id: str = ""

    def id_on(self, date: int) -> str:
        """Formats 1 and 2 stored no id, so their secret notes are known by date and wording."""
        if self.id or self.public:
            return self.id
        return f"{date}-{crc32(self.text.encode()):x}"


class NoteEdited(Fact, frozen=True, tag="note-edited/1"):
    id: str
    text: str


class NotePinned(Fact, frozen=True, tag="note-pinned/1"):
    id: str
    pinned: bool


AdventureEvent = AdventureStarted | AdventureEnded | SceneStarted | Noted | NoteEdited | NotePinned
