"""A world's own settings, and the parts of a career that both ways of serving share."""

from collections.abc import Iterable
from typing import Any

from muster.chargen.model import RANK_ROLLS
from muster.rules.spelling import squash
from muster.views.career.grids.grid import (
    Adder,
    Grid,
    GridRow,
    Pins,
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
from muster.worlds.careers.career import DEFAULT_CASH_DM
from muster.worlds.careers.keys import Key

TABLE_ROWS = ["DMs", *numbers()]
_TERMS = ("starting_age", "open_to", "second_choice", "term_limit", "retirement", "hard_to_leave")


def topics(world: Key) -> list[Topic]:
    about = ("description", "uwp", "tech_level", "navy", "source")
    draft = side_by_side("The draft", numbers(), {"Career": cells(world["draft"], "rows", 6)})
    skills = [
        Grid(name, (), [GridRow("Rarity", [cell(key)])], part=key.steps)
        for name, key in world["skills"].parts().items()
    ]
    return [
        Topic("The world", [card("", world, about, about[:2]), draft]),
        Topic(
            "New skills",
            skills,
            "Add a skill here to use it in any table. Add a standard skill to change its rarity.",
            Adder("skill", world["skills"].steps, "common"),
        ),
    ]


def about(career: Key) -> Grid:
    return card(
        "",
        career,
        ("name", "description", "default_skills", *_TERMS),
        ("name", "description"),
    )


def throws(keys: Iterable[Key]) -> Grid:
    rows = [GridRow(label(str(key.step)), cells(key, "throw", 2)) for key in keys]
    return Grid("Throws", ("Target", "DMs"), rows, "A DM is written like +2 if End 9+.")


def open_branches(career: Key) -> dict[str, Key]:
    return {n: key for n, key in career["branches"].parts().items() if not key["closed"].value}


def branches(career: Key, more: Iterable[Grid] = ()) -> Topic:
    cards = [
        card(name, key, ("description", "closed"), ("description", "closed"), part=True)
        for name, key in career["branches"].parts().items()
    ]
    return Topic("Branches", [*cards, *more], adder=Adder("branch", career["branches"].steps, {}))


def decorations(holder: Key) -> Topic:
    section = holder["decorations"]
    cards = [card(name, key, None, ("margin",), True) for name, key in section.parts().items()]
    given = (key["margin"].value for key in section.parts().values())
    margins = [margin for margin in given if type(margin) is int]
    adder = Adder("decoration", section.steps, {"margin": max(margins, default=-1) + 1})
    return Topic(
        "Decorations",
        cards,
        "The margin is how much a roll must beat the throw by. Only the highest earned is given.",
        adder,
    )


def mustering_out(career: Key) -> Topic:
    columns = {
        "Benefit": rows_with_room(career["benefits"]),
        "Cash": rows_with_room(career["cash"]),
    }
    pension = career["pension"]
    figures = card("", pension, ("first", "further"), ("first", "further")).rows
    rows = [
        GridRow("Cash DMs", [cell(career["cash_dms"], DEFAULT_CASH_DM)]),
        GridRow("Extra rolls, by rank", [cell(career["rank_rolls"], list(RANK_ROLLS))]),
        GridRow("Has a pension", [cell(pension)]),
        *(figures if pension.value else ()),
    ]
    note = "A benefit is a possession, a change like +1 Edu, or a skill with its level."
    return Topic("Mustering out", [side_by_side("", numbers(), columns, note), Grid("", (), rows)])


def named(world: Key, typed: Any) -> dict[str, Key]:
    """Return the tables under `[tables]` that a career's key names, if it does not give rows."""
    if not isinstance(typed, str) or "," in typed:
        return {}
    known = {squash(name): key for name, key in world["tables"].parts().items()}
    names = [typed] if squash(typed) in known else typed.split(" or ")
    return {str(key.step): key for name in names if (key := known.get(squash(name)))}


def table(key: Key, otherwise: Any = None, pins: Pins = ()) -> list[WorldCell]:
    """Return a table's cells: its DMs, its rows, and room for another row."""
    count = len(cells(key, "table", 6, otherwise)) + 1
    return cells(key, "table", count, otherwise, pins=pins)


def pins(holder: Key, slot: str, others: Iterable[Key] = ()) -> Pins:
    """Return the officers' and branches' inherited tables that rewriting this one would remove."""
    slots = (slot, f"officer_{slot}")
    wiped = [holder[slots[1]], *(other[name] for other in others for name in slots)]
    return tuple((key.steps, key.value) for key in wiped if key.value is not None)


def branch_tables(world: Key, career: Key, title: str) -> Grid:
    """Lay out each branch's table. Editing one copies it, if another career shares it."""
    shared = career["tables"]["service"]
    columns = {}
    for name, holder in (open_branches(career) or {"Everyone": career["tables"]}).items():
        key = holder["service"]
        value = shared.value if key.value is None else key.value
        source = next(iter(named(world, value).values()), None)
        if source and source.written:
            columns[name] = table(source)
        else:
            rows = source.value if source else value
            columns[name] = table(key.with_value(None), rows, pins(holder, "service"))
    return side_by_side(title, TABLE_ROWS, columns)
