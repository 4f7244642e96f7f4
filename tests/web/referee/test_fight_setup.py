"""A fight's set-up: what stays, what ends with the round, and what a stale page may not do."""

import re

import pytest
from table_panels import FightPanel

from muster.app.game import Game


@pytest.fixture
def fight(referee, campaign):
    """Dan and Ann against a thug and a guard, who were brought in from the browser."""
    gang = "Thug 777777 Cutlass-2, Cutlass\nGuard 777777 Rifle-1, Rifle"
    campaign("add - --group Gang", gang)
    campaign("edit Dan Cutlass=1")
    campaign("equip Dan --weapon cutlass")
    campaign("equip Teller --weapon rifle")
    referee.submit("/referee/groups/bring", npcs="Gang")
    panel = FightPanel(referee)
    panel.dan, panel.ann, panel.thug, panel.guard = panel.rows()
    return panel


def dm(fight, row):
    return int(re.search(r"2D([-+]\d+)?", fight.rows()[row])[1] or 0)


def miss(fight, row):
    fight.set(row, throw1="2", dm="-20")
    fight.attack(row)
    fight.set(row, dm="")


def marked(fight):
    return [key for key, text in fight.rows().items() if "✓" in text]


def test_one_fighters_attack_or_leaving_changes_no_other_rows_choices(fight, referee):
    fight.set(range="medium")
    fight.set(fight.ann, range="long")
    before = fight.rows()
    miss(fight, fight.ann)
    assert fight.rows() == before | {fight.ann: f"✓ {before[fight.ann]}"}
    referee.submit("/referee/groups/clear", npcs=fight.thug)
    after = fight.rows()
    assert "at someone who has left, medium" in after[fight.dan]
    assert after[fight.guard] == before[fight.guard]
    assert "Rifle at Guard, long" in after[fight.ann]


def test_a_new_target_keeps_darkness_sights_and_typed_dms(fight):
    plain = dm(fight, fight.ann)
    fight.set(darkness="partial-darkness")
    assert dm(fight, fight.ann) == plain - 6
    fight.set(fight.ann, dm="-1 rain", **{"electronic-sights": "yes"})
    sighted = dm(fight, fight.ann)
    fight.set(fight.ann, target=fight.thug)
    assert dm(fight, fight.ann) == sighted > plain - 6
    assert "electronic sights -1 rain" in fight.rows()[fight.ann]


def test_someone_brought_from_the_terminal_has_no_target_until_paired_off(fight, campaign):
    before = fight.rows()
    campaign("group bring Nox")
    nox = campaign.id("Nox")
    assert fight.rows() == before | {nox: fight.rows()[nox]}
    assert "Choose a target" in fight.refused(nox)
    fight.arrange(pair="yes")
    assert "at Dan Hotjets" in fight.rows()[nox]
    assert fight.rows() == before | {nox: fight.rows()[nox]}


def test_armour_is_its_own_command_and_an_attack_changes_no_kit(fight, referee, campaign):
    bare = dm(fight, fight.guard)
    referee.submit("/referee/fight/wear", who=fight.ann, armour="Cloth")
    assert dm(fight, fight.guard) == bare - 6  # A rifle has +3 against nothing, and -3 on Cloth.
    fight.set(fight.guard, weapon="Carbine")
    kits = [each.kit for each in Game(campaign.path).read().members.values()]
    miss(fight, fight.guard)
    assert [each.kit for each in Game(campaign.path).read().members.values()] == kits
    campaign("undo")
    assert "Cloth" in fight.rows()[fight.ann]
    assert "Carbine at" in fight.rows()[fight.guard]


def test_a_weapon_taken_in_hand_replaces_the_one_chosen_in_the_row(fight, campaign):
    fight.set(fight.dan, weapon="Dagger")
    campaign("equip Dan --weapon revolver")
    assert "Revolver at Thug" in fight.rows()[fight.dan]


def test_k5_a_parry_counts_against_every_blow_until_the_round_ends(fight):
    fight.set(fight.ann, target=fight.thug)
    blow, shot = dm(fight, fight.dan), dm(fight, fight.ann)
    fight.set(fight.thug, parry="yes")
    assert (dm(fight, fight.dan), dm(fight, fight.ann)) == (blow - 2, shot)  # Cutlass-2.
    fight.set(fight.thug, evading="yes")
    assert (dm(fight, fight.dan), dm(fight, fight.ann)) == (blow - 1, shot - 1)
    fight.set(fight.dan, drawing="yes", weakened="yes")
    fight.set(fight.thug, cover="yes")
    first = fight.rows()
    fight.arrange(round=2)
    assert (dm(fight, fight.dan), dm(fight, fight.ann)) == (blow - 4, shot - 4)
    fight.arrange(round=1)
    assert fight.rows() == first


