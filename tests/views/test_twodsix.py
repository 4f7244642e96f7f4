"""The Twodsix actor. Field names and skill names are those of Twodsix 7.5.2."""

import json
from pathlib import Path

import pytest
from scripted import sheet

from muster.rules.characters import Character
from muster.rules.ratings import Rating
from muster.rules.ruleset import USUAL_NUMBERS, Ruleset
from muster.standard.skills import standard_ruleset, standard_skills
from muster.views.formats.twodsix import twodsix_actor


def actor(referee_notes="", **sheet):
    return json.loads(
        json.dumps(twodsix_actor(Character(**sheet), standard_ruleset(), referee_notes))
    )


def skills(ratings):
    return {item["name"]: item["system"] for item in actor(skills=ratings)["items"]}


def test_the_actor_carries_the_sheet():
    made = actor(
        name="Dan Hotjets",
        characteristics=(2, 14, 7, 9, 8, 11),
        age=38,
        service="Navy",
        terms=5,
        cash=31200,
        pension=4000,
        benefits=("Cutlass",),
    )
    system = made["system"]
    assert (made["name"], made["type"]) == ("Dan Hotjets", "traveller")
    assert system["characteristics"] == {
        "strength": {"value": 2, "damage": 0},
        "dexterity": {"value": 14, "damage": 0},
        "endurance": {"value": 7, "damage": 0},
        "intelligence": {"value": 9, "damage": 0},
        "education": {"value": 8, "damage": 0},
        "socialStanding": {"value": 11, "damage": 0},
    }
    assert system["age"] == {"value": 38}
    assert system["finances"] == {"cash": "31200", "debt": "0", "pension": "4000"}
    assert system["financeValues"] == {"cash": 31200, "debt": 0, "pension": 4000}
    assert system["bio"] == "<p>Service: Navy</p><p>Terms: 5</p><p>Possessions: Cutlass</p>"
    assert system["notes"] == ""


def test_hotjets_points_are_in_the_skills_notes():
    notes = "1/3 skill points, 2 training points; rating 2.1.2; next roll 9+"
    system = {"value": 2, "characteristic": "NONE", "trainingNotes": notes}
    items = actor(skills={"Pilot": Rating(2, 1, 2)})["items"]
    assert {"name": "Pilot", "type": "skills", "system": system} in items


def test_an_overdraft_is_a_debt_and_no_sum_has_a_sign():
    system = actor(cash=-500)["system"]
    assert system["finances"] == {"cash": "0", "debt": "500", "pension": "0"}
    assert system["financeValues"] == {"cash": 0, "debt": 500, "pension": 0}


def test_level_0_is_written_out():
    assert skills({"Vacc Suit": Rating(0)})["Vacc Suit"]["value"] == 0


@pytest.mark.parametrize(("skill", "dm"), [("Steward", -2), ("Pilot", -4), ("Brawling", 0)])
def test_a_training_point_alone_leaves_elliotts_untrained_dm(skill, dm):
    item = skills({skill: Rating(None, 0, 1)})[skill]
    assert item["value"] == dm
    assert item["trainingNotes"].startswith("0/1 skill points, 1 training point;")


def test_a_stand_in_lifts_an_untrained_skill():
    assert (
        skills({"Pilot": Rating(3), "Ship's Boat": Rating(None, 0, 1)})["Ship's Boat"]["value"] == 2
    )


@pytest.mark.parametrize(("jack", "dm"), [(0, -4), (2, 0)])
def test_there_is_always_an_untrained_skill_which_jack_of_all_trades_raises_to_0(jack, dm):
    untrained = actor(skills={"Jack-of-all-Trades": Rating(jack)})["items"][-1]
    assert (untrained["name"], untrained["system"]["value"]) == ("Untrained", dm)
    assert untrained["flags"] == {"twodsix": {"untrainedSkill": True}}


@pytest.mark.parametrize(
    ("held", "asked_for", "dm"),
    [
        ("", "Gun Combat (Revolver)", 0),
        ("", "Wheeled Vehicle", 0),
        ("", "Vacc Suit", -2),
        ("", "Pilot", -4),
        ("Gun Combat-2", "Gun Combat (Shotguns)", 2),
        ("Gun Combat-2, Rifle-1", "Gun Combat (Rifle)", 2),
        ("Pistol-3", "Gun Combat (Automatic Pistol)", 3),
        ("Pistol-3", "Gun Combat (Rifle)", 0),
        ("Combat Rifleman-2", "Gun Combat (Slug Rifle)", 2),
        ("Cudgel-1", "Blade Combat (Cudgel)", 1),
        ("Brawling-2", "Melee Combat (Hands)", 2),
        ("Pilot-3", "Ship's Boat", 2),
        ("Battle Dress-1", "Vacc Suit", 1),
        ("Jack-of-all-Trades-1", "Vacc Suit", 0),
    ],
)
def test_a_roll_in_twodsix_has_the_same_skill_dm_as_in_muster(held, asked_for, dm):
    """Twodsix takes the skill of exactly the name asked for, or else Untrained."""
    items = skills(sheet(held).skills)
    assert items.get(asked_for, items["Untrained"])["value"] == dm


def test_a_worlds_own_skill_is_not_listed_for_those_who_lack_it():
    known = Ruleset(standard_skills().with_rarities({"Sledding": "common"}), USUAL_NUMBERS)
    assert "Sledding" not in json.dumps(twodsix_actor(Character(), known))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Admin", "Administration"),
        ("Air/Raft", "Air / Raft"),
        ("Auto Pistol", "Gun Combat (Automatic Pistol)"),
        ("Revolver", "Gun Combat (Revolver)"),
        ("Cutlass", "Blade Combat (Cutlass)"),
        ("Cudgel", "Blade (Cudgel)"),
        ("Gun Combat", "Gun Combat"),
        ("Xenology", "Xenology"),
    ],
)
def test_skills_take_the_classic_packs_names(ours, theirs):
    assert skills({ours: Rating(3)})[theirs]["value"] == 3


def test_what_the_sheet_does_not_give_is_not_invented():
    made = actor(characteristics=(None, None, None, 8, None, None))
    assert made["name"] == "Unnamed"
    assert made["system"]["characteristics"] == {"intelligence": {"value": 8, "damage": 0}}
    assert made["system"]["age"] == {"value": None}
    assert "Str, Dex, End, Edu, Soc" in made["system"]["bio"]


def test_only_the_html_fields_are_escaped():
    made = actor("A <i>spy</i>.\nWatch him.", name="A & B", notes=("<b> & co",), alive=False)
    assert made["name"] == "A & B"
    assert made["system"]["notes"] == "<p>A &lt;i&gt;spy&lt;/i&gt;.</p><p>Watch him.</p>"
    assert made["system"]["bio"].startswith("<p>Deceased.</p>")
    assert made["system"]["bio"].endswith("<p>&lt;b&gt; &amp; co</p>")


def test_a_skill_that_the_referee_added_for_everyone_has_its_own_dm(muster):
    campaign = type(muster)("-c", "game.muster")
    campaign("new")
    campaign("add -", "Jo 777777")
    campaign("skills Sledding --rarity common")
    campaign("sheet Jo -o jo.json")
    items = json.loads(Path("jo.json").read_bytes())["items"]
    assert [item["system"]["value"] for item in items if item["name"] == "Sledding"] == [-2]
