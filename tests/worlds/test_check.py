"""Every mistake in a world file makes one message, and a file with none can be played."""

import datetime
import tomllib
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muster.worlds.loading import check_world
from tests.worlds.changes import SIX, changed, changed_at_random, problems

HEAD = 'format = 1\nname = "Harrow"\n'


MISTAKES = [
    ('descripton = "x"', "descripton", "Did you mean description?"),
    ('uwp = "C86741-8"', "uwp", "is not a UWP"),
    ('navy = "planetery"', "navy", "Did you mean planetary?"),
    ("tech_level = 99", "tech_level", "from 0 to 33"),
    ('draft = "Army, Navy"', "draft", "six careers"),
    ('draft = "Army, Army, Army, Army, Army, Amry"', "draft", "Did you mean Army?"),
    (
        "careers.navy.closed = true\ncareers.army.closed = true",
        "draft",
        "closed career: Navy, Army.",
    ),
    ("careers.amry.promotion = 5", "careers.amry", "Did you mean army?"),
    ("careers.pirates.closed = true", "careers.pirates", "no such career to close"),
    ("careers.marine.pension = true\ncareers.Marines = {}", "careers.Marines", "same as marine"),
    ("careers.Marine.survivl = 5", "careers.Marine.survivl", "Did you mean survival?"),
    ('careers.guard = { like = "amry", promotion = 5 }', "careers.guard.like", "mean army?"),
    ('careers.army.like = "navy"', "careers.army.like", "Only a new career"),
    ('careers.army.name = "Scouts"', "careers.army.name", "already called Scouts"),
    ('careers.army.name = "Guard"\ncareers.guard.name = "X"', "careers.guard", "already called"),
    ('careers.army.name = " "', "careers.army.name", "A name is needed"),
    ('careers.army.name = "A\\u001b[2J"', "careers.army.name", "U+001B"),
    ('careers.army.ranks = ["A\\u0007"]', "careers.army.ranks[1]", "U+0007"),
    ('careers."a\\nb".pension = true', 'careers."a\\nb"', "control characters"),
    ('careers.army.branches."" = {}', 'careers.army.branches.""', "needs letters"),
    ("careers.army.survival = 77", "careers.army.survival", "up to 20"),
    ("careers.army.survival = false", "careers.army.survival", "Every career needs this throw"),
    ('careers.army.survival = "7+, End 9+"', "careers.army.survival", "is not a DM"),
    ('careers.army.survival = "7, +1 if Luck 9+"', "careers.army.survival", "called 'Luck'"),
    ("careers.hermits.enlistment = 13", "careers.hermits.enlistment", "more than 12"),
    ("careers.scouts.commission = 8", "careers.scouts.ranks", "needs ranks"),
    ('careers.scouts = { commission = 8, rank = "A" }', "careers.scouts.rank", "mean ranks?"),
    ('careers.scouts = { ranks = "A, B", promotion = 8 }', "careers.scouts.ranks", "commission"),
    ('careers.scouts = { ranks = "A, B", commission = 8 }', "careers.scouts.ranks", "promotion"),
    ('careers.army.ranks = "A, B, C, D, E, F, G"', "careers.army.ranks", "at most 6"),
    ('careers.army.ranks = "A,, B"', "careers.army.ranks", "Item 2 is empty"),
    ('careers.merchants.automatic.6 = "Recon"', "careers.merchants.automatic.6", "lists 5"),
    ('careers.other.automatic.1 = "Recon"', "careers.other.automatic.1", "commission"),
    ('careers.army.automatic.0 = "Recon"', "careers.army.automatic.0", "entry"),
    ('careers.army.automatic.1 = "Recon-7"', "careers.army.automatic.1", "1 to 6"),
    ('careers.army.default_skills = "Vehicle"', "careers.army.default_skills", "single skill"),
    ("careers.army.cash = [1, 2, 3, 4, 5, 6]", "careers.army.cash", "row 7"),
    ('careers.army.cash = "1, 2, 3, 4, 5, 6, lots"', "careers.army.cash", "credits"),
    ('careers.army.benefits = "A, B, C, D, E, F"', "careers.army.benefits", "Add 1 more"),
    ('careers.other.benefits = "A, B, C, D, E, Pilto-1"', "careers.other.benefits", "mean Pilot?"),
    (f'careers.army.tables.servce = "{SIX}"', "careers.army.tables.servce", "mean service?"),
    (f'careers.army.service = "{SIX}"', "careers.army.service", "[careers.army.tables]"),
    ('careers.army.draft = "Army"', "careers.army.draft", "top of the file"),
    (f'careers.army.tables.service = "{SIX}x"', "careers.army.tables.service", "mean Recon?"),
    (f'careers.army.tables.service = "{SIX}, -"', "careers.army.tables.service", "Remove 1"),
    ('careers.army.tables.service = "Infantery"', "careers.army.tables.service", "mean Infantry?"),
    ('careers.army.tables.service = "NCO or Staff"', "careers.army.tables.service", "Only the"),
    ('careers.army.tables.special = "OCS"', "careers.army.tables.special", "six schools"),
    ('careers.other.tables.officer_advanced = "NCO"', "careers.other.tables.officer_adv", "commi"),
    (f'tables.NCO = {{ rows = "{SIX}", dms = "+2 if Edu 9+" }}', "tables.NCO.rows", "Add 2 more"),
    (f'tables.NCO = {{ rows = "{SIX}", dms = "-1 if Edu 9+" }}', "tables.NCO.dms", "below row 1"),
    (
        f'tables.NCO = {{ rows = "{SIX}, -", dms = "+1 if Rank 0+, +1 if Grade 4+" }}',
        "tables.NCO.rows",
        "row 8",
    ),
    (f'tables.NCO = {{ row = "{SIX}" }}', "tables.NCO.row", "Did you mean rows?"),
    (f'tables."Army Lfe" = "{SIX}"', 'tables."Army Lfe"', "Did you mean Army Life?"),
    ('schools.Seminary = "Leader"', "schools.Seminary", "No career uses this"),
    ('schools.OCS = { story = "x" }', "schools.OCS", "either skills or a roll"),
    ('schools.OCS = { roll = "educaton" }', "schools.OCS.roll", "Did you mean education?"),
    ("benefits.Yacht = { once = true }", "benefits.Yacht", "No career uses this"),
    ('benefits.Gun = { weapons = "Rifle" }', "benefits.Gun.weapons", "cascade"),
    ("careers.army.branches.Infantri.closed = true", "careers.army.branches.Infantri", "Infantry?"),
    (
        f'careers.other = {{ tables.service = "{SIX}", branches.A.service = "NCO" }}',
        "careers.other.tables.service",
        "never used",
    ),
    ("careers.other.branches.A = { closed = true, service = 'NCO' }", "careers.other.br", "false"),
    ('[careers.army.assignments]\nname = "A"', "careers.army.assignments", "double brackets"),
    ('[[careers.army.assignments]]\nnmae = "A"', "careers.army.assignments[1].nmae", "mean name?"),
    ("[[careers.army.assignments]]\nweight = 2", "careers.army.assignments[1].name", "needed"),
    (
        '[[careers.scouts.assignments]]\nname = "A"\npromotion_dm = 1',
        "careers.scouts.assignments.A.promotion_dm",
        "no effect",
    ),
    ('skills = { Skiing = "common", SKIING = "default" }', "skills.SKIING", "same as Skiing"),
    ('skills = { Medical = "common", Medic = "default" }', "skills.Medic", "same as Medical"),
    ('skills.Vehicle = "common"', "skills.Vehicle", "cascade"),
    ('skills.Strength = "common"', "skills.Strength", "Rename it"),
    ('skills.Mk-2 = "common"', "skills.Mk-2", "Rename it"),
    ('skills.Survivl = "default"', "skills.Survivl", "Did you mean Survival?"),
    ('skills.Skiing = "comon"', "skills.Skiing", "Did you mean common?"),
    ('skils.Skiing = "common"\ncareers.army.default_skills = "Skiing"', "skils", "mean skills?"),
    ("description = “Cold”", "", "curly quotes"),
    ("tech_level =\xa09", "", "no-break space"),
    ("description = Cold", "", "line 3"),
    ("tech_level = " + "9" * 5000, "", "not valid TOML"),
    ("careers.army.survival = 0x" + "f" * 5000, "careers.army.survival", "too large"),
    ("draft = " + "[" * 5000, "", "not valid TOML"),
]


