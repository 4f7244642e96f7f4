"""Working out which standing charges fall due, and which of them can be paid (ruling M2)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, takewhile

from muster.campaign.events import Charge, ChargesPaid, ChargeStopped, Dealer, Instalments
from muster.campaign.state import Campaign

# The most days that one event covers, and so the most that a page of a ledger has to work through.
LONGEST_STRETCH = 3650


def payments(
    charges: Sequence[Charge], balances: dict[str, int], until: int
) -> Iterator[tuple[int, int, bool]]:
    """Yield each payment's date, the index of its charge, and whether it could be paid.

    `balances` is kept up to date along the way. Ledgers are drawn by running this again on a stored
    `ChargesPaid`, so it is part of the campaign's format, and its results must never change.
    """
    due = sorted(
        (date, charge.amount < 0, index)
        for index, charge in enumerate(charges)
        for date in _dates(charge, until)
    )
    for date, _, index in due:
        charge = charges[index]
        if paid := balances[charge.account] + charge.amount >= 0:
            balances[charge.account] += charge.amount
            if charge.payee:
                balances[charge.payee] -= charge.amount
        yield date, index, paid


def _dates(charge: Charge, until: int) -> Iterator[int]:
    first = charge.done + 1
    numbers = count(first) if charge.times is None else range(first, charge.times + 1)
    return takewhile(until.__ge__, map(charge.date_of, numbers))


def next_settlement(campaign: Campaign) -> ChargesPaid | None:
    """Return the event that pays what has fallen due, covering at most `LONGEST_STRETCH`."""
    earliest = min((charge.next_due for charge in campaign.charges.values()), default=None)
    if earliest is None or earliest > campaign.date:
        return None
    until = min(campaign.date, earliest + LONGEST_STRETCH)
    charges = [charge for charge in campaign.charges.values() if charge.next_due <= until]
    purses = (id for charge in charges for id in (charge.account, charge.payee) if id)
    before = {id: campaign.purse(id).balance for id in purses}
    after, counts, first_missed = dict(before), Counter[tuple[int, bool]](), dict[int, int]()
    for date, index, paid in payments(charges, after, until):
        counts[index, paid] += 1
        if not paid:
            first_missed.setdefault(index, date)
    instalments = []
    for index, charge in enumerate(charges):
        member = campaign.members.get(charge.payee or "")
        payee = Dealer(member.name, campaign.unseen(member)) if member else None
        made, missed = counts[index, True], counts[index, False]
        instalments.append(Instalments(charge, made, missed, first_missed.get(index, 0), payee))
    return ChargesPaid(until, tuple(instalments), before, after)


def lapsed_salaries(campaign: Campaign) -> list[ChargeStopped]:
    """Return the events that stop every salary whose payee has died or left."""
    return [
        ChargeStopped(
            charge.id,
            charge.note,
            campaign.accounts[charge.account].name,
            f"{member.name} has {'left' if member.sheet.alive else 'died'}",
        )
        for charge in campaign.charges.values()
        if charge.payee and not (member := campaign.members[charge.payee]).active
    ]
