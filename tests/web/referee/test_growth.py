"""Improvement rolls, real dice and the calendar, in the browser."""

import re

import pytest
from chromium import press
from playwright.sync_api import expect


def pilot(campaign):
    return campaign.sheet("Hotjets")["skills"]["Pilot"]


@pytest.fixture
def students(campaign):
    campaign("study pilot --who Hotjets")
    campaign("study admin --who Teller")
    return campaign


def boxes(referee, path):
    return re.findall('name="(dice:[^"]*)"', referee.read(path))


def test_a_roll_waits_only_for_a_player_with_an_open_seat(referee, browse, students):
    browse("Hotjets"), browse("Teller")
    students("link --revoke 3")
    referee.submit("/referee/advance", days=182)
    assert [each["waiting"] for each in students.json("show")] == [["Pilot"], [], []]
    assert "Admin" in students.sheet("Teller")["skills"]
    students("undo")
    referee.submit("/referee/advance", days=182, at_once="yes")
    assert pilot(students) in ("2.2", "2.1.3")


def test_a_player_throws_their_own_roll_once_and_in_order(referee, browse, students):
    dan, ann = browse("Hotjets"), browse("Teller")
    told = referee.submit("/referee/advance", days=364).text
    assert re.findall('class="day">([^ ]*)', told) == ["183-1105", "365-1105"]
    [first] = dan.values("/player", "earned")
    second = re.findall(r'"id":"(\w+)","skill":"Pilot"', students("export"))[1]
    assert "earlier roll" in dan.send_form("/player/improve", earned=second).text
    for wrong in (first, ""):
        assert ann.send_form("/player/improve", earned=wrong).status_code == 422
    dan.submit("/player/improve", earned=first, dice="12")
    assert "[" in students("log --last 1"), "Only Muster's dice have faces."
    assert dan.send_form("/player/improve", earned=first).status_code == 422
    assert dan.values("/player", "earned") == [second]
    referee.submit("/referee/throw", earned=second, dice="2")
    assert students.json("log --last 1")[0]["roll"] == 2
    referee.submit("/referee/throw")
    assert ann.values("/player", "earned") == []


def test_each_throw_of_an_advance_has_its_own_box(referee, browse, students):
    dan = browse("Hotjets")
    students("edit Teller age=37 birthday=100")
    before = students.path.read_bytes()
    referee.submit("/referee/calendar/plan", span="183-1105")
    names = boxes(referee, "/referee/calendar")
    assert students.path.read_bytes() == before
    assert [name.rpartition(":")[2] for name in names] == [
        *("aging, Str 8+", "aging, Dex 7+", "aging, End 8+", "Pilot", "Admin")
    ]
    typed = dict(zip(names, ["8", "2", "4+4", "", "9"], strict=True))
    assert "do not fall due" in referee.send_form("/referee/advance", days=7, **typed).text
    two = referee.send_form("/referee/advance", days=182, **typed | {names[0]: "4, 5"})
    assert ("like 9" in two.text, two.headers["muster-field"].endswith("Str%208%2B")) == (
        True,
        True,
    )
    # A throw that appears above the others moves nobody's dice.
    students("edit Hotjets age=33 birthday=50")
    referee.submit("/referee/advance", days=182, **typed)
    ann = students.sheet("Teller")
    assert (ann["upp"], ann["skills"]["Admin"]) == ("767877", "1")
    assert len(dan.values("/player", "earned")) == 1


def test_each_roll_at_an_adventures_end_has_its_own_box(referee, campaign):
    dan, ann = campaign.id("Hotjets"), campaign.id("Teller")
    campaign("adventure start")
    form = {"who": [dan, ann], f"another:{dan}": "Pilot", f"dice:{dan}": "2"}
    form |= {f"dice:{dan}:Pilot": "9", f"another:{ann}": "Admin"}
    assert "have no roll" in referee.send_form("/referee/adventure/end", **form).text
    referee.submit("/referee/adventure/end", **form, **{f"roll:{dan}:Pilot": "yes"})
    assert pilot(campaign) == "2.2.1"
    assert "Admin" in campaign.sheet("Teller")["skills"]


def test_an_adventure_does_not_end_over_a_momentous_roll_that_is_waiting(referee, campaign):
    campaign("adventure start")
    referee.submit("/referee/task", difficulty=9, ask=campaign.id("Hotjets"), momentous="y")
    assert "a momentous roll to make first" in referee.read("/referee/adventure")
    assert "yet to make a momentous roll" in referee.send_form("/referee/adventure/end").text
    assert "--withdraw" in campaign.error("adventure end --yes")
    assert "need not roll after all" in campaign("adventure end --yes --withdraw")


