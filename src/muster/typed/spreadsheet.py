"""A spreadsheet's roster: a row of headings, and then a character to a row."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from msgspec.structs import replace

from muster.rules.characters import CHARACTERISTICS
from muster.rules.skills import SkillList
from muster.rules.spelling import squash
from muster.typed import values
from muster.typed.labels import LABELS
from muster.typed.patterns import UPP
from muster.typed.pieces import LISTS, Group, Line, Piece, error, kinds, piece
from muster.typed.punctuation import shown, unquoted
from muster.typed.ratings import find_skill
from muster.typed.saved import HEADINGS
from muster.typed.scanner import MONEY, Scanner
from muster.typed.secrets import SECRET_LABEL, as_kept, is_only_a_mark, is_secret
from muster.typed.words import is_name

_TITLE_ROWS = 20  # How far down the headings may be.
_NAME_PARTS = {"firstname": 0, "givenname": 0, "forename": 0, "first": 0, "middlename": 1}
_NAME_PARTS |= {"lastname": 2, "surname": 2, "familyname": 2, "last": 2}
_A_SHEET = re.compile(rf"{UPP.pattern}|(?i:^\W*name:|[a-z]-\d\b|\b(?:str|dex):? \d)")
_NO_ROW = re.compile(r"(?i)totals?:?$|# ")
_DOUBLED = re.compile(r'"(")')
_MARKDOWN = re.compile(r"^(?:[\s>#•+*-]|\d{1,5}[.)])+|[*`]|(?<![^\W_])_+|_+(?![^\W_])")
_NUMBERS = ("age", "terms", "rank", *CHARACTERISTICS)
_UNITS = {
    **dict.fromkeys(("", "cr", "credits"), ""),
    **dict.fromkeys(("k", "kcr", "000", "000s", "cr000", "cr1000", "thousands"), "KCr"),
    **dict.fromkeys(("m", "mcr", "millions"), "MCr"),
}

Cell = list[Line]  # Its lines that are not blank.
Columns = list[tuple[str, str]]  # The heading and the field of each.
Reader = Callable[[str, str, str], list[Piece]]  # Takes a heading, its field and a text.


def find_headings(lines: list[str], skills: SkillList) -> tuple[int, str] | None:
    """Return the index of the row of headings and its delimiter, if this is a roster."""
    for at, line in enumerate(lines[:_TITLE_ROWS]):
        for delimiter in filter(line.__contains__, ",;\t|"):
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            if any('"' in cell or ":" in cell.rstrip(": ") for cell in cells):
                continue
            fields = {_field(cell, skills) for cell in cells} - {""}
            # In `| Name | Kit |` over `| Age | 30 |`, the labels run down the side.
            side = (x.strip("| ").partition(delimiter)[0] for x in lines[at + 1 : at + 4])
            several = len(fields) > 1 or not (at or any(squash(x) in LABELS for x in side))
            nameless = {"upp", "Str"} & fields and (delimiter != "|" or not at)
            skilled = "skills" in fields and len(cells) > 2 and len(fields - {"level"}) > 1
            if several and (nameless or skilled or {"name", "name part"} & fields):
                # A table further down is part of the prose about a character above it.
                return None if any(map(_A_SHEET.search, lines[:at])) else (at, delimiter)
    return None


def _field(heading: str, skills: SkillList) -> str:
    """Return a heading's field. `Skill 2` and `Cash (Cr)` count as `Skill` and `Cash`."""
    name, _, bracket = heading.partition("(")
    key = squash(name)
    field = "skills" if re.fullmatch(r"skills?\d*", key) else LABELS.get(key, "")
    if field in MONEY:
        return "" if _unit(heading) is None else field
    # Any other bracket may mark the column as secret.
    if is_secret(heading) or (bracket and squash(bracket) not in ("hex", "years", "yrs", "public")):
        return "level" if find_skill(heading, skills) not in (None, skills.find(name)) else ""
    return field or ("name part" if key in _NAME_PARTS else "level" if skills.find(name) else "")


def _unit(heading: str) -> str | None:
    """Return the unit of a heading like `Cash (KCr)`, or None for an unknown one like monthly."""
    unit = re.sub("(per|a)?(year(ly)?|yr|annual)$", "", squash(heading.partition("(")[2]))
    return _UNITS.get(unit.removeprefix("in"))


