"""Rolling to order. Results are checked from their printed sheets, not by the search's own test."""

import re
from pathlib import Path

import pytest
from scripted import BROAD, Played

from muster.analysis.ranges import NO_LIMIT
from muster.analysis.wishes import parse_wishes
from muster.rules.errors import MusterError
from muster.standard.skills import standard_skills

GUNS = [
    *("Body Pistol", "Auto Pistol", "Revolver", "Carbine", "Rifle", "Auto Rifle", "Shotgun"),
    *("SMG", "Laser Carbine", "Laser Rifle"),
]


def level(sheet, *skills):
    """The best written level among some skills, or -1."""
    return max(int(sheet["skills"].get(skill, "-1").partition(".")[0]) for skill in skills)


def score(sheet, name):
    return int(sheet["upp"][["Str", "Dex", "End", "Int", "Edu", "Soc"].index(name)], 16)


WISHES = {
    "Vacc Suit-1, Pilot-2, Dex 9+": lambda sheet: (
        level(sheet, "Vacc Suit") >= 1 and level(sheet, "Pilot") >= 2 and score(sheet, "Dex") >= 9
    ),
    "any gun-2; age 30 or less": lambda sheet: level(sheet, *GUNS) >= 2 and sheet["age"] <= 30,
    "forward observer and Rank 3+": lambda sheet: (
        level(sheet, "Forward Observer") >= 1 and sheet["rank"] >= 3
    ),
    "Education 13, Age 26-34": lambda sheet: score(sheet, "Edu") >= 13 and 26 <= sheet["age"] <= 34,
    "Age 42+, Jack-of-all-Trades-1": lambda sheet: (
        sheet["age"] >= 42 and level(sheet, "Jack-of-all-Trades") >= 1
    ),
    "enlisted, Soc 6 or less": lambda sheet: sheet["rank"] == 0 and score(sheet, "Soc") <= 6,
    "Rank 0, Dex ≤ 5, Pilot > 1": lambda sheet: (
        sheet["rank"] == 0 and score(sheet, "Dex") <= 5 and level(sheet, "Pilot") >= 2
    ),
    "Rank 1-2, Age 34+, no gun": lambda sheet: (
        sheet["rank"] in (1, 2) and sheet["age"] >= 34 and level(sheet, *GUNS) < 1
    ),
    "officer, Soc = B, Admin-1 or less": lambda sheet: (
        sheet["rank"] > 0 and score(sheet, "Soc") == 11 and level(sheet, "Admin") <= 1
    ),
    # A stand-in does not count, though Pilot would serve in a task.
    "Ship's Boat-1": lambda sheet: level(sheet, "Ship's Boat") >= 1,
}


@pytest.mark.parametrize("rules", ["", "--tables book1 --skills levels"])
@pytest.mark.parametrize("want", WISHES)
def test_every_result_meets_every_wish(muster, want, rules):
    party = muster.json(f'roll -n 4 --want "{want}" --seed 1 {rules}')
    assert [sheet["alive"] and WISHES[want](sheet) for sheet in party] == [True] * 4


@pytest.mark.parametrize(
    ("spellings", "least", "most"),
    [
        ("9|-9|: 9|9+|>= 9|≥9|> 8|over 8|at least 9|9 or more|=> 9|>= 9+", 9, NO_LIMIT),
        ("5-|5–|<= 5|≤ 5|=<5|< 6|＜6|under 6|at most 5|no more than 5|5 or less|up to 5", 0, 5),
        ("6-11|6 to 11|6–B|11-6", 6, 11),
        ("= 10|exactly 10|== a|10-10", 10, 10),
    ],
)
def test_every_way_of_saying_how_much_means_the_same(spellings, least, most):
    for spelling in spellings.split("|"):
        [wish] = parse_wishes(f"Dex {spelling}", standard_skills()).each
        assert (wish.fact, wish.least, wish.most) == (1, least, most), spelling


@pytest.mark.parametrize("name", ["Dex", "Pilot", "Age", "Rank", "Grade", "any gun"])
def test_a_sign_or_word_that_is_not_understood_is_never_dropped(name):
    for shape in (
        *("{} != 2", "{} ≠ 2", "{} ~2", "{}‹2", "{} <> 2", "{} < -1", "{} <= 2+", "{} 2 or so"),
        *(
            "!{}",
            "-{} 2",
            "<2 {}",
            "{} 2.1",
            "{} 2 max",
            "{} not 2",
            "{} 2 or 4",
            "{}-",
            "not {} 2",
        ),
    ):
        with pytest.raises(MusterError):
            parse_wishes(shape.format(name), standard_skills())


