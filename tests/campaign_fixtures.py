import re
import shutil
from pathlib import Path

import pytest

from muster.app.game import Game
from muster.store import progress

PARTY = """\
Dan Hotjets 797A86 Age 30 Cr20,000
Pilot-2.1.2, Navigation-1

Major Teller 666899 Age 46 Cr30,000 Pension Cr8,000
Computer-2, Electronics-1, Gun Combat-1

Zoë Lazlo 877765 Age 22 Cr1,000
Engineering-1

Kim Peterson 737777 Cr5,000
Vacc Suit-3
"""


@pytest.fixture
def campaign_at(muster):
    """Gives the command line with `-c` and a path, and some ways to look at that campaign."""

    class Referee(type(muster)):
        def __init__(self, path):
            super().__init__("-c", path)
            self.path = Path(path)

        def put_back(self, content):
            """Make these bytes the campaign's file, without Muster taking that for a rollback."""
            self.path.write_bytes(content)
            shutil.rmtree(progress.folder(), ignore_errors=True)

        def sheet(self, name):
            [sheet] = self.json(["show", name])
            return sheet

        def id(self, name):
            return Game(self.path).read().find(name).id

        def today(self):
            return self.json("party")[0]["date"]

        def dms(self, command):
            return {each["label"]: each["value"] for each in self.json(command)[0]["modifiers"]}

        def skills(self, name):
            return self.sheet(name)["skills"]

        def days(self, name):
            return {each["what"]: each["days"] for each in self.sheet(name)["in_progress"]}

        def rolls(self, command, input=None):
            """The improvement rolls that a command makes: date, who, skill and the new rating."""
            records = self.json(command, input)
            return [
                (each["date"], each["name"].split()[-1], f"{each['skill']}-{each['after']}")
                for each in records[0].get("events", records)
                if each["event"] == "improved"
            ]

        def refuses(self, command, message, input=None):
            """The command fails with one clear message, and leaves every file as it was."""
            before = files()
            said = self.error(command, input)
            assert re.search(f"Error: .*{message}", said), said
            assert files() == before

    def files():
        return {each: each.is_file() and each.read_bytes() for each in Path().rglob("*")}

    return Referee


@pytest.fixture
def referee(campaign_at):
    """A campaign on 001-1105 with the four characters above."""
    referee = campaign_at("game.muster")
    referee("new")
    referee("add -", PARTY)
    return referee
