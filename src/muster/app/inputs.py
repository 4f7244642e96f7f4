"""Checks on the free text and numbers that people type into a campaign."""

import re
import unicodedata
from collections.abc import Collection, Container, Iterator
from itertools import count

from muster.files.reading import MAX_FILE_BYTES
from muster.rules.characters import MAX_COUNT, Character
from muster.rules.controls import without_directions
from muster.rules.errors import MusterError
from muster.rules.spelling import check_name, look_up, squash, whole_number

MAX_LINE = 500
_COUNT_AFTER = re.compile(r"(?P<item>.*[^\d ]) \(?[xX×] ?(?P<count>[0-9]+)\)?")
_COUNT_BEFORE = re.compile(r"(?P<count>[0-9]+) ?[xX×] (?P<item>\D.*)")


def prose(typed: str, field: str, limit: int = MAX_FILE_BYTES) -> str:
    """Check and tidy free text. The default limit allows any notes that a file can hold."""
    if len(typed) > limit:
        raise MusterError(f"That is longer than the limit of {limit:,} characters of text.", field)
    if any(
        unicodedata.category(letter) in ("Cc", "Cs") and not letter.isspace() for letter in typed
    ):
        raise MusterError(
            "That text has a control character or other unreadable code. Type it again.", field
        )
    return "\n".join(without_directions(typed).strip().splitlines())


def one_line(typed: str, field: str) -> str:
    return " ".join(prose(typed, field, MAX_LINE).split())


def a_name(typed: str, field: str = "name") -> str:
    name = one_line(typed, field)
    check_name(name, field)
    return name


def check_names(sheet: Character, was: Character | None = None) -> None:
    """Check every name on a sheet, except those that the earlier sheet `was` already had."""
    held = set(_names_on(was)) if was else ()
    for name in dict.fromkeys(_names_on(sheet)):
        if name not in held:
            check_name(name, "text")


def _names_on(sheet: Character) -> Iterator[str]:
    career = (sheet.service, sheet.branch, sheet.career, sheet.world)
    yield from filter(None, (*career, sheet.rank_title, sheet.noble_title))
    yield from (*sheet.skills, *sheet.benefits, *sheet.awards, *sheet.schools)


def numbered(name: str, taken: Container[str]) -> str:
    """Return the name, with a number added if it is among the squashed names `taken`."""
    key = squash(name)
    if key not in taken:
        return name
    return f"{name} {next(number for number in count(2) if f'{key}{number}' not in taken)}"


def by_any_part(typed: str, names: Collection[str], what: str) -> str:
    """Find a name by any part of it, since the referee's names often begin with the same words."""
    key = squash(typed)
    found = [name for name in names if squash(name) == key]
    found = found or [name for name in names if key and key in squash(name)]
    if len(found) > 1:
        raise MusterError(f"'{typed}' is ambiguous: it could be {' or '.join(found)}.", what)
    return found[0] if found else look_up(typed, {name: name for name in names}, what)


def number_in(typed: str | int, low: int, high: int, field: str) -> int:
    number = typed if isinstance(typed, int) else whole_number(typed, field)
    if not low <= number <= high:
        what = field.replace("_", " ").capitalize()
        raise MusterError(f"{what} must be from {low:,} to {high:,}, not {number:,}.", field)
    return number


def counted(typed: str, held: Container[str]) -> tuple[str, int]:
    """Split `High Passage x2` into an item and a count, unless an item has that whole name."""
    found = _COUNT_AFTER.fullmatch(typed) or _COUNT_BEFORE.fullmatch(typed)
    if not found or typed in held:
        return typed, 1
    return found["item"], number_in(found["count"], 1, MAX_COUNT, "count")
