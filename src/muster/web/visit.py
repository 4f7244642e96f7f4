"""One request from one browser, and the ways in which a route can answer it."""

import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar
from zlib import crc32

from markupsafe import Markup
from starlette.datastructures import FormData, QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from muster.analysis import workers
from muster.app.demo import DEMONSTRATION
from muster.app.drafts import Drafts
from muster.app.files.campaign_folder import title_of
from muster.app.game import Play
from muster.app.seats.links import Seat
from muster.app.table import fight_setup
from muster.campaign.happenings import Happening
from muster.campaign.state import Campaign
from muster.rules.errors import MusterError
from muster.views.campaign.chronicle import chronicle
from muster.views.campaign.undoing import button_label
from muster.web import lists
from muster.web.fields import Fields
from muster.web.rendering import render
from muster.web.serving.entrances import is_from_this_computer
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.serving.switcher import switcher_for

T = TypeVar("T")

SLOW_WORK_SECONDS = 30


class Visit(Fields):
    def __init__(
        self,
        request: Request,
        open_campaign: OpenCampaign,
        seat: Seat,
        form: FormData | QueryParams,
    ) -> None:
        super().__init__(request, form)
        self.open_campaign = open_campaign
        self.game = open_campaign.game
        self.seat = seat
        self.listed = partial(lists.listed, request.url)
        self.drafts = Drafts(self.game, open_campaign.note_draft_change)
        # What to do once the command has been saved, such as clearing the draft that it used.
        self.afterwards: list[Callable[[], object]] = []
        # Whether the browser has stopped waiting for the answer.
        self.abandoned = False
        self._deadline = time.monotonic() + SLOW_WORK_SECONDS

    def page(self, template: str, campaign: Campaign, **values: object) -> Response:
        """Render a referee's page. Players' templates are never handed the campaign."""
        # Undo and Redo name their command, since it may be something that a player just did.
        moves = [
            (verb, step.entry.number, button_label(step.entry, step.happenings, campaign))
            for verb, step in zip(("undo", "redo"), self.game.undo_and_redo(), strict=True)
            if step
        ]
        title = self.title(campaign)
        values |= {
            "moves": moves,
            "backup_warning": self.open_campaign.auto_backup.warning,
            "can_quit": is_from_this_computer(self.request.scope),
            "campaign_id": self.open_campaign.id,
            "listed_as": switcher_for(self.request) and title,
            "demonstration": title == DEMONSTRATION,
        }
        return self.part(f"referee/{template}", campaign=campaign, **values)

    def title(self, campaign: Campaign) -> str:
        """Return the campaign's name as the list of campaigns shows it, if there is a list."""
        listed = self.request.app.state.switcher
        return title_of(self.game.path, campaign) if listed else campaign.name

    def part(self, template: str, **values: object) -> Response:
        values |= {"path": self.request.url.path, "drafts": self.drafts, "part": self._part}
        values["fight_is_under_way"] = partial(fight_setup.is_under_way, self.drafts)
        return HTMLResponse(render(template, **values))

    def _part(self, caller: Callable[[], str]) -> Markup:
        """Wrap one element with an id, and leave its contents out if the browser has them."""
        html = str(caller()).strip()
        revision, (tag, rest) = f"{crc32(html.encode()):08x}", html.split(" ", 1)
        if revision in self.request.headers.get("muster-parts", ""):
            rest = f"{rest.partition('>')[0]} data-unchanged></{tag[1:]}>"
        return Markup(f'{tag} data-revision="{revision}" {rest}')

    def done(self, play: Play, then: str | None = None) -> Response:
        """Say what a command did, or go to the page `then` unless an upload has left a notice."""
        for action in self.afterwards:
            action()
        if then and not self.notices and not play.was_already_so:
            return self.go(then)
        return self.told(play.happenings, self.notices + play.notices)

    def told(self, happenings: list[Happening], notices: list[str]) -> Response:
        """Answer a form with what happened, for forms.js to show beside it."""
        if "hx-request" not in self.request.headers:
            return self.go(self.request.headers.get("referer", "/"))
        lines = list(chronicle(happenings)) if self.seat.referee else []
        return self.part("parts/result", lines=lines, notices=notices)

    def go(self, address: str) -> Response:
        if "hx-request" in self.request.headers:
            return Response(headers={"HX-Redirect": address})
        return RedirectResponse(address, 303)

    def in_worker(self, job: Callable[[], T]) -> T:
        """Have a worker process do slow work, so that other requests do not wait for it."""
        return workers.in_worker(job, self._check_still_wanted)

    def _check_still_wanted(self) -> None:
        self.open_campaign.check_open()
        if self.abandoned:
            raise MusterError("Nobody is waiting for this any more.")
        if time.monotonic() > self._deadline:
            raise MusterError(
                f"That took more than {SLOW_WORK_SECONDS} seconds, and was stopped. "
                "Ask for fewer characters, or with fewer requirements."
            )
