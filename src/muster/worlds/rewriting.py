"""Writing or removing one key of a world, leaving the rest of the text as it was."""

import textwrap
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import product
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, Item

from muster.rules.errors import MusterError
from muster.rules.spelling import squash
from muster.worlds.careers.fields import WORLD, Field
from muster.worlds.careers.overlay import Document, singular
from muster.worlds.syntax import comments_in, parsed, section_around

# The names that lead to a key, with a number for a place in a list of sections.
Path = tuple[str | int, ...]

_WIDTH = 96


def toml_lines(values: Mapping[str, object]) -> list[str]:
    """Return a `key = value` line for each item."""
    return [tomlkit.dumps({key: _item(value, key)}).rstrip() for key, value in values.items()]


def _item(value: object, key: str = "") -> Item:
    """Convert a value to TOML, on one line unless it follows a `key` and is too long."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({name: _item(part) for name, part in value.items()})
        return table
    item: Item = tomlkit.item(value)
    if isinstance(value, list):
        item = tomlkit.array()
        item.extend(map(_item, value))
    if not key or len(key) + len(item.as_string()) <= _WIDTH:
        return item
    if isinstance(item, Array):
        return item.multiline(True)
    # A backslash at the end of a line joins it to the next.
    words = textwrap.wrap(
        item.as_string()[1:-1], _WIDTH, break_long_words=False, break_on_hyphens=False
    )
    folded = tomlkit.value('"""\n' + " \\\n".join(words) + '"""')
    return folded if folded.unwrap() == value else item


def as_spelt(document: Document, path: Path) -> tuple[Path, Any]:
    """Return the path in the file's own spelling, and the value written there or None."""
    spelt: list[str | int] = []
    value: Any = document
    field: Field | None = WORLD
    for step in path:
        if isinstance(step, int):
            value = value[step] if isinstance(value, list) and step < len(value) else None
            field = field and field.each
        else:
            value = value if isinstance(value, dict) else {}
            if field and field.many and step not in value:
                plain = singular if field.section in ("career", "branch") else squash
                step = next((name for name in value if plain(name) == plain(str(step))), step)
            value, field = value.get(step), field and field.part(step)
        spelt.append(step)
    return tuple(spelt), value


def with_key(text: str, path: Path, value: object) -> str:
    """Return the text with a key set. An index just past the end of a list appends to it."""
    wanted = _plain(text)
    path, old = as_spelt(wanted, path)
    if isinstance(old, dict) and isinstance(value, dict) and old.keys() == value.keys():
        for name in (name for name in value if value[name] != old[name]):
            text = with_key(text, (*path, name), value[name])
        return text
    if old is not None and dict in (type(old), type(value)):  # Replace a section whole.
        wanted = _plain(text := without_key(text, path))

    def write(document: Any, style: Callable[[Path, object], Any]) -> None:
        holder, rest = document, path
        while rest[1:] and _holds(holder, rest[0], rest[1]):
            holder, rest = holder[rest[0]], rest[1:]
        new = style(rest, value)
        holder.append(new) if isinstance(rest[0], int) else holder.update({rest[0]: new})

    write(wanted, _as_values)
    return _rewritten(
        text, path, wanted, [partial(write, style=s) for s in (_as_sections, _in_braces)]
    )


def without_key(text: str, path: Path, prune: bool = True) -> str:
    """Return the text without a key. `prune` also removes any section left empty."""
    plain = _plain(text)
    path, value = as_spelt(plain, path)
    if value is None:
        return text
    while prune and path[1:] and len(as_spelt(plain, path[:-1])[1]) == 1:
        path = path[:-1]

    def remove(document: Any) -> None:
        for step in path[:-1]:
            document = document[step]
        del document[path[-1]]

    remove(plain)
    return _rewritten(text, path, plain, [remove])


def _holds(holder: Any, step: str | int, then: str | int) -> bool:
    there = step < len(holder) if isinstance(step, int) else step in holder
    return there and isinstance(holder[step], list if isinstance(then, int) else dict)


def _as_values(path: Path, value: object) -> Any:
    """Nest a value within all the steps of a path but the first."""
    for step in reversed(path[1:]):
        value = [value] if isinstance(step, int) else {step: value}
    return value


def _as_sections(path: Path, value: object) -> Any:
    return _as_values(path, value if isinstance(value, dict) else _item(value, str(path[-1])))


def _in_braces(path: Path, value: object) -> Any:
    """Nest a value as inline tables, for places where TOML allows no heading."""
    return _item(_as_values(path, value))


def _plain(text: str) -> Document:
    if not isinstance(document := parsed(text), dict):
        raise MusterError(document.message, "text")
    return deepcopy(document)


def _rewritten(text: str, path: Path, wanted: Document, ways: list[Callable[[Any], None]]) -> str:
    """Return the text as changed by the first of `ways` whose result parses to `wanted`.

    tomlkit is slow, so it is first given only the section that the key most likely stands in.
    """
    for change, part in product(ways, (section_around(text, path[:-1]), slice(0, len(text)))):
        with suppress(TOMLKitError, ValueError, LookupError):
            change(document := tomlkit.parse(text[part]))
            written = text[: part.start] + tomlkit.dumps(document) + text[part.stop :]
            if _filled(parsed(written)) == _filled(wanted):
                return _with_comments_of(text, written)
    raise MusterError("This cannot be changed in the tables. Change it on the Text tab.")


def _filled(value: Any) -> Any:
    """Drop empty sections, for which tomlkit may write no heading."""
    if not isinstance(value, dict):
        return value
    return {name: its for name, part in value.items() if (its := _filled(part)) != {}}


def _with_comments_of(old: str, new: str) -> str:
    """Put back any comment that was lost along with its line."""
    lost = Counter(comments_in(old)) - Counter(comments_in(new))
    if not lost:
        return new
    lines = "".join(f"{comment}\n" for comment in lost.elements())
    alike = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(new))
    place = new.rfind("\n", 0, alike) + 1
    in_place = new[:place] + lines + new[place:]
    return in_place if parsed(in_place) == parsed(new) else f"{new.rstrip()}\n{lines}"
