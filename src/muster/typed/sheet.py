"""The last stage: one character's pieces become a sheet, secret notes and warnings.

Whatever stretch of a line no value was read from goes to the notes, so nothing can be lost.
"""

from collections.abc import Iterable
from itertools import chain

from msgspec import Struct, structs

from muster.rules.characters import CHARACTERISTICS, MAX_COUNT, Character
from muster.rules.errors import MusterError
from muster.rules.ratings import levels_as_points
from muster.rules.skills import SkillList
from muster.rules.spelling import nearest, squash
from muster.typed import values
from muster.typed.leftovers import left_out, leftovers
from muster.typed.names import guessed, is_certain
from muster.typed.pieces import HELD_BACK, LISTS, SCORES, Line, Notice, Piece, kinds
from muster.typed.punctuation import is_quoted, literal, shown
from muster.typed.ratings import Ratings
from muster.typed.secrets import SECRET_LABEL, as_kept
from muster.typed.words import STYLES, Value, find_service, implied_rank, ranks, split_styles

MAX_ENTRIES = 5000
MAX_COPIES = 50_000
MAX_NOTICES = 200
_NO_VALUE = HELD_BACK | {"label", "skipped"}


class Entry(Struct):
    """One character of a text. If it has `errors`, the pieces at fault are in its notes."""

    character: Character
    referee_notes: str
    warnings: list[Notice]
    errors: list[Notice]
    lines: list[Line]
    saved: bool


class Job(Struct):
    """What all the sheets of one text share."""

    skills: SkillList
    as_points: bool = False
    kept: frozenset[str] = frozenset()  # The squashed names of the skills that keep their levels.
    alone: bool = False  # One character was asked for, so its name needs no evidence.
    arms: values.Arms = values.arms
    copies: int = 0  # Of possessions, made by counts like `x999`.
    suggestions: int = 0

    def suggest(self, typed: str, among: Iterable[str] = ()) -> str | None:
        """Return the nearest spelling. This is slow, so it stops when no more could be shown."""
        self.suggestions += 1
        if self.suggestions > MAX_NOTICES:
            return None
        return nearest(typed, among) if among else self.skills.suggest(typed)


