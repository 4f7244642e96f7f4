"""Sign-in links. They are outside the log, so they are neither undone nor exported.

Only hashes of tokens are stored, so a copy of the file signs nobody in.
"""

from collections.abc import Container
from hashlib import sha256
from secrets import token_urlsafe
from sqlite3 import Connection

from msgspec import Struct

SERVER_SEAT = "Referee (printed by serve)"
_COLUMNS = "id, token_hash IS NOT NULL, referee, label, character, world"


class Seat(Struct, frozen=True):
    """One person's access to the campaign. `world` is the id of their new character's world."""

    id: int
    open: bool
    referee: bool
    label: str
    character: str | None
    world: str | None


def hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def _select(db: Connection, where: str, *values: object) -> list[Seat]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM seats WHERE {where} ORDER BY id", values)
    return [Seat(id, bool(live), bool(referee), *rest) for id, live, referee, *rest in rows]


def every_seat(db: Connection) -> list[Seat]:
    return _select(db, "1")


def add(
    db: Connection,
    referee: bool,
    label: str,
    character: str | None,
    world: str | None,
    number: int | None = None,
) -> int:
    insert = "INSERT INTO seats (id, referee, label, character, world) VALUES (?, ?, ?, ?, ?)"
    return db.execute(insert, (number, referee, label, character, world)).lastrowid or 0


def issue_token(db: Connection, seat: int) -> str:
    """Return a new token for the seat's link. Any earlier link stops working."""
    token = token_urlsafe(24)
    db.execute("UPDATE seats SET token_hash = ? WHERE id = ?", (hashed(token), seat))
    return token


def revoke(db: Connection, seat: int) -> None:
    db.execute("UPDATE seats SET token_hash = NULL WHERE id = ?", (seat,))
    db.execute("DELETE FROM sessions WHERE seat = ?", (seat,))


def issue_extra_token(db: Connection, seat: int) -> str:
    """Return a second link's token. It is stored among the sessions, and revoked with them."""
    token = token_urlsafe(24)
    db.execute("INSERT INTO sessions VALUES (?, ?)", (hashed(as_session(token)), seat))
    return token


def as_session(extra_token: str) -> str:
    """Add the prefix that keeps a real session from being used as a link."""
    return f"link:{extra_token}"


def by_token(db: Connection, token: str) -> Seat | None:
    return next(iter(_select(db, "token_hash = ?", hashed(token))), None)


def open_session(db: Connection, seat: int) -> str:
    token = token_urlsafe(32)
    db.execute("INSERT INTO sessions VALUES (?, ?)", (hashed(token), seat))
    return token


def by_session(db: Connection, token: str) -> Seat | None:
    where = "id = (SELECT seat FROM sessions WHERE token_hash = ?)"
    return next(iter(_select(db, where, hashed(token))), None)


def set_character(db: Connection, seat: int, character: str) -> None:
    db.execute("UPDATE seats SET character = ? WHERE id = ?", (character, seat))


def move(db: Connection, world: str, to: str) -> None:
    db.execute("UPDATE seats SET world = ? WHERE world = ?", (to, world))


def revoke_all(db: Connection) -> None:
    db.execute("DELETE FROM sessions")
    db.execute("UPDATE seats SET token_hash = NULL")


def carry_over(present: Connection, copy: Connection, members: Container[str]) -> int:
    """Give an older `copy`, which has these `members`, exactly the present links and sessions.

    Returns how many of the copy's open links the present knows nothing of. They are revoked.
    """
    unmatched = {(seat.id, seat.referee, seat.label): seat for seat in every_seat(copy)}
    taken = {seat.id for seat in unmatched.values()}
    revoke_all(copy)
    # Those whose numbers are free go first, so that a new number is never one of theirs.
    for seat in sorted(every_seat(present), key=lambda seat: seat.id in taken):
        number = seat.id
        if not unmatched.pop((seat.id, seat.referee, seat.label), None):
            # A player whose own character has not been made yet may start one again.
            made = present.execute("SELECT 1 FROM attempts WHERE seat = ?", (seat.id,)).fetchone()
            character = None if made and seat.character not in members else seat.character
            free = None if seat.id in taken else seat.id
            number = add(copy, seat.referee, seat.label, character, seat.world, free)
        ids = (number, seat.id)
        token = present.execute("SELECT token_hash, ? FROM seats WHERE id = ?", ids)
        copy.executemany("UPDATE seats SET token_hash = ? WHERE id = ?", token)
        sessions = present.execute("SELECT token_hash, ? FROM sessions WHERE seat = ?", ids)
        copy.executemany("INSERT INTO sessions VALUES (?, ?)", sessions)
    return sum(seat.open for seat in unmatched.values())


def links(db: Connection) -> list[tuple[str, int]]:
    """Return the hash of each link that works, with the number of its seat."""
    return db.execute("SELECT token_hash, id FROM seats WHERE token_hash IS NOT NULL").fetchall()


def sessions(db: Connection) -> list[tuple[str, int]]:
    return db.execute("SELECT token_hash, seat FROM sessions").fetchall()


def server_sessions(db: Connection) -> set[str]:
    """Return the hashes of the sessions of whoever has started Muster."""
    rows = db.execute(
        "SELECT sessions.token_hash FROM sessions JOIN seats ON seat = id "
        "WHERE referee AND label = ?",
        (SERVER_SEAT,),
    )
    return {token_hash for (token_hash,) in rows}


def referees_hashes(db: Connection) -> set[str]:
    """Return the hash of every link and session that signs a referee in."""
    rows = db.execute(
        "SELECT token_hash FROM seats WHERE referee AND token_hash IS NOT NULL UNION "
        "SELECT sessions.token_hash FROM sessions JOIN seats ON seat = id WHERE referee"
    )
    return {token_hash for (token_hash,) in rows}
