"""The chronicle's words for the passing of time."""

from typing import assert_never

from muster.campaign import events as e
from muster.campaign.calendar import weekday
from muster.rules.characters import CHARACTERISTICS
from muster.views.campaign.chronicle.lines import Gist, Line, check_line, phrase
from muster.views.wording import words


def tell(event: e.TimeEvent, name: str, date: str) -> Line | str | None:
    match event:
        case e.DateReached() if event.days:
            days = words.counted(event.days, "day")
            return f"After {days}, it is {date} ({weekday(event.date)})."
        case e.DateReached() | e.Birthday(quiet=True):
            return None
        case e.Birthday():
            saves = (
                f"{CHARACTERISTICS[t.characteristic]} {words.arithmetic(t.check)}"
                for t in event.throws
            )
            return Line(date, _birthday(name, event), "; ".join(saves))
        case e.CrisisSettled():
            text = _crisis(name, event)
            return check_line(date, text, event.check) if event.check else text
    assert_never(event)


def gist(event: e.TimeEvent) -> Gist | None:
    match event:
        case e.DateReached():
            return phrase(words.counted(event.days, "day")) if event.days else None
        case e.Birthday(quiet=True):
            return Gist("birthday", incidental=True)
        case e.Birthday() if event.throws:
            return Gist("birthday with aging rolls", "birthdays with aging rolls")
        case e.Birthday():
            return Gist("birthday")
        case e.CrisisSettled() if event.alive and event.check:
            return Gist("aging crisis roll")
        case e.CrisisSettled() if event.alive:
            return Gist("recovery from an aging crisis", "recoveries from aging crises")
        case e.CrisisSettled():
            return Gist("death")
    assert_never(event)


def _crisis(name: str, event: e.CrisisSettled) -> str:
    """Word a crisis roll. Each characteristic at 0 has one, so a pass may not mean survival."""
    stat = CHARACTERISTICS[event.characteristic]
    if not event.check:
        end = f"survives, with {stat} {event.value}" if event.alive else "dies"
        return f"{name}'s aging crisis is over: {name} {end}."
    if event.alive:
        return f"{name} passes the aging crisis roll for {stat}, which recovers to {event.value}."
    return f"{name} fails the aging crisis roll for {stat}, and dies."


def _birthday(name: str, event: e.Birthday) -> str:
    text = f"{name} turns {event.age}."
    for throw in event.throws:
        if not throw.check.success:
            crisis = ": an aging crisis" if throw.after == 0 else ""
            text += f" {CHARACTERISTICS[throw.characteristic]} falls to {throw.after}{crisis}."
    return text
