"""A career that is served year by year, laid out as Books 4 and 5 do."""

from collections.abc import Mapping
from typing import Any

from muster.rules.spelling import squash
from muster.views.career.grids import setting
from muster.views.career.grids.grid import (
    Adder,
    Grid,
    GridRow,
    Topic,
    WorldCell,
    card,
    cell,
    cells,
    label,
    numbers,
    rows_with_room,
    side_by_side,
)
from muster.worlds.careers.keys import Key

_THROWS = ("survival", "decoration", "promotion", "skills")
_EVERY_BRANCH = "Every branch"
_NO_THROW = "For no throw, write auto or none. A promotion in brackets is only for enlisted ranks."
_ARM = ("enlisted_name", "open_to", "navies", "reenlistment_dm", "command_duty", "command_duty_dms")


def topics(world: Key, career: Key) -> list[Topic]:
    yearly = career["yearly"]
    arms = {name: yearly["branches"][name] for name in setting.open_branches(career)}
    throws = setting.throws([career["enlistment"], yearly["reenlistment"]])
    first_year = card("The first year", yearly["first_year"], None, ("story", "gives", "rolls"))
    branch_table = setting.branch_tables(world, career, f"{yearly['branch_table'].value} tables")
    how = [card(f"{name}, year by year", arm, _ARM, ("open_to",)) for name, arm in arms.items()]
    by_branch = [_resolution(yearly, name, arm) for name, arm in arms.items()]
    awards = setting.decorations(yearly)
    awards.grids.append(
        card("Other awards", yearly, ("wound_award", "combat_ribbon", "command_ribbon"))
    )
    return [
        Topic("The career", [setting.about(career), throws]),
        Topic("Assignment tables", _assignment_tables(yearly, arms)),
        _assignments(yearly, arms),
        Topic("Assignments, branch by branch", by_branch, repeats=True),
        Topic("Skill tables", [branch_table, *_skill_tables(world, yearly), first_year]),
        Topic("Grades", _grades(career, yearly)),
        _schools(yearly),
        setting.branches(career, [*how, *_branch_rolls(yearly)]),
        awards,
        Topic("Colleges and navies", [*_cards(yearly["schooling"]), *_cards(yearly["navies"])]),
        setting.mustering_out(career),
    ]


def _cards(section: Key, *always: str) -> list[Grid]:
    return [card(name, key, None, always, True) for name, key in section.parts().items()]


def _columns(
    title: str, keys: Mapping[str, Key], among: str, shared: Key | None = None
) -> list[Grid]:
    """Lay out tables with a row for each total. A missing row comes from the `shared` one."""
    keys = {name: key for name, key in keys.items() if isinstance(key.value, dict)}
    if not keys:
        return []
    field = next(iter(keys.values())).field
    assert field
    written = (
        row for key in keys.values() for row in key.value if row.removeprefix("-").isdecimal()
    )
    totals = list(map(str, sorted({*range(field.dice, 6 * field.dice + 1), *map(int, written)})))
    columns = {
        name: [
            cell(key[total], None if shared is None else shared[total].value, among)
            for total in totals
        ]
        for name, key in keys.items()
    }
    return [side_by_side(title, totals, columns)]


def _assignment_tables(yearly: Key, arms: Mapping[str, Key]) -> list[Grid]:
    def by_branch(name: str, title: str, among: str) -> list[Grid]:
        keys = {_EVERY_BRANCH: yearly[name], **{n: arm[name] for n, arm in arms.items()}}
        return _columns(title, keys, among, yearly[name])

    others = ("general_dms", "command_dm", "command_duty", "command_duty_dms", "enlisted_unit_dms")
    return [
        *by_branch("unit", "Unit assignment, on two dice", "postings"),
        *by_branch("general", "General assignment, on one die", "posts"),
        card("", yearly, (*others, "retention", "survival_trade")),
    ]


def _postings(yearly: Key, arm: Key) -> list[str]:
    """Return the assignments that a branch can draw, and any others written for it."""
    rows = {**yearly["unit"].parts(), **arm["unit"].parts()}.values()
    drawn = {squash(str(row.value)) for row in rows}
    known = {**yearly["assignments"].parts(), **arm["assignments"].parts()}
    return [n for n in known if squash(n) in drawn or arm["assignments"][n].written]


