"""Sector files, as Traveller Map gives them: tab-delimited, in columns, or legacy SEC.

Only each world's name, hex and UWP are read.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from msgspec import Struct, structs

from muster.rules.errors import MusterError
from muster.rules.spelling import nearest, squash
from muster.worlds.uwp import Uwp, parse_uwp

_COMMENTS = ("#", "$", "@")
_RULER = re.compile(r" *-+( +-+)+\s*")
# Widths differ from file to file, so a legacy row is found by its hex and UWP.
_LEGACY = re.compile(r"(?P<name>.*?)(?P<hex>\d{4})\s*(?P<uwp>\S{7}[-–—−]\S)(?![\w?])")
# A legacy file may call an unnamed world by its subsector's letter and a number.
_PLACEHOLDER = re.compile(r"[A-P]-\d{1,2}")
# Titles and legends carry no comment mark. A line with a hex or a UWP in it is not one of those.
_LIKE_A_WORLD = re.compile(r"(?<!\d)[0-3]\d[0-4]\d\s+\S*[\d?]|[A-Z?][\dA-Z?]{5,7}-[\dA-Z?](?!\S)")


class SectorWorld(Struct, frozen=True):
    """One row of a sector file. The name may be blank, or shared with another world."""

    name: str
    hex: str
    uwp: Uwp
    # Whether another in its file has the same name.
    namesake: bool = False
    sector: str = ""

    @property
    def called(self) -> str:
        return self.name or f"World {self.hex}"

    @property
    def with_hex(self) -> str:
        return f"{self.name} ({self.hex})" if self.name else self.called

    @property
    def title(self) -> str:
        """The world's name in a campaign, which has its hex if another shares the name."""
        return self.with_hex if self.namesake else self.called


# Splits a line into its name, hex and UWP. The list is empty if the line is not a world.
_Layout = Callable[[str], list[str]]


def read_sector(text: str) -> tuple[list[SectorWorld], list[str]]:
    """Return every world that can be read, and a message for each row that cannot."""
    worlds, problems = [], []
    layout: _Layout = _legacy
    lines = re.split(r"\r\n?|\n", text)
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    for (number, line), (_, below) in pairwise([*filled, (0, "")]):
        if headed := _columns(line, below) or _delimited(line):
            layout = headed
        elif squash(line) and not line.lstrip(' "').startswith(_COMMENTS):
            try:
                if row := layout(line):
                    worlds.append(_world(*row))
            except MusterError as error:
                problems.append(f"Line {number}: {error}")
    names = Counter(squash(each.name) for each in set(worlds))
    return [structs.replace(w, namesake=names[squash(w.name)] > 1) for w in worlds], problems


def _legacy(line: str) -> list[str]:
    if match := _LEGACY.match(line):
        name = match["name"].strip().rstrip(".+")
        return ["" if _PLACEHOLDER.fullmatch(name) else name, match["hex"], match["uwp"]]
    if _LIKE_A_WORLD.search(line):
        raise MusterError("Expected a name, a hex and a UWP, like: Harrow 0412 C867741-8")
    return []


def _columns(heading: str, ruler: str) -> _Layout | None:
    """Recognise fixed-width columns, each marked by a run of hyphens under its heading."""
    if not _RULER.fullmatch(ruler):
        return None
    starts = [run.start() for run in re.finditer("-+", ruler)]
    spans = [slice(*ends) for ends in pairwise([*starts, None])]
    return _headed(heading, lambda line: [line[span] for span in spans])


def _delimited(heading: str) -> _Layout | None:
    """Recognise Traveller Map's tabs, or the commas or semicolons that a spreadsheet saves."""
    if "uwp" not in heading.lower():
        return None
    delimiter = max("\t,;", key=heading.count)

    def cells(line: str) -> list[str]:
        try:
            return next(csv.reader([line], delimiter=delimiter, strict=True))
        except csv.Error:  # Traveller Map quotes nothing, so its quotes are part of a name.
            return line.split(delimiter)

    return _headed(heading, cells)


def _headed(heading: str, cells: _Layout) -> _Layout | None:
    places = {squash(cell): place for place, cell in enumerate(cells(heading))}
    if "hex" not in places or "uwp" not in places:
        return None
    wanted = [places.get("name"), places["hex"], places["uwp"]]

    def layout(line: str) -> list[str]:
        row = cells(line)
        if any(place and place >= len(row) for place in wanted):
            raise MusterError("This row ends before its name, hex and UWP have all been given.")
        return ["" if place is None else row[place] for place in wanted]

    return layout


def _world(name: str, hex: str, uwp: str) -> SectorWorld:
    hex = hex.strip()
    # A spreadsheet drops the leading zero.
    if not re.fullmatch(r"[0-9]{3,4}", hex):
        raise MusterError(f"'{hex}' is not a hex. Write four digits, like 0412.")
    name = " ".join(name.split())
    unnamed = not squash(name) or name.zfill(4) == hex.zfill(4)
    return SectorWorld("" if unnamed else name, hex.zfill(4), parse_uwp(uwp.strip()))


def find_world(worlds: list[SectorWorld], typed: str) -> SectorWorld:
    """Find a world by its hex or its name."""
    key = squash(typed)
    found = [world for world in worlds if world.hex == key] or [
        world for world in worlds if key and squash(world.name) == key
    ]
    found = list(dict.fromkeys(found))
    if not found:
        guess = nearest(typed, [world.name for world in worlds])
        advice = f" Did you mean {guess}?" if guess else ""
        raise MusterError(f"There is no world '{typed}' on the map.{advice}", "name")
    if len(found) > 1:
        apart = len({world.sector for world in found}) > 1
        listed = ", ".join(
            f"{world.called} at {f'{world.sector} ' * apart}{world.hex} ({world.uwp.text})"
            for world in found
        )
        other = "name" if found[0].hex == key else "hex"
        advice = "Say which sector." if apart else f"Give the {other} instead."
        raise MusterError(f"'{typed}' could mean {listed}. {advice}", "name")
    return found[0]
