"""The character sheet: the classic form's fields, and boxes for Swanson's points."""

from collections.abc import Sequence

from msgspec import Struct
from reportlab.lib.colors import Color

from muster.chargen.model import RETIREMENT_TERMS
from muster.rules.characters import FULL_NAMES, Character
from muster.rules.errors import MusterError
from muster.rules.ruleset import Ruleset
from muster.rules.spelling import squash
from muster.views.formats.statline import benefit_list
from muster.views.paper.layout import Cell, PageRow, Text, heading, paragraph
from muster.views.paper.lettering import BODY, FIGURE, LABEL, STRONG, WASH
from muster.views.paper.pages import Pages, Printed, title_row
from muster.views.paper.progress import LEGEND, SPARE_ROW, skill_rows
from muster.views.wording.words import credits, tallied
from muster.worlds.careers.book import standard_careers

_FIELD_HEIGHT = 26
_SKILL_ROWS = 14
_SPARE_ROWS = 6
_FEWEST_SPARE_ROWS = 2


class Particulars(Struct, frozen=True):
    """What a campaign or a career's history knows beyond the character itself."""

    date: str = ""
    birthdate: str = ""
    special_assignments: tuple[str, ...] = ()
    referee_notes: str = ""
    # Str, Dex and End, less any wounds. The condition is empty for someone unhurt.
    current: tuple[int | None, ...] = ()
    condition: str = ""
    outlook: str = ""
    kit: str = ""
    role: str = ""


def character_sheets(
    sheets: Sequence[tuple[Character, Particulars]], ruleset: Ruleset, paper: str
) -> Printed:
    """Each character starts a page. What is not known is left blank, to write in."""
    if not sheets:
        raise MusterError("There are no characters to print.")
    pages = Pages("Character sheet", paper)
    for character, particulars in sheets:
        pages.add(character.called, _sheet(character, particulars, ruleset, pages))
    return pages.printed()


def _sheet(
    character: Character, particulars: Particulars, ruleset: Ruleset, pages: Pages
) -> list[PageRow]:
    above = [*_personal_data(character, particulars), *skill_rows(character, ruleset)]
    below = [
        LEGEND,
        *_service_history(character, particulars),
        *_possessions(character),
        heading("Psionics (confidential)"),
        _fields(
            _field("Date of test"),
            _field("PSR", share=0.5),
            _field("Trained?", share=0.7),
            _field("Date completed"),
            _field("Talents and current levels", share=3.6),
        ),
        *_notes(character, particulars),
    ]
    # Spare rows give way to keep the sheet to one page, unless it will run over anyway.
    fitting = int(pages.room_after(above + below) // SPARE_ROW.height(pages.width))
    wanted = max(_SPARE_ROWS, _SKILL_ROWS - len(character.skills))
    spare = min(fitting, wanted) if fitting >= _FEWEST_SPARE_ROWS else _SPARE_ROWS
    rows = [*above, *[SPARE_ROW] * spare, *below]
    for_notes = heading("Notes from play")
    room = int(pages.room_after([*rows, for_notes])) - 1
    if room >= _FIELD_HEIGHT:
        rows += [for_notes, PageRow([Cell([])], "boxed", least_height=room)]
    return rows


def _field(label: str, value: object = None, share: float = 1) -> Cell:
    entry = Text("" if value is None else str(value), listing=True)
    return Cell([Text(label, LABEL), entry], share)


def _fields(*cells: Cell, spare_lines: int = 0) -> PageRow:
    return PageRow(cells, "boxed", least_height=_FIELD_HEIGHT + spare_lines * BODY.leading)


def _figure(label: str, value: object, share: float = 1, shade: Color | None = None) -> Cell:
    figure = Text("" if value is None else str(value), FIGURE, centred=True)
    return Cell([Text(label, LABEL, centred=True), figure], share, shade)


def _personal_data(character: Character, particulars: Particulars) -> list[PageRow]:
    figures = [
        _figure("UPP", character.upp, 2, WASH),
        *map(_figure, FULL_NAMES, character.characteristics),
    ]
    return [
        title_row(character.name) if character.name else _fields(_field("Name"), spare_lines=1),
        *([] if character.alive else [paragraph("† Deceased", STRONG)]),
        heading("Personal data", space_before=2),
        PageRow(figures, "boxed", least_height=30),
        *_wounds(particulars),
        _fields(
            _field("Noble title", character.noble_title),
            _field("Military rank", character.title_and_grade, 1.9),
            _field("Age", character.age, 0.45),
            _field("Birthdate", particulars.birthdate, 0.95),
            _field("Age modifiers", share=0.9),
            _field("Birthworld", share=1.3),
            _field("Date prepared", particulars.date, 0.95),
        ),
    ]


def _wounds(particulars: Particulars) -> list[PageRow]:
    """Return a row that puts each wounded characteristic under its full value."""
    if not particulars.condition:
        return [_fields(_field("In hand and worn", particulars.kit))] if particulars.kit else []
    cells = [
        _field("In hand and worn", particulars.kit, 2),
        *(_figure("Now", score) for score in particulars.current),
        _field("Condition", f"{particulars.condition}. {particulars.outlook}".rstrip(), 3),
    ]
    return [PageRow(cells, "boxed", least_height=30)]


def _service_history(character: Character, particulars: Particulars) -> list[PageRow]:
    service = character.career or character.service
    if character.world:
        service = f"{service} ({character.world})" if service else character.world
    pension = f"{credits(character.pension)} a year" if character.pension else None
    others = [each for each in particulars.special_assignments if each not in character.schools]
    duties = map(tallied, (character.schools, others))
    return [
        heading("Service history"),
        _fields(
            _field("Service", service, 3.2),
            _field("Branch", character.branch, 1.7),
            _field("Terms served", character.terms, 1.05),
            _field("Final rank", character.grade or character.rank or None, 0.85),
            _field("Retired?", _retired(character), 0.75),
            _field("Retirement pay", pension, 1.65),
        ),
        _fields(
            _field("Special assignments", ", ".join(filter(None, duties)), 3.9),
            _field("Awards and decorations", tallied(character.awards), 3.65),
            _field("Dischargeworld", share=1.65),
        ),
        _fields(
            _field("Equipment qualified on", share=1.6),
            _field("Primary skill"),
            _field("Secondary skill"),
            _field("Preferred weapon"),
            _field("Preferred pistol"),
            _field("Preferred blade"),
        ),
    ]


def _retired(character: Character) -> str | None:
    if character.pension:
        return "Yes"
    if character.terms is None or not character.alive:
        return None
    if character.terms < RETIREMENT_TERMS:
        return "No"
    # Nobody retires from some other careers, so for those it is left to be filled in.
    return "Yes" if character.service in (None, *standard_careers("book1").careers) else None


def _possessions(character: Character) -> list[PageRow]:
    member = any(squash(benefit).startswith("travellers") for benefit in character.benefits)
    return [
        heading("Cash and possessions"),
        _fields(
            _field("Cash", None if character.cash is None else credits(character.cash), 1.2),
            _field("Personal possessions", benefit_list(character.benefits), 3.4),
            _field("Vehicles", share=1.2),
            _field("Travellers' member?", "Yes" if member else None),
            spare_lines=1,
        ),
    ]


def _notes(character: Character, particulars: Particulars) -> list[PageRow]:
    rows = [heading("Notes"), *map(paragraph, character.notes)] if character.notes else []
    if particulars.referee_notes:
        rows += [heading("Secret notes: not for players"), paragraph(particulars.referee_notes)]
    return rows
