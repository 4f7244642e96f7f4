"""A world rewrites Mercenary and High Guard, saying only what differs (ruling Y6)."""

import json
from pathlib import Path

import pytest
from msgspec import structs

from muster.chargen.options import HouseRules
from muster.chargen.procedure import Procedure
from muster.chargen.year_model import YearCareer
from muster.rules.dice import Throw
from muster.views.career.story import story
from muster.worlds.careers.book import standard_careers
from muster.worlds.loading import check_world, inherited_document, load_world, ways_served
from tests.worlds.changes import SIX

YEARLY = HouseRules(tables="yearly")
STANDARD = standard_careers("yearly").careers


def world(lines, format=2):
    text = f'format = {format}\nname = "Fell"\n{lines}'
    check_world(text)
    return text


def career(lines, service="Army"):
    return load_world(world(lines), "yearly").careers[service]


@pytest.mark.parametrize("service", ["Army", "Marines", "Navy"])
def test_an_empty_section_is_the_books_own(service):
    assert career(f"[careers.{service}.yearly]", service) == STANDARD[service]


def test_one_cell_changes_and_nothing_else():
    army = career("careers.army.yearly.branches.support.assignments.raid.survival = 9")
    support, usual = army.branches["Support"], STANDARD["Army"].branches["Support"]
    raid = support.postings["Raid"]
    assert raid.survival.target == 9
    restored = support.postings | {
        "Raid": structs.replace(raid, survival=usual.postings["Raid"].survival)
    }
    branches = army.branches | {"Support": structs.replace(support, postings=restored)}
    assert structs.replace(army, branches=branches) == STANDARD["Army"]


def test_a_careers_value_applies_to_every_branch_that_does_not_override_it():
    army = career(
        '[careers.army.yearly]\nunit.7 = "Raid"\nassignments.Raid.survival = 9\n'
        "branches.Cavalry.assignments.Raid.survival = 3"
    )
    assert {arm.unit.at(7) for arm in army.branches.values()} == {"Raid"}
    targets = {name: arm.postings["Raid"].survival.target for name, arm in army.branches.items()}
    assert targets == {"Artillery": 9, "Cavalry": 3, "Infantry": 9, "Support": 9, "Commando": 9}
    assert army.branches["Commando"].postings["Raid"].decoration.target == 5


def test_an_assignment_can_belong_to_one_branch_and_be_like_a_standard_one(serve):
    text = world(
        '[careers.army.yearly.branches.Cavalry]\nunit.7 = "Charge"\n'
        'assignments.Charge = { like = "Raid", survival = "auto", story = ["Gallop.", "Trot."] }'
    )
    recruits = serve(text, "Army", 150, rules=YEARLY, terms=1)
    charges = [(r, s) for r in recruits for s in r.history if s.subject == "Charge"]
    assert {recruit.branch.name for recruit, _ in charges} == {"Cavalry"}
    assert {step.story for _, step in charges} == {"Gallop.", "Trot."}
    assert load_world(text).careers["Army"].branches["Cavalry"].postings["Charge"].combat


def test_a_worlds_decoration_takes_the_place_of_the_one_at_its_margin():
    army = career("careers.army.decorations.Star.margin = 3\n[careers.army.yearly]")
    raid = army.branches["Infantry"].postings["Raid"]
    assert [each.name for each in raid.decorations] == ["SEH", "Star", "MCUF"]


def test_a_new_branch_serves_like_the_usual_one_or_the_one_that_it_is_like():
    arms = career(
        f'[careers.army.branches]\nAlpine.service = "{SIX}"\nRaiders.like = "Commando"'
    ).branches
    assert arms["Alpine"].postings == {
        name: structs.replace(each, survival=arms["Alpine"].postings[name].survival)
        for name, each in arms["Infantry"].postings.items()
    }
    assert [row.text for row in arms["Alpine"].table.rows] == ["Recon"] * 6
    assert (arms["Raiders"].unit, arms["Raiders"].open_to) == (arms["Commando"].unit, "anyone")


def test_a_navy_that_closes_a_branch_lets_recruits_choose(serve):
    text = world("careers.navy.branches.Line.closed = true")
    assert not load_world(text, "yearly").careers["Navy"].branch_rolls
    sailors = serve(text, "Navy", 100, rules=YEARLY, terms=5)
    assert {each.branch.name for each in sailors} >= {"Engineering", "Gunnery", "Medical"}


