import re
from fractions import Fraction
from itertools import product
from math import sqrt
from pathlib import Path

import pytest

from muster.views.career.surveys import mean, share

# From Book 1: the enlistment throw, what gives it +1 and +2, the survival throw, what gives it +2.
THROWS = {
    "Navy": (8, ("Int", 8), ("Edu", 9), 5, ("Int", 7)),
    "Marines": (9, ("Int", 8), ("Str", 8), 6, ("End", 8)),
    "Army": (5, ("Dex", 6), ("End", 5), 5, ("Edu", 6)),
    "Scouts": (7, ("Int", 6), ("Str", 8), 7, ("End", 9)),
    "Merchants": (7, ("Str", 7), ("Int", 6), 5, ("Int", 7)),
    "Other": (3, ("Int", 99), ("Int", 99), 5, ("Int", 9)),
}
TWO_DICE = {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}
AT_LEAST = {n: sum(p for total, p in TWO_DICE.items() if total >= n) for n in range(13)}


def first_term_death_rate(service):
    """Everyone applies, and one in six of those who are refused is drafted in all the same."""
    enlist, plus_1, plus_2, survive, hardy = THROWS[service]
    names = sorted({name for name, _ in (plus_1, plus_2, hardy)})
    entered = died = 0
    for scores in product(TWO_DICE, repeat=len(names)):
        one, two, tough = (scores[names.index(name)] >= n for name, n in (plus_1, plus_2, hardy))
        accepted = AT_LEAST[enlist - one - 2 * two]
        weight = accepted + (1 - accepted) / 6
        for score in scores:
            weight *= TWO_DICE[score]
        entered += weight
        died += weight * (1 - AT_LEAST[survive - 2 * tough])
    return float(died / entered)


@pytest.mark.parametrize("service", THROWS)
def test_first_term_deaths_agree_with_an_exact_calculation(muster, service):
    count, exact = 10_000, first_term_death_rate(service)
    [result] = muster.json(f"survey --service {service} --terms 1 -n {count} --seed 1")
    assert result["count"] == count
    assert abs(result["deaths_by_term"][0] - exact) < 3 * sqrt(exact * (1 - exact) / count)


def test_the_shares_add_up(muster):
    [result] = muster.json("survey --service scouts --terms 4 -n 500 --seed 1")
    assert len(result["deaths_by_term"]) >= 4
    assert sum(result["deaths_by_term"]) == pytest.approx(result["death_rate"])
    assert result["survivors"] == round(500 * (1 - result["death_rate"]))
    for tally in ("terms", "ranks", "highest_level"):
        assert sum(result[tally].values()) == pytest.approx(1)
    assert sum(result["skills"]["Pilot"].values()) == pytest.approx(1)  # Every Scout has it.


def test_injury_takes_the_place_of_death(muster):
    command = "survey --service scouts --terms 2 -n 500 --seed 1"
    [deadly], [gentle] = muster.json(command), muster.json(f"{command} --survival injury")
    assert (gentle["death_rate"], deadly["injury_rate"]) == (0, 0)
    assert gentle["injury_rate"] == pytest.approx(deadly["death_rate"], abs=0.1)
    assert "Left injured" in muster(f"{command} --survival injury")
    assert "Left injured" not in muster(command)


def test_margins_are_95_per_cent_intervals():
    assert share(5000, 10_000).margin == pytest.approx(0.0098, abs=1e-5)
    assert share(0, 100).margin > 0.02
    estimate = mean({1: 50, 3: 50})
    assert (estimate.value, estimate.margin) == (2, pytest.approx(1.96 / sqrt(99)))


def test_the_report_has_its_sample_its_charts_and_a_seed_that_repeats_it(muster):
    shown = muster("survey --service army -n 200")
    for part in ("200 recruits", "Deaths by term", "Terms served", "rank", "Cash", "█", "±"):
        assert part in shown
    seed = re.search(r"Seed: (\d+)", shown)[1]
    assert muster(f"survey --service army -n 200 --seed {seed}") == shown
    assert "█" not in muster("survey --service army -n 200 --brief")


