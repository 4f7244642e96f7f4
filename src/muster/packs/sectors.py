"""Sector files, as Traveller Map gives them: tab-delimited, in columns, or legacy SEC.

Only each world's name, hex and UWP are read.
"""

import re

from msgspec import Struct

from muster.packs.uwp import Uwp, parse_uwp
from muster.rules.errors import MusterError
from muster.rules.spelling import nearest, squash

_COLUMNS = ("name", "hex", "uwp")
_COMMENTS = ("#", "$", "@")
_RULER = re.compile(r" *-+( +-+)+\s*")
# Widths differ from file to file, so a legacy row is found by its hex and UWP.
_LEGACY = re.compile(r"(?P<name>.*?)(?P<hex>\d{4})\s*(?P<uwp>\S{7}[-–—−]\S)(?![\w?])")
# Titles and legends carry no comment mark. A line with a hex or a UWP in it is not one of those.
_LIKE_A_WORLD = re.compile(r"(?<!\d)[0-3]\d[0-4]\d\s+\S*[\d?]|[A-Z?][\dA-Z?]{5,7}-[\dA-Z?](?!\S)")


class SectorWorld(Struct, frozen=True):
    """The name may be blank, or shared with another world."""

    name: str
    hex: str
    uwp: Uwp


def read_sector(text: str) -> tuple[list[SectorWorld], list[str]]:
    """Every world that can be read, and a message for each row that cannot."""
    worlds, problems = [], []
    heading = ""
    # Where the name, hex and UWP are: which cells between tabs, or which characters.
    cells: list[int] = []
    spans: list[slice] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if not squash(line) and not _RULER.fullmatch(line):
            continue
        if found := _places(line.split("\t")):
            cells, spans = found, []
        elif _RULER.fullmatch(line):
            starts = [run.start() for run in re.finditer("-+", line)]
            columns = [slice(*ends) for ends in zip(starts, [*starts[1:], None], strict=True)]
            if found := _places([heading[column] for column in columns]):
                cells, spans = [], [columns[place] for place in found]
        elif not line.lstrip().startswith(_COMMENTS):
            heading = line
            try:
                if row := _row(line, cells, spans):
                    worlds.append(_world(*row))
            except MusterError as error:
                problems.append(f"Line {number}: {error}")
    return worlds, problems


def _places(headings: list[str]) -> list[int]:
    names = [squash(heading) for heading in headings]
    return [names.index(name) for name in _COLUMNS] if set(_COLUMNS) <= set(names) else []


def _row(line: str, cells: list[int], spans: list[slice]) -> list[str] | None:
    """The name, hex and UWP as they are written, or None for a line that is not a world."""
    if cells:
        row = line.split("\t")
        if len(row) <= max(cells):
            raise MusterError("This row ends before its name, hex and UWP. Separate them by tabs.")
        # A spreadsheet puts quotes round a cell now and then.
        return [re.sub(r'^"(.*)"$', r"\1", row[place]).replace('""', '"') for place in cells]
    if spans:
        return None if _places(line.split()) else [line[span] for span in spans]
    if match := _LEGACY.match(line):
        return [match["name"].strip().rstrip(".+"), match["hex"], match["uwp"]]
    if _LIKE_A_WORLD.search(line):
        raise MusterError("Expected a name, a hex and a UWP, like: Harrow 0412 C867741-8")
    return None


def _world(name: str, hex: str, uwp: str) -> SectorWorld:
    # A spreadsheet drops the leading zero.
    if not re.fullmatch(r"[0-9]{3,4}", hex := hex.strip()):
        raise MusterError(f"'{hex}' is not a hex. Write four digits, like 0412.")
    name = " ".join(name.split())
    return SectorWorld("" if name == "-" else name, hex.zfill(4), parse_uwp(uwp.strip()))


def find_world(worlds: list[SectorWorld], typed: str) -> SectorWorld:
    """A world by its hex or its name."""
    key = squash(typed)
    found = [world for world in worlds if world.hex == key] or [
        world for world in worlds if key and squash(world.name) == key
    ]
    if not found:
        guess = nearest(typed, [world.name for world in worlds])
        advice = f"Did you mean {guess}?" if guess else "`muster world list` shows them all."
        raise MusterError(f"There is no world '{typed}' in this sector. {advice}", "world")
    if len(found) > 1:
        listed = ", ".join(f"{world.name} {world.hex} ({world.uwp.text})" for world in found)
        other = "name" if found[0].hex == key else "hex"
        raise MusterError(f"'{typed}' could mean {listed}. Give the {other} instead.", "world")
    return found[0]
