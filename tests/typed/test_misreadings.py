"""Ways of keeping a sheet that are easy to misread. The characters are invented."""

import pytest

from muster.rules.errors import MusterError
from muster.standard.skills import standard_skills
from muster.typed import read_characters
from muster.views.formats.records import character_record

SKILLS = standard_skills()
ANN = {"name": "Ann Voss", "upp": "79A856"}
PILOT = {"skills": {"Pilot": "1"}}

# fmt: off
CASES = [
    ("Ann Voss 79A856\nPilot-1\n\nCareer Summary\nJoined the Navy.\nLeft with Cr500.", PILOT),
    ("Ann Voss 79A856\nPilot-1\n\nService Record\nTerm 1\nAdmin-1", PILOT | {"terms": None}),
    ("Ann Voss 79A856\nPilot-1\n=== Life ===\n Term 1 Year 1\n Term 2 Year 1", {"terms": None}),
    ("Ann Voss\n\n79A856 Army, 3 terms\n\nPurple Heart, MCUF x2\nPilot-1", PILOT | {"terms": 3}),
    ("Ann Voss 79A856\n\nPurple Heart\nPilot-1", PILOT),
    ("Ann Voss 79A856\nPilot-1\n\nGrumpy old sailor\nCr700", PILOT | {"cash": 700}),
    ("Ann Voss 79A856\nShe is tall and wears a red coat.\nPilot-1\nCash: 70", PILOT | {"cash": 70}),
    ("Ann Voss (F) (age 42) (123456) Pilot-1", PILOT | {"upp": "123456", "age": 42}),
    ("Ann Voss Female 79A856", {}),
    ("Ann Voss F 42 79A856", {"age": 42}),
    ("Ann Voss, male, 42, 79A856, Pilot-1", PILOT | {"age": 42}),
    ("Ann Voss 42 yrs 79A856", {"age": 42}),
    ("Ann Voss Sex: F Age: 42 UPP: 79A856", {"age": 42}),
    ("Fleet Admiral Ann Voss 79A856", {"rank_title": "Fleet Admiral"}),
    ("Wet Navy Ensign Ann Voss  79A856", {"service": "Sailors", "rank": 1}),
    ("Ann Voss 79A856 ~~Pilot-2~~ Piloting-1", PILOT),
    ("Ann Voss 79A856 (age 42): Pilot-1", PILOT | {"age": 42}),
    ("Ann Voss [F] (79A856) - (deck hand): Pilot-1", PILOT),
    ("Ann Voss 79A856 (age 42) (GM): Pilot-1", {"skills": {}}),
    ("Chief Engineer Ann Voss 79A856", {}),
    ("Navigator: Ann Voss 79A856 Pilot-1", PILOT),
    ("Captain: Ann Voss 79A856", {"rank_title": "Captain"}),
    ("Hunter Vale 79A856", {"name": "Hunter Vale", "service": None}),
    ("Ref Voss: 79A856, Pilot-1", PILOT | {"name": "Ref Voss"}),
    ("Private Ann Voss UPP: 79A856", {"rank_title": "Private"}),
    ("Name: Ann Voss\nUPP: 79A856\nService: Army (Cavalry)",
     {"service": "Army", "branch": "Cavalry"}),
    ("Name: Ann Voss\nUPP: 79A856\nService: Navy - Flight",
     {"service": "Navy", "branch": "Flight"}),
    ("Ann Voss 79A856\nArmy Infantry, 2 terms", {"service": "Army", "branch": "Infantry"}),
    ("Ann Voss 79A856 Pilot-1 Tactics 8", PILOT),
    ("Ann Voss 79A856\nPilot-1, Psi 9, Morale 9", PILOT),
    ("Ann Voss 79A856\nSkills: Pilot-1, Psi 4", PILOT),
    ("Ann Voss 79A856\nNavy, 2 terms, died in term 2", {"alive": False, "terms": 2}),
    ("Ann Voss 79A856 (KIA)", {"alive": False}),
    ("Ann Voss 79A856\nStatus: Killed in action", {"alive": False}),
    ("Ann Voss 79A856\nHer father, deceased, was a judge", {"alive": True}),
    ("# Ann Voss\n\n79A856\n\n## Skills\n\n* Pilot-1\n\n## Contacts\n\n* Navy",
     PILOT | {"service": None}),
    ("Ann Voss\n\n~ 2 terms or so\n\n79A856", {}),
    ("Ann Voss 79A856\nNavy (1 term) Scouts (2 terms)", {"terms": 3, "service": "Navy"}),
    ("Ann Voss 79A856\nNavy, 1 term\nScouts, 2 terms", {"terms": 3}),
    ("Ann Voss 79A856\nCareers: Navy (1), Tinker (2 terms)", {"terms": 3}),
    ("Ann Voss 79A856\nBorn on Efate 1705 A646930-D\nPilot-1", PILOT),
    ("Ann Voss 79A856\nHomeworld: Efate (A646930-D)\nPilot-1", PILOT),
    ("Ann Voss 79A856\nCr70, Reward Cr5,000\nDebt: Cr900", {"cash": 70}),
    ("crew:\n  - name: 'Ann Voss'\n    upp: '79A856'\n    skills: [\"Pilot-1\"]", PILOT),
    ("name: Ann Voss\nupp: 79A856\nage: \"42\"\nskills:\n  Pilot: 1", PILOT | {"age": 42}),
    ("Surname,Given name,UPP,Skill list\nVoss,Ann,79A856,Pilot-1", PILOT),
    ("Name,UPP,Skills,Jack of all Trades\nAnn Voss,79A856,JoT-2,2",
     {"skills": {"Jack-of-all-Trades": "2"}}),
    ("Ann Voss 79A856\nMedical-2, Medic-2, Medic-2", {"skills": {"Medical": "4"}}),
    ("Ann Voss 79A856\nFoil (2), Rifle (1), Pilot (1)",
     {"skills": {"Foil": "2", "Rifle": "1", "Pilot": "1"}}),
    ("Ann Voss 79A856\nMidPsg (1) Foil (2)", {"benefits": ["Middle Passage", "Foil", "Foil"]}),
    ("Ann Voss 79A856\nBenefits: MidPsg (1) Foil (1)", {"benefits": ["Middle Passage", "Foil"]}),
    ("Ann Voss 79A856\nBenefits: Pilot -1", PILOT),
    ("Ann Voss 79A856\nRank: 6 (Director)", {"rank": 6, "rank_title": "Director"}),
    ("Ann Voss 79A856\nInventory: rope, Foil (2)", {"benefits": ["rope", "Foil", "Foil"]}),
    ("Ann Voss 79A856\nGunnery (Screens)-1, Hvy Wpns (Mortar)-2",
     {"skills": {"Gunnery": "1", "Heavy Weapons": "2"}}),
    ("Ann VossUPP: 79A856TOS: 2\nPilot-1Admin-2",
     {"terms": 2, "skills": {"Pilot": "1", "Admin": "2"}}),
]
# fmt: on


