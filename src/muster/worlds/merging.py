"""Carrying unsaved edits over to a world whose saved text has changed meanwhile."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from muster.rules.errors import MusterError
from muster.worlds.editing import renamed
from muster.worlds.rewriting import Path, with_key, without_key
from muster.worlds.syntax import parsed

_CLASH = object()


@lru_cache(maxsize=8)
def merged(base: str, mine: str, theirs: str) -> tuple[str, bool] | None:
    """Apply to `mine` the changes from `base` to `theirs`, and say whether any key clashed.

    A key that both have changed stays as it is in `mine`. The result is None if the texts cannot be
    merged, as when `mine` is not valid TOML.
    """
    if mine == base:
        return theirs, False
    old, own, new = map(parsed, (base, mine, theirs))
    if not (isinstance(old, dict) and isinstance(own, dict) and isinstance(new, dict)):
        return None
    if own.get("name") == old["name"] != new["name"]:
        # The new name belongs in the edited descriptions too.
        base, mine = (renamed(text, new["name"], throughout=True) for text in (base, mine))
    with suppress(MusterError):
        changes = list(_changes(parsed(base), parsed(mine), new, ()))
        for path, value in changes:
            if value is not _CLASH:
                mine = without_key(mine, path) if value is None else with_key(mine, path, value)
        return mine, any(value is _CLASH for _, value in changes)
    return None


def _changes(base: Any, mine: Any, theirs: Any, path: Path) -> Iterator[tuple[Path, object]]:
    """Yield each key that `theirs` changes, with its new value, or None if it is removed."""
    values = (base, mine, theirs)
    if theirs in (base, mine):
        return
    if all(map(_is_sections, values)) and len(mine) >= len(base) == len(theirs):
        for place, each in enumerate(zip(*values, strict=False)):
            yield from _changes(*each, (*path, place))
    elif mine == base and not (isinstance(base, dict) and isinstance(theirs, dict)):
        yield path, theirs
    elif all(each is None or isinstance(each, dict) for each in values):
        base, mine, theirs = (each or {} for each in values)
        for name in base | theirs:
            yield from _changes(base.get(name), mine.get(name), theirs.get(name), (*path, name))
    else:
        yield path, _CLASH


def _is_sections(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)
