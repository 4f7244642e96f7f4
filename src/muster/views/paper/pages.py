"""Lays rows out on pages, between a masthead and the fair-use line."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from threading import Lock

from msgspec import Struct
from reportlab.lib.colors import Color
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from muster.rules.spelling import look_up
from muster.views.paper.layout import PADDING, Cell, Line, PageRow, Text
from muster.views.paper.lettering import (
    BLACK,
    HEADING,
    LABEL,
    LONG_TITLE,
    PALE,
    RED,
    REGULAR,
    TITLE,
    undrawable,
    wrap,
)

SIZES = {"a4": A4, "letter": LETTER}
PAPERS = tuple(SIZES)

_MARGIN = 36
_MASTHEAD = 15
_FOOTER = 10
_LONG_TITLE = 45
# A taller row is split between pages, because moving it whole would leave a hole.
_KEPT_WHOLE = 150
_FAIR_USE = (
    "Made with Muster. The Traveller game in all forms is owned by Mongoose Publishing. "
    "For personal, non-commercial use only."
)
# reportlab reads a font through one shared cursor while it embeds it.
_EMBEDDING = Lock()


class Printed(Struct, frozen=True):
    """A finished file. `undrawable` has each character that a PDF's font could not draw."""

    content: bytes
    undrawable: str = ""


def title_row(text: str) -> PageRow:
    style = TITLE if len(text) <= _LONG_TITLE else LONG_TITLE
    return PageRow([Cell([Text(text, style)])], padding=3, space_before=3)


class Pages:
    """A PDF that is being written. `kind` is printed at the top of every page."""

    def __init__(self, kind: str, paper: str) -> None:
        size = look_up(paper, SIZES, "paper")
        self.width: float = size[0] - 2 * _MARGIN
        self._top: float = size[1] - _MARGIN - _MASTHEAD
        self._bottom = _MARGIN + _FOOTER
        self._y = self._top
        self._kind = kind
        self._subject = ""
        self._page = 0
        self._undrawable: dict[str, None] = {}
        self._file = BytesIO()
        # `invariant` leaves the time of day out, so the same input gives the same bytes.
        self._canvas = Canvas(
            self._file,
            size,
            invariant=True,
            initialFontName=REGULAR,  # type: ignore[arg-type]  # The stubs take it for a number.
        )
        self._canvas.setTitle(kind)
        self._canvas.setAuthor("")
        self._canvas.setSubject("Classic Traveller")
        self._canvas.setCreator("Muster")

    def room_after(self, rows: Iterable[PageRow]) -> float:
        """Return the height that these rows would leave free on one page."""
        return self._top - self._bottom - sum(row.height(self.width) for row in rows)

    def add(self, subject: str, rows: Sequence[PageRow]) -> None:
        """Start a new page. Any that follow from it are headed with `subject`."""
        for content in (each for row in rows for cell in row.cells for each in cell.contents):
            if isinstance(content, Text):
                self._undrawable |= dict.fromkeys(undrawable(content.text))
        self._subject, self._page = subject, 0
        self._open_page()
        for at, row in enumerate(rows):
            if self._y - self._room_to_start(rows, at) < self._bottom:
                self._turn_page(row)
            self._y -= row.space_before
            self._flow(row)
        self._canvas.showPage()

    def printed(self) -> Printed:
        with _EMBEDDING:
            self._canvas.save()
        return Printed(self._file.getvalue(), "".join(self._undrawable))

    def _room_to_start(self, rows: Sequence[PageRow], at: int) -> float:
        height = rows[at].height(self.width)
        if height > _KEPT_WHOLE:
            return _KEPT_WHOLE / 3
        if rows[at].keep_with_next and at + 1 < len(rows):
            together = height + self._room_to_start(rows, at + 1)
            if together <= (self._top - self._bottom) / 2:  # More would leave a hole too.
                return together
        return height

    def _flow(self, row: PageRow) -> None:
        columns = row.columns(self.width)
        while True:
            room = self._y - self._bottom - 2 * row.padding
            fitting = [_as_many_as_fit(column, room) for column in columns]
            self._draw(row, fitting)
            columns = [column[len(fit) :] for column, fit in zip(columns, fitting, strict=True)]
            if not any(columns):
                return
            self._turn_page(row)

    def _draw(self, row: PageRow, columns: Sequence[Sequence[Line]]) -> None:
        canvas, left, height = self._canvas, float(_MARGIN), row.height_of(columns)
        foot = self._y - height
        for cell, width, lines in zip(row.cells, row.widths(self.width), columns, strict=True):
            if cell.shade:
                canvas.setFillColor(cell.shade)
                # Short of the top, so as not to cover the rule of the row above.
                canvas.rect(left, foot, width, height - 0.8, stroke=0, fill=1)
            top = self._y - row.padding
            for line in lines:
                line.draw(canvas, left + PADDING, top, width - 2 * PADDING)
                top -= line.height
            left += width
            if row.ruling == "boxed":
                self._rule(left - width, self._y, left - width, foot, row.rule_colour)
        if row.ruling == "boxed":
            self._rule(left, self._y, left, foot, row.rule_colour)
        if row.ruling != "none":
            self._rule(_MARGIN, foot, left, foot, row.rule_colour)
        self._y = foot

    def _rule(
        self, x: float, y: float, to_x: float, to_y: float, colour: Color, weight: float = 0
    ) -> None:
        self._canvas.setStrokeColor(colour)
        self._canvas.setLineWidth(weight or (0.4 if colour == PALE else 0.8))
        self._canvas.line(x, y, to_x, to_y)

    def _turn_page(self, row: PageRow) -> None:
        self._canvas.showPage()
        self._open_page()
        if row.head:
            self._draw(row.head, row.head.columns(self.width))

    def _open_page(self) -> None:
        self._page += 1
        self._y = self._top
        top, right = self._top + _MASTHEAD, _MARGIN + self.width
        Text(self._kind.upper(), HEADING).draw(self._canvas, _MARGIN + PADDING, top, self.width)
        self._flush_right(self._running_head(), top - 1)
        self._rule(_MARGIN, self._top + 2.6, right, self._top + 2.6, BLACK, 2)
        self._rule(_MARGIN, self._top, right, self._top, RED)
        Text(_FAIR_USE, LABEL).draw(self._canvas, _MARGIN + PADDING, _MARGIN + 4, self.width)
        self._flush_right(f"Page {self._page}", _MARGIN + 4)

    def _running_head(self) -> str:
        if self._page == 1:
            return "For Classic Traveller"
        first, *rest = wrap(self._subject, LABEL, self.width / 2) or [self._kind]
        return f"{first}{'…' if rest else ''}, continued"

    def _flush_right(self, text: str, top: float) -> None:
        width = LABEL.width(text)
        Text(text, LABEL).draw(self._canvas, _MARGIN + self.width - PADDING - width, top, width)


def _as_many_as_fit(lines: Sequence[Line], room: float) -> Sequence[Line]:
    for at, line in enumerate(lines):
        room -= line.height
        if room < -0.01:  # Heights that were summed in another order differ by a rounding error.
            return lines[:at]
    return lines
