"""`read`, and the options for reading characters that `add` and `sheet` share with it."""

import click

from muster.cli.options import command, file_argument, json_option, options, text_of
from muster.cli.output import emit, notice, say_sheets
from muster.standard.skills import standard_skills
from muster.typed import Reading, read_characters
from muster.views.formats.exports import as_csv, as_markdown, as_text
from muster.views.formats.records import character_record

conversion_options = options(
    click.option(
        "--as-points",
        is_flag=True,
        help="Convert from the standard rules, by reading levels as skill points. Pilot-6 becomes "
        "Pilot-3.",
    ),
    click.option(
        "--keep",
        metavar="SKILL",
        multiple=True,
        help="With --as-points: a skill that keeps its level. May be repeated.",
    ),
)


def check_keep(keep: tuple[str, ...], as_points: bool) -> None:
    if keep and not as_points:
        raise click.UsageError("--keep needs --as-points. Without it, every skill keeps its level.")


@command("read party.txt", "read party.csv --format markdown")
@file_argument
@conversion_options
@json_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "markdown", "csv"], case_sensitive=False),
    help="How to print them. Default: text.",
)
@click.option("--referee", is_flag=True, help="Include your secret notes.")
def read(
    file: str,
    as_points: bool,
    keep: tuple[str, ...],
    as_json: bool,
    form: str | None,
    referee: bool,
) -> None:
    """Read typed characters or a CSV roster, and print them tidily.

    FILE is a text, Markdown or CSV file, or - for standard input. Nothing is saved. To put them in
    a campaign, use `add`.
    """
    if as_json and form:
        raise click.UsageError("Give --json or --format, not both.")
    check_keep(keep, as_points)
    reading = reading_of(file, referee, as_points, keep)
    characters, referee_notes = reading.characters, reading.referee_notes
    if as_json:
        for character, notes in zip(characters, referee_notes, strict=True):
            emit(character_record(character) | ({"referee_notes": notes} if referee else {}))
    elif form == "csv":
        # As bytes, or Windows would double the line ends.
        click.echo(as_csv(characters, referee_notes).encode("utf-8-sig"), nl=False)
    else:
        write = as_markdown if form == "markdown" else as_text
        say_sheets(write(characters, referee_notes).rstrip("\n"))


def reading_of(
    file: str, referee: bool, as_points: bool = False, keep: tuple[str, ...] = ()
) -> Reading:
    """Read a file of characters and print its warnings. Secret notes are only for the referee."""
    reading = read_characters(text_of(file), standard_skills(), as_points, keep)
    notice(*reading.notices)
    if not referee:
        if reading.held_back:
            notice(f"{reading.held_back} Add --referee to see and keep them.")
        reading.referee_notes = [""] * len(reading.characters)
    return reading
