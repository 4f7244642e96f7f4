"""Money and gear. The party starts with Cr20,000, Cr30,000, Cr1,000 and Cr5,000."""

import pytest


def cash(referee):
    return [each["cash"] for each in referee.json("show")], referee.json("party")[0]["fund"]


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("500 --from Dan --to Teller", ([19_500, 30_500, 1000, 5000], 0)),
        ("500 --who Teller --from Dan", ([19_500, 30_500, 1000, 5000], 0)),
        ("500 --who Dan --to fund", ([19_500, 30_000, 1000, 5000], 500)),
        ("500 --from Dan", ([19_500, 30_000, 1000, 5000], 0)),
        ("500 --to 'the party fund'", ([20_000, 30_000, 1000, 5000], 500)),
        ("90 --from Dan --split", ([19_910, 30_030, 1030, 5030], 0)),
        ("1002 --split", ([20_251, 30_251, 1250, 5250], 0)),
        ("-1002 --split", ([19_749, 29_749, 750, 4750], 0)),
        ("1002 --split --to fund", ([19_749, 29_749, 750, 4750], 1002)),
        ("900 --split --who Dan --who Kim --who fund", ([20_300, 30_000, 1000, 5300], 300)),
    ],
)
def test_credits_go_where_they_are_sent_and_none_is_lost(referee, line, after):
    before = cash(referee)
    referee(f"pay {line}")
    assert cash(referee) == after
    referee("undo")
    assert cash(referee) == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("8000 --split --to fund", "Cr2,000: Zoë Lazlo has Cr1,000. They need Cr1,000 more"),
        ("1 --from fund --to Dan", "the party fund has Cr0"),
        ("5 --from Dan --to Dan", "named twice"),
        ("5 --who Dan --who Teller", "or add --split"),
        ("-5 --from Dan --to Teller", "minus sign"),
        ("3 --split", "cannot be split 4 ways"),
        ("0 --split", "cannot be 0"),
        ("5", "who pays or is paid"),
    ],
)
def test_a_payment_is_made_whole_or_not_at_all(referee, line, cause):
    referee.refuses(f"pay {line}", cause)


def test_old_benefits_are_possessions_with_counts_that_change_hands(referee):
    referee("edit Dan 'benefits=Low Passage; Blade; Low Passage'")
    referee("gear low passage x3 --to Dan")
    referee("gear Medical kit --to Dan")
    said = referee("gear 'low x4' --from Dan --to Teller")
    assert "Dan Hotjets hands Low Passage x4 to Teller, and has 1." in said
    referee("gear medical --from Dan")
    assert referee.sheet("Dan")["benefits"] == ["Low Passage", "Blade"]
    assert referee.sheet("Teller")["possessions"] == {"Low Passage": 4}
    referee.refuses("gear 'Blade x2' --from Dan", "has only 1 of Blade")
    referee.refuses("gear Yacht --from Dan --to Kim", "no possession called 'Yacht'")
    referee.refuses("gear 'Low Passage x999' --to Dan", "at most 999")


def test_what_is_given_away_is_no_longer_in_hand_or_worn(referee):
    referee("edit Dan 'possessions=Rifle x2; Cloth'")
    referee("equip Dan --weapon rifle --armour cloth")
    referee("gear Rifle --from Dan --to Kim")
    assert "Rifle in hand, wearing Cloth" in referee("show Dan")
    referee("gear Rifle --from Dan --to Kim")
    referee("gear Cloth --from Dan")
    assert "Rifle" not in referee("show Dan")
    assert "Cloth" not in referee("show Dan")
