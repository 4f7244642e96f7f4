"""Resolving one career."""

from typing import Literal

from muster.chargen.model import (
    RANK,
    RANK_ROLLS,
    TABLES,
    Career,
    Dm,
    Pension,
    Requirement,
    Result,
    Table,
)
from muster.chargen.mustering_out import SENIOR_DM, SENIOR_RANK
from muster.chargen.outlook import BEST_THROW
from muster.chargen.term_model import TermBranch, TermCareer, Training
from muster.rules.characters import MAX_RANK
from muster.rules.spelling import squash
from muster.worlds.careers.assignments import check_it_is_survived, resolve_assignment
from muster.worlds.careers.dms import dm_range
from muster.worlds.careers.keys import Key
from muster.worlds.careers.notation import parse_cash
from muster.worlds.careers.tables import Tables, check_reach
from muster.worlds.problems import Advice, with_example

_TABLES = (*TABLES, "special")
_SLOTS = (*_TABLES, *(f"officer_{table}" for table in _TABLES))
DEFAULT_CASH_DM = "+1 if Gambling-1"
_TABLE_NAMES = {
    "personal": "Personal Development",
    "service": "Service Skills",
    "advanced": "Advanced Education",
    "education": "Advanced Education (Edu 8+)",
}


def resolve_career(key: Key, service: str | None, tables: Tables) -> Career:
    """Resolve one career. `service` is None for a career that a world has added."""
    name = key["name"].name()
    ranks = _ranks(key["ranks"])
    called: Literal["commission", "position"] = "position" if key["position"] else "commission"
    if key["position"] and key["commission"]:
        key["position"].report("A position is a commission by another name. Keep one of them.")
    commission = tables.requirement(key[called])
    no_throw = squash(str(key["enlistment"].value)) == "automatic"
    if len(ranks) > MAX_RANK:
        key["ranks"].reject(f"There are at most {MAX_RANK} ranks, not {len(ranks)}.")
    if commission and not ranks and not key[called].unreadable:
        in_file = (
            f'A {called} needs ranks, like ranks = "Warden, Chief Warden". '
            f"For a career with no officers, write: {called} = false"
        )
        in_editor = f"Give the officers their titles, or empty the {called} throw to have none."
        key["ranks"].reject(advice=Advice(in_file, in_editor))

    benefits = Table("Benefits", tables.benefit_entries(key["benefits"]))
    unsure = key["ranks"].unreadable or key["like"].unreadable
    senior = len(ranks) >= SENIOR_RANK and not unsure
    spare_rows = unsure or bool(key["yearly"])  # Its officers may rise higher year by year.
    check_reach(key["benefits"], benefits, SENIOR_DM.value if senior else 0, spare_rows)
    branches = _branches(key, tables)
    named = [name for name in branches if name]

    career = TermCareer(
        service=service or name,
        name=name,
        description=key["description"].text(),
        starting_age=key["starting_age"].number(),
        open_to=_open_to(key["open_to"], tables),
        no_throw=no_throw,
        enlistment=Requirement(0) if no_throw else _required(key["enlistment"], tables),
        second_choice=key["second_choice"].flag(),
        survival=_required(key["survival"], tables),
        commission=commission,
        commission_called=called,
        promotion=tables.requirement(key["promotion"]),
        reenlistment=_required(key["reenlistment"], tables),
        term_limit=key["term_limit"].number(),
        hard_to_leave=key["hard_to_leave"].flag(),
        retirement=_retirement(key),
        rank_rolls=_rank_rolls(key["rank_rolls"]),
        ranks=ranks,
        noble_ranks=key["noble_ranks"].flag(),
        grades=tuple(key["grades"].texts()),
        first_term_skills=key["first_term_skills"].number(),
        skills_per_term=key["skills_per_term"].number(),
        automatic=_automatic(key["automatic"], tables),
        default_skills=_default_skills(key["default_skills"], tables),
        branches=branches,
        assignments=tuple(
            resolve_assignment(each, key, named, tables) for each in key["assignments"].sections()
        ),
        benefits=benefits,
        cash=_cash(key, tables),
        pension=_pension(key["pension"]),
    )
    if not any(key[part].unreadable for part in ("ranks", called, "promotion", "like")):
        _check_ranks_are_reached(key, career)
    if key.written and not (key["survival"].unreadable or key["closed"].flag()):
        check_it_is_survived(key, career)
    return career


def _check_ranks_are_reached(key: Key, career: TermCareer) -> None:
    """Report anything given to a rank that nobody can hold, which would otherwise be ignored."""
    holders = [key["tables"], *(branch for _, branch in key["branches"].items())]
    needs = [
        (key["ranks"], len(career.ranks)),
        (key["promotion"], 2),
        (key["noble_ranks"], 1),
        *([] if key["yearly"] else [(key["rank_rolls"], 1)]),
        *((key["automatic"][str(rank)], rank) for rank in range(1, MAX_RANK + 1)),
        *((holder[f"officer_{table}"], 1) for holder in holders for table in _TABLES),
        *((assignment["promotion_dm"], 2) for assignment in key["assignments"].sections()),
    ]
    for part, rank in needs:
        if not (part.written and part.value) or part.unreadable:
            continue
        if not career.commission or (rank > 1 and not career.promotion):
            throw = "promotion" if career.commission else "commission"
            advice = with_example("Add one", f"{throw} = 8")
            part.lint(f"This has no effect without a {throw} throw.", advice)
            return
        if rank > len(career.ranks):
            part.lint(f"This needs a rank {rank}, but ranks lists {len(career.ranks)}.")


