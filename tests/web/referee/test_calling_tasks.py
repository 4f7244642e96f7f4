"""The task builder's finer points, players' proposals, and cash and gear on a phone."""

import re

import pytest
from phone_pages import all_that_is_seen
from table_panels import build_task

from muster.app.game import Game


def thrown(campaign):
    return [(x["name"], x["dm"], x["roll"]) for x in campaign.json("log") if x["event"] == "task"]


def test_each_of_the_party_has_their_own_dms_and_real_dice(referee, campaign):
    dan, teller = campaign.id("Dan"), campaign.id("Teller")
    form = {"difficulty": 8, "skill": "Pilot", "alternatives": "Computer", "dm": "-2 dark +1 tools"}
    form |= {f"dm:{teller}": "-3 bound", f"dice:{dan}": 4, f"dice:{teller}": 9}
    assert re.findall(r"2D[-+]\d", build_task(referee, **form)) == ["2D+1", "2D-2"]
    referee.submit("/referee/task", roll="party", **form)
    assert thrown(campaign) == [("Dan Hotjets", 1, 4), ("Ann Teller", -2, 9)]
    assert "bound" not in campaign("tasks")


def test_a_request_keeps_its_own_dm(referee, browse, campaign):
    dan, who = browse("Dan"), campaign.id("Dan")
    referee.submit("/referee/task", difficulty=8, ask=who, **{f"dm:{who}": "-3 bound"})
    assert "2D-3 for 8+" in dan.read("/player")
    dan.submit("/player/roll", ask=dan.values("/player", "ask")[0])
    assert thrown(campaign)[0][1] == -3


def test_g6_a_momentous_request_is_heavy_use_once_the_player_rolls_it(referee, browse, campaign):
    dan, who = browse("Dan"), campaign.id("Dan")
    campaign("adventure start")
    referee.submit("/referee/task", difficulty=8, skill="Pilot", ask=who, momentous="yes")
    dan.submit("/player/roll", ask=dan.values("/player", "ask")[0])
    assert campaign.json("adventure show")[0]["proposed"] == ["Pilot"]


@pytest.mark.parametrize(("button", "event"), [("roll", "task"), ("ask", "asked")])
def test_one_sheet_without_dex_is_named_and_the_others_go_ahead(referee, campaign, button, event):
    campaign("edit Dan dex=")
    said = referee.submit("/referee/task", difficulty=8, characteristic="Dex", **{button: "party"})
    assert "Left out: Dan Hotjets" in said.text
    assert [x["name"] for x in campaign.json("log") if x["event"] == event] == ["Ann Teller"]


@pytest.mark.parametrize("ending", ["retire Dan", "edit Dan alive=no"])
def test_nothing_waits_for_someone_out_of_play(referee, browse, campaign, ending):
    browse("Dan").submit("/player/propose", difficulty=7, skill="Pilot")
    referee.submit("/referee/task", difficulty=8, ask=campaign.id("Dan"))
    assert "Waiting</h2>" in referee.read("/referee")
    campaign(ending)
    assert "Waiting</h2>" not in referee.read("/referee")


def test_a_request_shows_on_every_page_of_that_phone_alone(referee, browse, campaign):
    dan, teller = browse("Dan"), browse("Teller")
    referee.submit("/referee/task", difficulty=8, ask=campaign.id("Dan"))
    for page in ("/player/chronicle", "/player/history", "/player/recap"):
        assert 'aria-live="polite"><a href="/player">You have a roll' in dan.read(page)
        assert 'hidden><a href="/player">You have a roll' in teller.read(page)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ({"difficulty": 9, "skill": "Pilot", "dm": "-1 storm"}, "2D+1 for 9+"),
        ({"wave": "yes"}, "with no roll needed"),
        ({"decline": "yes"}, "declines Dan Hotjets's proposal"),
    ],
)
def test_a_proposal_is_between_the_player_and_the_referee(referee, browse, campaign, answer, told):
    dan, teller = browse("Dan"), browse("Teller")
    before = all_that_is_seen(teller)
    dan.submit("/player/propose", difficulty=7, skill="Pilot", note="HUSH her pocket")
    assert all_that_is_seen(teller) == before
    assert "HUSH her pocket" in referee.read("/referee")
    [proposal] = referee.values("/referee", "proposal")
    fields = {"who": campaign.id("Dan"), "proposal": proposal, **answer}
    referee.submit("/referee/proposal", **fields)
    assert told in dan.read("/player")
    assert "HUSH" not in all_that_is_seen(teller)
    assert "has been answered" in referee.send_form("/referee/proposal", **fields).text


