"""A career's steps in words, on pages and in the terminal."""

import pytest

from muster.chargen.history import MUSTERING_OUT, Step
from muster.rules.dice import Check, Modifier, Throw
from muster.views.career.history import explained_history, history
from muster.views.career.story import story


def roll(*faces, dms=(), needs=0):
    return Check(Throw(sum(faces), faces), modifiers=dms, target=needs)


@pytest.mark.parametrize(
    ("step", "brief", "explained"),
    [
        (
            Step(0, "characteristic", "Str", roll(6, 5)),
            "Str: 11 (B) [6 5]",
            "Str: 11 (rolled 6 + 5)",
        ),
        (
            Step(MUSTERING_OUT, "table", "Cash", roll(2), "Cr5,000"),
            "Cash: 2, Cr5,000",
            "Cash: Cr5,000 (rolled 2)",
        ),
        (
            Step(1, "survival", check=roll(1, 3, dms=(Modifier("Int 7+", 2),), needs=5)),
            "Survival: 4 [1 3], +2 Int 7+ = 6 against 5+, survived",
            "Survival: survived (rolled 1 + 3, +2 for Int 7+, making 6; needed 5+)",
        ),
        (Step(1, "skill", "Rifle", result="1.1"), "Now Rifle-1.1", "Now Rifle-1, 1 skill point"),
        (Step(0, "branch", "Flight"), "Branch: Flight", "Branch: Flight"),
    ],
)
def test_a_page_gives_the_result_and_then_the_roll(step, brief, explained):
    assert history([step])[0].lines == (brief,)
    assert explained_history([step])[0].lines == (explained,)


def test_a_story_gives_a_rating_in_the_words_of_the_sheet():
    [chapter] = story([Step(1, "skill", "Rifle", result="1.1")])
    assert chapter.lines == ("Your training brought you to Rifle-1, 1 skill point.",)
