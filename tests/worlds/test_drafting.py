"""Drafting a world from its UWP."""

import re
import tomllib

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from muster.chargen.options import HouseRules
from muster.worlds.drafting import draft_world, drafting_rules
from muster.worlds.loading import check_world, load_world
from muster.worlds.uwp import parse_uwp

HEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
# Each field's place in a UWP, and its legal digits.
FIELDS = {
    "starport": (0, "ABCDEFGHXY"),
    "size": (1, HEX[:21]),
    "atmosphere": (2, HEX[:16]),
    "hydrographics": (3, HEX[:11]),
    "population": (4, HEX[:16]),
    "government": (5, HEX[:32].replace("V", "")),
    "law_level": (6, HEX[:21]),
    "tech_level": (8, HEX[:31]),
}
DIGIT = st.sampled_from(HEX[:16] * 4 + HEX + "??IO")
UWPS = st.builds("{}{}{}{}{}{}{}-{}".format, st.sampled_from("ABCDEX?FZ"), *[DIGIT] * 7)


def drafted(uwp, name="Harrow"):
    return draft_world(name, parse_uwp(uwp))


def document(uwp):
    return tomllib.loads(drafted(uwp))


@settings(max_examples=25)
@given(uwp=UWPS)
@example(uwp="???????-?")
@example(uwp="XXXXXXX-X")
@example(uwp="X000000-0")
def test_any_uwp_gives_a_world_that_rolls_characters(roll_everything, uwp):
    assert {each.world for each in roll_everything(drafted(uwp))} == {"Harrow"}


@pytest.mark.parametrize("field", FIELDS)
def test_every_legal_digit_has_one_rule_and_a_sound_draft(field):
    _, digits = FIELDS[field]
    rules = drafting_rules().rules[field]
    assert sorted("".join(rule.digits for rule in rules if not rule.when)) == sorted(digits)
    for rule in rules:
        for usual in ("A867741-C", "X867741-1"):
            uwp = list(usual)
            for other, allowed in (rule.when | {field: rule.digits}).items():
                uwp[FIELDS[other][0]] = allowed[0]
            book = check_world(drafted("".join(uwp)))
            duties = [duty.name for duty in book.careers["Army"].assignments]
            assert not rule.army or rule.army.duty["name"] in duties


def duties_of(uwp):
    return {duty["name"] for duty in document(uwp)["careers"]["army"]["assignments"]}


@pytest.mark.parametrize(
    ("uwp", "expected"),
    [
        ("C867741-8", {"Harvest guard", "Ceremonial"}),  # Agricultural and rich.
        ("C867731-8", {"Harvest guard"}),
        ("A877989-C", {"Works protection"}),  # Industrial.
        ("B431600-9", {"Ration escort", "Salvage"}),  # Non-agricultural and poor.
        ("B869400-9", set()),
    ],
)
def test_book_3s_trade_classifications_bring_their_own_work(uwp, expected):
    trades = {"Harvest guard", "Ceremonial", "Works protection", "Ration escort", "Salvage"}
    assert duties_of(uwp) & trades == expected


@pytest.mark.parametrize("uwp", ["A000986-F", "C000595-7", "E000200-9", "B000870-A"])
def test_a_belt_has_no_deserts_and_no_ground(serve, uwp):
    text = drafted(uwp)
    assert re.match(r"Harrow is a (belt|scattering) of", document(uwp)["description"])
    assert not re.search(r"(?i)desert|\bwells|country|wilderness|\bseas?\b|ATV|\"Hunting", text)
    assert "Boarding party" in duties_of(uwp)


def test_a_desert_needs_air():
    assert "Desert convoy" in duties_of("C860741-8") - duties_of("C800741-8")


def test_crowded_worlds_do_not_read_alike():
    uwps = ["A646930-D", "A000986-F", "AA99AC7-F", "C776977-7", "C77A9A9-7", "A434934-F"]
    openings = {load_world(drafted(uwp)).description.split(".")[0] for uwp in uwps}
    assert len(openings) == len(uwps)
    # Even twins differ, and each is always told the same way.
    twins = [load_world(drafted(uwps[0], n)).description.replace(n, "") for n in ("Ur", "Uz", "Ur")]
    assert twins[0] == twins[2] != twins[1]


def test_aliens_governments_are_known_and_a_row_of_x_is_not():
    assert "Clan war" in duties_of("B8679N1-C")
    assert "Kindred guard" in duties_of("C8675X4-8") - duties_of("C867XXX-X")
    assert "Unknown, and so left out of this draft: government." in drafted("B8679V1-C")


@settings(max_examples=25)
@given(uwp=UWPS)
@example(uwp="A250768-C")
def test_a_draft_has_the_same_assignments_year_by_year(uwp):
    text = drafted(uwp)
    by_term, by_year = check_world(text).careers["Army"], load_world(text, "yearly").careers["Army"]
    (arm,) = by_year.branches.values()
    told = {posting.name.lower(): posting.stories for posting in arm.postings.values()}
    assert told == {duty.name.lower(): duty.stories for duty in by_term.assignments}
    heaviest = max(by_term.assignments, key=lambda duty: duty.weight)
    assert arm.unit.at(7).lower() == heaviest.name.lower()


