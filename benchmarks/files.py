"""Work on a whole campaign that has just been opened: listing, searching, exporting, printing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import Row
from benchmarks.timing import one_randint, ratio, timer
from benchmarks.years import build_campaign
from muster.app.files.campaign_folder import status_of
from muster.app.game import Game, ruleset_of
from muster.app.search_index import SearchIndex
from muster.views.campaign.browsing import found, page_of, told
from muster.views.campaign.chronicle import line_for
from muster.views.paper.sheet import Particulars, character_sheets

EVENTS = 10_000
ROUNDS = 5


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "long.muster")
        build_campaign(path, EVENTS)
        # After Muster is upgraded, no campaign has a snapshot that it can use.
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("DELETE FROM snapshot")
        game, replay = Game(path), timer(lambda: Game(path).read())
        export = game.export().decode()
        for what, work, limit in (
            ("Its row in the list of campaigns", partial(status_of, path), 0.4),
            ("The first search, with no index", partial(_first_search, game), 0.2),
            ("An export", game.export, 1),
            ("An import", partial(_import, export), 8.5),
        ):
            yield what, ratio(timer(work), replay, ROUNDS), limit, "x replaying the log"
        campaign = game.read()
        sheets = [(member.sheet, Particulars()) for member in campaign.party] * 5
        printing = timer(partial(character_sheets, sheets, ruleset_of(campaign), "a4"), len(sheets))
        yield "One of 20 sheets in a PDF", ratio(printing, one_randint, ROUNDS), 80_000, "randints"


def _first_search(game: Game) -> None:
    story = SearchIndex().narrow(game.chronicle(), line_for, [["guards"]])
    page_of(found(told(reversed(story), line_for), "guards", gains=False), 1)


def _import(export: str) -> None:
    with TemporaryDirectory() as folder:
        Game.from_export(Path(folder, "imported.muster"), export)
