"""Editions of the standard careers and skills, so that what was stored keeps its meaning.

A world's `format` is the edition that it inherits, and a half-made character names the edition
that it began on. Edition 1 is Muster 0.1.0's, and edition 2 is that of 0.2.0 and 0.3.0.

A released edition's data never changes. `data/format1/` and so on hold a copy only of each file
that has changed since. Before you change a file in `data/` that a released edition still reads:

1. Copy it to the folder of the latest released edition.
2. If that edition is still `EDITION`, raise `EDITION`, and with it the `format` of the shipped
   worlds and its limit in `keys.toml`.

A new key must default to what the copies meant without it. `tests/standard/test_editions.py` holds
a digest of each released edition's data, and fails if a step is missed.
"""

from typing import Any

from muster.standard.data_files import DATA, shipped

EDITION = 2


def edition_file(name: str, edition: int) -> str:
    """The edition's own copy of a data file, or else a later edition's, or else the live file."""
    copies = (f"format{number}/{name}" for number in range(edition, EDITION))
    return next((copy for copy in copies if (DATA / f"{copy}.toml").exists()), name)


def edition_data(name: str, edition: int) -> dict[str, Any]:
    return shipped(edition_file(name, edition))
