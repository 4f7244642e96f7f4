"""Options and help that several commands share."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from muster.packs.files import MAX_FILE_BYTES, read_file, read_text
from muster.rules.dice import parse_totals

F = TypeVar("F", bound=Callable[..., Any])


def examples(*lines: str) -> str:
    """An epilog for a command's help. click leaves a paragraph that starts with \\b unwrapped."""
    return f"\b\nExample{'s' * (len(lines) > 1)}:\n" + "\n".join(f"  muster {x}" for x in lines)


def options(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options as one decorator."""

    def decorate(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, an object a line.")
dice_option = click.option(
    "--dice",
    metavar="7,4",
    callback=lambda _context, _option, typed: parse_totals(typed or ""),
    help="Real dice: one total for each throw, in order.",
)
as_points_option = click.option(
    "--as-points",
    is_flag=True,
    help="Convert from the standard rules by reading levels as skill points (Pilot-6 is Pilot-3).",
)
output_options = options(
    click.option(
        "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="The file to write."
    ),
    click.option("--force", is_flag=True, help="Replace that file if it exists."),
)
file_argument = click.argument("file", type=click.Path(allow_dash=True, readable=False))


def text_of(file: str, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a FILE argument, where `-` is standard input."""
    if file == "-":
        return read_text(sys.stdin.buffer, "The input", limit)
    return read_file(Path(file), limit)
