"""Whether each of a world's careers is served term by term or year by year (ruling Y6).

A career that the world has written for one way only is always served that way, so that nothing
written is ignored. Otherwise the rules choose.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from msgspec import Struct, structs

from muster.chargen.model import Career, CareerBook
from muster.chargen.term_model import TermCareer
from muster.rules.spelling import hint, same_name, squash
from muster.worlds.careers.book import resolve_book, standard_document
from muster.worlds.careers.keys import Findings, Key
from muster.worlds.careers.overlay import Document, singular
from muster.worlds.careers.unused_keys import report_unread
from muster.worlds.careers.year_overlay import FIRST_EDITION, overlay_years, standard_years
from muster.worlds.careers.yearly import with_years

# These keys of a career also apply year by year, unless its `yearly` section has its own.
_CARRIED = ("reenlistment", "decorations")


class Way(Struct, frozen=True):
    """How a career that could go year by year is served."""

    service: str
    name: str
    served: Literal["by year", "by term", "by the rules"]
    # What the world has written for it that Books 4 and 5 have no use for.
    term_keys: tuple[str, ...]
    # None for one that is only served term by term.
    by_year: Career | None


def written_ways(book: CareerBook, root: Key, edition: int) -> list[Way]:
    """Return the way of each career with a `yearly` section. `book` is resolved from `root`."""
    keys = {name: key for name, key in _open(root) if _has_years(key)}
    if not keys:
        return []
    laid = with_year_sections(root, keys, edition)
    if root.findings.problems:
        return []
    yearly = with_years(book, laid, keys)
    ways = []
    for key in keys.values():
        if not root.findings.problems:
            report_unread(key["yearly"])
        career = book.careers[book.spellings[key["name"].name()]]
        own = _term_keys(key, career, root)
        by_year = yearly.careers[career.service]
        ways.append(
            Way(career.service, career.name, "by the rules" if own else "by year", own, by_year)
        )
    return ways


def inherited_ways(book: CareerBook, root: Key, edition: int) -> list[Way]:
    """Return the way of each career that has no `yearly` section, but would inherit one."""
    changed = _changed(book, root, edition) if edition < FIRST_EDITION else []
    ways = []
    for name, key in _open(root):
        if _has_years(key) or not _model(name, key, edition):
            continue
        career = book.careers[book.spellings[key["name"].name()]]
        own, by_year = _term_keys(key, career, root), None
        if not (own or career.service in changed or key["yearly"].value is False):
            # What the world has done to it, such as closing branches, may not suit those books.
            findings = structs.replace(
                root.findings, problems=[], unreadable=[], read=set(), used=set()
            )
            findings.spellings, findings.checking = dict(findings.spellings), False
            trial = with_years(
                book, with_year_sections(Key(root.value, findings), [name], edition), [name]
            )
            by_year = None if findings.problems else trial.careers[career.service]
        served: Literal["by term", "by the rules"] = "by the rules" if by_year else "by term"
        ways.append(Way(career.service, career.name, served, own, by_year))
    return ways


def with_year_sections(root: Key, names: Iterable[str], edition: int) -> Key:
    """Return `root` with these careers' `yearly` sections filled in from the standard ones."""
    careers = dict(root["careers"].value)
    for name in names:
        key = root["careers"][name]
        if model := _model(name, key, edition):
            branches = {
                branch: own["like"].text()
                for branch, own in key["branches"].items()
                if not own["closed"].flag()
            }
            careers[name] = key.value | {"yearly": overlay_years(model, _layer(key), branches)}
    return root.with_value(root.value | {"careers": careers})


def _has_years(career: Key) -> bool:
    return bool(career["yearly"]) and career["yearly"].value is not False


def _open(root: Key) -> Iterator[tuple[str, Key]]:
    return ((name, key) for name, key in root["careers"].items() if not key["closed"].flag())


def _model(name: str, career: Key, edition: int) -> Document | None:
    """Return the standard `yearly` section that this career's is laid over."""
    standard, like = standard_years(edition), career["yearly"]["like"]
    typed = like.text() or career["like"].text() or name
    model = same_name(typed, standard, singular)
    if like and not model:
        like.reject(f"The books have no year-by-year '{typed}'. {hint(typed, standard)}")
    elif _has_years(career) and not model and not like.unreadable:
        like.reject('Say whose tables this career starts from: like = "army", "marines" or "navy"')
    return standard.get(model or "")


def _layer(career: Key) -> Key:
    """Return the `yearly` section, with what it takes from the rest of the career."""
    yearly = career["yearly"]
    own = {name: key.value for name, key in yearly.items()} if _has_years(career) else {}
    for name in _CARRIED:
        if career[name].written and name not in own:
            own[name] = career[name].value
            career.findings.spellings[yearly[name].path] = career[name].path
    told = {squash(each["name"].text()): each["story"] for each in career["assignments"].sections()}

    def with_story(name: str, cells: Any) -> Any:
        story = told.get(squash(name))
        return {"story": story.value} | cells if story and isinstance(cells, dict) else cells

    if isinstance(own.get("assignments"), dict):
        own["assignments"] = {n: with_story(n, cells) for n, cells in own["assignments"].items()}
    return yearly.with_value(own)


def _term_keys(key: Key, career: Career, root: Key) -> tuple[str, ...]:
    assert isinstance(career, TermCareer)
    paths = [
        part.path.removeprefix(f"{key.path}.")
        for part in key.walk()
        if part.written and part.field and part.field.by_term
        if not (part.above and part.above.field and part.above.field.by_term)
    ]
    paths += [name for name in _CARRIED if key[name].written and key["yearly"][name]]
    schools = (
        root["schools"][school.name]
        for branch in career.branches.values()
        for school in (*branch.enlisted.special, *branch.officers.special)
    )
    return tuple(dict.fromkeys([*paths, *(school.path for school in schools if school.written)]))


def _changed(book: CareerBook, root: Key, edition: int) -> list[str]:
    """Return the careers that a format 1 world changes at all. Format 1 knew only terms."""
    setting = {name: root[name].value for name in ("tech_level", "navy")}
    document = standard_document("broad", edition) | setting
    usual = resolve_book(Key(document, Findings(checking=False)), edition).careers
    return [service for service, career in book.careers.items() if career != usual.get(service)]
