"""On a world, a player gets only the story in every year (rulings W3 and Y6).

The name of every secret part holds HUSH, and nothing public does.
"""

import re
from itertools import cycle
from random import Random

import pytest
from plain_text import text_of_pdf

from muster.app.seats import enlistment
from muster.rules.dice import RandomDice

SIX = "Recon, Recon, Recon, Recon, Recon, Recon"


def rows(first, last, *names):
    return (
        "{ "
        + ", ".join(f'{n} = "{name}"' for n, name in zip(range(first, last + 1), cycle(names)))
        + " }"
    )


WORLD = f"""\
format = 2
name = "Fell"

[tables]
"HUSH branch table" = "{SIX}"

[careers.navy]
enlistment = 2
reenlistment = 2
tables.service = "HUSH branch table"
benefits = "-, -, -, -, -, -, -"

[careers.navy.yearly]
schooling = false
retention = 4
survival_dms = "+17 always"
unit = {rows(2, 13, "HUSH raid", "Special")}
special = {rows(1, 7, "HUSH cadets")}
officer_special = {rows(1, 7, "HUSH staff", "HUSH school")}
special_dms = "+1 always"
tables."HUSH lore" = {{ rows = "{SIX}", during = "HUSH raid" }}
assignments."HUSH raid" = {{ survival = 13, decoration = 2, promotion = 2, skills = 2, combat = true, story = ["By night.", "By boat."], decorations.Pearl.margin = 0 }}
schools."HUSH school" = {{ rows = "{SIX}, Admin", chosen_dm = 1, skills = "Survival" }}
schools."HUSH cadets" = {{ like = "OCS", rolls = "HUSH lore" }}
schools."HUSH staff" = {{ gives = "Liaison", attache = 1, story = "You carried a bag." }}
"""  # noqa: E501
# A secret name, a target, a DM, or a die with its total.
LEAK = re.compile(r"(?i)hush|\b13\+|\+ ?17\b|\b[12]D\b|\d vs? \d")
# The dice box, and the explanation of improvement rolls.
EVERY_SHEET_HAS = re.compile('value="2D"|Roll 2D for the number shown beside the skill')
ASKED = (
    "How will you carry",
    "work at",
    "push for advancement",
    "How hard a course",
    "patron offers",
)


@pytest.fixture
def fell(campaign):
    campaign("world add -", WORLD)
    return campaign


def test_the_phone_the_history_and_the_downloads_tell_only_the_story(
    fell, browse, referee, monkeypatch
):
    generator = Random(4)
    monkeypatch.setattr(enlistment, "RandomDice", lambda: RandomDice(generator))
    sam = browse("--invite Sam --world Fell")
    sam.submit("/player/start")
    seen = []
    while choices := re.findall(r'name="choice" value="([^"]*)"', page := sam.read("/player")):
        seen.append(page)
        stay = "yes" if "Term 6" not in page else "no"
        wanted = ("Navy", "benefit", stay if "another term" in page else "yes")
        choice = next((each for each in wanted if each in choices), choices[-1])
        step = re.search(r'name="step" value="([^"]*)"', page)[1]
        sam.submit("/player/answer", step=step, choice=choice, keep="yes")
    sam.submit("/player/finish", name="Ro Vance")
    assert [each for each in ASKED if each not in " ".join(seen)] == []

    sheet, history = sam.read("/player"), sam.read("/player/history")
    assert "Pearl" in sheet
    assert all(told in history for told in ("By night.", "By boat.", "nothing came of it"))
    downloads = [
        sam.get(f"/player/sheet?format={kind}") for kind in ("text", "markdown", "csv", "twodsix")
    ]
    assert all("Ro Vance" in each.text for each in downloads)
    printed = text_of_pdf(sam.get("/player/sheet?format=pdf").content)
    assert "Pearl" in printed
    for text in (
        *seen,
        sheet,
        history,
        sam.read("/player/chronicle"),
        *(d.text for d in downloads),
    ):
        assert LEAK.findall(EVERY_SHEET_HAS.sub("", text)) == []
    assert "%" not in " ".join([*seen, history])  # A sheet has the odds of improving a skill.
    assert "HUSH" not in printed + fell("show Vance") + str(fell.json("show Vance"))
    known = referee.read(f"/referee/character/{fell.id('Vance')}/history")
    assert all(secret in known for secret in ("HUSH raid", "HUSH cadets", "HUSH lore", "13+"))


@pytest.mark.parametrize("more", ["", "--json", "--interactive"])
def test_the_terminals_player_view_tells_only_the_story(fell, more):
    command = f"roll --world Fell --service navy --terms 5 --seed 3 --player-view {more}"
    result = fell.run(command, "\n" * 300)
    assert result.exit_code == 0
    assert "By night." in result.output
    assert not LEAK.search(result.output)
    assert "year by year" in result.stderr
    assert "HUSH raid" in fell("roll --world Fell --service navy --terms 5 --seed 3 --history")
