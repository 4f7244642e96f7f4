"""The campaign named by `-c`, and reporting what a command did to it.

The campaign's layers are imported late, since `muster task` must start quickly without one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from muster.cli.options import json_option
from muster.cli.output import emit, notice, say
from muster.rules.dice import RealDice
from muster.rules.errors import MusterError

if TYPE_CHECKING:
    from muster.app.game import Game, Play
    from muster.campaign.happenings import Happening
    from muster.campaign.state import Campaign
    from muster.views.campaign.browsing import Told


def campaign_path() -> Path | None:
    path: Path | None = click.get_current_context().obj
    return path


def required_path() -> Path:
    if not (path := campaign_path()):
        words = click.get_current_context().command_path.removeprefix("muster ")
        raise MusterError(f"This needs a campaign: muster -c FILE {words}, or set MUSTER_CAMPAIGN.")
    return path


def in_campaign(**options: object) -> bool:
    """Return whether there is a campaign. If there is none, refuse any of these options."""
    if not campaign_path() and (given := [name for name, value in options.items() if value]):
        flag = given[0].replace("_", "-")
        raise MusterError(f"--{flag} needs a campaign. Put -c FILE before the command.")
    return bool(campaign_path())


def game() -> "Game":
    from muster.app.game import Game

    return Game(required_path(), "terminal")


def campaign_if_any() -> "Campaign | None":
    return game().read() if campaign_path() else None


@contextmanager
def playing(dice: Sequence[int] = (), wait: bool = False) -> Iterator["Play"]:
    """Run one command on the campaign. Its warnings are printed only after it is saved."""
    context = click.get_current_context()
    with game().command(context.command_path.removeprefix("muster "), dice) as play:
        if wait:
            play.due_throws.players = {member.id for member in play.campaign.party}
        yield play
        ignore_ctrl_c()

    # Last of all, so that a warning is not scrolled away by the result that it is about.
    @context.call_on_close
    def print_notices() -> None:
        notice(*play.notices)
        mention_unused(play.dice)


def ignore_ctrl_c() -> None:
    """Ignore Ctrl-C until the command ends, so that what is saved is never reported as aborted."""
    import signal

    with suppress(ValueError):  # Only the main thread hears Ctrl-C, or may refuse to.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGINT, before))


@contextmanager
def reported(as_json: bool, dice: Sequence[int] = (), wait: bool = False) -> Iterator["Play"]:
    """Run one command, and then print the lines that it added to the chronicle."""
    with playing(dice, wait) as play:
        yield play
    report(play.happenings, as_json)


def pass_play(command: Callable[..., None]) -> Callable[..., None]:
    """Run a click command inside `reported`, with the `Play` as its first argument.

    This adds --json. It also takes the values of --dice and --wait, if the command has them.
    """

    @json_option
    @wraps(command)
    def run(as_json: bool, dice: Sequence[int] = (), wait: bool = False, **values: Any) -> None:
        with reported(as_json, dice, wait) as play:
            command(play, **values)

    return run


def report(happenings: Iterable["Happening"], as_json: bool) -> None:
    from muster.views.campaign.browsing import told
    from muster.views.campaign.chronicle import line_for

    print_lines(told(happenings, line_for), as_json)


def print_lines(lines: Iterable["Told"], as_json: bool) -> None:
    from muster.views.campaign.chronicle import happening_record

    for happening, line in lines:
        if as_json:
            emit(happening_record(happening, line))
            continue
        margin, level = " " * (len(line.date) + 2), line.kind == "level"
        text = line.text.replace("\n", f"\n{margin}")
        say(f"{line.date}  {text}", bold=level, colour="green" if level else None)
        if line.detail:
            say(f"{margin}  {line.detail}")


def mention_unused(dice: RealDice) -> None:
    if dice.unused:
        notice(f"These dice were not needed: {', '.join(map(str, dice.unused))}.")
