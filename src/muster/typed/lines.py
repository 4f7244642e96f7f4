"""The first stage: a page is cut into lines, without its Markdown, bullets and wrapping."""

import re
from collections.abc import Callable, Iterator

from muster.rules.spelling import squash
from muster.typed.labels import LABELS
from muster.typed.patterns import UPP
from muster.typed.pieces import Line, kinds, piece
from muster.typed.punctuation import BRACKETED
from muster.typed.secrets import SECRET_LABEL, as_kept

# What Muster prints under a character, in indented lines, that is no part of the sheet. Its first
# line tells it from a history of the user's own.
_REPORT = re.compile(r"(History|Story):\nComing of age|Progress:\nAs of \d{3}-\d.*|Seed: \d+\n.*")
_MARKER = re.compile(
    r"(?:> ?)*+(?:(?P<heading>#+)\s*|(?P<count>\d{1,5}[.)])(?:\s+|(?=[A-Z][a-z]))|([-*+•])\s+)?"
)
_MARKUP = re.compile(
    r"\\([!-/:-@\[-`{-~])|\*\*|(?<!\w)__|__(?!\w)|`|(?<!\S)\*(?=\w)"
    r"|(?<=[\w:])\*(?![^\s.,;:])"
)
_BANNER = re.compile(r"(?!~~\w)[-=*~_]{2,9} *+([^-=*~_:]++)[-=*~_]{2,9}")
_RULE = re.compile(r"[-=_*~`#>|:+\s\u2500-\u257f]*|```.*")
_BORDER = re.compile(r":?\s*+[|│]\s*")
_NO_COLON = re.compile(
    r"(?i:(?:skills|benefits|possessions|equipment|inventory|home ?world)(?=\s++[^:(|])"
    r"|(?:name|service|career|branch|rank)(?= [-–=] |\t))|Name(?= +[A-Z][a-z])"
)
_RUN_TOGETHER = re.compile(r"(?<=[a-z\d])(?=(?:UPP|TOS|Age|Grade):)|(?<=[a-z]-\d)(?=[A-Z][a-z])")
# The colon of `Jo 787A62 (age 30): Pilot-1` ends no label.
_BEFORE_SKILLS = re.compile(
    rf"{UPP.pattern}[)\]]?(?:[ -]{{0,3}}(?:{BRACKETED})){{1,6}}(?=: [A-Za-z ]{{2,30}}-\d)"
)
_WRAPPED_FROM = 28  # No terminal is so narrow as to break a shorter line.
_BANNER_LEVEL = 7  # Below all of Markdown's headings.


def escaped(text: str) -> str:
    """Put a backslash before whatever in a plain text would be taken for Markdown."""
    return re.sub(r"[\\*`]|_(?=_)|(?<=_)_", r"\\\g<0>", text)


def page_lines(source: list[str], is_known: Callable[[str], object]) -> list[Line]:
    """Make the lines of a page. `is_known` finds skills and benefits that wrapping has cut."""
    lines: list[Line] = []
    above: list[str] = []
    report, end = None, -1
    for number, raw in enumerate(source, 1):
        start, end = end + 1, end + 1 + len(raw)
        text, indent = raw.strip(), len(raw) - len(raw.lstrip())
        if _RULE.fullmatch(text):
            above.append(raw.rstrip())
            continue
        at = range(start + indent, start + indent + len(text))
        apart = bool(above or report is not None or not lines)
        line, above = Line(text, at, number, raw.rstrip(), above, apart, indent=indent), []
        if report is None or indent <= report:
            under = source[number].strip() if number < len(source) else ""
            report = indent if _REPORT.fullmatch(f"{text}\n{under}") else None
        if report is not None:
            noted = text.startswith(SECRET_LABEL) or (lines and "secret" in kinds(lines[-1].pieces))
            kind = "secret" if noted and indent > report else "skipped"
            line.pieces = [piece(text, kind, as_kept(text))]
        elif not _unmark(line) and not apart and _carries_on(lines[-1], line, is_known):
            last = lines[-1]
            last.text, last.raw = f"{last.text} {line.text}", f"{last.raw}\n{line.raw}"
            last.at = [*last.at, start - 1, *line.at]
            continue
        if lines and (cells := list(_under_headings(lines[-1], line))):
            lines[-1].pieces = [piece(lines[-1].text, "label")]
            lines += cells
        elif line.text:
            lines.append(line)
    return lines


def _unmark(line: Line) -> bool:
    """Take off a line's markup. Return whether it opened with a bullet, number or the like."""
    marker, banner = _MARKER.match(line.text), _BANNER.fullmatch(line.text)
    assert marker
    if banner or marker[0]:
        line.cut(*(banner.span(1) if banner else (marker.end(), None)))
        line.heading = len(marker["heading"] or "") or (_BANNER_LEVEL if banner else 0)
        line.bullet = bool(marker[3] or marker["count"])
        line.apart = line.apart or bool(line.heading or marker["count"])
    if any(mark in line.text for mark in ("\\", "*", "`", "__")):
        line.rewrite(_MARKUP)
        line.cut(0)
    if line.text[:1] in "|│" and line.text[-1:] in "|│" and line.text[:2] != "||":
        line.cut(1, -1)
        if len(_BORDER.findall(line.text)) == 1:  # `| Age | 30 |` is `Age: 30`.
            line.rewrite(_BORDER, ": ")
            line.cut(0)
    return bool(marker[0])


def tidy(line: Line) -> None:
    """Put in the colons and spaces that people and web pages leave out."""
    if label := _NO_COLON.match(line.text):
        line.rewrite(re.compile(rf"(?<=^.{{{label.end()}}})(?: [-–=])?\s+"), ": ")
    if ("):" in line.text or "]:" in line.text) and (head := _BEFORE_SKILLS.search(line.text)):
        line.text = f"{line.text[: head.end()]} {line.text[head.end() + 1 :]}"
    if '"' not in line.text and "otes:" not in line.text:
        line.rewrite(_RUN_TOGETHER, "  ")


def _under_headings(above: Line, line: Line) -> Iterator[Line]:
    """Yield a line for each cell, if this is a row of values under a row of labels."""
    if above.text[:3].lower() not in ("str", "upp", "age") or ":" in above.text or above.field:
        return
    cell = r"[^|│\t]+" if re.search("[|│\t]", above.text) else r"\S+(?:\s+\(\S*)?"
    labels = [LABELS.get(squash(label)) for label in re.findall(cell, above.text)]
    cells = list(re.finditer(cell, line.text))
    if len(labels) == len(cells) > 2 and all(labels):
        for field, found in zip(labels, cells, strict=True):
            made = Line(line.text, line.at, line.number, found[0].strip(), field=field or "")
            made.cut(*found.span())
            yield from [made] if made.text else []


def _carries_on(last: Line, line: Line, is_known: Callable[[str], object]) -> bool:
    """Whether a terminal wrapped a line with a hanging indent, or cut it in a skill's name."""
    before = last.text
    if before.endswith(":") or len(before) > 5000 or re.match(r"[\w '’]{1,30}:", line.text):
        return False
    if line.indent - last.indent == 2 and len(before) >= _WRAPPED_FROM and not last.bullet:
        return bool(re.search(r"[\d:]", before))
    _, comma, cut = before.rpartition(",")
    head = re.match(r"[^\d,]+", line.text)
    return bool(comma and head and cut[-1:].isalpha() and is_known(cut + head[0]))
