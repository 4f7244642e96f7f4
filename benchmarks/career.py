"""One career, with mustering out and the tries of those who were drafted elsewhere."""

from collections.abc import Iterator
from random import Random

from benchmarks import Row
from benchmarks.timing import Timer, one_randint, ratio, timer
from muster.analysis.search import Order, Search
from muster.chargen.options import HouseRules
from muster.packs.careers.book import standard_careers

BATCH = 200


def army_entrant() -> Timer:
    rules = HouseRules(tables="book1")
    search = Search(standard_careers("book1"), rules, Order("Army", terms=4), Random(1))
    return timer(lambda: [search.next_entrant().alive for _ in range(BATCH)], BATCH)


def measure() -> Iterator[Row]:
    cost = ratio(army_entrant(), one_randint, 51)
    yield "A Book 1 Army entrant who tries for four terms", cost, 200, "randint calls"
