"""The Imperial calendar, and birthdays, aging and pensions: ruling G10."""

import pytest


@pytest.mark.parametrize(
    ("start", "by", "end"),
    [
        ("365-1105", "1", "001-1106"),
        ("001-1105", "364", "365-1105"),
        ("059-1104", "1460", "059-1108"),
        ("1105-198", "2", "200-1105"),
        ("7-1105 IC", "198–1106", "198-1106"),
    ],
)
def test_a_year_has_365_days(campaign_at, start, by, end):
    referee = campaign_at("game.muster")
    referee(["new", "--date", start])
    assert referee.json(["advance", by])[0]["date"] == end


@pytest.mark.parametrize("date", ["000-1105", "366-1105", "1105", "12-05-1105", "soon"])
def test_a_date_that_does_not_exist_starts_no_campaign(campaign_at, date):
    campaign_at("game.muster").refuses(["new", "--date", date], "not a date")


def test_time_only_goes_forward(referee):
    referee.refuses("advance 0", "from 1 to 36,500")
    referee.refuses("advance -7", "from 1 to 36,500")
    referee.refuses("advance 36501", "from 1 to 36,500")
    referee.refuses("advance 365-1104", "already 001-1105")
    referee.refuses("advance 1.5", "number of days, weeks, months or years")


def test_a_birthday_is_the_day_of_joining_unless_it_is_set(referee):
    def ages():
        return [each["age"] for each in referee.json("show")]

    referee("advance 99")
    referee("add -", "Cy Orr 777777 Age 18")
    referee("edit Lazlo birthday=200")
    referee("advance 200-1105")
    assert ages() == [30, 46, 23, None, 18]
    referee("advance 099-1106")
    assert ages() == [31, 47, 23, None, 18]
    referee("advance 1")
    assert ages() == [31, 47, 23, None, 19]


def test_pensions_are_paid_on_day_001_to_those_in_play(referee):
    referee("edit Teller birthday=50")
    referee("advance 364")
    assert referee.sheet("Teller")["cash"] == 30_000
    referee("advance 1")
    assert referee.sheet("Teller")["cash"] == 38_000
    referee("retire Teller")
    referee("advance 365")
    assert [referee.sheet("Teller")[key] for key in ("cash", "age")] == [38_000, 47]


@pytest.mark.parametrize(
    ("age", "dice", "upp"),
    [
        (30, "", "999999"),
        (34, "8,7,8", "999999"),
        (34, "7,6,7", "888999"),
        (36, "", "999999"),
        (46, "8,6,8", "989999"),
        (50, "9,8,9", "999999"),
        (62, "8,7,8", "888999"),
        (66, "9,9,9,9", "999999"),
        (70, "8,8,8,8", "777899"),
    ],
)
def test_book_1s_aging_throws_come_every_four_years_from_34(referee, age, dice, upp):
    referee(f"edit Peterson upp=999999 age={age - 1}")
    assert referee.run(["advance", "365", "--dice", dice]).stderr == ""
    assert referee.sheet("Peterson")["upp"] == upp


@pytest.fixture
def stricken(referee):
    referee("edit Teller upp=161899 age=49 birthday=11")
    said = referee.run("advance 30 --dice 2,12,2").output
    assert "it is 011-1105" in said
    assert "advance 20 days to 031-1105" in said
    return referee


def test_an_aging_crisis_stops_time_and_kills_nobody(stricken):
    sheet = stricken.sheet("Teller")
    assert (sheet["upp"], sheet["alive"]) == ("060899", True)
    assert sheet["crisis"] == "Aging crisis: Str and End at 0"
    stricken.refuses("advance 1", "Settle Teller's aging crisis")
    stricken.refuses("crisis --who Dan", "no aging crisis")


