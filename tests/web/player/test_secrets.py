import io
import re

import pytest
from phone_pages import PAGES, all_that_is_seen, first_offered
from pypdf import PdfReader


@pytest.mark.parametrize(
    "secret",
    [
        "task 7 --who Hotjets --skill pilot --secret --dice 12 --note HUSH",
        "task 7 --who Nox --skill forgery --secret",
        "edit Hotjets referee-notes=HUSH",
        "edit Nox cash=5 Hushcraft=3",
        "roll --world harrow --add --npc",
        "college define HUSH --tuition 5 --subjects pilot --sham",
        "world add urban",
        "pay 5 --who Nox",
        "gear HUSH --to Nox",
        "tasks save HUSH 8 --skill hushcraft",
        "award forgery --who Nox",
        "study medical --who Nox",
        "voyage post pilot --who Nox",
        "edit Nox travelling=yes",
        "award forgery --who Nox --wait",
        "note HUSH --secret",
        "link --invite HUSH",
    ],
)
def test_a_secret_and_its_undoing_change_nothing_that_a_player_sees(browse, campaign, secret):
    campaign("adventure start Open")
    campaign("scene Dockside")
    dan = browse("Hotjets")
    before = all_that_is_seen(dan)
    assert "Hushcraft" not in before
    assert "Nox" not in before
    campaign(secret)
    assert all_that_is_seen(dan) == before
    if not secret.startswith("link"):
        campaign("undo")
        assert all_that_is_seen(dan) == before


def test_a_held_training_point_reaches_the_player_with_the_reveal(browse, referee, campaign):
    dan = browse("Hotjets")
    campaign("task 7 --who Hotjets --skill pilot --secret --dice 12 --note 'spotting the tail'")
    assert 'quiet">2 training points<' in dan.read("/player")
    referee.submit("/referee/reveal", number=1)
    assert 'quiet">3 training points<' in dan.read("/player")
    assert "spotting the tail" in dan.read("/player")


def test_an_npcs_open_task_shows_its_result_and_not_their_sheet(browse, campaign):
    campaign("task 9 --who Nox --skill forgery --stat int --dice 12")
    seen = all_that_is_seen(browse("Hotjets"))
    assert "Zed Nox tries Forgery with Int, difficulty 9 (difficult): success." in seen
    for secret in ("Forgery-5", "Int 13", "success by", "training point from"):
        assert secret not in seen


def test_a_character_who_is_made_an_npc_is_no_longer_the_players_to_see(browse, campaign):
    dan = browse("Hotjets")
    campaign("edit Hotjets npc=yes Forgery=4")
    assert "Forgery" not in dan.read("/player") + dan.read("/player/chronicle")
    assert dan.get("/player/sheet").status_code == 422


def test_a_sham_college_looks_like_any_other_until_the_term_brings_nothing(browse, campaign):
    dan, during = browse("Hotjets"), []
    for worth in ("", "--sham"):
        campaign(f"college define Port --tuition 100 --subjects pilot {worth}")
        campaign("college enrol Port pilot --who Hotjets")
        campaign("advance 90")
        during.append(all_that_is_seen(dan))
        if not worth:
            for _ in range(3):
                campaign("undo")
    assert during[0] == during[1]
    campaign("advance 1")
    assert "term of Pilot at Port brings nothing" in dan.read("/player")
    assert "sham" not in all_that_is_seen(dan)


def test_a_player_is_not_helped_to_guess_a_secret_skill(browse):
    refusal = browse("Hotjets").send_form("/player/study", skill="Hushcraf")
    assert refusal.status_code == 422
    assert "Hushcraft" not in refusal.text


def test_a_career_on_a_secret_world_is_told_without_dice_odds_or_tables(browse, referee, campaign):
    sam = browse("--invite Sam --world harrow")
    pages = [sam.read("/player")]
    sam.submit("/player/start")
    for choices in sam.questions():
        pages.append(sam.read("/player"))
        sam.answer(first_offered(choices, "Army", "service", "no"))
    sam.submit("/player/finish", name="Ro Vance")
    seen = "\n".join([*pages, *(sam.read(path) for path in PAGES[1:])])
    assert "You walked the fire line." in seen
    assert not re.search(r"471|against|\d%|\d\+|\[\d \d\]|Dice:", seen)
    assert "HUSH" not in seen + all_that_is_seen(sam)
    assert "HUSH patrol" in referee.read(f"/referee/character/{campaign.id('Vance')}/history")


def test_the_referees_downloads_hold_secrets_only_when_asked(referee, campaign):
    campaign("edit Hotjets referee-notes=HUSH")
    plain = referee.read("/referee/paper/characters?format=text")
    assert "Hotjets" in plain
    assert "HUSH" not in plain
    assert "Nox" not in plain
    assert "HUSH" in referee.read("/referee/paper/characters?format=text&referee=yes")
    handout = PdfReader(io.BytesIO(referee.get("/referee/paper/handout?name=Harrow").content))
    assert "Half soldiers" in handout.pages[0].extract_text()
    assert "HUSH" not in handout.pages[0].extract_text()
