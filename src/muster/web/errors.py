"""Answering a request that has failed: with a message for a script, or else with a page."""

from functools import partial
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from muster.app.drafts import EditConflict
from muster.app.files import rollbacks
from muster.app.files.backups import UNREADABLE
from muster.app.game import StoreError
from muster.rules.errors import MusterError
from muster.web.rendering import render, sendable
from muster.web.serving.sessions import has_recovery_token
from muster.web.serving.switcher import switcher_for
from muster.web.serving.threads import in_thread
from muster.worlds.loading import WorldError

EXPECTED_ERRORS = (MusterError, HTTPException, ClientDisconnect, OSError)
# For an HTTPException that was raised with no sentence of its own.
_MESSAGES = {
    403: "This table is private. Open the link, or scan the code, that your referee gave you. "
    "If you have done that, the referee may have revoked your link or opened another campaign. "
    "If you are the referee, start Muster again, or use the link that it printed.",
    404: "There is no such page.",
}


def _status_and_message(error: Exception, path: str) -> tuple[int, str]:
    match error:
        case HTTPException(status_code=status, detail=detail):
            return status, detail if detail.endswith(".") else _MESSAGES.get(status, detail)
        case StoreError():  # Anyone can get this far, and must not be told the file's path.
            return 503, str(error).replace(str(error.path), "The campaign file")
        case WorldError() if not path.startswith("/referee/"):
            return 422, "Your world has an error in it. Tell the referee."
        case OSError():  # A large upload or download goes through a temporary file.
            return 503, f"Muster could not read or write a file: {error.strerror}."
    return 422, str(error)


async def error_response(request: Request, error: Exception) -> Response:
    if isinstance(error, EditConflict):
        return PlainTextResponse(error.theirs, 409, {"Muster-Conflict": "yes"})
    status, message = _status_and_message(error, request.url.path)
    open_campaign = request.app.state.open_campaign
    restorable = isinstance(error, UNREADABLE) and has_recovery_token(request, open_campaign)
    if paused := isinstance(error, rollbacks.RolledBack) and not restorable:
        message = "Play is paused until the referee has sorted out the campaign's file."
    if "hx-request" in request.headers:
        if restorable:
            message += " You can restore a backup on the Backups page."
        field = error.field if isinstance(error, MusterError) else None
        return PlainTextResponse(sendable(message), status, {"Muster-Field": quote(field or "")})
    links = {"restorable": restorable, "has_home": bool(switcher_for(request))}
    if (
        restorable
        and isinstance(error, rollbacks.RolledBack)
        and (found := await in_thread(partial(rollbacks.find, error.path, "action")))
    ):
        page = render("referee/rollback", rollback=found, fault=error.fault, **links)
        return HTMLResponse(page, status)
    page = render("refused", message=message, signed_out=status == 403, paused=paused, **links)
    return HTMLResponse(page, status)
