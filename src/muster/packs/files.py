"""Getting text out of Muster's own data files and out of users' files."""

import re
import tomllib
from functools import cache
from math import inf
from pathlib import Path
from typing import IO, Any

from muster.rules.errors import MusterError

DATA = Path(__file__).with_name("data")
MAX_FILE_BYTES = 5_000_000
# What no text may hold. Tabs and line ends are allowed.
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
# In order of trust. Asked for its best guess among all, the detector garbles names in short files.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@cache
def shipped(name: str) -> dict[str, Any]:
    """One of the TOML files in `data/`, named without its ending. It is shared: never change it."""
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def read_text(stream: IO[bytes], name: str, limit: int = MAX_FILE_BYTES) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and most commands read no file.

    content = stream.read(limit + 1)
    if len(content) > limit:
        raise MusterError(f"{name} is larger than the limit of {limit // 1_000_000} MB.")
    readings = from_bytes(content, threshold=inf, cp_isolation=_ENCODINGS)
    text = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if text is None or "\0" in str(text):
        raise MusterError(f"{name} is not a text file. Save it as plain text or CSV.")
    return str(text)


def read_file(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    try:
        with path.open("rb") as stream:
            return read_text(stream, str(path), limit)
    except OSError as error:
        raise MusterError(f"Cannot read {path}: {error.strerror}.") from error