def test_k5_marks_follow_rounds_and_undo(fight, campaign):
    miss(fight, fight.dan)
    miss(fight, fight.guard)
    assert marked(fight) == [fight.dan, fight.guard]
    campaign("undo")
    assert marked(fight) == [fight.dan]
    fight.arrange(round=2)
    assert marked(fight) == []
    campaign("undo")
    miss(fight, fight.dan)
    assert (fight.round, marked(fight)) == (2, [fight.dan])


def test_a_new_scene_starts_a_new_fight_and_undo_brings_the_old_one_back(fight, campaign):
    fight.arrange(round=2)
    miss(fight, fight.dan)
    before = fight.rows()
    campaign("scene --fight-goes-on")
    assert (fight.round, fight.rows()) == (2, before)
    campaign("scene")
    fight.set(range="long")
    assert (fight.round, marked(fight)) == (1, [])
    campaign("undo")
    assert (fight.round, fight.rows()) == (2, before)


def test_a_target_who_is_down_does_not_parry_and_is_attacked_only_on_purpose(fight, campaign):
    open_to_a_blow = dm(fight, fight.dan)
    fight.set(fight.thug, parry="yes")
    campaign("wound Thug str=7")
    assert re.search(r"at Thug \(down\).*Choose a target", fight.rows()[fight.dan])
    assert "Choose a target" in fight.refused(fight.dan)
    fight.set(fight.dan, target=fight.thug)
    assert dm(fight, fight.dan) == open_to_a_blow
    fight.attack(fight.dan, coup="yes")
    assert re.search(r"at Thug \(dead\).*Choose a target", fight.rows()[fight.dan])
    assert "bring them back" not in fight.page()


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda fight, _: fight.set(fight.dan, range="close"),
        lambda fight, _: fight.set(fight.thug, evading="yes"),
        lambda fight, _: fight.arrange(round=2),
        lambda fight, _: miss(fight, fight.dan),
        lambda _, campaign: campaign("equip Thug --armour mesh"),
        lambda _, campaign: campaign("wound Thug str=7"),
    ],
)
def test_a_stale_page_throws_nothing_and_says_so(fight, referee, campaign, meanwhile):
    stale = fight.form(fight.dan)
    meanwhile(fight, campaign)
    log = campaign("log")
    assert "has changed since" in referee.send_form("/referee/attack", **stale).text
    assert campaign("log") == log


def test_a_stale_page_neither_skips_a_round_nor_overwrites_a_box(fight, referee):
    stale = fight.moment
    fight.arrange(round=2)
    assert "earlier round" in referee.send_form("/referee/fight/arrange", key=stale, round=2).text
    fight.set(fight.dan, dm="-1 rain")
    typed = {"key": fight.moment, "field": f"{fight.dan}:dm", "value": "+1 luck", "seen": ""}
    assert "Muster-Conflict" in referee.send_form("/referee/fight/draft", **typed).headers
    assert (fight.round, fight.typed(fight.dan, "dm")) == (2, "-1 rain")


@pytest.mark.parametrize(
    ("name", "value"),
    [("range", "near"), ("weapon", "Spoon"), ("target", "gone"), ("dm", "x" * 501), ("what", "")],
)
def test_a_bad_change_is_refused_and_changes_nothing(fight, referee, name, value):
    before = fight.rows()
    change = {"key": fight.moment, "field": f"{fight.dan}:{name}", "value": value}
    assert referee.send_form("/referee/fight/draft", **change).status_code == 422
    assert fight.rows() == before


def test_a_passerby_fights_without_joining_the_campaign(fight, referee, campaign):
    log = campaign("log")
    referee.submit("/referee/fight/add", who="Sniper 787777 Rifle-2, Rifle")
    assert (
        "already in the fight" in referee.send_form("/referee/fight/add", who="Sniper 777777").text
    )
    assert campaign("log") == log
    *_, sniper = fight.rows()
    miss(fight, sniper)
    assert marked(fight) == [sniper]
    fight.set(sniper, armour="Cloth")
    fight.set(fight.ann, target=sniper, dm="+9", throw1="11", hit1="1+1+1")
    told = fight.attack(fight.ann).text
    assert "against Cloth" in told
    assert sum(map(int, re.search(r"Str (\d), Dex (\d), End (\d)", told).groups())) == 7 + 8 + 7 - 3
    fight.arrange(remove=sniper)
    assert sniper not in fight.rows()


