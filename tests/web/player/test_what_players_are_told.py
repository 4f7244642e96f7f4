"""Small things that a player reads on the phone: real dice, deals, weapons and the recap."""

import re

import pytest


def test_a_player_may_type_real_dice_for_an_improvement_roll(browse, campaign):
    dan, ann = browse("Hotjets"), browse("Teller")
    campaign("award pilot --who Hotjets --wait")
    [earned] = dan.values("/player", "earned")
    assert "from 2 to 12" in dan.send_form("/player/improve", earned=earned, real="13").text
    dan.submit("/player/improve", earned=earned, real="12")
    assert campaign.json("log --last 1")[0]["roll"] == 12
    assert campaign.sheet("Hotjets")["skills"]["Pilot"] == "2.2"
    for player in (dan, ann):
        assert "(real dice)" in player.read("/player")


def test_an_improvement_roll_with_the_box_empty_uses_musters_dice(browse, campaign):
    dan = browse("Hotjets")
    campaign("award pilot --who Hotjets --wait")
    dan.submit("/player/improve", earned=dan.values("/player", "earned")[0], real="")
    page = dan.read("/player")
    assert "rolls to improve" in page
    assert "(real dice)" not in page


@pytest.mark.parametrize("path", ["/player", "/player/chronicle", "/player/recap"])
def test_a_payment_or_a_gift_is_one_line(browse, campaign, path):
    dan = browse("Hotjets")
    teller = campaign.id("Teller")
    campaign("scene Docks")
    dan.submit("/player/pay", amount="50", reason="wages")
    dan.submit("/player/pay", amount="50", other=teller, out="yes", reason="a loan")
    dan.submit("/player/gear", item="Dagger")
    dan.submit("/player/equip", weapon="Dagger")
    dan.submit("/player/gear", item="Dagger", other=teller, out="give", reason="a present")
    page = dan.read(path)
    assert "pays Cr50 to Ann Teller (a loan)" in page
    assert "hands Dagger to Ann Teller (a present)" in page
    assert "from Dan Hotjets" not in page
    assert "receives Cr50 (wages)" in page


def test_a_search_still_finds_the_receivers_line(browse, campaign):
    dan = browse("Hotjets")
    dan.submit("/player/pay", amount="50")
    dan.submit("/player/pay", amount="50", other="the party fund", out="yes")
    assert "fund receives Cr50" not in dan.read("/player/chronicle")
    assert "fund receives Cr50" in dan.read("/player/chronicle?words=receives")


def test_the_phone_names_the_weapon_that_a_fight_would_use(browse, campaign):
    campaign("add -", "Ana Roe 777777 Rifle-1\nBenefits: Revolver, Dagger")
    ana = browse("Ana Roe")
    assert "Attacks with Revolver by default; no armour worn" in ana.read("/player")
    ana.submit("/player/equip", weapon="Dagger")
    assert "by default" not in ana.read("/player")


def test_the_recap_says_that_someone_knocked_out_woke_again(browse, campaign):
    campaign("add -", "Ana Roe 777777 Rifle-1")
    ana = browse("Ana Roe")
    for command in ("scene Brawl", "wound Ana end=7", "wound Hotjets str=1", "advance 7"):
        campaign(command)
    told = re.findall(r"(Ana Roe|Dan Hotjets) (loses|wakes|heals)", ana.read("/player/recap"))
    assert told == [("Ana Roe", "loses"), ("Ana Roe", "wakes")]


def test_the_players_page_marks_a_character_who_has_died(browse, referee, campaign):
    browse("Hotjets")
    assert ">dead<" not in referee.read("/referee/players")
    campaign("edit Hotjets alive=no")
    assert ">dead<" in referee.read("/referee/players")