@given(name=st.text(st.characters() | st.sampled_from("\"\\' #\n{}"), max_size=150))
@example(name='"""')
@example(name="\udcff {world} \\")
@example(name="Scouts")
@example(name="?")
def test_any_name_is_safe(name):
    assert load_world(drafted("A867741-C", name)).world


@pytest.mark.parametrize("name", ['Mal "Lucky" O’Hara\\2', "Žďár 七", "x\\" * 60, 'a" ' * 50 + "b"])
def test_a_name_comes_through_unchanged(name):
    book = load_world(drafted("A867741-C", name))
    assert book.world == name
    assert book.description.startswith(name)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("C867541-9", "C867941-9"),
        ("C867741-9", "C867771-9"),
        ("C867741-9", "C86774A-9"),
        ("C867741-9", "C807741-9"),
        ("C867741-9", "C86A741-9"),
        ("B867741-9", "E867741-9"),
        ("C867741-2", "C867741-F"),
    ],
)
def test_each_digit_shapes_description_assignments_danger_and_skills(one, other):
    def marks(uwp):
        world = document(uwp)
        duties = world["careers"]["army"]["assignments"]
        danger = sum(duty["weight"] * duty.get("survival_dm", 0) for duty in duties)
        return (
            world["description"],
            {duty["name"] for duty in duties},
            danger / sum(duty["weight"] for duty in duties),
            {skill for duty in duties for skill in duty["skills"]},
        )

    assert all(a != b for a, b in zip(marks(one), marks(other), strict=True))


def test_different_profiles_give_different_soldiers(serve):
    city, rock = (serve(drafted(uwp), "Army", 500, terms=3) for uwp in ("A867989-D", "E100470-8"))

    def holding(recruits, skill):
        return sum(bool(recruit.gained.get(skill)) for recruit in recruits if recruit.alive)

    assert sum(not each.alive for each in rock) > 3 * sum(not each.alive for each in city)
    assert holding(rock, "Survival") > 5 * holding(city, "Survival")
    assert holding(city, "Streetwise") > 5 * holding(rock, "Streetwise")


@pytest.mark.parametrize("tables", ["broad", "yearly"])
def test_a_world_of_hand_tools_teaches_no_electronics(serve, tables):
    recruits = serve(drafted("X807981-1"), "Army", 300, rules=HouseRules(tables))
    learnt = {skill for each in recruits for skill in each.gained}
    assert "Equestrian" in learnt
    assert not learnt & {"Computer", "Electronics", "Vacc Suit", "Grav Vehicle", "Heavy Weapons"}


@pytest.mark.parametrize(
    ("uwp", "navy"),
    [
        ("A867741-F", True),
        ("C867741-8", True),
        ("C867741-7", False),
        ("D867741-F", False),
        ("?867741-F", False),
        ("A867741-?", False),
    ],
)
def test_a_navy_needs_a_starport_and_the_technology(uwp, navy):
    assert list(document(uwp)["careers"]) == ["army", "navy"][: 1 + navy]


def test_unknown_and_illegal_digits_stay_unknown():
    text = drafted("X8?Z7??-?")
    assert "left out of this draft: government, law level, atmosphere, hydrographics, tech" in text
    world = tomllib.loads(text)
    assert world["uwp"] == "X8?Z7??-?"
    duties = [duty["name"] for duty in world["careers"]["army"]["assignments"]]
    assert duties == ["Garrison", "Wilderness patrol", "Raider alert"]


def test_the_public_words_of_the_rules_give_nothing_away():
    rules = [rule for each in drafting_rules().rules.values() for rule in each]
    duties = [share.duty for rule in rules for share in (rule.army, rule.navy) if share]
    public = str(
        [[each.opening, each.description] for each in rules] + [d["story"] for d in duties]
    )
    assert not re.search(r"\d", public)
    for duty in duties:
        assert duty["name"].lower() not in public.lower()


def test_the_command_writes_a_file_and_never_overwrites_by_itself(muster):
    command = "world new Žďár --uwp c867741-8 -o w.toml"
    assert muster(command) == ""
    assert "--force" in muster.error(command.replace("Žďár", "Other"))
    assert "Žďár is ready" in muster("world check w.toml")
    muster(command.replace("Žďár", "Fen") + " --force")
    assert "Fen is ready" in muster("world check w.toml")


def test_the_command_takes_a_bare_uwp(muster):
    assert muster("world new C867741-8") == muster("world new --uwp C867741-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Say which world"),
        ("Harrow", "Say which world"),
        ("--sector s.tab", "Say which world"),
        ("C86741-8", "is not a UWP"),
        ("Harrow --uwp C867741-8 --sector s.tab", "not both"),
    ],
)
def test_the_command_says_what_it_lacks(muster, arguments, message):
    assert message in muster.error(f"world new {arguments}")
