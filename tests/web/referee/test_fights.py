"""Dice, attacks, wounds and groups through the forms, and what players may see of them."""

import io
import re

import pasting
import pytest
from phone_pages import all_that_is_seen, in_sight
from pypdf import PdfReader
from table_panels import FightPanel, build_task

SHOT = "--weapon revolver --range short"


@pytest.mark.parametrize(
    "secret",
    [
        "dice 3d20 --secret --note HUSH",
        "reaction --who Nox --skill forgery --secret",
        f"attack --who Nox --at Hotjets {SHOT} --armour cloth --dm -9 --dice 2 --secret",
        f"attack --who Hotjets --at Nox {SHOT} --dice 12 --secret",
        "attack --who Hotjets --at Nox --weapon dagger --coup-de-grace --secret",
        "task 7 --who 'HUSH (Admin-1)' --secret",
        "wound Nox str=10 --note HUSH",
        "equip Nox --weapon dagger --armour mesh",
        "group add HUSH Nox=HUSH",
        "group bring Nox",
    ],
)
def test_a_secret_of_a_fight_changes_nothing_that_a_player_sees(browse, campaign, secret):
    dan = browse("Hotjets")

    def seen_now_and_later():
        now = all_that_is_seen(dan)
        campaign("advance 5")
        later = all_that_is_seen(dan)
        campaign("undo")
        return now, later

    before = seen_now_and_later()
    campaign(secret)
    assert seen_now_and_later() == before


def test_players_are_not_told_that_an_npcs_attack_was_momentous(browse, campaign):
    campaign(f"attack --who Nox --at Teller {SHOT} --dm -9 --dice 2 --momentous")
    assert "with Revolver at short range: miss." in browse("Hotjets").read("/player/chronicle")


def test_an_npc_in_the_open_shows_its_name_kit_and_condition_and_no_more(browse, campaign):
    dan = browse("Hotjets")
    as_a_skill = all_that_is_seen(dan).count("Body Pistol")
    campaign("edit Nox Sword=3 Revolver=4 'benefits=Body Pistol'")
    campaign("group add HUSH Nox=HUSH")
    campaign("task 7 --who Nox --skill forgery")
    assert in_sight(dan) == "Zed Nox"
    campaign(f"attack --who Nox --at Teller {SHOT} --dm '+1 HUSH' --dice 12,1+1+1")
    campaign("equip Nox --weapon sword --wounds 5D --armour jack")
    campaign(
        "attack --who Dan --at Nox --weapon dagger --range close --parry --dice 12,1+1 --place end"
    )
    campaign("place Nox str")
    campaign("rename Nox 'Duke HUSH'")
    campaign("heal Teller --by 'HUSH (Medical-2)'")
    assert in_sight(dan) == "Zed Nox wearing Jack wounded"  # He has yet to attack with the sword.
    seen = all_that_is_seen(dan)
    assert "Zed Nox attacks Ann Teller with Revolver at short range: hit." in seen
    assert "-3 referee's DM" in seen
    assert not re.search(r"HUSH|Sword-3|Revolver-4|parr|Dex 11|End 1\d|Str 8", seen)
    assert seen.count("Body Pistol") == as_a_skill
    campaign("scene --fight-goes-on")
    assert in_sight(dan).startswith("Zed Nox")
    campaign("scene")
    assert in_sight(dan) == ""


def test_a_secret_attack_shows_only_the_wound_until_it_is_revealed(browse, referee, campaign):
    dan = browse("Hotjets")
    campaign("group bring Nox")
    fight, nox = FightPanel(referee), campaign.id("Nox")
    fight.set(nox, target=campaign.id("Dan"), weapon="Rifle", dm="+5 HUSH", hit1="1 1 1")
    told = fight.attack(nox, secret="yes")
    assert "players see Dan Hotjets&#39;s condition" in told.text
    assert "Dan Hotjets is wounded" in dan.read("/player")
    assert "Nox" not in all_that_is_seen(dan)
    assert fight.typed(nox, "dm") == ""
    referee.submit("/referee/reveal", number=1)
    assert "Zed Nox attacks Dan Hotjets with Rifle" in dan.read("/player")


def test_a_players_secret_dice_are_for_them_and_the_referee(browse, referee, campaign):
    dan, ann = browse("Hotjets"), browse("Teller")
    for _ in range(3):
        referee.submit("/referee/dice", secret="yes")
    before = all_that_is_seen(ann)
    dan.submit("/player/dice", expression="1d20+100", secret="yes", total="20", dice="20")
    assert all_that_is_seen(ann) == before
    assert "Dan Hotjets rolls d20+100" in dan.read("/player")
    assert "Secret roll" not in dan.read("/player")
    assert "Secret roll 4: Dan Hotjets" in referee.read("/referee")
    referee.submit("/referee/reveal", number=4)
    assert "Revealed: Dan Hotjets rolls" in ann.read("/player")
    assert dan.send_form("/player/dice", expression="9999999d6").status_code == 422


def test_an_open_reaction_shows_its_word_alone(browse, referee, campaign):
    told = referee.submit("/referee/reaction", dm="-1 HUSH", population="A", dice=7, note="barman")
    assert "hostile, might attack" in told.text
    seen = all_that_is_seen(browse("Hotjets"))
    assert "Reaction (barman): hostile." in seen
    assert "HUSH" not in seen


