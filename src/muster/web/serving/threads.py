"""Keeping slow or blocking work off the event loop."""

from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

T = TypeVar("T")


async def in_thread(work: Callable[[], T]) -> T:
    """Run `work` in a thread at once. A shared pool could fill with writes awaiting a lock."""
    return await to_thread.run_sync(work, limiter=CapacityLimiter(1))
