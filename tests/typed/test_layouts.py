"""The layouts and spellings that people use. The characters are invented."""

import textwrap

import pytest

from muster.rules.characters import Character
from muster.rules.ratings import Rating
from muster.standard.skills import standard_skills
from muster.typed import read_cash, read_character, read_characters, read_skills
from muster.views.formats.records import character_record

SKILLS = standard_skills()
UNSAID = character_record(Character())


def said(character):
    """The fields that a sheet gave."""
    record = character_record(character)
    if character.upp:
        del record["characteristics"]
    else:
        record["characteristics"] = {k: v for k, v in record["characteristics"].items() if v}
    return {k: v for k, v in record.items() if v != UNSAID[k] and v != {}}


def read(text):
    character, notices = read_character(text, SKILLS)
    assert [notice for notice in notices if "held back" not in notice] == []
    return said(character)


def names(text):
    return [each.name for each in read_characters(text, SKILLS).characters]


# fmt: off
LAYOUTS = {
    "labels, with a gap inside": (
        "Scout Una Bell    79B586    Age 30\n3 terms      Cr70,000\n\n"
        "Skills: Navigation-2, Vacc Suit-1\n\nBenefits: Carbine",
        {"name": "Una Bell", "service": "Scouts", "rank": 0, "upp": "79B586", "age": 30,
         "terms": 3, "cash": 70000, "skills": {"Navigation": "2", "Vacc Suit": "1"},
         "benefits": ["Carbine"]},
    ),
    "a dagger for the dead": (
        "† Rogue Tam Webb    365947    Age 22\n1 term",
        {"name": "Tam Webb", "service": "Rogues", "rank": 0, "upp": "365947", "age": 22,
         "terms": 1, "alive": False},
    ),
    "no labels, wrapped, with a full stop": (
        "Army Major Rex Dunn 96A874   Age 26\n2 terms   Cr5,000\n"
        "Air/Raft-1, Gambling-2, Forward\nObserver-1,\nSMG-1.",
        {"name": "Rex Dunn", "service": "Army", "rank": 3, "rank_title": "Major", "upp": "96A874",
         "age": 26, "terms": 2, "cash": 5000,
         "skills": {"Air/Raft": "1", "Gambling": "2", "Forward Observer": "1", "SMG": "1"}},
    ),
    "Ex-, a digit in the rank, counts first": (
        "Ex-merchant 2nd Officer Sir Ned Ash 75974B Age 26 2 terms Cr20,000\n"
        "Steward-1, Foil-0\n3 Mid Psg, 1 Foil",
        {"name": "Ned Ash", "service": "Merchants", "rank": 3, "rank_title": "2nd Officer",
         "noble_title": "Knight", "upp": "75974B", "age": 26, "terms": 2, "cash": 20000,
         "skills": {"Steward": "1", "Foil": "0"}, "benefits": ["Middle Passage"] * 3 + ["Foil"]},
    ),
    "an honorific, age in words, a status": (
        "Mr. Sol Reed, UPP 597683, 30 years old\nNavy Starman 3 Terms DECEASED Cr0\n"
        "Computer-1, J-o-T-2\nCutlass x1",
        {"name": "Sol Reed", "service": "Navy", "rank": 0, "rank_title": "Starman",
         "upp": "597683", "age": 30, "terms": 3, "cash": 0, "alive": False,
         "skills": {"Computer": "1", "Jack-of-all-Trades": "2"}, "benefits": ["Cutlass"]},
    ),
    "a label to a line": (
        "Name: Ivy\nUPP: 6A48C7\nAge: 38 years old\nTerms: 5 Terms\nCash: 21300 Credits",
        {"name": "Ivy", "upp": "6A48C7", "age": 38, "terms": 5, "cash": 21300},
    ),
    "Markdown labels": (
        "# Ivy\n\n## Character Profile\n\n**Name:** Ivy\n**UPP:** 6A48C7\n**Career:** Navy\n\n"
        "## Skills\n\n- Gunnery-1\n\n- Medic: 2\n\n## Equipment\n\nrope",
        {"name": "Ivy", "upp": "6A48C7", "service": "Navy", "rank": 0, "benefits": ["rope"],
         "skills": {"Gunnery": "1", "Medical": "2"}},
    ),
    "Markdown bullets, with cash among the possessions": (
        "# (unnamed)\n\nUPP 795868, age 42, Navy Captain, 6 terms, retired\n\n"
        "## Skills\n- Electronic-3\n\n## Possessions\n- CR 31000\n- Low Passage",
        {"service": "Navy", "rank": 5, "rank_title": "Captain", "upp": "795868", "age": 42,
         "terms": 6, "cash": 31000, "skills": {"Electronics": "3"}, "benefits": ["Low Passage"]},
    ),
    "skills parted by spaces": (
        "Abe Cole  68B95A [M] Age: 31\nMarine (3 terms)\nVacc Suit-1 Tactics-2",
        {"name": "Abe Cole", "service": "Marines", "rank": 0, "upp": "68B95A", "age": 31,
         "terms": 3, "skills": {"Vacc Suit": "1", "Tactics": "2"}},
    ),
    "UPP last, a comma in the name": (
        "SecndOffc Lou Tate, Jr. (M), 38 yrs. old, merchant,\n9A7355\nShipsBoat-2\n"
        "HighPsg, HighPsg, 9000 CR (4000 CR annual)",
        {"name": "Lou Tate, Jr.", "service": "Merchants", "rank": 3, "rank_title": "2nd Officer",
         "upp": "9A7355", "age": 38, "cash": 9000, "pension": 4000,
         "skills": {"Ship's Boat": "2"}, "benefits": ["High Passage"] * 2},
    ),
    "numbered and nameless": (
        "4) 7739A8 Marine Captain, 3 terms, age 30, Cr15,000, Sword, Traveller's (lucky)\n"
        "Fwd Obsv-2, Sword-0",
        {"service": "Marines", "rank": 2, "rank_title": "Captain", "upp": "7739A8", "age": 30,
         "terms": 3, "cash": 15000, "skills": {"Forward Observer": "2", "Sword": "0"},
         "benefits": ["Sword", "Travellers'"]},
    ),
    "one line": (
        "Mae Lund: 5C79B4, Admin-1, Vehicle (Hovercraft)-2, Credits: 12,500",
        {"name": "Mae Lund", "upp": "5C79B4", "cash": 12500,
         "skills": {"Admin": "1", "Hovercraft": "2"}},
    ),
    "a split UPP, and I for 1": (
        "Term 3 UPP: 847-6A5\nSteward -2\nForgery -I",
        {"upp": "8476A5", "terms": 3, "skills": {"Steward": "2", "Forgery": "1"}},
    ),
    "hex and decimal together": (
        "Name: Kip Hale\nUPP: C75A63\nStrength 12\nDexterity 7",
        {"name": "Kip Hale", "upp": "C75A63"},
    ),
    "decimal in running text": (
        "Strength: 5, Dexterity: 11, Endurance: 6, Intelligence: 9, Education: 12, "
        "Social Standing: 3",
        {"upp": "5B69C3"},
    ),
    "spaces before levels": (
        "Bo Finn 7B5964 Age 44\nStreetwise 2, Carouse 1, Pilot 0",
        {"name": "Bo Finn", "upp": "7B5964", "age": 44,
         "skills": {"Streetwise": "2", "Carousing": "1", "Pilot": "0"}},
    ),
    "hex digits with DMs": ("Str 4/-1\nDex C/+2", {"characteristics": {"Str": 4, "Dex": 12}}),
    "Swanson's 2.1.3": ("PILOT-2.1.3", {"skills": {"Pilot": "2.1.3"}}),
    "Swanson's 2.2, ending a sentence": ("PILOT-2.2.", {"skills": {"Pilot": "2.2"}}),
    "Elliott's Lazlo": (
        "Lazlo (no Vacc Suit training, Dex 7)",
        {"name": "Lazlo", "characteristics": {"Dex": 7}},
    ),
    "Elliott's Teller": (
        "Major Teller (Computer-2, Electronics-1, Int 8)",
        {"name": "Teller", "rank_title": "Major", "characteristics": {"Int": 8},
         "skills": {"Computer": "2", "Electronics": "1"}},
    ),
    "no name": ("Pilot-2, Dex 8", {"characteristics": {"Dex": 8}, "skills": {"Pilot": "2"}}),
    "only a name": ("Lazlo", {"name": "Lazlo"}),
    "a skill for a surname": ("Al Pilot 123456", {"name": "Al Pilot", "upp": "123456"}),
    "a number in a name": ("Guard 2 (Rifle-1)", {"name": "Guard 2", "skills": {"Rifle": "1"}}),
    "a name after Name: is exact": ("Name: Duke Orr", {"name": "Duke Orr"}),
    "not yet enlisted": ("Kit, 0 terms", {"name": "Kit", "terms": 0, "rank": 0}),
}
SPELLINGS = {
    "Jack-of-all-Trades": "Jack-o-T|J-o-T|J-o-t|JOT|JOAT|Jack-of-all-Trades|Jack of All Trades"
    "|Jack o' Trades|Jack o’Trades|Jack o Trades",
    "Forward Observer": "Fwd Obsv|Fwd Obsvr|FwdObsv|Forward Obs",
    "Electronics": "Electronic|Electronics",
    "Engineering": "Engnrng|Engineer|Enginnering",
    "Air/Raft": "Air/Raft|AirRaft|Air / Raft|air/raft",
    "Vacc Suit": "VaccSuit|Vacc-Suit|Vacc",
    "Ship's Boat": "ShipsBoat|ship's boat",
    "Gun Combat": "Gun Cbt|GunCbt|Gun",
    "Blade Combat": "Blade Cbt|Blade Combat",
    "Blade": "Blade",
    "Cudgel": "Blade (Cudgel)|Blade Combat (Cudgel)",
    "Auto Pistol": "Auto Pistol|Autopistol|AutomaticPistol",
    "Auto Rifle": "Auto Rifle|Autorifle|AutomaticRifle",
    "SMG": "SMG|Submachinegun|Submachine Gun",
    "Helicopter": "Vehicle (Helicopter)",
    "Pistol": "GunCbt(Pistol)|Gun Combat Pistols",
    "Shotgun": "Gun Combat (Shotguns)",
    "Jet-driven Fixed Wing": "Aircraft (Jet-driven)|Jet-Driven Aircraft",
    "Propeller-driven Fixed Wing": "Prop-Driven Aircraft",
    "Combat Rifleman": "CbtRifle|Cmbt Rifleman", "Computer": "Comp", "Heavy Weapons": "HvyWpn",
    "Medical": "Medic", "Mechanical": "Mechanic", "Gunnery": "Gunner", "Navigation": "Navigator",
    "Leader": "Leadership", "Admin": "Administration", "Carousing": "Carouse",
}
CASH = {
    "Cr10,000": 10000, "Cr9000": 9000, "Cr0": 0, "CR 65000": 65000, "5000 CR": 5000,
    "cr5000": 5000, "10000 credits": 10000, "100000 credits": 100000, "Credits: 30,000": 30000,
    "Cash: 30000": 30000, "Cr6.000": 6000, "Cr1,250,000": 1250000, "Cr10 000": 10000,
    "KCr84": 84000, "MCr1.5": 1500000, "-Cr500": -500, "Cr−500": -500, "Cr2,000.00": 2000,
}
BENEFITS = {
    "Low Passage, Low Psg, LowPsg": ["Low Passage"] * 3,
    "Mid Passage, MidPsg, high psg": ["Middle Passage", "Middle Passage", "High Passage"],
    "2 Low Passages, Blade x2, HighPsg (1)": ["Low Passage"] * 2 + ["Blade"] * 2 + ["High Passage"],
    "TAS, Travellers', Travellers, Traveller's": ["Travellers'"] * 4,
    "Free Trader, 20 years old, 20 years to pay, Gun":
        ["Free Trader (20 years old, 20 years to pay)", "Gun"],
    "Benefits: 9 mm pistol, Cr5000 bond": ["9 mm pistol", "Cr5000 bond"],
}
RANKS = {
    "Merchant 4th Officer": ("4th Officer", 1), "Merchants FourthOffc": ("4th Officer", 1),
    "Navy LtCmdr": ("Lt Cmdr", 3), "navy Lt Commander": ("Lt Cmdr", 3),
    "Army Lt. Colonel": ("Lt Colonel", 4), "Marines Force Cmdr": ("Force Cmdr", 3),
    "Army Captain (ret.)": ("Captain", 2), "Retired Navy Captain": ("Captain", 5),
    "PVT": ("Private", 0), "CPL": ("Corporal", 0), "PO2": ("Petty Officer Second Class", 0),
    "Army Sergeant Major": ("Sergeant Major", 0), "scouts (drafted)": (None, 0),
}
# fmt: on


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout(layout):
    text, expected = LAYOUTS[layout]
    assert read(text) == expected
    assert read(text.replace("\n", " \r\n").replace("  ", "\xa0 ")) == expected