@pytest.mark.parametrize(
    ("command", "upp", "alive"),
    [
        ("crisis --who Teller --dice 8,8", "161899", True),
        ("crisis --who Teller --dice 8,7", "160899", False),
        ("crisis --who Teller --dice 6,6 --medic 2", "161899", True),
        ("crisis --who Teller --survives", "161899", True),
        ("crisis --who Teller --dies", "060899", False),
        ("edit Teller str=3 end=2", "362899", True),
        ("edit Teller alive=no", "060899", False),
    ],
)
def test_the_referee_settles_a_crisis(stricken, command, upp, alive):
    stricken(command)
    sheet = stricken.sheet("Teller")
    assert (sheet["upp"], sheet["alive"], sheet["crisis"]) == (upp, alive, None)
    assert stricken.json("advance 20")[0]["date"] == "031-1105"


def test_a_save_that_is_made_brings_no_crisis_even_at_0(referee):
    referee("edit Dan str=0 age=33")
    assert referee.json("advance 365 --dice 12,12,12")[0]["crisis"] == []


def test_a_crisis_says_how_many_throws_it_takes_and_takes_no_other_number(referee):
    referee("edit Teller upp=161899 age=49 birthday=11")
    assert "needs 8+ on each of 2 rolls" in referee.run("advance 30 --dice 2,12,2").stderr
    for dice in ("9", "4,5,3,6"):
        referee.refuses(f"crisis --who Teller --dice {dice}", "2 rolls, for Str and End")
    referee("edit Teller end=2")
    referee.refuses("crisis --who Teller --dice 4,5", "one total, like 9")
    assert "advance 20 days to 031-1105" in referee.run("crisis --who Teller --dice 4+5").stderr
    assert referee.sheet("Teller")["alive"]


def test_a_number_that_looks_like_a_year_is_remarked_on(referee):
    assert "like 001-1108" in referee.run("advance 1108").stderr
    referee("undo")
    said = referee.run("advance 1108 days --dice 12,12,12")
    assert "it is 014-1108 (Sixday)" in said.stdout
    assert "year" not in said.stderr
    referee.refuses("advance 1 108", "one number")


def test_the_next_birthday_is_listed_with_its_aging_throws(referee):
    referee("edit Dan age=33 birthday=20")
    assert "Turns 34 on 020-1105, with aging rolls" in referee("show Dan")
    assert "Turns 47 on 001-1106\n" in referee("show Teller")


@pytest.fixture
def patron(referee):
    referee("add - --npc", "Patron 111777 Age 65 Cr0 Pension Cr4,000")
    return referee


def test_g10_an_npc_grows_older_in_silence(patron):
    said = patron("advance 365 --dice 2,2,2,2")
    sheet = patron.sheet("Patron")
    assert (sheet["age"], sheet["upp"], sheet["cash"], sheet["crisis"]) == (66, "111777", 0, None)
    assert "Patron" not in said


@pytest.mark.parametrize(
    "mark",
    [
        "edit Patron travelling=yes",
        "study admin --who Patron",
        "voyage post medic --who Patron",
        "college enrol Port pilot --who Patron",
    ],
)
def test_g10_an_npc_who_travels_with_the_party_ages_as_they_do(patron, mark):
    patron("college define Port --tuition 0 --days 400 --subjects pilot")
    patron(mark)
    assert patron.json("advance 365 --dice 2,2,2,2,2,2")[0]["crisis"] == ["Patron"]
    assert patron.sheet("Patron")["cash"] == 4_000


def test_an_interrupted_advance_keeps_its_date_and_its_waiting_rolls(referee):
    referee("study pilot --who Dan")
    referee("edit Teller str=1 age=49 birthday=190")
    referee("advance 200 --wait --dice 2,12,12")
    referee("crisis --who Teller --survives")
    assert "advance 10 days to 201-1105" in referee.run("advance 1").stderr
    referee("advance 201-1105")
    assert referee.sheet("Dan")["waiting"] == ["Pilot"]
    referee("advance 1")
    assert referee.sheet("Dan")["waiting"] == []
