"""Elliott's broad skills, rulings B1 to B8, with scripted dice."""

import pytest
from msgspec import structs
from scripted import BROAD, Played, term

from muster.worlds.careers.book import standard_careers

SAVED = [12, 12, 12]


def enlisted(service, upp, terms, die, **answers):
    """Serves `terms` in the ranks with no special assignment, and every skill die shows `die`."""
    dice = [
        term(
            *[die] * (2 if number == 1 or service == "Scouts" else 1),
            aging=SAVED if number >= 4 else [],
            reenlist=2 if number == terms else 11,
            special=[5],
        )
        for number in range(1, terms + 1)
    ]
    return Played(service, upp, *dice, [1] * terms, rules=BROAD, commission="no", **answers)


def officer(service, die, **answers):
    """Gains one rank in each of six terms, and so makes three skill rolls and then two a term."""
    dice = [
        term(
            *[die] * (3 if number == 1 else 2),
            rank=[12],
            aging=SAVED if number >= 4 else [],
            reenlist=2 if number == 6 else 11,
            special=[5],
        )
        for number in range(1, 7)
    ]
    promotions = ["no"] + ["yes"] * 5
    return Played(service, "777787", *dice, [1] * 9, rules=BROAD, promotion=promotions, **answers)


def schooled(service, *dice, rules=BROAD, commissioned=False, **answers):
    """One term that ends in a special assignment, whose dice these are."""
    served = term(
        *[2] * (2 + commissioned),
        rank=[12] if commissioned else [],
        reenlist=2,
        special=[6, *dice],
    )
    answers |= {"commission": "yes" if commissioned else "no", "promotion": "no"}
    return Played(service, "777777", served, [1] * (1 + commissioned), rules=rules, **answers)


def dms_by_term(played):
    rolls = [step for step in played.steps("table") if step.term > 0]
    return list({step.term: step.check.total - step.check.throw.total for step in rolls}.values())


def gains_at_school(played):
    history = played.recruit.history
    after = history[history.index(*played.steps("special")) :]
    return {step.subject: step.result for step in after if step.kind in ("skill", "change")}


def test_other_keeps_book_1s_tables_and_throws_no_special_die():
    played = Played("Other", "777777", term(6, 1, reenlist=2), [1], rules=BROAD)
    assert (played.character.upp, played.character.branch) == ("877776", None)
    assert played.steps("special die") == []


def test_book_1s_throws_ranks_and_benefits_stay():
    for service, career in standard_careers("broad").careers.items():
        original = standard_careers("book1").careers[service]
        assert structs.replace(career, branches=original.branches, grades=()) == original


def test_b1_any_branch_is_open_and_is_chosen_once():
    played = enlisted("Marines", "222222", 3, 4, branch="Commando", table="service")
    assert played.player.offered("branch") == [
        ["Marine", "Artillery", "Cavalry", "Support", "Commando"]
    ]
    assert (played.character.branch, played.rolls) == (
        "Commando",
        [("Commando", 1, "Survival")] * 4,
    )


def test_b1_only_edu_8_opens_command_or_staff_which_is_chosen_once_a_term():
    unschooled = enlisted("Army", "777777", 1, 1)
    assert unschooled.player.offered("table") == [["personal", "service", "advanced"]] * 2
    played = enlisted("Army", "777787", 2, 5, table="education", post=["Staff", "Command"])
    assert played.rolls == [("Staff", 0, "Medical")] * 2 + [("Command", 0, "Leader")]


@pytest.mark.parametrize(
    ("service", "table", "dms"),
    [
        ("Army", "NCO", [0, 0, 2, 4, 5, 5]),
        ("Marines", "NCO", [0, 0, 2, 4, 5, 5]),
        ("Navy", "Petty Officer", [0, 0, 2, 4, 4, 4]),
    ],
)
def test_b2_two_grades_a_term_set_the_enlisted_dm(service, table, dms):
    played = enlisted(service, "777777", 6, 6, table="advanced")
    assert dms_by_term(played) == dms
    assert played.rolls[-1] == (table, dms[-1], "Admin")


