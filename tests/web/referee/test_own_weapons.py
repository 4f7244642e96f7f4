"""A campaign's own weapons and armour (ruling K13), and those that Muster does not know."""

import re

import pytest
from table_panels import FightPanel

PAGE = "/referee/weapons"
SHOT = "attack --who Dan --at Nox --range medium"


def weapon_form(referee, query):
    form = referee.read(f"{PAGE}?{query}").partition('id="weapon-form"')[2].partition("</form>")[0]
    return dict(re.findall(r'name="([^"]*)" value="([^"]*)"', form))


def add_gauss_rifle(referee):
    changes = {"name": "Gauss Rifle", "wounds": "4D-1", "medium": "+4", "Cloth": "1"}
    referee.submit(f"{PAGE}/weapon", **weapon_form(referee, "like=Rifle") | changes)


def test_a_copy_is_changed_and_used_and_a_later_change_alters_no_old_attack(referee, campaign):
    assert "under More" in campaign.error(f"{SHOT} --weapon 'gauss rifle'")
    add_gauss_rifle(referee)
    referee.submit(f"{PAGE}/armour", new="yes", name="Diplo Vest", like="Cloth", dm="-2")
    shot = f"{SHOT} --weapon 'gauss rifle' --armour 'diplo vest'"
    found = campaign.dms(f"{shot} --odds")
    assert (found["medium range"], found["against Diplo Vest as Cloth-2"]) == (4, -1)
    assert "4D-1 wounds: 5 [2 1 1 1] -1 = 4" in campaign(f"{shot} --dice 7,2+1+1+1")
    log = campaign("log")
    changed = weapon_form(referee, "edit=Gauss Rifle") | {"medium": "-5", "wounds": "1D"}
    referee.submit(f"{PAGE}/weapon", **changed)
    assert campaign("log").startswith(log)
    assert campaign.dms(f"{shot} --odds")["medium range"] == -5
    assert campaign.dms(f"{SHOT} --weapon rifle --odds")["medium range"] == 0
    assert "Zed Nox is using" in referee.send_form(f"{PAGE}/remove", name="Diplo Vest").text


def test_players_learn_of_a_new_weapon_only_when_they_own_it(referee, campaign, browse):
    player = browse("Dan")
    referee.submit(f"{PAGE}/weapon", **weapon_form(referee, "like=SMG") | {"name": "Needler"})
    for page in ("", "/rules", "/chronicle"):
        assert "Needler" not in player.read(f"/player{page}")
    campaign("gear needler --to Dan")
    player.submit("/player/equip", weapon="Needler")
    assert campaign.sheet("Dan")["weapon"] == "Needler"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "submachine gun"}, "SMG is listed already"),
        ({"short": ""}, "Give the DM at short range"),
        ({"Mesh": "lots"}, "is not a whole number"),
        ({"wounds": "3d8"}, "six-sided dice"),
    ],
)
def test_a_bad_cell_is_refused(referee, changes, message):
    form = weapon_form(referee, "like=Rifle") | {"name": "ACR"} | changes
    assert message in referee.send_form(f"{PAGE}/weapon", **form).text


def test_a_row_outlives_the_removal_of_its_weapon_and_its_targets_armour(referee):
    add_gauss_rifle(referee)
    referee.submit(f"{PAGE}/armour", new="yes", name="Hide", like="Jack", dm="")
    referee.submit("/referee/fight/add", who="Guard 777777")
    fight = FightPanel(referee)
    dan, ann, guard = fight.rows()
    fight.set(dan, weapon="Gauss Rifle")
    fight.set(guard, armour="Hide")
    for name in ("Gauss Rifle", "Hide"):
        referee.submit(f"{PAGE}/remove", name=name)
    assert "no weapon called 'Gauss Rifle'" in fight.rows()[dan]
    assert "Hide" in fight.refused(ann)


@pytest.mark.parametrize(
    ("weapon", "armour", "dm"),
    [("rifle", "flak jacket", -2), ("dagger", "flak jacket", -4), ("rifle", "ces", -4)],
)
def test_book_4s_armours(campaign, weapon, armour, dm):
    campaign(["edit", "Nox", f"benefits={armour}"])
    found = campaign.dms(f"attack --who Dan --at Nox --range short --weapon {weapon} --odds")
    assert [value for label, value in found.items() if label.startswith("against")] == [dm]


def test_a_row_says_when_a_weapon_or_armour_is_not_known(referee, campaign):
    campaign("gear 'Ballistic Vest' --to Nox")
    campaign("gear 'Advanced Combat Rifle' --to Dan")
    referee.submit("/referee/groups/bring", npcs="Nox")
    row = FightPanel(referee).rows()[campaign.id("Dan")]
    assert 'Zed Nox has "Ballistic Vest", which is not a listed armour' in row
    assert 'Dan Hotjets has "Advanced Combat Rifle", which is not a listed weapon' in row


def test_a_weapon_with_a_remark_can_be_taken_in_hand(campaign, browse):
    campaign("gear 'Auto Pistol (silenced)' --to Dan")
    browse("Dan").submit("/player/equip", weapon="Auto Pistol")
    campaign("equip Teller --weapon 'Auto Pistol (silenced)'")
    assert campaign.sheet("Dan")["weapon"] == campaign.sheet("Teller")["weapon"] == "Auto Pistol"


