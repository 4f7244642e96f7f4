"""Backups that nobody has to remember."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from muster.app.files.rollbacks import RollbackMonitor, RolledBack, advice
from muster.app.game import Game, StoreError
from muster.app.seats.recovery_tokens import RecoveryTokens
from muster.rules.errors import MusterError
from muster.store import backups, dated

CHECK_EVERY_SECONDS = 60
COPY_EVERY_SECONDS = 600
# A file that could not be read may be restored from a terminal at any moment.
RECHECK_SECONDS = 3


class AutoBackup:
    """While it is entered, it checks one campaign for damage, and makes backups of it.

    `warning` is what the referee must be told, if anything. `notify` is given each new one.
    """

    def __init__(self, game: Game, notify: Callable[[str], None] = lambda _: None) -> None:
        self.game = game
        self.notify = notify
        self.warning: str | None = None
        self.recovery_tokens = RecoveryTokens(game)
        self._rollback_monitor = RollbackMonitor(game, self.check)
        self._advice: str | None = None
        self._readable = True
        self._checking = threading.Lock()
        self._copied: object = None
        self._copy_due = 0.0
        self._set_aside: list[Path] = []
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._rollback_monitor.start()
        self.check()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        self._rollback_monitor.stop()
        self.check(at_once=True)

    def _run(self) -> None:
        while not self._stopping.wait(CHECK_EVERY_SECONDS if self._readable else RECHECK_SECONDS):
            self.check()

    def check(self, at_once: bool = False) -> None:
        """Check the campaign, and copy it if it has changed and a copy is due."""
        with self._checking:
            was = self.warning
            with suppress(MusterError):  # A wait for the lock may be called off.
                self.warning = self._check(at_once)
            if self.warning and self.warning != was:
                with suppress(OSError):  # The terminal's window may have been closed.
                    self.notify(self._advice or self.warning)

    def _check(self, at_once: bool) -> str | None:
        self._advice = None
        try:
            self.recovery_tokens.refresh()
            fingerprint = backups.fingerprint(self.game.path, self.game.keep_waiting)
            self.game.read()  # A file that has been rolled back must not push out any copy.
            self.game.compare_again()
        except (StoreError, OSError) as error:
            if isinstance(error, RolledBack):
                self._advice = advice(error)
            self._readable = False
            self.game.forget()  # Or pages would go on showing what it had read before the damage.
            return f"The campaign file {_fault(error)}."
        self._readable = True
        self.recovery_tokens.withdraw_issued()
        try:
            copies = dated.dated_copies(self.game.path)
            set_aside = [copy.path for copy in copies if copy.occasion != "automatic"]
            # After a restore, the play that was abandoned must not pass for the latest copy.
            if set_aside != self._set_aside:
                self._set_aside, self._copied, self._copy_due = set_aside, None, 0.0
            if at_once or time.monotonic() >= self._copy_due:
                self._copy_if_changed(fingerprint, copies)
        except (StoreError, OSError) as error:
            return f"The latest play has no backup, because the backup file {_fault(error)}."
        return None

    def _copy_if_changed(self, fingerprint: object, copies: list[dated.DatedCopy]) -> None:
        copies = [copy for copy in copies if copy.occasion != "damaged"]
        if copies and fingerprint == self._copied:
            return
        with suppress(StoreError):  # A backup that has since been damaged does not count.
            if copies and fingerprint == backups.fingerprint(copies[0].path):
                return
        backups.write_dated(self.game.path, self.game.read())
        self._copied, self._copy_due = fingerprint, time.monotonic() + COPY_EVERY_SECONDS


def _fault(error: StoreError | OSError) -> str:
    return (
        error.fault
        if isinstance(error, StoreError)
        else f"could not be read or written: {error.strerror}"
    )
