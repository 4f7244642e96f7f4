"""A player making a character one answer at a time.

A half-made career is run again from its tape for each page, so reloading shows the same thing, and
new dice are saved before anyone sees them.
"""

from contextlib import suppress
from random import SystemRandom
from sqlite3 import Connection

from msgspec import Struct, structs

from muster.analysis.automatic import AutomaticPlayer, Plan
from muster.app.chronicle import Chronicle
from muster.app.game import Game, Play
from muster.app.inputs import a_name, numbered
from muster.app.party.edits import edit
from muster.app.party.membership import join, new_id
from muster.app.seats.links import seats_in
from muster.app.worlds.stored_worlds import on_renamed_world, seats_world
from muster.campaign.state import Campaign
from muster.chargen.orders import KEEPABLE, StandingOrders, UnderOrders, spans
from muster.chargen.tape import PROCEDURE, Answers, Misfit, Position, Tape
from muster.rules.characters import Character
from muster.rules.dice import RandomDice
from muster.rules.errors import MusterError
from muster.standard.editions import EDITION
from muster.store import enlistments, migrations, seats
from muster.store.enlistments import Enlistment
from muster.store.seats import Seat
from muster.worlds.loading import is_secret


class CareerProgress(Struct, frozen=True):
    """Where an attempt stands. Only one that is waiting for an answer has a `position`."""

    attempt: Enlistment
    position: Position | None = None
    # Its tape no longer leads to its sheet, so it stays as it was last seen and cannot go on.
    stranded: bool = False

    @property
    def step(self) -> str:
        """An id for this point in this attempt, so that an answer to an earlier one is ignored."""
        return f"{self.attempt.number}.{self.attempt.answered}"

    @property
    def lost(self) -> bool:
        return self.stranded or not self.attempt.sheet.alive


def progress_of(attempt: Enlistment) -> CareerProgress:
    if not attempt.tape:
        return CareerProgress(attempt)
    with suppress(Misfit):
        position = attempt.played(None, Answers())
        # A changed target or row can leave every label in place.
        if position.recruit.character() == attempt.sheet:
            return CareerProgress(attempt, position if position.topic else None)
    return CareerProgress(attempt, stranded=True)


def attempts_by_seat(
    game: Game, only: list[Seat] | None = None
) -> tuple[Campaign, list[tuple[Seat, list[CareerProgress]]]]:
    """Return the campaign and each seat's attempts, read at the same moment."""
    with game.reading() as (campaign, db):
        asked = seats_in(campaign, db) if only is None else only
        stored = [(seat, enlistments.of_seat(db, seat.id)) for seat in asked]
    # Replaying is slow, and no writer can finish while the file is being read.
    return campaign, [(seat, list(map(progress_of, attempts))) for seat, attempts in stored]


def current_attempt(campaign: Campaign, db: Connection, seat: Seat) -> CareerProgress | None:
    """Return the seat's latest attempt, unless it has joined the party or is no longer needed."""
    member = campaign.members.get(seat.character or "")
    if member and member.active:  # The referee may have undone a death.
        return None
    last = enlistments.latest(db, seat.id)
    return progress_of(last) if last and last.character not in campaign.members else None


def current_state(game: Game, seat: Seat) -> tuple[Campaign, CareerProgress | None, Chronicle]:
    """Return the campaign, the seat's current attempt and the chronicle, read at one moment."""
    with game.reading() as (campaign, db):
        return campaign, current_attempt(campaign, db, seat), game.chronicle()


def may_start(campaign: Campaign, seat: Seat, progress: CareerProgress | None) -> bool:
    """Whether a player may start a career. Only the referee can let a living one be given up."""
    if progress:
        return progress.lost or progress.attempt.may_give_up
    member = campaign.members.get(seat.character or "")
    return not member.active if member else seat.character is None


def start(play: Play, seat: Seat) -> None:
    """Start a career. A second tap finds one under way, and does nothing."""
    campaign = play.campaign
    if may_start(campaign, seat, current_attempt(campaign, play.db, seat)):
        last = enlistments.latest(play.db, seat.id)
        number, world = last.number + 1 if last else 1, seats_world(campaign, seat.world)
        tape = Tape(PROCEDURE, EDITION)
        attempt = Enlistment(
            number, new_id(), campaign.rules, world, tape, Character(), replaces=seat.character
        )
        _play_on(play, seat, attempt, _orders(attempt))


