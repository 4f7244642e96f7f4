"""Book 1's worked example, under the 1981 tables and in the order of their checklist.

The book's own dice fit the 1977 tables. So two service rolls are 6 here and not 4, and the eighth
mustering-out roll, for which the book has no die, is a 2 on the cash table.
"""

from msgspec import structs
from scripted import BOOK_1, Played, term


def jamison(rules=BOOK_1, gun_die=6):
    guns = gun_die == 6
    return Played(
        "Merchants",
        "688C89",
        term(1, 5, 2, 5, survival=11, rank=[7, 10], reenlist=7),
        term(3, gun_die, survival=3, rank=[12], reenlist=6),
        term(5, survival=9, rank=[8], reenlist=10),
        term(5, gun_die, survival=7, rank=[12], aging=[12, 7, 9], reenlist=7),
        term(5, 3, survival=7, rank=[10], aging=[9, 6, 11], reenlist=3),
        [4, 5, 6, 2, 6, 6, 6, 2],
        enlist=[5],
        rules=rules,
        table=[
            *("personal", "personal", "service", "service"),
            *("personal", "service"),
            "service",
            *("personal", "service"),
            *("education", "advanced"),
        ],
        cascade=["Dagger", "Body Pistol", "Cutlass", "SMG"] if guns else ["Dagger", "Cutlass"],
        muster=["cash", *["benefit"] * 6, "cash"],
    )


def test_jamison_replays_to_his_sheet():
    played = jamison()
    captain = played.character
    assert (captain.upp, captain.age, captain.terms) == ("779C99", 38, 5)
    assert (captain.service, captain.rank, captain.rank_title) == ("Merchants", 5, "Captain")
    assert played.recruit.leaving == "retired"
    assert played.skills == {
        "Body Pistol": "1",
        "Cutlass": "1",
        "Dagger": "1",
        "Electronics": "3",
        "Pilot": "2",
        "SMG": "1",
        "Vacc Suit": "1",
    }
    assert (captain.cash, captain.pension) == (20_000 + 5_000, 4_000)
    assert captain.benefits == (
        "Low Passage",
        "Free Trader (30 years old, 10 years of payments left)",
    )


def test_the_printed_dice_make_him_a_steward():
    skills = jamison(gun_die=4).skills
    assert skills["Steward"] == "2"
    assert not {"Body Pistol", "SMG"} & skills.keys()


def test_skill_points_tame_his_levels():
    skills = jamison(structs.replace(BOOK_1, skills="points")).skills
    assert (skills["Electronics"], skills["Pilot"], skills["Dagger"]) == ("2", "1.1", "1")
