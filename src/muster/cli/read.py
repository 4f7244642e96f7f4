"""`muster read`."""

import click

from muster.cli.options import as_points_option, examples, file_argument, json_option, text_of
from muster.cli.output import emit, notice, say_sheets
from muster.packs.skills import standard_skills
from muster.packs.typed import read_characters
from muster.views.exports import as_csv, as_markdown, as_text
from muster.views.records import character_record


@click.command(epilog=examples("read party.txt", "read party.txt --format csv > party.csv"))
@file_argument
@as_points_option
@json_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "markdown", "csv"], case_sensitive=False),
    help="The form in which to print them.  [default: text]",
)
def read(file: str, as_points: bool, as_json: bool, form: str | None) -> None:
    """Read typed characters or a spreadsheet's roster, and print them tidied.

    FILE is a text, Markdown or CSV file, or - for standard input.
    """
    if as_json and form:
        raise click.UsageError("Give --json or --format, not both.")
    reading = read_characters(text_of(file), standard_skills(), as_points)
    for text in reading.notices:
        notice(text)
    if as_json:
        for character in reading.characters:
            emit(character_record(character))
    elif form == "csv":
        # As bytes, or Windows would double the line ends.
        click.echo(as_csv(reading.characters).encode("utf-8-sig"), nl=False)
    else:
        say_sheets(
            (as_markdown if form == "markdown" else as_text)(reading.characters).rstrip("\n")
        )
