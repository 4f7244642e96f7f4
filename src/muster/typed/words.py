"""The words of a sheet that are not skills: names, services, ranks, titles and benefits."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import accumulate, islice, takewhile
from typing import NamedTuple

from muster.rules.characters import MAX_RANK
from muster.rules.spelling import squash
from muster.standard.data_files import shipped
from muster.standard.skills import standard_skills
from muster.typed.patterns import SENTENCE, STORY
from muster.typed.punctuation import is_quoted, literal

STYLES = ("service", "rank_title", "noble_title")  # What may stand before a name.
# The later books spell these in full, and so they stay where a rank's number is beside them.
WRITTEN_OUT = ("Lieutenant Commander", "Lieutenant Colonel")

_LONGEST = 6  # Of a name or a title, in words.
_SENIORITY = re.compile(r"^(?:ships?|chief|senior|junior|assistant|asst|head|\d..)+")
_WORD = re.compile(r"(?i:ex-)|[^\s\"“]+|[\"“]")


class Value(NamedTuple):
    """A service or title, and the field of `Character` that it belongs in."""

    field: str
    value: str


class Styled(NamedTuple):
    values: list[Value]
    remarks: list[str]
    rest: str


def _spellings(table: Mapping[str, list[str]]) -> dict[str, str]:
    return {squash(each): name for name, others in table.items() for each in (name, *others)}


@cache
def listed(kind: str) -> frozenset[str]:
    return frozenset(map(squash, shipped("sheets")["words"][kind].split(", ")))


@cache
def ranks(book: str = "book1") -> dict[str, list[str]]:
    """Return the officers' titles in each of a book's services, from rank 1 up."""
    written = {each["name"]: each.get("ranks", {}) for each in shipped(book)["careers"].values()}
    numbers = [str(rank) for rank in range(1, MAX_RANK + 1)]
    return {
        service: each.split(", ") if isinstance(each, str) else [each.get(x, "") for x in numbers]
        for service, each in written.items()
    }


@cache
def _citizens() -> dict[str, Value]:
    """Return Supplement 4's services. They are not in `styles`, as they are people's names too."""
    named = {squash(name): Value("service", name) for name in ranks("supplement4")}
    return named | {key.removesuffix("s"): value for key, value in named.items()}


@cache
def _enlisted() -> set[str]:
    grades = (each["grades"] for each in shipped("broad")["careers"].values() if "grades" in each)
    return {*", ".join(grades).split(", "), *shipped("sheets")["enlisted"]}


@cache
def styles() -> dict[str, Value]:
    """Return each service and title that may stand before a name, by its squashed spelling."""
    other = shipped("sheets")
    tables = {
        "service": (ranks(), other["service"]),
        "rank_title": (_enlisted().union(*ranks().values()), other["officers"] | other["enlisted"]),
        "noble_title": (set().union(*shipped("book1")["titles"].values()), other["noble_title"]),
    }
    return {
        spelling: Value(field, name)
        for field, (names, others) in tables.items()
        for spelling, name in _spellings({name: [] for name in names} | others).items()
    }


def find_service(typed: str) -> Value | None:
    found = styles().get(squash(typed)) or _citizens().get(squash(typed))
    return found if found and found.field == "service" else None


def is_title(typed: str) -> bool:
    """Whether this is the title of a rank in any of the books."""
    others = (squash(title) for titles in ranks("supplement4").values() for title in titles)
    return squash(typed) in styles() or squash(typed) in others


def proper(field: str, typed: str) -> Value:
    """Return the books' spelling of a service or title. An unknown one is kept as typed."""
    known = None if is_quoted(typed) else styles().get(squash(typed))
    return known if known and known.field == field else Value(field, literal(typed))


def titles_of(service: object) -> list[str] | None:
    """Return a service's titles of rank, or None if it is not in the books."""
    book = "book1" if service is None or service in ranks() else "supplement4"
    return ranks(book).get(str(service))


def implied_rank(service: object, title: object, terms: object) -> int | None:
    """Return the rank that a title implies. Captain is rank 2 or 5, so the service matters."""
    titles = titles_of(service)
    if title is None:
        return 0 if terms == 0 or titles is not None else None
    if titles and title in titles:
        return titles.index(str(title)) + 1
    return 0 if title in _enlisted() else None


