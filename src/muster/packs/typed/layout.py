"""Taking the layout off typed text: Markdown, bullets, numbering, wrapping and histories."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct, structs

from muster.packs.typed.labels import LABELS
from muster.packs.typed.secrets import is_secret_label

# What Muster prints under a character, in indented lines, that is no part of the sheet. Its first
# line tells it from a history of the user's own.
_ACCOUNT = r"(History|Story):\nComing of age|Progress:\nAs of \d{3}-\d.*"
_MARKER = re.compile(
    r"(?:> ?)*+(?:(?P<heading>#+\s*|(?P<count>\d{1,5})[.)]\s+)|(?P<bullet>[-*+•]\s+))?"
)
_MARKUP = r"\\([!-/:-@\[-`{-~])|\*\*|(?<!\w)__|__(?!\w)|`|(?<!\S)\*(?=\w)|(?<=[\w:])\*(?!\S)"
_WRAPPED_FROM = 28  # No terminal is so narrow as to break a shorter line.


class Line(Struct):
    number: int
    text: str
    # Whether a blank line, a heading mark or a number sets it apart from the line before.
    apart: bool
    bullet: bool
    numbered: bool
    indent: int

    @property
    def depth(self) -> int:
        """A bullet or a number sets a line in, as spaces do."""
        return self.indent + (self.bullet or self.numbered)


def escaped(text: str) -> str:
    """Plain text, with a backslash before whatever would be taken for Markdown."""
    if not re.search(r"[\\*`]|__", text):
        return text
    return re.sub(r"[\\*`]|_(?=_)|(?<=_)_", r"\\\g<0>", text)


def _unmarked(text: str) -> str:
    if not any(mark in text for mark in ("\\", "*", "`", "__")):
        return text
    return re.sub(_MARKUP, lambda match: match[1] or "", text)


def plain_lines(lines: list[str], is_known: Callable[[str], object]) -> Iterator[Line]:
    """`is_known` tells the names of skills and benefits, which a wrapped line may have cut."""
    held: Line | None = None
    pieces: list[str] = []
    apart, account = True, None
    for number, raw in enumerate(lines, 1):
        text = raw.strip()
        indent = len(raw) - len(raw.lstrip())
        if account is not None and text and indent > account:
            continue
        if not text.strip("-=_*~`#>| \t") or text.startswith("```"):
            apart = True
            continue
        under = lines[number].strip() if text[-1] == ":" and number < len(lines) else ""
        account = indent if under and re.fullmatch(_ACCOUNT, f"{text}\n{under}") else None
        if account is not None or (text[:5] == "Seed:" and len(text.split()) == 2):
            continue
        marker = _MARKER.match(text)
        assert marker
        text = _unmarked(text[marker.end() :]).strip()
        label, colon, _ = text.partition(":")
        known = colon and (label.replace(" ", "").lower() in LABELS or is_secret_label(label))
        fresh = apart or marker[0] or known
        if held and not fresh and _carries_on(pieces[-1], text, indent - held.indent, is_known):
            pieces.append(text)
            continue
        if held:
            yield structs.replace(held, text=" ".join(pieces))
        apart = apart or bool(marker["heading"])
        held = Line(number, text, apart, bool(marker["bullet"]), bool(marker["count"]), indent)
        pieces, apart = [text], False
    if held:
        yield structs.replace(held, text=" ".join(pieces))


def _carries_on(before: str, text: str, indent: int, is_known: Callable[[str], object]) -> bool:
    if before.endswith(",") or (indent == 2 and len(before) >= _WRAPPED_FROM):
        return not before.endswith(":")
    if "," not in before or not (before[-1].isalpha() or before[-1] == "-"):
        return False
    head = re.match(r"[^\d,]*", text)
    return bool(head and head[0] and is_known(before.rpartition(",")[2] + head[0]))
