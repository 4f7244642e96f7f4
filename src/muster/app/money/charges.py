"""Standing charges and incomes, and the debts from missed payments (ruling M2)."""

from secrets import token_hex
from typing import NamedTuple

from msgspec.structs import replace

from muster.app.game import Play
from muster.app.inputs import by_any_part, number_in, one_line
from muster.app.money import cash
from muster.campaign.calendar import HOLIDAY, day_of
from muster.campaign.charges import next_settlement
from muster.campaign.events import (
    Charge,
    ChargeSet,
    ChargesPaid,
    ChargeStopped,
    ChargesTotalled,
    DebtSettled,
)
from muster.campaign.state import Account, Campaign, Debt, Member
from muster.rules.errors import MusterError
from muster.rules.improvement import YEAR_DAYS
from muster.views.wording.words import credits

MAX_CHARGES = 50
MAX_AMOUNT = 10**10
MAX_PERIOD = 36_500
MAX_TIMES = 100_000


class Terms(NamedTuple):
    """A standing charge as it was typed.

    `every` is the number of days between payments or, if `yearly`, of payments in a year. `times`
    is the number of payments still to come, and is empty if they never end.
    """

    note: str
    amount: int
    every: int | str
    yearly: bool = False
    times: int | str = ""
    payee: Member | None = None
    income: bool = False


def find(campaign: Campaign, account: Account, typed: str) -> Charge:
    """Find one of an account's charges by its note, or by a part of that."""
    charges = campaign.charges_on(account)
    note = by_any_part(typed, {charge.note: None for charge in charges}, "charge")
    first, *others = (charge for charge in charges if charge.note == note)
    if others:
        raise MusterError(f"Several charges are called {note}. Choose one on the Money page.")
    return first


def add(play: Play, account: Account, terms: Terms) -> None:
    if len(play.campaign.charges) >= MAX_CHARGES:
        raise MusterError(
            f"A campaign can have {MAX_CHARGES} standing charges and incomes. Stop one first."
        )
    _record(play, _charge(token_hex(6), account.id, terms, play.campaign.date))


def change(play: Play, old: Charge, terms: Terms) -> None:
    """Change a charge. Its due dates are kept, but a new period is counted from today."""
    new = _charge(old.id, old.account, terms, play.campaign.date)
    if (new.every, new.yearly) == (old.every, old.yearly):
        times = new.times and old.done + new.times
        new = replace(new, start=old.start, done=old.done, times=times)
    if new == old:
        play.already_so(f"{old.note} is already set up that way.")
    else:
        _record(play, new)


def stop(play: Play, charge: Charge) -> None:
    play.record(ChargeStopped(charge.id, charge.note, play.campaign.accounts[charge.account].name))


def _charge(id: str, account: str, terms: Terms, today: int) -> Charge:
    if not (note := one_line(terms.note, "note")):
        raise MusterError("Say what it is for, such as Mortgage.", "note")
    if not 1 <= terms.amount <= MAX_AMOUNT:
        raise MusterError(f"The amount must be from Cr1 to {credits(MAX_AMOUNT)}.", "amount")
    try:
        every = number_in(terms.every, 1, YEAR_DAYS if terms.yearly else MAX_PERIOD, "every")
    except MusterError:
        span = f"{YEAR_DAYS} times a year" if terms.yearly else f"{MAX_PERIOD:,} days"
        raise MusterError(f"Say how often with a whole number from 1 to {span}.", "every") from None
    times = number_in(terms.times, 1, MAX_TIMES, "times") if str(terms.times).strip() else None
    if terms.payee and terms.income:
        raise MusterError("An income goes to the account, and not to a character.", "payee")
    if terms.payee and not terms.payee.active:
        raise terms.payee.out_of_play("payee")
    amount = terms.amount if terms.income else -terms.amount
    payee = terms.payee.id if terms.payee else None
    return Charge(id, account, note, amount, today, every, terms.yearly, times, payee)


def _record(play: Play, charge: Charge) -> None:
    campaign = play.campaign
    payee = campaign.members[charge.payee] if charge.payee else None
    if payee and payee.sheet.cash is None:
        play.notices.append(f"{payee.name}'s sheet gives no cash, so it will be counted from Cr0.")
    account, changed = campaign.accounts[charge.account], charge.id in campaign.charges
    play.record(ChargeSet(charge, account.name, payee.name if payee else "", changed))


def pay_before_other_dealings(play: Play, member: Member) -> None:
    """Bring a character's salary up to date, if a pension or tuition may change their cash today.

    Otherwise charges wait for the end of the advance, so that a long one records few events.
    """
    pension = member.sheet.pension and day_of(play.campaign.date) == HOLIDAY
    payees = (charge.payee for charge in play.campaign.charges.values())
    if (pension or member.enrolled) and member.id in payees:
        _pay_due(play)


def finish_advance(play: Play) -> None:
    """Pay all that has fallen due, and record each account's totals for the whole advance."""
    _pay_due(play)
    campaign = play.campaign
    events = (each.event for each in play.happenings if isinstance(each.event, ChargesPaid))
    instalments = [each for event in events for each in event.instalments]
    for account in campaign.open_accounts:
        if own := [each for each in instalments if each.charge.account == account.id]:
            sums = [each.paid * each.charge.amount for each in own]
            notes = {each.charge.id: each.charge.note for each in own}
            totals = ChargesTotalled(
                account.name,
                account.balance,
                received=sum(each for each in sums if each > 0),
                paid=-sum(each for each in sums if each < 0),
                missed=-sum(each.missed * each.charge.amount for each in own),
                ended=tuple(note for id, note in notes.items() if id not in campaign.charges),
            )
            play.record(totals)


def _pay_due(play: Play) -> None:
    while settlement := next_settlement(play.campaign):
        for id, balance in settlement.after.items():
            cash.check_limit(play.campaign.purse(id), balance, "days")
        play.record(settlement)


def pay_debt(play: Play, debt: Debt, count: int | None = None) -> None:
    """Pay `count` of the missed payments, or else all of them, from the account that owes them."""
    campaign = play.campaign
    count = number_in(count or debt.count, 1, debt.count, "count")
    account, payee = campaign.accounts[debt.account], campaign.members.get(debt.payee or "")
    cash.transfer(play, account, -count * debt.amount, f"{debt.note}, paid late", payee)
    play.record(DebtSettled(debt.id, count, count * debt.amount, debt.note, account.name))


def cancel_debt(play: Play, debt: Debt) -> None:
    name = play.campaign.accounts[debt.account].name
    play.record(DebtSettled(debt.id, debt.count, debt.total, debt.note, name, cancelled=True))
