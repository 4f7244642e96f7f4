"""The Table in Chromium: its taps, its fit, its keys, and a fight in which nothing drifts."""

import re
from contextlib import contextmanager

import pytest
from pages import SMALL_LAPTOP, check_page, overflow
from playwright.sync_api import expect
from serving import Server

PARTY = ["Dan Hotjets", "Ann Teller", "Bo Lind", "Cy Orr"]
GANG = ["Zed Nox", "Ed Pike", "Flo Marr", "Gus Tarn"]
DAN, ANN, BO, CY = PARTY
ZED, ED, FLO, GUS = GANG


class Screen:
    """One of the referee's tabs."""

    def __init__(self, page):
        self.page = page

    def label(self, text):
        return self.page.get_by_label(text, exact=True)

    def row(self, name):
        return self.page.locator(".people > li", has=self.label(f"Open {name}"))

    def open(self, name):
        self.label(f"Open {name}").check()
        expect(self.row(name).locator(".opened")).to_be_visible()
        return self.row(name)

    def pick(self, name, group, choice):
        self.open(name).get_by_role("group", name=group).get_by_label(choice, exact=True).check()

    def press(self, name):
        """Press a button, and wait for the server's answer."""
        with self.page.expect_response(lambda got: "muster-ticket" in got.request.headers):
            self.page.get_by_role("button", name=name).first.click()

    def rows(self):
        """What each fighter's compact row shows, by name, once the page has caught up."""
        expect(self.page.locator("[aria-busy], [data-drafts=sending]")).to_have_count(0)
        self.page.evaluate("import('/static/live.js').then(live => live.refresh())")
        return dict(
            self.page.locator(".fighter").evaluate_all(
                r"""all => all.map(row => [
                    row.querySelector(".chooser").innerText, row.innerText.replace(/\s+/g, " ")
                ])"""
            )
        )

    @contextmanager
    def changing(self, *names):
        """The block changes the rows of exactly these fighters."""
        before = self.rows()
        yield
        after = self.rows()
        assert {name for name in before | after if before.get(name) != after.get(name)} == {*names}

    @contextmanager
    def within_taps(self, most):
        self.page.evaluate("sessionStorage.taps = 0")
        yield
        assert 0 < int(self.page.evaluate("sessionStorage.taps")) <= most

    def fits(self):
        lists = self.page.locator(".people, #dice-panel")
        assert overflow(self.page) == [0, 0]
        assert lists.evaluate("list => list.scrollHeight - list.clientHeight") == 0
        for part in ("#undo", ".today", "#recent", "#jotter", ".keys"):
            expect(self.page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.fixture
def screen(table, campaign):
    """Four characters and a gang of four, whose carbines do so little that few can fall."""
    campaign("add -", "Bo Lind 777777 Carbine-1\nCy Orr 777777 Carbine-1")
    campaign("add - --npc", "\n".join(f"{name} 777777 Carbine-1" for name in GANG[1:]))
    campaign(["group", "add", "Gang", *GANG])
    for name in PARTY + GANG:
        campaign(["equip", name, "--weapon", "carbine", "--wounds", "1D"])
    page = table.open(table.server.link, SMALL_LAPTOP)
    page.context.add_init_script(
        "addEventListener('pointerdown', () => sessionStorage.taps++, true)"
    )
    page.reload()
    return Screen(page)


def start_fight(screen):
    screen.page.get_by_role("link", name="Fight").click()
    screen.page.locator("#add > summary").click()
    screen.press("Bring to the Table")
    expect(screen.row(GUS)).to_contain_text("Carbine at Cy Orr")


def attacks(campaign):
    return [(x["name"], x["at"], x["range"]) for x in campaign.json("log") if "weapon" in x]


def test_tasks_and_dice_take_few_taps_and_fit_a_small_laptop(screen, campaign):
    skills = "Admin Bribery Brawling Cutlass Engineering Forgery Gambling Gunnery Leader Liaison"
    more = "Mechanical Medical Navigation Recon Rifle Steward Streetwise Survival Tactics"
    sheets = {"Eneri Giilaan": skills, "Mara Quist": more}
    campaign(
        "add -", "\n".join(f"{n} 777777 {'-1, '.join(s.split())}-1" for n, s in sheets.items())
    )
    page = screen.page
    expect(screen.row("Mara Quist")).to_be_visible()
    with screen.within_taps(4):
        for choice in ("9 difficult", "Pilot", "Dex"):
            screen.label(choice).click()
        screen.press(f"Roll for {DAN}")
    expect(page.locator("#recent")).to_contain_text(
        "Dan Hotjets tries Pilot with Dex, difficulty 9"
    )
    screen.press(f"Ask {ANN} to roll")
    screen.open(BO).get_by_label("Their own DMs").fill("tired")
    screen.press(f"Roll for {BO}")
    expect(screen.row(BO).get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(screen.row(BO).get_by_label("Their own DMs")).to_have_value("tired")
    page.reload()
    expect(screen.row(BO).get_by_label("Their own DMs")).to_have_value("tired")
    expect(page.locator("#asks")).to_be_in_viewport(ratio=1)
    screen.fits()
    check_page(page)

    with screen.within_taps(2):
        page.get_by_role("link", name="Dice").click()
        screen.press("Roll 2D")
    expect(page.locator("#recent li").first).to_contain_text("2D")
    screen.fits()
    check_page(page)


def test_a_fight_takes_few_taps_or_none_and_fits_a_small_laptop(screen, campaign):
    start_fight(screen)
    with screen.within_taps(2):
        screen.page.locator("#fight-bar").get_by_label("medium").click()
    with screen.within_taps(1):
        screen.press(f"Attack with {DAN}")
    with screen.within_taps(3):
        screen.pick(DAN, "Target", FLO)
        screen.press(f"Attack with {DAN}")
    assert attacks(campaign) == [(DAN, ZED, "medium"), (DAN, FLO, "medium")]
    screen.rows()
    screen.fits()
    check_page(screen.page)

    # A whole round, typed faster than the server answers. Ann changes her target and her range.
    for key in ["n", "f", "ArrowDown", "t", "r", "f", *["ArrowDown", "e", "f"] * 6]:
        screen.page.keyboard.press(key)
    expect(screen.label("Has attacked in this round")).to_have_count(8)
    expect(screen.page.locator("#rounds")).to_contain_text("Round 2")
    expect(screen.row(GUS).locator(".what")).to_contain_text("evading")
    assert [each[0] for each in attacks(campaign)[2:]] == PARTY + GANG
    assert attacks(campaign)[3] == (ANN, FLO, "long")


def test_three_rounds_change_only_the_rows_that_they_should(screen, table, campaign):
    page, ann, bo = screen.page, table.player("Ann"), table.player("Bo")
    one, two, three, four, five, six = chasers = [f"Chaser {n}" for n in range(1, 7)]

    def miss(name, tab=screen):
        tab.open(name).get_by_label("Real dice").fill("2")
        tab.press(f"Attack with {name}")

    def throw(phone, total, wounds=""):
        phone.locator(".asked").get_by_text("Use real dice").click()
        phone.get_by_label("Roll to hit").fill(total)
        phone.get_by_label(re.compile("^Wounds")).fill(wounds)
        phone.get_by_role("button", name="Use my dice").click()
        expect(phone.locator(".last-roll")).to_contain_text("(real dice)")

    # The sides pair off in order, so Chasers 1 and 5 aim at Dan, and 2 and 6 at Ann.
    page.get_by_role("link", name="Fight").click()
    with screen.changing(*PARTY, *chasers):
        page.locator("#add > summary").click()
        page.get_by_label(re.compile("^Animals")).fill(
            "6 Chasers 50kg 14/6 jack 8 teeth+1 A0 F7 S2"
        )
        screen.press("Add the animals")
    with screen.changing(*PARTY, *chasers):
        page.locator("#fight-bar").get_by_label("close").check()

    # Round 1: a row is set apart, a sheet is visited, a phone throws, and an attack is undone.
    with screen.changing(ANN):
        screen.pick(ANN, "Range", "short")
    with screen.changing(ANN, two, six):
        screen.row(ANN).get_by_text("Put on armour").click()
        screen.press(re.compile("^Put on Cloth$"))
    with screen.changing():
        screen.row(ANN).get_by_role("link", name="Sheet").click()
        page.wait_for_url("**/character/*")
        page.go_back()
    with screen.changing(ANN):
        page.keyboard.press("a")
        expect(ann.locator(".asked")).to_contain_text("Carbine at Chaser 2, short range")
    expect(bo.locator("#in-sight")).to_contain_text(two)
    expect(bo.locator(".asked")).to_have_count(0)
    with screen.changing(two, ANN):
        screen.pick(two, "This round", "Evading")
    expect(ann.locator(".asked")).to_contain_text("-1 target evading")
    check_page(ann)
    with screen.changing(ANN, two):
        throw(ann, "11", "5")
    expect(screen.row(two)).to_contain_text("9 of 14 hits")
    expect(ann.locator(".last-roll")).to_contain_text("Chaser 2 is wounded")
    for name in (DAN, six):
        with screen.changing(name):
            miss(name)
    with screen.changing(six):
        screen.press("Undo")

    # Round 2: marks and evasion end, and a second tab that has lost touch throws nothing.
    with screen.changing(ANN, DAN, two):
        screen.press("Next round")
    with screen.changing():
        other = Screen(page.context.new_page())
        other.page.goto(page.url)
    assert other.rows() == screen.rows()
    with screen.changing(CY):
        miss(CY, other)
    other.rows()
    other.page.route("**/referee?panel=fight", lambda route: route.abort())
    with screen.changing(BO):
        screen.pick(BO, "Target", four)
    with screen.changing():
        other.press(f"Attack with {BO}")
        expect(other.row(BO).get_by_role("alert")).to_contain_text("has changed since")
    other.page.close()
    # Both phones are asked to attack the animal that Cy is aiming at, and Bo's brings it down.
    with screen.changing(BO):
        screen.open(BO).get_by_text("More", exact=True).click()
        screen.row(BO).get_by_label("Wound dice").fill("3D")
        page.keyboard.press("Escape")
        screen.press(f"Ask {BO} to attack")
    with screen.changing(ANN):
        screen.press(f"Ask {ANN} to attack")
    with screen.changing():
        ann.get_by_role("button", name=four).click()
        expect(page.locator("#asks")).to_contain_text("Ann Teller: Carbine at Chaser 4")
    with screen.changing(BO, four, CY):
        throw(bo, "11", "6+6+2")
    expect(screen.row(CY)).to_contain_text(re.compile(r"Chaser 4 \(down\).*Choose a target", re.S))
    expect(ann.locator(".asked")).to_contain_text("Chaser 4 is down.")

    # Round 3: the server is restarted while Ann's attack waits, and the fallen are cleared away.
    with screen.changing(BO, CY):
        screen.press("Next round")
    with screen.changing():
        table.server.stop()
        table.server = Server(campaign.path, table.server.port)
        page.reload()
    expect(page.locator("#rounds")).to_contain_text("Round 3")
    with screen.changing():
        ann.get_by_role("button", name=one).click()
        expect(ann.locator(".asked")).to_contain_text("Carbine at Chaser 1")
    with screen.changing(ANN):
        throw(ann, "2")
    with screen.changing(ANN):
        screen.press("Undo")
    expect(ann.locator(".asked")).to_contain_text("Carbine at Chaser 1")
    with screen.changing(ANN):
        screen.press("Withdraw")
    expect(ann.locator(".last-roll")).to_contain_text("need not roll after all")
    with screen.changing(CY):
        screen.label(f"Choose a target for {CY}").click()
        screen.pick(CY, "Target", three)
        miss(CY)
    with screen.changing(five):
        miss(five)
    with screen.changing(four, BO):
        screen.open(four)
        screen.press(f"Clear {four} from the Table")
    with screen.changing(four, BO):
        screen.press("Undo")
    assert attacks(campaign) == [
        (ANN, two, "short"),
        (DAN, one, "close"),
        (CY, four, "close"),
        (BO, four, "close"),
        (CY, three, "close"),
        (five, DAN, "close"),
    ]
