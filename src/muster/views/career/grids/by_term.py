"""A career that is served term by term, laid out as Book 1 does."""

from muster.rules.characters import MAX_RANK
from muster.rules.spelling import squash
from muster.views.career.grids import setting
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
from muster.worlds.careers.keys import Key

_SLOTS = {
    "personal": "Personal development",
    "advanced": "Advanced education",
    "education": "Education 8+",
}


def topics(world: Key, career: Key) -> list[Topic]:
    commission = "position" if career["position"] else "commission"
    throws = ("enlistment", "survival", commission, "promotion", "reenlistment")
    rolls = ("first_term_skills", "skills_per_term")
    holders = {"": career["tables"], **setting.open_branches(career)}
    tables = [
        setting.branch_tables(world, career, "Service skills"),
        _tables(world, career, holders),
    ]
    return [
        Topic("The career", [setting.about(career), setting.throws(career[n] for n in throws)]),
        Topic("Skill tables", [*tables, card("", career, rolls, rolls)]),
        _assignments(career),
        Topic("Ranks", _ranks(career)),
        _schools(world, holders),
        setting.branches(career),
        setting.decorations(career),
        setting.mustering_out(career),
    ]


def _ranks(career: Key) -> list[Grid]:
    titles = [None, *cells(career["ranks"], "rows", MAX_RANK)]
    gifts = [cell(career["automatic"][rank]) for rank in ("entry", *numbers()[:MAX_RANK])]
    return [
        side_by_side(
            "Officers",
            ["On entry", *numbers("Rank ")],
            {"Title": titles, "Automatic skills": gifts},
        ),
        side_by_side("The enlisted", numbers("E"), {"Title": rows_with_room(career["grades"])}),
        card("", career, ["noble_ranks"]),
    ]


def _in_use(holders: dict[str, Key], slot: str) -> dict[str, Key]:
    """Return the tables in this slot, by who uses each: everyone (""), a branch, or officers."""
    own = [holder for name, holder in holders.items() if name]
    found = {}
    for name, holder in holders.items():
        if name or not own or not all(branch[slot] for branch in own):
            for prefix, whose in (("", name), ("officer_", f"{name} officers".strip())):
                if holder[prefix + slot]:
                    found[whose] = holder[prefix + slot]
    return found


def _pins(holders: dict[str, Key], whose: str, slot: str) -> Pins:
    if whose not in holders:
        return ()
    return setting.pins(holders[whose], slot, () if whose else list(holders.values())[1:])


def _tables(world: Key, career: Key, holders: dict[str, Key]) -> Grid:
    columns: dict[str, list[WorldCell]] = {}
    shared: dict[str, None] = {}
    for slot, title in (_SLOTS | {"service": "Service skills"}).items():
        for whose, key in _in_use(holders, slot).items():
            if slot == "service" and whose in holders:
                continue  # It has a grid of its own.
            heading = f"{title}, {whose}" if whose else title
            if not (named := setting.named(world, key.value)):
                columns[heading] = setting.table(key, pins=_pins(holders, whose, slot))
            for name, source in named.items():
                if not any(column[0].path == source.steps for column in columns.values()):
                    columns[f"{name} ({heading})"] = setting.table(source)
                    shared |= dict.fromkeys(_sharers(world, career, name))
    note = f"Changing a named table also changes it for: {', '.join(shared)}." if shared else ""
    return side_by_side("Other tables", setting.TABLE_ROWS, columns, note)


def _sharers(world: Key, career: Key, table: str) -> list[str]:
    return [
        str(other["name"].value)
        for other in world["careers"].parts().values()
        if other.steps != career.steps
        if any(table in setting.named(world, its.value) for its in other["tables"].parts().values())
    ]


def _assignments(career: Key) -> Topic:
    listed = career["assignments"].sections()
    figures = ("weight", "survival_dm", "promotion_dm", "decoration")
    keys = ("name", *figures, "branches", "skills", "story")
    rows = [
        GridRow(str(each["name"].value or ""), [cell(each[key]) for key in keys], part=each.steps)
        for each in listed
    ]
    grid = Grid("", list(map(label, keys)), rows, prose_from=0, rare=("Decoration", "Branches"))
    about = (
        "One is drawn each term, and a higher weight comes up more often. Write one story a line."
    )
    adder = Adder("assignment", (*career["assignments"].steps, len(listed)), {})
    return Topic("Assignments", [grid] if rows else [], about, adder)


def _schools(world: Key, holders: dict[str, Key]) -> Topic:
    columns = {
        whose.capitalize() or "Enlisted": cells(
            key, "rows", 6, pins=_pins(holders, whose, "special")
        )
        for whose, key in (_in_use(holders, "special") or {"": holders[""]["special"]}).items()
    }
    attended = {squash(each.text) for column in columns.values() for each in column}
    cards = [
        _school(name, key)
        for name, key in world["schools"].parts().items()
        if squash(name) in attended or key.written
    ]
    grid = side_by_side("Special assignments", numbers(), columns)
    about = "Changing a school changes it for every career that uses it."
    return Topic(
        "Schools",
        [grid, *cards],
        about,
        Adder("school", world["schools"].steps, {"skills": "Admin"}),
    )


def _school(name: str, key: Key) -> Grid:
    """Lay out a school. It is inherited whole or not at all, so editing one key pins the rest."""
    whole = key if isinstance(key.value, dict) else key.with_value({"skills": key.value})
    pins = tuple((part.steps, part.value) for part in whole.parts().values())
    labels = {"skills": "One of these skills", "roll": "Or a roll on", "story": "Stories"}
    found = {part: cells(whole[part], "whole", pins=pins)[0] for part in labels}
    rows = [GridRow(labels[n], [its], n != "story" and its.unused) for n, its in found.items()]
    return Grid(name, (), rows, part=key.steps)
