import json
import re

import pytest

SERVICES = ["Navy", "Marines", "Army", "Scouts", "Merchants", "Other"]
KEYS = {
    *("name", "upp", "age", "service", "branch", "rank", "rank_title", "noble_title", "terms"),
    *("alive", "cash", "pension", "benefits", "skills"),
}


@pytest.mark.parametrize("service", SERVICES)
def test_everyone_is_alive_and_served_exactly_as_asked(muster, service):
    party = muster.json(f"roll -n 20 --service {service.lower()} --terms 3 --seed 1")
    assert len(party) == 20
    assert all(each.keys() >= KEYS for each in party)
    facts = {(each["service"], each["terms"], each["age"], each["alive"]) for each in party}
    assert facts == {(service, 3, 30, True)}


def test_discards_are_counted_on_standard_error(muster):
    result = muster.run("roll -n 200 --service scouts --terms 4 --seed 1")
    # At best a Scout survives a term 30 times in 36, so most fall short of four.
    assert (
        int(re.fullmatch(r"Discarded (\d+) careers.*\n", result.stderr.replace(",", ""))[1]) > 200
    )
    assert "Discarded" not in result.stdout


def test_the_dead_can_be_kept(muster):
    party = muster.json("roll -n 40 --service scouts --terms 2 --include-dead --seed 1")
    assert {each["alive"] for each in party} == {True, False}
    assert {each["cash"] for each in party if not each["alive"]} == {0}


def test_zero_terms_gives_a_youth_with_no_career(muster):
    for youth in muster.json("roll -n 20 --terms 0 --seed 1"):
        assert (youth["age"], youth["terms"], youth["service"]) == (18, 0, None)
        assert (youth["skills"], youth["cash"]) == ({}, 0)


def test_the_printed_seed_repeats_the_party(muster):
    first = muster("roll -n 3")
    seed = int(re.search(r"Seed: (\d+)", first)[1])
    assert muster(f"roll -n 3 --seed {seed}") == first
    assert muster("roll -n 3 --seed 0") == muster("roll -n 3 --seed 0")
    one, other = (muster(f"roll -n 3 --seed {seed}").partition("Seed:")[0] for seed in (0, 1))
    assert one != other


def test_a_seed_gives_the_same_people_however_many_and_however_shown(muster):
    party = muster.json("roll -n 5 --seed 7")
    for count, options in ((2, ""), (5, "--history"), (5, "--player-view")):
        again = muster.json(f"roll --seed 7 -n {count} {options}")
        assert len(again) == count
        assert all(a[key] == b[key] for a, b in zip(again, party, strict=False) for key in KEYS)


def test_real_dice_fall_in_the_order_of_the_rules(muster):
    dice = [
        *(6, 7, 8, 9, 5, 4),  # The UPP.
        *(2, 3),  # The Navy refuses, and the draft is to the Army.
        *(5, 1, 2),  # Survival, no commission for a draftee, then +1 Str and +1 Dex.
        *(6, 6),  # No re-enlistment, and Cr20,000.
    ]
    options = "--service navy --tables book1 --favour personal"
    result = muster.run(f"roll {options} --dice {','.join(map(str, dice))},9 --json")
    made = json.loads(result.stdout)
    assert (made["upp"], made["service"], made["terms"]) == ("788954", "Army", 1)
    assert (made["rank"], made["cash"]) == (0, 20_000)
    assert made["skills"] == {"Rifle": "1", "Vacc Suit": "0"}
    assert result.stderr == "These dice were not needed: 9.\n"


def test_with_real_dice_a_death_stands_and_an_injury_is_an_option(muster):
    command = "roll --service scouts --terms 4 --dice 7,7,7,7,7,7,12,2"
    [dead] = muster.json(command)
    [hurt] = muster.json(f"{command} --survival injury")
    assert [(each["alive"], each["age"], each["terms"]) for each in (dead, hurt)] == [
        (False, 20, 0),
        (True, 20, 0),
    ]


def test_the_generator_takes_over_when_the_dice_run_out(muster):
    assert re.fullmatch("C2[2-9ABC]{4}", muster.json("roll --terms 0 --dice 12,2")[0]["upp"])