def test_every_layout_with_a_upp_can_share_a_file():
    cases = [case for case in LAYOUTS.values() if "upp" in case[1]]
    reading = read_characters("\n\n".join(text for text, _ in cases), SKILLS)
    assert [said(each) for each in reading.characters] == [expected for _, expected in cases]


@pytest.mark.parametrize("skill", SPELLINGS)
def test_spellings_of_a_skill(skill):
    for typed in SPELLINGS[skill].split("|"):
        assert read_character(f"Kit 777777, {typed}-2", SKILLS)[0].skills == {skill: Rating(2)}


@pytest.mark.parametrize(
    "typed", ["Pilot-1", "Pilot -1", "Pilot 1", "Pilot: 1", "Pilot,1", "pilot-1+", "Pilot–1"]
)
def test_level_marks(typed):
    assert read(f"Kit 777777\n{typed}")["skills"] == {"Pilot": "1"}
    assert read_skills(f"{typed}, Nav-U.0.1", SKILLS) == (
        {"Pilot": Rating(1), "Navigation": Rating(None, 0, 1)},
        [],
    )


@pytest.mark.parametrize("typed", CASH)
def test_cash(typed):
    assert read_cash(typed) == CASH[typed]
    sheet = read(f"Kit 777777 {typed} 2 terms, Pilot-1")
    assert (sheet["cash"], sheet["terms"], sheet["upp"]) == (CASH[typed], 2, "777777")


