"""What `roll`, `crew` and `survey` share: their rules, their world and their seed."""

import secrets
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import click
from msgspec import Struct

from muster.analysis.search import MAX_TERMS
from muster.app.party.orders import Progress
from muster.app.worlds.stored_worlds import find_world
from muster.campaign.state import Campaign
from muster.chargen.model import TABLES, CareerBook
from muster.chargen.options import HouseRules, with_options
from muster.cli.options import (
    WholeNumber,
    completing,
    completing_files,
    encoding_option,
    json_option,
    options,
    text_of,
)
from muster.cli.output import notice, width
from muster.cli.playing import campaign_if_any
from muster.views.career.ways import against_the_rules
from muster.worlds.loading import career_book, ways_served

career_options = options(
    click.option(
        "--service",
        shell_complete=completing(lambda: career_book(HouseRules(careers="all"), None).careers),
        metavar="NAME",
        help="Navy, Marines, Army, Scouts, Merchants, Other, a career of Supplement 4 (like "
        "Belters), or one of the world's own.",
    ),
    click.option(
        "--terms",
        type=WholeNumber(0, MAX_TERMS),
        help=f"How many terms to serve, from 0 to {MAX_TERMS}.",
    ),
    click.option(
        "--seed",
        type=WholeNumber(0),
        default=lambda: secrets.randbelow(10**9),
        help="Repeat an earlier result, by giving its seed and the same options.",
    ),
    json_option,
)
branch_options = options(
    click.option(
        "--branch", metavar="NAME", help="The branch of service, like Infantry or Flight."
    ),
    click.option(
        "--favour",
        "--favor",
        type=click.Choice(TABLES, case_sensitive=False),
        help="Choose this skill table whenever it is allowed.",
    ),
)
world_option = options(
    click.option(
        "--world",
        metavar="FILE|NAME",
        shell_complete=completing_files,
        help="Use the careers of this world: a world file, or a world's name.",
    ),
    encoding_option,
)
_DRAW_EVERY = 1000


class CareerSetup(Struct, frozen=True):
    rules: HouseRules
    world_text: str | None
    book: CareerBook
    campaign: Campaign | None


def load_careers(world: str | None, rule_choices: Mapping[str, str | None]) -> CareerSetup:
    """Load the world's careers, under the campaign's rules as changed by the options."""
    campaign = campaign_if_any()
    rules = with_options(campaign.rules if campaign else HouseRules(), rule_choices)
    text = find_world(campaign, world, text_of) if world else None
    book = career_book(rules, text, world or "")
    if text and (said := against_the_rules(ways_served(text, rules.tables), rules.tables)):
        notice(said)
    return CareerSetup(rules, text, book, campaign)


@contextmanager
def progress_line(label: str, total: int) -> Iterator[Progress]:
    """Yield a function that draws a progress bar, only in a terminal. Drawing 0 erases it."""
    drawn = last = 0

    def draw(done: int) -> None:
        nonlocal drawn, last
        if not 0 < done - last < _DRAW_EVERY and (done or drawn) and sys.stderr.isatty():
            last = done
            line = f"{label} [{'#' * (15 * done // total):-<15}] {done:,}" if done else ""
            # A line that wrapped could not be drawn over.
            line = line[: width() - 1]
            click.echo(f"{line:{drawn}}\r", nl=False, err=True)
            drawn = len(line)

    try:
        yield draw
    finally:
        draw(0)
