"""The chronicle's words for what characters own."""

from typing import assert_never

from muster.campaign import events as e
from muster.views.campaign.chronicle.lines import Gist, aside
from muster.views.wording.words import credits


def tell(event: e.MoneyEvent, name: str, date: str) -> str:
    match event:
        case e.Paid() | e.AccountPaid():
            who = name if isinstance(event, e.Paid) else titled(event.name)
            what = f"{'receives' if event.amount > 0 else 'pays'} {credits(abs(event.amount))}"
            how = _dealing(event, event.amount)
            return f"{who} {what}{how}, and has {credits(event.balance)}."
        case e.GearChanged():
            verb = "gets" if event.count > 0 else "hands" if event.other else "gives up"
            left = f", and has {event.held:,}" if event.held not in (0, event.count) else ""
            return f"{name} {verb} {_things(event)}{_dealing(event, event.count)}{left}."
    assert_never(event)


def gist(event: e.MoneyEvent) -> Gist:
    match event:
        case e.Paid():
            return Gist("receipt" if event.amount > 0 else "payment", credits=abs(event.amount))
        case e.AccountPaid():
            way = "into" if event.amount > 0 else "out of"
            return Gist(f"{way} {event.name}", whole=True, credits=abs(event.amount))
        case e.GearChanged(count=count):
            what, plural = ("gain", "gains") if count > 0 else ("loss", "losses")
            return Gist(f"{what} of {_things(event)}", f"{plural} of {_things(event)}")
    assert_never(event)


def titled(name: str) -> str:
    """Return an account's name as it begins a sentence or stands as a heading."""
    return name.capitalize() if name == e.FUND else name


def _things(event: e.GearChanged) -> str:
    return event.item if abs(event.count) == 1 else f"{event.item} x{abs(event.count)}"


def _dealing(event: e.Paid | e.AccountPaid | e.GearChanged, gain: int) -> str:
    other = f" {'from' if gain > 0 else 'to'} {event.other.name}" if event.other else ""
    return other + aside(event.reason)
