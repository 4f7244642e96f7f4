"""Mercenary and High Guard on a phone, with dice that always do the same."""

import pytest

from muster.app.seats import enlistment
from muster.rules.dice import RandomDice, Throw


class Patrols(RandomDice):
    """A Navy gunner patrols every year, is promoted, and has one roll for skills."""

    def throw(self, count, purpose):
        usual = 5 if count == 1 else 7 if purpose in ("Str", "Dex", "End", "Int", "Edu") else 11
        return Throw({"the assignment": 6, "Soc": 7}.get(purpose, usual))


@pytest.fixture
def sam(browse, campaign, monkeypatch):
    monkeypatch.setattr(enlistment, "RandomDice", Patrols)
    campaign("rules --tables yearly")
    player = browse("--invite Sam")
    player.submit("/player/start")
    for choice in ("Navy", "none", "Planetary Navy"):
        player.answer(choice)
    return player


def step(player):
    return player.values("/player", "step")[0]


def latest(player):
    return player.read("/player").partition('class="latest"')[2].partition("<form")[0]


def test_kept_choices_last_to_the_end_of_the_term_and_no_year_goes_untold(sam):
    sam.answer("bold", keep="yes")
    sam.answer("Navy Life", keep="yes")
    assert sam.values("/player", "choice") == ["yes", "no"]
    assert [latest(sam).count(text) for text in ("Navy Life: ", "-1 for daring")] == [3, 2]
    sam.answer("yes")
    assert "careful" in sam.values("/player", "choice")
    assert 'name="keep" value="yes" checked' in sam.read("/player")
    sam.answer("careful")
    sam.answer("Branch")
    assert "careful" in sam.values("/player", "choice")
    assert 'name="keep" value="yes">' in sam.read("/player")


def test_a_kept_table_is_not_taken_for_the_other_questions(sam):
    sam.answer("careful")
    sam.answer("Branch", keep="yes")
    sam.answer("careful")
    assert "careful" in sam.values("/player", "choice")
    assert "Age 21" in sam.read("/player").replace("age\N{NO-BREAK SPACE}", "Age ")


def test_a_term_that_is_handed_over_stops_at_reenlistment_and_only_once(sam):
    at = step(sam)
    for _ in range(2):
        sam.submit("/player/hand-over", step=at, span="term")
    assert "Will you serve another term?" in sam.read("/player")
    assert sam.values("/player", "span") == ["career"]
    assert sam.send_form("/player/hand-over", step=step(sam), span="term").status_code == 422


def test_a_career_that_is_handed_over_joins_with_its_grade_and_awards(sam, campaign):
    sam.answer("careful", keep="yes")
    sam.submit("/player/hand-over", step=step(sam), span="career")
    assert "What is your character’s name?" in sam.read("/player")
    sam.submit("/player/finish", name="Ro Vance")
    made = campaign.sheet("Vance")
    # Each patrol's 11 is just enough for the lowest medal, and for a promotion.
    patrols = 4 * made["terms"] - 1
    assert (made["awards"], made["grade"]) == (["MCUF"] * patrols, f"E{min(patrols + 1, 9)}")
    page = sam.read("/player")
    assert f"MCUF x{patrols}" in page and f"({made['grade']})" in page
