"""Editing a world through the cells of its tables."""

import tomllib
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from muster.app.worlds.world_editor import WorldLayout
from muster.worlds.drafting import draft_world
from muster.worlds.loading import check_world, load_world, mistakes_in, spare_parts_in, world_text
from muster.worlds.syntax import comments_in, lines_of
from muster.worlds.uwp import parse_uwp

BARE = 'format = 2\nname = "Fell"\n'
DOTTED = """\
format = 1  # As I first wrote it.
name = "Dotty"
careers.Marine.survival = 8  # Deadly.
careers.navy = { name = "Fleet", tables.personal = ["Admin", "Admin", "Admin", "Pilot", "-", "+1 Soc"] }
careers.army.automatic.entry = "Pilot"

# The wardens.
[careers.wardens]
like = "army"
cash = [
  1,  # Mean.
  2, 3, 4, 5, 6, 7,
]

[careers.scouts]
survival = 6

[careers.wardens.branches.Infantry]
description = "On foot."
"""  # noqa: E501
WORLDS = [BARE, DOTTED, world_text("rugged"), draft_world("Lorn", parse_uwp("B564500-B"))]


def at(layout, *path):
    """The id of the cell whose path, with its place, ends like this."""
    [id] = (id for id, cell in layout.cells.items() if (*cell.path, cell.at)[-len(path) :] == path)
    return id


def changed(text, career, tables, path, typed):
    layout = WorldLayout(text, career, tables)
    return layout.with_cell(at(layout, *path), typed)


def differences(text):
    return {
        key: value for key, value in tomllib.loads(text).items() if key not in ("format", "name")
    }


def test_a_target_keeps_its_dms_and_is_all_that_is_written():
    text = changed(BARE, "army", "broad", ("survival", 0), "7")
    assert differences(text) == {"careers": {"army": {"survival": 7}}}
    survival = check_world(text).careers["Army"].survival
    assert (survival.target, survival.dms) == (7, check_world(BARE).careers["Army"].survival.dms)
    assert survival.dms


def test_a_branchs_table_changes_for_that_career_alone():
    text = changed(BARE, "army", "yearly", ("Artillery", "service", 1), "Survival")
    careers = load_world(text, "yearly").careers
    firsts = [
        careers[name].branches["Artillery"].table.rows[0].text for name in ("Army", "Marines")
    ]
    assert firsts == ["Survival", "FA Gunner"]


def test_changing_the_enlisted_schools_leaves_the_officers_theirs():
    text = changed(BARE, "army", "broad", ("special", 0), "OCS")
    infantry = check_world(text).careers["Army"].branches["Infantry"]
    firsts = [each.special[0].name for each in (infantry.enlisted, infantry.officers)]
    assert firsts == ["OCS", "Intelligence School"]


def test_a_branchs_throw_changes_one_branch_and_the_careers_changes_them_all():
    def raids(text):
        arms = load_world(text, "yearly").careers["Army"].branches
        return [arms[name].postings["Raid"].survival.target for name in ("Infantry", "Commando")]

    own = ("Commando", "assignments", "Raid", "survival", 0)
    assert raids(changed(BARE, "army", "yearly", own, "9")) == [6, 9]
    assert raids(changed(BARE, "army", "yearly", ("yearly", *own[1:]), "9")) == [9, 9]


@pytest.mark.parametrize("text", [BARE, WORLDS[3]])
@pytest.mark.parametrize("tables", ["broad", "yearly"])
def test_parts_are_added_and_removed(text, tables):
    text, career = WorldLayout(text, "", tables).with_career("Wardens", "army")
    for career in (career, "army"):  # noqa: B020
        text = WorldLayout(text, career, tables).with_part("branch", "Ski Troops")
        assert "Ski Troops" in check_world(text).career(career).branches
    before, text = text, WorldLayout(text, "army", tables).with_part("assignment", "Fire watch")
    if tables == "yearly":
        assert "without a row in a unit table" in spare_parts_in(text)[0].message
    layout = WorldLayout(text, "army", tables)
    rows = (row for topic in layout.topics for grid in topic.grids for row in grid.rows)
    [part] = (row.id for row in rows if row.part and row.label == "Fire watch")
    assert differences(layout.without_part(part)) == differences(before)


def typed_for(cell):
    if cell.holds_dms or cell.field.kind == "dms":
        return st.sampled_from(["", "+1 if Edu 8+", "+1 if Str 9+, +1 if Int 7+", "+1 if Luck"])
    by_kind = {
        "throw": ["", "4+", "8+", "9+", "soon"] + ["7+, +1 if Dex 8+"] * (cell.shape == "whole"),
        "flag": ["yes", "no"],
        "number": ["1", "2", "3", "many"],
        "story": ["", "It rained.", 'It "rained",\\ # and\nIt snowed.', "So long " * 20 + "ago."],
        "choice": ["Raid", "OCS", "Staff", "common"],
    }
    others = ["Recon", "Survival", 'Zoë\'s "own"', "5"] + [""] * (cell.shape != "whole")
    return st.sampled_from(by_kind.get(cell.field.kind, others))


@settings(max_examples=25)
@given(st.sampled_from(WORLDS), st.sampled_from(["book1", "broad", "yearly"]), st.data())
def test_any_edit_leaves_toml_that_shows_what_was_typed_and_keeps_the_comments(text, tables, data):
    careers = ["", *WorldLayout(text, "", tables).root["careers"].value]
    career, comments = (
        data.draw(st.sampled_from(["army", "navy", *careers])),
        Counter(comments_in(text)),
    )
    for _ in range(3):
        layout = WorldLayout(text, career, tables)
        cell = data.draw(st.sampled_from(list(layout.cells.values())))
        typed = data.draw(typed_for(cell))
        text = layout.with_cell(cell.id, typed)
        tomllib.loads(text)
        assert not comments - Counter(comments_in(text))
        after = WorldLayout(text, career, tables).cells
        shown = after[cell.id].text if cell.id in after else ""
        lacks_target = cell.shape == "throw" and cell.at and not cell.key_texts[0]
        assert shown == typed or lacks_target, cell.id
        assert all(
            n is None or n <= len(text.splitlines()) for n in lines_of(mistakes_in(text), text)
        )


@settings(max_examples=25)
@given(
    st.sampled_from(["army", "navy", "scouts", "other"]),
    st.sampled_from(["broad", "yearly"]),
    st.data(),
)
def test_a_changed_cell_is_marked_and_putting_it_back_leaves_nothing_written(career, tables, data):
    layout = WorldLayout(BARE, career, tables)
    cell = data.draw(st.sampled_from(list(layout.cells.values())))
    text = layout.with_cell(cell.id, data.draw(typed_for(cell)))
    after = WorldLayout(text, career, tables)
    if text != BARE:
        assert after.usual(after.cells[cell.id]) == cell.text
        assert differences(after.put_back(cell.id)) == {}


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("survival = 8 ", "survival = 88 ", 3),
        ('"Admin", "Pilot"', '"Admin", "Pliot"', 4),
        ("6, 7,", "6,", 10),
        ("survival = 6", "survival = 6+", 16),
        (
            '"On foot."',
            '"On foot."\n[[careers.other.assignments]]\nname = "A"\n'
            '[[careers.other.assignments]]\nname = "B"\nweight = 0',
            24,
        ),
    ],
)
def test_a_mistake_is_found_at_its_line(old, new, line):
    text = DOTTED.replace(old, new)
    assert lines_of(mistakes_in(text), text) == [line]
