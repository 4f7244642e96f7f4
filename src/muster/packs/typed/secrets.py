"""What a sheet says for the referee alone. It is taken off before anything else is read."""

import re

from muster.packs.typed.punctuation import BRACKETED, QUOTED, literal
from muster.packs.typed.values import BLANKS, Fact

# Generous, since a public note taken for a secret is announced, and the reverse is a leak.
_LABEL = (
    r"\b(?i:(?:notes?[ (]{1,2})?(?:(?:for|to) (?:the )?)?"
    r"(?:referee|ref|gm|secrets?|spoilers?|confidential|hidden"
    r"|(?:dm|private)(?:['’]s)? notes?|(?<=\()private)"
    r"\b(?:[^\W\d]|[ ()'’/-]){0,20}+)"
)
_WITHOUT_COLON = r"(?i:\[(?:gm|referee|secret)(?: only)?\]|\b(?:gm|referee)\S{0,2} notes? [-–—] )"
_SECRET = re.compile(rf"{QUOTED}|(?P<label>(?P<bracket>[(\[])?{_LABEL}:|{_WITHOUT_COLON})")


def is_secret_label(text: str) -> bool:
    return bool(re.fullmatch(_LABEL, text.replace("_", " ").rstrip(": ")))


def is_secret_heading(text: str) -> bool:
    """With no colon to mark it, `GM notes` is a heading, but Secret Sam is somebody."""
    ending = r"(?i).*\b(notes?|only|info|secrets?|spoilers?|referee|gm|private)\)?"
    return is_secret_label(text) and bool(re.fullmatch(ending, text))


def secret_facts(text: str) -> list[Fact]:
    return [("secret", "" if text.lower() in BLANKS else literal(text))]


def take_secrets(text: str) -> tuple[str, list[Fact]]:
    """The text without its secrets. Each runs from its label to the end of the line or bracket."""
    public: list[str] = []
    secrets: list[Fact] = []
    start = 0
    for match in _SECRET.finditer(text):
        if not match["label"] or match.start() < start:
            continue
        public.append(text[start : match.start()])
        closed = match["bracket"] and re.compile(BRACKETED).match(text, match.start())
        start = closed.end() if closed else len(text)
        secrets += secret_facts(text[match.end() : start - bool(closed)].lstrip(":").strip())
    return ("".join([*public, text[start:]]).strip(" \t,;") if secrets else text), secrets
