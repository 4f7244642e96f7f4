"""`link`: making, listing and revoking the links that players and referees sign in with."""

import click

from muster.app.seats import links
from muster.app.worlds.stored_worlds import find_world, use_world
from muster.cli.options import (
    campaign_command,
    encoding_option,
    json_option,
    text_of,
)
from muster.cli.output import emit, notice, say, table
from muster.cli.playing import game, playing
from muster.cli.unused_tables import before_using_world
from muster.rules.errors import MusterError


@campaign_command("link Hotjets", "link --invite Sam --world rugged", "link --revoke 3")
@click.argument("name", nargs=-1)
@click.option("--referee", is_flag=True, help="A link to your own screen.")
@click.option("--invite", metavar="PLAYER", help="A link for a player who will make a character.")
@click.option("--world", metavar="FILE", help="With --invite: the world to make it on.")
@click.option("--list", "listing", is_flag=True, help="List the links, by number.")
@click.option("--revoke", type=int, metavar="N", help="Revoke a link, and sign its browsers out.")
@click.option("--renew", type=int, metavar="N", help="Replace a link with a new one.")
@encoding_option
@json_option
def link(
    name: tuple[str, ...],
    referee: bool,
    invite: str | None,
    world: str | None,
    listing: bool,
    revoke: int | None,
    renew: int | None,
    as_json: bool,
) -> None:
    """Print the path of a private sign-in link, to put after the server's address."""
    asked = [name, referee, invite, listing, revoke is not None, renew is not None]
    if sum(map(bool, asked)) != 1 or (world and not invite):
        raise MusterError(
            "Give one of: NAME, --referee, --invite (with any --world), --list, --revoke, --renew."
        )
    if listing:
        _list_links(as_json)
        return
    if world:
        world = _add_world(world)
    with playing() as play:
        if revoke is not None:
            links.revoke(play, revoke)
            return
        if renew is not None:
            path = links.renew(play, renew)
        elif invite:
            path = links.invite(play, invite, world)
        elif referee:
            path = links.referee_link(play)
        else:
            path = links.character_link(play, play.campaign.find(" ".join(name)))
    if as_json:
        emit({"path": path})
    else:
        say(path)


def _add_world(world: str) -> str:
    """Add the world in a command of its own, so that `undo` does not seem to undo the link."""
    before_using_world(tables := find_world(game().read(), world, text_of))
    with game().command("world add") as play:
        name = use_world(play, tables)
    for text in play.notices:
        notice(f"{text} The invitation is to the campaign's copy.")
    return name


def _list_links(as_json: bool) -> None:
    every = links.every_seat(game())
    rows = [
        (s.id, s.label, "referee" if s.referee else "player", "open" if s.open else "revoked")
        for s in every
    ]
    headings = ["Number", "For", "Role", "State"]
    if not as_json:
        table(headings, rows)
        return
    for row in rows:
        emit(dict(zip(map(str.lower, headings), row, strict=True)))
