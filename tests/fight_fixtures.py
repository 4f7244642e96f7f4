import pytest

PARTY = """\
Ana Roe 787777 Age 30
Rifle-2, SMG-1, Sword-1, Admin-1

Bo Lind 987777 Age 33
Cutlass-1, Medical-3
"""
NPCS = """\
Thug 777777
Sword-2, Revolver-1

Boss 685777
Dagger-1
"""


@pytest.fixture
def fight(campaign_at):
    """The command line, on a campaign with Ana and Bo, and the NPCs Thug and Boss."""

    class Referee(campaign_at):
        def state(self, name):
            sheet = self.sheet(name)
            return (*sheet["current"].values(), sheet["condition"])

    referee = Referee("game.muster")
    referee("new")
    referee("add -", PARTY)
    referee("add - --npc", NPCS)
    return referee
