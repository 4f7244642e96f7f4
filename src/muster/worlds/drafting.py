"""Drafting a world file from a UWP, by the rules in `data/drafting.toml`."""

import unicodedata
from functools import cache
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from muster.rules.dice import ways
from muster.rules.spelling import squash
from muster.standard.data_files import shipped
from muster.standard.editions import EDITION
from muster.worlds.rewriting import toml_lines
from muster.worlds.uwp import Uwp

UNNAMED = "Unnamed"
# Year by year, only the commonest assignments teach their own skills. The rest leave a choice.
_TEACHING = 4
# A text, or several to pick from.
Wording = str | list[str]


class Share(Struct, frozen=True, forbid_unknown_fields=True):
    """What one rule gives to one career, in the keys of a world file."""

    duty: dict[str, Any]
    keys: dict[str, Any] = {}
    tables: dict[str, Any] = {}
    yearly: dict[str, Any] = {}


class Outline(Share, frozen=True, kw_only=True):
    """What a career has on every world whose digits allow it."""

    description: str
    service: list[str]
    advanced: list[str]
    needs: dict[str, str] = {}
    special_duty: list[int] = []


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    digits: str = ""
    when: dict[str, str] = {}
    # The trade classification that it stands for.
    code: str = ""
    # `opening` is a phrase for the description's first sentence; `description` is a whole one.
    opening: Wording = ""
    description: Wording = ""
    army: Share | None = None
    navy: Share | None = None
    instead: dict[str, str] = {}


class Drafting(Struct, frozen=True):
    careers: dict[str, Outline]
    danger: dict[str, dict[str, Any]]
    promotion: dict[str, Any]
    # Grouped by the part of the UWP that they read. Where two set the same key, the later one wins.
    rules: dict[str, list[Rule]]


class _DraftedWorld(Struct, frozen=True):
    name: str
    uwp: Uwp

    def worded(self, wording: Wording) -> str:
        """Pick a wording. A world always gets the same one, and its neighbours mostly differ."""
        if isinstance(wording, list):
            wording = Random(f"{self.name} {self.uwp.text} {wording[0]}").choice(wording)
        return wording.replace("{world}", self.name)


@cache
def drafting_rules() -> Drafting:
    return msgspec.convert(shipped("drafting"), Drafting)


def draft_world(name: str, uwp: Uwp, title: str = "") -> str:
    """Return the text of a valid, commented world file. Unknown digits trigger no rule.

    `title` is the world's name if another has the same `name`. Descriptions still use `name`.
    """
    name = _printable(name)
    drafting = drafting_rules()
    found: dict[str, Rule] = {}
    for topic, choices in drafting.rules.items():
        for rule in choices:
            if _has_digits(uwp, rule.when | ({topic: rule.digits} if rule.digits else {})):
                found.setdefault(topic, rule)
    rules = {
        f"{rule.code} worlds"
        if rule.code
        else f"{topic.replace('_', ' ')} {uwp.digit(topic)}": rule
        for topic, rule in found.items()
    }
    careers = {
        service: outline
        for service, outline in drafting.careers.items()
        if _has_digits(uwp, outline.needs)
    }
    world = _DraftedWorld(name, uwp)

    lines = [
        "# A draft: change anything that you like.",
        "# Players see names, descriptions and stories. The rest is secret.",
        "# Whatever this file leaves out is as in the standard careers.",
        *toml_lines({"format": EDITION, "name": _printable(title or name), "uwp": uwp.text}),
        *toml_lines({"description": _description(world, found)}),
    ]
    fields = (topic for topic, choices in drafting.rules.items() if choices[0].digits)
    if unknown := [field.replace("_", " ") for field in fields if uwp.digit(field) == "?"]:
        lines.append(f"# Unknown, and so left out of this draft: {', '.join(unknown)}.")
    if "navy" in careers:
        lines.append('navy = "planetary"')
    else:
        lines.append("# The starport and tech level show no local navy, so the Imperial one stays.")
    for service, outline in careers.items():
        lines += _career(world, service, outline, rules)
    return "\n".join(lines) + "\n"


def _printable(name: str) -> str:
    printable = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in name)
    return " ".join("".join(printable).split()) if squash(name) else UNNAMED


def _has_digits(uwp: Uwp, wanted: dict[str, str]) -> bool:
    return all(uwp.digit(field) in digits for field, digits in wanted.items())


def _description(world: _DraftedWorld, rules: dict[str, Rule]) -> str:
    size, surface, people = (
        world.worded(rules[field].opening) if field in rules else ""
        for field in ("size", "hydrographics", "population")
    )
    first = f"Little is known of {world.name}"
    if size or surface or people:
        noun = surface or ("rocks" if world.uwp.size == 0 else "world")
        article = size or ("an" if noun[0] in "aeiou" else "a")
        first = ", ".join(filter(None, (f"{world.name} is {article} {noun}", people)))
    place_first = sorted(rules, key=lambda topic: topic not in ("size", "atmosphere"))
    rest = (world.worded(rules[topic].description) for topic in place_first)
    return " ".join(filter(None, (f"{first}.", *rest)))