def test_what_holds_for_the_career_holds_year_by_year():
    navy = career(
        f'[tables]\n"Command Officer" = "{SIX}"\nShipboard = "{SIX}"\n'
        "[careers.navy]\nenlistment = 4\nreenlistment = 3\n[careers.marines.yearly]",
        "Navy",
    )
    assert {each.enlistment.target for each in navy.navies.values()} == {4}
    assert (navy.reenlistment.target, navy.reenlistment.dms) == (
        3,
        STANDARD["Navy"].reenlistment.dms,
    )
    command = navy.tables["Command Officer"].table
    assert ([row.text for row in command.rows], command.dms) == (["Recon"] * 6, ())


def test_any_career_can_go_year_by_year(serve):
    text = world(
        '[careers.guard]\nlike = "marines"\n[careers.scouts]\ngrades = "A, B"\n'
        'benefits = "A, B, C, D, E, F, G"\nyearly.like = "navy"'
    )
    for service in ("Guard", "Scouts"):
        assert all(each.grade for each in serve(text, service, 30, rules=YEARLY, terms=4))


YEARS = "careers.army.yearly.retention = 5\n"
WAYS = [
    # What is written, its format, and whether it goes by year under book1, broad and yearly.
    ("", 1, (False, False, True)),
    ('careers.army.name = "Guard"', 1, (False, False, False)),
    (f'tables.NCO = "{SIX}"', 1, (False, False, False)),
    ('careers.army.name = "Guard"', 2, (False, False, True)),
    (f'tables.NCO = "{SIX}"', 2, (False, False, True)),
    ("careers.army.survival = 7", 2, (False, False, False)),
    ('careers.army.branches.Support.advanced = "Staff"', 2, (False, False, False)),
    ('schools."Commando School" = "Recon"', 2, (False, False, False)),
    ("careers.army.yearly = false", 2, (False, False, False)),
    (
        "".join(
            f"careers.army.branches.{name}.closed = true\n"
            for name in ("Artillery", "Cavalry", "Infantry", "Support")
        ),
        2,
        (False, False, False),
    ),
    (YEARS, 1, (True, True, True)),
    (YEARS, 2, (True, True, True)),
    (YEARS + "careers.army.survival = 7", 2, (False, False, True)),
]


@pytest.mark.parametrize(("lines", "format", "expected"), WAYS)
def test_a_career_is_served_the_way_that_it_was_written(lines, format, expected):
    text = world(lines, format)
    served = (load_world(text, tables).careers["Army"] for tables in ("book1", "broad", "yearly"))
    assert tuple(isinstance(each, YearCareer) for each in served) == expected
    (way,) = (way for way in ways_served(text) if way.service == "Army")
    assert way.served == {0: "by term", 1: "by the rules", 3: "by year"}[sum(expected)]


def test_check_says_which_keys_decide_how_a_career_is_served(muster):
    both = world(YEARS + "careers.army.survival = 7\ncareers.navy.commission = 3")
    said = muster.run("world check -", both).stderr.splitlines()
    assert said == [
        "Army: the yearly tables use its yearly section, and not its survival.",
        "Navy: always term by term, since Books 4 and 5 would ignore its commission.",
    ]


def test_an_editor_can_find_every_cell_with_its_meaning_and_whether_it_is_inherited():
    root = inherited_document(world("careers.Army.yearly.assignments.raid.survival = 9"))
    raid = root["careers"]["army"]["yearly"]["assignments"]["Raid"]
    assert (raid["survival"].value, raid["survival"].written) == ("9", True)
    assert raid["survival"].path == "careers.Army.yearly.assignments.raid.survival"
    assert (raid["promotion"].value, raid["promotion"].written) == ("6+", False)
    assert (raid["promotion"].field.kind, raid["story"].field.public) == ("throw", True)
    assert root["careers"]["navy"]["yearly"]["retention"].value == 6


BY_TERM = """
[careers.army]
decorations = { Star.margin = 0, Cross = { margin = 3, promotion_dm = 2 } }
[[careers.army.assignments]]
name = "Raids"
branches = "commando"
decoration = 7
story = ["By night.", "By boat."]
"""