def test_a_service_that_nobody_survives_is_still_reported(muster):
    Path("doom.toml").write_text(
        'format = 1\nname = "Doom"\ncareers.army.survival = "12+, -1 always"'
    )
    command = "survey --service army --world doom.toml -n 50"
    assert muster.json(command)[0]["deaths_by_term"] == [1]
    assert "0 survived" in muster(command)


def test_broad_tables_widen_the_skills(muster):
    broad, book1 = muster.json("survey --service scouts -n 1000 --seed 1 --versus tables=book1")
    assert {"Survival", "Survey", "Recon"} <= broad["skills"].keys() - book1["skills"].keys()


def test_skill_points_tame_the_high_levels(muster):
    command = "survey --service merchants --terms 7 --favour service -n 1000 --seed 1"
    points, levels = muster.json(f"{command} --versus levels")
    assert max(map(int, points["highest_level"])) <= 4
    assert max(map(int, levels["highest_level"])) >= 7


@pytest.mark.parametrize("sides", ["--versus book1", "--tables book1 --versus tables=broad"])
def test_a_branch_is_compared_with_book_1s_whole_service(muster, sides):
    names = {each["name"] for each in muster.json(f"survey --branch flight -n 5 {sides}")}
    assert names == {"Navy, Flight, broad", "Navy, book1"}


def test_compare_sets_a_world_beside_the_standard_career(muster):
    rugged, usual = muster.json("world compare rugged --service army --terms 4 -n 500 --seed 1")
    assert (rugged["name"], usual["name"]) == ("Torvane Rangers", "Standard Army")
    assert rugged["death_rate"] > 2 * usual["death_rate"]
    assert sum(rugged["skills"]["Survival"].values()) > 0.7


def test_compare_takes_each_career_that_is_changed_or_added(muster):
    careers = 'careers.scouts.survival = 3\ncareers.monks.name = "Monks"'
    Path("w.toml").write_text(f'format = 1\nname = "Lull"\n{careers}')
    names = [each["name"] for each in muster.json("world compare w.toml -n 5")]
    assert names == ["Scouts of Lull", "Standard Scouts", "Monks of Lull", "Standard Other"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("survey", "Name the service"),
        ("survey --service army --terms 0", "at least one term"),
        ("survey --service army -n 10000001", "from 1 to 10,000,000"),
        ("survey --service army --versus tables", "must be broad or book1"),
        ("survey --service army --versus skills=book1", "must be points or levels"),
        ("survey --service army --versus broad", "already in force"),
        ("survey --branch flight --tables book1 --versus levels", "no branches"),
        ("world compare nowhere", "nowhere"),
    ],
)
def test_a_bad_survey_command_is_refused_with_its_cause(muster, command, cause):
    assert cause in muster.error(command)


def test_veterans_are_the_survivors_who_served_every_term(muster):
    asked = "survey --tables yearly --service army --terms 3 -n 400 --seed 1"
    (everyone,), (veterans,) = muster.json(asked), muster.json(f"{asked} --veterans")
    lasted = sum(part for terms, part in everyone["terms"].items() if int(terms) >= 3)
    assert 0 < veterans["survivors"] == round(lasted * everyone["survivors"])
    assert (min(map(int, veterans["terms"])), veterans["death_rate"]) == (3, everyone["death_rate"])
    enlisted = sum(part for grade, part in veterans["grades"].items() if grade[0] == "E")
    assert enlisted == pytest.approx(veterans["ranks"]["0"])
    assert veterans["awards"]["Combat Service Ribbon"] >= veterans["awards"]["MCG"] > 0
    assert "how many terms" in muster.error("survey --service army --veterans")


def test_a_yearly_survey_of_one_branch_says_who_is_left_out(muster):
    command = "survey --tables yearly --service army -n 5 --brief"
    assert "died before they could" in muster.run(f"{command} --branch commando").stderr
    assert muster.run(command).stderr == ""