@pytest.mark.parametrize(("line", "key", "fix"), MISTAKES, ids=[line[:60] for line, *_ in MISTAKES])
def test_one_mistake_makes_one_message(line, key, fix):
    ((reported, message),) = problems(HEAD + line)
    assert reported.startswith(key)
    assert fix in message


def test_a_file_needs_a_format_and_a_name():
    assert [key for key, _ in problems("")] == ["format", "name"]


def test_a_newer_format_is_not_picked_apart():
    ((_, message),) = problems("format = 3\nfleets = 3")
    assert "newer Muster" in message


def test_closing_everything_is_one_mistake():
    services = ("navy", "marines", "army", "scouts", "merchants", "other")
    text = HEAD + "".join(f"careers.{service}.closed = true\n" for service in services)
    assert problems(text) == [("careers", "Every career is closed. Open at least one.")]


def test_a_deeply_nested_value_is_refused():
    (_, message), *_ = problems(HEAD + "careers.army.survival" + ".a" * 12 + " = 1")
    assert message == "This value is too large."


def test_the_command_reports_every_mistake_with_its_file(muster, tmp_path):
    (tmp_path / "w.toml").write_text(
        HEAD + "[careers.scouts]\nclosed = true\n[careers.merchants]\nsurvivl = 5\n"
        'automatic.6 = "Pilot"\ntables.service = "Recon, Rifel"'
    )
    lines = muster.error("world check w.toml").removeprefix("Error: ").splitlines()
    assert sorted(line.split(": ")[:2] for line in lines) == [
        ["w.toml", "careers.merchants.automatic.6"],
        ["w.toml", "careers.merchants.survivl"],
        ["w.toml", "careers.merchants.tables.service"],
        ["w.toml", "careers.merchants.tables.service"],
        ["w.toml", "draft"],
    ]


