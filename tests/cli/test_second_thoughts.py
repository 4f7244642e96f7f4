"""Slips at the terminal that must not pass in silence, and plain words that must work."""

import pytest


@pytest.mark.parametrize(
    ("span", "date"),
    [
        ("2 weeks", "015-1105"),
        ("1 month", "031-1105"),
        ("3 months", "092-1105"),
        ("6 Months", "183-1105"),
        ("12 months", "001-1106"),
        ("1 year", "001-1106"),
    ],
)
def test_the_calendar_takes_weeks_months_and_years(referee, span, date):
    referee("edit Teller age=")
    assert referee.json(f"advance {span}")[0]["date"] == date


def test_a_roll_and_a_skip_for_one_character_are_refused(referee):
    referee("adventure start")
    referee.refuses("adventure end --roll Dan:Pilot --skip Hotjets", "both --roll and --skip")


def test_a_college_with_part_of_anothers_name_is_said_to_be_new(referee):
    referee("college define 'Port Academy' --tuition 1 --subjects pilot")
    said = referee.run("college define Port --tuition 2 --subjects pilot").stderr
    assert "If you meant Port Academy" in said


def test_a_mistyped_world_brings_up_the_campaigns_own(referee):
    referee("world new Harrow --uwp C867741-8 --add")
    referee.refuses("roll --world Harow", "Did you mean Harrow")


def test_show_takes_one_name_or_several(referee):
    assert [len(referee.json(f"show {names}")) for names in ("Dan Hotjets", "Dan Kim")] == [1, 2]
    referee.refuses("show Dan Nobody", "'Dan Nobody'")
