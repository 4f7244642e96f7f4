"""An older file is looked at as it is, and upgraded by the first write."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from released import FORMATS, campaign_file

from muster.app.game import Game
from muster.store import migrations


@pytest.fixture(params=[version for version in FORMATS if version < migrations.FORMAT])
def version(request):
    return request.param


@pytest.fixture
def old(campaign_at, version):
    Path("old.muster").write_bytes(campaign_file(version))
    return campaign_at("old.muster")


def stamp(path):
    """A release reads this before all else, and refuses a file whose format is newer."""
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("version", FORMATS)
def test_looking_and_being_refused_change_nothing(old, version):
    for command in ("show", "party", "log", "rules", "export", "odds 8 --who Dan --skill pilot"):
        old(command)
    old.refuses("pay 5 --who Nobody", "Nobody")
    assert {each.name: each.read_bytes() for each in Path().iterdir()} == {
        "old.muster": campaign_file(version)
    }


@pytest.mark.parametrize("command", ["pay 5 --who Dan", "undo"])
def test_the_first_write_upgrades_and_keeps_the_original(old, version, command):
    before = Game(old.path).export()
    assert f"old.format-{version}.muster" in old.run(command).stderr
    assert (stamp(old.path), stamp(f"old.format-{version}.muster")) == (migrations.FORMAT, version)
    assert Game(Path(f"old.format-{version}.muster")).export() == before
    assert "format" not in old.run(command).stderr
    assert len(list(Path().iterdir())) == 2


def test_another_file_of_the_originals_name_is_left_alone(old, version):
    Path(f"old.format-{version}.muster").write_text("mine")
    assert f"old.format-{version}-2.muster" in old.run("advance 1").stderr
    assert Path(f"old.format-{version}.muster").read_text() == "mine"


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems take only Unicode names")
def test_a_folder_whose_name_is_not_utf_8_is_no_damage(old, version, campaign_at):
    folder = Path("caf\udce9")
    folder.mkdir()
    campaign_at(old.path.rename(folder / "old.muster"))("advance 1")
    assert [stamp(each) for each in sorted(folder.iterdir())] == [version, migrations.FORMAT]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows limits the whole path, not the name")
def test_nothing_is_upgraded_if_the_original_cannot_be_kept(old):
    old.path = old.path.rename("o" * 241 + ".muster")  # The copy's name would be too long.
    old.prefix[1] = str(old.path)
    old.refuses("advance 1", "could not save a copy beside it")


# Follows the architecture page's recipe, and then runs the tests of the released formats.
WITH_ANOTHER_OPTION = """
import inspect, sys, pytest
from muster.chargen import options
option = "    psionics: Literal['none', 'tested'] = 'none'\\n\\n\\nOPTIONS"
exec(inspect.getsource(options).replace("\\n\\nOPTIONS", option, 1), vars(options))
from muster.views.wording.options import WORDING, Wording
WORDING["psionics"] = Wording("Psionics", "{value}", {"none": "", "tested": ""}, "Muster", "")
from muster.campaign import events
assert events.Founded.__annotations__["rules"]().psionics == "none"
sys.exit(pytest.main(sys.argv[1:]))
"""


def test_a_later_rule_option_leaves_every_fixture_as_it_was():
    names = ("format_1", "released_campaigns", "released_careers")
    files = [Path(__file__).with_name(f"test_{name}.py") for name in names]
    chosen = "adds_up or as_it_was_stored or None"
    command = [sys.executable, "-c", WITH_ANOTHER_OPTION, "-q", "-k", chosen, *files]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


def test_only_a_link_that_names_a_world_needs_the_present_format(old, version):
    old("link --invite Lee")
    assert stamp(old.path) == version
    old(["link", "--invite", "Max", "--world", next(iter(Game(old.path).read().worlds))])
    assert (stamp(old.path), stamp(f"old.format-{version}.muster")) == (migrations.FORMAT, version)