@pytest.mark.parametrize(
    ("want", "grades"),
    [
        ("E4", "E4"),
        ("e-5+", "E5 E6 E7 E8 E9"),
        ("under E3", "E1 E2"),
        ("grade E3-E4", "E3 E4"),
        ("O2", "O2"),
        ("O3 or less", "O1 O2 O3"),
    ],
)
@pytest.mark.parametrize("service", ["army", "navy"])
def test_grades_are_wished_for_year_by_year(muster, service, want, grades):
    party = muster.json(f"roll -n 6 --tables yearly --service {service} --want '{want}' --seed 1")
    assert {sheet["grade"] for sheet in party} <= set(grades.split())


def test_the_broad_tables_have_enlisted_grades_too(muster):
    party = muster.json("roll -n 20 --want 'E5-E7' --seed 1")
    assert {(sheet["rank_title"], sheet["terms"]) for sheet in party} == {
        ("Gunnery Sergeant", 3),
        ("Petty Officer First Class", 3),
    }


def test_the_dead_among_the_discards_are_counted(muster):
    Path("pit.toml").write_text(
        'format = 2\nname = "Pit"\ncareers.other = { enlistment = 2, survival = "8+, no DMs" }'
    )
    said = muster.run("roll -n 50 --world pit.toml --service other --terms 1 --seed 1").stderr
    discarded, died = map(int, re.findall(r"\d+", said))
    assert "ended in death" in said
    # 21 in 36 die, and 15 x 35 in 36 x 36 fit: the rest throw a 12 and must serve on.
    assert 45 < died <= discarded < 110
    assert discarded - died < 6


def test_wishes_hold_together_with_service_branch_and_terms(muster):
    for sheet in muster.json("roll -n 5 --branch flight --terms 3 --want Pilot-2 --seed 1"):
        assert (sheet["branch"], sheet["terms"], level(sheet, "Pilot") >= 2) == ("Flight", 3, True)


def test_a_youth_can_be_wished_for(muster):
    party = muster.json("roll -n 5 --terms 0 --want 'Soc 11+' --seed 1")
    assert all(score(sheet, "Soc") >= 11 and sheet["noble_title"] for sheet in party)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--want Pilot --service army --tables book1", "no table gives enough for Pilot-1 (Army)"),
        ("--want Broker --service navy --branch medical", "Navy in Medical"),
        ("--want Recon --tables book1", "no table gives enough"),
        ("--want Pilot-9", "more rolls than 13 terms can give"),
        ("--want Pilot-3 --service scouts --terms 1", "more rolls than 1 term can give"),
        ("--want 'Pilot-2, Medical-2' --service scouts --terms 1", "more rolls"),
        ("--want 'Trader, Fleet Tactics'", "no table gives enough"),
        ("--want 'Dex 16+'", "maximum of 15"),
        ("--want 'Rank 1' --service scouts", "highest rank"),
        ("--want 'Rank 6' --service merchants", "highest rank"),
        ("--want 'Rank 4, Age 22 or less'", "highest rank"),
        ("--want 'Age 23-25'", "ends at that age"),
        ("--want 'Age 90+'", "ends at that age"),
        ("--want 'Age 40+' --terms 2", "of that many terms"),
        ("--want Rifle --terms 0", "before serving a term"),
        ("--want 'Str 13' --terms 0", "before serving a term"),
        ("--want Pilto-2", "Did you mean Pilot?"),
        ("--want sergeant", "officer, Rank 3+, E5+ or Soc 11+"),
        ("--want 'Pilot-2 Dex 8'", "separated by commas"),
        ("--want 'Soc 9+, Soc 6 or less'", "Nobody fits both Soc 9+ and Soc 6 or less"),
        ("--want 'enlisted, O2' --tables yearly", "Nobody fits both O2 and enlisted"),
        ("--want 'Rifle-2, no gun'", "Nobody fits both Rifle-2 and no Gun Combat"),
        ("--want 'Age 30+, Age < 30'", "No age meets"),
        ("--want 'Str < 1'", "Nobody has Str 0"),
        ("--want 'no Pilot' --service scouts", "everyone is given Pilot"),
        ("--want 'Soc 9 or less' --service nobles", "entry needs Soc 10+"),
        ("--want E5 --service army", "which are E2, E4, E6, E8, E9 (Army)"),
        ("--want E2 --service army --terms 3", "which are E6 (Army)"),
        ("--want E2+ --tables book1", "no enlisted grades"),
        ("--want E2+ --service scouts", "no enlisted grades"),
        ("--want O2", "no officers’ grades"),
        ("--want E5 --tables yearly --service army --terms 1", "which are E1, E2, E3, E4 (Army)"),
        ("--tables yearly --service army --branch commando --terms 1", "in a first term"),
        ("--tables yearly --branch flight --want E4", "everyone is an officer (Navy in Flight)"),
        ("--want E2 --terms 0", "before serving a term"),
        ("--want 'terms 3'", "--terms"),
    ],
)
def test_a_hopeless_wish_is_refused_with_its_reason_before_any_try(muster, options, reason):
    # Had a search begun, its budget of one try would have been the reason given.
    assert reason in muster.error(f"roll {options} --budget 1")


