"""Showing characters before they are kept, correcting them, and publishing their notes."""

import re

import pytest
from pasting import PAGE, add, change, open_file, paste

JO = "Jo Kay 777777 Rifle-2\nNotes: limps\nGM notes: a Zhodani spy\nGM notes: owns a <cat>"


def public(page):
    return "".join(re.findall(r'(?s)class="public">(.*?)</div>', page))


def say(referee, piece, kind):
    """Tap the last piece that has this text, and say what it is."""
    *_, span = re.findall(rf'value="(\d+-\d+)" aria-label="{re.escape(piece)}:', referee.read(PAGE))
    revision = referee.values(PAGE, "revision")[0]
    referee.submit(f"{PAGE}/hint", revision=revision, piece=span, kind=kind)
    return referee.read(PAGE)


def edit(referee, field, value, seen=()):
    """Type in a field of the last sheet."""
    *_, name = re.findall(rf'name="(\d+:{field})"', referee.read(PAGE))
    return change(referee, name, value, f"paste/{referee.values(PAGE, 'revision')[0]}", seen)


def test_the_review_separates_the_player_from_the_referee_and_adds_nobody(referee, campaign):
    page = paste(referee, JO)
    assert "limps" in public(page) and "Zhodani" not in public(page)
    assert "Zhodani spy" in page.split("Only you will see</p>")[1]
    assert "<cat>" not in referee.get(PAGE).text
    assert "no player sees" in paste(referee, JO, npc="yes")
    assert len(campaign.json("show")) == 3


def test_hints_and_edits_stay_with_their_character_as_the_text_grows(referee, campaign, browse):
    paste(referee, JO)
    edit(referee, "Dex", "A")
    say(referee, "owns a <cat>", "notes")
    assert "7A7777" in paste(referee, f"Al Ng 888888\n\n{JO}")
    add(referee)
    kept = campaign.sheet("Jo Kay")
    assert (kept["upp"], campaign.sheet("Al Ng")["upp"]) == ("7A7777", "888888")
    seen = browse("Jo Kay").read("/player")
    assert "owns a <cat>" in seen and "Zhodani" not in seen
    assert "Jo Kay" not in referee.read(PAGE).split("<main")[1]


def test_a_note_that_is_made_secret_leaves_a_list_that_was_edited(referee):
    paste(referee, "Jo Kay 777777\nNotes: limps; a clone")
    edit(referee, "notes", "limps\na clone\ntall\n")
    page = say(referee, "a clone", "secret")
    assert "tall" in public(page) and "clone" not in public(page)
    assert "clone" in public(say(referee, "a clone", "forget"))


def test_of_two_identical_pieces_a_hint_changes_only_its_own(referee, campaign):
    paste(referee, "Jo Kay 777777 Pilot-1\n\nAl Ng 888888 Pilot-1")
    say(referee, "Pilot-1", "secret")
    add(referee)
    assert [campaign.sheet(x)["skills"] for x in ("Jo Kay", "Al Ng")] == [{"Pilot": "1"}, {}]


def test_an_answer_about_one_piece_is_refused_once_another_is_tapped(referee):
    spy, cat = re.findall(r'value="(\d+-\d+)" aria-label="(?:a Zho|owns)', paste(referee, JO))
    change(referee, "picked", cat)
    revision = referee.values(PAGE, "revision")[0]
    late = referee.send_form(f"{PAGE}/hint", revision=revision, piece=spy, kind="notes")
    assert "Another piece is selected" in late.text and "Zhodani" not in public(referee.read(PAGE))


def test_a_whole_line_is_read_as_skills_whatever_its_label(referee):
    paste(referee, text := "Jo Kay 777777\nKnacks: Pilot-1, Admin-2")
    revision = referee.values(PAGE, "revision")[0]
    line = f"{text.index('Knacks')}-{len(text)}"
    referee.submit(f"{PAGE}/hint", revision=revision, line=line, whole_line="yes", kind="skills")
    assert re.search("Admin.*Pilot", public(referee.read(PAGE)), re.S)


def test_a_bracket_is_published_with_its_possession(referee):
    item = "Auto Pistol (silenced)"
    assert "silenced" not in public(paste(referee, f"Jo Kay 777777\nGear: {item}"))
    assert item in public(say(referee, item, "benefits"))


