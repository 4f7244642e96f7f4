"""The options that describe an attack."""

from collections.abc import Callable

import click

from muster.cli.options import F, completing, options
from muster.cli.rolls import dm_option, rarity_option
from muster.rules.circumstances import CIRCUMSTANCES
from muster.rules.weapons import RANGES
from muster.standard.weapons import standard_armoury

_weapons = completing(lambda: standard_armoury().weapons)

weapon_options = options(
    click.option(
        "--weapon", shell_complete=_weapons, metavar="NAME", help="The weapon, like rifle or claws."
    ),
    click.option(
        "--wounds",
        metavar="4D",
        help="Its wound dice. A weapon that is not in the tables needs this.",
    ),
    click.option("--skill", metavar="SKILL", help="The skill, if it is not the weapon's own."),
)


def armour_option(help: str) -> Callable[[F], F]:
    return click.option(
        "--armour",
        "--armor",
        metavar="NAME",
        multiple=True,
        callback=lambda _context, _option, layers: "+".join(layers) if layers else None,
        shell_complete=completing(lambda: standard_armoury().armours),
        help=help,
    )


attack_options = options(
    weapon_options,
    click.option(
        "--range",
        shell_complete=completing(lambda: RANGES),
        metavar="RANGE",
        help="close, short, medium, long or very-long.",
    ),
    armour_option("The target's armour, like cloth or cloth+reflec. Default: the sheet's."),
    click.option(
        "--holding",
        metavar="WEAPON",
        shell_complete=_weapons,
        help="The target's weapon, for --parry. Default: the sheet's, or hands.",
    ),
    dm_option,
    rarity_option,
    click.option(
        "--ablat-hits",
        type=int,
        metavar="N",
        help="How many laser hits the target's Ablat has taken.",
    ),
    click.option(
        "--wounded",
        metavar="5/8/7",
        help="The Str, Dex and End left to a typed target who is already wounded.",
    ),
    *(
        click.option(f"--{name}", is_flag=True, help=f"{each.label.capitalize()}.")
        for name, each in CIRCUMSTANCES.items()
    ),
)