def roster(source: list[str], start: int, delimiter: str, skills: SkillList) -> Iterator[Group]:
    """Yield a character for each row. Other text goes with the nearest character."""
    saved = bool(HEADINGS.fullmatch(source[start].strip()))
    text, read = "\n".join(source), lru_cache(1024)(partial(_pieces, Scanner(skills, saved)))
    lines: list[Line] = []
    at, first = 0, None
    for number, title in enumerate(source[:start], 1):
        if squash(title) not in ("", "sep") and not title.startswith("```"):
            lines.append(_held(title, at, number, f' "{delimiter}'))
        at += len(title) + 1
    rows = _rows(text, at, start + 1, delimiter)
    top = next(rows)[1]
    headings = [_text(cell) for cell in top]
    columns = _columns(headings, skills)
    for (heading, field), cell in zip(columns, top, strict=True):
        odd = not field and as_kept(heading) is None and not (saved or is_secret(heading))
        warning = f"The column {shown(heading)} is kept in your secret notes." if odd else ""
        if field == "name" and not _field(heading, skills):
            warning = f"The column {shown(heading)} is a guess at the names."
        for line in cell:
            line.pieces = [piece(line.text, "label", warning=warning if line is cell[0] else "")]
        lines += cell
    for row, cells in rows:
        texts = [_text(cell) if cell else "" for cell in cells]
        # Headings may be repeated, and Markdown adds a rule under them or a fence at the end.
        if not row.pieces and (texts == headings or not any(x.strip("-:` ") for x in texts)):
            continue
        head, *others = [*filter(None, texts)] or [row.text]
        remark = _NO_ROW.match(head) or (texts[0] and not others and not _is_somebody(head))
        if any(texts[len(headings) :]):
            cause = f"{shown(row.text)} has {len(texts)} cells under {len(headings)} headings."
            advice = f'A cell that holds a {delimiter!r} needs "double quotes" around it.'
            row.pieces = [error(row.text, "upp", f"{cause} {advice}")]
        elif remark and not row.pieces:
            lines.append(_held(row.text, row.at[0], row.number, f" {delimiter}"))
            continue
        if first:
            yield lines, first
            lines = []
        found = [row] if row.pieces else list(_read_row(columns, cells, read, saved))
        lines += found
        first = found[0]
    yield lines, first


def _columns(headings: list[str], skills: SkillList) -> Columns:
    """Pair headings with fields. If none is for names, guess that an unknown first one is."""
    found = [_field(heading, skills) for heading in headings]
    first = next(at for at, heading in enumerate(headings) if heading)
    if "name" in found:
        found = [field.replace("name part", "") for field in found]
    elif not found[first] and "name part" not in found and not is_secret(headings[first]):
        found[first] = "name" if any(map(str.isalpha, headings[first])) else ""
    return list(zip(headings, found, strict=True))


def _text(cell: Cell) -> str:
    return cell[0].text if len(cell) == 1 else " ".join([line.text for line in cell])


def _held(text: str, at: int, number: int, edges: str) -> Line:
    kept = text.strip(edges) or text
    at += text.find(kept)
    return Line(kept, range(at, at + len(kept)), number, kept, pieces=[piece(kept, "words")])


def _is_somebody(cell: str) -> bool:
    """Whether the only cell of a row is a character, and not a remark under the table."""
    named = is_name(cell) and ":" not in unquoted(cell) and not is_only_a_mark(cell)
    return named or bool(UPP.fullmatch(cell.removeprefix("UPP ")))


def _rows(text: str, at: int, number: int, delimiter: str) -> Iterator[tuple[Line, list[Cell]]]:
    """Yield each row as one line, and its cells. The csv module cannot say where a cell was."""
    rest = rf"[^{delimiter}\n]*+"
    pattern = re.compile(rf' *+(?:"((?:[^"]++|"")*+)"|(?!")|(?P<open>))({rest})(?P<end>.|\n|\Z)')
    while at < len(text):
        start, cells, unclosed = at, [], False
        while match := pattern.match(text, at):
            end, quoted = match.end(3), match[1] is not None and not match[3].strip()
            cells.append(_cell(text, *(match.span(1) if quoted else (at, end)), number, quoted))
            at, unclosed = match.end(), unclosed or match["open"] is not None
            if match["end"] != delimiter:
                break
        whole = text[start:at].removesuffix("\n")
        row = Line(whole, range(start, start + len(whole)), number, whole)
        if unclosed:
            cause = f"A double quote is opened and never closed in {shown(whole)}."
            row.pieces = [error(whole, "upp", cause)]
        yield row, cells
        number += whole.count("\n") + 1