def _career(
    world: _DraftedWorld, service: str, outline: Outline, rules: dict[str, Rule]
) -> list[str]:
    shares: dict[str, Share] = {"every world": outline}
    shares |= {cause: share for cause, rule in rules.items() if (share := getattr(rule, service))}
    instead = {old: new for rule in rules.values() for old, new in rule.instead.items()}
    duties = {cause: dict(share.duty) for cause, share in shares.items()}

    def taught(skills: list[str]) -> list[str]:
        return [instead.get(skill, skill) for skill in skills]

    for duty in duties.values():
        duty["skills"] = taught(duty["skills"])
    heaviest = sorted(duties.values(), key=lambda duty: -duty["weight"])
    lists = [duty["skills"] for duty in heaviest]
    yearly: dict[str, Any] = {}
    keys: dict[str, Any] = {"name": "", "description": outline.description}
    tables = {
        "service": ([skills[0] for skills in lists] + taught(outline.service))[:6],
        "advanced": ([skills[-1] for skills in lists] + taught(outline.advanced))[:6],
    }
    for share in shares.values():
        keys |= share.keys
        tables |= share.tables
        yearly |= share.yearly
    for public in ("name", "description"):
        keys[public] = world.worded(keys[public])

    lines = [
        "",
        "# A throw's number is its target on 2D, and Book 1's DMs still apply. To set your own,",
        '# write it like survival = "6+, +2 if End 8+".',
        "# Year by year, survival, commission and promotion come from the yearly section below.",
        f"[careers.{service}]",
        *toml_lines(keys),
        "branches = false  # Remove this line to offer the standard branches.",
        "",
        '# A row for each face of the die: a skill, "+1 Str", or a level like "Medical-2".',
        f"[careers.{service}.tables]",
        *toml_lines(tables),
        "",
        "# One assignment is drawn each term, by weight. A survival_dm below 0 makes it dangerous.",
        "# The term's first skill comes from its list, and its story is told before any roll.",
    ]
    for cause, duty in duties.items():
        by_term = {key: value for key, value in duty.items() if key != "combat"}
        lines += ["", f"[[careers.{service}.assignments]]  # For {cause}.", *toml_lines(by_term)]
    return lines + _by_year(f"careers.{service}.yearly", yearly, heaviest, outline.special_duty)


def _by_year(
    path: str, keys: dict[str, Any], heaviest: list[dict[str, Any]], special_duty: list[int]
) -> list[str]:
    drafting = drafting_rules()
    totals = [total for total in range(2, 13) if total not in special_duty]
    duties = heaviest[: len(totals)]
    lines = [
        "",
        "# The same career under the yearly tables. What is left out is as in Book 4 or 5.",
        f"[{path}]",
        *toml_lines({key: value for key, value in keys.items() if key != "tables"}),
        *(f"tables.{line}" for line in toml_lines(keys.get("tables", {}))),
        "",
        "# Each year's assignment, rolled on two dice.",
        f"[{path}.unit]",
        *toml_lines(_unit_table(duties, totals)),
        "",
        "# Each uses the story of the assignment with the same name above.",
        f"[{path}.assignments]",
    ]
    for place, duty in enumerate(duties):
        throws = drafting.danger[str(duty.get("survival_dm", 0))]
        cells = throws | {"promotion": drafting.promotion[str(duty.get("promotion_dm", 0))]}
        if place < _TEACHING:
            cells["teaches"] = ", ".join(duty["skills"])
        if duty.get("combat"):
            cells["combat"] = True
        lines += toml_lines({duty["name"]: cells})
    return lines


def _unit_table(duties: list[dict[str, Any]], totals: list[int]) -> dict[str, str]:
    """Share the totals of 2D among the duties by weight, so that each gets at least one.

    The likeliest total goes first, to the duty that is furthest short of its share.
    """
    chances = {total: ways(total) - ways(total + 1) for total in totals}
    scale = sum(chances.values()) / sum(duty["weight"] for duty in duties)
    short = {duty["name"]: duty["weight"] * scale for duty in duties}
    rows: dict[int, str] = {}
    for total in sorted(totals, key=lambda total: -chances[total]):
        waiting = [name for name in short if name not in rows.values()]
        among = waiting if len(waiting) == len(totals) - len(rows) else list(short)
        rows[total] = max(among, key=short.__getitem__)
        short[rows[total]] -= chances[total]
    return {str(total): rows[total] for total in totals}
