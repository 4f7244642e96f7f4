"""What a typed sheet marks as the referee's never lands on the sheet that a player sees."""

from pathlib import Path

import pytest
from msgspec import structs

from muster import api
from muster.rules.characters import Character
from muster.rules.ratings import Rating
from muster.standard.skills import standard_skills
from muster.typed import read_characters

SKILLS = standard_skills()
JO = Character("Jo", (7,) * 6, skills={"Pilot": Rating(1)})
TYPED = "Jo 777777 Pilot-1\nGM notes: a Zhodani spy\n"


LABELS = [
    "GM notes", "DM", "Private", "Not for players", "Secret #2", "GM notes (evening 3)",
    "Top Secret", "Psst", "Behind the curtain", "Geheim", "Hidden Skills", "Other Notes", "Truth",
    "Notes (mine)", "Remarks",
]  # fmt: skip
PLACES = [
    "Jo 777777 Pilot-1\n{}: a spy",
    "Jo 777777 Pilot-1, {}: a spy",
    "Jo 777777 Pilot-1 {}: a spy",
    "Jo 777777 ({}: a spy) Pilot-1",
    "Jo 777777\nSkills: Pilot-1; {}: a spy",
    "Jo 777777 Pilot-1\n- **{}:** a spy",
    "Jo 777777 Pilot-1\n{} - a spy",
    "Jo 777777 Pilot-1\n[{}] a spy",
    "Jo 777777 Pilot-1\n{}: he really has\nForgery-4, Cr900,000, a spy",
    "Jo 777777 Pilot-1\n{}:\nForgery-4\nHis safe code is 481516\n\na spy, deceased",
    "Jo 777777 Pilot-1\n\n## {}\nForgery-4, Cr900,000\na spy",
    "## Jo\n777777 Pilot-1\n### {}\n#### Notes\n- a spy",
    "## Jo\n777777\n### Skills\nPilot-1\n### {}\n\na spy",
    "Name,UPP,Skills,{}\nJo,777777,Pilot-1,a spy",
]
IN_NOTES = [
    "Jo 777777 Pilot-1\nNotes: tall; {}: a spy",
    "Jo 777777 Pilot-1\nNotes: tall ({}: a spy)",
    "Jo 777777 Pilot-1\nNotes: tall; [{}] a spy",
    "Jo 777777 Pilot-1\nNotes:\n- tall\n- {}:\n- a spy",
    'Name,UPP,Skills,Notes\nJo,777777,Pilot-1,"tall\n{}:\na spy"',
]


@pytest.mark.parametrize("place", PLACES + IN_NOTES)
def test_any_label_keeps_a_secret(place):
    expected = structs.replace(JO, notes=("tall",) if place in IN_NOTES else ())
    for label in LABELS:
        reading = read_characters(text := place.format(label), SKILLS)
        assert reading.characters == [expected], text
        assert "a spy" in reading.referee_notes[0], text


@pytest.mark.parametrize(
    ("typed", "hidden"),
    [
        ("Notes: a spy (GM only)", "a spy (GM only)"),
        ("Notes: a spy, not for players", "a spy, not for players"),
        ("Notes: SECRET - a spy", "SECRET - a spy"),
        ("Notes: <!-- a spy -->", "<!-- a spy -->"),
        ("Cr900 (secret)", "Cr900 (secret)"),
        ("Benefits: Body Pistol [GM]", "Body Pistol [GM]"),
        ("Notes: he is secretly a spy", "he is secretly a spy"),
        ("Notes: GM knows why he left", "GM knows why he left"),
        ("Notes: a debt -- secret, to the mob", "a debt -- secret, to the mob"),
        ("GM notes Bribery-3, Cr700", "GM notes Bribery-3, Cr700"),
        ("Referee note. Bribery-3, Cr700", "Referee note. Bribery-3, Cr700"),
        ("// Bribery-3", "// Bribery-3"),
        ("~~Bribery-3~~", "~~Bribery-3~~"),
        ("~~Bribery 3~~", "~~Bribery 3~~"),
        ("~~Al Ng 555555~~\nBribery-3, Cr700", None),
        ("Hides Bribery-3", "Hides Bribery-3"),
        ("Notoriety: 4", "Notoriety: 4"),
        ("Safe Code: 481516", "Safe Code: 481516"),
        ("Real UPP: 999999", "Real UPP: 999999"),
        ("GM notes: a psion.\nHis brother, deceased, was a guard.", None),
        ("GM notes: an heir,\nNorris 99999F", None),
        ("GM notes: a twin\n  Name: Norris\n  Cash: 500", None),
        ("GM notes: a list\n1. spy\n2. Rank: Admiral", None),
        ("GM notes: one\n\n  two\n\n**three**\nStatus: dead\nSkills: Bribery-3", None),
        ("Service History\nTerm 1: Cr500\nForgery-4", None),
        ("He says that he has\nCr900,000", None),
    ],
)
def test_what_is_held_back_is_kept_word_for_word(typed, hidden):
    reading = read_characters(f"Jo 777777 Pilot-1\n{typed}\n\nKay 666666", SKILLS)
    assert reading.characters == [JO, Character("Kay", (6,) * 6)]
    assert reading.referee_notes == [hidden or typed.removeprefix("GM notes: "), ""]


