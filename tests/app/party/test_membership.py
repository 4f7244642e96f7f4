"""Adding, finding, paying and correcting characters, and the campaign's own rules and skills."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def test_add_takes_npcs_and_standard_sheets(referee):
    [added] = referee.json("add - --npc --as-points", "Cy Orr 777777 Pilot-6, Admin-2")
    assert (added["npc"], added["skills"]) == (True, {"Pilot": "3", "Admin": "1.1"})


def test_add_is_all_or_nothing(referee):
    referee.refuses("add -", "already in the campaign", "Cy Orr 777777\n\ndan hotjets 888888")
    referee.refuses("add -", "listed twice", "Cy Orr 777777\n\nCy Orr 888888")
    referee.refuses("add -", "cannot exist", "Cy Orr 777777\n\nAl Bo 888888 Pilot-1.2")
    referee.refuses("add nowhere.txt", "Cannot read")


def test_the_nameless_are_numbered(referee):
    added = referee.json("add -", "777777 Rifle-1\n\n888888 Rifle-2\n\n999999 Rifle-3")
    assert [each["name"] for each in added] == ["Unnamed", "Unnamed 2", "Unnamed 3"]


def test_roll_add_keeps_a_character_rolled_by_the_campaigns_rules(referee):
    referee("rules --tables book1 --skills levels")
    [rolled] = referee.json("roll --add --service army --terms 4 --seed 1")
    kept = referee.sheet(rolled["name"])
    assert (kept["upp"], kept["skills"], kept["branch"]) == (rolled["upp"], rolled["skills"], None)
    assert all(rating.isdigit() for rating in kept["skills"].values())
    assert "Term 4" in referee(["show", rolled["name"], "--history"])


def test_any_clear_part_of_a_name_finds_a_character(referee):
    referee("add -", "Captain Tell Danvers 777777\n\nKim 777777\n\nGuard 12 777777")
    for typed, name in {
        "HOTJ": "Dan Hotjets",
        "kim": "Kim",
        "zoe": "Zoë Lazlo",
        "major": "Teller",
        "Captain Danvers": "Tell Danvers",
    }.items():
        assert referee.sheet(typed)["name"] == name
    referee.refuses("pay 5 --who da", "ambiguous: it could be Dan Hotjets or Tell Danvers")
    referee.refuses("task 7 --who tel", "ambiguous")
    referee.refuses("pay 5 --who Tellar", "Did you mean Teller")
    referee.refuses("pay 5 --who 'Guard 2'", "Nobody")
    referee.refuses("pay 5 --who ''", "Nobody")


def test_renaming_frees_the_old_name_and_takes_the_new(referee):
    referee.refuses("rename Dan teller", "already called")
    referee("rename Dan Rod")
    referee("rename Teller 'Dan Hotjets'")
    referee("rename Rod ROD")
    assert referee.sheet("Dan Hotjets")["upp"] == "666899"
    assert referee.sheet("rod")["name"] == "ROD"


def test_the_retired_keep_their_sheets_and_can_come_back(referee):
    referee("study medical --who Dan")
    assert referee("retire Dan") == "001-1105  Dan Hotjets retires from play.\n"
    referee.refuses("task 7 --who Dan", "has retired")
    referee("advance 100")
    referee("retire Dan --back")
    referee("advance 5")
    assert referee.days("Dan") == {"Home study of Medical": 5}


def test_pay_in_and_out(referee):
    referee("pay Cr2,500 --who Lazlo")
    referee.refuses("pay -3501 --who Lazlo", "Too little cash")
    referee.refuses("pay 0 --who Lazlo", "cannot be 0")
    assert referee("pay -3500 --who Lazlo --note fine") == (
        "001-1105  Zoë Lazlo pays Cr3,500 (fine), and has Cr0.\n"
    )
    referee("edit Lazlo cash=")
    referee.refuses("pay -1 --who Lazlo", "none on the sheet")
    assert "counted from Cr0" in referee.run("pay 5 --who Lazlo").stderr


@pytest.mark.parametrize(
    ("rules", "skills", "after"),
    [
        ("points", "Aircraft-2.1.1", "2.1.1"),
        ("points", "Aircraft-2, Helicopter-1", "2.1"),
        ("levels", "Aircraft-2, Helicopter-1", "3"),
        ("points", "Aircraft-U.0.1, Helicopter-U.0.2", "U.0.2"),
        ("levels", "Aircraft-U.0.1, Helicopter-U.0.2", "U.0.2"),
    ],
)
def test_choosing_the_member_of_a_cascade(referee, rules, skills, after):
    referee(f"rules --skills {rules}")
    referee("add -", f"Cy Orr 777777 {skills}")
    referee.refuses("choose aircraft rifle --who Orr", "not part of Aircraft")
    referee("choose aircraft helicopter --who Orr")
    assert referee.skills("Orr") == {"Helicopter": after}
    referee.refuses("choose aircraft helicopter --who Orr", "has no Aircraft that is waiting")


def test_a_campaign_has_its_own_skills_and_rarities(referee):
    def dm(skill):
        return referee.json(f"odds 7 --who Lazlo --skill {skill}")[0]["dm"]

    referee.refuses("task 7 --who Lazlo --skill dancing", "no skill called")
    referee("skills Dancing --rarity common")
    referee("skills vacc suit --rarity default")
    referee("skills blade combat --rarity specialised")
    assert [dm("dancing"), dm("vacc"), dm("foil"), dm("rifle")] == [-2, 0, -4, 0]


def test_a_skill_of_the_referees_own_is_one_skill_however_it_is_spelt(referee, tmp_path):
    referee("add -", "Cy Orr 777777 Xeno Biology-1\n\nAl Bo 777777 xenobiology-2")
    world = 'format = 1\nname = "Harrow"\ndescription = "Cold."\n[skills]\nXenoBiology = "common"\n'
    (tmp_path / "harrow.toml").write_text(world)
    referee("link --invite Sam --world harrow.toml")
    assert [each["dm"] for each in referee.json("odds 7 --skill xenobiology")][:3] == [2, 1, -2]


def test_an_edit_is_logged_with_what_it_replaced(referee):
    assert referee("edit Dan strength=9 Pilot=3 nav= service=scout") == (
        "001-1105  The referee edits Dan Hotjets: Navigation from 1 to none, "
        "Pilot from 2.1.2 to 3, Str from 7 to 9, service from none to Scouts.\n"
    )
    sheet = referee.sheet("Dan")
    assert (sheet["upp"], sheet["skills"]) == ("997A86", {"Pilot": "3"})
    assert "title is still Major" in referee.run("edit Teller rank=5").stderr


def test_a_bad_edit_changes_nothing(referee):
    for change, message in {
        "dex=16": "from 0 to 15",
        "upp=77777": "not a UPP",
        "Pilot=1.2": "cannot exist",
        "pilto=1": "Did you mean Pilot",
        "pensoin=5": "Did you mean pension",
        "birthday=366": "from 1 to 365",
        "alive=maybe": "yes or no",
        "name=": "at least one letter",
        "notes=\x1b[2J": "control character",
        "dex": "FIELD=VALUE",
        "age=32": "given twice",
    }.items():
        referee.refuses(["edit", "Dan", "age=31", change], message)


AWKWARD = [
    *("Captain", "Sir Dan", "777777", "Age 30", "Pilot-2", "Cr500", "none", "-", "†"),
    *("Progress:", "Name: X", "a; b", "a, b", "Blade x2", '"', "(", "# x", "=1", "Unnamed", "{"),
]
texts = st.lists(
    st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=["Cs"]), max_size=6),
    max_size=3,
).map(" ".join)
TEXT_FIELDS = "name service branch rank-title noble-title world career benefits notes referee-notes"
edits = st.one_of(
    st.tuples(st.sampled_from(TEXT_FIELDS.split()), texts),
    st.tuples(
        st.sampled_from(["str", "soc", "age", "terms", "rank", "cash", "pension", "birthday"]),
        st.sampled_from(["", 0, 1, 5, 11, 15, 99, 999, -500, 10**15]),
    ),
    st.tuples(st.just("service"), st.sampled_from(["navy", "scout", "Other"])),
    st.tuples(st.sampled_from(["alive", "npc", "retired"]), st.sampled_from(["yes", "no"])),
    st.tuples(
        st.sampled_from(["Pilot", "Navigation", "Rifle", "Vehicle", "Ship's Boat"]),
        st.sampled_from(["", "U", "U.0.2", "0", "3.2.11", "99"]),
    ),
    st.tuples(st.just("skills"), texts.map(lambda text: f'"{text}"-1')),
)


def test_after_any_edit_the_shown_sheet_reads_back_the_same(referee, muster):
    referee("study medical --who Dan")
    referee("task 7 --who Dan --skill pilot --secret --dice 12")
    start = referee.path.read_bytes()

    @settings(max_examples=60)
    @given(st.sampled_from(["Dan", "Teller"]), st.lists(edits, min_size=1, max_size=5))
    def check(who, changes):
        referee.put_back(start)
        for field, value in sorted(changes, key=lambda change: change[0] == "name"):
            referee.run(["edit", who, f"{field}={value}"])
        read = muster.json("read -", referee("show").encode("utf-8-sig"))
        assert read == [{key: each[key] for key in read[0]} for each in referee.json("show")]

    check()
