"""Which of the referee's own tables a change would leave unused (ruling W6)."""

import re
from collections.abc import Iterator
from functools import lru_cache

from muster.app.worlds.stored_worlds import stored_name
from muster.campaign.state import Campaign
from muster.chargen.options import HouseRules
from muster.worlds.careers.keys import Findings, Key
from muster.worlds.careers.overlay import Document, singular
from muster.worlds.drafting import draft_world
from muster.worlds.loading import load_world, shipped_worlds, unused_over_book1, ways_written
from muster.worlds.syntax import parsed
from muster.worlds.uwp import parse_uwp


def unused_after_rules(campaign: Campaign, rules: HouseRules) -> list[str]:
    """Return a warning for each set of edited tables that changing to `rules` leaves unused."""
    now = campaign.rules
    if (now.tables, now.throws_for_special) == (rules.tables, rules.throws_for_special):
        return []
    worlds = campaign.worlds.values()
    return [each for text in worlds for each in _new(_unused(text, now), _unused(text, rules))]


def unused_after_edit(saved: str, edited: str, rules: HouseRules) -> list[str]:
    """Return a warning for each set of edited tables that saving `edited` leaves unused."""
    return _new(_unused(saved, rules), _unused(edited, rules))


def unused_after_adding(campaign: Campaign, text: str) -> list[str]:
    """Return those warnings for a world file, whether it is new or replaces a copy."""
    rules = campaign.rules
    if name := stored_name(campaign, load_world(text).world or ""):
        return unused_after_edit(campaign.worlds[name], text, rules)
    return list(_unused(text, rules).values())


def _new(before: dict[str, str], after: dict[str, str]) -> list[str]:
    return [sentence for what, sentence in after.items() if what not in before]


# The Rules page asks about every world twice, so this must be far larger than a list of worlds.
@lru_cache(maxsize=1024)
def _unused(text: str, rules: HouseRules) -> dict[str, str]:
    """Return warnings about unused tables, under keys that renaming does not change."""
    book, tables = load_world(text), rules.tables
    world, first = book.world, _original(book.world or "", book.uwp)
    own, original = _careers(text), _careers(first)
    keys = {its["name"].line(): key for key, its in own.items()}
    found = {}
    for way in ways_written(text):
        key = keys.get(way.name, singular(way.service))
        if way.served != "by the rules" or key not in own:
            continue
        by_year = tables == "yearly"
        idle = _by_term if by_year else _by_year
        if idle(own[key]) and idle(own[key]) != idle(original.get(key)):
            served, edited = ("year", "term") if by_year else ("term", "year")
            found[f"{key} {edited}"] = (
                f"On {world}, {way.name} would be served {served} by {served}, so your "
                f"{edited}-by-{edited} tables for it would not be used."
            )
    if tables == "book1" and (names := unused_over_book1(text)):
        listed = ", ".join(names)
        found["tables"] = (
            f"On {world}, Book 1's careers would not use these tables of yours: {listed}."
        )
    # Under the yearly rules, the sentences about each career cover its schools.
    if not rules.throws_for_special and tables != "yearly" and _has_own_schools(text, first):
        found["schools"] = (
            f"On {world}, careers that are served term by term would have no special "
            "assignments, so your schools would not be used."
        )
    return found


def _document(text: str) -> Key:
    return Key(parsed(text), Findings())


def _careers(text: str) -> dict[str, Key]:
    return {singular(name): key for name, key in _document(text)["careers"].items()}


def _by_year(career: Key | None) -> object:
    return career and career["yearly"].value


def _by_term(career: Key | None) -> Document:
    """Return the values that are used only when a career is served term by term."""
    keys = career.walk() if career else ()
    return {str(key.steps[2:]): key.value for key in keys if key.field and key.field.by_term}


def _schools(text: str) -> Iterator[object]:
    for key in _document(text).walk():
        special = key.step in ("special", "officer_special") and "yearly" not in key.steps
        if key.value and (special or key.path == "schools"):
            yield key.value


def _has_own_schools(text: str, original: str) -> bool:
    return list(_schools(text)) not in ([], list(_schools(original)))


@lru_cache(maxsize=64)
def _original(name: str, uwp: str | None) -> str:
    """Return the shipped world or the draft that a world of this name and UWP began as.

    Those have tables for both ways of serving, and an untouched set is not worth a warning.
    """
    for path in shipped_worlds().values():
        if _document(shipped := path.read_text(encoding="utf-8"))["name"].value == name:
            return shipped
    without_hex = re.sub(r" \(\d{4}\)$", "", name)
    return draft_world(without_hex, parse_uwp(uwp)) if uwp else ""