def test_an_answer_never_falls_on_a_later_proposal(referee, browse, campaign):
    dan = browse("Dan")
    dan.submit("/player/propose", difficulty=7, note="I look round")
    [read] = referee.values("/referee", "proposal")
    dan.submit("/player/propose", difficulty=7, note="I become Emperor")
    said = referee.send_form("/referee/proposal", who=campaign.id("Dan"), proposal=read, wave="y")
    assert said.status_code == 422


def test_proposals_are_answered_and_undone_in_the_terminal(browse, campaign):
    dan = browse("Dan")
    assert (
        "no skill called" in dan.send_form("/player/propose", difficulty=7, skill="Hushcraft").text
    )
    dan.submit("/player/propose", difficulty=7, skill="Pilot", characteristic="Dex")
    waiting = Game(campaign.path).read()
    assert "Pilot with Dex, difficulty 9" in campaign("tasks answer Dan --difficulty 9")
    campaign("undo")
    assert Game(campaign.path).read() == waiting
    assert "with no roll" in campaign("tasks answer Dan --no-roll")


def test_a_player_can_give_cash_and_possessions_but_cannot_take_anothers(browse, campaign):
    dan, teller, zed = browse("Dan"), campaign.id("Teller"), campaign.id("Nox")
    dan.submit("/player/pay", amount="5,000", other=teller, out="yes", reason="a loan")
    dan.submit("/player/pay", amount=300, other="the party fund", out="yes")
    dan.submit("/player/pay", amount=100, other="the party fund")
    dan.submit("/player/gear", item="Flare", count=6)
    dan.submit("/player/gear", item="Flare", count=2, other=teller, out="yes")
    before = campaign("export")
    for fields in ({"other": teller}, {"other": teller, "amount": -5}, {"other": zed, "out": "y"}):
        assert dan.send_form("/player/pay", **({"amount": 5} | fields)).status_code == 422
    assert (
        "not in the party" in dan.send_form("/player/gear", item="Flare", other=zed, out="y").text
    )
    assert campaign("export") == before
    assert [campaign.sheet(name)["cash"] for name in ("Dan", "Teller")] == [14_800, 55_000]
    story = browse("Teller").read("/player/chronicle")
    assert "Dan Hotjets pays Cr5,000 to Ann Teller (a loan), and has Cr15,000." in story
    assert "The party fund pays Cr100 to Dan Hotjets, and has Cr200." in story
    assert "Dan Hotjets hands Flare x2 to Ann Teller, and has 4." in story


def test_a_deal_names_an_npc_only_once_it_is_in_sight(browse, campaign):
    dan = browse("Dan")
    campaign("gear Key --to Nox")
    for line in ("pay 54 --from Nox --to Dan", "pay 50 --from Nox --to fund"):
        campaign(line)
    campaign("gear Key --from Nox --to Dan")
    seen = all_that_is_seen(dan)
    assert "receives Cr54 from someone" in seen
    assert not re.search("Nox|7,600|7,550", seen)
    campaign("task 7 --who Nox")
    campaign("pay 1 --from Nox --to Dan")
    assert "receives Cr1 from Zed Nox" in all_that_is_seen(dan)
    campaign("rename Nox 'Duke HUSH'")
    campaign("pay 2 --from Duke --to Dan")
    assert "receives Cr2 from someone" in all_that_is_seen(dan)


