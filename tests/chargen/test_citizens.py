"""Supplement 4's careers, worked by hand from the book's figures."""

import re
from pathlib import Path

import pytest
from scripted import BOOK_1, Played, term

from muster.chargen.options import HouseRules
from muster.chargen.tape import PROCEDURE, Answers, Tape, play_tape
from muster.rules.dice import RealDice
from muster.standard.editions import EDITION
from muster.views.career.stakes import stakes
from muster.worlds.loading import WorldError, career_book, check_world

ALL = career_book(HouseRules(tables="book1", careers="all"), None)
SIX = {"Navy", "Marines", "Army", "Scouts", "Merchants", "Other"}
# Enlistment, survival, position, promotion and re-enlistment.
THROWS = {
    "Pirates": "7: 1 Soc 7-, 2 End 9+; 6: 2 Int 8+; 9: 1 Str 10+; 8: 1 Int 9+; 7",
    "Belters": "8: 1 Dex 9+, 2 Int 6+; 9: 1 Term; 7",
    "Sailors": "6: 1 End 10+, 2 Str 8+; 5: 2 End 8+; 5: 1 Int 9+; 6: 1 Edu 8+; 6",
    "Diplomats": "8: 1 Edu 8+, 2 Soc 9+; 3: 2 Edu 9+; 5: 1 Int 8+; 10: 1 Soc 10+; 5",
    "Doctors": "9: 1 Int 8+, 2 Dex 9+; 3: 2 Int 8+; 4",
    "Flyers": "6: 1 Str 7+, 2 Dex 9+; 5: 2 Dex 8+; 5: 1 Edu 6+; 8: 1 Edu 8+; 6",
    "Barbarians": "5: 1 End 9+, 2 Str 10+; 6: 2 Str 8+; 6: 1 Str 10+; 9: 1 Int 6+; 6",
    "Bureaucrats": "5: 1 Edu 8+, 2 Str 8-; 4: 2 Edu 10+; 6: 1 Soc 9+; 7: 1 Int 9+; 3",
    "Rogues": "6: 1 Soc 8-, 2 End 7+; 6: 2 Int 9+; 5",
    "Nobles": "0; 3; 5: 1 Edu 9+; 12: 1 Int 10+; 4",
    "Scientists": "6: 1 Int 9+, 2 Edu 10+; 5: 2 Edu 9+; 5",
    "Hunters": "9: 1 Dex 10+, 2 End 9+; 6: 2 Str 10+; 5",
}


def played(service, upp, *stages, **more):
    return Played(service, upp, *stages, book=ALL, **more)


@pytest.mark.parametrize("service", THROWS)
def test_the_throws_match_the_book_and_the_career_is_the_same_under_any_tables(service):
    def written(needs):
        dms = ", ".join(f"{dm.modifier.value} {dm.modifier.label}" for dm in needs.dms)
        return f"{needs.target}: {dms}".removesuffix(": ").replace(" or less", "-")

    career = ALL.careers[service]
    names = ("enlistment", "survival", "commission", "promotion", "reenlistment")
    throws = filter(None, (getattr(career, name) for name in names))
    assert "; ".join(map(written, throws)) == THROWS[service]
    for tables in ("broad", "yearly"):
        assert career_book(HouseRules(tables=tables), None).career(service[:-1].lower()) == career


def test_a_belter_starts_at_14_and_grows_safer_with_each_term():
    terms = [term(3, 3, survival=8), *(term(1, survival=n) for n in (7, 6, 5))]
    last = term(1, survival=4, aging=(12, 12, 12), reenlist=6)
    belter = played("Belters", "777777", *terms, last, [4, 5, 1, 6, 6], table="service")
    sheet = belter.character
    assert (sheet.age, sheet.terms, sheet.pension) == (34, 5, 4000)
    assert belter.skills == {"Prospecting": "2", "Vacc Suit": "5"}
    # Retirement makes the cash rolls 5, 6 and 2, and a second Seeker is nothing.
    assert (sheet.cash, sheet.benefits) == (200_000, ("Seeker",))
    assert played("Belters", "777777", [7]).character.age == 16


