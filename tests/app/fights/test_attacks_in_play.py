"""Attacks in a campaign: what they count for, and what the sheets remember."""

import pytest

SHOT = "attack --who Ana --weapon rifle --range medium --at Thug"


def test_swansons_flashy_sword_work(fight):
    """A natural 12 while using the skill is a training point, and not a roll."""
    [made] = fight.json("attack --who Ana --weapon sword --range short --at Thug --dice 12,1+1")
    assert made["training"] == "Sword"
    assert fight.sheet("Ana")["skills"]["Sword"] == "1.0.1"
    fight("attack --who Ana --dice 11,1+1")
    assert fight.sheet("Ana")["skills"]["Sword"] == "1.0.1"


def test_a_rarity_for_one_attack_does_not_change_the_rating_that_is_told(fight):
    said = fight("attack --who Bo --weapon rifle --range short --rarity specialised --dice 12")
    assert fight.sheet("Bo")["skills"]["Rifle"] == "0.0.1"
    assert "Now Rifle-0.0.1." in said


def test_attacks_in_three_scenes_are_heavy_use_and_three_in_one_are_not(fight):
    fight("adventure start")
    for _ in range(3):
        fight(f"{SHOT} --armour cloth --dice 2")
        fight("scene")
    for _ in range(3):
        fight("attack --who Bo --weapon cutlass --range short --armour cloth --dice 2")
    ended = fight.json("adventure end --dice 2")
    assert [each["skill"] for each in ended if "skill" in each] == ["Rifle"]


def test_natural_12s_in_a_secret_burst_give_no_training_until_they_are_revealed(fight):
    said = fight.run("attack --who Ana --weapon smg --range short --dice 12,12 --secret").stderr
    assert "`reveal 1` and `reveal 2`" in said
    assert fight.sheet("Ana")["skills"]["SMG"] == "1"
    assert "Revealed: Ana Roe attacks with SMG" in fight("reveal") + fight("reveal")
    assert fight.sheet("Ana")["skills"]["SMG"] == "1.0.2"


def test_a_second_shot_needs_only_the_attackers_name(fight):
    first = fight.dms(f"{SHOT} --armour cloth --cover --drawing --dm '-1 rain' --dice 2")
    assert first.pop("drawing the weapon") == -3
    assert fight.dms("attack --who Ana --odds") == first
    assert (fight.sheet("Ana")["weapon"], fight.sheet("Thug")["armour"]) == ("Rifle", ["Cloth"])
    # A range starts afresh, with the sheets' weapon and armour and nothing else.
    assert list(fight.dms("attack --who Ana --range long --at Thug --odds").values()) == [
        2,
        1,
        -3,
        -1,
    ]
    assert fight.json("attack --who Ana --range long --odds")[0]["at"] is None
    fight.refuses("attack --who Ana --at Boss", "Give the range")
    fight("scene")
    fight.refuses("attack --who Ana", "Give the range")


def test_a_weapon_of_the_referees_own_is_remembered_with_its_dice(fight):
    fight("equip Ana --weapon Needler --wounds 5D --skill rifle")
    for named in ("", "--weapon needler"):
        [odds] = fight.json(f"attack --who Ana --range long --odds {named}")
        assert (odds["weapon"], odds["wound_dice"], odds["dm"]) == ("Needler", 5, 2)


def test_the_targets_weapon_parries_and_battle_dress_doubles_strength(fight):
    fight("equip Thug --weapon sword")
    fight("equip Ana --armour battle-dress")
    dms = fight.dms("attack --who Ana --weapon sword --range short --at Thug --parry --odds")
    assert dms["parried with Sword-2"] == -2
    assert dms["Str 7, doubled by battle dress, reaches 10"] == 1


def test_laser_hits_wear_ablat_down_until_it_is_replaced(fight):
    laser = "attack --who Ana --weapon laser-carbine --range short --at Thug"
    assert fight.dms(f"{laser} --armour ablat --dm 9 --dice 9,4")["against Ablat"] == -7
    assert fight.dms(f"{laser} --odds")["against Ablat worn down by 1"] == -6
    fight("equip Thug --armour ablat")
    assert fight.dms(f"{laser} --odds")["against Ablat"] == -7


