"""Planning and passing time in the browser, and the choices that the server keeps for it."""

import html
import re

import pytest
from chromium import press
from pages import check_page
from playwright.sync_api import expect

CALENDAR = "/referee/calendar"


def type_in(referee, field, value, key="calendar"):
    form = {"key": key, "field": field, "value": value}
    assert referee.send_form("/referee/draft", **form).status_code == 204


def names(referee, prefix, path=CALENDAR):
    return re.findall(f'name="({prefix}[^"]*)"', referee.read(path))


def ticked(referee, path):
    return re.findall('name="([^"]*)" value="yes"[^>]* checked', referee.read(path))


def test_a_quiet_week_passes_in_one_tap(referee, campaign):
    assert "hx-redirect" not in referee.submit("/referee/pass", span=7).headers
    assert campaign.today() == "008-1105"


@pytest.mark.parametrize(
    "commands",
    [
        ["study pilot --who Hotjets", "advance 175"],
        ["edit Hotjets age=33 birthday=5"],
        ["award pilot --who Hotjets --wait"],
        ["edit Hotjets age=33 str=1 birthday=2", "advance 1 --dice 2,12,12"],
    ],
)
def test_a_week_with_a_throw_or_a_crisis_is_only_planned(referee, campaign, commands):
    for command in commands:
        campaign(command)
    before = campaign("export")
    assert referee.submit("/referee/pass", span=7).headers["hx-redirect"] == CALENDAR
    assert campaign("export") == before
    campaign.run("crisis --who Hotjets --survives")
    assert referee.values(CALENDAR, "days")[0] == "7"
    assert "The date does not change until you press" in referee.read(CALENDAR)


def test_an_advance_mentions_those_who_were_left_at_the_table(referee, campaign):
    assert "at the Table" not in referee.submit("/referee/advance", days="30").text
    campaign("group bring Nox")
    assert "1 NPC is still at the Table" in referee.submit("/referee/advance", days="30").text
    referee.submit("/referee/groups/clear")
    assert "at the Table" not in referee.submit("/referee/advance", days="30").text


def test_each_box_shows_its_rating_its_throw_and_its_cause(referee, campaign):
    for command in ("study pilot --who Hotjets", "voyage post pilot --who Hotjets", "voyage start"):
        campaign(command)
    type_in(referee, "days", "182")
    page = referee.read(CALENDAR)
    assert len(set(re.findall('aria-label="(Real dice[^"]*)"', page))) == 3
    # The target is 8, with -3 for aiming at level 3 and +2 for the training points.
    assert "Pilot-2.1.2 needs 9+" in page
    assert page.count("depends on the earlier roll") == 2
    type_in(referee, names(referee, "dice:")[0], "2")
    assert "Pilot-2.1.3 needs 8+" in referee.read(CALENDAR)


def test_a_declined_roll_spends_its_days_and_the_next_is_offered(referee, browse, campaign):
    campaign("study pilot --who Hotjets")
    type_in(referee, "days", "182")
    [tick] = names(referee, "decline:")
    type_in(referee, tick, "yes")
    assert ticked(referee, CALENDAR) == [tick]
    referee.submit("/referee/advance", days=182, **{tick: "yes"})
    dan = campaign.sheet("Hotjets")
    assert (dan["skills"]["Pilot"], dan["in_progress"][0]["days"]) == ("2.1.2", 0)
    assert "declines Dan Hotjets's improvement roll" in browse("Hotjets").read("/player/chronicle")
    type_in(referee, "days", "182")
    assert (len(names(referee, "decline:")), ticked(referee, CALENDAR)) == (1, [])


def test_choices_on_every_page_of_a_long_plan_count(referee, campaign):
    campaign("rules --study-days 1")
    campaign("study pilot --who Hotjets")
    type_in(referee, "days", "62")
    later = f"{CALENDAR}?throws_page=2"
    assert "throws_page=2" in referee.read(CALENDAR)
    assert not re.search(r"\b1 days", referee.read(CALENDAR))
    box, tick = names(referee, "dice:", later)[0], names(referee, "decline:", later)[1]
    type_in(referee, tick, "yes")
    type_in(referee, box, "13")
    first_page = dict.fromkeys(names(referee, "dice:"), "")
    first_page |= dict.fromkeys(names(referee, "decline:"), "yes")
    refusal = referee.send_form("/referee/advance", days=62, **first_page)
    assert "dice for Dan Hotjets's Pilot on 062-1105" in html.unescape(refusal.text)
    referee.send_form("/referee/draft", key="calendar", field=box, value="12", seen="13")
    referee.submit("/referee/advance", days=62, **first_page)
    assert campaign.sheet("Hotjets")["skills"]["Pilot"] == "2.2"
    assert campaign("export").count("declined") == 61


