"""Single values whose field is already known: a UPP, a score, a rank, a benefit."""

import re
from typing import Any

from muster.packs.typed.punctuation import is_quoted, literal, shown
from muster.packs.typed.words import find_benefit, proper
from muster.rules.characters import MAX_CHARACTERISTIC, MAX_RANK
from muster.rules.errors import MusterError
from muster.rules.spelling import squash

# A kind and a value. Most kinds are fields of a character; `Sheet.add` knows the others.
Fact = tuple[str, Any]

BLANKS = ("", "-", "–", "—", "?", "none", "(none)", "n/a", "unknown")
MAX_COUNT = 999

_A_SCORE = r"[^\W\d][- ]\d\d?[,)]"
_YES = ("yes", "y", "true", "1", "x")
_NO = ("no", "n", "false", "0")


def upp_facts(typed: str) -> list[Fact]:
    typed = typed.removesuffix(".")
    match = re.fullmatch(r"(?i)([0-9A-F]{3})[-,. ]?([0-9A-F]{3})(?:-([0-9A-F])|\.0+)?", typed)
    if match:
        scores = tuple(int(digit, 16) for digit in match[1] + match[2])
        return [("upp", scores), *([("note", f"Psi {match[3]}")] if match[3] else [])]
    if re.fullmatch(r"(?i)[\d.,]{1,20}E[-+]\d+|\d{8,}|\d+[-/.]\w+[-/.]\d+.*|\d+-[a-z]{3}", typed):
        raise MusterError(
            f"{shown(typed)} is not a UPP: a spreadsheet seems to have turned it into a number or "
            "a date. Type it again with the word before it, like UPP 7E7777."
        )
    message = (
        f"{shown(typed)} is not a UPP, which is six digits from 0 to 9 and A to F, like 787A62."
    )
    if typed.isdigit() and len(typed) < 6:
        message += " A spreadsheet may have dropped a leading 0, and cash is written like Cr10,000."
    raise MusterError(message)


def characteristic_fact(short: str, typed: str) -> Fact:
    score = int(typed[:4]) if typed.isdigit() else int(typed, 16)
    if score > MAX_CHARACTERISTIC:
        raise MusterError(
            f"{short} cannot be {shown(typed)}. It runs from 0 to {MAX_CHARACTERISTIC}."
        )
    return short, score


def rank_facts(typed: str) -> list[Fact]:
    """`3`, `Major`, `Major (3)` or `3 (Major)`. A question mark says that nobody knows."""
    if match := re.fullmatch(r"(-?\d{1,9})(?:\.0+)?(?: \((.+)\))?", typed):
        number, title = match[1], match[2]
    elif match := re.fullmatch(r"(.+) \((\d{1,9}|\?)\)", typed):
        title, number = match[1], match[2]
    else:
        return [("rank_title", proper("rank_title", typed))]
    if number != "?" and not 0 <= int(number) <= MAX_RANK:
        raise MusterError(f"There is no rank {number}. Ranks run from 0 to {MAX_RANK}.")
    rank: Fact = ("rank", None if number == "?" else int(number))
    return [rank, ("rank_title", proper("rank_title", title))] if title else [rank]


def life_facts(field: str, label: str, typed: str) -> list[Fact]:
    word = squash(typed)
    if word in ("alive", "living", "dead", "deceased", "killed"):
        return [("alive", word in ("alive", "living"))]
    if field == "status":
        return [("note", literal(f"{label}: {typed}"))]
    if word not in (*_YES, *_NO):
        raise MusterError(f"{label} cannot be {shown(typed)}. Write yes or no.")
    return [("alive", (word in _YES) == (field == "alive"))]


def benefit_facts(typed: str, listed: bool = False) -> list[Fact]:
    """A possession and how many of it. Unless it is `listed` as one, it must be a known one."""
    name, count = typed, 1
    if not is_quoted(typed):
        name = typed.removesuffix(".")
        if times := re.fullmatch(r"(.*\S) [x×] ?(\d{1,9})", name):
            name, count = times[1], int(times[2])
        # A bare number counts only what we know: 9 mm Pistol is not nine of anything.
        elif first := re.fullmatch(r"(\d{1,9}) ?[x×]? (.+)", name):
            if find_benefit(first[2], plural=True):
                name, count = first[2], int(first[1])
        elif (last := re.fullmatch(r"(.+)\((\d{1,9})\)", name)) and find_benefit(last[1]):
            name, count = last[1], int(last[2])
    head, bracket, remark = name.partition("(")
    known = None if '"' in name or "“" in name else find_benefit(head, plural=count > 1)
    # Blade (scoped) is a weapon, but Blade (Dex 7) is somebody's name.
    if bracket and (remark.find(")") != len(remark) - 1 or re.search(_A_SCORE, remark)):
        known = None
    if not known and not listed:
        return []
    if not 1 <= count <= MAX_COUNT:
        raise MusterError(f"{shown(typed)}: a count runs from 1 to {MAX_COUNT}.")
    if known == "Travellers'" and bracket:
        return [("benefit", (known, count)), ("note", literal(remark[:-1]))]
    return [("benefit", (literal(f"{known} {bracket}{remark}" if known else name), count))]
