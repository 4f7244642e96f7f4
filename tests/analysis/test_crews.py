"""People who fit their parts, and names that can be told apart."""

import re

import pytest

from muster.analysis.names import Names
from muster.standard.people import standard_people


@pytest.mark.parametrize("tables", ["broad", "book1", "yearly"])
@pytest.mark.parametrize("squad", ["army squad", "marine squad"])
def test_a_squad_is_a_sergeant_and_those_of_the_lowest_grade(muster, squad, tables):
    leader, medic, *troops = crew = muster.json(f"crew {squad} --tables {tables} --seed 1")
    assert {(each["rank"], each["noble_title"]) for each in crew} == {(0, None)}
    assert all(leader["terms"] > each["terms"] for each in (medic, *troops))
    lowest = {"broad": "Lance Corporal", "book1": None, "yearly": "Private"}[tables]
    assert [each["rank_title"] for each in troops] == [lowest] * 6
    if tables != "book1":
        assert re.fullmatch(r"(Gunnery |Leading |First )?Sergeant( Major)?", leader["rank_title"])


@pytest.mark.parametrize("tables", ["broad", "book1", "yearly"])
def test_thugs_are_neither_nobles_nor_officers(muster, tables):
    thugs = muster.json(f"crew --berth '40 Thug: Str 9+' --tables {tables} --seed 1")
    assert {(each["rank"], each["noble_title"]) for each in thugs} == {(0, None)}


def test_options_override_a_crews_defaults(muster):
    assert all(each["rank"] for each in muster.json("crew army squad --want officer --seed 1"))
    assert {each["terms"] for each in muster.json("crew marine squad --terms 2 --seed 1")} == {2}
    for options in ("'20 Guest: Soc 9+'", "'20 Guest:' --service nobles"):
        assert any(each["noble_title"] for each in muster.json(f"crew --berth {options} --seed 1"))


def test_optional_requirements_are_dropped_last_first_when_nobody_meets_them(muster):
    berth = "3 Hand: Str 9+, ideally Dex 9+, Pilot-9, Edu 2 or less, Int 2 or less"
    crew = muster.json(f"crew --berth '{berth}' --budget 150 --seed 1")
    assert all(min(int(digit, 16) for digit in each["upp"][:2]) >= 9 for each in crew)
    assert "Did you mean Pilot?" in muster.error("crew --berth 'Hand: ideally Pilto'")


def test_a_rolled_character_takes_no_word_of_a_players_name(muster):
    [alone] = muster.json("roll --seed 1")
    given, family = alone["name"].split()
    muster("-c game.muster new")
    muster("-c game.muster add -", f"{given} Zed 777777\n\nAl {family.upper()} 777777\n")
    [beside] = muster.json("-c game.muster roll --seed 1 --add --npc")
    assert beside | {"name": alone["name"]} == alone
    muster("-c game.muster crew --berth '99 A:' --berth '99 B:' --berth '60 C:' --add --npc")
    assert muster.json(f"-c game.muster show {given}")[0]["name"] == f"{given} Zed"
    assert muster.json(f"-c game.muster show {family}")[0]["name"] == f"Al {family.upper()}"


def test_first_names_repeat_only_when_they_run_out_and_keep_their_kind():
    kind = standard_people().given_names[1]
    names = Names(players=["Rhea Voss"], others=["Vera Ruiz"])
    given = [names.distinct("Rhea Ruiz").split()[0] for _ in kind]
    assert sorted(given[:-2]) == sorted(set(kind) - {"Rhea", "Vera"})
    assert "Rhea" not in given


def test_a_knight_is_called_sir(muster):
    muster("-c game.muster new")
    muster("-c game.muster add -", "Major Knight Hakim Ashgrove 77777B")
    assert muster("-c game.muster show Hakim").startswith("Major Sir Hakim Ashgrove")
    assert muster.json("-c game.muster show 'Sir Hakim'")[0]["noble_title"] == "Knight"