def test_an_amount_alone_may_be_a_bare_signed_number():
    assert [read_cash(each) for each in ("500", "+1,500", " -20 ")] == [500, 1500, -20]


@pytest.mark.parametrize(
    "typed", ["6,000/yr Retirement Pay", "(6000 CR annual)", "CR 6000 a year", "Pension: 6000"]
)
@pytest.mark.parametrize("label", ["", "Benefits: "])
def test_a_pension_is_not_cash(label, typed):
    sheet = read(f"Kit 777777 Cr500\n{label}{typed}")
    assert (sheet["cash"], sheet["pension"], sheet.get("benefits")) == (500, 6000, None)


@pytest.mark.parametrize("typed", BENEFITS)
def test_benefits(typed):
    assert read(f"Kit 777777\n{typed}")["benefits"] == BENEFITS[typed]


@pytest.mark.parametrize("typed", RANKS)
def test_ranks(typed):
    sheet = read(f"{typed} Kit Hale 777777")
    assert (sheet.get("rank_title"), sheet["rank"], sheet["name"]) == (*RANKS[typed], "Kit Hale")


@pytest.mark.parametrize(
    ("typed", "title", "name"),
    [
        ("Sir Captain Kit", "Knight", "Kit"),
        ("Captain Dame Kit", "Dame", "Kit"),
        ("Marquesa Captain Kit", "Marchioness", "Kit"),
        ("Dr. Captain Kit", None, "Dr. Kit"),
        ("Captain Von Kit", None, "Von Kit"),
    ],
)
def test_titles_come_before_or_after_the_rank(typed, title, name):
    sheet = read(f"{typed} 777777")
    assert (sheet.get("noble_title"), sheet["rank_title"], sheet["name"]) == (
        title,
        "Captain",
        name,
    )


