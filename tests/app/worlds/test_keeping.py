"""Renaming and removing a campaign's worlds, and the skills that it shares with them."""

from pathlib import Path

import pytest

from muster.worlds.editing import renamed
from muster.worlds.loading import check_world, load_world, world_text

HARROW = """\
# Harrow, as I first wrote it.
format = 2
name = "Harrow"  # For now.
description = "Harrow is harrowing, and so are Harrowers."
draft = "Army, Army, Army, Army, Army, Harrow Guild"

[careers.army]
name = "Harrow Rangers"
enlistment = 2
survival = 2

[careers.guild]
name = "Harrow Guild"

[[careers.army.assignments]]
name = "Harrow patrol"
story = ["You walked across Harrow.", "You sat."]
"""


@pytest.fixture
def campaign(campaign_at):
    terminal = campaign_at("game.muster")
    terminal("new")
    terminal("world add -", HARROW)
    terminal("add -", "Ann Teller 777777")
    return terminal


def test_a_new_name_reaches_all_that_players_hear_and_nothing_else_changes(campaign):
    campaign(["world", "rename", "harrow", 'Fell "\\1"'])
    expected = HARROW
    for said in ('Harrow"', "Harrow is", "Harrow Guild", "Harrow Rangers", "Harrow."):
        expected = expected.replace(said, said.replace("Harrow", r"Fell \"\\1\""))
    assert campaign("world show 'Fell 1'") == expected


@pytest.mark.parametrize("world", ["urban", "rugged"])
def test_a_shipped_world_is_renamed_and_back_to_the_byte(world):
    text = world_text(world)
    name = check_world(text).world
    other = renamed(text, "Zork", throughout=True)
    assert name not in other and check_world(other).world == "Zork"
    assert renamed(other, name, throughout=True) == text


def test_a_name_that_would_spoil_its_careers_is_given_to_the_world_alone(campaign):
    campaign("world add -", 'format = 2\nname = "Lorn"\ncareers.army.name = "Lorn"')
    assert "still use the name Lorn" in campaign.run("world rename Lorn Scouts").stderr
    assert campaign.json("roll --world Scouts --service army")[0]["career"] == "Lorn"


@pytest.mark.parametrize(
    ("command", "world"), [("rename Harrow Fell", "Fell"), ("remove Harrow", "Harrow")]
)
def test_characters_keep_their_histories_and_undo_brings_the_world_back(campaign, command, world):
    [made] = campaign.json("roll --world Harrow --service army --seed 1 --add")
    [before] = campaign.json(["show", made["name"], "--history"])
    campaign(f"world {command}")
    assert "Harrow" not in [each["name"] for each in campaign.json("world list")]
    now = {"world": world, "career": f"{world} Rangers"}
    assert campaign.json(["show", made["name"], "--history"]) == [before | now]
    assert "Harrow patrol" in str(before["history"])
    campaign("undo")
    assert campaign("world show Harrow") == HARROW
    assert campaign.json(["show", made["name"], "--history"]) == [before]


def test_a_name_that_is_taken_or_unknown_is_refused(campaign):
    campaign("world add rugged")
    assert "already has a world called Torvane" in campaign.error("world rename Harrow TORVANE")
    assert "Did you mean Harrow?" in campaign.error("world remove Harow")
    assert "at least one letter" in campaign.error("world rename Harrow ' '")
    campaign("world rename Harrow HARROW")
    assert {each["name"] for each in campaign.json("world list")} == {"HARROW", "Torvane"}


def rarity(campaign, skill):
    return {each["skill"]: each["rarity"] for each in campaign.json("skills")}.get(skill)


def test_a_worlds_rarity_reaches_the_odds_until_it_goes_or_the_rules_say_otherwise(campaign):
    def chance():
        return campaign.json("odds 8 --who Teller --skill pilot")[0]["ways"]

    untrained = chance()
    result = campaign.run("world add -", HARROW + '[skills]\nPilot = "default"')
    assert "Harrow makes Pilot a default skill, for the whole campaign" in result.stderr
    assert untrained < chance() == 15
    campaign("world rename Harrow Fell")
    assert rarity(campaign, "Pilot") == "default"
    campaign("skills Pilot --rarity common")
    assert rarity(campaign, "Pilot") == "common"
    campaign("skills Pilot --remove")
    assert "comes from the world Fell" in campaign.error("skills Pilot --remove")
    campaign("world remove Fell")
    assert chance() == untrained


