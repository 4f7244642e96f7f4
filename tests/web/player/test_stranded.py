"""A character in the making, while the tables change under it."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import later
import pytest

import muster as package
from muster.app.seats import enlistment
from muster.rules.dice import RealDice
from muster.standard.editions import EDITION


@pytest.fixture
def sam(browse, campaign, monkeypatch):
    """Of 757777, in the Army, and commissioned by a bare 5 with the DM for End 7."""
    dice = RealDice([7, 5, 7, 7, 7, 7, 9, 9, 4, 12])
    monkeypatch.setattr(enlistment, "RandomDice", lambda: dice)
    player = browse("--invite Sam")
    player.submit("/player/start")
    for step, choice in enumerate(["Army", "Infantry", "yes"]):
        player.submit("/player/answer", step=f"1.{step}", choice=choice)
    assert "Lieutenant" in player.read("/player")
    # The server keeps the page that it has drawn, but a later Muster would start without it.
    campaign("note Upgraded")
    yield player
    later.forget_data()


def test_a_tape_that_no_longer_fits_keeps_its_sheet_and_says_so(sam, referee, monkeypatch):
    later.edit_live_data(monkeypatch, later.harder_commission)
    page = sam.read("/player")
    assert "Lieutenant" in page and "This career cannot go on" in page
    assert sam.send_form("/player/answer", step="1.3", choice="yes").status_code == 422
    sam.submit("/player/finish", name="Too Soon")
    assert sam.read("/player") == page
    sam.submit("/player/start")
    assert sam.values("/player", "step") == ["2.0"]
    seen = referee.read("/referee/players")
    assert "Lieutenant" in seen and "cannot go on" in seen


def test_a_changed_gift_is_noticed_though_every_die_still_fits(sam, monkeypatch):
    def change(data):
        data["book1"]["careers"]["army"]["automatic"]["1"] = "Cutlass"

    later.edit_live_data(monkeypatch, change)
    page = sam.read("/player")
    assert "SMG" in page and "Cutlass" not in page and "cannot go on" in page


@pytest.mark.parametrize("world", ["null", '"format = 1"'])
def test_a_format_1_attempt_that_fits_nothing_breaks_no_page(sam, referee, campaign, world):
    old = (
        f'{{"number":1,"character":"a","rules":{{}},"world_text":{world},'
        '"throws":[{"total":7}],"draws":[],"answers":["Jugglers"]}'
    )
    with closing(sqlite3.connect(campaign.path)) as db, db:
        db.execute("UPDATE attempts SET attempt = ?", (old.encode(),))
    assert "cannot go on" in sam.read("/player")
    assert "cannot go on" in referee.read("/referee/players")


def test_a_tape_of_no_known_edition_breaks_no_page(sam, campaign):
    with closing(sqlite3.connect(campaign.path)) as db, db:
        [(kept,)] = db.execute("SELECT attempt FROM attempts")
        db.execute(
            "UPDATE attempts SET attempt = ?", (kept.replace(b'"edition":', b'"edition":9'),)
        )
    assert "cannot go on" in sam.read("/player")


def test_a_career_keeps_its_tables_when_a_new_edition_is_added(sam, campaign):
    copy = shutil.copytree(Path(package.__file__).parent, Path("later/muster"))
    data = copy / "standard/data"
    (data / f"format{EDITION}").mkdir()
    shutil.copy(data / "book1.toml", data / f"format{EDITION}")
    for file, old, new in [
        (copy / "standard/editions.py", f"EDITION = {EDITION}", f"EDITION = {EDITION + 1}"),
        (data / "book1.toml", 'commission = "5+', 'commission = "6+'),
    ]:
        file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    script = """
from pathlib import Path
from muster.app import game
from muster.app.seats import enlistment
from muster.worlds.careers.book import standard_careers
[now] = enlistment.attempts_by_seat(game.Game(Path("game.muster")))[1][-1][1]
print(standard_careers().careers["Army"].commission.target, now.position.topic)
"""
    environment = os.environ | {"PYTHONPATH": str(copy.parent.absolute())}
    said = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert said == "6 promotion\n"
