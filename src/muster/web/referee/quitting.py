"""Quit, for a referee who has no terminal in which to stop Muster."""

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import Response

from muster.app.seats.links import Seat
from muster.web.routing import Routes
from muster.web.serving.open_campaign import OpenCampaign
from muster.web.serving.sessions import RECOVERY_SEAT
from muster.web.serving.switcher import switcher_for
from muster.web.visit import Visit


class _QuitRoutes(Routes):
    """Also open to whoever started Muster, who may not be signed in to the open campaign."""

    def _seat(self, request: Request, open_campaign: OpenCampaign) -> Seat | None:
        return RECOVERY_SEAT if switcher_for(request) else super()._seat(request, open_campaign)


# Nobody at another computer could start Muster again.
routes = _QuitRoutes("referee", while_damaged=True, local_only=True)


@routes.post("/quit")
def quit_muster(visit: Visit) -> Response:
    """Stop the server. The last backup is made first, so the page can say if that worked."""
    auto_backup = visit.open_campaign.auto_backup
    auto_backup.check(at_once=True)
    response = visit.part("stopped", backup_warning=auto_backup.warning)
    response.background = BackgroundTask(visit.request.app.state.stop)
    return response
