"""Reads single values whose field is known, such as a UPP, a rank, a possession or a note."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from muster.rules.characters import MAX_CHARACTERISTIC, MAX_RANK
from muster.rules.errors import MusterError
from muster.rules.spelling import squash
from muster.typed.amounts import read_cash
from muster.typed.labels import LABELS, begins_prose
from muster.typed.patterns import DESCRIPTION
from muster.typed.pieces import Piece, error, piece
from muster.typed.punctuation import (
    ABOUT_A_SHIP,
    BRACKETED,
    QUOTED,
    is_quoted,
    items_of,
    literal,
    shown,
)
from muster.typed.secrets import is_secret
from muster.typed.words import WRITTEN_OUT, find_benefit, listed, proper

if TYPE_CHECKING:
    from muster.rules.weapons import Armoury

Arms = Callable[[str], list[Piece]]
BLANKS = ("", "-", "–", "—", "?", "none", "(none)", "n/a", "unknown")

_LONGEST_ARMS = 80
_OF_ARMS = re.compile(r"(?i)\b(?:armou?r|wear(?:s|ing)|carries|armed|weapon)\b")
_A_SCORE = re.compile(r"[^\W\d][- ]\d\d?[,)]")
GRADE = re.compile(r"\(?\b([EO])-?(10|[1-9])\b\)?")
_TIMES = re.compile(r"(.*\S) \(?[x×] ?(\d{1,9})\)?")
_IN_BRACKETS = re.compile(r"(.*[^ ]) ?\((\d{1,3})\)")
_BRACKET = re.compile(rf"{QUOTED}| ?(?P<bracket>{BRACKETED}|[(\[].*)")
_CARRIES_ON = re.compile(r"(?:with|but|which|that|for|from|in|on|not)\b")
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0")
# Within notes: a label, a tag in brackets before the text, or capitals and a dash.
_IN_NOTES = re.compile(
    rf"{QUOTED}|(?<![^;,.(\[])(?:(?P<label>[^;,.(\[:\"]*+(?:\([^()]*+\) ?)?):(?!//|\d\d\b)"
    rf"| ?(?P<tag>(?<![^; ])(?:{BRACKETED}) ?(?=\w)|[A-Z][A-Z ]++[-–—] ))"
)


def upp(text: str, typed: str) -> Piece:
    """Read a UPP. `typed` is the part of the text that has the digits."""
    typed = typed.removesuffix(".")
    typed = typed[::2] if re.fullmatch(r"\w(?:[- ]\w){5}", typed) else typed
    match = re.fullmatch(r"(?i)([0-9A-F]{3})[-,. ]?([0-9A-F]{3})(?:-([0-9A-F])|\.0+)?", typed)
    if match:
        psi = f"Psi {match[3]}" if match[3] else ""
        return piece(text, "upp", (match[1] + match[2]).upper(), psi)
    cause = "is not a UPP, which is six digits from 0 to 9 and A to F, like 787A62."
    if re.fullmatch(r"(?i)[\d.,]{1,20}E[-+]\d+|\d{8,}|\d+[-/.]\w+[-/.]\d+.*|\d+-[a-z]{3}", typed):
        cause = "is not a UPP: a spreadsheet seems to have turned it into a number or a date."
        cause += " Type it again with the word before it, like UPP 7E7777."
    elif typed.isdigit() and len(typed) < 6:
        cause += " A spreadsheet may have dropped a leading 0, and cash is written like Cr10,000."
    return error(text, "upp", f"{shown(typed)} {cause}")


def money(text: str, field: str, typed: str) -> Piece:
    """Read cash or a pension. `typed` is the part of the text that has the amount."""
    try:
        return piece(text, field, read_cash(typed))
    except MusterError as cause:
        return error(text, field, str(cause))


def score(match: re.Match[str]) -> Piece:
    """Read `Dex 10`, `Dex A`, or both at once: `Dex A (10)`."""
    short, typed = LABELS[squash(match["short"])], re.findall(r"\w+", match["figure"])[0]
    both = (typed, match["again"] or typed)
    number, again = (int(each[:4], 10 if each.isdigit() else 16) for each in both)
    if number > MAX_CHARACTERISTIC:
        limits = f"It runs from 0 to {MAX_CHARACTERISTIC}."
        return error(match[0], "upp", f"{short} cannot be {shown(typed)}. {limits}")
    if again != number:
        guess = f"{shown(match[0])} gives two numbers, and is read as {short} {number}."
        return piece(match[0], short, number, match[0], guess)
    return piece(match[0], short, number)


def rank(text: str, typed: str | None = None) -> list[Piece]:
    """Read `3`, `Major (3)`, `3 (Major)` or `Major (O4)`. A question mark means unknown."""
    typed = text if typed is None else typed
    if '"' not in typed and (graded := GRADE.search(typed)):
        rest = typed.replace(graded[0], "").strip(" ,/-")
        return [piece(text, "grade", graded[1] + graded[2]), *(rank(text, rest) if rest else [])]
    if match := re.fullmatch(r"(-?\d{1,9}|\?)(?:\.0+)?(?: \((.+)\))?", typed):
        number, title = match[1], match[2]
    elif match := re.fullmatch(r"(.+) \((?:[Rr]ank )?(\d{1,9}|\?)\)", typed):
        title, number = match[1], match[2]
    else:
        return [piece(text, *proper("rank_title", typed))]
    if number != "?" and not 0 <= int(number) <= MAX_RANK:
        return [error(text, "rank", f"There is no rank {number}. Ranks run from 0 to {MAX_RANK}.")]
    found = [piece(text, "rank", None if number == "?" else int(number))]
    if title:
        title = title if title in WRITTEN_OUT else proper("rank_title", title).value
        found.append(piece(text, "rank_title", title))
    return found


def life(field: str, label: str, text: str) -> list[Piece]:
    typed = literal(text).strip() or "?"
    word = squash(typed.split()[0])
    if word in ("alive", "living") or word in listed("dead"):
        more = f"{label}: {typed}" if " " in typed else ""
        return [piece(text, "alive", word in ("alive", "living"), more)]
    if field == "status":
        return [piece(text, "words")]
    if squash(typed) not in (*_YES, *_NO):
        return [error(text, field, f"{label} cannot be {shown(typed)}. Write yes or no.")]
    return [piece(text, "alive", (word in _YES) == (field == "alive"))]


def arms(text: str, armoury: "Armoury | None" = None) -> list[Piece]:
    """Read `wears mesh`, `Armor: Jack`, or the name of an armour or of a campaign's own weapon."""
    key = squash(text) if len(text) <= _LONGEST_ARMS else ""
    said = key in listed("armour") or (key and _OF_ARMS.search(text))
    if not (said or (armoury and key in armoury.proper_names)):
        return []
    # Few sheets need these, and `task` must start quickly.
    from muster.rules.arms import kit_named
    from muster.rules.weapons import NO_ARMOUR
    from muster.standard.weapons import standard_armoury

    if not said and key in standard_armoury().proper_names:  # Like Hands or Teeth.
        return []
    named = kit_named(text, armoury or standard_armoury()) or [text] * (key in listed("armour"))
    return [piece(text, "remark" if name == NO_ARMOUR else "benefits", name) for name in named]


