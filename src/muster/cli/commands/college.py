"""`college`: defining colleges and attending them."""

import click
from msgspec import structs

from muster.app.game import Play
from muster.app.growth import colleges
from muster.cli.options import command_group, json_option, who_option, words_argument
from muster.cli.output import emit, notice, say
from muster.cli.playing import game, pass_play
from muster.rules.improvement import COLLEGE_DAYS
from muster.typed import read_cash
from muster.views.campaign.chronicle import college_text

_DEFINE = (
    '-c spinward.muster college define "Port Academy" --tuition 8000 --subjects "Pilot, Navigation"'
)
_ENROL = "-c spinward.muster college enrol Port navigation --who Hotjets --terms 2"


@command_group(_DEFINE, _ENROL)
def college() -> None:
    """Define colleges, and send characters to them.

    Each term at college earns an improvement roll.
    """


@college.subcommand(_DEFINE)
@click.argument("name")
@click.option("--tuition", metavar="CREDITS", help="The price of one term.")
@click.option(
    "--subjects", metavar="SKILLS", help="The skills that it offers, separated by commas."
)
@click.option(
    "--days",
    type=int,
    metavar="N",
    help=f"The days in a term. Default for a new college: {COLLEGE_DAYS}.",
)
@click.option(
    "--teaches/--sham",
    default=None,
    help="A sham gives no roll. Players find out when a term ends.",
)
@pass_play
def define(
    play: Play,
    name: str,
    tuition: str | None,
    subjects: str | None,
    days: int | None,
    teaches: bool | None,
) -> None:
    """Add a college, or change one.

    A new college needs --tuition and --subjects. For an existing one, whatever you leave out stays
    as it was.
    """
    price = None if tuition is None else read_cash(tuition)
    colleges.define(play, name, price, days, subjects, teaches)


@college.subcommand(_ENROL)
@click.argument("name")
@words_argument("subject")
@who_option
@click.option(
    "--terms",
    type=int,
    default=1,
    metavar="N",
    help="How many terms to stay. Each is paid for as it starts.",
)
@pass_play
def enrol(play: Play, name: str, subject: str, who: str, terms: int) -> None:
    """Pay the tuition, and start a term.

    NAME is the college and SUBJECT is the skill. Home study and ship's posts pause meanwhile.
    """
    colleges.enrol(play, play.campaign.find_active(who), name, subject, terms)


@college.subcommand("-c spinward.muster college leave --who Hotjets")
@who_option
@pass_play
def leave(play: Play, who: str) -> None:
    """Leave college in the middle of a term.

    A character who enrols again goes on with that term, without paying again.
    """
    colleges.leave(play, play.campaign.find(who))


@college.subcommand('-c spinward.muster college remove "Port Academy"')
@click.argument("name")
@pass_play
def remove(play: Play, name: str) -> None:
    """Remove a college that nobody attends."""
    colleges.remove(play, name)


@college.subcommand("-c spinward.muster college list", name="list")
@json_option
def list_(as_json: bool) -> None:
    """List the colleges, and say which are shams."""
    defined = game().read().colleges.values()
    if not defined:
        notice("There are no colleges yet. Use `college define`.")
    for each in defined:
        if as_json:
            emit(structs.asdict(each))
        else:
            say(college_text(each))