@pytest.mark.parametrize("chosen", [False, True])
def test_a_rifle_that_is_handed_over_changes_rows(referee, campaign, chosen):
    campaign("edit Dan Rifle=2")
    campaign("gear Rifle --to Dan")
    campaign("equip Teller --weapon none")
    fight = FightPanel(referee)
    dan, ann = fight.rows()
    if chosen:
        campaign("gear Dagger --to Dan")
        fight.set(dan, weapon="Rifle")
    campaign("gear Rifle --from Dan --to Teller")
    assert ("Dagger" if chosen else "Hands") in fight.rows()[dan]
    assert "Rifle" in fight.rows()[ann]


def test_a_typed_npc_uses_the_campaigns_own_weapon_and_armour(referee, campaign):
    referee.submit(f"{PAGE}/weapon", **weapon_form(referee, "like=SMG") | {"name": "Needler"})
    referee.submit(f"{PAGE}/armour", new="yes", name="Diplo Vest", like="Cloth", dm="1")
    campaign("add - --npc", "Guard 777777 SMG-1, Needler, wears Diplo Vest")
    guard = campaign.sheet("Guard")
    assert (guard["weapon"], guard["armour"]) == ("Needler", ["Diplo Vest"])


def test_a_passer_by_uses_the_campaigns_own_weapon_and_armour(referee):
    referee.submit(f"{PAGE}/weapon", **weapon_form(referee, "like=SMG") | {"name": "Needler"})
    referee.submit(f"{PAGE}/armour", new="yes", name="Diplo Vest", like="Cloth", dm="1")
    told = referee.submit("/referee/fight/add", who="Guard 777777, Needler, wears Diplo Vest")
    assert "not understood" not in told.text
    fight = FightPanel(referee)
    dan, _, guard = fight.rows()
    assert "Diplo Vest Needler at Dan Hotjets" in fight.rows()[guard]
    fight.set(dan, weapon="Rifle")
    fight.set(chosen=dan)
    assert "against Diplo Vest as Cloth+1" in fight.page()


@pytest.mark.parametrize("passing", [False, True])
@pytest.mark.parametrize(
    ("words", "on_their_row", "on_the_attackers"),
    [
        ("Needler, wears Kevlar", '"Needler", which is not', '"Kevlar", which is not'),
        ("Zapper in hand, wears Diplo Vest", '"Zapper", which is not', '"Diplo Vest", which is'),
        ("has rifle, has flak jacket", "notes mention Rifle", "notes mention Flak Jacket"),
    ],
)
def test_kit_that_is_not_counted_is_named_on_the_row(
    referee, campaign, passing, words, on_their_row, on_the_attackers
):
    typed = f"Guard 777777, {words}"
    if not passing:
        campaign("add - --npc", typed)
    referee.submit("/referee/fight/add", who=typed if passing else "Guard")
    attackers, _, theirs = FightPanel(referee).rows().values()
    assert on_their_row in theirs
    assert on_the_attackers in attackers


def test_an_unlisted_weapon_in_hand_says_so_and_is_not_parried_from_afar(referee, campaign):
    campaign("equip Dan --weapon Needler --wounds 3D")
    referee.submit("/referee/fight/add", who="Guard 777777 Sword-2, Sword")
    fight = FightPanel(referee)
    dan, _, guard = fight.rows()
    assert "Needler is not listed, so armour and range give no DM" in fight.rows()[dan]
    fight.set(guard, parry="yes")
    assert "2D-2" in fight.rows()[dan]
    fight.set(dan, range="medium")
    assert " 2D 42%" in fight.rows()[dan]


@pytest.mark.parametrize("passing", [False, True])
def test_any_unknown_possession_is_named_on_the_open_row(referee, campaign, passing):
    typed = "Guard 777777, Low Passage, Zapper"
    if not passing:
        campaign("add - --npc", typed)
    referee.submit("/referee/fight/add", who=typed if passing else "Guard")
    fight = FightPanel(referee)
    dan, _, guard = fight.rows()
    fight.set(chosen=guard)
    assert 'Guard is using no weapon or armour. Muster does not know "Zapper".' in fight.page()
    fight.set(chosen=dan)
    assert 'Guard is using no armour. Muster does not know "Zapper".' in fight.page()


@pytest.mark.parametrize("flag", ["--odds", "--dice 2"])
def test_the_terminal_names_an_unknown_possession_until_a_weapon_is_chosen(campaign, flag):
    campaign("add - --npc", "Guard 777777, Zapper")
    attack = f"attack --who Guard --at Dan --range close {flag}"
    said = 'no weapon. Muster does not know "Zapper"'
    assert said in campaign.error(attack)
    assert said in campaign.run(f"{attack} --weapon hands").stderr
    assert "Zapper" not in campaign.run(f"{attack} --weapon dagger").stderr


@pytest.mark.parametrize("worn", [", wears a Diplo Vest", "\nArmour: Diplo Vest", "\nDiplo Vest"])
def test_a_players_typed_armour_may_be_the_campaigns_own(referee, campaign, worn):
    referee.submit(f"{PAGE}/armour", new="yes", name="Diplo Vest", like="Cloth", dm="1")
    campaign("add -", f"Jo Kay 777777 SMG-1{worn}\n\nAl Roe 777777\nGM only\nDiplo Vest")
    assert campaign.sheet("Jo Kay")["benefits"] == ["Diplo Vest"]
    assert campaign.sheet("Al Roe")["benefits"] == []
