"""Finding characters who meet requirements, by rolling whole careers until one fits."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from muster.analysis.automatic import AutomaticPlayer, Plan
from muster.analysis.prospects import TERMS_PAST_THE_LIMIT, check_youth, prospects
from muster.analysis.prospects import NobodyFits as NobodyFits
from muster.analysis.seeking import SeekingPlayer
from muster.analysis.wishes import Wishes, parse_wishes
from muster.chargen.history import Step
from muster.chargen.model import TABLES, Career, CareerBook
from muster.chargen.options import HouseRules
from muster.chargen.procedure import Procedure, outlook
from muster.chargen.recruit import Recruit
from muster.rules.characters import Character
from muster.rules.dice import Dice, RandomDice
from muster.rules.errors import MusterError
from muster.rules.spelling import look_up

DEFAULT_BUDGET = 500_000
MAX_TERMS = 30
_TRIES_PER_REPORT = 1000


class Order(Struct, frozen=True):
    """Who is wanted, as the referee typed it. `budget` limits the tries for each character."""

    service: str | None = None
    branch: str | None = None
    terms: int | None = None
    favour: str | None = None
    want: str = ""
    include_dead: bool = False
    budget: int = DEFAULT_BUDGET


class Rolled(Struct, frozen=True):
    character: Character
    history: tuple[Step, ...]


class OutOfBudget(NobodyFits):
    """The search ran out of tries. More of them might have found someone."""


def make_plan(book: CareerBook, order: Order) -> Plan:
    if order.terms is not None and not 0 <= order.terms <= MAX_TERMS:
        raise MusterError(f"The number of terms must be from 0 to {MAX_TERMS}.", "terms")
    career = book.career(order.service) if order.service else None
    branch = None
    if order.branch:
        career, branch = book.branch(order.branch, career)
    favour = order.favour and look_up(order.favour, {name: name for name in TABLES}, "table")
    return Plan(career.service if career else None, branch, order.terms, favour)


class Search:
    """An endless supply of characters who fit an order.

    `discarded` counts those who did not, and `died` the dead among them.
    """

    def __init__(
        self,
        book: CareerBook,
        rules: HouseRules,
        order: Order,
        generator: Random,
        dice: Dice | None = None,
    ) -> None:
        self.order = order
        self.discarded = self.died = 0
        self.on_progress: Callable[[int], None] | None = None
        self._plan = plan = make_plan(book, order)
        book = book.offering([plan.service])
        # If the draft never leads to this service, a rejected applicant can be discarded at once.
        self._must_be_accepted = plan.service not in book.draft
        self._screened: Career | None = None
        if plan.service and self._must_be_accepted and plan.terms != 0:
            career = book.careers[plan.service]
            self._screened = career if career.open_to else None
        self._wishes = wishes = parse_wishes(order.want, book.skills)
        self._services = {plan.service} if plan.service else set(book.careers)
        self.player = AutomaticPlayer(generator, plan)
        if wishes != Wishes() and plan.terms != 0:
            reaches = prospects(Recruit(book, rules), plan, wishes, order.include_dead)
            self._services = {reach.career.service for reach in reaches}
            self.player = SeekingPlayer(generator, plan, wishes, reaches)
        elif plan.terms == 0:
            check_youth(wishes)
        self._hopeless = None if order.include_dead else self._why_hopeless(book, rules)
        self.procedure = Procedure(book, rules, dice or RandomDice(generator), self.player)

    def first(self) -> Rolled:
        """The next career, however it turns out."""
        recruit = self._career(keep_history=True, services=None)
        assert recruit
        return self._rolled(recruit)

    def next(self, keep_history: bool = True) -> Rolled:
        if self._hopeless:
            raise NobodyFits(*self._hopeless)
        return self._rolled(self._find(keep_history, must_fit=True))

    def next_entrant(self) -> Recruit:
        """The next person to enter the service, whatever becomes of them."""
        return self._find(keep_history=False, must_fit=False)

    def _why_hopeless(self, book: CareerBook, rules: HouseRules) -> tuple[str, str] | None:
        """The reason why no survivor could fit, and the part of the order that is at fault."""
        plan, careers = self._plan, [book.careers[service] for service in self._services]
        limit = max(career.term_limit for career in careers)
        if (plan.terms or 0) > (longest := limit + TERMS_PAST_THE_LIMIT):
            return (
                f"Each term after the first {limit} takes a 12 on re-enlistment, so a career of "
                f"more than {longest} terms is too rare to find. Ask for fewer."
            ), "terms"
        one_term = plan.terms == 1 and rules.survival == "death"
        if plan.branch and one_term and not outlook(careers[0]).takes_first_termers(plan.branch):
            return f"Nobody serves in {plan.branch} in a first term. Ask for more terms.", "terms"
        # Under the injury option, those who fail the survival throw live, but complete no term.
        must_survive = plan.terms or (plan.terms is None and rules.survival == "death")
        if must_survive and not any(outlook(career).survivable() for career in careers):
            return "Nobody can make that career's survival throw. Choose another career.", "service"
        return None

    def _find(self, keep_history: bool, must_fit: bool) -> Recruit:
        """Roll until someone enters the service and, with `must_fit`, meets the requirements."""
        budget = self.order.budget
        for tries in range(1, budget + 1):
            if tries % _TRIES_PER_REPORT == 0 and self.on_progress:
                self.on_progress(tries)
            if recruit := self._career(keep_history, self._services):
                if not must_fit or self._fits(recruit):
                    return recruit
                self.died += not recruit.alive
            self.discarded += 1
        raise OutOfBudget(
            f"Nobody met the requirements in {budget:,} {'try' if budget == 1 else 'tries'}. "
            "Ask for less.",
            "want",
        )

    def _career(self, keep_history: bool, services: set[str] | None) -> Recruit | None:
        """Roll one career. Return None if it is outside `services` or the planned branch."""
        procedure, early = self.procedure, None
        if services and self._screened and (early := procedure.screen(self._screened)) is None:
            return None
        recruit = procedure.come_of_age(keep_history, early)
        if self._plan.terms == 0:
            procedure.take_title(recruit)
            return recruit
        service = self._plan.service
        if services and service and self._must_be_accepted:
            if not procedure.apply(recruit, service):
                return None
        elif procedure.enlist(recruit, service).service not in (services or procedure.book.careers):
            return None
        procedure.serve(recruit)
        # In a career that goes year by year, the dice may give a different branch.
        if services and self._plan.branch and not recruit.entered(self._plan.branch):
            self.died += not recruit.alive
            return None
        return recruit

    def _fits(self, recruit: Recruit) -> bool:
        # The dead are not required to have served the number of terms ordered.
        served = self._plan.terms in (None, recruit.terms)
        eligible = served if recruit.alive else self.order.include_dead
        return eligible and self._wishes.met_by(recruit)

    def _rolled(self, recruit: Recruit) -> Rolled:
        return Rolled(recruit.character(self.player.name(recruit)), tuple(recruit.history or ()))
