"""Animals (ruling K12). The figures are those of Book 3's sample encounter table."""

import pytest
from scripted import ScriptedDice

from muster.app.fights.animal_lines import read_line
from muster.app.game import Game
from muster.app.play.animals import bring
from muster.rules.attacks import assess_attack, strike
from muster.rules.characters import Character
from muster.rules.circumstances import AttackRequest
from muster.rules.errors import MusterError
from muster.rules.kits import Fighter, Kit
from muster.standard.skills import standard_skills
from muster.standard.weapons import standard_armoury
from muster.views.wording.fights import animal_figures

CHASERS = "6 Chasers 25 kg 6/11 jack 9 teeth+1 A0 F5 S2"
SHOT = "attack --who Ana --weapon rifle --range medium"


def animal(fight, name):
    found = Game(fight.path).read().animal_named(name)
    return found.hits_taken, found.condition


@pytest.mark.parametrize(
    ("line", "number", "kind", "figures"),
    [
        (CHASERS, 6, "Chasers", "Teeth+1, for 9 wounds; armour as Jack; 25 kg; A0 F5 S2. "
         "Unconscious at 6 hits, dead at 17 and destroyed at 34."),
        ("7\t1 Grazer\t1,600kg\t33/11\tcmbt+4\t21 thrasher\tF5 A5 S2", 1, "Grazer",
         "Thrasher, for 21 wounds; armour as Combat+4; 1,600kg; F5 A5 S2."),
        ("| 12 | 1 | Killer | 200 kg | 21/12 | none | 17 as pike | A1 F9 S1 |", 1, "Killer",
         "Natural weapon as Pike, for 17 wounds; no armour; 200 kg"),
        ("2 Flying Pouncers 6 tonnes 40/ 0 battle + 4 3D−1 claws+1 and teeth a0 f0 s3", 2,
         "Flying Pouncers", "Claws+1 or Teeth, for 3D-1 wounds; armour as Combat+4; 6 tonnes; A0"),
        ("filter (100kg, 22/2 cloth+1 6 teeth+1 A0 F0 S0).", 1, "filter",
         "Teeth+1, for 6 wounds; armour as Cloth+1; 100kg; A0 F0 S0."),
    ],
)  # fmt: skip
def test_lines_are_read_as_tables_print_them(line, number, kind, figures):
    herd = read_line(line)
    assert (herd.number, herd.kind) == (number, kind)
    assert animal_figures(herd.animal).startswith(figures)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("6 C", "2D C", 'number was not understood: "2D"'),
        ("Chasers ", "", "name was not found"),
        ("25 kg", "25lb", 'weight was not understood: "25lb"'),
        ("6/11", "6", "hits were not found"),
        ("jack", "hide", 'armour was not understood: "hide"'),
        (" 9 ", " 9q ", 'wounds were not understood: "9q"'),
        (" 9 ", " 2Dx1000 ", 'wounds were not understood: "2Dx1000"'),
        (" 9 ", " 2d8 ", 'wounds were not understood: "2d8"'),
        ("teeth+1", "tusks", 'weapon was not understood: "tusks"'),
        ("S2", "X2", 'speed were not understood: "A0 F5 X2"'),
        ("S2", f"S2\n{CHASERS}", "more than one line"),
    ],
)
def test_a_malformed_line_names_the_part(right, wrong, message):
    with pytest.raises(MusterError, match=message):
        read_line(CHASERS.replace(right, wrong))


@pytest.mark.parametrize(
    ("wounds", "dice", "figure"),
    [
        ("2Dx3", [4, 5], 27),
        ("2D × 3", [1, 1], 6),
        ("2D + 1D", [1, 2, 3], 6),
        ("1D-2D", [2, 6, 6], 1),
    ],
)
def test_wounds_altered_for_weight_are_rolled_once(fight, wounds, dice, figure):
    with Game(fight.path).command("animals", dice) as play:
        bring(play, read_line(f"1 Killer 24 tonnes 50/20 none {wounds} teeth A1 F9 S1"))
    assert f"Every hit does {figure}." in play.notices[0]
    killer = Game(fight.path).read().animal_named("Killer").animal
    assert (killer.wound_dice, killer.wound_dm) == (0, figure)


