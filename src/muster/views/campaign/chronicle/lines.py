"""The two ways in which an event is told: as a line, and in a word or two."""

from typing import Literal

from msgspec import Struct

from muster.campaign.state import SecretNote
from muster.rules.dice import Check, Throw
from muster.views.wording import words


class Line(Struct, frozen=True):
    """One line of the chronicle. `detail` is its arithmetic, and `secret` a secret roll's number.

    `stamp` is shown beside the dice in place of success or failure. `while_held` is added to the
    text while a training point is held back. `note` is the line's secret note, if it can still be
    edited.
    """

    date: str
    text: str
    detail: str = ""
    throw: Throw | None = None
    success: bool | None = None
    secret: int | None = None
    kind: Literal["", "scene", "note", "secret note", "gain", "level"] = ""
    stamp: str = ""
    while_held: str = ""
    check: Check | None = None
    note: SecretNote | None = None

    @property
    def working(self) -> tuple[Check | None, str]:
        """Split the `detail` for a page, into the check that it begins with and the rest.

        A line whose detail has been withheld gives no check either.
        """
        if self.check and self.detail.startswith(arithmetic := words.arithmetic(self.check)):
            return self.check, self.detail.removeprefix(arithmetic).removeprefix(". ")
        return None, self.detail


class Gist(Struct, frozen=True):
    """Undo's name for an event. Events with the same plural are counted: "3 Pilot rolls".

    `plural` is needed only where it is not the `noun` and an s. A `whole` phrase, like "the end of
    the voyage", is never counted or given an owner. `credits` are added up, and a `detail` is
    shown if all the counted events share it. An `incidental` event is named last.
    """

    noun: str
    plural: str = ""
    count: int = 1
    whole: bool = False
    credits: int = 0
    detail: str = ""
    incidental: bool = False


def phrase(text: str) -> Gist:
    return Gist(text, whole=True)


def aside(note: str) -> str:
    """Return the note in brackets, to follow a word, or nothing if there is no note."""
    return f" ({note})" if note else ""


def check_line(date: str, text: str, check: Check, secret: int | None = None) -> Line:
    return Line(
        date, text, words.arithmetic(check), check.throw, check.success, secret, check=check
    )