def possession(text: str) -> list[Piece]:
    """Read a possession outside a list of them, where it must be a known one."""
    _, bracket, remark = (name := _known(*_count(text, in_list=False))).partition("(")
    # Blade (scoped) is a weapon, but Blade (Dex 7) is somebody's name and Blade (2) may be a skill.
    closed = remark.find(")") == len(remark) - 1
    odd = bracket and (not closed or _A_SCORE.search(remark) or remark[:-1].isdigit())
    return [] if odd or not name else counted("benefits", text, exact=False)


def counted(field: str, text: str, exact: bool) -> list[Piece]:
    """Read a possession, award or school, with its count."""
    if field == "benefits":
        name, count = _count(text, in_list=not exact)
        name = _known(name, count) or name
    else:
        name, count = (x[1], int(x[2])) if (x := _TIMES.fullmatch(text)) else (text, 1)
    value, aside, warning = _public(name, exact)
    if _CARRIES_ON.match(text) and not (exact or warning):
        warning = f"{shown(text)} is read as a separate item, but may belong to the one before it."
    return [Piece(0, len(text), field if value else "words", value, "", count, aside, warning)]


def _known(name: str, count: int) -> str:
    """Return a possession in the books' spelling with any bracket, or "" if they lack it."""
    head, bracket, remark = name.partition("(")
    known = '"' not in name and "“" not in name and find_benefit(head, plural=count > 1)
    return f"{known} {bracket}{remark}".rstrip() if known else ""


def _count(text: str, in_list: bool) -> tuple[str, int]:
    if is_quoted(text):
        return text, 1
    name = text.removesuffix(".")
    if ship := re.fullmatch(r"(?i)(free ?trader) ?[,;] *([^(]+)", name):
        return f"{ship[1]} ({ship[2]})", 1
    if times := _TIMES.fullmatch(name) or (in_list and _IN_BRACKETS.fullmatch(name)):
        return times[1], int(times[2])
    # A bare number counts only what we know: 9 mm Pistol is not nine of anything.
    first = re.fullmatch(r"(\d{1,9}) ?[x×]? (.+)", name)
    return (first[2], int(first[1])) if first and find_benefit(first[2], plural=True) else (name, 1)


def _public(text: str, exact: bool) -> tuple[str, str, str]:
    """Return the public part of a possession or note, the secret part, and any warning."""
    head, _, inside = text.partition(" (")
    ship = head == "Free Trader" and all(map(ABOUT_A_SHIP.match, inside[:-1].split(", ")))
    if ship or ("(" not in text and "[" not in text):
        return literal(text), "", ""
    if exact:
        return literal(text), "", f"The player will see {shown(literal(text))}, with its bracket."
    aside = " ".join(each["bracket"] for each in _BRACKET.finditer(text) if each["bracket"])
    value = literal(_BRACKET.sub(lambda each: "" if each["bracket"] else each[0], text))
    if not aside or value == "Travellers'":
        return value, aside, ""
    held = f"{shown(aside)} is kept in your secret notes, so the player sees only {shown(value)}."
    return value, text, held


def notes(text: str, exact: bool) -> list[Piece]:
    """Read public notes, up to any label inside them, which may be a mark of secrecy."""
    found: list[Piece] = []
    for match in _IN_NOTES.finditer(text):
        label = (match["label"] or match["tag"] or "").strip()
        if is_secret(label) or (label and not exact and not DESCRIPTION.fullmatch(label)):
            at = match.start() - (text[: match.start()][-1:] in ("(", "["))
            cut = f"The public notes stop at {shown(label)}. The rest is in your secret notes."
            kind = "prose" if begins_prose(label, text[match.end() :].strip()) else "words"
            kind, cut = ("hidden" if at else "secret", "") if is_secret(label) else (kind, cut)
            found.append(Piece(at, len(text), kind, warning=cut))
            text = text[:at].rstrip(" ,")
            break
    for at, note in reversed(list(items_of(text, ";"))):
        value, aside, warning = _public(note, exact)
        kind = "notes" if value else "words"
        found.insert(0, Piece(at, at + len(note), kind, value, "", 1, aside, warning))
    return found
