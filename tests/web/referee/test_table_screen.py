"""What the Table keeps between visits, and where it puts things."""

import re

import pytest
from pages import SMALL_LAPTOP
from playwright.sync_api import expect
from table_panels import FightPanel, build_task


def table_link(referee):
    return re.search(r'href="([^"]*)"[^>]*>Table<', referee.read("/referee/money"))[1]


def test_the_menu_leads_back_to_a_fight_until_it_ends(referee):
    referee.submit("/referee/groups/bring", npcs="Nox")
    assert table_link(referee) == "/referee"
    FightPanel(referee).set(range="medium")
    assert table_link(referee) == FightPanel.ADDRESS
    referee.submit("/referee/scene")
    assert table_link(referee) == "/referee"


def test_a_new_scene_ends_a_fight_in_which_nobody_attacked(referee, campaign):
    fight = FightPanel(referee)
    fight.set(range="long")
    before = fight.rows()
    referee.submit("/referee/scene", fight_goes_on="yes")
    assert fight.rows() == before
    referee.submit("/referee/scene")
    assert not any("long" in row for row in fight.rows().values())
    campaign("undo")
    assert fight.rows() == before


def test_the_dice_panel_keeps_its_fields_and_empties_those_of_one_throw(referee):
    page = "/referee?panel=dice"
    typed = {
        "dice": {"note": "ambush", "expression": "3D+2", "secret": "yes"},
        "reaction": {"note": "barman", "population": "A"},
    }
    for key, fields in typed.items():
        for field, value in fields.items():
            referee.send_form("/referee/draft", key=key, field=field, value=value)
    assert referee.values(page, "note") == ["ambush", "barman"]
    for key, fields in typed.items():
        referee.submit(f"/referee/{key}", **fields)
    after = referee.read(page)
    assert 'value="ambush"' not in after and 'value="barman"' not in after
    assert referee.values(page, "expression") + referee.values(page, "population") == ["3D+2", "A"]
    assert 'name="secret" value="yes" checked' in after


def test_a_note_is_pinned_a_week_passes_and_a_phone_shows_the_task_first(table, campaign):
    page = table.open(table.server.link, SMALL_LAPTOP)
    page.get_by_label("Write in the chronicle").fill("The patron lies")
    page.get_by_role("button", name="Pin as a secret").click()
    expect(page.locator("#pinned")).to_contain_text("The patron lies")
    page.reload()
    day = int(page.locator(".today").inner_text()[:3])
    page.get_by_role("button", name="+week").click()
    expect(page.locator(".today")).to_contain_text(f"{day + 7:03}-")
    expect(page.locator("#builder")).to_be_visible()

    page.set_viewport_size({"width": 360, "height": 740})
    person = page.locator(".chooser").first
    expect(person).to_be_in_viewport(ratio=1)
    assert page.locator("#task-choices").bounding_box()["y"] < person.bounding_box()["y"]


def test_a_refusal_about_one_person_is_on_their_row(table, campaign):
    campaign("add -", "Name: Cy Orr\nSkills: Admin-1")
    page = table.open(table.server.link, SMALL_LAPTOP)
    page.get_by_label("Dex", exact=True).click()
    page.get_by_role("button", name="Roll for Cy Orr").click()
    row = page.locator(".people > li", has_text="Cy Orr")
    expect(row.get_by_role("alert")).to_contain_text("does not give Dex")


def test_a_fall_moves_no_row_and_the_target_key_passes_over_the_fallen(table, campaign):
    campaign("add - --npc", "Ed Pike 777777, wears Diplo Vest\n\nFlo Marr 777777")
    campaign(["group", "add", "Gang", "Ed Pike", "Flo Marr"])
    page = table.open(table.server.link, SMALL_LAPTOP)
    page.get_by_role("link", name="Fight").click()
    page.locator("#add > summary").click()
    page.get_by_role("button", name="Bring to the Table").click()
    dan, last = page.locator(".fighter").first, page.locator(".fighter").last
    expect(dan).to_contain_text("not a listed armour")
    place = last.bounding_box()
    campaign(["wound", "Ed Pike", "End=7"])
    expect(dan).to_contain_text("Ed Pike (down)")
    assert last.bounding_box() == place
    page.keyboard.press("ArrowDown")
    for _ in range(2):
        page.keyboard.press("t")
        expect(dan).to_contain_text("at Flo Marr")


def test_a_refusal_about_a_field_is_beside_the_button_and_moves_nothing(table):
    page = table.open(table.server.link, SMALL_LAPTOP)
    dice, buttons = page.locator('#builder [name="dice"]'), page.locator("#odds .acts button")
    dice.fill("99")
    places = [button.bounding_box() for button in buttons.all()]
    buttons.first.click()
    refusal = page.locator("#odds > li").first.get_by_role("alert")
    expect(refusal).to_be_in_viewport(ratio=1)
    expect(dice).to_have_attribute("aria-invalid", "true")
    assert [button.bounding_box() for button in buttons.all()] == places
    box = refusal.bounding_box()
    assert 0 < places[0]["x"] - (box["x"] + box["width"]) < 20
    page.get_by_label("Dex", exact=True).click()
    expect(refusal).to_have_count(0)


@pytest.mark.parametrize(
    "leaving", ["/referee/scene", "/referee/adventure/end", "/referee/pass", "/referee/advance"]
)
def test_the_dms_note_and_momentous_mark_of_a_roll_end_with_its_scene(referee, leaving):
    fields = {"skill": "Pilot", "dm": "-2 darkness", "note": "the airlock", "momentous": "yes"}

    def kept():
        page = referee.read("/referee")
        ticked = re.findall(r'name="(skill|momentous)" value="[^"]+" checked', page)
        return {*ticked, *(box for box in ("dm", "note") if f'value="{fields[box]}"' in page)}

    referee.submit("/referee/adventure/start")
    build_task(referee, **fields)
    referee.submit("/referee/scene")
    assert kept() == set(fields), "A task that is ready but not rolled belongs to the new scene."
    referee.submit("/referee/task", difficulty="7", roll="party", **fields)
    assert kept() == set(fields)
    referee.submit(leaving, span="1", days="1")
    assert kept() == {"skill"}


def test_the_table_offers_an_adventure_and_its_menus_take_typing_at_once(table, campaign):
    campaign("adventure end")
    page = table.open(table.server.link, SMALL_LAPTOP)
    expect(page.locator("#uncounted")).to_be_visible()
    for menu, name in (("Start an adventure", "Dark Stars"), ("New scene", "The docks")):
        page.locator("summary", has_text=menu).click()
        expect(page.locator(".popover[open] input:focus")).to_have_count(1)
        page.keyboard.type(name)
        expect(page.locator("body.tapped")).to_have_count(0)
        page.keyboard.press("Enter")
        expect(page.locator("#scene-name")).to_contain_text(name)
    expect(page.locator("#uncounted")).to_have_count(0)


def test_the_fights_toolbar_is_one_line_on_a_narrow_laptop(table):
    page = table.open(table.server.link, {"width": 1200, "height": 650})
    page.get_by_role("link", name="Fight").click()
    first = page.get_by_role("button", name="Next round").bounding_box()
    assert page.locator("#add > summary").bounding_box()["y"] < first["y"] + first["height"]
