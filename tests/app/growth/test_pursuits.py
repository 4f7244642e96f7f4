"""Study, ship's posts, colleges and the referee's whim: ruling G5."""

import pytest


def test_study_gives_a_roll_every_182_days_until_it_is_stopped(referee):
    referee("study navigation --who Dan")
    assert referee.rolls("advance 181") == []
    assert "Home study of Navigation: 181 of 182 days, due 183-1105" in referee("show Dan")
    assert referee.rolls("advance 183 --dice 9,9") == [
        ("183-1105", "Hotjets", "Navigation-1.0.1"),
        ("365-1105", "Hotjets", "Navigation-1.1"),
    ]
    referee("study --stop --who Dan")
    assert referee.rolls("advance 200") == []


def test_study_has_one_subject_at_a_time_and_a_break_loses_no_days(referee):
    referee("study navigation --who Dan")
    referee("advance 100")
    referee("study medical --who Dan")
    referee("advance 100")
    referee("study navigation --who Dan")
    assert referee.rolls("advance 82 --dice 10") == [("283-1105", "Hotjets", "Navigation-1.1")]
    assert "Home study of Medical: 100 of 182 days, paused" in referee("show Dan")


def test_posts_count_only_under_way_and_add_up_over_voyages(referee):
    referee("voyage post pilot navigator --who Dan")
    referee("study pilot --who Dan")
    for _ in range(2):
        referee("advance 10")
        referee("voyage start")
        referee("advance 45")
        referee("voyage end")
    assert referee.days("Dan") == {
        "Home study of Pilot": 110,
        "Pilot at a ship's post": 90,
    }
    referee("voyage start")
    assert referee.rolls("advance 1 --dice 9") == [
        ("112-1105", "Hotjets", "Pilot-2.2"),
    ]


def test_only_one_post_teaches_at_a_time_and_switching_loses_no_days(referee):
    referee("voyage post navigator pilot engineer medic steward gunner --who Dan")
    referee("voyage start")
    assert [roll[2][:3] for roll in referee.rolls("advance 365")] == ["Nav"] * 4
    assert referee("voyage learn medical --who Dan").endswith(", learning as Medic.\n")
    referee("advance 30")
    assert referee.days("Dan") == {"Medical at a ship's post": 30, "Navigation at a ship's post": 1}
    referee("voyage post navigator medic --who Dan")
    assert len(referee.rolls("advance 90")) == 1
    referee.refuses("voyage learn pilot --who Dan", "no post called")
    referee.refuses("voyage learn pilot --who Kim", "holds no post")


def test_two_posts_with_one_skill_count_a_day_once(referee):
    referee("voyage post pilot Helm=pilot --who Dan")
    referee("voyage post helm --who Lazlo")
    referee("voyage start")
    referee("advance 50")
    assert referee.days("Dan") == referee.days("Lazlo") == {"Pilot at a ship's post": 50}


def test_the_party_view_names_the_best_and_the_empty_and_doubled_posts(referee):
    referee("voyage post pilot steward --who Dan")
    referee("voyage post pilot --who Teller")
    referee("edit Teller Navigation=1")
    [party] = referee.json("party")
    assert {"skill": "Navigation", "level": 1, "names": ["Dan Hotjets", "Teller"]} in party["best"]
    remarks = {post["name"]: post["remark"] for post in party["posts"]}
    assert (
        remarks["Pilot"]
        == "doubled up; Dan Hotjets doubles as Steward, and learns here; Teller is untrained"
    )
    assert remarks["Engineer"] == "empty; Zoë Lazlo has Engineering-1"
    assert remarks["Medic"] == "empty; nobody has Medical"


@pytest.fixture
def college(referee):
    referee("college define 'Port Academy' --tuition Cr8,000 --subjects 'pilot, nav'")
    return referee


def test_a_term_is_paid_first_lasts_91_days_and_pauses_all_else(college):
    college("study medical --who Dan")
    college("voyage post pilot --who Dan")
    college("voyage start")
    college("college enrol academy navigation --who Dan")
    assert college.sheet("Dan")["cash"] == 12_000
    assert college.rolls("advance 100 --dice 10") == [("092-1105", "Hotjets", "Navigation-1.1")]
    assert college.days("Dan") == {"Home study of Medical": 9, "Pilot at a ship's post": 9}


def test_a_sham_takes_the_money_and_the_time_and_gives_nothing(college):
    college("college define Starlight --tuition 9000 --days 60 --subjects pilot --sham")
    college("study medical --who Dan")
    college("college enrol Starlight pilot --who Dan")
    said = college("advance 61")
    assert "061-1105  Dan Hotjets's term of Pilot at Starlight brings nothing." in said
    assert "sham" not in said
    assert college.skills("Dan") == {"Pilot": "2.1.2", "Navigation": "1"}
    assert (college.sheet("Dan")["cash"], college.days("Dan")) == (
        11_000,
        {"Home study of Medical": 1},
    )
    assert [each["teaches"] for each in college.json("college list")] == [True, False]


