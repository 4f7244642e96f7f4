"""The Universal World Profile, like `B564500-B`."""

import re

from msgspec import Struct

from muster.rules.errors import MusterError

# Extended hexadecimal leaves out I and O.
DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
STARPORTS = "ABCDEXFGHY"

_SHAPE = re.compile(r"([0-9A-Z?]{7})\s?[-–—−]\s?([0-9A-Z?])")
# What any edition allows in each place. Governments past F are aliens', and none is V.
_GOVERNMENTS = DIGITS[:32].replace("V", "")
_LEGAL = DIGITS[:21], DIGITS[:16], DIGITS[:11], DIGITS[:16], _GOVERNMENTS, DIGITS[:21], DIGITS[:31]
_POPULATION, _GOVERNMENT, _LAW_LEVEL = 3, 4, 5


class Uwp(Struct, frozen=True):
    """A parsed profile. A digit that is unknown, or that no world can have, is None."""

    text: str
    starport: str | None
    size: int | None
    atmosphere: int | None
    hydrographics: int | None
    population: int | None
    government: int | None
    law_level: int | None
    tech_level: int | None

    def digit(self, field: str) -> str:
        """Return one field as it is written, or ? if it is unknown."""
        value: str | int | None = getattr(self, field)
        return DIGITS[value] if isinstance(value, int) else value or "?"


def parse_uwp(typed: str) -> Uwp:
    match = _SHAPE.fullmatch(typed.strip().upper())
    if not match:
        raise MusterError(
            f"'{typed}' is not a UWP. Write the starport, six digits, a hyphen and the tech "
            "level, like C867741-8, with ? for a digit that is unknown.",
            "uwp",
        )
    port, digits = match[1][0], match[1][1:] + match[2]
    values = [
        DIGITS.index(digit) if digit in legal else None
        for digit, legal in zip(digits, _LEGAL, strict=True)
    ]
    # X is the Droyne's government, but beside other unknown digits it is one more of them.
    if digits[_GOVERNMENT] == "X" and None in (values[_POPULATION], values[_LAW_LEVEL]):
        values[_GOVERNMENT] = None
    placeholder = match[1] == "XXXXXXX"
    return Uwp(
        f"{match[1]}-{match[2]}", port if port in STARPORTS and not placeholder else None, *values
    )
