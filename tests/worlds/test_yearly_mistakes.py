"""Every mistake in a `yearly` section makes one message, and no cell is written in vain."""

import tomllib
from random import Random
from statistics import mean

import pytest

from muster.analysis.automatic import AutomaticPlayer, Plan
from muster.chargen.model import RETIREMENT_TERMS, STARTING_AGE
from muster.chargen.options import HouseRules
from muster.chargen.procedure import Procedure
from muster.rules.dice import RandomDice
from muster.standard.data_files import shipped
from muster.standard.editions import EDITION
from muster.worlds.careers.fields import keys_of, sections
from muster.worlds.careers.keys import Findings, Key
from muster.worlds.careers.unused_keys import report_unknown
from muster.worlds.loading import load_world, world_text
from tests.worlds.changes import LEFT_OUT, SIX, changed, changed_at_random, problems
from tests.worlds.manual import PAGE, page

HEAD = 'format = 2\nname = "Fell"\n'
ARMY, NAVY = "careers.army.yearly", "careers.navy.yearly"
ALPINE = f'careers.army.branches.Alpine.service = "{SIX}"\n'
ROWS = ", ".join(f'{total} = "Raid"' for total in (2, 3, 4, 5, 6, 8, 9, 10, 11, 12))
TERM = '[[careers.army.assignments]]\nname = "Riot duty"\n'


MISTAKES = [
    (ALPINE + f"{ARMY}.branches.Alpine.unit = {{ {ROWS} }}", "Alpine.unit", 'like: 7 = "Raid"'),
    (f"careers.army.branches = false\n{ARMY}.unit = {{ {ROWS} }}", "yearly.unit", "roll of 7."),
    (f"{ARMY}.branches.Support.unit.7 = false", "Support.unit", "roll of 7."),
    (f"{NAVY}.assignments.Siege = false", "yearly.unit", "roll of 4."),
    (f'{ARMY}.unit.7 = "Riad"', "unit.7", "no assignment called 'Riad'. Did you mean Raid?"),
    (f'{ARMY}.unit.7 = "Picnic"', "unit.7", f"New ones go under [{ARMY}.assignments]"),
    (f'{ARMY}.unit.13 = "Raid"', "unit.13", "No roll can reach"),
    (f'{ARMY}.unit.seven = "Raid"', "unit.seven", "total of the dice"),
    (f'{ARMY}.unit = "Raid, Raid"', "yearly.unit", "should be a section"),
    (f"{ARMY}.assignments.Riad.survival = 5", "assignments.Riad", "Did you mean Raid?"),
    (f'{ARMY}.assignments.Picnic.like = "Raid"', "assignments.Picnic", "a row in a unit table"),
    (f"{ARMY}.assignments.Riad = false", "assignments.Riad", "Did you mean Raid?"),
    (f"{ARMY}.assignments.Raid.survivl = 5", "Raid.survivl", "Did you mean survival?"),
    (f'{ARMY}.assignments.Raid.survival = "(5+)"', "Raid.survival", "brackets"),
    (f'{ARMY}.assignments.Garrison.teaches = "Recon"', "Garrison.teaches", "a skills throw"),
    (f'{ARMY}.assignments.Raid.teaches = "Rekon"', "Raid.teaches", "Did you mean Recon?"),
    (f'{ARMY}.assignments.Raid.like = "Garrison"', "Raid.like", "Only something new"),
    (f'[{ARMY}]\nunit.7 = "X"\nassignments.X.like = "Riad"', "X.like", "Did you mean Raid?"),
    (
        f'[{ARMY}]\nunit.7 = "X"\nassignments.X = {{ survival = 4, decoration = 4, skills = 4 }}',
        "X.promotion",
        "like promotion = 7",
    ),
    (
        f'[{ARMY}]\nunit = {{ {ROWS}, 7 = "Raid" }}\nassignments.Raid.survival = 15',
        "Raid.survival",
        "Lower one of them to 12",
    ),
    (f"{ARMY}.survival = 7", "yearly.survival", "Did you mean survival_dms?"),
    (f'{ARMY}.grades = "A, B"', "yearly.grades", "belongs under [careers.army]"),
    ('careers.army.unit.7 = "Raid"', "army.unit", f"belongs under [{ARMY}]"),
    (f'{ARMY}.special.3 = "Comando School"', "special.3", "Did you mean Commando School?"),
    (f'{ARMY}.schools.Camp.skills = "Recon"', "schools.Camp", "a row among the special"),
    (f"{ARMY}.schools.Recruiting.each = 3", "Recruiting.each", "without skills"),
    (f'{ARMY}.branch_dms = "+1 always"', "branch_dms", "a branch roll"),
    (f"{ARMY}.command_duty = 7", "command_duty", "general = false"),
    (f"{ARMY}.branches.Infantri.survival_dms = []", "Infantri", "Did you mean Infantry?"),
    (f"{ARMY}.branches.Infantry = false", "Infantry", "closed = true"),
    (
        f"careers.army.branches.Cavalry.closed = true\n{ARMY}.branches.Cavalry.skills_dms = []",
        "branches.Cavalry",
        "an open branch",
    ),
    (f'{ARMY}.branches.Support.open_to = "graduates"', "open_to", 'opens = "Support"'),
    (f'navy = "planetary"\n{NAVY}.navies.Imperial.enlistment = 3', "Imperial", "allow that kind"),
    (f'{ARMY}.tables.NCO.during = "Riad"', "NCO.during", "Did you mean Raid?"),
    (f"{ARMY}.decorations = {{ A.margin = 1, B.margin = 1 }}", "B.margin", "same margin"),
    (f'{ARMY}.like = "nvy"', "yearly.like", "Did you mean navy?"),
    ("[careers.scouts.yearly]", "scouts.yearly.like", 'like = "army"'),
    (
        'careers.army = { ranks = "A, B", benefits = "A, B, C, D, E, F", yearly = {} }',
        "army.benefits",
        "Add 1 more",
    ),
    ("careers.army.survival = 15", "army.survival", "Nobody can roll more than 14"),
    ("careers.army.survival = 7+", "", 'in quotes, like "7+"'),
    (TERM + "survival_dm = -10", "army.assignments", "Raise one to -9"),
    (TERM + "weight = 0", 'assignments."Riot duty".weight', "from 1 to 1000"),
    (TERM + TERM + "weight = 0", "assignments[2].weight", "from 1 to 1000"),
    (TERM + 'branches = "Suport"', '"Riot duty".branches', "Did you mean Support?"),
    (TERM + "decoration = 8", '"Riot duty".decoration', "no decorations to win"),
    (TERM + "decorations.Star.margin = 0", "decorations.Star", "a decoration throw"),
    ("careers.army.decorations.Star.margin = 0", "decorations.Star", "with a decoration throw"),
]


