"""Loading and checking world files, which are laid over the standard careers."""

import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

from msgspec import Struct, structs

from muster.chargen.model import CareerBook
from muster.chargen.options import HouseRules
from muster.files.reading import read_file
from muster.rules.errors import MusterError
from muster.rules.spelling import squash
from muster.standard.data_files import DATA
from muster.standard.editions import EDITION
from muster.standard.skills import standard_skills
from muster.worlds.careers.book import resolve_book, standard_careers, standard_document
from muster.worlds.careers.keys import Findings, Key, sanitized_root
from muster.worlds.careers.on_request import with_on_request
from muster.worlds.careers.overlay import Document, overlay
from muster.worlds.careers.unused_keys import report_unknown, report_unused
from muster.worlds.problems import Problem
from muster.worlds.syntax import parsed, tidied
from muster.worlds.uwp import parse_uwp
from muster.worlds.ways import Way, inherited_ways, with_year_sections, written_ways

MAX_WORLD_BYTES = 1_000_000


class _World(Struct, frozen=True, weakref=True):
    """A world with no errors, laid over the broad tables."""

    book: CareerBook
    edition: int
    # `layer` is what the file itself says. `root` adds all that it inherits term by term.
    layer: Document
    root: Key
    ways: list[Way]
    unused_parts: list[Problem]


# The worlds that have recently passed a check, by their text, so play need not read them again.
_checked: WeakValueDictionary[str, _World] = WeakValueDictionary()


class WorldError(MusterError):
    """Lists every error in a world file."""

    def __init__(self, source: str, problems: list[Problem]) -> None:
        lines = (": ".join(filter(None, (source, each.key, each.message))) for each in problems)
        super().__init__("\n".join(lines), "text")
        self.problems = problems


def shipped_worlds() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "worlds").glob("*.toml"))}


def world_text(named: str, read: Callable[[Path, int], str] = read_file) -> str:
    """Return the checked text of a world file, or of a shipped world given by either name."""
    if Path(named).is_dir() or not Path(named).exists():
        for short, path in shipped_worlds().items():
            text = path.read_text(encoding="utf-8")
            if squash(named) in (short, squash(tomllib.loads(text)["name"])):
                return text
        raise MusterError(
            f"There is no file {named}, and the worlds that come with Muster are "
            f"{' and '.join(shipped_worlds())}.",
            "world",
        )
    text = tidied(read(Path(named), MAX_WORLD_BYTES))
    check_world(text, named)
    return text


def career_book(rules: HouseRules, world_text: str | None, source: str = "world") -> CareerBook:
    """Return the careers on offer to a new character."""
    return edition_book(EDITION, rules, world_text, source)


def edition_book(
    edition: int, rules: HouseRules, world_text: str | None, source: str = "world"
) -> CareerBook:
    """Return the careers on offer to a character who was begun when `edition` was the latest.

    If the world is of an older edition, the careers that were added since are added after the world
    is resolved, so they cannot change or break what it says.
    """
    if world_text is not None:
        load_world(world_text, rules.tables, source)  # Raises any error under the right name.
    book = _with_later_careers(edition, rules.tables, world_text)
    return book.offering(book.on_request) if rules.careers == "all" else book


@lru_cache(maxsize=64)
def _with_later_careers(edition: int, tables: str, text: str | None) -> CareerBook:
    book = standard_careers(tables, edition) if text is None else load_world(text, tables)
    return with_on_request(book, edition)


def load_world(text: str, tables: str = "broad", source: str = "world") -> CareerBook:
    """Return a world's careers, if they can be played. Only `check_world` reports lint."""
    _valid_world(text, source)
    return _book(text, tables)


def check_world(text: str, source: str = "world", asked: bool = False) -> CareerBook:
    """Like `load_world`, but lint is an error too. Use it for a text that is not yet stored.

    `asked` is for `muster world check`. It also reports unused parts and, in a format 1 world, a
    career that nobody can survive.
    """
    return _valid_world(text, source, checking=True, asked=asked).book


def edition_of(text: str) -> int:
    """Return the edition of the standard careers that a valid world inherits."""
    return _valid_world(text).edition


def inherited_careers(text: str) -> CareerBook:
    """Return the standard careers that a valid world inherits."""
    return _with_later_careers(edition_of(text), "broad", None)


def ways_served(text: str, tables: str = "yearly") -> list[Way]:
    """Return how each of a world's careers is served, if it could go year by year."""
    world = _valid_world(text)
    if tables != "yearly":
        return [way for way in world.ways if way.served == "by year"]
    return [*world.ways, *_inherited_ways(text)]


def ways_written(text: str) -> list[Way]:
    """Return how each career with its own `yearly` section is served."""
    return _valid_world(text).ways


def unused_over_book1(text: str) -> list[str]:
    """Return the world's named tables that no career rolls on under Book 1's tables."""
    world, findings = _valid_world(text), Findings(checking=False)
    _book1_careers(world, findings)
    written = world.layer.get("tables", ())
    return [name for name in written if ("tables", squash(name)) not in findings.used]


def inherited_document(text: str, tables: str = "broad") -> Key:
    """Return all of a world's keys, its own and inherited, for both ways of serving.

    The text must be TOML, but may have other errors, so that the editor can show them in place.
    """
    return _inherited_document(text, over_book1=tables == "book1")