def test_the_command_names_added_and_closed_careers(muster):
    text = HEAD + 'draft = "Army, Army, Army, Army, Army, Army"\n[careers.soldiers]\n'
    said = muster("world check -", input=text + "[careers.navy]\nclosed = true")
    assert said.splitlines()[1:] == ["Added careers: Soldiers", "Closed careers: Navy"]


def test_a_missing_file_offers_the_shipped_worlds(muster):
    assert "rugged and urban" in muster.error("world check nowhere.toml")


EVERY_KEY = tomllib.loads(f"""
format = 1
name = "Harrow"
uwp = "C867741-8"
description = "Cold."
source = "Ours."
tech_level = 9
navy = "subsector"
draft = ["Army", "Army", "Guild", "Guild", "Other", "Other"]
skills.Skiing = "common"
tables.Drill = {{ rows = "{SIX}, Skiing", dms = ["+1 if Term 3+"] }}
schools.Camp = {{ skills = ["Skiing-2"], story = "Snow." }}
schools.Staff = {{ roll = "another branch" }}
benefits.Sledge = {{ once = true, mortgage = 10, repaid = 5 }}
benefits.Sidearm = {{ weapons = "Pistol" }}
careers.navy.closed = true

[careers.guild]
like = "other"
name = "The Guild"
description = "Quiet."
enlistment = "8+, +1 if Int 8+"
survival = 4
commission = 6
promotion = "7+"
reenlistment = 4
ranks = ["Member", "Master"]
grades = "Novice"
first_term_skills = 3
skills_per_term = 2
automatic = {{ entry = "Skiing", 2 = "+1 Soc" }}
default_skills = ["Skiing"]
benefits = "Sledge, Sidearm, Gun, -, +1 Int, Skiing-1"
cash = [1, 2, 3, 4, 5, 6, 7]
pension = true
tables.personal = "Drill"
tables.officer_advanced = "{SIX}"
tables.special = "Camp, Camp, Camp, Staff, Staff, OCS"
assignments = [
  {{ name = "A", weight = 2, survival_dm = -1, promotion_dm = 1, skills = "Recon", story = "B" }},
]

[careers.Army.branches]
Cavalry.closed = true
Alpine = {{ like = "Infantry", description = "High.", education = "Drill or Staff" }}
""")


