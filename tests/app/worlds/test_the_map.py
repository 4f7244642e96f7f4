"""A campaign keeps its sector files, and drafts worlds from them."""

import tomllib
from pathlib import Path

import pytest

FENS = """\
Harrow        0412 C867741-8
Twin          0501 A6B0556-B
Twin          0707 B659772-6
0903          0903 E200100-8
Old Harrow    1204 X86A000-0
Žďár          1301 C560561-7
"""
MOORS = "Harrow        0101 A000986-F\n"


@pytest.fixture
def campaign(campaign_at):
    terminal = campaign_at("game.muster")
    terminal("new")
    for name, text in (("The Fens.sec", FENS), ("moors.txt", MOORS)):
        Path(name).write_text(text, encoding="utf-8")
        terminal(["world", "sector", "add", name])
        Path(name).unlink()
    return terminal


def found(campaign, words):
    return [(each["sector"], each["hex"]) for each in campaign.json(f"world find {words}")]


def kept(campaign):
    return {each["name"]: each["uwp"] for each in campaign.json("world list")}


def test_worlds_are_found_by_name_or_hex_with_the_exact_ones_first(campaign):
    assert found(campaign, "HARROW") == [
        ("moors", "0101"),
        ("The Fens", "0412"),
        ("The Fens", "1204"),
    ]
    assert found(campaign, "0707") == [("The Fens", "0707")]
    assert found(campaign, "zdar") == [("The Fens", "1301")]
    assert found(campaign, "harrow moors") == [("moors", "0101")]
    assert found(campaign, "Regina") == []


def test_a_name_that_is_only_the_hex_is_no_name(campaign):
    assert campaign.json("world find 0903")[0]["name"] == ""
    assert tomllib.loads(campaign("world new 0903"))["name"] == "World 0903"


def test_both_worlds_of_one_name_can_be_drafted(campaign):
    assert "Twin at 0501 (A6B0556-B), Twin at 0707" in campaign.error("world new Twin --add")
    for hex in ("0501", "0707"):
        campaign(f"world new {hex} --add")
    assert kept(campaign) == {"Twin (0501)": "A6B0556-B", "Twin (0707)": "B659772-6"}
    assert campaign.json("world describe 'twin 0707'")[0]["description"].startswith("Twin is ")


def test_worlds_of_one_name_in_two_sectors_are_both_drafted_and_never_overwritten(campaign):
    assert "Say which sector" in campaign.error("world new Harrow --add")
    for sector in ("moors", "'the fens'"):
        campaign(f"world new Harrow --sector {sector} --add")
        assert (
            "already has that world"
            in campaign.run(f"world new Harrow --sector {sector} --add").stderr
        )
    assert kept(campaign) == {"Harrow": "A000986-F", "Harrow (0412)": "C867741-8"}
    assert "already has a world" in campaign.error("world new Harrow --uwp C000000-0 --add")


def test_a_file_that_is_drafted_from_is_kept_too(campaign):
    Path("Reach.sec").write_text("Lorn 0202 B564500-B\nLost 0303 B56\n", encoding="utf-8")
    result = campaign.run("world new Lorn --sector Reach.sec --add")
    assert result.stderr.count("Line 2") == 1
    assert {"name": "Reach", "worlds": 1} in campaign.json("world sector list")
    campaign("undo")
    assert (len(campaign.json("world sector list")), kept(campaign)) == (2, {})


def test_a_sector_is_replaced_or_removed_and_undo_brings_it_back(campaign):
    campaign("world new 0101 --add")
    Path("Moors.sec").write_text(MOORS + "Lorn 0202 B564500-B\n", encoding="utf-8")
    assert "moors is replaced, with 2 worlds" in campaign("world sector add Moors.sec")
    assert "has that file already" in campaign.run("world sector add Moors.sec").stderr
    campaign("world sector remove MOORS")
    assert (found(campaign, "Lorn"), list(kept(campaign))) == ([], ["Harrow"])
    campaign("undo")
    assert [each["name"] for each in campaign.json("world list moors")] == ["Harrow", "Lorn"]


def test_what_is_no_sector_is_refused_and_replaces_nothing(campaign):
    Path("moors.txt").write_text("Dear diary", encoding="utf-8")
    assert "lists no worlds" in campaign.error("world sector add moors.txt")
    assert found(campaign, "0101") == [("moors", "0101")]
    assert "Did you mean moors?" in campaign.error("world sector remove mors")


def test_sectors_and_worlds_survive_an_export(campaign, campaign_at):
    for command in ("new 0101 --add", "rename Harrow Fell", "new 0501 --add", "remove 'Twin 0501'"):
        campaign(f"world {command}")
    campaign("export -o all.jsonl")
    copy = campaign_at("copy.muster")
    copy("import all.jsonl")
    assert (kept(copy), found(copy, "twin")) == ({"Fell": "A000986-F"}, found(campaign, "twin"))
