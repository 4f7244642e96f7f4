"""Players' attempts to make a character. They are outside the log: not undone or exported."""

from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection, DatabaseError

import msgspec
from msgspec import Struct, structs

from muster.chargen.history import Step
from muster.chargen.options import HouseRules
from muster.chargen.orders import Kept
from muster.chargen.player import Player, Topic
from muster.chargen.tape import Answered, Answers, Misfit, Position, Tape, play_tape
from muster.rules.characters import Character
from muster.rules.dice import Dice, Throw
from muster.standard.editions import EDITION
from muster.worlds.loading import WorldError, edition_book


class Enlistment(Struct, frozen=True):
    """One try at making a character, as its player last saw it.

    Only a half-made one has a tape. A finished one is its sheet and history, and is never replayed.
    """

    number: int
    character: str
    rules: HouseRules
    world_text: str | None
    tape: Tape | None
    sheet: Character
    history: tuple[Step, ...] = ()
    # How many answers have been given, and how many steps of the history came before the last.
    answered: int = 0
    seen: int = 0
    kept: dict[Topic, Kept] = {}
    # The character that the player had before, and has again if this one's joining is undone.
    replaces: str | None = None
    # Whether the referee has allowed the player to give this one up and start another.
    may_give_up: bool = False

    def played(self, dice: Dice | None, player: Player) -> Position:
        if not self.tape or not 1 <= self.tape.edition <= EDITION:
            raise Misfit
        try:
            book = edition_book(self.tape.edition, self.rules, self.world_text)
        except WorldError as error:
            raise Misfit from error
        return play_tape(self.tape, book, self.rules, dice, player)

    def at(self, position: Position) -> "Enlistment":
        return structs.replace(
            self,
            tape=position.tape if position.topic else None,
            sheet=position.recruit.character(),
            history=tuple(position.recruit.history or ()),
            answered=sum(isinstance(mark, Answered) for mark in position.tape.marks),
            seen=position.seen,
        )


def of_seat(db: Connection, seat: int) -> list[Enlistment]:
    rows = db.execute("SELECT attempt FROM attempts WHERE seat = ? ORDER BY number", (seat,))
    return [_read(encoded) for (encoded,) in rows]


def latest(db: Connection, seat: int) -> Enlistment | None:
    select = "SELECT attempt FROM attempts WHERE seat = ? ORDER BY number DESC"
    row = db.execute(select, (seat,)).fetchone()
    return _read(row[0]) if row else None


def upgrade(db: Connection) -> None:
    """Rewrite format 1's attempts, so that finished ones need never be replayed again.

    One that cannot be read is left as it is, and does not stop the rest of the game.
    """
    for seat, encoded in db.execute("SELECT seat, attempt FROM attempts").fetchall():
        with suppress(msgspec.DecodeError, Misfit):
            save(db, seat, msgspec.json.decode(encoded, type=_Format1).labelled())


def save(db: Connection, seat: int, attempt: Enlistment) -> None:
    """Store an attempt. The file must be in the present format: see `migrations.upgrade`."""
    row = (seat, attempt.number, msgspec.json.encode(attempt))
    db.execute("INSERT OR REPLACE INTO attempts VALUES (?, ?, ?)", row)


def _read(encoded: bytes) -> Enlistment:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(encoded, type=Enlistment)
    try:
        old = msgspec.json.decode(encoded, type=_Format1)
    except msgspec.DecodeError as error:
        raise DatabaseError(f"a half-made character: {error}") from error
    try:
        return old.labelled()
    except Misfit:
        return old.blank()  # Its empty tape fits nothing, which is what its player is then told.


class _Format1(Struct):
    """An attempt as 0.1.0 stored it, finished or not: three lists with no labels."""

    number: int
    character: str
    rules: HouseRules
    world_text: str | None
    throws: list[Throw]
    draws: list[int]
    answers: list[str]

    def blank(self) -> Enlistment:
        tape = Tape(procedure=1, edition=1)
        return Enlistment(
            self.number, self.character, self.rules, self.world_text, tape, Character()
        )

    def labelled(self) -> Enlistment:
        dice, player = _OldDice(self.throws[::-1], self.draws[::-1]), Answers(*self.answers)
        position = self.blank().played(dice, player)
        if dice.throws or dice.draws or player.unused:
            raise Misfit
        return self.blank().at(position)


class _OldDice(Struct):
    """Replays format 1's stored dice. Each list is in reverse order."""

    throws: list[Throw]
    draws: list[int]

    def throw(self, count: int, purpose: str) -> Throw:
        if not self.throws:
            raise Misfit
        return self.throws.pop()

    def draw(self, weights: Sequence[float]) -> int:
        if not self.draws:
            raise Misfit
        return self.draws.pop()
