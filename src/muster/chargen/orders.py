"""Answers that a player gives in advance, because a year-by-year career asks many questions."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from muster.chargen.player import Player, Topic
from muster.chargen.recruit import Recruit
from muster.chargen.year_model import YearCareer

# The questions that can come back every year.
KEEPABLE: frozenset[Topic] = frozenset(
    ("ambition", "command duty", "daring", "skill table", "special dm")
)

Span = Literal["term", "career"]


class Kept(Struct, frozen=True):
    """An answer that stands to the end of a term, whenever it is one of the options."""

    answer: str
    term: int


def spans(topic: Topic, recruit: Recruit) -> tuple[Span, ...]:
    """The stretches of the career that the player could now leave to the automatic player."""
    if topic == "title" or not isinstance(recruit.career or recruit.applying_to, YearCareer):
        return ()
    return ("term", "career") if _current_term(recruit) else ("career",)


class StandingOrders:
    """The answers that a player has given in advance. `deputy` is the automatic player."""

    def __init__(self, deputy: Player, kept: Mapping[Topic, Kept]) -> None:
        self._deputy = deputy
        self.kept = dict(kept)
        self._handed: Span | None = None
        self._term = 0

    def keep(self, topic: Topic, answer: str, recruit: Recruit) -> None:
        self.kept[topic] = Kept(answer, _current_term(recruit))

    def hand_over(self, span: Span, recruit: Recruit) -> None:
        self._handed, self._term = span, _current_term(recruit)

    def answer(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str | None:
        """The answer that the orders give, if any. The choice of a title is always the player's."""
        term, kept = _current_term(recruit), self.kept.get(topic)
        if kept and kept.term == term and kept.answer in options:
            return kept.answer
        handed = self._handed == "career" or (self._handed == "term" and self._term == term)
        return self._deputy.choose(topic, options, recruit) if handed and topic != "title" else None


class UnderOrders:
    """A player who is asked only what the orders leave open."""

    def __init__(self, orders: StandingOrders, player: Player) -> None:
        self._orders, self._player = orders, player

    def choose(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str:
        ordered = self._orders.answer(topic, options, recruit)
        return ordered or self._player.choose(topic, options, recruit)


def _current_term(recruit: Recruit) -> int:
    """The term being served, or 0 after its last year, so that re-enlistment is outside it."""
    return recruit.stage if recruit.stage > recruit.terms else 0
