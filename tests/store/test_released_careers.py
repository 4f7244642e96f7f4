"""Attempts and worlds that a release stored, which later versions must open. See `released`."""

from itertools import product

import later
import msgspec
import pytest
from plain_careers import plain_book
from released import (
    EDITIONS,
    FORMATS,
    PROCEDURES,
    Recording,
    as_recorded,
    as_released,
    recorded,
    unpacked,
)

from muster.app.game import Game
from muster.app.seats import enlistment, links
from muster.chargen.history import Step
from muster.chargen.options import HouseRules
from muster.chargen.procedure import Procedure
from muster.chargen.tape import Tape, play_tape
from muster.standard.editions import EDITION
from muster.store import enlistments, migrations
from muster.worlds.loading import check_world, edition_book, is_secret


@pytest.fixture(params=FORMATS)
def version(request):
    return request.param


@pytest.fixture
def office(tmp_path, version):
    path = tmp_path / "office.muster"
    path.write_bytes(unpacked(version, "-attempts.sqlite"))
    return Game(path)


@pytest.fixture
def whatever_the_data(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param:
            later.edit_live_data(patch, request.param)
        yield
    later.forget_data()


# The present edition reads the live data, which `test_editions.py` keeps from changing.
whatever_comes_later = pytest.mark.parametrize(
    ("version", "whatever_the_data"),
    [
        (version, change)
        for version in FORMATS
        for change in (None, *(later.CHANGES if EDITIONS[version] < EDITION else ()))
    ],
    indirect=True,
)


@whatever_comes_later
def test_every_attempt_is_as_the_release_showed_it(office, version, whatever_the_data):
    assert_as_shown(office, version)
    assert office.path.read_bytes() == unpacked(version, "-attempts.sqlite")


def assert_as_shown(office, version):
    _, places = enlistment.attempts_by_seat(office)
    for (seat, attempts), then in zip(places, recorded(version, "attempts"), strict=True):
        assert (seat.id, seat.world) == (then["seat"], then["world"])
        for now, shown in zip(attempts, then["attempts"], strict=True):
            assert as_released(version, now.attempt.sheet) == as_released(version, shown["sheet"])
            assert now.attempt.history == msgspec.convert(shown["history"], tuple[Step, ...])
            asked = (now.position.topic, list(now.position.options)) if now.position else (None, [])
            assert asked == (shown["topic"], shown["options"])
            assert (now.step, now.attempt.seen) == (shown["step"], shown["seen"])
            assert not now.stranded
            assert now.attempt.may_give_up == shown.get("may_give_up", False)
            if "kept" in shown:
                kept = msgspec.json.decode(msgspec.json.encode(now.attempt.kept))
                assert as_recorded(kept, shown["kept"]) == shown["kept"]


@pytest.mark.parametrize("version", [3])
def test_some_are_half_made_under_each_kind_of_tables_on_each_kind_of_world(version):
    half_made = {
        (last["tables"], then["world"] and ("secret" if then["secret"] else "open"))
        for then in recorded(version, "attempts")
        if (last := then["attempts"][-1])["topic"]
    }
    assert half_made == set(product(("book1", "broad", "yearly"), (None, "secret", "open")))


def test_links_and_sessions_still_open_their_seats(office, version):
    for then in recorded(version, "attempts")[::60]:
        assert links.seat_of(office, then["session"]).id == then["seat"]
        assert links.sign_in(office, then["link"].removeprefix("/join/"))[0].id == then["seat"]


@whatever_comes_later
def test_every_world_has_the_careers_that_it_had(version, whatever_the_data):
    for world in recorded(version, "worlds").values():
        assert_as_resolved(world, version)


def assert_as_resolved(world, version):
    check_world(world["text"])
    assert is_secret(world["text"]) == world.get("secret", True)
    edition = EDITIONS[version]
    for tables, book in world["books"].items():
        assert plain_book(edition_book(edition, HouseRules(tables), world["text"])) == book
    for roll in world["rolls"]:
        rules, tape = HouseRules(**roll["rules"]), Recording(roll)
        book = edition_book(edition, rules, world["text"])
        recruit = play_tape(Tape(PROCEDURES[version], edition), book, rules, tape, tape).recruit
        assert as_released(version, recruit.character()) == as_released(version, roll["sheet"])
        assert not tape.throws + tape.draws + tape.answers


def test_a_finished_attempt_is_not_replayed_after_the_upgrade(office, version, monkeypatch):
    before = enlistment.attempts_by_seat(office)[1]
    with office.command("upgrade") as play:
        migrations.upgrade(play.db)
    monkeypatch.delattr(Procedure, "run")
    with office.reading() as (_, db):
        for seat, attempts in before:
            kept = enlistments.of_seat(db, seat.id)
            assert kept == [each.attempt for each in attempts]
            assert [bool(each.tape) for each in kept] == [bool(each.position) for each in attempts]


@pytest.mark.parametrize("version", [1])
def test_the_dead_keep_their_titles_and_their_question_though_none_is_asked_now(office, version):
    places = enlistment.attempts_by_seat(office)[1]
    dead = [each for _, attempts in places for each in attempts if not each.attempt.sheet.alive]
    assert any(each.attempt.sheet.noble_title for each in dead)
    assert any(each.position and each.position.topic == "title" for each in dead)


def test_every_half_made_attempt_goes_on_as_it_would_have(office, version, monkeypatch):
    places = zip(links.every_seat(office), recorded(version, "attempts"), strict=True)
    with office.command("answer") as play:
        for number, (seat, then) in enumerate(places):
            if not (rest := then["attempts"][-1].get("rest")):
                continue
            tape = Recording(rest)
            monkeypatch.setattr(enlistment, "RandomDice", lambda tape=tape: tape)
            enlistment.answer(play, seat, then["attempts"][-1]["step"], tape.answers.pop(0))
            made = enlistments.latest(play.db, seat.id)
            sheet = made.played(tape, tape).recruit.character() if made.tape else made.sheet
            assert as_released(version, sheet) == as_released(version, rest["sheet"]), number
            assert not tape.throws + tape.draws + tape.answers


def test_one_who_was_waiting_for_a_name_joins_with_the_same_sheet(office, version):
    places = zip(links.every_seat(office), recorded(version, "attempts"), strict=True)
    waiting = [
        (seat, last, then.get("secret"))
        for seat, then in places
        if not (last := then["attempts"][-1])["topic"] and not last["joined"]
    ]
    with office.command("add") as play:
        assert waiting
        for seat, last, secret in waiting:
            enlistment.finish(play, seat, name := f"Seat {seat.id}")
            member = play.campaign.named(name)
            if last["sheet"].get("alive", True):
                assert as_released(version, member.sheet) == as_released(
                    version, last["sheet"] | {"name": name}
                )
                assert secret in (None, member.secret_career)
            else:
                assert not member