@pytest.mark.parametrize(
    ("service", "terms", "title"),
    [
        ("Marines", 1, "Lance Corporal"),
        ("Marines", 2, "Lance Sergeant"),
        ("Army", 6, "Sergeant Major"),
        ("Navy", 3, "Petty Officer First Class"),
        ("Merchants", 2, None),
        ("Scouts", 6, None),
    ],
)
def test_b2_a_grade_has_a_title_but_is_not_a_rank(service, terms, title):
    character = enlisted(service, "777777", terms, 2).character
    assert (character.rank, character.rank_title) == (0, title)


def test_b2_a_sergeant_who_is_commissioned_loses_the_nco_dm():
    played = Played(
        "Army",
        "777777",
        term(6, 6, rank=[2], special=[1]),
        term(6, rank=[2], special=[1]),
        term(6, rank=[2], special=[1]),
        term(6, 6, rank=[12, 2], aging=SAVED, reenlist=2, special=[1]),
        [1] * 5,
        rules=BROAD,
        table="advanced",
    )
    assert (dms_by_term(played), played.character.rank_title) == ([0, 0, 2, 0], "Lieutenant")


@pytest.mark.parametrize(
    ("service", "slot", "table", "dms"),
    [
        ("Army", "personal", "Army Life", [1, 1, 2, 2, 2, 3]),
        ("Marines", "personal", "Marine Life", [1, 1, 2, 2, 2, 3]),
        ("Army", "advanced", "NCO", [0] * 6),
        ("Marines", "education", "Command", [0, 0, 1, 1, 1, 2]),
        ("Navy", "personal", "Navy Life", [4] * 6),
        ("Navy", "advanced", "Shipboard Life", [4] * 6),
        ("Navy", "education", "Command Officer", [0, 0, 2, 2, 2, 4]),
    ],
)
def test_b3_officers_take_the_dm_of_the_rank_just_gained(service, slot, table, dms):
    played = officer(service, 6, table=slot)
    assert (played.rolls[0][0], dms_by_term(played)) == (table, dms)


@pytest.mark.parametrize(
    ("service", "branch", "dm", "skill"),
    [
        ("Army", "Infantry", 1, "Vacc Suit"),
        ("Marines", "Marine", 1, "Battle Dress"),
        ("Navy", "Flight", 2, "Pilot"),
        ("Merchants", "Free Trader", 0, "Leader"),
    ],
)
def test_b4_the_service_is_imperial_at_tech_level_12(service, branch, dm, skill):
    played = enlisted(service, "777777", 1, 6, branch=branch, table="service")
    assert played.rolls == [(branch, dm, skill)] * 2


@pytest.mark.parametrize(
    ("office", "slot", "table", "from_term"),
    [
        ("Survey", "service", "Survey", 3),
        ("Exploration", "advanced", "Field Service", 3),
        ("Operations", "service", "Operations", 5),
        ("Detached Duty", "advanced", "Bureaucracy", 5),
        ("Survey", "education", "Administrator Rank", 7),
    ],
)
def test_b5_a_scouts_dm_of_4_comes_with_terms_or_grade(office, slot, table, from_term):
    played = enlisted("Scouts", "777787", 7, 3, branch=office, table=slot)
    assert played.rolls[0][0] == table
    assert dms_by_term(played) == [4 * (number >= from_term) for number in range(1, 8)]


def test_b5_a_scouts_dm_of_4_applies_as_soon_as_the_characteristic_is_reached():
    played = enlisted("Scouts", "877777", 1, 1)
    assert played.rolls == [("Scout Life", 0, "+1 Str"), ("Scout Life", 4, "Gun Combat")]


@pytest.mark.parametrize("reenlistment", [2, 11, 12])
def test_b6_the_die_is_thrown_whether_reenlistment_is_made_or_missed(reenlistment):
    after = [1] if reenlistment == 2 else [2]  # Mustering out, or death in the next term.
    served = term(2, 2, rank=[2], reenlist=reenlistment, special=[6, 5])
    assert Played("Army", "777777", served, after, rules=BROAD).skills["Recruiting"] == "1"