def test_gambling_and_retirement_are_one_dm_between_them():
    terms = [term(4, 1), term(1), term(1), term(1, aging=[12] * 3)]
    last = term(1, aging=[12] * 3, reenlist=2)
    pirate = played("Pirates", "777777", *terms, last, [2, 2, 2, 4, 4], position="no")
    assert (pirate.skills["Gambling"], pirate.character.cash) == ("1", 3 * 1000)


def test_a_barbarian_chief_has_two_further_rolls_and_never_retires():
    terms = [term(1, 1, 1, 1, rank=(6, 8)), *[term(1, 1, rank=[8])] * 3]
    last = term(1, aging=[12] * 3, reenlist=5)
    chief = played("Barbarians", "277777", *terms, last, [6] * 7, cascade="Spear")
    sheet = chief.character
    assert (sheet.rank, sheet.rank_title, chief.recruit.leaving) == (5, "Chief", "refused")
    assert (sheet.pension, sheet.cash, sheet.benefits) == (0, 12_000, ("High Passage",) * 4)
    held = {skill: level for skill, level in chief.skills.items() if level != "0"}
    assert held == {"Sword": "1", "Spear": "1", "Leader": "1"}
    assert [step.subject for step in chief.steps("promotion")][:2] == ["Warrior", "rank 3"]


def test_a_bureaucrat_is_held_by_a_2_until_the_fifth_term():
    terms = [term(1, 1, reenlist=2), term(1, reenlist=2), term(1, reenlist=12)]
    terms += [term(1, aging=[12] * 3, reenlist=2)] * 2
    clerk = played("Bureaucrats", "777777", *terms, [1] * 5, position="no", reenlist="no")
    assert (clerk.character.terms, clerk.recruit.leaving) == (5, "retired")
    assert not clerk.player.offered("reenlist")


@pytest.mark.parametrize(
    ("soc", "throws", "rank", "title"),
    [("A", (5, 11), 1, "Dame"), ("A", (5, 12), 2, "Baroness"), ("C", (5, 12), 3, "Marchioness")],
)
def test_a_nobles_rank_and_soc_rise_together(soc, throws, rank, title):
    rolls = [1] * (3 + (throws[1] == 12))
    stages = term(*rolls, rank=throws, reenlist=2), [1] * (2 + (rank > 2))
    sheet = played("Nobles", f"77777{soc}", *stages, enlist=(), title=title).character
    assert (sheet.rank, sheet.characteristics[5], sheet.rank_title) == (rank, 10 + rank, title)
    assert sheet.full_name == f"{title} Unnamed"


def test_a_noble_gains_the_gifts_of_the_ranks_that_soc_leaps():
    world = 'format = 2\nname = "W"\ncareers.nobles.automatic = { 1 = "Leader", 2 = "Admin" }\n'
    stages = term(1, 1, 1, rank=(5, 11), reenlist=2), [1, 1]
    noble = Played("Nobles", "77777C", *stages, enlist=(), book=career_book(BOOK_1, world))
    assert (noble.character.rank, noble.skills["Leader"], noble.skills["Admin"]) == (2, "1", "1")


def test_the_rejected_try_once_more_at_18_and_are_then_drafted():
    doctor = played("Belters", "777779", [2], enlist=(2, 9), second_service="Doctors")
    assert (doctor.character.service, doctor.character.age) == ("Doctors", 20)
    [offered] = doctor.player.offered("second service")
    assert set(offered) == (SIX | {*THROWS, "the draft"}) - {"Belters", "Barbarians", "Nobles"}
    for second, dice in (("Doctors", (2, 8, 6)), ("the draft", (2, 6))):
        drafted = played("Belters", "777777", [2], enlist=dice, second_service=second)
        assert (drafted.character.service, drafted.recruit.drafted) == ("Other", True)
    assert not played("Navy", "777777", [2], enlist=(2, 6)).player.offered("second service")


