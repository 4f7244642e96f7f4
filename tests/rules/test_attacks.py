from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import msgspec
import pytest
from scripted import ScriptedDice

import muster
from muster import MusterError
from muster.rules.attacks import Attack, throw_attack
from muster.rules.dice import RandomDice
from muster.standard.skills import standard_skills
from muster.standard.weapons import standard_armoury

# These are about DMs. The warnings have tests of their own.
pytestmark = pytest.mark.filterwarnings("ignore::muster.MusterWarning")

ANA = "Ana (Str 7, Dex 7)"


def dm(weapon, range, who=ANA, **called):
    return muster.attack_odds(who, weapon, range, **called).odds.dm


@pytest.mark.parametrize(("weapon", "throws", "own"), [("rifle", 1, 3), ("smg", 2, 8)])
def test_the_odds_agree_with_icepool(weapon, throws, own):
    for extra in range(-14, 6):
        hits = throws @ (2 @ icepool.d6 + own + extra >= 8).map({False: 0, True: 1})
        prospects = muster.attack_odds(ANA, weapon, "medium", dms=extra)
        assert prospects.chances == tuple(hits.probability(n) for n in range(throws + 1))
        assert prospects.chance == hits.probability(">=", 1)


@pytest.mark.parametrize(
    ("weapon", "range", "ticks", "change"),
    [
        ("rifle", "close", "evading", -1),
        ("rifle", "short", "evading", -1),
        ("rifle", "medium", "evading", -2),
        ("rifle", "very long", "evading", -4),
        ("rifle", "medium", "concealed", -1),
        ("rifle", "short", "total-darkness", 0),
        ("rifle", "medium", "total-darkness", -9),
        ("rifle", "short", "partial-darkness", -6),
        ("sword", "short", "partial-darkness", 0),
        ("rifle", "medium", "total-darkness electronic-sights", 0),
        ("rifle", "long", "partial-darkness electronic-sights", 4),
        ("rifle", "long", "partial-darkness telescopic-sights", -2),
        ("revolver", "short", "shoulder-stock", -1),
        ("revolver", "long", "shoulder-stock", 1),
        ("carbine", "short", "folded-stock", 0),
        ("carbine", "medium", "folded-stock", -1),
        ("shotgun", "medium", "group-hit", 0),
        ("shotgun", "medium", "flying", 2),
        ("auto rifle", "medium", "single-shot", -5),
        ("pike", "short", "later-round", -8),
        ("sword", "short", "untrained-defender", 3),
        ("broadsword", "short", "battle-dress", 6),
        ("rifle", "short", "battle-dress", 0),
    ],
)
def test_what_a_tick_changes(weapon, range, ticks, change):
    assert dm(weapon, range, ticks=ticks.split()) - dm(weapon, range) == change


@pytest.mark.parametrize(("score", "expected"), [(6, -2), (7, 0), (10, 0), (11, 2)])
def test_the_penalty_is_below_the_required_score_and_the_bonus_from_the_other(score, expected):
    prospects = muster.attack_odds(f"Str {score}", "cutlass", "short")
    assert prospects.odds.modifiers[1].value == expected


@pytest.mark.parametrize(
    ("weapon", "armour", "hits", "expected"),
    [
        ("rifle", "cloth and reflec", 0, -3),
        ("laser rifle", "Reflec under cloth", 0, -8),
        ("rifle", "vacc suit", 0, -3),
        ("rifle", "battle dress", 0, -5),
        ("rifle", "combat armor", 0, -5),
        ("rifle", "none", 0, 3),
        ("laser rifle", "ablat", 1, -6),
        ("laser rifle", "ablat", 99, 3),
        ("rifle", "ablat", 1, 1),
    ],
)
def test_armour(weapon, armour, hits, expected):
    prospects = muster.attack_odds(ANA, weapon, "short", armour=armour, ablat_hits=hits)
    assert prospects.odds.modifiers[2].value == expected


def test_k9_a_typed_target_parries_with_the_weapon_that_its_sheet_lists():
    at = "Cy 777777\nFoil-3\nEquipment: Foil"
    assert dm("claws", "short", ticks="parry", at=at) - dm("claws", "short", at=at) == -3


@pytest.mark.parametrize(("holding", "parry"), [(None, -1), ("rifle", -1), ("foil", -3)])
def test_a_parry_takes_the_skill_of_what_is_held(holding, parry):
    called = {"at": "Brawling-1, Foil-3, Rifle-2", "holding": holding}
    assert dm("claws", "short", ticks="parry", **called) - dm("claws", "short", **called) == parry


