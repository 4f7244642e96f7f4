"""Quit, for a referee who has no terminal in which to stop Muster."""

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import Response

from muster.app.seats.links import Seat
from muster.web.routing import Routes
from muster.web.serving.entrances import is_from_this_computer
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.serving.sessions import RECOVERY_SEAT
from muster.web.serving.switcher import switcher_for
from muster.web.visit import Visit


class _QuitRoutes(Routes):
    """Open only at the computer that runs Muster, since nobody else could start it again."""

    def _seat(self, request: Request, open_campaign: OpenCampaign) -> Seat | None:
        if not is_from_this_computer(request.scope):
            return None
        return RECOVERY_SEAT if switcher_for(request) else super()._seat(request, open_campaign)


routes = _QuitRoutes("referee", while_damaged=True)


@routes.post("/quit")
def quit_muster(visit: Visit) -> Response:
    """Stop the server. The last backup is made first, so the page can say if that worked."""
    auto_backup = visit.open_campaign.auto_backup
    auto_backup.check(at_once=True)
    response = visit.part("stopped", backup_warning=auto_backup.warning)
    response.background = BackgroundTask(visit.request.app.state.stop)
    return response