def test_points_and_levels_differ_only_in_the_ratings(muster):
    command = "roll --service scouts --terms 1 --tables book1 --favour education"
    command += " --dice 7,7,7,7,8,7,12,12,5,5,3"  # Pilot on entry, and twice more.
    assert muster.json(command)[0]["skills"]["Pilot"] == "2"
    assert muster.json(f"{command} --skills levels")[0]["skills"]["Pilot"] == "3"


def test_a_branch_of_one_service_names_that_service(muster):
    party = muster.json("roll -n 10 --branch FLIGHT --seed 1")
    assert {(each["service"], each["branch"]) for each in party} == {("Navy", "Flight")}


def test_a_branch_lapses_on_a_draft_to_a_service_that_also_has_it(muster):
    command = "roll --service marines --branch artillery --dice 7,7,7,7,7,7,2,3"
    drafted = [muster.json(f"{command} --seed {seed}")[0] for seed in range(8)]
    assert {each["service"] for each in drafted} == {"Army"}
    assert len({each["branch"] for each in drafted}) > 1


def test_history_gives_every_term_with_its_dice(muster):
    told = muster("roll --service army --terms 2 --history --seed 1")
    chapters = re.findall(r"(?m)^  (\S.*)", told)
    assert chapters == ["Coming of age", "Term 1", "Term 2", "Mustering out"]
    assert len(re.findall(r"Survival: \d+ \[\d \d\].* against 5\+, survived", told)) == 2


@pytest.mark.parametrize(
    "command",
    [
        "roll -n 60",
        "roll -n 30 --tables book1 --skills levels --history",
        "roll -n 30 --include-dead --school-extras level0",
        "roll -n 30 --survival injury --world urban --history",
        "roll -n 30 --world rugged --player-view",
        "roll -n 30 --terms 0",
        "roll -n 5 --service merchants --terms 7 --want 'Rank 5'",
        "roll --name 'Major Rifle 3rd'",
        "crew liner --history",
    ],
)
@pytest.mark.parametrize("form", ["", "--json"])
def test_whatever_is_printed_reads_back(muster, command, form):
    command += " --seed 3"
    reading = muster.run("read - --json", muster(f"{command} {form}"))
    # A skill that a world has added is news to the reader, and nothing else should be.
    assert [line for line in reading.stderr.splitlines() if "Crowd Control" not in line] == []
    read = [json.loads(line) for line in reading.stdout.splitlines()]
    rolled = muster.json(command)
    assert [{key: each[key] for key in read[0]} for each in rolled] == read


def test_a_campaign_keeps_what_is_added_and_sets_the_rules(muster):
    muster("-c c.muster new")
    muster("-c c.muster rules --tables book1")
    rolled = muster.json("-c c.muster roll -n 2 --service navy --add --seed 1")
    muster("-c c.muster roll")
    kept = muster.json("-c c.muster show")
    assert [each["skills"] for each in kept] == [each["skills"] for each in rolled]
    assert {each["branch"] for each in kept} == {None}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-n 0", "from 1 to 1,000,000"),
        ("-n 99999999999999999999", "from 1 to 1,000,000"),
        ("--terms -1", "from 0 to 30"),
        ("--terms 20", "takes a 12 on re-enlistment"),
        ("--service navvy", "Did you mean Navy?"),
        ("--service m", "could mean"),
        ("--branch artillery", "Name the service too"),
        ("--service navy --branch infantry", "no branch called 'infantry'"),
        ("--branch flight --tables book1", "no branches"),
        ("--dice 7,1", "2D for Dex cannot come up 1"),
        ("--service navy --dice 7,7,7,7,7,7,2,7", "1D for the draft cannot come up 7"),
        ("--dice 7 -n 2", "for one character"),
        ("--dice 7 --want Pilot", "--want discards"),
        ("--dice 7 --player-view", "hides the dice"),
        ("--world nowhere.toml", "nowhere.toml"),
        ("--add", "needs a campaign"),
        ("--npc", "go with --add"),
    ],
)
def test_refusals_name_the_cause_and_print_no_result(muster, options, cause):
    result = muster.run(f"roll {options}")
    assert cause in result.stderr
    assert (result.exit_code != 0, result.stdout) == (True, "")
