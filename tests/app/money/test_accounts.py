"""Accounts and standing charges. The party starts with Cr20,000, Cr30,000, Cr1,000 and Cr5,000."""

import csv
import io
import re
from itertools import accumulate, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from released import FORMATS, campaign_file, recorded

from muster.app.game import Game
from muster.app.money import accounts, cash, charges, ships
from muster.app.money.charges import Terms
from muster.app.play import time
from muster.campaign import events as e
from muster.views.campaign.ledger import as_csv, ledger


def ledgers(game, for_player=False):
    """Every ledger, oldest row first, by the name of its purse. Each must add up."""
    story, found = game.chronicle(), {}
    campaign = story.campaign
    for purse in (*campaign.accounts.values(), *campaign.members.values()):
        rows = list(ledger(campaign, purse.id, reversed(story.of_purse(purse.id)), for_player))[
            ::-1
        ]
        assert [row.balance for row in rows] == list(accumulate(row.amount for row in rows))
        assert sum(row.amount for row in rows) == purse.balance
        assert all(one.date <= next.date for one, next in pairwise(rows))
        found[purse.name] = rows
    return found


@pytest.fixture
def ship(referee):
    referee("account open Beowulf")
    referee("pay 10000 --to Beowulf")
    referee.account = lambda: referee.json("account show Beowulf")[0]
    referee.entries = lambda: [
        (each["date"], each["amount"]) for each in referee.account()["entries"]
    ]
    return referee


def test_a_free_trader_pays_its_mortgage_480_times_and_then_stops(campaign_at):
    referee = campaign_at("trader.muster")
    referee("new")
    with Game(referee.path).command("add a ship") as play:
        account = accounts.open_account(play, "Beowulf")
        for terms in ships.standard_charges(37_080_000, 480, []):
            charges.add(play, account, terms)
    referee("pay 80,000,000 --to Beowulf")
    assert "last payment has fallen due for Mortgage" in referee("advance 45 years")
    [shown] = referee.json("account show Beowulf")
    mortgage = [each for each in shown["entries"] if each["note"] == "Mortgage"]
    assert [each["amount"] for each in mortgage] == [-154_500] * 480
    dates = [each["date"] for each in mortgage]
    assert dates[:3] + dates[-1:] == ["031-1105", "061-1105", "092-1105", "001-1145"]
    assert (shown["balance"], shown["owed"]) == (80_000_000 - 74_160_000 - 45 * 37_080, 0)


def test_salaries_follow_book_2(referee):
    referee("edit Lazlo Engineering=3 Medical=2")
    dan, zoe = map(Game(referee.path).read().find, ("Dan", "Lazlo"))
    crew = [("Pilot", dan), ("Engineer", zoe), ("Engineer", None), ("Medic", zoe), ("Gunner", None)]
    proposal = ships.standard_charges(37_080_000, 0, [ships.Hand(*each) for each in crew])
    assert [(each.note, each.amount) for each in proposal] == [
        ("Maintenance", 37_080),
        ("Pilot's salary", 6600),
        ("Chief engineer's salary", 3600),
        ("Engineer's salary", 4000),
        ("Medic's salary", 1500),
        ("Gunner's salary", 1000),
    ]


def test_incomes_come_first_and_a_charge_is_paid_whole_or_owed(ship):
    ship("account charge Beowulf 12000 --every 10 --note Mortgage")
    ship("account charge Beowulf 1000 --every 10 --note Salary --to Dan")
    ship("account charge Beowulf 3000 --every 10 --note Mail --income")
    said = ship("advance 20")
    assert (
        "Beowulf receives Cr6,000, pays Cr14,000 and has Cr2,000. It could not pay Cr12,000" in said
    )
    assert [amount for _, amount in ship.entries()] == [10_000, 3000, -12_000, -1000, 3000, -1000]
    assert (ship.account()["owed"], ship.sheet("Dan")["cash"]) == (12_000, 22_000)
    ship.refuses("account settle Beowulf", "Too little cash")
    ship("account stop Beowulf mortgage")
    ship("pay 10000 --from Teller --to beo")
    ship("account settle Beowulf")
    assert (ship.account()["balance"], ship.account()["owed"]) == (0, 0)


