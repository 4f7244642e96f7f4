"""Polling the campaign file once on behalf of all the open pages."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from typing import Generic, TypeVar

from muster.web.serving.threads import in_thread

T = TypeVar("T")

# The terminal writes to the file without telling the server. A browser's change is seen at once.
POLL_SECONDS = 0.5


class Watcher(Generic[T]):
    """Polls a stamp while anyone is listening. Use it only from the event loop's thread."""

    def __init__(self, stamp: Callable[[], T]) -> None:
        self._stamp = stamp
        self._latest: T | None = None
        self._listeners: set[asyncio.Event] = set()
        self._nudged = asyncio.Event()
        self._polling: asyncio.Task[None] | None = None

    def nudge(self) -> None:
        """Poll now, without waiting for the interval."""
        self._nudged.set()

    async def changes(self) -> AsyncGenerator[T]:
        """Yield the stamp at once, and at each change. A slow listener gets only the latest."""
        changed = asyncio.Event()
        self._listeners.add(changed)
        if not self._polling or self._polling.done():
            self._latest = None
            self._polling = asyncio.create_task(self._poll())
        elif self._latest is not None:
            changed.set()
        try:
            while True:
                await changed.wait()
                changed.clear()
                assert self._latest is not None
                yield self._latest
        finally:
            self._listeners.remove(changed)

    async def _poll(self) -> None:
        while self._listeners:
            self._nudged.clear()
            if (stamp := await in_thread(self._stamp)) != self._latest:
                self._latest = stamp
                for changed in self._listeners:
                    changed.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._nudged.wait()
