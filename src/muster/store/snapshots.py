"""Folding the log into a campaign, from the latest snapshot that can be trusted.

The snapshot in the file is only a cache. It is used if this version of the code made it, from
the commands now in force, and if it is intact. Otherwise it is ignored, and in time replaced.
"""

import sqlite3
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import msgspec
from msgspec import Struct, field, structs

from muster.campaign.fold import apply
from muster.campaign.happenings import Timeline
from muster.campaign.state import Campaign
from muster.store.log import Index, batches

T = TypeVar("T")

# The snapshot stays this many commands behind, so that an undo seldom invalidates it.
BEHIND = 50
# It is made again when it has fallen this many further.
EVERY = 200


def _code() -> int:
    """Return a checksum of the layers that can define the state's types and the fold."""
    package, checksum = Path(__file__).parents[1], 0
    for layer in ("store", "campaign", "chargen", "rules"):
        for source in sorted((package / layer).rglob("*.py")):
            checksum = crc32(source.read_bytes(), checksum)
    return checksum


# Taken now, since the code on the disk may be upgraded under a running server.
CODE = _code()


class Folded(Struct, frozen=True):
    """The state after the first `commands` commands in force."""

    commands: int = 0
    digest: int = 0
    campaign: Campaign = field(default_factory=Campaign)
    timeline: Timeline = field(default_factory=Timeline)


def fold(db: sqlite3.Connection, index: Index, commands: int, *earlier: Folded) -> Folded:
    """Fold the first `commands` in force. The `earlier` results, latest first, may save work."""
    usable = (
        each
        for each in earlier
        if each.commands <= commands and each.digest == index.digest(each.commands)
    )
    if known := next(usable, None):
        if known.commands == commands:
            return known
        start, campaign, timeline = known.commands, copy_of(known.campaign), copy_of(known.timeline)
    else:
        saved = _saved(db, index, commands) or Folded()
        start, campaign, timeline = saved.commands, saved.campaign, saved.timeline
    for numbers in batches(index.in_force[start:commands]):
        for entry in index.read(db, numbers):
            try:
                for place, event in enumerate(entry.events):
                    timeline.note(apply(campaign, event, entry.number), place)
            except LookupError as error:
                raise sqlite3.DatabaseError(f"entry {entry.number} does not add up") from error
    return Folded(commands, index.digest(commands), campaign, timeline)


def refresh(db: sqlite3.Connection, index: Index) -> None:
    """Replace the snapshot if it is due. The file must be in the present format."""
    commands = len(index.in_force) - BEHIND
    if commands - _reach(db, index) < EVERY:
        return
    # A number too great for the encoding costs speed, and must not stop play.
    with suppress(OverflowError):
        folded = fold(db, index, commands)
        state = msgspec.msgpack.encode(folded)
        db.execute("DELETE FROM snapshot")
        row = (CODE, commands, folded.digest, crc32(state), state)
        db.execute("INSERT INTO snapshot VALUES (?, ?, ?, ?, ?)", row)


def copy_of(value: T) -> T:
    """Return a copy that is safe to change. Frozen structs, which are most of it, are shared."""
    [copied] = _copies([value])
    return cast(T, copied)


def _copies(values: Collection[Any]) -> Iterable[Any]:
    """Copy values of one type together, so that a thousand members take few Python calls."""
    kinds: set[Any] = set(map(type, values))
    if not any(map(_can_change, kinds)):
        return values
    if len(kinds) > 1:
        return map(copy_of, values)
    [kind] = kinds
    if issubclass(kind, Struct):
        fields = zip(*map(structs.astuple, values), strict=True)
        return map(kind, *map(_copies, fields))
    contents = chain.from_iterable(map(dict.values, values) if kind is dict else values)
    if not any(map(_can_change, set(map(type, contents)))):
        return map(kind, values)
    if kind is dict:
        return (dict(zip(each, _copies(each.values()), strict=True)) for each in values)
    return (kind(_copies(each)) for each in values)


@cache
def _can_change(kind: type) -> bool:
    if issubclass(kind, Struct):
        return not kind.__struct_config__.frozen
    return kind in (dict, list, set)


def _reach(db: sqlite3.Connection, index: Index) -> int:
    """How many commands the snapshot holds, or 0 if it is not one of this log."""
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'snapshot'").fetchone():
        return 0
    match db.execute("SELECT commands, digest FROM snapshot WHERE code = ?", (CODE,)).fetchone():
        case (int(commands), digest) if 0 < commands <= len(index.in_force):
            return commands if digest == index.digest(commands) else 0
    return 0


def _saved(db: sqlite3.Connection, index: Index, most: int) -> Folded | None:
    if 0 < _reach(db, index) <= most:
        state, checksum = db.execute("SELECT state, checksum FROM snapshot").fetchone()
        if type(state) is bytes and crc32(state) == checksum:
            with suppress(msgspec.DecodeError):
                return msgspec.msgpack.decode(state, type=Folded)
    return None
