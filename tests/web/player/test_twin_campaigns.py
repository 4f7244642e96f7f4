"""Two campaigns with the same open play and different secrets look alike to an uninvolved player.

`tests/secret_moves.py` has the moves, and lists the intended exceptions.
"""

import asyncio
import io
import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest
import secret_moves as moves
from phone_pages import first_offered
from pypdf import PdfReader

from muster.app import game
from muster.rules.dice import RandomDice
from muster.views.character_files import FORMATS
from muster.web.serving.open_campaign import OpenCampaign, Stamp
from muster.web.site import make_site

# Every route is read as it stands. After each adventure, these are read with each query too.
QUERIES = {
    "/player/chronicle": ("gains=yes", "words=improve", "adventure=Part+1", "page=2"),
    "/player/ledger": ("of=me", "page=2"),
    "/player/ledger.csv": ("of=me",),
    "/player/recap": ("back=1", "back=2"),
    "/player/sheet": tuple(f"format={name}" for name in FORMATS),
}
SECRETS_A_TURN = 2


class Chance:
    """The dice and the clock. An open throw must not depend on how many secret ones came first."""

    def __init__(self, monkeypatch):
        self.begin("", 0)
        throw, draw = RandomDice.throw, RandomDice.draw
        monkeypatch.setattr(RandomDice, "throw", lambda _, n, why: throw(self.dice(why), n, why))
        monkeypatch.setattr(RandomDice, "draw", lambda _, among: draw(self.dice("draw"), among))
        monkeypatch.setattr(game, "_now", lambda: self.now.isoformat(timespec="microseconds"))

    def begin(self, seed, hours):
        self.seed, self.generators = seed, {}
        self.now = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=hours)

    def dice(self, purpose):
        return RandomDice(self.generators.setdefault(purpose, Random(f"{self.seed} {purpose}")))


class Twin:
    """One of the campaigns. Calling it runs a command in the terminal."""

    def __init__(self, name, seed, muster, browse, chance):
        self.path, self.chance = Path(f"{name}.muster").absolute(), chance
        self.terminal = type(muster)("-c", self.path)
        self.run, self.random = self.terminal.run, Random(f"{seed} {name}")
        # A campaign is known by the moment of its founding. The twins must not share their drafts.
        chance.now += timedelta(microseconds=1)
        moves.set_up(self, moves.words(self.random))
        open_campaign = OpenCampaign(game.Game(self.path))
        open_campaign.watcher.changes, self.read, site = (
            self._changes,
            open_campaign.game.read,
            make_site(open_campaign),
        )
        self.routes = [
            route.path
            for route in site.routes
            if route.path.startswith("/player") and "GET" in route.methods
        ]
        links = ("--referee", "Alice", "Una", "--invite Sam --world Harrow")
        self.referee, self.alice, *self.watchers = (browse(app=site) for _ in links)
        for browser, link in zip((self.referee, self.alice, *self.watchers), links, strict=True):
            browser.join(self(f"link {link}").strip()).raise_for_status()
        self.pending, self.unplayed, self.refusals = [], [], defaultdict(list)

    def __call__(self, command, input=None):
        return self.terminal(command, input)

    def id(self, name):
        return self.read().find(name).id

    async def _changes(self):
        """In place of the watcher: play goes on while a stream is open, which then ends."""
        yield Stamp("opened", 0)
        while self.pending:
            await asyncio.to_thread(self._play, *self.pending.pop(0))
            yield Stamp(len(self.pending), 0)

    def _play(self, move, said, seed, hours):
        self.chance.begin(seed, hours)
        if callable(move):
            move(self, said)
        elif move in moves.SECRET:
            result = self.run(move.format(**said))
            self.refusals[move].append(result.exit_code and result.output)
        else:
            self(move.format(**said))

    def plan_secrets(self, skills, hours):
        """Each campaign plays every secret move, in its own order, before it repeats any."""
        for _ in range(self.random.randint(1, 2 * SECRETS_A_TURN - 1)):
            self.unplayed = self.unplayed or self.random.sample(moves.SECRET, len(moves.SECRET))
            said, earlier = moves.words(self.random, skills), self.random.random()
            self.pending.append((self.unplayed.pop(), said, earlier, hours - earlier))

    def seen(self, paths, watchers):
        return {
            (number, path): _as_received(watcher.get(path))
            for number, watcher in enumerate(self.watchers[:watchers])
            for path in paths
        }


