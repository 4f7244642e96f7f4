"""World files: a referee's overlay on the standard careers."""

import tomllib
from functools import lru_cache
from pathlib import Path

from msgspec import structs

from muster.chargen.careers import CareerBook
from muster.packs.careers.book import resolve_book, standard_document
from muster.packs.careers.keys import Key, Problem
from muster.packs.careers.overlay import Document, overlay
from muster.packs.files import DATA, read_file
from muster.packs.skills import standard_skills
from muster.packs.uwp import parse_uwp
from muster.rules.errors import MusterError
from muster.rules.spelling import squash

FORMAT = 1
MAX_WORLD_BYTES = 1_000_000
# Under Book 1's tables a world's own branches stand beside the service table that everyone had.
GENERAL_BRANCH = "General Service"

_KEYS = (
    *("format", "name", "uwp", "description", "source", "tech_level", "navy", "draft"),
    *("skills", "tables", "schools", "benefits", "careers"),
)


class WorldError(MusterError):
    """Every mistake in a world file."""

    def __init__(self, source: str, problems: list[Problem]) -> None:
        lines = (": ".join(filter(None, (source, each.key, each.message))) for each in problems)
        super().__init__("\n".join(lines), "text")
        self.problems = problems


def shipped_worlds() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "worlds").glob("*.toml"))}


def world_text(named: str) -> str:
    """The text of a world file, or of a shipped world given by its short or its own name."""
    if not Path(named).exists():
        for short, path in shipped_worlds().items():
            text = path.read_text(encoding="utf-8")
            if squash(named) in (short, squash(tomllib.loads(text)["name"])):
                return text
        raise MusterError(
            f"There is no file {named}, and the worlds that come with Muster are "
            f"{' and '.join(shipped_worlds())}.",
            "world",
        )
    return read_file(Path(named), MAX_WORLD_BYTES)


def load_world(text: str, tables: str = "broad", source: str = "world") -> CareerBook:
    """A world's careers. It must be sound with either set of tables, whichever is asked for."""
    books, problems = _resolved(text)
    if problems:
        raise WorldError(source, problems)
    return books[tables]


@lru_cache(maxsize=32)
def _resolved(text: str) -> tuple[dict[str, CareerBook], list[Problem]]:
    try:
        document = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = 'Text needs straight "double quotes", and a key or section may appear only once.'
        return {}, [Problem("", f"This is not valid TOML: {error}. {advice}")]
    problems: list[Problem] = []
    root = Key(document, "", problems)
    if root["format"].value != FORMAT:
        newer = isinstance(root["format"].value, int) and root["format"].value > FORMAT
        root["format"].report(
            "This file is from a newer Muster. Upgrade to read it."
            if newer
            else f"Begin the file with: format = {FORMAT}"
        )
        if newer:
            return {}, problems
    root.allow(_KEYS)
    name, description = root["name"].name(), root["description"].text()
    if not name:
        root["name"].report('A world needs a name, like: name = "Harrow"')
    uwp = root["uwp"].parse(root["uwp"].text(), parse_uwp) if root["uwp"] else None

    layer = {key: value for key, value in document.items() if key in _KEYS}
    if uwp and uwp.tech_level is not None:
        layer.setdefault("tech_level", uwp.tech_level)
    books = {}
    for tables in ("broad", "book1"):
        lay_over = overlay if tables == "broad" else _over_book1
        merged = lay_over(standard_document("broad"), Key(layer, "", problems))
        book = resolve_book(Key(merged, "", problems), standard_skills())
        books[tables] = structs.replace(
            book, world=name, uwp=uwp.text if uwp else None, description=description
        )
    return books, problems


def _over_book1(broad: Document, layer: Key) -> Document:
    """Book 1 has no branches, so only those with a service table of the world's own are offered."""
    # The world may still name the broad tables and schools.
    merged = overlay(broad | {"careers": standard_document("book1")["careers"]}, layer)
    for name, career in merged["careers"].items():
        written = career.get("branches", {})
        own = {branch: parts for branch, parts in written.items() if "service" in parts}
        if own and name in broad["careers"]:
            own = {GENERAL_BRANCH: {}} | own
        merged["careers"][name] = career | {"branches": own}
    return merged
