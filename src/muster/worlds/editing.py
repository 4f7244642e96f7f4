"""Renaming a world and declaring its skills, keeping the referee's comments and layout."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import String

from muster.rules.skills import Rarity
from muster.rules.spelling import squash
from muster.worlds.careers.keys import Findings, Key, sanitized_root
from muster.worlds.problems import Problem
from muster.worlds.syntax import parsed

_NAMING_SKILLS = ("skills", "table", "throw", "dms", "conditions")
_PROSE = ("name", "text", "story")


def renamed(text: str, name: str, throughout: bool) -> str:
    """Return a valid world renamed. `throughout` also renames it in all text that players see."""
    document = tomlkit.parse(text)
    old = re.compile(rf"(?<!\w){re.escape(document.unwrap()['name'].strip())}(?!\w)")
    for key, (*above, place), written in _texts(Key(document.unwrap(), Findings())):
        assert key.field
        # The draft names careers, which may be called after their world.
        told = (key.field.public and key.field.kind in _PROSE) or key.path == "draft"
        if throughout and told and old.search(written):
            holder: Any = reduce(getitem, above, document)
            holder[place] = _replaced(holder[place], old, name)
    document["name"] = name
    return tomlkit.dumps(document)


def _replaced(text: String, old: re.Pattern[str], new: str) -> object:
    """Replace within a string, keeping its line breaks unless the new words need escaping."""
    wanted = old.sub(lambda _: new, str(text))
    with suppress(TOMLKitError):
        if (folded := tomlkit.value(old.sub(lambda _: new, text.as_string()))).unwrap() == wanted:
            return folded
    return wanted


def with_skills_declared(text: str, skills: Mapping[str, Rarity]) -> str:
    """Declare under [skills] any of these that the world uses, so it plays in any campaign.

    A text that cannot be parsed is returned unchanged, and its errors are reported on loading.
    """
    plain = parsed(text) if skills else None
    if not plain or isinstance(plain, Problem) or not isinstance(plain.get("skills", {}), dict):
        return text
    root = sanitized_root(plain, Findings())
    cells = "\n".join(
        written
        for key, _, written in _texts(root)
        if key.field and (key.field.kind in _NAMING_SKILLS or key.path.endswith(".benefits"))
    )
    own = set(map(squash, plain.get("skills", ())))
    wanted = {
        skill: rarity
        for skill, rarity in skills.items()
        if squash(skill) not in own and re.search(rf"(?i)(?<!\w){re.escape(skill)}(?!\w)", cells)
    }
    if root.findings.problems or not wanted:
        return text
    document = tomlkit.parse(text)
    document.setdefault("skills", {}).update(wanted)
    return tomlkit.dumps(document)


def _texts(root: Key) -> Iterator[tuple[Key, tuple[Any, ...], str]]:
    """Yield each string under a known key, as that key, the string's path and the string."""
    for key in root.walk():
        if key.field and isinstance(key.value, str):
            yield key, key.steps, key.value
        elif key.field and isinstance(key.value, list):
            for place, each in enumerate(key.value):
                if isinstance(each, str):
                    yield key, (*key.steps, place), each
