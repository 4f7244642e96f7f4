"""Grades, awards and schools, wherever a sheet goes."""

import pytest
from pypdf import PdfReader


@pytest.fixture
def campaign(campaign_at):
    terminal = campaign_at("game.muster")
    terminal("new")
    terminal("add -", "Army Sergeant Ro Vance  777777  Age 30  3 terms\nRecon-1")
    terminal("edit Vance grade=e-5 'awards=MCUF x2, Purple Heart, MCUF' schools=OCS")
    return terminal


def test_grades_awards_and_schools_are_edited_as_a_sheet_shows_them(campaign):
    (sheet,) = campaign.json("show Vance")
    assert (sheet["grade"], sheet["schools"]) == ("E5", ["OCS"])
    assert sheet["awards"] == ["MCUF", "MCUF", "MCUF", "Purple Heart"]
    assert "title is still Sergeant" in campaign.run("edit Vance grade=E6 awards=").output
    assert campaign.json("show Vance")[0]["awards"] == []


@pytest.mark.parametrize("typed", ["02", "E0", "5", "Sergeant"])
def test_what_is_no_grade_is_refused(campaign, typed):
    assert "like E4" in campaign.error(f"edit Vance grade={typed}")


def test_a_foundry_actor_has_the_grade_and_awards(campaign):
    actor = campaign("sheet Vance --format twodsix")
    assert "Rank: Sergeant (E5)" in actor and "Awards: MCUF x3, Purple Heart" in actor


@pytest.mark.parametrize("format", ["pdf", "roster"])
def test_a_pdf_has_the_grade_and_awards(campaign, format):
    campaign(f"sheet --format {format} -o out.pdf")
    printed = " ".join(PdfReader("out.pdf").pages[0].extract_text().split())
    assert "Sergeant (E5)" in printed and "MCUF x3, Purple Heart" in printed
    assert ("OCS" in printed) == (format == "pdf")
