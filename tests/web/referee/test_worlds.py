"""The map, and renaming and removing worlds, in the browser."""

import re
import sqlite3
from contextlib import closing

import pytest
from editing import Editor

FENS = b"Lorn 0412 B564500-B\nTwin 0501 A6B0556-B\nTwin 0707 B659772-6\n"
ANOTHER_HARROW = "new Harrow --uwp A000986-F --add"
ADD_LORN = "new Lorn --uwp A000986-F --add"


def test_worlds_are_found_on_the_map_and_drafted_from_the_list(referee, campaign, browse):
    referee.submit("/referee/sectors/add", files={"sector": ("The Fens.sec", FENS)})
    assert referee.values("/referee/worlds?map=twin", "hex") == ["0501", "0707"]
    assert referee.values("/referee/worlds?map=0412", "hex") == ["0412"]
    for hex in ("0707", "0501"):
        sent = referee.submit(
            "/referee/worlds/from-the-map", sector="The Fens", hex=hex, called="Twin"
        )
        assert f"Twin ({hex})" in referee.read(sent.headers["HX-Redirect"])
    referee.submit("/referee/world/rename", name="Twin (0707)", to="Far Twin")
    assert referee.values("/referee/worlds", "hex") == ["0412"]
    referee.submit("/referee/sectors/remove", name="The Fens")
    assert "Lorn" not in referee.read("/referee/worlds")
    assert not re.search("Fens|Twin", browse("Teller").read("/player/chronicle"))


def test_a_typed_uwp_is_never_passed_over_for_the_maps(referee, campaign):
    referee.submit("/referee/sectors/add", files={"sector": ("fens.sec", FENS)})
    referee.submit("/referee/worlds/draft", name="Lorn", uwp="X100000-0")
    referee.submit("/referee/worlds/draft", name="lorn", uwp="")
    worlds = {each["name"]: each["uwp"] for each in campaign.json("world list")}
    assert (worlds["Lorn"], worlds["Lorn (0412)"]) == ("X100000-0", "B564500-B")


def test_a_file_that_is_no_sector_is_refused(referee):
    refused = referee.send_form("/referee/sectors/add", files={"sector": ("a.txt", b"Dear diary")})
    assert refused.status_code == 422
    assert "lists no worlds" in refused.text


@pytest.mark.parametrize(
    ("changes", "called"),
    [
        (["rename Harrow Fell"], "Fell"),
        (["rename Harrow Fell", "undo"], "Harrow"),
        (["rename Harrow Fell", "rename Fell Lorn", "remove Lorn"], "Lorn"),
        (["rename Harrow Fell", ANOTHER_HARROW], "Fell"),
        (["rename Harrow Fell", ANOTHER_HARROW, "undo", "undo"], "Harrow"),
        (["rename Harrow Fell", ANOTHER_HARROW, "undo", "undo", "redo", "redo"], "Fell"),
        (["remove Harrow"], "Harrow"),
        (["remove Harrow", ADD_LORN, "rename Lorn Harrow"], "Harrow"),
        (["remove Harrow", ADD_LORN, "rename Lorn Harrow", "rename Harrow Fell"], "Harrow"),
    ],
)
def test_seats_and_half_made_characters_outlast_their_worlds_name(
    referee, browse, campaign, changes, called
):
    begun, waiting = (browse(f"--invite {name} --world Harrow") for name in ("Sam", "Kit"))
    begun.submit("/player/start")
    for change in changes:
        campaign(change if change in ("undo", "redo") else f"world {change}")
    assert f"{called} Rangers" in waiting.read("/player")
    assert "cannot start" not in referee.read("/referee/players")
    waiting.submit("/player/start")
    for player, name in ((begun, "Sam Vance"), (waiting, "Kit Roe")):
        player.serve_out("Army")
        player.submit("/player/finish", name=name)
        assert campaign.sheet(name)["world"] == called
        assert campaign.sheet(name)["career"] == f"{called} Rangers"
        assert "fire line" in player.read("/player/history")
        assert "HUSH" not in player.read("/player/history")


def test_an_invitation_under_a_new_name_outlasts_the_undoing_of_that_name(browse, campaign):
    campaign("world rename Harrow Fell")
    sam = browse("--invite Sam --world Fell")
    campaign("undo")
    assert "Harrow Rangers" in sam.read("/player")


@pytest.mark.parametrize("again", ["redo", f"world {ANOTHER_HARROW}"])
def test_a_player_whose_world_is_undone_waits_and_gets_no_other(referee, browse, campaign, again):
    campaign("world rename Harrow Fell")
    campaign(f"world {ANOTHER_HARROW}")
    sam = browse("--invite Sam --world Harrow")
    campaign("undo")
    page = sam.read("/player")
    assert "is not in the campaign at the moment" in page and "Rangers" not in page
    assert "add that world again" in referee.read("/referee/players")
    assert sam.send_form("/player/start").status_code == 422
    campaign(again)
    assert "A000986-F" in sam.read("/player")


def test_a_seat_of_an_older_format_keeps_its_world_through_the_same_changes(browse, campaign):
    sam = browse("--invite Sam --world Harrow")
    with closing(sqlite3.connect(campaign.path)) as db, db:
        db.execute("UPDATE seats SET world = 'Harrow'")
    campaign("world rename Harrow Fell")
    campaign(f"world {ANOTHER_HARROW}")
    assert "Fell Rangers" in sam.read("/player")
    campaign("undo")
    campaign("undo")
    assert "Harrow Rangers" in sam.read("/player")


def test_a_removed_worlds_page_says_so_and_an_old_address_follows_a_new_name(referee):
    referee.submit("/referee/world/rename", name="Harrow", to="Fell")
    assert "Fell Rangers" in referee.read("/referee/world?name=Harrow")
    referee.submit("/referee/world/remove", name="Fell")
    assert "has been removed" in referee.read("/referee/world?name=Fell")


def test_the_editor_knows_the_campaigns_skills_and_a_mistyped_one_can_be_removed(referee):
    text = 'format = 2\nname = "Alp"\ncareers.other.automatic.entry = "Skiing"'
    referee.submit("/referee/rules/skill", skill="Skiing", rarity="common")
    assert "No errors" in Editor(referee, "Harrow").type_text(text)
    referee.submit("/referee/rules/remove-skill", skill="Skiing")
    assert "Unknown skill" in Editor(referee, "Harrow").read(view="text")
