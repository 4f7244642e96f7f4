"""Marks of secrecy within a line.

No secret depends on these words for its safety: any unknown label or heading is held back
anyway. They catch what would otherwise pass for a value or a public note, like `Forgery-4 (GM)`.
"""

import re

from muster.typed.patterns import UPP
from muster.typed.pieces import Piece
from muster.typed.punctuation import BRACKETED, QUOTED, is_quoted, literal

SECRET_LABEL = "Referee's notes"  # As Muster prints it.

_REFEREE = r"(?:referee|ref|gm|dm|game ?master|umpire)(?:['’]?s)?"
_PLAIN = (
    rf"(?:{_REFEREE}|eyes)[- ]only|not? (?:for|known to) (?:the )?(?:players?|pcs?|party)"
    r"|(?:don['’]?t|do not|never) (?:tell|show|reveal|share)|unknown to (?:the )?(?:players?|pcs?)"
    r"|(?:players?|pcs?|s?he) (?:don['’]?t|doesn['’]?t|do not|does not|must not) (?:know|see|read)"
)
_WORD = rf"(?:{_PLAIN}|{_REFEREE}|secrets?|secretly|private|hidden|spoilers?|confidential)\b"
_FILLER = r"(?:for|to|the|from|my|top|keep|only|eyes|use|notes?|info(?:rmation)?|players?)\b"
_MARK = rf"\b(?:{_FILLER}[ _]){{0,4}}{_WORD}(?:[ _/-](?:{_FILLER}|{_WORD}|#?\d\b)){{0,6}}"
_HAS_WORD = re.compile(rf"(?i)\b{_WORD}")
# Every mark has one of these in it, and they are far quicker to look for.
_MAY_HAVE_WORD = re.compile(
    "ref|gm|dm|master|umpire|eyes|no|do|never|secret|private|hidden|spoil|conf"
)
_COMMENT = r"<!--|%%|^//|\|\|(?=\w)|(?<=\s\s)#\s"
_STRUCK = r"(?P<struck>(?<!~)~~[^~]{1,200}+~~)"
# Slow to compile and to search with, so it is used only on a line that may have one.
_MARKS = rf"{QUOTED}|(?P<mark>(?P<open>[(\[{{<] ?)?(?i:{_MARK})|{_COMMENT}|{_STRUCK})"
_SIGNS = ("<!--", "%%", "//", "||", "~~", "  #")
# These need no colon to be about what follows: `secretly a spy`, `GM knows why`.
_LEADS_ON = re.compile(rf"(?i:secretly|{_REFEREE}[ _](?:notes?|info\w*))\b|GM [a-z]")
_A_FIGURE = re.compile(rf"{UPP.pattern}|-\d[\d.]*")
_STILL_OPEN = re.compile(r"[(\[][^()\[\]]*+$")
_AS_LABEL = re.compile(r"\** ?(?::|[-–—=]+ |[–—])")
_CLOSED = re.compile(r"!? ?[)\]}>]")
_AT_THE_END = re.compile(r"[ .!*]*+(?:[,;]|$)")
_A_MODIFIER = re.compile(r":?\s*[-+−]?\d\b(?! ?[a-z])")
_NOTES_LABEL = re.compile(rf"(?i){_REFEREE}[ _]notes?(?::|$)\s*")


def is_secret(label: str) -> bool:
    return bool(_MAY_HAVE_WORD.search(label.lower()) and _HAS_WORD.search(label.replace("_", " ")))


def is_only_a_mark(text: str) -> bool:
    """Whether a text is only a mark of secrecy, like `Top Secret` but not Secret Sam."""
    return is_secret(text) and bool(re.fullmatch(_MARK, text, re.IGNORECASE))


def as_kept(text: str) -> str | None:
    """Return what follows `Referee's notes:` or `GM notes:`, or None if neither is there."""
    if not (label := _NOTES_LABEL.match(text)):
        return None
    rest = text[label.end() :]
    return literal(rest) if text.startswith(SECRET_LABEL) and is_quoted(rest) else rest


def take_secrets(text: str, separators: str) -> tuple[str, list[Piece]]:
    """Return the text with its secrets blanked out, and their pieces.

    A mark hides its bracket, or the item that it ends, or else the rest of the line.
    """
    found: list[Piece] = []
    if not is_secret(text) and not any(sign in text for sign in _SIGNS):
        return text, found
    public, done = [], 0
    for mark in re.finditer(_MARKS, text):
        if mark["mark"] and mark.start() >= done and (span := _span(mark, done, separators)):
            start, end = span
            # A struck-out line is no secret, but what is under a struck-out UPP is nobody's.
            leads = not mark.start() and (not mark["struck"] or UPP.search(mark[0]))
            end = len(text) if leads else end
            found.append(Piece(start, end, "secret" if leads else "hidden"))
            public += [text[done:start], ";".ljust(end - start)]
            done = end
    return "".join(public) + text[done:], found


def _span(mark: re.Match[str], start: int, separators: str) -> tuple[int, int] | None:
    text, words = mark.string, mark[0].lstrip("([{< ")
    if mark["struck"]:
        return mark.span()
    leads_on = _LEADS_ON.match(text, mark.end() - len(words))
    closed = mark["open"] and _CLOSED.match(text, mark.end())
    end = closed.end() if closed else mark.end()
    if words.lower() == "private" and text[end : end + 1] != ":" and UPP.search(text, 0, 200):
        return None  # It is a rank too.
    if words == "DM" and _A_MODIFIER.match(text, end):
        return None
    before = text[max(start, mark.start() - 500) : mark.start()].rstrip(" \t#*_>")
    if mark["open"] and not closed:
        if not (leads_on or re.match(_REFEREE, words.lower()) or _AS_LABEL.match(text, end)):
            return None  # `Body Pistol (hidden in a boot)`
        # One that opens an item is a tag for what follows.
        return (mark.start(), len(text)) if before[-1:] in ":;" else _bracket(text, mark.start())
    last, label = _AT_THE_END.match(text, end), _AS_LABEL.match(text, end)
    alone = before[-1:] in ",;.-–—" and last and (words.lower() != "private" or not before)
    loud = words.endswith("SECRET") or re.search(_PLAIN, words.lower()) or not words[0].isalpha()
    if not (closed or label or alone or loud or leads_on):
        return None
    if not last and (before[-1:].isdigit() or (label and not words[0].islower())):
        return (mark.start() if before else start), len(text)
    if around := _STILL_OPEN.search(text, max(start, mark.start() - 500), mark.start()):
        return _bracket(text, around.start())
    if leads_on and not last:
        item = max(start, *(text.rfind(each, start, mark.start()) + 1 for each in ",;.:"))
        return (mark.start() if _A_FIGURE.search(text, item, mark.start()) else item), len(text)
    # After `a spy,` or `a spy;` a mark with nothing behind it is about what came before.
    edge = max(start, mark.start() - 3) if last else mark.start()
    item = max(text.rfind(each, start, edge) for each in f"{separators}:")
    for figure in _A_FIGURE.finditer(text, item + 1, edge) if "," in separators else ():
        if any(map(str.isalpha, text[figure.end() : mark.start()])):  # `Pilot-2 Forgery-4 (GM)`
            item = figure.end() - 1
    # In `tall - secret, a spy` the comma does not end the item.
    ends_item = last and before and (closed or last[0][-1:] != "," or "," in separators)
    return max(item + 1, start), end if ends_item else len(text)


def _bracket(text: str, start: int) -> tuple[int, int]:
    bracket = re.compile(BRACKETED).match(text, start)
    return start, bracket.end() if bracket else len(text)
