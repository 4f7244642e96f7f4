"""Every number of play (ruling H1) takes effect in the terminal, on pages and on paper."""

import json
import re

import pytest
from msgspec.structs import replace
from plain_text import text_of_pdf
from scripted import BROAD, Played, term

OTHER = (
    "--improvement 7 --heavy-use 2 --study-days 120 --post-days 60 "
    "--common-penalty 1 --specialised-penalty 3 --school-throw 5 --grade lower"
)


@pytest.fixture
def campaign(campaign):
    campaign(f"rules {OTHER}")
    return campaign


def test_the_improvement_target(campaign, referee, browse):
    # Pilot-2.1.2 needs 7, plus 3 for the level aimed at, less 2 training points: 8, or 15 in 36.
    assert campaign.sheet("Dan")["needs"]["Pilot"] == 8
    sheet = f"/referee/character/{campaign.id('Dan')}"
    for page in (referee.read(sheet), browse("Dan").read("/player")):
        assert re.findall(r"needs </span>(\d+)\+ ", page) == [
            "8",
            "9",
        ]  # Vacc Suit-1 needs 7, plus 2.
    campaign("award pilot --who Dan --wait")
    assert "needs 8+" in referee.read("/referee")
    campaign("throw --dice 8")
    assert campaign.sheet("Dan")["skills"]["Pilot"] == "2.2"


def test_the_forecast(campaign):
    # The first point needs 8, then 7 and so on. Each term is the chance of needing another roll.
    rolls = 1 + 21 / 36 * (1 + 15 / 36 * (1 + 10 / 36 * (1 + 6 / 36 * (1 + 3 / 36 * 37 / 36))))
    [forecast] = campaign.json("forecast medical --who Dan")
    assert forecast["expected_rolls"] == pytest.approx(rolls)
    assert forecast["study_years"] == pytest.approx(rolls * 120 / 365)
    assert "a roll every 120 days" in campaign("forecast medical --who Dan")


def test_the_scenes_of_heavy_use(campaign, referee):
    campaign("adventure start Smuggling")
    for scene in ("Docks", "Hold"):
        campaign(f"scene {scene}")
        campaign("task 8 --who Dan --skill pilot --dice 7")
    campaign("task 8 --who Teller --skill computer --dice 7")
    page = referee.read("/referee/adventure")
    assert "tried in 2 different scenes" in page
    assert page.count(">heavy use<") == 1


def test_the_days_of_study_and_of_a_post(campaign, referee):
    campaign("voyage post pilot --who Dan")
    campaign("voyage start")
    campaign("study medical --who Teller")
    events = campaign.json("advance 120")[0]["events"]
    rolls = [(each["date"], each["skill"]) for each in events if each["event"] == "improved"]
    assert sorted(rolls) == [("061-1105", "Pilot"), ("121-1105", "Medical"), ("121-1105", "Pilot")]
    assert "120 days of home study, every 60 days of a voyage" in referee.read("/referee/calendar")


@pytest.mark.parametrize(("rarity", "dm"), [("common", -1), ("specialised", -3)])
def test_the_untrained_penalties(campaign, referee, rarity, dm):
    campaign(f"skills Medical --rarity {rarity}")
    for command in ("odds 8 --who Dan", "task 8 --who Dan", "task 8 --who 'Stranger (Dex 7)'"):
        [thrown] = campaign.json(f"{command} --skill medical")
        assert [each["value"] for each in thrown["modifiers"]] == [dm]
    assert f"{rarity.title()} ({dm} if untrained)" in campaign("skills")
    assert f"{dm} if untrained" in referee.read("/referee/rules")


def test_paper_and_exports(campaign, referee):
    card = text_of_pdf(referee.get("/referee/paper/card").content)
    for words in (
        "-1 in a common skill, -3 in a specialised one",
        "must reach 7.",
        "Pilot-2.1.2 needs 8+",
        "(2 scenes, or a momentous task), 60 days at a ship's post, 120 days of home study",
        "Level 1 1 1 8+ 7+ 6+ 5+ 4+ 3+ 1.9 0.6",
        "a 5+ on 1D",
    ):
        assert words in card
    dan = f"/referee/paper/characters?who={campaign.id('Dan')}"
    # Two training boxes are filled, and the rest show the throw after each further point.
    assert "Pilot-2.1.2 2 7 6 5 4 3 2 8+" in text_of_pdf(referee.get(dan).content)
    actor = json.loads(referee.get(f"{dan}&format=twodsix").content)
    skills = {item["name"]: item["system"] for item in actor["items"]}
    assert skills["Untrained"]["value"] == -3
    assert skills["Pilot"]["trainingNotes"].endswith("next roll 8+")


def test_the_throw_for_a_special_assignment_and_the_lower_grade():
    terms = term(2, 2, special=[4]), term(2, reenlist=2, special=[5, 2])
    rules = replace(BROAD, school_throw=5, grade="lower")
    played = Played("Army", "777777", *terms, [1, 1], rules=rules, commission="no")
    assert [step.check.success for step in played.steps("special die")] == [False, True]
    assert played.character.rank_title == "Corporal"  # The second term's pair is E3 and E4.


def test_a_search_knows_which_grades_are_within_reach(muster):
    [found] = muster.json("roll --service army --grade lower --want E3 --seed 1")
    assert found["rank_title"] == "Corporal"
    assert "E1, E3, E5, E7, E9" in muster.error("roll --service army --grade lower --want E4")