def test_term_by_term_an_assignment_has_its_branch_and_its_stories(serve):
    recruits = serve(world(BY_TERM), "Army", 150, terms=2)
    raids = [(r, s) for r in recruits for s in r.history if s.kind == "assignment"]
    assert {recruit.branch.name for recruit, _ in raids} == {"Commando"}
    assert {step.story for _, step in raids} == {"By night.", "By boat."}
    assert len(raids) > 10


@pytest.mark.parametrize("tables", ["broad", "book1"])
@pytest.mark.parametrize(
    ("throw", "awards", "rank"), [(6, (), 1), (9, ("Star",), 1), (10, ("Cross",), 2)]
)
def test_term_by_term_a_decoration_is_won_by_its_margin(serve, tables, throw, awards, rank):
    # The UPP, survival, decoration, commission, and a promotion throw that is 2 short of 6+.
    dice = [2, 2, 2, 2, 2, 2, 12, throw, 12, 4]
    rules = HouseRules(tables=tables)
    [each] = serve(world(BY_TERM), "Army", dice=dice, rules=rules, branch="Commando", terms=1)
    first_term = [step for step in each.history if step.term == 1]
    assert tuple(step.subject for step in first_term if step.kind == "award") == awards
    assert sum(s.check.success for s in first_term if s.kind in ("commission", "promotion")) == rank
    assert each.character().awards[:1] == awards or each.terms > 1


@pytest.mark.parametrize(
    ("lines", "tables", "standard"),
    [
        (YEARS, "broad", "Standard Army, year by year"),
        (YEARS, "yearly", "Standard Army"),
        ("careers.army.survival = 7", "yearly", "Standard Army, term by term"),
    ],
)
def test_a_career_is_compared_with_the_standard_one_served_the_same_way(
    muster, lines, tables, standard
):
    Path("w.toml").write_text(world(lines), encoding="utf-8")
    result = muster.run(f"world compare w.toml --tables {tables} -n 50 --seed 1 --json")
    own, usual = map(json.loads, result.stdout.splitlines())
    assert (own["name"], usual["name"]) == ("Army of Fell", standard)
    assert bool(own["grades"]) == bool(usual["grades"]) == (lines == YEARS)
    assert ("as the world has written" in result.stderr) == ("," in standard)


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ("-", ["You asked for a benefit, and nothing came of it."] * 2),
        (
            "Travellers'",
            ["You received: Travellers'.", "You were offered what you had already: Travellers'."],
        ),
    ],
)
def test_a_benefit_that_brings_nothing_is_told(serve, row, told):
    rows = ", ".join([row] * 6)
    text = world(f'[careers.other]\nsurvival = 2\nreenlistment = 2\nbenefits = "{rows}"')
    [veteran] = serve(text, "Other", terms=7)
    assert [line for line in story(veteran.history)[-1].lines if "Cr" not in line][:2] == told


@pytest.mark.parametrize(
    ("draft", "service", "branch"),
    [(1, "Navy", "Engineering"), (2, "Marines", "Marine"), (3, "Army", "Artillery")],
)
def test_a_schools_branch_binds_a_draftee_only_where_the_service_has_it(draft, service, branch):
    text = world('navy = "imperial"\ncareers.navy.yearly.schooling.College.branch = "Engineering"')
    totals = {"admission": 12, "success": 12, "enlistment": 2, "the draft": draft}
    answers = {"service": "Navy", "schooling": "College", "commission": "no"}

    class Graduate:
        """Both dice and player: goes to college, is refused by the Navy, and is drafted."""

        def throw(self, count, purpose):
            return Throw(totals.get(purpose, 3 * count))

        def draw(self, weights):
            return 0

        def choose(self, topic, options, recruit):
            return answers.get(topic, options[0])

    procedure = Procedure(load_world(text, "yearly"), YEARLY, Graduate(), Graduate())
    recruit = procedure.come_of_age()
    procedure.enlist(recruit)
    assert recruit.drafted and recruit.record.degrees == ("College",)
    procedure.serve(recruit)
    first = next(step.subject for step in recruit.history if step.kind == "branch")
    assert (recruit.career.service, first) == (service, branch)
