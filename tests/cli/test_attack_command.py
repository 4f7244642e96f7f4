import pytest

from muster.app.game import Game
from muster.app.table import asked_attacks
from muster.app.table.fight_setup import FightSetup, RowSetup
from muster.app.table.lineup import LineUp

SHOT = 'attack --who "Ana (Rifle-2, SMG-1, Dex 8)" --range medium --at "Bo 777777"'
RIFLE = f"{SHOT} --weapon rifle --armour cloth"


def test_dice_as_json(muster):
    [roll] = muster.json("dice 3D -1")
    assert len(roll["dice"]) == 3
    assert roll["total"] == sum(roll["dice"]) - 1
    assert muster.json("dice 3d6+2 --dice 11")[0]["total"] == 13


def test_a_reaction_says_why_its_dms_did_not_count(muster):
    assert "a natural 2 stands: violent, attacks at once" in muster("reaction --dm 3 --dice 2")


def test_an_attack_has_a_tasks_keys_for_its_first_throw(muster):
    [task] = muster.json("task 8 --who Rifle-2 --skill rifle")
    [made] = muster.json(f"{SHOT} --weapon smg --armor cloth --armor reflec --dice 6,7,1+1+2")
    assert made.keys() >= task.keys()
    assert (made["dm"], made["roll"], made["total"], made["success"]) == (1, 6, 7, False)
    assert [each["success"] for each in made["throws"]] == [False, True]
    assert (sorted(made["current"].values()), made["condition"]) == ([3, 7, 7], "wounded")


def test_the_odds_come_first_and_can_be_seen_alone(muster):
    odds = muster(f"{RIFLE} --odds")
    assert "15 in 36" in odds
    assert "Rolled" not in odds
    assert muster(RIFLE).startswith(odds)
    assert "roll" not in muster.json(f"{RIFLE} --odds")[0]


@pytest.mark.parametrize(
    ("command", "told"),
    [
        (f"{RIFLE} --dice 8", "rolled by Muster"),
        (f"{RIFLE} --dice 8,13", "split into dice by Muster"),
        (f"{RIFLE} --dice 7,13", "13 was not used"),
        (f"{SHOT} --weapon smg --dice 8", "Muster rolled the second"),
        (f"{RIFLE} --dice 12", "Now Rifle-2.0.1"),
        (f"{RIFLE} --dice 8,6+6+6 --wounded 177", "Bo is dead"),
    ],
)
def test_an_attack_reports_its_dice_and_their_effects(muster, command, told):
    assert told in muster.run(command).output


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("--dice 8,6,3,4", "joined like 6+3+4"),
        ("--dice 8,6+3", "cannot come up 6+3"),
        ("--dice 8,9+1+1", "cannot come up 9+1+1"),
        ("--dice 8,19", "from 3 to 18"),
        ("--dice 13", "from 2 to 12"),
        ("--wounded 8/7/7", "above their unwounded"),
        ("--odds --dice 8", "rolls nothing"),
    ],
)
def test_impossible_dice_and_options_are_refused(muster, more, message):
    assert message in muster.error(f"{RIFLE} {more}")


def test_a_missing_score_is_asked_for(muster):
    assert "like 'Str 7'" in muster.error("attack --who Dagger-1 --weapon dagger --range close")


def test_an_asked_attack_is_listed_until_an_open_one_takes_its_place(fight):
    fight("group bring Thug")
    fight("equip Ana --weapon rifle")
    with Game(fight.path).command("attack") as play:
        ana, thug = map(play.campaign.find, ("Ana", "Thug"))
        setup = FightSetup({ana.id: RowSetup(thug.id)})
        asked_attacks.ask(play, LineUp(play.campaign, setup).rows[ana.id])
    miss = "attack --who Ana --at Thug --range very-long --dice 2"
    fight(f"{miss} --secret")
    listed = fight.run("tasks")
    assert "asked" in listed.stdout
    assert "on their phones" in listed.stderr
    assert "takes the place of the attack asked of Ana" in fight.run(miss).stderr
    assert "asked" not in fight("tasks")
