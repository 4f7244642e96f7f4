"""A patron's job, a customs desk, a brawl and a firefight, with a referee and two phones."""

from browsing import start_scene, unfold
from chromium import press
from playwright.sync_api import expect


def scene(referee, title):
    start_scene(referee, title)
    expect(referee.locator("#scene-name")).to_contain_text(title)


def test_a_whole_evening_without_paper(table, campaign):
    campaign("adventure start The Courier")
    campaign("add - --group Gang", "Thug 777777 Brawling-1, Revolver, wears jack")
    referee, dan, ann = table.referee(), table.player("Dan"), table.player("Teller")
    builder, story = referee.locator("#builder"), referee.locator(".chronicle")

    scene(referee, "The patron")
    campaign("pay 3000 --who Dan")
    campaign("pay 3000 --who fund")
    expect(dan.locator("#money")).to_contain_text("Cr23,000")
    expect(dan.locator("#money")).to_contain_text("Cr3,000")
    unfold(dan, "Add a possession")
    dan.get_by_label("Possession").fill("Rifle")
    press(dan, "Add")
    unfold(dan, "Give or remove")
    dan.get_by_label("Give to").select_option("Ann Teller")
    press(dan, "Give")
    expect(ann.locator("#possessions")).to_contain_text("Rifle")

    scene(referee, "Customs")
    builder.get_by_label("Another skill").fill("admi")
    unfold(builder, "More")
    builder.get_by_label("Other skills that may be used instead").fill("Computer")
    builder.get_by_label("Treat the skill as").select_option("common")
    referee.keyboard.press("Escape")
    builder.get_by_label("Open Ann Teller").check()
    builder.get_by_label("Their own DMs").fill("-1 tired")
    builder.get_by_label("Their real dice").fill("6")
    expect(referee.locator("#odds li.open")).to_contain_text("2D+1")
    press(referee, "Roll for Ann Teller")
    expect(ann.locator(".last-roll")).to_contain_text("Admin or Computer, difficulty 7")
    expect(ann.locator(".last-roll")).to_contain_text("success, exactly")
    expect(builder.get_by_label("Their real dice")).to_have_value("")
    summary = referee.locator("#task-summary > p")
    expect(summary).to_contain_text("treated as common")
    builder.get_by_label("Pilot", exact=True).check()
    expect(summary).to_have_text("7+ Pilot, difficulty 7 (moderate)")
    expect(builder.get_by_label("Their own DMs")).to_have_value("")
    unfold(referee, "Recent and saved")
    press(builder, "Admin or Computer")
    expect(summary).to_contain_text("Admin or Computer, difficulty 7 (moderate) treated as common")

    unfold(dan, "Propose a task")
    dan.get_by_label("What you try").fill("slipping out the back")
    press(dan, "Propose")
    expect(referee.locator("#asks")).to_contain_text("slipping out the back")
    dan.get_by_role("link", name="The whole chronicle").click()
    press(referee.locator("#asks"), "Ask to roll")
    dan.get_by_role("link", name="You have a roll to make").click()
    press(dan, "Roll the dice")
    expect(dan.locator(".last-roll")).to_be_in_viewport()
    expect(story).to_contain_text("Dan Hotjets (slipping out the back) tries")

    scene(referee, "The alley")
    referee.get_by_role("link", name="Fight").click()
    unfold(referee, "Add…")
    press(referee, "Bring to the Table")
    referee.get_by_label("Open Thug").check()
    expect(referee.locator(".opened")).to_contain_text("Not yet seen")
    expect(ann.locator("#in-sight")).to_be_hidden()

    def attack(name, weapon, range, throw, wounds):
        row = referee.locator("#fighters > li", has=referee.get_by_label(f"Open {name}"))
        row.get_by_label(f"Open {name}").check()
        row.get_by_role("combobox", name="Weapon").select_option(weapon)
        row.get_by_label(range, exact=True).check()
        row.get_by_label("Real dice").fill(throw)
        row.get_by_label("Wounds such as").fill(wounds)
        press(row, f"Attack with {name}")
        expect(story).to_contain_text(f"{name} attacks")

    attack("Thug", "Hands", "close", "11", "2")
    expect(dan.locator(".upp .lowered")).to_have_count(1)
    expect(ann.locator("#in-sight")).to_contain_text("bare hands")
    attack("Ann Teller", "Rifle", "short", "10", "6+6+6")
    expect(ann.locator("#in-sight")).to_contain_text("Thug bare hands, wearing Jack")
    assert campaign.sheet("Thug")["condition"] in ("seriously wounded", "unconscious")
    assert "Brawling-1" not in ann.content()

    referee.locator("#jotter textarea").fill("The thug has the courier’s ring.")
    press(referee.locator("#jotter"), "Secret")
    expect(story).to_contain_text("courier’s ring")
    scene(referee, "Away")
    ann.get_by_role("link", name="Recap").click()
    expect(ann.locator("main")).to_contain_text("Thug is")
    assert "courier’s ring" not in ann.content()