@pytest.mark.parametrize(("line", "key", "fix"), MISTAKES, ids=[key for _, key, _ in MISTAKES])
def test_one_mistake_makes_one_message(line, key, fix):
    ((reported, message),) = problems(HEAD + line)
    assert reported.endswith(key)
    assert fix in message


def test_a_row_taken_from_a_shipped_world_is_a_gap():
    text = world_text("rugged").replace('7 = "Wilderness training"\n', "", 1)
    ((key, message),) = problems(text)
    assert key == f"{ARMY}.branches.Forest.unit"
    assert message.startswith("Nothing is given for a roll of 7.")


def test_the_manual_lists_the_keys_as_they_are_declared():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run: python -m tests.worlds.manual"


def test_the_standard_careers_use_declared_keys_and_defaults():
    for name in ("book1", "broad", "yearly", "supplement4"):
        findings = Findings()
        report_unknown(Key({"careers": shipped(name)["careers"]}, findings))
        assert findings.problems == []
    career = keys_of("career")
    assert (career["starting_age"].default, career["retirement"].default) == (
        STARTING_AGE,
        RETIREMENT_TERMS,
    )
    assert keys_of("world")["format"].high == EDITION


EVERY_KEY = tomllib.loads(f"""
{HEAD}
[careers.navy]
branches.Deep.service = "{SIX}"

[{NAVY}]
like = "navy"
reenlistment = "5+, +1 if E4+"
officer_grades = "A, B, C"
ranks = [1, 2, 3]
cascades.Vehicle = "ATV, Air/Raft"
usual_branch = "Gunnery"
branch_roll.3 = "Deep"
officer_branch_roll.3 = "Deep"
branch_dms = "+1 if Edu 9+"
chooses_branch = "Soc 11+"
first_year = {{ story = "Drill.", gives = "Recon", rolls = 1, officer_tables = "Lore" }}
general_dms = "+1 if Int 8+"
command_dm = -1
enlisted_unit_dms = "+1 if Str 8+"
survival_trade = 2
retention = 5
decorations.Star = {{ margin = 1, title = "The Star", promotion_dm = 1 }}
wound_award = "Scar"
combat_ribbon = "Red"
command_ribbon = "Gold"
branch_table = "Trade"
special.2 = "Camp"
officer_special.2 = "Camp"
special_dms = "+1 if Edu 8+"
officer_special_dms = "+1 if Edu 8+"
instructors_return = true
officers_transfer = true
command_duty = 8
command_duty_dms = "+1 if Soc 8+"
unit.7 = "Dive"
survival_dms = "+1 if End 8+"
decoration_dms = "+1 if Dex 8+"
promotion_dms = "+1 if Soc 8+"
skills_dms = "+1 if Int 8+"
navies.Planetary = {{ description = "Home.", enlistment = 5, highest_grade = 2, tech_level = 12 }}

[{NAVY}.assignments.Dive]
like = "Strike"
description = "Down"
story = ["Dark.", "Cold."]
survival = 4
decoration = 8
promotion = "(7+)"
skills = 6
teaches = "Recon"
combat = false
decorations.Pearl.margin = 0

[{NAVY}.branches.Deep]
enlisted_name = "Divers"
open_to = "officers"
navies = "Planetary"
reenlistment_dm = 1
command_duty = false
general.0 = "Command"
general.1 = "Command"
general.2 = "Staff"
general.3 = "Staff"
general.4 = "Staff"
general.5 = "Staff"
general.6 = "Special"

[{NAVY}.tables.Lore]
like = "Petty Officer"
called = "Sea lore"
kind = "education"
open_to = "E2+"
during = "Dive, Patrol"
except_during = "Patrol"
rows = "{SIX}, Survival"
dms = "+1 if E3+"

[{NAVY}.schools.Camp]
like = "Recruiting"
description = "Tents"
story = "Mud."
gives = "Recon"
skills = "Survival"
each = 3
rows = "{SIX}, Hunting"
chosen_dm = 1
rolls = "Lore, Trade"
instructor = 2
cross_training = "roll"
opens = "Deep"
commission = true
age_limit = 30
attache = 3

[{NAVY}.schooling.Lyceum]
like = "College"
description = "Books."
open_to = "Int 5+"
after = "College"
admits = "honors"
admission = 5
success = 5
years = 2
notc = 5
education = "1D-1"
education_dms = "+1 if Int 9+"
honors = 9
honors_give = "Admin"
gives = "Legal"
skills = "Computer"
each = 3
grade = 2
branch = "Deep"
enlists = true
""")
CELLS = [
    key
    for key in Key(EVERY_KEY, Findings())["careers"]["navy"]["yearly"].walk()
    if not isinstance(key.value, dict)
]
each_cell = pytest.mark.parametrize("cell", CELLS, ids=lambda key: key.path.removeprefix(NAVY))


