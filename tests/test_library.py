import subprocess
import sys
from fractions import Fraction

import pytest

import muster as library
from muster.views.formats.records import character_record

TELLER = "Major Teller (Computer-2, Electronics-1, Int 8)"


def test_a_task_from_text_or_from_a_character():
    with pytest.warns(library.MusterWarning, match="a guess at the name"):
        [teller] = library.read(TELLER).characters
    for who in (TELLER, teller):
        odds = library.odds("moderate", who, skill="computer", second="electronics", stat="int")
        assert (odds.target, odds.dm, odds.chance) == (14, 6, Fraction(15, 36))
    assert [library.attempt(odds, dice=total).success for total in (7, 8)] == [False, True]
    assert library.attempt(odds, dice=12).training == "Computer"
    assert 2 <= library.attempt(odds).throw.total <= 12


@pytest.mark.parametrize("dms", [-12, "-12", "-12 dark", [-10, "-2 dark"]])
def test_one_dm_needs_no_list(dms):
    assert library.odds(8, TELLER, dms=dms).dm == -12


def test_improve_and_forecast_give_swansons_figures():
    assert library.improve("Pilot-2.1.2", dice=4).after == library.Rating(2, 1, 3)
    assert str(library.improve("Pilot-2.1.3", dice=8).after) == "2.2"
    assert float(library.forecast("Pilot-U", 3).expected_rolls) == pytest.approx(19.5342, abs=1e-4)
    assert library.forecast("Pilot-2.1").level == 3


def test_a_standard_sheet_converts():
    [pilot] = library.read("Ann 777777 Pilot-6", as_points=True).characters
    assert pilot.skills == {"Pilot": library.Rating(3)}


def test_roll_gives_the_character_that_the_command_does(muster):
    rules = library.HouseRules(skills="levels")
    made = library.roll("army", terms=2, want="Survival-2", world="rugged", rules=rules, seed=4)
    options = "--service army --terms 2 --want Survival-2 --world rugged --skills levels --seed 4"
    assert muster.json(f"roll {options}") == [character_record(made) | {"seed": 4}]
    assert library.read(library.stat_line(made)).characters == [made]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: library.odds(16, TELLER), "2 to 15"),
        (lambda: library.odds(8, TELLER, stat="dex"), "does not give Dex"),
        (lambda: library.attempt(library.odds(8, TELLER), dice=0), "cannot come up 0"),
        (lambda: library.improve("Pilot-1.2"), "cannot exist"),
        (lambda: library.read(""), "no character"),
        (lambda: library.roll(terms=-1), "terms must be from 0"),
        (lambda: library.roll("army", want="Rank 7"), "cannot meet"),
        (lambda: library.roll(want="Pilot-4", budget=1, seed=1), "requirements in 1 try"),
        (
            lambda: library.roll(rules=library.HouseRules(skills="level")),
            "must be points or levels",
        ),
    ],
)
def test_every_mistake_is_a_muster_error(call, cause):
    with pytest.raises(library.MusterError, match=cause):
        call()


def test_rolling_a_character_needs_no_sqlite():
    script = "import sys, muster; muster.roll(world='urban'); sys.exit('sqlite3' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
