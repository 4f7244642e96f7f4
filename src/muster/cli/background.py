"""Printing for a server, which must never wait for its terminal.

While text is selected in a Windows console, whoever prints to it is blocked. So a running server
leaves its messages, and those of its libraries, to a thread that does nothing else.
"""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from muster.cli.output import notice


class Printer(logging.Handler):
    def __init__(self, thread: ThreadPoolExecutor) -> None:
        super().__init__(logging.WARNING)
        self._thread = thread

    def later(self, printing: Callable[[], None]) -> None:
        self._thread.submit(printing)

    def notice(self, text: str) -> None:
        self._thread.submit(notice, text)

    def emit(self, record: logging.LogRecord) -> None:
        self.notice(f"{record.levelname}: {self.format(record)}")


@contextmanager
def background_printer() -> Iterator[Printer]:
    """Yield a printer that also takes log records. Leaving the block waits for it to finish."""
    with ThreadPoolExecutor(1) as thread:
        printer = Printer(thread)
        logging.getLogger().addHandler(printer)
        try:
            yield printer
        finally:
            logging.getLogger().removeHandler(printer)