def test_the_example_world_has_every_yearly_key(as_toml):
    assert problems(as_toml(EVERY_KEY)) == []
    given = {(key.above.field.section, key.path.rpartition(".")[2]) for key in CELLS}
    for section in (
        "posting",
        "first_year",
        "skill_table",
        "duty",
        "navy",
        "schooling",
        "decoration",
    ):
        assert {(section, name) for name, f in keys_of(section).items() if not f.many} <= given
    written = EVERY_KEY["careers"]["navy"]["yearly"]
    assert set(sections()["yearly"].keys) <= set(written)


@each_cell
def test_a_wrong_type_makes_one_message_at_that_key(as_toml, cell):
    wrong = changed(EVERY_KEY, cell.path.split("."), 1.5)
    assert [key for key, _ in problems(as_toml(wrong))] == [cell.path]


def test_a_navys_tech_level_is_unused_where_the_world_names_its_navy():
    [(key, message)] = problems(f'{HEAD}navy = "planetary"\n{NAVY}.navies.Planetary.tech_level = 5')
    assert key == f"{NAVY}.navies.Planetary.tech_level" and "names its kind of navy" in message


YEARLY = tuple(NAVY.split("."))


class AnyChoice:
    """Tries the Navy, and then takes options that the automatic player would never take."""

    def __init__(self, generator):
        self.generator = generator

    def choose(self, topic, options, recruit):
        return (
            "Navy" if topic == "service" and "Navy" in options else self.generator.choice(options)
        )


def test_any_value_anywhere_is_reported_or_playable(as_toml):
    # With one navy, many are refused and drafted, some of them after a school of the world's own.
    one_navy = changed(EVERY_KEY, (*YEARLY, "navies", "Planetary", "tech_level"), LEFT_OUT)
    one_navy["navy"] = "planetary"
    for name, value in {"after": [], "grade": 0, "notc": 12, "enlists": False}.items():
        one_navy = changed(one_navy, (*YEARLY, "schooling", "Lyceum", name), value)
    assert problems(as_toml(one_navy)) == []
    changes_played = []
    for seed in range(20):
        generator = Random(seed)
        text, changes = changed_at_random((EVERY_KEY, one_navy)[seed % 2], as_toml, generator)
        print(seed, changes)  # Shown if it fails.
        book = load_world(text, "yearly")
        for player in (AutomaticPlayer(generator, Plan("Navy", terms=7)), AnyChoice(generator)):
            procedure = Procedure(book, HouseRules("yearly"), RandomDice(generator), player)
            sheets = [procedure.run().character() for _ in range(30)]
            assert all(sheet.upp and sheet.age >= 10 for sheet in sheets)
        changes_played.append(len(changes))
    # Every example reaches play, and with changes enough to bear on each other.
    assert min(changes_played) >= 1 and mean(changes_played) >= 5
