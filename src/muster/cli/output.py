"""Writing to the terminal. Results go to standard output, and everything else to standard error."""

import re
import shutil
import sys
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import click
import msgspec

from muster.files.writing import whole_file
from muster.rules.controls import escaped_controls, without_controls
from muster.rules.errors import MusterError

# Stands for a space at which a line may not break. Unicode reserves it for such use.
_GLUE = "\ufdd0"
# How a campaign file begins. Not even --force may replace years of play with a sheet.
_DATABASE = b"SQLite format 3"
STANDARD_OUTPUT = Path("-")


def say(text: str = "", *, bold: bool = False, colour: str | None = None) -> None:
    click.secho(_fitted(text, sys.stdout), bold=bold or None, fg=colour, reset=bool(bold or colour))


def say_sheets(text: str) -> None:
    """Print stat lines, breaking only between items so that `Vacc Suit-1` stays in one piece."""
    glued = re.sub(r"(?<=[^\s,;]) (?=\S)", _GLUE, text)
    click.echo(_fitted(glued, sys.stdout).replace(_GLUE, " "))


def notice(*texts: str) -> None:
    """Print each text on standard error."""
    for text in texts:
        click.echo(_fitted(text, sys.stderr), err=True)


def emit(record: Mapping[str, object]) -> None:
    """Print one line of `--json`."""
    try:
        line = msgspec.json.encode(record)
    except UnicodeEncodeError:  # An argument held bytes that are not text. `say` shows ? as well.
        import json

        line = json.dumps(msgspec.to_builtins(record), ensure_ascii=False).encode(errors="replace")
    click.echo(escaped_controls(line.decode()))


def width() -> int:
    return shutil.get_terminal_size().columns


def line_room() -> int:
    """Return the longest that a line of results may be. Only a terminal limits it."""
    return width() if sys.stdout.isatty() else 1000


def _fitted(text: str, stream: TextIO) -> str:
    """In a terminal, break long lines between words, except for a command that is to be copied.

    A pipe gets each line whole.
    """
    text = without_controls(text)
    if not stream.isatty():
        return text
    return "\n".join(
        line
        if line.startswith("  muster -c ")
        else textwrap.fill(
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
        return Text(without_controls(str(value)))

    columns = (Column(cell(heading), overflow="fold") for heading in headings)
    grid = Table(*columns, box=None, pad_edge=False, show_header=any(headings))
    for row in rows:
        grid.add_row(*map(cell, row))
    console = Console(width=line_room())
    with console.capture() as captured:
        console.print(grid)
    for line in captured.get().splitlines():
        click.echo(line.rstrip())


def table_or_json(
    columns: Mapping[str, str], rows: Collection[Sequence[object]], as_json: bool, if_empty: str
) -> None:
    """Print a list. `columns` maps each JSON key to its heading in the table."""
    if not rows:
        notice(if_empty)
    elif as_json:
        for row in rows:
            emit(dict(zip(columns, row, strict=True)))
    else:
        table(list(columns.values()), rows)


def bar(share: float, room: int = 30) -> str:
    """Return a bar for a share from 0 to 1, shortened on a narrow terminal."""
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    return block * round(share * min(room, line_room() // 2))


def write_file(path: Path, content: bytes, overwrite: bool) -> None:
    if path == STANDARD_OUTPUT:
        click.echo(content, nl=False)
        return
    if path.is_file():
        with path.open("rb") as old:
            if old.read(len(_DATABASE)) == _DATABASE:
                raise MusterError(f"{path} is a campaign or other database. Use another name.")
    # A printer or a pipe must not be replaced.
    if overwrite and path.exists() and not path.is_file():
        path.write_bytes(content)
    else:
        with unless_taken(path), whole_file(path, replace=overwrite) as draft:
            draft.write_bytes(content)
    notice(f"Wrote {path}.")


@contextmanager
def unless_taken(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise MusterError(f"{path} already exists. Add --force to replace it.") from None
