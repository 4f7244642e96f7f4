"""A half-made character, as one ordered tape of its dice, draws and answers.

Each mark is labelled with what it was for, so a procedure that now asks for something else is
noticed, and is never handed a die that was rolled for another purpose.
"""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct, structs

from muster.chargen.model import CareerBook
from muster.chargen.options import HouseRules
from muster.chargen.player import Player, Topic
from muster.chargen.procedure import Procedure
from muster.chargen.recruit import Recruit
from muster.rules.characters import SOC
from muster.rules.dice import Dice, Throw

# Raise this when a released procedure's rolls or questions change, in order, purpose or effect,
# and keep the old way for the tapes of older versions, as `play_tape` does.
PROCEDURE = 2


class Thrown(Struct, frozen=True, array_like=True, tag="throw"):
    purpose: str
    throw: Throw


class Drawn(Struct, frozen=True, array_like=True, tag="draw"):
    weights: tuple[float, ...]
    index: int


class Answered(Struct, frozen=True, array_like=True, tag="answer"):
    topic: str
    answer: str


Mark = TypeVar("Mark", Thrown, Drawn, Answered)


class Tape(Struct, frozen=True):
    """A career so far. It continues under the procedure and edition of tables it began with."""

    procedure: int
    edition: int
    marks: tuple[Thrown | Drawn | Answered, ...] = ()


class Position(Struct, frozen=True):
    """Where a tape ends. With no `topic`, the career is over."""

    tape: Tape
    recruit: Recruit
    # How many steps of the history had happened by the last answer.
    seen: int
    topic: Topic | None = None
    options: tuple[str, ...] = ()


class Misfit(Exception):
    """The tape is not one that this procedure and these tables could have made."""


class Undecided(Exception):
    """Raised by a player who has no answer yet, which stops the tape at that question."""


class Answers:
    """A player who gives these answers in turn, and then stops."""

    def __init__(self, *answers: str) -> None:
        self.unused = list(answers)

    def choose(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str:
        if not self.unused:
            raise Undecided
        return self.unused.pop(0)


def play_tape(
    tape: Tape, book: CareerBook, rules: HouseRules, dice: Dice | None, player: Player
) -> Position:
    """Repeat the tape, and then add what `dice` and `player` give until the player stops.

    Any player will do, the automatic one too. With no dice, a tape that needs more is a misfit.
    """
    if not 1 <= tape.procedure <= PROCEDURE:
        raise Misfit
    replay = _Replay(tape, dice, player)
    try:
        recruit = Procedure(book, rules, replay, replay).run()
        forms = book.titles.get(recruit.facts[SOC])
        if tape.procedure == 1 and forms and not recruit.title:  # Even the dead chose a title then.
            recruit.title = replay.choose("title", forms, recruit)
    except Undecided:
        return replay.stopped_at
    if replay.played < len(tape.marks):
        raise Misfit
    return Position(replay.tape, recruit, replay.seen)


class _Replay:
    """Stands in for both the dice and the player, replaying the tape and then adding to it."""

    stopped_at: Position

    def __init__(self, tape: Tape, dice: Dice | None, player: Player) -> None:
        self._begun, self._dice, self._player = tape, dice, player
        self._marks = list(tape.marks)
        self.played = 0
        self.seen = 0

    @property
    def tape(self) -> Tape:
        return structs.replace(self._begun, marks=tuple(self._marks))

    def throw(self, count: int, purpose: str) -> Throw:
        if self._at_the_end and self._dice:
            self._marks.append(Thrown(purpose, self._dice.throw(count, purpose)))
        mark = self._next(Thrown)
        possible = count <= mark.throw.total <= 6 * count and len(mark.throw.faces) in (0, count)
        if mark.purpose != purpose or not possible:
            raise Misfit
        return mark.throw

    def draw(self, weights: Sequence[float]) -> int:
        if self._at_the_end and self._dice:
            self._marks.append(Drawn(tuple(weights), self._dice.draw(weights)))
        mark = self._next(Drawn)
        if mark.weights != tuple(weights) or not 0 <= mark.index < len(weights):
            raise Misfit
        return mark.index

    def choose(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str:
        if self._at_the_end:
            try:
                self._marks.append(Answered(topic, self._player.choose(topic, options, recruit)))
            except Undecided:
                self.stopped_at = Position(self.tape, recruit, self.seen, topic, tuple(options))
                raise
        mark = self._next(Answered)
        if mark.topic != topic or mark.answer not in options:
            raise Misfit
        self.seen = len(recruit.history or ())
        return mark.answer

    @property
    def _at_the_end(self) -> bool:
        return self.played == len(self._marks)

    def _next(self, kind: type[Mark]) -> Mark:
        mark = None if self._at_the_end else self._marks[self.played]
        if not isinstance(mark, kind):
            raise Misfit
        self.played += 1
        return mark
