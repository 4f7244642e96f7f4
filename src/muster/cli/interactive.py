"""Making a character at the keyboard. Questions go to standard error, and the sheet to output."""

import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeVar, get_args

import click

from muster.analysis.automatic import AutomaticPlayer, favoured_table
from muster.app.inputs import a_name
from muster.chargen.history import MUSTERING_OUT
from muster.chargen.orders import Span, StandingOrders
from muster.chargen.player import Topic
from muster.chargen.recruit import Recruit
from muster.cli.output import notice, width
from muster.rules.controls import without_controls
from muster.rules.dice import RandomDice, Throw, parse_throws, real_throw
from muster.rules.errors import MusterError
from muster.rules.spelling import look_up
from muster.views.career.history import as_lines
from muster.views.career.questions import Choice, Question
from muster.views.formats.statline import skill_list
from muster.views.player.career import CareerSoFar, career_as_told, career_so_far
from muster.views.wording.words import counted, credits

T = TypeVar("T")

_KEEP = "keep to it"
_HANDOVERS: dict[str, Span] = {f"hand over {span}": span for span in get_args(Span)}


class AskingPlayer:
    """A player whose choices are asked for at the keyboard.

    `deputy` is the automatic player who takes over on request. Its plan holds the answers that were
    given on the command line.
    """

    def __init__(self, secret: bool, deputy: AutomaticPlayer) -> None:
        self._secret = secret
        self._plan = deputy.plan
        self._orders = StandingOrders(deputy, {})
        self._last: dict[Topic, str] = {}
        self._told = 0
        self._heading = ""

    def choose(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str:
        planned = {
            "service": self._plan.service,
            "branch": self._plan.branch_for(recruit),
            "table": self._plan.favour,
            "reenlist": self._plan.reenlists(recruit),
        }
        answer = planned.get(topic)
        if topic == "skill table":
            answer = next(iter(favoured_table(self._plan.favour, options, recruit)), None)
        if answer and answer in options:
            return answer
        while not (answer := self._orders.answer(topic, options, recruit)):
            chosen = self._ask_about(topic, options, recruit)
            if chosen in options:
                self._last[topic] = chosen
                self._orders.kept.pop(topic, None)
                return chosen
            if chosen == _KEEP:
                self._orders.keep(topic, self._last[topic], recruit)
            else:
                self._orders.hand_over(_HANDOVERS[chosen], recruit)
        return answer

    def _ask_about(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str:
        so_far = career_so_far(recruit, topic, options, self._secret)
        self.tell(recruit)
        sheet = so_far.sheet
        standing = [sheet.upp, f"Age {sheet.age}", sheet.grade, skill_list(sheet.skills)]
        if recruit.stage == MUSTERING_OUT:
            standing.append(credits(recruit.cash))
        if topic in ("table", "muster"):
            standing.append(f"({counted(recruit.rolls_left, 'roll')} left)")
        notice("\n" + "  ".join(filter(None, standing)))
        return _ask(so_far, self._last.get(topic))

    def tell(self, recruit: Recruit) -> None:
        """Print whatever has happened since the last question."""
        steps = recruit.history or []
        for chapter in career_as_told(steps, self._secret, self._told, brief=True):
            heading, *lines = as_lines([chapter])
            notice("\n".join(lines if heading == self._heading else [heading, *lines]))
            self._heading = heading
        self._told = len(steps)


def _shortcuts(question: Question, last: str | None) -> Iterator[Choice]:
    """Yield the extra choices. They come last, so that the real choices keep their numbers."""
    for choice in question.choices if question.keepable else ():
        if choice.value == last:
            yield Choice(_KEEP, f"Keep to '{choice.label}' for the rest of this term")
    for each in question.handovers:
        label = f"Let Muster choose for {each.label.lower()}"
        yield Choice(f"hand over {each.value}", label, each.description)


def _ask(so_far: CareerSoFar, last: str | None) -> str:
    question = so_far.question
    assert question
    prompt, choices = question.prompt, (*question.choices, *_shortcuts(question, last))
    details = [" ".join(filter(None, (c.description, so_far.stakes.get(c.value)))) for c in choices]
    if sys.stdin.isatty() and sys.stdout.isatty():
        import questionary  # Slow to import, and useless without a terminal.

        menu = [
            questionary.Choice(
                without_controls(choice.label), choice.value, description=_wrapped(detail) or None
            )
            for choice, detail in zip(choices, details, strict=True)
        ]
        return str(questionary.select(without_controls(prompt), menu, qmark="").unsafe_ask())
    notice(prompt)
    for number, (choice, detail) in enumerate(zip(choices, details, strict=True), 1):
        notice(f"  {number}. {choice.label}{f': {detail}' if detail else ''}")
    return _answer("Choice [1]", lambda typed: _chosen(typed or "1", choices))


def _chosen(typed: str, choices: Sequence[Choice]) -> str:
    known = {
        name: choice.value
        for number, choice in enumerate(choices, 1)
        for name in (choice.label, choice.value, str(number))
    }
    try:
        return look_up(typed, known, "choice")
    except MusterError:
        raise MusterError("Give one of those numbers, or the start of a choice's name.") from None


def _wrapped(description: str) -> str:
    """Wrap a description, since the menu would cut off the odds at the end of a long line."""
    label = "  Description: "
    lines = textwrap.wrap(
        label + without_controls(description), max(width() - 1, 20), subsequent_indent="  "
    )
    return "\n".join(lines)[len(label) :]


def ask_name(suggestion: str) -> str:
    return _answer(f"\nName [{suggestion}]", lambda typed: a_name(typed or suggestion))


def _answer(prompt: str, understand: Callable[[str], T]) -> T:
    """Ask until the answer is understood, so that a typing mistake never costs a career."""
    while True:
        click.echo(f"{without_controls(prompt)}: ", nl=False, err=True)
        line = sys.stdin.readline()
        if not line or not sys.stdin.isatty():
            notice(line.strip())  # A terminal would have shown it.
        if not line:
            raise MusterError("The answers ran out before the character was finished.")
        try:
            return understand(line.strip())
        except MusterError as error:
            notice(str(error))


def _total(typed: str, count: int) -> int:
    """Return the total of one roll. If several numbers are typed, they must be its dice."""
    numbers = [number for throw in parse_throws(typed) for number in throw]
    if len(numbers) == 1 or (len(numbers) == count and all(1 <= each <= 6 for each in numbers)):
        return sum(numbers)
    raise MusterError(f"Give the total of this one roll, from {count} to {6 * count}.")


class AskedDice(RandomDice):
    """Dice that ask for the total of each roll. An empty answer lets Muster roll it."""

    def __init__(self, generator: Random) -> None:
        super().__init__(generator)
        self.before_asking: Callable[[], None] = lambda: None

    def throw(self, count: int, purpose: str) -> Throw:
        def understand(typed: str) -> Throw | None:
            return real_throw(_total(typed, count), count, purpose) if typed else None

        self.before_asking()
        return _answer(f"{count}D for {purpose}", understand) or super().throw(count, purpose)
