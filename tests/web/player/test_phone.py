"""What a phone shows, and what it says before something goes wrong."""

import re

import pytest
from phone_pages import first_offered

from muster.app.seats import enlistment
from muster.rules.dice import RandomDice, Throw


def text_of(html):
    return " ".join(re.sub(r"<[^>]*>", "", html).split())


def top_box(player):
    return text_of(player.read("/player").partition('id="asks"')[2].partition('class="upp"')[0])


def choices(player):
    buttons = re.findall(
        r'(?s)name="choice" value="([^"]*)">(.*?)</button>', player.read("/player")
    )
    return {value: text_of(inside) for value, inside in buttons}


def test_what_is_asked_comes_first_and_then_scores_and_skills(browse, referee, campaign):
    referee.submit("/referee/task", difficulty=8, ask=campaign.id("Dan"))
    page = browse("Dan").read("/player")
    marks = ("Roll the dice", 'class="upp"', 'id="skills"', 'id="belongings"', "Download your")
    assert sorted(marks, key=page.index) == list(marks)


@pytest.mark.parametrize("change", ["heal Dan --days 0", "advance 10", "edit Dan dex=12"])
def test_a_wound_leaves_the_top_box_once_it_is_out_of_date(browse, campaign, change):
    dan = browse("Dan")
    campaign("task 7 --who Dan --dice 7")
    campaign("wound Dan str=7")
    assert "is unconscious, at Str 0" in top_box(dan)
    campaign(change)
    assert "Dan Hotjets" not in top_box(dan)


def test_a_natural_twelve_shows_its_training_point_in_words(browse, campaign):
    dan = browse("Dan")
    campaign("task 7 --who Dan --skill streetwise --dice 12")
    assert "from a natural 12. Now Streetwise: untrained, 1 training point." in top_box(dan)
    campaign("award streetwise --who Dan --wait")
    campaign("edit Dan Bribery=U.0.1")
    page = dan.read("/player")
    assert "Streetwise: untrained, 1 training point" in text_of(page.partition('id="skills"')[2])
    assert "U.0.1" not in text_of(page + dan.read("/player/chronicle"))
    campaign("task 7 --who Dan --skill streetwise --dice 5")
    assert "natural 12" not in top_box(dan)


def test_only_remove_destroys_a_possession(browse, referee, campaign):
    dan, ann = browse("Dan"), campaign.id("Ann")
    dan.submit("/player/gear", item="Flare", count=3)
    for browser, path in ((dan, "/player/gear"), (referee, "/referee/character/Dan/gear")):
        refusal = browser.send_form(path, item="Flare", out="give")
        assert (refusal.status_code, refusal.text) == (422, "Choose who to give it to.")
    dan.submit("/player/gear", item="Flare", out="give", other=ann)
    dan.submit("/player/gear", item="Flare", out="remove", other=ann)
    assert campaign.sheet("Dan")["benefits"] == campaign.sheet("Ann")["benefits"] == ["Flare"]


def test_an_unconscious_player_is_warned_before_and_after_acting(browse, referee, campaign):
    dan, warning = browse("Dan"), "You are unconscious."
    dan.submit("/player/gear", item="Rifle")
    referee.submit("/referee/task", difficulty=8, ask=campaign.id("Dan"))
    assert warning not in dan.read("/player")
    campaign("wound Dan str=7")
    page = dan.read("/player")
    for action in ("roll", "equip", "propose"):
        assert warning in page.partition(f'action="/player/{action}"')[0].rpartition("</form>")[2]
    for path, fields in {
        "roll": {"ask": dan.values("/player", "ask")[0]},
        "equip": {"weapon": "Hands"},
        "propose": {"difficulty": 7, "note": "getting up"},
        "pay": {"amount": 5, "out": "yes"},
        "gear": {"item": "Rope"},
    }.items():
        assert "Dan Hotjets is unconscious." in dan.submit(f"/player/{path}", **fields).text


def test_an_empty_amount_is_asked_for(browse):
    refusal = browse("Dan").send_form("/player/pay", amount=" ")
    assert refusal.text.startswith("Type an amount of credits")


@pytest.mark.parametrize("gone", ["retired=yes", "alive=no"])
def test_the_name_of_someone_who_has_left_the_party_is_refused(sam, campaign, gone):
    campaign(f"edit Hotjets {gone}")
    sam.serve_out("Army")
    assert "was in the party once" in sam.send_form("/player/finish", name="Dan Hotjets").text
    assert "What is your character’s name?" in sam.read("/player")


@pytest.mark.parametrize("finished", [False, True])
def test_the_referee_can_let_a_player_give_up_a_living_recruit(sam, referee, finished):
    sam.serve_out("Army") if finished else sam.answer("Army")
    [step] = re.findall(r'id="step-(.*?)"', sam.read("/player"))
    [attempt] = referee.values("/referee/players", "attempt")
    allow = {"seat": 1, "attempt": attempt}
    referee.submit("/referee/players/start-again", **allow)
    page = sam.read("/player")
    assert f"step-{step}" in page and "give up this recruit" in page
    assert "may already" in referee.submit("/referee/players/start-again", **allow).text
    for _ in range(2):
        sam.submit("/player/start")
    assert sam.values("/player", "step")[0] == "2.0"
    assert "give up this recruit" not in sam.read("/player")
    assert referee.send_form("/referee/players/start-again", **allow).status_code == 422


class Sevens(RandomDice):
    def throw(self, count, purpose):
        return Throw(7 if count == 2 else 4)


def test_the_yearly_tables_explain_terms_and_honors(browse, campaign, monkeypatch):
    monkeypatch.setattr(enlistment, "RandomDice", Sevens)
    campaign("rules --tables yearly")
    sam = browse("--invite Sam")
    sam.submit("/player/start")
    by_term = {name for name, text in choices(sam).items() if "term by term" in text}
    assert by_term == {"Scouts", "Merchants", "Other"}
    sam.answer("Navy")
    college = choices(sam)["College"]
    # Honors need 10+, which is 6 throws in 36.
    assert "honors 17%; graduates with honors may apply to Medical School" in college
    assert "with honors and a commission may apply to Flight School" in college


def test_both_answers_about_advancement_are_explained(browse, campaign, monkeypatch):
    class SpecialDuty(Sevens):
        """A noble who passes every throw, and is always sent on special duty."""

        def throw(self, count, purpose):
            return Throw(12 if count == 2 else 4)

    monkeypatch.setattr(enlistment, "RandomDice", SpecialDuty)
    campaign("rules --tables yearly")
    sam = browse("--invite Sam")
    sam.submit("/player/start")
    for _ in range(30):
        if "push for advancement" in sam.read("/player"):
            break
        sam.answer(first_offered(sam.values("/player", "choice"), "Navy", "none"))
    assert "adds to the roll that picks your special duty" in choices(sam)["yes"]
    assert "with nothing added" in choices(sam)["no"]