class Sheet:
    def __init__(self, job: Job, lines: list[Line], first: Line) -> None:
        self._job, self._lines, self._first = job, lines, first
        self._line, self._start = first, 0  # What a warning or an error is about.
        self._ratings = Ratings(job.skills, self._warn, job.suggest)
        self._values: dict[str, str | int | None] = {}
        self._lists: dict[str, list[str]] = {}
        self._entries = 0
        self._services: list[str] = []
        self._stints: dict[tuple[str, ...], list[int]] = {}  # The terms beside careers' names.
        self._caption: tuple[Line, Piece] | None = None
        self._notes: list[str] = []
        self._holding: list[Line] = []  # The lines that have added to the notes.
        self._warnings: list[Notice] = []
        self._errors: list[Notice] = []

    def entry(self) -> Entry:
        for before, line in zip([None, *self._lines], self._lines, strict=False):
            self._read(line)
            # Most cells of a roster are one value, with nothing left over.
            only = line.pieces[0] if len(line.pieces) == 1 else None
            whole = only and only.end - only.start == len(line.text) and not only.aside
            if not (only and whole) or only.kind in HELD_BACK:
                self._hold(line, before)
        self._line, self._start = self._first, 0
        try:
            self._finish()
        except MusterError as error:
            self._errors.append(self._notice(str(error)))
            if self._caption and "name" not in self._values:
                self._notes.insert(0, str(self._caption[1].value))
        given = self._values
        scores = tuple(given.pop(short, None) for short in CHARACTERISTICS)
        lists = {field: tuple(items) for field, items in self._lists.items()}
        skills = dict(sorted(self._ratings.held.items()))
        sheet = structs.replace(Character(skills=skills), characteristics=scores, **lists, **given)
        self._warnings += left_out(self._holding, sheet, self._job.skills, self._job.alone)
        notes, saved = "\n".join(self._notes).strip("\n"), self._first.saved
        return Entry(sheet, notes, sorted(self._warnings), self._errors, self._lines, saved)

    def _notice(self, text: str) -> Notice:
        line = self._line
        return Notice(line.number, line.at[min(self._start, len(line.at) - 1)], text)

    def _warn(self, text: str) -> None:
        self._warnings.append(self._notice(text))

    def _read(self, line: Line) -> None:
        self._line, line.pieces, put_aside = line, list(line.pieces), None
        for at, each in enumerate(line.pieces):
            self._start = each.start
            if put_aside is None and each.kind in ("service", "terms"):
                put_aside = self._careers(line)
            try:
                if each.kind not in (put_aside or ()):
                    line.pieces[at] = self._add(each, line)
                if each.warning:
                    self._warn(each.warning)
            except MusterError as error:
                line.pieces[at] = structs.replace(each, kind="error")
                self._errors.append(self._notice(str(error)))

    def _add(self, each: Piece, line: Line) -> Piece:
        """Add a piece's value to the sheet. Return the piece, with any aside that it has gained."""
        kind, value = each.kind, each.value
        if kind == "error":
            raise MusterError(each.warning)
        if kind == "skills":
            self._check_room(1)
            if self._ratings.add(str(value), each.level, line.saved, line.field):
                return structs.replace(each, aside=f"{value}-{each.level}")
        elif kind in LISTS:
            if not 1 <= each.count <= MAX_COUNT:
                raise MusterError(f"{shown(str(value))}: a count must be from 1 to {MAX_COUNT}.")
            self._check_room(each.count)
            self._lists.setdefault(kind, []).extend([str(value).replace("\t", " ")] * each.count)
        elif kind == "upp":
            for short, digit in zip(CHARACTERISTICS, str(value), strict=True):
                self._set(short, int(digit, 16))
        elif kind == "caption":
            self._caption = line, each
        elif kind == "branch" and not line.saved and (service := self._as_service(str(value))):
            self._services.append(service)
        elif kind not in _NO_VALUE:
            self._set(kind, value)
        return each

    def _as_service(self, branch: str) -> str | None:
        """Return the service that a sheet calls its branch, if it gives no other service."""
        service = find_service(branch)
        given = kinds(chain.from_iterable(each.pieces for each in self._lines[:99]))
        # Muster saves a sheet that has no UPP just as people type one, so that keeps its branch.
        other = self._services or "service" in given or not (given & SCORES or self._line.field)
        titled = self._caption and split_styles(str(self._caption[1].value)).values
        served = other or any(each.field == "service" for each in titled or ())
        return service.value if service and not served else None

    def _check_room(self, count: int) -> None:
        self._job.copies += count - 1
        if count > 1 and self._job.copies > MAX_COPIES:
            raise MusterError(f"The counts so far pass the limit of {MAX_COPIES:,} items.")
        self._entries += count
        if self._entries > MAX_ENTRIES:
            limit = f"{MAX_ENTRIES:,} skills, possessions and notes for one character"
            raise MusterError(f"That is past the limit of {limit}.")

    def _hold(self, line: Line, before: Line | None) -> None:
        """Add what was not read to the notes. A whole line is kept as typed, with any gap above."""
        if not _is_held(line):
            parts = [(start, line.text[start:end]) for start, end in leftovers(line)]
            parts += [(each.start, each.aside) for each in line.pieces if each.aside]
            self._notes += [as_kept(text) or text for _, text in sorted(parts)]
            self._holding += [line] if parts else []
            return
        self._holding.append(line)
        kept = next((p.value for p in line.pieces if p.kind == "secret"), None)
        # Only what Muster printed has its Markdown taken off.
        if kept is not None and not (line.saved or line.text.startswith(SECRET_LABEL)):
            kept = as_kept(line.raw.strip()) or kept
        if kept != "" or line.text.endswith('""'):  # The label of the notes is no part of them.
            if before and self._notes and _is_held(before):
                self._notes += line.above
            self._notes.append(line.raw if kept is None else str(kept))

    def _careers(self, line: Line) -> tuple[str, ...]:
        """Put aside services, and the terms beside them, until it is known how many there are."""
        services = [str(each.value) for each in line.pieces if each.kind == "service"]
        terms = [int(each.value or 0) for each in line.pieces if each.kind == "terms"]
        careers = services + [line.text[p.start : p.end] for p in line.pieces if p.kind == "words"]
        self._services += [each for each in dict.fromkeys(services) if each not in self._services]
        if len(terms) > len(careers) > 1 and 2 * max(terms) == sum(terms):
            terms.remove(max(terms))  # That one is their total.
        if careers and terms:
            self._stints[tuple(careers)] = terms
        return ("service", "terms") if careers else ()

    def _set(self, field: str, value: str | int | None) -> None:
        value = value.replace("\t", " ") if isinstance(value, str) else value
        if field == "cash" and self._values.get(field) == value:
            self._warn(f"'Cr{value:,}' is given twice, and is counted once.")
        if (held := self._values.setdefault(field, value)) != value:
            what, both = field.replace("_", " "), f"{shown(str(held))} and as {shown(str(value))}"
            advice = "Keep one, or start another character with a blank line and a name."
            raise MusterError(f"{what.capitalize()} is given both as {both}. {advice}")

    def _finish(self) -> None:
        """Settle the service and name. Of many careers, the first is kept with all the terms."""
        stints = [terms for each in self._stints.values() for terms in each]
        if self._services:
            self._set("service", self._services[0])
        if len(self._services) > 1 or len(stints) > 1:
            self._values.setdefault("terms", sum(stints) if stints else None)
            careers = ", ".join(dict.fromkeys(chain(self._services, *self._stints)))
            self._notes.append(f"Careers: {careers}")
            self._warn(
                f"{shown(careers)} are several careers. The first is kept, with all the terms."
            )
        elif stints:
            self._set("terms", stints[0])
        if self._caption:
            self._read_caption(*self._caption)
        self._check_service()
        for skill, rating in self._ratings.held.items():
            if self._job.as_points and squash(skill) not in self._job.kept:
                self._ratings.held[skill] = levels_as_points(rating, skill)

    def _read_caption(self, line: Line, caption: Piece) -> None:
        """Read the name and titles. This comes last, as a label may give a world's own titles."""
        self._line, self._start = line, caption.start
        own = [Value(field, str(self._values[field])) for field in STYLES if field in self._values]
        styles, remarks, name = split_styles(str(caption.value), *own)
        self._notes[:0] = remarks
        for field, value in styles:
            if value in self._services:
                self._values.pop(field, None)
            self._set(field, value)
        if "name" in self._values:
            self._notes[:0] = [name] * (squash(name) != squash(str(self._values["name"])))
        elif name and (is_quoted(name) or squash(name) != "unnamed"):
            self._set("name", literal(name))
            found_here = line.named and caption is line.named[0]  # And not by a hint.
            if found_here and not self._job.alone and not is_certain(name, line, self._lines):
                self._warn(guessed(name))

    def _check_service(self) -> None:
        service, title, terms = map(self._values.get, ("service", "rank_title", "terms"))
        if "rank" not in self._values:
            self._values["rank"] = rank = implied_rank(service, title, terms)
            if rank is None and service and title:
                self._warn(
                    f"{shown(str(title))} is not a known rank in {shown(str(service))}, so it has "
                    f"no number. To give it one, write Rank: {title} (2)."
                )
        # A world may add any service, so only a near miss is worth a warning.
        unknown = service and not find_service(str(service)) and not self._values.get("world")
        if unknown and (guess := self._job.suggest(str(service), ranks())):
            self._warn(f"The service {shown(str(service))} is kept as typed. Did you mean {guess}?")


def _is_held(line: Line) -> bool:
    """Whether nothing was read from a line that says something."""
    found = kinds(line.pieces)
    labelled = "label" in found and (found == {"label"} or "hidden" in found)
    return found <= HELD_BACK | {"label"} and not labelled