def _as_received(response):
    text = response.text
    if response.headers["content-type"] == "application/pdf":
        pages = PdfReader(io.BytesIO(response.content)).pages
        text = "\n".join(page.extract_text() for page in pages)
    headers = {name: response.headers.get(name) for name in ("content-type", "content-disposition")}
    # The ids of characters and of waiting rolls are random.
    return response.status_code, headers, re.sub(r"\b[0-9a-f]{12}\b", "ID", text).splitlines()


def open_play(random):
    """Each turn: its open move, the adventure's skills, and whether the adventure is over."""
    for number, skills in enumerate(moves.ADVENTURES, 1):
        yield f"adventure start Part {number}", skills, False
        for move in (*random.sample(moves.OPEN, len(moves.OPEN)), *moves.AFTERWARDS):
            yield move, skills, move is moves.AFTERWARDS[-1]


@pytest.mark.parametrize("seed", [1, 2])
def test_an_uninvolved_player_cannot_tell_the_campaigns_apart(seed, muster, browse, monkeypatch):
    chance, random, hours = Chance(monkeypatch), Random(seed), 0
    one, other = twins = [Twin(name, seed, muster, browse, chance) for name in ("one", "other")]
    first = one.seen(one.routes, 1)
    assert {status for status, _, _ in first.values()} == {200}

    def of_type(media_type):
        return [path for (_, path), got in first.items() if media_type in got[1]["content-type"]]

    # The stream comes first, since the turn is played while it is open.
    live = [*of_type("text/event-stream"), *of_type("text/html")]
    assert live[0] == "/player/live"
    everything = one.routes + [f"{path}?{each}" for path in QUERIES for each in QUERIES[path]]
    for turn, (move, skills, is_over) in enumerate(open_play(random)):
        said, hours = moves.words(random, skills), hours + random.choice([1, 1, 1, 1, 9])
        for twin in twins:
            twin.plan_secrets(skills, hours)
            twin.pending.append((move, said, f"{seed} {turn}", hours))
        where = f"turn {turn}, after {move}"
        assert_alike(one.seen(live, 1), other.seen(live, 1), where)
        assert not one.pending
        if is_over:
            assert_alike(one.seen(everything, 2), other.seen(everything, 2), where)
    for twin in twins:
        assert twin.refusals.keys() == {move for move in moves.SECRET if not callable(move)}
        assert {move: said for move, said in twin.refusals.items() if all(said)} == {}
        assert re.search("Secret: (Alice Vane|Bo Reed) gains", twin("log"))
        assert re.search("Secret: (Alice Vane|Bo Reed) rolls", twin("log"))


def assert_alike(one, other, where):
    for key, (status, headers, lines) in one.items():
        assert (status, headers) == other[key][:2], (key, where)
        assert lines == other[key][2], (key, where)


# The two campaigns' tables differ in their targets, DMs and names, and give the same careers.
SAME_CAREERS = """\
format = 2
name = "Harrow"
[careers.army]
enlistment = "{throw}+, +{throw} if Str 1+"
survival = "{throw}+, +{throw} if End 1+"
[[careers.army.assignments]]
name = "Duty {throw}"
story = "You walked."
"""


@pytest.mark.parametrize("begun", ["in secret", "in the open"])
def test_opening_a_world_shows_its_tables_only_in_careers_begun_afterwards(
    begun, muster, browse, monkeypatch
):
    chance, pages = Chance(monkeypatch), []
    for name, throw in (("one", 3), ("other", 4)):
        twin, text = Twin(name, 1, muster, browse, chance), SAME_CAREERS.format(throw=throw)
        sam, seen = twin.watchers[1], []
        twin("world add -", text if begun == "in secret" else f"secret = false\n{text}")
        chance.begin("career", 1)
        sam.submit("/player/start")
        twin("world add -", f"secret = false\n{text}")
        for choices in sam.questions():
            seen.append(_as_received(sam.get("/player")))
            sam.answer(first_offered(choices, "Army", "no"))
        sam.submit("/player/finish", name="Sam Vance")
        history = _as_received(sam.get("/player/history"))
        assert (f"Duty {throw}" in str(history)) == (begun == "in the open")
        assert ("enlist 100%" in str(seen).lower()) == (begun == "in the open")
        pages.append([*seen, history])
    assert (pages[0] == pages[1]) == (begun == "in secret")