def is_name(text: str, any_case: bool = False) -> bool:
    if is_quoted(text) or squash(text) == "unnamed":
        return True
    words = [word for word in text.split() if word not in listed("particles")]
    fits = 0 < len(words) <= _LONGEST and bool(re.match(r"[\"“']?[^\W\d]", text))
    sentence = len(words) > 1 and any(map(SENTENCE.fullmatch, words))
    return fits and not sentence and (any_case or not any(map(str.islower, words)))


@lru_cache(maxsize=256)
def is_heading(name: str) -> bool:
    """Whether any word of a name, or its singular, is one that headings and medals have."""
    words = {key for word in map(squash, name.split()) for key in (word, word.removesuffix("s"))}
    return bool(STORY.search(name) or words & listed("not_names"))


@lru_cache(maxsize=256)
def split_styles(phrase: str, *own: Value) -> Styled:
    """Split `Ex-merchant 3rd Officer Dame Di Fox` into its service, titles and the rest.

    `own` are the service and titles that the sheet gives elsewhere, such as a world's. A post or
    a service of Supplement 4 is taken only if two words are left: Hunter Vale is a name.
    """
    if own and {*own} <= {*(usual := split_styles(phrase)).values}:
        return usual
    local = {squash(str(each.value)): each for each in own}
    standard, in_a_name = styles(), listed("in_a_name")
    found, remarks, kept, at = list[Value](), list[str](), list[str](), 0
    for _ in range(2 * _LONGEST):
        if not (ahead := list(islice(_WORD.finditer(phrase, at), _LONGEST))):
            break
        keys = [squash(word[0]) for word in ahead]
        style, styled, post = None, 0, 0
        for count, key in enumerate(accumulate(takewhile(bool, keys)), 1):
            known = local.get(key) or standard.get(key)
            if len(keys) > count + 1 and key not in in_a_name:
                known = known or _citizens().get(key)
                post = count if {key, _SENIORITY.sub("", key)} & listed("posts") else post
            # In Major Major and Duke Knight, the second word is a name.
            if known and all(known.field != each.field for each in found):
                style, styled = known, count
        end = ahead[max(styled, post, 1) - 1].end()
        if style and styled >= post:
            found.append(style)
            if style.field == "service" and style.value not in ranks():
                titles = titles_of(style.value) or ()
                local = {squash(each): Value("rank_title", each) for each in titles} | local
        elif post or keys[0] in listed("honorifics"):
            remarks.append(phrase[at:end].strip())
        elif keys[1:] and keys[0] in in_a_name:
            kept.append(phrase[at:end].strip())
        elif not (keys[1:] and keys[0] in ("ex", "former") and keys[1] in styles()):
            break
        at = end
    rest = " ".join([*kept, phrase[at:].strip()]).strip()
    return Styled(found, remarks, rest) if found else _trailing(remarks, rest)


def _trailing(remarks: list[str], name: str) -> Styled:
    """Split `Jo Kay Army Captain`. It takes both a service and a rank: Jo Major is just a name."""
    words = [] if is_quoted(name) else name.split(" ")
    for at in range(max(len(words) - _LONGEST, 1), len(words) - 1):
        pair = [styles().get(squash(each)) for each in (words[at], "".join(words[at + 1 :]))]
        if pair[0] and pair[1] and (pair[0].field, pair[1].field) == ("service", "rank_title"):
            return Styled([pair[0], pair[1]], remarks, " ".join(words[:at]))
    return Styled([], remarks, name)


@cache
def _benefits() -> dict[str, str]:
    skills = standard_skills()
    weapons = {*skills.cascades["Gun Combat"], *skills.cascades["Blade Combat"]}
    named = {key: name for key, name in skills.spellings.items() if name in weapons}
    return named | _spellings(shipped("sheets")["benefits"])


def find_benefit(typed: str, plural: bool = False) -> str | None:
    key = squash(typed)
    return _benefits().get(key) or (_benefits().get(key.removesuffix("s")) if plural else None)
