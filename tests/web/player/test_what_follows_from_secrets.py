"""Growth, kit and lists of skills give no secret away (rulings G9 and K10)."""

import re
from pathlib import Path

import pytest
from phone_pages import all_that_is_seen, in_sight
from released import unpacked
from table_panels import FightPanel

SECRET_12 = "task 7 --who Teller --skill bribery --secret --dice 12"
SECRET_FORGERY = "task 7 --who Teller --skill forgery --secret --momentous --dice 7"
MISS = "--dm -20 --dice 2"


def chronicle(player):
    return player.read("/player/chronicle")


def ratings(campaign):
    return campaign.sheet("Teller")["skills"]


def test_secret_growth_is_told_only_to_its_player_and_without_its_cause(browse, campaign):
    dan, ann = browse("Hotjets"), browse("Teller")
    for command in ("adventure start Heist", SECRET_12, SECRET_FORGERY):
        campaign(command)
    told = campaign("adventure end --dice 7")
    assert "Secret: Ann Teller gains 1 training point from an earlier natural 12" in told
    assert not re.search("Ann Teller (gains|rolls)", all_that_is_seen(dan))
    assert "Ann Teller gains 1 training point. Now Bribery: untrained, 1 " in chronicle(ann)
    assert "Ann Teller rolls to improve: a training point. Now Forgery" in chronicle(ann)
    assert not re.search("natural 12|heavy use", all_that_is_seen(ann))


def test_an_award_or_an_edit_shows_a_rating_only_to_its_own_player(browse, campaign):
    award = "award bribery --who Teller"
    for command in ("adventure start", SECRET_12, "adventure end --skip Teller"):
        campaign(command)
    for command in (f"{award} --training 1", f"{award} --dice 2", "edit Teller Bribery=2"):
        campaign(command)
    others, own = chronicle(browse("Hotjets")), chronicle(browse("Teller"))
    assert not re.search(r"U\.0\.\d|training points", others)
    assert "award, in Bribery." in others
    assert "award: a training point, in Bribery." in others
    assert "edits Ann Teller: skills changed." in others
    assert "Now Bribery: untrained, 3 training points." in own
    assert "edits Ann Teller: now Bribery-2." in own


def test_a_secret_roll_that_waits_for_its_player_stays_secret(browse, campaign):
    dan, ann = browse("Hotjets"), browse("Teller")
    for command in ("adventure start Heist", SECRET_FORGERY, "adventure end --yes --wait"):
        campaign(command)
    before = all_that_is_seen(dan)
    assert "improvement roll" not in chronicle(dan)
    assert "Roll for Forgery" in ann.read("/player")
    assert "heavy use" not in all_that_is_seen(ann)
    campaign("throw --dice 12")
    assert ratings(campaign)["Forgery"] == "1"
    assert all_that_is_seen(dan) == before
    assert "heavy use" not in all_that_is_seen(ann)


def test_a_throw_revealed_in_time_makes_its_growth_public(browse, campaign):
    for command in ("adventure start Heist", SECRET_12, SECRET_FORGERY, "reveal 1", "reveal 2"):
        campaign(command)
    assert "secret" not in campaign("adventure end --dice 7").lower()
    seen = chronicle(browse("Hotjets"))
    assert "gains 1 training point from an earlier natural 12" in seen
    assert "rolls to improve after heavy use in Heist" in seen


def test_secret_throws_never_displace_the_roll_that_open_ones_earned(campaign):
    campaign("adventure start")
    for _ in range(2):
        campaign("scene")
        campaign(SECRET_FORGERY)
        campaign("task 7 --who Teller --skill electronics --secret --dice 7")
    for skill in ("computer", "electronics"):
        campaign(f"task 7 --who Teller --skill {skill} --momentous --dice 7")
    assert campaign.json("adventure show")[1]["proposed"] == ["Computer"]
    for _ in range(2):
        campaign("scene")
        campaign(SECRET_FORGERY)
    teller = campaign.json("adventure show")[1]
    assert (teller["proposed"], teller["secret"]) == (["Computer", "Forgery"], ["Forgery"])


def test_the_terminal_marks_secret_growth_and_offers_a_kept_point_again(campaign):
    for command in ("adventure start", SECRET_12, SECRET_FORGERY):
        campaign(command)
    shown = campaign("adventure show")
    assert "Proposed roll: Forgery (secret)." in shown
    assert "Secret: Ann Teller's training point in Bribery" in shown
    assert "has no training point" in campaign.error("adventure end --yes --keep-back 2")
    campaign("adventure end --skip Teller --keep-back 1")
    campaign("adventure start")
    campaign("adventure end", "none\nnone\nno\n")
    assert ratings(campaign) == {"Computer": "2", "Electronics": "1"}
    campaign("adventure start")
    campaign("adventure end", "none\nnone\n\n")
    assert ratings(campaign)["Bribery"] == "U.0.1"