def test_a_world_may_let_the_enlisted_into_a_branch_for_officers(muster):
    Path("w.toml").write_text(
        'format = 2\nname = "W"\ncareers.navy.yearly.schooling."Flight School".after = "College"'
    )
    options = "--world w.toml --branch flight --want 'Rank 0' --budget 1"
    # The search begins, and so it is the budget that stops it.
    assert "in 1 try" in muster.error(f"roll {options} --seed 1")


def test_a_rare_wish_stops_at_a_budget_that_can_be_raised(muster):
    command = "roll --want 'Soc 14+' --seed 1"
    assert "in 3 tries" in muster.error(f"{command} --budget 3")
    assert score(muster.json(command)[0], "Soc") >= 14
    assert "500000" in muster("roll --help")


def test_the_budget_is_for_each_character(muster):
    assert len(muster.json("roll -n 200 --budget 30 --seed 1")) == 200


@pytest.mark.parametrize("rules", ["", "--tables book1", "--world urban", "--world rugged"])
@pytest.mark.parametrize(
    ("kind", "service", "size"),
    [
        ("scout ship", "Scouts", 3),
        ("free trader", "Merchants", 4),
        ("liner", "Merchants", 9),
        ("patrol cruiser", "Navy", 10),
        ("army squad", "Army", 8),
        ("marine squad", "Marines", 8),
    ],
)
def test_every_named_crew_can_be_filled(muster, kind, service, size, rules):
    needs = {
        "Pilot": ["Pilot"],
        "Navigator": ["Navigation"],
        "Engineer": ["Engineering"],
        "Medic": ["Medical"],
        "Steward": ["Steward"],
        "Gunner": ["Gunnery"],
        "Leader": ["Tactics"],
    }
    crew = muster.json(f"crew {kind} --seed 1 {rules}")
    assert [sheet["service"] for sheet in crew] == [service] * size
    assert all(level(sheet, *needs.get(sheet["notes"][0], GUNS)) >= 1 for sheet in crew)


def test_a_crew_of_ones_own_takes_a_wish_for_everyone(muster):
    crew = muster.json(
        "crew --berth 'Boss: Leader' --berth '2 Thug: Str 10+' --want 'Int 8' --seed 1"
    )
    assert [sheet["notes"] for sheet in crew] == [["Boss"], ["Thug"], ["Thug"]]
    assert level(crew[0], "Leader") >= 1
    assert min(score(sheet, "Str") for sheet in crew[1:]) >= 10
    assert min(score(sheet, "Int") for sheet in crew) >= 8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("scout ship --berth 'Admiral: Rank 6'", "Admiral: These tables cannot"),
        ("", "scout ship, free trader"),
        ("linner", "Did you mean liner?"),
        ("--berth Pilot-2", "not a berth"),
    ],
)
def test_a_crew_is_refused_before_anyone_is_rolled(muster, options, cause):
    result = muster.run(f"crew {options}")
    assert cause in result.stderr
    assert (result.exit_code, result.stdout) == (1, "")


@pytest.mark.parametrize(("service", "met"), [("Army", True), ("Scouts", False)])
def test_b5_a_scouts_grade_is_only_for_dms_and_meets_no_wish(service, met):
    recruit = Played(service, "777777", [2], rules=BROAD).recruit
    assert parse_wishes("E2", standard_skills()).met_by(recruit) == met