@pytest.mark.parametrize(("text", "expected"), CASES)
def test_one_character_with_the_right_values(text, expected):
    (record,) = map(character_record, read_characters(text, SKILLS).characters)
    wanted = ANN | {"notes": []} | expected
    assert {key: record[key] for key in wanted} == wanted


@pytest.mark.parametrize("number", ["2)", "2.", "2) "])
def test_a_numbered_character_is_not_joined_to_the_one_before(number):
    text = f"Jo Kay 777777\nAdmin-1\n\n{number}Ann Voss UPP: 79A856\nPilot-1"
    records = map(character_record, read_characters(text, SKILLS).characters)
    assert [(each["name"], each["skills"]) for each in records] == [
        ("Jo Kay", {"Admin": "1"}),
        ("Ann Voss", {"Pilot": "1"}),
    ]


def test_unknown_titles_in_a_name_are_pointed_out():
    (notice,) = read_characters("Port Guard Captain Ann Voss 79A856", SKILLS).notices
    assert notice.startswith("line 1: 'Port Guard Captain Ann Voss' is a guess at the name")


def test_a_forms_unknown_label_is_nobodys_name():
    with pytest.raises(MusterError, match=r"^line 1: There is no character here"):
        read_characters("Nombre: Ana Voss\nPerfil: 79A856\nPericias: Pilot-1", SKILLS)


def test_a_speciality_is_kept_as_text():
    reading = read_characters("Ann 79A856 Gunnery (Screens)-1", SKILLS)
    assert reading.referee_notes == ["Gunnery (Screens)-1"]


@pytest.mark.parametrize("text", ['["Ann Voss, 79A856" "Pilot-1"]', "CPL:Ann:Voss:F:79A856:26"])
def test_a_programs_record_is_refused(text):
    with pytest.raises(MusterError, match=r"^line 1: '.*' is a program's record"):
        read_characters(text, SKILLS)
    with pytest.raises(MusterError, match=r"^line 3: '.*' is a program's record"):
        read_characters(f"Jo Kay 777777 Pilot-1\n\n{text}", SKILLS)