def let_start_again(play: Play, number: int, attempt: int) -> None:
    """Allow the player at a seat to give up a living recruit. Nothing is lost until they do."""
    seat = next((each for each in seats_in(play.campaign, play.db) if each.id == number), None)
    progress = seat and current_attempt(play.campaign, play.db, seat)
    if not seat or not progress or progress.attempt.number != attempt:
        raise MusterError("That player is no longer making that character.")
    if may_start(play.campaign, seat, progress):
        play.already_so(f"{seat.label} may already start again.")
        return
    migrations.upgrade(play.db)
    enlistments.save(play.db, seat.id, structs.replace(progress.attempt, may_give_up=True))
    play.notices.append(f"{seat.label} may now start again, or go on with this recruit.")


def answer(play: Play, seat: Seat, step: str, choice: str, keep: bool = False) -> None:
    """Answer the career's question. With `keep`, the choice stands for the rest of the term."""
    progress = current_attempt(play.campaign, play.db, seat)
    if not progress or progress.step != step:
        return
    now = progress.position
    if not (now and now.topic and choice in now.options):
        raise MusterError("Choose one of the options.", "choice")
    orders = _orders(progress.attempt)
    if keep and now.topic in KEEPABLE:
        orders.keep(now.topic, choice, now.recruit)
        _play_on(play, seat, progress.attempt, orders)
    else:
        orders.kept.pop(now.topic, None)
        _play_on(play, seat, progress.attempt, orders, choice)


def hand_over(play: Play, seat: Seat, step: str, span: str) -> None:
    """Have the automatic player make the remaining choices of the term, or of the career."""
    progress = current_attempt(play.campaign, play.db, seat)
    if not progress or progress.step != step:
        return
    now = progress.position
    if not (now and now.topic and span in spans(now.topic, now.recruit)):
        raise MusterError("Choose one of the options.", "span")
    orders = _orders(progress.attempt)
    orders.hand_over(span, now.recruit)
    _play_on(play, seat, progress.attempt, orders)


def _orders(attempt: Enlistment) -> StandingOrders:
    return StandingOrders(AutomaticPlayer(SystemRandom(), Plan()), attempt.kept)


def _play_on(
    play: Play, seat: Seat, attempt: Enlistment, orders: StandingOrders, *answers: str
) -> None:
    """Play the career until it needs an answer that it lacks, and save it with its tape."""
    position = attempt.played(RandomDice(), UnderOrders(orders, Answers(*answers)))
    # The player has not yet seen what was done under standing orders.
    now = structs.replace(attempt.at(position), seen=len(attempt.history), kept=orders.kept)
    migrations.upgrade(play.db)
    enlistments.save(play.db, seat.id, now)


def finish(play: Play, seat: Seat, name: str) -> None:
    """Name the finished character, and add them to the party."""
    progress = current_attempt(play.campaign, play.db, seat)
    if progress and not progress.position and not progress.lost:
        campaign = play.campaign
        if namesake := campaign.named(name):
            if namesake in campaign.party:
                raise MusterError("Someone in the party has that name. Choose another.", "name")
            if not namesake.standing.npc:
                raise MusterError(
                    f"{namesake.name} was in the party once, and the chronicle still uses that "
                    "name. Choose another, or add a surname.",
                    "name",
                )
            # An error, or a number after the player's name, would give away a secret NPC.
            edit(play, namesake, {"name": numbered(namesake.name, campaign.names)})
        made = progress.attempt
        # It may have been renamed since the career was begun.
        world = campaign.world_name(seat.world)
        sheet = structs.replace(on_renamed_world(campaign, made.sheet, world), name=a_name(name))
        open_tables = not is_secret(made.world_text)
        join(play, sheet, False, made.history, made.character, open_tables=open_tables)
        seats.set_character(play.db, seat.id, made.character)
