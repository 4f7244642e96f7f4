"""Many careers through the real procedure, counted as they go, so that memory stays flat."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from msgspec import Struct

from muster.analysis.search import Order, Search, make_plan
from muster.analysis.workers import in_parallel
from muster.chargen.model import RANK, Career, CareerBook
from muster.chargen.options import HouseRules
from muster.chargen.recruit import Recruit
from muster.rules.errors import MusterError

DEFAULT_SAMPLE = 10_000
MAX_SAMPLE = 10_000_000
# Each chunk of careers has its own seed, so the result is the same whichever process rolls it.
# Changing this size changes every seed's survey.
CHUNK = 500
# With fewer careers than this to roll, a process would not repay the time that it takes to start.
CAREERS_PER_PROCESS = 5000


class Survey(Struct, frozen=True):
    """The tallies from many careers in one service.

    `count` is everyone who entered. Every tally except `deaths` counts only the survivors.
    In a survey of `veterans`, a survivor must also have served all of `terms_tried`.
    """

    career: Career
    terms_tried: int | None
    veterans: bool
    count: int
    injured: int
    deaths: Counter[int]
    terms: Counter[int]
    ranks: Counter[int]
    cash: Counter[int]
    # How many skills each holds at level 1 or more, and the highest level among them.
    breadth: Counter[int]
    best: Counter[int]
    levels: dict[str, Counter[int]]
    # Year by year: the grades on leaving, and how many hold each award.
    grades: Counter[str]
    awards: Counter[str]

    @property
    def survivors(self) -> int:
        return self.terms.total()


def survey(
    book: CareerBook,
    rules: HouseRules,
    order: Order,
    count: int,
    generator: Random,
    on_progress: Callable[[int], None] = lambda done: None,
    veterans: bool = False,
    cores: int = 1,
) -> Survey:
    service = make_plan(book, order).service
    if not service:
        raise MusterError("Name the service to survey.", "service")
    if order.terms == 0:
        raise MusterError("A survey needs at least one term.", "terms")
    if veterans and not order.terms:
        raise MusterError("Say how many terms make a veteran.", "terms")
    if not 1 <= count <= MAX_SAMPLE:
        raise MusterError(f"A survey takes from 1 to {MAX_SAMPLE:,} careers.", "count")
    chunks = [
        (min(CHUNK, count - done), int(generator.random() * 2**53))
        for done in range(0, count, CHUNK)
    ]
    roll = partial(_tally, book, rules, order, (order.terms or 0) if veterans else 0)
    totals: defaultdict[str, Counter[Any]] = defaultdict(Counter)
    processes = min(cores, count // CAREERS_PER_PROCESS)
    for done, tallies in enumerate(in_parallel(roll, chunks, processes), 1):
        for name, tally in tallies.items():
            totals[name].update(tally)
        on_progress(min(done * CHUNK, count))

    # Gains become levels once at the end, and not in every career.
    level_of = Recruit(book, rules).rating_from
    for gained, people in totals["most"].items():
        totals["best"][level_of(gained).level or 0] += people
    levels: dict[str, Counter[int]] = {}
    for (skill, gained), people in totals["gains"].items():
        if level := level_of(gained).level:
            levels.setdefault(skill, Counter())[level] += people
    names = ("deaths", "terms", "ranks", "cash", "breadth", "best", "grades", "awards")
    career, injured = book.career(service), totals["leaving"]["injured"]
    shown = {name: totals[name] for name in names}
    return Survey(career, order.terms, veterans, count, injured, levels=levels, **shown)


def _tally(
    book: CareerBook, rules: HouseRules, order: Order, fewest_terms: int, chunk: tuple[int, int]
) -> dict[str, Counter[Any]]:
    count, seed = chunk
    search = Search(book, rules, order, Random(seed))
    tallies: defaultdict[str, Counter[Any]] = defaultdict(Counter)
    for _ in range(count):
        recruit = search.next_entrant()
        tallies["leaving"][recruit.leaving] += 1
        if not recruit.alive:
            tallies["deaths"][recruit.stage] += 1
        elif recruit.terms >= fewest_terms:
            tallies["terms"][recruit.terms] += 1
            tallies["ranks"][recruit.facts[RANK]] += 1
            tallies["cash"][recruit.cash] += 1
            held = list(recruit.gained.values())
            tallies["breadth"][len(held) - held.count(0)] += 1
            tallies["most"][max(held, default=0)] += 1
            tallies["gains"].update(recruit.gained.items())
            if recruit.year:
                tallies["grades"][recruit.grade or ""] += 1
                tallies["awards"].update(sorted(set(recruit.record.awards)))
    return tallies
