"""`group`: NPCs who come and go together."""

from collections.abc import Sequence

import click

from muster.app.fights import animal_lines
from muster.app.game import Play
from muster.app.party import people
from muster.app.play import animals as herds
from muster.cli.options import listing_group, words_argument
from muster.cli.output import emit, notice, say, table
from muster.cli.playing import game, pass_play
from muster.views.campaign.health import fitness, fitness_record


@listing_group("-c spinward.muster group", '-c spinward.muster group bring "Dock gang"')
def group(as_json: bool) -> None:
    """List the groups of NPCs, or manage one.

    You can bring a whole group to the Table in your browser, and clear it away again.
    """
    campaign = game().read()
    groups, present = campaign.groups, {member.id for member in campaign.at_table}
    if loose := [member for member in campaign.at_table if not member.group]:
        groups[""] = loose
    if not groups:
        notice("There are no groups yet. Use `group add`, or `add FILE --group NAME`.")
    for name, members in groups.items():
        if as_json:
            records = [
                {"name": m.name, "role": m.role or None, "at_table": m.id in present}
                | fitness_record(m, campaign.armoury)
                for m in members
            ]
            emit({"group": name or None, "members": records})
            continue
        say(name or "In no group", bold=True)
        told = (
            (m, fitness(m, campaign.armoury), "at the Table" * (m.id in present)) for m in members
        )
        table([""] * 5, ((f"  {m.name}", m.role, f.summary, f.kit, at) for m, f, at in told))


@group.subcommand('-c spinward.muster group add "Dock gang" Nox=boss Orr')
@click.argument("name", metavar="GROUP")
@click.argument("npcs", nargs=-1, required=True, metavar="NPC[=ROLE]...")
@pass_play
def add(play: Play, name: str, npcs: Sequence[str]) -> None:
    """Put NPCs in a new or existing group.

    An NPC is in one group at most, and may have a role in it, like Nox=boss.
    """
    for who, given, role in (each.partition("=") for each in npcs):
        people.put_in_group(play, play.campaign.find(who), name, role if given else None)


@group.subcommand("-c spinward.muster group remove Orr")
@click.argument("names", nargs=-1, required=True, metavar="GROUP|NPC...")
@pass_play
def remove(play: Play, names: Sequence[str]) -> None:
    """Take NPCs out of their group, or break up a whole group.

    They stay in the campaign.
    """
    for member in people.npcs_named(play.campaign, names):
        people.put_in_group(play, member, "")


@group.subcommand('-c spinward.muster group bring "Dock gang"')
@click.argument("names", nargs=-1, required=True, metavar="GROUP|NPC...")
@pass_play
def bring(play: Play, names: Sequence[str]) -> None:
    """Bring NPCs to your Table in the browser.

    Players do not see an NPC until it openly acts or is attacked.
    """
    people.bring(play, people.npcs_named(play.campaign, names))


@group.subcommand(f'-c spinward.muster group animals "{animal_lines.EXAMPLE}"')
@words_argument("line")
@pass_play
def animals(play: Play, line: str) -> None:
    """Bring animals to the Table, from a line of an encounter table.

    LINE gives the number, name, weight, hits, armour, wounds, weapon and codes, in that order. The
    number, the weight and the codes may be left out.
    """
    herds.bring(play, animal_lines.read_line(line))


@group.subcommand('-c spinward.muster group clear "Dock gang" --retire')
@click.argument("names", nargs=-1, metavar="[GROUP|NPC]...")
@click.option("--retire", is_flag=True, help="Also retire them from play.")
@pass_play
def clear(play: Play, names: Sequence[str], retire: bool) -> None:
    """Clear NPCs or animals from the Table and the players' sight.

    With no names, it clears them all.
    """
    people.clear(play, people.to_clear(play.campaign, names) if names else None, retire)
