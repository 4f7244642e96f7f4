"""Plain dice and reactions, rolled in a campaign."""

from collections.abc import Iterable, Sequence

from muster.app.game import Play
from muster.app.inputs import one_line
from muster.campaign.events import DiceThrown, Reacted
from muster.campaign.state import Member
from muster.rules.expressions import DiceRoll, parse_expression, roll_dice
from muster.rules.reactions import Reaction, react


def throw(
    play: Play,
    typed: str,
    note: str = "",
    secret: bool = False,
    real: Sequence[int] = (),
    member: Member | None = None,
) -> DiceRoll:
    """Roll the typed dice. A player's secret roll is seen by `member` and the referee only."""
    roll = roll_dice(parse_expression(typed.strip() or "2D"), play.dice, real)
    whose = (member.id, member.name) if member else (None, "")
    play.record(
        DiceThrown(roll, one_line(note, "note"), play.campaign.secret_number(secret), *whose)
    )
    return roll


def reaction(
    play: Play,
    speaker: Member | None,
    skill: str | None = None,
    population: str | None = None,
    dms: Iterable[str] = (),
    note: str = "",
    secret: bool = False,
) -> Reaction:
    sheet = speaker.sheet if speaker else None
    dms = [one_line(dm, "dm") for dm in dms]
    made = react(sheet, skill, population or None, dms, play.skills, play.dice)
    play.record(Reacted(made, one_line(note, "note"), play.campaign.secret_number(secret)))
    return made
