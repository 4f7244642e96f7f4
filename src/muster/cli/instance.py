"""One `muster open` for each folder of campaigns. A second start leads to the first.

A running Muster is found by its lock and never by its port, where any program could be listening.
It leaves its private link in a file that only this user can read. The link and the lock are kept
in Muster's local folder, where no sync program will copy them.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256

from filelock import FileLock, Timeout

from muster.app.files.campaign_folder import CampaignFolders, local_folder
from muster.rules.errors import MusterError

_TIMEOUT_SECONDS = 30


class InstanceLock:
    def __init__(self, folders: CampaignFolders) -> None:
        self._folders = folders
        folder = local_folder() / "Running"
        folder.mkdir(0o700, parents=True, exist_ok=True)
        name = sha256(bytes(folders.folder.resolve())).hexdigest()[:16]
        self.link_file = folder / f"{name}.link"
        self._lock = FileLock(folder / f"{name}.lock", timeout=0, mode=0o600)

    @contextmanager
    def claimed(self) -> Iterator[str | None]:
        """Yield the link to a Muster that is already running, or None with the lock held."""
        deadline = time.monotonic() + _TIMEOUT_SECONDS
        while not self._claim():
            if link := self._link():
                yield link
                return
            if time.monotonic() > deadline:
                raise MusterError("Muster is already running but not answering. Stop it first.")
            time.sleep(0.1)  # It is starting, or stopping.
        try:
            self.withdraw()  # A Muster that was killed leaves its link behind.
            self._remove_old_files()
            yield None
        finally:
            self.withdraw()
            self._lock.release()

    def announce(self, link: str) -> None:
        """Leave the link for a second start. Windows could not replace the file while open."""
        with suppress(OSError):  # Only a second start would miss it.
            self.link_file.touch(0o600)
            self.link_file.write_text(f"{link}\n", encoding="utf-8")

    def withdraw(self) -> None:
        with suppress(OSError):
            os.truncate(self.link_file, 0)

    def _remove_old_files(self) -> None:
        """Remove the page and lock that 0.2.0 kept among the campaigns, unless it is running."""
        page, lock = self._folders.copies / ".open.html", self._folders.copies / ".lock"
        with suppress(OSError):  # A lock that is held raises Timeout, which is an OSError.
            if page.exists() or lock.exists():
                with FileLock(lock, timeout=0, mode=0o600):
                    page.unlink(missing_ok=True)
                lock.unlink(missing_ok=True)

    def _claim(self) -> bool:
        with suppress(Timeout):
            return bool(self._lock.acquire())
        return False

    def _link(self) -> str | None:
        with suppress(OSError):
            text = self.link_file.read_text(encoding="utf-8")
            if text.endswith("\n"):  # Otherwise it is still being written.
                return text.strip()
        return None
