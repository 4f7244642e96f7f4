"""Changing the numbers of play (ruling H1). `web/test_other_numbers.py` shows their effects."""

from fractions import Fraction

import pytest

import muster as library

RANGES = {
    "improvement": (2, 15),
    "heavy-use": (1, 10),
    "study-days": (1, 3650),
    "post-days": (0, 3650),
    "common-penalty": (0, 8),
    "specialised-penalty": (0, 8),
    "school-throw": (1, 6),
}


@pytest.fixture
def table(campaign_at):
    table = campaign_at("rules.muster")
    table("new")
    table("add -", input="Dan 777777\nPilot-1\n")
    return table


def improvement_dates(table, days):
    events = table.json(f"advance {days}")[0]["events"]
    return [each["date"] for each in events if each["event"] == "improved"]


@pytest.mark.parametrize("flag", RANGES)
def test_a_number_out_of_range_is_refused_with_every_other_change(table, flag):
    low, high = RANGES[flag]
    for typed in (low - 1, high + 1, "many", "2.5", "''"):
        table.refuses(f"rules --survival injury --{flag} {typed}", f"from {low} to {high}")
    assert table.json("rules")[0]["survival"] == "death"
    for allowed in (low, high):
        table(f"rules --{flag} {allowed}")
        assert table.json("rules")[0][flag.replace("-", "_")] == allowed


def test_a_change_is_one_line_that_can_be_undone(table):
    assert table("rules --improvement 7 --survival injury") == (
        "001-1105  A failed survival throw now means injury, not death. "
        "An improvement roll now needs 7+, not 8+.\n"
    )
    listed = " ".join(table("rules").split())
    assert "--improvement 7 CHANGED from 8, which Swanson chose" in listed
    assert "--heavy-use 3 the default, which Muster chose" in listed
    table("undo")
    assert "CHANGED" not in table("rules")


def test_a_change_alters_nothing_already_thrown(table):
    table("improve pilot --who Dan --dice 9")  # Pilot-1 needs 10.
    table("rules --improvement 2")
    assert table.skills("Dan")["Pilot"] == "1.0.1"


def test_days_that_fill_a_shortened_period_give_one_roll_on_the_next_day(table):
    table("study pilot --who Dan")
    table("advance 100")
    table("rules --study-days 30")
    assert improvement_dates(table, 31) == ["102-1105", "132-1105"]


def test_posts_can_give_no_roll_and_their_banked_days_keep(table):
    table("voyage post pilot --who Dan")
    table("voyage start")
    table("advance 90")
    assert "now earns no roll" in " ".join(table("rules --post-days 0").split())
    assert improvement_dates(table, 200) == []
    table("rules --post-days 91")
    assert improvement_dates(table, 5) == ["292-1105"]


def test_an_advance_that_would_bring_a_flood_of_rolls_is_refused(table):
    table("rules --study-days 1")
    table("study pilot --who Dan")
    table.refuses("advance 36500", "at most 1,000 days")


def test_a_typed_rating_is_rolled_by_the_campaigns_numbers(table):
    table("rules --improvement 2 --study-days 73")
    assert table.json("improve Pilot-2.1.2 --dice 3")[0]["after"] == "2.2"
    # The first roll needs 3+, and the second cannot fail.
    [forecast] = table.json("forecast Medical-U")
    assert forecast["study_years"] == pytest.approx(37 / 36 / 5)


def test_a_survey_compares_only_the_rules_that_affect_a_career(muster):
    sides = muster.json("survey --service army --terms 2 -n 20 --versus school-throw=1")
    assert [each["name"] for each in sides] == ["Army, school throw 6", "Army, school throw 1"]
    assert "no effect on a career" in muster.error("survey --service army --versus improvement=7")


def test_the_library_takes_the_numbers():
    rules = library.HouseRules(improvement=2, specialised_penalty=1)
    assert library.odds(8, "Dan (Dex 7)", skill="Pilot", rules=rules).dm == -1
    assert library.improve("Pilot-2.1.2", dice=3, rules=rules).check.success
    assert library.forecast("Medical-U", rules=rules).expected_rolls == Fraction(37, 36)
    with pytest.raises(library.MusterError, match="from 2 to 15"):
        library.forecast("Medical-U", rules=library.HouseRules(improvement=99))
