"""What users typed, as it reaches other people's screens."""

import json
import re

import pytest
from msgspec.structs import replace

from muster.app.game import Game
from muster.campaign.events import Change, Edited

STEERING = re.compile("[\x1b\x9b\u202e\u2066\u200f]")


@pytest.mark.parametrize("field", ["notes", "benefits", "service", "rank_title", "world", "career"])
def test_no_edit_quotes_free_text_to_the_table(campaign, browse, field):
    campaign(["edit", "Teller", f"{field}=a Zhodani spy", "age=35"])
    campaign(["edit", "Teller", f"{field}=", "referee-notes=a Zhodani spy"])
    dan = browse("Hotjets")
    seen = dan.read("/player") + dan.read("/player/chronicle")
    assert "age from 34 to 35" in seen and "Zhodani" not in seen
    assert ("changed" in seen) == (field != "notes")
    assert campaign("log").count("Zhodani") == 3


def test_a_skill_taken_off_a_sheet_is_not_named_to_the_table(campaign, browse):
    campaign("edit Teller Electronics= Computer=3")
    seen = browse("Hotjets").read("/player/chronicle")
    assert "Ann Teller: skills changed" in seen and "Electronics" not in seen
    own = browse("Teller").read("/player/chronicle")
    assert "now Computer-3, skills changed" in own and "Electronics" not in own


def test_the_referee_reads_only_the_lines_of_a_note_that_changed(campaign):
    campaign(["edit", "Teller", "referee-notes=one\ntwo\nthree"])
    told = campaign(["edit", "Teller", "referee-notes=one\n2\nthree"])
    assert told.endswith(
        "Ann Teller: “two” removed from the secret notes and “2” added to the secret notes.\n"
    )


def test_controls_already_stored_reach_no_screen(campaign, referee, browse):
    name = "Ann\u202e \x9b2JTel\u2066ler\u200f"
    with Game(campaign.path).command("edit") as play:
        ann = play.campaign.find("Teller")
        sheet = replace(ann.sheet, name=name, notes=("\x1b[2J\u202etall",))
        play.record(Edited(ann.id, sheet, ann.standing, (Change("name", ann.name, name),)))
    shown = [
        browse("Hotjets").read("/player/chronicle"),
        referee.read("/referee/characters"),
        referee.read(f"/referee/character/{ann.id}"),
        referee.send_form(f"/referee/character/{ann.id}/pay", amount="9999999", out="yes").text,
        campaign.error("pay -9999999 --who Ann"),
        *map(campaign, ("show", "party", "log", "log --json", "show --json")),
        *(campaign(f"sheet Ann --format {form}") for form in ("text", "csv", "twodsix")),
    ]
    for text in shown:
        assert "Ann" in text and not STEERING.search(text)
    assert json.loads(campaign("show Ann --json"))["name"] == name


def test_json_escapes_the_controls_in_a_sector_file(muster):
    listed = muster("world list - --json", "Hex\tName\tUWP\n0101\tA\x9b2Jb\tC867741-8\n")
    assert '"A\\u009b2Jb"' in listed


def test_directions_are_dropped_from_what_is_typed_and_joiners_are_kept(campaign):
    campaign(["rename", "Teller", "\u202aAnn\u202c \u202eعلی\u200cرضا"])
    assert campaign.sheet("Ann")["name"] == "Ann علی\u200cرضا"


def test_a_whole_word_of_a_name_beats_a_part(campaign):
    campaign("add -", "Dana Jordan 777777\n\nZoë Orr 777777\n\nZoëlla Ash 777777")
    assert campaign.sheet("Dan")["name"] == "Dan Hotjets"
    assert campaign.sheet("dana")["name"] == "Dana Jordan"
    assert campaign.sheet("Zoe")["name"] == "Zoë Orr"
    assert "Dan Hotjets or Dana Jordan" in campaign.error("show Da")
