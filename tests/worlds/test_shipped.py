"""The two worlds that come with Muster are the two that Swanson describes."""

import re
from collections import Counter

import pytest

from muster.chargen.options import HouseRules
from muster.views.player.handout import handout, handout_text
from muster.worlds.loading import load_world, world_text
from muster.worlds.uwp import parse_uwp

YEARLY = HouseRules(tables="yearly")
either_world = pytest.mark.parametrize("world", ["urban", "rugged"])
either_tables = pytest.mark.parametrize("tables", ["broad", "book1"])


def share(recruits, *skills):
    living = [recruit for recruit in recruits if recruit.alive]
    return sum(any(map(recruit.gained.get, skills)) for recruit in living) / len(living)


def test_they_have_billions_and_tens_of_millions():
    uwps = [parse_uwp(load_world(world_text(world)).uwp) for world in ("urban", "rugged")]
    assert [uwp.population for uwp in uwps] == [9, 7]


def test_they_answer_to_their_own_names_too():
    assert world_text("Caldessa") == world_text("URBAN") != world_text("torvane")


@either_tables
def test_the_armies_differ_as_swanson_says(serve, tables):
    urban, rugged = (
        serve(world_text(world), "Army", 800, rules=HouseRules(tables=tables), terms=3)
        for world in ("urban", "rugged")
    )
    assert share(rugged, "Survival") > 2 / 3 > 0.05 > share(urban, "Survival")
    assert share(urban, "Streetwise", "Interrogation") > 0.6
    assert share(rugged, "Streetwise", "Crowd Control") == 0
    assert sum(not each.alive for each in rugged) > 2 * sum(not each.alive for each in urban)

    terms = Counter(s.subject for each in urban for s in each.history if s.kind == "assignment")
    policing = sum(count for name, count in terms.items() if re.search("Riot|security", name))
    assert policing / terms.total() > 0.8
    assert 0.03 < terms["Imperial campaign"] / terms.total() < 0.15


@either_tables
def test_the_navies_differ_too(serve, tables):
    urban, rugged = (
        serve(world_text(world), "Navy", 400, rules=HouseRules(tables=tables), terms=3)
        for world in ("urban", "rugged")
    )
    assert share(urban, "Legal", "Admin") > 0.5 > 0.1 > share(rugged, "Legal", "Admin")
    assert share(rugged, "Mechanical") > 2 * share(urban, "Mechanical")


@either_tables
def test_every_graduate_of_the_medical_school_is_a_doctor(serve, tables):
    rules = HouseRules(tables=tables)
    doctors = serve(world_text("urban"), "Caldessa Physicians", 50, rules=rules, terms=1)
    assert min(doctor.rating("Medical").level for doctor in doctors) == 3


@pytest.mark.parametrize(("world", "name"), [("urban", "Caldessa"), ("rugged", "Torvane")])
def test_they_roll_under_every_option(roll_everything, world, name):
    assert {each.world for each in roll_everything(world_text(world))} == {name}


@either_world
def test_their_public_words_give_nothing_away(world):
    book, yearly = (load_world(world_text(world), tables) for tables in ("broad", "yearly"))
    duties = [duty for career in book.careers.values() for duty in career.assignments]
    for career in (yearly.careers["Army"], yearly.careers["Navy"]):
        duties += [duty for arm in career.branches.values() for duty in arm.postings.values()]
    stories = " ".join(story for duty in duties for story in duty.stories)
    public = handout_text(handout(book)).replace(book.uwp, "") + stories
    assert all(duty.stories for duty in duties)
    named = {duty.name for duty in duties if duty.name.lower() in public.lower()}
    assert named <= {"Barracks"}  # A common word, in a story that it inherits.
    assert not re.search(r"\d", public)


def years_of(recruits):
    steps = (step for each in recruits for step in each.history)
    return Counter(step.subject for step in steps if step.kind == "assignment" and step.year > 1)


def test_year_by_year_most_rangers_learn_survival_in_two_terms_of_dangerous_training(serve):
    rangers = serve(world_text("rugged"), "Army", 800, rules=YEARLY, terms=2)
    soldiers = serve('format = 2\nname = "Plain"', "Army", 400, rules=YEARLY, terms=2)
    veterans = [each for each in rangers if each.terms == 2]
    assert all(each.grade for each in rangers)
    assert share(veterans, "Survival") > 0.8 > 0.1 > share(soldiers, "Survival")
    assert years_of(rangers).most_common(1)[0][0] == "Wilderness training"
    # Mercenary's own training kills nobody.
    last = Counter(each.record.posting.name for each in rangers if not each.alive)
    assert last["Wilderness training"] > 20
    assert "Training" not in {each.record.posting.name for each in soldiers if not each.alive}


def test_year_by_year_the_city_has_riots_and_security_and_now_and_then_a_war(serve):
    guards = serve(world_text("urban"), "Army", 500, rules=YEARLY, terms=3)
    years = years_of(guards)
    policing = sum(count for name, count in years.items() if re.search("Riot|security", name))
    assert policing / years.total() > 0.8
    assert 0.03 < years["Imperial campaign"] / years.total() < 0.15
    assert share(guards, "Survival") == 0
    for each in guards:
        if {"MCUF", "MCG", "SEH"} & set(each.record.awards):
            assert years_of([each])["Imperial campaign"]
    assert {"MCUF", "Ministry Commendation"} < {a for each in guards for a in each.record.awards}
