"""Gathering one character's facts."""

from collections.abc import Iterable
from typing import Any

from muster.packs.typed.grammar import is_sentence
from muster.packs.typed.punctuation import is_quoted, literal, shown
from muster.packs.typed.ratings import Ratings
from muster.packs.typed.report import Report
from muster.packs.typed.values import Fact
from muster.packs.typed.words import implied_rank, split_styles, trailing_styles, words
from muster.rules.characters import CHARACTERISTICS, Character
from muster.rules.errors import MusterError
from muster.rules.ratings import levels_as_points
from muster.rules.skills import SkillList
from muster.rules.spelling import nearest, squash

MAX_ENTRIES = 5000
_STYLES = ("service", "rank_title", "noble_title")


class Sheet:
    def __init__(self, line: int, skills: SkillList, report: Report) -> None:
        self.line = line
        # The kinds of fact so far, by which a page tells where the next character begins.
        self.kinds: set[str] = set()
        self.heading: str | None = None
        self._skills = skills
        self._report = report
        self._fields: dict[str, Any] = {}
        self._ratings = Ratings(skills, report)
        self._benefits: list[str] = []
        self._notes: list[str] = []
        self._secrets: list[str] = []
        self._secret_line: int | None = None
        self._phrases: list[tuple[int, str, bool]] = []

    @property
    def referee_notes(self) -> str:
        return "\n".join(filter(None, self._secrets))

    def add(self, facts: Iterable[Fact], line: int) -> None:
        for kind, value in facts:
            if kind == "notice":
                self._report.notice(value)
                continue
            if kind == "phrase":
                self._phrases.append((line, value, not self.kinds - {"alive", "note", "secret"}))
                self.heading = self.heading or value
            elif kind == "skill":
                self._ratings.add(*value)
            elif kind == "benefit":
                self._benefits += [value[0]] * value[1]
            elif kind == "note":
                self._notes.append(value)
            elif kind == "stray":
                self._stray(value, line)
            elif kind == "secret":
                self._secret(value, line)
            elif kind == "change":
                self._notes.append(value)
                self._report.notice(
                    f"{shown(value)} is not a skill. It is kept as a note, and no score is changed."
                )
            elif kind == "upp":
                for short, score in zip(CHARACTERISTICS, value, strict=True):
                    self._set(short, score)
            elif kind == "name":
                self._name(value)
            elif kind != "bracket":
                self._set(kind, value)
            self.kinds.add(kind)
            lists = (self._ratings.held, self._benefits, self._notes, self._secrets, self._phrases)
            if sum(map(len, lists)) > MAX_ENTRIES:
                raise MusterError(
                    f"That is past the limit of {MAX_ENTRIES:,} skills, possessions and notes "
                    "for one character."
                )

    def character(self, as_points: bool = False) -> Character:
        # Phrases wait until now because a label further down may teach us a world's own titles.
        for line, phrase, first in self._phrases:
            with self._report.at(line):
                self._phrase(phrase, first, line)
        fields, ratings = dict(self._fields), dict(sorted(self._ratings.held.items()))
        with self._report.at(self.line):
            if as_points:
                ratings = {name: levels_as_points(each, name) for name, each in ratings.items()}
            if "rank" not in fields:
                fields["rank"] = self._implied_rank()
            self._check_service()
        return Character(
            characteristics=tuple(fields.pop(short, None) for short in CHARACTERISTICS),
            benefits=tuple(self._benefits),
            skills=ratings,
            notes=tuple(self._notes),
            **fields,
        )

    def _set(self, field: str, value: object) -> None:
        if field == "cash" and self._fields.get(field) == value:
            self._report.notice("The same cash is given twice, and is counted once.")
        if (held := self._fields.setdefault(field, value)) != value:
            raise MusterError(
                f"{field.replace('_', ' ').capitalize()} is given both as {shown(str(held))} and "
                f"as {shown(str(value))}. Keep one, or start another character with a blank line "
                "and a name."
            )

    def _name(self, typed: str) -> None:
        nameless = not is_quoted(typed) and squash(typed) == "unnamed"
        self._set("name", None if nameless else literal(typed))

    def _secret(self, text: str, line: int) -> None:
        if text and not any(self._secrets):
            self._report.notice(f"{shown(text)} is kept secret, as a note of the referee's.")
        self._secrets.append(text)
        self._secret_line = self._secret_line or line

    def _stray(self, text: str, line: int) -> None:
        # Loose words under the referee's notes are most likely more of them.
        if self._secret_line and line > self._secret_line:
            self._secrets.append(text)
            self._report.notice(f"{shown(text)} is kept with the referee's notes above it.")
            return
        self._notes.append(text)
        self._report.notice(f"{shown(text)} is not understood, and is kept as a note.")

    def _phrase(self, phrase: str, first: bool, line: int) -> None:
        own = {field: self._fields[field] for field in _STYLES if field in self._fields}
        styles, rest = split_styles(phrase, own)
        if first and not styles:
            styles, rest = trailing_styles(rest)
        self.add(styles, line)
        if not rest or literal(rest) == self._fields.get("name"):
            return
        # After other facts, as in `787A62 Cy Orr`, only what looks like a name is taken for one.
        likely = line == self.line and not (rest[0].islower() or rest[0].isdigit())
        if "name" not in self._fields and (
            first or (likely and not is_sentence(rest) and not self._skills.find(rest))
        ):
            self._name(rest)
        else:
            self._stray(literal(rest), line)

    def _implied_rank(self) -> int | None:
        service, title = self._fields.get("service"), self._fields.get("rank_title")
        rank = implied_rank(service, title, self._fields.get("terms"))
        if rank is None and service and title:
            self._report.notice(
                f"{shown(title)} is not a known rank in {shown(service)}, so it has no number. "
                f"To give it one, write Rank: {title} (2)."
            )
        return rank

    def _check_service(self) -> None:
        """A world may add any service, so only a near miss is worth a notice."""
        service = self._fields.get("service")
        if not service or service in words().ranks or self._fields.get("world"):
            return
        if not self._report.full and (guess := nearest(service, words().ranks)):
            self._report.notice(
                f"The service {shown(service)} is kept as typed. Did you mean {guess}?"
            )
