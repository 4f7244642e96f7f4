"""Backups: downloading one, and restoring one. It all works with the campaign file damaged."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from io import BytesIO
from pathlib import Path
from secrets import token_urlsafe
from typing import IO

from starlette.responses import Response

from muster.app.files import backups, rollbacks
from muster.app.files.restore_preview import preview_restore
from muster.app.game import StoreError
from muster.rules.errors import MusterError
from muster.web.routing import Routes
from muster.web.serving.sessions import keep_referee_in
from muster.web.serving.switcher import switcher_for
from muster.web.shared.downloads import download
from muster.web.visit import Visit

routes = Routes("referee", while_damaged=True)


@routes.get("/backups")
def page(visit: Visit) -> Response:
    path = visit.game.path
    copies = backups.listed(path)
    return _page(
        visit,
        "backups",
        has_home=bool(switcher_for(visit.request)),
        copies=copies,
        wrong_clock=backups.times_are_out_of_order(copies) and backups.WRONG_CLOCK,
        folder=backups.folder_of(path).absolute(),
        restored=visit.open_campaign.restored if visit["restored"] else [],
        rollback=rollbacks.find(path, "action"),
        can_rescue=lambda: backups.can_be_rescued(path),
    )


def _page(visit: Visit, template: str, **values: object) -> Response:
    """Render a page, without the referee's menu if the campaign cannot be read."""
    try:
        return visit.page(template, visit.game.read(), **values)
    except StoreError as error:
        return visit.part(f"referee/{template}", campaign=None, fault=error.fault, **values)


@routes.get("/backups/download")
def download_backup(visit: Visit) -> Response:
    campaign, content = backups.as_bytes(visit.game.path)
    return download(
        content, f"{visit.title(campaign)} {date.today()}.muster", "application/vnd.sqlite3"
    )


@routes.get("/backups/rescue")
def rescue(visit: Visit) -> Response:
    return download(backups.rescued(visit.game.path)[0], "rescued.jsonl", "application/jsonl")


@routes.post("/backups/upload")
def upload(visit: Visit) -> Response:
    """Check the file, and hold it while the referee is asked."""
    file, name = visit.backup_file()
    content, token = file.read(backups.MAX_BYTES + 1), token_urlsafe(9)
    with backups.opened(BytesIO(content), name, visit.notices.append):
        visit.open_campaign.uploaded = {token: (name, content)}
    return visit.go(f"/referee/backups/restore?upload={token}")


@contextmanager
def _chosen(visit: Visit) -> Iterator[tuple[str, backups.Backup]]:
    """Yield a name and the backup, upload or rescued play that the request chose."""
    path = visit.game.path
    copies = {copy.path.name: copy.path for copy in backups.dated_copies(path)}
    source: Path | IO[bytes]
    if visit["copy"] in copies:
        name, source = "That backup", copies[visit["copy"]]
    elif upload := visit.open_campaign.uploaded.get(visit["upload"]):
        name, source = upload[0], BytesIO(upload[1])
    elif visit["leftover"] and (switcher := switcher_for(visit.request)):
        source, _ = switcher.folders.leftover(visit["leftover"])
        name = source.name
    elif visit["rescue"] in ("campaign", *copies):
        export, _ = backups.rescued(path, copies.get(visit["rescue"]))
        name, source = "The rescued play", BytesIO(export)
    else:
        raise MusterError("That backup is no longer there. Choose another on the Backups page.")
    with backups.opened(source, name, visit.notices.append) as backup:
        yield name, backup


@routes.get("/backups/restore")
def ask(visit: Visit) -> Response:
    chosen = {key: visit[key] for key in ("copy", "upload", "leftover", "rescue") if visit[key]}
    # Back, after an upload has been restored, leads here with nothing left to ask about.
    if not chosen or (visit["upload"] and visit["upload"] not in visit.open_campaign.uploaded):
        return visit.go("/referee/backups")
    path = visit.game.path
    with _chosen(visit) as (name, backup):
        lost = preview_restore(path, backup)
        twin = backups.twin_warning(path, backup)
    foreign = backups.is_of_another_campaign(path, backup)
    return _page(
        visit,
        "restore",
        chosen=chosen,
        name=name,
        described=backups.described(backup.campaign, "" if foreign else "the game as it was"),
        title=visit.title(backup.campaign),
        exported=backup.exported,
        foreign=foreign,
        twin=twin,
        losses=lost,
        seen=lost.last or "",
    )


@routes.post("/backups/restore")
def restore(visit: Visit) -> Response:
    path = visit.game.path
    with _chosen(visit) as (name, backup):
        if backups.is_of_another_campaign(path, backup) and not visit["another"]:
            raise MusterError(
                f"{name} is a different campaign: {backups.described(backup.campaign)}. "
                "To replace this campaign with it, tick the box and try again.",
                "another",
            )
        if visit["seen"] and visit["seen"] != str(preview_restore(path, backup).last):
            raise MusterError(
                "The campaign has changed since this page was shown, so nothing was restored. "
                "Reload it to see what would be lost now."
            )
        done = backups.restore(path, backup, "action")
    visit.open_campaign.uploaded = {}
    return _resume(visit, done.for_backups_page() + visit.notices, done.all_revoked)


@routes.post("/backups/go-on")
def go_on(visit: Visit) -> Response:
    return _resume(visit, rollbacks.go_on(visit.game.path), all_revoked=False)


def _resume(visit: Visit, said: list[str], all_revoked: bool) -> Response:
    """Lead to the page that says what was done, with the referee still signed in."""
    response = visit.go("/referee/backups?restored=yes")
    with suppress(StoreError):  # It is restored all the same.
        keep_referee_in(visit.request, visit.game, response)
        if all_revoked:
            said.append("This browser is still signed in. Give out new links on the Players page.")
    visit.open_campaign.restored = said
    visit.open_campaign.auto_backup.check(at_once=True)
    return response
