"""Reading TOML values while collecting every mistake, each with its key."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct

from muster.rules.errors import MusterError
from muster.rules.spelling import hint

T = TypeVar("T")


class Problem(Struct, frozen=True):
    key: str
    message: str


class Key:
    """One value in a document. A wrong one is reported, and then read as if it were missing."""

    def __init__(self, value: Any, path: str, problems: list[Problem]) -> None:
        self.value = value
        self.path = path
        self.problems = problems

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, name: str) -> "Key":
        value = self.value.get(name) if isinstance(self.value, dict) else None
        written = name if re.fullmatch(r"[\w-]+", name) else f'"{name}"'
        return Key(value, f"{self.path}.{written}" if self.path else written, self.problems)

    def report(self, message: str) -> None:
        if (problem := Problem(self.path, message)) not in self.problems:
            self.problems.append(problem)

    def _typed(self, kind: type[T], advice: str) -> T | None:
        if type(self.value) is kind:
            return self.value
        if self:
            self.report(advice)
        return None

    def items(self) -> Iterator[tuple[str, "Key"]]:
        section = self._typed(dict, f"This should be a section, headed [{self.path}].")
        return ((name, self[name]) for name in section or ())

    def sections(self) -> list["Key"]:
        sections = self._typed(list, f"Head each of these [[{self.path}]], in double brackets.")
        return [
            Key(section, f"{self.path}[{number}]", self.problems)
            for number, section in enumerate(sections or (), 1)
        ]

    def allow(self, names: Iterable[str]) -> None:
        known = list(names)
        for name, key in self.items():
            if name not in known:
                key.report(f"Unknown key. {hint(name, known)}")

    def require(self, *names: str) -> None:
        for name in names:
            if not self[name]:
                self[name].report("This is missing.")

    def text(self) -> str:
        return (self._typed(str, "This should be text, in double quotes.") or "").strip()

    def name(self) -> str:
        """Text that goes on a sheet, where a line break would start another field."""
        return " ".join(self.text().split())

    def flag(self) -> bool:
        return bool(self._typed(bool, "This should be true or false, without quotes."))

    def number(self, low: int, high: int, default: int = 0) -> int:
        advice = f"This should be a whole number from {low} to {high}, without quotes."
        number = self._typed(int, advice)
        if number is not None and not low <= number <= high:
            self.report(advice)
            return default
        return default if number is None else number

    def texts(self) -> list[str]:
        """A list, or one text with commas."""
        value = self.value or []
        parts = re.split(r",(?!\d{3}\b)", value) if isinstance(value, str) else value
        if not isinstance(parts, list) or any(type(part) not in (str, int) for part in parts):
            self.report('This should be a list, like ["Recon", "Rifle"] or "Recon, Rifle".')
            return []
        texts = [" ".join(str(part).split()) for part in parts]
        return texts[:-1] if texts[-1:] == [""] else texts

    def parse(self, text: str, parser: Callable[[str], T]) -> T | None:
        try:
            return parser(text)
        except MusterError as error:
            self.report(str(error))
            return None
