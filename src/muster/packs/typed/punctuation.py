"""Quotes, brackets and separators: how a line falls into pieces, whatever they mean."""

import re
from collections.abc import Iterator

from muster.packs.files import CONTROL
from muster.rules.errors import MusterError

# The possessive repeats (`*+`) keep an unclosed quote or bracket from costing quadratic time.
QUOTED = r'(?<![^\s,;:(])(?:"(?:[^"]|"")*+"|“[^“”]*+”)'
BRACKETED = r"\((?:[^()]|\([^()]*+\))*+\)|\[[^][]*+\]"
DASHES = "-–—−‐‑"

_PIECES = re.compile(
    rf"{QUOTED}|{BRACKETED}"
    # The commas of Cr10,000, of Pilot,1 and of Ng, Jr. part nothing, nor does Str<tab>7's tab.
    r"|\d,(?=\d{3}\b|\d{1,5}\b(?! [A-Za-z]))|(?<!\d)[,\t](?=\d\d?\b(?! [A-Za-z]))|, [JS]r\b"
    r"|(?P<mark>[,;:|\t•·]| [-–—] (?!\d)| and (?=[A-Z][\w ]{1,20}-\d))"
)


def marks(text: str) -> Iterator[re.Match[str]]:
    """The separators and colons that are outside quotes and brackets."""
    return (match for match in _PIECES.finditer(text) if match["mark"])


def split(text: str, only: str = "") -> list[str]:
    """The items of a list, parted by any separator, or by `only` that one."""
    items, start = [], 0
    for mark in marks(text):
        separates = mark[0] == only if only else mark[0] != ":"
        if separates:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item.strip() for item in (*items, text[start:]) if item.strip()]


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def is_quoted(text: str) -> bool:
    if text[:1] + text[-1:] == "“”":
        return "”" not in text[:-1]
    return len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', "")


def literal(text: str) -> str:
    """Text wholly in quotes is taken to the letter. Any other has its spaces tidied."""
    if is_quoted(text):
        return text[1:-1].replace('""', '"').replace("\t", " ")
    return " ".join(text.split())


def unquoted(text: str) -> str:
    """The parts of a text that are outside quotes."""
    return re.sub(QUOTED, "", text) if '"' in text or "“" in text else text


def shown(text: str) -> str:
    """Text as a message cites it."""
    text = " ".join(text.split())
    return f"'{text if len(text) <= 60 else text[:57] + '...'}'"


def lines_of(text: str) -> list[str]:
    text = text.replace("\r\n", "\n")
    for line_end in "\r\u2028\u2029":
        text = text.replace(line_end, "\n")
    return [line.removeprefix("\ufeff") for line in text.split("\n")]


def refuse_controls(text: str) -> None:
    if control := CONTROL.search(text):
        raise MusterError(f"There is a control character (code {ord(control[0])}). Delete it.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise MusterError("Some of this is not readable text. Type it again.") from None
