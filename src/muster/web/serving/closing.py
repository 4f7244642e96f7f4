"""Stopping cleanly when the terminal's window is closed, so that a last backup is made."""

import signal
import sys
import time
from collections.abc import Callable
from types import FrameType

Stop = Callable[[int, FrameType | None], None]

# Windows' numbers for closing the console, logging off and shutting down.
_CONSOLE_ENDINGS = (2, 5, 6)
# Windows holds only the address of a handler, so Python must not collect it.
_console_handlers: list[object] = []


def stop_when_closed(stop: Stop) -> None:
    """Call `stop` where the system would have ended the process at once.

    This lasts until the process ends, because a closing terminal may signal more than once, and
    the last backup is made after the server has stopped.
    """
    for name in ("SIGHUP", "SIGTERM", "SIGBREAK"):
        # Each system lacks one of these, and `nohup` asks for SIGHUP to be ignored.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
    if sys.platform == "win32":
        import ctypes

        as_handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)
        _console_handlers.append(as_handler(lambda event: on_console_event(event, stop)))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)


def on_console_event(event: int, stop: Stop) -> bool:
    """Handle a Windows console event, in a thread of its own. False leaves it to Python."""
    if event not in _CONSOLE_ENDINGS:
        return False
    stop(signal.SIGTERM, None)
    # Windows ends the process when this returns, or after five seconds. Until then the main thread
    # can make its backup, and exit by itself.
    time.sleep(30)
    return True