# Cached, because one page of the editor lays out several parts of the same text.
@lru_cache(maxsize=16)
def _inherited_document(text: str, over_book1: bool) -> Key:
    if isinstance(document := parsed(text), Problem):
        raise WorldError("world", [document])
    findings = Findings(checking=False)
    layer = _declared(sanitized_root(document, findings))
    edition = next((n for n in range(1, EDITION) if n == layer.get("format")), EDITION)
    if over_book1:
        return _over_book1(layer, edition, findings)
    merged = _over_broad(layer, edition, findings)
    return with_year_sections(merged, merged["careers"].value, edition)


def mistakes_in(text: str) -> list[Problem]:
    """Return every problem that would keep this world from being saved."""
    found = _read(text, True, False)
    return found if isinstance(found, list) else []


def spare_parts_in(text: str) -> list[Problem]:
    """Return the assignments, schools and the like that a valid world does not yet use."""
    return _valid_world(text, checking=True).unused_parts


def uwp_of(text: str) -> str | None:
    """Return a stored world's UWP, without the time that it takes to read its careers."""
    uwp = sanitized_root(parsed(text), Findings(checking=False))["uwp"]
    return parse_uwp(uwp.text()).text if uwp else None


def is_secret(text: str | None) -> bool:
    """Return whether a world's tables are secret (ruling W5). None means the standard careers."""
    document = None if text is None else parsed(text)
    return text is not None and not (isinstance(document, dict) and document.get("secret") is False)


def _valid_world(
    text: str, source: str = "world", checking: bool = False, asked: bool = False
) -> _World:
    found = (not checking and _checked.get(text)) or _read(text, checking, asked)
    if isinstance(found, list):
        raise WorldError(source, found)
    return found


@lru_cache(maxsize=64)
def _inherited_ways(text: str) -> list[Way]:
    world = _valid_world(text)
    return inherited_ways(world.book, world.root, world.edition)


@lru_cache(maxsize=64)
def _book(text: str, tables: str) -> CareerBook:
    world = _valid_world(text)
    careers = world.book.careers
    if tables == "book1":
        # Only inherited tables differ over Book 1, and they are sound, so there is no more to find.
        careers = _book1_careers(world, Findings(checking=False)).careers
    by_year = {way.service: way.by_year for way in ways_served(text, tables) if way.by_year}
    return structs.replace(world.book, careers=careers | by_year)


def _book1_careers(world: _World, findings: Findings) -> CareerBook:
    merged = _over_book1(world.layer, world.edition, Findings(checking=False))
    return resolve_book(Key(merged.value, findings), world.edition)


@lru_cache(maxsize=64)
def _read(text: str, checking: bool, asked: bool) -> _World | list[Problem]:
    document = parsed(text)
    if isinstance(document, Problem):
        return [document]
    findings = Findings(checking=checking)
    root = sanitized_root(document, findings)
    edition = root["format"].value
    if type(edition) is int and edition > EDITION:
        return [Problem("format", "This file is from a newer Muster. Upgrade Muster to read it.")]
    report_unknown(root)
    if type(edition) is not int or edition < 1:
        root["format"].report(f"Begin the file with: format = {EDITION}")
        edition = EDITION
    findings.allows_unsurvivable = edition == 1 and not asked
    name, description = root["name"].name(), root["description"].text()
    uwp = root["uwp"].parse(root["uwp"].text(), parse_uwp) if root["uwp"] else None
    root["source"].text()  # Only checked: it is the referee's own note.

    secret = root["secret"].flag() or not root["secret"]

    layer = _declared(root)
    merged = _over_broad(layer, edition, findings)
    book = resolve_book(merged, edition)
    # These checks wait, because an earlier error may be why something is missing or unused.
    ways = [] if findings.problems else written_ways(book, merged, edition)
    if checking and not findings.problems:
        report_unused(merged, standard_skills(edition))
    if problems := findings.problems or (asked and findings.unused_parts):
        return problems
    profile = uwp.text if uwp else None
    book = structs.replace(book, world=name, uwp=profile, description=description, secret=secret)
    world = _World(book, edition, layer, merged, ways, findings.unused_parts)
    if checking:
        _checked[text] = world
    return world


def _declared(root: Key) -> Document:
    """Return the file's known keys. The tech level defaults to the UWP's."""
    layer = {name: key.value for name, key in root.items() if key.field}
    with suppress(MusterError):
        if (tech_level := parse_uwp(str(layer.get("uwp")).strip()).tech_level) is not None:
            layer.setdefault("tech_level", tech_level)
    return layer


def _over_broad(layer: Document, edition: int, findings: Findings) -> Key:
    return Key(overlay(standard_document("broad", edition), Key(layer, findings)), findings)


def _over_book1(layer: Document, edition: int, findings: Findings) -> Key:
    """Lay a world over Book 1, where a career has branches only if the world mentions them."""
    # The world may still name the broad tables, schools and branches.
    broad = standard_document("broad", edition)
    careers = {}
    for name, standard in standard_document("book1", edition)["careers"].items():
        branches = broad["careers"][name].get("branches", ())
        careers[name] = standard | {"branches": {branch: {} for branch in branches}}
    merged = overlay(broad | {"careers": careers}, sanitized_root(layer, findings))
    for name, career in Key(merged, findings)["careers"].items():
        named = any(each["branches"] for each in career["assignments"].sections())
        if not (career["branches"].written or named):
            merged["careers"][name] = career.value | {"branches": {}}
    return Key(merged, findings)