def _assignments(yearly: Key, arms: Mapping[str, Key]) -> Topic:
    section = yearly["assignments"]
    drawn = {name for arm in (arms or {"": yearly}).values() for name in _postings(yearly, arm)}
    keys = {n: key for n, key in section.parts().items() if n in drawn or key.written}
    more = ("combat", "teaches", "story", "description")
    rows = [
        GridRow(name, [cell(key[column]) for column in (*_THROWS, *more)], part=key.steps)
        for name, key in keys.items()
    ]
    dms = [GridRow(label(throw), [cell(yearly[f"{throw}_dms"])]) for throw in _THROWS]
    columns = list(map(label, (*_THROWS, *more)))
    table = Grid("", columns, rows, _NO_THROW, prose_from=len(_THROWS), rare=("Description",))
    return Topic(
        "Assignments",
        [table, Grid("DMs on the four throws", (), dms)],
        "A change here applies to every branch, even one that differs in the book. To use a new "
        "assignment, put it in a unit assignment table.",
        Adder("assignment", section.steps, dict.fromkeys(_THROWS, 7) | {"survival": 4}),
    )


def _resolution(yearly: Key, name: str, arm: Key) -> Grid:
    rows = []
    for posting in _postings(yearly, arm):
        own, shared = arm["assignments"][posting], yearly["assignments"][posting]
        rows.append(GridRow(posting, [cell(own[throw], shared[throw].value) for throw in _THROWS]))
    dms = [cell(arm[f"{throw}_dms"], yearly[f"{throw}_dms"].value) for throw in _THROWS]
    return Grid(name, list(map(label, _THROWS)), [*rows, GridRow("DMs", dms)])


def _skill_tables(world: Key, yearly: Key) -> list[Grid]:
    def column(name: str, key: Key) -> list[WorldCell]:
        named = setting.named(world, name) or setting.named(world, key["like"].value)
        source = next(iter(named.values()), None)
        shared: Any = source.value if source else None
        shared = shared if isinstance(shared, dict) else {"rows": shared}

        def own(part: str) -> Key:
            """Read a key, unless the world has rewritten its table under [tables]."""
            rewritten = source and source.written and not key[part].written
            return key[part].with_value(None) if rewritten else key[part]

        return [
            cell(own("dms"), shared.get("dms")),
            *rows_with_room(own("rows"), 6, shared.get("rows")),
        ]

    tables = yearly["tables"].parts()
    columns = {name: column(name, key) for name, key in tables.items()}
    access = ("open_to", "during", "except_during")
    rows = [GridRow(name, [cell(key[part]) for part in access]) for name, key in tables.items()]
    return [
        side_by_side("Other tables", setting.TABLE_ROWS, columns),
        Grid("Who may use them", list(map(label, access)), rows),
    ]


def _grades(career: Key, yearly: Key) -> list[Grid]:
    titles = rows_with_room(yearly["officer_grades"])
    officers = {"Title": titles, "Book 1 rank": cells(yearly["ranks"], "rows", len(titles))}
    return [
        side_by_side("The enlisted", numbers("E"), {"Title": rows_with_room(career["grades"])}),
        side_by_side("Officers", numbers("O"), officers),
    ]


def _schools(yearly: Key) -> Topic:
    keys = {"Enlisted": yearly["special"], "Officers": yearly["officer_special"]}
    grids = [
        *_columns("Special assignments", keys, "schools"),
        card("", yearly, ("special_dms", "officer_special_dms", "instructors_return")),
        *_cards(yearly["schools"], "story"),
    ]
    about = "To use a new school, put it in the special assignments table."
    return Topic(
        "Schools", grids, about, Adder("school", yearly["schools"].steps, {"gives": "Admin"})
    )


def _branch_rolls(yearly: Key) -> list[Grid]:
    keys = {"Enlisted": yearly["branch_roll"], "Officers": yearly["officer_branch_roll"]}
    how = card(
        "Choosing a branch",
        yearly,
        ("branch_dms", "chooses_branch", "officers_transfer", "branch_table"),
    )
    return [*_columns("Branch selection", keys, "branches"), how]
