"""Players' and referees' links, and the sessions that browsers exchange them for."""

from collections.abc import Container
from sqlite3 import Connection

from msgspec import structs

from muster.app.game import Game, Play
from muster.app.inputs import a_name
from muster.app.worlds.stored_worlds import id_for_seat
from muster.campaign.state import Campaign, Member
from muster.rules.errors import MusterError
from muster.store import enlistments, progress, seats
from muster.store.seats import Seat as Seat


def _link_path(token: str) -> str:
    return f"/join/{token}"


def _new_link(
    play: Play, referee: bool, label: str, character: str | None = None, world: str | None = None
) -> str:
    return _link_path(
        seats.issue_token(play.db, seats.add(play.db, referee, label, character, world))
    )


def referee_link(play: Play) -> str:
    return _new_link(play, True, "Referee")


def _server_seat(play: Play) -> Seat | None:
    every = seats.every_seat(play.db)
    return next((seat for seat in every if seat.referee and seat.label == seats.SERVER_SEAT), None)


def server_link(play: Play) -> str:
    """Return a new link for this start of the server. Browsers that are signed in stay so."""
    seat = _server_seat(play)
    number = seat.id if seat else seats.add(play.db, True, seats.SERVER_SEAT, None, None)
    if _was_revoked_elsewhere(play):
        seats.revoke(play.db, number)
    if not seats.server_sessions(play.db):
        # No browser gets this session. Revoking deletes it, which is how other copies find out.
        seats.open_session(play.db, number)
    return _link_path(seats.issue_token(play.db, number))


def _was_revoked_elsewhere(play: Play) -> bool:
    """Whether the seat of whoever starts Muster was revoked in another file of the campaign."""
    return not progress.revoked_anywhere(play.db).isdisjoint(seats.server_sessions(play.db))


def server_session(game: Game) -> str:
    """Return a session for whoever started Muster. A link that was printed goes on working."""
    with game.command("sign in") as play:
        while not ((seat := _server_seat(play)) and seat.open) or _was_revoked_elsewhere(play):
            server_link(play)
        return seats.open_session(play.db, seat.id)


def character_link(play: Play, member: Member) -> str:
    """Return a new link to a character's one seat, replacing any earlier link."""
    if member.standing.npc:
        raise MusterError(f"{member.name} is an NPC, and players never get an NPC's sheet.", "who")
    if held := _seats_of(play, member.id):
        # Where there are two, the one that is in use, or is making a character, is the player's.
        seat = max(held, key=lambda seat: (seat.open, len(enlistments.of_seat(play.db, seat.id))))
        if seat.open:
            play.notices.append(f"The earlier link to {member.name} no longer works.")
        return renew(play, seat.id)
    return _new_link(play, False, member.name, member.id)


def _seats_of(play: Play, character: str) -> list[Seat]:
    return [seat for seat in _seats_in_play(play) if seat.character == character]


def invite(play: Play, player: str, world: str | None) -> str:
    """Return a link for a player who will make a character on one of the campaign's worlds."""
    return _new_link(play, False, a_name(player, "player"), None, id_for_seat(play, world))


def _seat_numbered(play: Play, number: int) -> Seat:
    seat = next((each for each in _seats_in_play(play) if each.id == number), None)
    if not seat:
        raise MusterError(f"There is no link number {number}.")
    return seat


def revoke(play: Play, number: int) -> None:
    """Stop a link from working, and sign out every browser that used it."""
    seat = _seat_numbered(play, number)
    seats.revoke(play.db, seat.id)
    if seat.open:
        play.notices.append(f"Revoked the link for {seat.label}.")
    else:
        play.already_so(f"The link for {seat.label} has already been revoked.")


def renew(play: Play, number: int) -> str:
    """Replace a lost link. The seat keeps its character, made or half-made."""
    seat = _seat_numbered(play, number)
    seats.revoke(play.db, seat.id)
    for other in _seats_of(play, seat.character) if seat.character else []:
        seats.revoke(play.db, other.id)  # An older campaign may have two seats for a character.
    return _link_path(seats.issue_token(play.db, seat.id))


def extra_link(play: Play, number: int) -> str:
    """Return another link to a seat, since the first cannot be shown again. Both will work."""
    seat = _seat_numbered(play, number)
    if not seat.open:
        raise MusterError(f"The link for {seat.label} has been revoked.")
    return _link_path(seats.issue_extra_token(play.db, seat.id))


