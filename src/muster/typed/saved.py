"""Recognising the sheets that Muster itself saved, which are read literally.

Neither release quoted every bracket, and 0.1.0 left out labels wherever its own reader could do
without them.
"""

import re

from muster.typed.patterns import SHAPE, UPP
from muster.typed.pieces import Line
from muster.typed.punctuation import QUOTED, unquoted
from muster.typed.secrets import SECRET_LABEL, is_only_a_mark
from muster.typed.words import is_heading, is_name, split_styles

HEADINGS = re.compile(
    "Name,UPP,(?:Str,Dex,End,Int,Edu,Soc,)?Age,Service,Branch,Rank,Rank title,Noble title,Terms,"
    "Alive,Cash,Pension,Skills,Benefits,Career,World,Notes"
    "(?:,Grade,Awards,Schools)?(?:,Condition)?(?:,Referee's notes)?"
)
_FIGURE = (
    r"(?:[\dA-F]{6}|(?:Str|Dex|End|Int|Edu|Soc|Age) \d+|\d+ terms?|(?:Pension )?-?Cr[\d,]*\d"
    r"|No pension)"
)
_FIGURES = re.compile(rf"{_FIGURE}(?:(?:  ?|, ){_FIGURE})*")
_WHO = rf"(?P<who>(?:{QUOTED}|[^\s()\[\],;:|—]|, (?=[JS]r\b)| (?! |[-–]+ ))++)"
HEADER = re.compile(rf"(?P<dead>† )?(?P<name>Name: )?{_WHO}(?:  (?P<figures>{_FIGURES.pattern}))?")
_ORDER = (
    "Service Rank Grade Title Branch Career World Skills Benefits Awards Schools Notes Condition"
)
_PLACES = {label: at for at, label in enumerate((*_ORDER.split(), SECRET_LABEL))}


def mark_saved(lines: list[Line]) -> None:
    """Mark the lines of each saved sheet, and say which of them starts it."""
    blocks: list[list[Line]] = []
    for line in (each for each in lines if not each.pieces):
        joined = line.bullet or not line.apart or _FIGURES.fullmatch(line.text)
        if blocks and joined and not line.heading:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    fits = [True, *map(_fits, blocks), True]
    for at, (first, *body) in enumerate(blocks):
        # With no UPP, it takes saved sheets on both sides to show that this is one.
        sure = UPP.search(body[0].text if first.heading and body else first.text)
        if fits[at + 1] and (sure or fits[at + 2]) and (fits[at] or (sure and _is_named(first))):
            for line in (first, *body):
                line.saved, line.opens = True, line is first


def _is_named(line: Line) -> bool:
    return is_name(split_styles(line.text.partition("  ")[0].lstrip("† ")).rest)


def _fits(block: list[Line]) -> bool:
    first, *body = block
    match = HEADER.fullmatch(first.text)
    if not match or first.bullet or first.indent or first.heading not in (0, 2):
        return False
    figures = bool(first.heading and body and body[0].apart and _FIGURES.fullmatch(body[0].text))
    body = body[figures:]
    places = [_PLACES.get(line.text.partition(": ")[0], -1) for line in body]
    if -1 in places or places != sorted(places) or is_only_a_mark(match["who"]):
        return False
    if not all(line.raw.startswith("- **" if first.heading else line.text[:4]) for line in body):
        return False
    if UPP.match(match["figures"] or ""):
        return True
    who = unquoted(match["who"])
    if re.search(r"-\d", who) or any(shape.lastgroup != "level" for shape in SHAPE.finditer(who)):
        return False
    if match["figures"] or figures:
        return True
    if match["name"]:
        # With lines under it, that is how most people type a sheet, but they use none of these.
        return not places or bool(match["dead"]) or who in ("", "Unnamed")
    titles, _, name = split_styles(match["who"])
    named = is_name(name) and not is_heading(unquoted(name))
    return named and bool(places or titles or match["dead"])
