"""One career, with mustering out and the tries of those who were drafted elsewhere."""

from collections.abc import Iterator
from random import Random

from benchmarks import Row
from benchmarks.timing import Timer, one_randint, ratio, timer
from muster.analysis.search import Order, Search
from muster.chargen.options import HouseRules
from muster.worlds.loading import career_book

BATCH = 200


def entrant(rules: HouseRules, service: str) -> Timer:
    search = Search(career_book(rules, None), rules, Order(service, terms=4), Random(1))
    return timer(lambda: [search.next_entrant().alive for _ in range(BATCH)], BATCH)


def army_entrant() -> Timer:
    return entrant(HouseRules(tables="book1"), "Army")


def measure() -> Iterator[Row]:
    cost = ratio(army_entrant(), one_randint, 51)
    yield "A Book 1 Army recruit who tries for four terms", cost, 120, "randint calls"
    for service in ("Army", "Marines", "Navy"):
        cost = ratio(entrant(HouseRules(tables="yearly"), service), one_randint, 21)
        yield f"The same year by year, {service}", cost, 600, "randint calls"
    citizens = career_book(HouseRules(), None).on_request
    cost, service = max(
        (ratio(entrant(HouseRules(), each), one_randint, 21), each) for each in citizens
    )
    yield (
        f"The same in the slowest of Supplement 4's careers, {service}",
        cost,
        200,
        "randint calls",
    )
