from pathlib import Path

import pytest


@pytest.fixture
def campaign(muster, campaign_at):
    """It keeps a Torvane that the referee has edited."""
    terminal = campaign_at("game.muster")
    terminal("new")
    Path("first.toml").write_text(muster("world show rugged"), encoding="utf-8")
    terminal(
        "world add -", muster("world show rugged").replace("Torvane Rangers", "Edited Rangers")
    )
    return terminal


@pytest.mark.parametrize("world", ["rugged", "first.toml"])
@pytest.mark.parametrize("command", ["roll --add", "link --invite Sam", "crew 'scout ship' --add"])
def test_using_a_world_never_replaces_the_campaigns_copy(campaign, command, world):
    result = campaign.run(f"{command} --world {world}")
    assert result.exit_code == 0
    assert ("differs from that file" in result.stderr) == (world == "first.toml")
    assert "Edited Rangers" in campaign("world show Torvane")


def test_a_shipped_worlds_short_name_means_the_campaigns_copy(campaign):
    [ranger] = campaign.json("roll --world rugged --service army")
    assert ranger["career"] == "Edited Rangers"


def test_world_add_replaces_the_copy(campaign):
    campaign("world add first.toml")
    assert "Edited Rangers" not in campaign("world show Torvane")
    assert [each["name"] for each in campaign.json("world list")] == ["Torvane"]


def test_an_older_world_that_nobody_survives_is_refused_only_by_check_and_without_a_search(muster):
    Path("w.toml").write_text(
        'format = 1\nname = "W"\ncareers.army.survival = 15', encoding="utf-8"
    )
    assert "careers.army.survival: Nobody can roll" in muster.error("world check w.toml")
    assert "Nobody can make" in muster.error("roll --world w.toml --service army")
    [dead] = muster.json("roll --world w.toml --service army --include-dead")
    [hurt] = muster.json("roll --world w.toml --service army --survival injury")
    assert (dead["alive"], hurt["alive"], hurt["terms"]) == (False, True, 0)
