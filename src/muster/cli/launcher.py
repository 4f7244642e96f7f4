"""The packaged program. With arguments it is the `muster` command, and with none it opens Muster.

Whoever double-clicks it may have no terminal. So warnings and errors are also kept in a log, and
a failure to start or to open a browser is shown in a window. The log never has standard output,
which holds the link.
"""

import io
import multiprocessing
import os
import sys
import traceback
from contextlib import redirect_stderr, suppress
from datetime import datetime
from pathlib import Path
from typing import TextIO

import click

from muster.cli import main as command_line
from muster.cli.output import notice

# Someone who double-clicks cannot give --port. The same few are tried in turn at every start,
# because players' links hold the port.
PORTS = range(1105, 1200, 10)
_LONGEST_LOG_BYTES = 1_000_000


def main() -> None:
    multiprocessing.freeze_support()  # A packaged program starts its workers by running itself.
    _hide_own_libraries()
    if sys.argv[1:] or "_MUSTER_COMPLETE" in os.environ:
        command_line.main()
    else:
        command_line.prepare_streams()
        sys.exit(open_with_log())


def _hide_own_libraries() -> None:
    """Take PyInstaller's libraries off Linux's library path, where they could break a browser."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # A worker then sets the path afresh.


def open_with_log() -> int:
    """Run `muster open`, and return the exit status."""
    from muster.app.files.campaign_folder import local_folder
    from muster.cli.alerts import alert

    log = _Log(local_folder() / "Muster.log", sys.stderr)
    with redirect_stderr(log):
        try:
            log.note("Muster was started.")
            _check_program_folder()
            words = ["open", "--alerts", "--port", str(_free_port())]
            command_line.muster(words, "muster", standalone_mode=False)
        except click.Abort:  # Ctrl-C, before the server had started.
            return 1
        except click.ClickException as error:
            reason = error.format_message()
            notice(f"Error: {reason}")
        except Exception as error:
            reason = f"There was an unexpected error: {error!r}"
            traceback.print_exc()
        else:
            log.note("It ended normally.")
            return 0
    alert("Muster cannot run", f"{reason}\n\nIts log is {log.path}" if log.kept else reason)
    return 1


def _check_program_folder() -> None:
    """Refuse to run from the backups' folder, where unzipping in Documents puts the program."""
    from muster.app.files.campaign_folder import documents_folder

    if Path(sys.executable).resolve().parent == documents_folder().resolve():
        raise click.ClickException(
            f"The program is in {documents_folder()}, where Muster keeps the backups of your "
            "campaigns. Upgrading the program would delete them. Unzip it somewhere else, "
            "such as your Desktop, and start it from there."
        )


def _free_port() -> int:
    from muster.web.serving.server import check_free

    for port in PORTS:
        with suppress(OSError):
            check_free(port)
            return port
    return 0


class _Log(io.TextIOBase):
    """Standard error, with a copy in a file. If either cannot be written, the game goes on."""

    encoding = "utf-8"

    def __init__(self, path: Path, terminal: TextIO) -> None:
        self.path, self.kept, self._terminal = path, False, terminal
        self._at_line_start = True
        with suppress(OSError):
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            if path.stat().st_size > _LONGEST_LOG_BYTES:
                path.replace(path.with_suffix(".old.log"))

    def note(self, text: str) -> None:
        """Add a line to the file alone."""
        self._append(f"{text}\n")

    def write(self, text: str) -> int:
        self._append(text)
        with suppress(OSError):
            self._terminal.write(text)
            self._terminal.flush()
        return len(text)

    def _append(self, text: str) -> None:
        # It is opened each time, because a second start of Muster writes to it too.
        with suppress(OSError), self.path.open("a", encoding="utf-8", errors="replace") as file:
            if text and self._at_line_start:
                file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}  ")
            file.write(text)
            self.kept = True
        if text:
            self._at_line_start = text.endswith("\n")
