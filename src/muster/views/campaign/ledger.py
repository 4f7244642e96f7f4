"""The ledger of an account or a character: every change to its balance, with its date."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from muster.campaign import events as e
from muster.campaign.calendar import format_date
from muster.campaign.charges import payments
from muster.campaign.happenings import Happening
from muster.campaign.state import Campaign
from muster.typed import read_cash

# What a spreadsheet would take for a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(
    r"(?i)[\W\d].*|true|false|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\W*\d[\W\d]*"
)


class Row(NamedTuple):
    """One payment. `amount` is negative if it was paid out, and `other` names any other side."""

    date: int
    amount: int
    balance: int
    note: str
    other: str = ""


def ledger(
    campaign: Campaign, purse: str, newest: Iterable[Happening], for_player: bool = False
) -> Iterator[Row]:
    """Yield the rows of the account or character with the id `purse`, lazily and newest first."""

    def name(other: e.Dealer | None) -> str:
        return "" if not other else "someone" if other.unseen and for_player else other.name

    for happening in newest:
        event, date = happening.event, happening.date
        if purse not in e.purses_in(event):
            continue
        match event:
            case e.Paid() | e.AccountPaid():
                yield Row(date, event.amount, event.balance, event.reason, name(event.other))
            case e.ChargesPaid():
                rows, balances = [], dict(event.before)
                charges = [each.charge for each in event.instalments]
                for day, index, paid in payments(charges, balances, event.until):
                    charge = charges[index]
                    if paid and purse == charge.account:
                        payee = name(event.instalments[index].payee)
                        rows.append(Row(day, charge.amount, balances[purse], charge.note, payee))
                    elif paid and purse == charge.payee:
                        payer = campaign.accounts[charge.account].name
                        rows.append(Row(day, -charge.amount, balances[purse], charge.note, payer))
                yield from reversed(rows)
            case e.Edited() if not (for_player and happening.npc):
                for change in event.changes:
                    if change.field == "cash":
                        now, before = event.sheet.cash or 0, read_cash(change.before or "0")
                        yield Row(date, now - before, now, "Corrected by the referee")
            case e.Joined() | e.Edited():
                # For a player, a former NPC's ledger begins when they became a player character.
                if cash := event.sheet.cash:
                    yield Row(date, cash, cash, "Opening balance")
                return


def row_record(row: Row) -> dict[str, object]:
    return row._asdict() | {"date": format_date(row.date), "other": row.other or None}


def as_csv(rows: Iterable[Row]) -> bytes:
    """Write a ledger as CSV. Day and year are apart, as a spreadsheet misreads `001-2005`."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Day", "Year", "Note", "From or to", "Amount", "Balance"])
    for row in rows:
        texts = (_as_text(row.note), _as_text(row.other))
        writer.writerow([*format_date(row.date).split("-"), *texts, row.amount, row.balance])
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_TEXT.fullmatch(cell) else cell
