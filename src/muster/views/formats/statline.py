"""The classic stat line, which `muster read` takes back with nothing lost.

There is one form. Text is written as it is when it is plain words that mean nothing else to the
reader, and otherwise in quotes.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import compress, groupby

from msgspec import Struct

from muster.rules.characters import CHARACTERISTICS, MAX_COUNT, Character
from muster.rules.ratings import Rating
from muster.rules.spelling import squash
from muster.standard.skills import standard_skills
from muster.typed.labels import LABELS
from muster.typed.lines import escaped
from muster.typed.patterns import SHAPE, is_sentence
from muster.typed.punctuation import ABOUT_A_SHIP, lines_of, quote
from muster.typed.ratings import find_skill
from muster.typed.secrets import SECRET_LABEL, is_secret
from muster.typed.values import BLANKS
from muster.typed.words import (
    STYLES,
    WRITTEN_OUT,
    Value,
    find_benefit,
    find_service,
    implied_rank,
    is_name,
    listed,
    proper,
    ranks,
    split_styles,
    styles,
)
from muster.views.wording.words import counted, credits

_BEFORE_A_NAME = {"Marines": "Marine", "Scouts": "Scout", "Merchants": "Merchant", "Knight": "Sir"}
_WORDS = re.compile(r"[^\W\d_]+(?:(?:['’/-]|\.? )[^\W\d_]+)*(?:['’]|(?<=[a-z]{3})\d\d?)?")
_A_NOTE = re.compile(r"[^\W\d_](?:[\w'’.,!?/%&-]| (?=\w))*")
# Words, of which none is a count or a level: `TL8 Cloth Armour`, but not `Dart x2`.
_A_THING = re.compile(r"(?![JS]r\b)[^\W\d_][\w'’/]*(?: (?!x\d*\b)[\w'’/]+|-[^\W\d_]+)*")
_REMARK = re.compile(r" \((?!x)(?:[^\W\d_]+|\d+(?= ))(?:,? (?:[^\W\d_]+|\d+(?= )))*\)$")

Labelled = tuple[str, str]


class Layout(Struct, frozen=True):
    """A sheet's name, the values that follow on its first line, and the labelled lines below."""

    who: str
    figures: list[str]
    lines: list[list[Labelled]]


def stat_line(character: Character, referee_notes: str = "", condition: str = "") -> str:
    layout = laid_out(character, referee_notes, condition)
    lines = ["  ".join(f"{label}: {text}" for label, text in line) for line in layout.lines]
    return escaped("\n".join(["  ".join([layout.who, *layout.figures]), *lines]))


def laid_out(person: Character, referee_notes: str = "", condition: str = "") -> Layout:
    """Lay out a sheet. A campaign gives the `condition`, which reads back as a secret note."""
    # With no characteristic or skill to show that it is one, a name needs its label.
    if set(person.characteristics) == {None} and not (person.skills and person.name):
        who, titles = f"Name: {field_text('name', person.name) if person.name else 'Unnamed'}", []
    else:
        who = _caption(person, titles := _titles(person))
    lists = {
        "Skills": skill_list(person.skills),
        "Benefits": benefit_list(person.benefits),
        "Awards": benefit_list(person.awards),
        "Schools": benefit_list(person.schools),
        "Notes": note_list(person.notes),
        "Condition": condition,
    }
    lines = [_particulars(person, titles)]
    lines += [[(label, text)] for label, text in lists.items() if text]
    lines += [[(SECRET_LABEL, line)] for line in secret_lines(referee_notes)]
    return Layout(who if person.alive else f"† {who}", _figures(person), list(filter(None, lines)))


def skill_list(skills: Mapping[str, Rating]) -> str:
    return ", ".join(f"{_skill(skill)}-{skills[skill]}" for skill in sorted(skills))


def benefit_list(benefits: Iterable[str]) -> str:
    """List possessions, with a count for repeats that are adjacent: `Low Passage x2, Blade`."""
    items = []
    for item, run in groupby(benefits):
        for left in range(len(list(run)), 0, -MAX_COUNT):
            items.append(_benefit(item) + (f" x{min(left, MAX_COUNT)}" if left > 1 else ""))
    return ", ".join(items)


def note_list(notes: Iterable[str]) -> str:
    return "; ".join(_plain_if(note, _A_NOTE.fullmatch(note)) for note in notes)


def secret_lines(referee_notes: str) -> list[str]:
    """Return each line of the secret notes as it is written after `SECRET_LABEL`."""
    return [
        line if line[:1].isalpha() and line == line.strip() and line[-1] != ":" else quote(line)
        for line in (lines_of(referee_notes) if referee_notes else ())
    ]