def test_the_odds_shown_are_those_of_the_coming_term():
    def waiting(*answers):
        dice = RealDice([7] * 6 + [12, 12, 1, 1, 11])
        tape = Tape(PROCEDURE, EDITION)
        return play_tape(tape, ALL, BOOK_1, dice, Answers(*answers)).recruit

    # 8+ is 15 in 36, and 7+ is 21.
    assert stakes("service", "Belters", waiting()).endswith("survive 42%")
    assert stakes("reenlist", "yes", waiting("Belters", "personal", "personal")) == "Survive 58%"


def services(muster, command):
    return {sheet["service"] for sheet in muster.json(f"{command} -n 300 --seed 1")}


def test_these_careers_are_chosen_at_random_only_once_they_are_opened(muster):
    assert services(muster, "roll") == SIX
    assert services(muster, "roll --careers all") == SIX | set(THROWS)
    muster("-c game.muster new --careers all")
    assert services(muster, "-c game.muster roll") == SIX | set(THROWS)
    assert services(muster, "-c game.muster roll --careers basic") == SIX
    assert "no table gives" in muster.error("roll --want Prospecting")
    assert services(muster, "roll --want Prospecting --careers all") == {"Belters"}


def test_an_abbreviation_prefers_one_of_book_1s_six_services(muster):
    found = [muster.json(f"roll --service {typed}")[0]["service"] for typed in ("sc", "n", "sci")]
    assert found == ["Scouts", "Navy", "Scientists"]
    assert "Did you mean Belters?" in muster.error("roll --service beltors")


def test_a_world_opens_changes_and_closes_them(muster):
    Path("w.toml").write_text(
        'format = 2\nname = "W"\n[careers.hunters]\n[careers.rogue]\nclosed = true\n'
        '[careers.sailors]\nname = "Coast Guard"\ncommission = 2\n'
        '[careers.miners]\nlike = "belters"\n'
    )
    assert services(muster, "roll --world w.toml") == SIX | {"Hunters", "Sailors", "Miners"}
    assert "Rogues" not in services(muster, "roll --world w.toml --careers all")
    assert "closed on W" in muster.error("roll --world w.toml --service rogues")
    assert services(muster, "roll --world w.toml --service pirates") == {"Pirates"}
    guards = muster.json("roll --world w.toml --service coast -n 20")
    assert {(each["career"], each["rank"] > 0) for each in guards} == {("Coast Guard", True)}
    assert muster.json("roll --world w.toml --service miners --terms 1")[0]["age"] == 18
    assert muster("world check w.toml").splitlines()[1:] == [
        "Added careers: Miners",
        "Opened careers: Sailors, Hunters",
        "Closed careers: Rogues",
    ]
    compared = muster("world compare w.toml -n 20 --brief --careers all")
    assert re.findall(r"(?m)^Standard (\w+):", compared) == ["Sailors", "Other"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('draft = "Army, Army, Army, Army, Army, Belters"', "with the heading [careers.belters]"),
        ('careers.army.open_to = "Pilot-1"', "Name characteristics"),
        ('careers.army.open_to = "Soc 13+"', "starts above 12"),
        ("careers.army.rank_rolls = [1, 2]", "for each of the 6 ranks"),
        ("careers.army = { position = 5, commission = 6 }", "Keep one of them"),
        ("careers.army = { retirement = false, pension = true }", "Nobody retires"),
        ('careers.army.ranks = { 7 = "Khan" }', "ranks.7"),
        ('careers.army.automatic.entry = "Rifle or +1 Str"', "only skills and cascades"),
        ('careers.army.cash_dms = "+1 if Gambling-1 or retird"', "retird"),
        ("careers.scouts.noble_ranks = true", "without a commission"),
    ],
)
def test_a_mistake_in_their_notation_gets_its_cause(muster, line, cause):
    assert cause in muster.error("world check -", f'format = 2\nname = "W"\n{line}\n')


