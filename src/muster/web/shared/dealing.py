"""The forms for cash and possessions, which the referee and the players share."""

from collections.abc import Sequence

from muster.app.game import Play
from muster.app.inputs import number_in
from muster.app.money import cash, gear
from muster.campaign.state import Member
from muster.rules.characters import MAX_COUNT
from muster.rules.errors import MusterError
from muster.web.visit import Visit


def pay(visit: Visit, play: Play, among: Sequence[cash.Purse], other: cash.Purse | None) -> None:
    amount = visit.cash("amount")
    if amount < 0 and not visit["out"]:
        raise MusterError("Leave out the minus sign: the button decides who pays.", "amount")
    cash.share(play, among, -abs(amount) if visit["out"] else amount, visit["reason"], other)


def move_gear(visit: Visit, play: Play, member: Member, other: Member | None) -> None:
    """Add a possession, give one to the `other`, or remove one. Only Remove destroys anything."""
    if not visit["item"].strip():
        raise MusterError("Name the possession.", "item")
    if visit["out"] == "remove":
        other = None
    elif visit["out"] and not other:
        raise MusterError("Choose who to give it to.", "other")
    count = number_in(visit["count"] or 1, 1, MAX_COUNT, "count")
    giver, taker = (member, other) if visit["out"] else (None, member)
    gear.move(play, visit["item"], giver, taker, visit["reason"], count)