@pytest.mark.parametrize(
    "own", ["", '[skills]\nQuoits = "common"\n', 'skills.Quoits = "common"\n', "skills = {}\n"]
)
def test_a_world_may_name_a_skill_that_the_campaign_has_added(campaign, muster, own):
    text = (
        f'format = 2\nname = "Alp"\ndescription = "Good for Curling."\n{own}'
        '[careers.other]\nenlistment = 2\nautomatic.entry = "skiing-2"\n'
    )
    Path("alp.toml").write_text(text, encoding="utf-8")
    assert "Unknown skill 'skiing'" in campaign.error("world check alp.toml")
    for skill in ("Skiing", "Curling"):
        campaign(f"skills {skill} --rarity common")
    assert "Skiing" in campaign.json("roll --world alp.toml --service other")[0]["skills"]
    campaign("world add alp.toml")
    # The copy can be played without the campaign.
    skills = check_world(campaign("world show Alp")).skills
    assert (skills.rarity("Skiing"), skills.find("Curling")) == ("common", None)


def test_a_mistyped_skill_can_be_removed_unless_someone_has_it(campaign):
    campaign("skills Skying --rarity common")
    campaign("edit Teller Skying=1")
    assert "in use by Ann Teller" in campaign.error("skills skying --remove")
    campaign("undo")
    assert "Skying is no longer a skill" in campaign("skills skying --remove")
    assert rarity(campaign, "Skying") is None
    assert "its standard rarity" in campaign.run("skills Pilot --remove").stderr
    campaign("undo")
    assert rarity(campaign, "Skying") == "common"


def test_a_skill_that_a_world_no_longer_has_can_be_removed(campaign):
    campaign("world add -", HARROW + '[skills]\nQuoits = "common"')
    campaign("world add -", HARROW)
    campaign("skills Quoits --remove")
    assert rarity(campaign, "Quoits") is None


@pytest.mark.parametrize(
    "saved", [HARROW.replace("\n", "\r"), f"```toml\n{HARROW}```\n", f"\n~~~\n{HARROW}~~~"]
)
def test_old_line_ends_and_a_markdown_fence_give_the_same_world(campaign, saved):
    campaign("world remove Harrow")
    Path("saved.toml").write_bytes(saved.encode())
    campaign("world add saved.toml")
    assert campaign("world show Harrow") == HARROW


def test_a_fence_among_other_words_is_named(muster):
    assert "Markdown fence" in muster.error("world check -", f"Here it is:\n```\n{HARROW}```")


def test_an_assignment_that_has_no_row_yet_is_pointed_out_and_can_be_kept(campaign):
    throws = "{ survival = 4, decoration = 9, promotion = 9, skills = 9 }"
    text = f'format = 2\nname = "Fell"\ncareers.army.yearly.assignments.Picnic = {throws}'
    assert "without a row in a unit table" in campaign.run("world add -", text).stderr
    assert "Picnic" in campaign("world show Fell")
    assert "without a row in a unit table" in campaign.error("world check Fell")


def test_no_story_is_told_twice_in_one_career(campaign):
    told = campaign("roll --world Harrow --service army --terms 4 --seed 1 --player-view")
    counts = [told.count(story) for story in ("You walked across Harrow.", "You sat.")]
    assert max(counts) == 1
    assert told.count("Your duty was much the same as in term") == 4 - sum(counts)


@pytest.mark.parametrize("secret", ["true", "false"])
def test_only_an_open_world_names_its_own_tables_and_its_characters_schools(campaign, secret):
    own = 'yearly.tables.Hush = { rows = "Admin, Admin, Admin, Admin, Admin, Admin" }'
    text = f'format = 2\nname = "Fell"\nsecret = {secret}\ncareers.army.{own}'
    assert ("Hush" in load_world(text).careers["Army"].tables) == (secret == "false")
    campaign("world add -", text)
    made = campaign.json("roll -n 10 --world Fell --service army --terms 4 --seed 1")
    assert any(each["schools"] for each in made) == (secret == "false")
