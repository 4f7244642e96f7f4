"""Ranges of numbers, as people write them: `9+`, `6 or less`, `> 1`, `26-34`."""

import re
from typing import NamedTuple

NO_LIMIT = 999

# Each wording, and the offsets from its figure to the two ends of the range. None is an open end.
_MEANINGS: dict[str, tuple[int | None, int | None]] = {
    wording: meaning
    for wordings, meaning in {
        ">=|=>|≥|⩾|at least|min|minimum|no less than|+|or more|or over|or above": (0, None),
        "or higher|or better|or older": (0, None),
        "<=|=<|≤|⩽|at most|max|maximum|no more than|up to|-|or less|or under|or below": (None, 0),
        "or lower|or younger": (None, 0),
        ">|over|above|more than": (1, None),
        "<|under|below|less than": (None, -1),
        "=|==|exactly": (0, 0),
    }.items()
    for wording in wordings.split("|")
}
_RANGE = re.compile(
    r"[ :-]*(?:(?P<from>[0-9]{1,3}) ?(?:-|to) ?(?P<to>[0-9]{1,3})"
    r"|(?P<before>[^0-9+-]*?) ?(?P<figure>[0-9]{1,3}) ?(?P<after>[+-]?|or [a-z]+))"
)


class Range(NamedTuple):
    least: int
    most: int

    def holds(self, value: int) -> bool:
        return self.least <= value <= self.most

    def text(self, prefix: str) -> str:
        if self.most == NO_LIMIT:
            return f"{prefix}{self.least}+"
        if self.least == self.most:
            return f"{prefix}{self.least}"
        if self.most < 0:
            return f"less than {prefix}0"
        return (
            f"{prefix}{self.least} to {self.most}" if self.least else f"{prefix}{self.most} or less"
        )


def parse_range(typed: str, exact: bool = False) -> Range | None:
    """Read a range, or return None if it is not one. `9` means 9+, or just 9 if `exact`."""
    match = _RANGE.fullmatch(re.sub("[–—−]", "-", typed.lower()))
    if not match:
        return None
    if match["from"]:
        return Range(*sorted((int(match["from"]), int(match["to"]))))
    meanings = {_MEANINGS.get(each) for each in (match["before"], match["after"]) if each}
    meaning, *others = meanings or [(0, 0 if exact else None)]
    if not meaning or others:
        return None
    figure, (below, above) = int(match["figure"]), meaning
    return Range(
        0 if below is None else figure + below, NO_LIMIT if above is None else figure + above
    )
