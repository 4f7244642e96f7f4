"""`account`: the party's shared accounts, with their standing charges and ledgers."""

import click

from muster.app.game import Play
from muster.app.money import accounts, charges
from muster.campaign.calendar import format_date
from muster.campaign.state import Account, Campaign
from muster.cli.options import NEGATIVE_NUMBERS, json_option, listing_group
from muster.cli.output import emit, say, table
from muster.cli.playing import game, pass_play
from muster.rules.errors import MusterError
from muster.typed import read_cash
from muster.views.campaign.chronicle.accounts import schedule
from muster.views.campaign.ledger import ledger, row_record
from muster.views.wording.words import credits


@listing_group("-c spinward.muster account")
def account(as_json: bool) -> None:
    """List the party's shared accounts, or manage one.

    An account has a ledger, and may have standing charges such as a mortgage or salaries. `advance`
    pays them as they fall due. The party fund is the account called `fund`.
    """
    campaign = game().read()
    if as_json:
        for each in campaign.open_accounts:
            emit(_record(campaign, each))
        return
    rows = (
        (a.name, credits(a.balance), credits(campaign.owed_by(a))) for a in campaign.open_accounts
    )
    table(["Account", "Balance", "Owed"], rows)


def _record(campaign: Campaign, account: Account) -> dict[str, object]:
    return {"name": account.name, "balance": account.balance, "owed": campaign.owed_by(account)}


@account.subcommand("-c spinward.muster account open Beowulf", name="open")
@click.argument("name")
@pass_play
def open_account(play: Play, name: str) -> None:
    """Open an empty account.

    To move money in or out, give its NAME to `pay`.
    """
    accounts.open_account(play, name)


@account.subcommand('-c spinward.muster account rename Beowulf "March Harrier"')
@click.argument("name")
@click.argument("new_name")
@pass_play
def rename(play: Play, name: str, new_name: str) -> None:
    """Rename an account."""
    accounts.rename(play, accounts.find(play.campaign, name), new_name)


@account.subcommand("-c spinward.muster account close Beowulf")
@click.argument("name")
@pass_play
def close(play: Play, name: str) -> None:
    """Close an account that is empty and owes nothing. Its standing charges stop."""
    accounts.close(play, accounts.find(play.campaign, name))


@account.subcommand(
    "-c spinward.muster account charge Beowulf 6000 --every 28 --note Salary --to Dan",
    "-c spinward.muster account charge Beowulf 154500 --yearly 12 --times 480 --note Mortgage",
    context_settings=NEGATIVE_NUMBERS,
)
@click.argument("name")
@click.argument("amount")
@click.option("--every", metavar="DAYS", help="Pay it every so many days.")
@click.option("--yearly", metavar="N", help="Or pay it so many times a year.")
@click.option("--note", required=True, help="What it is for. Players see this.")
@click.option("--to", "payee", metavar="NAME", help="The character who is paid, as for a salary.")
@click.option("--times", default="", metavar="N", help="Stop after this many payments.")
@click.option(
    "--income", is_flag=True, help="The account receives the amount instead of paying it."
)
@pass_play
def charge(
    play: Play,
    name: str,
    amount: str,
    every: str | None,
    yearly: str | None,
    note: str,
    payee: str | None,
    times: str,
    income: bool,
) -> None:
    """Set up a standing charge or income.

    It first falls due one period from today. A payment that the account cannot afford is owed until
    you `account settle` it.
    """
    if (every is None) == (yearly is None):
        raise MusterError("Say how often it falls due, with either --every or --yearly.")
    if (sum := read_cash(amount)) < 0:
        raise MusterError("Leave out the minus sign. For money that comes in, add --income.")
    member = play.campaign.find(payee) if payee else None
    terms = charges.Terms(note, sum, every or yearly or "", every is None, times, member, income)
    charges.add(play, accounts.find(play.campaign, name), terms)


@account.subcommand("-c spinward.muster account stop Beowulf Salary")
@click.argument("name")
@click.argument("note")
@pass_play
def stop(play: Play, name: str, note: str) -> None:
    """Stop a standing charge or income.

    NOTE is the --note that it was set up with. Anything already owed is still owed.
    """
    campaign = play.campaign
    charges.stop(play, charges.find(campaign, accounts.find(campaign, name), note))


@account.subcommand("-c spinward.muster account settle Beowulf")
@click.argument("name")
@click.option("--cancel", is_flag=True, help="Cancel the debts instead, and pay nothing.")
@pass_play
def settle(play: Play, name: str, cancel: bool) -> None:
    """Pay all that an account owes."""
    owing = accounts.find(play.campaign, name)
    if not (debts := play.campaign.debts_of(owing)):
        play.already_so(f"Nothing is owed by {owing.name}.")
    for debt in debts:
        (charges.cancel_debt if cancel else charges.pay_debt)(play, debt)


@account.subcommand("-c spinward.muster account show Beowulf")
@click.argument("name")
@json_option
def show(name: str, as_json: bool) -> None:
    """Show an account's ledger, standing charges and debts."""
    story = game().chronicle()
    campaign = story.campaign
    shown = accounts.find(campaign, name)
    rows = list(ledger(campaign, shown.id, reversed(story.of_purse(shown.id))))[::-1]
    if as_json:
        emit(_record(campaign, shown) | {"entries": [row_record(row) for row in rows]})
        return
    if rows:
        cells = (
            (format_date(row.date), row.note, row.other, credits(row.amount), credits(row.balance))
            for row in rows
        )
        table(["Date", "Note", "From or to", "Amount", "Balance"], cells)
    say(f"The balance of {shown.name} is {credits(shown.balance)}.", bold=True)
    for each in campaign.charges_on(shown):
        payee = f" to {campaign.members[each.payee].name}" if each.payee else ""
        way = "receives" if each.amount > 0 else "pays"
        say(f"{each.note}: it {way} {credits(abs(each.amount))}{payee} {schedule(each)}.")
    for debt in campaign.debts_of(shown):
        say(f"{debt.note}: it owes {credits(debt.total)}, since {format_date(debt.since)}.")
