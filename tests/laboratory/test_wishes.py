"""Rolling to order. Results are checked from their printed sheets, not by the search's own test."""

import pytest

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
    # A stand-in does not count, though Pilot would serve in a task.
    "Ship's Boat-1": lambda sheet: level(sheet, "Ship's Boat") >= 1,
}


@pytest.mark.parametrize("rules", ["", "--tables book1 --skills levels"])
@pytest.mark.parametrize("want", WISHES)
def test_every_result_meets_every_wish(muster, want, rules):
    party = muster.json(f'roll -n 4 --want "{want}" --seed 1 {rules}')
    assert [sheet["alive"] and WISHES[want](sheet) for sheet in party] == [True] * 4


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
        ("--want 'Dex 16+'", "ceiling of 15"),
        ("--want 'Rank 1' --service scouts", "highest rank"),
        ("--want 'Rank 6' --service merchants", "highest rank"),
        ("--want 'Rank 4, Age 22 or less'", "highest rank"),
        ("--want 'Age 23-25'", "ends at that age"),
        ("--want 'Age 90+'", "ends at that age"),
        ("--want 'Age 40+' --terms 2", "of that many terms"),
        ("--want Rifle --terms 0", "before serving a term"),
        ("--want 'Str 13' --terms 0", "before serving a term"),
        ("--want Pilto-2", "Did you mean Pilot?"),
        ("--want 'Pilot-2 Dex 8'", "commas between them"),
        ("--want 'Dex <7'", "not understood"),
        ("--want 'terms 3'", "--terms"),
    ],
)
def test_a_hopeless_wish_is_refused_with_its_reason_before_any_try(muster, options, reason):
    # Had a search begun, its budget of one try would have been the reason given.
    assert reason in muster.error(f"roll {options} --budget 1")


def test_a_rare_wish_stops_at_a_budget_that_can_be_raised(muster):
    command = "roll --want 'Soc 14+' --seed 1"
    assert "budget of 3 tries" in muster.error(f"{command} --budget 3")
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