def test_an_animal_has_no_skill_or_strength_dm_and_learns_nothing():
    bite = muster.attack_odds("Wolf (Str 2)", "teeth", "close", armour="jack")
    assert [each.value for each in bite.odds.modifiers] == [1, 2]
    assert muster.attack(bite, dice=12).training_points == 0


def test_a_thrown_dagger_needs_18_with_the_whole_of_dex():
    throw = muster.attack_odds(
        "Bayonet-1, Dex 9", "bayonet", "short", armour="cloth", ticks=["thrown", "evading"]
    )
    assert (throw.odds.target, throw.odds.dm, throw.wound_dice) == (18, 9, 2)


def test_a_stand_in_does_the_work_and_gets_a_point_for_each_natural_12():
    burst = muster.attack_odds("Auto Weapons-2, Dex 7", "auto rifle", "short")
    made = muster.attack(burst, dice="12,12")
    assert (burst.odds.modifiers[0].value, burst.odds.trains) == (2, "Auto Weapons")
    assert made.training_points == 2


def test_an_unlisted_weapon_takes_the_referees_dms_and_dice():
    assert dm("gauss rifle", "very long", wounds="4D", armour="combat", dms=2) == -3
    # Not a short form of Laser Rifle.
    assert dm("laser r", "long", "Rifle-1", wounds="3D", skill="rifle") == 1


@pytest.mark.parametrize(
    ("weapon", "range", "called", "message"),
    [
        ("shotgun", "very long", {}, "no further than long"),
        ("rifel", "short", {}, "Did you mean Rifle"),
        ("blaster", "short", {}, "give its wound dice"),
        ("blaster", "short", {"wounds": "2d8"}, "six-sided dice"),
        ("rifle", "short", {"armour": "cloth+mesh"}, "Only Reflec"),
        ("rifle", "short", {"ablat_hits": 1}, "only on Ablat"),
        ("rifle", "short", {"ticks": "parry"}, "does not apply"),
        ("rifle", "short", {"ticks": "weakened"}, "does not apply"),
        ("smg", "short", {"ticks": "single-shot"}, "does not apply"),
        ("smg", "short", {"ticks": ["group-hit", "evading"]}, "not both"),
        ("club", "short", {"ticks": ["parry", "evading"]}, "not both"),
        ("club", "short", {"ticks": "parry"}, "Say who"),
        ("club", "short", {"ticks": "parry", "at": "Bo", "holding": "revolver"}, "Nobody can"),
        ("dagger", "close", {"ticks": "thrown"}, "only at short"),
    ],
)
def test_what_cannot_happen_is_refused(weapon, range, called, message):
    with pytest.raises(MusterError, match=message):
        muster.attack_odds(ANA, weapon, range, **called)


def test_the_tables_are_whole():
    weapons = standard_armoury().weapons.values()
    assert len(weapons) == 29
    for weapon in weapons:
        animal = weapon.kind == "animal"
        assert animal or standard_skills().rarity(weapon.skill) == "default"
        assert (weapon.handling is None) == animal
        assert (weapon.weakened is None) == (animal or weapon.is_gun)
        assert (len(weapon.ranges) > 2) == weapon.is_gun


def test_a_total_is_split_as_real_dice_would_have_fallen():
    shot, dice = muster.attack_odds(ANA, "rifle", "short"), RandomDice(Random(1))
    seen = Counter(throw_attack(shot, dice, [[8], [6]]).hits[0].dice for _ in range(3000))
    falls = {fall for fall in product(range(1, 7), repeat=3) if sum(fall) == 6}
    assert seen.keys() == falls
    assert all(abs(Fraction(count, 3000) - Fraction(1, 10)) < 0.02 for count in seen.values())


def test_real_wound_dice_go_to_the_throw_that_hit():
    burst = muster.attack_odds(ANA, "smg", "long")
    [hit] = throw_attack(burst, ScriptedDice(), [[2], [11], [1, 2, 3]]).hits
    assert (hit.dice, hit.source) == ((1, 2, 3), "given")


def test_only_the_first_of_two_hits_is_a_first_wound_and_it_can_all_be_stored():
    burst = muster.attack_odds(ANA, "smg", "short", at="Bo FFF777")
    made = muster.attack(burst, dice="8,8,6,7")
    assert [hit.wound.first for hit in made.hits] == [True, False]
    assert sum(made.after) == 45 - 13
    assert msgspec.json.decode(msgspec.json.encode(made), type=Attack) == made
