"""Recognising the referee when the file that holds the links cannot be read."""

from contextlib import suppress
from secrets import token_urlsafe

from muster.app.game import Game
from muster.store import database, progress, seats
from muster.store.database import Damaged, Missing


class RecoveryTokens:
    """The referee's links and sessions, as last read from the file. They open only the backups."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._hashes: set[str] = set()
        self._issued: set[str] = set()

    def refresh(self) -> None:
        """Read the tokens from the file. If it cannot be read, the earlier ones are kept."""
        path, waiting = self._game.path, self._game.keep_waiting
        with (
            suppress(Damaged, Missing),
            database.transaction(path, write=False, waiting=waiting) as db,
        ):
            self._hashes = progress.referees_hashes(path, db)

    def issue(self) -> str:
        """Return a token for a server that cannot store a link. It lasts until that is mended."""
        token = token_urlsafe(24)
        self._issued.add(seats.hashed(token))
        return token

    def withdraw_issued(self) -> None:
        self._issued = set()

    def accepts(self, token: str) -> bool:
        return seats.hashed(token) in self._hashes | self._issued
