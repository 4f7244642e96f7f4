"""An error in a world, as data that each front end words for its own reader."""

from typing import NamedTuple

from msgspec import Struct

# The DMs of a table or a throw count as its row 0.
DMS_ROW = 0


class Advice(NamedTuple):
    """How to correct an error, for someone who is editing the file or using the editor."""

    in_file: str = ""
    in_editor: str = ""


NO_ADVICE = Advice()


def with_example(advice: str, toml: str) -> Advice:
    return Advice(f"{advice}, like: {toml}", f"{advice}.")


class Problem(Struct, frozen=True):
    key: str
    # The part of the message that suits every reader.
    fault: str
    advice: Advice = NO_ADVICE
    # Which item of the key's list is wrong, counted from 1.
    row: int | None = None
    # Only for a text that is not valid TOML, and so has no keys.
    line: int | None = None

    @property
    def message(self) -> str:
        """The whole message, for someone who is editing the file."""
        return f"{self.fault} {self.advice.in_file}".strip()
