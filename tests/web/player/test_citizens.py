"""Supplement 4 on a phone, and people and crews to order."""

from pathlib import Path

import pytest

from muster.app.seats import enlistment
from muster.rules.dice import RealDice


def choose(player, choice):
    player.answer(choice)
    return player.read("/player")


@pytest.fixture
def dice(monkeypatch):
    """Six 7s, a 2 to enlist, and then 12s to enlist and to survive."""
    thrown = RealDice([7] * 6 + [2, 12, 12])
    monkeypatch.setattr(enlistment, "RandomDice", lambda: thrown)


def test_a_rejected_player_tries_one_other_career(browse, referee, campaign, dice):
    referee.send_form("/referee/rules/propose", field="careers", value="all")
    referee.submit("/referee/rules/save")
    sam = browse("--invite Sam")
    sam.submit("/player/start")
    first = sam.values("/player", "choice")
    assert len(first) == 17
    assert "Nobles" not in first
    campaign("rules --careers basic")  # A career goes on under the rules that it began with.
    page = choose(sam, "Belters")
    assert "refused by Belters" in page
    assert "one other career before the draft" in page
    others = [each for each in first if each not in ("Belters", "Barbarians")]
    assert sam.values("/player", "choice") == [*others, "the draft"]
    assert "Will you apply for a position?" in choose(sam, "Flyers") + choose(sam, "Helicopter")


def test_a_secret_world_tells_no_odds_of_a_second_choice(browse, campaign, dice):
    Path("w.toml").write_text('format = 2\nname = "W"\n[careers.belters]\n[careers.doctors]\n')
    sam = browse("--invite Sam --world w.toml")
    sam.submit("/player/start")
    page = choose(sam, "Belters")
    assert "You applied to join Belters, and were turned away." in page
    assert sam.values("/player", "choice")[-3:] == ["Other", "Doctors", "the draft"]
    assert "%" not in page


def test_a_crew_takes_nothing_from_the_form_for_others(referee, campaign):
    page = referee.read("/referee/characters")
    forms = {part.split('"')[0]: part.split("</form>")[0] for part in page.split('hx-post="')}
    assert 'name="crew"' not in forms["/referee/characters/roll"]
    for field in ("service", "branch", "terms", "count"):
        assert f'name="{field}"' not in forms["/referee/characters/crew"]
    referee.submit("/referee/characters/roll", service="hunter", count=2, want="Soc ≤ 5", npc="y")
    rolled = campaign.json("show")[3:]
    assert [(each["service"], each["upp"][5] <= "5") for each in rolled] == [("Hunters", True)] * 2


@pytest.mark.parametrize("want", ["terms 3", "Age 23-25", "Pilto", "Dex ~ 5"])
def test_a_refused_wish_names_no_option_or_command(referee, want):
    refusal = referee.send_form("/referee/characters/roll", want=want)
    assert refusal.status_code == 422
    assert "--" not in refusal.text
    assert "muster " not in refusal.text
