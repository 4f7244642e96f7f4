"""Spreadsheets' rosters and JSON lines."""

import pytest

from muster.rules.characters import Character
from muster.rules.errors import MusterError
from muster.rules.ratings import Rating
from muster.standard.skills import standard_skills
from muster.typed import read_characters

SKILLS = standard_skills()
KIT = Character(
    name="Hale, Kit",
    characteristics=(7, 14, 7, 7, 7, 7),
    service="Army",
    rank=2,
    rank_title="Captain",
    cash=12000,
    skills={"Pilot": Rating(2, 1), "Medical": Rating(1)},
)


@pytest.mark.parametrize(
    "text",
    [
        'Name,UPP,Service,Rank,Cash,Skills\n"Hale, Kit",7E7777,Army,Capt,12000,"Pilot-2.1, Med-1"',
        "sep=;\r\nNAME;upp;Service;Rank;Cash (Cr);Skills\r\n;;;;;\r\n"
        "Hale, Kit;'7E7777;army;Captain;12.000,00;Pilot-2.1, Medic 1;;\r\n",
        "Skills\tName\tUPP\tCareer\tRank\tCredits\n"
        '"Pilot-2.1\nMedical-1"\tHale, Kit\t="7E7777"\tArmy\tCaptain\tCr12,000',
        "Name;Str;Dex;End;Int;Edu;Soc;Service;Rank;Cash;Pilot;Medic;Gunnery\n"
        "Hale, Kit;7;E;7.0;7;7;7;Army;Captain;12 000;2.1;1;",
        "```csv\nName;UPP;Service;Rank;Cash;Skill 1;Skill 2\n"
        "Hale, Kit;UPP 7E7777;Army;Captain;12000;Pilot-2.1;Medic-1\n```",
    ],
)
def test_a_roster_however_it_is_saved(text):
    assert read_characters(text, SKILLS).characters == [KIT]


def test_what_is_not_a_sheet_is_noticed():
    reading = read_characters("The crew,,\n\nName,Cash,Berth\nKit,5,aft\nTotal,5,", SKILLS)
    assert reading.characters == [Character(name="Kit", cash=5)]
    assert reading.referee_notes == ["The crew\nBerth: aft\nTotal,5"]
    assert [notice[:7] for notice in reading.notices] == ["line 3:"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Kit,7.00E+77,", "a spreadsheet seems to have turned it"),
        ("Kit,7777000000,", "a spreadsheet seems to have turned it"),
        ("Kit,11/03/4029,", "a spreadsheet seems to have turned it"),
        ("Kit,77777,", "dropped a leading 0"),
        ("Kit,777777,Pilot-1,Medic-2", "4 cells under 3 headings"),
        ('Kit,777777,"Pilot-1\nBo,888888,', "never closed"),
    ],
)
def test_a_faulty_row_is_refused_by_its_line(row, cause):
    with pytest.raises(MusterError, match=f"^line 4: .*{cause}"):
        read_characters(f'Name,UPP,Skills\nIvy,888888,"Pilot-1\nSteward-1"\n{row}', SKILLS)


def test_json_may_carry_a_commands_own_keys():
    text = '{"name": "Kit", "upp": "7E7777", "skills": {"Pilot": "2.1"}, "seed": 4}'
    (kit,) = read_characters(text, SKILLS).characters
    assert (kit.name, kit.upp, kit.skills) == ("Kit", "7E7777", {"Pilot": Rating(2, 1)})


@pytest.mark.parametrize(
    "line",
    [
        '{"name": "Kit", "target": 8}',
        '{"name": "Kit", "skills": {}, "rank": 9}',
        '{"name": "K\\u001b", "skills": {}}',
        '{"name": "Kit"',
    ],
)
def test_other_json_is_refused(line):
    with pytest.raises(MusterError, match=r"^line 1: The only JSON that Muster reads is its own"):
        read_characters(line, SKILLS)