def field_text(field: str, text: str) -> str:
    """Return a name, service, branch, career, world or title as it is written after its label."""
    if proper(field, text) == styles().get(squash(text)) == Value(field, text):
        return text
    plain = _is_words(text) and proper(field, text).value == text and squash(text) != "unnamed"
    if plain and field in ("service", "career"):
        service = find_service(text)
        parted = (styled := split_styles(text)).values or styled.remarks or re.search("[/-]", text)
        plain = service == Value(field, text) or not (service or parted)
    return _plain_if(text, plain)


def _is_words(text: str) -> bool:
    """Whether a text has no game value, and cannot be taken for a label or a sentence."""
    if not _WORDS.fullmatch(text) or SHAPE.search(text.rstrip("0123456789")) or is_sentence(text):
        return False
    return not {squash(text), squash(text.split()[-1])} & LABELS.keys()


def _plain_if(text: str, plain: object) -> str:
    blank = text.lower().rstrip(".") in BLANKS
    return (
        text if plain and text[0].isalpha() and not blank and not is_secret(text) else quote(text)
    )


def _titles(person: Character) -> list[Value]:
    """Return the service and titles to put before the name. A world's own service is left out."""
    service, rank, title = (Value(field, getattr(person, field)) for field in STYLES)
    if person.rank_title == person.noble_title and _is_standard(title):
        return [title]  # A Noble's rank is the title.
    if any(styles().get(squash(str(x.value)), x).field != x.field for x in (service, rank, title)):
        return []  # A world has given a standard word another meaning.
    own = person.rank_title or ""
    fits = (
        person.service in ranks(),
        _is_standard(rank) or own in WRITTEN_OUT or (own and _is_unremarkable(own)),
        _is_standard(title),
    )
    return list(compress((service, rank, title), fits))


def _is_standard(title: Value) -> bool:
    return styles().get(squash(str(title.value))) == title


def _is_unremarkable(text: str) -> bool:
    """Whether the reader would take these words for a name and nothing more."""
    keys = {squash(text), *map(squash, text.split())}
    special = ("dead", "remarks", "honorifics", "measures")
    if any(keys & listed(kind) for kind in special) or keys & {*LABELS, "unnamed", "homeworld"}:
        return False
    plain = _is_words(text) and is_name(text, any_case=True) and not is_secret(text)
    return plain and len(text.split()) < 4 and split_styles(text).rest == text


def _caption(person: Character, titles: list[Value]) -> str:
    words = [_BEFORE_A_NAME.get(str(t.value), str(t.value)) for t in titles]
    name = person.called
    said = tuple(Value(field, text) for field in STYLES if (text := getattr(person, field)))
    styled = split_styles(" ".join([*words, name]), *said)
    plain = not person.name or (styled.rest == name and _is_unremarkable(name))
    return " ".join([*words, name if plain else quote(name)])


def _figures(person: Character) -> list[str]:
    scores = zip(CHARACTERISTICS, person.characteristics, strict=True)
    figures = [person.upp or ", ".join(f"{x} {score}" for x, score in scores if score is not None)]
    if person.age is not None:
        figures.append(f"Age {person.age}")
    if person.terms is not None:
        figures.append(counted(person.terms, "term"))
    if person.cash is not None:
        figures.append(credits(person.cash))
    if person.pension is not None:
        figures.append(f"Pension {credits(person.pension)}" if person.pension else "No pension")
    return list(filter(None, figures))


def _particulars(person: Character, titles: list[Value]) -> list[Labelled]:
    said = {title.field for title in titles if _is_standard(title)}
    if person.rank_title == person.noble_title:
        said.discard("noble_title")  # Before the name, it would be taken for the rank alone.
    line = []
    for field in ("service", "rank", "noble_title", "branch", "career", "world"):
        if field == "rank":
            line += _rank(person, "rank_title" in said)
            line += [("Grade", person.grade)] if person.grade else []
        elif (text := getattr(person, field)) and field not in said:
            line.append((field.removeprefix("noble_").title(), field_text(field, text)))
    return line


def _rank(person: Character, title_is_said: bool) -> list[Labelled]:
    title, number = person.rank_title, "?" if person.rank is None else str(person.rank)
    implied = implied_rank(person.service, title, person.terms)
    if implied == person.rank and (title_is_said or not title):
        return []
    written = title and (title if title in WRITTEN_OUT else field_text("rank_title", title))
    return [("Rank", f"{written} ({number})" if title else number)]


@lru_cache(maxsize=1024)
def _skill(skill: str) -> str:
    known, general = find_skill(skill, standard_skills()), _REMARK.sub("", skill)
    plain = not known and _is_unremarkable(general) and "." not in skill and not is_sentence(skill)
    return _plain_if(skill, known == skill or plain)


@lru_cache(maxsize=1024)
def _benefit(item: str) -> str:
    thing = _REMARK.sub("", item)
    same = find_benefit(thing, plural=True) in (thing, None) and (
        thing != "Travellers'" or thing == item
    )
    words = _A_THING.fullmatch(thing) and not SHAPE.match(thing)
    return _plain_if(item, same and words and not ABOUT_A_SHIP.match(item))
