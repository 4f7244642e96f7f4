"""`open`, `serve` and `demo`: the commands that start the server."""

import gc
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

import click

from muster.app.demo import make_demo
from muster.app.files import backups
from muster.app.files.rollbacks import RolledBack
from muster.app.game import Game
from muster.app.seats import addresses, links
from muster.app.seats.recovery_tokens import RecoveryTokens
from muster.cli.options import (
    campaign_command,
    command,
    options,
)
from muster.cli.output import notice, say
from muster.cli.playing import campaign_path, game
from muster.rules.errors import MusterError

if TYPE_CHECKING:
    from muster.cli.instance import InstanceLock
    from muster.web.serving.public_address import PublicAddress
    from muster.web.serving.switcher import CampaignSwitcher

_IS_OPEN = "is open. Your screen is at this private link:"
_server_options = options(
    click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=1105,
        show_default=True,
        help="0 picks a free one.",
    ),
    click.option("--lan", is_flag=True, help="Let phones on this network in. It is plain HTTP."),
    click.option(
        "--public-url",
        metavar="URL",
        help="Let remote players in at this address of your HTTPS proxy or tunnel.",
    ),
    click.option(
        "--public-port",
        type=click.IntRange(0, 65535),
        help="The port on this computer that the proxy forwards to.  [default: 1106]",
    ),
)
_open_option = click.option(
    "--open", "open_browser", is_flag=True, help="Open your screen in a browser."
)


class _Sockets(TypedDict):
    """The values of `_server_options`."""

    port: int
    lan: bool
    public_url: str | None
    public_port: int | None


def _public_address(sockets: _Sockets) -> "PublicAddress | None":
    from muster.web.serving.public_address import DEFAULT_PORT, PublicAddress

    url, port = sockets["public_url"], sockets["public_port"]
    if url is None and port is not None:
        raise MusterError("--public-port needs --public-url, such as https://table.example")
    return None if url is None else PublicAddress(url, DEFAULT_PORT if port is None else port)


@command("open", "open --lan", "open --public-url https://table.example", name="open")
@click.option(
    "--folder",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="MUSTER_FOLDER",
    show_envvar=True,
    help="Where your campaigns are kept.  [default: a folder that is not synchronised]",
)
@_server_options
@click.option("--open/--no-open", "open_browser", default=True, help="Open a browser, or do not.")
# The packaged program gives this when it is double-clicked, since it may then have no terminal.
@click.option("--alerts", is_flag=True, hidden=True)
def open_home(
    folder: Path | None, open_browser: bool, alerts: bool, **sockets: Unpack[_Sockets]
) -> None:
    """Start Muster in a browser, with your last campaign and a list of the others.

    The first time, it opens a demonstration. If it is running already, that one is opened.
    """
    # Only the commands that serve need the web's packages.
    from muster.app.files.campaign_folder import CampaignFolders
    from muster.cli.instance import InstanceLock
    from muster.web.serving.switcher import CampaignSwitcher

    if path := campaign_path():
        notice(f"`open` uses its own list of campaigns. To open {path}, use `muster serve`.")
    folders = CampaignFolders(folder)
    show = partial(_open_browser, alerts=alerts) if open_browser else None
    instance = InstanceLock(folders)
    with instance.claimed() as running:
        if running:
            say("Muster is running already. Your screen is at this private link:")
            click.echo(f"  {running}")
            if _public_address(sockets) or sockets["lan"]:
                notice("Those options were ignored. To let players in, use the Players page.")
            if show:
                show(running)
            return
        switcher = CampaignSwitcher(folders)
        _run_site(Game(switcher.first), sockets, show, switcher, instance)


@campaign_command("serve --open", "serve --lan")
@_server_options
@_open_option
def serve(open_browser: bool, **sockets: Unpack[_Sockets]) -> None:
    """Open the campaign in a browser: a screen for you, and sheets for players' phones."""
    _serve(game(), sockets, open_browser)


