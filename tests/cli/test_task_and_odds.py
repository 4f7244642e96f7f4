from pathlib import Path

import pytest

LAZLO = '--who "Lazlo (no Vacc Suit training, Dex 7)"'
PETERSON = '--who "Peterson (Vacc Suit-3, Dex 3)"'
TELLER = '--who "Major Teller (Computer-2, Electronics-1, Int 8)"'
CLIMB = '--skill "Vacc Suit" --stat dex'


@pytest.mark.parametrize(
    ("command", "target", "dms", "ways"),
    [
        pytest.param(f"6 {LAZLO} {CLIMB}", 6, [-2, 1], 21, id="Lazlo"),
        pytest.param(f"6 {PETERSON} {CLIMB}", 6, [3, 0], 35, id="Peterson"),
        pytest.param(f"8 {TELLER} --skill computer --stat int", 8, [2, 1], 30, id="Teller's virus"),
        pytest.param(
            f"7 {TELLER} --skill COMPUTER --second electronic --stat Intelligence",
            *(14, [4, 1, 1], 15),
            id="Teller's lock",
        ),
        pytest.param(
            f"3 {LAZLO} --skill pilot --second vacc", 6, [-4], 6, id="Pilot with Vacc Suit"
        ),
    ],
)
def test_elliotts_examples(muster, command, target, dms, ways):
    [odds] = muster.json(f"odds {command}")
    assert (odds["target"], odds["dm"], odds["ways"]) == (target, sum(dms), ways)
    assert [dm["value"] for dm in odds["modifiers"]] == dms
    assert all(dm["label"] for dm in odds["modifiers"])

    needs = target - sum(dms)
    [made] = muster.json(f"task {command} --dice {needs}")
    assert made.items() >= (odds | {"roll": needs, "total": target, "success": True}).items()
    assert muster.json(f"task {command} --dice {needs - 1}")[0]["success"] is False


def test_a_task_shows_each_dm_the_target_the_chance_and_the_margin(muster):
    shown = muster(f"task moderate {TELLER} --skill computer --second electronics --dice 5")
    for part in ("+4  Computer-2", "+1  Electronics-1", "14+", "10 in 36 (28%)", "failure by 4"):
        assert part in shown


def test_thrown_dice_show_their_faces(muster):
    [made] = muster.json(f"task 7 {TELLER}")
    assert len(made["dice"]) == 2
    assert sum(made["dice"]) == made["roll"]


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("easy", 3),
        ("Moderate", 7),
        ("diff", 9),
        ("formidable", 13),
        ("virtually impossible", 15),
        ('"virtually impossible"', 15),
        ("8+", 8),
    ],
)
def test_a_difficulty_may_be_a_number_or_a_name(muster, typed, target):
    assert muster.json(f"odds {typed} {TELLER}")[0]["target"] == target


def test_further_dms_keep_their_reasons(muster):
    [odds] = muster.json(f'odds 8 {TELLER} --dm -2 --dm "+1 good tools" --dm "dark −3"')
    assert [dm["value"] for dm in odds["modifiers"]] == [-2, 1, -3]
    assert [dm["label"] for dm in odds["modifiers"]][1:] == ["good tools", "dark"]


def test_rarity_can_be_changed_for_one_task(muster):
    ask = f"odds 8 {LAZLO} --skill pilot --rarity"
    dms = [muster.json(f"{ask} {rarity}")[0]["dm"] for rarity in ("default", "common", "rare")]
    assert dms == [0, -2, -4]


def test_a_natural_12_is_announced_even_on_a_failure(muster):
    shown = muster('task 15 --who "Pilot-2.1.2" --skill pilot --dice 12')
    assert "failure by 1" in shown
    assert "a training point in Pilot. Now Pilot-2.1.3" in shown
    assert "training point" not in muster('task 2 --who "Pilot-2" --skill pilot --dice 11')


def test_a_hopeless_task_is_said_to_be(muster):
    assert "0 in 36 (0%). It cannot be done" in muster(f"odds 9 {LAZLO} --skill pilot")


