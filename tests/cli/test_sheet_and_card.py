import json
from pathlib import Path

import pytest
from plain_text import text_of_pdf
from pypdf import PdfReader

PARTY = "Zoë Orr 7E7777 Age 34 Cr10,000 Pilot-2.1.3, Navigation-U.0.1\nБорис 787A62 Rifle-1\n"
FORMATS = ["pdf", "roster", "text", "markdown", "csv", "twodsix"]


@pytest.fixture
def party(muster):
    Path("party.txt").write_text(PARTY, encoding="utf-8")
    return muster.json("read party.txt")


@pytest.fixture
def campaign(muster, party):
    def in_campaign(command, input=None):
        return muster(f"-c c.muster {command}", input)

    in_campaign("new")
    in_campaign("add party.txt")
    in_campaign("add - --npc", "Lurker 777777 Forgery-3")
    return in_campaign


def text_in(file):
    content = Path(file).read_bytes()
    if content.startswith(b"%PDF"):
        return text_of_pdf(content)
    return content.decode()


@pytest.mark.parametrize("file", ["out.txt", "out.md", "OUT.CSV"])
def test_exports_read_back_with_or_without_a_campaign(muster, party, campaign, file):
    muster(f"sheet party.txt -o {file}")
    assert muster.json(f"read {file}") == party
    campaign(f"sheet -o {file} --force")
    assert muster.json(f"read {file}") == party


def test_the_ending_chooses_the_format(muster, party):
    for file, start in {
        "a.pdf": "%PDF",
        "a.md": "## Zoë",
        "a.csv": "\ufeffName",
        "a": "Zoë",
    }.items():
        muster(f"sheet party.txt -o {file}")
        assert Path(file).read_bytes().startswith(start.encode())
    muster("sheet - -o a.json", "Ann 777777 Pilot-2")
    assert json.loads(text_in("a.json"))["type"] == "traveller"


def test_a_dash_means_standard_output_and_is_never_a_files_name(muster, campaign):
    assert "Zoë Orr" in muster("sheet party.txt -o -")
    assert campaign("export -o -") == campaign("export")
    assert "A backup must be a file" in muster.error("-c c.muster backup -o -")
    assert not Path("-").exists()


def test_a_sheet_has_a_page_each_and_a_roster_shares_one(muster, party):
    muster("sheet party.txt -o sheets.pdf")
    muster("sheet party.txt --format roster -o roster.pdf")
    assert [len(PdfReader(file).pages) for file in ("sheets.pdf", "roster.pdf")] == [2, 1]
    assert "Борис" in text_in("sheets.pdf")


@pytest.mark.parametrize("command", ["sheet party.txt", "card", "handout rugged"])
def test_paper_sizes(muster, party, monkeypatch, command):
    muster(f"{command} -o a4.pdf")
    monkeypatch.setenv("MUSTER_PAPER", "Letter")
    muster(f"{command} -o letter.pdf")
    widths = [PdfReader(file).pages[0].mediabox.width for file in ("a4.pdf", "letter.pdf")]
    assert [round(width) for width in widths] == [595, 612]


def test_nothing_is_overwritten_unasked(muster):
    Path("mine.pdf").write_text("precious")
    assert "--force" in muster.error("card -o mine.pdf")
    assert Path("mine.pdf").read_text() == "precious"
    muster("card -o mine.pdf --force")
    assert Path("mine.pdf").read_bytes().startswith(b"%PDF")


def test_not_even_force_replaces_a_campaign(muster, campaign):
    before = Path("c.muster").read_bytes()
    assert "is a campaign" in muster.error("-c c.muster sheet --format text -o c.muster --force")
    assert Path("c.muster").read_bytes() == before


def test_letters_that_the_font_lacks_are_named(muster, party):
    assert "replacement mark is printed for each of these: 李明" in (
        muster.run("sheet - -o li.pdf", "李明 777777 Pilot-1").stderr
    )
    assert muster.run("sheet party.txt -o party.pdf").stderr == "Wrote party.pdf.\n"


