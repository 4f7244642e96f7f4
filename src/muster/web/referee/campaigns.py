"""The list of campaigns: starting, opening, importing and restoring one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response

from muster.app.files import campaign_folder
from muster.app.files.backups import folder_of
from muster.app.files.campaign_folder import CampaignFolders
from muster.app.game import DEFAULT_DATE, StoreError
from muster.app.seats.links import Seat
from muster.rules.errors import MusterError
from muster.web.routing import Handler, Routes
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.serving.sessions import RECOVERY_SEAT, admit_referee
from muster.web.serving.switcher import switcher_for
from muster.web.visit import Visit

Chooser = Callable[[Visit, CampaignFolders], Path]


class _SwitcherRoutes(Routes):
    """Open only to whoever started Muster. No campaign's link or session will do."""

    def _seat(self, request: Request, open_campaign: OpenCampaign) -> Seat | None:
        return RECOVERY_SEAT if switcher_for(request) else None


routes = _SwitcherRoutes("referee", under="/campaigns")


@routes.get("")
def page(visit: Visit) -> Response:
    switcher = visit.request.app.state.switcher
    folders = switcher.folders
    found = folders.campaigns()
    present = {each.path: each for each in found if not each.gone}
    return visit.part(
        "campaigns",
        demonstration=present.pop(folders.demonstration, None),
        present=present.values(),
        gone=[each for each in found if each.gone],
        files=campaign_folder,
        folder_of=folder_of,
        folders=folders,
        now_open=visit.game.path,
        startup_error=switcher.startup_error,
        default_date=DEFAULT_DATE,
    )


def _switch(choose: Chooser, visit: Visit) -> Response:
    site, response = visit.request.app.state, visit.go("/referee")
    try:
        open_campaign = site.switcher.switch(site, choose(visit, site.switcher.folders))
        page = admit_referee(visit.request, open_campaign, response)
    except StoreError as error:
        raise MusterError(f"{error.path.name} {error.fault}.") from error
    except OSError as error:
        raise MusterError(f"Nothing was changed: {error.strerror}.") from error
    if visit.notices:
        open_campaign.restored, page = visit.notices, "/referee/backups?restored=yes"
    elif visit["leftover"]:
        page = f"/referee/backups/restore?leftover={quote(visit['leftover'])}"
    response.headers.update(visit.go(page).headers)
    return response


def _opens(path: str) -> Callable[[Chooser], Handler]:
    """Declare a form whose function returns the campaign to open next."""
    return lambda choose: routes.post(path)(partial(_switch, choose))


@_opens("/open")
def reopen(visit: Visit, folders: CampaignFolders) -> Path:
    path = folders.find(visit["campaign"])
    visit.notices += folders.later_play(path)
    return path


@_opens("/start")
def start(visit: Visit, folders: CampaignFolders) -> Path:
    return folders.start(visit["name"], visit["date"])


@_opens("/upload")
def import_campaign(visit: Visit, folders: CampaignFolders) -> Path:
    return folders.import_campaign(*visit.backup_file(), visit["name"], visit.notices.append)


@_opens("/leftover/restore")
def restore_leftover(visit: Visit, folders: CampaignFolders) -> Path:
    return folders.restore_leftover(visit["leftover"], visit.notices.append)


@_opens("/leftover/start")
def start_from_leftover(visit: Visit, folders: CampaignFolders) -> Path:
    return folders.start_from(visit["copy"], visit["name"], visit.notices.append)


@_opens("/bring-back")
def restore_missing(visit: Visit, folders: CampaignFolders) -> Path:
    return folders.restore_missing(visit["was"], visit["origin"], visit.notices.append)
