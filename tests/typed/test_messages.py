"""Nothing is dropped or guessed in silence."""

import pytest

from muster.rules.characters import Character
from muster.rules.errors import MusterError
from muster.rules.ratings import Rating
from muster.standard.skills import standard_skills
from muster.typed import read_cash, read_character, read_characters, read_skills

SKILLS = standard_skills()


def second_line(line):
    reading = read_characters(f"Kit 777777\n{line}", SKILLS)
    (character,), (notice,) = reading.characters, reading.notices
    assert notice.startswith("line 2: ")
    return character, notice


def held(line):
    return read_characters(f"Kit 777777\n{line}", SKILLS).referee_notes[0]


def refusal(read, *arguments):
    with pytest.raises(MusterError) as caught:
        read(*arguments)
    assert caught.value.field == "text"
    return str(caught.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Navgigation", "Navigation"), ("Liasion", "Liaison"), ("Submerisible", "Submersible")],
)
def test_a_misspelt_skill_is_kept_and_the_nearest_suggested(typed, meant):
    character, notice = second_line(f"{typed} 2")
    assert character.skills == {typed: Rating(2)}
    assert f"Did you mean {meant}?" in notice


def test_a_campaigns_own_skill_is_known():
    skills = SKILLS.with_rarities({"Ice Diving": "common"})
    assert read_skills("ice diving 1", skills) == ({"Ice Diving": Rating(1)}, [])


def test_a_cascade_gets_a_warning_only_if_it_names_an_unknown_member():
    assert read_skills("Gun Cbt-2", SKILLS) == ({"Gun Combat": Rating(2)}, [])
    character, notice = second_line("Gun Cbt (Zapper)-2")
    assert character.skills == {"Gun Combat": Rating(2)} and "'Gun Cbt (Zapper)'" in notice


def test_a_name_above_its_upp_may_have_an_age_and_terms_beside_it():
    reading = read_characters("Ensign Ida Voll, Age 26, 2 terms\n797A85\nPilot-1", SKILLS)
    (ida,) = reading.characters
    assert (ida.name, ida.age, ida.terms, reading.notices) == ("Ida Voll", 26, 2, [])


def test_an_unknown_word_with_a_level_is_not_left_out_in_silence():
    assert "'Pottery 2'" in second_line("Pottery 2")[1]


def test_a_remark_after_a_dash_is_not_made_a_public_possession():
    character, notice = second_line("Gear: Rifle - Dagger, Cloth - taken off a dead marine")
    assert character.benefits == ("Rifle", "Dagger", "Cloth")
    assert "'taken off a dead marine'" in notice
    (kit,) = read_characters("Kit 777777\nGear: rope - torch", SKILLS).characters
    assert kit.benefits == ("rope", "torch")


def test_electronic_and_electronics_are_one_skill():
    character, notice = second_line("Electronic-1, Electronics-2")
    assert character.skills == {"Electronics": Rating(3)}
    assert "added up" in notice


def test_the_same_entry_twice_counts_once():
    assert second_line("Pilot-2, pilot-2")[0].skills == {"Pilot": Rating(2)}


@pytest.mark.parametrize("change", ["+1 Soc", "−1 Social", "Soc +1", "Soc -1"])
@pytest.mark.parametrize("label", ["", "Skills: ", "Benefits: "])
def test_a_change_of_characteristic_is_never_a_skill(label, change):
    character, notice = second_line(label + change)
    assert (character.skills, character.upp, held(label + change)) == ({}, "777777", label + change)
    assert "a change of characteristic" in notice


@pytest.mark.parametrize(
    "line",
    ["Hair: red", "Ship name: Petrel", "Ship status: dead", "Tall, with a long scar.", "(s)"],
)
def test_ordinary_prose_is_kept_for_the_referee_without_a_warning(line):
    reading = read_characters(f"Kit 777777\n{line}", SKILLS)
    assert reading.characters == [Character("Kit", (7,) * 6)]
    assert (reading.referee_notes, reading.notices) == ([line], [])


