"""Switching the site between a referee's campaigns, of which one at a time is open.

A link or a session belongs to one campaign, so the list of campaigns has a token of its own. It is
made at each start, and works only from this computer.
"""

from pathlib import Path
from secrets import compare_digest, token_urlsafe

from starlette.datastructures import State
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from muster.app.files.campaign_folder import CampaignFolders
from muster.app.game import Game, StoreError
from muster.rules.errors import MusterError
from muster.web.serving.entrances import is_from_this_computer
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.serving.sessions import admit_referee


class CampaignSwitcher:
    """Opens campaigns in turn. The `first` is the one that was open last, or the demonstration."""

    def __init__(self, folders: CampaignFolders) -> None:
        self.folders = folders
        self.token = token_urlsafe(24)
        # What is wrong with the campaign that was open last, to be shown above the list.
        self.startup_error: str | None = None
        try:
            self.first = folders.find(folders.last() or folders.demonstration.name)
            self.startup_error = " ".join(folders.later_play(self.first))
        except MusterError as error:
            self.startup_error = f"{Path(folders.last() or '').stem} could not be reopened. {error}"
            self.first = folders.find(folders.demonstration.name)

    def switch(self, site: State, path: Path) -> OpenCampaign:
        """Open a campaign in place of the present one, whose pages and players are disconnected."""
        with site.switching:
            old: OpenCampaign = site.open_campaign
            if path == old.game.path:  # It may just have been restored.
                new = old
                old.auto_backup.check(at_once=True)
            else:
                new = OpenCampaign(Game(path), old.network, old.auto_backup.notify)
                new.auto_backup.__enter__()
                site.open_campaign, old.closing = new, True
                old.auto_backup.__exit__()
            self.startup_error = None
            self.folders.remember(path)
            return new

    def accepts(self, request: Request, token: str) -> bool:
        right = compare_digest(token.encode(errors="replace"), self.token.encode())
        return right and is_from_this_computer(request.scope)

    def sign_in(self, request: Request) -> Response:
        """Exchange the token for a cookie, and for a seat in the open campaign."""
        response = RedirectResponse("/campaigns", 303)
        try:
            page = admit_referee(request, request.app.state.open_campaign, response)
            response.headers["location"] = "/campaigns" if self.startup_error else page
        except StoreError as error:  # The referee can still open another from the list.
            self.startup_error = f"{error.path.name} {error.fault}."
        response.set_cookie(_cookie_name(request), self.token, httponly=True, samesite="lax")
        return response


def switcher_for(request: Request) -> CampaignSwitcher | None:
    """Return the site's switcher, if it has one and this browser may use it."""
    switcher: CampaignSwitcher | None = request.app.state.switcher
    token = request.cookies.get(_cookie_name(request), "")
    return switcher if switcher and switcher.accepts(request, token) else None


def _cookie_name(request: Request) -> str:
    return f"muster_home_{request.url.port or 80}"