def test_the_browser_marks_secret_growth_and_offers_a_kept_point_again(referee, campaign):
    for command in ("adventure start", SECRET_12, SECRET_FORGERY):
        campaign(command)
    page = referee.read("/referee/adventure")
    for growth in ("Forgery-U", "Ann Teller's training point in Bribery"):
        assert re.search(f'checked> <span><b>{growth}</b>.*<span class="tag">secret<', page)
    referee.submit("/referee/adventure/end", who=campaign.id("Teller"))
    assert ratings(campaign) == {"Computer": "2", "Electronics": "1"}
    campaign("adventure start")
    referee.submit("/referee/adventure/end", **{"point:1": "yes"})
    assert ratings(campaign)["Bribery"] == "U.0.1"


def test_a_snipers_rifle_is_not_in_her_hand_a_month_later(browse, campaign):
    campaign(f"attack --who Nox --at Dan --weapon 'laser rifle' --range long --secret {MISS}")
    campaign("advance 30")
    campaign("task 7 --who Nox --skill carousing")
    assert in_sight(browse("Hotjets")) == "Zed Nox"


def test_kit_is_seen_only_in_the_fight_in_which_it_was_shown(browse, campaign):
    dan = browse("Hotjets")
    campaign("equip Nox --armour mesh")
    campaign(f"attack --who Nox --at Dan --weapon rifle --range long {MISS}")
    assert in_sight(dan) == "Zed Nox Rifle in hand"
    campaign(f"attack --who Dan --at Nox --weapon rifle --range long {MISS}")
    assert in_sight(dan) == "Zed Nox Rifle in hand, wearing Mesh"
    campaign("equip Nox --weapon 'body pistol'")
    assert in_sight(dan) == "Zed Nox wearing Mesh"
    campaign("scene")
    campaign("task 7 --who Nox --skill carousing")
    assert in_sight(dan) == "Zed Nox"


def test_what_is_set_up_for_a_secret_attack_counts_but_is_not_shown(browse, referee, campaign):
    dan = browse("Hotjets")
    campaign("group bring Nox")
    campaign("task 7 --who Nox --skill carousing")
    before = all_that_is_seen(dan)
    fight, nox, who = FightPanel(referee), campaign.id("Nox"), campaign.id("Dan")
    referee.submit("/referee/fight/wear", who=nox, armour="Mesh")
    fight.set(who, weapon="Dagger", cover="yes")
    fight.set(nox, target=who, weapon="Rifle", dm="-20")
    assert "attacking from cover" in fight.attack(nox, secret="yes").text
    assert campaign.sheet("Nox")["armour"] == ["Mesh"]
    assert all_that_is_seen(dan) == before


def test_a_players_lists_hold_standard_public_and_their_own_skills(browse, campaign):
    campaign("add -", "Mia Sato 777777\nTelepathy-4")
    campaign("skills Skiing --rarity common")
    campaign("edit Mia skills=Teleportation-1")
    dan, mia = browse("Hotjets"), browse("Mia")
    assert "Telep" not in all_that_is_seen(dan)
    assert '<option value="Skiing">' in dan.read("/player")
    assert mia.read("/player").count('<option value="Telepathy">') == 2
    for path in ("/player/study", "/player/propose"):
        assert dan.send_form(path, skill="Telepathy", difficulty=7).status_code == 422
        assert "Telepathy" not in dan.send_form(path, skill="Telepath", difficulty=7).text
        mia.submit(path, skill="Telepathy", difficulty=7)


def test_removing_a_skill_that_only_a_world_had_does_not_name_it(browse, campaign):
    world = 'format = 1\nname = "Vane"\n[skills]\nSledding = "common"\n'
    Path("vane.toml").write_text(world, encoding="utf-8")
    for command in ("world add vane.toml", "world remove Vane", "skills Sledding --remove"):
        campaign(command)
    assert "Sledding" not in all_that_is_seen(browse("Hotjets"))


@pytest.mark.parametrize("format", [1, 2])
def test_a_campaign_from_an_earlier_release_stops_showing_its_secrets(browse, campaign, format):
    """Each release wrote its own export. Alice, a telepath, threw Bribery and Forgery in secret.

    In 0.2.0, which has attacks, Kay then fired a laser rifle in secret and later caroused openly.
    """
    campaign.path.unlink()
    campaign("import -", unpacked(format, "-secrets.jsonl"))
    dan, alice = browse("Dan"), browse("Alice")
    assert "Dan Hotjets rolls to improve after heavy use in Heist" in chronicle(dan)
    assert not re.search("Alice Vane (gains|rolls)|Telepathy", all_that_is_seen(dan))
    assert in_sight(dan) == ("Kay Lurk" if format == 2 else "")
    assert "Alice Vane gains 1 training point. Now Bribery: untrained, 1 " in chronicle(alice)
