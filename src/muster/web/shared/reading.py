"""Searching the chronicle and reading the recap. `tell` words each event for its reader."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TypeVar

from starlette.background import BackgroundTask
from starlette.responses import Response

from muster.app.chronicle import Chronicle
from muster.app.inputs import number_in
from muster.app.search_index import SearchIndex
from muster.campaign.events import Noted
from muster.campaign.happenings import Happening
from muster.rules.errors import MusterError
from muster.rules.skills import SkillList
from muster.views.campaign.browsing import (
    Teller,
    Told,
    clues,
    each_deal_once,
    folded,
    found,
    page_of,
    told,
    touching,
)
from muster.views.recap import recap
from muster.web.serving.threads import in_thread
from muster.web.visit import Visit

T = TypeVar("T")


def search_values(
    visit: Visit, story: Chronicle, tell: Teller, skills: SkillList
) -> dict[str, object]:
    """Return the values for a chronicle page. Only the referee filters by character or skill."""
    chosen = {name: visit[name] for name in ("words", "gains", "notes", "adventure")}
    chosen |= {name: visit[name] if visit.seat.referee else "" for name in ("who", "skill")}
    if wanted := clues(chosen, skills):
        story = _index(visit).narrow(story, tell, wanted)
    story = story.about(chosen["who"]).during(chosen["adventure"])
    newest = touching(reversed(story), chosen["skill"], skills)
    if chosen["notes"]:
        newest = (each for each in newest if isinstance(each.event, Noted))
    lines = found(told(newest, tell), chosen["words"], bool(chosen["gains"]))
    if not visit.seat.referee:
        lines = each_deal_once(lines)
    return _paged(visit, lines) | {"chosen": chosen}


def preparing_search(page: Response, visit: Visit, story: Chronicle, tell: Teller) -> Response:
    """Have the reader's search index brought up to date once the page has been sent."""

    def prepare() -> None:
        with suppress(MusterError, OSError):  # A search would say what is wrong with the file.
            _index(visit).catch_up(story, tell)

    page.background = BackgroundTask(in_thread, prepare)
    return page


def _index(visit: Visit) -> SearchIndex:
    reader = (visit.seat.referee, visit.seat.character)
    return visit.open_campaign.search_indexes.setdefault(reader, SearchIndex())


def recap_values(visit: Visit, newest: Iterable[Happening], tell: Teller) -> dict[str, object]:
    """Return the values for parts/recap.html."""
    back = number_in(visit["back"] or 0, 0, 10**6, "back")
    evening = recap(newest, tell, back)
    return _paged(visit, evening.lines if evening else ()) | {
        "back": back,
        "day": evening and evening.day,
        "earlier": evening and evening.earlier,
    }


def _paged(visit: Visit, lines: Iterable[Told]) -> dict[str, object]:
    """Return the values for parts/episodes.html."""
    shown, links = requested_page(visit, lines)
    return {"episodes": folded(shown, visit.game.chronicle().dates_around), **links}


def requested_page(visit: Visit, items: Iterable[T]) -> tuple[list[T], dict[str, str | None]]:
    """Return the requested page of items, and the `previous` and `next` pages' addresses."""
    number = number_in(visit["page"] or 1, 1, 10**6, "page")
    shown, more = page_of(items, number)

    def address(page: int) -> str:
        return "?" + visit.request.url.include_query_params(page=page).query

    return shown, {
        "previous": address(number - 1) if number > 1 else None,
        "next": address(number + 1) if more else None,
    }
