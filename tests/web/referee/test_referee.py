import io
import re
from pathlib import Path

import pasting
from editing import Editor
from pypdf import PdfReader
from table_panels import build_task


def save_world(referee, text, name):
    editor = Editor(referee, name)
    editor.type_text(text)
    return editor.save()


def test_the_whole_party_can_roll_or_be_asked_in_one_command(referee, campaign):
    referee.submit("/referee/task", difficulty=7, roll="party", dice="3+4, 6")
    assert [each["success"] for each in campaign.json("log --last 2")] == [True, False]
    referee.submit("/referee/task", difficulty=7, ask="party", note="listening")
    assert "<b>Undo</b> <span>2 requested rolls (Dan Hotjets and Ann Teller)<" in referee.read(
        "/referee"
    )
    ask = referee.values("/referee", "withdraw")[0]
    referee.submit("/referee/asks", roll=ask, who=campaign.id("Hotjets"), dice="5")
    assert campaign.json("log --last 1")[0]["roll"] == 5


def test_the_builder_shows_everyones_chance(referee):
    odds = build_task(referee, skill="Computer", second="Electronics", characteristic="Int")
    # Elliott's Teller throws 2D+6 for 14+, which is 15 in 36. Dan, at -2 +1, cannot make it.
    assert re.findall(r"<b>(\d+%)</b>", odds) == ["0%", "42%"]
    assert ">best<" in odds.partition("Open Ann Teller")[2]


def test_a_game_year_can_be_run_without_the_terminal(referee, campaign):
    dan, teller = campaign.id("Hotjets"), campaign.id("Teller")
    referee.submit("/referee/adventure/start", name="The Courier")
    referee.submit("/referee/task", difficulty=9, skill="Pilot", roll=dan, dice="12", momentous="y")
    referee.submit(
        "/referee/adventure/end", who=[dan, teller], dice="8", **{f"roll:{dan}:Pilot": "yes"}
    )
    assert campaign.sheet("Hotjets")["skills"]["Pilot"] == "2.2"

    referee.submit("/referee/voyage/post", who=dan, post=["Pilot=Pilot", ""])
    referee.submit("/referee/voyage/start", name="to Regina")
    referee.submit(
        "/referee/college/define", name="Port", tuition="Cr8,000", days=91, subjects="medical"
    )
    referee.submit("/referee/college/enrol", who=teller, college="Port", skill="Medical")
    referee.submit("/referee/advance", days="91", dice="11, 9")
    referee.submit("/referee/voyage/end")
    referee.submit("/referee/study", who=teller, skill="Computer")
    referee.submit("/referee/advance", days="001-1106", dice="4")
    referee.submit(f"/referee/character/{teller}/pay", amount="2,000", out="yes")
    referee.submit(f"/referee/character/{teller}/award", skill="Computer", points="yes", training=2)

    assert campaign.sheet("Hotjets")["skills"]["Pilot"] == "3"
    sheet = campaign.sheet("Teller")
    assert sheet["skills"] == {"Computer": "2.0.3", "Electronics": "1", "Medical": "1"}
    assert (sheet["cash"], sheet["age"]) == (40_000, 35)


def test_an_asked_roll_is_made_once(referee, browse, campaign):
    dan = browse("Hotjets")
    referee.submit("/referee/task", difficulty=9, skill="Pilot", ask=campaign.id("Hotjets"))
    [ask] = dan.values("/player", "ask")
    dan.submit("/player/roll", ask=ask, dice="12")
    assert dan.send_form("/player/roll", ask=ask).status_code == 422
    [task] = [each for each in campaign.json("log") if each["event"] == "task"]
    assert len(task["dice"]) == 2, "A player's phone cannot supply its own dice."


