"""Laying one career document over another: what it leaves out is inherited (ruling W1)."""

import re
from typing import Any

from muster.packs.careers.keys import Key
from muster.rules.spelling import hint, nearest, squash

Document = dict[str, Any]

THROWS = ("enlistment", "survival", "commission", "promotion", "reenlistment")


def overlay(base: Document, layer: Key) -> Document:
    merged: Document = base | layer.value
    for section in ("tables", "schools", "benefits", "skills"):
        inherited = base.get(section, {})
        merged[section] = inherited | {
            _same_as(name, inherited): key.value for name, key in layer[section].items()
        }
    careers = merged["careers"] = dict(base["careers"])
    for typed, key in layer["careers"].items():
        name = _same_as(typed, base["careers"])
        parent = base["careers"].get(name) or _parent(typed, key, base["careers"])
        if typed != name and name in layer["careers"].value:
            key.report(f"This is the same career as {name}. Make them one section.")
        careers[name] = _career(parent, key)
    return merged


def _same_as(typed: str, names: Document) -> str:
    """`Marine` and `marines` are one career, and `infantry` is the branch Infantry."""
    alike = (name for name in names if squash(name).rstrip("s") == squash(typed).rstrip("s"))
    return next(alike, typed)


def _parent(typed: str, key: Key, careers: Document) -> Document:
    """An added career starts as a copy of the one that it is `like`, or else of Other."""
    like = _same_as(key["like"].text(), careers)
    if like and like not in careers:
        key["like"].report(f"There is no such career. {hint(like, careers)}")
    elif not like and (guess := nearest(typed, careers, cutoff=0.75)):
        key.report(f'Did you mean {guess}? If this is a new career, add: like = "{guess}"')
    name = typed.replace("_", " ").title()
    parent: Document = careers[like if like in careers else "other"]
    return parent | {"name": name, "description": ""}


def _career(parent: Document, key: Key) -> Document:
    own = {name: part.value for name, part in key.items()}
    career = parent | own
    for throw in THROWS:
        # A bare target keeps the inherited DMs.
        if re.fullmatch(r"\s*\d+\+?\s*", str(own.get(throw))) and parent.get(throw):
            career[throw] = ",".join([str(own[throw]), *str(parent[throw]).split(",")[1:]])
    automatic = {rank: gift.value for rank, gift in key["automatic"].items()}
    career["automatic"] = parent.get("automatic", {}) | automatic

    tables = {slot: table.value for slot, table in key["tables"].items()}
    career["tables"] = _rewritten(parent["tables"], tables) | tables
    branches = {name: _rewritten(old, tables) for name, old in parent.get("branches", {}).items()}
    if key["branches"].value is False:
        return career | {"branches": {}}
    for typed, branch in key["branches"].items():
        name = _same_as(typed, branches)
        parts = {slot: part.value for slot, part in branch.items()}
        branches[name] = _rewritten(branches.get(name, {}), parts) | parts
    career["branches"] = branches
    return career


def _rewritten(inherited: Document, tables: Document) -> Document:
    """A rewritten table is the table for everyone: no branch or officer keeps an older one."""
    return {
        slot: old for slot, old in inherited.items() if slot.removeprefix("officer_") not in tables
    }
