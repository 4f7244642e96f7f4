"""What a typed sheet marks as the referee's never lands on the sheet that a player sees."""

from pathlib import Path

import pytest

from muster.packs.skills import standard_skills
from muster.packs.typed import read_characters
from muster.rules.characters import Character
from muster.rules.ratings import Rating

SKILLS = standard_skills()
JO = Character("Jo", (7,) * 6, skills={"Pilot": Rating(1)})
TYPED = "Jo 777777 Pilot-1\nGM notes: a Zhodani spy\n"


@pytest.mark.parametrize(
    "text",
    [
        "Jo 777777 Pilot-1\nReferee notes: spy",
        "Jo 777777 Pilot-1\n- **Referee’s notes:** spy",
        "Jo 777777 Pilot-1, GM: spy",
        "Jo 777777 Pilot-1\nSpoiler: spy",
        "Jo 777777 (secret: spy) Pilot-1",
        "Jo 777777 Pilot-1\nFor the referee: spy",
        "Jo 777777 Pilot-1\n[GM] spy",
        "Jo 777777 Pilot-1\nGM note - spy",
        "Jo 777777\nGM notes:\n- spy\nSkills: Pilot-1",
        "## Jo\n777777\n### Secrets\n\nspy\n\n### Skills\nPilot-1",
        "GM notes: spy\nJo 777777 Pilot-1",
        "Name,UPP,Skills,Referee notes\nJo,777777,Pilot-1,spy",
        "Name,UPP,Skills,Notes (GM only)\nJo,777777,Pilot-1,spy",
        "Name,UPP,Skills,gm_notes\nJo,777777,Pilot-1,spy",
        "Name,UPP,Skills,Notes\nJo,777777,Pilot-1,Secret: spy",
        '{"name": "Jo", "upp": "777777", "skills": {"Pilot": "1"}, "referee_notes": "spy"}',
    ],
)
def test_the_ways_of_marking_a_secret(text):
    reading = read_characters(text, SKILLS)
    assert (reading.characters, reading.referee_notes) == ([JO], ["spy"])
    assert "secret" in reading.notices[0]


@pytest.mark.parametrize(
    ("typed", "notes"),
    [
        ("GM notes: his real UPP is 999999", "his real UPP is 999999"),
        ("GM notes: he works\nfor the Zhodani", "he works\nfor the Zhodani"),
        ("GM notes:\n- Background: spy\n- twin of 888888", "Background: spy\ntwin of 888888"),
        ("GM notes:\n  Name: Norris\n  Skills: Bribery-3", "Name: Norris\nSkills: Bribery-3"),
        ("GM notes:\n    spy\n\n    Norris 99999F", "spy\nNorris 99999F"),
        ("GM notes:\n1. spy\n2. Rank: Admiral", "spy\nRank: Admiral"),
        ("GM notes:", ""),
        ("## Secrets\n\nHe is a spy.\n\nHe owes the Duke.", "He is a spy.\nHe owes the Duke."),
    ],
)
def test_a_secret_may_say_anything_and_run_on(typed, notes):
    reading = read_characters(f"Jo 777777 Pilot-1\n{typed}\n\nKay 666666", SKILLS)
    assert (reading.characters[0], reading.referee_notes) == (JO, [notes, ""])


def test_a_label_straight_under_the_secrets_is_kept_secret_with_a_notice():
    reading = read_characters("Jo 777777 Pilot-1\n## Secrets\nspy\nSkills: Bribery-3", SKILLS)
    assert (reading.characters, reading.referee_notes) == ([JO], ["spy\nSkills: Bribery-3"])
    assert reading.notices[-1].startswith("line 4: This is under the referee's notes")


def test_names_and_quoted_notes_are_not_secrets():
    reading = read_characters('Secret Sam\n777777\nNotes: "GM: a maker of cars"', SKILLS)
    assert reading.characters == [Character("Secret Sam", (7,) * 6, notes=("GM: a maker of cars",))]
    assert reading.referee_notes == [""]


@pytest.mark.parametrize("command", ["read -", "read - --json", "sheet - --format csv"])
def test_a_files_secrets_are_printed_only_for_the_referee(muster, command):
    result = muster.run(command, TYPED)
    assert "Jo" in result.stdout and "Zhodani" not in result.stdout
    assert "Add --referee" in result.stderr
    assert "Zhodani" in muster(f"{command} --referee", TYPED)


@pytest.mark.parametrize("ending", ["txt", "md", "csv"])
def test_secrets_stay_secret_from_one_campaign_to_the_next(muster, ending):
    Path("jo.txt").write_text(TYPED)
    for campaign, source in (("one", "jo.txt"), ("two", f"one.{ending}")):
        muster(f"new {campaign}.muster")
        muster(f"-c {campaign}.muster add {source}")
        (jo,) = muster.json(f"-c {campaign}.muster show Jo")
        assert (jo["notes"], jo["referee_notes"]) == ([], "a Zhodani spy")
        muster(f"-c {campaign}.muster sheet --referee -o {campaign}.{ending}")