def test_changing_a_charge_alters_nothing_paid_or_owed(ship):
    ship("account charge Beowulf 6000 --every 10 --note Lease --times 5")
    ship("advance 25")
    with Game(ship.path).command("change") as play:
        [lease] = play.campaign.charges.values()
        charges.change(play, lease, Terms("Lease", 100, 10, times=2))
    ship("advance 100")
    assert ship.entries()[1:] == [("011-1105", -6000), ("031-1105", -100), ("041-1105", -100)]
    assert ship.account()["owed"] == 6000
    ship("pay 3800 --from Beowulf")
    ship.refuses("account close Beowulf", "still owes Cr6,000")
    ship("account settle Beowulf --cancel")
    ship("account close Beowulf")
    assert [each["name"] for each in ship.json("account")] == ["the party fund"]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("retire Dan", "left"),
        ("edit Dan alive=no", "died"),
        ("wound Dan str=7 dex=9 end=7", "died"),
    ],
)
def test_a_salary_stops_when_its_payee_goes(ship, command, why):
    ship("account charge Beowulf 1000 --every 28 --note Salary --to Dan")
    assert f"(Salary) stops, because Dan Hotjets has {why}." in ship(command)
    ship("advance 28")
    assert ship.account()["balance"] == 10_000
    ship("undo")
    ship("undo")
    ship("advance 28")
    assert ship.account()["balance"] == 9000


def test_the_renamed_party_fund_still_answers_to_fund_and_keeps_its_ledger(referee):
    referee("pay 500 --from Dan --to fund")
    referee("account rename fund Kitty")
    assert "Kitty receives Cr5" in referee("pay 5 --to fund")
    assert referee.json("party")[0]["fund"] == 505
    assert [each["balance"] for each in referee.json("account show kitty")[0]["entries"]] == [
        500,
        505,
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("account open teller", "A character is already called"),
        ("account open BEOWULF", "already belongs to an account"),
        ("account rename Beowulf fund", "already belongs to an account"),
        ("rename Dan Beowulf", "already belongs to an account"),
        ("account close Beowulf", "still has Cr10,000"),
        ("account close fund", "always stays open"),
        ("account charge Beowulf 5 --every 0 --note x", "from 1 to 36,500 days"),
        ("account charge Beowulf 5 --yearly 366 --note x", "from 1 to 365 times"),
        ("account charge Beowulf 5 --note x", "how often"),
        ("account charge Beowulf 0 --every 1 --note x", "from Cr1 to"),
        ("account charge Beowulf 10000000001 --every 1 --note x", "Cr10,000,000,000"),
        ("account charge Beowulf -5 --every 1 --note x", "minus sign"),
        ("account charge Beowulf 5 --every 1 --note x --times 0", "from 1 to"),
        ("account charge Beowulf 5 --every 1 --note x --income --to Dan", "goes to the account"),
        ("account show Harrier", "no account"),
    ],
)
def test_bad_input_is_refused(ship, line, cause):
    ship.refuses(line, cause)


def test_there_is_a_limit_to_charges(ship):
    with Game(ship.path).command("charge") as play:
        for _ in range(50):
            charges.add(play, accounts.find(play.campaign, "Beowulf"), Terms("Fee", 1, 7))
    ship.refuses("account charge fund 1 --every 7 --note Fee", "can have 50")


