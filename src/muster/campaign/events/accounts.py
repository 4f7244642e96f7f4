"""The party's accounts, with their standing charges and debts."""

from collections.abc import Collection

from muster.campaign.events.facts import Fact
from muster.campaign.events.members import Edited, Joined
from muster.campaign.events.money import AccountPaid, Dealer, Paid
from muster.rules.improvement import YEAR_DAYS


class Payment(Fact, frozen=True, tag="payment/1"):
    """A payment as it was asked for, with the ids of its purses, so that it can be repeated."""

    among: tuple[str, ...]
    amount: int
    reason: str = ""
    other: str | None = None


class AccountNamed(Fact, frozen=True, tag="account/1"):
    """An account is opened or, if it `was` called something else, renamed."""

    account: str
    name: str
    was: str = ""


class AccountClosed(Fact, frozen=True, tag="account-closed/1"):
    account: str
    name: str


class Charge(Fact, frozen=True):
    """A standing charge or, if its `amount` is positive, an income.

    From `start`, it falls due `every` so many days, or so many times a year if it is `yearly`.
    `done` counts the payments that have fallen due, paid or not, out of `times` in all.
    """

    id: str
    account: str
    note: str
    amount: int
    start: int
    every: int
    yearly: bool = False
    times: int | None = None
    payee: str | None = None
    done: int = 0

    def date_of(self, number: int) -> int:
        days = YEAR_DAYS * number // self.every if self.yearly else number * self.every
        return self.start + days

    @property
    def next_due(self) -> int:
        return self.date_of(self.done + 1)

    @property
    def left(self) -> int | None:
        return None if self.times is None else self.times - self.done


class ChargeSet(Fact, frozen=True, tag="charge/1"):
    charge: Charge
    account_name: str
    payee_name: str = ""
    changed: bool = False


class ChargeStopped(Fact, frozen=True, tag="charge-stopped/1"):
    id: str
    note: str
    account_name: str
    reason: str = ""


class Instalments(Fact, frozen=True):
    """A charge as it stood, and how many of its next payments were made and missed."""

    charge: Charge
    paid: int = 0
    missed: int = 0
    first_missed: int = 0
    payee: Dealer | None = None


class ChargesPaid(Fact, frozen=True, tag="charges-paid/1"):
    """All that fell due up to a date, with the balances of the purses, by id, before and after.

    A single payment is not stored. `campaign/charges.py` works each one out again for a ledger.
    """

    until: int
    instalments: tuple[Instalments, ...]
    before: dict[str, int]
    after: dict[str, int]


class ChargesTotalled(Fact, frozen=True, tag="charges/1"):
    """One account's totals for a whole advance. `ended` has the notes of charges that ran out."""

    name: str
    balance: int
    received: int = 0
    paid: int = 0
    missed: int = 0
    ended: tuple[str, ...] = ()


class DebtSettled(Fact, frozen=True, tag="debt-settled/1"):
    """`count` missed payments are no longer owed. Any money moves in events of its own."""

    id: str
    count: int
    total: int
    note: str
    account_name: str
    cancelled: bool = False


AccountEvent = (
    Payment
    | AccountNamed
    | AccountClosed
    | ChargeSet
    | ChargeStopped
    | ChargesPaid
    | ChargesTotalled
    | DebtSettled
)
# The events that a ledger is drawn from.
LEDGER_EVENTS = frozenset({Paid, AccountPaid, ChargesPaid, Joined, Edited})


def purses_in(event: Fact) -> Collection[str]:
    """Return the ids of the accounts and characters in whose ledgers an event belongs."""
    match event:
        case Paid() | Joined():
            return (event.who,)
        case Edited() if any(change.field in ("cash", "npc") for change in event.changes):
            return (event.who,)
        case AccountPaid():
            return (event.account,)
        case ChargesPaid():
            return event.after
    return ()
