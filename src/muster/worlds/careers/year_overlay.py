"""Laying one `yearly` section over another, cell by cell (ruling Y6)."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from muster.rules.spelling import hint, same_name, squash
from muster.standard.editions import edition_data
from muster.worlds.careers.keys import Findings, Key
from muster.worlds.careers.naming import one_of
from muster.worlds.careers.overlay import Document, matched, throw_over

# The edition that brought Books 4 and 5.
FIRST_EDITION = 2
# These say which branch it is, and not how it is served, so a copy does not take them.
_NOT_COPIED = ("enlisted_name", "open_to", "navies", "reenlistment_dm")


@cache
def standard_years(edition: int) -> dict[str, Document]:
    """Return the `yearly` section of each standard career that has one, written out in full."""
    sections: dict[str, Document] = {}
    root = Key(edition_data("yearly", edition), Findings())
    for name, career in root["careers"].items():
        own = career["yearly"]
        base = sections.get(own["like"].text())
        sections[name] = _merged(_without_overridden(base, own), own, base) if base else own.value
    return sections


def overlay_years(base: Document, layer: Key, branches: Mapping[str, str]) -> Document:
    """Merge a `yearly` section into `base`. What it leaves out is inherited; `false` removes.

    `branches` maps each of the career's open branches to the one that it is `like` term by term.
    """
    base = _without_overridden(base, layer)
    models = {name: own for name, own in base["branches"].items() if own}
    if layer["branches"].value is False:
        layer["branches"].reject("For no branches, write branches = false in the career itself.")
    written = {}
    for name, key in layer["branches"].items():
        written[squash(name)] = key
        if key.value is False:
            key.reject("To close a branch, write closed = true among the career's own branches.")

    def usual() -> Document:
        key = layer["usual_branch"]
        name = one_of(key, key.text(), models, "standard branch") if key else None
        return dict(models[name or base["usual_branch"]])

    arms = {}
    for name, like in branches.items():
        own = written.get(squash(name)) or layer["branches"][name]
        if own["like"]:
            arms[name] = _copied(_model(own["like"], models, is_new=name not in models) or {})
        elif name in models:
            arms[name] = models[name]
        elif model := same_name(like, models):
            arms[name] = _copied(models[model])
        else:
            arms[name] = _copied(usual(), unless=own)
    if not branches:
        base = _merged(base, layer.with_value(_copied(usual(), unless=layer)), base)
    if set(arms) != set(models):
        # A standard roll would send nobody to a new branch, and some to a closed one.
        rolls = ["officer_branch_roll", "branch_roll"]
        if not any(layer[roll] for roll in rolls):
            base |= dict.fromkeys(rolls, False)
        elif not layer[rolls[0]]:
            base[rolls[0]] = False
    merged = _merged(base | {"branches": arms}, layer, base)
    secret = layer.root["secret"].value is not False
    for name, table in merged["tables"].items() if isinstance(merged["tables"], dict) else ():
        if secret and name not in base["tables"] and isinstance(table, dict):
            table.setdefault("called", "")  # Players do not see the name of a world's own table.
    return merged


def _copied(branch: Document, unless: Key | None = None) -> Document:
    """Copy a branch, except for any table that `unless` writes, so a gap in that is noticed."""
    own = [table for table in ("general", "unit") if unless is not None and unless[table]]
    return {name: cell for name, cell in branch.items() if name not in (*_NOT_COPIED, *own)}


def _without_overridden(base: Document, layer: Key) -> Document:
    """Drop each branch's own value for any cell that the layer writes for the whole career."""
    return base | {"branches": {n: _without(own, layer) for n, own in base["branches"].items()}}


def _without(own: Any, shared: Key) -> Any:
    if not (isinstance(own, dict) and isinstance(shared.value, dict)):
        return own
    written = {squash(name): key for name, key in shared.items()}
    kept = {}
    for name, value in own.items():
        key = written.get(squash(name))
        if key is None or name == "navies":  # A branch's `navies` is not the career's.
            kept[name] = value
        elif isinstance(key.value, dict):
            kept[name] = _without(value, key)
    return kept


def _merged(base: Document, layer: Key, career: Document) -> Document:
    """Merge recursively. `career` is the whole inherited section, in which `like` is looked up."""
    merged, field = dict(base), layer.field
    named = field.section if field and field.many else None
    known = career["assignments"] | base if named == "posting" else base
    for name, key in matched(layer, known, squash if named else str):
        inherited = base.get(name)
        if isinstance(key.value, dict):
            if named and named != "arm" and key["like"].field and key["like"]:
                inherited = _model(key["like"], known, is_new=not known.get(name))
            merged[name] = _merged(inherited if isinstance(inherited, dict) else {}, key, career)
        elif key.field and key.field.kind == "throw" and key:
            merged[name] = throw_over(key.value, inherited)
        elif key:
            merged[name] = key.value
        if named and key.value is False and key.written and name not in known:
            key.lint(f"There is nothing of this name to remove. {hint(name, known)}")
    return merged


def _model(like: Key, known: Document, is_new: bool) -> Any:
    names = {squash(name): name for name, value in known.items() if value}
    # `text()` marks a key as read, which would hide that the copy is never used.
    typed = like.value if isinstance(like.value, str) else like.text()
    if not is_new:
        like.report("Only something new can be like another. Remove this line.")
    elif squash(typed) not in names:
        advice = hint(typed, names.values())
        like.reject(f"There is nothing standard here called '{typed}'. {advice}")
        # What it would have inherited is not worth reporting as missing.
        like.findings.unreadable.append(like.path.removesuffix(".like"))
    return known.get(names.get(squash(typed), ""))
