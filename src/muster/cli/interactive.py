"""Making a character at the keyboard. Questions go to standard error, and the sheet to output."""

import sys
from collections.abc import Sequence

import click

from muster.chargen.player import Topic
from muster.chargen.recruit import Recruit
from muster.cli.output import notice
from muster.rules.dice import RandomDice, Throw, real_throw
from muster.rules.errors import MusterError
from muster.rules.spelling import look_up, whole_number
from muster.views.history import as_lines
from muster.views.player import CareerSoFar, career_as_told, career_so_far
from muster.views.statline import skill_list


class AskingPlayer:
    """`settled` holds the answers that the command line has already given."""

    def __init__(self, secret: bool, settled: dict[Topic, str | None], terms: int | None) -> None:
        self._secret = secret
        self._settled = settled
        self._terms = terms
        self._told = 0

    def choose(self, topic: Topic, options: Sequence[str], recruit: Recruit) -> str:
        if topic == "reenlist" and self._terms is not None:
            return "yes" if recruit.terms < self._terms else "no"
        lapsed = recruit.career and recruit.career.service != self._settled.get("service")
        answer = self._settled.get(topic)
        if answer and answer in options and not (topic == "branch" and lapsed):
            return answer
        so_far = career_so_far(recruit, topic, options, self._secret)
        self.tell(recruit)
        sheet = so_far.sheet
        notice(f"\n{sheet.upp}  Age {sheet.age}  {skill_list(sheet.skills)}".rstrip())
        return _ask(so_far)

    def tell(self, recruit: Recruit) -> None:
        """Whatever has happened since the last question."""
        steps = recruit.history or []
        for line in as_lines(career_as_told(steps[self._told :], self._secret)):
            notice(line)
        self._told = len(steps)


def _ask(so_far: CareerSoFar) -> str:
    assert so_far.question
    prompt, choices = so_far.question.prompt, so_far.question.choices
    details = [" ".join(filter(None, (c.description, so_far.stakes.get(c.value)))) for c in choices]
    if sys.stdin.isatty() and sys.stdout.isatty():
        import questionary  # Slow to import, and useless without a terminal.

        menu = [
            questionary.Choice(choice.label, choice.value, description=detail or None)
            for choice, detail in zip(choices, details, strict=True)
        ]
        return str(questionary.select(prompt, menu, qmark="").unsafe_ask())
    notice(prompt)
    for number, (choice, detail) in enumerate(zip(choices, details, strict=True), 1):
        notice(f"  {number}. {choice.label}{f': {detail}' if detail else ''}")
    known = {
        name: choice.value
        for number, choice in enumerate(choices, 1)
        for name in (choice.label, choice.value, str(number))
    }
    while True:
        try:
            return look_up(click.prompt("Choice", default="1", err=True), known, "choice")
        except MusterError as error:
            notice(str(error))


class AskedDice(RandomDice):
    """Asks for the total of each throw. An empty answer lets Muster throw it."""

    def throw(self, count: int, purpose: str) -> Throw:
        while True:
            typed = click.prompt(f"{count}D for {purpose}", "", show_default=False, err=True)
            if not typed.strip():
                return super().throw(count, purpose)
            try:
                return real_throw(whole_number(typed, "dice"), count, purpose)
            except MusterError as error:
                notice(str(error))
