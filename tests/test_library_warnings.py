"""The library warns wherever the terminal gives a notice."""

from pathlib import Path

import pytest

import muster as library

TYPO = "Teller 777777 (Computr-2)"
BURST = ("Ana 777777, SMG-1", "smg", "short")


@pytest.mark.parametrize(
    ("call", "notice"),
    [
        (lambda: library.read(TYPO), "Did you mean Computer"),
        (lambda: library.odds(8, TYPO, skill="computer"), "Did you mean Computer"),
        (lambda: library.odds(8, "Teller", skill="computer"), "a name with no skills"),
        (lambda: library.reaction(TYPO), "Did you mean Computer"),
        (lambda: library.improve("Computr-2"), "Did you mean Computer"),
        (lambda: library.forecast("Computr-2"), "Did you mean Computer"),
        (lambda: library.attack_odds(TYPO, "club", "short"), "Did you mean Computer"),
        (lambda: library.attack_odds(*BURST, at=TYPO), "Did you mean Computer"),
        (lambda: library.attack_odds(*BURST, holding="sword"), "parries only"),
        (lambda: library.attack(library.attack_odds(*BURST), dice=9), "Muster rolled the second"),
        (
            lambda: library.attack(library.attack_odds(*BURST, dms=-20), dice="2,2,9"),
            "9 was not used",
        ),
        (lambda: library.roll("army", terms=0), "nobody enlists"),
        (lambda: library.roll(world="old.toml"), "not saved as Unicode"),
        (
            lambda: library.roll(world="own.toml", rules=library.HouseRules(tables="yearly")),
            "Served term by term",
        ),
    ],
)
def test_each_notice_is_a_warning_at_the_callers_line(muster, call, notice):
    Path("old.toml").write_text('format = 2\nname = "Café Réunion"\n', encoding="cp1252")
    Path("own.toml").write_text('format = 2\nname = "Own"\n[careers.army]\nsurvival = "9+"\n')
    with pytest.warns(UserWarning, match=notice) as caught:
        call()
    assert [(each.category, each.filename) for each in caught] == [
        (library.MusterWarning, __file__)
    ]
