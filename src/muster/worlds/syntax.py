"""A world's text as TOML: parsing it, and finding its comments and the line of each key."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import lru_cache

from muster.worlds.careers.keys import Findings, Key
from muster.worlds.careers.overlay import Document
from muster.worlds.problems import Advice, Problem

# tomllib needs memory as the square of a key's dotted parts, so a long key is found beforehand.
# Comments and texts are matched only to be passed over.
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)"""
_TOKEN = re.compile(
    r'"""(?:[^\\]|\\.?)*?(?:"{3,5}|\Z)'
    r"|'''.*?(?:'{3,5}|\Z)|#[^\n]*"
    rf"|(?P<long>(?>{_PART}[ \t]*\.[ \t]*){{20}})|{_PART}",
    re.DOTALL,
)
_TOKEN_OR_MARK = re.compile(rf"{_TOKEN.pattern}|[][{{}}\n]", re.DOTALL)


def tidied(text: str) -> str:
    """Fix old Mac line ends, and remove the Markdown fence that a chat puts around a text."""
    text = re.sub(r"\r(?!\n)", "\n", text)
    first, _, rest = text.strip().partition("\n")
    if re.fullmatch(r"(```|~~~)\w*\s*", first) and rest.endswith(first[:3]):
        return rest.removesuffix(first[:3])
    return text


@lru_cache(maxsize=16)
def parsed(text: str) -> Document | Problem:
    """Parse a text as TOML. The result is cached, and must not be changed."""
    if long := next((token for token in _TOKEN.finditer(text) if token["long"]), None):
        line = text.count("\n", 0, long.start()) + 1
        return Problem(
            "", f"This file has a key with too many dotted parts, on line {line}.", line=line
        )
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # A number too long to read is a ValueError.
        # Before Python 3.14, tomllib gives the line only in its message.
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        fence = re.search(r"(?m)^(```|~~~).*", text)  # A chat's words may come before it.
        advice = _toml_advice(fence[0] if fence else text.split("\n")[line - 1] if place else "")
        return Problem("", f"This is not valid TOML: {error}.", Advice(advice), line=line)


def _toml_advice(line: str) -> str:
    """Guess why a line is not TOML. Pasted text often has characters that only look right."""
    if line.lstrip().startswith(("```", "~~~")):
        return "That line is a Markdown fence. Remove it, and any text outside the fence."
    if "\r" in line.rstrip():
        return "Its lines end in a bare carriage return. Save it with Unix or Windows line ends."
    if re.search("[“”‘’]", line):
        return 'Retype its curly quotes as straight "double quotes".'
    if "\N{NO-BREAK SPACE}" in line:
        return "Retype the spaces on that line: one is a no-break space."
    if bare := re.search(r"=\s*(\(?\d+\+\)?)", line):
        return f'Put the throw in quotes, like "{bare[1]}".'
    return 'Write key = value, with text in "double quotes", and give each key or section once.'


@lru_cache(maxsize=16)
def comments_in(text: str) -> tuple[str, ...]:
    return tuple(token[0].rstrip() for token in _TOKEN.finditer(text) if token[0].startswith("#"))


def lines_of(problems: list[Problem], text: str) -> list[int | None]:
    """Return the line of each problem's key, or else of the nearest section that holds it."""
    if isinstance(document := parsed(text), Problem):
        return [problem.line for problem in problems]
    lines = _key_lines(text, document) if problems else {}

    def line(key: str) -> int | None:
        holders = (path for path in lines if f"{key}.".startswith(f"{path}."))
        return lines.get(max(holders, key=len, default=""))

    return [line(problem.key) for problem in problems]


def _key_lines(text: str, document: Document) -> dict[str, int]:
    root = section = Key(document, Findings())
    lines: dict[str, int] = {}
    # The section that each [[list]] has got to.
    latest: dict[str, Key] = {}
    to_come: dict[str, Iterator[Key]] = {}
    for number, statement in _statements(text):
        is_heading = statement.lstrip().startswith("[")
        key, value = root if is_heading else section, tomllib.loads(statement)
        while isinstance(value, dict) and len(value) == 1:
            [(name, value)] = value.items()
            key = key[name]
            lines.setdefault(key.path, number)
            if is_heading and isinstance(value, list):
                latest[key.path] = next(to_come.setdefault(key.path, iter(key.sections())))
            key = latest.get(key.path, key)
            lines.setdefault(key.path, number)
        section = key if is_heading else section
    return lines


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Yield each heading and each `key = value` of valid TOML, with its first line's number."""
    text += "\n"
    depth, start, number = 0, 0, 1
    for token in _TOKEN_OR_MARK.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token[0] == "\n" and not depth:
            yield number, text[start : token.end()]
            number += text.count("\n", start, token.end())
            start = token.end()


def section_around(text: str, path: Sequence[str | int]) -> slice:
    """Return the part of the text under the heading that best matches a path."""
    starts, depths, place = [0], [0], 0
    for _, statement in _statements(text):
        if statement.lstrip().startswith("["):
            value, depth = tomllib.loads(statement), 0
            while isinstance(value, dict) and depth < len(path) and path[depth] in value:
                value, depth = value[str(path[depth])], depth + 1
            starts.append(place)
            depths.append(depth if value == {} else -1)
        place += len(statement)
    best = depths.index(max(depths))
    return slice(starts[best], [*starts, len(text)][best + 1])
