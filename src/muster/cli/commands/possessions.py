"""`pay` and `gear`: what characters own, and how it changes hands."""

from collections.abc import Sequence

import click

from muster.app.game import Play
from muster.app.money import cash
from muster.app.money import gear as possessions
from muster.cli.options import NEGATIVE_NUMBERS, campaign_command, words_argument
from muster.cli.playing import pass_play
from muster.rules.errors import MusterError
from muster.typed import read_cash


@campaign_command(
    'pay -800 --who Teller --note "a bribe"',
    "pay 500 --from Dan --to fund",
    "pay 30000 --split",
    context_settings=NEGATIVE_NUMBERS,
)
@click.argument("amount")
@click.option(
    "--who", multiple=True, metavar="NAME", help="Who receives it, or pays it if it is negative."
)
@click.option("--from", "payer", metavar="NAME", help="Who pays it.")
@click.option("--to", "payee", metavar="NAME", help="Who receives it.")
@click.option("--split", is_flag=True, help="Share it among the party, or among several --who.")
@click.option("--note", default="", help="What it is for. Players see this.")
@pass_play
def pay(
    play: Play,
    amount: str,
    who: Sequence[str],
    payer: str | None,
    payee: str | None,
    split: bool,
    note: str,
) -> None:
    """Pay credits to a character, from one, or between two.

    With --who alone, a negative AMOUNT is paid out. Any NAME may also be an account, such as `fund`
    for the party fund. Nobody can pay more than they have.
    """
    credits = read_cash(amount)
    if who[1:] and not split:
        raise MusterError("Give one --who, or add --split to share the amount among several.")
    if (payer or payee) and credits < 0:
        raise MusterError("--from and --to say which way it goes. Leave out the minus sign.")
    if who or split:
        if payer and payee:
            raise MusterError("A payment has two sides. Leave out --from or --to.")
        other, credits = payer or payee, -credits if payee else credits
    elif payee:
        who, other = [payee], payer
    elif payer:
        who, other, credits = [payer], None, -credits
    else:
        raise MusterError("Say who pays or is paid, with --who, --from, --to or --split.")
    campaign = play.campaign
    theirs = cash.purse(campaign, other) if other else None
    the_rest = [member for member in campaign.party if member is not theirs]
    among = [cash.purse(campaign, name) for name in who] or the_rest
    cash.share(play, among, credits, note, theirs)


@campaign_command("gear Medical kit --to Dan", 'gear "Flare x2" --from Dan --to Teller')
@words_argument("item")
@click.option("--from", "giver", metavar="NAME", help="Who gives it up.")
@click.option("--to", "--who", "taker", metavar="NAME", help="Who gets it.")
@click.option("--note", default="", help="The reason. Players see this.")
@pass_play
def gear(play: Play, item: str, giver: str | None, taker: str | None, note: str) -> None:
    """Add, hand over or remove a possession.

    Give --to to add it, --from to remove it, or both to hand it over. ITEM may end in a count, like
    "Low Passage x2". `show` lists what each character has.
    """
    if not giver and not taker:
        raise MusterError("Say who gets it with --to, or who gives it up with --from, or both.")
    source, target = (play.campaign.find(name) if name else None for name in (giver, taker))
    possessions.move(play, item, source, target, note)
