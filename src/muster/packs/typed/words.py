"""The words of a sheet that are not skills: services, ranks, titles and benefits."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import islice

from msgspec import Struct

from muster.packs.files import shipped
from muster.packs.skills import standard_skills
from muster.packs.typed.punctuation import is_quoted, literal
from muster.rules.spelling import squash

_LONGEST_TITLE = 5  # In words.
_PART_OF_NAME = ("dr", "doctor", "prof", "professor", "von")
_REMARKS = ("mr", "mrs", "ms", "miss", "retired", "ret")
_FORMER = ("ex", "former")
_WORD = re.compile(r"(?i:ex-)|[^\s\"“]+|[\"“]")


class Words(Struct, frozen=True):
    # Each squashed spelling, with the field of a character that it fills and its proper name.
    styles: dict[str, tuple[str, str]]
    # For each standard service, its officers' titles from rank 1 up.
    ranks: dict[str, list[str]]
    enlisted: set[str]


def _spellings(table: Mapping[str, list[str]]) -> dict[str, str]:
    return {squash(each): name for name, others in table.items() for each in (name, *others)}


@cache
def words() -> Words:
    book1, other = shipped("book1"), shipped("sheets")
    ranks: dict[str, list[str]] = {
        career["name"]: career["ranks"].split(", ") if "ranks" in career else []
        for career in book1["careers"].values()
    }
    grades = [each["grades"] for each in shipped("broad")["careers"].values() if "grades" in each]
    enlisted = {*", ".join(grades).split(", "), *other["enlisted"]}
    fields = {
        "service": (ranks, other["service"]),
        "rank_title": (enlisted.union(*ranks.values()), other["officers"] | other["enlisted"]),
        "noble_title": (set().union(*book1["titles"].values()), other["noble_title"]),
    }
    styles = {
        spelling: (field, name)
        for field, (names, others) in fields.items()
        for spelling, name in _spellings({name: [] for name in names} | others).items()
    }
    return Words(styles, ranks, enlisted)


def proper(field: str, typed: str) -> str:
    """The data's spelling of a service or title. One that it lacks is kept as typed."""
    kind, name = words().styles.get(squash(typed), ("", ""))
    return name if kind == field and not is_quoted(typed) else literal(typed)


def implied_rank(service: str | None, rank_title: str | None, terms: int | None) -> int | None:
    """The rank of a sheet that gives no number. Captain is rank 2 or 5, so the service counts."""
    if rank_title is None:
        return 0 if terms == 0 or (service and service in words().ranks) else None
    if rank_title in words().enlisted:
        return 0
    titles = words().ranks.get(service or "", [])
    return titles.index(rank_title) + 1 if rank_title in titles else None


def split_styles(phrase: str, own: Mapping[str, str] = {}) -> tuple[list[tuple[str, str]], str]:
    """Part `Ex-merchant 3rd Officer Dame Di Fox` into fields with their values, and the rest.

    `own` holds the service and titles that the sheet gives elsewhere, such as a world's.
    """
    local = {squash(name): (field, name) for field, name in own.items()}
    found: list[tuple[str, str]] = []
    kept: list[str] = []
    at = 0
    while len(found) + len(kept) < 2 * _LONGEST_TITLE:
        ahead = list(islice(_WORD.finditer(phrase, at), _LONGEST_TITLE))
        key, style, end = "", None, at
        for word in ahead:
            if not (letters := squash(word[0])):
                break
            key += letters
            known = local.get(key) or words().styles.get(key)
            # In Major Major and Duke Knight, the second word is a name.
            if known and all(known[0] != field for field, _ in found):
                style, end = known, word.end()
        first = squash(ahead[0][0]) if ahead else ""
        if style:
            found.append(style)
        elif first in _PART_OF_NAME and len(ahead) > 1:
            kept.append(ahead[0][0])
        elif first in _REMARKS:
            found.append(("note", ahead[0][0]))
        elif first in _FORMER and len(ahead) > 1 and squash(ahead[1][0]) in words().styles:
            found.append(("", ""))  # Everybody in play has left the service.
        else:
            break
        at = end if style else ahead[0].end()
    return [each for each in found if each[0]], " ".join([*kept, phrase[at:].strip()]).strip()


def trailing_styles(name: str) -> tuple[list[tuple[str, str]], str]:
    """Part `Jo Kay Army Captain`. It takes both a service and a rank: Jo Major is just a name."""
    parts = name.split(" ")
    for at in range(max(len(parts) - _LONGEST_TITLE, 1), len(parts) - 1):
        styles, rest = split_styles(" ".join(parts[at:]))
        if not rest and [field for field, _ in styles] == ["service", "rank_title"]:
            return styles, " ".join(parts[:at])
    return [], name


@cache
def _benefits() -> dict[str, str]:
    skills = standard_skills()
    weapons = {*skills.cascades["Gun Combat"], *skills.cascades["Blade Combat"]}
    named = {key: name for key, name in skills.spellings.items() if name in weapons}
    return named | _spellings(shipped("sheets")["benefits"])


def find_benefit(typed: str, plural: bool = False) -> str | None:
    key = squash(typed)
    return _benefits().get(key) or (_benefits().get(key.removesuffix("s")) if plural else None)
