"""The referee's work in progress, kept as it is typed.

A draft is a set of named text fields under a key, such as `fight` or `world/<id>`. Drafts are
outside the log, so they are in neither the chronicle nor Undo.
"""

from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import cached_property
from threading import RLock
from typing import TypeVar

import msgspec

from muster.app.game import Game
from muster.rules.errors import MusterError
from muster.store import draft_files
from muster.store.identity import Identity, identity_in

T = TypeVar("T")

MAX_FIELDS = 20_000

_editing = RLock()


class EditConflict(MusterError):
    """Another tab has put the value `theirs` in this field since the sender last saw it."""

    def __init__(self, field: str, theirs: str) -> None:
        super().__init__("Another tab has changed this.", field)
        self.theirs = theirs


class Drafts:
    """One campaign's drafts. `changed` is called with a draft's key after each change to it."""

    def __init__(self, game: Game, changed: Callable[[str], None] = lambda _: None) -> None:
        self._game = game
        self._changed = changed
        # By these, a cached page knows which drafts it depends on.
        self.keys_read: set[str] = set()

    @cached_property
    def _owner(self) -> str:
        with self._game.reading() as (campaign, db):
            identity = identity_in(db) or Identity("", campaign.name)
        return draft_files.owner_of(self._game.path, identity)

    def __getitem__(self, key: str) -> dict[str, str]:
        """Return the fields of a draft. One that has not been started has none."""
        self.keys_read.add(key)
        return draft_files.read(draft_files.path_of(self._owner, key))

    @contextmanager
    def editing(self, key: str) -> Iterator[dict[str, str]]:
        """Give a draft's fields to change. They are stored only if the block succeeds."""
        path = draft_files.path_of(self._owner, key)
        with _editing:
            before = draft_files.read(path)
            yield (fields := dict(before))
            if len(fields) > MAX_FIELDS:
                raise MusterError(
                    f"You can have at most {MAX_FIELDS:,} unsaved edits. Save them first."
                )
            if fields != before:
                draft_files.write(path, fields)
                self._changed(key)

    def read(self, key: str, kind: type[T]) -> T:
        """Return a draft that is kept as one struct. It is a new one if none can be read."""
        return _decoded(self[key], kind)

    @contextmanager
    def editing_as(self, key: str, kind: type[T]) -> Iterator[T]:
        """Like `editing`, for a draft that is kept as one struct."""
        with self.editing(key) as fields:
            yield (draft := _decoded(fields, kind))
            fields["struct"] = msgspec.json.encode(draft).decode()

    def set_field(self, key: str, field: str, value: str, seen: Container[str]) -> None:
        """Store a value, unless that would overwrite one that the sender has not `seen`."""
        with self.editing(key) as fields:
            if (stored := fields.get(field, value)) != value and stored not in seen:
                raise EditConflict(field, stored)
            fields[field] = value

    def discard(self, key: str, *names: str) -> None:
        """Forget the named fields of a draft, or all of it if none is named."""
        with self.editing(key) as fields:
            for name in names or list(fields):
                fields.pop(name, None)


def _decoded(fields: dict[str, str], kind: type[T]) -> T:
    try:
        return msgspec.json.decode(fields.get("struct", ""), type=kind)
    except msgspec.DecodeError:
        return kind()