def test_a_chasers_bite_is_applied_as_one_wound():
    chaser = Fighter(Character("Chaser"), Kit(), read_line(CHASERS).animal)
    prey = Fighter(Character("Bo", (7,) * 6), Kit(armour=("Cloth",)))
    request = AttackRequest(range="close")
    odds = assess_attack(request, chaser, prey, standard_armoury(), standard_skills())
    assert [each.value for each in odds.odds.modifiers] == [0, 2, 1]
    made = strike(odds, ScriptedDice(draws=[2, 0]), [[5]])
    assert (made.hits[0].total, made.after) == (9, (5, 7, 0))


def test_a_grazer_falls_at_25_hits_dies_at_40_and_is_destroyed_at_80(fight):
    fight("group animals 8 Grazers 400 kg 25/15 none 14 hooves F1 A7 S4")
    for hits in (11, 9):
        fight(f"{SHOT} --at 'Grazer 3' --dice 8,{hits}")
    assert animal(fight, "Grazer 3") == (20, "wounded")
    assert "Grazer 3 is unconscious" in fight("attack --who Ana --dice 8,10")
    assert "is unconscious" in fight("wound 'Grazer 3' hits=9")
    assert "(40 taken in all), and is dead." in fight("wound 'Grazer 3' hits=1")
    assert "is dead." in fight("wound 'Grazer 3' hits=39")
    assert "dead and destroyed" in fight("wound 'Grazer 3' hits=1")
    fight("heal 'Grazer 3'")
    assert animal(fight, "Grazer 3") == animal(fight, "Grazer 4") == (0, "unhurt")


def test_a_hijacker_is_dead_but_not_destroyed_at_30(fight):
    fight("group animals 1 Hijacker 200 kg 18/11 jack 11 teeth A5 F7 S2")
    for hits in (13, 17):
        fight(f"{SHOT} --at Hijacker --dice 8,{hits}")
    assert "Hijacker takes 17 hits (30 taken in all), and is dead." in fight("log")


def test_a_borrowed_weapon_needs_no_skill_and_an_armours_dm_helps_the_attacker(fight):
    fight("group animals 1 Killer 200 kg 21/12 battle+4 17 as pike A1 F9 S1")
    dms = fight.dms("attack --who Killer --at Bo --range short --odds")
    assert dms == {"against no armour": 1, "short range": 4}
    dms = fight.dms(f"{SHOT} --at Killer --odds")
    assert (dms["against Combat"], dms["the animal's armour"]) == (-5, 4)


def test_animals_take_part_in_nothing_but_fights(fight):
    before = [fight(each) for each in ("show", "show --json", "party")]
    fight(f"group animals {CHASERS}")
    assert [fight(each) for each in ("show", "show --json", "party")] == before
    for command in ("task 7 --who", "pay 5 --who", "study pilot --who", "show"):
        assert "Chaser 1" in fight.error(f"{command} 'Chaser 1'")
    fight("attack --who 'Chaser 1' --at Bo --range close --dice 2 --secret")
    fight("attack --who 'Chaser 2' --at Bo --range close --dice 2")
    assert "Chaser" not in fight("advance 400")
    fight("group clear Chasers --retire")
    assert not Game(fight.path).read().animals
    assert "Revealed: Chaser 1 attacks Bo Lind with Teeth" in fight("reveal")


def test_wounds_can_have_a_plus_or_a_minus(fight):
    fight(f"{SHOT} --at Thug --wounds 3D-3 --dice 8,1+1+1")
    assert fight.state("Thug") == (7, 7, 7, "unhurt")
    said = fight("attack --who Ana --dice 8,2+4+3 --place str,dex,end")
    assert "3D-3 wounds: 9 [2 4 3] -3 = 6" in said
    assert fight.state("Thug") == (7, 4, 4, "wounded")
    fight(f"{SHOT} --at Thug --wounds 1D+2 --dice 8,3 --place str,end")
    assert fight.state("Thug") == (4, 4, 2, "wounded")
