"""The frame that all careers share, in the order of Book 1's checklist (ruling C1).

Every front end and every bulk run drives `Procedure`. What happens within a term belongs to the
career's `Serving`.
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

# A natural 12 on re-enlistment compels another term.
KEPT_ON = 12
_NUMBERED_CHARACTERISTICS = tuple(enumerate(CHARACTERISTICS))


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
        self._servings = {
            service: _serving(career, clerk) for service, career in book.careers.items()
        }

    def run(self) -> Recruit:
        """Roll a whole career, and keep its history."""
        recruit = self.come_of_age()
        self.enlist(recruit)
        self.serve(recruit)
        return recruit

    def screen(self, career: Career) -> Mapping[int, Throw] | None:
        """Roll only the characteristics that the career requires. Return None if one misses."""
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
        """Roll a new recruit's characteristics, except the `early` ones that `screen` rolled."""
        recruit = Recruit(self.book, self.rules, keep_history)
        facts, dice = recruit.facts, self.dice
        for index, name in _NUMBERED_CHARACTERISTICS:
            throw = early[index] if early and index in early else dice.throw(2, name)
            facts[index] = throw.total
            if keep_history:
                recruit.note("characteristic", name, Check(throw))
        return recruit

    def enlist(self, recruit: Recruit, service: str | None = None) -> Career:
        """Enlist the recruit, or else draft them. With no `service`, the player chooses one."""
        if not service and (choices := self._open_to(recruit)):
            service = self._clerk.choose("service", choices, recruit)
        if not (service and (self.apply(recruit, service) or self._try_again(recruit, service))):
            self._draft(recruit)
        assert recruit.career
        return recruit.career

    def apply(self, recruit: Recruit, service: str) -> bool:
        """Try once to enlist. If the career accepts the recruit, they enter it."""
        serving = self._servings[service]
        career = recruit.applying_to = serving.career
        if career.open_to and not _qualifies(recruit, career):
            if recruit.history is not None:
                needs = ", ".join(map(_in_words, career.open_to))
                recruit.note("barred", career.name, result=needs)
            return False
        if accepted := serving.apply(recruit):
            _enter(recruit, career)
        return accepted

    def serve(self, recruit: Recruit) -> None:
        """Play every term, and then muster out."""
        assert recruit.career
        serving = self._servings[recruit.career.service]
        serving.take_branch(recruit)
        for skill in serving.career.default_skills:
            recruit.familiarise(skill)
        serving.join(recruit)
        while not recruit.leaving:
            self._term(recruit, serving)
        if recruit.alive:
            muster_out(self._clerk, recruit, serving.career)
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

    def _term(self, recruit: Recruit, serving: Serving) -> None:
        recruit.stage = recruit.facts[TERM] = recruit.terms + 1
        if not serving.serve_term(recruit):
            self._clerk.discharge(
                recruit, "killed" if self.rules.survival == "death" else "injured"
            )
            return
        recruit.terms += 1
        if recruit.age >= self._first_aging and not self._age(recruit):
            self._clerk.discharge(recruit, "died of age")
        elif self._reenlist(recruit, serving):
            serving.stay_on(recruit)

    def _age(self, recruit: Recruit) -> bool:
        """Make the aging rolls, and return whether the recruit survives them."""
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

    def _reenlist(self, recruit: Recruit, serving: Serving) -> bool:
        """Return whether another term follows. Everyone rolls, since a 12 keeps them in."""
        career = serving.career
        needs = career.reenlistment
        modifiers = serving.before_reenlistment(recruit)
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
        serving.after_reenlistment(recruit)
        welcome = passed and recruit.terms < career.term_limit
        if kept or (welcome and self._clerk.agrees("reenlist", recruit)):
            return True
        if career.retires_after(recruit.terms):
            self._clerk.discharge(recruit, "retired")
        else:
            self._clerk.discharge(recruit, "left" if welcome else "refused")
        return False
