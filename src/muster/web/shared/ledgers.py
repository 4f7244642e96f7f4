"""A ledger's page and its download, which the referee and the players share."""

from collections.abc import Iterator

from starlette.responses import Response

from muster.app.chronicle import Chronicle
from muster.app.money.cash import Purse
from muster.views.campaign.ledger import Row, as_csv, ledger
from muster.web.shared.downloads import download
from muster.web.shared.reading import requested_page
from muster.web.visit import Visit


def _rows(visit: Visit, story: Chronicle, purse: Purse) -> Iterator[Row]:
    newest = reversed(story.of_purse(purse.id))
    return ledger(story.campaign, purse.id, newest, for_player=not visit.seat.referee)


def ledger_page(visit: Visit, story: Chronicle, purse: Purse) -> dict[str, object]:
    """Return the values for parts/ledger.html."""
    rows, links = requested_page(visit, _rows(visit, story, purse))
    return {"purse_id": purse.id, "rows": rows, **links}


def ledger_file(visit: Visit, story: Chronicle, purse: Purse) -> Response:
    rows = list(_rows(visit, story, purse))
    return download(as_csv(reversed(rows)), f"Ledger of {purse.name}.csv", "text/csv")