def test_a_rank_of_another_service_has_no_number():
    character, (notice,) = read_character("Navy Major Kit 777777", SKILLS)
    assert (character.rank_title, character.rank) == ("Major", None)
    assert "not a known rank" in notice


def test_a_misspelt_service_is_noticed():
    character, (notice,) = read_character("Kit 777777, Service: Marnies", SKILLS)
    assert character.service == "Marnies"
    assert "Did you mean Marines?" in notice


def test_a_title_over_the_characters_is_not_one_of_them():
    reading = read_characters("# Crew of the Petrel\n\nKit 777777", SKILLS)
    assert [each.name for each in reading.characters] == ["Kit"]
    assert reading.referee_notes == ["# Crew of the Petrel"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Pilot-1.2", "Did you mean Pilot-2"),
        ("Pilot-1, Pilot-2", "the same skill"),
        ("Electronic-1.1, Electronics-1", "the same skill"),
        ("Skills: Pilot-1, Gunnery", "'Gunnery' is not a skill with its level"),
        ("Strength 9", "Str is given both as '7' and as '9'"),
        ("Dex 16", "from 0 to 15"),
        ("Ivy 78A62", "'78A62' is not a UPP"),
        ("Ivy 7AB6CDE", "'7AB6CDE' is not a UPP"),
        ("UPP: 78G762", "'78G762' is not a UPP"),
        ("Cr10,00", "thousands"),
        ("Cr2.5", "whole number"),
        ("Cr500, Cr600", "Cash is given both"),
        ("Age: old", "Age cannot be 'old'"),
        ("Age: 22.5", "Age cannot be '22.5'"),
        ("Rank: 7", "no rank 7"),
        ("Blade x1000", "from 1 to 999"),
        ("Notes: \x1b[2J", "control character"),
        ("Notes: \udcff", "not readable"),
        pytest.param("a" * 100_001, "limit of 100,000", id="a long line"),
        pytest.param("Blade x999, " * 6, "limit of 5,000", id="many possessions"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(line, cause):
    message = refusal(read_characters, f"Kit 777777\n{line}", SKILLS)
    assert message.startswith("line 2: ") and cause in message


def test_swansons_notation_cannot_be_read_as_points_again():
    assert "already" in refusal(read_characters, "Kit, Pilot-2.1", SKILLS, True)


@pytest.mark.parametrize("text", ["", " \n\n", "Name,UPP\n", "Buy milk", "Buy Milk\nCr5", "# Crew"])
def test_text_without_a_character_is_refused(text):
    assert "no character" in refusal(read_characters, text, SKILLS)


def test_two_characters_where_one_is_wanted():
    assert "'Kit' and 'Ivy'" in refusal(read_character, "Kit 777777\nIvy 888888", SKILLS)


@pytest.mark.parametrize("text", ["Pilot", "Pilot-1, Dex 8", "+1 Soc"])
def test_a_list_of_skills_holds_nothing_else(text):
    assert "not a skill" in refusal(read_skills, text, SKILLS)


@pytest.mark.parametrize("text", ["lots", "1,00", "1.5", "--5", "MCr1.250", "9" * 19])
def test_a_doubtful_amount_is_refused(text):
    assert "Write it like Cr10,000" in refusal(read_cash, text)


def test_notices_are_counted_once_there_are_too_many_to_read():
    notices = read_characters("Kit 777777, Juggling-1\n" * 230, SKILLS).notices
    assert (len(notices), notices[-1]) == (201, "There are 30 more warnings.")


@pytest.mark.parametrize("unit", ["(", "( ", ' "', "a1 ", "1,", " ", "Major ", "\\", "a (1) "])
def test_a_long_run_of_one_thing_does_not_hang(unit):
    try:
        outcome = read_character(f"Kit 777777\n{unit * (90_000 // len(unit))}z", SKILLS)[0].name
    except MusterError as error:
        outcome = str(error)[:7]
    assert outcome in ("Kit", "line 2:")


@pytest.mark.parametrize(
    "line",
    [
        "Pilot",
        "Pilot-x",
        "owes Cr500 to the bank",
        "Debt: Cr500",
        "Salary: Cr6,000",
        "Salary Cr6,000",
        "Salary: Cr6,000 a year",
        "Cr6,000 per month",
        "Cr6,000/month",
        "Cr 2 million",
        "Party funds: Cr5000",
        "Ship age: 40",
        "Ship age 40",
        "Prison terms: 2",
        "Mother's career: Navy",
        "Current Str: 3",
    ],
)
def test_a_doubtful_value_changes_nothing_and_goes_to_the_secret_notes_with_a_warning(line):
    character, notice = second_line(line)
    assert (character, held(line)) == (Character("Kit", (7,) * 6), line)
    assert f"'{line}'" in notice and "secret notes" in notice


def test_a_salary_among_other_items_is_not_cash():
    character, _ = second_line("Age 30, Salary Cr6,000, Cr50")
    assert (character.age, character.cash, character.notes) == (30, 50, ())


def test_a_price_in_a_list_of_equipment_is_not_cash():
    character, _ = read_character("Kit\nEquipment:\n- Rifle, Cr200", SKILLS)
    assert (character.cash, character.benefits) == (None, ("Rifle, Cr200",))


def test_a_character_is_not_lost_among_possessions():
    reading = read_characters("Kit 777777\nPossessions:\nTeller (Computer-2, Int 8)", SKILLS)
    assert [each.name for each in reading.characters] == ["Kit", "Teller"]


def test_counts_cannot_make_a_small_file_huge():
    text = "Kit 777777\nBlade x999\n\n" * 60
    assert refusal(read_characters, text, SKILLS).startswith("line 152: The counts so far pass")


@pytest.mark.parametrize(
    ("heading", "cell", "cash"),
    [
        ("Cash (Cr)", "84", 84),
        ("Cash (KCr)", "84", 84_000),
        ("Cash (000s)", "84", 84_000),
        ("Cash (MCr)", "1.5", 1_500_000),
        ("Cash (KCr)", "1\u202f250", 1_250_000),
        ("Cash (KCr)", "Cr500", 500),
        ("Cash (monthly)", "500", None),
    ],
)
def test_a_columns_unit_counts(heading, cell, cash):
    reading = read_characters(f"Name,UPP,{heading}\nKit,777777,{cell}", SKILLS)
    assert reading.characters[0].cash == cash
    assert bool(reading.notices) == (cash is None)


@pytest.mark.parametrize("cell", ["02.01.2003", "2.1.2003", "2.1.03", "02-Jan"])
def test_a_rating_that_a_spreadsheet_made_a_date_is_refused(cell):
    assert "into a date" in refusal(read_characters, f"Name,Pilot\nKit,{cell}", SKILLS)


def test_cash_in_a_spreadsheets_exponent_form_is_not_cut_short():
    assert "Cash cannot be '5.5E+03'" in refusal(read_characters, "Name,Cash\nKit,5.5E+03", SKILLS)


@pytest.mark.parametrize(
    ("prose", "what"),
    [("She served three terms.", "a number of terms"), ("He is thirty-four years old.", "an age")],
)
def test_a_number_in_words_is_pointed_out_if_the_sheet_lacks_it(prose, what):
    [notice] = read_characters(f"Jo Kay 787A62\n\n{prose}", SKILLS).notices
    assert f"seems to hold {what}" in notice
    assert not read_characters(f"Jo Kay 787A62 Age 34 3 terms\n\n{prose}", SKILLS).notices


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Drive", None), ("Astrogation", None), ("Pilto", "Pilot"), ("Havigation", "Navigation")],
)
def test_only_a_likely_slip_gets_a_suggestion(typed, meant):
    assert SKILLS.suggest(typed) == meant