def test_the_other_mark_for_the_dead():
    assert read("Kit 777777 ✝")["alive"] is False


@pytest.mark.parametrize(
    "text",
    [
        "Kit 777777\nPilot-1\nIvy 888888\nPilot-2",
        "Kit\n777777\nPilot-1\nIvy\nUPP: 888888",
        "Kit\n777777\nBenefits:\nRifle\nIvy\n888888",
        "Name: Kit\nAge: 22\nName: Ivy\nAge: 30",
        "Kit (Dex 7)\nIvy (Int 8)",
        "- Kit, Pilot-1\n- Ivy, Pilot-2",
        "Kit Pilot-1\n\nIvy Pilot-2",
        "Kit 777777\n\nShe is tall, and flies well.\n\nIvy 888888",
        "| Name | UPP |\n|---|---|\n| Kit | 777777 |\n| Ivy | 888888 |",
    ],
)
def test_where_the_next_character_begins(text):
    assert names(text) == ["Kit", "Ivy"]


@pytest.mark.parametrize("label", ["History", "Story", "Progress"])
def test_a_history_that_the_user_wrote_goes_to_the_secret_notes(label):
    text = f"Kit 777777\n{label}:\n  Born on Regina\n  Term 1: won Cr500\nSkills: Pilot-1"
    reading = read_characters(text, SKILLS)
    assert reading.referee_notes == [f"{label}:\n  Born on Regina\n  Term 1: won Cr500"]
    assert said(reading.characters[0]) == {"name": "Kit", "upp": "777777", "skills": {"Pilot": "1"}}


