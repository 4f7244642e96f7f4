"""Undo and Redo say all that they move, with the true sums and names."""

import pytest

THREE = "Dan Hotjets, Teller and Zoë Lazlo"


def label(referee, *commands):
    for command in commands:
        referee(command)
    [undone], [redone] = referee.json("undo"), referee.json("redo")
    assert undone["summary"] == redone["summary"]
    return undone["summary"]


@pytest.mark.parametrize(
    ("commands", "said"),
    [
        (
            ["retire Kim", "pay 900 --split --to fund"],
            f"Cr900 into the party fund and 3 payments totalling Cr900 ({THREE})",
        ),
        (["retire Kim", "pay 1000 --split"], f"3 receipts totalling Cr1,000 ({THREE})"),
        (
            ["pay 50 --from Dan --to Teller"],
            "Dan Hotjets's payment of Cr50 and Teller's receipt of Cr50",
        ),
        (
            ["gear Flare --to Dan", "gear Flare --from Dan --to Teller"],
            "Dan Hotjets's loss of Flare and Teller's gain of Flare",
        ),
        (["edit Dan cash=5"], "Dan Hotjets's change of cash (20000 to 5)"),
        (["edit Dan alive=no age=31"], "Dan Hotjets's death, with a change of age and alive"),
        (
            ["attack --who Dan --at Teller --weapon rifle --range short --armour cloth --dice 2"],
            "Dan Hotjets's attack with Rifle, a change of weapon or armour (Rifle in hand) "
            "and Teller's change of weapon or armour (wearing Cloth)",
        ),
        (
            ["attack --who Dan --weapon rifle --range short --dice 2", "scene Flight"],
            "the end of the fight and the start of Flight",
        ),
    ],
)
def test_a_label_has_the_true_sums_and_names(referee, commands, said):
    assert label(referee, *commands) == said


def test_a_label_says_whose_death(referee):
    shot = "attack --who Dan --at Teller --weapon rifle --range short --dm 9 --dice 9,6+6+6"
    assert "Teller's death" in label(referee, shot)


def test_a_label_stays_short_however_much_happened(referee):
    crowd = "\n\n".join(f"Name: Guard of the {'long ' * 50}watch {n}\n777777" for n in range(20))
    referee("add - --group Watch", crowd)
    said = label(referee, "equip --group Watch --armour cloth")
    assert said == "20 changes of weapon or armour (20 characters: wearing Cloth)"
    referee("edit Teller age=20")
    for name in ("Dan", "Teller", "Lazlo", "Kim"):
        referee(f"study pilot --who {name}")
    said = label(referee, "advance 1095")
    assert said.startswith("1,095 days, 24 improvement rolls")
    assert "Teller's 3 receipts totalling Cr24,000" in said
    assert len(said) <= 260
    assert len(label(referee, f"gear {'x' * 500} --to Dan")) < 100


def test_a_label_that_is_cut_short_counts_what_it_leaves_out(referee):
    guns = len(referee.json("skills 'gun combat' --rarity specialised"))
    said = label(referee)
    assert len(said) <= 260
    assert said.endswith(f" and {guns - said.count('making ')} other changes")
