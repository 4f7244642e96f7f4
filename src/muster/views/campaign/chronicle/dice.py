"""The chronicle's words for plain dice and reactions."""

from typing import assert_never

from muster.campaign import events as e
from muster.rules.dice import Throw
from muster.rules.expressions import DiceRoll, Expression, Handful
from muster.views.campaign.chronicle.lines import Gist, Line, aside, phrase
from muster.views.wording import fights

_MOST_DRAWN = 3


def tell(event: e.DiceEvent, name: str, date: str) -> Line:
    if isinstance(event, e.DiceRevealed):
        return told(event.thrown, date, "Revealed: ")
    number = event.secret
    return told(event, date, f"Secret roll {number}: " if number else "", number)


def told(
    event: e.DiceThrown | e.Reacted, date: str, heading: str, secret: int | None = None
) -> Line:
    match event:
        case e.DiceThrown(roll=roll):
            who = event.name or "The referee"
            text = f"{who} rolls {roll.expression}{aside(event.note)}: {roll.total:,}."
            working = fights.dice_working(roll)
            detail = "" if working == str(roll.total) else working
            return Line(date, heading + text, detail, _drawn(roll), secret=secret)
        case e.Reacted(reaction=made):
            text = f"Reaction{aside(event.note)}: {made.word}."
            detail = fights.reaction(made)
            return Line(date, heading + text, detail, made.check.throw, secret=secret)
    assert_never(event)


def _drawn(roll: DiceRoll) -> Throw:
    """Return the dice to draw: the faces of a few plain dice, or else only the total."""
    count = len(roll.faces)
    plain = count <= _MOST_DRAWN and roll.expression == Expression((Handful(count),))
    return Throw(roll.total, roll.faces if plain else ())


def gist(event: e.DiceEvent) -> Gist:
    match event:
        case e.DiceThrown():
            whose = f"{event.name}'s" if event.name else "your"
            return phrase(f"{whose} {'secret ' * bool(event.secret)}{event.roll.expression}")
        case e.Reacted():
            return Gist(f"{'secret ' * bool(event.secret)}reaction roll")
        case e.DiceRevealed():
            return phrase(f"revealing secret roll {event.thrown.secret}")
    assert_never(event)