def _cell(text: str, at: int, end: int, number: int, quoted: bool) -> Cell:
    whole = text[at:end]
    if not quoted and whole == whole.strip():  # Most cells are so, and this is quicker.
        return [Line(whole, range(at, end), number, whole)] if whole else []
    lines, above = [], list[str]()
    for part in whole.split("\n"):
        if part.strip():
            lines.append(line := Line(part, range(at, at + len(part)), number, part, above))
            if quoted and '"' in part:
                line.rewrite(_DOUBLED)
            line.raw, above = line.text.rstrip(), []
            line.cut(0)
        else:
            above.append(part)
        at += len(part) + 1
    return lines


def _read_row(columns: Columns, cells: list[Cell], read: Reader, saved: bool) -> Iterator[Line]:
    filled = [(*column, cell) for column, cell in zip(columns, cells, strict=False) if cell]
    parts = [(x.partition("(")[0], cell) for x, field, cell in filled if field == "name part"]
    parts.sort(key=lambda part: _NAME_PARTS[squash(part[0])])
    name = " ".join(_text(cell) for _, cell in parts)
    for heading, field, cell in filled:
        if cell[1:] and field not in (*LISTS, "") and ":" not in _text(cell):
            at = [each for line in cell for each in (*line.at, line.at[-1] + 1)]
            cell[:] = [replace(cell[0], text=_text(cell), raw=_text(cell), at=at[:-1])]
        hiding = ""  # In a cell that holds a list, a line break separates items until prose begins.
        for line in cell:
            line.field, line.saved, text = heading, saved, line.text
            if not field and as_kept(heading) == "":
                line.pieces = [piece(text, "secret", as_kept(f"{SECRET_LABEL}: {text}"))]
            elif not field:
                line.raw = f"{heading}: {text}" if heading and line is cell[0] else line.raw
                line.pieces = [piece(text, "remark" if heading else "words")]
            elif hiding or text.startswith("##"):
                line.in_prose, hiding = True, hiding or "hidden"
                line.pieces = [piece(text, hiding)]
            elif field == "name part":
                found = read("Name", "name", name)
                whole = kinds(found) == {"name"}
                line.pieces = [piece(text, "name", found[0].value, "" if whole else text)]
            else:
                line.pieces = read(heading, field, text)
                # A cell keeps its Markdown, which must not disguise a mark like `**Secret:**`.
                plain = _MARKDOWN.sub("", text)
                if plain != text and plain and "secret" in kinds(read(heading, field, plain)):
                    line.pieces = [piece(text, "secret")]
                begun = kinds(line.pieces) if cell[1:] else set()
                marked = "secret" in begun or ("hidden" in begun and text[-1] in ":,")
                hiding = "hidden" if marked else "words" if "prose" in begun else ""
            yield line


def _pieces(scanner: Scanner, heading: str, field: str, cell: str) -> list[Piece]:
    if field in ("level", "upp") and (cell.lower() in values.BLANKS or is_secret(cell)):
        return [piece(cell, "hidden" if is_secret(cell) else "label")]
    if field == "level":
        if re.search(r"\b0\d|\.(19|20)\d\d$", cell):
            cause = "is not a rating: a spreadsheet seems to have turned it into a date."
            advice = f"Type it again in a Skills column, like {heading}-2.1.3."
            return [error(cell, "skills", f"{shown(cell)} {cause} {advice}")]
        return [Piece(0, len(cell), "skills", heading, cell)]
    typed = cell
    if field == "upp":  # An apostrophe or a formula stops a spreadsheet from making it a number.
        return [values.upp(cell, re.sub(r"(?i)^upp:? ?", "", cell).lstrip("='").strip('"'))]
    if field in MONEY and re.fullmatch(r"(?i)[^a-z]*\d(e\+\d+)?", cell):
        typed += _unit(heading) or ""
    if field in _NUMBERS and not cell.isdigit():
        typed = re.sub(r"^(\d+)[.,]0+$", r"\1", cell)
    found = scanner.line(typed, field)
    return found if typed == cell else [replace(each, start=0, end=len(cell)) for each in found]
