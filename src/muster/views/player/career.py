"""A career as its player sees it, finished or not."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from muster.chargen.history import Step
from muster.chargen.player import Topic
from muster.chargen.recruit import Recruit
from muster.rules.characters import Character
from muster.views.career.history import Chapter, explained_history, history
from muster.views.career.questions import Question, question
from muster.views.career.stakes import stakes
from muster.views.career.story import story


def career_as_told(
    steps: Iterable[Step], secret: bool, start: int = 0, brief: bool = False
) -> list[Chapter]:
    """Describe a career from step `start` on. If its tables are `secret`, it has no figures.

    The terminal asks for `brief` lines.
    """
    if secret:
        return story(steps, start)
    return (history if brief else explained_history)(list(steps)[start:])


class CareerSoFar(Struct, frozen=True):
    """A career in progress. `stakes` has each choice's odds, unless the tables are secret."""

    sheet: Character
    chapters: list[Chapter]
    question: Question | None
    stakes: dict[str, str]


def career_so_far(
    recruit: Recruit, topic: Topic | None, options: Sequence[str], secret: bool
) -> CareerSoFar:
    return CareerSoFar(
        recruit.character(),
        career_as_told(recruit.history or (), secret),
        question(topic, options, recruit) if topic else None,
        {each: stakes(topic, each, recruit) for each in options} if topic and not secret else {},
    )


def career_at_rest(sheet: Character, steps: Iterable[Step], secret: bool) -> CareerSoFar:
    """Describe a career that has no question waiting for the player."""
    return CareerSoFar(sheet, career_as_told(steps, secret), None, {})
