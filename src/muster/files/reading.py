"""Getting text out of users' files."""

import re
from collections.abc import Callable
from math import inf
from pathlib import Path
from typing import IO
from warnings import warn

from muster.rules.errors import MusterError

MAX_FILE_BYTES = 5_000_000
# What no text may hold. Tabs and line ends are allowed.
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
# In order of trust. Asked for its best guess among all, the detector garbles names in short files.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_text(
    stream: IO[bytes],
    name: str,
    limit: int = MAX_FILE_BYTES,
    encoding: str = "",
    tell: Callable[[str], None] = warn,
) -> str:
    """Decode a file. `tell` is given a warning if its encoding had to be guessed."""
    content = stream.read(limit + 1)
    if len(content) > limit:
        raise MusterError(f"{name} is larger than the limit of {limit // 1_000_000} MB.")
    text, used = _decode(content, name, encoding) if encoding else _detect_and_decode(content, name)
    if "\0" in text:
        raise MusterError(f"{name} is not a text file. Save it as plain text or CSV.")
    if not encoding and used == "cp1252":
        tell(
            f"{name} is not saved as Unicode, so it was read as Western European (Windows-1252). "
            "If any letters are wrong, save it as UTF-8 or name its encoding."
        )
    return text


def _decode(content: bytes, name: str, encoding: str) -> tuple[str, str]:
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except UnicodeError:
        raise MusterError(f"{name} is not saved as {encoding}.", "encoding") from None
    except (LookupError, ValueError):
        raise MusterError(f"There is no encoding called '{encoding}'.", "encoding") from None


def _detect_and_decode(content: bytes, name: str) -> tuple[str, str]:
    from charset_normalizer import from_bytes  # Slow to import, and most commands read no file.

    readings = from_bytes(content, threshold=inf, cp_isolation=_ENCODINGS)
    text = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if text is None:
        raise MusterError(
            f"{name} is not a text file in Unicode or Windows-1252. Save it as plain text or CSV "
            "in UTF-8, or name its encoding.",
            "encoding",
        )
    return str(text), text.encoding


def read_file(
    path: Path,
    limit: int = MAX_FILE_BYTES,
    encoding: str = "",
    tell: Callable[[str], None] = warn,
) -> str:
    try:
        with path.open("rb") as stream:
            return read_text(stream, str(path), limit, encoding, tell)
    except OSError as error:
        raise MusterError(f"Cannot read {path}: {error.strerror}.") from error
