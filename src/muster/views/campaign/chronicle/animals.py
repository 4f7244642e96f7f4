"""The chronicle's words for animals."""

from typing import assert_never

from muster.campaign import events as e
from muster.views.campaign.chronicle.lines import Gist, Line, aside, phrase
from muster.views.wording import fights
from muster.views.wording.words import counted


def tell(event: e.AnimalEvent, name: str, date: str) -> Line | str:
    match event:
        case e.AnimalsCame():
            comes = "come" if len(event.names) > 1 else "comes"
            text = f"{len(event.names)} {event.group} {comes} to the Table."
            return Line(date, text, fights.animal_figures(event.animal))
        case e.AnimalHit():
            change = f"{'takes' if event.hits > 0 else 'regains'} {counted(abs(event.hits), 'hit')}"
            total = f" ({event.taken} taken in all)" if event.taken not in (0, event.hits) else ""
            state = "dead and destroyed" if event.destroyed else event.condition
            return f"{name}{aside(event.note)} {change}{total}, and is {state}."
    assert_never(event)


def gist(event: e.AnimalEvent) -> Gist:
    match event:
        case e.AnimalsCame():
            return phrase(f"adding {len(event.names)} {event.group}")
        case e.AnimalHit() if event.hits < 0:
            return Gist("recovery", "recoveries")
        case e.AnimalHit():
            return Gist("death" if event.condition == "dead" else "wound")
    assert_never(event)
