"""The PDFs, read back as a viewer would read them."""

import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations, product
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from pypdf import PdfReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from muster.analysis.automatic import AutomaticPlayer, Plan
from muster.chargen.options import HouseRules
from muster.chargen.procedure import Procedure
from muster.rules.characters import Character
from muster.rules.dice import RandomDice
from muster.rules.errors import MusterError
from muster.rules.ratings import Rating
from muster.rules.ruleset import Ruleset
from muster.standard.skills import standard_ruleset
from muster.views.career.grids.reading import PlainGrid
from muster.views.paper.card import referee_card
from muster.views.paper.npcs import roster
from muster.views.paper.pages import PAPERS
from muster.views.paper.sheet import Particulars, character_sheets
from muster.views.paper.tables import career_tables
from muster.views.paper.world import world_handout
from muster.views.player.handout import CareerSummary, Handout, handout
from muster.worlds.careers.book import standard_careers
from muster.worlds.loading import load_world, world_text

RULESET = standard_ruleset()
HOTJETS = Character(
    name="Dan Hotjets",
    characteristics=(7, 14, 7, 9, 8, 11),
    age=38,
    service="Navy",
    branch="Flight",
    rank=4,
    rank_title="Commander",
    noble_title="Knight",
    terms=5,
    cash=31200,
    pension=4000,
    benefits=("High Passage", "Travellers'"),
    skills={"Pilot": Rating(2, 1, 2), "Navigation": Rating(None, 0, 1)},
    notes=("Owes a favour on Regina.",),
)
SPRAWLING = Character(
    name="Wolfeschlegelstein" * 11,
    rank_title="Most Exalted " * 20,
    characteristics=(15,) * 6,
    alive=False,
    cash=10**14,
    benefits=tuple(f"Crate{n}" for n in range(700)),
    skills={f"Lore{n}": Rating(n, n // 2, n) for n in range(30)} | {"W" * 120: Rating(99, 9, 999)},
    notes=(" ".join(f"note{n}" for n in range(1500)),),
)

both_papers = pytest.mark.parametrize("paper", PAPERS)


def with_rarities(rarities):
    return Ruleset(RULESET.skills.with_rarities(rarities), RULESET.numbers)


def sheet(character, paper="a4", **particulars):
    return character_sheets([(character, Particulars(**particulars))], RULESET, paper)


def handout_of(text, paper="a4"):
    career = CareerSummary(text, text, (CareerSummary(text, text), CareerSummary(text, "")))
    return world_handout(Handout(text, None, text, (career,)), paper)


KINDS = {
    "sheet": lambda paper: sheet(HOTJETS, paper),
    "blank sheet": lambda paper: sheet(Character(), paper),
    "long sheet": lambda paper: sheet(SPRAWLING, paper, referee_notes="A spy.\n" * 90),
    "roster": lambda paper: roster([HOTJETS, Character(), SPRAWLING] * 2, "Crew " * 60, paper),
    "handout": lambda paper: world_handout(handout(load_world(world_text("urban"))), paper),
    "long handout": lambda paper: handout_of("Cold forest. " * 150 + "W" * 200, paper),
    "card": lambda paper: referee_card(RULESET, paper),
}


def rolled(seed):
    generator = Random(seed)
    player = AutomaticPlayer(generator, Plan())
    recruit = Procedure(standard_careers(), HouseRules(), RandomDice(generator), player).run()
    return recruit.character(f"Recruit{seed}")


def pages_of(printed):
    return PdfReader(BytesIO(printed.content)).pages


def words_on(page):
    return " ".join(page.extract_text().split())


def words(printed):
    return " ".join(map(words_on, pages_of(printed)))


class Ink(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float
    text: str


def ink_on(page):
    """The rectangle of each line of text, from its descenders to its capitals."""
    found = []

    def visit(text, _, matrix, font, size):
        if text := text.strip():
            x, y = matrix[4:]
            width = stringWidth(text, font["/BaseFont"].split("+")[1], size)
            found.append(Ink(x, x + width, y - 0.24 * size, y + 0.76 * size, text))

    page.extract_text(visitor_text=visit)
    return found


def assert_legible(printed):
    """All text is inside what a printer can reach, and none is on top of other text."""
    for page in pages_of(printed):
        lines = ink_on(page)
        assert lines
        for line in lines:
            assert 25 <= line.left <= line.right <= page.mediabox.width - 25, line
            assert 25 <= line.bottom <= line.top <= page.mediabox.height - 25, line
        for a, b in combinations(lines, 2):
            apart = a.right <= b.left or b.right <= a.left or a.top <= b.bottom or b.top <= a.bottom
            assert apart, (a, b)


def boxes_beside(page, text):
    """How many boxes each run of them has on the line of `text`, and how many are filled."""
    [line] = [line for line in ink_on(page) if line.text == text]
    squares = [
        (float(operands[0]), float(operands[2]))
        for operands, operator in page.get_contents().operations
        if operator == b"re" and abs(operands[1] - line.bottom) < 4
    ]
    outline = max(side for _, side in squares)
    runs, last = [], 0
    for x, side in sorted(squares):
        if x - last > 2 * outline:
            runs.append([0, 0])
        runs[-1][side < outline] += 1
        last = x
    return runs


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_every_page_is_the_right_size_legible_and_self_contained(kind, paper, size):
    printed = KINDS[kind](paper)
    assert printed.undrawable == ""
    assert_legible(printed)
    for page in pages_of(printed):
        assert (round(page.mediabox.width), round(page.mediabox.height)) == size
        assert "owned by Mongoose Publishing" in words_on(page)
        fonts = page["/Resources"]["/Font"].values()
        assert {"/FontFile2" in font.get_object()["/FontDescriptor"] for font in fonts} == {True}


def test_a_sheet_fills_in_what_is_known():
    text = words(
        sheet(HOTJETS, date="001-1105", birthdate="200-1066", special_assignments=("Attache",))
    )
    for entry in (
        "Dan Hotjets",
        "UPP 7E798B",
        "Dexterity 14",
        "Noble title Knight",
        "Military rank Commander",
        "Age 38",
        "Birthdate 200-1066",
        "Date prepared 001-1105",
        "Service Navy Branch Flight Terms served 5 Final rank 4 Retired? Yes",
        "Retirement pay Cr4,000 a year",
        "Special assignments Attache",
        "Cash Cr31,200",
        "Personal possessions High Passage",
        "Travellers' member? Yes",
        "Owes a favour on Regina.",
    ):
        assert entry in text
    assert "Deceased" not in text


def test_an_empty_character_gives_a_blank_form():
    [page] = pages_of(sheet(Character()))
    text = words_on(page)
    assert "Name PERSONAL DATA UPP Strength Dexterity" in text
    assert "Service Branch Terms served Final rank Retired? Retirement pay Special" in text
    assert "Cash Personal possessions Vehicles Travellers' member? PSIONICS" in text
    assert "None" not in text


def test_the_dead_are_marked():
    dead = replace(HOTJETS, alive=False)
    assert "Deceased" in words(sheet(dead))
    assert "Deceased" in words(roster([dead], "Crew", "a4"))


def test_referees_notes_appear_only_when_given_and_under_a_warning():
    assert "REFEREE" not in words(sheet(HOTJETS))
    assert "NOT FOR PLAYERS A spy." in words(sheet(HOTJETS, referee_notes="A spy."))


def test_hotjets_needs_9_and_each_training_box_takes_one_off():
    [page] = pages_of(sheet(HOTJETS))
    assert "Pilot-2.1.2 2 8 7 6 5 4 3 2 9+" in words_on(page)
    assert boxes_beside(page, "Pilot-2.1.2") == [[3, 1], [9, 2]]


def test_someone_untrained_aims_at_level_1():
    [page] = pages_of(sheet(HOTJETS))
    assert "Navigation-U.0.1 U 7 6 5 4 3 2 8+" in words_on(page)
    assert boxes_beside(page, "Navigation-U.0.1") == [[1, 0], [7, 1]]


def test_training_points_beyond_a_certain_throw_are_still_shown():
    text = words(sheet(Character(skills={"Pilot": Rating(1, 0, 10)})))
    assert "Pilot-1.0.10 1 and 2 more certain" in text


@both_papers
def test_each_rolled_character_has_one_page(paper):
    party = [(rolled(seed), Particulars()) for seed in range(25)]
    pages = pages_of(character_sheets(party, RULESET, paper))
    assert [re.findall(r"Recruit(\d+)", words_on(page)) for page in pages] == [
        [str(seed)] for seed in range(25)
    ]


@both_papers
def test_fifteen_skills_fit_one_page(paper):
    veteran = replace(HOTJETS, skills={f"Lore{n}": Rating(1) for n in range(15)})
    assert len(pages_of(sheet(veteran, paper))) == 1


def test_a_long_table_of_skills_continues_under_its_head():
    scholar = replace(HOTJETS, skills={f"Lore{n}": Rating(1) for n in range(45)})
    second = words_on(pages_of(sheet(scholar))[1])
    assert "Dan Hotjets, continued" in second
    assert "Training points Next roll Lore" in second


@both_papers
@pytest.mark.parametrize("kind", ["sheet", "roster"])
def test_nothing_is_lost_from_a_sprawling_character(kind, paper):
    printed = sheet(SPRAWLING, paper) if kind == "sheet" else roster([SPRAWLING], "Crew", paper)
    text = words(printed)
    assert SPRAWLING.name in text.replace(" ", "")
    for word, count in (("Lore", 30), ("Crate", 700), ("note", 1500)):
        assert sorted(map(int, re.findall(rf"{word}(\d+)", text))) == list(range(count))


@both_papers
def test_a_roster_has_eight_or_more_to_a_page(paper):
    pages = pages_of(roster([rolled(seed) for seed in range(60)], "Garrison", paper))
    listed = [re.findall(r"Recruit(\d+)", words_on(page)) for page in pages]
    assert min(map(len, listed[:-1])) >= 8
    assert [int(seed) for page in listed for seed in page] == list(range(60))


def test_a_roster_entry_has_what_a_referee_needs():
    teller = Character(name="Teller", characteristics=(None, None, None, 8, None, None))
    text = words(roster([HOTJETS, teller], "Patrons", "a4"))
    for entry in ("Patrons", "7E798B", "Dex 14", "Pilot-2.1.2", "Cr31,200", "Teller Int 8"):
        assert entry in text


def test_a_roster_keeps_a_skill_on_one_line():
    crew = [Character(skills={f"Deep Old Lore{n}": Rating(1) for n in range(12)})]
    [page] = pages_of(roster(crew, "Crew", "a4"))
    assert len(re.findall(r"Deep Old Lore\d+-1", page.extract_text())) == 12


def test_a_handout_gives_the_world_and_its_careers():
    branches = (CareerSummary("Fire Watch", "Towers."), CareerSummary("Stores", ""))
    rangers = CareerSummary("Harrow Rangers", "Half soldiers.", branches)
    harrow = Handout("Harrow", "C867741-8", "Cold\nforest.\n\nFew roads.", (rangers,))
    [page] = pages_of(world_handout(harrow, "a4"))
    assert "Cold forest.\nFew roads." in page.extract_text()
    for entry in ("C867741-8", "Harrow Rangers Half soldiers.", "Fire Watch: Towers.", "Stores"):
        assert entry in words_on(page)


def test_the_card_states_both_authors_rules():
    text = words(referee_card(RULESET, "a4"))
    for entry in (
        "PAUL ELLIOTT",
        "MARK SWANSON",
        "+1 if the characteristic reaches the difficulty, or +2 if",
        "The target is 2 × the difficulty",
        "+2 per level of the primary and +1 per level of the secondary",
        "-2 in a common skill, -4 in a specialised one",
        "Pilot-2.1.2 needs 9+, and becomes 2.2 or 2.1.3",
        "182 days of home study",
        # Three points at 3.7322 rolls each, and two rolls to the year.
        "Level 3 3 6 11+ 10+ 9+ 8+ 7+ 6+ 11.2 5.6",
    ):
        assert entry in text


def test_the_cards_odds_agree_with_counting_the_dice():
    text = words(referee_card(RULESET, "letter"))
    totals = [a + b for a, b in product(range(1, 7), repeat=2)]
    for difficulty in range(2, 16):
        made = [sum(total + dm >= difficulty for total in totals) for dm in range(-4, 7)]
        chances = " ".join(str(round(100 * ways / 36)) if ways else "–" for ways in made)
        twice = f"{2 * difficulty}+" if difficulty <= 7 else "–"
        figures = re.escape(f"{chances} {difficulty}+ {twice}")
        assert re.search(rf" {difficulty} [a-z ]*{figures}", text)


def test_the_card_lists_a_campaigns_own_skills():
    text = words(referee_card(with_rarities({"Cooking": "common"}), "a4"))
    assert re.search("Common ATV.*Cooking", text)


@both_papers
@pytest.mark.parametrize("name", ["Lore", "W" * 400])
def test_the_card_is_one_page_however_many_skills_are_added(paper, name):
    added = {f"{name}{n}": ("common", "default")[n % 2] for n in range(200)}
    printed = referee_card(with_rarities(added), paper)
    assert len(pages_of(printed)) == 1
    assert "more that" in words(printed)


@pytest.mark.parametrize("name", ["Łucja Nguyễn", "Αλέξανδρος", "Юрий Щербаков", "<b>A &amp; B"])
def test_names_are_drawn_as_typed(name):
    person = Character(name=name)
    for printed in (sheet(person), roster([person], "Crew", "a4"), handout_of(name)):
        assert name in words(printed)
        assert printed.undrawable == ""


def test_accents_are_composed_and_invisible_characters_dropped():
    printed = sheet(Character(name="Zoe\u0308\u200b\x07\tAr\u00adden"))
    assert "Zo\u00eb Arden" in words(printed)
    assert printed.undrawable == ""


def test_characters_outside_the_font_are_marked_and_reported_once_each():
    printed = sheet(Character(name="Li 李李", notes=("🚀 李",)))
    assert printed.undrawable == "李🚀"
    assert "Li \ufffd\ufffd" in words(printed)


@settings(max_examples=25)
@given(st.text(max_size=200))
def test_any_text_stays_legible(text):
    person = Character(name=text, service=text, benefits=(text,), skills={text: Rating(1)})
    assert_legible(sheet(person, referee_notes=text))
    assert_legible(roster([person], text, "letter"))


def test_an_unknown_paper_or_an_empty_party_is_refused():
    with pytest.raises(MusterError, match="no paper called 'foolscap'"):
        referee_card(RULESET, "foolscap")
    with pytest.raises(MusterError, match="no characters"):
        character_sheets([], RULESET, "a4")


def test_threads_do_not_disturb_each_other():
    people = [Character(name=name) for name in ("Łucja", "Αλέξανδρος", "Юрий", "李")] * 8
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(sheet, people)) == list(map(sheet, people))


def test_a_long_career_table_repeats_its_head_and_loses_no_cell():
    rows = [[str(n), f"<b>left{n}", f"right{n}"] for n in range(120)]
    grid = PlainGrid("Skill tables", "Service skills", ["", "Port", "Starboard"], rows)
    pdf = PdfReader(BytesIO(career_tables("Navy", [grid], "a4").content))
    texts = [page.extract_text().split() for page in pdf.pages]
    assert len(texts) > 1 and all("Starboard" in text for text in texts)
    assert {cell for row in rows for cell in row} <= {word for text in texts for word in text}