def test_b6_a_school_gives_one_point_in_a_skill_of_the_players_choice():
    played = schooled("Army", 4, school="Zero-G Combat")
    assert played.player.offered("school") == [["Vacc Suit", "Zero-G Combat"]]
    assert gains_at_school(played) == {"Zero-G Combat": "1"}


def test_b6_officers_have_their_own_column():
    assert gains_at_school(schooled("Army", 1, commissioned=True)) == {"Forgery": "1"}


def test_b6_a_scout_school_offers_its_skills_and_not_its_characteristics():
    played = schooled("Scouts", 1, branch="Survey")
    assert played.player.offered("school") == [
        ["Medical", "Mechanical", "Computer", "Admin", "Gunnery"]
    ]


def test_b6_free_traders_have_special_assignments_too():
    assert gains_at_school(schooled("Merchants", 2, branch="Free Trader")) == {"Trader": "1"}


def test_b6_the_first_listed_skill_as_an_option():
    played = schooled("Army", 2, rules=structs.replace(BROAD, school_skill="first"))
    assert (gains_at_school(played), played.player.offered("school")) == ({"Admin": "1"}, [])


def test_b6_the_other_skills_at_level_0_as_an_option_leave_out_cascades():
    rules = structs.replace(BROAD, school_extras="level0")
    played = schooled("Scouts", 3, rules=rules, branch="Communications", school="Navigation")
    assert gains_at_school(played) == {"Navigation": "1", "Engineering": "0", "Gunnery": "0"}
    assert played.skills["Pilot"] == "1"


@pytest.mark.parametrize(("service", "die"), [("Army", 6), ("Navy", 4)])
def test_b7_an_attache_gains_soc_and_no_promotion(service, die):
    played = schooled(service, die, commissioned=True)
    assert (gains_at_school(played), played.character.rank) == ({"Soc": "8"}, 1)
    assert "+1 Soc" not in played.skills


def test_b7_cross_training_is_one_roll_in_another_branch_with_its_dm():
    played = schooled("Navy", 1, 6, branch="Medical", **{"cross-training": "Flight"})
    assert "Medical" not in played.player.offered("cross-training")[0]
    assert (played.rolls[-1], played.character.branch) == (("Flight", 2, "Pilot"), "Medical")


def test_b7_ocs_is_one_roll_on_command_or_staff_whatever_the_edu():
    played = schooled("Army", 6, 3, post="Staff")
    assert (played.rolls[-1], played.character.rank) == (("Staff", 0, "Computer"), 0)


def test_b7_a_merchants_commission_is_one_roll_on_officer_skills():
    played = schooled("Merchants", 6, 5)
    assert (played.rolls[-1], played.character.rank) == (("Officer Skills", 0, "Liaison"), 0)


def test_b7_administrator_school_and_gunnery_school():
    assert gains_at_school(schooled("Scouts", 6, branch="Technical")) == {"Admin": "1"}
    assert gains_at_school(schooled("Navy", 4)) == {"Gunnery": "1"}


def test_b8_pistol_and_space_are_cascades():
    pistols = officer("Army", 6).player.offered("cascade")[0]
    assert pistols == ["Body Pistol", "Auto Pistol", "Revolver"]
    space = enlisted("Scouts", "777777", 1, 6, table="service").player.offered("cascade")[0]
    assert space == ["Engineering", "Gunnery", "Navigation", "Pilot", "Ship's Boat", "Ship Tactics"]


@pytest.mark.parametrize(
    ("service", "branch", "die", "skill"),
    [
        ("Army", "Artillery", 1, "FA Gunner"),
        ("Army", "Infantry", 2, "Heavy Weapons"),
        ("Navy", "Gunnery", 6, "Gunnery"),
    ],
)
def test_b8_heavy_weapons_and_gunnery_are_single_skills(service, branch, die, skill):
    played = enlisted(service, "777777", 1, die, branch=branch, table="service")
    assert (played.skills[skill], played.player.offered("cascade")) == ("1.1", [])
