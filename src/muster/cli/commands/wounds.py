"""`wound`, `heal`, `place` and `equip`."""

from collections.abc import Sequence

import click

from muster.app.fights import kits, wounds
from muster.app.game import Play
from muster.app.party import people
from muster.app.play import animals
from muster.cli.attack_options import armour_option, weapon_options
from muster.cli.options import campaign_command, dice_option, json_option, words_argument
from muster.cli.playing import pass_play, reported
from muster.rules.dice import one_total
from muster.rules.errors import MusterError
from muster.rules.wounds import Scores


@campaign_command('wound Teller str=3 end=2 --note "a fall"')
@click.argument("name")
@click.argument("points", nargs=-1, required=True, metavar="CHARACTERISTIC=POINTS...")
@click.option("--note", default="", help="The cause. Anyone who can see the wound sees this.")
@pass_play
def wound(play: Play, name: str, points: Sequence[str], note: str) -> None:
    """Wound someone without an attack, as for a fall.

    The points come off Str, Dex or End, and affect DMs at once. For an animal, give the hits
    instead, like hits=5.
    """
    if animal := play.campaign.animal_named(name):
        animals.wound(play, animal, _hits(points), note)
    else:
        wounds.wound(play, play.campaign.find_active(name), _points(points), note)


@campaign_command("heal Teller --by Lazlo", "heal Teller --days 0", "heal Teller end=2")
@click.argument("name")
@click.argument("points", nargs=-1, metavar="[CHARACTERISTIC=POINTS]...")
@click.option("--by", metavar="NAME", help="The medic, who must have enough skill.")
@click.option(
    "--days", metavar="N", help="Set the days that healing takes. 0 heals any wound at once."
)
@dice_option
@json_option
def heal(
    name: str,
    points: Sequence[str],
    by: str | None,
    days: str | None,
    dice: list[int],
    as_json: bool,
) -> None:
    """Treat someone's wounds, or give back some points.

    Minor wounds heal at once. A serious wound begins 5D days of treatment, which pass with
    `advance`. Points, like end=2, are given back at once.
    """
    if points and (by or days or dice):
        raise MusterError("Points are given back at once, so they take no --by, --days or --dice.")
    with reported(as_json) as play:
        if animal := play.campaign.animal_named(name):
            if by or days or dice:
                raise MusterError("An animal heals at once, so it takes no --by, --days or --dice.")
            animals.heal(play, animal, _hits(points) if points else "")
            return
        member = play.campaign.find(name)
        if points:
            wounds.restore(play, member, _points(points))
        else:
            medic = people.someone_active(play.campaign, by, play.notices) if by else None
            wounds.heal(play, member, medic, days, one_total(dice))


@campaign_command("place Teller end end dex")
@click.argument("name")
@words_argument("characteristics")
@pass_play
def place(play: Play, name: str, characteristics: str) -> None:
    """Move the dice of someone's latest wound to other characteristics.

    Name Str, Dex or End for each die in order, or one for them all. `str+end` puts a die on Str,
    and the rest of it on End once Str is at 0.
    """
    wounds.place(play, play.campaign.find(name), characteristics)


@campaign_command(
    "equip Teller --weapon smg --armour cloth",
    'equip --group "Dock gang" --weapon club --armour jack',
)
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--group", metavar="NAME", help="Equip everyone in this group of NPCs.")
@weapon_options
@armour_option("The armour, like cloth, cloth+reflec or none.")
@pass_play
def equip(play: Play, names: Sequence[str], group: str | None, **kit: str | None) -> None:
    """Set the weapon in someone's hand, or the armour that they wear.

    Attacks then use these unless you name others.
    """
    if not (names or group) or (kit["weapon"], kit["armour"]) == (None, None):
        raise MusterError("Name someone or a --group, and give a --weapon or --armour.")
    members = [play.campaign.find(name) for name in names]
    for member in members + (people.group_of(play.campaign, group) if group else []):
        kits.equip(play, member, fresh=True, **kit)


def _hits(typed: Sequence[str]) -> str:
    if len(typed) != 1 or not typed[0].lower().startswith("hits="):
        raise MusterError("An animal has only hits. Give them like hits=5.")
    return typed[0].partition("=")[2]


def _points(typed: Sequence[str]) -> Scores:
    if bare := [each for each in typed if "=" not in each]:
        raise MusterError(
            f"'{bare[0]}' is not like str=3. Put quotes around a name that has a space."
        )
    return wounds.parse_points((each.partition("=")[::2]) for each in typed)