def test_a_character_is_started_and_another_is_taken_for_a_secret(referee, campaign):
    paste(referee, "Jo Kay 777777\nTrue Self 999999\nGM: a spy\nAl Ng 888888")
    say(referee, "Al Ng 888888", "start")
    say(referee, "True Self", "secret")
    add(referee)
    assert [each["name"] for each in campaign.json("show")][3:] == ["Jo Kay", "Al Ng"]
    assert "True Self 999999" in campaign.sheet("Jo Kay")["referee_notes"]


def test_a_text_that_cannot_be_read_opens_and_can_be_put_right(referee, campaign):
    assert "There is no character here" in paste(referee, "the cook, who has the scores 797A85")
    say(referee, "the cook", "name")
    say(referee, "who has the scores 797A85", "figures")
    add(referee)
    assert campaign.sheet("the cook")["upp"] == "797A85"


def test_one_bad_sheet_does_not_hold_up_the_others(referee, campaign):
    page = paste(referee, "Jo Kay 777777 Pilot-1.9\n\nAl Ng 888888\n\nZed Nox 666666")
    assert "cannot exist" in page and "already in the campaign" in page
    add(referee)
    assert "Al Ng</a> was added" in referee.read(PAGE)
    assert (
        "No sheet is ready"
        in referee.send_form(f"{PAGE}/add", shown=referee.values(PAGE, "shown")).text
    )
    say(referee, "Pilot-1.9", "secret")
    revision, at = referee.values(PAGE, "revision")[0], referee.values(PAGE, "at")[-1]
    referee.submit(f"{PAGE}/sheet", revision=revision, at=at, do="leave")
    add(referee)
    assert [each["name"] for each in campaign.json("show")][3:] == ["Al Ng", "Jo Kay"]


@pytest.mark.parametrize("more", ["", "\n\nAl Ng 888888 Pilot-1.9"])
def test_undoing_an_add_brings_the_review_back_with_its_corrections(referee, campaign, more):
    paste(referee, JO)
    edit(referee, "Dex", "A")
    say(referee, "limps", "secret")
    paste(referee, JO + more)
    add(referee)
    assert "7A7777" not in referee.read(PAGE)
    campaign("undo")
    page = referee.read(PAGE)
    assert "7A7777" in public(page) and "limps" not in public(page) and "was added" not in page
    add(referee, npc="yes")
    assert campaign.sheet("Jo Kay")["upp"] == "7A7777"


def test_a_new_review_has_nothing_of_the_one_that_was_finished(referee):
    paste(referee, "Jo Kay 777777")
    edit(referee, "Dex", "A")
    add(referee, npc="yes")
    page = paste(referee, "Al Kay 777777")
    assert "777777" in public(page) and "The player will see" in public(page)


def test_what_was_not_shown_or_is_wrong_is_not_kept(referee, campaign):
    paste(referee, JO)
    shown, (revision, *_) = referee.values(PAGE, "shown"), referee.values(PAGE, "revision")
    paste(referee, f"Al Ng 888888\n\n{JO}")
    assert "nobody was added" in referee.send_form(f"{PAGE}/add", shown=shown).text
    late = referee.send_form(f"{PAGE}/hint", revision=revision, piece="0-6", kind="secret")
    assert "has changed" in late.text
    assert change(referee, "text", "Cy 777777", seen=[JO]).headers["Muster-Conflict"]
    edit(referee, "Dex", "99")
    assert "Dex must be from 0 to 15" in referee.read(PAGE)
    assert edit(referee, "Dex", "9", seen=["7"]).headers["Muster-Conflict"]
    assert len(campaign.json("show")) == 3


def test_the_encoding_is_offered_only_when_a_file_needs_it(referee, campaign):
    roster = "Name;UPP\r\nŁucja Żak;777777\r\n"
    assert "encoding" not in open_file(referee, "crew.csv", roster.encode("utf-16"))
    busy = referee.send_form(f"{PAGE}/file", files={"file": ("more.csv", b"Name,UPP")})
    assert "already text here" in busy.text
    referee.submit(f"{PAGE}/clear", revision=referee.values(PAGE, "revision")[0])
    assert "not saved as Unicode" in open_file(referee, "crew.csv", roster.encode("cp1250"))
    change(referee, "encoding", "cp1250")
    assert "not saved as Unicode" not in referee.read(PAGE)
    add(referee)
    assert campaign.sheet("Łucja Żak")["upp"] == "777777"


