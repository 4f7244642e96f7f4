"""Setting up surveys to stand side by side: two sets of rules, or a world and the standard."""

from collections.abc import Callable, Iterable, Mapping
from random import Random

from msgspec import Struct, structs

from muster.analysis.search import Order, make_plan
from muster.analysis.survey import Survey, survey
from muster.app.rolling import career_book
from muster.app.setting import with_options
from muster.chargen.careers import CareerBook
from muster.chargen.options import HouseRules
from muster.packs.careers.book import standard_careers
from muster.rules.errors import MusterError


class Trial(Struct, frozen=True):
    book: CareerBook
    rules: HouseRules
    order: Order

    def run(
        self, count: int, generator: Random, on_progress: Callable[[int], None] = lambda done: None
    ) -> Survey:
        return survey(self.book, self.rules, self.order, count, generator, on_progress)


def rule_trials(
    rules: HouseRules, world_text: str | None, order: Order, versus: Iterable[str]
) -> Mapping[str, Trial]:
    """One survey, and another beside it if `versus` changes any options, like `tables=book1`."""
    book = career_book(rules, world_text)
    service = make_plan(book, order).service
    if not service:
        raise MusterError("Name the service to survey, like --service army.", "service")
    name, order = book.careers[service].name, structs.replace(order, service=service)
    changes = {
        option: value or "?" for option, _, value in (v.lower().partition("=") for v in versus)
    }
    if not changes:
        return {name: Trial(book, rules, order)}
    other = with_options(rules, changes)
    changed = [o for o in rules.__struct_fields__ if getattr(rules, o) != getattr(other, o)]
    if not changed:
        raise MusterError("--versus names the rules that are already in force.")
    trials = {}
    for each in (rules, other):
        heading = ", ".join([name, *(getattr(each, option) for option in changed)])
        # Book 1 has no branches, so its side of the comparison is the whole service.
        branch = order.branch if each.tables == "broad" or "tables" not in changed else None
        trials[heading] = Trial(
            career_book(each, world_text), each, structs.replace(order, branch=branch)
        )
    return trials


def world_trials(book: CareerBook, rules: HouseRules, order: Order) -> list[Mapping[str, Trial]]:
    """A pair for each career. One that the world has added stands beside Other."""
    standard = standard_careers(rules.tables)
    if order.service:
        careers = [book.career(order.service)]
    else:
        careers = [
            each for each in book.careers.values() if each != standard.careers.get(each.service)
        ]
    if not careers:
        raise MusterError(f"{book.world} changes no career, so there is nothing to compare.")
    pairs: list[Mapping[str, Trial]] = []
    for career in careers:
        usual = career.service if career.service in standard.careers else "Other"
        local = career.name if career.name != career.service else f"{career.name} of {book.world}"
        pairs.append(
            {
                local: Trial(book, rules, structs.replace(order, service=career.service)),
                f"Standard {usual}": Trial(standard, rules, structs.replace(order, service=usual)),
            }
        )
    return pairs