def test_what_is_typed_for_a_crisis_is_kept_until_it_is_settled(referee, campaign):
    campaign("edit Hotjets age=33 str=1 birthday=2")
    campaign("advance 1 --dice 2,12,12")
    dan, [box] = campaign.id("Hotjets"), names(referee, "dice:")
    type_in(referee, box, "9", f"crisis/{dan}")
    type_in(referee, "medic", "2", f"crisis/{dan}")
    assert referee.values(CALENDAR, '(?:medic|dice:[^"]*)') == ["2", "9"]
    referee.submit("/referee/crisis", who=dan, verdict="survives")
    campaign("undo")
    assert referee.values(CALENDAR, '(?:medic|dice:[^"]*)') == ["0", ""]


def test_what_is_unticked_at_an_adventures_end_stays_so_even_after_undo(referee, campaign):
    campaign("adventure start Heist")
    campaign("task 7 --who Hotjets --skill bribery --secret --dice 12")
    assert ticked(referee, "/referee/adventure") == ["point:1"]
    assert "Bribery-U.0.1</b> needs 8+" in referee.read("/referee/adventure")
    [key] = re.findall('data-draft="(adventure[^"]*)"', referee.read("/referee/adventure"))
    type_in(referee, "point:1", "", key)
    assert ticked(referee, "/referee/adventure") == []
    assert "Bribery-U</b> needs 9+" in referee.read("/referee/adventure")
    referee.submit("/referee/adventure/end")
    campaign("undo")
    assert ticked(referee, "/referee/adventure") == []
    campaign("adventure end --yes --keep-back 1")
    referee.submit("/referee/adventure/start", name="Escape")
    assert ticked(referee, "/referee/adventure") == ["point:1"]


def test_dice_typed_ahead_outlast_a_reload_and_a_crisis(table, campaign):
    campaign("study pilot --who Hotjets")
    campaign("edit Teller age=37 str=1 birthday=100")
    page = table.referee()
    page.goto(table.server.address + CALENDAR)
    page.get_by_label("Days, or a date").fill("182")
    pilot = page.get_by_label("Real dice for Dan Hotjets’s Pilot")
    pilot.fill("11")
    pilot.press("Enter")
    page.get_by_label("Real dice for Ann Teller’s aging, Str").fill("2")
    expect(page.locator("body")).to_have_attribute("data-drafts", "kept")
    page.reload()
    expect(pilot).to_have_value("11")
    assert campaign.today() == "001-1105"
    check_page(page)
    press(page, "Advance")
    expect(page.locator("#report")).to_contain_text("83 days short of 183-1105")
    expect(page.get_by_role("button", name="Survives")).to_be_in_viewport()
    press(page, "Survives")
    expect(page.get_by_label("Days, or a date")).to_have_value("183-1105")
    press(page, "+day")
    expect(page.locator("h1")).to_contain_text("101-1105")
    expect(pilot).to_have_value("11")
    press(page, "Advance")
    expect(page.locator("#report")).to_contain_text("Now Pilot-2, 2 skill points.")
    expect(page.get_by_label("Days, or a date")).to_have_value("")


def test_the_undo_button_leaves_out_names_that_would_not_fit(referee, campaign):
    for name in ("Hotjets", "Teller"):
        campaign(f"study pilot --who {name}")
        campaign(f"wound {name} str=1")
    campaign("advance 182")
    label = re.search("<b>Undo</b> <span>(.*?)</span>", referee.read(CALENDAR))[1]
    assert "182 days" in label and "2 improvement rolls" in label and "Hotjets" not in label
    assert "Dan Hotjets" in campaign("undo")