def test_bullets_do_not_wear_ablat_down(fight):
    fight(f"{SHOT} --armour ablat --dice 11,1+1+1")
    laser = "attack --who Ana --weapon laser-carbine --range short --at Thug --odds"
    assert fight.dms(laser)["against Ablat"] == -7


@pytest.mark.parametrize(
    ("gear", "armour"),
    [
        (", cloth armour", ["Cloth"]),
        (" (wears mesh and reflec)", ["Mesh", "Reflec"]),
        ("\nArmor: Jack", ["Jack"]),
        ("\nEquipment: Rifle, Combat armor, Vacc suit", ["Combat"]),
        ("\nNotes: Owes money to Sal and Jack", []),
    ],
)
def test_an_npc_or_a_typed_target_wears_what_the_sheet_lists(muster, fight, gear, armour):
    shot = ["attack", "--who", "Dex 7", "--weapon", "rifle", "--range", "long", "--odds", "--at"]
    assert muster.json([*shot, f"Cy 777777{gear}"])[0]["armour"] == armour
    assert fight.json([*shot, f"Cy 777777{gear}"])[0]["armour"] == armour
    fight("add - --npc", f"Cy 777777{gear}")
    assert fight.json([*shot, "Cy"])[0]["armour"] == armour


def test_a_players_character_only_owns_what_the_sheet_lists(fight):
    fight("edit Bo benefits=Cloth")
    said = fight.run("attack --who Thug --weapon revolver --range short --at Bo --odds")
    assert "against no armour" in said.stdout
    assert "owns Cloth, but has not put it on" in said.stderr


def test_the_unconscious_are_warned_of_and_the_newly_killed_need_the_referees_word(fight):
    fight(f"{SHOT} --dice 8,6+1+1 --place str")
    for act in (
        "task 7 --who Thug",
        "odds 7 --who Thug",
        "attack --who Thug --weapon sword --range short",
    ):
        done = fight.run(act)
        assert (done.exit_code, "Thug is unconscious" in done.stderr) == (0, True)
    fight("attack --who Ana --dice 8,6+6+6")
    fight.refuses("attack --who Thug", "--anyway")
    fight.refuses("task 7 --who Thug", "is dead")
    fight.refuses("attack --who Ana", "is dead")
    fight("attack --who Thug --anyway")
    fight("scene")
    fight.refuses("attack --who Thug --range short --anyway", "is dead")


def test_a_coup_de_grace_kills_without_a_throw(fight):
    coup = "attack --who Ana --at Boss --coup-de-grace --weapon"
    fight.refuses(f"{coup} club", "a gun or a blade")
    fight.refuses(f"{coup} dagger --range short", "close range")
    assert "Boss was awake" in fight.run(f"{coup} dagger").stderr
    assert fight.state("Boss") == (0, 0, 0, "dead")
    assert "Boss's death" in fight("undo")
    assert fight.state("Boss") == (6, 8, 5, "unhurt")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("attack --who Ana --range short", "nothing in hand"),
        ("attack --who Ana --at Ana --weapon sword --range short", "both the attacker"),
        (f"{SHOT} --wounded 1/1/1", "for a passer-by"),
        (f"{SHOT} --place str,dex", "each of the 3 dice"),
        (f"{SHOT} --place int", "Str, Dex or End"),
        (f"{SHOT} --dice 8,19", "from 3 to 18"),
        ("equip Ana --armour cloth+mesh", "Only Reflec"),
        ("equip Ana --weapon rifel", "Did you mean Rifle"),
    ],
)
def test_a_bad_command_is_refused_and_changes_nothing(fight, command, message):
    fight.refuses(command, message)


def test_dice_and_reactions_are_recorded_and_any_dice_survive_an_export(muster, fight):
    [roll] = fight.json("dice 9d1000+2 --note loot")
    fight("reaction --who Ana --skill admin --dice 7 --secret")
    assert f"The referee rolls 9d1000+2 (loot): {roll['total']:,}." in fight("log")
    assert "Revealed: Reaction: interested." in fight("reveal 1")
    muster("-c copy.muster import -", fight("export"))
    assert muster("-c copy.muster log") == fight("log")
    fight.refuses("dice 1000d6", "at most 100")
