"""Characters as text, Markdown and CSV."""

from collections.abc import Iterable

from muster.rules.characters import Character
from muster.views.statline import skill_list, stat_line


def as_text(characters: Iterable[Character]) -> str:
    return "\n".join(f"{stat_line(character)}\n" for character in characters)


def as_markdown(characters: Iterable[Character]) -> str:
    return "\n".join(f"## {stat_line(character)}\n" for character in characters)


def as_csv(characters: Iterable[Character]) -> str:
    """Write this as utf-8-sig."""
    rows = (f'{each.name},{each.upp},"{skill_list(each.skills)}"\r\n' for each in characters)
    return "Name,UPP,Skills\r\n" + "".join(rows)
