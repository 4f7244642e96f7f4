"""What an advance would bring, worked out by playing it on a copy of the campaign."""

from collections.abc import Container, Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from muster.app.due_throws import DueThrow, DueThrows
from muster.app.game import Game, Play
from muster.app.play import time
from muster.campaign import events as e
from muster.campaign.happenings import Happening
from muster.campaign.state import Campaign
from muster.rules.dice import RealDice, Throw
from muster.rules.improvement import needs
from muster.store.snapshots import copy_of


class PlannedThrow(NamedTuple):
    """A roll that will fall due. `needs` is None for aging, or if an earlier roll affects it."""

    due: DueThrow
    name: str
    needs: int | None


class TimePlan(NamedTuple):
    """What an advance would bring.

    `waiting` counts the waiting rolls that Muster would make. `others` involve no roll.
    """

    end: int
    throws: list[PlannedThrow]
    waiting: int
    others: list[Happening]


class _Twelves:
    """Dice that always roll their highest, so that no aging crisis stops a trial advance."""

    def throw(self, count: int, purpose: str) -> Throw:
        return Throw(6 * count)

    def draw(self, weights: Sequence[float]) -> int:
        return 0


def foresee(campaign: Campaign, db: Connection, days: str, chosen: DueThrows | None = None) -> Play:
    """Play an advance on a copy, to learn where it would end and which rolls it would need."""
    play = Play(copy_of(campaign), db, RealDice((), _Twelves()))
    play.due_throws = chosen or play.due_throws
    time.advance(play, days)
    return play


def is_uneventful(play: Play, days: str) -> bool:
    """Return whether these days can pass with no roll and nothing for the referee to decide."""
    if time.in_crisis(play.campaign):
        return False
    trial = foresee(play.campaign, play.db, days)
    waiting_rolled = any(isinstance(each.event, e.Improved) for each in trial.happenings)
    return not trial.due_throws.calls and not waiting_rolled


def plan(game: Game, days: str, real: Mapping[str, int], declined: Container[str]) -> TimePlan:
    """Plan an advance, given the `real` dice and the `declined` rolls by each roll's key."""
    with game.reading() as (campaign, db):
        trial = foresee(campaign, db, days)
        # Dice for aging are left out, since a crisis would hide the rolls that follow it.
        rolls = [due.key for due in trial.due_throws.calls if due.rating is not None]
        if any(key in real or key in declined for key in rolls):
            chosen = DueThrows()
            chosen.real, chosen.declined = {key: [real.get(key)] for key in rolls}, declined
            trial = foresee(campaign, db, days, chosen)
    after = trial.campaign
    # The characters and skills whose ratings will have changed in a way that is not known yet.
    unknown = {(roll.who, roll.skill) for roll in campaign.earned.values()}
    throws = []
    for due in trial.due_throws.calls:
        least = None
        if due.rating is not None and (due.who, due.what) not in unknown:
            least = needs(due.rating, after.rules)
        throws.append(PlannedThrow(due, after.members[due.who].name, least))
        if due.key not in real and due.key not in declined:
            unknown.add((due.who, due.what))
    others = [each for each in trial.happenings if _has_no_throw(each.event)]
    return TimePlan(after.date, throws, len(campaign.earned) - len(after.earned), others)


def _has_no_throw(event: e.Event) -> bool:
    if isinstance(event, e.Birthday):
        return not event.throws
    return not isinstance(event, e.Improved | e.RollDeclined | e.DateReached)