def test_each_real_throw_has_its_own_box(referee, campaign):
    referee.submit("/referee/groups/bring", npcs=campaign.id("Nox"))
    fight, dan = FightPanel(referee), campaign.id("Dan")
    fight.set(dan, weapon="SMG", range="long", dm="-2 smoke +1 rest, at last")
    fight.set(chosen=dan)
    assert "2D+3 twice" in fight.rows()[dan]
    assert len(re.findall(f'name="{dan}:(throw|hit)', fight.page())) == 4
    fight.set(dan, throw1="2", throw2="3 4", hit1="19")
    assert "19" in fight.refused(dan)
    fight.set(dan, hit1="1+2+3")
    fight.attack(dan)
    assert sum(campaign.sheet("Nox")["current"].values()) == 10 + 11 + 12 - 6
    assert fight.typed(dan, "throw2") == ""


def test_a_player_places_only_their_own_later_wounds(browse, referee, campaign):
    dan, ann = browse("Hotjets"), browse("Teller")
    campaign(f"attack --who Nox --at Dan {SHOT} --dice 9,1+1+1")
    assert dan.values("/player", "wound") == []
    FightPanel(referee).set(chosen=campaign.id("Dan"))
    [first] = referee.values("/referee?panel=fight", "wound")
    assert "Only the referee" in dan.send_form("/player/place", wound=first, place="Str").text
    campaign("undo")
    campaign("wound Dan end=1")
    campaign(f"attack --who Nox --at Dan {SHOT} --dice 9,1+2+3")
    [later] = dan.values("/player", "wound")
    assert "another wound" in dan.send_form("/player/place", wound=first, place="Str").text
    assert ann.send_form("/player/place", wound=later, place="Str").status_code == 422
    dan.submit("/player/place", wound=later, place=["End", "End", "End"])
    assert campaign.sheet("Dan")["current"] == {"Str": 7, "Dex": 9, "End": 0}


def test_wounds_and_kit_stand_on_every_sheet(browse, referee, campaign):
    dan, here = browse("Hotjets"), f"/referee/character/{campaign.id('Dan')}"
    referee.submit(f"{here}/wound", Str=7, Dex=2, note="a fall")
    referee.submit(f"{here}/equip", weapon="smg", armour="Cloth+Reflec")
    for page in (dan.read("/player"), referee.read(here)):
        assert "7<small>/9" in page
    pdf = PdfReader(io.BytesIO(dan.get("/player/sheet").content)).pages[0].extract_text()
    assert "Now\n0\nNow\n7\nNow\n7" in pdf
    for text in (
        pdf,
        campaign("show Dan"),
        referee.read(here),
        dan.read("/player"),
    ):
        assert "unconscious" in text.lower()
        assert "SMG in hand" in text
    assert "Dan Hotjets is unconscious." in referee.read("/referee")
    fight = FightPanel(referee)
    fight.set(campaign.id("Dan"), target="nobody")
    assert re.search(
        "Cloth.Reflec unconscious SMG.*Attack anyway", fight.rows()[campaign.id("Dan")]
    )
    assert "The fight goes on" in referee.read("/referee")
    referee.submit("/referee/scene", fight_goes_on="yes")
    assert campaign.sheet("Dan")["condition"] == "unconscious"
    referee.submit(f"{here}/heal")
    assert campaign.sheet("Dan")["condition"] == "unhurt"
    assert "The fight goes on" not in referee.read("/referee")


def test_a_passerby_in_the_task_form(browse, referee):
    officer = "Customs officer (Admin-1, Int 7)"
    assert "Nobody in this campaign" in referee.send_form("/referee/task/arrange", who="Cust").text
    referee.submit("/referee/task/arrange", who=officer)
    assert "Roll for Customs officer" in build_task(referee, skill="Admin")
    referee.submit(
        "/referee/task", roll=officer, dice=6, note="papers", difficulty=7, skill="Admin"
    )
    seen = all_that_is_seen(browse("Hotjets"))
    assert "Customs officer (papers) tries Admin, difficulty 7 (moderate): success." in seen
    assert "Admin-1" not in seen


def test_a_group_through_the_forms(referee, campaign):
    name = "<b>Dock gang"
    pasting.add(referee, "Cy Orr 777777", npc="yes", group=name)
    referee.submit("/referee/characters/crew", crew="scout ship", npc="yes")
    referee.submit(f"/referee/character/{campaign.id('Nox')}/group", group=name, role="<b>boss")
    assert [each["group"] for each in campaign.json("group")] == [name, "Scout ship"]
    referee.submit("/referee/groups/equip", npcs=name, armour="Mesh")
    referee.submit("/referee/groups/bring", npcs=name)
    assert "&lt;b&gt;boss" in referee.get("/referee/characters").text
    for page in ("/referee?panel=fight", "/referee/characters"):
        assert "<b>Dock" not in referee.get(page).text
    assert ["Mesh" in row for row in FightPanel(referee).rows().values()] == [
        False,
        False,
        True,
        True,
    ]
    printed = referee.get(
        "/referee/paper/characters", params={"group": name, "format": "text"}
    ).text
    assert re.findall(r"^(?:\w+ \w+)(?=  )", printed, re.MULTILINE) == ["Zed Nox", "Cy Orr"]
    referee.submit("/referee/groups/clear")
    assert len(FightPanel(referee).rows()) == 2