def test_npcs_are_written_only_when_asked_for(campaign):
    assert "Lurker" not in campaign("sheet")
    assert campaign("sheet --npcs") == campaign("sheet lurk")
    assert "Forgery-3" in campaign("sheet --npcs")


@pytest.mark.parametrize("format", FORMATS)
def test_only_the_referees_copy_holds_the_referees_notes(campaign, format):
    campaign("edit Orr 'referee_notes=Zhodani agent'")
    campaign("task 8 --who Orr --skill pilot --secret --dice 12 --note Ambush")
    campaign(f"sheet Orr --format {format} -o player")
    campaign(f"sheet Orr --format {format} -o referee --referee")
    assert "Zhodani agent" in text_in("referee")
    assert "Orr" in text_in("player")
    assert [word for word in ("Zhodani", "Ambush", "2.1.4") if word in text_in("player")] == []


def test_only_the_referees_copy_names_a_secret_worlds_schools(campaign):
    # In the first term: no commission, two skills, no re-enlistment, then the second school.
    Path("w.toml").write_text(
        'format = 2\nname = "Harrow"\nschools."Winter School".skills = "Survival"\n'
        f'careers.army.tables.special = "{", ".join(["Winter School"] * 6)}"'
    )
    dice = "7,7,7,7,7,7,12,12,2,1,2,2,6,2"
    campaign(f"roll --world w.toml --service army --dice {dice} --name Ranger --add --seed 1")
    campaign("sheet Ranger -o player.pdf")
    campaign("sheet Ranger -o referee.pdf --referee")
    assert "Winter School" in text_in("referee.pdf")
    assert "Winter School" not in text_in("player.pdf")


def test_a_handout_describes_a_campaigns_own_copy_of_a_world_without_its_secrets(campaign):
    Path("w.toml").write_text(
        'format = 1\nname = "Harrow"\ndescription = "Cold forest."\n'
        '[[careers.army.assignments]]\nname = "Ambush"\nweight = 937'
    )
    campaign("roll --world w.toml --add")
    Path("w.toml").unlink()
    campaign("handout Harrow -o harrow.pdf")
    assert "Cold forest." in text_in("harrow.pdf")
    assert [word for word in ("Ambush", "937") if word in text_in("harrow.pdf")] == []


def test_the_card_takes_nothing_from_a_campaign_but_the_referees_rarities(muster, campaign):
    Path("w.toml").write_text(
        'format = 1\nname = "Harrow"\nskills.Skiing = "common"\n'
        'careers.army.default_skills = "Skiing"'
    )
    campaign("roll --world w.toml --add")
    campaign("rules --skills levels")
    campaign("card -o campaign.pdf")
    muster("card -o plain.pdf")
    assert len(PdfReader("plain.pdf").pages) == 1
    assert text_in("campaign.pdf") == text_in("plain.pdf")
    campaign("skills Cookery --rarity common")
    campaign("card -o campaign.pdf --force")
    assert "Cookery" in text_in("campaign.pdf")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("sheet -o out.txt", "Give a file of characters"),
        ("sheet absent.txt -o out.txt", "Cannot read absent.txt"),
        ("sheet party.txt -o out.docx", "writes no .docx"),
        ("sheet party.txt -o out.json", "one actor"),
        ("sheet party.txt -o out/party.pdf", "party.pdf"),
        ("sheet --npcs -o out.txt", "needs a campaign"),
        ("-c c.muster sheet Nobody -o out.txt", "Nobody in this campaign"),
        ("-c c.muster sheet Orr --npcs -o out.txt", "all the NPCs"),
    ],
)
def test_a_refusal_leaves_no_file(muster, campaign, command, cause):
    assert cause in muster.error(command)
    assert list(Path().glob("out*")) == []
