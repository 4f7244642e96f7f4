"""Resolving the branches of a `yearly` section, which inherit any cell from their career."""

from collections.abc import Mapping
from typing import get_args

from muster.chargen.model import Branch, Requirement
from muster.chargen.outlook import best_total
from muster.chargen.year_model import COMMAND, SPECIAL, STAFF, Arm, Entrance, Posting
from muster.rules.spelling import same_name
from muster.worlds.careers.keys import Key
from muster.worlds.careers.naming import all_of, decorations, one_of, where_to_add
from muster.worlds.careers.notation import NAVIES
from muster.worlds.careers.year_tables import YearTables, column, is_bracketed, totals
from muster.worlds.problems import Advice


def resolve_arms(
    section: Key, career: Key, branches: Mapping[str | None, Branch], tables: YearTables
) -> dict[str | None, Arm]:
    """Return an `Arm` for each of the career's open branches, with its `service` table."""
    for typed, key in section["branches"].parts().items():
        if key.written:
            advice = where_to_add(career["branches"])
            one_of(key, typed, dict(career["branches"].items()), "branch", advice)
    arms = {}
    for name, branch in branches.items():
        own = section["branches"][name or "-"]
        service = career["branches"][name or "-"]["service"] or career["tables"]["service"]
        arms[name] = _arm(branch, own, section, service, tables)
    return arms


def _arm(branch: Branch, own: Key, shared: Key, service: Key, tables: YearTables) -> Arm:
    def cell(name: str) -> Key:
        return own[name] or shared[name]

    table = tables.branch_table(service, branch.name or "Service Skills")
    tables = tables.for_branch(table)
    sections: dict[str, list[Key]] = {}
    for holder in (shared, own):
        for name, key in holder["assignments"].items():
            sections.setdefault(same_name(name, sections) or name, []).insert(0, key)
    sections = {name: keys for name, keys in sections.items() if keys[0].value is not False}
    advice = where_to_add(shared["assignments"])
    reach = totals(2, tables.listed_dms(shared["enlisted_unit_dms"]))
    unit = column([own["unit"], shared["unit"]], reach, [*sections, SPECIAL], "assignment", advice)
    postings = {
        name: _posting(name, keys, own, shared, tables)
        for name, keys in sections.items()
        if name in unit.rows and name != SPECIAL
    }
    survivals = [posting.survival for posting in postings.values()]
    if postings and all(needs and best_total(needs.dms) < needs.target for needs in survivals):
        throws = [key["survival"] for name in postings for key in sections[name] if key["survival"]]
        throws[0].report(
            "Nobody can make this throw, or survive any other assignment of the same unit table. "
            'Lower one of them to 12 or less, or make it "auto".'
        )

    general = None
    if cell("general").value:
        generals = [key for key in (own["general"], shared["general"]) if key.value]
        dms, lowest = tables.listed_dms(shared["general_dms"]), shared["command_dm"].number()
        kinds = (COMMAND, STAFF, SPECIAL)
        general = column(generals, totals(1, dms, lowest=lowest), kinds, "general assignment")
    duty = cell("command_duty")
    if command_duty := tables.throw(duty):
        command_duty = tables.throw(duty, tables.listed_dms(cell("command_duty_dms")))
    if bool(general) == bool(command_duty) and not (cell("general").unreadable or duty.unreadable):
        (duty if duty.written else cell("general")).report(
            "A branch needs either a general table or a command duty throw, but not both.",
            Advice("Remove one with false, like: general = false", "Remove one."),
        )
    navies = all_of(own["navies"], NAVIES, "kind of navy") if shared["navies"].value else []
    typed = own["open_to"].text() or "anyone"
    return Arm(
        name=branch.name,
        description=branch.description,
        enlisted_name=own["enlisted_name"].line() or None,
        open_to=one_of(own["open_to"], typed, get_args(Entrance), "kind of recruit") or "anyone",
        navies=frozenset(map(NAVIES.index, navies)),
        table=table,
        general=general,
        command_duty=command_duty,
        unit=unit,
        postings=postings,
        reenlistment_dm=own["reenlistment_dm"].number(),
    )


def _posting(name: str, keys: list[Key], arm: Key, shared: Key, tables: YearTables) -> Posting:
    def cell(part: str) -> Key:
        return next((key for key in keys if key.has(part)), keys[-1])[part]

    def throw(part: str) -> Requirement | None:
        if not (key := cell(part)):
            nothing = "auto" if part == "survival" else "none"
            in_file = f'Give this throw, like {part} = 7, or for no throw "{nothing}".'
            key.report(advice=Advice(in_file, f"Give a target, or {nothing} for no throw."))
        elif is_bracketed(key) and part != "promotion":
            key.report("Remove the brackets. Only a promotion throw can have them.")
        dms = tables.listed_dms(arm[f"{part}_dms"] or shared[f"{part}_dms"])
        return tables.throw(key, dms)

    decoration, skills = throw("decoration"), throw("skills")
    awards = decorations(cell("decorations") or shared["decorations"]) if decoration else ()
    if decoration and not awards and cell("decoration").written:
        cell("decoration").lint('There are no decorations to win. Add one, or write "none" here.')
    return Posting(
        name=name,
        description=cell("description").text(),
        stories=cell("story").stories(),
        survival=throw("survival"),
        decoration=decoration,
        promotion=throw("promotion"),
        promotes_officers=not is_bracketed(cell("promotion")),
        skills=skills,
        teaches=tables.entries(cell("teaches")) if skills else (),
        combat=cell("combat").flag(),
        decorations=awards,
    )
