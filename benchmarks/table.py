"""A real server with eight browsers open on a long campaign, while the referee rolls tasks.

The limits are in milliseconds of a player's waiting, so these are the only figures that are not
ratios. Each browser does as the pages' script does: it fetches its page at every signal.
"""

import asyncio
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx2

from benchmarks import Row
from benchmarks.years import PARTY, build_campaign
from muster.app import seats
from muster.app.game import Game

EVENTS = 5000
PLAYERS = 7
TASKS = 100


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.muster")
        build_campaign(path, EVENTS)
        answered, shown = asyncio.run(_evening(path))
    yield "A task roll answered, 95th percentile", quantiles(answered, n=20)[-1], 50, "ms"
    yield "Shown in all eight browsers, 95th percentile", quantiles(shown, n=20)[-1], 500, "ms"


class _Browser:
    def __init__(self, address: str, home: str) -> None:
        headers = {"Origin": address, "HX-Request": "true"}
        self.client = httpx2.AsyncClient(
            base_url=address, headers=headers, trust_env=False, timeout=60
        )
        self.home = home
        self.pages: asyncio.Queue[str] = asyncio.Queue()

    async def watch(self, link: str) -> None:
        await self.client.get(link)
        async with self.client.stream("GET", f"{self.home}/live") as stream:
            async for line in stream.aiter_lines():
                if line.startswith("data:"):
                    self.pages.put_nowait((await self.client.get(self.home)).text)

    async def sees(self, text: str) -> None:
        while text not in await self.pages.get():
            pass


async def _evening(path: Path) -> tuple[list[float], list[float]]:
    with Game(path).command("link") as play:
        party = [play.campaign.find(name) for name in PARTY]
        links = [seats.referee_link(play)]
        links += [seats.character_link(play, party[n % len(party)]) for n in range(PLAYERS)]
    server = await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        "muster",
        "-c",
        path,
        "serve",
        "--port",
        "0",
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        said = (await server.stdout.readuntil(b"/join/")).decode()
        address = said.split()[-1].removesuffix("/join/")
        browsers = [_Browser(address, "/player" if n else "/referee") for n in range(len(links))]
        watching = [
            asyncio.create_task(b.watch(link)) for b, link in zip(browsers, links, strict=True)
        ]
        answered, shown = [], []
        async with asyncio.timeout(300):
            await asyncio.gather(*(browser.sees("Chronicle") for browser in browsers))
            for number in range(TASKS):
                note = f"attempt {number} of the evening"
                task = {"difficulty": 8, "skill": "Pilot", "roll": party[0].id, "note": note}
                start = perf_counter()
                (await browsers[0].client.post("/referee/task", data=task)).raise_for_status()
                answered.append(1000 * (perf_counter() - start))
                await asyncio.gather(*(browser.sees(note) for browser in browsers))
                shown.append(1000 * (perf_counter() - start))
                # So that rolls fall at every point of the server's looking for changes.
                await asyncio.sleep(number % 10 / 100)
        for each in watching:
            each.cancel()
        return answered, shown
    finally:
        server.kill()
        await server.wait()