def test_a_note_is_published_and_taken_back_from_the_characters_page(referee, campaign, browse):
    campaign("add -", JO)
    here, jo, dan = f"/referee/character/{campaign.id('Jo Kay')}", browse("Jo Kay"), browse("Dan")
    spy, _ = referee.values(here, "publish")
    referee.submit(f"{here}/note", publish=spy)
    assert "Zhodani" in jo.read("/player") and "<cat>" not in jo.read("/player")
    assert "already on the sheet" in referee.send_form(f"{here}/note", publish=spy).text
    referee.submit(f"{here}/note", take_back=referee.values(here, "take_back")[1])
    for player in (jo, dan):
        assert "Zhodani" not in player.read("/player") + player.read("/player/chronicle")
    kept = campaign.sheet("Jo Kay")
    assert kept["notes"] == ["limps"] and "a Zhodani spy" in kept["referee_notes"]


def test_long_notes_are_kept_published_and_edited_whole(referee, campaign):
    paragraph = " ".join(["He waited a long time."] * 100)
    add(referee, "Jo Kay 777777\n" + f"GM notes: {paragraph}\n" * 30)
    here = f"/referee/character/{campaign.id('Jo Kay')}"
    referee.submit(f"{here}/note", publish=referee.values(here, "publish")[0])
    campaign(["edit", "Jo Kay", f"notes={campaign.sheet('Jo Kay')['notes'][0]}\nlimps"])
    kept = campaign.sheet("Jo Kay")
    assert kept["referee_notes"].count(paragraph) == 29 and paragraph in kept["notes"][0]


def test_without_a_terminal_add_shows_both_and_asks_nothing(campaign):
    public, held = campaign("add -", JO).split("Only you will see:")
    assert "The player will see:" in public and "limps" in public and "Zhodani" not in public
    assert "Zhodani" in held and held.endswith("Jo Kay joins the campaign.\n")


def test_adding_and_editing_share_one_limit_on_cash(campaign):
    limit = 10**15
    for text in (f"Cr{limit + 1}", f"-Cr{limit + 1}", f"Pension Cr{limit + 1}"):
        assert f"to {limit:,}" in campaign.error("add -", f"Jo Kay 777777 {text}")
    campaign("add -", f"Jo Kay 777777 Cr{limit}")
    campaign(f"edit Teller cash={limit}")
    assert campaign.sheet("Jo Kay")["cash"] == campaign.sheet("Teller")["cash"] == limit
    assert f"to {limit:,}" in campaign.error(f"edit Teller cash={limit + 1}")


@pytest.mark.parametrize("typed", ["3.0.1", "Pilot-3.0.1", "pilot 3.0.1", "Pilot – 3.0.1"])
def test_a_rating_may_be_typed_as_the_sheet_shows_it(campaign, typed):
    campaign(["edit", "Dan", f"Pilot={typed}"])
    assert campaign.sheet("Dan")["skills"]["Pilot"] == "3.0.1"
    assert "a rating for Rifle" in campaign.error("edit Dan Pilot=Rifle-1")


def test_adding_a_skill_never_lowers_one_and_says_when_it_raises_one(campaign):
    for lower in ("Pilot-1", "Pilot-2", "Pilot-2.1"):
        assert "already has Pilot-2.1.2" in campaign.error(f"edit Dan skills={lower}")
    assert "replaces the Pilot-2.1.2" in campaign.run("edit Dan skills=Pilot-3").stderr
    assert campaign.sheet("Dan")["skills"]["Pilot"] == "3"


def test_benefits_are_counted_as_the_sheet_counts_them(campaign):
    campaign(["edit", "Dan", "benefits=High Passage x2; 2 × Blade; 4x4 truck; Tarp 3 x 4"])
    wanted = ["High Passage", "High Passage", "Blade", "Blade", "4x4 truck", "Tarp 3 x 4"]
    assert campaign.sheet("Dan")["benefits"] == wanted


def test_named_skills_keep_their_levels_in_a_conversion(referee, campaign):
    text = "Ida Lunn 7779B8 Medical-3, Admin-3, Rifle-3"
    assert "Did you mean Medical?" in paste(referee, text, as_points="yes", keep="medcal")
    change(referee, "keep", "medic, rifle")
    add(referee)
    assert campaign.sheet("Ida Lunn")["skills"] == {"Admin": "2", "Medical": "3", "Rifle": "3"}