@pytest.mark.parametrize(
    ("public", "secret"),
    [
        ("Notes: tall.", "Secretly an heir."),
        ("Notes: tall", "(secretly an heir)"),
        ("Admin-1", "and secretly Bribery-3"),
        ("Gear: Foil", "(stolen, the players don't know)"),
        ("Gear: Foil", "(a fake, she doesn't know)"),
        ("Rank: Major", "(secretly a General)"),
        ("Career: Scout", "(a cover for smuggling)"),
        ("Service: Army,", "but on loan to the Duke"),
        ("World: Efate", "(really Cronor)"),
        ("Title: Baron", "- bought with stolen money"),
        ("Admin-1", "~~Admin-2~~"),
    ],
)
def test_an_afterthought_is_held_back_and_the_value_is_kept(public, secret):
    reading = read_characters(f"Jo 777777\n{public} {secret}", SKILLS)
    assert reading.characters == read_characters(f"Jo 777777\n{public}", SKILLS).characters
    assert reading.referee_notes[0].endswith(secret.removeprefix("and "))


@pytest.mark.parametrize(
    "text", ["Name: Jo (really the Fox)\n777777 Pilot-1", "Jo aka the Fox 777777 Pilot-1"]
)
def test_another_identity_is_no_part_of_a_name(text):
    reading = read_characters(text, SKILLS)
    assert reading.characters == [JO]
    assert "the Fox" in reading.referee_notes[0]


@pytest.mark.parametrize(
    "ending", ["Name: Kay", "\nKay 666666", "## Kay\nDex 6", "\nKay\n\nSkills: Admin-1"]
)
def test_prose_ends_at_the_next_character(ending):
    reading = read_characters(f"Jo 777777 Pilot-1\nGM notes: a spy,\n{ending}", SKILLS)
    assert [each.name for each in reading.characters] == ["Jo", "Kay"]
    assert reading.referee_notes == ["a spy,", ""]


def test_prose_ends_at_a_field_that_the_sheet_lacks():
    reading = read_characters("Jo 777777\nHistory: a spy\nSkills: Pilot-1", SKILLS)
    assert (reading.characters, reading.referee_notes) == ([JO], ["History: a spy"])


def test_a_field_inside_a_secret_stays_there_and_only_its_label_is_quoted():
    reading = read_characters("Jo 777777 Pilot-1\nGM notes: a spy\nGear: psi shield", SKILLS)
    assert (reading.characters, reading.referee_notes) == ([JO], ["a spy\nGear: psi shield"])
    (notice,) = reading.notices
    assert notice.startswith("line 3: 'Gear' is inside a secret") and "psi" not in notice


def test_a_character_within_prose_is_pointed_out():
    reading = read_characters("Jo 777777 Pilot-1\nGM notes: a spy,\nKay 666666", SKILLS)
    assert any(n.startswith("line 3: 'Kay' is inside a secret") for n in reading.notices)


def test_names_and_quoted_notes_are_not_secrets():
    reading = read_characters('Secret Sam\n777777\nNotes: "GM: a maker of cars"', SKILLS)
    assert reading.characters == [Character("Secret Sam", (7,) * 6, notes=("GM: a maker of cars",))]
    assert reading.referee_notes == [""]


@pytest.mark.parametrize("command", ["read -", "read - --json", "sheet - --format csv"])
def test_a_files_secrets_are_printed_only_for_the_referee(muster, command):
    result = muster.run(command, TYPED)
    assert "Jo" in result.stdout and "Zhodani" not in result.stdout
    assert "1 line is held back" in result.stderr and "Add --referee" in result.stderr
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


def test_who_and_the_library_say_how_much_was_held_back(muster):
    Path("jo.txt").write_text(f"{TYPED}and a psion")
    for who in ("jo.txt", f"{TYPED}and a psion".replace("\n", "\r\n")):
        result = muster.run(f"odds 8 --who '{who}'")
        assert "2 lines are held back" in result.stderr and "read --referee" in result.stderr
    with pytest.warns(api.MusterWarning):
        reading = api.read(TYPED)
    assert reading.notices[-1] == "1 line is held back as secret notes."


def test_a_long_roster_added_unasked_is_shown_where_something_is_held_back(muster):
    guards = "".join(f"\nGuard {number} 666666\n" for number in range(100))
    muster("new game.muster")
    shown = muster("-c game.muster add -", TYPED + guards)
    assert shown.count("The player will see:") == 1 and "a Zhodani spy" in shown
    assert "they have no secret notes: 100 of 101 sheets" in shown
