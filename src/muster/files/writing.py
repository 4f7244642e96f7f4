"""Every file that Muster writes appears whole or not at all."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PATIENCE_SECONDS = 3


@contextmanager
def whole_file(path: Path, *, replace: bool) -> Iterator[Path]:
    """Yield a temporary path to write, which is renamed to `path` only if the block succeeds.

    Without `replace`, a name that is taken raises FileExistsError, even if another process has only
    just taken it. The draft does not exist yet, and must be closed when the block ends.
    """
    place = Path(os.path.realpath(path))  # A symbolic link stays one.
    draft = place.with_name(f".{place.name[:50]}.{os.urandom(4).hex()}")
    try:
        yield draft
        with draft.open("r+b") as written:
            _sync(written.fileno())  # Or a power cut could leave the new name on an empty file.
        if replace:
            with suppress(OSError):  # There may be no old file, and memory sticks have no modes.
                shutil.copymode(place, draft)
            replace_patiently(draft, place)
        else:
            _claim(draft, place)
        _sync_folder(place.parent)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_patiently(draft: Path, place: Path) -> None:
    """Replace a file, retrying on Windows, which refuses while another program is reading it."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while sys.platform == "win32" and time.monotonic() < deadline:
        with suppress(PermissionError):
            draft.replace(place)
            return
        time.sleep(0.02)
    draft.replace(place)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync goes no further than the drive's own cache.
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:  # Network shares cannot do it, and need only the fsync.
            if error.errno in (errno.EIO, errno.ENOSPC):
                raise


def _claim(draft: Path, place: Path) -> None:
    """Take the name only if it is free. A hard link tests and takes it in one step."""
    try:
        os.link(draft, place)
    except OSError:  # Memory sticks have no links. If the name is taken, this fails as well.
        place.touch(exist_ok=False)
        draft.replace(place)


def _sync_folder(folder: Path) -> None:
    """Put the new name on the disk. Windows cannot open a folder, and does not need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
