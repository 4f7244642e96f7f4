"""What a world inherits, and what a maintainer must do to keep it so."""

import json
import re
import tomllib
from pathlib import Path
from zlib import crc32

import later
import pytest

from muster.app.game import Game
from muster.campaign.events import WorldStored
from muster.standard import editions
from muster.standard.data_files import DATA
from muster.standard.editions import EDITION, edition_data, edition_file
from muster.worlds.drafting import draft_world
from muster.worlds.loading import WorldError, check_world, load_world, world_text
from muster.worlds.uwp import parse_uwp

# Each release, with the edition that it shipped.
RELEASES = {"0.1.0": 1, "0.2.0": 2, "0.3.0": 2}
# The digest of each data file of each released edition, taken from the release. Never edit them.
DIGESTS = {
    1: {"book1": 2941048936, "broad": 4235594300, "skills": 3253130402},
    2: {
        "book1": 2941048936,
        "broad": 4235594300,
        "skills": 3184725230,
        "supplement4": 3864883026,
        "yearly": 3609183586,
    },
}
SLIPS = [
    "careers.amry.survival = 5",
    "careers.smugglers.closed = true",
    "careers.hermits.enlistment = 13",
    'careers.other.ranks = "Boss"',
    'careers.army.automatic.6 = "Leader"\ncareers.army.ranks = "A, B, C, D, E"',
    'careers.other.tables.service = "Recon, Recon, Recon, Recon, Recon, Recon, Recon"',
    'schools.OCSS = "Leader"',
    'skills.Survivl = "common"',
]


@pytest.fixture
def edit_data(monkeypatch):
    yield lambda change: later.edit_live_data(monkeypatch, change)
    later.forget_data()


def digest(data):
    """Of the values and their order, so that a file's comments and layout may change."""
    return crc32(json.dumps(data).encode())


def test_every_release_has_its_digests():
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text(encoding="utf-8")
    advice = "Add the release to RELEASES, and its edition to DIGESTS."
    assert set(re.findall(r"^## (\d\S*)", changelog, re.M)) <= set(RELEASES), advice
    assert set(RELEASES.values()) == set(DIGESTS), advice


@pytest.mark.parametrize(("edition", "name"), [(n, name) for n in DIGESTS for name in DIGESTS[n]])
def test_a_released_editions_data_never_changes(edition, name):
    file, latest = edition_file(name, edition), max(DIGESTS)
    advice = (
        f"Edition {edition} is released, and reads data/{name}.toml. Copy that file, as it was "
        f"before your change, to data/format{latest}/, and make EDITION {latest + 1}. "
        "standard/editions.py has the steps."
        if file == name
        else f"Put data/{file}.toml back as it was released, and change data/{name}.toml instead."
    )
    assert digest(edition_data(name, edition)) == DIGESTS[edition][name], advice


def test_only_a_file_that_has_changed_is_copied():
    copies = sorted(DATA.glob("format*/*.toml"))
    assert copies
    for copy in copies:
        edition = int(copy.parent.name.removeprefix("format"))
        own, following = (digest(edition_data(copy.stem, n)) for n in (edition, edition + 1))
        assert own != following, f"Delete {copy}, or raise EDITION if the live file has changed."


def test_an_edition_reads_its_own_copy_or_the_next_or_the_live_file(tmp_path, monkeypatch):
    monkeypatch.setattr(editions, "DATA", tmp_path)
    monkeypatch.setattr(editions, "EDITION", 5)
    for folder in (tmp_path / "format1", tmp_path / "format3"):
        folder.mkdir()
        (folder / "skills.toml").touch()
    read = [edition_file("skills", edition) for edition in range(1, 6)]
    assert read == ["format1/skills", "format3/skills", "format3/skills", "skills", "skills"]


def test_drafts_and_shipped_worlds_are_in_the_present_format():
    for text in (
        world_text("urban"),
        world_text("rugged"),
        draft_world("A", parse_uwp("C867741-8")),
    ):
        assert tomllib.loads(text)["format"] == EDITION


def test_only_the_present_format_follows_the_live_data(edit_data):
    edit_data(later.harder_commission)
    old, new = (load_world(f'format = {n}\nname = "W"').careers["Army"] for n in (1, EDITION))
    assert (old.commission.target, new.commission.target) == (5, 6)


def test_a_name_like_that_of_a_later_career_is_no_typo_in_an_older_world(edit_data, muster):
    edit_data(later.more_careers)
    world = 'name = "Savile"\n[careers.tailors]\n[careers.pirates]\n'
    said = muster("world check -", f"format = 1\n{world}")
    assert said.splitlines()[1:] == ["Added careers: Tailors, Pirates"]
    assert "Did you mean sailors?" in muster.error("world check -", f"format = {EDITION}\n{world}")


@pytest.mark.parametrize("slip", SLIPS)
def test_a_world_with_a_mistake_cannot_be_added_but_still_plays_if_already_stored(slip, muster):
    text = f'format = 1\nname = "Old"\n{slip}\n'
    with pytest.raises(WorldError):
        check_world(text)
    Path("slip.toml").write_bytes(text.encode())
    assert muster("world show slip.toml") == text
    muster("-c game.muster new")
    for command in ("world add slip.toml", "roll --world slip.toml", "world describe slip.toml"):
        assert "slip.toml: " in muster.error(f"-c game.muster {command}")
    with Game(Path("game.muster")).command("world add") as play:  # As before the check was known.
        play.record(WorldStored("Old", text, {}))
    assert muster.json("-c game.muster roll --world Old --add")[0]["world"] == "Old"
    assert "Old: " in muster.error("-c game.muster world check Old")


def test_a_referees_own_skill_stays_on_its_sheet_when_it_becomes_standard(edit_data, campaign_at):
    game = campaign_at("game.muster")
    game("new")
    world = 'format = 1\nname = "Lode"\nskills.mining = "common"\n[careers.other]\n'
    game("world add -", world + 'enlistment = 2\nautomatic.entry = "mining-2"')
    [miner] = game.json("roll --world Lode --service other --seed 1 --add")
    assert "mining" in miner["skills"]
    odds = ["odds", "8", "--who", miner["name"], "--skill", "Mining"]
    before = game.json(odds)
    edit_data(later.more_skills)
    assert game.json(odds) == before
    game("add -", "Ann Teller 777777\nMining-1")
    assert list(game.json("show Teller")[0]["skills"]) == ["mining"]