def test_a_world_may_rewrite_a_benefit_that_only_they_give(muster):
    Path("w.toml").write_text('format = 2\nname = "W"\nbenefits.Yacht = { mortgage = 40 }\n')
    nobles = muster("roll --world w.toml --service nobles -n 40 --seed 1")
    assert "Yacht (new, 40 years of payments left)" in nobles


@pytest.mark.parametrize("tables", ["broad", "book1", "yearly"])
def test_an_older_world_keeps_its_own_pirates_and_offers_the_other_careers_by_name(muster, tables):
    Path("w.toml").write_text(
        'format = 1\nname = "W"\nskills.prospecting = "common"\n[careers.pirate]\n'
        'automatic.entry = "prospecting"\nbenefits = "Watch, Watch, Watch, Watch, Watch, Watch"\n'
    )
    world = f"roll --world w.toml --tables {tables}"
    roll = f"{world} --seed 1"
    own = muster.json(f"{roll} --service pirate --terms 5")[0]
    assert (own["rank"], own["pension"], own["benefits"][:2]) == (0, 0, ["Watch", "Watch"])
    assert "Pirates" not in services(muster, f"{world} --careers all")
    assert "prospecting" in muster.json(f"{roll} --service belters --want Prospecting")[0]["skills"]
    assert muster.json(f"{roll} --service barbarians --want 'any bow'")[0]["world"] == "W"


def test_one_career_with_real_dice_is_told_why_it_was_refused(muster):
    command = "roll --service nobles --interactive --dice 7,7,7,7,7,7,6,2 --seed 1"
    result = muster.run(command, "None\n")
    assert "Refused by Nobles, with no roll: it needs Soc 10+" in result.stderr
    assert "7. None: submit to the draft" in result.stderr
    assert result.stdout.startswith("† Other")


def test_special_assignments_can_be_left_out_to_compare(muster):
    roll = "roll --service navy -n 30 --history --seed 1"
    assert "Sent to" in muster(roll)
    assert "Special assignment" not in muster(f"{roll} --special-assignments off")
    assert "Navy, off" in muster("survey --service navy -n 50 --versus special-assignments=off")


def test_a_history_gives_a_high_score_as_the_upp_does_too(muster):
    told = muster("roll --service other --dice 9,11,7,7,7,7,7,7,2,2 --favour personal --history")
    assert "Str: 9\n    Dex: 11 (B)\n" in told
    assert "Now Dex 12 (C)" in told


def test_a_search_for_nobles_draws_soc_as_the_dice_do(muster):
    """Soc 10, 11 and 12 come up 3, 2 and 1 ways."""
    told = muster("roll --service nobles -n 600 --history --include-dead --seed 1")
    counts = [told.count(f"Soc: {score} ") for score in (10, 11, 12)]
    assert sum(counts) == 600
    assert counts == pytest.approx([300, 200, 100], abs=35)


def test_their_sheets_are_read_back_and_typed_ones_understood(muster):
    roll = "roll --careers all -n 300 --include-dead --seed 1"
    read = muster.json("read -", muster(roll))
    assert [{key: each[key] for key in read[0]} for each in muster.json(roll)] == read
    noble = muster("roll --service nobles --want 'Rank = 1' --seed 1")
    assert re.match(r"(Sir|Dame) \w+ \w+  \w{5}B ", noble)
    [typed] = muster.json("read -", "Ida Voll\n7A5867  Belter 3 terms\nProspecting-2, Seeker\n")
    assert (typed["service"], typed["skills"]) == ("Belters", {"Prospecting": "2"})
    assert typed["benefits"] == ["Seeker"]
    muster("-c game.muster new")
    muster("-c game.muster add -", "Ida Voll 7A5867")
    muster("-c game.muster edit Ida service=hunter")
    assert muster.json("-c game.muster show Ida")[0]["service"] == "Hunters"


def test_a_dm_for_each_term_cannot_save_a_first_term_that_nobody_survives():
    belt = 'format = 2\nname = "W"\ncareers.belters.survival = {}'
    check_world(belt.format(13))  # A 12, and +1 for the first term.
    with pytest.raises(WorldError, match="Nobody can roll more than 13"):
        check_world(belt.format(14))
