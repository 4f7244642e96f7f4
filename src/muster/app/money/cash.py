"""Paying credits to and between characters and the party's accounts."""

from collections.abc import Sequence

from muster.app.game import Play
from muster.app.inputs import one_line
from muster.campaign.events import FUND as FUND
from muster.campaign.events import AccountPaid, Dealer, Paid, Payment
from muster.campaign.state import Account, Campaign, Member
from muster.rules.errors import MusterError
from muster.rules.spelling import squash
from muster.views.wording.words import credits

MAX_CASH = 10**15
# Whoever can hold cash: a character or an account.
Purse = Member | Account


def purse(campaign: Campaign, typed: str) -> Purse:
    """Find a character or an open account by id, by name or by an unambiguous part of a name."""
    if (
        exact := campaign.members.get(typed)
        or campaign.named(typed)
        or campaign.account_named(typed)
    ):
        return exact
    key = squash(typed)
    # The name "the party fund" is left out, or "Art" would match it as well as Arthur.
    named = (account for account in campaign.open_accounts if account.name != FUND)
    found: list[Purse] = [account for account in named if key and key in squash(account.name)]
    if not found:
        return campaign.find(typed)
    found += [member for member in campaign.members.values() if key in squash(member.name)]
    found = [each for each in found if key in map(squash, each.name.split())] or found
    if found[1:]:
        raise MusterError(
            f"'{typed}' is ambiguous: it could be {found[0].name} or {found[-1].name}.", "who"
        )
    return found[0]


def dealer(campaign: Campaign, other: Purse | None) -> Dealer | None:
    """Describe the other side of a payment or a gift, as the chronicle stores it."""
    if not isinstance(other, Member):
        return Dealer(other.name) if other else None
    return Dealer(other.name, campaign.unseen(other))


def share(
    play: Play, among: Sequence[Purse], amount: int, reason: str = "", other: Purse | None = None
) -> None:
    """Split an amount among characters or accounts. They pay it if it is negative.

    `other`, if given, is the opposite side of each payment. Credits left over from the division go
    to the first in the list.
    """
    if not among:
        raise MusterError("Choose at least one character or account.", "who")
    if any(one is another for at, one in enumerate(among) for another in (*among[:at], other)):
        raise MusterError(
            "The same character or account is named twice. Name each only once.", "other"
        )
    if 0 < abs(amount) < len(among):
        raise MusterError(f"{credits(abs(amount))} cannot be split {len(among)} ways.", "amount")
    reason = one_line(reason, "reason")
    each, odd = divmod(abs(amount), len(among))
    for place, one in enumerate(among):
        transfer(play, one, (each + (place < odd)) * (1 if amount > 0 else -1), reason, other)
    play.record(
        Payment(tuple(one.id for one in among), amount, reason, other.id if other else None)
    )


def transfer(play: Play, to: Purse, amount: int, reason: str, other: Purse | None) -> None:
    """Record both sides of a payment, the payer's first."""
    sides = [(to, amount, other), *([(other, -amount, to)] if other else [])]
    for payee, its_amount, its_other in sorted(sides, key=lambda side: side[1]):
        pay(play, payee, its_amount, reason, its_other)


def pay(play: Play, to: Purse, amount: int, reason: str = "", other: Purse | None = None) -> None:
    """Record one side of a payment."""
    campaign = play.campaign
    name, held = to.name, to.sheet.cash if isinstance(to, Member) else to.balance
    balance = (held or 0) + amount
    if amount < 0 and balance < 0:
        has = "none on the sheet" if held is None else credits(held)
        raise MusterError(
            f"Too little cash to pay {credits(-amount)}: {name} has {has}. "
            f"They need {credits(-balance)} more, so pay that to them first.",
            "amount",
        )
    if not amount:
        raise MusterError("The amount cannot be 0.", "amount")
    check_limit(to, balance, "amount")
    if held is None:
        play.notices.append(f"{name}'s sheet gave no cash, so it is counted from Cr0.")
    facts = (amount, balance, reason, dealer(campaign, other))
    play.record(Paid(to.id, *facts) if isinstance(to, Member) else AccountPaid(*facts, to.id, name))


def check_limit(purse: Purse, balance: int, field: str) -> None:
    if balance > MAX_CASH:
        raise MusterError(f"{purse.name} cannot have more than {credits(MAX_CASH)}.", field)