def test_a_century_of_ten_charges_is_small_in_the_log_and_whole_in_the_ledger(campaign_at):
    referee = campaign_at("long.muster")
    referee("new")
    referee("pay 1,000,000 --to fund")
    for number in range(10):
        referee(f"account charge fund 10 --every 28 --note 'Fee {number}'")
    before = len(referee("export"))
    assert len(referee("advance 36500").splitlines()) == 2
    assert len(referee("export")) - before < 20_000
    assert len(ledgers(Game(referee.path))["the party fund"]) == 1 + 10 * (36_500 // 28)
    assert referee("undo").startswith("Undid `advance`: the standing charges and 36,500 days.\n")


def test_an_edited_export_cannot_invent_payments(ship, campaign_at):
    ship("account charge Beowulf 100 --every 7 --note Fee")
    ship("advance 21")
    for old, new in (('"paid":3}', '"paid":2}'), ('"every":7', '"every":0')):
        edited = re.sub(r',"checksum":\d+', "", ship("export")).replace(old, new)
        campaign_at("copy.muster").refuses("import -", "standing charge", edited)


def test_notes_stay_text_in_a_spreadsheet(ship):
    for note in ("=1+1", "@cmd", "-2", "March 3", 'a, "b"'):
        ship(["pay", "1", "--to", "Beowulf", f"--note={note}"])
    text = as_csv(ledgers(Game(ship.path))["Beowulf"]).decode("utf-8-sig")
    notes = [row["Note"] for row in csv.DictReader(io.StringIO(text))]
    assert notes == ["", "'=1+1", "'@cmd", "'-2", "'March 3", 'a, "b"']


def test_a_player_is_not_shown_an_npc_or_what_their_character_did_as_one(ship):
    ship("add - --npc", "Zed Nox 777777 Cr100")
    ship("account charge Beowulf 6000 --every 7 --note Salary --to Zed")
    ship("advance 14")
    ship("pay 3000 --from Zed --to Beowulf --note loan")
    ship("account settle Beowulf")
    ship("edit Zed npc=no")
    theirs, whole = (ledgers(Game(ship.path), for_player) for for_player in (True, False))
    assert [row.other for row in whole["Beowulf"]] == ["", *["Zed Nox"] * 3]
    assert [row.other for row in theirs["Beowulf"]] == ["", *["someone"] * 3]
    assert [(row.note, row.balance) for row in theirs["Zed Nox"]] == [("Opening balance", 9100)]


@pytest.mark.parametrize("version", FORMATS)
def test_a_released_campaign_has_its_earlier_payments_in_the_ledgers(campaign_at, version):
    old = campaign_at("old.muster")
    old.path.write_bytes(campaign_file(version))
    game = Game(old.path)
    rows = [(row.date, row.amount, row.balance) for own in ledgers(game).values() for row in own]
    paid = [each for each in game.chronicle() if isinstance(each.event, e.Paid | e.AccountPaid)]
    assert paid
    assert {(each.date, each.event.amount, each.event.balance) for each in paid} <= set(rows)
    if version > 1:
        then, now = recorded(version, "campaign")["state"], game.read()
        assert now.fund == then["fund"] > 0
        for id, member in then["members"].items():
            assert now.members[id].sheet.cash == member["sheet"].get("cash")


def test_money_is_conserved_however_time_passes_and_undo_restores_it(campaign_at):
    referee = campaign_at("game.muster")
    referee("new")
    referee("add -", "Ann 777777 Cr900 Pension Cr4,000\n\nBo 777777 Cr900")
    # Whether Bo can stay at college depends on a salary having been paid in time.
    referee("college define Port --tuition 900 --days 50 --subjects pilot --sham")
    referee("college enrol Port pilot --who Bo --terms 9")
    referee("account open Ship")
    referee("pay 20000 --to Ship")
    start = referee.path.read_bytes()
    charge = st.tuples(
        st.sampled_from(["fund", "Ship"]),
        st.integers(1, 3000),
        st.integers(1, 60),
        st.booleans(),
        st.sampled_from(["", 1, 7]),
        st.sampled_from(["Ann", "Bo", "someone else", "income"]),
    )

    @settings(max_examples=20, derandomize=True, deadline=None, database=None)
    @given(
        st.lists(charge, min_size=1, max_size=6),
        st.lists(st.integers(1, 300), min_size=2, max_size=5),
    )
    def check(standing, spans):
        referee.put_back(start)
        game = Game(referee.path)
        with game.command("charge") as play:
            for account, amount, every, yearly, times, to in standing:
                terms = Terms(
                    to, amount, every, yearly, times, play.campaign.named(to), to == "income"
                )
                charges.add(play, cash.purse(play.campaign, account), terms)
        before = game.read(), ledgers(game)

        def after(advances):
            for days in advances:
                with game.command("advance") as play:
                    time.advance(play, f"{days} days")
            end = game.read()
            result = ledgers(game), end.debts, end.charges
            for _ in advances:
                game.undo()
            assert (game.read(), ledgers(game)) == before
            return result

        books, debts, _ = whole = after([sum(spans)])
        assert after(spans) == whole
        rows = [row for own in books.values() for row in own]
        assert sum(row.amount for row in rows if row.other) == 0
        # Day by day, all that fell due was either paid or is owed.
        due = 0
        for _, amount, every, yearly, times, to in standing:
            days = [
                365 * k // every if yearly else k * every for k in range(1, (times or 1500) + 1)
            ]
            due += sum(day <= sum(spans) for day in days) * (amount if to == "income" else -amount)
        held = sum(row.amount for name in ("Ship", "the party fund") for row in books[name])
        assert held - sum(debt.total for debt in debts.values()) == 20_000 + due

    check()