def test_a_passerby_keeps_their_wounds_for_the_fight(fight, referee, campaign):
    def add():
        referee.submit("/referee/fight/add", who="Sniper 444777 Rifle-2, Rifle")
        return list(fight.rows())[-1]

    def hit(dice):
        fight.set(fight.ann, target=sniper, weapon="Rifle", dm="+9", throw1="11", hit1=dice)
        assert "not saved" not in fight.attack(fight.ann).text
        return sum(map(int, re.search(r"Str (\d) Dex (\d) End (\d)", row()).groups()))

    def row():
        return fight.rows()[sniper]

    sniper = add()
    assert hit("1+1+1") == 9
    fight.set(chosen=sniper)
    assert "Move the wound" not in fight.page()
    assert hit("3+3+3") == 0
    assert "dead" in row()
    campaign("undo")
    assert "dead" not in row()
    fight.arrange(remove=sniper)
    sniper = add()
    assert "Str 4 Dex 4 End 4" in row()
    assert hit("1+1+2") == 8
    assert "unconscious" in row()


def test_a_change_to_one_row_sends_that_row_only(fight, referee):
    held = " ".join(re.findall(r'data-revision="(\w+)"', fight.page()))
    fight.set(fight.ann, dm="-1 rain")
    sent = referee.get(fight.ADDRESS, headers={"Muster-Parts": held}).text
    assert re.findall(r'aria-label="Open ([^"]*)"', sent) == ["Ann Teller"]


def test_a_fight_that_has_no_set_up_opens_with_everyones_last_attack(referee, campaign):
    campaign("add - --npc", "Guard 777777 Rifle-1, Rifle")
    campaign(
        "attack --who Teller --at Guard --weapon rifle --range long --dice 2 --cover"
        " --partial-darkness --electronic-sights --dm '-1 rain' --dm '-9 glare'"
    )
    campaign("attack --who Guard --at Teller --range medium --partial-darkness --dice 2")
    fight, ann, guard = FightPanel(referee), campaign.id("Teller"), campaign.id("Guard")
    before = fight.rows()
    assert "Rifle at Guard, long" in before[ann]
    assert "Teller, medium" in before[guard]
    repeated = campaign("attack --who Teller --odds")
    assert dm(fight, ann) == int(re.search(r"2D([-+]\d+) for", repeated)[1])

    fight.set(guard, range="short")
    fight.set(ann, dm="")
    assert dm(fight, ann) == int(re.search(r"2D([-+]\d+) for", repeated)[1]) + 10
    assert "Teller, short" in fight.rows()[guard]


def test_a_weapon_that_comes_only_from_a_skill_is_explained(fight, referee):
    referee.submit("/referee/fight/add", who="Docker 888777 Gun Combat-1")
    *_, docker = fight.rows()
    fight.set(chosen=docker)
    assert "knows of no weapon that Docker owns" in referee.read("/referee?panel=fight")
    fight.set(docker, weapon="Rifle")
    assert "knows of no weapon" not in referee.read("/referee?panel=fight")


def test_a_passerbys_attack_from_a_row_brings_no_warning(fight, referee):
    referee.submit("/referee/fight/add", who="Docker 888777 Rifle-1")
    *_, docker = fight.rows()
    said = fight.attack(docker).text
    assert "Docker attacks" in said and "passer-by" not in said


def test_the_panel_says_how_to_end_a_fight_while_one_is_going_on(fight, referee, campaign):
    miss(fight, fight.dan)
    assert "To end the fight, press New scene." in referee.read("/referee?panel=fight")
    campaign("scene")
    assert "To end the fight" not in referee.read("/referee?panel=fight")


def test_a_wound_gives_one_total_for_each_characteristic(fight):
    fight.set(fight.ann, throw1="12", hit1="1+2+3")
    said = fight.attack(fight.ann).text
    assert re.search(r"placed at random: 6 on (Str|Dex|End)(?!,)", said)


def test_a_secret_attack_warns_if_a_player_is_aiming_at_the_same_passerby(fight, referee):
    referee.submit("/referee/fight/add", who="Docker FFF777")
    *_, docker = fight.rows()

    def warned():
        fight.set(fight.ann, target=docker, throw1="12", hit1="1+1+1")
        return "but players see" in fight.attack(fight.ann, secret="yes").text

    assert not warned()
    fight.set(fight.dan, target=docker)
    fight.ask(fight.dan)
    assert warned()
