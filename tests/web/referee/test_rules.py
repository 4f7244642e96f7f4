"""The Rules page: proposing a change, seeing what it would do, and saving it."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from pages import SMALL_LAPTOP, check_page
from phone_pages import first_offered
from plain_text import text_of
from playwright.sync_api import expect

from muster.app.game import Game
from muster.app.seats import enlistment
from muster.cli import unused_tables
from muster.rules.dice import RandomDice, Throw

BOTH_WAYS = 'format = 2\nname = "Lorn"\n[careers.army]\nsurvival = 9\nyearly.reenlistment = 3\n'


def propose(referee, **values):
    for field, value in values.items():
        response = referee.send_form("/referee/rules/propose", field=field, value=value)
        assert response.status_code == 204, response.text


def shown(referee):
    return text_of(referee.read("/referee/rules"))


def test_a_proposal_is_previewed_and_changes_nothing_until_it_is_saved(campaign, referee):
    propose(referee, improvement="2", study_days="365", post_days="0", specialised_penalty="1")
    page = shown(referee)
    # Level 1 needs 9+, then 8+ and so on: 1 + 26/36 (1 + 21/36 (1 + 15/36 (...))) is 2.38 rolls.
    # With a target of 2 it needs 3+, and takes 37/36 of a roll.
    assert "Level 1 2.4 → 1.0 1.2 → 1.0 0.6 → never" in page
    # A moderate task needs 9+ at -2, 11+ at -4, and 8+ at -1.
    assert "Difficulty 7 (moderate) 28% 8% → 42%" in page
    assert campaign.json("rules")[0]["improvement"] == 8
    assert "now needs 2+, not 8+" in referee.submit("/referee/rules/save").text
    assert campaign.json("rules")[0]["post_days"] == 0
    assert shown(referee).count("Changed") == 4
    campaign("undo")
    assert not re.search("Changed|Not saved", shown(referee))


def test_a_save_leaves_alone_what_was_changed_elsewhere(campaign, referee):
    propose(referee, heavy_use="2", survival="injury")
    referee.send_form("/referee/rules/propose", field="survival", value="death", seen="injury")
    campaign("rules --survival injury --improvement 7")
    referee.submit("/referee/rules/save")
    [rules] = campaign.json("rules")
    assert (rules["heavy_use"], rules["survival"], rules["improvement"]) == (2, "injury", 7)


def test_a_mistake_saves_nothing_and_loses_nothing(campaign, referee):
    propose(referee, heavy_use="2", improvement="16")
    assert "from 2 to 15, not 16" in referee.send_form("/referee/rules/save").text
    assert campaign.json("rules")[0]["heavy_use"] == 3
    assert shown(referee).count("Not saved Default") == 2
    referee.submit("/referee/rules/discard")
    assert "Not saved" not in shown(referee)


def test_a_changed_rule_can_be_put_back(campaign, referee):
    campaign("rules --study-days 120")
    referee.submit("/referee/rules/default", field="study_days")
    referee.submit("/referee/rules/save")
    assert campaign.json("rules")[0]["study_days"] == 182


def test_the_preview_says_whose_days_and_scenes_are_affected(campaign, referee):
    campaign("study medical --who Teller")
    campaign("advance 100")
    campaign("adventure start Smuggling")
    campaign("task 8 --who Dan --skill pilot --dice 7")
    propose(referee, study_days="100", heavy_use="1")
    page = shown(referee)
    assert "Teller (Medical) are enough under the new rule" in page
    assert "Dan Hotjets’s Pilot would now count as heavy use" in page


def test_careers_are_compared_as_an_estimate(referee):
    propose(referee, survival="injury")
    table = text_of(referee.submit("/referee/rules/careers").text)
    assert re.search(r"Left injured 0\.0 ±\S+ [1-9]", table)
    assert "Estimated from 2,000 careers" in table


def test_players_read_the_saved_rules_and_no_secret(campaign, referee, browse):
    campaign("rules --improvement 7")
    propose(referee, heavy_use="9")
    page = text_of(browse("Dan").read("/player/rules"))
    assert "An improvement roll needs 7+. House rule The default is 8+." in page
    assert "subtract the level that you are aiming at, and add your training points" in page
    campaign("rules --common-penalty 1 --study-days 120")
    changed = text_of(browse("Hotjets").read("/player/rules"))
    assert "DM of -1. House rule The default is -2." in changed
    assert "The default is a roll every 182 days." in changed
    assert "takes 3 scenes" in page
    assert "hush" not in page.lower()


def test_a_half_made_character_keeps_the_numbers_that_it_began_with(campaign, browse, monkeypatch):
    class Fives(RandomDice):
        def throw(self, count, purpose):
            return Throw(5 * count)

    monkeypatch.setattr(enlistment, "RandomDice", Fives)
    campaign("rules --school-throw 5")
    early = browse("--invite Sam")
    early.submit("/player/start")
    campaign("rules --school-throw 6")
    late = browse("--invite Lee")
    late.submit("/player/start")
    for player, name in ((early, "Sam"), (late, "Lee")):
        for choices in player.questions():
            player.answer(first_offered(choices, "Army", choices[-1]))
        player.submit("/player/finish", name=name)
    members = {each.name: each for each in Game(campaign.path).read().members.values()}
    assigned = {
        name: any(step.kind == "special" for step in members[name].history)
        for name in ("Sam", "Lee")
    }
    assert assigned == {"Sam": True, "Lee": False}


def test_a_change_that_would_leave_edited_tables_unused_is_warned_of_first(campaign, referee):
    Path("lorn.toml").write_text(BOTH_WAYS)
    campaign("world add lorn.toml")
    warning = "your term-by-term tables for it would not be used"
    propose(referee, tables="yearly")
    assert warning in shown(referee)
    assert "Read the warning" in referee.send_form("/referee/rules/save").text
    referee.submit("/referee/rules/save", warned=referee.values("/referee/rules", "warned"))
    campaign("undo")
    assert warning in " ".join(campaign.run("rules --tables yearly").stderr.split())


@pytest.mark.parametrize(
    "command",
    [
        "world add lorn.toml",
        "roll --world lorn.toml --service army --add --npc",
        "link --invite Sam --world lorn.toml",
    ],
)
def test_the_terminal_asks_before_it_keeps_a_world_with_unused_tables(
    campaign, monkeypatch, command
):
    Path("lorn.toml").write_text(BOTH_WAYS)
    keyboard = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(unused_tables, "sys", SimpleNamespace(stdin=keyboard, stderr=keyboard))
    for answer, kept in (("n\n", False), ("y\n", True)):
        said = " ".join(campaign.run(command, answer).stderr.split())
        assert "your year-by-year tables for it would not be used" in said
        assert ("Lorn" in Game(campaign.path).read().worlds) == kept


def test_an_uploaded_world_with_unused_tables_is_added_only_after_a_warning(campaign, referee):
    for kept in (False, True):
        answer = referee.send_form("/referee/worlds/add", {"file": ("lorn.toml", BOTH_WAYS)})
        assert ("would not be used" in answer.text) != kept
        assert ("Lorn" in Game(campaign.path).read().worlds) == kept


def test_a_proposal_survives_a_reload_and_is_saved_from_a_second_tab(table, campaign):
    page = table.open(table.server.link, SMALL_LAPTOP)
    page.goto(page.url + "/rules")
    page.get_by_role("spinbutton", name="Days of home study").fill("120")
    page.get_by_label("Failed survival means", exact=True).select_option("injury")
    expect(page.locator("#careers")).to_contain_text("Left injured")
    page.reload()
    expect(page.get_by_role("spinbutton", name="Days of home study")).to_have_value("120")
    expect(page.locator("#careers")).to_contain_text("Left injured")
    check_page(page)
    second = page.context.new_page()
    second.goto(page.url)
    second.get_by_role("button", name="Use default: Failed survival means").click()
    expect(page.get_by_label("Failed survival means", exact=True)).to_have_value("death")
    page.get_by_role("button", name="Save the rules").click()
    expect(second.get_by_text("Changed", exact=True)).to_have_count(1)
    assert campaign.json("rules")[0]["study_days"] == 120
    page.get_by_role("button", name=re.compile("Undo")).click()
    expect(page.get_by_role("spinbutton", name="Days of home study")).to_have_value("182")
