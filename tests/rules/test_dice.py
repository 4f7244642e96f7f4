from collections import Counter
from itertools import product
from random import Random

import pytest
from scripted import ScriptedDice

from muster.rules.dice import RandomDice, RealDice, parse_totals
from muster.rules.errors import MusterError


class Sweep(Random):
    """Steps evenly through 0 to 1, so that fairness can be counted and not estimated."""

    def __init__(self, steps):
        self.points = ((step + 0.5) / steps for step in range(steps))

    def random(self):
        return next(self.points)


@pytest.mark.parametrize("count", [1, 2])
def test_every_fall_of_the_dice_is_equally_likely(count):
    dice = RandomDice(Sweep(360))
    throws = [dice.throw(count, "a test") for _ in range(360)]
    falls = product(range(1, 7), repeat=count)
    assert Counter(throw.faces for throw in throws) == dict.fromkeys(falls, 360 // 6**count)
    assert all(throw.total == sum(throw.faces) for throw in throws)


def test_a_draw_follows_its_weights():
    dice = RandomDice(Sweep(100))
    assert Counter(dice.draw([4, 0, 0.5, 0.5]) for _ in range(100)) == {0: 80, 2: 10, 3: 10}


def test_real_dice_come_first_and_never_supply_a_draw():
    dice = RealDice(parse_totals("7, 4"), ScriptedDice(11, draws=[2]))
    assert dice.draw([1, 1, 1]) == 2
    assert [dice.throw(count, "a test").total for count in (2, 1, 2)] == [7, 4, 11]


@pytest.mark.parametrize(("count", "total"), [(1, 0), (1, 7), (2, 1), (2, 13)])
def test_an_impossible_total_is_refused_with_what_it_was_for(count, total):
    with pytest.raises(MusterError, match=f"{count}D for survival cannot come up {total}"):
        RealDice([total]).throw(count, "survival")