def test_a_student_stays_for_as_many_terms_as_the_cash_lasts(college):
    college("college enrol Port pilot --who Dan --terms 4")
    said = college("advance 364 --dice 2,2")
    assert "183-1105  Dan Hotjets leaves Port Academy, unable to pay" in said
    assert (college.sheet("Dan")["cash"], college.skills("Dan")["Pilot"]) == (4_000, "2.1.4")


def test_exactly_enough_pays_for_another_term(college):
    college("edit Dan cash=16000")
    college("college enrol Port pilot --who Dan --terms 2")
    assert len(college.rolls("advance 182 --dice 2,2")) == 2
    assert college.sheet("Dan")["cash"] == 0


@pytest.mark.parametrize("days", [0, 30])
def test_a_term_that_is_broken_off_is_paid_for_once(college, days):
    college("college enrol Port pilot --who Dan")
    if days:
        college(f"advance {days}")
    college("college leave --who Dan")
    college("advance 100")
    assert college.days("Dan") == {"Pilot at Port Academy": days}
    college("college enrol Port pilot --who Dan")
    assert college.rolls(f"advance {91 - days} --dice 9") == [("192-1105", "Hotjets", "Pilot-2.2")]
    assert college.sheet("Dan")["cash"] == 12_000
    college("college enrol Port pilot --who Dan")
    assert college.sheet("Dan")["cash"] == 4_000


def test_changing_a_college_changes_it_for_those_who_are_there(college):
    college("college enrol Port pilot --who Dan --terms 2")
    college("advance 50")
    college("college define 'port academy' --tuition 10 --days 30 --subjects nav")
    assert college.rolls("advance 100 --dice 9") == [("052-1105", "Hotjets", "Pilot-2.2")]
    assert college.sheet("Dan")["cash"] == 12_000


def test_changing_one_thing_at_a_sham_leaves_it_a_sham_with_its_own_terms(referee):
    referee("college define Starlight --tuition 9000 --days 60 --subjects pilot --sham")
    referee("college define starlight --tuition 500")
    changed = {"name": "Starlight", "tuition": 500, "days": 60, "subjects": ["Pilot"]}
    assert referee.json("college list") == [changed | {"teaches": False}]
    referee("college define starlight --teaches")
    assert referee.json("college list") == [changed | {"teaches": True}]
    referee.refuses("college define Other --subjects pilot", "Give the tuition")


def test_a_students_sheet_gives_the_terms_to_come_and_the_throw_for_a_new_subject(college):
    college("college enrol Port pilot --who Teller --terms 3")
    assert "0 of 91 days, due 092-1105, then 2 more terms; needs 9+" in college("show Teller")


def test_the_referee_gives_a_roll_or_training_points_at_will(referee):
    referee("award tactics --who Teller --training 3 --note 'a fine plan'")
    assert referee.rolls("award tactics --who Teller --dice 6") == [
        ("001-1105", "Teller", "Tactics-1")
    ]


def test_what_cannot_be_done_is_refused(college):
    college("college enrol Port pilot --who Teller")
    for command, message in {
        "college enrol Port pilot --who Lazlo": "Too little cash to pay Cr8,000",
        "college enrol Port medical --who Dan": "does not offer Medical",
        "college enrol Regina pilot --who Dan": "no college called",
        "college enrol Port nav --who Teller": "already at Port Academy",
        "college define X --tuition -5 --subjects pilot": "Tuition must be",
        "college define X --tuition 5 --subjects pilot --days 0": "Days must be",
        "college define X --tuition 5 --subjects ,": "at least one subject",
        "study gun combat --who Dan": "cascade",
        "study pilto --who Dan": "Did you mean Pilot",
        "study --who Dan": "either",
        "voyage post cook --who Dan": "no post called",
        "award pilot --who Dan --training 0": "Training must be",
        "award pilot --who Dan --dice 3,4": "one total, like 7",
    }.items():
        college.refuses(command, message)


def test_a_college_is_removed_only_when_nobody_in_play_attends_it(referee):
    referee("college define Port --tuition 100 --days 60 --subjects pilot")
    referee("college enrol Port pilot --who Dan")
    referee("college enrol Port pilot --who Kim")
    referee("advance 40")
    referee("retire Kim")
    referee.refuses("college remove Port", "Dan Hotjets attends Port")
    referee("college leave --who Dan")
    assert "unfinished term" in referee.run("college remove Port").stderr
    referee("retire Kim --back")
    referee("advance 40")
    assert (referee.json("college list"), referee.days("Dan"), referee.days("Kim")) == ([], {}, {})


def test_a_shortened_term_never_shows_more_days_than_it_has(referee):
    referee("college define Port --tuition 100 --days 60 --subjects pilot")
    referee("college enrol Port pilot --who Dan")
    referee("advance 40")
    referee("college define Port --days 30")
    assert "30 of 30 days, due 042-1105" in referee("show Dan")