def extra_links_for_players(play: Play) -> list[str]:
    players = [seat for seat in _seats_in_play(play) if seat.open and not seat.referee]
    return [extra_link(play, seat.id) for seat in players]


def _allowing_for_undo(campaign: Campaign, db: Connection, seat: Seat) -> Seat:
    """Return the seat with its previous character, if adding its present one has been undone."""
    if seat.character and seat.character not in campaign.members:
        for attempt in reversed(enlistments.of_seat(db, seat.id)):
            for character in (attempt.character, attempt.replaces):
                if character in campaign.members:
                    return structs.replace(seat, character=character)
    return seat


def seats_in(campaign: Campaign, db: Connection, revoked: Container[str] = ()) -> list[Seat]:
    """Return every seat. `revoked` has the hashes revoked in other files of the campaign."""
    working = {seat for each, seat in seats.links(db) + seats.sessions(db) if each not in revoked}
    every = (_allowing_for_undo(campaign, db, seat) for seat in seats.every_seat(db))
    return [seat if seat.id in working else structs.replace(seat, open=False) for seat in every]


def _seats_in_play(play: Play) -> list[Seat]:
    return seats_in(play.campaign, play.db, progress.revoked_anywhere(play.db))


def every_seat(game: Game) -> list[Seat]:
    with game.reading() as (campaign, db):
        return seats_in(campaign, db, game.comparison.revoked)


def seat_at(game: Game, link: str) -> Seat | None:
    return seat_for(game, link.removeprefix(_link_path("")))


def _unless_revoked(game: Game, token: str, seat: Seat | None) -> Seat | None:
    """Return the seat, unless the token was revoked in a later or another file of the campaign."""
    return None if seats.hashed(token) in game.comparison.revoked else seat


def _opened_by(game: Game, db: Connection, token: str) -> Seat | None:
    extra = seats.as_session(token)
    return _unless_revoked(game, token, seats.by_token(db, token)) or _unless_revoked(
        game, extra, seats.by_session(db, extra)
    )


def sign_in(game: Game, token: str) -> tuple[Seat, str] | None:
    """Return the seat that a link opens, and a new session for it."""
    with game.command("sign in") as play:
        seat = _opened_by(game, play.db, token)
        return (seat, seats.open_session(play.db, seat.id)) if seat else None


def referee_session(game: Game) -> str:
    """Return a session, in a new seat, for a referee whom a restore has just signed out."""
    with game.command("sign in") as play:
        seat = seats.add(play.db, True, "Referee", None, None)
        seats.issue_token(play.db, seat)  # A seat with no link would count as revoked.
        return seats.open_session(play.db, seat)


def seat_for(game: Game, token: str) -> Seat | None:
    """Return the seat that a link's token opens, without waiting to write."""
    with game.reading() as (_, db):
        return _opened_by(game, db, token)


def seat_of(game: Game, session: str) -> Seat | None:
    with game.reading() as (campaign, db):
        seat = _unless_revoked(game, session, seats.by_session(db, session))
        return seat and _allowing_for_undo(campaign, db, seat)


def seated(game: Game, campaign: Campaign) -> set[str]:
    """Return the ids of the characters whose players have a link, and so can roll for them."""
    with game.reading() as (_, db):
        return _seated(campaign, seats_in(campaign, db, game.comparison.revoked))


def leave_rolls_to_players(play: Play) -> None:
    play.due_throws.players = _seated(play.campaign, _seats_in_play(play))


def _seated(campaign: Campaign, every: list[Seat]) -> set[str]:
    own = (character_of(campaign, seat) for seat in every if seat.open)
    return {member.id for member in own if member}


def character_of(campaign: Campaign, seat: Seat) -> Member | None:
    """Return the one character that a player may see and act for, unless it is now an NPC."""
    member = campaign.members.get(seat.character or "")
    return member if member and not member.standing.npc else None


def own_character(campaign: Campaign, seat: Seat) -> Member:
    if not (member := character_of(campaign, seat)):
        raise MusterError("You have no character in the party just now.")
    return member


def own_active_character(campaign: Campaign, seat: Seat) -> Member:
    return campaign.find_active(own_character(campaign, seat).id)
