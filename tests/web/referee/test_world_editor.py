"""The world editor's page."""

import re
import tomllib
from urllib.parse import urlencode

import pytest
from chromium import press
from editing import Editor, cell, unfold, write
from pages import check_page
from plain_text import text_of_pdf
from playwright.sync_api import expect
from serving import Server

from muster.app.game import Game
from muster.worlds.loading import world_text

FELL = 'format = 2\nname = "Fell"  # Mine.\n'
DUTIES = "".join(f'[[careers.army.assignments]]\nname = "{name}"\n' for name in ("Ash", "Elm"))
SURVIVAL, ENLISTMENT = "Throws, Target, Survival", "Throws, Target, Enlistment"


@pytest.fixture
def editor(referee, campaign):
    campaign("world add -", FELL)
    return Editor(referee, "Fell")


def army(campaign, world="Fell"):
    return tomllib.loads(campaign(f"world show {world}")).get("careers", {}).get("army", {})


def died(page):
    expect(page.locator("#charts")).to_contain_text("from 4,000 careers")
    return float(re.search(r"Died\s*([\d.]+)", page.locator(".summary").text_content())[1])


def test_every_edit_outlasts_every_interruption(table, campaign):
    campaign("world add -", FELL + DUTIES)
    page, edits = table.referee(), {}
    page.goto(f"{table.server.address}/referee/world?name=Fell")
    address, context, before = page.url, page.context, died(page)

    def edit(tab, label, text):
        """Typed key by key, and not left, so that only the typing can have sent it."""
        cell(tab, label).select_text()
        tab.keyboard.type(text)
        edits[label] = text

    def all_are_in(tab):
        expect(tab.locator("#status .kept")).to_be_visible()
        expect(tab.locator("#status .kept")).to_contain_text(f"{len(edits)} unsaved edit")
        for label, text in edits.items():
            expect(cell(tab, label)).to_have_value(text)

    edit(page, SURVIVAL, "9")
    all_are_in(page)
    expect(page.locator(".summary tr", has_text="Died")).not_to_contain_text(f"Died{before} ")
    assert died(page) > 3 * before
    expect(page.locator("#sample")).to_contain_text("Term 1")
    assert "against" not in page.locator("#sample").inner_text()
    edit(page, "Name", "Fell Wardens")
    page.reload()
    all_are_in(page)

    edit(page, ENLISTMENT, "3")
    page.goto(f"{table.server.address}/referee/worlds")
    page.go_back()
    all_are_in(page)

    edit(page, "Service skills, Infantry, 2", "Survival")
    page.close(run_before_unload=True)
    page = context.new_page()
    page.goto(address)
    all_are_in(page)

    page.route("**/world/type", lambda route: route.abort())
    edit(page, "Throws, Target, Promotion", "4")
    expect(page.locator("#status .failed")).to_be_visible()
    press(page, "Save")
    expect(page.locator("#world-bar .error")).to_contain_text("nothing was done")
    page.unroute("**/world/type")
    all_are_in(page)

    assert "Traceback" not in table.server.stop()
    edit(page, "Throws, Target, Commission", "8")
    table.server = Server(campaign.path, table.server.port)
    all_are_in(page)

    other = context.new_page()
    other.goto(table.server.link)
    other.goto(address)
    edit(other, "Description", "They keep the passes.")
    all_are_in(page)
    # This tab's change is held up until the other has changed the same cell.
    page.route("**/world/type", lambda route: route.abort())
    write(page, SURVIVAL, "7")
    write(other, SURVIVAL, "8")
    expect(other.locator("#edits")).to_contain_text("5+ → 8+")
    page.unroute("**/world/type")
    expect(page.locator("#layout .error")).to_contain_text("“8”. You have “7”")
    press(page, "Keep mine")
    edits[SURVIVAL] = "7"
    all_are_in(other)

    other.get_by_role("link", name="The world", exact=True).click()
    other.get_by_label("New name").fill("Alp")
    press(other, "Rename")
    edits["Name"] = "Alp Wardens"
    all_are_in(page)
    press(other, "Remove this world")
    expect(page.locator("main")).to_contain_text("with your unsaved edits")
    other.close()
    press(page, "Undo")
    all_are_in(page)
    assert army(campaign, "Alp").keys() == {"assignments"}

    unfold(page, "Assignments")
    page.evaluate("scrollTo(0, 0)")  # Axe counts a cell that is under the bar as too small.
    check_page(page)
    edit(page, "Elm, Weight", "5")
    press(page, "Save")
    expect(page.locator("#status .kept")).to_have_text("Everything is saved.")
    saved = army(campaign, "Alp")
    throws = [saved[name] for name in ("enlistment", "survival", "commission", "promotion")]
    assert throws == [3, 7, 8, 4]
    assert (saved["name"], saved["description"]) == ("Alp Wardens", "They keep the passes.")
    assert saved["branches"]["Infantry"]["service"]["rows"].split(", ")[1] == "Survival"
    assert saved["assignments"][1] == {"name": "Elm", "weight": 5}
    assert "# Mine." in campaign("world show Alp")

    page.goto(f"{table.server.address}/referee/characters")
    page.locator("#roll [name=world]").first.select_option("Alp", force=True)
    expect(page.locator('#services [value="Alp Wardens"]')).to_have_count(1)


