"""`muster world sector` and `world find`: the worlds on the map."""

from pathlib import Path

import click

from muster.app.game import Play
from muster.app.worlds import sectors
from muster.cli.options import (
    INPUT_FILE,
    command,
    command_group,
    encoding_option,
    json_option,
    text_of,
    words_argument,
)
from muster.cli.output import notice, table_or_json
from muster.cli.playing import campaign_if_any, game, pass_play, reported
from muster.rules.errors import MusterError
from muster.rules.spelling import same_name
from muster.worlds.sectors import SectorWorld

sector_option = click.option(
    "--sector",
    metavar="FILE|NAME",
    type=INPUT_FILE,
    help="A sector file, or one of the campaign's sectors. Default: all of those.",
)


@command_group('-c spinward.muster world sector add "Spinward Marches.tab"')
def sector() -> None:
    """Manage the campaign's Traveller Map sector files.

    `world find` and `world new` can then look up their worlds.
    """


@sector.subcommand('-c spinward.muster world sector add "Spinward Marches.tab"')
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=INPUT_FILE)
@encoding_option
@json_option
def add(files: tuple[str, ...], as_json: bool) -> None:
    """Add sector files to the campaign.

    Each is named after its file, and replaces any sector of the same name.
    """
    texts = {file: text_of(file, sectors.MAX_SECTOR_BYTES) for file in files}
    with reported(as_json) as play:
        for file, text in texts.items():
            sectors.keep_sector(play, text, file)


@sector.subcommand("-c spinward.muster world sector list", name="list")
@json_option
def list_sectors(as_json: bool) -> None:
    """List the campaign's sectors."""
    campaign = game().read()
    counts = {name: len(sectors.on_the_map(campaign, name)) for name in sorted(campaign.sectors)}
    if_empty = "The campaign has no sectors yet. Use `world sector add`."
    table_or_json({"name": "Sector", "worlds": "Worlds"}, counts.items(), as_json, if_empty)


@sector.subcommand('-c spinward.muster world sector remove "Spinward Marches"')
@words_argument("name")
@pass_play
def remove(play: Play, name: str) -> None:
    """Remove a sector. The worlds that were drafted from it stay."""
    sectors.remove_sector(play, name)


@command("-c spinward.muster world find aramis", "world find 1910 --sector s.tab")
@words_argument("words")
@sector_option
@encoding_option
@json_option
def find(words: str, sector: str | None, as_json: bool) -> None:
    """Find worlds on the map, by part of a name or by hex."""
    found = sectors.search(sector_worlds(sector)[0], words)
    columns = {"sector": "Sector", "hex": "Hex", "name": "Name", "uwp": "UWP"}
    rows = [(each.sector, each.hex, each.name, each.uwp.text) for each in found]
    table_or_json(columns, rows, as_json, f"No world matches '{words}'.")


def sector_worlds(named: str | None) -> tuple[list[SectorWorld], str | None]:
    """Return a sector's worlds, and its text if it came from a file and not the campaign."""
    if named != "-" and not (named and Path(named).exists()):
        campaign = campaign_if_any()
        if campaign and campaign.sectors:
            if named is None:
                return sectors.on_the_map(campaign), None
            if kept := same_name(named, campaign.sectors):
                return sectors.on_the_map(campaign, kept), None
    if named is None:
        raise MusterError("Give --sector FILE, or add one to a campaign with `world sector add`.")
    text, problems = text_of(named), list[str]()
    listed = sectors.worlds_in(text, named, problems)
    notice(*problems)
    return listed, text