def test_undo_pressed_twice_undoes_once(referee, campaign):
    campaign("pay 1 --who Hotjets")
    campaign("pay 2 --who Hotjets")
    [entry] = referee.values("/referee", "entry")
    assert "Cr2" in referee.submit("/referee/undo", entry=entry).text
    assert referee.send_form("/referee/undo", entry=entry).status_code == 422
    assert campaign.sheet("Hotjets")["cash"] == 20_001


def test_a_correction_does_not_write_over_what_happened_meanwhile(referee, campaign):
    stale = {"Pilot": "2.1.2", "was:Pilot": "2.1.2", "age": "31", "was:age": "30"}
    campaign("award pilot --who Hotjets --training 1")
    referee.submit(f"/referee/character/{campaign.id('Hotjets')}/edit", **stale)
    sheet = campaign.sheet("Hotjets")
    assert (sheet["age"], sheet["skills"]["Pilot"]) == (31, "2.1.3")


def test_an_aging_crisis_is_settled_on_the_calendar(referee, campaign):
    campaign("edit Hotjets age=33 str=1")
    referee.submit("/referee/advance", days="400", dice="2 12 12")
    assert "Aging crisis: Str at 0" in referee.read("/referee/calendar")
    assert "Dan Hotjets. Aging crisis: Str at 0" in referee.read("/referee")
    referee.submit("/referee/crisis", who=campaign.id("Hotjets"), medic="2", dice="6")
    assert campaign.sheet("Hotjets")["upp"] == "197777"


def test_a_preview_adds_nothing_and_a_file_from_a_spreadsheet_can_be_added(referee, campaign):
    assert "Did you mean Pilot" in pasting.paste(referee, "Al 777777 Pilto-1")
    pasting.paste(referee, "")
    roster = "Name;UPP;Skills\r\nZoë;777777;Gun Combat-1\r\n".encode("cp1252")
    pasting.open_file(referee, "roster.csv", roster)
    pasting.add(referee)
    assert [each["name"] for each in campaign.json("show")][3:] == ["Zoë"]
    referee.submit(
        f"/referee/character/{campaign.id('Zoë')}/choose", cascade="Gun Combat", skill="SMG"
    )
    assert campaign.sheet("Zoë")["skills"] == {"SMG": "1"}


def test_npcs_and_crews_are_rolled_to_order(referee, campaign):
    referee.submit(
        "/referee/characters/roll",
        world="Harrow",
        service="army",
        want="Survival-1",
        count=2,
        npc="y",
    )
    referee.submit("/referee/characters/crew", crew="free trader")
    rolled = campaign.json("show")[3:]
    assert [(each["npc"], each["service"]) for each in rolled] == [(True, "Army")] * 2 + [
        (False, "Merchants")
    ] * 4
    assert all(each["skills"]["Survival"][0] != "0" for each in rolled[:2])


def test_a_world_is_drafted_checked_saved_and_charted(referee, campaign):
    address = referee.submit("/referee/worlds/draft", name="A/B & C", uwp="C867741-8").headers[
        "hx-redirect"
    ]
    assert "C867741-8" in referee.read(address)
    assert (
        "is already the same"
        in referee.send_form("/referee/worlds/draft", name="A/B & C", uwp="C867741-8").text
    )

    text = Path("harrow.toml").read_text(encoding="utf-8")
    broken = text.replace("weight", "wieght")
    assert "Did you mean weight" in Editor(referee, "Harrow").type_text(broken)
    assert "Correct the errors first" in save_world(referee, broken, "Harrow").text
    save_world(referee, text.replace("Cold", "Warm"), "Harrow")
    assert "Warm forest" in campaign("world describe Harrow")
    charts = Editor(referee, "Harrow").post("compare", service="Marines", terms=1, count=200)
    assert "Forlorn Hope: 100.0" in charts.text
    assert "Standard Marines" in charts.text


