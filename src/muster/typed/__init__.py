"""Reads characters as people type them, and as Muster prints them.

A page passes through four stages, once each: `lines`, `scanner`, `grouping` and `sheet`. For a
roster (`spreadsheet`) or JSON (`records`), one module stands in for the first three. Every piece of
the text keeps its position, by which the referee's `hints` correct it. Whatever is not a game value
or a public note goes to the secret notes. Every error names the field `text` or `keep`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from muster.files.reading import CONTROL, MAX_FILE_BYTES
from muster.rules.characters import Character
from muster.rules.errors import MusterError
from muster.rules.ratings import Rating
from muster.rules.skills import SkillList
from muster.rules.spelling import squash
from muster.typed.amounts import read_cash as read_cash
from muster.typed.grouping import grouped
from muster.typed.hints import Hint, obey, with_starts
from muster.typed.lines import page_lines
from muster.typed.pieces import Group, Notice, fields
from muster.typed.punctuation import items_of, lines_of, shown
from muster.typed.ratings import Ratings, find_skill
from muster.typed.saved import mark_saved
from muster.typed.scanner import Scanner, scan
from muster.typed.sheet import MAX_NOTICES, Job, Sheet
from muster.typed.sheet import Entry as Entry
from muster.typed.values import arms
from muster.typed.words import find_benefit

if TYPE_CHECKING:
    from muster.rules.weapons import Armoury

HELD = "held back as secret notes."
NOBODY = (
    "There is no character here. One needs a UPP, characteristics or skills, or Name: before the "
    "name. Type one like: Cy Orr 787A62, Rifle-1, Pilot-2"
)
MAX_CHARACTERS = 20_000
MAX_LINE = 100_000


class Reading(Struct):
    characters: list[Character]
    notices: list[str]
    # One text for each character. They are kept apart so that no sheet can carry them to a player.
    referee_notes: list[str]

    @property
    def held_back(self) -> str | None:
        """Say how many lines were left out, for a front end that cannot save secret notes."""
        lines = sum(bool(x.strip()) for notes in self.referee_notes for x in notes.split("\n"))
        amount = "1 line is" if lines == 1 else f"{lines:,} lines are"
        return f"{amount} {HELD}" if lines else None


def read_entries(
    text: str,
    skills: SkillList,
    as_points: bool = False,
    keep: Iterable[str] = (),
    hints: Sequence[Hint] = (),
    armoury: "Armoury | None" = None,
) -> Iterator[Entry]:
    """Yield each character with its own warnings and errors, so that one error stops no others.

    `as_points` converts from the standard rules, except the skills to `keep` (ruling G8). Each of
    those is a name or a list of names, and a cascade covers its members. The positions of `hints`
    count each line's end as one character. `armoury` adds a campaign's own weapons and armour.
    """
    names = [name for each in keep for _, name in items_of(each)]
    if names and not as_points:
        raise MusterError("Skills can be kept only when levels are read as points.", "keep")
    named = [find_skill(name, skills) or name for name in names]
    unmet = {x: {squash(each) for each in (x, *skills.cascades.get(x, ()))} for x in named}
    kept = frozenset().union(*unmet.values())
    job, last = Job(skills, as_points, kept, arms=partial(arms, armoury=armoury)), None
    for entry in _entries(text, job, hints):
        yield from [last] if last else []
        last, had = entry, set(map(squash, entry.character.skills) if unmet else ())
        unmet = {skill: covered for skill, covered in unmet.items() if not covered & had}
    assert last
    for skill in unmet:
        nobody = f"Nobody here has {skills.require(skill, 'keep', cascades=True)}"
        last.warnings.append(Notice(0, 0, f"{nobody}, so there is no level of it to keep."))
    yield last


def reading_of(entries: Iterable[Entry], numbered: bool = True) -> Reading:
    """Collect the entries into one `Reading`, or raise the first error."""

    def placed(notice: Notice) -> str:
        return f"line {notice.line}: {notice.text}" if numbered and notice.line else notice.text

    reading, unsaid = Reading([], [], []), 0
    for entry in entries:
        if entry.errors:
            raise MusterError(placed(entry.errors[0]), "text")
        reading.characters.append(entry.character)
        reading.referee_notes.append(entry.referee_notes)
        room = MAX_NOTICES - len(reading.notices)
        reading.notices += map(placed, entry.warnings[:room])
        unsaid += len(entry.warnings[room:])
    if unsaid:
        reading.notices.append(f"There are {unsaid:,} more warnings.")
    return reading


def read_characters(
    text: str, skills: SkillList, as_points: bool = False, keep: Iterable[str] = ()
) -> Reading:
    """Read one character or more, as `read_entries` does, and raise the first error."""
    return reading_of(read_entries(text, skills, as_points, keep))


def read_one(text: str, skills: SkillList, armoury: "Armoury | None" = None) -> Reading:
    """Read exactly one character, even a bare name. Messages number only a text of many lines."""
    job = Job(skills, alone=True, arms=partial(arms, armoury=armoury))
    reading = reading_of(_entries(text, job), "\n" in text.strip())
    if len(reading.characters) > 1:
        first, second = (shown(each.called) for each in reading.characters[:2])
        raise MusterError(f"Give one character here, not both {first} and {second}.", "text")
    return reading


def read_character(text: str, skills: SkillList) -> tuple[Character, list[str]]:
    """Like `read_one`, for a front end that cannot save secret notes."""
    reading = read_one(text, skills)
    return reading.characters[0], [*reading.notices, *filter(None, [reading.held_back])]


def read_skills(text: str, skills: SkillList) -> tuple[dict[str, Rating], list[str]]:
    """Read a list like `Pilot-2.1, Vacc Suit-0`, which may be empty, and return any warnings."""
    notices: list[str] = []
    ratings = Ratings(skills, notices.append, Job(skills).suggest)
    try:
        for line in map(str.strip, _source(text)):
            for each in Scanner(skills, exact=True).field("skills", "Skills", line):
                if each.kind not in ("skills", "label"):
                    other = f"{shown(line)} holds something that is not a skill."
                    raise MusterError(each.warning if each.kind == "error" else other)
                if each.value and ratings.add(str(each.value), each.level, exact=True):
                    notices.append(f"The speciality in {shown(str(each.value))} is left out.")
    except MusterError as error:
        raise MusterError(str(error), "text") from None
    return ratings.held, notices[:MAX_NOTICES]


def read_rating(text: str, skills: SkillList) -> tuple[str, Rating, list[str]]:
    """Return the skill and the rating in a text like `Pilot-2.1.2`, and any warnings."""
    ratings, notices = read_skills(text, skills)
    if len(ratings) != 1:
        raise MusterError("Give one skill with its rating, like Pilot-2.1.2 or Pilot-U.", "skill")
    [skill] = ratings
    return skill, skills.rating(ratings, skill), notices


def _entries(text: str, job: Job, hints: Sequence[Hint] = ()) -> Iterator[Entry]:
    named = False
    for count, (lines, first) in enumerate(_groups(_source(text), job, hints), 1):
        if not lines:
            raise MusterError(f"line 1: {NOBODY}", "text")
        start = first or lines[0]
        if count > MAX_CHARACTERS:
            limit = f"That is past the limit of {MAX_CHARACTERS:,} character sheets."
            raise MusterError(f"line {start.number}: {limit}", "text")
        obey(lines, hints, job.skills)
        entry = Sheet(job, lines, start).entry()
        if not first and not entry.character.name and not any(fields(x.pieces) for x in lines):
            entry.errors.insert(0, Notice(start.number, start.at[0], NOBODY))
        elif named and not (entry.character.name or start.saved or start.field):
            guess = f"{shown(start.text)} is read as another character, with no name."
            entry.warnings.insert(0, Notice(start.number, start.at[0], guess))
        named = bool(entry.character.name)
        yield entry


def _source(text: str) -> list[str]:
    if len(text) > MAX_FILE_BYTES:
        raise MusterError(f"That is past the limit of {MAX_FILE_BYTES // 1_000_000} MB.", "text")
    source = lines_of(text)
    for number, line in enumerate(source, 1):
        if len(line) > MAX_LINE:
            fault = f"That is past the limit of {MAX_LINE:,} characters of text in a line."
        elif line.isprintable():
            continue
        elif control := CONTROL.search(line):
            fault = f"There is a control character (code {ord(control[0])}). Delete it."
        elif re.search("[\ud800-\udfff]", line):
            fault = "Some of this is not readable text. Type it again."
        else:
            continue
        raise MusterError(f"line {number}: {fault}" if source[1:] else fault, "text")
    return source


def _groups(source: list[str], job: Job, hints: Sequence[Hint]) -> Iterator[Group]:
    """Split the text into characters as JSON, a roster or a page, whichever it looks like."""
    skills = job.skills  # The imports below are lazy so that `task --who` starts quickly.
    if next(filter(None, map(str.strip, source)), "").startswith(("{", "[{")):
        from muster.typed.records import records

        return records(source)
    if len(source) > 1:
        from muster.typed.spreadsheet import find_headings, roster

        if headings := find_headings(source, skills):
            return roster(source, *headings, skills)
    lines = page_lines(source, lambda name: skills.find(name) or find_benefit(name))
    mark_saved(lines)
    if job.alone and lines and not lines[0].pieces:
        lines[0].opens = True
    return grouped(scan(with_starts(lines, hints) if hints else lines, skills, job.arms))
