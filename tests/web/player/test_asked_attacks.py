"""Attacks that the referee asks a player to throw (ruling K11). The DMs are Book 1's."""

import re

import pytest
from plain_text import text_of
from table_panels import FightPanel, asked_attack

from muster.app.game import Game


def top(phone):
    return text_of(phone.read("/player").partition('id="asks"')[2].partition('class="upp"')[0])


def refusal(phone, form, path="/player/attack", **fields):
    sent = phone.send_form(path, **form | fields)
    assert sent.status_code == 422, sent.text
    return sent.text


def thrown(campaign):
    return [(each["at"], each["weapon"]) for each in campaign.json("log") if "weapon" in each]


@pytest.fixture
def fight(referee, campaign):
    """Bo's row has him attack Thug with a cutlass. Sentry is in sight, and Zed is not."""
    campaign("add -", "Bo Lind 777777\nCutlass-1, Rifle-1, Cutlass, Rifle, SMG")
    campaign("add - --npc", "Thug 987777\nFoil-2, Foil, Jack\n\nSentry 777777\nCloth")
    campaign("group bring Thug Sentry Zed")
    campaign("task 7 --who Sentry --dice 7")
    panel = FightPanel(referee)
    panel.bo, panel.thug, panel.sentry = map(campaign.id, ("Bo", "Thug", "Sentry"))
    panel.set(panel.bo, target=panel.thug, weapon="Cutlass", range="short", dm="-1 rain")
    return panel


@pytest.fixture
def bo(fight, browse):
    fight.ask(fight.bo)
    return browse("Bo")


def choose(phone, **choice):
    phone.submit("/player/attack/choose", attack=phone.values("/player", "attack")[0], **choice)


def test_asking_brings_the_target_into_sight_and_waits_at_the_table(fight, bo, campaign, browse):
    assert "Thug" in browse("Dan").read("/player").partition('id="in-sight"')[2]
    assert "asks you" not in top(browse("Dan"))
    waiting = text_of(fight.page().partition('id="asks"')[2].partition('id="earned"')[0])
    assert "Cutlass at Thug, short" in waiting
    assert "+1 Cutlass-1, +3 against Jack, +2 short range, -1 rain" in waiting
    assert "asked" in fight.rows()[fight.bo]
    assert "attack Thug with Cutlass at short range; -1 rain" in campaign("tasks")
    assert "already been asked" in fight.ask(fight.bo).text


def test_the_card_has_the_dms_but_names_no_skill_or_unseen_armour(fight, bo):
    fight.set(fight.thug, parry="yes")
    card = top(bo)
    # +1 skill, +3 armour, +2 range, -2 parry and -1 rain make 8+ a throw of 5+.
    assert "30 in 36" in card
    assert "-1 rain" in card
    assert "+3 against what the target wears" in card
    assert not re.search("Foil|Jack|parried|Zed", bo.read("/player").partition('id="skills"')[0])


def test_real_dice_wound_the_target_once_and_mark_the_row(fight, bo, campaign):
    form = asked_attack(bo)
    bo.submit("/player/attack", **form, throw1="3+4", hit1="1 2 1")
    assert "already been rolled" in refusal(bo, form)
    assert thrown(campaign) == [("Thug", "Cutlass")]
    assert sum(Game(campaign.path).read().find("Thug").current) == 9 + 8 + 7 - 4
    assert "✓" in fight.rows()[fight.bo]
    for shown in ("hit, for 4 points (real dice).", "3D wounds: 4 [1 2 1]", "Thug is wounded"):
        assert shown in top(bo)
    assert "Str" not in top(bo).partition("Thug is")[2]
    campaign("undo")
    assert "✓" not in fight.rows()[fight.bo]
    assert asked_attack(bo) == form


def test_both_throws_of_a_burst_are_shown(bo):
    choose(bo, weapon="SMG")
    bo.submit("/player/attack", **asked_attack(bo), throw1="2", throw2="3")
    assert re.search("first roll.*second roll", top(bo))


@pytest.mark.parametrize(
    "dice", [{"throw1": "13"}, {"throw1": "x"}, {"throw1": 2, "hit1": "7+1+1"}]
)
def test_impossible_dice_are_refused_at_their_box(bo, campaign, dice):
    sent = bo.send_form("/player/attack", **asked_attack(bo), **dice)
    assert (sent.status_code, sent.headers["Muster-Field"]) == (422, list(dice)[-1])
    assert thrown(campaign) == []


def test_the_player_picks_a_target_in_sight_and_a_weapon_of_their_own(fight, bo, campaign, referee):
    form, row = asked_attack(bo), fight.rows()[fight.bo]
    unseen = refusal(bo, form, "/player/attack/choose", target=campaign.id("Zed"))
    assert unseen == refusal(bo, form, "/player/attack/choose", target="0" * 12)
    assert "possessions" in refusal(bo, form, "/player/attack/choose", weapon="Laser Rifle")
    choose(bo, target=fight.sentry)
    choose(bo, weapon="Rifle")
    assert "Rifle at Sentry, short range" in top(bo)
    assert "-1 rain" in top(bo)
    assert fight.rows()[fight.bo] == row
    referee.submit("/referee/attack/asked", **asked_attack(referee, "/referee"), throw1="2")
    assert thrown(campaign) == [("Sentry", "Rifle")]
    assert "(real dice)" not in campaign("log")