def paths(value, above=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    for name, part in parts:
        yield (*above, name)
        if isinstance(part, dict | list):
            yield from paths(part, (*above, name))


PATHS = list(paths(EVERY_KEY))


@pytest.mark.parametrize("wrong", [1.5, datetime.date(1983, 2, 16), [[1]], "\x07"], ids=repr)
def test_a_wrong_type_anywhere_makes_one_message_at_that_key(as_toml, wrong):
    assert problems(as_toml(EVERY_KEY)) == []
    noisy = {}
    for path in PATHS:
        keys = [key for key, _ in problems(as_toml(changed(EVERY_KEY, path, wrong)))]
        named = [name for name in path if isinstance(name, str)]
        if len(keys) != 1 or not all(name in keys[0] for name in named):
            noisy[path] = keys
    assert noisy == {}


def test_any_value_anywhere_is_reported_or_playable(as_toml, roll_everything):
    changes_played = []
    for seed in range(20):
        text, changes = changed_at_random(
            EVERY_KEY | {"format": 1 + seed % 2}, as_toml, Random(seed)
        )
        print(seed, changes)  # Shown if it fails.
        assert all(character.upp and character.age >= 10 for character in roll_everything(text))
        changes_played.append(len(changes))
    # Every example reaches play, and with changes enough to bear on each other.
    assert min(changes_played) >= 1 and mean(changes_played) >= 5


DMS = st.lists(
    st.builds(
        "{:+} if {} {}+".format,
        st.integers(-1, 2),
        st.sampled_from(["Edu", "Rank", "Grade", "Term", "TL"]),
        st.integers(0, 4),
    ),
    max_size=3,
)


@settings(max_examples=150)
@given(dms=DMS, rows=st.integers(6, 9), grades=st.sampled_from(["A", "A, B, C", []]))
def test_no_dm_runs_off_a_table_that_passes(as_toml, serve, dms, rows, grades):
    table = {"rows": ["Recon"] * rows, "dms": dms}
    army = {"survival": 2, "grades": grades, "skills_per_term": 6, "tables": {"service": table}}
    text = as_toml({"format": 1, "name": "H", "careers": {"army": army}})
    if not problems(text):
        recruits = serve(text, "Army", 40, favour="service")
        assert all(recruit.gained["Recon"] >= 2 for recruit in recruits)


@pytest.mark.parametrize("part", ["a.", '"a" . ', "'a'.", '"\\"".'])
@pytest.mark.parametrize("line", ["{}a = 1", "[{}a]", "[[{}a]]", "x = {{ {}a = 1 }}", "{}"])
def test_a_key_of_20_000_parts_is_refused_before_it_fills_the_memory(line, part):
    assert problems(HEAD + line.format(part * 20_000)) == [
        ("", "This file has a key with too many dotted parts, on line 3.")
    ]


@pytest.mark.parametrize("written", ['"{}"', "'{}'", '"""\n\\"""\n{}"""', "'''\n{}'''", '"" # {}'])
def test_dots_in_a_text_or_a_comment_make_no_key(written):
    assert check_world(HEAD + "description = " + written.format("o." * 50)).world
