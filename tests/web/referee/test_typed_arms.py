"""Typed sheets may name the weapons and armour of the campaign that they join."""

import pytest

PAGE = "/referee/weapons"


@pytest.mark.parametrize("worn", [", wears a Diplo Vest", "\nArmour: Diplo Vest", "\nDiplo Vest"])
def test_a_players_typed_armour_may_be_the_campaigns_own(referee, campaign, worn):
    referee.submit(f"{PAGE}/armour", new="yes", name="Diplo Vest", like="Cloth", dm="1")
    campaign("add -", f"Jo Kay 777777 SMG-1{worn}\n\nAl Roe 777777\nGM only\nDiplo Vest")
    assert campaign.sheet("Jo Kay")["benefits"] == ["Diplo Vest"]
    assert campaign.sheet("Al Roe")["benefits"] == []
