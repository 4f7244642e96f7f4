"""Laying one career document over another: what it leaves out is inherited (ruling W1)."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from muster.rules.spelling import hint, nearest, same_name, squash
from muster.worlds.careers.keys import Key
from muster.worlds.problems import Advice

Document = dict[str, Any]

THROWS = ("enlistment", "survival", "commission", "position", "promotion", "reenlistment")
_TWINS = {"commission": "position", "position": "commission"}


def overlay(base: Document, layer: Key) -> Document:
    """Merge a layer into `base`. Mentioning a career that is only `on_request` opens it."""
    merged: Document = base | layer.value
    for section in ("tables", "schools", "benefits", "skills"):
        inherited = base.get(section, {})
        own = {name: key.value for name, key in matched(layer[section], inherited, squash)}
        merged[section] = inherited | own
    standard = base.get("on_request", {}).get("careers", {}) | base["careers"]
    careers = merged["careers"] = dict(base["careers"])
    for name, key in matched(layer["careers"], standard, singular):
        parent = standard[_model(name, key, standard, "career") or "other"]
        if name not in standard:
            called = name.replace("_", " ")
            parent = parent | {"name": called.title() if called.islower() else called}
            parent["description"] = ""
        careers[name] = _career(parent, key)
    return merged


def singular(name: str) -> str:
    """Normalise a name, so that `Marine` and `marines` are the same career."""
    return squash(name).removesuffix("s")


def matched(
    section: Key, inherited: Document, plain: Callable[[str], str]
) -> Iterator[tuple[str, Key]]:
    """Yield the parts of a section, each under the inherited spelling of its name, if any."""
    names = {plain(name): name for name in inherited}
    seen: dict[str, str] = {}
    for typed, key in list(section.items()):
        first = seen.setdefault(plain(typed), typed)
        if first != typed:
            key.report(f"This is the same as {first}. Keep one of them.")
            continue
        name = names.get(plain(typed), " ".join(typed.split()))
        section.findings.spellings[section[name].path] = key.path
        yield name, key


def _model(name: str, key: Key, known: Document, what: str) -> str | None:
    """Return the career or branch that this one starts from: itself, or what it is `like`."""
    if name in known:
        if key["like"]:
            key["like"].report(f"Only a new {what} can be like another. Remove this line.")
        return name
    like = key["like"].text()
    if like:
        model = same_name(like, known, singular)
        if not model:
            key["like"].reject(f"There is no standard {what} called '{like}'. {hint(like, known)}")
        return model or nearest(like, known)
    if not key.findings.checking:  # The rest is lint: a stored world is not refused for it.
        return None
    guess = nearest(name, known, cutoff=0.75)
    if guess and isinstance(key.value, dict) and not key["like"].unreadable:
        advice = Advice(f'If this is a new {what}, add: like = "{guess}"')
        key.report(f"Did you mean {guess}?", advice)
    elif key.value == {"closed": True}:
        key.report(f"There is no such {what} to close. {hint(name, known)}")
    return guess


def _career(parent: Document, key: Key) -> Document:
    own = {name: part.value for name, part in key.items()}
    for throw, twin in _TWINS.items():
        if throw in own and twin in parent:  # They are one throw, by either name.
            parent = {throw if name == twin else name: old for name, old in parent.items()}
    career = parent | own
    for throw in THROWS:
        if throw in own and parent.get(throw):
            career[throw] = throw_over(own[throw], parent[throw])
    automatic = {rank: gift.value for rank, gift in key["automatic"].items()}
    career["automatic"] = parent.get("automatic", {}) | automatic

    tables = {slot: table.value for slot, table in key["tables"].items()}
    career["tables"] = _rewritten(parent["tables"], tables) | tables
    inherited = {name: _rewritten(old, tables) for name, old in parent.get("branches", {}).items()}
    if key["branches"].value is False:
        return career | {"branches": {}}
    branches = career["branches"] = dict(inherited)
    for name, branch in matched(key["branches"], inherited, singular):
        model = inherited.get(_model(name, branch, inherited, "branch") or "", {})
        parts = {slot: part.value for slot, part in branch.items()}
        branches[name] = _rewritten(model, parts) | parts
    return career


def throw_over(own: object, inherited: object) -> object:
    """Merge two throws. A target that is written alone keeps the inherited DMs."""
    if not re.fullmatch(r"\s*\d+\+?\s*", str(own)):
        return own
    return ", ".join([str(own), *str(inherited).split(",")[1:]])


def _rewritten(inherited: Document, tables: Document) -> Document:
    """Drop the inherited tables that are rewritten, so no branch or officer keeps an old one."""
    return {
        slot: old for slot, old in inherited.items() if slot.removeprefix("officer_") not in tables
    }
