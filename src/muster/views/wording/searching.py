"""Looking for words in a text."""

from collections.abc import Callable
from unicodedata import combining, normalize


def plain(text: str) -> str:
    text = text.casefold().replace("’", "'")  # Phones curl an apostrophe as it is typed.
    if text.isascii():
        return text
    return "".join(each for each in normalize("NFKD", text) if not combining(each))


def holding(sought: str) -> Callable[[str], bool]:
    """Return a test of whether a text has every word sought, whatever its case or accents."""
    words = plain(sought).split()
    return lambda text: not words or all(map(plain(text).__contains__, words))
