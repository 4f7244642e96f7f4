"""The review screen, where pasted characters are shown, corrected and then added as shown."""

import io
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.datastructures import UploadFile
from starlette.responses import Response

from muster.app.drafts import EditConflict
from muster.app.game import Play
from muster.app.party.newcomers import admit
from muster.app.party.people import put_in_group
from muster.app.party.review import LEFT_OUT, Edit, Paste, Sheet, reviewed
from muster.files.reading import read_text
from muster.rules.errors import MusterError
from muster.typed.hints import Hint, HintKind
from muster.views.formats.marked_text import marked_rows
from muster.web.fields import MAX_PASTED
from muster.web.routing import Routes
from muster.web.visit import Visit

routes = Routes("referee")

MEANINGS: dict[HintKind, str] = {
    "name": "The name",
    "skills": "Skills",
    "cash": "Cash",
    "benefits": "A possession",
    "figures": "UPP, age or service",
    "notes": "A public note",
    "secret": "A secret note",
    "start": "The start of another character",
}
_DRAFT = "paste"
_OPTIONS = ("npc", "group", "as_points", "keep", "picked", "whole_line", "encoding")
_TOO_LONG = f"That is over {MAX_PASTED:,} characters of text. Add it in parts."
_SHEETS_SHOWN = 12


@routes.get("/paste")
def page(visit: Visit) -> Response:
    campaign, paste = visit.game.read(), visit.drafts.read(_DRAFT, Paste)
    paste.follow(campaign)
    try:
        sheets, refusal = reviewed(paste, campaign), None
    except MusterError as error:
        sheets, refusal = [], error
    order = sheets
    if len(sheets) > _SHEETS_SHOWN:  # A warning must not be buried on a later page.
        order = sorted(sheets, key=lambda each: not (each.entry.warnings or each.entry.errors))
    return visit.page(
        "paste",
        campaign,
        paste=paste,
        options=defaultdict(str, paste.options),
        sheets=sheets,
        listing=visit.listed("sheets", order, _SHEETS_SHOWN, lambda x: paste.text[x.start : x.end]),
        rows_of=lambda x: marked_rows(x.entry, paste.text, x.start, x.end, paste.hints),
        refusal=refusal,
        meanings=MEANINGS,
    )


@routes.post("/paste/change")
def change(visit: Visit) -> Response:
    """Receive one field as it is typed. A sheet's field is named by a position, like `52:age`."""
    field, value = visit["field"], visit["value"]
    with _editing(visit) as paste:
        if field == "text":
            if len(value) > MAX_PASTED:
                raise MusterError(_TOO_LONG, field)
            # The text is tidied as it is stored, so the sender may know it only as it was sent.
            known = {paste.text, paste.options.pop("as_sent", paste.text)}
            if known.isdisjoint((value, *visit.seen)):
                raise EditConflict(field, paste.text)
            paste.change_text(value)
            paste.options |= {"file": ""} | ({"as_sent": value} if value != paste.text else {})
        elif field in _OPTIONS:
            paste.options[field] = value
            if field == "encoding":
                _decode_file(paste)
        else:
            _check_revision(paste, visit["key"].removeprefix(f"{_DRAFT}/"))
            _edit(visit, paste, *field.partition(":")[::2])
    return Response(status_code=204)


def _edit(visit: Visit, paste: Paste, position: str, field: str) -> None:
    sheet, value = _sheet_at(visit, paste, position), visit["value"]
    read = sheet.values.get(field, "")
    if (theirs := sheet.typed.get(field, value)) != value and theirs not in visit.seen:
        raise EditConflict(visit["field"], theirs)
    paste.edits = [x for x in paste.edits if x.field != field or not sheet.holds(x.at)]
    if value != read:
        paste.edits.append(Edit(sheet.at, field, value, read))


@routes.post("/paste/hint")
def hint(visit: Visit) -> Response:
    """Record what a piece of the text means. The `kind` "forget" removes its hints."""
    with _correcting(visit) as paste:
        start, _, end = visit["line" if visit["whole_line"] else "piece"].partition("-")
        if not (start.isdecimal() and end.isdecimal() and len(start + end) < 20):
            raise MusterError("Tap a piece of the text first.")
        # The buttons for one piece stay on the page for a moment after another is tapped.
        if visit["kind"] and paste.options.get("picked", "") not in ("", visit["piece"]):
            raise MusterError("Another piece is selected now. Choose what that one is.")
        if kind := next((each for each in MEANINGS if each == visit["kind"]), None):
            paste.add_hint(Hint(int(start), int(end), kind))
        elif visit["kind"] == "forget":
            paste.forget_hints(int(start), int(end))
        paste.options |= {"picked": "", "whole_line": ""}
    return visit.told([], [])