def test_the_advice_on_vacc_suit_stands_under_its_penalty(muster):
    lines = muster(f"odds 6 {LAZLO} {CLIMB}").splitlines()
    assert "-2  untrained" in lines[1]
    assert "put Vacc Suit-0 on the sheet" in lines[2]
    assert "To avoid this penalty" not in muster(f"odds 6 {PETERSON} {CLIMB}")


def test_odds_compares_characters_typed_or_in_a_file(muster):
    Path("party.txt").write_text("Ann 787777 Vacc Suit-1\nBo 747777 Rifle-1\n")
    everyone = muster.json(f"odds 6 {LAZLO} --who party.txt {CLIMB}")
    assert [(each["name"], each["dm"]) for each in everyone] == [
        ("Lazlo", -1),
        ("Ann", 2),
        ("Bo", -2),
    ]
    assert "Best chance: Ann, at 33 in 36" in muster(f"odds 6 {LAZLO} --who party.txt {CLIMB}")
    assert "holds 2 characters" in muster.error("task 6 --who party.txt")


def test_nameless_characters_can_be_told_apart(muster):
    assert "Best chance: Character 2" in muster("odds 8 --who Pilot-1 --who Pilot-2 --skill pilot")


def test_bars_work_out_the_characteristic_afresh_at_each_difficulty(muster):
    command = 'odds 6 --who "Dex 8" --stat dex --bars'
    # +2 up to difficulty 4, +1 up to 8, and then nothing.
    expected = [36, 36, 36, 33, 30, 26, 21, 10, 6, 3, 1, 0, 0, 0]
    scale = muster.json(command)[0]["ways_by_difficulty"]
    assert scale == dict(zip(map(str, range(2, 16)), expected, strict=True))
    assert [line.count("█") for line in muster(command).splitlines()[-14:]] == expected


def test_a_whole_stat_line_is_a_character(muster):
    who = "Merchant Captain Alexander Jamison 779C99 Age 38 5 terms Cr10,000 Pilot-2, Dagger-1"
    [odds] = muster.json(["odds", 6, "--who", who, "--skill", "pilot", "--stat", "int"])
    assert (odds["name"], odds["dm"]) == ("Alexander Jamison", 4)


def test_a_misspelt_skill_on_the_sheet_is_kept_with_a_notice(muster):
    result = muster.run('odds 8 --who "Ann (Pilto-2)" --skill pilto --json')
    assert '"dm":2' in result.stdout
    assert "Did you mean Pilot?" in result.stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"task 16 {TELLER}", "2 to 15"),
        (f"task 1 {TELLER}", "2 to 15"),
        (f"task hard {TELLER}", "no difficulty called 'hard'"),
        (f"task 8 {TELLER} --skill computer --stat dex", "does not give Dex"),
        (f"task 8 {TELLER} --skill computr", "Did you mean Computer?"),
        (f"task 8 {TELLER} --skill vacc suit", "quote any spaces"),
        (f'task 8 {TELLER} --skill "gun combat"', "Choose one of these"),
        (f"task 8 {TELLER} --second computer", "primary"),
        (f"task 8 {TELLER} --stat luck", "no characteristic"),
        (f"task 8 {TELLER} --dm lots", "not a DM"),
        (f"task 8 {TELLER} --dice 13", "from 2 to 12"),
        (f"task 8 {TELLER} --dice 3,4", "one total, like 7"),
        (f"task 8 {TELLER} --dice x", "not a whole number"),
        (f"task 8 {TELLER} --secret", "--secret needs a campaign"),
        ('task 8 --who "Pilot-1.2"', "Did you mean Pilot-2"),
        ("task 8 --who party.txt", "no file called 'party.txt'"),
        ("odds 8", "--who"),
    ],
)
def test_refusals_name_the_cause_and_print_no_result(muster, command, cause):
    assert cause in muster.error(command)
    assert muster.run(f"{command} --json").stdout == ""
