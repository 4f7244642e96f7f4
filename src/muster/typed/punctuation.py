"""Splits a line at its separators, leaving quotes and brackets whole."""

import re
from collections.abc import Iterator

from muster.rules.controls import without_directions

# The possessive repeats (`*+`) keep an unclosed quote or bracket from costing quadratic time.
QUOTED = r'(?<![^\s,;:(])(?:"(?:[^"]|"")*+"|“[^“”]*+”)'
BRACKETED = r"\((?:[^()]|\([^()]*+\))*+\)|\[[^][]*+\]"
DASHES = "-–—−‐‑"

_PIECES = re.compile(
    rf"{QUOTED}|{BRACKETED}"
    # The commas of Cr10,000, of Pilot,1 and of Ng, Jr. separate nothing, nor does Str<tab>7's tab.
    r"|\d,(?=\d{3}(?![\dA-F]{3})(?!\d)|\d{1,5}\b(?! [A-Za-z]))"
    r"|(?<!\d)[,\t](?=\d\d?\b(?! [A-Za-z]))|, [JS]r\b"
    r"|(?P<mark>[,;:|│\t•·]| [-–—] (?!\d+(?![a-z]{2}))| and (?=[A-Z][\w ]{1,20}-\d))"
)
_A_SHIP = re.compile(r"(?i)free ?trader")
# Its age or its mortgage, but not a pension of so many credits a year.
ABOUT_A_SHIP = re.compile(
    r"(?i)(?!.*(?:cr|/))(?:new$|paid off|[^(]{0,20}\b(?:years?|yrs?|mortgage|payments?)\b)"
)


def marks(text: str) -> Iterator[re.Match[str]]:
    """Yield the separators and colons that are outside quotes and brackets."""
    return (match for match in _PIECES.finditer(text) if match["mark"])


def items_of(text: str, only: str = "", ships: bool = False) -> list[tuple[int, str]]:
    """Return each item's start and text. `ships` keeps `Free Trader, 10 years old` as one."""
    found: list[tuple[int, str]] = []
    cuts = [mark.span() for mark in marks(text) if (mark[0] == only if only else mark[0] != ":")]
    start = ship = 0
    for end, following in (*cuts, (len(text), 0)):
        if item := text[start:end].lstrip():
            at, item = end - len(item), item.rstrip()
            if ship and ABOUT_A_SHIP.match(unquoted(item)):
                ship, found[-1] = ship - 1, (found[-1][0], text[found[-1][0] : at + len(item)])
            else:
                ship = 3 if ships and _A_SHIP.fullmatch(item) else 0
                found.append((at, item))
        start = following
    return found


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def is_quoted(text: str) -> bool:
    return text[:1] in '"“' and bool(re.fullmatch(QUOTED, text))


def literal(text: str) -> str:
    """Return a quoted text exactly as it is inside its quotes, or tidy the spaces of any other."""
    return text[1:-1].replace('""', '"') if is_quoted(text) else " ".join(text.split())


def unquoted(text: str) -> str:
    """Return a text without its quoted parts."""
    return re.sub(QUOTED, "", text) if '"' in text or "“" in text else text


def shown(text: str) -> str:
    """Quote and shorten a text for a message."""
    text = " ".join(text.split())
    return f"'{text if len(text) <= 60 else text[:57] + '...'}'"


def lines_of(text: str) -> list[str]:
    lines = re.split("\r\n|[\n\r\u2028\u2029]", without_directions(text))
    return [line.removeprefix("\ufeff") for line in lines]