def test_a_world_is_one_world_however_its_name_is_spelt(referee, campaign):
    refused = referee.send_form("/referee/worlds/draft", name="HARROW", uwp="C867741-8")
    assert "already has" in refused.text

    text = Path("harrow.toml").read_text(encoding="utf-8").replace('"Harrow"', '"HARROW"')
    campaign("world add -", text.replace("Cold", "Warm"))
    assert "Warm forest" in campaign("world describe HARROW")
    assert "Cold forest" not in referee.read("/referee/worlds")

    save_world(referee, text.replace("Cold", "Wet"), "HARROW")
    for name in ("Harrow", "HARROW"):
        assert "Wet forest" in Editor(referee, name, career="").read()
        assert "Wet forest" in campaign(f"world describe {name}")


def test_a_world_comes_from_a_sector_file_or_the_shipped_ones_but_never_from_a_path(referee):
    sector = ("s.sec", b"Lorn          0412 B564500-B  N Ag Ni   503 Im\n")
    referee.submit("/referee/sectors/add", files={"sector": sector})
    referee.submit("/referee/worlds/draft", name="lorn")
    referee.submit("/referee/worlds/add", shipped="rugged")
    Path("other.toml").write_text('format = 1\nname = "Private"', encoding="utf-8")
    assert referee.send_form("/referee/worlds/add", shipped="other.toml").status_code == 422
    worlds = referee.read("/referee/worlds")
    assert "B564500-B" in worlds
    assert "Torvane" in worlds


def test_a_skills_rarity_is_set_on_the_rules_page(referee, campaign):
    referee.submit("/referee/rules/skill", skill="computer", rarity="default")
    assert campaign.json("odds 7 --who Hotjets --skill computer")[0]["dm"] == 0


def test_a_long_chronicle_is_paged_and_filtered(referee, browse, campaign):
    def payments(browser, path):
        # Above the referee's filter, the Undo button repeats the latest line.
        return re.findall(r"<(\d+)>", browser.read(path).rpartition("Filter")[2])

    teller = campaign.id("Teller")
    for number in range(1, 102):
        referee.submit(f"/referee/character/{teller}/pay", amount=1, reason=f"<{number}>")
    for browser, path in (
        (referee, "/referee/chronicle"),
        (browse("Hotjets"), "/player/chronicle"),
    ):
        assert payments(browser, path) == [str(n) for n in range(101, 1, -1)]
        assert payments(browser, f"{path}?page=2") == ["1"]
    assert not payments(referee, f"/referee/chronicle?who={campaign.id('Hotjets')}")


def test_paper_comes_in_both_sizes_and_says_what_it_cannot_draw(referee, campaign):
    for paper, width in (("a4", 595), ("letter", 612)):
        for path in ("card?", "characters?format=roster&", "handout?name=Harrow&"):
            pdf = PdfReader(io.BytesIO(referee.get(f"/referee/paper/{path}paper={paper}").content))
            assert [round(page.mediabox.width) for page in pdf.pages] == [width]
    campaign("rename Hotjets 山田")
    assert "cannot draw" in referee.read("/referee/paper/characters")
    assert referee.get("/referee/paper/characters?anyway=yes").content.startswith(b"%PDF")


def test_the_downloaded_log_is_the_export(referee, campaign):
    assert referee.get("/referee/paper/export").text.split() == campaign("export").split()


def test_every_page_of_an_empty_campaign_says_what_to_do(muster, campaign, referee):
    for _ in range(3):
        campaign("undo")
    for page in ("", "/characters", "/calendar", "/worlds", "/players"):
        assert 'class="empty"' in referee.read(f"/referee{page}")


def test_pasted_secrets_are_previewed_and_never_reach_the_player(referee, browse):
    text = "Jo Kay 777777\nNotes: limps\nGM notes: a Zhodani spy"
    assert "Zhodani spy</p>" in pasting.paste(referee, text)
    pasting.add(referee)
    jo = browse("Jo Kay")
    seen = jo.read("/player") + jo.read("/player/chronicle")
    assert "limps" in seen and "Zhodani" not in seen
