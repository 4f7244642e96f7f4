"""The frame that all careers share, in the order of Book 1's checklist (ruling C1).

Every front end and every bulk run drives this class. What happens within a term belongs to the
career's own way of serving.
"""

from collections.abc import Mapping

from muster.chargen.clerk import Clerk
from muster.chargen.model import STARTING_AGE, TERM, Career, CareerBook, Dm, applying
from muster.chargen.mustering_out import muster_out
from muster.chargen.options import HouseRules
from muster.chargen.outlook import Outlook
from muster.chargen.player import THE_DRAFT, Player
from muster.chargen.recruit import Recruit
from muster.chargen.serving import Serving
from muster.chargen.term_model import TermCareer
from muster.chargen.term_outlook import TermOutlook
from muster.chargen.terms import TermByTerm
from muster.chargen.year_model import YearCareer
from muster.chargen.year_outlook import YearOutlook
from muster.chargen.years import YearByYear
from muster.rules import aging
from muster.rules.characters import CHARACTERISTICS, SOC
from muster.rules.dice import Check, Dice, Throw, total_dm

KEPT_ON = 12
_SCORES = tuple(enumerate(CHARACTERISTICS))


def outlook(career: Career) -> Outlook:
    if isinstance(career, YearCareer):
        return YearOutlook(career)
    assert isinstance(career, TermCareer)
    return TermOutlook(career)


def _serving(career: Career, clerk: Clerk) -> Serving:
    if isinstance(career, YearCareer):
        return YearByYear(career, clerk)
    assert isinstance(career, TermCareer)
    return TermByTerm(career, clerk)


def _qualifies(recruit: Recruit, career: Career) -> bool:
    return len(applying(career.open_to, recruit.facts)) == len(career.open_to)


def _in_words(condition: Dm) -> str:
    return " or ".join([condition.modifier.label, *map(_in_words, condition.otherwise)])


def _enter(recruit: Recruit, career: Career) -> None:
    recruit.career = career
    recruit.age += career.starting_age - STARTING_AGE