def test_players_get_only_what_was_saved_and_edits_can_be_listed_and_discarded(editor, browse):
    sam = browse("--invite Sam --world Fell")
    editor.type("Name", "Wardens")
    page = editor.type(SURVIVAL, "9")
    assert "2 unsaved edits." in page and "<del>5+</del> → <b>9+</b>" in page
    assert "unsaved edits" in editor.referee.read("/referee/worlds")
    assert "Wardens" not in sam.read("/player")
    editor.post("discard")
    assert "Everything is saved." in editor.read()
    editor.type("Name", "Wardens")
    editor.save()
    assert "Wardens" in sam.read("/player")


def test_emptying_a_target_on_the_way_to_another_keeps_its_dms(editor):
    for typed in ("", "1", "10"):
        editor.type(SURVIVAL, typed)
    assert editor.control("Throws, DMs, Survival")[1] == "+2 if Edu 6+"
    editor.press(f"Change back {SURVIVAL}")
    assert "Everything is saved." in editor.read()


def test_a_change_made_elsewhere_is_merged_and_a_clash_is_told_before_saving(editor, campaign):
    editor.type(SURVIVAL, "9")
    campaign("world add -", f"{FELL}careers.army.enlistment = 3")
    assert "1 unsaved edit." in editor.read()
    campaign("world add -", f"{FELL}careers.army = {{ enlistment = 3, survival = 6 }}")
    assert "Nothing was saved yet" in editor.save().text
    assert "in some of the same places" in editor.page and "<del>6+</del>" in editor.page
    editor.save()
    assert army(campaign) == {"enlistment": 3, "survival": 9}


def test_an_edit_follows_its_assignment_when_another_tab_removes_a_row(editor, campaign):
    campaign("world add -", FELL + DUTIES)
    one, other = Editor(editor.referee, "Fell"), Editor(editor.referee, "Fell")
    gone = other.control("Ash, Weight")
    one.press("Remove Ash")
    assert "2 unsaved edits." in other.type("Elm, Weight", "4")
    assert "no longer there" in other.send(gone[0], "9", gone[1]).text
    other.save()
    assert army(campaign)["assignments"] == [{"name": "Elm", "weight": 4}]


