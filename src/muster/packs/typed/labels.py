"""The labels of typed sheets, which are also the headings of a roster's columns."""

import re

from muster.packs.typed.punctuation import marks
from muster.rules.characters import CHARACTERISTICS, FULL_NAMES
from muster.rules.spelling import squash

# Squashed spellings of each field. A `remark` is a note that keeps its label, and a `section`
# heads lines that say for themselves what they are.
_SPELLINGS = {
    "name": "name character charactername charactersheet fullname npc pc",
    "upp": "upp",
    "age": "age",
    "terms": "terms term termsserved termsofservice tos",
    "cash": "cash credits cr money funds cashcr",
    "pension": "pension retirementpay pensioncr",
    "service": "service priorservice",
    "branch": "branch",
    "career": "career",
    "world": "world",
    "rank": "rank finalrank",
    "rank_title": "ranktitle",
    "noble_title": "title nobletitle",
    "alive": "alive",
    "dead": "dead deceased",
    "status": "status",
    "skills": "skills skill",
    "benefits": "benefits possessions equipment gear items musteringout musteringoutbenefits",
    "notes": "notes note remarks comments description background history story progress",
    "remark": "sex gender race species homeworld birthworld player appearance",
    "section": "characterprofile profile characteristics attributes stats weapons finances",
}
LABELS = {spelling: field for field, each in _SPELLINGS.items() for spelling in each.split()}
LABELS |= {
    squash(spelling): short
    for short, full in zip(CHARACTERISTICS, FULL_NAMES, strict=True)
    for spelling in (short, full, full.split()[0])
}
_LONGEST_LABEL = 30


def labelled(line: str) -> list[tuple[str, str, str]]:
    """Each part of a line: its field ("" before any label), its label as typed, and its text."""
    parts, field, label, start = [], "", "", 0
    for mark in marks(line) if ":" in line else ():
        if mark[0] == ":" and (found := _label_before(line, start, mark.start())):
            parts.append((field, label, line[start : found[1]].rstrip(" \t,;|")))
            field, label, start = found[0], line[found[1] : mark.start()].strip(), mark.end()
            if field == "notes":  # A note may say anything, colons and all.
                break
    parts.append((field, label, line[start:]))
    return [(field, label, text.strip()) for field, label, text in parts if field or text.strip()]


def _label_before(line: str, start: int, colon: int) -> tuple[str, int] | None:
    """The longest label that ends at the colon, and where it begins."""
    at = max(start, colon - _LONGEST_LABEL)
    for word in re.compile(r"\b[A-Za-z]").finditer(line, at, colon):
        text = line[word.start() : colon]
        field = LABELS.get(text.replace(" ", "").replace("-", "").lower())
        # `Ship name:` and `Job title:` are labels of their own, and not ours.
        qualified = not start and word.start() < _LONGEST_LABEL and line[: word.start()].strip()
        if field in ("name", "noble_title") and qualified and qualified.isalpha():
            return None
        if field:
            return field, word.start()
    return None