def test_a_crisis_has_a_box_and_target_for_each_throw_and_the_date_is_kept(referee, campaign):
    campaign("edit Hotjets age=33 str=1 end=1 birthday=11")
    referee.submit("/referee/advance", days="30", dice="2 12 2")
    assert "needs 8+ on each of 2 rolls" in referee.read("/referee/calendar")
    first, second = boxes(referee, "/referee/calendar")
    form = {"who": campaign.id("Hotjets"), second: "8"}
    assert "like 9" in referee.send_form("/referee/crisis", **form, **{first: "4, 5"}).text
    referee.submit("/referee/crisis", **form, **{first: "9"})
    assert campaign.sheet("Hotjets")["upp"] == "191777"
    assert referee.values("/referee/calendar", "days") == ["031-1105", ""]


def test_a_year_typed_for_days_is_refused(referee, campaign):
    assert "looks like a year" in referee.send_form("/referee/advance", days="1108").text
    referee.submit("/referee/advance", days="1108 days", dice="12," * 9)
    assert campaign.today() == "014-1108"


def test_no_form_on_the_calendar_changes_what_it_was_not_told_to(referee, students):
    dan = students.id("Hotjets")
    students("college define Port --tuition 9 --days 60 --subjects pilot --sham")
    assert referee.values("/referee/calendar", "tuition") == ["9", ""]
    referee.submit("/referee/college/define", name="port", tuition=5, days="", subjects="")
    [port] = students.json("college list")
    assert (port["tuition"], port["days"], port["teaches"]) == (5, 60, False)
    assert referee.send_form("/referee/study", who=dan, skill="").status_code == 422
    students("voyage post gunner --who Hotjets")
    referee.submit("/referee/voyage/post", who=dan, post=["Pilot=Pilot", "Gunner=Gunnery"])
    assert students.sheet("Hotjets")["posts"] == ["Gunner", "Pilot"]


def test_the_player_or_the_referee_picks_the_post_that_teaches(referee, browse, campaign):
    campaign("voyage post pilot gunner medic --who Hotjets")
    browse("Hotjets").submit("/player/learn", post="Gunner")
    assert campaign.sheet("Hotjets")["posts"][0] == "Gunner"
    referee.submit("/referee/voyage/learn", who=campaign.id("Hotjets"), post="Medic")
    assert campaign.sheet("Hotjets")["posts"][0] == "Medic"


def test_an_npc_is_marked_as_travelling_and_back(referee, campaign):
    for mark in ("yes", ""):
        referee.submit("/referee/travelling", who=campaign.id("Nox"), travelling=mark)
        assert campaign.sheet("Nox")["travelling"] == bool(mark)


def test_a_player_throws_for_a_new_level_and_the_whole_table_sees_it(table, students):
    students("edit Hotjets Pilot=2.2.9")  # It cannot fail.
    referee, dan, ann = table.referee(), table.player("Hotjets"), table.player("Teller")
    referee.get_by_role("link", name="Time").click()
    referee.get_by_label("Days, or a date").fill("182")
    referee.get_by_label("Real dice for Ann Teller’s Admin").fill("3")
    press(referee, "Advance")
    expect(referee.locator("#report")).to_contain_text("Now Admin: untrained, 1 training point")
    expect(referee.locator("#plan li")).to_have_count(0)
    expect(ann.locator(".asked")).to_have_count(0)
    press(dan, "Roll for Pilot")
    for page in (referee, dan, ann):
        expect(page.locator(".new-level")).to_have_text("New level Dan Hotjets reaches Pilot-3")
        expect(page.locator(".new-level")).to_be_in_viewport()
    press(referee, "Undo")
    expect(ann.locator(".new-level")).to_have_count(0)
    expect(referee.locator("#report")).to_be_empty()
    expect(dan.get_by_role("button", name="Roll for Pilot")).to_be_visible()


def test_the_name_of_a_new_adventure_is_kept_until_it_starts(referee, campaign):
    referee.send_form("/referee/draft", key="new-adventure", field="name", value="Shadows")
    assert referee.values("/referee/adventure", "name") == ["Shadows"]
    referee.submit("/referee/adventure/start", name="Shadows")
    campaign("undo")
    assert referee.values("/referee/adventure", "name") == [""]
