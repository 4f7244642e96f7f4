"""Opening, renaming and closing the party's accounts (ruling M1)."""

from secrets import token_hex

from muster.app.game import Play
from muster.app.inputs import a_name, by_any_part
from muster.app.money import charges
from muster.campaign.events import FUND, AccountClosed, AccountNamed
from muster.campaign.state import Account, Campaign
from muster.rules.errors import MusterError
from muster.views.wording.words import credits

MAX_ACCOUNTS = 20


def find(campaign: Campaign, typed: str) -> Account:
    """Find an open account by its id, its name or a part of its name."""
    if account := campaign.account_named(typed):
        return account
    names = {each.name: each for each in campaign.open_accounts}
    return names[by_any_part(typed, names, "account")]


def open_account(play: Play, name: str) -> Account:
    name, id = free_name(play.campaign, name), token_hex(6)
    if len(play.campaign.open_accounts) >= MAX_ACCOUNTS:
        raise MusterError(f"A campaign can have {MAX_ACCOUNTS} accounts. Close one first.", "name")
    play.record(AccountNamed(id, name))
    return play.campaign.accounts[id]


def rename(play: Play, account: Account, name: str) -> None:
    name = free_name(play.campaign, name, account)
    if name == account.name:
        play.already_so(f"The account is already called {name}.")
    else:
        play.record(AccountNamed(account.id, name, account.name))


def close(play: Play, account: Account) -> None:
    """Close an account, and stop its standing charges. Its ledger can still be read."""
    campaign = play.campaign
    if account.id == FUND:
        raise MusterError("The party fund can be renamed, but it always stays open.")
    if account.balance:
        raise MusterError(f"{account.name} still has {credits(account.balance)}. Pay it out first.")
    if owed := campaign.owed_by(account):
        raise MusterError(f"{account.name} still owes {credits(owed)}. Pay or cancel that first.")
    for charge in campaign.charges_on(account):
        charges.stop(play, charge)
    play.record(AccountClosed(account.id, account.name))


def free_name(campaign: Campaign, typed: str, own: Account | None = None) -> str:
    """Return the typed name, unless a character or an account other than `own` has it."""
    name = a_name(typed)
    if member := campaign.named(name):
        raise MusterError(f"A character is already called {member.name}.", "name")
    check_not_an_account(campaign, name, own)
    return name


def check_not_an_account(campaign: Campaign, name: str, own: Account | None = None) -> None:
    """Refuse a name that an account other than `own` has, since payments go by name."""
    if (taken := campaign.account_named(name)) and taken is not own:
        raise MusterError(f"That name already belongs to an account: {taken.name}.", "name")
