"""The chronicle's words for the party's accounts."""

from typing import assert_never

from muster.campaign import events as e
from muster.campaign.calendar import format_date
from muster.views.campaign.chronicle.lines import Gist, aside, phrase
from muster.views.campaign.chronicle.money import titled
from muster.views.wording.words import counted, credits, listed, period


def tell(event: e.AccountEvent, name: str, date: str) -> str | None:
    match event:
        case e.AccountNamed() if event.was:
            return f"{titled(event.was)} is now called {event.name}."
        case e.AccountNamed():
            return f"The party opens an account, {event.name}."
        case e.AccountClosed():
            return f"The party closes the account {event.name}."
        case e.ChargeSet(charge=charge):
            verb = f"{'now ' * event.changed}{'receives' if charge.amount > 0 else 'pays'}"
            payee = f" to {event.payee_name}" if event.payee_name else ""
            what = f"{credits(abs(charge.amount))}{payee}{aside(charge.note)}"
            return f"{titled(event.account_name)} {verb} {what} {schedule(charge)}."
        case e.ChargeStopped():
            why = f", because {event.reason}" if event.reason else ""
            return f"A standing charge on {event.account_name}{aside(event.note)} stops{why}."
        case e.ChargesTotalled():
            return _totals(event)
        case e.DebtSettled(cancelled=True):
            debt = f"{credits(event.total)} owed by {event.account_name}{aside(event.note)}"
            return f"The {debt} is cancelled."
        case e.Payment() | e.ChargesPaid() | e.DebtSettled():
            return None
    assert_never(event)


def gist(event: e.AccountEvent) -> Gist | None:
    match event:
        case e.AccountNamed():
            return phrase(
                f"the {'renaming' if event.was else 'opening'} of {event.was or event.name}"
            )
        case e.AccountClosed():
            return phrase(f"the closing of {event.name}")
        case e.ChargeSet(changed=True):
            return phrase(f"the change to {event.charge.note}")
        case e.ChargeSet(charge=charge):
            return Gist(
                f"standing {'income' if charge.amount > 0 else 'charge'}", detail=charge.note
            )
        case e.ChargeStopped():
            return Gist("stopped standing charge", detail=event.note)
        case e.ChargesTotalled():
            return phrase("the standing charges")
        case e.DebtSettled(cancelled=True):
            return Gist("cancelled debt", credits=event.total)
        case e.Payment() | e.ChargesPaid() | e.DebtSettled():
            return None
    assert_never(event)


def _how_often(charge: e.Charge) -> str:
    if charge.yearly:
        return "once a year" if charge.every == 1 else f"{charge.every} times a year"
    return f"every {period(charge.every)}"


def schedule(charge: e.Charge) -> str:
    left = f", with {counted(charge.left, 'payment')} to go" if charge.left else ""
    return f"{_how_often(charge)}, next on {format_date(charge.next_due)}{left}"


def _totals(event: e.ChargesTotalled) -> str:
    sums = {"receives": event.received, "pays": event.paid}
    parts = [f"{verb} {credits(total)}" for verb, total in sums.items() if total]
    text = f"Standing charges: {event.name} {listed([*parts, f'has {credits(event.balance)}'])}."
    if event.missed:
        text += f" It could not pay {credits(event.missed)}, which is owed."
    if event.ended:
        text += f" The last payment has fallen due for {listed(event.ended)}."
    return text
