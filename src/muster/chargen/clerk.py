"""The small steps that every part of a career is made of: rolls, gains and choices.

Bulk runs keep no history, so the busiest steps test for one before they build its record.
"""

from collections.abc import Sequence

from muster.chargen.history import Kind, Leaving
from muster.chargen.model import CareerBook, Decoration, Requirement, Result, Table, applying
from muster.chargen.options import HouseRules
from muster.chargen.player import WEAPON_OR_SKILL, YES_NO, Player, Topic
from muster.chargen.recruit import Recruit
from muster.rules.characters import CHARACTERISTICS, MAX_CHARACTERISTIC
from muster.rules.dice import Check, Dice, Modifier, total_dm


class Clerk:
    """Rolls the dice, asks the player, and writes down what comes of it."""

    def __init__(self, book: CareerBook, rules: HouseRules, dice: Dice, player: Player) -> None:
        self.book = book
        self.rules = rules
        self.dice = dice
        self.player = player
        self._weapons = {item: book.weapons(each) for item, each in book.benefits.items()}

    def choose(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str:
        return options[0] if len(options) == 1 else self.player.choose(topic, options, recruit)

    def agrees(self, topic: Topic, recruit: Recruit) -> bool:
        return self.player.choose(topic, YES_NO, recruit) == "yes"

    def margin(
        self,
        recruit: Recruit,
        kind: Kind,
        needs: Requirement,
        subject: str = "",
        extra: tuple[Modifier, ...] = (),
    ) -> int:
        """Roll 2D, and return the total less the target. A margin of 0 or more is a success."""
        throw = self.dice.throw(2, kind)
        if needs.dms:
            extra = applying(needs.dms, recruit.facts, recruit.level_in) + extra
        if recruit.history is not None:
            recruit.note(kind, subject, Check(throw, extra, needs.target))
        margin = throw.total - needs.target
        for modifier in extra:
            margin += modifier.value
        return margin

    def roll_on(self, recruit: Recruit, table: Table, extra: tuple[Modifier, ...] = ()) -> None:
        throw = self.dice.throw(1, table.name)
        if table.dms:
            extra = applying(table.dms, recruit.facts, recruit.level_in) + extra
        row = throw.total + total_dm(extra) if extra else throw.total
        entry = table.rows[row - 1]
        if recruit.history is not None:
            recruit.note("table", table.name, Check(throw, extra), entry.text)
        self.receive(recruit, entry)

    def story(self, stories: Sequence[str]) -> str:
        """Pick a story even if no history is kept, so that a seed always gives the same career."""
        if len(stories) > 1:
            return stories[self.dice.draw([1] * len(stories))]
        return stories[0] if stories else ""

    def decorate(self, recruit: Recruit, decorations: Sequence[Decoration], margin: int) -> None:
        """Award the highest decoration, if any, that the roll's margin earns."""
        for decoration in decorations:
            if margin >= decoration.margin:
                self.award(recruit, decoration.name, decoration.title)
                recruit.record.decorations_dm += decoration.promotion_dm
                return

    def award(self, recruit: Recruit, name: str, title: str = "") -> None:
        if name:  # A world may give nothing for it.
            recruit.record.awards += (name,)
            recruit.note("award", name, result=title)

    def learn_on_duty(self, recruit: Recruit, duty: str, skills: Sequence[Result]) -> None:
        """Give one of an assignment's own skills in place of a table roll (ruling W2)."""
        entry = skills[self.dice.draw([1] * len(skills))]
        recruit.note("duty", duty, result=entry.text)
        self.receive(recruit, entry)

    def receive(self, recruit: Recruit, entry: Result) -> None:
        if len(entry.skills) == 1:
            recruit.learn(entry.skills[0], entry.level)
        elif entry.skills:
            recruit.learn(self.player.choose("cascade", entry.skills, recruit), entry.level)
        elif entry.characteristic is not None:
            now = recruit.facts[entry.characteristic] + entry.change
            if not 1 <= now <= MAX_CHARACTERISTIC:
                now = min(max(now, 1), MAX_CHARACTERISTIC)
            recruit.facts[entry.characteristic] = now
            if recruit.history is not None:
                recruit.note("change", CHARACTERISTICS[entry.characteristic], result=str(now))
        elif entry.cash:
            recruit.cash += entry.cash
            recruit.note("item", entry.text)
        elif entry.item:
            self._take_item(recruit, entry.item)

    def discharge(self, recruit: Recruit, how: Leaving) -> None:
        recruit.leaving = how
        recruit.note("leaving", result=how)

    def _take_item(self, recruit: Recruit, item: str) -> None:
        if weapons := self._weapons.get(item):
            owned = [weapon for weapon in weapons if weapon in recruit.items]
            if owned and self.player.choose("weapon or skill", WEAPON_OR_SKILL, recruit) == "skill":
                recruit.learn(self.choose("weapon skill", owned, recruit))
                return
            item = self.choose("weapon", weapons, recruit)
        elif item in recruit.items and (benefit := self.book.benefits.get(item)) and benefit.once:
            return
        recruit.items.append(item)
        recruit.note("item", item)
