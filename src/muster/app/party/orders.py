"""Rolling characters and crews that meet requirements, with or without a campaign."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from muster.analysis.names import Names
from muster.analysis.search import Order, OutOfBudget, Rolled, Search
from muster.analysis.wishes import parse_wishes
from muster.campaign.state import Campaign
from muster.chargen.model import RANK, CareerBook
from muster.chargen.options import HouseRules
from muster.rules.characters import SOC
from muster.rules.dice import Dice
from muster.rules.errors import MusterError
from muster.rules.spelling import look_up
from muster.standard.crews import Berth, Crew, parse_berth, standard_crews

# How many careers are tried for a berth's ideal, before a weaker character is accepted.
MAX_TRIES_FOR_AN_IDEAL = 3000

Progress = Callable[[int], None]


def find_crew(name: str | None, berths: Iterable[str] = ()) -> Crew:
    """Return the named crew, a crew made of the given berths, or both together."""
    crew = look_up(name, standard_crews(), "crew") if name else Crew(None, ())
    crew = replace(crew, berths=(*crew.berths, *map(parse_berth, berths)))
    if not crew.berths:
        raise MusterError(f"Name a crew ({', '.join(standard_crews())}) or its berths.", "crew")
    return crew


class Batch:
    """A set of characters to roll. `wanted` is either their number or a crew.

    Every search is set up before any is run, so that an impossible berth is refused at once.
    """

    def __init__(
        self,
        book: CareerBook,
        rules: HouseRules,
        order: Order,
        wanted: int | Crew,
        generator: Random,
        campaign: Campaign | None = None,
        dice: Dice | None = None,
    ) -> None:
        def search(order: Order) -> Search:
            return Search(book, rules, order, generator, dice)

        # For each berth, its searches from the least strict to the most.
        self._berths: list[tuple[Berth, list[Search]]] = []
        if isinstance(wanted, int):
            self._berths.append((Berth(wanted, "", ""), [search(order)]))
        else:
            order = replace(order, service=order.service or wanted.service)
            self._berths += [(each, _for_berth(each, order, search)) for each in wanted.berths]
        self.searches = [each for _, searches in self._berths for each in searches]
        members = campaign.members.values() if campaign else ()
        self.names = Names(
            players=(each.name for each in members if not each.standing.npc),
            others=(each.name for each in members if each.standing.npc),
        )

    def roll(
        self, on_progress: Progress | None = None, keep_history: bool = True
    ) -> Iterator[Rolled]:
        for each in self.searches:
            each.on_progress = on_progress or each.on_progress
        for berth, searches in self._berths:
            for _ in range(berth.count):
                yield self._named(_best(searches, keep_history), berth.role)

    def roll_all(self) -> list[Rolled]:
        return list(self.roll())

    def first(self) -> Rolled:
        """Roll one career, and return it however it turns out."""
        return self._named(self.searches[0].first(), "")

    def _named(self, rolled: Rolled, role: str) -> Rolled:
        name, notes = self.names.distinct(rolled.character.called), (role,) if role else ()
        return replace(rolled, character=replace(rolled.character, name=name, notes=notes))

    @property
    def discarded(self) -> int:
        return sum(each.discarded for each in self.searches)

    @property
    def died(self) -> int:
        return sum(each.died for each in self.searches)


def _for_berth(berth: Berth, order: Order, search: Callable[[Order], Search]) -> list[Search]:
    """Return a berth's searches, each stricter than the last. An impossible ideal is skipped."""
    order = replace(order, want=f"{order.want},{berth.want}")
    try:
        searches = [search(order)]
        book = searches[0].procedure.book
        for ideal in berth.ideals:
            parse_wishes(ideal, book.skills)  # A misspelt ideal is an error, and is not skipped.
    except MusterError as error:
        raise type(error)(f"{berth.role}: {error}", error.field) from None
    for ideal in (*_default_ideals(berth, order, book), *berth.ideals):
        want = f"{searches[-1].order.want},{ideal}"
        with suppress(MusterError):
            searches.append(
                search(replace(order, want=want, budget=min(order.budget, MAX_TRIES_FOR_AN_IDEAL)))
            )
    return searches


def _default_ideals(berth: Berth, order: Order, book: CareerBook) -> Iterator[str]:
    """Yield the default preferences: no noble title, and enlisted if several share a role."""
    if order.service and book.career(order.service).open_to:
        return
    wishes = [parse_wishes(each, book.skills) for each in (order.want, *berth.ideals)]
    mentioned = {wish.fact for each in wishes for wish in each.each}
    if SOC not in mentioned:
        yield f"Soc < {min(book.titles)}"
    if RANK not in mentioned and berth.count > 1:
        yield "enlisted"


def _best(searches: list[Search], keep_history: bool) -> Rolled:
    """Roll with the strictest search that succeeds. One that fails is dropped from the list."""
    while len(searches) > 1:
        with suppress(OutOfBudget):
            return searches[-1].next(keep_history)
        searches.pop()
    return searches[0].next(keep_history)