def test_closing_a_standard_career_is_one_action_and_opening_it_restores_it(editor, campaign):
    assert "Other now takes this career" in editor.post("edit", do="close").text
    assert '<span class="tag">closed</span>' in editor.page
    assert 'value="Army"' not in editor.read(career="")
    editor.save()
    assert "Army is closed on Fell" in campaign.error("roll --world Fell --service army")
    offered = editor.referee.read("/referee/worlds/services?world=Fell")
    assert "Army" not in offered and "Navy" in offered
    assert "Forlorn Hope" in editor.referee.read("/referee/worlds/services?world=Harrow")
    editor.post("edit", do="open")
    editor.save()
    assert tomllib.loads(campaign("world show Fell")) == tomllib.loads(FELL)


def test_a_career_keeps_its_place_in_the_draft_as_it_is_renamed(editor, campaign):
    wardens = 'draft = "Navy, Navy, Navy, Navy, Navy, Wardens"\ncareers.wardens.like = "army"'
    campaign("world add -", FELL + wardens)
    editor = Editor(editor.referee, "Fell", "wardens")
    for typed in ("", "G", "Guard"):
        editor.type("Name", typed)
    assert editor.save().status_code == 200
    assert "Guard" in tomllib.loads(campaign("world show Fell"))["draft"]


def test_opening_the_tables_is_explained_first_in_the_text_too(editor, campaign):
    assert "will see every die, target and DM" in editor.read(career="")
    editor.type_text(f"{FELL}secret = false")
    assert "Nothing was saved yet" in editor.post("save").text
    assert "will see its dice, targets, odds" in editor.page
    editor.post("discard")
    editor.type(SURVIVAL, "9")
    assert "It does not save your unsaved edits" in editor.read(career="")
    editor.referee.submit("/referee/world/secrecy", name="Fell", secret="no")
    assert campaign("world show Fell").endswith("secret = false\n")
    assert "1 unsaved edit." in editor.read()
    assert "making the tables of Fell public" in editor.page
    chronicle = campaign("log")
    assert "The tables of Fell are now public." in chronicle
    assert chronicle.count("The world Fell is saved") == 1  # That was when it was added.
    editor.save()
    assert tomllib.loads(campaign("world show Fell"))["secret"] is False


def test_a_save_that_opens_the_tables_says_both_and_is_undone_as_one(editor, campaign):
    editor.type_text(f"{FELL}secret = false")
    editor.save()
    chronicle = campaign("log")
    assert chronicle.count("The world Fell is saved") == 2
    assert "The tables of Fell are now public." in chronicle
    campaign("undo")
    assert "secret" not in campaign("world show Fell")


def test_an_edit_to_tables_that_would_go_unused_is_told_before_saving(editor):
    editor.type(SURVIVAL, "9")
    yearly = Editor(editor.referee, "Fell", way="year")
    assert "has changed only those tables" in yearly.page
    assert "year-by-year tables for it would not be used" in yearly.type("Raid, Survival", "9")


def test_a_new_assignment_may_displace_another_and_be_saved(editor, campaign):
    campaign("rules --tables yearly")
    editor, row = Editor(editor.referee, "Fell", way="year"), "Infantry, 7"
    for name in ("Fire watch", "Picnic"):
        editor.post("edit", add="assignment", value=name)
        editor.type(f"Unit assignment, on two dice, {row}", name)
    assert "without a row in a unit table. It can be saved as it is" in editor.page
    assert editor.save().status_code == 200
    assert army(campaign)["yearly"]["branches"]["Infantry"]["unit"] == {"7": "Picnic"}


@pytest.mark.parametrize(
    "text", [world_text("urban"), f"\n{FELL}".replace("\n", "\r\n"), f"{FELL}# \u202e <b>&amp;"]
)
def test_opening_and_saving_a_world_changes_no_byte(referee, campaign, text):
    campaign("world add -", text)
    before = Game(campaign.path).read().worlds
    assert "no unsaved edits" in Editor(referee, list(before)[-1]).save().text
    assert Game(campaign.path).read().worlds == before


