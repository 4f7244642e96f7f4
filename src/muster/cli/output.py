"""Writing to the terminal. Results go to standard output, and everything else to standard error."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import click
import msgspec

from muster.rules.errors import MusterError

# Users' text must not be able to move the cursor or retitle the window.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "", *, bold: bool = False, colour: str | None = None) -> None:
    click.secho(_fitted(text), bold=bold or None, fg=colour, reset=bool(bold or colour))


def notice(text: str) -> None:
    click.echo(_CONTROLS.sub("", text), err=True)


def emit(record: Mapping[str, object]) -> None:
    """One line of `--json`."""
    click.echo(msgspec.json.encode(record).decode())


def width() -> int:
    return shutil.get_terminal_size().columns


def _fitted(text: str) -> str:
    """In a terminal, break long lines between words. A pipe gets each line whole."""
    text = _CONTROLS.sub("", text)
    if not sys.stdout.isatty():
        return text
    return "\n".join(
        textwrap.fill(
            line,
            width(),
            subsequent_indent=" " * (len(line) - len(line.lstrip()) + 2),
            break_on_hyphens=False,
            break_long_words=False,
        )
        for line in text.split("\n")
    )


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console  # Slow to import, and `task` never needs it.
    from rich.table import Column, Table
    from rich.text import Text

    def cell(value: object) -> Text:
        return Text(_CONTROLS.sub("", str(value)))

    columns = (Column(cell(heading), overflow="fold") for heading in headings)
    grid = Table(*columns, box=None, pad_edge=False, show_header=any(headings))
    for row in rows:
        grid.add_row(*map(cell, row))
    console = Console(width=width() if sys.stdout.isatty() else 1000)
    with console.capture() as captured:
        console.print(grid)
    for line in captured.get().splitlines():
        click.echo(line.rstrip())


def bar(share: float, room: int = 30) -> str:
    """A bar for a share from 0 to 1, shortened on a narrow terminal."""
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    return block * round(share * min(room, max(width() // 4, 5)))


def write_file(path: Path, content: bytes, overwrite: bool) -> None:
    try:
        with path.open("wb" if overwrite else "xb") as file:
            file.write(content)
    except FileExistsError:
        raise MusterError(f"{path} already exists. Add --force to replace it.") from None
    notice(f"Wrote {path}.")
