"""Checks on the free text and numbers that people type into a campaign."""

import unicodedata

from muster.rules.errors import MusterError
from muster.rules.spelling import squash, whole_number

MAX_LINE = 500
MAX_NOTES = 20_000


def prose(typed: str, field: str, limit: int = MAX_NOTES) -> str:
    if len(typed) > limit:
        raise MusterError(f"That is longer than the limit of {limit:,} characters.", field)
    if any(
        unicodedata.category(letter) in ("Cc", "Cs") and not letter.isspace() for letter in typed
    ):
        raise MusterError("That holds a control character, or bytes that are not text.", field)
    return "\n".join(typed.strip().splitlines())


def one_line(typed: str, field: str) -> str:
    return " ".join(prose(typed, field, MAX_LINE).split())


def a_name(typed: str, field: str = "name") -> str:
    name = one_line(typed, field)
    if not squash(name):
        raise MusterError("A name needs at least one letter or digit.", field)
    return name


def number_in(typed: str | int, low: int, high: int, field: str) -> int:
    number = whole_number(str(typed), field)
    if not low <= number <= high:
        what = field.replace("_", " ").capitalize()
        raise MusterError(f"{what} must be from {low:,} to {high:,}, not {number:,}.", field)
    return number
