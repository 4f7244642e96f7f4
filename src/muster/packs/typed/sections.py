"""Lists that run on under a label or heading of their own, and where each ends."""

from muster.packs.typed.grammar import has_upp
from muster.packs.typed.labels import LABELS, labelled
from muster.packs.typed.layout import Line
from muster.packs.typed.secrets import is_secret_heading, secret_facts, take_secrets
from muster.packs.typed.values import Fact

_LISTS = ("skills", "benefits", "notes")
_HEADINGS = (*_LISTS, "section", "career", "service")


class Sections:
    """Follows a page line by line."""

    def __init__(self) -> None:
        self._field = ""
        self._heading_depth = 0
        self._last_item: Line | None = None

    def read(self, line: Line, over_upp: bool) -> tuple[str, str, list[Fact]]:
        """The field of the list that a line is in, if any, its public text, and its secrets."""
        text, secrets = take_secrets(line.text)
        heading = LABELS.get(text.lower().replace(" ", ""), "")
        if self._field and self._ends_at(line, text, heading in _HEADINGS, over_upp):
            self._field = ""
        field, self._last_item = self._field, line
        if field == "secret":
            return "", "", _within_secrets(line.text)
        if not secrets and is_secret_heading(text):
            self._begin("secret", line)
            return "", "", secret_facts("")
        if secrets and line.text.endswith(":"):
            self._begin("secret", line)
        elif heading in _HEADINGS:
            self._begin(heading if heading in _LISTS else "", line)
            text = ""
        else:
            for label, _, value in labelled(text)[-1:]:
                if label:
                    self._begin(label if label in _LISTS and not value else "", line)
        return field, text, secrets

    def _begin(self, field: str, line: Line) -> None:
        self._field, self._heading_depth, self._last_item = field, line.depth, None

    def _ends_at(self, line: Line, text: str, is_heading: bool, over_upp: bool) -> bool:
        gap = line.apart and self._last_item is not None
        if self._field != "secret":
            return ((gap or over_upp) and not line.bullet) or has_upp(text)
        # Secrets may hold labels, even a whole second sheet, so only their layout ends them.
        if line.depth > self._heading_depth:
            return False
        outdented = self._last_item is not None and line.depth < self._last_item.depth
        next_character = over_upp or has_upp(text) or _first_label(text) == "name"
        return gap or outdented or is_heading or next_character


def _first_label(text: str) -> str:
    return next((field for field, _, _ in labelled(text)), "")


def _within_secrets(text: str) -> list[Fact]:
    facts = secret_facts(text)
    if _first_label(text) not in ("", "notes", "remark"):
        advice = "If it belongs on the sheet, move it above them."
        facts.append(("notice", f"This is under the referee's notes, and is kept there. {advice}"))
    return facts
