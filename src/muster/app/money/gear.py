"""Possessions. They are a sheet's `benefits`, where three of an item are three entries."""

from collections import Counter

from muster.app.fights import kits
from muster.app.game import Play
from muster.app.inputs import a_name, by_any_part, counted, one_line
from muster.app.money.cash import dealer
from muster.campaign.events import GearChanged
from muster.campaign.state import Member
from muster.rules.characters import MAX_COUNT
from muster.rules.errors import MusterError
from muster.rules.spelling import check_name, squash


def move(
    play: Play,
    typed: str,
    giver: Member | None,
    taker: Member | None,
    reason: str = "",
    times: int = 1,
) -> None:
    """Move an item, like `Low Passage x2`. With no giver it is added, and with no taker removed."""
    if giver is taker:
        raise MusterError("A character cannot give a possession to themselves.", "other")
    held = Counter(giver.sheet.benefits if giver else taker.sheet.benefits if taker else ())
    item, count = counted(typed if giver and typed in held else a_name(typed, "item"), held)
    if not giver:
        check_name(item, "item")
    if count > 1 and times > 1:
        raise MusterError(f"'{typed}' already says how many. Give the number only once.", "count")
    count, reason = count * times, one_line(reason, "reason")
    if giver:
        if not held:
            raise MusterError(f"{giver.name} has no possessions.", "item")
        item = item if item in held else by_any_part(item, held, "possession")
        if count > held[item]:
            raise MusterError(f"{giver.name} has only {held[item]:,} of {item}.", "count")
        _change(play, giver, item, -count, reason, taker)
        if count == held[item]:
            kits.give_up(play, giver, item)
    if taker:
        alike = (each for each in taker.sheet.benefits if squash(each) == squash(item))
        _change(play, taker, next(alike, item), count, reason, giver)
        kits.receive(play, taker, item)


def _change(
    play: Play, member: Member, item: str, count: int, reason: str, other: Member | None
) -> None:
    held = member.sheet.benefits.count(item) + count
    if count > 0 and held > MAX_COUNT:
        raise MusterError(
            f"A sheet holds at most {MAX_COUNT} of one possession. For more, list them by the box.",
            "count",
        )
    play.record(GearChanged(member.id, item, count, held, reason, dealer(play.campaign, other)))
