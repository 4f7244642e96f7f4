"""Matching names however they are typed."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from muster.rules.errors import MusterError

T = TypeVar("T")
MAX_NAME = 500

_NOT_LETTERS = re.compile(r"[\W_]+")


@lru_cache(maxsize=2048)
def squash(text: str) -> str:
    """Drop case, spaces and punctuation, so that `Air / Raft` and `AirRaft` compare equal."""
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text).casefold())


def check_name(name: str, field: str) -> None:
    """Refuse a name that is too long to show, or has nothing by which it could be typed."""
    if len(name) > MAX_NAME:
        raise MusterError(
            f"'{name[:20]}…' is longer than the limit of {MAX_NAME} characters for a name.", field
        )
    if not squash(name):
        cause = f"'{name}' is not a name. It" if name.strip() else "A name"
        raise MusterError(f"{cause} needs at least one letter or digit.", field)


def same_name(typed: str, known: Iterable[str], plain: Callable[[str], str] = squash) -> str | None:
    """The known name that `typed` is a spelling of."""
    return next((name for name in known if plain(name) == plain(typed)), None)


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known name most like `typed`, if any is close."""
    from difflib import get_close_matches  # Only mistakes pay for this import.

    names = {squash(name): name for name in known}
    close = get_close_matches(squash(typed), names, n=1, cutoff=cutoff)
    return names[close[0]] if close else None


def hint(typed: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or else all of them."""
    names = list(known)
    if guess := nearest(typed, names):
        return f"Did you mean {guess}?"
    return f"Choose from: {', '.join(names)}." if names else "There are none yet."


def look_up(typed: str, known: Mapping[str, T], what: str) -> T:
    """Find a value by its name, or by a beginning of the name that fits no other value."""
    key = squash(typed)
    found = {name: value for name, value in known.items() if squash(name) == key} or {
        name: value for name, value in known.items() if key and squash(name).startswith(key)
    }
    if not found:
        raise MusterError(f"There is no {what} called '{typed}'. {hint(typed, known)}", what)
    first, *others = found.values()
    if any(other != first for other in others):
        raise MusterError(f"'{typed}' could mean {' or '.join(found)}. Which {what}?", what)
    return first


def whole_number(typed: str, field: str) -> int:
    """Read a signed whole number, accepting the dashes that word processors put for a minus."""
    text = typed.strip().replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,15}", text):
        cause = f"'{typed}' is not a whole number." if text else "A whole number is needed here."
        raise MusterError(cause, field)
    return int(text)
