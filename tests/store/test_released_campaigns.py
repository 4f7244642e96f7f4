"""The campaigns that Muster 0.2.0 and later played, which must always open. See `released`."""

import re

import pytest
from released import (
    as_recorded,
    campaign_file,
    formats_from,
    json_lines,
    plain_ledgers,
    plain_state,
    recorded,
    unpacked,
)

from muster.app.game import Game
from muster.app.seats import enlistment, links
from muster.campaign.growth import adventure_reason
from muster.views.player.chronicle import public_line
from tests.store import schema

KINDS_OF_EVENT = {2: 52, 3: 70}


@pytest.fixture(params=formats_from(2))
def version(request):
    return request.param


@pytest.fixture
def entries(version):
    return json_lines(unpacked(version, ".jsonl"))[1:]


@pytest.fixture(params=["the file", "its export", "the file, written to"])
def old(request, campaign_at, version):
    referee = campaign_at("old.muster")
    if request.param == "its export":
        referee("import -", unpacked(version, ".jsonl"))
    else:
        referee.path.write_bytes(campaign_file(version))
    if request.param == "the file, written to":
        referee("redo")
        referee("undo")
    return referee


def test_the_fixture_holds_every_type_of_event_and_of_entry(version, entries):
    lines = "\n".join(schema.committed(version))
    possible = set(re.findall(r"^entry\.events\[\]: (\S+/\d+)$", lines, re.M))
    assert len(possible) == KINDS_OF_EVENT[version]
    assert {event["type"] for entry in entries for event in entry.get("events", ())} == possible
    assert {"undoes", "redoes"} <= {key for entry in entries for key in entry}
    assert {entry.get("origin") for entry in entries} >= {"terminal", "browser", "phone"}


def test_every_entry_is_exported_as_it_was_stored(old, entries):
    assert json_lines(old("export"))[1 : len(entries) + 1] == entries


def test_it_adds_up_to_the_campaign_that_was_played(old, version):
    then, campaign = recorded(version, "campaign")["state"], Game(old.path).read()
    if version == 2:  # That release counted secret rolls in with the public ones.
        for uses in campaign.adventure.uses.values():
            uses |= {skill: use.with_secrets for skill, use in uses.items()}
    now = plain_state(campaign)
    assert as_recorded(now, then) == then
    for part in ("members", "secrets", "held", "earned", "asks", "proposals", "worlds", "seen"):
        assert list(now[part]) == list(then[part]) != []


def test_play_goes_on_from_it(old, version):
    today, secret = {2: ("010-1106", 3), 3: ("011-1106", 4)}[version]
    cash = old.sheet("Dan")["cash"]
    old("redo")
    assert old.sheet("Dan")["cash"] == cash + 7
    # Navigation-1 needs 10+ for the first of two points.
    assert old.rolls("throw --who Dan --dice 10") == [(today, "Hotjets", "Navigation-1.1")]
    assert old.skills("Teller")["Computer"] == "2.0.1"
    old(f"reveal {secret}")
    assert old.skills("Teller")["Computer"] == "2.0.2"
    assert [world["name"] for world in old.json("world find harrow")] == ["Harrow"]


@pytest.mark.parametrize("version", formats_from(3))
def test_its_ledgers_are_worked_out_as_they_were(old, version):
    then = recorded(version, "campaign")["ledgers"]
    assert as_recorded(plain_ledgers(Game(old.path)), then) == then


def test_the_recorded_ledgers_are_right():
    def payments(account, note):
        rows = recorded(3, "campaign")["ledgers"][account]
        return [(int(row["date"][:3]), row["amount"]) for row in rows if row["note"] == note]

    # Book 2: a month's mortgage is 1/240 of the price. A pilot earns Cr6,000 and an engineer
    # Cr4,000, with 10% more for each level above 1. The ship was added on day 183.
    mortgage, pilot, engineer = 37_080_000 // 240, 6000 + 600, 4000
    months, paydays = [183 + 365 * n // 12 for n in (1, 2, 3)], [183 + 28 * n for n in (1, 2, 3, 4)]
    assert payments("Beowulf", "Mortgage") == [(day, -mortgage) for day in months]
    # By the fourth payday, what is left of Cr500,000 is enough for the engineer alone.
    assert engineer <= 500_000 - 3 * (mortgage + pilot + engineer) < pilot
    assert payments("Beowulf", "Pilot's salary") == [(day, -pilot) for day in paydays[:3]]
    assert payments("Dan Hotjets", "Pilot's salary") == [(day, pilot) for day in paydays[:3]]
    assert payments("Beowulf", "Engineer's salary") == [(day, -engineer) for day in paydays]
    # The Kitty's three stipends each fall due with the rent and the dues, and can pay only one.
    # Income comes first, and then the charge that was added first.
    assert payments("Kitty", "Stipend") == [(day, 100) for day in (203, 223, 243)]
    assert payments("Kitty", "Rent") == [(day, -100) for day in (203, 223, 243)]
    assert payments("Kitty", "Dues") == []


@pytest.mark.parametrize("version", [3])
def test_the_rolls_at_an_adventures_end_are_still_known_by_their_reasons(old, entries):
    [ending] = [entry for entry in entries if entry["command"] == "adventure end"]
    rolls = [event for event in ending["events"] if event["type"] == "improved/1"]
    heavy, gift = (adventure_reason("The Lost Courier", heavy) for heavy in (True, False))
    reasons = {roll["improvement"]["skill"]: roll["reason"] for roll in rolls}
    assert reasons == {"Navigation": heavy, "Electronics": heavy, "Admin": gift}
    # Electronics was used only in secret, so its roll is secret too.
    story = Game(old.path).chronicle()
    lines = [str(public_line(each)) for each in story if each.entry == ending["number"]]
    assert {skill for skill in reasons if skill in " ".join(lines)} == {"Navigation", "Admin"}


def test_every_command_is_in_the_chronicle_and_can_be_undone(campaign_at, version):
    old = campaign_at("old.muster")
    old.path.write_bytes(campaign_file(version))
    assert "The survivor is lying." in old("log --last 1000")
    game = Game(old.path)
    while game.undo_and_redo()[0]:
        game.undo()
    assert old("log") == "183-1105  The campaign The Spinward Run begins.\n"


def test_its_links_sessions_and_half_made_characters_are_kept(tmp_path, version):
    (path := tmp_path / "old.muster").write_bytes(campaign_file(version))
    game, held = Game(path), recorded(version, "campaign")["seats"]
    assert [then["open"] for then in held] == [True, True, True, True, False]
    for then in held:
        for seat in (links.seat_of(game, then["session"]), links.seat_for(game, then["link"])):
            expected = (then["seat"], then["referee"], then["label"], then["character"])
            found = seat and (seat.id, seat.referee, seat.label, seat.character)
            assert found == (expected if then["open"] else None)
    # Sam's world has since been renamed, and Pat's removed.
    places = enlistment.attempts_by_seat(game)[1]
    waiting = [seat.label for seat, attempts in places if attempts and attempts[-1].position]
    assert waiting == ["Sam", "Pat"]
