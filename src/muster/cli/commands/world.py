"""`muster world`: drafting, checking, describing, comparing and saving worlds."""

import re
from pathlib import Path

import click
import msgspec

from muster.app.game import Play
from muster.app.worlds import sectors, stored_worlds
from muster.app.worlds.world_editor import as_served
from muster.chargen.options import OPTIONS
from muster.cli.commands.paper import deliver, paper_option
from muster.cli.commands.sectors import find, sector, sector_option, sector_worlds
from muster.cli.commands.survey import compare
from muster.cli.options import (
    INPUT_FILE,
    command_group,
    completing_files,
    encoding_option,
    json_option,
    options,
    output_options,
    text_of,
)
from muster.cli.output import emit, notice, say, table, table_or_json, write_file
from muster.cli.playing import campaign_if_any, pass_play, reported
from muster.cli.unused_tables import before_adding_world
from muster.rules.controls import without_controls
from muster.rules.errors import MusterError
from muster.views.career.grids.reading import LEGEND
from muster.views.career.ways import ways_in_words
from muster.views.player.handout import handout, handout_text
from muster.worlds.drafting import UNNAMED, draft_world
from muster.worlds.loading import (
    MAX_WORLD_BYTES,
    check_world,
    inherited_careers,
    load_world,
    uwp_of,
    ways_served,
)
from muster.worlds.sectors import find_world
from muster.worlds.syntax import tidied
from muster.worlds.uwp import parse_uwp

world_argument = options(click.argument("named", metavar="FILE|NAME"), encoding_option)


@command_group(
    "world describe rugged",
    "world new Harrow --uwp C867741-8 -o harrow.toml",
    "world check harrow.toml",
)
def world() -> None:
    """Give a world its own secret careers.

    A world is a text file that you can edit. FILE|NAME is such a file, the name of one of the
    campaign's worlds, or one of the two that come with Muster: urban and rugged.
    """


@world.subcommand('world list "Spinward Marches.tab"', name="list")
@click.argument("sector", metavar="[SECTOR]", required=False, type=INPUT_FILE)
@encoding_option
@json_option
def list_worlds(sector: str | None, as_json: bool) -> None:
    """List the campaign's worlds, or those in a sector.

    SECTOR is a sector file, or the name of one of the campaign's sectors.
    """
    if sector is None:
        _list_own(as_json)
        return
    rows = [(each.hex, each.name, each.uwp.text) for each in sector_worlds(sector)[0]]
    table_or_json({"hex": "Hex", "name": "Name", "uwp": "UWP"}, rows, as_json, "It has no worlds.")


@world.subcommand(
    "world new Harrow --uwp C867741-8 -o harrow.toml",
    'world new Regina --sector "Spinward Marches.tab" -o regina.toml',
    "world new C867741-8",
)
@click.argument("name", required=False)
@click.option("--uwp", metavar="C867741-8", help="The world's profile, with ? for what is unknown.")
@sector_option
@click.option(
    "--add", "keep", is_flag=True, help="Add it to the campaign, along with any sector file."
)
@encoding_option
@output_options
def new(
    name: str | None,
    uwp: str | None,
    sector: str | None,
    keep: bool,
    output: Path | None,
    force: bool,
) -> None:
    """Draft a world file from a UWP, or from a world on the map.

    NAME is the new world's name if you give --uwp. Otherwise it is a name or hex to look up in a
    sector. The file is printed, unless you give -o or --add.
    """
    if keep and output:
        raise click.UsageError("Give --add or -o, not both. `world show` can write it later.")
    if typed := _typed(name, uwp, sector):
        text = draft_world(typed[0], parse_uwp(typed[1]))
        if not keep:
            return _write(text, output, force)
        with reported(False) as play:
            stored_worlds.add_world(play, text)
        return None
    listed, file = sector_worlds(sector)
    found = find_world(listed, name or "")
    if not keep:
        return _write(draft_world(found.called, found.uwp, found.title), output, force)
    with reported(False) as play:
        if sector and file and file not in play.campaign.sectors.values():
            sectors.keep_sector(play, file, sector)
            play.notices.clear()  # `sector_worlds` has already reported its unreadable rows.
        sectors.draft_from_the_map(play, found)
    return None


@world.subcommand("world check harrow.toml")
@world_argument
def check(named: str) -> None:
    """Check a world file for errors, and suggest fixes."""
    text = _text(named)
    book, inherited = check_world(text, named, asked=True), inherited_careers(text)
    standard = inherited.careers | inherited.on_request
    say(f"{named}: {book.world} is ready to play.")
    # A heading that was meant for a standard career shows up here as an added one.
    if added := [career.name for career in book.careers.values() if career.service not in standard]:
        say(f"Added careers: {', '.join(added)}")
    if opened := [service for service in inherited.on_request if service in book.careers]:
        say(f"Opened careers: {', '.join(opened)}")
    written = book.spellings.values()
    if closed := [each for each in standard if each in written and each not in book.careers]:
        say(f"Closed careers: {', '.join(closed)}")
    notice(*ways_in_words(ways_served(text)))


