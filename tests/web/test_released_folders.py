"""What a release kept in Muster's own folder, which later versions must read. See `released`."""

import os
import shutil
from hashlib import sha256

import msgspec
import pasting
import pytest
from editing import Editor
from released import as_recorded, campaign_file, controls, formats_from, recorded, unpacked
from table_panels import FightPanel

from muster.app.drafts import Drafts
from muster.app.game import Game
from muster.app.party.review import Paste
from muster.app.seats import addresses, links
from muster.app.table.fight_setup import FightSetup
from muster.app.table.task_setup import TaskSetup
from muster.web.serving.open_campaign import OpenCampaign

VERSIONS = formats_from(3)


@pytest.fixture(params=VERSIONS)
def version(request):
    return request.param


@pytest.fixture
def folder(user_home):
    return user_home / "data" / "Muster"


@pytest.fixture
def campaign(campaign_at, version, folder):
    """The released campaign, with all that the release kept for it."""
    terminal = campaign_at("old.muster")
    terminal.path = terminal.path.absolute()
    terminal.path.write_bytes(campaign_file(version))
    in_names = short_hash(os.path.normcase(terminal.path.resolve()))
    for name, text in recorded(version, "folder")["files"].items():
        file = folder / name.replace("{place}", in_names)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.replace("{place}", short_hash(terminal.path)).encode())
    return terminal


def short_hash(path):
    return sha256(os.fsencode(path)).hexdigest()[:16]


@pytest.fixture
def seats(version):
    return {each["label"]: each for each in recorded(version, "campaign")["seats"]}


@pytest.fixture
def referee(browse, seats):
    """A browser that still has the cookie which the release gave it."""
    browser = browse()
    browser.cookies.set(seats["Referee"]["cookie"], seats["Referee"]["session"])
    return browser


def test_every_draft_is_on_its_page(campaign, referee, version, folder):
    for key, draft in recorded(version, "folder")["drafts"].items():
        for command in draft["after"]:
            campaign(command)
        shown = {tuple(each) for each in draft["controls"]}
        assert shown - controls(referee.get(draft["page"]).text) == set(), key
        aside = (folder / draft["file"]).rename("aside")
        assert not shown <= controls(referee.get(draft["page"]).text), key
        aside.rename(folder / draft["file"])


@pytest.mark.parametrize(
    ("key", "kind"), [("fight/1", FightSetup), ("task", TaskSetup), ("paste", Paste)]
)
def test_a_draft_that_is_one_struct_is_read_whole(campaign, version, key, kind):
    kept = recorded(version, "folder")
    fields = msgspec.json.decode(kept["files"][kept["drafts"][key]["file"]])
    then = msgspec.json.decode(fields["struct"])
    now = msgspec.json.decode(msgspec.json.encode(Drafts(Game(campaign.path)).read(key, kind)))
    assert as_recorded(now, then) == then


def test_a_worlds_unsaved_edit_can_be_saved(campaign, referee):
    before = campaign("world show 'New Harrow'")
    assert Editor(referee, "New Harrow").save().status_code == 200
    assert campaign("world show 'New Harrow'") == before.replace('"3+, +1', '"4+, +1') != before


def test_the_fight_goes_on_as_it_was_set_up(campaign, referee):
    fight = FightPanel(referee)
    assert fight.round == 2
    assert any("Guard" in row for row in fight.rows().values())
    fight.attack(campaign.id("Dan"))
    attack = campaign("log --last 1").lower()
    for part in (
        "kay lurk",
        "rifle",
        "long",
        "smoke",
        "from the roof",
        "darkness",
        "cover",
        "evad",
    ):
        assert part in attack


def test_the_paste_is_added_with_its_corrections(campaign, referee):
    pasting.add(referee)
    [ivo] = Game(campaign.path).read().groups["Dockers"]  # Nell was left out.
    assert (ivo.name, ivo.sheet.age, ivo.sheet.benefits) == ("Ivo Marsh", 27, ("lucky charm",))


def test_the_record_of_progress_notices_an_earlier_file(campaign, version):
    campaign.path.write_bytes(unpacked(version, "-earlier.sqlite"))
    campaign.refuses("pay 5 --who Dan", "older than the one that Muster last used")


@pytest.mark.parametrize("left", ["the record", "the markers", "neither"])
def test_a_revoked_link_stays_revoked_in_an_earlier_copy(campaign, version, folder, seats, left):
    if left != "the record":
        [record] = (folder / "Progress").glob("*.json")
        record.unlink()
    if left != "the markers":
        shutil.rmtree(folder / "Progress" / "Revoked")
    (copy := campaign.path.with_name("copy.muster")).write_bytes(
        unpacked(version, "-earlier.sqlite")
    )
    for label, works in {"Dan Hotjets": True, "Ann Teller": left == "neither"}.items():
        assert bool(links.seat_for(Game(copy), seats[label]["link"])) == works
        assert bool(links.seat_of(Game(copy), seats[label]["session"])) == works


def test_the_address_that_players_know_is_remembered(campaign):
    assert addresses.last_public() == ("https://table.example", 8105)
    id, now = OpenCampaign(Game(campaign.path)).id, {"public": "https://other.example"}
    assert addresses.changed(id, now) == {"public": "https://table.example"}
