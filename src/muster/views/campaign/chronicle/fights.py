"""The chronicle's words for wounds, healing and kit."""

from typing import assert_never

from muster.campaign import events as e
from muster.campaign.calendar import format_date
from muster.rules.characters import CHARACTERISTICS
from muster.views.campaign.chronicle.lines import Gist, Line, aside, phrase
from muster.views.wording import fights
from muster.views.wording.words import counted, listed


def tell(event: e.FightEvent, name: str, date: str) -> Line | str | None:
    match event:
        case e.Wounded():
            placed = ". ".join(fights.placing(wound, event.moved) for wound in event.wounds)
            return Line(date, _wounded(event, name), placed)
        case e.Recovered(condition="dead") | e.Aimed() | e.FightEnded():
            return None
        case e.Recovered():
            return _recovered(event, name)
        case e.Equipped():
            return None if event.quiet else f"{name}: {fights.kit(event.kit)}."
    assert_never(event)


def gist(event: e.FightEvent) -> Gist | None:
    match event:
        case e.Wounded(moved=True):
            return Gist("death" if event.condition == "dead" else "moved wound")
        case e.Wounded():
            return Gist("death" if event.condition == "dead" else "wound")
        case e.Recovered(condition="dead") | e.Aimed():
            return None
        case e.Recovered(how="admitted"):
            return Gist("treatment")
        case e.Recovered(how="woke"):
            return Gist("waking")
        case e.Recovered():
            return Gist("recovery", "recoveries")
        case e.Equipped():
            kit = fights.kit(event.kit)
            nouns = "change of weapon or armour", "changes of weapon or armour"
            return Gist(*nouns, detail=kit, incidental=event.quiet)
        case e.FightEnded():
            return phrase("the end of the fight")
    assert_never(event)


def _wounded(event: e.Wounded, name: str) -> str:
    note = aside(event.note)
    if event.condition == "dead" or not event.scores:
        return f"{name}{note} is {event.condition}."
    state = f"is {event.condition}, at {fights.scores(event.scores)}"
    if event.wounds:
        return f"{name} {state}."
    lost = [f"{points} {CHARACTERISTICS[at]}" for at, points in enumerate(event.lost) if points]
    return f"{name}{note} loses {listed(lost)}, and {state}."


def _recovered(event: e.Recovered, name: str) -> str:
    state, by = f"is {event.condition}", f" by {event.medic}" if event.medic else ""
    if event.scores and event.condition != "unhurt":
        state += f", at {fights.scores(event.scores)}"
    match event.how:
        case "fight over":
            return f"After the fight, {name} {state}."
        case "woke":
            return f"{name} wakes, and {state}."
        case "time":
            return f"{name} heals, and {state}."
        case "treated":
            return f"{name} is treated{by}, and {state}."
        case "admitted":
            until = format_date(event.health.mending[-1].date)
            return f"{name} begins {counted(event.days, 'day')} of treatment{by}, until {until}."
        case "revived":
            return f"{name} lives after all, and {state}."
    assert_never(event.how)