@routes.post("/paste/sheet")
def set_aside(visit: Visit) -> Response:
    """Leave a sheet out, put it back, or forget its edits."""
    with _correcting(visit) as paste:
        sheet = _sheet_at(visit, paste, visit["at"])
        paste.set_aside = {at: why for at, why in paste.set_aside.items() if not sheet.holds(at)}
        if visit["do"] == "leave":
            paste.set_aside[sheet.at] = LEFT_OUT
        elif visit["do"] == "forget":
            paste.edits = [each for each in paste.edits if not sheet.holds(each.at)]
    return visit.told([], [])


@routes.post("/paste/file")
def open_file(visit: Visit) -> Response:
    file = visit.form.get("file")
    if not isinstance(file, UploadFile) or not file.filename:
        raise MusterError("Choose a text or CSV file.", "file")
    # No encoding takes more than four bytes for a character.
    if len(content := file.file.read(4 * MAX_PASTED + 1)) > 4 * MAX_PASTED:
        raise MusterError(_TOO_LONG, "file")
    with _editing(visit) as paste:
        if paste.text.strip():
            raise MusterError("There is already text here. Add it or clear it first.", "file")
        paste.options |= {"file": b64encode(content).decode(), "file_name": file.filename}
        paste.options["encoding"] = ""
        _decode_file(paste)
    return visit.told([], [])


def _decode_file(paste: Paste) -> None:
    """Read the uploaded file into the text. Its bytes are kept while the encoding is in doubt."""
    options, doubts = paste.options, list[str]()
    if not options.get("file"):
        return
    content, encoding = io.BytesIO(b64decode(options["file"])), options["encoding"]
    try:
        text = read_text(content, options["file_name"], encoding=encoding, tell=doubts.append)
    except MusterError as error:
        if error.field != "encoding" and not encoding:
            raise MusterError(str(error), "file") from None
        text, doubts = "", [str(error)]
    if len(text) > MAX_PASTED:
        raise MusterError(_TOO_LONG, "file")
    paste.change_text(text)
    options |= {"doubt": " ".join(doubts), "file": options["file"] if doubts or encoding else ""}


@routes.post("/paste/clear")
def clear(visit: Visit) -> Response:
    with _editing(visit) as paste:
        _check_revision(paste, visit["revision"])
    visit.drafts.discard(_DRAFT)
    return visit.told([], [])


@routes.command("/paste/add", "add")
def add(visit: Visit, play: Play) -> None:
    """Add the sheets that are ready. Any that are not stay on the screen."""
    paste = visit.drafts.read(_DRAFT, Paste)
    paste.follow(play.campaign)
    if visit["shown"] != paste.reading:
        raise MusterError(
            "The text has changed since it was shown, so nobody was added. Check it again."
        )
    sheets = reviewed(paste, play.campaign)
    if not (ready := [sheet for sheet in sheets if sheet.ready]):
        raise MusterError("No sheet is ready, so nobody was added. Correct the errors first.")
    group = paste.options.get("group", "").strip() if paste.options.get("npc") else ""
    members = admit(play, (sheet.as_kept for sheet in ready), bool(paste.options.get("npc")))
    for member in members if group else ():
        put_in_group(play, member, group)

    def mark_added() -> None:
        with _editing(visit) as kept:
            kept.set_aside |= {x.at: member.id for x, member in zip(ready, members, strict=True)}
            if all(sheet.ready or sheet.set_aside for sheet in sheets):
                kept.finished_by = members[0].id

    visit.afterwards.append(mark_added)


@contextmanager
def _editing(visit: Visit) -> Iterator[Paste]:
    campaign = visit.game.read()
    with visit.drafts.editing_as(_DRAFT, Paste) as paste:
        paste.follow(campaign)
        yield paste


@contextmanager
def _correcting(visit: Visit) -> Iterator[Paste]:
    with _editing(visit) as paste:
        _check_revision(paste, visit["revision"])
        yield paste


def _check_revision(paste: Paste, revision: str) -> None:
    if revision != paste.revision:
        raise MusterError("The text has changed since this was shown. Check it again.")


def _sheet_at(visit: Visit, paste: Paste, position: str) -> Sheet:
    at = int(position) if position.isdecimal() and len(position) < 10 else -1
    for sheet in reviewed(paste, visit.game.read()):
        if sheet.holds(at):
            return sheet
    raise MusterError("That sheet is no longer in the text.")
