"""The server's CPU time in a campaign of ten times the usual size, against the usual size."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import Row
from benchmarks.server import FIGHT, Server, served
from benchmarks.years import build_campaign

# Events and NPCs.
USUAL, TENFOLD = (5000, 100), (50_000, 1000)
LIMIT = 3
ROUNDS = 5
# A round adds up this many requests, so that it includes its share of garbage collection.
REQUESTS = 6

# Gets a server ready for one request, and returns that request to be timed.
Request = Callable[[Server], Awaitable[Awaitable[object]]]


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        paths = Path(folder, "usual.muster"), Path(folder, "tenfold.muster")
        for path, (events, npcs) in zip(paths, (USUAL, TENFOLD), strict=True):
            build_campaign(path, events, npcs=npcs)
        yield from asyncio.run(_compare(*paths))


async def _task(server: Server) -> Awaitable[object]:
    return server.browsers[0].roll(server.party[0], "")


async def _attack(server: Server) -> Awaitable[object]:
    await server.browsers[0].aim(server.party[0], "")
    return server.browsers[0].attack()


async def _day(server: Server) -> Awaitable[object]:
    return server.browsers[0].post("/referee/advance", days=1)


async def _undo(server: Server) -> Awaitable[object]:
    await (await _task(server))
    referee = server.browsers[0]
    found = re.search(r'name="entry" value="(\d+)"', await referee.get("/referee"))
    return referee.post("/referee/undo", entry=found[1])


def _page(browser: int, address: str) -> Request:
    """A task is rolled first, so that the server cannot answer from what it last worked out."""

    async def request(server: Server) -> Awaitable[object]:
        await (await _task(server))
        return server.browsers[browser].get(server.browsers[browser].home + address)

    return request


async def _fight(server: Server) -> Awaitable[object]:
    if "Bystander" not in await server.browsers[0].get(FIGHT):
        await server.browsers[0].post("/referee/fight/add", who="Bystander 777777 Rifle-1")
    return await _page(0, "?panel=fight")(server)


SUBJECTS: dict[str, Request] = {
    "A task": _task,
    "An attack": _attack,
    "A day's advance": _day,
    "Undo": _undo,
    "The Table, after a task": _page(0, ""),
    "A fight with a passer-by, after a task": _fight,
    "A search that fills a page": _page(0, "/chronicle?words=guards"),
    "A search that finds nothing": _page(0, "/chronicle?words=zeppelin"),
    "A search for two common words that never meet": _page(0, "/chronicle?words=guards+fee"),
    "A player's search that fills a page": _page(1, "/chronicle?words=guards"),
    "A player's search that finds nothing": _page(1, "/chronicle?words=zeppelin"),
}


async def _compare(usual_path: Path, tenfold_path: Path) -> list[Row]:
    async with served(usual_path, 1) as usual, served(tenfold_path, 1) as tenfold:
        rows: list[Row] = []
        for server in (usual, tenfold):
            for browser in server.browsers:
                # The second page waits for the index that the first has set going.
                for _ in range(2):
                    await browser.get(f"{browser.home}/chronicle?words=guards")
        for what, request in SUBJECTS.items():
            for server in (usual, tenfold):
                await _seconds(server, request, 1)  # Templates are compiled.
            ratios = [
                await _seconds(tenfold, request, REQUESTS)
                / await _seconds(usual, request, REQUESTS)
                for _ in range(ROUNDS)
            ]
            rows.append((what, median(ratios), LIMIT, "x that at the usual size"))
        return rows


async def _seconds(server: Server, request: Request, count: int) -> float:
    total = 0.0
    for _ in range(count):
        ready = await request(server)
        before = await server.cpu_seconds()
        await ready
        # A page's last work may come after its answer, and the next read may have to catch up.
        await server.browsers[0].client.get("/")
        total += await server.cpu_seconds() - before
    return total
