"""Reading TOML values while collecting every error, each with its key."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from muster.files.reading import CONTROL
from muster.rules.errors import MusterError
from muster.rules.spelling import squash
from muster.worlds.careers.fields import WORLD, Field
from muster.worlds.problems import NO_ADVICE, Advice, Problem, with_example

T = TypeVar("T")

# Larger than any real file needs, and small enough for Python to recurse into and print.
_MAX_DEPTH = 10
_MAX_NUMBER = 10**12


class Findings(Struct):
    """What has been found so far in reading one document. All its keys share this."""

    problems: list[Problem] = []
    # Parts that nothing uses yet. They are pointed out, but a world can be saved with them.
    unused_parts: list[Problem] = []
    # The paths that the file itself gives. The rest are inherited.
    written: set[str] = set()
    # The paths that have been read, with those above them.
    read: set[str] = set()
    # The shared tables, schools, benefits and skills in use: each as its section and squashed name.
    used: set[tuple[str, str]] = set()
    # The paths whose values could not be read.
    unreadable: list[str] = []
    # For a standard path, the file's own spelling of it, which is what a message must show.
    spellings: dict[str, str] = {}
    # Whether what `Key.lint` finds counts as a problem.
    checking: bool = True
    # Muster 0.1.0 accepted a career that nobody survives, so its worlds may still have one.
    allows_unsurvivable: bool = False


@lru_cache(maxsize=16_384)
def _joined(path: str, name: str) -> str:
    quoted = name if re.fullmatch(r"[\w-]+", name) else json.dumps(name, ensure_ascii=False)
    return f"{path}.{quoted}" if path else quoted


def _unquoted(what: str) -> Advice:
    return Advice(f"This should be {what}, without quotes.", f"This should be {what}.")


def split_at_commas(text: str) -> list[str]:
    """Split a list at its commas, except those within a number like Cr10,000."""
    return re.split(r",(?!\d{3}\b)", text)


class Key:
    """One value in a document, with its path and its declaration.

    A value that cannot be read is reported once and then counts as missing, so that one error makes
    one message.
    """

    __slots__ = ("above", "field", "findings", "path", "step", "value")

    def __init__(
        self,
        value: Any,
        findings: Findings,
        path: str = "",
        field: Field | None = WORLD,
        above: "Key | None" = None,
        step: str | int = "",
    ) -> None:
        self.value = value
        self.findings = findings
        self.path = path
        # What the key is declared to be. A column's row has no declaration.
        self.field = field
        self.above, self.step = above, step

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, name: str) -> "Key":
        value = self.value.get(name) if isinstance(self.value, dict) else None
        path = _joined(self.path, name)
        field = self.field.part(name) if self.field else None
        return Key(value, self.findings, self.findings.spellings.get(path, path), field, self, name)

    def has(self, name: str) -> bool:
        """Return `bool(self[name])`, without the cost of making that key."""
        return isinstance(self.value, dict) and self.value.get(name) is not None

    @property
    def steps(self) -> tuple[str | int, ...]:
        """The names, and places in lists, that lead here from the top of the document."""
        return () if self.above is None else (*self.above.steps, self.step)

    @property
    def root(self) -> "Key":
        return self if self.above is None else self.above.root

    def with_value(self, value: Any) -> "Key":
        return Key(value, self.findings, self.path, self.field, self.above, self.step)

    def walk(self) -> Iterator["Key"]:
        """Yield this key, and then every one within it."""
        yield self
        if isinstance(self.value, dict):
            for name in self.value:
                yield from self[name].walk()
        elif isinstance(self.value, list) and self.field and self.field.many == "listed":
            for part in self._list_items():
                yield from part.walk()

    def mark_read(self) -> None:
        key: Key | None = self
        while key is not None and key.path not in self.findings.read:
            self.findings.read.add(key.path)
            key = key.above

    @property
    def written(self) -> bool:
        return self.path in self.findings.written

    @property
    def unreadable(self) -> bool:
        unreadable = (
            self.findings.unreadable
        )  # Nearly always empty, and this is asked of every key.
        return bool(unreadable) and any(
            f"{self.path}.".startswith(f"{path}.") for path in unreadable
        )

    @property
    def has_unreadable_parts(self) -> bool:
        return any(path.startswith(f"{self.path}.") for path in self.findings.unreadable)

    def report(self, fault: str = "", advice: Advice = NO_ADVICE, row: int | None = None) -> None:
        """Record a problem. The same one in several rows is recorded only for the first."""
        problem, problems = Problem(self.path, fault, advice, row), self.findings.problems
        same = (each.key == self.path and each.message == problem.message for each in problems)
        if not self.unreadable and not any(same):
            problems.append(problem)

    def lint(self, fault: str, advice: Advice = NO_ADVICE) -> None:
        """Report what can be played, but is unlikely to be what was meant.

        A stored world is not searched for these, so a new check never locks anyone out of one.
        """
        if self.findings.checking:
            self.report(fault, advice)

    def note_unused(self, fault: str, advice: Advice) -> None:
        """Point out a whole assignment, school or the like that nothing uses yet."""
        if self.findings.checking:
            self.findings.unused_parts.append(Problem(self.path, fault, advice))

    def reject(self, fault: str = "", advice: Advice = NO_ADVICE, row: int | None = None) -> None:
        """Report a value that cannot be read at all."""
        self.report(fault, advice, row)
        self.findings.unreadable.append(self.path)

    def sanitized(self, depth: int = 0) -> Any:
        """Return the value, with None in place of anything too large or unprintable.

        Every path within it is recorded as written by the file.
        """
        self.findings.written.add(self.path)
        value = self.value
        if depth > _MAX_DEPTH or (isinstance(value, int) and abs(value) > _MAX_NUMBER):
            self.reject("This value is too large.")
            return None
        if isinstance(value, str) and (control := CONTROL.search(value)):
            self.reject(f"Remove the control character U+{ord(control[0]):04X} from this text.")
            return None
        if isinstance(value, list):
            parts = [part.sanitized(depth + 1) for part in self._list_items()]
            if None in parts:
                self.findings.unreadable.append(self.path)
            return parts
        if isinstance(value, dict):
            for name in value:
                if not (squash(name) and name.isprintable()):
                    self[name].reject("A name needs letters, and no control characters.")
            return {
                name: key.sanitized(depth + 1) for name, key in self.items() if not key.unreadable
            }
        return value

    def _typed(self, kind: type[T], advice: Advice) -> T | None:
        if kind is not dict:
            self.mark_read()
        if type(self.value) is kind:
            return self.value
        if self:
            self.reject(advice=advice)
        return None

    def _list_items(self) -> list["Key"]:
        """Return each item of a list. Its path has its name if unique, or else its number."""
        typed = (part.get("name") if isinstance(part, dict) else None for part in self.value)
        names = [" ".join(name.split()) if isinstance(name, str) else "" for name in typed]
        counts, parts = Counter(names), []
        field = self.field.each if self.field and self.field.many == "listed" else None
        for number, (name, part) in enumerate(zip(names, self.value, strict=True), 1):
            named = squash(name) and name.isprintable() and counts[name] == 1
            path = _joined(self.path, name) if named else f"{self.path}[{number}]"
            parts.append(Key(part, self.findings, path, field, self, number - 1))
        return parts

    def items(self) -> Iterator[tuple[str, "Key"]]:
        section = self._typed(dict, Advice(f"This should be a section, headed [{self.path}]."))
        return ((name, self[name]) for name in section or ())

    def parts(self) -> dict[str, "Key"]:
        """Return the items that have not been removed with `false`."""
        items = () if self.value is False else self.items()
        return {name: key for name, key in items if key.value is not False}

    def sections(self) -> list["Key"]:
        if isinstance(self.value, list) and all(type(part) is dict for part in self.value):
            return self._list_items()
        if self:
            self.reject(f"Head each of these [[{self.path}]], in double brackets.")
        return []

    def text(self) -> str:
        return (self._typed(str, Advice("This should be text, in double quotes.")) or "").strip()

    def line(self) -> str:
        """Read text as one line, as a break would start a new field on a sheet. `false` is ""."""
        return "" if self.value is False else " ".join(self.text().split())

    def stories(self) -> tuple[str, ...]:
        """Read one story or a list of them. Unlike `texts`, this does not split at commas."""
        if isinstance(self.value, list):
            return tuple(self.texts())
        return tuple(filter(None, [self.text()]))

    def name(self) -> str:
        """Read a line that is required."""
        name = self.line()
        if not squash(name):
            self.reject(advice=with_example("A name is needed here", 'name = "Northern Reach"'))
        return name

    def flag(self) -> bool:
        return bool(self._typed(bool, _unquoted("true or false")))

    def number(self) -> int:
        assert self.field
        low, high, default = self.field.low, self.field.high, self.field.default
        advice = _unquoted(f"a whole number from {low} to {high}")
        number = self._typed(int, advice)
        if number is not None and not low <= number <= high:
            self.reject(advice=advice)
            return default
        return default if number is None else number

    def texts(self) -> list[str]:
        """Read a list, text with commas, or `false` for none."""
        self.mark_read()
        if not self or self.value is False:
            return []
        parts = self.value
        if isinstance(parts, str):
            parts = split_at_commas(parts)
            parts = parts if parts[-1].strip() else parts[:-1]
        if not isinstance(parts, list) or any(type(part) not in (str, int) for part in parts):
            self.reject('This should be a list, like ["Recon", "Rifle"] or "Recon, Rifle".')
            return []
        texts = [" ".join(str(part).split()) for part in parts]
        if "" in texts:
            row = texts.index("") + 1
            advice = Advice(
                f"Item {row} is empty. Fill it in, or remove its comma.",
                "This list has a gap. Fill it in, or move the later entries up.",
            )
            self.reject(advice=advice, row=row)
            return []
        return texts

    def parse(self, text: str, parser: Callable[[str], T], row: int | None = None) -> T | None:
        try:
            return parser(text)
        except MusterError as error:
            self.report(str(error), row=row)
            return None


def sanitized_root(document: Any, findings: Findings) -> Key:
    return Key(Key(document, findings).sanitized(), findings)
