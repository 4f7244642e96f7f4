"""The embedded font, the styles of type, and breaking text into lines that fit."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from reportlab.lib.colors import Color, HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

BLACK, GREY, PALE, WASH, RED = map(HexColor, (0x111111, 0x555555, 0xA8A8A8, 0xF1F1F1, 0xC4161C))
SUBSTITUTE = "\N{REPLACEMENT CHARACTER}"


def _embedded(name: str) -> TTFont:
    font = TTFont(name, str(Path(__file__).parent / "fonts" / f"{name}.ttf"))
    pdfmetrics.registerFont(font)
    return font


REGULAR, BOLD = "NotoSans-Regular", "NotoSans-Bold"
_DRAWABLE = set(_embedded(REGULAR).face.charToGlyph) & set(_embedded(BOLD).face.charToGlyph)


class Style(Struct, frozen=True):
    size: float
    font: str = REGULAR
    colour: Color = BLACK
    spacing: float = 1.3

    @property
    def leading(self) -> float:
        return self.size * self.spacing

    def width(self, text: str) -> float:
        return pdfmetrics.stringWidth(text, self.font, self.size)


TITLE = Style(20, BOLD, spacing=1.25)
LONG_TITLE = Style(13, BOLD)
FIGURE = Style(14, BOLD, spacing=1.2)
HEADING = Style(8, BOLD, RED)
BODY = Style(9)
STRONG = Style(9, BOLD)
SMALL = Style(7.5, colour=GREY)
LABEL = Style(6.5, colour=GREY)


def tidy(text: str) -> str:
    """Compose accents, and drop what has no ink, such as control codes and soft hyphens."""
    if text.isascii() and text.isprintable():
        return text
    # The font has no minus sign, but its en dash is the same stroke.
    text = text.replace("\N{MINUS SIGN}", "\N{EN DASH}")
    inked = (c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", "".join(inked))


def undrawable(text: str) -> list[str]:
    if text.isascii():
        return []
    return [c for c in tidy(text) if not c.isspace() and ord(c) not in _DRAWABLE]


def wrap(text: str, style: Style, width: float, listing: bool = False) -> list[str]:
    """Return the lines to draw, with a substitute for each character that the font lacks.

    A `listing` breaks after its commas where it can, so that `Vacc Suit-1` stays in one piece.
    """
    lines = []
    substitutes = dict.fromkeys(map(ord, undrawable(text)), SUBSTITUTE)
    for paragraph in tidy(text).translate(substitutes).splitlines():
        line, whole = "", " ".join(paragraph.split())
        if style.width(whole) <= width:  # Most text is a short label or value.
            lines.append(whole)
            continue
        for part in re.split("(?<=,) " if listing else " ", whole):
            if line and style.width(f"{line} {part}") <= width:
                line += f" {part}"
                continue
            lines += [line] if line else []
            *full, line = wrap(part, style, width) if " " in part else _pieces(part, style, width)
            lines += full
        lines.append(line)
    return lines


def _pieces(word: str, style: Style, width: float) -> Iterator[str]:
    """Yield a word whole, or in parts if it is wider than a line."""
    start, used = 0, 0.0
    for at, letter in enumerate(word):
        used += style.width(letter)
        if used > width and at > start:
            yield word[start:at]
            start, used = at, style.width(letter)
    yield word[start:]