class Procedure:
    def __init__(self, book: CareerBook, rules: HouseRules, dice: Dice, player: Player) -> None:
        self.book = book
        self.rules = rules
        self.dice = dice
        self._clerk = clerk = Clerk(book, rules, dice, player)
        self._first_aging = min(book.aging.rows)
        self._ways = {service: _serving(career, clerk) for service, career in book.careers.items()}

    def run(self) -> Recruit:
        """A whole career, with its history."""
        recruit = self.come_of_age()
        self.enlist(recruit)
        self.serve(recruit)
        return recruit

    def screen(self, career: Career) -> Mapping[int, Throw] | None:
        """Throw only the scores that the career requires. Return None as soon as one misses."""
        early: dict[int, Throw] = {}
        for each in career.open_to:
            if not (each.otherwise or each.fact in early):
                early[each.fact] = throw = self.dice.throw(2, CHARACTERISTICS[each.fact])
                if not each.low <= throw.total <= each.high:
                    return None
        return early

    def come_of_age(
        self, keep_history: bool = True, early: Mapping[int, Throw] | None = None
    ) -> Recruit:
        """`early` is what `screen` has already thrown."""
        recruit = Recruit(self.book, self.rules, keep_history)
        facts, dice = recruit.facts, self.dice
        for index, name in _SCORES:
            throw = early[index] if early and index in early else dice.throw(2, name)
            facts[index] = throw.total
            if keep_history:
                recruit.note("characteristic", name, Check(throw))
        return recruit

    def enlist(self, recruit: Recruit, service: str | None = None) -> Career:
        """With no `service`, the player is asked for one."""
        if not service and (choices := self._open_to(recruit)):
            service = self._clerk.choose("service", choices, recruit)
        if not (service and (self.apply(recruit, service) or self._try_again(recruit, service))):
            self._draft(recruit)
        assert recruit.career
        return recruit.career

    def apply(self, recruit: Recruit, service: str) -> bool:
        """Try once to enlist. If the career accepts the recruit, they enter it."""
        way = self._ways[service]
        career = recruit.applying_to = way.career
        if career.open_to and not _qualifies(recruit, career):
            if recruit.history is not None:
                needs = ", ".join(map(_in_words, career.open_to))
                recruit.note("barred", career.name, result=needs)
            return False
        if accepted := way.apply(recruit):
            _enter(recruit, career)
        return accepted

    def serve(self, recruit: Recruit) -> None:
        """Everything from the first day in the service to the last benefit."""
        assert recruit.career
        way = self._ways[recruit.career.service]
        way.take_branch(recruit)
        for skill in way.career.default_skills:
            recruit.familiarise(skill)
        way.join(recruit)
        while not recruit.leaving:
            self._term(recruit, way)
        if recruit.alive:
            muster_out(self._clerk, recruit, way.career)
            self.take_title(recruit)

    def take_title(self, recruit: Recruit) -> None:
        if forms := self.book.titles.get(recruit.facts[SOC]):
            recruit.title = self._clerk.choose("title", forms, recruit)

    def _open_to(self, recruit: Recruit) -> list[str]:
        careers = self.book.careers.items()
        return [name for name, each in careers if not each.open_to or _qualifies(recruit, each)]

    def _try_again(self, recruit: Recruit, first: str) -> bool:
        """Offer a second career to a rejected recruit, but none that starts young (ruling S2)."""
        careers = self.book.careers
        if not careers[first].second_choice:
            return False
        others = [
            name
            for name in self._open_to(recruit)
            if name != first and careers[name].starting_age >= STARTING_AGE
        ]
        second = self._clerk.choose("second service", [*others, THE_DRAFT], recruit)
        return second in others and self.apply(recruit, second)

    def _draft(self, recruit: Recruit) -> None:
        throw = self.dice.throw(1, "the draft")
        career = self.book.careers[self.book.draft[throw.total - 1]]
        recruit.drafted = True
        recruit.note("draft", career.name, Check(throw))
        _enter(recruit, career)

    def _term(self, recruit: Recruit, way: Serving) -> None:
        recruit.stage = recruit.facts[TERM] = recruit.terms + 1
        if not way.serve_term(recruit):
            self._clerk.discharge(
                recruit, "killed" if self.rules.survival == "death" else "injured"
            )
            return
        recruit.terms += 1
        if recruit.age >= self._first_aging and not self._age(recruit):
            self._clerk.discharge(recruit, "died of age")
        elif self._reenlist(recruit, way):
            way.stay_on(recruit)

    def _age(self, recruit: Recruit) -> bool:
        """Make the aging throws, and return whether the recruit survives them."""
        throws = aging.throw_for_aging(recruit.aging_saves(), recruit.facts, self.dice)
        for made in throws:
            recruit.facts[made.characteristic] = made.after
            if recruit.history is not None:
                name = CHARACTERISTICS[made.characteristic]
                recruit.note("aging", name, made.check, str(made.after))
        for made in throws:
            if made.after == 0:
                crisis = aging.throw_for_crisis(self.dice)
                recruit.note("crisis", CHARACTERISTICS[made.characteristic], crisis)
                if not crisis.success:
                    return False
                recruit.facts[made.characteristic] = aging.RECOVERED
        return True

    def _reenlist(self, recruit: Recruit, way: Serving) -> bool:
        """The throw is made even by someone who means to leave, since a 12 keeps them in."""
        career = way.career
        needs = career.reenlistment
        modifiers = way.before_reenlistment(recruit)
        if needs.dms:
            modifiers = recruit.modifiers(needs.dms) + modifiers
        throw = self.dice.throw(2, "re-enlistment")
        kept = throw.total == KEPT_ON
        passed = throw.total + (total_dm(modifiers) if modifiers else 0) >= needs.target
        if career.hard_to_leave and not (kept or passed):
            kept = recruit.terms < career.term_limit and not career.retires_after(recruit.terms)
        if recruit.history is not None:
            check = Check(throw, modifiers, needs.target)
            recruit.note("reenlistment", check=check, result="kept" if kept else "")
        way.after_reenlistment(recruit)
        welcome = passed and recruit.terms < career.term_limit
        if kept or (welcome and self._clerk.agrees("reenlist", recruit)):
            return True
        if career.retires_after(recruit.terms):
            self._clerk.discharge(recruit, "retired")
        else:
            self._clerk.discharge(recruit, "left" if welcome else "refused")
        return False
