"""Options and help that several commands share."""

import re
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec import Struct

from muster.chargen.options import CAREER_RULES, DEFAULTS, OPTIONS, RANGES
from muster.cli.output import notice
from muster.cli.repeats import NoRepeats
from muster.files.reading import MAX_FILE_BYTES, read_file, read_text
from muster.rules.dice import parse_totals
from muster.rules.errors import MusterError
from muster.views.wording.options import WORDING

F = TypeVar("F", bound=Callable[..., Any])


def command(*examples: str, **settings: Any) -> Callable[[Callable[..., None]], click.Command]:
    """Make a click command whose help ends with these examples."""
    return click.command(cls=NoRepeats, epilog=_epilog(examples), **settings)


def campaign_command(*examples: str, **settings: Any) -> Callable[..., click.Command]:
    """Make a command that needs a campaign. Each of its examples is shown with one."""
    return command(*(f"-c spinward.muster {line}" for line in examples), **settings)


class Group(NoRepeats, click.Group):
    def subcommand(self, *examples: str, **settings: Any) -> Callable[..., click.Command]:
        return self.command(cls=NoRepeats, epilog=_epilog(examples), **settings)


def command_group(*examples: str, **settings: Any) -> Callable[[Callable[..., None]], Group]:
    return click.group(cls=Group, epilog=_epilog(examples), **settings)


def listing_group(*examples: str) -> Callable[[Callable[[bool], None]], Group]:
    """Make a group whose own function prints a list, and runs only if no subcommand is given."""

    def decorate(print_list: Callable[[bool], None]) -> Group:
        @wraps(print_list)
        def run(as_json: bool) -> None:
            if not (subcommand := click.get_current_context().invoked_subcommand):
                print_list(as_json)
            elif as_json:
                raise MusterError(f"Put --json after `{subcommand}`.")

        return command_group(*examples, invoke_without_command=True)(json_option(run))

    return decorate


def _epilog(examples: tuple[str, ...]) -> str:
    """Format the examples of a help page. click does not wrap a paragraph that starts with \\b."""
    heading = "Examples:" if len(examples) > 1 else "Example:"
    return "\n".join(["\b", heading, *(f"  muster {line}" for line in examples)])


def gather(**kinds: type[Struct]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Pass options in structs: `order=Order` takes those that are named like Order's fields."""

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        @wraps(function)
        def run(**values: Any) -> None:
            for name, kind in kinds.items():
                fields = values.keys() & kind.__struct_fields__
                values[name] = kind(**{field: values.pop(field) for field in fields})
            function(**values)

        return run

    return decorate


def options(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Combine several options into one decorator."""

    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def words_argument(name: str, required: bool = True) -> Callable[[F], F]:
    """Make an argument that takes all the remaining words as one text, so it needs no quotes."""
    return click.argument(
        name,
        nargs=-1,
        required=required,
        metavar=name.upper() if required else f"[{name.upper()}]",
        callback=lambda _context, _argument, words: " ".join(words),
    )


class WholeNumber(click.types.IntParamType):
    """A number within limits. click.IntRange would show them to the user as `1<=x<=30`."""

    name = "n"

    def __init__(self, low: int, high: int | None = None) -> None:
        self.low, self.high = low, high

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        number: int = click.INT.convert(value, param, ctx)
        if number < self.low or (self.high is not None and number > self.high):
            upper = "upward" if self.high is None else f"to {self.high:,}"
            self.fail(f"Give a number from {self.low:,} {upper}.", param, ctx)
        return number


def completing(names: Callable[[], Iterable[str]]) -> Callable[..., list[str]]:
    """Offer names to a shell in a spelling that needs no quotes, like `ships-boat`."""

    def complete(_context: click.Context, _option: click.Parameter, typed: str) -> list[str]:
        plain = (re.sub(r"\W+", "-", name.lower().replace("'", "")) for name in names())
        return [name for name in plain if name.startswith(typed.lower())]

    return complete


# For a value that may be a file, but need not be.
completing_files = click.Path().shell_complete

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, one object per line."
)
dice_option = click.option(
    "--dice",
    metavar="7,4",
    callback=lambda _context, _option, typed: parse_totals(typed or ""),
    help="Use real dice: one total for each roll, in order, before any DM.",
)
wait_option = click.option(
    "--wait",
    is_flag=True,
    help="Leave the party's improvement rolls for the players, or for `throw`.",
)
yes_option = click.option("-y", "--yes", is_flag=True, help="Go ahead without asking.")
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)
output_options = options(
    click.option("-o", "--output", type=OUTPUT_FILE, help="The file to write."),
    click.option("--force", is_flag=True, help="Replace that file if it exists."),
)
# This is not passed to the command. Whatever reads a file asks `chosen_encoding` for it.
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    expose_value=False,
    callback=lambda context, _option, name: context.meta.update(encoding=name),
    help="The encoding of a file that is not Unicode, like cp1250 or shift-jis.",
)
INPUT_FILE = click.Path(allow_dash=True, readable=False)
file_argument = options(click.argument("file", type=INPUT_FILE), encoding_option)


def chosen_encoding() -> str:
    return click.get_current_context().meta.get("encoding") or ""


def text_of(file: str | Path, limit: int = MAX_FILE_BYTES) -> str:
    """Return the text of a FILE argument, where `-` is standard input."""
    encoding = chosen_encoding()
    hint = "Use --encoding, like cp1250 (Polish), cp1251 (Russian) or shift-jis (Japanese)."

    def tell(text: str) -> None:
        notice(f"{text} {hint}")

    try:
        if file == "-":
            return read_text(sys.stdin.buffer, "The input", limit, encoding, tell)
        return read_file(Path(file), limit, encoding, tell)
    except MusterError as error:
        if error.field == "encoding":
            raise MusterError(f"{error} {hint}", error.field) from None
        raise


who_option = click.option(
    "--who",
    required=True,
    metavar="NAME",
    help="The character. Any part of the name will do, if it fits only one.",
)
# These settings keep click from taking -500, or the -1 of `2D -1`, for an option.
NEGATIVE_NUMBERS = {"ignore_unknown_options": True}


def _rule_option(name: str) -> Callable[[Any], Any]:
    flag, wording = f"--{name.replace('_', '-')}", WORDING[name]
    default = f"Default: {DEFAULTS[name]}."
    if name in RANGES:
        low, high = RANGES[name]
        text = f"{wording.label}, from {low} to {high}. {wording.source} {default}"
        return click.option(flag, metavar="N", help=text)
    meanings = {each: wording.value(each) for each in OPTIONS[name]}
    *others, last = (
        text if text.endswith(key) else f"{text} ({key})" for key, text in meanings.items()
    )
    values = f"{', '.join(others)} or {last}"
    text = f"{wording.sentence.format(now='', value=values)}. {default}"
    return click.option(flag, type=click.Choice(OPTIONS[name], case_sensitive=False), help=text)


rule_options = options(*map(_rule_option, CAREER_RULES))
every_rule_option = options(*map(_rule_option, WORDING))
