"""Downloads that both referees and players can ask for."""

from collections.abc import Callable, Sequence
from urllib.parse import quote

from starlette.responses import Response

from muster.rules.controls import without_controls
from muster.rules.ruleset import Ruleset
from muster.rules.spelling import look_up
from muster.views.character_files import FORMATS, Subject, export_characters
from muster.views.paper.pages import Printed
from muster.web.visit import Visit


def download(content: bytes, name: str, media_type: str) -> Response:
    # Quoting every special character keeps a character's name from breaking out of the header.
    disposition = f"attachment; filename*=UTF-8''{quote(without_controls(name)[-100:], safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def characters_file(
    visit: Visit, subjects: Sequence[Subject], ruleset: Ruleset, title: str
) -> Response:
    format = look_up(visit["format"] or "pdf", {name: name for name in FORMATS}, "format")
    return printed_file(
        visit,
        lambda paper: export_characters(subjects, format, ruleset, paper, title),
        title,
        format,
    )


def printed_file(
    visit: Visit, make: Callable[[str], Printed], name: str, format: str = "pdf"
) -> Response:
    """Download what `make` gives for the paper size, or first warn of letters it cannot print."""
    printed = make(visit["paper"] or "a4")
    if printed.undrawable and not visit["anyway"]:
        onward = "?" + visit.request.url.include_query_params(anyway="yes").query
        return visit.part("undrawable", letters=printed.undrawable, onward=onward)
    ending, media_type = FORMATS[format]
    return download(printed.content, f"{name}.{ending}", media_type)
