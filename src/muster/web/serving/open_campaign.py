"""The campaign that is being served, and the state that all requests to it share."""

from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from muster.app.files.auto_backup import AutoBackup
from muster.app.game import Game
from muster.app.search_index import SearchIndex
from muster.rules.errors import MusterError
from muster.web.serving.idempotency import ResponseCache
from muster.web.serving.network import Network
from muster.web.serving.page_cache import PageCache
from muster.web.serving.watcher import Watcher


class Stamp(NamedTuple):
    """Compared with an earlier one, it tells whether a page may have changed."""

    campaign: object
    draft_changes: int


class OpenCampaign:
    """The campaign being served. `notify` is given each new warning about its file or backups."""

    def __init__(
        self,
        game: Game,
        network: Network | None = None,
        notify: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.game = game
        game.origin, game.keep_waiting = "browser", self.check_open
        self.network = network or Network()
        # The referee's pages send this back, so that none can act on a campaign opened since.
        self.id = sha256(bytes(game.path.absolute())).hexdigest()[:16]
        self.closing = False
        self.answers = ResponseCache()
        # How many times each draft has been changed, by its key.
        self._draft_changes: Counter[str] = Counter()
        self.home_pages = PageCache(self._campaign_stamp, self._draft_changes)
        # By reader: whether it is the referee, and the id of a player's character.
        self.search_indexes: dict[tuple[bool, str | None], SearchIndex] = {}
        self.auto_backup = AutoBackup(game, notify)
        game.checked_regularly = True
        # The messages of the last restore, for the page that follows it.
        self.restored: list[str] = []
        # The backup last uploaded, until the referee confirms it: its name and bytes, by a token.
        self.uploaded: dict[str, tuple[str, bytes]] = {}
        self.watcher = Watcher(lambda: Stamp(self._campaign_stamp(), self._draft_changes.total()))

    def _campaign_stamp(self) -> object:
        """Return a value that changes with all that pages depend on, apart from the drafts."""
        return self.closing, self.auto_backup.warning, self.network.addresses, self.game.stamp()

    def note_draft_change(self, key: str) -> None:
        self._draft_changes[key] += 1

    def check_open(self) -> None:
        """Raise if the campaign is being closed. Slow work calls this repeatedly."""
        if self.closing:
            raise MusterError(
                "Muster is being stopped, or is opening another campaign. Nothing was changed."
            )
