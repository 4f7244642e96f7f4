"""What a page is made of: rows of cells, which hold text and tick boxes. Sizes are in points.

Text is never read as markup, so whatever a user typed is drawn as it stands.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from muster.views.paper.lettering import BLACK, BODY, GREY, HEADING, PALE, RED, SMALL, Style, wrap

PADDING = 4
_BOX, _BOX_PITCH = 9.5, 12
_MOST_LINES_OF_BOXES = 3
_IN_A_BOX = Style(6, colour=GREY)


class Text(Struct, frozen=True):
    text: str
    style: Style = BODY
    centred: bool = False
    listing: bool = False

    @property
    def height(self) -> float:
        return self.style.leading

    def lines(self, width: float) -> list["Line"]:
        lines = wrap(self.text, self.style, width, self.listing)
        return [Text(line, self.style, self.centred) for line in lines]

    def draw(self, canvas: Canvas, left: float, top: float, width: float) -> None:
        style = self.style
        indent = (width - style.width(self.text)) / 2 if self.centred else 0
        canvas.setFont(style.font, style.size)
        canvas.setFillColor(style.colour)
        canvas.drawString(left + indent, top - self.height / 2 - 0.36 * style.size, self.text)


class Boxes(Struct, frozen=True):
    """Boxes to tick in pencil, each with a faint caption or none. The first `filled` are inked."""

    captions: Sequence[str]
    filled: int = 0

    @property
    def height(self) -> float:
        return BODY.leading

    def lines(self, width: float) -> list["Line"]:
        count, across = len(self.captions), int(width // _BOX_PITCH)
        if count > across * _MOST_LINES_OF_BOXES:  # Too many to count by eye.
            return Text(f"{self.filled} held").lines(width)
        lines: list[Line] = [
            Boxes(self.captions[start : start + across], self.filled - start)
            for start in range(0, count, across)
        ]
        if self.filled > count:
            lines += Text(f"and {self.filled - count} more", SMALL).lines(width)
        return lines

    def draw(self, canvas: Canvas, left: float, top: float, width: float) -> None:
        top -= (self.height - _BOX) / 2
        canvas.setLineWidth(0.5)
        canvas.setStrokeColor(GREY)
        for at, caption in enumerate(self.captions):
            x = left + at * _BOX_PITCH
            canvas.rect(x, top - _BOX, _BOX, _BOX)
            if at < self.filled:
                canvas.setFillColor(BLACK)
                canvas.rect(x + 1.5, top - _BOX + 1.5, _BOX - 3, _BOX - 3, stroke=0, fill=1)
            elif caption:
                text = Text(caption, _IN_A_BOX, centred=True)
                text.draw(canvas, x, top - (_BOX - text.height) / 2, _BOX)


Line = Text | Boxes


class Cell(Struct, frozen=True):
    """`share` is its width, relative to the other cells of the row."""

    contents: Sequence[Line]
    share: float = 1
    shade: Color | None = None


class PageRow(Struct, frozen=True):
    """Cells side by side. A row grows to hold its text, and may run over to the next page."""

    cells: Sequence[Cell]
    ruling: Literal["none", "boxed", "underlined"] = "none"
    rule_colour: Color = PALE
    least_height: float = 0
    # Above and below the text.
    padding: float = 1.5
    space_before: float = 0
    # This keeps a heading off the foot of a page, and a short table on one page.
    keep_with_next: bool = False
    # The head of the table that this row is in, repeated when the row opens a page.
    head: "PageRow | None" = None

    def widths(self, width: float) -> list[float]:
        whole = sum(cell.share for cell in self.cells)
        return [width * cell.share / whole for cell in self.cells]

    def columns(self, width: float) -> list[list[Line]]:
        """Return the lines of each cell."""
        return [
            [line for content in cell.contents for line in content.lines(each - 2 * PADDING)]
            for cell, each in zip(self.cells, self.widths(width), strict=True)
        ]

    def height_of(self, columns: Sequence[Sequence[Line]]) -> float:
        tallest = max(sum(line.height for line in column) for column in columns)
        return max(tallest + 2 * self.padding, self.least_height)

    def height(self, width: float) -> float:
        return self.space_before + self.height_of(self.columns(width))


def paragraph(text: str, style: Style = BODY, space_before: float = 0) -> PageRow:
    return PageRow([Cell([Text(text, style)])], space_before=space_before)


def heading(text: str, space_before: float = 7) -> PageRow:
    cell = Cell([Text(text.upper(), HEADING)])
    return PageRow([cell], "underlined", RED, space_before=space_before, keep_with_next=True)
