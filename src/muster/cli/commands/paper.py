"""`sheet`, `card` and `handout`: PDFs and other files."""

import sys
from pathlib import Path

import click

from muster.app.game import ruleset_of
from muster.app.party.people import group_of
from muster.app.worlds.stored_worlds import find_world
from muster.cli.commands.read import reading_of
from muster.cli.options import command, completing_files, encoding_option, output_options, text_of
from muster.cli.output import STANDARD_OUTPUT, notice, write_file
from muster.cli.playing import campaign_if_any, game, in_campaign
from muster.rules.errors import MusterError
from muster.standard.skills import standard_ruleset
from muster.views.character_files import FORMATS, Subject, export_characters, subject_of
from muster.views.paper.card import referee_card
from muster.views.paper.pages import PAPERS, Printed
from muster.views.paper.sheet import Particulars
from muster.views.paper.world import world_handout
from muster.views.player.handout import handout as public_part
from muster.views.player.sheet import public_ruleset
from muster.worlds.loading import load_world

paper_option = click.option(
    "--paper",
    type=click.Choice(PAPERS, case_sensitive=False),
    default="a4",
    envvar="MUSTER_PAPER",
    show_default=True,
    show_envvar=True,
    help="The size of a PDF's pages.",
)


@command(
    "sheet party.txt -o party.pdf --paper letter",
    "-c spinward.muster sheet Hotjets --format twodsix -o hotjets.json",
    "-c spinward.muster sheet --npcs --format roster -o npcs.pdf",
)
@click.argument("names", nargs=-1, metavar="[NAME|FILE]...", shell_complete=completing_files)
@click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="Default: whatever the name given to -o ends in, or else text.",
)
@output_options
@paper_option
@click.option("--npcs", is_flag=True, help="Write all the campaign's NPCs instead of the party.")
@click.option("--group", metavar="NAME", help="Write this group of NPCs instead of the party.")
@click.option(
    "--referee", is_flag=True, help="Include your secret notes, and a secret world's assignments."
)
@encoding_option
def sheet(
    names: tuple[str, ...],
    format: str | None,
    output: Path | None,
    force: bool,
    paper: str,
    npcs: bool,
    group: str | None,
    referee: bool,
) -> None:
    """Write character sheets as PDF, text, Markdown, CSV or a Foundry VTT actor.

    In a campaign, name the characters, or nobody for the whole party. Without a campaign, give
    files of typed characters, or - for standard input.

    A roster is a PDF with many characters on a page. Twodsix is the system for Foundry VTT. A sheet
    has only what its player may see, unless you add --referee.
    """
    if names and (npcs or group):
        raise MusterError("Give either names, or --npcs for all the NPCs, or --group for a group.")
    if in_campaign(npcs=npcs, group=group):
        campaign = game().read()
        everyone = campaign.npcs if npcs else campaign.party
        everyone = group_of(campaign, group) if group else everyone
        members = [campaign.find(name) for name in names] or everyone
        subjects = [subject_of(campaign, member, referee) for member in members]
        ruleset, title = ruleset_of(campaign), members[0].group if group else campaign.name
    elif names:
        ruleset, title, subjects = standard_ruleset(), "Roster", []
        for file in names:
            reading = reading_of(file, referee)
            for character, notes in zip(reading.characters, reading.referee_notes, strict=True):
                subjects.append(Subject(character, Particulars(referee_notes=notes)))
    else:
        raise MusterError("Give a file of characters, or a campaign with -c FILE.")
    printed = export_characters(subjects, format or _format_of(output), ruleset, paper, title)
    deliver(printed, output, force)


def _format_of(output: Path | None) -> str:
    ending = output.suffix.lower() if output else ""
    for format, (own, _) in FORMATS.items():
        if (ending or ".txt") == f".{own}":
            return format
    raise MusterError(
        f"Muster writes no {ending} files. End the name in .pdf, .txt, .md, .csv or .json, "
        "or give --format."
    )


@command("card -o card.pdf --paper letter")
@output_options
@paper_option
def card(output: Path | None, force: bool, paper: str) -> None:
    """Write the referee's card, a one-page PDF of the house rules and the odds."""
    campaign = campaign_if_any()
    # The card lies on the table, so it shows no secret skill.
    ruleset = public_ruleset(campaign) if campaign else standard_ruleset()
    deliver(referee_card(ruleset, paper), output, force)


@command("handout rugged -o torvane.pdf")
@click.argument("world", metavar="FILE|NAME", shell_complete=completing_files)
@output_options
@paper_option
@encoding_option
def handout(world: str, output: Path | None, force: bool, paper: str) -> None:
    """Write a world's handout for the players, as a PDF with nothing secret in it.

    Give a world file, or a world's name.
    """
    book = load_world(find_world(campaign_if_any(), world, text_of), source=world)
    deliver(world_handout(public_part(book), paper), output, force)


def deliver(printed: Printed, output: Path | None, force: bool) -> None:
    if output and output != STANDARD_OUTPUT:
        write_file(output, printed.content, force)
    elif printed.content.startswith(b"%PDF") and sys.stdout.isatty():
        raise MusterError("Say where to write the PDF, like -o sheet.pdf.")
    else:
        click.echo(printed.content, nl=False)
    if printed.undrawable:
        notice(
            "The font has only Latin, Greek and Cyrillic, so a replacement mark is printed for "
            f"each of these: {printed.undrawable}"
        )
