"""Setting up surveys that compare two sets of rules, or a world with the standard careers."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from random import Random

from msgspec import Struct, structs

from muster.analysis.search import Order, make_plan
from muster.analysis.survey import Survey, survey
from muster.chargen.model import Career, CareerBook
from muster.chargen.options import CAREER_RULES, OPTIONS, HouseRules, changed_rules, with_options
from muster.chargen.year_model import YearCareer
from muster.rules.errors import MusterError
from muster.worlds.loading import career_book, edition_book, edition_of, load_world


class Trial(Struct, frozen=True):
    book: CareerBook
    rules: HouseRules
    order: Order
    veterans: bool = False
    # The edition of the standard careers, if `book` is those and not a world's.
    edition: int | None = None

    def run(
        self,
        count: int,
        generator: Random,
        on_progress: Callable[[int], None] = lambda done: None,
        cores: int = 1,
    ) -> Survey:
        return survey(
            self.book, self.rules, self.order, count, generator, on_progress, self.veterans, cores
        )

    def run_with_fixed_dice(self, count: int) -> Survey:
        """Run with the same dice each time, so that a figure moves only when the tables do."""
        if self.edition:
            return _standard_survey(self.edition, self.rules, self.order, count)
        return self.run(count, Random(0))


# Cached, because no edit to a world changes the standard career that it is compared with.
@lru_cache(maxsize=16)
def _standard_survey(edition: int, rules: HouseRules, order: Order, count: int) -> Survey:
    return Trial(_standard(edition, rules), rules, order).run_with_fixed_dice(count)


def rule_trials(
    rules: HouseRules,
    world_text: str | None,
    order: Order,
    versus: Iterable[str],
    veterans: bool = False,
) -> Mapping[str, Trial]:
    """Return one survey, and a second if `versus` changes any options, like `tables=book1`."""
    changes = dict(map(_option_and_value, versus))
    other = with_options(rules, changes)
    changed = changed_rules(rules, other)
    if in_play := [name.replace("_", "-") for name in changed if name not in CAREER_RULES]:
        raise MusterError(f"The rule {in_play[0]} has no effect on a career.")
    if changes and not changed:
        raise MusterError("Those rules are already in force. Give different ones to compare.")
    books = {each: career_book(each, world_text) for each in (rules, other)}
    # The order is read with the tables that know the most names of branches.
    fullest = max(books, key=lambda each: ("book1", "broad", "yearly").index(each.tables))
    plan = make_plan(books[fullest], order)
    if not plan.service:
        raise MusterError("Name the service to survey, like the Army.", "service")
    trials = {}
    for each, book in books.items():
        career = book.career(plan.service)
        # Where Book 1 has no branches, its side of the comparison is the whole service.
        branch = plan.branch if plan.branch in career.branches else None
        values = [_setting(each, option) for option in changed]
        heading = ", ".join(filter(None, [career.name, branch, *values]))
        trials[heading] = Trial(
            book, each, structs.replace(order, service=plan.service, branch=branch), veterans
        )
    return trials


def proposed_trials(rules: HouseRules, proposed: HouseRules, order: Order) -> Mapping[str, Trial]:
    """Return surveys of one standard career, under the present and the proposed rules."""
    sides = {"Now": rules, "Proposed": proposed}
    return {name: Trial(career_book(each, None), each, order) for name, each in sides.items()}


def _setting(rules: HouseRules, name: str) -> str:
    """Word a rule's value for a heading. A number needs its name to make sense."""
    value = getattr(rules, name)
    return str(value) if name in OPTIONS else f"{name.replace('_', ' ')} {value}"


def _option_and_value(typed: str) -> tuple[str, str]:
    """Parse `tables=book1`, or just `book1`, since no two options share a value."""
    option, _, value = typed.lower().rpartition("=")
    owners = (name for name, values in OPTIONS.items() if value in values)
    return option or next(owners, value), value or "?"


def world_trials(text: str, rules: HouseRules, order: Order) -> list[Mapping[str, Trial]]:
    """Pair each of the world's careers with the standard one, or with Other if it is new."""
    book, edition = load_world(text, rules.tables), edition_of(text)
    if order.service and order.service not in book.spellings:  # It may be one of Supplement 4's.
        book = career_book(rules, text)
    if order.service:
        careers = [book.career(order.service)]
    else:
        careers = [
            each
            for each in book.careers.values()
            if each != _standard(edition, _served_like(each, rules)).careers.get(each.service)
        ]
    if not careers:
        raise MusterError(f"{book.world} changes no career, so there is nothing to compare.")
    pairs: list[Mapping[str, Trial]] = []
    for career in careers:
        alike = _served_like(career, rules)
        standard = _standard(edition, alike)
        usual = career.service if career.service in standard.careers else "Other"
        local = career.name if career.name != career.service else f"{career.name} of {book.world}"
        heading = f"Standard {usual}"
        if _by_year(standard, usual) != _by_year(_standard(edition, rules), usual):
            heading += ", year by year" if _by_year(standard, usual) else ", term by term"
        pairs.append(
            {
                local: Trial(book, rules, structs.replace(order, service=career.service)),
                heading: Trial(
                    standard, alike, structs.replace(order, service=usual), edition=edition
                ),
            }
        )
    return pairs


def _standard(edition: int, rules: HouseRules) -> CareerBook:
    return edition_book(edition, structs.replace(rules, careers="all"), None)


def _by_year(book: CareerBook, service: str) -> bool:
    return isinstance(book.careers[service], YearCareer)


def _served_like(career: Career, rules: HouseRules) -> HouseRules:
    """Return rules that serve the standard career as this one is served: by term, or by year."""
    if isinstance(career, YearCareer):
        return structs.replace(rules, tables="yearly")
    return structs.replace(rules, tables="broad") if rules.tables == "yearly" else rules