@pytest.mark.parametrize(
    "text",
    [
        "Lazlo (no Vacc Suit training, Dex 7)\n\n874B8B Navy Lieutenant, 2 terms",
        "Lazlo (Pilot-1)\n3) 874B8B Navy Lieutenant, 2 terms",
    ],
)
def test_a_nameless_character_is_not_merged_into_a_partial_one(text):
    lazlo, other = read_characters(text, SKILLS).characters
    assert (lazlo.name, lazlo.upp, other.name, other.upp) == ("Lazlo", None, None, "874B8B")


def test_a_service_and_rank_may_follow_the_name():
    jo, al = read_characters("Jo Kay Army Captain 777777\nAl Major 777777", SKILLS).characters
    assert (jo.name, jo.service, jo.rank) == ("Jo Kay", "Army", 2)
    assert (al.name, al.rank_title) == ("Al Major", None)


def test_skills_under_the_possessions_are_skills():
    (jo,) = read_characters("Jo\nPossessions:\nAK-47\nPilot-1, Admin-2", SKILLS).characters
    assert (jo.benefits, sorted(jo.skills)) == (("AK-47",), ["Admin", "Pilot"])


@pytest.mark.parametrize(
    "opening",
    ["History:\n  Coming of age", "Story:\n  Coming of age", "Progress:\n  As of 001-1105"],
)
def test_a_history_that_muster_printed_is_skipped(opening):
    account = f"{opening}\n  Term 1: Cr500, Pilot-3\n    UPP 999999"
    reading = read_characters(f"Kit 777777\n{account}\n\nIvy 888888\n{account}\nSeed: 12", SKILLS)
    assert [said(each) for each in reading.characters] == [
        {"name": "Kit", "upp": "777777"},
        {"name": "Ivy", "upp": "888888"},
    ]
    assert reading.notices == []


@pytest.mark.parametrize("width", range(44, 100, 7))
def test_a_character_copied_from_a_narrow_terminal(width):
    lines = [
        "Navy Petty Officer Third Class Kit Hale  796C42  Age 38  5 terms  Pension Cr4,000",
        "Skills: Body Pistol-1, Jack-of-all-Trades-1, Ship's Boat-1, Vacc Suit-0, Zero-G Combat-1",
        "Benefits: High Passage x2, Free Trader (new, 40 years of payments left), Laser Rifle",
    ]
    wrapped = [
        textwrap.fill(x, width, subsequent_indent="  ", break_on_hyphens=False) for x in lines
    ]
    assert read("\n".join(wrapped)) == read("\n".join(lines))