def test_a_weapon_that_cannot_reach_says_so(fight, bo):
    fight.set(fight.bo, weapon="Rifle", range="long")
    fight.ask(fight.bo)
    choose(bo, weapon="Cutlass")
    assert "Cutlass cannot attack at long range" in top(bo)
    assert "Roll the attack" not in top(bo)


def test_a_parry_counts_as_it_stands_when_thrown_but_never_unannounced(fight, bo):
    form = asked_attack(bo)
    fight.set(fight.thug, parry="yes")
    assert "has changed since" in refusal(bo, form, throw1="4")
    bo.submit("/player/attack", **asked_attack(bo), throw1="4")
    assert "miss" in top(bo)  # Without the parry, 4 + 5 would have hit.


def test_the_row_reaches_the_phone_only_when_it_is_asked_again(fight, bo):
    form = asked_attack(bo)
    fight.set(fight.bo, dm="-3 HUSH", range="close")
    assert asked_attack(bo) == form
    fight.ask(fight.bo)
    assert "different attack" in refusal(bo, form)
    assert "The referee has changed this attack. Cutlass at Thug, close range" in top(bo)


@pytest.mark.parametrize(
    ("change", "words"),
    [("wound Thug str=9", "Thug is down."), ("group clear Thug", "no longer in sight.")],
)
def test_a_target_who_has_gone_must_be_replaced(fight, bo, campaign, change, words):
    form = asked_attack(bo)
    campaign(change)
    assert words in refusal(bo, form)
    assert words in top(bo)
    assert words in fight.page()
    choose(bo, target=fight.sentry)
    bo.submit("/player/attack", **asked_attack(bo))
    assert thrown(campaign) == [("Sentry", "Cutlass")]


def test_the_referee_can_ask_for_an_attack_on_someone_who_is_down(fight, bo, campaign):
    campaign("wound Thug str=9")
    fight.set(fight.bo, target=fight.thug)
    fight.ask(fight.bo)
    assert "Roll the attack" in top(bo)


def test_an_unconscious_attacker_is_warned_but_not_stopped(bo, campaign):
    campaign("wound Bo str=7")
    assert "You are unconscious" in top(bo)
    assert "Bo Lind is unconscious" in bo.submit("/player/attack", **asked_attack(bo)).text


@pytest.mark.parametrize("ending", ["scene", "advance 1", "withdraw"])
def test_an_attack_that_is_called_off_says_so_and_comes_back_with_undo(
    bo, referee, campaign, ending
):
    form = asked_attack(bo)
    if ending == "withdraw":
        referee.submit("/referee/attack/asked", **asked_attack(referee, "/referee"), withdraw="yes")
    else:
        assert "the attack asked of Bo Lind is withdrawn" in campaign.run(ending).output
    assert "need not roll after all" in top(bo)
    assert "no longer asked for" in refusal(bo, form)
    campaign("undo")
    assert asked_attack(bo) == form


def test_undoing_the_request_takes_the_target_out_of_sight(bo, campaign):
    form = asked_attack(bo)
    campaign("undo")
    assert "Thug" not in bo.read("/player")
    assert "no longer asked for" in refusal(bo, form)


def test_the_referees_own_open_attack_answers_it_and_a_secret_one_does_not(fight, bo):
    fight.set(fight.bo, dm="-30")
    before = bo.read("/player")
    fight.attack(fight.bo, secret="yes")
    assert bo.read("/player") == before
    assert "takes the place of" in fight.attack(fight.bo).text
    assert "asks you" not in top(bo)


def test_only_its_own_player_can_throw_it_and_an_npc_is_not_asked(fight, bo, browse, campaign):
    form = asked_attack(bo)
    assert "no longer asked for" in refusal(browse("Dan"), form)
    assert "no longer asked" in refusal(bo, {"ask": form["attack"]}, "/player/roll")
    fight.set(fight.thug, target=fight.bo)
    assert "has no player" in fight.refused(fight.thug, ask="yes")
    assert thrown(campaign) == []


def test_a_momentous_attack_holds_up_the_end_of_an_adventure(fight, referee, campaign):
    campaign("adventure start Raid")
    fight.set(fight.bo, target=fight.thug, momentous="yes")
    fight.ask(fight.bo)
    assert "yet to make a momentous roll" in campaign.run("adventure end --yes").output
    assert "momentous attack to roll first" in referee.read("/referee/adventure")
    campaign("adventure end --yes --withdraw")
    assert "asked" not in campaign.run("tasks").output


def test_a_phone_takes_real_dice_for_a_task_and_the_table_is_told(referee, browse, campaign):
    referee.submit("/referee/task", difficulty=8, ask=campaign.id("Dan"))
    dan = browse("Dan")
    form = {"ask": dan.values("/player", "ask")[0]}
    assert "cannot come up 13" in refusal(dan, form, "/player/roll", real="13")
    dan.submit("/player/roll", **form, real="4+5")
    assert "success by 1 (real dice)." in browse("Ann").read("/player")


def test_the_card_leaves_out_a_secret_defence_whose_dm_is_zero(fight, browse):
    fight.set(fight.sentry, weapon="Rifle", parry="yes")
    fight.set(fight.bo, target=fight.sentry, weapon="Cutlass")
    fight.set(chosen=fight.bo)
    assert re.search(r"\+0 parried", text_of(fight.page()))
    fight.ask(fight.bo)
    assert "+0 referee" not in top(browse("Bo"))