def test_a_player_readies_only_what_they_own(browse, campaign):
    dan = browse("Dan")
    campaign("edit Dan 'possessions=Rifle; cloth armour'")
    dan.submit("/player/equip", weapon="Rifle", armour="Cloth")
    assert "Rifle in hand, wearing Cloth" in dan.read("/player")
    assert dan.send_form("/player/equip", weapon="Laser Rifle").status_code == 422
    dan.submit("/player/equip", weapon="")
    assert "Rifle in hand, no armour" in dan.read("/player")


def test_a_phone_shows_a_wound_first_until_a_roll_is_asked_for(referee, browse, campaign):
    def lead():
        return re.findall(r'(?s)class="last-roll".*?<p>(.*?)</p>', dan.read("/player"))

    dan = browse("Dan")
    campaign("task 7 --who Dan --dice 12")
    campaign("wound Dan str=7")
    assert "unconscious" in lead()[0]
    referee.submit("/referee/task", difficulty=8, ask=campaign.id("Dan"))
    assert lead() == []


def test_a_phone_drops_its_last_result_when_time_passes(browse, campaign):
    dan = browse("Dan")
    campaign("task 7 --who Dan --dice 12")
    assert 'class="last-roll"' in dan.read("/player")
    campaign("advance 3 months")
    assert 'class="last-roll"' not in dan.read("/player")
    campaign("undo")
    assert 'class="last-roll"' in dan.read("/player")


def test_a_repeated_payment_refuses_a_negative_amount(referee, campaign):
    said = referee.send_form("/referee/money/repeat", amount=-50, who=campaign.id("Dan"))
    assert (said.status_code, campaign.sheet("Dan")["cash"]) == (422, 20_000)


def test_a_task_stays_whole_for_the_next_character_until_another_skill_is_picked(referee, campaign):
    task = {"skill": "Engineering", "rarity": "common", "note": "the drive", "momentous": "yes"}
    build_task(referee, **task, dice="6")
    referee.submit("/referee/task", roll=campaign.id("Dan"), difficulty=7, dice=6, **task)
    page = referee.read("/referee")
    assert re.findall(r"2D[-+]\d", page) == ["2D-2", "2D-2"]
    assert (referee.values("/referee", "note"), referee.values("/referee", "dice")) == (
        ["the drive"],
        [""],
    )
    page = build_task(referee, skill="Pilot")
    assert "treated as" not in page.partition('id="task-summary"')[2].partition("</p>")[0]
    assert 'name="momentous" value="yes" checked' not in page


def test_a_saved_task_says_what_it_leaves_out_and_is_recalled_alone(referee, campaign):
    own = {f"dm:{campaign.id('Dan')}": "-3 bound"}
    build_task(referee, skill="Pilot", dm="-1 fog", note="landing", momentous="yes", **own)
    assert "DMs for Dan Hotjets alone" in referee.submit("/referee/task/save", name="Fog").text
    build_task(referee, sought="compu", dm="")
    assert "Computer, difficulty 7" in referee.read("/referee")
    referee.submit("/referee/task/arrange", saved="Fog")
    page = referee.read("/referee")
    assert re.findall(r"2D[-+]\d", page) == ["2D+1", "2D-5"]
    assert not re.search('landing|bound"|name="momentous" value="yes" checked', page)


def test_the_waiting_list_shows_every_dm(referee, campaign):
    dan = campaign.id("Dan")
    referee.submit("/referee/task", difficulty=8, ask=dan, dm="-1 fog", **{f"dm:{dan}": "-3 bound"})
    assert "difficulty 8; -1 fog; -3 bound" in referee.read("/referee").partition("Waiting</h2>")[2]


def test_a_training_point_is_offered_once_on_an_open_throw(referee, campaign):
    campaign("task 7 --who Teller --skill computer --secret")
    campaign("task 7 --who Nox --skill forgery")
    campaign("task 7 --who Dan --skill pilot --dice 7")
    assert re.findall("Award a training point in (.*?)<", referee.read("/referee")) == ["Pilot"]
    referee.submit("/referee/whim", who=campaign.id("Dan"), skill="Pilot")
    assert campaign.sheet("Dan")["skills"]["Pilot"] == "2.1.3"
    assert "Award a training point" not in referee.read("/referee")