@command("demo --open")
@_server_options
@_open_option
def demo(open_browser: bool, **sockets: Unpack[_Sockets]) -> None:
    """Serve a demonstration campaign, with a party in mid-adventure.

    It is made in demo.muster, or the file named by -c, unless that is already there.
    """
    path = campaign_path() or Path("demo.muster")
    if not path.exists():
        make_demo(path)
        say(f"Made the demonstration campaign in {path}. Delete that file to start it afresh.")
    say("For a campaign of your own, stop this and run `muster open`.")
    _serve(Game(path), sockets, open_browser)


def _serve(game: Game, sockets: _Sockets, open_browser: bool) -> None:
    try:
        game.read()
    except backups.UNREADABLE:
        if not backups.can_be_restored(game.path):
            raise
    _run_site(game, sockets, _open_browser if open_browser else None)


def _run_site(
    game: Game,
    sockets: _Sockets,
    show: Callable[[str], None] | None,
    switcher: "CampaignSwitcher | None" = None,
    instance: "InstanceLock | None" = None,
) -> None:
    """Serve a campaign until Muster is stopped. Only `open` has a switcher and an instance."""
    from muster.cli.background import background_printer
    from muster.web.serving.open_campaign import OpenCampaign
    from muster.web.serving.server import listen, run
    from muster.web.serving.single_use import SingleUseTokens
    from muster.web.site import backing_up, make_site

    # Each command copies thousands of small objects, which are freed without the collector's help.
    gc.set_threshold(50_000)
    lan, public = sockets["lan"], _public_address(sockets)
    with ExitStack() as stack:
        printer = stack.enter_context(background_printer())
        listener = listen(sockets["port"])
        stack.enter_context(listener.socket)
        open_campaign = OpenCampaign(game, listener.network, printer.notice)
        site = stack.enter_context(backing_up(make_site(open_campaign, switcher)))
        if switcher:
            heading, path = f"Muster {_IS_OPEN}", f"/join/{switcher.token}"
        else:
            heading, path = _heading_and_link(game, open_campaign.auto_backup.recovery_tokens)
        link = listener.local_address + path
        site.state.single_use = SingleUseTokens(path)

        def greet() -> None:
            say(heading)
            click.echo(f"  {link}")
            _say_who_can_join(lan, public)
            say("Press Ctrl-C to stop. Everything is saved as it happens.")
            if switcher:
                say(f"New campaigns are kept in {switcher.folders.folder}")
            copies = switcher.folders.copies if switcher else backups.folder_of(game.path)
            say(f"Backups are kept in {copies}")

        def ready() -> None:
            if instance:
                instance.announce(link)
            if public:
                addresses.remember_public(public.url, public.port)
            printer.later(greet)
            if show:  # Some browsers do not return until they are closed.
                threading.Thread(target=show, args=[link], daemon=True).start()

        run(site, listener, lan, public, ready)
        if instance:  # A second start must not be sent here while the last backup is made.
            instance.withdraw()


def _say_who_can_join(lan: bool, public: "PublicAddress | None") -> None:
    if public:
        say(f"Remote players can join at {public.url}")
        say(f"Your proxy or tunnel must forward that to http://127.0.0.1:{public.port}")
    if lan:
        notice(
            "Phones on this network can now join. The traffic is plain HTTP, which others "
            "on the network could read, so use a network that you trust."
        )
    elif not public:
        say("Only this computer can reach it. The Players page, or --lan, lets phones in.")


def _open_browser(link: str, alerts: bool = False) -> None:
    from muster.cli.alerts import alert
    from muster.web.serving.single_use import single_use_address

    if webbrowser.open(single_use_address(link)):
        return
    notice("No browser could be opened. Use the link that Muster prints in a terminal.")
    if alerts:
        alert(
            "Muster could not open a browser",
            "Muster is running, but needs a web browser to show its pages. Choose a default "
            "browser in your computer's settings, and then start Muster again.",
        )


def _heading_and_link(game: Game, tokens: RecoveryTokens) -> tuple[str, str]:
    try:
        game.read()  # A damaged file that is also read-only must be reported as damaged.
        with game.command("serve") as play:
            return f"{play.campaign.name} {_IS_OPEN}", links.server_link(play)
    except RolledBack:
        heading = "Play is paused until you choose whether to go on with this file, at this link:"
    except backups.UNREADABLE:
        heading = "Nobody can play until you restore a backup, which you can do at this link:"
    return heading, f"/join/{tokens.issue()}"