@world.subcommand("world describe urban", "world describe harrow.toml")
@world_argument
@json_option
def describe(named: str, as_json: bool) -> None:
    """Print the players' handout, with nothing secret in it."""
    public = handout(load_world(_text(named), source=named))
    if as_json:
        emit(msgspec.to_builtins(public))
    else:
        say(handout_text(public))


@world.subcommand("world show rugged -o mine.toml")
@world_argument
@output_options
def show(named: str, output: Path | None, force: bool) -> None:
    """Print a world's file, secrets included.

    Use it to start from a world that comes with Muster, or to edit the campaign's copy.
    """
    unchecked = named == "-" or Path(named).is_file()
    _write(text_of(named, MAX_WORLD_BYTES) if unchecked else _text(named), output, force)


@world.subcommand("-c spinward.muster world add harrow.toml")
@world_argument
@json_option
def add(named: str, as_json: bool) -> None:
    """Add a world to the campaign, or update the campaign's copy."""
    text = _text(named)
    check_world(text, named)
    before_adding_world(text)
    with reported(as_json) as play:
        stored_worlds.store_world(play, text)
        if play.campaign.rules.tables == "yearly":
            play.notices += ways_in_words(ways_served(text))


@world.subcommand("-c spinward.muster world rename Harrow Fell")
@click.argument("name")
@click.argument("to", metavar="NEW_NAME")
@pass_play
def rename(play: Play, name: str, to: str) -> None:
    """Rename one of the campaign's worlds.

    The name also changes in its descriptions and careers, and on its characters' sheets.
    """
    stored_worlds.rename_world(play, name, to)


@world.subcommand("-c spinward.muster world remove Harrow")
@click.argument("name")
@pass_play
def remove(play: Play, name: str) -> None:
    """Remove a world from the campaign. Its characters keep their histories."""
    stored_worlds.remove_world(play, name)


@world.subcommand("world tables --service belters", "world tables rugged --service army -o a.pdf")
@click.argument("world", metavar="[FILE|NAME]", required=False, shell_complete=completing_files)
@click.option("--service", required=True, metavar="NAME", help="The career.")
@click.option(
    "--tables",
    "rule",
    type=click.Choice(OPTIONS["tables"], case_sensitive=False),
    help="Which tables to show. Default: the campaign's, or broad.",
)
@output_options
@paper_option
@encoding_option
def tables(
    world: str | None, service: str, rule: str | None, output: Path | None, force: bool, paper: str
) -> None:
    """Print a career's full tables.

    Leave out the world for the standard career. With -o, the tables are written as a PDF.
    """
    campaign = campaign_if_any()
    text = stored_worlds.find_world(campaign, world, text_of) if world else None
    layout = as_served(text, service, rule or (campaign.rules.tables if campaign else "broad"))
    if output:
        from muster.views.paper.tables import career_tables  # Slow to import.

        deliver(career_tables(layout.title, layout.printed(), paper), output, force)
        return
    say(layout.title, bold=True)
    if world:
        say(LEGEND)
    for grid in layout.printed():
        if grid.topic:
            say(f"\n{grid.topic.upper()}", bold=True)
        say(f"\n{grid.title}".rstrip(), bold=True)
        table(grid.columns or ["", ""], grid.rows)


for each in (compare, find, sector):
    world.add_command(each)


def _list_own(as_json: bool) -> None:
    if not (campaign := campaign_if_any()):
        raise MusterError("Give a sector file, or a campaign with -c FILE.")
    if not campaign.worlds:
        notice("The campaign has no worlds yet. Use `world add`.")
    for name, text in campaign.worlds.items():
        uwp = uwp_of(text)
        if as_json:
            emit({"name": name, "hex": None, "uwp": uwp})
        else:
            say(f"{name}  {uwp or ''}".rstrip())


def _write(text: str, output: Path | None, force: bool) -> None:
    if output:
        write_file(output, text.encode(), force)
    else:
        # Not `say`, whose wrapping would break the comments.
        click.echo(without_controls(text), nl=False)


def _text(named: str) -> str:
    if named == "-":
        text = tidied(text_of(named, MAX_WORLD_BYTES))
        text = stored_worlds.with_own_skills(campaign_if_any(), text)
        check_world(text, named)
        return text
    return stored_worlds.find_world(campaign_if_any(), named, text_of)


def _typed(name: str | None, uwp: str | None, sector: str | None) -> tuple[str, str] | None:
    """Return the name and UWP that were given, or None if the world must be found on the map."""
    if uwp is not None and sector is not None:
        raise click.UsageError("Give --uwp or --sector, not both.")
    if uwp is not None:
        return name or UNNAMED, uwp
    if name and sector is not None:
        return None
    campaign = campaign_if_any() if name else None
    if name and campaign and campaign.sectors and not re.fullmatch(r"\S{7}-\S", name):
        return None
    if name and ("-" in name or "?" in name or any(map(str.isdigit, name))):
        return UNNAMED, name
    raise click.UsageError(
        "Say which world: `muster world new Harrow --uwp C867741-8`, or a name or hex with "
        "--sector FILE."
    )