def _ranks(key: Key) -> tuple[str, ...]:
    """Read the titles. `{ 2 = "Warrior", 5 = "Chief" }` is five ranks, three of them untitled."""
    if not isinstance(key.value, dict):
        return tuple(key.texts())
    numbers = [str(rank) for rank in range(1, MAX_RANK + 1)]
    top = max((int(number) for number in numbers if key[number]), default=0)
    return tuple(" ".join(key[number].text().split()) for number in numbers[:top])


def _rank_rolls(key: Key) -> tuple[int, ...]:
    rolls = key.texts()
    if len(rolls) == MAX_RANK and all(each in set("0123456789") for each in rolls):
        return tuple(map(int, rolls))
    if key:
        how, example = f"Give 0 to 9 rolls for each of the {MAX_RANK} ranks", str(list(RANK_ROLLS))
        key.report(advice=Advice(f"{how}, like {example}.", f"{how}, like {example[1:-1]}."))
    return RANK_ROLLS


def _open_to(key: Key, tables: Tables) -> tuple[Dm, ...]:
    """Read each condition separately, since all must be met: `Soc 6+, Soc 9 or less`."""
    conditions = [tables.dms(key, [f"+1 if {text}"]) for text in key.texts()]
    if not all(dms and dms[0].fact < RANK for dms in conditions):
        key.report('Name characteristics, like "Soc 10+" or "Str 9+, Edu 5 or less".')
    elif any(dm.low > BEST_THROW and not dm.otherwise for dms in conditions for dm in dms):
        key.lint(f"No characteristic starts above {BEST_THROW}. Ask for less.")
    return tuple(dm for dms in conditions for dm in dms)


def _retirement(career: Key) -> int | None:
    if career["retirement"].value is not False:
        return career["retirement"].number()
    if career["pension"].written and career["pension"].value:
        career["pension"].lint("Nobody retires from this career, so nobody gets a pension.")
    return None


def _cash(career: Key, tables: Tables) -> Table:
    key = career["cash_dms"]
    rows = tables.entries(career["cash"], lambda text, _: parse_cash(text))
    cash = Table("Cash", rows, tables.dms(key, key.texts() if key else [DEFAULT_CASH_DM]))
    lowest, highest = dm_range(cash.dms)
    if lowest < 0:
        key.report("A DM on cash cannot be negative. Lower the amounts instead.")
    check_reach(career["cash"], cash, highest, spare_rows=key.unreadable)
    return cash


def _pension(key: Key) -> Pension | None:
    """Read a pension. `true` means Book 1's amounts."""
    if isinstance(key.value, dict) or key.flag():
        return Pension(key["first"].number(), key["further"].number())
    return None


def _required(key: Key, tables: Tables) -> Requirement:
    requirement = tables.requirement(key)
    if not requirement:
        key.report("Every career needs this throw. To make it certain, set it to 2.")
    return requirement or Requirement(0)


def _automatic(key: Key, tables: Tables) -> dict[int, tuple[Result, ...]]:
    ranks = ["entry", *map(str, range(1, MAX_RANK + 1))]
    return {rank: tables.entries(key[name]) for rank, name in enumerate(ranks) if key[name]}


def _default_skills(key: Key, tables: Tables) -> tuple[str, ...]:
    entries = tables.entries(key)
    for entry in entries:
        if entry.level or len(entry.skills) > 1 or entry.change:
            key.report(f"'{entry.text}' cannot be held at level 0. Name a single skill.")
    return tuple(skill for entry in entries for skill in entry.skills)


def _branches(career: Key, tables: Tables) -> dict[str | None, TermBranch]:
    shared = career["tables"]
    keys = dict(career["branches"].items())
    branches: dict[str | None, TermBranch] = {}
    for name, key in keys.items():
        branch = _branch(name, key, shared, tables)
        if not key["closed"].flag():
            branches[name] = branch
    if keys and not branches and not career["closed"].flag():
        advice = Advice("For none, write: branches = false", "Open at least one.")
        career["branches"].report("Every branch is closed.", advice)
    for slot in filter(shared.has, _SLOTS):
        for_all = slot.removeprefix("officer_")
        own = [keys[name][slot] or keys[name][for_all] for name in branches if name]
        if shared[slot].written and own and all(key and not key.unreadable for key in own):
            shared[slot].lint("This is never used: every branch has its own. Remove it.")
    return branches or {None: _branch(None, Key(None, career.findings), shared, tables)}


def _branch(name: str | None, own: Key, shared: Key, tables: Tables) -> TermBranch:
    def training(prefix: str) -> Training:
        def key(slot: str) -> Key:
            for holder in (own, shared):
                for spelling in (prefix + slot, slot):
                    if holder.has(spelling):
                        return holder[spelling]
            return shared[slot]

        def choices(slot: str) -> list[Table]:
            title = name if name and slot == "service" else _TABLE_NAMES[slot]
            found = tables.choices(table := key(slot), title)
            if len(found) > 1 and slot != "education":
                table.report("Only the education table can offer a choice of tables.")
            return found

        return Training(
            personal=choices("personal")[0],
            service=choices("service")[0],
            advanced=choices("advanced")[0],
            education={table.name: table for table in choices("education")},
            special=tables.special(key("special")),
        )

    enlisted = training("")
    differ = any(holder.has(f"officer_{slot}") for holder in (own, shared) for slot in _TABLES)
    officers = training("officer_") if differ else enlisted
    return TermBranch(name, own["description"].text(), enlisted, officers)
