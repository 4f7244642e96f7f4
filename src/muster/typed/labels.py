"""The labels of typed sheets, which are also the headings of a roster's columns."""

import re
from collections.abc import Callable
from typing import NamedTuple

from muster.rules.characters import CHARACTERISTICS, FULL_NAMES
from muster.rules.spelling import squash
from muster.standard.data_files import shipped
from muster.typed.patterns import SENTENCE, SHAPE, STORY
from muster.typed.punctuation import BRACKETED, marks
from muster.typed.secrets import is_secret
from muster.typed.words import is_heading, listed, split_styles

# The field for each squashed spelling.
LABELS: dict[str, str] = {
    squash(spelling): field
    for field, spellings in shipped("sheets")["labels"].items()
    for spelling in spellings.split(", ")
} | {
    squash(spelling): short
    for short, full in zip(CHARACTERISTICS, FULL_NAMES, strict=True)
    for spelling in (short, full, full.split()[0])
}
UNKNOWN = "?"

_WORD = re.compile(r"\S+")
_A_LEVEL = re.compile(r" *[\dU]\d?(?:\.\d+)*\b")
_LONGEST_LABEL = 60
_SHORT_VALUE = 4  # In words. Three times as many may still be a list of proper names.


class Part(NamedTuple):
    field: str  # Empty before any label.
    label: str
    text: str
    start: int  # Of its label.
    at: int  # Where its text starts.


def opening_label(text: str) -> str:
    """Return the field whose label opens this text or is the whole of it, or else ""."""
    label = text.partition(":")[0]
    return LABELS.get(squash(label), "") if len(label) < _LONGEST_LABEL and '"' not in label else ""


def begins_prose(label: str, text: str) -> bool:
    """Whether an unknown label also holds back the lines below it."""
    words = re.sub(BRACKETED, "", text).split()
    long = len(words) > _SHORT_VALUE * (1 if re.search(r" [a-z]{2}", text) else 3)
    sentence = len(words) > 1 and (SENTENCE.search(text) or re.search(r"[a-z][.!?]$", text))
    return bool(STORY.search(label) or text[-1:] in ",:|>" or long or sentence)


def labelled(line: str, field: str, is_rated: Callable[[str], object]) -> list[Part]:
    """Split a line at its labels, starting in `field`. A word that `is_rated` is no label."""
    parts, label, start, value, item = [], field.title(), 0, 0, 0
    for mark in marks(line) if ":" in line else ():
        if mark[0] == ":":
            begin = max(item, mark.start() - _LONGEST_LABEL)
            at, found = _label(line, begin, mark.start(), in_value=0 < value == begin)
            typed = line[at : mark.start()].strip()
            rated = _A_LEVEL.match(line, mark.end()) and (field == "skills" or is_rated(typed))
            if found != UNKNOWN or (typed and not rated):
                parts.append(_part(line, field, label, start, value, at))
                field, label, start, value = found, typed, at, mark.end()
                if field == "notes":  # A note may say anything, colons and all.
                    break
        item = mark.end()
    parts.append(_part(line, field, label, start, value, len(line)))
    return [part for part in parts if part.text or (part.field and (part.start or part.label))]


def _part(line: str, field: str, label: str, start: int, value: int, end: int) -> Part:
    text = line[value:end].lstrip(" \t\xa0;")
    # A saved note may end in a comma of its own.
    separators = " \t;" if field == "notes" else " \t,;" if end == len(line) else " \t,;|"
    at, text = end - len(text), text.rstrip().rstrip(separators)
    return Part(field, label, text, start, at)


def _label(line: str, begin: int, colon: int, in_value: bool) -> tuple[int, str]:
    """Return where the label before a colon starts, and its field. `in_value`: after another."""
    if not in_value and (field := LABELS.get(squash(line[begin:colon]))):
        return begin, field
    for shape in SHAPE.finditer(line, begin, colon + 1):
        dashed = line[shape.start() - 1 : shape.start()] == "-"
        if shape.lastgroup not in ("level", "bracket", "quoted") or dashed:
            begin, in_value = shape.end(), False
    if (gap := line.rfind("  ", begin, colon)) > begin:
        begin, in_value = gap, False
    words = [word.start() for word in _WORD.finditer(line, begin, colon)]
    for at in words:
        if field := LABELS.get(squash(line[at:colon])):
            before = line[begin:at].strip()
            # `Navy Captain Age:` is a label, but not `Ship age:`, `Real UPP:` or `Other Notes:`.
            rest = split_styles(re.sub(BRACKETED, "", before)).rest
            fits = in_value or not rest or squash(rest) in listed("remarks")
            qualified = is_secret(before.removeprefix("Private")) or is_heading(before)
            if not before or (fits and line[at].isupper() and field != "notes" and not qualified):
                return at, field
            return (words[min(1, words.index(at))] if in_value else begin), UNKNOWN
    return (words[-1] if in_value and words else begin), UNKNOWN