@pytest.mark.parametrize("way", ["term", "year"])
def test_every_career_can_be_laid_out_whatever_is_wrong_with_the_text(editor, way):
    wrong = ("5", "{ a = 1 }", "false", "[{ a = [] }]")
    keys = "tables branches yearly yearly.unit ranks assignments yearly.assignments.Raid"
    keys += " tables.personal yearly.tables.NCO name"
    keys = [*(f"careers.army.{key}" for key in keys.split()), "careers.army", "careers"]
    seen, editor.where["way"] = FELL, way
    for key in (*keys, "tables", "schools"):
        for value in wrong:
            text = f"{FELL}{key} = {value}"
            assert editor.send("text", text, seen).status_code == 204
            seen = text
            editor.read()


@pytest.mark.parametrize(
    ("career", "label", "typed", "message"),
    [
        ("army", "Other tables, Personal development, 1", "Pliot", "Did you mean Pilot?"),
        ("army", "Other tables, Personal development, 2", "", "This list has a gap."),
        ("army", SURVIVAL, "soon", "like 7."),
        ("scouts", "Throws, Target, Commission", "8", "Give the officers their titles"),
    ],
)
def test_a_mistake_is_at_its_cell_in_the_editors_words(editor, career, label, typed, message):
    editor = Editor(editor.referee, "Fell", career)
    label = re.search(
        f'aria-label="({label.replace("Personal development", "[^,]+")})"', editor.page
    )
    [said] = re.findall(r'<p class="mistake">(.*)</p>', editor.type(label[1], typed))
    assert message in said and not re.search(r"[=\[]|comma|file", said)
    assert "Correct the errors first" in editor.save().text


def test_new_parts_are_marked_on_the_page_and_on_paper(editor, campaign):
    editor.post("edit", add="career", value="Wardens", like="army")
    editor = Editor(editor.referee, "Fell", "Wardens")
    for what, name in (("assignment", "Watch"), ("decoration", "Star")):
        editor.post("edit", add=what, value=name)
    editor.type("Star, Margin", "2")
    changed = re.findall(r'(?s)<td class="[^"]* changed.*?aria-label="([^"]*)"', editor.page)
    assert changed == ["Name", "Watch, Name", "Star, Margin"]
    editor.save()
    printed = campaign("world tables Fell --service wardens")
    assert all(each in printed for each in ("Wardens*", "Watch*", "2*"))


def test_a_careers_tables_are_printed_in_full(referee, campaign):
    campaign("world add rugged")
    where = Editor(referee, "Torvane", way="year").where
    printed = referee.get(f"/referee/world/print?{urlencode(where)}")
    pdf = text_of_pdf(printed.content)
    terminal = campaign("world tables rugged --service army --tables yearly")
    for text in (pdf, terminal):
        assert all(each in text for each in ("Poacher hunt*", "Winter School", "Military Attache"))
    belters = campaign("world tables --service belter")
    assert re.search(r"Survival +9\+ +\+1 per [Tt]erm", belters)
    assert "*" not in belters
    assert "Infantry" not in campaign("world tables --service army --tables book1")


def test_an_open_editor_says_when_its_world_is_removed(table, campaign):
    campaign("world add rugged")
    page = table.referee()
    page.goto(f"{table.server.address}/referee/world?name=Torvane")
    expect(page.locator("[form=act][name=remove]").first).to_be_attached()
    campaign("world remove Torvane")
    expect(page.locator("main")).to_contain_text("This world has been removed")
    expect(page.locator("#layout")).to_have_count(0)


def test_the_draft_offers_a_renamed_career_once_under_its_new_name(referee, campaign):
    campaign("world add -", FELL + '[careers.navy]\nname = "Lifeboats"\n')
    page = Editor(referee, "Fell", career="").read()
    first = re.search(r'<select [^>]*aria-label="The draft.*?</select>', page)[0]
    offered = re.findall(r">([^<]+)</option>", first)
    assert offered == ["Lifeboats", "Marines", "Army", "Scouts", "Merchants", "Other"]
    assert "selected>Lifeboats<" in first
