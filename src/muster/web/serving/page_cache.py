"""Each player's home page as it was last drawn, which their stream and their browser both want."""

import threading
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from muster.app.drafts import Drafts
from muster.app.seats.links import Seat


class _Page(NamedTuple):
    html: str
    version: object
    # The drafts that were read to draw it, each with its number of changes until then.
    drafts: dict[str, int]


class PageCache:
    """For a page that depends only on the seat, the `stamp`, and whichever drafts it reads."""

    def __init__(self, stamp: Callable[[], object], draft_changes: Counter[str]) -> None:
        self._stamp = stamp
        self._draft_changes = draft_changes
        self._pages: dict[int, _Page] = {}
        # Python runs one thread at a time, and is slower when several must keep taking turns.
        self._drawing = threading.Lock()

    def page(self, seat: Seat, drafts: Drafts, draw: Callable[[Seat], str]) -> str:
        """Return the seat's page. If it is out of date, call `draw`, which may read `drafts`."""
        version = (self._stamp(), seat)
        if html := self._cached(seat, version):
            return html
        with self._drawing:
            if not (html := self._cached(seat, version)):
                before = self._draft_changes.copy()
                drafts.keys_read.clear()
                html = draw(seat)
                read = {key: before[key] for key in drafts.keys_read}
                self._pages[seat.id] = _Page(html, version, read)
        return html

    def depends_on_drafts(self, seat: Seat) -> bool:
        """Whether the seat's page was last drawn from a draft, as the card for an attack is."""
        return seat.id in self._pages and bool(self._pages[seat.id].drafts)

    def _cached(self, seat: Seat, version: object) -> str | None:
        page = self._pages.get(seat.id)
        if not page or page.version != version:
            return None
        unchanged = all(self._draft_changes[key] == count for key, count in page.drafts.items())
        return page.html if unchanged else None
